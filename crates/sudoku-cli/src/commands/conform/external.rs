//! An external runner in the form that the suite takes: an engine.

use std::collections::BTreeSet;
use std::panic;
use std::sync::{Arc, Mutex};

use sudoku_core::{
    Answers, Batch, Candidates, Engine, Limits, Outcome, Problem, ProblemBuf, Puzzle, Solver,
};
use sudoku_runner::{External, Failure, PuzzleKind, PuzzleList, Puzzles, Runner};

/// What a runner has named in declining variants.
pub type Declined = Arc<Mutex<BTreeSet<String>>>;

/// Starts the runner. The engine's solvers share its one child, as a benchmark's corpora do.
pub fn engine(external: &External, declined: Declined) -> Result<Engine, Failure> {
    let runner = Runner::spawn(external.command())?;
    let sides = runner.sides();
    let kinds = [PuzzleKind::Marks, PuzzleKind::Variants].into_iter();
    let features = Vec::from_iter(
        kinds
            .filter(|&it| runner.takes(it))
            .flat_map(PuzzleKind::needs),
    );
    let shared = Arc::new(Mutex::new(runner));
    let build = move |_| SharedRunner {
        runner: Arc::clone(&shared),
        declined: Arc::clone(&declined),
    };
    let engine = Engine::new(external.name(), external.command(), build);
    Ok(engine.with_sides(sides).with_features(&features))
}

struct SharedRunner {
    runner: Arc<Mutex<Runner>>,
    declined: Declined,
}

impl SharedRunner {
    /// `None` if the runner did not declare this kind, or declined a variant.
    fn solve_all(
        &self,
        kind: PuzzleKind,
        puzzles: Puzzles<'_>,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Option<()> {
        let mut runner = self
            .runner
            .lock()
            .expect("the suite ends at its first failure");
        if !runner.takes(kind) {
            return None;
        }
        match solve_with_solutions(&mut runner, puzzles, limits, answers) {
            Ok(()) => Some(()),
            Err(Failure::Declined(what)) => {
                self.declined
                    .lock()
                    .expect("an insertion does not panic")
                    .insert(what);
                None
            }
            // The suite reports an unwinding solver with its message. Unlike `panic!`, this is silent.
            Err(failure) => panic::resume_unwind(Box::new(format!("it {failure}"))),
        }
    }

    fn solve_one(
        &self,
        kind: PuzzleKind,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        let (mut list, mut answers) = (PuzzleList::new(problem.shape()), Answers::new());
        list.push(problem);
        self.solve_all(kind, list.as_puzzles(), limits, &mut answers)?;
        solution.copy_from_slice(answers.solution(0));
        Some(answers.outcomes()[0])
    }
}

impl Solver for SharedRunner {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        let outcome = self.solve_one(PuzzleKind::Grids, puzzle.into(), limits, solution);
        outcome.expect("every runner takes grids")
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        self.solve_all(PuzzleKind::Grids, puzzles.into(), limits, answers);
    }

    fn solve_candidates(
        &mut self,
        marks: Candidates<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        let problem = ProblemBuf::from(marks);
        self.solve_one(PuzzleKind::Marks, problem.as_problem(), limits, solution)
    }

    fn solve_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        self.solve_one(PuzzleKind::Variants, problem, limits, solution)
    }
}

/// Asks again at limit 1 for each solution that the runner writes only there.
fn solve_with_solutions(
    runner: &mut Runner,
    puzzles: Puzzles<'_>,
    limits: &Limits,
    answers: &mut Answers,
) -> Result<(), Failure> {
    runner.solve(puzzles, limits, answers)?;
    if runner.writes_solutions(limits) {
        return Ok(());
    }
    let (outcomes, solutions) = answers.slots_for(puzzles.givens());
    let slots = outcomes
        .iter()
        .zip(solutions.chunks_mut(puzzles.shape().cells()));
    let mut first = Answers::new();
    for (index, (outcome, solution)) in slots.enumerate() {
        if outcome.solutions > 0 {
            runner.solve(puzzles.slice(index..index + 1), &Limits::new(1), &mut first)?;
            solution.copy_from_slice(first.solution(0));
        }
    }
    Ok(())
}
