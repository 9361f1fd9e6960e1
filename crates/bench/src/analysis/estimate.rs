//! Ratios of totals, with a seeded bootstrap interval over whole rounds.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::ROUNDS_FOR_AN_INTERVAL;

const RESAMPLES: usize = 1000;

/// A round of a shard. The first number tells apart the runs of a comparison.
pub(crate) type RoundId = (u8, u32, u32);

/// One factor of an estimate: a numerator and a denominator for each round. Its value is the ratio
/// of their totals. A ratio that is chained through a third solver has two.
pub(crate) type Leg = BTreeMap<RoundId, (f64, f64)>;

/// A value, and its 95% interval where there were enough rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The product of the legs. They are resampled together, which keeps their rounds paired.
    pub fn of(legs: &[Leg], seed: u64) -> Estimate {
        let mut rounds: Vec<&RoundId> = legs.iter().flat_map(Leg::keys).collect();
        rounds.sort();
        rounds.dedup();
        let column = |leg: &Leg| -> Vec<(f64, f64)> {
            let terms = rounds.iter().map(|round| leg.get(round).copied());
            terms.map(Option::unwrap_or_default).collect()
        };
        let columns: Vec<_> = legs.iter().map(column).collect();
        let mut draw: Vec<usize> = (0..rounds.len()).collect();
        let value = product(&columns, &draw);
        if legs.iter().any(|leg| leg.len() < ROUNDS_FOR_AN_INTERVAL) {
            return Estimate::bare(value);
        }
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let resample = |_| {
            draw.fill_with(|| rng.random_range(0..rounds.len() as u32) as usize);
            product(&columns, &draw)
        };
        // A draw that misses every round of one leg says nothing.
        let mut values: Vec<f64> = (0..RESAMPLES).map(resample).collect();
        values.retain(|value| value.is_finite());
        values.sort_by(f64::total_cmp);
        Estimate {
            value,
            interval: quantile(&values, 0.025).zip(quantile(&values, 0.975)),
        }
    }

    /// A value with no interval.
    pub fn bare(value: f64) -> Estimate {
        Estimate {
            value,
            interval: None,
        }
    }
}

fn product(columns: &[Vec<(f64, f64)>], draw: &[usize]) -> f64 {
    let ratio = |column: &Vec<(f64, f64)>| {
        let terms = draw.iter().map(|&round| column[round]);
        let (above, below) = terms.fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        above / below
    };
    columns.iter().map(ratio).product()
}

/// The least of some sorted values that at least this share of them do not exceed.
pub(crate) fn quantile<T: Copy>(sorted: &[T], share: f64) -> Option<T> {
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leg(terms: impl IntoIterator<Item = (f64, f64)>) -> Leg {
        (0..).map(|round| (0, 1, round)).zip(terms).collect()
    }

    #[test]
    fn noise_that_a_round_shares_cancels() {
        let slow_days = [1.0, 9.0, 2.0, 5.0, 1.0, 30.0];
        let estimate = Estimate::of(&[leg(slow_days.map(|day| (2.0 * day, day)))], 1);
        assert_eq!((estimate.value, estimate.interval), (2.0, Some((2.0, 2.0))));
    }

    #[test]
    fn four_rounds_give_no_interval() {
        assert_eq!(
            Estimate::of(&[leg([(3.0, 1.0); 4])], 1),
            Estimate::bare(3.0)
        );
    }

    #[test]
    fn the_interval_covers_the_truth_about_as_often_as_it_says() {
        let mut rng = ChaCha8Rng::seed_from_u64(3);
        let covers = |&seed: &u64| {
            let mut time = || rng.random_range(0.8..1.2);
            let estimate = Estimate::of(&[leg((0..30).map(|_| (time(), time())))], seed);
            let (low, high) = estimate.interval.unwrap();
            low <= 1.0 && 1.0 <= high
        };
        let covered = (0..200).filter(covers).count();
        assert!((178..198).contains(&covered), "{covered} of 200");
    }

    #[test]
    fn quantiles_are_values_that_occurred() {
        let values: Vec<u32> = (1..=200).collect();
        let quantiles = [0.0, 0.5, 0.99, 1.0].map(|share| quantile(&values, share).unwrap());
        assert_eq!(quantiles, [1, 100, 198, 200]);
    }
}
