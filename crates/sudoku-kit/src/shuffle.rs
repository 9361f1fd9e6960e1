//! Random isomorphs: the same puzzle with its digits relabelled and its lines in another order.

use std::ops::Range;

use sudoku_core::{Clues, Isomorph, Problem};
use sudoku_formats::Entry;

use crate::batch::map_parts;
use crate::{Invalid, Puzzle, ToPuzzle};

/// Random isomorphs of a puzzle. A seed always gives the same ones.
///
/// Each is uniform among the relabellings of the digits, the orders of the bands, the stacks and
/// the lines within them, and, if the boxes are square, transposing.
///
/// ```
/// let isomorphs = sudoku_kit::shuffle("1.....2..3.....4", 5, 42)?;
/// assert_eq!(sudoku_kit::canon(&isomorphs[4]), sudoku_kit::canon("1.....2..3.....4"));
/// # Ok::<(), sudoku_kit::Invalid>(())
/// ```
pub fn shuffle(puzzle: impl ToPuzzle, count: u64, seed: u64) -> Result<Vec<Puzzle>, Invalid> {
    let shuffled = Shuffler::new(seed).count(count).shuffle(puzzle, None)?;
    Ok(shuffled.into_iter().map(|it| it.puzzle).collect())
}

/// An isomorph of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shuffled {
    /// The givens or pencil marks.
    pub puzzle: Puzzle,
    /// The solution that came with the puzzle, transformed alike.
    pub solution: Option<Puzzle>,
}

/// Shuffling with options, and with solutions.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shuffler {
    seed: u64,
    count: u64,
    threads: Option<usize>,
    buffers: Buffers,
}

impl Shuffler {
    /// One isomorph of each puzzle, on all cores.
    pub fn new(seed: u64) -> Shuffler {
        Shuffler {
            seed,
            count: 1,
            threads: None,
            buffers: Buffers::default(),
        }
    }

    /// How many isomorphs of each puzzle. A larger count only adds to each puzzle's.
    pub fn count(self, count: u64) -> Shuffler {
        Shuffler { count, ..self }
    }

    /// The most threads to use. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Shuffler {
        self.threads = threads.into();
        self
    }

    /// Like [`shuffle`], and transforms a solution alike. It is not checked against the puzzle.
    pub fn shuffle(
        &self,
        puzzle: impl ToPuzzle,
        solution: Option<&Puzzle>,
    ) -> Result<Vec<Shuffled>, Invalid> {
        self.shuffle_at(0, puzzle, solution)
    }

    /// The isomorphs of each puzzle. Each index has its own, so repeats of a puzzle get others.
    ///
    /// A puzzle past the end of `solutions` has none.
    pub fn shuffle_many<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
        solutions: Option<&[P]>,
    ) -> Vec<Result<Vec<Shuffled>, Invalid>> {
        self.shuffle_many_from(0, puzzles, solutions)
    }

    /// The same for the part of a batch that starts at this index.
    pub fn shuffle_many_from<P: ToPuzzle + Sync>(
        &self,
        start: u64,
        puzzles: &[P],
        solutions: Option<&[P]>,
    ) -> Vec<Result<Vec<Shuffled>, Invalid>> {
        let shuffle = |(index, puzzle): (usize, &P)| {
            let solution = solutions.and_then(|solutions| solutions.get(index));
            self.shuffle_at(start + index as u64, puzzle, solution)
        };
        map_parts(puzzles, self.threads, |first, part| {
            (first..).zip(part).map(shuffle).collect()
        })
    }

    /// What [`shuffle_many`](Shuffler::shuffle_many) gives the puzzle at this index.
    pub fn shuffle_at(
        &self,
        index: u64,
        puzzle: impl ToPuzzle,
        solution: Option<impl ToPuzzle>,
    ) -> Result<Vec<Shuffled>, Invalid> {
        let puzzle = puzzle.to_puzzle()?;
        let (clues, shape, symbols) = (puzzle.classic()?, puzzle.shape(), puzzle.symbols);
        let solution = solution.map(|it| Puzzle::from_cells(shape, it.to_puzzle()?.cells()));
        let (solution, mut all) = (
            solution.transpose()?,
            Vec::with_capacity(self.count.min(64) as usize),
        );
        let solution = solution.as_ref().map(Puzzle::cells);
        self.clone()
            .images(clues, solution, index, 0..self.count, |image, solution| {
                all.push(Shuffled {
                    puzzle: Puzzle::new(image.to_buf(), symbols),
                    solution: solution.map(|cells| Puzzle::solution(shape, cells, symbols)),
                });
            });
        Ok(all)
    }

    /// Like `shuffle_at` for a record of a block, with no allocation. It hands `take` the record
    /// with each of the isomorphs that have these numbers, whatever the [count](Shuffler::count).
    #[inline]
    pub fn shuffle_entry(
        &mut self,
        index: u64,
        entry: &Entry<'_>,
        copies: Range<u64>,
        mut take: impl FnMut(&Entry<'_>),
    ) -> Result<(), Invalid> {
        let clues = Invalid::unless_classic(entry.content?, entry.symbols)?;
        self.images(clues, entry.solution, index, copies, |problem, solution| {
            let mut image = *entry;
            (image.content, image.solution) = (Ok(problem), solution);
            take(&image);
        });
        Ok(())
    }

    #[inline]
    fn images(
        &mut self,
        clues: Clues<'_>,
        solution: Option<&[u8]>,
        index: u64,
        copies: Range<u64>,
        mut take: impl FnMut(Problem<'_>, Option<&[u8]>),
    ) {
        let (shape, buffers) = (clues.givens.shape(), &mut self.buffers);
        let solution = solution.and_then(|it| sudoku_core::Puzzle::new(shape, it).ok());
        for copy in copies {
            let isomorph = Isomorph::from_key(shape, [self.seed, index, copy]);
            let image = Clues {
                givens: isomorph.apply_into(clues.givens, &mut buffers.givens),
                marks: clues
                    .marks
                    .map(|it| isomorph.apply_to_marks(it, &mut buffers.marks)),
            };
            let solution =
                solution.map(|it| isomorph.apply_into(it, &mut buffers.solution).cells());
            take(image.into(), solution);
        }
    }
}

/// Room for one isomorph.
#[derive(Clone, Debug, Default)]
struct Buffers {
    givens: Vec<u8>,
    marks: Vec<u32>,
    solution: Vec<u8>,
}
