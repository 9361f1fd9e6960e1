//! Many puzzles of one shape, and their answers.

use std::ops::Range;

use crate::grid::check_digits;
use crate::{GridError, Outcome, Puzzle, Shape, Stop};

/// Puzzles of one shape, one byte a cell, packed back to back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch<'a> {
    shape: Shape,
    cells: &'a [u8],
}

impl<'a> Batch<'a> {
    /// Checks that the cells are whole grids, and the digit range.
    pub fn new(shape: Shape, cells: &'a [u8]) -> Result<Batch<'a>, GridError> {
        let (found, expected) = (cells.len(), cells.len().next_multiple_of(shape.cells()));
        if found != expected {
            return Err(GridError::Length { found, expected });
        }
        check_digits(shape, cells)?;
        Ok(Batch { shape, cells })
    }

    /// The shape of every puzzle.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The cells of all the puzzles.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        self.cells
    }

    /// How many puzzles there are.
    #[inline]
    pub fn len(self) -> usize {
        self.cells.len() / self.shape.cells()
    }

    /// Whether there is no puzzle.
    pub fn is_empty(self) -> bool {
        self.cells.is_empty()
    }

    /// One puzzle. Panics if the index is out of range.
    #[inline]
    pub fn get(self, index: usize) -> Puzzle<'a> {
        Puzzle {
            shape: self.shape,
            cells: self.slice(index..index + 1).cells,
        }
    }

    /// Some of the puzzles. Panics if the range is out of bounds.
    #[inline]
    pub fn slice(self, puzzles: Range<usize>) -> Batch<'a> {
        let size = self.shape.cells();
        Batch {
            shape: self.shape,
            cells: &self.cells[puzzles.start * size..puzzles.end * size],
        }
    }

    /// The puzzles in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Puzzle<'a>> + Clone {
        let shape = self.shape;
        self.cells
            .chunks_exact(shape.cells())
            .map(move |cells| Puzzle { shape, cells })
    }
}

/// An owned, growing [`Batch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchBuf {
    shape: Shape,
    cells: Vec<u8>,
}

impl Default for BatchBuf {
    /// An empty batch of 9x9s.
    fn default() -> BatchBuf {
        BatchBuf::new(Shape::CLASSIC)
    }
}

impl BatchBuf {
    /// An empty batch.
    pub fn new(shape: Shape) -> BatchBuf {
        BatchBuf {
            shape,
            cells: Vec::new(),
        }
    }

    /// Appends a puzzle. Panics if it has another shape.
    #[inline]
    pub fn push(&mut self, puzzle: Puzzle<'_>) {
        assert_eq!(puzzle.shape(), self.shape, "a batch holds one shape");
        self.cells.extend_from_slice(puzzle.cells());
    }

    /// Makes room for this many more puzzles.
    #[inline]
    pub fn reserve(&mut self, puzzles: usize) {
        self.cells.reserve(puzzles * self.shape.cells());
    }

    /// Removes the puzzles and keeps the memory.
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// The borrowed form that solvers take.
    #[inline]
    pub fn as_batch(&self) -> Batch<'_> {
        Batch {
            shape: self.shape,
            cells: &self.cells,
        }
    }
}

/// An outcome and a solution for each puzzle of a batch. Reusing one avoids allocation.
///
/// A solution means something only where its outcome counts at least one.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    grid_size: usize,
    outcomes: Vec<Outcome>,
    solutions: Vec<u8>,
}

impl Answers {
    const UNANSWERED: Outcome = Outcome::new(0, Stop::Cancelled);

    /// No answers yet.
    pub fn new() -> Answers {
        Answers::default()
    }

    /// Makes room for the outcomes of a batch this long, so that they do not move as batches grow.
    pub fn make_room_for(&mut self, puzzles: usize) {
        self.outcomes
            .reserve_exact(puzzles.saturating_sub(self.outcomes.len()));
    }

    /// Sizes the answers for a batch and blanks them, so that nothing stale can pass for an answer.
    pub fn reset(&mut self, puzzles: Batch<'_>) {
        self.outcomes.clear();
        self.solutions.clear();
        self.slots_for(puzzles);
    }

    /// For a solver to fill: an outcome for each puzzle, and the solutions packed like the batch.
    ///
    /// They may hold earlier answers. It costs nothing when they already have the right size.
    pub fn slots_for(&mut self, puzzles: Batch<'_>) -> (&mut [Outcome], &mut [u8]) {
        self.grid_size = puzzles.shape().cells();
        self.outcomes.resize(puzzles.len(), Self::UNANSWERED);
        self.solutions.resize(puzzles.cells().len(), 0);
        (&mut self.outcomes, &mut self.solutions)
    }

    /// Exchanges the packed solutions for other memory, which the next batch's solutions go in.
    /// The outcomes stay, but until then [`solution`](Answers::solution) means nothing, and may panic.
    pub fn swap_solutions(&mut self, other: &mut Vec<u8>) {
        std::mem::swap(&mut self.solutions, other);
    }

    /// The outcomes, in the order of the batch.
    #[inline]
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The first solution found for a puzzle. Panics if the index is out of range.
    #[inline]
    pub fn solution(&self, index: usize) -> &[u8] {
        &self.solutions[index * self.grid_size..(index + 1) * self.grid_size]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_whole_grids_in_range() {
        let shape = Shape::new(2, 2).unwrap();
        let mut cells = [0; 48];
        cells[17] = 4;
        let batch = Batch::new(shape, &cells).unwrap();
        assert_eq!(
            (
                batch.len(),
                batch.get(1).givens(),
                batch.slice(2..3).get(0).givens()
            ),
            (3, 1, 0)
        );
        assert_eq!(
            Batch::new(shape, &cells[..20]),
            Err(GridError::Length {
                found: 20,
                expected: 32
            })
        );
        cells[33] = 5;
        assert!(matches!(
            Batch::new(shape, &cells),
            Err(GridError::Digit { cell: 1, .. })
        ));
    }

    #[test]
    fn reset_leaves_nothing_stale() {
        let batch = Batch::new(Shape::CLASSIC, &[0; 162]).unwrap();
        let mut answers = Answers::new();
        let (outcomes, solutions) = answers.slots_for(batch);
        outcomes.fill(Outcome::new(1, Stop::Exhausted));
        solutions.fill(7);
        answers.reset(batch);
        assert_eq!(answers.outcomes()[1].verdict(), crate::Verdict::Unknown);
        assert_eq!(answers.solution(1), [0; 81]);
    }
}
