//! Replaying a trace gives the same solution and counters as `solve`.

use sudoku_core::{Feature, Limits, Step};

use super::mixed_cases;
use crate::case::{Case, Finding, require};
use crate::tester::{Answer, Tester};

pub(super) fn replay(tester: &mut Tester) -> Finding {
    if !tester.engine.has(Feature::Trace) {
        return Ok(());
    }
    for case in mixed_cases(tester, 21) {
        let budgeted = Limits::default().with_guesses(3);
        for limits in [Limits::new(1), Limits::new(3), budgeted] {
            replay_one(tester, &case, &limits)?;
        }
    }
    Ok(())
}

fn replay_one(tester: &mut Tester, case: &Case, limits: &Limits) -> Finding {
    let solved = tester.solve(case, limits)?;
    let mut replay = Replay::new(case);
    let mut finding = Ok(());
    let solver = tester.solver_for(case, limits);
    let traced = Answer::judged(case, limits, |solution| {
        solver.trace(case.puzzle(), limits, solution, &mut |step| {
            if finding.is_ok() {
                finding = replay.apply(step);
            }
        })
    })?;
    finding?;
    let outcome = traced.outcome;
    require!(
        outcome == solved.outcome,
        "answered {:?}, but when traced {outcome:?}",
        solved.outcome
    );
    require!(
        traced.solution == solved.solution && replay.first_solution == solved.solution,
        "traced another first solution than `solve` gave"
    );
    let counted = [outcome.solutions, outcome.guesses, outcome.dead_ends];
    let replayed = [replay.solutions, replay.guesses, replay.dead_ends];
    require!(
        counted == replayed,
        "counted {counted:?} solutions, guesses and dead ends, but traced {replayed:?}"
    );
    Ok(())
}

struct Replay<'a> {
    case: &'a Case,
    board: Vec<u8>,
    first_solution: Vec<u8>,
    solutions: u64,
    guesses: u64,
    dead_ends: u64,
}

impl Replay<'_> {
    fn new(case: &Case) -> Replay<'_> {
        Replay {
            case,
            board: case.puzzle().cells().to_vec(),
            first_solution: Vec::new(),
            solutions: 0,
            guesses: 0,
            dead_ends: 0,
        }
    }

    fn apply(&mut self, step: Step) -> Finding {
        let givens = self.case.puzzle().cells();
        match step {
            Step::Guess { cell, digit } | Step::Deduce { cell, digit } => {
                let is_digit = (1..=self.case.shape().side()).contains(&usize::from(digit));
                require!(
                    is_digit && self.board.get(cell) == Some(&0),
                    "traced {step:?}, which puts no digit in a blank cell"
                );
                self.board[cell] = digit;
                self.guesses += u64::from(matches!(step, Step::Guess { .. }));
            }
            Step::Retreat { cell } => {
                require!(
                    givens.get(cell) == Some(&0) && self.board[cell] != 0,
                    "traced {step:?}, though no step had filled that cell"
                );
                self.board[cell] = 0;
            }
            Step::DeadEnd => self.dead_ends += 1,
            Step::Solution => {
                let judged = self.case.judge_solution(&self.board);
                judged.map_err(|finding| format!("in its trace, {finding}"))?;
                if self.solutions == 0 {
                    self.first_solution = self.board.clone();
                }
                self.solutions += 1;
            }
            _ => {}
        }
        Ok(())
    }
}
