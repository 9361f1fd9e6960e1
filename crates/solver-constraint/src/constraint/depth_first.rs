//! The depth-first search, over either kind of board.

use sudoku_core::{Observer, Puzzle, Search, Stop};

/// A cell, and a digit counted from 0.
pub(super) type Guess = (usize, usize);

/// The board has no solution.
pub(super) struct DeadEnd;

/// What to solve. It is not a generic iterator, so that the search is compiled once for both.
#[derive(Clone, Copy)]
pub(super) enum Clues<'a> {
    Givens(Puzzle<'a>),
    /// A candidate set for each cell.
    Marks(&'a [u32]),
}

/// A grid that can be searched. It is at its *fixed point* when its rules strike nothing more.
pub(super) trait Board {
    /// Starts afresh.
    fn load<O: Observer>(
        &mut self,
        input: Clues<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), DeadEnd>;

    /// Applies its rules, which include singles and locked candidates, to their fixed point.
    fn propagate<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), DeadEnd>;

    /// Whether the fixed point is a solution.
    fn is_full(&self) -> bool;

    /// Writes the digits of a full board.
    fn write_solution(&self, grid: &mut [u8]);

    /// What to guess at a fixed point that is not full.
    fn choose(&self) -> Guess;

    /// Remembers the fixed point, and places a candidate.
    fn guess(&mut self, guess: Guess);

    /// Goes back to the board before the last guess.
    fn restore<O: Observer>(&mut self, search: &mut Search<'_, O>);

    /// Removes a candidate.
    fn strike(&mut self, guess: Guess);
}

/// A guess on the path from the givens to the board.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub guess: Guess,
    /// Whether all that follows from the guess has been searched, and it is struck.
    pub finished: bool,
}

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Exhausted,
    /// Every guess is taken back, and the board is at its fixed point.
    TooManyDeadEnds,
}

pub(super) struct DepthFirst {
    /// After [`Ending::TooManyDeadEnds`], what the search had covered, so that it is not redone.
    pub path: Vec<Branch>,
    /// The dead ends in a row after which it gives up.
    pub max_dead_ends: u64,
}

impl DepthFirst {
    pub fn run<O: Observer>(
        &mut self,
        board: &mut impl Board,
        input: Clues<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<Ending, Stop> {
        self.path.clear();
        if board.load(input, search).is_err() {
            search.dead_end();
            return Ok(Ending::Exhausted);
        }
        let mut dead_ends_in_a_row = 0;
        loop {
            if board.propagate(search).is_err() {
                search.dead_end();
                dead_ends_in_a_row += 1;
            } else if board.is_full() {
                search.solution(|grid| board.write_solution(grid))?;
                dead_ends_in_a_row = 0;
            } else if dead_ends_in_a_row >= self.max_dead_ends {
                self.take_back_all(board, search);
                return Ok(Ending::TooManyDeadEnds);
            } else {
                let guess = board.choose();
                search.guess(guess.0, guess.1 as u8 + 1)?;
                let finished = false;
                self.path.push(Branch { guess, finished });
                board.guess(guess);
                continue;
            }
            if !self.backtrack(board, search) {
                return Ok(Ending::Exhausted);
            }
        }
    }

    /// Takes back the last guess that is not finished, and strikes it. Returns false if there is none.
    fn backtrack<O: Observer>(
        &mut self,
        board: &mut impl Board,
        search: &mut Search<'_, O>,
    ) -> bool {
        let Some(last) = self.path.iter().rposition(|branch| !branch.finished) else {
            return false;
        };
        self.path.truncate(last + 1);
        self.path[last].finished = true;
        board.restore(search);
        board.strike(self.path[last].guess);
        true
    }

    fn take_back_all<O: Observer>(&mut self, board: &mut impl Board, search: &mut Search<'_, O>) {
        // Finished guesses at the start of the path depend on no other, so they stay struck.
        let settled = self.path.iter().take_while(|branch| branch.finished);
        self.path.drain(..settled.count());
        for _ in self.path.iter().filter(|branch| !branch.finished) {
            board.restore(search);
        }
    }
}
