//! One solver's change of time without the machine's drift, and how sure it is.
//!
//! Every figure here is the logarithm of a ratio of times, so that causes add up.

use super::drift::{Drift, DriftSource, steadied_time};
use crate::analysis::{Estimate, Gap, ResultRow};

/// Where code and memory happen to lie moves a time this much from one process to the next.
const LAYOUT: f64 = 0.03;
/// A change that is this large, or could be three times this, gets a reason if it is not called.
const LARGE: f64 = 0.05;
/// With no interval, a change is called only if it is a factor of four between times of many solves,
/// or of a hundred from one such time.
const PLAIN: [f64; 2] = [1.4, 4.6];
const MANY_SOLVES: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    size: f64,
    /// Half the width of the interval that the rounds give, if there are enough of them.
    noise: Option<f64>,
    drift: Drift,
    /// Whether the new time and the old one are only lower bounds.
    bounds: (bool, bool),
    /// Whether it is too large to need an interval.
    is_plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    Timeouts,
    FewRounds,
    Noise,
    Layout,
    Drift(DriftSource),
    Load,
}

impl Change {
    /// Both rows, the old one first, must have a time.
    pub fn new(rows: [&ResultRow<'_>; 2], drift: Drift) -> Change {
        let [old, new] = rows.map(|row| row.time.expect("the row has a time"));
        let size = (new.value / old.value).ln() - drift.size;
        let [old_noise, new_noise] = rows.map(|row| {
            let steadied = steadied_time(row, drift.sensitivity)
                .filter(|_| drift.source == DriftSource::Measured);
            let (low, high) = steadied.or(row.time)?.interval?;
            Some((high / low).ln() / 2.0)
        });
        let [faster, slower] = match size > 0.0 {
            true => rows,
            false => [rows[1], rows[0]],
        };
        let least_plain = PLAIN[usize::from(slower.solves < MANY_SOLVES)];
        Change {
            size,
            noise: old_noise.zip(new_noise).map(|(old, new)| old.hypot(new)),
            drift,
            bounds: (rows[1].is_lower_bound(), rows[0].is_lower_bound()),
            is_plain: faster.solves >= MANY_SOLVES && size.abs() > least_plain,
        }
    }

    /// The mean of two or more exact changes that have an interval. The surer ones weigh more.
    pub fn mean(changes: impl Iterator<Item = Change>) -> Option<Change> {
        let exact = changes.filter(|change| change.bounds == (false, false));
        let weigh = |it: Change| Some((it, 1.0 / (it.noise?.powi(2) + LARGE.powi(2))));
        let weighted: Vec<(Change, f64)> = exact.filter_map(weigh).collect();
        let &[(first, _), _, ..] = weighted.as_slice() else {
            return None;
        };
        let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
        let terms = |of: fn(&Change) -> f64| {
            (weighted.iter()).map(move |(change, weight)| of(change) * weight / total)
        };
        Some(Change {
            size: terms(|it| it.size).sum(),
            noise: Some(terms(|it| it.noise.unwrap_or(0.0)).fold(0.0, f64::hypot)),
            drift: Drift {
                size: terms(|it| it.drift.size).sum(),
                doubt: terms(|it| it.drift.doubt).sum(),
                delays: [
                    terms(|it| it.drift.delays[0]).sum(),
                    terms(|it| it.drift.delays[1]).sum(),
                ],
                ..first.drift
            },
            is_plain: false,
            ..first
        })
    }

    /// Widens the intervals so that they hold all together, and not only one by one: among eighty
    /// results, four would otherwise be called by chance.
    pub fn widen_together(changes: Vec<&mut Change>) {
        let noises = changes
            .into_iter()
            .filter_map(|change| change.noise.as_mut());
        let noises: Vec<&mut f64> = noises.collect();
        // Within 1% of Bonferroni's factor for a normal distribution, up to a thousand results.
        let factor = (1.0 + (noises.len() as f64).ln() / 2.12).sqrt();
        noises.into_iter().for_each(|noise| *noise *= factor);
    }

    /// The new time over the old, as if the machine had not changed.
    pub fn ratio(self) -> Estimate {
        let interval = self.noise.map(|noise| {
            let margin = noise.hypot(LAYOUT) + self.drift.doubt.abs();
            let [old_delay, new_delay] = self.drift.delays;
            let (low, high) = (
                self.size - margin - new_delay,
                self.size + margin + old_delay,
            );
            (low.exp(), high.exp())
        });
        Estimate {
            value: self.size.exp(),
            interval,
        }
    }

    /// The most that the ratio can be, for all that was measured.
    pub fn highest(self) -> f64 {
        match self.ratio().interval {
            _ if self.bounds.0 => f64::INFINITY,
            Some((_, high)) => high,
            None => (self.size + PLAIN[1]).exp(),
        }
    }

    /// The factor that was taken out, if the machine's part is known.
    pub fn drift(self) -> Option<f64> {
        (self.drift.source != DriftSource::Unknown).then(|| self.drift.size.exp())
    }

    pub fn gap(self) -> Gap {
        match Gap::of(self.ratio(), self.bounds, 0.0) {
            Gap::NoInterval if self.is_plain && self.size > 0.0 => Gap::Slower,
            Gap::NoInterval if self.is_plain => Gap::Faster,
            gap => gap,
        }
    }

    /// What keeps the change from being judged, if anything does.
    fn obstacle(self) -> Option<Obstacle> {
        let could_be_large = |(low, high): (f64, f64)| high.max(1.0 / low).ln() > 3.0 * LARGE;
        let is_large = self.size.abs() > LARGE || self.ratio().interval.is_some_and(could_be_large);
        match self.gap() {
            Gap::Undecided => Some(Obstacle::Timeouts),
            Gap::NoInterval => Some(Obstacle::FewRounds),
            Gap::Indistinguishable if is_large => Some(self.largest_obstacle()),
            _ => None,
        }
    }

    fn largest_obstacle(self) -> Obstacle {
        let Drift { source, doubt, .. } = self.drift;
        let delay = self.drift.delays[0].max(self.drift.delays[1]);
        let obstacles = [
            (doubt.abs(), Obstacle::Drift(source)),
            match source {
                DriftSource::Measured => (delay, Obstacle::Load),
                _ => (delay, Obstacle::Drift(source)),
            },
            (self.noise.unwrap_or(0.0), Obstacle::Noise),
        ];
        let larger = |a: (f64, Obstacle), b: (f64, Obstacle)| if b.0 > a.0 { b } else { a };
        obstacles
            .into_iter()
            .fold((LAYOUT, Obstacle::Layout), larger)
            .1
    }

    pub fn verdict(self) -> &'static str {
        match self.obstacle() {
            Some(Obstacle::Drift(_) | Obstacle::Load) => "cannot tell",
            _ => self.gap().name(),
        }
    }

    pub fn reason(self) -> Option<&'static str> {
        self.obstacle().map(|obstacle| match obstacle {
            Obstacle::Timeouts => "time-outs make a time only a lower bound; raise --timeout",
            Obstacle::FewRounds => "too few rounds; raise --budget",
            Obstacle::Noise => "its rounds vary too much; raise --budget, or run fewer solvers",
            Obstacle::Layout => "memory layout alone moves a time by a few percent",
            Obstacle::Drift(DriftSource::Measured) => {
                "the machine's speed changed, and that slows solvers unequally"
            }
            Obstacle::Drift(DriftSource::Shared) => {
                "drift was not measured, and most solvers' times changed together"
            }
            Obstacle::Drift(DriftSource::Unknown) => {
                "drift is unknown: the CPU or compiler differs, or a run did not measure it"
            }
            Obstacle::Load => {
                "the machine was busy, and this solver's waits for a core are unknown"
            }
        })
    }
}
