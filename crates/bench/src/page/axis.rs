//! Scales, and the ticks along them.

use std::fmt;

use crate::views::figures::time;

/// As many gaps between labels as the narrowest chart has room for.
const GAPS_WHEN_NARROW: usize = 4;
const GAPS_WHEN_WIDE: usize = 10;

/// A place along an axis, from 0 to 100. It is displayed as an SVG length.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Percent(pub f64);

impl Percent {
    /// The same place, counted from the other end.
    pub fn flipped(self) -> Percent {
        Percent(100.0 - self.0)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (self.0 * 10.0).round() / 10.0)
    }
}

pub(super) struct Tick {
    pub place: Percent,
    pub label: String,
    /// Only a wide chart has room for its label.
    pub is_minor: bool,
}

pub(super) struct Axis {
    warp: fn(f64) -> f64,
    ends: (f64, f64),
    pub ticks: Vec<Tick>,
}

impl Axis {
    /// A log scale over the whole decades that hold these nanoseconds.
    pub fn time(times: impl IntoIterator<Item = f64>) -> Axis {
        let warp = |ns: f64| ns.max(1.0).log10();
        let widen = |(low, high): (f64, f64), power: f64| (low.min(power), high.max(power));
        let (low, high) = (times.into_iter().map(warp)).fold((f64::INFINITY, 0.0), widen);
        let low = low.min(high).floor() as i32;
        let high = (high.ceil() as i32).max(low + 1);
        let leads: &[f64] = match high - low {
            ..=2 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let decade = |power| leads.iter().map(move |lead| lead * 10f64.powi(power));
        let values: Vec<f64> = (low..high).flat_map(decade).collect();
        Axis::new(warp, &values, 10f64.powi(high), round_time)
    }

    /// A log scale that has a place for zero.
    pub fn counter(most: u64) -> Axis {
        let high = (most.max(10) as f64).log10().ceil() as i32;
        let decades = (1..high).map(|power| 10f64.powi(power));
        let values: Vec<f64> = std::iter::once(0.0).chain(decades).collect();
        Axis::new(f64::ln_1p, &values, 10f64.powi(high), round_count)
    }

    /// A linear scale from `least`, with ticks at whole numbers, to `most` or a little beyond.
    pub fn linear(least: usize, most: usize, suffix: &str) -> Axis {
        let most = most.max(least + 1);
        let step = most.div_ceil(GAPS_WHEN_NARROW);
        let end = most.div_ceil(step).saturating_mul(step);
        let steps = (step..end).step_by(step).filter(|&value| value > least);
        let values: Vec<f64> = (std::iter::once(least).chain(steps))
            .map(|value| value as f64)
            .collect();
        let label = |value| format!("{value}{suffix}");
        Axis::new(|value| value, &values, end as f64, label)
    }

    /// It has a tick at each of `values`, and a last one at `end`.
    fn new(warp: fn(f64) -> f64, values: &[f64], end: f64, label: impl Fn(f64) -> String) -> Axis {
        let mut axis = Axis {
            warp,
            ends: (warp(values[0]), warp(end)),
            ticks: Vec::new(),
        };
        let stride = values.len().div_ceil(GAPS_WHEN_WIDE);
        let major_stride = (values.len() / stride).div_ceil(GAPS_WHEN_NARROW);
        let kept = values.iter().copied().chain([end]).step_by(stride);
        let tick = |(number, value): (usize, f64)| Tick {
            place: axis.place(value),
            label: label(value),
            is_minor: number % major_stride != 0,
        };
        axis.ticks = kept.enumerate().map(tick).collect();
        axis
    }

    pub fn place(&self, value: f64) -> Percent {
        let (low, high) = self.ends;
        Percent(((self.warp)(value) - low) / (high - low) * 100.0)
    }
}

/// `100 µs`, for a time with one significant digit.
fn round_time(ns: f64) -> String {
    time(ns).replace(".00 ", " ").replace(".0 ", " ")
}

/// `10k`, for a power of ten.
fn round_count(count: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let fitting = units.into_iter().find(|&(size, _)| count >= size);
    let (size, prefix) = fitting.unwrap_or((1.0, ""));
    format!("{}{prefix}", count / size)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn major_labels(axis: &Axis) -> Vec<&str> {
        let major = axis.ticks.iter().filter(|tick| !tick.is_minor);
        major.map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn time_is_spread_over_whole_decades() {
        let axis = Axis::time([300.0, 2e9]);
        let labels = ["100 ns", "10 µs", "1 ms", "100 ms", "10 s"];
        assert_eq!(major_labels(&axis), labels);
        assert_eq!(axis.place(1e6).to_string(), "50%");
        assert_eq!(
            major_labels(&Axis::time([])),
            ["1 ns", "2 ns", "5 ns", "10 ns"]
        );
    }

    #[test]
    fn a_counter_starts_at_zero() {
        let axis = Axis::counter(4000);
        assert_eq!(major_labels(&axis), ["0", "10", "100", "1k", "10k"]);
        assert_eq!(axis.place(0.0), Percent(0.0));
    }

    #[test]
    fn every_axis_holds_its_values_and_leaves_room_between_labels() {
        for most in (0..64).map(|shift| u64::MAX >> shift).chain(0..130) {
            let time = Axis::time([1.0, most as f64]);
            let linear = Axis::linear(1, most as usize, "");
            for axis in [time, Axis::counter(most), linear] {
                assert!(axis.place(most as f64) <= Percent(100.001), "{most}");
                let major = axis.ticks.iter().filter(|tick| !tick.is_minor);
                let places: Vec<f64> = major.map(|tick| tick.place.0).collect();
                assert!(places.len() >= 2, "{most}");
                assert!(places.windows(2).all(|it| it[1] - it[0] > 14.0), "{most}");
            }
        }
    }
}
