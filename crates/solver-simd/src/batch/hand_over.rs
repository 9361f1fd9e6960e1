//! Moving a search from its lane to the single kernel.

use sudoku_core::Stop;

use super::{BatchCall, Lanes};
use crate::escalation::EARLY_DEAD_ENDS;
use crate::frame::Frame;
use crate::node::Node;
use crate::single::BoxFrame;
use crate::subsets::Root;
use crate::task::{Counters, Effort, Pending};

impl Lanes {
    /// Finishes every busy lane's search, when too few are left to be worth a step.
    pub(super) fn hand_over_all(&mut self, job: &mut BatchCall<'_>) {
        for lane in self.busy.iter() {
            if self.busy.contains(lane) {
                self.finish_alone(lane, job);
                self.start_again_alone(job);
            }
        }
    }

    /// It goes a node at a time, since converting one costs as much as a guess, and a search with
    /// several solutions never comes to most of them. So one that runs long must start again.
    fn finish_alone(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        self.toggle_busy(lane, job);
        let (puzzle, is_shared) = (
            self.searches.puzzles[lane],
            self.searches.shared.contains(lane),
        );
        let mut limits = job
            .limits
            .clone()
            .with_guesses(u64::from(job.guesses_in_lanes()));
        if !is_shared {
            job.outcomes[puzzle] = self.searches.counters(lane).outcome(Stop::Exhausted);
        } else if self.add_part(lane, job) {
            limits = limits.with_solutions(2);
        } else {
            return;
        }
        let (root, outcome) = (&job.root(puzzle), &mut job.outcomes[puzzle]);
        let mut current = self.nodes[usize::from(self.searches.sources[lane])];
        if self.searches.resumed.contains(lane) {
            current.take_next();
        }
        let (mut marks, first_guess) = (*root, &self.roots[lane]);
        let mut next = Some(Pending::whole(current.make_guess().to_frame(&marks)));
        let mut alternatives = self.stack(lane);
        while let Some(pending) = next {
            let was_early = outcome.dead_ends < EARLY_DEAD_ENDS;
            let solution = &mut job.solutions[puzzle];
            let progress = Effort::new(Counters::of(*outcome), &limits, solution, None);
            *outcome = job.lone.finish(root, first_guess, &[pending], progress);
            if outcome.stop != Stop::Exhausted || alternatives.len() == 0 {
                break;
            }
            // The single kernel has struck the subsets only from its own stack.
            if was_early
                && outcome.dead_ends >= EARLY_DEAD_ENDS
                && let Some(allowed) = job.lone.subsets(&Root::Node(first_guess, Some(root)))
            {
                marks = within(root, &allowed.cells);
            }
            next = alternatives
                .next_back()
                .map(|slot| rest_of(self.nodes[slot], &marks));
        }
        if outcome.stop == Stop::GuessLimit || is_shared && outcome.stop != Stop::Exhausted {
            self.restarts.push(puzzle);
        }
    }

    /// Takes a search out of the lanes, because they may not go on with it. It keeps only what is `allowed`.
    #[cold]
    pub(super) fn hand_over_long(
        &mut self,
        lane: usize,
        current: Option<Node>,
        allowed: Option<&BoxFrame>,
        job: &mut BatchCall<'_>,
    ) {
        self.toggle_busy(lane, job);
        let puzzle = self.searches.puzzles[lane];
        if self.searches.shared.contains(lane) {
            return self.restarts.push(puzzle);
        }
        let root = &job.root(puzzle);
        let marks = &allowed.map_or(*root, |it| within(root, it));
        let alternatives = self
            .stack(lane)
            .map(|slot| rest_of(self.nodes[slot], marks));
        let current = current.map(|node| Pending::whole(node.to_frame(marks)));
        let stack = &Vec::from_iter(alternatives.chain(current));
        let solution = &mut job.solutions[puzzle];
        let progress = Effort::new(self.searches.counters(lane), job.limits, solution, None);
        job.outcomes[puzzle] = job.lone.finish(root, &self.roots[lane], stack, progress);
    }

    /// The slots of a lane's alternatives, from the oldest.
    pub(super) fn stack(
        &self,
        lane: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + use<> {
        let slots = self.searches.bottoms[lane]..self.searches.tops[lane];
        slots.step_by(self.kernel.lanes()).map(usize::from)
    }
}

/// What is `allowed` comes in whole triads, so it may hold the candidate that the root avoids.
fn within(root: &Frame, allowed: &BoxFrame) -> Frame {
    let allowed = allowed.in_reading_order();
    Frame(std::array::from_fn(|cell| root.0[cell] & allowed.0[cell]))
}

/// What a node's guess leaves for later.
fn rest_of(mut node: Node, marks: &Frame) -> Pending<Frame> {
    let is_last = !node.has_two_more();
    node.take_next();
    if is_last {
        return Pending::whole(node.make_guess().to_frame(marks));
    }
    let (mut frame, cell) = (node.to_frame(marks), node.guess_cell());
    frame.0[cell] = node.guess_digits();
    let cell = Some(cell as u8);
    Pending { frame, cell }
}
