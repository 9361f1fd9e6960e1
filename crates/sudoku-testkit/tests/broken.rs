//! The suite passes a sound solver, and catches each way of breaking it at the check meant for it.

use std::ops::ControlFlow;
use std::time::Duration;

use solver_dlx::engines;
use sudoku_core::{
    Answers, Batch, Candidates, Engine, Feature, Grid, Limits, Outcome, Problem, Puzzle, Shape,
    Solver, Step, Stop, Visitor, find_clash,
};
use sudoku_testkit::{FailedCheck, Suite};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    Panics,
    WritesNoSolution,
    IgnoresAGiven,
    NeverLooksForASecondSolution,
    TrustsAFullGrid,
    CountsPastTheLimit,
    MiscountsTheEmpty4x4,
    AssumesWideBoxes,
    DropsThe33rdOfABatch,
    KeepsItsGuessCount,
    IgnoresTheGuessLimit,
    CallsASpentBudgetComplete,
    SleepsThroughItsTimeout,
    IsDirtyAfterATimeout,
    IgnoresStruckCandidates,
    VisitsASolutionTwice,
    TracesNoRetreat,
    IgnoresRules,
}

/// `dlx`, with one fault.
struct Faulty {
    fault: Fault,
    sound: Box<dyn Solver>,
    last: Outcome,
}

impl Faulty {
    fn bent_puzzle(&self, puzzle: Puzzle<'_>) -> Grid {
        let mut grid = puzzle.to_grid();
        let shape = puzzle.shape();
        match self.fault {
            Fault::IgnoresAGiven => grid.set(1, 0),
            Fault::AssumesWideBoxes if shape.box_rows() > shape.box_columns() => {
                let wide = Shape::new(shape.box_columns(), shape.box_rows()).unwrap();
                if find_clash(Puzzle::new(wide, puzzle.cells()).unwrap()).is_some() {
                    (0..2).for_each(|cell| grid.set(cell, 1));
                }
            }
            _ => {}
        }
        grid
    }

    fn bent_limits(&self, limits: &Limits) -> Limits {
        let bent = limits.clone();
        match self.fault {
            Fault::NeverLooksForASecondSolution => bent.with_solutions(1),
            Fault::CountsPastTheLimit => bent.with_solutions(limits.solutions().saturating_add(1)),
            Fault::IgnoresTheGuessLimit => bent.with_guesses(None),
            _ => bent,
        }
    }

    fn bent_outcome(&self, puzzle: Puzzle<'_>, mut outcome: Outcome) -> Outcome {
        let is_full = !puzzle.cells().contains(&0);
        match self.fault {
            Fault::Panics => panic!("index out of bounds"),
            Fault::NeverLooksForASecondSolution => outcome.stop = Stop::Exhausted,
            Fault::TrustsAFullGrid if is_full => outcome.solutions = 1,
            Fault::MiscountsTheEmpty4x4 if outcome.solutions == 288 => outcome.solutions -= 1,
            Fault::KeepsItsGuessCount => outcome.guesses += self.last.guesses,
            Fault::CallsASpentBudgetComplete if !outcome.is_final() => {
                outcome.stop = Stop::Exhausted;
            }
            // Parked and not spinning, so that the abandoned thread costs the other tests nothing.
            Fault::SleepsThroughItsTimeout if outcome.stop == Stop::Timeout => loop {
                std::thread::park();
            },
            Fault::IsDirtyAfterATimeout if self.last.stop == Stop::Timeout => {
                outcome.dead_ends += 1;
            }
            _ => {}
        }
        outcome
    }
}

impl Solver for Faulty {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        let (grid, limits) = (self.bent_puzzle(puzzle), self.bent_limits(limits));
        let mut scratch = solution.to_vec();
        let outcome = self.sound.solve(grid.as_puzzle(), &limits, &mut scratch);
        if self.fault != Fault::WritesNoSolution {
            solution.copy_from_slice(&scratch);
        }
        self.last = self.bent_outcome(puzzle, outcome);
        self.last
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        let stale = answers.outcomes().get(32).copied();
        self.sound.solve_batch(puzzles, limits, answers);
        if let (Fault::DropsThe33rdOfABatch, Some(stale)) = (self.fault, stale) {
            answers.slots_for(puzzles).0[32] = stale;
        }
    }

    fn solve_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        if self.fault == Fault::IgnoresStruckCandidates {
            return Some(self.solve(candidates.givens().as_puzzle(), limits, solution));
        }
        self.sound.solve_candidates(candidates, limits, solution)
    }

    fn solve_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        let givens = problem.ignoring_rules().givens;
        (self.fault == Fault::IgnoresRules).then(|| self.solve(givens, limits, solution))
    }

    fn visit(
        &mut self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        let mut first: Option<Vec<u8>> = None;
        let repeats = self.fault == Fault::VisitsASolutionTwice;
        let relay = &mut |solution: &[u8]| -> ControlFlow<()> {
            let first = first.get_or_insert_with(|| solution.to_vec());
            visitor(if repeats { first } else { solution })
        };
        self.sound.visit(puzzle, limits, relay)
    }

    fn trace(
        &mut self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        solution: &mut [u8],
        on_step: &mut dyn FnMut(Step),
    ) -> Option<Outcome> {
        self.sound.trace(puzzle, limits, solution, &mut |step| {
            if !(self.fault == Fault::TracesNoRetreat && matches!(step, Step::Retreat { .. })) {
                on_step(step);
            }
        })
    }
}

