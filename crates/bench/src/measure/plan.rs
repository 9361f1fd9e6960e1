//! How much of a round's list each solver gets, and where its calls begin and end.
//!
//! ```text
//! list    |----------------------------------------------|
//! simd    |---------------------2048---------------------|
//! dlx     |----256----|
//! brute   |-8-|
//! ```
//!
//! Each solver gets the prefix that fills its turn, in as few calls as keep the turns short. A batch
//! engine is never cut so short that it would run half empty.

use std::iter::successors;
use std::time::Duration;

use crate::Model;
use crate::clock::nanos;
use crate::model::ROUNDS_FOR_AN_INTERVAL;
use crate::saved::{Order, Settings};

/// The fewest puzzles in a call that show most of a batch engine's speed.
const FULL_BATCH: usize = 256;
/// The end of a call runs half empty, so it gets this many where the budget has room.
const AMPLE_BATCH: usize = 4096;
/// A turn in the `file` model, where the budget has room.
const FILE_TURN_NS: f64 = 200e6;
/// The longest that one solver keeps the core before the next has its turn.
pub(super) const LONGEST_SLICE_NS: f64 = 50e6;
/// A solver's time in a round, where the budget has room and nothing asks for more.
const USUAL_TURN_NS: f64 = 20e6;
const SHORTEST_TURN_NS: f64 = 10e6;
const USUAL_ROUNDS: f64 = 12.0;
const FEWEST_ROUNDS: u32 = ROUNDS_FOR_AN_INTERVAL as u32;
const MOST_ROUNDS: f64 = 200.0;
/// A solver may take this many times its usual turn, if that lets it run a full batch.
const TURNS_TO_FILL_A_BATCH: f64 = 6.0;
const LONGEST_LIST_BYTES: usize = 32 << 20;
/// Every call of `latency` is saved, so its rounds are short and few.
const LATENCY_CALLS: usize = 512;
const LATENCY_NS_A_ROUND: f64 = 40e6;

/// What the plan knows of a solver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub ns_per_puzzle: f64,
    pub needs_batches: bool,
    /// The time to start, if it is a program.
    pub start_up_ns: Option<f64>,
}

impl Pace {
    /// A program gets this much work at a time, so that an error in its start-up matters little.
    pub fn shortest_call_ns(self) -> f64 {
        5.0 * self.start_up_ns.unwrap_or(0.0)
    }

    /// The fewest puzzles in a call.
    pub fn least_call(self) -> usize {
        if self.needs_batches { FULL_BATCH } else { 1 }
    }
}

/// The lengths of the rounds of one model on one corpus. A turn is one solver's time in a round.
pub(super) struct RoundPlan {
    model: Model,
    /// The prefixes to choose from, ascending: the corpus's length times a power of two.
    lengths: Vec<usize>,
    /// The number of puzzles in the corpus, or in its shard.
    lap: usize,
    as_given: bool,
    threads: usize,
    /// One solver's time for all its rounds.
    share_ns: f64,
}

