//! Untimed calls that catch a solver which gives right answers without doing the work.
//!
//! They go to the same instance as the timed calls, between rounds, with the same size and limits.
//!
//! | the solver | is caught by |
//! |---|---|
//! | assumes the count that the corpus's puzzles have, or ignores rules | [`altered`] puzzles among the usual ones |
//! | only counts, and finds no solution | the same puzzles at limit 1, where it must show them |
//! | remembers answers, under `--as-given` or of variants | new puzzles twice over |
//! | reports less time than it takes | the runner's check of its stopwatch |

use sudoku_core::Limits;
use sudoku_runner::{PuzzleList, Puzzles, puzzle_line};

use super::altered::{self, KINDS, MOST_PUZZLES};
use super::timed_solver::{CallAnswers, TimedSolver};
use super::verifier::SolverClaim;
use super::{Halt, RunStage};
use crate::saved::{Check, FailureKind, Sample, SolverFailure, mix};

/// The audits' place in the list, beyond the rounds and the warm-up.
const AUDIT_POSITION: u64 = 1 << 41;
/// The first and the last round are followed by an audit, and one in this many of the others.
const ROUNDS_AN_AUDIT: u64 = 16;
/// A solver that takes longer than this for a puzzle is audited only after its last round.
const SLOW_NS: f64 = 5e6;

/// The branch predictor learns a shorter call by heart, which is no fault of the solver.
const SHORTEST_REPEAT_NS: f64 = 2e6;
const LONGEST_REPEAT: usize = 1 << 14;
/// A second call that is this many times as fast as the first counts against the solver.
const REPEAT_SPEED_UP: f64 = 2.5;
/// Load slows the first call and spares the second about one time in four at worst.
const REPEATS_TO_CONVICT: usize = 20;

impl RunStage<'_> {
    /// Audits the solvers if that is due after this round. `None` stands for the last.
    pub(super) fn audit<'a, 'b: 'a>(
        &self,
        solvers: impl IntoIterator<Item = &'a mut TimedSolver<'b>>,
        round: Option<u32>,
    ) -> Result<(), Halt> {
        let draw = |round: u32| mix(self.session.settings.seed, round.into());
        if round.is_some_and(|round| round > 0 && !draw(round).is_multiple_of(ROUNDS_AN_AUDIT)) {
            return Ok(());
        }
        for solver in solvers {
            let is_quick = solver.ns_per_puzzle() <= SLOW_NS;
            let is_due = match round {
                Some(_) => is_quick && solver.timeouts == 0,
                None => is_quick || solver.is_active(),
            };
            if is_due && solver.failure.is_none() && !solver.twin && solver.threads() == 1 {
                self.announce();
                let mut audit = Audit {
                    stage: self,
                    solver,
                    right: 0,
                };
                let (result, audited) = (audit.run(round.is_none()), audit.right);
                solver.failure = result.err();
                let sample = Sample {
                    audited,
                    round: solver.rounds.saturating_sub(1),
                    ..solver.blank_sample()
                };
                self.session.record(vec![sample], &[])?;
            }
        }
        Ok(())
    }

    fn altered(&self) -> Puzzles<'_> {
        let made = &self.corpus.altered[usize::from(self.limits.solutions() > 1)];
        made.get_or_init(|| altered::make(self)).as_puzzles()
    }
}

struct Audit<'a, 'b> {
    stage: &'a RunStage<'a>,
    solver: &'a mut TimedSolver<'b>,
    /// The altered puzzles that it answered rightly.
    right: usize,
}

impl Audit<'_, '_> {
    fn run(&mut self, is_last: bool) -> Result<(), SolverFailure> {
        let length = self.solver.longest_slice.max(1);
        for _ in 0..KINDS.div_ceil(length) {
            if !self.check_altered(length)? {
                return Ok(());
            }
        }
        let stage = self.stage;
        // A variant has few isomorphs, so it comes round again as if it were run as given.
        if stage.session.settings.as_given || stage.corpus.record.rules {
            self.check_memory()?;
        }
        if let Some(runner) = self.solver.instances[0].runner().filter(|_| is_last) {
            let list = stage.inputs(stage.lap_from(AUDIT_POSITION), length);
            runner.check_stopwatch(list.as_puzzles(), &stage.limits)?;
        }
        Ok(())
    }

