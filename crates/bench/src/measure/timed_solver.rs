//! One solver, on some number of threads, through the rounds on one corpus.

use std::ops::Range;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use sudoku_core::{Answers, Limits};
use sudoku_runner::{PuzzleKind, Puzzles, timeouts};

use super::RunStage;
use super::plan::Pace;
use crate::clock::nanos;
use crate::instance::{Call, Instance, TIMEOUTS_TO_LEAVE};
use crate::saved::{Sample, Slice, SolverFailure};
use crate::{Entrant, Model};

/// The warm-up's place in the list, beyond the reach of any round.
const WARM_UP_POSITION: u64 = 1 << 40;
/// Enough calls for each thread that all of them finish at about the same time.
const CALLS_A_THREAD: usize = 8;
/// The wait for fewer puzzles is mostly for a core, and shorter calls would not reduce it.
const PUZZLES_TO_SHOW_PIPES: usize = 4096;

/// A runner this quick may be a batch engine, and in a short call would mostly warm its caches.
const QUICK_RUNNER_NS: f64 = 10e3;

/// A solver with its instances, its pace and its failure, if it has failed.
pub(super) struct TimedSolver<'a> {
    stage: &'a RunStage<'a>,
    pub entrant: &'a Entrant,
    /// A second copy of the fastest solver, whose gap to the first shows the noise.
    pub twin: bool,
    /// The rounds that it has taken part in.
    pub rounds: u32,
    /// One for each thread.
    pub instances: Vec<Instance>,
    call: Call,
    /// The size of its longest call in the last round, which an audit copies.
    pub longest_slice: usize,
    /// How far its audits have got in the altered puzzles, and in the list.
    pub altered_sent: usize,
    pub audit_positions: u64,
    setup: Duration,
    history: PaceHistory,
    /// Decided once, by the warm-up: rounds of very different lengths would widen its interval.
    is_quick_runner: bool,
    pub timeouts: usize,
    pub failure: Option<SolverFailure>,
}

/// The calls that a solver's pace is estimated from.
#[derive(Default)]
struct PaceHistory {
    puzzles: usize,
    /// The time that counts as the solver's.
    ns: u64,
    /// The rest of the wait for a runner: its pipes, and whatever it leaves out of its times.
    unreported_ns: u64,
}

impl PaceHistory {
    fn add(&mut self, timing: &Timing, waited: Option<Duration>) {
        self.puzzles += timing.puzzles();
        self.ns = self.ns.saturating_add(timing.ns());
        self.unreported_ns += waited.map_or(0, nanos).saturating_sub(timing.ns());
    }

    fn ns_per_puzzle(&self) -> f64 {
        self.ns as f64 / self.puzzles.max(1) as f64
    }

    fn wall_ns_per_puzzle(&self) -> f64 {
        self.ns_per_puzzle()
            + self.unreported_ns as f64 / self.puzzles.max(PUZZLES_TO_SHOW_PIPES) as f64
    }
}

/// The answers to some puzzles of a round's list.
pub(super) struct CallAnswers {
    /// The puzzles that were started.
    pub puzzles: Range<usize>,
    pub answers: Answers,
}

/// The times and the answers of one stretch of a list, in its order.
#[derive(Default)]
pub(super) struct Timing {
    pub slices: Vec<Slice>,
    pub replies: Vec<CallAnswers>,
}

impl Timing {
    pub fn timeouts(&self) -> usize {
        let replies = self.replies.iter();
        replies.map(|it| timeouts(it.answers.outcomes())).sum()
    }

    pub fn ns(&self) -> u64 {
        let times = self.slices.iter().map(|slice| slice.ns);
        times.fold(0, u64::saturating_add)
    }

    fn puzzles(&self) -> usize {
        self.slices.iter().map(|slice| slice.puzzles).sum()
    }

    /// Threads that shared a stretch took as long as the busiest of them.
    fn side_by_side(shares: Vec<Timing>, start: usize) -> Timing {
        let ns = shares.iter().map(Timing::ns).max().unwrap_or(0);
        let mut replies: Vec<CallAnswers> =
            shares.into_iter().flat_map(|share| share.replies).collect();
        replies.sort_by_key(|reply| reply.puzzles.start);
        // What follows a puzzle that was never started is no part of the prefix.
        let mut end = start;
        replies.retain(|reply| {
            let follows = reply.puzzles.start == end;
            end = if follows { reply.puzzles.end } else { end };
            follows
        });
        let slices = vec![Slice {
            puzzles: end - start,
            ns,
        }];
        Timing { slices, replies }
    }
}

