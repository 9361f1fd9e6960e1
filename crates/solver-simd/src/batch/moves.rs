//! What a lane does once it has settled: it guesses, backtracks or finishes.
//!
//! The usual moves change only a lane's numbers, so all the lanes make them together.

use sudoku_core::Stop;

use super::{BatchCall, Lanes};
use crate::block::{LaneSet, Settled};
use crate::escalation::EARLY_DEAD_ENDS;

impl Lanes {
    pub(super) fn move_on(&mut self, settled: &Settled, job: &mut BatchCall<'_>) {
        settled.dead.add_to(&mut self.searches.dead_ends, 1);
        let searches = &*self.searches;
        let due = settled.dead.without(searches.shared).filter(|lane| {
            (searches.dead_ends[lane] == EARLY_DEAD_ENDS as u16)
                & (searches.tops[lane] != searches.bottoms[lane])
        });
        due.for_each(|lane| self.strike_subsets(lane, job));
        let go_on = self.count_solutions(settled.solved, job);
        self.backtrack_all(settled.dead.and(self.busy).or(go_on), job);
        self.searches.many_ways = self.searches.many_ways.or(settled.many_ways);
        self.guess_all(settled.stuck, job);
    }

    /// Strikes from a lane's stack what the hidden subsets of its root rule out.
    fn strike_subsets(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let origin = job.origin(self.searches.puzzles[lane], &self.roots[lane]);
        let Some(allowed) = job.lone.subsets(&origin) else {
            return;
        };
        // A node lists the digits that its guess has left to try, and the triads do not change those.
        if self.searches.many_ways.contains(lane) {
            return self.hand_over_long(lane, None, Some(&allowed.cells), job);
        }
        for slot in self.stack(lane) {
            self.nodes[slot].keep_only(&allowed.node);
        }
    }

    /// Lets each of these lanes [`guess`](Lanes::guess).
    fn guess_all(&mut self, lanes: LaneSet, job: &mut BatchCall<'_>) {
        let searches = &mut *self.searches;
        let last = job.guesses_in_lanes().saturating_sub(1);
        // Zero wraps, so one comparison finds the first guess and the last that lanes may make.
        let unusual = lanes.filter(|lane| searches.guesses[lane].wrapping_sub(1) >= last);
        let others = lanes.without(unusual);
        others.add_to(&mut searches.guesses, 1);
        others.add_to(&mut searches.tops, self.kernel.lanes() as u16);
        unusual.for_each(|lane| self.guess(lane, job));
    }

    /// Keeps the top node as an alternative, and lets the next step make its guess.
    #[inline(always)]
    pub(super) fn guess(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let searches = &mut *self.searches;
        let node = &self.nodes[usize::from(searches.tops[lane])];
        if searches.guesses[lane] == 0 && !searches.shared.contains(lane) {
            self.roots[lane] = *node;
        }
        if searches.guesses[lane] == job.guesses_in_lanes() {
            let current = Some(*node);
            return self.hand_over_long(lane, current, None, job);
        }
        searches.guesses[lane] += 1;
        searches.tops[lane] += self.kernel.lanes() as u16;
    }

    /// Lets each of these lanes go on with its latest alternative, or finish. Every lane's next
    /// step then starts from its top slot, so this must come before the guesses.
    fn backtrack_all(&mut self, lanes: LaneSet, job: &mut BatchCall<'_>) {
        let searches = &mut *self.searches;
        let ended = lanes.filter(|lane| searches.tops[lane] == searches.bottoms[lane]);
        let lanes = lanes.without(ended);
        searches.resumed = lanes;
        let down = (self.kernel.lanes() as u16).wrapping_neg();
        lanes.add_to(&mut searches.tops, down);
        searches.sources = searches.tops;
        (lanes.and(searches.many_ways)).for_each(|lane| self.guess_again(lane, job));
        ended.for_each(|lane| self.finish(lane, Stop::Exhausted, job));
    }

    /// If a lane has resumed a guess that still has two ways to go, takes one and keeps the other.
    #[inline]
    pub(super) fn guess_again(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let searches = &mut *self.searches;
        let node = &mut self.nodes[usize::from(searches.tops[lane])];
        if node.has_two_more() {
            searches.resumed.toggle(lane);
            searches.tops[lane] += self.kernel.lanes() as u16;
            if searches.guesses[lane] == job.guesses_in_lanes() {
                return self.hand_over_long(lane, None, None, job);
            }
            searches.guesses[lane] += 1;
            node.take_next();
        }
    }

    /// Counts a solution in each of these lanes, and returns those that search on.
    fn count_solutions(&mut self, lanes: LaneSet, job: &mut BatchCall<'_>) -> LaneSet {
        let searches = &mut *self.searches;
        lanes.add_to(&mut searches.solutions, 1);
        let (own, sought) = (lanes.without(searches.shared), job.limits.solutions());
        let node = |lane: usize| &self.nodes[usize::from(searches.tops[lane])];
        let have_one = own.filter(|lane| searches.solutions[lane] == 1);
        have_one.for_each(|lane| self.solved.push(node(lane), searches.puzzles[lane]));
        let sought = u16::try_from(sought).unwrap_or(u16::MAX);
        let have_enough = own.filter(|lane| searches.solutions[lane] == sought);
        have_enough.for_each(|lane| self.finish(lane, Stop::SolutionLimit, job));
        (lanes.without(own)).for_each(|lane| self.add_solution(lane, job));
        lanes.and(self.busy)
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, stop: Stop, job: &mut BatchCall<'_>) {
        self.toggle_busy(lane, job);
        if self.searches.shared.contains(lane) {
            self.add_part(lane, job);
        } else {
            job.outcomes[self.searches.puzzles[lane]] = self.searches.counters(lane).outcome(stop);
        }
    }
}
