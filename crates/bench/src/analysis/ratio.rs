//! How one solver's time compares with another's, and what may be said of that.
//!
//! A ratio is always the quotient of the two mean times, so a reader can check it by division.

use super::estimate::{Estimate, Leg, RoundId};
use super::{ResultRow, ResultTable};
use crate::saved::Sample;

/// Code and memory layout alone move a time this much, so a smaller gap is never called.
const LEAST_NOISE_FLOOR: f64 = 0.02;

/// One row's time as a multiple of another's.
#[derive(Clone, Debug)]
pub(crate) struct Ratio {
    pub estimate: Estimate,
    /// Both rows ran the whole corpus.
    pub is_paired: bool,
    pub gap: Gap,
}

/// What a ratio shows about the row that it is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Slower,
    Faster,
    /// The interval includes 1, or the gap is within the noise floor.
    Indistinguishable,
    /// There were too few rounds.
    NoInterval,
    /// The time that looks shorter is only a lower bound.
    Undecided,
}

impl Gap {
    /// `bounds` says whether the numerator and the denominator are only lower bounds.
    pub fn of(ratio: Estimate, bounds: (bool, bool), noise_floor: f64) -> Gap {
        let shorter_is_a_bound = if ratio.value >= 1.0 {
            bounds.1
        } else {
            bounds.0
        };
        if shorter_is_a_bound {
            return Gap::Undecided;
        }
        match ratio.interval {
            None => Gap::NoInterval,
            Some((low, _)) if low > 1.0 && ratio.value > 1.0 + noise_floor => Gap::Slower,
            Some((_, high)) if high < 1.0 && 1.0 / ratio.value > 1.0 + noise_floor => Gap::Faster,
            Some(_) if bounds.0 || bounds.1 => Gap::Undecided,
            Some(_) => Gap::Indistinguishable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Gap::Slower => "slower",
            Gap::Faster => "faster",
            Gap::Indistinguishable => "indistinguishable",
            Gap::NoInterval => "no interval",
            Gap::Undecided => "undecided",
        }
    }
}

impl ResultTable<'_> {
    /// Both rows must have a time.
    pub fn ratio_between(&self, row: &ResultRow<'_>, base: &ResultRow<'_>) -> Ratio {
        let mut estimate = Estimate::of(&quotient(&row.samples, &base.samples));
        let both = [row, base].map(|it| it.time.and_then(|time| time.interval));
        estimate.interval = estimate.interval.filter(|_| !both.contains(&None));
        let noise_floor = self.noise_floor.unwrap_or(LEAST_NOISE_FLOOR);
        let bounds = (row.is_lower_bound(), base.is_lower_bound());
        Ratio {
            estimate,
            is_paired: row.ran_all && base.ran_all,
            gap: Gap::of(estimate, bounds, noise_floor),
        }
    }
}

/// The legs of one mean over another.
fn quotient(above: &[&Sample], below: &[&Sample]) -> [Leg; 2] {
    let invert = |(round, (ns, puzzles))| (round, (puzzles, ns));
    [mean(above), mean(below).into_iter().map(invert).collect()]
}

/// Nanoseconds over puzzles.
pub(super) fn mean(samples: &[&Sample]) -> Leg {
    let mut leg = Leg::new();
    for sample in samples {
        let (ns, puzzles) = leg.entry(RoundId::of(sample)).or_default();
        *ns += sample.ns.max(1) as f64;
        *puzzles += sample.puzzles as f64;
    }
    leg
}

/// The gap between a solver and its twin, and two standard errors more.
pub(super) fn noise_floor(twins: &[&Sample], rows: &[ResultRow<'_>]) -> Option<f64> {
    let original = |twin: &Sample| {
        let row = rows.iter().find(|row| row.solver.name == twin.solver)?;
        let same_round = |sample: &&&Sample| RoundId::of(sample) == RoundId::of(twin);
        row.samples.iter().find(same_round).copied()
    };
    let originals: Vec<&Sample> = twins.iter().filter_map(|twin| original(twin)).collect();
    let (low, high) = Estimate::within(&quotient(twins, &originals), |_| 2.0).interval?;
    Some((high.max(1.0 / low) - 1.0).max(LEAST_NOISE_FLOOR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_needs_an_interval_off_one_and_a_size_above_the_noise() {
        let gap = |value, low, high, bounds| {
            let interval = Some((low, high));
            Gap::of(Estimate { value, interval }, bounds, 0.05)
        };
        let exact = (false, false);
        assert_eq!(gap(1.1, 1.08, 1.12, exact), Gap::Slower);
        assert_eq!(gap(0.9, 0.88, 0.92, exact), Gap::Faster);
        assert_eq!(gap(1.1, 0.99, 1.2, exact), Gap::Indistinguishable);
        assert_eq!(gap(1.04, 1.03, 1.05, exact), Gap::Indistinguishable);
        assert_eq!(gap(3.0, 2.0, 4.0, (true, false)), Gap::Slower);
        assert_eq!(gap(3.0, 2.0, 4.0, (false, true)), Gap::Undecided);
        assert_eq!(gap(0.5, 0.4, 0.6, (true, false)), Gap::Undecided);
        assert_eq!(Gap::of(Estimate::bare(9.0), exact, 0.05), Gap::NoInterval);
    }
}
