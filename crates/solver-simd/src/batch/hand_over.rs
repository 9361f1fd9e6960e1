//! Moving a search from its lane to the single kernel.

use sudoku_core::Stop;

use super::{BatchCall, Lanes};
use crate::escalation::EARLY_DEAD_ENDS;
use crate::node::Node;
use crate::single::BoxFrame;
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
        let (origin, outcome) = (
            job.origin(puzzle, &self.roots[lane]),
            &mut job.outcomes[puzzle],
        );
        let mut current = self.nodes[usize::from(self.searches.sources[lane])];
        if self.searches.resumed.contains(lane) {
            current.take_next();
        }
        let mut next = Pending::whole(current.make_guess());
        let (mut alternatives, mut allowed) = (self.stack(lane), None);
        loop {
            let was_early = outcome.dead_ends < EARLY_DEAD_ENDS;
            let solution = &mut job.solutions[puzzle];
            let progress = Effort::new(Counters::of(*outcome), &limits, solution, None);
            *outcome = job
                .lone
                .finish(&origin, &[next], allowed.as_ref(), progress);
            let (Stop::Exhausted, Some(slot)) = (outcome.stop, alternatives.next_back()) else {
                break;
            };
            // The single kernel has struck the subsets only from its own stack.
            if was_early && outcome.dead_ends >= EARLY_DEAD_ENDS {
                allowed = job.lone.subsets(&origin).map(|it| it.cells);
            }
            next = rest_of(self.nodes[slot]);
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
        let origin = job.origin(puzzle, &self.roots[lane]);
        let alternatives = self.stack(lane).map(|slot| rest_of(self.nodes[slot]));
        let stack = &Vec::from_iter(alternatives.chain(current.map(Pending::whole)));
        let solution = &mut job.solutions[puzzle];
        let progress = Effort::new(self.searches.counters(lane), job.limits, solution, None);
        job.outcomes[puzzle] = job.lone.finish(&origin, stack, allowed, progress);
    }

    /// The slots of a lane's alternatives, from the oldest.
    pub(super) fn stack(&self, lane: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let slots = self.searches.bottoms[lane]..self.searches.tops[lane];
        slots.step_by(self.kernel.lanes()).map(usize::from)
    }
}

/// What a node's guess leaves for later.
fn rest_of(mut node: Node) -> Pending<Node> {
    let is_last = !node.has_two_more();
    node.take_next();
    if is_last {
        return Pending::whole(node.make_guess());
    }
    let cell = Some(node.guess_cell() as u8);
    Pending { frame: node, cell }
}
