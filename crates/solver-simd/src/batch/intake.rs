//! The first step of each puzzle, which reads and writes whole grids at once, and is all that easy
//! puzzles need.

use sudoku_core::{Outcome, Stop};

use super::BatchCall;
use crate::block::{Kernel, LaneSet, Marks, OWN_SLOTS, Scratch, Step, StepPlan};
use crate::frame::CELLS;
use crate::node::Node;
use crate::task::Counters;

/// A puzzle that is solved here never costs a lane, so this step waits for most of them.
const FIRST_STEP: StepPlan = StepPlan {
    rounds: 4,
    unsettled_percent: 17,
    prefers_triples: false,
    // Choosing costs more than a round, so a few may as well wait for their next step.
    fewest_stuck: 8,
    // The single kernel solves these from the start in less time than it takes to write nodes.
    most_to_leave: 2,
};

/// A puzzle that its first step did not answer.
pub struct Waiting<'a> {
    pub puzzle: usize,
    pub node: &'a Node,
    /// Whether the node is at its fixed point, and carries a guess.
    pub is_stuck: bool,
}

pub struct Intake {
    kernel: Kernel,
    nodes: Vec<Node>,
    marks: Marks,
    /// The puzzles and the solutions of a call that cannot fill a step. A step that knows its
    /// length needs no test for each lane.
    padded: [Vec<[u8; CELLS]>; 2],
    /// The puzzles of the last step.
    puzzles: std::ops::Range<usize>,
    /// The lanes that it did not answer, and that have not been taken yet.
    waiting: Vec<usize>,
    stuck: LaneSet,
    /// The rounds that the last puzzles needed, which the next are likely to need too.
    rounds: usize,
}

impl Intake {
    pub fn new(kernel: Kernel) -> Intake {
        Intake {
            kernel,
            nodes: vec![Node::EMPTY; kernel.lanes()],
            marks: Marks::none(kernel),
            padded: Default::default(),
            puzzles: 0..0,
            waiting: Vec::new(),
            stuck: LaneSet::default(),
            rounds: FIRST_STEP.rounds,
        }
    }

    /// Prepares for the puzzles of another call.
    pub fn rewind(&mut self, job: &BatchCall<'_>) {
        (self.puzzles, self.rounds) = (0..0, FIRST_STEP.rounds);
        if job.avoided.is_empty() {
            self.marks = Marks::none(self.kernel);
        }
    }

    /// The next puzzle that needs a lane. Those that come before it are answered.
    #[inline]
    pub fn next(&mut self, job: &mut BatchCall<'_>, scratch: &mut Scratch) -> Option<Waiting<'_>> {
        while self.waiting.is_empty() && self.puzzles.end < job.puzzles.len() {
            self.step(job, scratch);
        }
        let lane = self.waiting.pop()?;
        Some(Waiting {
            puzzle: self.puzzles.start + lane,
            node: &self.nodes[lane],
            is_stuck: self.stuck.contains(lane),
        })
    }

    fn step(&mut self, job: &mut BatchCall<'_>, scratch: &mut Scratch) {
        let (first, lanes) = (self.puzzles.end, self.kernel.lanes());
        // The step that has idle lanes comes first. They write over the solutions of later puzzles,
        // which are not there yet.
        let in_later_steps = (job.puzzles.len() - first - 1) / lanes * lanes;
        let end = job.puzzles.len() - in_later_steps;
        self.puzzles = first..end;
        self.toggle_marks(job);
        let (busy, is_short) = (LaneSet::first(end - first), job.puzzles.len() < lanes);
        let (mut puzzles, mut solutions) = (&job.puzzles[first..], &mut job.solutions[first..]);
        if is_short {
            (self.padded.iter_mut()).for_each(|it| it.resize(lanes, [0; CELLS]));
            let [all_puzzles, all_solutions] = &mut self.padded;
            all_puzzles[..end].copy_from_slice(puzzles);
            (puzzles, solutions) = (all_puzzles, all_solutions);
        }
        let step = Step {
            nodes: &mut self.nodes,
            sources: &OWN_SLOTS,
            targets: &OWN_SLOTS,
            resumed: LaneSet::default(),
            busy,
            marks: &self.marks,
            plan: StepPlan {
                rounds: self.rounds,
                ..FIRST_STEP
            },
            puzzles: Some(puzzles),
            solutions: Some(solutions),
        };
        let settled = (self.kernel.step)(step, scratch);
        if is_short && !settled.solved.is_empty() {
            job.solutions.copy_from_slice(&self.padded[1][..end]);
        }
        self.toggle_marks(job);
        self.rounds = settled.rounds_needed;

        // Most are solved, and the others are overwritten.
        let mut solved = Counters::default();
        let stop = solved.count_solution(job.limits).err();
        job.outcomes[first..end].fill(solved.outcome(stop.unwrap_or(Stop::Exhausted)));
        for lane in settled.dead.iter() {
            job.outcomes[first + lane] = Outcome::new(0, Stop::Exhausted).with_work(0, 1);
        }
        let unanswered = busy.without(settled.solved).without(settled.dead);
        if unanswered.len() <= FIRST_STEP.most_to_leave {
            return (unanswered.iter()).for_each(|lane| job.solve_alone(first + lane));
        }
        self.waiting.extend(unanswered.iter());
        self.stuck = settled.stuck;
    }

    fn toggle_marks(&mut self, job: &BatchCall<'_>) {
        let first = self.puzzles.start;
        for puzzle in first..self.puzzles.end.min(job.avoided.len()) {
            if let Some(candidate) = job.avoided(puzzle) {
                self.marks.toggle(puzzle - first, candidate);
            }
        }
    }
}
