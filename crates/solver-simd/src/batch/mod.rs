//! A batch: each lane of a block searches its own puzzle, and takes the next when it is done.
//!
//! Each lane has a stack of nodes, and a step works on the top ones where they lie. A lane makes
//! exactly the guesses that the single kernel would, so the single kernel can take over at any
//! point: it does when few lanes are busy, and when a search runs long.

mod call;
mod hand_over;
mod intake;
mod sharing;
mod solved;

use sudoku_core::Stop;

use crate::block::{Kernel, LaneSet, MAX_LANES, Marks, OWN_SLOTS, Scratch, Slots, Step, StepPlan};
use crate::frame::CELLS;
use crate::node::Node;
use crate::task::Counters;
pub use call::BatchCall;
use intake::Intake;
use solved::SolvedNodes;

/// Waiting for more lanes to settle leaves the others idle, and waiting for fewer spends the time
/// on transposing and choosing.
const UNSETTLED_PERCENT: usize = 25;

/// A step costs the same however few lanes are busy. With fewer than this the single kernel is faster.
pub fn fewest_busy(kernel: Kernel) -> usize {
    16 + 12 * kernel.words
}

/// The search in one lane, but for its nodes.
#[derive(Clone, Copy, Default)]
struct Lane {
    /// The puzzle's index in its job.
    puzzle: usize,
    counters: Counters,
    /// The slot of the oldest alternative.
    bottom: u32,
    /// Whether other lanes may search parts of the same puzzle.
    is_shared: bool,
}

/// The stacks that batches run on.
pub struct Lanes {
    kernel: Kernel,
    scratch: Box<Scratch>,
    intake: Intake,
    solved: SolvedNodes,
    /// A narrow backend uses only the first ones.
    lanes: Box<[Lane; MAX_LANES]>,
    busy: LaneSet,
    marks: Marks,
    /// All the stacks, by depth and then by lane, so that memory is touched only as they grow.
    nodes: Vec<Node>,
    /// The slot above each lane's latest alternative, which the next step fills.
    tops: Slots,
    /// The slot that the next step starts from: the top one, or the one below with its guess.
    sources: Slots,
    /// Shared puzzles that must be searched again, alone.
    restarts: Vec<usize>,
    most_guesses: u64,
}

impl Lanes {
    pub fn new(kernel: Kernel) -> Lanes {
        // Each guess on a stack has closed a cell.
        let mut nodes = Vec::with_capacity((CELLS + 1) * kernel.lanes());
        nodes.resize(kernel.lanes(), Node::EMPTY);
        Lanes {
            kernel,
            scratch: Scratch::new(),
            intake: Intake::new(kernel),
            solved: SolvedNodes::default(),
            lanes: Box::new([Lane::default(); MAX_LANES]),
            busy: LaneSet::default(),
            marks: Marks::none(kernel),
            nodes,
            tops: OWN_SLOTS,
            sources: OWN_SLOTS,
            restarts: Vec::new(),
            most_guesses: 0,
        }
    }

    /// Answers every puzzle of the job.
    pub fn run(&mut self, job: &mut BatchCall<'_>) {
        if job.avoided.is_empty() {
            self.marks = Marks::none(self.kernel);
        }
        self.intake.rewind(job);
        self.most_guesses = job.guesses_in_lanes();
        let mut rounds = 3;
        loop {
            if !self.fill_idle_lanes(job) {
                self.share_with_idle_lanes(job);
                self.start_again_alone(job);
            }
            if self.busy.len() < fewest_busy(self.kernel) {
                break;
            }
            rounds = self.step(rounds, job);
            (self.solved).write(self.kernel.lanes() - 1, self.kernel, &mut self.scratch, job);
        }
        self.solved.write(0, self.kernel, &mut self.scratch, job);
        self.hand_over_all(job);
    }

    /// Starts a puzzle in each idle lane, and says whether there were enough.
    fn fill_idle_lanes(&mut self, job: &mut BatchCall<'_>) -> bool {
        for lane in self.idle().iter() {
            while !self.busy.contains(lane) {
                let Some(waiting) = self.intake.next(job, &mut self.scratch) else {
                    return false;
                };
                let (puzzle, is_stuck) = (waiting.puzzle, waiting.is_stuck);
                self.nodes[lane] = *waiting.node;
                self.occupy(lane, puzzle, job);
                if is_stuck {
                    self.guess(lane, job);
                }
            }
        }
        true
    }

    fn idle(&self) -> LaneSet {
        LaneSet::first(self.kernel.lanes()).without(self.busy)
    }

