//! Ratios of totals, with a 95% interval from the jackknife over whole rounds.
//!
//! The ratio is worked out again without each round in turn, and the spread of the logarithms of
//! those values gives its standard error. A bootstrap is too narrow on a handful of rounds.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::ROUNDS_FOR_AN_INTERVAL;
use crate::saved::Sample;

/// An interval ends within this factor of the lowest and the highest round.
const FARTHEST_BEYOND_ROUNDS: f64 = 2.0;

/// A round of a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoundId {
    shard: u32,
    round: u32,
}

impl RoundId {
    pub fn of(sample: &Sample) -> RoundId {
        let (shard, round) = (sample.shard, sample.round);
        RoundId { shard, round }
    }
}

/// One factor of an estimate: a numerator and a denominator for each round. Its value is the ratio
/// of their totals. A mean time has one, and a quotient of two means has two.
pub(crate) type Leg = BTreeMap<RoundId, (f64, f64)>;

/// A value, and its 95% interval where there were enough rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The product of the legs. A round is left out of all of them at once, which keeps it paired.
    pub fn of(legs: &[Leg]) -> Estimate {
        Estimate::within(legs, errors_in_95_percent)
    }

    /// The same, with an interval of as many standard errors as `reach` gives for so many rounds.
    pub fn within(legs: &[Leg], reach: fn(f64) -> f64) -> Estimate {
        let add = |sum: (f64, f64), term: &(f64, f64)| (sum.0 + term.0, sum.1 + term.1);
        let totals = legs.iter().map(|leg| leg.values().fold((0.0, 0.0), add));
        let totals: Vec<(f64, f64)> = totals.collect();
        let value: f64 = totals.iter().map(|(above, below)| above / below).product();
        let fewest = legs.iter().map(Leg::len).min().unwrap_or(0);
        if fewest < ROUNDS_FOR_AN_INTERVAL {
            return Estimate::bare(value);
        }
        let change_without = |round| {
            let ratios = legs.iter().zip(&totals).map(|(leg, total)| {
                let term = leg.get(round).copied().unwrap_or_default();
                (total.0 - term.0) / (total.1 - term.1)
            });
            (ratios.product::<f64>() / value).ln()
        };
        let rounds: BTreeSet<&RoundId> = legs.iter().flat_map(Leg::keys).collect();
        let changes: Vec<f64> = rounds.into_iter().map(change_without).collect();
        let count = changes.len() as f64;
        let mean = changes.iter().sum::<f64>() / count;
        let squares: f64 = changes.iter().map(|change| (change - mean).powi(2)).sum();
        let error = (squares * (count - 1.0) / count).sqrt();
        let factor = (error * reach(fewest as f64)).exp();
        // One stalled round can make the error enormous, but the truth is an average of rounds, and
        // so cannot lie far beyond all of them.
        let extreme = |pick: fn(f64, f64) -> f64| -> f64 {
            let of_leg = |leg: &Leg| leg.values().map(|term| term.0 / term.1).reduce(pick);
            legs.iter().filter_map(of_leg).product()
        };
        let low = (value / factor).max(extreme(f64::min) / FARTHEST_BEYOND_ROUNDS);
        let high = (value * factor).min(extreme(f64::max) * FARTHEST_BEYOND_ROUNDS);
        Estimate {
            value,
            interval: factor.is_finite().then_some((low, high)),
        }
    }

    /// The ends of its interval, or else its value twice.
    pub fn ends(self) -> [f64; 2] {
        self.interval.map_or([self.value; 2], Into::into)
    }

    /// A value with no interval.
    pub fn bare(value: f64) -> Estimate {
        Estimate {
            value,
            interval: None,
        }
    }
}

/// How many standard errors an interval reaches to each side.
///
/// It is Student's t, by its Cornish-Fisher series, widened because timing noise is skewed: a few
/// rounds often miss the slow tail, and then understate both the mean and the spread.
fn errors_in_95_percent(rounds: f64) -> f64 {
    let series = [1.592, 2.556, 2.822, 2.372, 1.960];
    let student = (series.into_iter()).fold(0.0, |sum, term| sum / (rounds - 1.0) + term);
    student * (1.0 + 3.0 / rounds)
}

/// The least of some sorted values that at least this share of them do not exceed.
pub(crate) fn quantile<T: Copy>(sorted: &[T], share: f64) -> Option<T> {
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn leg(terms: impl IntoIterator<Item = (f64, f64)>) -> Leg {
        (0..)
            .map(|round| RoundId { shard: 1, round })
            .zip(terms)
            .collect()
    }

    #[test]
    fn noise_that_a_round_shares_cancels() {
        let slow_days = [1.0, 9.0, 2.0, 5.0, 1.0, 30.0];
        let estimate = Estimate::of(&[leg(slow_days.map(|day| (2.0 * day, day)))]);
        assert_eq!((estimate.value, estimate.interval), (2.0, Some((2.0, 2.0))));
    }

    #[test]
    fn one_stall_does_not_hide_a_gap_that_every_round_shows() {
        let rounds = leg([50.0, 40.0, 60.0, 5000.0, 45.0].map(|time| (time, 1.0)));
        assert_eq!(Estimate::of(&[rounds]).interval, Some((20.0, 10_000.0)));
    }

    #[test]
    fn four_rounds_give_no_interval() {
        assert_eq!(Estimate::of(&[leg([(3.0, 1.0); 4])]), Estimate::bare(3.0));
    }

    type Noise = fn(&mut ChaCha8Rng) -> f64;

    fn exponential(rng: &mut ChaCha8Rng) -> f64 {
        -(1.0 - rng.random::<f64>()).ln()
    }

    fn normal(rng: &mut ChaCha8Rng) -> f64 {
        (2.0 * exponential(rng)).sqrt() * rng.random_range(0.0..std::f64::consts::TAU).cos()
    }

    /// The share of simulated runs whose interval holds the true ratio, which is 1.
    fn coverage(rounds: usize, above: Noise, below: Noise) -> f64 {
        const RUNS: usize = 3000;
        let mut rng = ChaCha8Rng::seed_from_u64(3);
        let covers = |_: &usize| {
            let terms = (0..rounds).map(|_| (above(&mut rng), below(&mut rng)));
            let (low, high) = Estimate::of(&[leg(terms)]).interval.unwrap();
            low <= 1.0 && 1.0 <= high
        };
        (0..RUNS).filter(covers).count() as f64 / RUNS as f64
    }

    /// `--nocapture` prints the table in `docs/method.md`.
    #[test]
    fn the_interval_covers_the_truth_from_five_rounds_up() {
        // Each has a mean of 1.
        let noises: [(&str, Noise); 3] = [
            ("normal", |rng| 1.0 + 0.1 * normal(rng)),
            ("log-normal", |rng| (0.5 * normal(rng) - 0.125).exp()),
            ("delays", |rng| 0.75 + 0.25 * exponential(rng)),
        ];
        for (name, noise) in noises {
            for (what, below) in [("ratio", noise), ("time", |_| 1.0)] {
                let shares = [5, 7, 12, 30].map(|rounds| coverage(rounds, noise, below));
                println!("{what}, {name}: {shares:.3?}");
                assert!(shares.iter().all(|share| (0.93..0.997).contains(share)));
            }
        }
    }

    #[test]
    fn quantiles_are_values_that_occurred() {
        let values: Vec<u32> = (1..=200).collect();
        let quantiles = [0.0, 0.5, 0.99, 1.0].map(|share| quantile(&values, share).unwrap());
        assert_eq!(quantiles, [1, 100, 198, 200]);
    }
}
