//! A batch: each lane of a block searches its own puzzle, and takes the next when it is done.
//!
//! Each lane has a stack of nodes, and a step works on the top ones where they lie. A lane makes
//! exactly the guesses that the single kernel would, so the single kernel can take over at any
//! point: it does when few lanes are busy, and when a search runs long.

mod call;
mod hand_over;
mod intake;
mod moves;
mod searches;
mod sharing;
mod solved;

use crate::block::{Kernel, LaneSet, MAX_LANES, Marks, Scratch, Step, StepPlan};
use crate::frame::CELLS;
use crate::node::Node;
pub use call::BatchCall;
use intake::Intake;
use searches::Searches;
use solved::SolvedNodes;

/// Waiting for more lanes to settle leaves the others idle, and waiting for fewer spends the time
/// on transposing and choosing.
const UNSETTLED_PERCENT: usize = 25;

/// A step costs the same however few lanes are busy. With fewer than this the single kernel is faster.
pub fn fewest_busy(kernel: Kernel) -> usize {
    16 + 12 * kernel.words
}

/// The stacks that batches run on.
pub struct Lanes {
    kernel: Kernel,
    scratch: Box<Scratch>,
    intake: Intake,
    solved: SolvedNodes,
    searches: Box<Searches>,
    busy: LaneSet,
    marks: Marks,
    /// The node at which each lane made its first guess.
    roots: Vec<Node>,
    /// All the stacks, by depth and then by lane, so that memory is touched only as they grow.
    nodes: Vec<Node>,
    /// Shared puzzles that must be searched again, alone.
    restarts: Vec<usize>,
}

impl Lanes {
    pub fn new(kernel: Kernel) -> Lanes {
        // Each guess on a stack has closed a cell.
        const { assert!((CELLS + 1) * MAX_LANES <= u16::MAX as usize) };
        let mut nodes = Vec::with_capacity((CELLS + 1) * kernel.lanes());
        nodes.resize(kernel.lanes(), Node::EMPTY);
        Lanes {
            kernel,
            scratch: Scratch::new(),
            intake: Intake::new(kernel),
            solved: SolvedNodes::new(kernel),
            searches: Searches::new(),
            busy: LaneSet::default(),
            marks: Marks::none(kernel),
            roots: vec![Node::EMPTY; kernel.lanes()],
            nodes,
            restarts: Vec::new(),
        }
    }

    /// Answers every puzzle of the job.
    pub fn run(&mut self, job: &mut BatchCall<'_>) {
        if job.avoided.is_empty() {
            self.marks = Marks::none(self.kernel);
        }
        self.intake.rewind(job);
        let mut rounds = 3;
        loop {
            self.searches.forget_all_but(self.busy);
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
                    if self.nodes[lane].has_two_more() {
                        self.searches.many_ways.insert(lane);
                    }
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
        self.searches.start(lane, puzzle);
        self.toggle_busy(lane, job);
    }

    /// Makes an idle lane busy or a busy lane idle, and its pencil marks follow.
    #[inline]
    fn toggle_busy(&mut self, lane: usize, job: &BatchCall<'_>) {
        self.busy.toggle(lane);
        if let Some(candidate) = job.avoided(self.searches.puzzles[lane]) {
            self.marks.toggle(lane, candidate);
        }
    }

    /// Propagates, and then moves on each lane that has settled. Returns the rounds for the next step.
    fn step(&mut self, rounds: usize, job: &mut BatchCall<'_>) -> usize {
        let tops = self.searches.tops[..self.kernel.lanes()].iter();
        let highest = usize::from(tops.fold(0, |highest, &top| top.max(highest)));
        if highest >= self.nodes.len() {
            self.nodes.resize(highest + 1, Node::EMPTY);
        }
        let step = Step {
            nodes: &mut self.nodes,
            sources: &self.searches.sources,
            targets: &self.searches.tops,
            busy: self.busy,
            resumed: self.searches.resumed,
            marks: &self.marks,
            plan: StepPlan {
                unsettled_percent: UNSETTLED_PERCENT,
                ..StepPlan::exactly(rounds)
            },
            puzzles: None,
            solutions: None,
        };
        let settled = (self.kernel.step)(step, &mut self.scratch);
        self.move_on(&settled, job);
        settled.rounds_needed
    }
}