    /// Starts a search from the node in a lane's first slot.
    #[inline]
    fn occupy(&mut self, lane: usize, puzzle: usize, job: &BatchCall<'_>) {
        (self.tops[lane], self.sources[lane]) = (lane as u32, lane as u32);
        self.lanes[lane] = Lane {
            puzzle,
            bottom: lane as u32,
            ..Lane::default()
        };
        self.toggle_busy(lane, job);
    }

    /// Makes an idle lane busy or a busy lane idle, and its pencil marks follow.
    #[inline]
    fn toggle_busy(&mut self, lane: usize, job: &BatchCall<'_>) {
        self.busy.toggle(lane);
        if let Some(candidate) = job.avoided(self.lanes[lane].puzzle) {
            self.marks.toggle(lane, candidate);
        }
    }

    /// Propagates, and then moves on each lane that has settled. Returns the rounds for the next step.
    fn step(&mut self, rounds: usize, job: &mut BatchCall<'_>) -> usize {
        let step = Step {
            nodes: &mut self.nodes,
            sources: &self.sources,
            targets: &self.tops,
            busy: self.busy,
            marks: &self.marks,
            plan: StepPlan {
                unsettled_percent: UNSETTLED_PERCENT,
                ..StepPlan::exactly(rounds)
            },
            puzzles: None,
            solutions: None,
        };
        let settled = (self.kernel.step)(step, &mut self.scratch);
        self.sources = self.tops;
        settled.dead.for_each(|lane| {
            self.lanes[lane].counters.dead_ends += 1;
            self.backtrack(lane, job);
        });
        settled.solved.for_each(|lane| self.solution(lane, job));
        settled.stuck.for_each(|lane| self.guess(lane, job));
        settled.rounds_needed
    }

    /// Keeps the top node as an alternative, and lets the next step make its guess.
    #[inline(always)]
    fn guess(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        // One test for the first guess and the last, which are rare.
        if search.counters.guesses.wrapping_sub(1) >= self.most_guesses.saturating_sub(1) {
            let node = &mut self.nodes[self.tops[lane] as usize];
            if search.counters.guesses == 0 && !search.is_shared && node.is_sparse() {
                let Some(has_changed) = (self.kernel.three_each)(node) else {
                    search.counters.dead_ends += 1;
                    return self.finish(lane, Stop::Exhausted, job);
                };
                if has_changed {
                    return;
                }
            }
            if search.counters.guesses == self.most_guesses {
                let current = Some(*node);
                return self.hand_over_long(lane, current, job);
            }
        }
        search.counters.guesses += 1;
        self.push(lane);
    }

    #[inline(always)]
    fn push(&mut self, lane: usize) {
        self.tops[lane] += self.kernel.lanes() as u32;
        if self.tops[lane] as usize >= self.nodes.len() {
            self.deepen();
        }
    }

    #[cold]
    fn deepen(&mut self) {
        (self.nodes).resize(self.nodes.len() + self.kernel.lanes(), Node::EMPTY);
    }

    /// Goes on with the latest alternative. That is a guess unless it is the last way to go.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        if self.tops[lane] == search.bottom {
            return self.finish(lane, Stop::Exhausted, job);
        }
        let slot = self.tops[lane] - self.kernel.lanes() as u32;
        let node = &mut self.nodes[slot as usize];
        if !node.has_two_more() {
            self.tops[lane] = slot;
        } else if search.counters.guesses == self.most_guesses {
            return self.hand_over_long(lane, None, job);
        } else {
            search.counters.guesses += 1;
        }
        node.take_next();
        self.sources[lane] = slot;
    }

    fn solution(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        let node = &self.nodes[self.tops[lane] as usize];
        if search.is_shared {
            // This may not be the first solution, and then it must not be written after that one.
            node.write_solution(&mut job.solutions[search.puzzle]);
        } else if search.counters.solutions == 0 {
            self.solved.push(node, search.puzzle);
        }
        match search.counters.count_solution(job.limits) {
            Err(stop) => self.finish(lane, stop, job),
            Ok(()) if !search.is_shared => self.backtrack(lane, job),
            Ok(()) => match self.add_part(lane, job) {
                true => self.backtrack(lane, job),
                false => self.toggle_busy(lane, job),
            },
        }
    }

    fn finish(&mut self, lane: usize, stop: Stop, job: &mut BatchCall<'_>) {
        self.toggle_busy(lane, job);
        let search = &self.lanes[lane];
        if search.is_shared {
            self.add_part(lane, job);
        } else {
            job.outcomes[search.puzzle] = search.counters.outcome(stop);
        }
    }
}
