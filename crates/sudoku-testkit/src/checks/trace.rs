//! Replaying a trace gives the same solution and counters as `solve`.

use sudoku_core::{Limits, Step};

use super::mixed_cases;
use crate::case::{Case, Finding, require};
use crate::tester::{Reply, Tester};

pub(super) fn replay(tester: &mut Tester) -> Finding {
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
    let mut replay = TracedBoard::default();
    replay.board.extend(case.clues().givens.cells());
    let mut finding = Ok(());
    let solver = tester.solver_for(case, limits);
    let traced = Reply::judged(case, limits, |solution| {
        solver.trace(case.clues().givens, limits, solution, &mut |step| {
            if finding.is_ok() {
                finding = replay.apply(case, step);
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

#[derive(Default)]
struct TracedBoard {
    board: Vec<u8>,
    first_solution: Vec<u8>,
    solutions: u64,
    guesses: u64,
    dead_ends: u64,
}

impl TracedBoard {
    fn apply(&mut self, case: &Case, step: Step) -> Finding {
        let givens = case.clues().givens.cells();
        match step {
            Step::Guess { cell, digit } | Step::Deduce { cell, digit } => {
                let is_digit = (1..=case.shape().side()).contains(&usize::from(digit));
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
                let judged = case.judge_solution(&self.board);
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
