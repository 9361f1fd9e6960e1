//! Moving a search from its lane to the single kernel.

use sudoku_core::{Outcome, Stop};

use super::{BatchCall, Lanes};
use crate::frame::Frame;
use crate::node::Node;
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
        let mut stack = self.stack(lane, Some(current.make_guess()), root);
        while outcome.stop == Stop::Exhausted
            && let Some(pending) = stack.next_back()
        {
            let solution = &mut job.solutions[puzzle];
            let progress = Effort::new(Counters::of(*outcome), &limits, solution, None);
            *outcome = job.lone.finish(root, &[pending], progress);
        }
        drop(stack);
        let Outcome { stop, guesses, .. } = *outcome;
        if stop == Stop::GuessLimit
            || is_shared && stop != Stop::Exhausted
            || !job.lanes_may_make(guesses, puzzle)
        {
            self.restarts.push(puzzle);
        }
    }

    /// Takes a search out of the lanes, because it has made all the guesses that they allow.
    #[cold]
    pub(super) fn hand_over_long(
        &mut self,
        lane: usize,
        current: Option<Node>,
        job: &mut BatchCall<'_>,
    ) {
        self.toggle_busy(lane, job);
        let puzzle = self.searches.puzzles[lane];
        if self.searches.shared.contains(lane) {
            return self.restarts.push(puzzle);
        }
        let root = &job.root(puzzle);
        let stack = &Vec::from_iter(self.stack(lane, current, root));
        let solution = &mut job.solutions[puzzle];
        let progress = Effort::new(self.searches.counters(lane), job.limits, solution, None);
        job.outcomes[puzzle] = job.lone.finish(root, stack, progress);
    }

    /// A lane's alternatives from the oldest, and then its current node, in the form that the single
    /// kernel takes. `root` is its puzzle's candidates.
    fn stack(
        &self,
        lane: usize,
        current: Option<Node>,
        root: &Frame,
    ) -> impl DoubleEndedIterator<Item = Pending<Frame>> {
        let slots =
            (self.searches.bottoms[lane]..self.searches.tops[lane]).step_by(self.kernel.lanes());
        let alternatives = slots.map(|slot| rest_of(self.nodes[slot as usize], root));
        alternatives.chain(current.map(|node| Pending::whole(node.to_frame(root))))
    }
}

/// What a node's guess leaves for later.
fn rest_of(mut node: Node, root: &Frame) -> Pending<Frame> {
    let is_last = !node.has_two_more();
    node.take_next();
    if is_last {
        return Pending::whole(node.make_guess().to_frame(root));
    }
    let (mut frame, cell) = (node.to_frame(root), node.guess_cell());
    frame.0[cell] = node.guess_digits();
    let cell = Some(cell as u8);
    Pending { frame, cell }
}
