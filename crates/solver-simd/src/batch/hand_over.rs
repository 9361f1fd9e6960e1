//! Moving a search from its lane to the single kernel.

use std::iter::once;

use sudoku_core::{Limits, Outcome, Stop};

use super::{BatchCall, Lanes};
use crate::frame::Frame;
use crate::task::{Counters, Pending, Progress};

impl Lanes {
    /// Finishes every busy lane's puzzle, when too few are left to be worth a step.
    pub(super) fn hand_over_all(&mut self, job: &mut BatchCall<'_>) {
        let limits = job.limits.clone().with_guesses(self.most_guesses);
        for lane in self.busy.iter() {
            let search = &self.lanes[lane];
            let (puzzle, counters) = (search.puzzle, search.counters);
            match search.shared {
                _ if !self.busy.contains(lane) => {}
                Some(shared) => self.add_up(shared.into(), job),
                None => {
                    let outcome = self.search_alone(lane, counters, &limits, job);
                    job.answer(puzzle, outcome);
                }
            }
        }
    }

    /// Takes a search out of the lanes, because it has made all the guesses that they allow.
    /// `with_node` says whether the node in the block is still to be searched.
    #[cold]
    pub(super) fn hand_over_long(&mut self, lane: usize, with_node: bool, job: &mut BatchCall<'_>) {
        if let Some(shared) = self.lanes[lane].shared {
            return self.start_again_alone(shared.into(), job);
        }
        self.toggle_busy(lane);
        let search = &self.lanes[lane];
        let (root, counters) = (&job.root(search.puzzle), search.counters);
        let branches = search.stack.iter().map(|branch| branch.to_pending(root));
        let stack = &Vec::from_iter(branches.chain(with_node.then(|| self.current(lane, root))));
        let progress = Progress::new(
            counters,
            job.limits,
            &mut job.solutions[search.puzzle],
            None,
        );
        job.outcomes[search.puzzle] = job.lone.finish(root, stack, progress);
    }

    /// Frees a lane, and searches what it has left in the single kernel.
    ///
    /// It goes a branch at a time, since converting one costs as much as a guess, and a search with
    /// several solutions never comes to most of them.
    pub(super) fn search_alone(
        &mut self,
        lane: usize,
        counters: Counters,
        limits: &Limits,
        job: &mut BatchCall<'_>,
    ) -> Outcome {
        self.toggle_busy(lane);
        let search = &self.lanes[lane];
        let (root, mut outcome) = (&job.root(search.puzzle), counters.outcome(Stop::Exhausted));
        let solution = &mut job.solutions[search.puzzle];
        let branches = search.stack.iter().rev().map(|it| it.to_pending(root));
        for pending in once(self.current(lane, root)).chain(branches) {
            let progress = Progress::new(Counters::of(outcome), limits, solution, None);
            outcome = job.lone.finish(root, &[pending], progress);
            if outcome.stop != Stop::Exhausted {
                break;
            }
        }
        outcome
    }

    /// A lane's node, in the form that the single kernel takes.
    fn current(&self, lane: usize, root: &Frame) -> Pending<Frame> {
        Pending::whole(self.block.node(lane).to_frame(root))
    }
}
