//! The search of one puzzle, which moves to another method as it grows longer.
//!
//! ```text
//! givens: plain ──256 guesses──> adaptive ──┐
//! pencil marks: three methods by turns ─────┴──2,048──> one of:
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
use crate::origin::{LoadKernel, Origin};
use crate::pool::LanePool;
use crate::single::{BoxFrame, Frames, Pause, SingleKernel, Start};
use crate::subsets::{Allowed, Root, SubsetKernel};
use crate::task::{Effort, Pending};
use crate::turns::{Turn, Turns};

/// If fewer solutions than this are sought, finding them can be faster than preparing to count.
const FEWEST_TO_COUNT: u64 = 1_000_000;

/// Solves one puzzle at a time.
pub struct Lone {
    single: SingleKernel,
    adaptive: SingleKernel,
    subsets: SubsetKernel,
    load: LoadKernel,
    frames: Frames,
    long: LongSearch,
}

impl Lone {
    pub fn new(backend: Backend, fallback: Option<Engine>) -> Lone {
        Lone {
            single: backend.single,
            adaptive: backend.adaptive,
            subsets: backend.subsets,
            load: backend.load,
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
            self.go_on(pause, &root, None, &mut progress)
        });
        progress.outcome(result)
    }

    pub fn solve_marks(&mut self, root: &Frame, mut progress: Effort<'_, '_>) -> Outcome {
        if !root.has_pencil_marks() {
            return self.solve_plainly(root, progress);
        }
        let result = self.take_turns(root, &mut progress);
        // A budget may run out in a search that has yet to find another's solution.
        progress.counters.solutions = progress
            .counters
            .solutions
            .max(progress.has_solution.into());
        progress.outcome(result)
    }

    /// Searches as a lane would, even if the root has pencil marks.
    pub fn solve_plainly(&mut self, root: &Frame, mut progress: Effort<'_, '_>) -> Outcome {
        let result = (self.single)(&Start::Marks(root), &mut self.frames, &mut progress)
            .and_then(|pause| self.go_on(pause, root, None, &mut progress));
        progress.outcome(result)
    }

    /// Carries a lane's search on to its end. `stack` is what is left to search, from the last to
    /// the first, of which it keeps only what is `allowed`.
    pub fn finish(
        &mut self,
        origin: &Origin<'_>,
        stack: &[Pending<Node>],
        allowed: Option<&BoxFrame>,
        mut progress: Effort<'_, '_>,
    ) -> Outcome {
        (self.load)(origin, stack, &mut self.frames.stack);
        if let Some(allowed) = allowed {
            self.frames.keep_only(allowed);
        }
        let first_guess = (progress.counters.guesses > 0).then_some(Root::Lane(origin));
        let result =
            (self.single)(&Start::LeftOver, &mut self.frames, &mut progress).and_then(|pause| {
                let root = Frame::avoiding(origin.givens, origin.avoided);
                self.go_on(pause, &root, first_guess, &mut progress)
            });
        progress.outcome(result)
    }

    /// What the hidden subsets at a lane's first guess allow, unless that is everything.
    #[inline]
    pub fn subsets(&self, origin: &Origin<'_>) -> Option<Allowed> {
        (self.subsets)(&Root::Lane(origin))
    }

    /// Goes on from a pause of the plain search. `first_guess` is for one that a lane began.
    #[inline(never)]
    fn go_on(
        &mut self,
        pause: Pause,
        root: &Frame,
        first_guess: Option<Root<'_>>,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        if let Pause::ForSubsets = pause {
            self.strike_subsets(first_guess.as_ref());
            (self.single)(&Start::LeftOver, &mut self.frames, progress)?;
        }
        self.take_turn(
            Turn::AFTER_PLAIN,
            &Start::LeftOver,
            first_guess.as_ref(),
            progress,
        )?;
        self.finish_long_search(root, progress)
    }

    fn take_turns(&mut self, root: &Frame, progress: &mut Effort<'_, '_>) -> Result<(), Stop> {
        self.take_turn(Turn::FIRST_ON_MARKS, &Start::Marks(root), None, progress)?;
        let mut turns = Turns::new(self.frames.first_guess);
        while let Some(turn) = turns.next(&mut self.frames.stack, progress) {
            self.take_turn(turn, &Start::LeftOver, None, progress)?;
        }
        self.finish_long_search(root, progress)
    }

    fn take_turn(
        &mut self,
        turn: Turn,
        start: &Start<'_>,
        first_guess: Option<&Root<'_>>,
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        self.frames.turn = turn;
        if let Pause::ForSubsets = (self.adaptive)(start, &mut self.frames, progress)? {
            self.strike_subsets(first_guess);
            (self.adaptive)(&Start::LeftOver, &mut self.frames, progress)?;
        }
        Ok(())
    }

    fn strike_subsets(&mut self, first_guess: Option<&Root<'_>>) {
        let own = Root::Cells(&self.frames.first_guess);
        if let Some(allowed) = (self.subsets)(first_guess.unwrap_or(&own)) {
            self.frames.keep_only(&allowed.cells);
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
