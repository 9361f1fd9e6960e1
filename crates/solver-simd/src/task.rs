//! The search of one puzzle, in a form that either kernel can carry on.

use sudoku_core::{Limits, Outcome, Stop};

use crate::frame::{CELLS, Frame};

/// A stack of frames still to search, and the counters so far.
pub struct Task {
    /// Never empty. The top frame is the one being searched.
    pub stack: Vec<Frame>,
    pub counters: Counters,
}

impl Task {
    pub fn new() -> Task {
        // A guess closes a cell, so only an escalated search can outgrow this.
        let mut stack = Vec::with_capacity(CELLS + 1);
        stack.push(Frame::BLANK);
        Task {
            stack,
            counters: Counters::default(),
        }
    }

    /// Forgets the last puzzle, and returns the frame to put the next one in.
    #[inline(always)]
    pub fn restart(&mut self) -> &mut Frame {
        self.stack.truncate(1);
        self.counters = Counters::default();
        self.top()
    }

    #[inline(always)]
    pub fn top(&mut self) -> &mut Frame {
        self.stack.last_mut().expect("a stack is never empty")
    }
}

/// The counters of a search, which also enforce its limits.
#[derive(Clone, Copy, Default)]
pub struct Counters {
    pub solutions: u64,
    pub guesses: u64,
    pub dead_ends: u64,
}

impl Counters {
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

    #[inline(always)]
    pub fn outcome(self, stop: Stop) -> Outcome {
        Outcome::new(self.solutions, stop).with_work(self.guesses, self.dead_ends)
    }
}
