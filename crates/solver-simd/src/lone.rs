//! The search of one puzzle, which moves to another method as it grows longer.

use sudoku_core::{Engine, Limits, Meter, Outcome, Stop, Visitor};

use crate::backend::Backend;
use crate::block::Kernel;
use crate::count::{count, without_placed_digits};
use crate::fallback::{FIRST_TURN, Fallback, GROWTH};
use crate::frame::{CELLS, Frame};
use crate::pool::Pool;
use crate::single::Single;
use crate::task::{Counters, Pending, Progress};

/// If fewer solutions than this are sought, finding them can be faster than preparing to count.
const FEWEST_TO_COUNT: u64 = 1_000_000;

/// A search that is under way.
pub struct Start<'a> {
    /// The puzzle's candidates before any search.
    pub root: &'a Frame,
    /// What is left to search, from the last to the first.
    pub stack: &'a [Pending<Frame>],
    pub counters: Counters,
}

/// Solves one puzzle at a time.
pub struct Lone {
    single: Single,
    long: LongSearch,
}

impl Lone {
    pub fn new(backend: Backend, fallback: Option<Engine>) -> Lone {
        Lone {
            single: Single::new(backend.single),
            long: LongSearch {
                kernel: backend.block,
                pool: None,
                fallback: fallback.map(Fallback::new),
            },
        }
    }

    /// Searches from the start. With a visitor, `solution` receives each solution in turn.
    #[inline(always)]
    pub fn solve(
        &mut self,
        root: Frame,
        limits: &Limits,
        solution: &mut [u8; CELLS],
        visitor: Option<Visitor<'_>>,
    ) -> Outcome {
        let stack = [Pending {
            frame: root,
            cell: None,
        }];
        let start = Start {
            root: &stack[0].frame,
            stack: &stack,
            counters: Counters::default(),
        };
        self.finish(start, limits, solution, visitor)
    }

    /// Carries a search on to its end.
    #[inline]
    pub fn finish(
        &mut self,
        Start {
            root,
            stack,
            counters,
        }: Start<'_>,
        limits: &Limits,
        solution: &mut [u8; CELLS],
        visitor: Option<Visitor<'_>>,
    ) -> Outcome {
        let mut progress = Progress {
            counters,
            limits,
            meter: Meter::new(limits),
            solution,
            has_solution: counters.solutions > 0,
            visitor,
            visited: Vec::new(),
        };
        let result = self.single.search(stack, &mut progress);
        let result = result.and_then(|()| self.finish_long_search(root, &mut progress));
        progress
            .counters
            .outcome(result.err().unwrap_or(Stop::Exhausted))
    }

    #[cold]
    fn finish_long_search(
        &mut self,
        root: &Frame,
        progress: &mut Progress<'_, '_>,
    ) -> Result<(), Stop> {
        let Counters {
            solutions: found,
            guesses,
            ..
        } = progress.counters;
        let solutions_abound = 4 * found >= guesses;
        if !solutions_abound
            || progress.visitor.is_some()
            || progress.limits.solutions() < FEWEST_TO_COUNT
        {
            // The first guesses matter most, and the pool chooses better among pencil marks.
            let stack = if found == 0 && root.has_pencil_marks() {
                vec![Pending {
                    frame: *root,
                    cell: None,
                }]
            } else {
                self.single.left_over().collect()
            };
            return self.long.search(root, &stack, 0, progress);
        }
        // The count starts afresh. If a budget cuts it short, it may not have caught up.
        progress.counters.solutions = 0;
        let result = count(
            &without_placed_digits(*root),
            progress,
            &mut |&frame, progress| {
                let before = progress.counters.solutions;
                self.long
                    .search(&frame, &[Pending { frame, cell: None }], before, progress)
            },
        );
        progress.counters.solutions = progress.counters.solutions.max(found);
        result
    }
}

/// The pool, by turns with the fallback.
struct LongSearch {
    kernel: Kernel,
    /// Built when it is first needed, since most puzzles never need it.
    pool: Option<Pool>,
    fallback: Option<Fallback>,
}

impl LongSearch {
    /// Searches what is left of `root`. `elsewhere` of the solutions counted are not solutions of it.
    fn search(
        &mut self,
        root: &Frame,
        stack: &[Pending<Frame>],
        elsewhere: u64,
        progress: &mut Progress<'_, '_>,
    ) -> Result<(), Stop> {
        let pool = self.pool.get_or_insert_with(|| Pool::new(self.kernel));
        pool.load(root, stack, progress)?;
        let (mut searched, mut next_turn) = (0, FIRST_TURN);
        while !pool.search(progress.counters.dead_ends + next_turn - searched, progress)? {
            (searched, next_turn) = (next_turn, next_turn * GROWTH);
            let found = progress.counters.solutions - elsewhere;
            if let Some(fallback) = &mut self.fallback
                && fallback.take_turn(root, searched, found, progress)?
            {
                break;
            }
        }
        Ok(())
    }
}