/// Each fault needs at most one feature, and small grids keep the runs short.
fn engine(fault: Fault, features: &[Feature]) -> Engine {
    let build = move |shape| Faulty {
        fault,
        sound: engines()[0].build(shape).unwrap(),
        last: Outcome::new(0, Stop::Exhausted),
    };
    let engine = Engine::new("faulty", "dlx with a fault", build);
    engine.with_sides(4..=9).with_features(features)
}

fn failure(suite: &Suite) -> FailedCheck {
    let report = suite.run();
    let failure = report.failure().cloned();
    failure.unwrap_or_else(|| panic!("nothing was caught:\n{report}"))
}

fn assert_caught(fault: Fault, features: &[Feature], check: &str, finding: &str) {
    let failure = failure(&Suite::new(engine(fault, features)));
    assert_eq!(failure.check, check, "{fault:?}: {failure}");
    assert!(failure.finding.contains(finding), "{fault:?}: {failure}");
}

#[test]
fn wrong_answers_are_caught() {
    for (fault, check, finding) in [
        (Fault::Panics, "full grids", "index out of bounds"),
        (Fault::WritesNoSolution, "full grids", "not filled"),
        (Fault::AssumesWideBoxes, "full grids", "counted 0"),
        (Fault::IgnoresAGiven, "one solution", "solution"),
        (
            Fault::NeverLooksForASecondSolution,
            "several solutions",
            "counted 1",
        ),
        (
            Fault::CountsPastTheLimit,
            "several solutions",
            "past the limit",
        ),
        (Fault::TrustsAFullGrid, "clashing givens", "expected 0"),
        (
            Fault::MiscountsTheEmpty4x4,
            "the 288 solutions of the 4x4",
            "287",
        ),
    ] {
        assert_caught(fault, &[], check, finding);
    }
}

#[test]
fn leftover_state_is_caught() {
    for (fault, check, finding) in [
        (Fault::DropsThe33rdOfABatch, "batches", "puzzle 33 of 33"),
        (
            Fault::KeepsItsGuessCount,
            "solving A, B, A",
            "after another",
        ),
        (
            Fault::IsDirtyAfterATimeout,
            "solving A, interrupted B, A",
            "after another",
        ),
    ] {
        assert_caught(fault, &[], check, finding);
    }
}

#[test]
fn ignored_budgets_are_caught() {
    assert_caught(Fault::IgnoresTheGuessLimit, &[], "guess limit", "allowed");
    assert_caught(
        Fault::CallsASpentBudgetComplete,
        &[],
        "guess limit",
        "counted",
    );
}

#[test]
fn a_solver_that_never_returns_fails_and_does_not_hang_the_suite() {
    let suite = Suite::new(engine(Fault::SleepsThroughItsTimeout, &[]));
    let failure = failure(&suite.with_patience(Duration::from_secs(3)));
    assert_eq!(failure.check, "time-out");
    assert_eq!(failure.finding, "did not return within 3s");
    assert_eq!(failure.question.puzzles, [".".repeat(81)]);
}

#[test]
fn broken_features_are_caught() {
    use Feature::{Candidates, Trace, Visit};
    assert_caught(
        Fault::IgnoresStruckCandidates,
        &[Candidates],
        "pencil marks",
        "",
    );
    assert_caught(
        Fault::VisitsASolutionTwice,
        &[Visit],
        "visiting solutions",
        "twice",
    );
    assert_caught(Fault::TracesNoRetreat, &[Trace], "trace", "blank cell");
}

#[test]
fn a_solver_that_ignores_the_rules_of_a_variant_is_caught_whether_it_declares_them_or_not() {
    let (fault, marks) = (Fault::IgnoresRules, Feature::Candidates);
    assert_caught(
        fault,
        &[Feature::Rules],
        "variant rules",
        "counted 288 solutions, expected 48",
    );
    assert_caught(fault, &[marks], "undeclared features", "solve_rules");
}

#[test]
fn features_must_be_as_declared() {
    use Feature::{Candidates, Visit};
    assert_caught(Fault::None, &[], "undeclared features", "solve_candidates");
    assert_caught(
        Fault::None,
        &[Candidates, Visit],
        "visiting pencil marks",
        "declined",
    );
}

#[test]
fn the_puzzle_in_a_failure_shows_the_fault() {
    let engine = engine(Fault::NeverLooksForASecondSolution, &[]);
    let failure = failure(&Suite::new(engine.clone()));
    let grid = Grid::parse(failure.question.shape, &failure.question.puzzles[0]).unwrap();
    let verdict = |engine: &Engine| {
        let (limits, mut solution) = (Limits::new(failure.question.limit), grid.cells().to_vec());
        let mut solver = engine.build(grid.shape()).unwrap();
        solver
            .solve(grid.as_puzzle(), &limits, &mut solution)
            .verdict()
    };
    assert_ne!(verdict(&engine), verdict(&engines()[0]));
}

#[test]
fn what_an_engine_cannot_do_is_skipped() {
    let report = Suite::new(engines().remove(0).with_sides(9..=9)).run();
    assert_eq!(report.failure(), None);
    assert!(report.to_string().contains("skipped  box orientations"));

    let report = Suite::new(Engine::unavailable("simd/neon", "", "this CPU lacks neon")).run();
    assert_eq!(report.failure(), None);
    assert_eq!(
        report.to_string(),
        "simd/neon was skipped: this CPU lacks neon"
    );
}