impl RoundPlan {
    pub fn new(
        model: Model,
        (lap, bytes_each): (usize, usize),
        settings: &Settings,
        share: Duration,
    ) -> RoundPlan {
        let (as_given, threads) = (settings.as_given, settings.threads);
        let longest = match model {
            Model::Latency => LATENCY_CALLS,
            _ => Order::LONGEST.min(LONGEST_LIST_BYTES / bytes_each),
        };
        let halves = successors(Some(lap), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        });
        let doubles = successors(Some(2 * lap), |length| Some(2 * length));
        let doubles = doubles.take_while(|&length| length <= longest && !as_given);
        let mut lengths: Vec<usize> = (halves.filter(|&length| length <= longest))
            .chain(doubles)
            .collect();
        lengths.sort_unstable();
        RoundPlan {
            model,
            lengths,
            lap,
            as_given,
            threads,
            share_ns: nanos(share) as f64,
        }
    }

    /// Whether a round has no more than the corpus, in its order.
    fn repeats_its_list(&self) -> bool {
        self.as_given && self.model != Model::Latency
    }

    /// The position of the next round, after one at `first` with these prefixes.
    pub fn next_position(&self, first: u64, prefixes: &[usize]) -> u64 {
        let step = if !self.repeats_its_list() {
            prefixes.iter().copied().max().unwrap_or(0)
        } else if prefixes.iter().any(|&prefix| prefix < self.lap) {
            // Steps of the golden section spread a slow solver's stretches over the whole corpus.
            (self.lap * 618).div_ceil(1000)
        } else {
            0
        };
        first + step as u64
    }

    pub fn fewest_rounds(&self, paces: &[Pace]) -> u32 {
        let has_room = self.turn_ns(paces) * f64::from(FEWEST_ROUNDS) <= self.share_ns;
        if has_room { FEWEST_ROUNDS } else { 1 }
    }

    pub fn most_rounds(&self) -> u32 {
        let most = match self.model {
            Model::Latency => self.share_ns / LATENCY_NS_A_ROUND,
            _ => MOST_ROUNDS,
        };
        (most.min(MOST_ROUNDS) as u32).max(FEWEST_ROUNDS + 1)
    }

    pub fn warm_up_ns(&self) -> f64 {
        (self.usual_turn_ns() / 2.0).clamp(1e6, LONGEST_SLICE_NS)
    }

    /// A solver's time in a round, before anything is known of the solvers.
    fn usual_turn_ns(&self) -> f64 {
        if self.model == Model::Latency {
            // Its rounds are few, so a slow solver needs long turns to see enough puzzles.
            return self.share_ns / f64::from(self.most_rounds());
        }
        let shortest = SHORTEST_TURN_NS.min(self.share_ns / f64::from(FEWEST_ROUNDS + 2));
        let longest = match self.repeats_its_list() {
            // Only a longer round sees more of the corpus.
            true => f64::MAX,
            false if self.model == Model::File => FILE_TURN_NS,
            false => USUAL_TURN_NS.max(self.share_ns / MOST_ROUNDS),
        };
        (self.share_ns / USUAL_ROUNDS).clamp(shortest, longest)
    }

    /// A solver's time in a round. If it can, the fastest runs the whole corpus in each.
    pub fn turn_ns(&self, paces: &[Pace]) -> f64 {
        let costs = paces.iter().map(|pace| pace.ns_per_puzzle);
        let fastest = costs.fold(f64::MAX, f64::min);
        let whole = fastest * (self.lap + 1) as f64;
        let fits = whole * f64::from(FEWEST_ROUNDS) <= self.share_ns;
        let fits = fits && self.lengths.contains(&self.lap);
        self.usual_turn_ns().max(if fits { whole } else { fastest })
    }

    /// How many puzzles each solver gets. `None` if it is too slow to keep the threads busy, or is
    /// a program whose start-up would drown its time.
    pub fn prefixes(&self, paces: &[Pace]) -> Vec<Option<usize>> {
        let turn = self.turn_ns(paces);
        let prefix = |pace: &Pace| {
            if pace.start_up_ns.is_some() {
                return self.program_prefix(*pace, turn);
            }
            let wanted = match self.model {
                Model::Scaling => self.threads * pace.least_call().max(4),
                _ => pace.least_call(),
            };
            let (usual, wanted) = (
                self.at_most(turn / pace.ns_per_puzzle),
                self.at_least(wanted),
            );
            let affordable = self.share_ns / USUAL_ROUNDS / pace.ns_per_puzzle;
            let usual = match pace.needs_batches {
                true if self.model != Model::Scaling => {
                    usual.max(self.at_most(affordable.min(1.5 * AMPLE_BATCH as f64)))
                }
                _ => usual,
            };
            if wanted as f64 * pace.ns_per_puzzle <= turn * TURNS_TO_FILL_A_BATCH {
                Some(usual.max(wanted))
            } else {
                (self.model != Model::Scaling || usual >= self.threads).then_some(usual)
            }
        };
        paces.iter().map(prefix).collect()
    }

    /// `None` if even the longest prefix takes less time than the program's start-up.
    fn program_prefix(&self, pace: Pace, turn: f64) -> Option<usize> {
        let least = self.at_least((pace.shortest_call_ns() / pace.ns_per_puzzle) as usize);
        let prefix = least.max(self.at_most(turn / pace.ns_per_puzzle));
        (Some(prefix as f64 * pace.ns_per_puzzle) >= pace.start_up_ns).then_some(prefix)
    }

    /// The length of each of a solver's calls.
    pub fn slices(&self, pace: Pace, prefix: usize) -> Vec<usize> {
        // Latency times each puzzle apart, scaling shares them out among its threads, and a program
        // would have to start for each slice.
        if matches!(self.model, Model::Latency | Model::Scaling) || pace.start_up_ns.is_some() {
            return vec![prefix];
        }
        // A short file would show the cost of opening it more than that of solving.
        let is_costly_to_cut = pace.needs_batches || self.model == Model::File;
        let least = if is_costly_to_cut { AMPLE_BATCH } else { 1 };
        let calls = prefix.div_ceil(((LONGEST_SLICE_NS / pace.ns_per_puzzle) as usize).max(least));
        (0..calls).map(|call| (prefix + call) / calls).collect()
    }

    /// The longest prefix of at most this many puzzles.
    fn at_most(&self, puzzles: f64) -> usize {
        let fitting = self
            .lengths
            .iter()
            .rfind(|&&length| length as f64 <= puzzles);
        fitting.copied().unwrap_or(1)
    }

    /// The shortest prefix of at least this many puzzles, or else the longest.
    fn at_least(&self, puzzles: usize) -> usize {
        let reaching = self.lengths.iter().find(|&&length| length >= puzzles);
        reaching.or(self.lengths.last()).copied().unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(puzzles: usize, as_given: bool, share_ns: f64) -> RoundPlan {
        let options = crate::Options {
            as_given,
            ..Default::default()
        };
        let settings = options.resolve(1, puzzles).unwrap();
        let share = Duration::from_nanos(share_ns as u64);
        RoundPlan::new(Model::Throughput, (puzzles, 81), &settings, share)
    }

    fn pace(ns_per_puzzle: f64, needs_batches: bool) -> Pace {
        Pace {
            ns_per_puzzle,
            needs_batches,
            start_up_ns: None,
        }
    }

    #[test]
    fn a_batch_engine_gets_long_calls_and_the_others_what_fills_a_turn() {
        let paces = [pace(15e3, true), pace(300e3, false), pace(2e6, false)];
        let short = plan(1024, false, 0.4e9);
        assert_eq!(short.prefixes(&paces), [Some(2048), Some(64), Some(8)]);
        assert_eq!(short.slices(paces[0], 2048), [2048]);
        assert_eq!(short.slices(paces[1], 256), [128, 128]);
        let long = plan(1024, false, 20e9);
        assert_eq!(long.prefixes(&paces), [Some(4096), Some(256), Some(32)]);
    }

    #[test]
    fn a_small_corpus_is_repeated_unless_it_runs_as_given() {
        let prefix = |as_given| plan(10, as_given, 0.4e9).prefixes(&[pace(1e3, true)]);
        assert_eq!(prefix(false), [Some(10_240)]);
        assert_eq!(prefix(true), [Some(10)]);
    }

    #[test]
    fn a_round_is_the_whole_corpus_where_that_fits() {
        let plan = plan(48_766, true, 10e9);
        let fast = pace(30e3, true);
        assert_eq!(plan.prefixes(&[fast]), [Some(48_766)]);
        let slices = plan.slices(fast, 48_766);
        assert_eq!(slices.iter().sum::<usize>(), 48_766);
        assert!(slices.iter().all(|slice| (4000..=4096).contains(slice)));
    }
}
