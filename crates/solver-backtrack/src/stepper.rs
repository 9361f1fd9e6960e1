//! `stepper`: the search of `brute`, one move at a time and with no recursion.

use sudoku_core::{Algorithm, Observer, Puzzle, Search, Shape, Stop};

use crate::board::Board;

/// One move of a [`Stepper`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// The next digit was tried at the cursor.
    Try {
        /// The cell at the cursor.
        cell: usize,
        /// The digit tried.
        digit: u8,
        /// Whether its houses lacked it. If so the cell now holds it; if not the cell is blank.
        fits: bool,
    },
    /// The cursor went on to the next free cell, or past the last.
    Advance,
    /// The cell at the cursor was cleared, and the cursor went back to the previous free cell.
    Retreat,
}

#[derive(Clone, Copy, Debug)]
enum State {
    /// The digits up to `tried` are ruled out at the cursor.
    Trying {
        cell: usize,
        tried: u8,
    },
    /// The digit at the cursor fits.
    Placed {
        cell: usize,
    },
    Solved,
    Exhausted,
}

/// The textbook backtracker as a state machine that can be read between moves.
///
/// ```
/// use solver_backtrack::Stepper;
/// use sudoku_core::Grid;
///
/// let puzzle: Grid = "1.3..4.2.1..4..1".parse()?;
/// let mut stepper = Stepper::new(puzzle.shape());
/// stepper.load(puzzle.as_puzzle());
/// while !stepper.is_solved() && !stepper.is_exhausted() {
///     stepper.step();
/// }
/// assert_eq!(stepper.board()[..4], [1, 2, 3, 4]);
/// # Ok::<(), sudoku_core::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stepper {
    board: Board,
    /// How many free cells lie before the cursor.
    filled: usize,
    state: State,
}

impl Stepper {
    /// A stepper at the start of the empty grid.
    pub fn new(shape: Shape) -> Stepper {
        Stepper {
            board: Board::new(shape),
            filled: 0,
            state: State::Trying { cell: 0, tried: 0 },
        }
    }

    /// Starts on a puzzle. Clashing givens leave it exhausted at once.
    ///
    /// # Panics
    /// If the puzzle has another shape than the stepper.
    pub fn load(&mut self, puzzle: Puzzle<'_>) {
        self.filled = 0;
        self.state = if self.board.load(puzzle) {
            self.state_at_cursor()
        } else {
            State::Exhausted
        };
    }

    /// Makes one move, unless the search is exhausted. From a solution it goes on to the next.
    #[inline]
    pub fn step(&mut self) -> Option<Move> {
        match self.state {
            State::Trying { cell, tried } if tried < self.board.highest_digit() => {
                Some(self.try_digit(cell, tried + 1))
            }
            State::Trying { .. } | State::Solved => Some(self.retreat()),
            State::Placed { .. } => Some(self.advance()),
            State::Exhausted => None,
        }
    }

    /// The givens and the digits placed so far, with 0 for a blank.
    #[inline]
    pub fn board(&self) -> &[u8] {
        self.board.digits()
    }

    /// The free cell being worked on. There is none when solved or exhausted.
    #[inline]
    pub fn cursor(&self) -> Option<usize> {
        match self.state {
            State::Trying { cell, .. } | State::Placed { cell } => Some(cell),
            State::Solved | State::Exhausted => None,
        }
    }

    /// Whether the board is a solution, and the cursor has passed the last free cell.
    #[inline]
    pub fn is_solved(&self) -> bool {
        matches!(self.state, State::Solved)
    }

    /// Whether every possibility has been tried. The board then holds the givens alone.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        matches!(self.state, State::Exhausted)
    }

    /// The state after the cursor moves, forwards or back. The cell's next digit to try is the one
    /// after the digit that it holds.
    #[inline]
    fn state_at_cursor(&self) -> State {
        let trying = |cell| State::Trying {
            cell,
            tried: self.board()[cell],
        };
        self.board
            .free_cell(self.filled)
            .map_or(State::Solved, trying)
    }

    #[inline]
    fn try_digit(&mut self, cell: usize, digit: u8) -> Move {
        let fits = self.board.fits(cell, digit);
        if fits {
            self.board.set(cell, digit);
            self.state = State::Placed { cell };
        } else {
            self.clear(cell);
            self.state = State::Trying { cell, tried: digit };
        }
        Move::Try { cell, digit, fits }
    }

    #[inline]
    fn advance(&mut self) -> Move {
        self.filled += 1;
        self.state = self.state_at_cursor();
        Move::Advance
    }

    #[inline]
    fn retreat(&mut self) -> Move {
        if let Some(cell) = self.cursor() {
            self.clear(cell);
        }
        if self.filled == 0 {
            self.state = State::Exhausted;
        } else {
            self.filled -= 1;
            self.state = self.state_at_cursor();
        }
        Move::Retreat
    }

    #[inline]
    fn clear(&mut self, cell: usize) {
        // Writing a byte delays the next vector read of its house, so skip the write if possible.
        if self.board()[cell] != 0 {
            self.board.set(cell, 0);
        }
    }
}

impl Algorithm for Stepper {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.load(puzzle);
        if self.is_exhausted() {
            search.dead_end();
        }
        let mut nothing_fitted = true;
        loop {
            if self.is_solved() {
                search.solution(|grid| grid.copy_from_slice(self.board()))?;
                nothing_fitted = false;
            }
            match self.step() {
                None => return Ok(()),
                Some(Move::Try { fits: false, .. }) => {}
                Some(Move::Try { cell, digit, .. }) => search.guess(cell, digit)?,
                Some(Move::Advance) => nothing_fitted = true,
                Some(Move::Retreat) => {
                    if std::mem::take(&mut nothing_fitted) {
                        search.dead_end();
                    }
                    if let Some(cell) = self.cursor() {
                        search.retreat(cell);
                    }
                }
            }
        }
    }
}
