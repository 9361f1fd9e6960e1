//! The search of one puzzle, which moves to another method as it grows longer.
//!
//! ```text
//! plain ──256 guesses──> adaptive ──2,048──> one of:
//!     solutions abound, and a million or more are sought: count
//!     otherwise: the pool, by turns with the fallback
//! ```

use sudoku_core::{Engine, Outcome, Stop};

use crate::backend::Backend;
use crate::block::Kernel;
use crate::count::{count, without_placed_digits};
use crate::fallback::{FIRST_TURN, Fallback, GROWTH};
use crate::frame::{CELLS, Frame};
use crate::node::Node;
use crate::pool::LanePool;
use crate::single::{Frames, Pause, SingleKernel, Start};
use crate::subsets::{Allowed, Root, SubsetKernel};
use crate::task::{Effort, Pending};

/// If fewer solutions than this are sought, finding them can be faster than preparing to count.
const FEWEST_TO_COUNT: u64 = 1_000_000;

/// Solves one puzzle at a time.
pub struct Lone {
    single: SingleKernel,
    adaptive: SingleKernel,
    subsets: SubsetKernel,
    frames: Frames,
    long: LongSearch,
}

impl Lone {
    pub fn new(backend: Backend, fallback: Option<Engine>) -> Lone {
        Lone {
            single: backend.single,
            adaptive: backend.adaptive,
            subsets: backend.subsets,
            frames: Frames::new(),
            long: LongSearch {
                kernel: backend.block,
                pool: None,
                fallback: fallback.map(Fallback::new),
            },
        }
    }

    #[inline(always)]
    pub fn solve_givens(&mut self, digits: &[u8; CELLS], mut progress: Effort<'_, '_>) -> Outcome {
        let result = (self.single)(&Start::Givens(digits), &mut self.frames, &mut progress);
        let result = result.and_then(|pause| {
            let root = Frame::of_givens(digits);
            self.go_on(pause, self.single, &root, None, &mut progress)
        });
        progress.outcome(result)
    }

    pub fn solve_marks(&mut self, root: &Frame, progress: Effort<'_, '_>) -> Outcome {
        let kernel = match root.has_pencil_marks() {
            true => self.adaptive,
            false => self.single,
        };
        self.search(kernel, root, None, &[Pending::whole(*root)], progress)
    }

    /// Searches as a lane would, even if the root has pencil marks.
    pub fn solve_plainly(&mut self, root: &Frame, progress: Effort<'_, '_>) -> Outcome {
        self.search(self.single, root, None, &[Pending::whole(*root)], progress)
    }

    /// Carries a lane's search on to its end. `root` is its puzzle's candidates before any search,
    /// `first_guess` the node of that guess if it has made any, and `stack` what is left to search,
    /// from the last to the first.
    pub fn finish(
        &mut self,
        root: &Frame,
        first_guess: &Node,
        stack: &[Pending<Frame>],
        progress: Effort<'_, '_>,
    ) -> Outcome {
        let first_guess = (progress.counters.guesses > 0).then_some(first_guess);
        self.search(self.single, root, first_guess, stack, progress)
    }

    fn search(
        &mut self,
        kernel: SingleKernel,
        root: &Frame,
        first_guess: Option<&Node>,
        stack: &[Pending<Frame>],
        mut progress: Effort<'_, '_>,
    ) -> Outcome {
        let result = kernel(&Start::Stack(stack), &mut self.frames, &mut progress)
            .and_then(|pause| self.go_on(pause, kernel, root, first_guess, &mut progress));
        progress.outcome(result)
    }

    /// What the hidden subsets of a root allow, unless that is everything.
    #[inline]
    pub fn subsets(&self, root: &Root<'_>) -> Option<Allowed> {
        (self.subsets)(root)
    }

    /// Goes on from a kernel's pause. `first_guess` is for a search that a lane began.
    #[inline(never)]
    fn go_on(
        &mut self,
        mut pause: Pause,
        mut kernel: SingleKernel,
        root: &Frame,
        first_guess: Option<&Node>,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        let mut has_adapted = false;
        loop {
            match pause {
                Pause::ForSubsets => {
                    let root = match first_guess {
                        Some(node) => Root::Node(node, Some(root)),
                        None => Root::Cells(&self.frames.first_guess),
                    };
                    if let Some(allowed) = self.subsets(&root) {
                        (self.frames.stack.iter_mut()).for_each(|it| it.keep_only(&allowed.cells));
                    }
                }
                Pause::RanLong if has_adapted => return self.finish_long_search(root, progress),
                Pause::RanLong => (kernel, has_adapted) = (self.adaptive, true),
            }
            pause = kernel(&Start::LeftOver, &mut self.frames, progress)?;
        }
    }

    #[cold]
    fn finish_long_search(
        &mut self,
        root: &Frame,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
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
                self.frames.left_over()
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
