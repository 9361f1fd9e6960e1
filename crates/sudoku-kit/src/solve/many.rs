//! Solving a batch that is in memory.

use std::collections::BTreeMap;

use sudoku_core::{Batch, Shape, Verdict};
use sudoku_formats::Symbols;

use super::zeroed::Zeroed;
use super::{Solved, Solver, Stats};
use crate::batch::{FULL_LANES, batch_size};
use crate::puzzle::CLASSIC_CELLS;
use crate::split::Cores;
use crate::{Error, Invalid, Puzzle, ToPuzzle};

/// Solves each puzzle on all cores. One that is not a puzzle gets the verdict `invalid`.
///
/// ```
/// use sudoku_kit::Verdict::{Invalid, Multiple, Unique};
///
/// let solutions = sudoku_kit::solve_many(&["1.3..4.22.4..3.1", "................", "1.3"])?;
/// assert_eq!(solutions.verdicts(), [Unique, Multiple, Invalid]);
/// assert_eq!(solutions.get(0).solution.unwrap().to_string(), "1234341221434321");
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn solve_many(puzzles: &[impl ToPuzzle + Sync]) -> Result<Solutions, Error> {
    Solver::new().solve_many(puzzles)
}

/// What was found for each puzzle of a batch, packed.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    verdicts: Vec<Verdict>,
    counts: Zeroed<u64>,
    complete: Vec<bool>,
    stats: Vec<Stats>,
    /// A grid for each puzzle, of the size of the first.
    cells: Zeroed<u8>,
    shape: Option<Shape>,
    /// The results that do not fit the above: those with a cause, a note, another shape or other symbols.
    others: BTreeMap<usize, Solved>,
}

impl Solutions {
    /// The verdict of each puzzle.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// How many solutions were found for each puzzle, up to the [limit](Solver::limit).
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// For each puzzle, whether its search is [complete](Solved::complete).
    pub fn complete(&self) -> &[bool] {
        &self.complete
    }

    /// The work of each search if it was [asked for](Solver::stats), and otherwise nothing.
    pub fn stats(&self) -> &[Stats] {
        &self.stats
    }

    /// The index of each `invalid` puzzle, and the cause.
    pub fn causes(&self) -> impl Iterator<Item = (usize, &Invalid)> {
        (self.others.iter()).filter_map(|(&index, solved)| Some((index, solved.cause.as_ref()?)))
    }

    /// The index of each puzzle that has a [note](Solved::note), and the note.
    pub fn notes(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.others.iter()).filter_map(|(&index, solved)| Some((index, solved.note.as_deref()?)))
    }

    /// The first solutions back to back, one byte a cell. Zeros stand for a puzzle that has none,
    /// or whose shape is not that of the first.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The result for one puzzle. Panics if the index is out of range.
    pub fn get(&self, index: usize) -> Solved {
        let solution = self.shape.filter(|_| self.counts[index] > 0).map(|shape| {
            let cells = &self.cells[index * shape.cells()..][..shape.cells()];
            Puzzle::solution(shape, cells, Symbols::Standard)
        });
        self.others.get(&index).cloned().unwrap_or(Solved {
            verdict: self.verdicts[index],
            solution,
            count: self.counts[index],
            complete: self.complete[index],
            cause: None,
            note: None,
            stats: self.stats.get(index).copied(),
        })
    }

    /// Each result in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Solved> {
        (0..self.verdicts.len()).map(|index| self.get(index))
    }
}

impl Solver {
    /// Like [`solve_many`]. It fails only if the chosen engine refuses a puzzle.
    pub fn solve_many<P: ToPuzzle + Sync>(&self, puzzles: &[P]) -> Result<Solutions, Error> {
        let first = puzzles.iter().find_map(|puzzle| puzzle.to_puzzle().ok());
        let shape = first.map_or(Shape::CLASSIC, |puzzle| puzzle.shape());
        let mut cells = Zeroed::new(puzzles.len() * shape.cells());
        let solutions = self.solve_into(puzzles, shape, &mut cells)?;
        let shape = Some(shape);
        Ok(Solutions {
            cells,
            shape,
            ..solutions
        })
    }

