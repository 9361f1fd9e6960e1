//! The `survey` model: every solver on every corpus, in parallel, one puzzle a call.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use sudoku_core::{Answers, Outcome, Stop};
use sudoku_runner::puzzle_line;

use super::timed_solver::TimedSolver;
use super::{Halt, RunStage, Session, lock, tally};
use crate::clock::nanos;
use crate::instance::{Call, Instance, TIMEOUTS_TO_LEAVE};
use crate::saved::{Check, PuzzleRow, Sample, SolverFailure, digest};
use crate::{Entrant, Model};

/// The puzzles between two writes to the disk.
const STRETCH: usize = 256;
/// How often the time that finished pairs leave is shared out among the rest.
const SHARE_OUTS: u32 = 3;

/// One solver's way through one corpus.
pub(super) struct Pair<'a> {
    entrant: &'a Entrant,
    stage: &'a RunStage<'a>,
    state: Mutex<PairState>,
}

#[derive(Clone, Default)]
struct PairState {
    /// The first position that no thread has taken.
    next: usize,
    timeouts: usize,
    ns: u64,
    /// It failed or timed out too often, and gets no more puzzles.
    has_left: bool,
}

/// Gives each pair a fair share of the time, and lets the best solver of each corpus finish it.
pub(super) fn run(
    session: &Session<'_>,
    stages: &[RunStage<'_>],
    deadline: Duration,
) -> Result<(), Halt> {
    let pairs_of = |stage| {
        let entrants = RunStage::entrants(stage);
        entrants.map(|entrant| Pair::new(entrant, stage)).collect()
    };
    let pairs: Vec<Vec<Pair>> = stages.iter().map(pairs_of).collect();
    let open = || pairs.iter().flatten().filter(|pair| pair.is_open());
    share_out(session, open().collect(), session.clock.until(deadline) / 2)?;

    // That every puzzle has an answer is worth more than the survey's share of the budget.
    let extended_deadline = deadline.max(session.clock.now() + session.time_left() / 2);
    let leaders = pairs.iter().filter_map(|pairs| leader(pairs));
    let on_each_thread =
        leaders.flat_map(|pair| std::iter::repeat_n(pair, session.settings.threads));
    session.try_in_parallel(on_each_thread, |pair| {
        match session.clock.now() < extended_deadline {
            true => pair.run_until(extended_deadline),
            false => Ok(()),
        }
    })?;

    for _ in 0..SHARE_OUTS {
        let time = session.clock.until(deadline);
        let affordable = open().filter(|pair| pair.mean_ns() < nanos(time) / 8);
        share_out(session, affordable.collect(), time)?;
    }
    // The models with rounds audit as they go, and what they catch voids the survey too.
    if (session.settings.models.iter()).all(|it| matches!(it, Model::Survey | Model::File)) {
        let staying = pairs
            .iter()
            .flatten()
            .filter(|it| !lock(&it.state).has_left);
        session.try_in_parallel(staying, |Pair { entrant, stage, .. }| {
            stage.audit([&mut TimedSolver::new(stage, entrant, 1)], None)
        })?;
    }
    Ok(())
}

/// Runs the pairs for equal parts of `time`.
fn share_out(session: &Session<'_>, pairs: Vec<&Pair<'_>>, time: Duration) -> Result<(), Halt> {
    let waves = pairs.len().div_ceil(session.settings.threads).max(1);
    let share = time / waves as u32;
    let run = |pair: &Pair<'_>| pair.run_until(session.clock.now() + share);
    session.try_in_parallel(pairs, run)
}

/// The fastest solver that has not left the corpus, unless one has finished it.
fn leader<'a>(pairs: &'a [Pair<'a>]) -> Option<&'a Pair<'a>> {
    let staying = pairs.iter().filter(|pair| !lock(&pair.state).has_left);
    let fastest = staying.min_by_key(|pair| pair.mean_ns());
    fastest.filter(|pair| pair.is_open())
}

impl<'a> Pair<'a> {
    pub fn new(entrant: &'a Entrant, stage: &'a RunStage<'a>) -> Pair<'a> {
        Pair {
            entrant,
            stage,
            state: Mutex::default(),
        }
    }

    /// Whether it still has puzzles to run.
    fn is_open(&self) -> bool {
        let state = lock(&self.state);
        !state.has_left && state.next < self.stage.order.len
    }

    fn mean_ns(&self) -> u64 {
        let state = lock(&self.state);
        state.ns / state.next.max(1) as u64
    }

    /// Runs at least one puzzle, if there is one. Several threads may share a pair.
    fn run_until(&self, deadline: Duration) -> Result<(), Halt> {
        let session = self.stage.session;
        let mut instance = None;
        while let Some(stretch) = self.take_stretch() {
            let go_on = || session.clock.now() < deadline && !lock(&self.state).has_left;
            let end = self.run_stretch(&mut instance, stretch.clone(), go_on)?;
            let mut state = lock(&self.state);
            if state.next == stretch.end {
                state.next = end;
            } else if end < stretch.end {
                // Another thread is already past the gap, so this cannot be resumed.
                state.has_left = true;
            }
            if session.clock.now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn take_stretch(&self) -> Option<Range<usize>> {
        let mut state = lock(&self.state);
        let stretch = state.next..self.stage.order.len.min(state.next + STRETCH);
        (!state.has_left && !stretch.is_empty()).then(|| {
            state.next = stretch.end;
            stretch
        })
    }

    /// Runs and records puzzles while `go_on`, and returns the first position that it did not run.
    pub fn run_stretch(
        &self,
        instance: &mut Option<(Instance, Duration)>,
        stretch: Range<usize>,
        go_on: impl Fn() -> bool,
    ) -> Result<usize, Halt> {
        let session = self.stage.session;
        self.stage.announce();
        let mut sample = self.stage.blank_sample(self.entrant);
        (sample.first, sample.threads) = (stretch.start as u64, session.settings.threads);
        let mut rows = Vec::new();
        let ready = instance.take().map(Ok);
        match ready.unwrap_or_else(|| self.stage.start(self.entrant)) {
            Err(failure) => sample.fail(failure),
            Ok((mut ready, setup)) => {
                sample.setup_ns = nanos(setup);
                sample.counts_only = !ready.writes_solutions(&session.limits);
                rows = self.answer(&mut ready, &mut sample, stretch.len(), go_on)?;
                *instance = sample.fault.is_none().then_some((ready, setup));
            }
        }
        lock(&self.state).has_left |= sample.fault.is_some();
        session.record(vec![sample], &rows)?;
        Ok(stretch.start + rows.len())
    }

    fn answer(
        &self,
        instance: &mut Instance,
        sample: &mut Sample,
        count: usize,
        go_on: impl Fn() -> bool,
    ) -> Result<Vec<PuzzleRow>, Halt> {
        let session = self.stage.session;
        let list = self.stage.inputs(sample.first, count);
        let (mut answers, mut rows) = (Answers::new(), Vec::new());
        while rows.len() < count && (rows.is_empty() || go_on()) {
            let position = sample.first + rows.len() as u64;
            let puzzle = list.as_puzzles().slice(rows.len()..rows.len() + 1);
            let limits = &session.limits;
            let timed = instance.time(Call::Each, puzzle, limits, &mut answers, &self.stage.clock);
            session.check_interrupt()?;
            let ns = match timed {
                Ok(slices) => slices.iter().map(|slice| slice.ns).sum(),
                Err(failure) => {
                    let note = format!("{}; given {}", failure.note, puzzle_line(puzzle.get(0)));
                    sample.fail(SolverFailure::new(failure.fault, note));
                    break;
                }
            };
            let claim = (self.stage).claim(position, puzzle, &answers, 0, sample.counts_only);
            let checked = self.stage.corpus.verifier.check(self.entrant, claim);
            let check = tally(sample, claim, checked);
            sample.ns = sample.ns.saturating_add(ns);
            self.note(check, ns);
            rows.push(PuzzleRow {
                solver: sample.solver.clone(),
                corpus: sample.corpus.clone(),
                index: claim.index,
                verdict: verdict(claim.outcome, limits.solutions()),
                solutions: claim.outcome.solutions,
                guesses: claim.outcome.guesses,
                dead_ends: claim.outcome.dead_ends,
                ns,
                check,
            });
        }
        sample.input = digest(list.as_puzzles().slice(0..rows.len()));
        Ok(rows)
    }

    fn note(&self, check: Check, ns: u64) {
        let mut state = lock(&self.state);
        state.ns = state.ns.saturating_add(ns);
        state.timeouts += usize::from(check == Check::Timeout);
        state.has_left |= state.timeouts >= TIMEOUTS_TO_LEAVE;
    }
}

/// At the limit, a claim that nothing is left to find was not verified, so it is not recorded.
fn verdict(mut outcome: Outcome, limit: u64) -> String {
    if outcome.solutions == limit {
        outcome.stop = Stop::SolutionLimit;
    }
    outcome.verdict().to_string()
}
