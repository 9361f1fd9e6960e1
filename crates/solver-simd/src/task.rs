//! The state of one puzzle's search, which every kernel shares.

use std::ops::ControlFlow;

use sudoku_core::{Limits, Meter, Outcome, Stop, Visitor};

use crate::frame::CELLS;

/// With more solutions visited than this, a search is not stuck, and needs no second solver.
const MOST_VISITED: usize = 1024;

/// A frame that is still to be searched.
#[derive(Clone, Copy)]
pub struct Pending<F> {
    pub frame: F,
    /// If a guess left several digits of a cell over: that cell. Its remaining digits are
    /// tried one by one, since a [`Node`](crate::node::Node) cannot lack one candidate of a cell.
    pub cell: Option<u8>,
}

impl<F> Pending<F> {
    /// A frame that is to be propagated before any guess.
    #[inline(always)]
    pub fn whole(frame: F) -> Self {
        Pending { frame, cell: None }
    }
}

/// The counters of a search, which also enforce its limits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Counters {
    pub solutions: u64,
    pub guesses: u64,
    pub dead_ends: u64,
}

impl Counters {
    pub fn of(outcome: Outcome) -> Counters {
        Counters {
            solutions: outcome.solutions,
            guesses: outcome.guesses,
            dead_ends: outcome.dead_ends,
        }
    }

    #[inline(always)]
    pub fn count_guess(&mut self, limits: &Limits) -> Result<(), Stop> {
        if limits.guesses() == Some(self.guesses) {
            return Err(Stop::GuessLimit);
        }
        self.guesses += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn count_solution(&mut self, limits: &Limits) -> Result<(), Stop> {
        self.solutions += 1;
        if self.solutions == limits.solutions() {
            Err(Stop::SolutionLimit)
        } else {
            Ok(())
        }
    }

    /// Counts as many of these guesses as the limit allows.
    #[inline]
    pub fn count_guesses(&mut self, guesses: u64, limits: &Limits) -> Result<(), Stop> {
        let wanted = self.guesses + guesses;
        self.guesses = wanted.min(limits.guesses().unwrap_or(u64::MAX));
        (self.guesses == wanted)
            .then_some(())
            .ok_or(Stop::GuessLimit)
    }

    /// Counts as many of these solutions as are sought.
    #[inline]
    pub fn count_solutions(&mut self, solutions: u64, limits: &Limits) -> Result<(), Stop> {
        self.solutions = self
            .solutions
            .saturating_add(solutions)
            .min(limits.solutions());
        (self.solutions < limits.solutions())
            .then_some(())
            .ok_or(Stop::SolutionLimit)
    }

    pub fn add(&mut self, other: Counters) {
        self.solutions += other.solutions;
        self.guesses += other.guesses;
        self.dead_ends += other.dead_ends;
    }

    #[inline(always)]
    pub fn outcome(self, stop: Stop) -> Outcome {
        Outcome::new(self.solutions, stop).with_work(self.guesses, self.dead_ends)
    }
}

/// The limits and counters of one puzzle's search, and where its solutions go.
pub struct Effort<'a, 'v> {
    pub counters: Counters,
    pub limits: &'a Limits,
    pub meter: Meter<'a>,
    /// The first solution. With a visitor, each solution in turn.
    pub solution: &'a mut [u8; CELLS],
    /// Whether `solution` has been written. A count that starts afresh leaves this set.
    pub has_solution: bool,
    pub visitor: Option<Visitor<'v>>,
    /// The first solutions that the visitor was given, so that a second solver can skip them.
    pub visited: Vec<[u8; CELLS]>,
}

impl<'a, 'v> Effort<'a, 'v> {
    #[inline(always)]
    pub fn new(
        counters: Counters,
        limits: &'a Limits,
        solution: &'a mut [u8; CELLS],
        visitor: Option<Visitor<'v>>,
    ) -> Self {
        Effort {
            counters,
            limits,
            meter: Meter::new(limits),
            solution,
            has_solution: counters.solutions > 0,
            visitor,
            visited: Vec::new(),
        }
    }

    /// The outcome of a search that returns `Ok` when nothing is left.
    #[inline(always)]
    pub fn outcome(&self, result: Result<(), Stop>) -> Outcome {
        self.counters
            .outcome(result.err().unwrap_or(Stop::Exhausted))
    }

    #[inline(always)]
    pub fn count_guess(&mut self) -> Result<(), Stop> {
        self.counters.count_guess(self.limits)
    }

    /// Whether the next solution must be written to `solution` before it is counted.
    #[inline(always)]
    pub fn wants_digits(&self) -> bool {
        !self.has_solution || self.visitor.is_some()
    }

    #[inline(always)]
    pub fn count_solution(&mut self) -> Result<(), Stop> {
        let within_limit = self.counters.count_solution(self.limits);
        self.has_solution = true;
        let Some(visitor) = &mut self.visitor else {
            return within_limit;
        };
        if self.visited.len() < MOST_VISITED {
            self.visited.push(*self.solution);
        }
        match visitor(self.solution) {
            ControlFlow::Break(()) => Err(Stop::Cancelled),
            ControlFlow::Continue(()) => within_limit,
        }
    }
}
