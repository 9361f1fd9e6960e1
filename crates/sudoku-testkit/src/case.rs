//! A puzzle whose answer is known, and the judging of a solver's answer to it.

use sudoku_core::{Candidates, Clues, Limits, Outcome, Problem, ProblemBuf, Rules, Shape, Stop};

use crate::reference;

/// What a check finds: nothing, or a sentence on what is wrong.
pub(crate) type Finding<T = ()> = Result<T, String>;

/// Returns the finding, formatted, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($finding:tt)+) => {
        if !$condition {
            return Err(format!($($finding)+));
        }
    };
}
pub(crate) use require;

/// The reference stops counting here, which is past the 288 solutions of the empty 4x4.
const MANY: usize = 300;

#[derive(Clone)]
pub(crate) struct Case {
    problem: ProblemBuf,
    /// The number of solutions, or `None` for more than any check counts to.
    pub count: Option<u64>,
    /// One of them, unless there is none or the grid is empty.
    pub solution: Option<Vec<u8>>,
}

impl Case {
    /// With rules, the grid must have few solutions under its regions alone.
    pub fn new(problem: impl Into<ProblemBuf>) -> Case {
        let problem = problem.into();
        let shape = problem.shape();
        let sets = problem.as_problem().ignoring_rules().sets();
        // The reference cannot fill the large empty grids, and has no need to.
        let is_endless = shape.side() > 4 && sets.iter().all(|&set| set == shape.all_digits());
        let regions = problem.as_problem().rules().and_then(Rules::regions);
        let mut found =
            reference::solutions(shape, regions, &sets, if is_endless { 0 } else { MANY });
        let is_counted = !is_endless && found.len() < MANY;
        if problem.as_problem().rules().is_some() {
            found.retain(|grid| problem.as_problem().check(grid).is_ok());
        }
        Case {
            problem,
            count: is_counted.then_some(found.len() as u64),
            solution: found.into_iter().next(),
        }
    }

    pub fn with_marks(shape: Shape, sets: &[u32]) -> Case {
        Case::new(Candidates::new(shape, sets).expect("the marks fit their shape"))
    }

    pub fn shape(&self) -> Shape {
        self.problem.shape()
    }

    pub fn problem(&self) -> Problem<'_> {
        self.problem.as_problem()
    }

    pub fn clues(&self) -> Clues<'_> {
        self.problem().ignoring_rules()
    }

    /// Accepts a right answer, or an honest part of one if a budget in `limits` cut it short.
    pub fn judge(&self, limits: &Limits, outcome: Outcome, solution: &[u8]) -> Finding {
        judge_stop(limits, outcome)?;
        self.judge_count(outcome)?;
        if outcome.solutions > 0 {
            self.judge_solution(solution)?;
        }
        Ok(())
    }

    fn judge_count(&self, outcome: Outcome) -> Finding {
        let (found, complete) = (outcome.solutions, outcome.stop == Stop::Exhausted);
        match self.count {
            Some(count) if found > count || (complete && found < count) => {
                Err(format!("counted {found} solutions, expected {count}"))
            }
            None if complete => Err(format!(
                "counted {found} solutions in all, expected at least {MANY}"
            )),
            _ => Ok(()),
        }
    }

    pub fn judge_solution(&self, solution: &[u8]) -> Finding {
        (self.problem().check(solution)).map_err(|flaw| format!("gave a wrong solution: {flaw}"))
    }
}

fn judge_stop(limits: &Limits, outcome: Outcome) -> Finding {
    let (found, sought, stop) = (outcome.solutions, limits.solutions(), outcome.stop);
    require!(
        found <= sought,
        "counted {found} solutions, past the limit of {sought}"
    );
    let had_cause = match stop {
        Stop::Exhausted => true,
        Stop::SolutionLimit => found == sought,
        Stop::GuessLimit => limits.guesses().is_some(),
        Stop::Timeout => limits.timeout().is_some(),
        Stop::Cancelled => limits.is_cancelled(),
        _ => false,
    };
    require!(
        had_cause,
        "stopped with {stop:?} after {found} solutions, though no such limit was reached"
    );
    let allowed = limits.guesses().unwrap_or(u64::MAX);
    require!(
        outcome.guesses <= allowed,
        "made {} guesses where {allowed} were allowed",
        outcome.guesses
    );
    Ok(())
}
