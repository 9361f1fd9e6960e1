//! Asking a solver, for many puzzles at once, whether each keeps one solution without a clue.

use sudoku_core::{Answers, Batch, BatchBuf, Engine, Limits, Outcome, Shape, Solver, Verdict};
use sudoku_logic::{Grade, grade_up_to};

use crate::quick_check::ClueStatus;
use crate::removal::Removal;

/// Past this side, proving the last clues needed or spare can take hours.
const MAX_SIDE_EXACT: usize = 16;
/// Past this side, a minimal puzzle is nearly always extreme.
const MAX_SIDE_MINIMAL_IN_ANY_GRADE: usize = 9;
/// The guesses allowed for each check on a grid that is too large for a complete search.
const FIRST_BUDGET: u64 = 100;
/// How many times larger the budget is each time that a clue is tried again.
const BUDGET_GROWTH: u64 = 4;

/// How the questions are settled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// A complete search, so any engine gives the same statuses.
    Exact,
    /// A search with a budget of guesses, so the statuses depend on the engine.
    Budget,
    /// A clue is spare if the techniques of this grade solve the puzzle without it.
    Logic(Grade),
}

impl Method {
    pub(crate) fn of(shape: Shape, difficulty: Option<Grade>) -> Method {
        let side = shape.side();
        match difficulty {
            Some(grade) if grade < Grade::Extreme && side > MAX_SIDE_MINIMAL_IN_ANY_GRADE => {
                Method::Logic(grade)
            }
            _ if side > MAX_SIDE_EXACT => Method::Budget,
            _ => Method::Exact,
        }
    }

    /// Of the fastest engine and the one whose guesses count, the one that this method needs.
    pub(crate) fn choose(self, [checker, reference]: [&Engine; 2]) -> &Engine {
        match self {
            Method::Budget => reference,
            Method::Exact | Method::Logic(_) => checker,
        }
    }
}

/// Collects a question from each of many removals, and answers them in one batch.
pub(crate) struct UniquenessChecker {
    method: Method,
    solver: Box<dyn Solver>,
    limits: Limits,
    puzzles: BatchBuf,
    avoided: Vec<(usize, u8)>,
    retries: Vec<u32>,
    answers: Answers,
    statuses: Vec<ClueStatus>,
}

impl UniquenessChecker {
    pub(crate) fn new(
        shape: Shape,
        method: Method,
        solver: Box<dyn Solver>,
        limits: &Limits,
    ) -> UniquenessChecker {
        UniquenessChecker {
            method,
            solver,
            limits: limits.clone().with_solutions(1),
            puzzles: BatchBuf::new(shape),
            avoided: Vec::new(),
            retries: Vec::new(),
            answers: Answers::new(),
            statuses: Vec::new(),
        }
    }

    /// Takes the removals of some tasks to their ends side by side, so that their checks form
    /// batches. When one ends, `begin_another` may give its task more to try, and says if it did.
    pub(crate) fn run<'a, T>(
        &mut self,
        tasks: &mut [T],
        removal: impl Fn(&mut T) -> &mut Removal<'a>,
        mut begin_another: impl FnMut(&mut T) -> bool,
    ) {
        let mut active = Vec::from_iter(tasks);
        while !active.is_empty() && !self.limits.is_cancelled() {
            active.retain_mut(|task| {
                loop {
                    if let Some(avoided) = removal(task).advance() {
                        self.ask(removal(task), avoided);
                        return true;
                    } else if !begin_another(task) {
                        return false;
                    }
                }
            });
            for (task, &status) in active.iter_mut().zip(self.answer()) {
                removal(task).settle(status);
            }
        }
    }

    /// Asks whether the removal's puzzle has a solution without this digit in this cell.
    fn ask(&mut self, removal: &Removal<'_>, avoided: (usize, u8)) {
        self.puzzles.push(removal.puzzle.as_puzzle());
        self.avoided.push(avoided);
        self.retries.push(removal.retries);
    }

    /// A status for each question since the last call, in order.
    fn answer(&mut self) -> &[ClueStatus] {
        self.statuses.clear();
        let puzzles = self.puzzles.as_batch();
        let mut search = |puzzles: Batch<'_>, avoided: &[(usize, u8)], limits: &Limits| {
            self.solver
                .solve_batch_avoiding(puzzles, avoided, limits, &mut self.answers)
                .expect("the engine declares that it takes pencil marks");
            self.statuses
                .extend(self.answers.outcomes().iter().map(status));
        };
        match self.method {
            Method::Exact => search(puzzles, &self.avoided, &self.limits),
            Method::Budget => {
                for (i, &retries) in self.retries.iter().enumerate() {
                    let budget = FIRST_BUDGET.saturating_mul(BUDGET_GROWTH.saturating_pow(retries));
                    let limits = self.limits.clone().with_guesses(budget);
                    search(puzzles.slice(i..i + 1), &self.avoided[i..i + 1], &limits);
                }
            }
            Method::Logic(ceiling) => self.statuses.extend(puzzles.iter().map(|puzzle| {
                grade_up_to(puzzle, ceiling).map_or(ClueStatus::Unsettled, |_| ClueStatus::Spare)
            })),
        }
        self.puzzles.clear();
        self.avoided.clear();
        self.retries.clear();
        &self.statuses
    }
}

fn status(outcome: &Outcome) -> ClueStatus {
    match outcome.verdict() {
        Verdict::None => ClueStatus::Spare,
        Verdict::Unique | Verdict::Multiple | Verdict::Solved => ClueStatus::Needed,
        _ => ClueStatus::Unsettled,
    }
}
