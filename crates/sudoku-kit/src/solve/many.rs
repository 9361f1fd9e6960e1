//! Solving a batch that is in memory.

use std::collections::BTreeMap;

use sudoku_core::{Answers, Batch, Grid, Shape, Verdict};
use sudoku_formats::{Held, Symbols};

use super::zeroed::Zeroed;
use super::{Solved, Solver, Stats};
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
    stats: Vec<Stats>,
    /// A grid for each puzzle, of the size of the first.
    cells: Zeroed<u8>,
    shape: Option<Shape>,
    /// The results that do not fit the above: those with a cause, another shape or other symbols.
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

    /// The work of each search if it was [asked for](Solver::stats), and otherwise nothing.
    pub fn stats(&self) -> &[Stats] {
        &self.stats
    }

    /// The index of each `invalid` puzzle, and the cause.
    pub fn causes(&self) -> impl Iterator<Item = (usize, &Invalid)> {
        (self.others.iter()).filter_map(|(&index, solved)| Some((index, solved.cause.as_ref()?)))
    }

    /// The first solutions back to back, one byte a cell. Zeros stand for a puzzle that has none,
    /// or whose shape is not that of the first.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The result for one puzzle. Panics if the index is out of range.
    pub fn get(&self, index: usize) -> Solved {
        let solution = self.shape.filter(|_| self.counts[index] > 0).map(|shape| {
            let cells = self.cells[index * shape.cells()..][..shape.cells()].to_vec();
            let grid = Grid::new(shape, cells).expect("a solver writes digits");
            Puzzle::from_grid(grid, Symbols::Standard)
        });
        self.others.get(&index).cloned().unwrap_or(Solved {
            verdict: self.verdicts[index],
            solution,
            count: self.counts[index],
            cause: None,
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

    /// Like `solve_many`, and writes the grids of one shape into the caller's zeros.
    #[doc(hidden)]
    pub fn solve_into<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
        shape: Shape,
        cells: &mut [u8],
    ) -> Result<Solutions, Error> {
        let mut verdicts = vec![Verdict::Unknown; puzzles.len()];
        let (mut counts, mut others) = (Zeroed::new(puzzles.len()), BTreeMap::new());
        // Even a small batch is cut into enough parts to share out.
        let size = (puzzles.len() / 32).clamp(1, self.largest_block()(shape));
        let parts = (puzzles.chunks(size).zip((0..).step_by(size)))
            .zip(verdicts.chunks_mut(size).zip(counts.chunks_mut(size)))
            .zip(cells.chunks_mut(size * shape.cells()))
            .map(|(((puzzles, start), (verdicts, counts)), cells)| Part {
                puzzles,
                start,
                shape,
                verdicts,
                counts,
                cells,
            });
        // Easy puzzles never look at the cancel flag themselves.
        let limits = &self.limits;
        let parts = parts.take_while(|_| !limits.is_cancelled()).peekable();
        let (new_solver, mut stats) = (self.for_threads(), Vec::new());
        let cores = self.cache.cores.as_deref();
        let new_worker = || {
            let solver = new_solver();
            let mut worker = Worker {
                solver,
                ..Worker::default()
            };
            move |part| Cores::occupy(cores, 1, || worker.solve(part))
        };
        sudoku_pipeline::run(
            self.threads,
            parts,
            new_worker,
            |rest: Result<Rest, Error>| {
                rest.map(|rest| {
                    others.extend(rest.others);
                    stats.extend(rest.stats);
                })
            },
        )?;
        stats.resize(
            usize::from(self.has_stats) * puzzles.len(),
            Stats::default(),
        );
        Ok(Solutions {
            verdicts,
            counts,
            stats,
            others,
            ..Solutions::default()
        })
    }
}

/// Some consecutive puzzles, and the room for their results.
struct Part<'a, P> {
    puzzles: &'a [P],
    start: usize,
    shape: Shape,
    verdicts: &'a mut [Verdict],
    counts: &'a mut [u64],
    cells: &'a mut [u8],
}

/// What a part's results hold beyond its room.
struct Rest {
    others: Vec<(usize, Solved)>,
    stats: Vec<Stats>,
}

#[derive(Default)]
struct Worker {
    solver: Solver,
    /// The plain 9x9 puzzles of a part, which go through the engine together, and their indices.
    plain: Vec<[u8; CLASSIC_CELLS]>,
    indices: Vec<usize>,
    answers: Answers,
}

impl Worker {
    fn solve(&mut self, part: Part<'_, impl ToPuzzle>) -> Result<Rest, Error> {
        let has_stats = self.solver.has_stats;
        let mut stats = vec![Stats::default(); usize::from(has_stats) * part.puzzles.len()];
        let mut unpacked = Vec::new();
        self.plain.resize(part.puzzles.len(), [0; CLASSIC_CELLS]);
        self.indices.clear();
        for (index, puzzle) in part.puzzles.iter().enumerate() {
            let room = &mut self.plain[self.indices.len()];
            if part.shape == Shape::CLASSIC && puzzle.write_classic(room) {
                self.indices.push(index);
            } else {
                unpacked.push((index, self.solve_alone(puzzle)?));
            }
        }
        let plain = self.plain[..self.indices.len()].as_flattened();
        let batch = Batch::new(Shape::CLASSIC, plain).expect("the digits were checked");
        if !batch.is_empty() {
            let engine = self.solver.cache.get(Shape::CLASSIC, &[])?;
            engine.solve_batch(batch, &self.solver.limits, &mut self.answers);
        }
        let grids = part.cells.as_chunks_mut::<CLASSIC_CELLS>().0;
        let outcomes = self.indices.iter().zip(self.answers.outcomes());
        for (number, (&index, outcome)) in outcomes.enumerate() {
            if outcome.solutions > 0 {
                (part.verdicts[index], part.counts[index]) = (outcome.verdict(), outcome.solutions);
                grids[index].copy_from_slice(self.answers.solution(number));
                if has_stats {
                    stats[index] = outcome.into();
                }
            } else {
                let puzzle = Held::Puzzle(batch.get(number));
                let solved = Solved::new(puzzle, Symbols::Standard, outcome, &[]);
                unpacked.push((index, solved.keep_stats(has_stats)));
            }
        }
        unpacked.retain_mut(|(index, solved)| {
            (part.verdicts[*index], part.counts[*index]) = (solved.verdict, solved.count);
            if let Some(found) = solved.stats {
                stats[*index] = found;
            }
            let mut fits = solved.cause.is_none();
            if let Some(grid) = &solved.solution {
                fits = grid.shape() == part.shape && grid.symbols == Symbols::Standard;
                if grid.shape() == part.shape {
                    let size = part.shape.cells();
                    part.cells[*index * size..][..size].copy_from_slice(grid.cells());
                }
            }
            *index += part.start;
            !fits
        });
        Ok(Rest {
            others: unpacked,
            stats,
        })
    }

    fn solve_alone(&mut self, puzzle: &impl ToPuzzle) -> Result<Solved, Error> {
        match self.solver.solve(puzzle) {
            Err(error @ Error::Unsupported(_)) => Err(error),
            Err(error) => Ok(Invalid::from(error).into()),
            solved => solved,
        }
    }
}