impl<'a> TimedSolver<'a> {
    /// Sets the solver up. If that fails, the result has no instance, and holds the failure.
    pub fn new(stage: &'a RunStage<'a>, entrant: &'a Entrant, threads: usize) -> TimedSolver<'a> {
        let started: Result<Vec<_>, _> = (0..threads).map(|_| stage.start(entrant)).collect();
        let (failure, started) = (started.as_ref().err().cloned(), started.unwrap_or_default());
        TimedSolver {
            stage,
            entrant,
            twin: false,
            rounds: 0,
            longest_slice: 1,
            altered_sent: 0,
            audit_positions: 0,
            setup: started.iter().map(|&(_, setup)| setup).sum(),
            instances: started.into_iter().map(|(instance, _)| instance).collect(),
            call: match stage.model {
                Model::Survey | Model::Latency => Call::Each,
                Model::File => Call::File,
                _ => Call::Batch,
            },
            history: PaceHistory::default(),
            is_quick_runner: false,
            timeouts: 0,
            failure,
        }
    }

    /// Builds its solvers anew. Where one lies in memory can move its time by several percent, and
    /// that luck must differ between rounds for the interval to show it. A child keeps its process.
    pub fn rebuild(&mut self) {
        if self.entrant.engine().is_some() && self.is_active() {
            // The old ones are dropped afterwards, so the new ones lie elsewhere.
            let fresh = TimedSolver::new(self.stage, self.entrant, self.threads());
            (self.instances, self.failure) = (fresh.instances, fresh.failure);
        }
    }

    pub fn threads(&self) -> usize {
        self.instances.len().max(1)
    }

    pub fn is_active(&self) -> bool {
        self.failure.is_none() && self.timeouts < TIMEOUTS_TO_LEAVE
    }

    fn is_runner(&self) -> bool {
        matches!(self.instances.first(), Some(Instance::External(_)))
    }

    /// Whether the two must get calls of one length, which moves a quick solver's time by more than
    /// may lie between them: they are copies of one solver, or runners of about the same speed.
    pub fn is_close_to(&self, other: &TimedSolver<'_>) -> bool {
        let ratio = self.ns_per_puzzle() / other.ns_per_puzzle();
        self.entrant.entered_as() == other.entrant.entered_as()
            || self.is_runner() && other.is_runner() && (0.5..=2.0).contains(&ratio)
    }

    fn start_up(&self) -> Option<Duration> {
        self.instances.first()?.start_up()
    }

    /// Its mean so far, by the stopwatch that ranks it.
    pub fn ns_per_puzzle(&self) -> f64 {
        self.history.ns_per_puzzle()
    }

    /// What its calls cost the budget, which for a runner is more than it reports.
    pub fn pace(&self) -> Pace {
        Pace {
            ns_per_puzzle: self.history.wall_ns_per_puzzle().max(1.0),
            needs_batches: self.call != Call::Each
                && (self.entrant.needs_batches() || self.is_quick_runner)
                && self.stage.corpus.puzzles.kind() == PuzzleKind::Grids,
            start_up_ns: self.start_up().map(|it| nanos(it) as f64),
        }
    }

    pub fn blank_sample(&self) -> Sample {
        let counts_only = |instance: &Instance| !instance.writes_solutions(&self.stage.limits);
        let mut sample = Sample {
            threads: self.threads(),
            twin: self.twin,
            setup_ns: nanos(self.start_up().unwrap_or(self.setup)),
            threads_seen: self
                .instances
                .first()
                .map(Instance::threads)
                .filter(|&it| it > 1),
            counts_only: self.instances.first().is_some_and(counts_only),
            ..self.stage.blank_sample(self.entrant)
        };
        if let Some(failure) = &self.failure {
            sample.fail(failure.clone());
        }
        sample
    }

    /// Runs longer and longer calls for about `time`, unrecorded, and so learns its pace.
    pub fn warm_up(&mut self, time: Duration) {
        let (stage, session) = (self.stage, self.stage.session);
        // A child is stopped by being killed, so it keeps the time-out that it was promised.
        let timeout = session.settings.timeout();
        let timeout = self.entrant.engine().map_or(timeout, |_| timeout.min(time));
        let limits = stage.limits.clone().with_timeout(timeout);
        let longest = self.threads() * self.pace().least_call().max(16);
        let deadline = session.clock.now() + time;
        let (mut position, mut length) = (stage.lap_from(WARM_UP_POSITION), 1);
        if self.entrant.is_program() {
            return self.warm_up_program(position);
        }
        // The count ends it even if the clock is too coarse to see the calls.
        for call in 0..4096 {
            let list = stage.inputs(position, length);
            if call == 1 {
                // The first call found the caches cold.
                self.history = PaceHistory::default();
            }
            let failed = self.time(list.as_puzzles(), 0..length, &limits).is_none();
            if failed || self.timeouts > 0 || session.clock.now() >= deadline {
                break;
            }
            (position, length) = (position + length as u64, longest.min(2 * length));
        }
        // A puzzle that was cut short would have taken longer: start such a solver on fewer.
        let cut_short = std::mem::take(&mut self.timeouts) as u64;
        self.history.ns = self.history.ns.saturating_add(cut_short * 2 * nanos(time));
        self.is_quick_runner = self.is_runner() && self.ns_per_puzzle() < QUICK_RUNNER_NS;
    }

    /// A program's pace shows only on a file that takes longer than its start-up.
    fn warm_up_program(&mut self, position: u64) {
        let stage = self.stage;
        for length in [1, 8, 64, 512, 4096, 32_768] {
            let list = stage.inputs(position, length);
            self.history = PaceHistory::default();
            let timing = self.time(list.as_puzzles(), 0..length, &stage.limits);
            let enough = self.pace().shortest_call_ns().max(10e6) / 2.0;
            if timing.is_none_or(|timing| timing.ns() as f64 >= enough) {
                break;
            }
        }
        self.timeouts = 0;
    }

    /// Times one slice of a list. `None` if the solver failed, now or before.
    pub fn time(
        &mut self,
        list: Puzzles<'_>,
        slice: Range<usize>,
        limits: &Limits,
    ) -> Option<Timing> {
        self.instances.first()?;
        let clock = self.stage.session.clock;
        let (timing, waited) = clock.time(|| self.call(list, slice, limits));
        let timing = timing.map_err(|it| self.failure = Some(it)).ok()?;
        self.timeouts += timing.timeouts();
        self.history
            .add(&timing, self.is_runner().then_some(waited));
        Some(timing)
    }

    /// Runs one slice of a list, and leaves no mark on the solver's pace or time-outs.
    pub fn call(
        &mut self,
        list: Puzzles<'_>,
        slice: Range<usize>,
        limits: &Limits,
    ) -> Result<Timing, SolverFailure> {
        let puzzles = slice.len();
        let length = match self.instances.len() {
            0 | 1 => puzzles,
            threads => (puzzles / (threads * CALLS_A_THREAD))
                .max(self.pace().least_call().min(puzzles.div_ceil(threads))),
        };
        let (call, clock) = (self.call, &self.stage.clock);
        let next = AtomicUsize::new(slice.start);
        // Each instance takes the next call's puzzles until none is left.
        let work = |instance: &mut Instance| {
            let mut timing = Timing::default();
            loop {
                let start = next.fetch_add(length, Ordering::Relaxed);
                if start >= slice.end {
                    return Ok(timing);
                }
                let puzzles = list.slice(start..slice.end.min(start + length));
                let mut answers = Answers::new();
                let slices = instance.time(call, puzzles, limits, &mut answers, clock)?;
                let puzzles = start..start + slices.iter().map(|it| it.puzzles).sum::<usize>();
                timing.slices.extend(slices);
                timing.replies.push(CallAnswers { puzzles, answers });
            }
        };
        match &mut self.instances[..] {
            [instance] => work(instance),
            instances => Ok(Timing::side_by_side(
                all_at_once(instances, work)?,
                slice.start,
            )),
        }
    }
}

/// Gives each instance a thread, and starts them together. A pool could run two on one thread.
fn all_at_once(
    instances: &mut [Instance],
    work: impl Fn(&mut Instance) -> Result<Timing, SolverFailure> + Sync,
) -> Result<Vec<Timing>, SolverFailure> {
    let start = Barrier::new(instances.len());
    std::thread::scope(|scope| {
        let spawn = |instance| {
            scope.spawn(|| {
                start.wait();
                work(instance)
            })
        };
        let threads: Vec<_> = instances.iter_mut().map(spawn).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .map(|share| share.expect("solvers' panics are contained"))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runner_is_paced_by_the_wait_for_it_and_ranked_by_its_report() {
        let (mut history, mut timing) = (PaceHistory::default(), Timing::default());
        timing.slices.push(Slice {
            puzzles: 10_000,
            ns: 500_000,
        });
        history.add(&timing, Some(Duration::from_millis(9)));
        assert_eq!(history.ns_per_puzzle(), 50.0);
        assert_eq!(history.wall_ns_per_puzzle(), 900.0);
        // One slow reply to a few puzzles must not leave it with calls of a few puzzles.
        (history.puzzles, history.ns) = (16, 800);
        assert!(history.wall_ns_per_puzzle() < 5000.0);
    }
}