    /// Like `solve_many`, and writes the solutions of one shape into the caller's memory, which has
    /// a grid of zeros for each puzzle, in place of [`Solutions::cells`]. Panics if it has another size.
    pub fn solve_into<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
        shape: Shape,
        cells: &mut [u8],
    ) -> Result<Solutions, Error> {
        let length = puzzles.len();
        assert_eq!(
            cells.len(),
            length * shape.cells(),
            "a grid for each puzzle"
        );
        let mut all = Solutions {
            verdicts: vec![Verdict::Unknown; length],
            counts: Zeroed::new(length),
            complete: vec![false; length],
            stats: vec![Stats::default(); usize::from(self.has_stats) * length],
            ..Solutions::default()
        };
        // Pencil marks and variants are solved one at a time, and may be slow.
        let is_plain = |puzzle: &P| puzzle.write_classic(&mut [0; CLASSIC_CELLS]);
        let threads = || self.threads.unwrap_or_else(sudoku_pipeline::all_cores);
        let size = batch_size(length, self.block_size()(shape), || {
            match length > 1 && puzzles.iter().step_by(length.div_ceil(16)).all(is_plain) {
                true => length.div_ceil(threads().max(1)).min(FULL_LANES),
                false => 1,
            }
        });
        let mut stats = all.stats.chunks_mut(size);
        let parts = (puzzles
            .chunks(size)
            .zip(cells.chunks_mut(size * shape.cells())))
        .zip(
            all.verdicts
                .chunks_mut(size)
                .zip(all.counts.chunks_mut(size)),
        )
        .zip(all.complete.chunks_mut(size))
        .map(|(((puzzles, cells), (verdicts, counts)), complete)| Part {
            puzzles,
            shape,
            verdicts,
            counts,
            complete,
            stats: stats.next().unwrap_or_default(),
            cells,
        });
        let others = sudoku_pipeline::map_parts(self.threads, parts, || {
            let (mut solver, mut plain) = (self.clone(), Vec::new());
            move |part| {
                Cores::occupy(self.cache.cores.as_deref(), 1, || {
                    solver.solve_part(part, &mut plain)
                })
            }
        });
        for (start, others) in (0..).step_by(size).zip(others) {
            for (index, solved) in others? {
                all.others.insert(start + index, solved);
            }
        }
        Ok(all)
    }

    /// Fills in a part, and returns the results that do not fit it. Its plain 9x9 puzzles are
    /// gathered in `plain`, and go through the engine together.
    fn solve_part(
        &mut self,
        part: Part<'_, impl ToPuzzle>,
        plain: &mut Vec<[u8; CLASSIC_CELLS]>,
    ) -> Result<Vec<(usize, Solved)>, Error> {
        let (mut unpacked, mut indices) = (Vec::new(), Vec::with_capacity(part.puzzles.len()));
        // Easy puzzles never look at the cancel flag themselves.
        if self.limits.is_cancelled() {
            return Ok(unpacked);
        }
        plain.resize(part.puzzles.len(), [0; CLASSIC_CELLS]);
        for (index, puzzle) in part.puzzles.iter().enumerate() {
            if part.shape == Shape::CLASSIC && puzzle.write_classic(&mut plain[indices.len()]) {
                indices.push(index);
                continue;
            }
            unpacked.push(match self.solve(puzzle) {
                Err(error @ Error::Unsupported(_)) => return Err(error),
                solved => (index, solved.unwrap_or_else(|it| Invalid::from(it).into())),
            });
        }
        let (plain, answers) = (plain[..indices.len()].as_flattened(), self.answers.get());
        let batch = Batch::new(Shape::CLASSIC, plain).expect("the digits were checked");
        if !batch.is_empty() {
            (self.cache.get(Shape::CLASSIC, &[])?).solve_batch(batch, &self.limits, answers);
        }
        let grids = part.cells.as_chunks_mut::<CLASSIC_CELLS>().0;
        for (number, (&index, outcome)) in indices.iter().zip(answers.outcomes()).enumerate() {
            if outcome.solutions > 0 {
                (part.verdicts[index], part.counts[index]) = (outcome.verdict(), outcome.solutions);
                part.complete[index] = outcome.is_final();
                grids[index].copy_from_slice(answers.solution(number));
                if self.has_stats {
                    part.stats[index] = outcome.into();
                }
            } else {
                let solved = Solved::new(batch.get(number).into(), Symbols::Standard, outcome, &[]);
                unpacked.push((index, solved.keep_stats(self.has_stats)));
            }
        }
        unpacked.retain(|&(index, ref solved)| {
            (part.verdicts[index], part.counts[index]) = (solved.verdict, solved.count);
            part.complete[index] = solved.complete;
            if let Some(stats) = solved.stats {
                part.stats[index] = stats;
            }
            let Some(grid) = &solved.solution else {
                return solved.cause.is_some() || solved.note.is_some();
            };
            if grid.shape() == part.shape {
                let size = part.shape.cells();
                part.cells[index * size..][..size].copy_from_slice(grid.cells());
            }
            grid.shape() != part.shape || grid.symbols != Symbols::Standard || solved.note.is_some()
        });
        Ok(unpacked)
    }
}

/// Some consecutive puzzles, and the room for their results.
struct Part<'a, P> {
    puzzles: &'a [P],
    shape: Shape,
    verdicts: &'a mut [Verdict],
    counts: &'a mut [u64],
    complete: &'a mut [bool],
    /// Empty unless they were asked for.
    stats: &'a mut [Stats],
    cells: &'a mut [u8],
}
