//! How a check calls the solver under test, and judges its answers.

use std::collections::HashMap;
use std::sync::mpsc::Sender;

use sudoku_core::{Answers, Batch, BatchBuf, Engine, Limits, Outcome, Shape, Solver, Stop};

use crate::Question;
use crate::case::{Case, Finding, require};

/// No digit of any shape: a solver must overwrite it.
const STALE: u8 = 0xEE;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Reply {
    pub outcome: Outcome,
    /// Empty unless the outcome counts a solution.
    pub solution: Vec<u8>,
}

impl Reply {
    /// Runs a call that writes a solution, and judges it. `None` means that it declined.
    pub fn judged(
        case: &Case,
        limits: &Limits,
        call: impl FnOnce(&mut [u8]) -> Option<Outcome>,
    ) -> Finding<Reply> {
        let mut solution = vec![STALE; case.shape().cells()];
        let outcome = accepted(call(&mut solution))?;
        case.judge(limits, outcome, &solution)?;
        if outcome.solutions == 0 {
            solution.clear();
        }
        Ok(Reply { outcome, solution })
    }
}

pub(crate) fn accepted<T>(result: Option<T>) -> Finding<T> {
    result.ok_or_else(|| "declined a feature that its engine declares".to_owned())
}

/// Keeps one solver a shape, and tells the suite's watchdog of each question before it is asked.
pub(crate) struct Tester {
    pub engine: Engine,
    /// See [`Suite::external`](crate::Suite::external).
    pub external: bool,
    pub solvers: HashMap<Shape, Box<dyn Solver>>,
    pub questions: Sender<Question>,
}

impl Tester {
    /// The shapes that the engine supports, among those with these boxes.
    pub fn shapes(&self, boxes: &[(usize, usize)]) -> Vec<Shape> {
        let mut shapes = self.all_shapes();
        shapes.retain(|shape| boxes.contains(&(shape.box_rows(), shape.box_columns())));
        shapes
    }

    pub fn all_shapes(&self) -> Vec<Shape> {
        Shape::all()
            .filter(|&shape| self.engine.supports(shape))
            .collect()
    }

    fn announce(&self, shape: Shape, cases: &[Case], limits: &Limits) {
        let line = |case: &Case| match case.problem().classic() {
            Ok(clues) => clues.to_string(),
            Err(_) => sudoku_formats::iss_text(case.problem()),
        };
        // Nobody listens once the watchdog has given up on this check.
        let _ = self.questions.send(Question {
            shape,
            puzzles: cases.iter().map(line).collect(),
            limit: limits.solutions(),
        });
    }

    fn solver(&mut self, shape: Shape) -> &mut dyn Solver {
        let build = || self.engine.build(shape).expect("the shape is supported");
        self.solvers.entry(shape).or_insert_with(build).as_mut()
    }

    /// The solver, to be asked about this case.
    pub fn solver_for(&mut self, case: &Case, limits: &Limits) -> &mut dyn Solver {
        self.announce(case.shape(), std::slice::from_ref(case), limits);
        self.solver(case.shape())
    }

    /// Calls the method for the case's kind of problem, and judges the answer.
    pub fn solve(&mut self, case: &Case, limits: &Limits) -> Finding<Reply> {
        let solver = self.solver_for(case, limits);
        Reply::judged(case, limits, |grid| {
            case.problem().solve(solver, limits, grid)
        })
    }

    /// Counts every solution of a variant. A runner may decline it.
    pub fn count_variant(&mut self, case: &Case) -> Finding {
        let (limits, may_decline) = (&Limits::new(Limits::ALL), self.external);
        let (solver, mut is_declined) = (self.solver_for(case, limits), false);
        let reply = Reply::judged(case, limits, |grid| {
            let outcome = case.problem().solve(solver, limits, grid);
            is_declined = outcome.is_none();
            outcome
        });
        if is_declined && may_decline {
            Ok(())
        } else {
            reply.map(drop)
        }
    }

    /// Solves at the two limits that everyone uses.
    pub fn solve_and_prove(&mut self, case: &Case) -> Finding {
        self.solve(case, &Limits::new(1))?;
        self.solve(case, &Limits::new(2)).map(drop)
    }

    /// Calls `solve_batch`, and judges the answers.
    pub fn solve_batch(
        &mut self,
        shape: Shape,
        cases: &[Case],
        limits: &Limits,
    ) -> Finding<Vec<Outcome>> {
        let puzzles = pack(shape, cases);
        self.judge_batch(puzzles.as_batch(), cases, limits, |solver, answers| {
            solver.solve_batch(puzzles.as_batch(), limits, answers);
            Some(())
        })
    }

    /// Runs a call that fills `Answers` for a batch, and judges each against its case.
    pub fn judge_batch(
        &mut self,
        puzzles: Batch<'_>,
        cases: &[Case],
        limits: &Limits,
        call: impl FnOnce(&mut dyn Solver, &mut Answers) -> Option<()>,
    ) -> Finding<Vec<Outcome>> {
        let (shape, size) = (puzzles.shape(), cases.len());
        let mut answers = Answers::new();
        let (outcomes, solutions) = answers.slots_for(puzzles);
        outcomes.fill(Outcome::new(u64::MAX, Stop::Exhausted));
        solutions.fill(STALE);
        self.announce(shape, cases, limits);
        accepted(call(self.solver(shape), &mut answers))?;
        let outcomes = answers.outcomes();
        require!(
            outcomes.len() == size,
            "gave {} answers to a batch of {size}",
            outcomes.len()
        );
        for (index, case) in cases.iter().enumerate() {
            if let Err(finding) = case.judge(limits, outcomes[index], answers.solution(index)) {
                self.announce(shape, &cases[index..=index], limits);
                return Err(format!("{finding} (puzzle {} of {size})", index + 1));
            }
        }
        Ok(outcomes.to_vec())
    }
}

pub(crate) fn pack(shape: Shape, cases: &[Case]) -> BatchBuf {
    let mut puzzles = BatchBuf::new(shape);
    for case in cases {
        puzzles.push(case.clues().givens);
    }
    puzzles
}
