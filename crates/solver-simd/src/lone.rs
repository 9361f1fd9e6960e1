//! The search of one puzzle, which moves to another method as it grows longer.
//!
//! ```text
//! plain ──96 guesses with hidden subsets, or else 256──> adaptive ──2,048──> one of:
//!     solutions abound, and a million or more are sought: count
//!     otherwise: the pool, by turns with the fallback
//! ```

use sudoku_core::{Engine, Outcome, Stop};

use crate::backend::Backend;
use crate::block::Kernel;
use crate::count::{count, without_placed_digits};
use crate::fallback::{FIRST_TURN, Fallback, GROWTH};
use crate::frame::{CELLS, Frame};
use crate::pool::LanePool;
use crate::single::{SingleKernel, Stack, Start, left_over};
use crate::subsets::SubsetKernel;
use crate::task::{Effort, Pending};

/// If fewer solutions than this are sought, finding them can be faster than preparing to count.
const FEWEST_TO_COUNT: u64 = 1_000_000;

/// Solves one puzzle at a time.
pub struct Lone {
    single: SingleKernel,
    adaptive: SingleKernel,
    subsets: SubsetKernel,
    stack: Stack,
    long: LongSearch,
}

impl Lone {
    pub fn new(backend: Backend, fallback: Option<Engine>) -> Lone {
        Lone {
            single: backend.single,
            adaptive: backend.adaptive,
            subsets: backend.subsets,
            // Each guess on the stack has closed a cell.
            stack: Stack::with_capacity(CELLS),
            long: LongSearch {
                kernel: backend.block,
                pool: None,
                fallback: fallback.map(Fallback::new),
            },
        }
    }

    #[inline(always)]
    pub fn solve_givens(&mut self, digits: &[u8; CELLS], mut progress: Effort<'_, '_>) -> Outcome {
        let result =
            (self.single)(Start::Givens(digits), &mut self.stack, &mut progress).and_then(|()| {
                self.finish_with_subsets(self.single, &Frame::of_givens(digits), &mut progress)
            });
        progress.outcome(result)
    }

    pub fn solve_marks(&mut self, root: &Frame, progress: Effort<'_, '_>) -> Outcome {
        let kernel = match root.has_pencil_marks() {
            true => self.adaptive,
            false => self.single,
        };
        self.finish_with(kernel, root, &[Pending::whole(*root)], progress)
    }

    /// Carries a search on to its end. `root` is its puzzle's candidates before any search, and
    /// `stack` what is left to search, from the last to the first.
    pub fn finish(
        &mut self,
        root: &Frame,
        stack: &[Pending<Frame>],
        progress: Effort<'_, '_>,
    ) -> Outcome {
        self.finish_with(self.single, root, stack, progress)
    }

    fn finish_with(
        &mut self,
        kernel: SingleKernel,
        root: &Frame,
        stack: &[Pending<Frame>],
        mut progress: Effort<'_, '_>,
    ) -> Outcome {
        let is_early = progress.counters.is_early();
        let result =
            kernel(Start::Stack(stack), &mut self.stack, &mut progress).and_then(
                |()| match is_early {
                    true => self.finish_with_subsets(kernel, root, &mut progress),
                    false => self.finish_long_search(root, &mut progress),
                },
            );
        progress.outcome(result)
    }

    /// Whether hidden subsets change the search of a puzzle, once it is no longer early.
    pub fn has_subsets(&self, root: &Frame) -> bool {
        (self.subsets)(root).is_some()
    }

    /// Goes on from a search that has just ceased to be early.
    #[inline(never)]
    fn finish_with_subsets(
        &mut self,
        kernel: SingleKernel,
        root: &Frame,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        if let Some(allowed) = (self.subsets)(root) {
            self.stack.iter_mut().for_each(|it| it.keep_only(&allowed));
        } else {
            kernel(Start::LeftOver, &mut self.stack, progress)?;
        }
        self.finish_long_search(root, progress)
    }

    #[cold]
    fn finish_long_search(
        &mut self,
        root: &Frame,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        (self.adaptive)(Start::LeftOver, &mut self.stack, progress)?;
        let (found, guesses) = (progress.counters.solutions, progress.counters.guesses);
        let solutions_abound = 4 * found >= guesses;
        if !solutions_abound
            || progress.visitor.is_some()
            || progress.limits.solutions() < FEWEST_TO_COUNT
        {
            // The first guesses matter most, and the pool chooses better among pencil marks.
            let stack = if found == 0 && root.has_pencil_marks() {
                vec![Pending::whole(*root)]
            } else {
                left_over(&self.stack)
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
                    .search(&frame, &[Pending::whole(frame)], before, progress)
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
    pool: Option<LanePool>,
    fallback: Option<Fallback>,
}

impl LongSearch {
    /// Searches what is left of `root`. `elsewhere` of the solutions counted are not solutions of it.
    fn search(
        &mut self,
        root: &Frame,
        stack: &[Pending<Frame>],
        elsewhere: u64,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        let pool = self.pool.get_or_insert_with(|| LanePool::new(self.kernel));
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