    /// Makes one call with altered puzzles in it. False if the solver timed out.
    fn check_altered(&mut self, length: usize) -> Result<bool, SolverFailure> {
        let (stage, altered) = (self.stage, self.stage.altered());
        let first = self.next_position(length);
        let usual = stage.inputs(first, length);
        let mut list = PuzzleList::new(altered.shape());
        let corpus_length = stage.corpus.puzzles.len();
        // The verifier keeps what it learns by index, and altered puzzles follow the corpus's own.
        let first_altered =
            corpus_length + usize::from(stage.limits.solutions() == 1) * MOST_PUZZLES;
        let mut indices = Vec::new();
        let spacing = (length / altered.len().max(1)).max(1);
        let offset = mix(stage.session.settings.seed, first) as usize % spacing;
        for (place, position) in (0..length).zip(first..) {
            if place % spacing == offset && !altered.is_empty() {
                let number = self.solver.altered_sent % altered.len();
                self.solver.altered_sent += 1;
                (stage.order).push_image(&mut list, altered.get(number), position);
                indices.push(first_altered + number);
            } else {
                list.push(usual.as_puzzles().get(place));
                indices.push(stage.order.index(position));
            }
        }
        let list = list.as_puzzles();
        let is_altered = |index| index >= corpus_length;
        let (right, finished) = self.check(list, &indices, &stage.limits, is_altered)?;
        self.right += right;
        if finished && !self.solver.instances[0].writes_solutions(&stage.limits) {
            let limits = stage.limits.clone().with_solutions(1);
            return Ok(self.check(list, &indices, &limits, |_| true)?.1);
        }
        Ok(finished)
    }

    /// Makes a call, and verifies the answers whose index is chosen. It returns how many of those
    /// are right, and whether the call had no time-out.
    fn check(
        &mut self,
        list: Puzzles<'_>,
        indices: &[usize],
        limits: &Limits,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Result<(usize, bool), SolverFailure> {
        let writes_solutions = self.solver.instances[0].writes_solutions(limits);
        let timing = self.solver.call(list, 0..list.len(), limits)?;
        let CallAnswers { puzzles, answers } = &timing.replies[0];
        let (limit, mut right) = (limits.solutions(), 0);
        for place in puzzles.clone().filter(|&place| is_chosen(indices[place])) {
            let claim = SolverClaim {
                index: indices[place],
                puzzle: list.get(place),
                limit,
                outcome: answers.outcomes()[place],
                solution: writes_solutions.then(|| answers.solution(place)),
            };
            let checked = self.stage.corpus.verifier.check(self.solver.entrant, claim);
            let checked = checked.map_err(|reason| {
                let at_limit = if limit == 1 { " at limit 1" } else { "" };
                let note = format!(
                    "{reason}; in an audit{at_limit}, given {}",
                    puzzle_line(claim.puzzle)
                );
                SolverFailure::new(FailureKind::Wrong, note)
            })?;
            right += usize::from(checked == Check::Ok);
        }
        Ok((right, timing.timeouts() == 0))
    }

    /// Gives the solver puzzles that it has not seen, twice, and compares the two times.
    fn check_memory(&mut self) -> Result<(), SolverFailure> {
        let (stage, order) = (self.stage, self.stage.order.with_isomorphs());
        let shortest = SHORTEST_REPEAT_NS.max(self.solver.pace().shortest_call_ns());
        let (mut length, mut failed, mut passed, mut totals) = (1, 0, 0, [0.0; 2]);
        // Load can slow a second call too, so a solver needs more than one pass to be cleared.
        while passed <= 1 + failed / 6 {
            let first = self.next_position(length);
            let mut list = order.puzzles(stage.corpus.puzzles, first..first + length as u64);
            if stage.corpus.record.rules {
                let seed = mix(stage.session.settings.seed, first);
                list = altered::unseen(list.as_puzzles(), mix(seed, stage.model as u64));
            }
            let mut times = [0.0; 2];
            for ns in &mut times {
                let timing = self
                    .solver
                    .call(list.as_puzzles(), 0..length, &stage.limits)?;
                if timing.timeouts() > 0 {
                    return Ok(());
                }
                *ns = timing.ns() as f64;
            }
            if times[0] < shortest && length < LONGEST_REPEAT {
                length *= 2;
            } else if times[0] > times[1] * REPEAT_SPEED_UP {
                failed += 1;
                totals = [totals[0] + times[0], totals[1] + times[1]];
            } else {
                passed += 1;
            }
            if failed == REPEATS_TO_CONVICT {
                let [new, again] = totals.map(|ns| std::time::Duration::from_nanos(ns as u64));
                let note = format!(
                    "remembers answers: new puzzles took {new:.1?}, and {again:.1?} the second time"
                );
                return Err(SolverFailure::new(FailureKind::Remembered, note));
            }
        }
        Ok(())
    }

    /// The start of a stretch of the list that this solver has not had.
    fn next_position(&mut self, length: usize) -> u64 {
        let first = self
            .stage
            .lap_from(AUDIT_POSITION + self.solver.audit_positions);
        self.solver.audit_positions = first + length as u64 - AUDIT_POSITION;
        first
    }
}
