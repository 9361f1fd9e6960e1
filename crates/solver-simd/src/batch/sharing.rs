//! Several lanes on one puzzle, once no puzzle is waiting for a lane.
//!
//! An idle lane takes the oldest alternative from a busy lane's stack. That cuts the search into
//! *parts*, which are kept in the order in which one lane would have come to them. Adding up their
//! counters in that order, as far as the last solution sought, gives what one lane would have
//! counted. So sharing changes no answer, no first solution and no counter.

use sudoku_core::Stop;

use super::{BatchCall, Lane, Lanes};
use crate::task::Counters;

/// Whether the search is likely to need its oldest alternative. Where solutions abound it ends long
/// before that, and such a search has a deep stack and seldom meets a dead end.
fn is_worth_sharing(search: &Lane) -> bool {
    const FEW: u64 = 8;
    let (depth, counters) = (search.stack.len() as u64, search.counters);
    let is_likely = match counters.solutions {
        0 => counters.dead_ends >= 2 && depth <= counters.dead_ends + FEW,
        1 => depth + FEW <= counters.dead_ends,
        _ => false,
    };
    // A part that has met no dead end may lead straight to the last solution sought.
    depth > 0 && (is_likely || search.shared.is_some() && counters.dead_ends > 0)
}

/// A puzzle that several lanes search.
pub struct Shared {
    puzzle: usize,
    /// The first is what the search did before it was shared.
    parts: Vec<SharedPart>,
    /// How many parts are running.
    running: usize,
    /// The guesses of all finished parts.
    guesses: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum SharedPart {
    Running {
        lane: usize,
    },
    /// It has at most one solution. If that can be the last one sought, the part ends with it.
    Finished(Counters),
}

impl Shared {
    fn position(&self, lane: usize) -> usize {
        let found = self
            .parts
            .iter()
            .position(|part| *part == SharedPart::Running { lane });
        found.expect("a lane that shares a puzzle has a part of it")
    }
}

impl Lanes {
    /// Gives each idle lane an alternative of a busy one, as far as there are any.
    pub(super) fn share_with_idle_lanes(&mut self, job: &mut BatchCall<'_>) {
        let mut idle = self.idle().iter();
        for giver in self.busy.iter() {
            if self.busy.contains(giver) && is_worth_sharing(&self.lanes[giver]) {
                let Some(taker) = idle.next() else { return };
                self.share(giver, taker, job);
            }
        }
    }

    fn share(&mut self, giver: usize, taker: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[giver];
        let (puzzle, oldest) = (search.puzzle, search.stack.remove(0));
        let index = *search.shared.get_or_insert_with(|| {
            let so_far = std::mem::take(&mut search.counters);
            self.shared.push(Shared {
                puzzle,
                parts: vec![
                    SharedPart::Finished(so_far),
                    SharedPart::Running { lane: giver },
                ],
                running: 1,
                guesses: so_far.guesses,
            });
            (self.shared.len() - 1) as u16
        });
        let shared = &mut self.shared[usize::from(index)];
        let after_giver = shared.position(giver) + 1;
        shared
            .parts
            .insert(after_giver, SharedPart::Running { lane: taker });
        shared.running += 1;
        self.occupy(taker, puzzle, job);
        self.lanes[taker].shared = Some(index);
        self.lanes[taker].stack.push(oldest);
        self.backtrack(taker, job);
    }

    /// Ends a lane's part at its solution, and starts a new part with the rest of its stack.
    pub(super) fn shared_solution(&mut self, index: usize, lane: usize, job: &mut BatchCall<'_>) {
        let shared = &mut self.shared[index];
        let at = shared.position(lane);
        let is_solution =
            |part: &SharedPart| matches!(part, SharedPart::Finished(it) if it.solutions > 0);
        if !shared.parts[..at].iter().any(is_solution) {
            self.block
                .write_solution(lane, &mut job.solutions[shared.puzzle]);
        }
        let mut counters = std::mem::take(&mut self.lanes[lane].counters);
        counters.solutions = 1;
        shared.guesses += counters.guesses;
        shared.parts.insert(at, SharedPart::Finished(counters));
        // The lane's own counters have just started again, so only this total can stop it.
        if shared.guesses > self.most_guesses {
            return self.start_again_alone(index, job);
        }

        let mut solutions = (0..shared.parts.len()).filter(|&at| is_solution(&shared.parts[at]));
        let sought = usize::try_from(job.limits.solutions()).unwrap_or(usize::MAX);
        if let Some(last) = solutions.nth(sought - 1) {
            self.drop_parts(index, last + 1);
        }
        if self.busy.contains(lane) {
            self.backtrack(lane, job);
        } else if self.shared[index].running == 0 {
            self.add_up(index, job);
        }
    }

    /// Records that a lane has searched all of its part.
    pub(super) fn finish_part(&mut self, index: usize, lane: usize, job: &mut BatchCall<'_>) {
        let (shared, counters) = (&mut self.shared[index], self.lanes[lane].counters);
        let at = shared.position(lane);
        // Joining finished neighbours keeps the list short, and so quick to search.
        match &mut shared.parts[at - 1..] {
            [_, _, SharedPart::Finished(next), ..] => next.add(counters),
            [SharedPart::Finished(previous), ..] if previous.solutions == 0 => {
                previous.add(counters)
            }
            _ => shared.parts.insert(at + 1, SharedPart::Finished(counters)),
        }
        shared.parts.remove(at);
        shared.guesses += counters.guesses;
        shared.running -= 1;
        if shared.running == 0 || shared.guesses > self.most_guesses {
            self.add_up(index, job);
        }
    }

    /// Answers a puzzle from its parts. The single kernel finishes those that are running.
    pub(super) fn add_up(&mut self, index: usize, job: &mut BatchCall<'_>) {
        let limits = job.limits.clone().with_guesses(self.most_guesses);
        let (mut total, mut stop) = (Counters::default(), Stop::Exhausted);
        let mut done = 0;
        while stop == Stop::Exhausted && done < self.shared[index].parts.len() {
            match self.shared[index].parts[done] {
                SharedPart::Running { lane } => {
                    total.add(self.lanes[lane].counters);
                    if total.guesses > self.most_guesses {
                        stop = Stop::GuessLimit;
                        break;
                    }
                    let outcome = self.search_alone(lane, total, &limits, job);
                    (total, stop) = (Counters::of(outcome), outcome.stop);
                }
                SharedPart::Finished(counters) => total.add(counters),
            }
            done += 1;
            if total.guesses > self.most_guesses {
                stop = Stop::GuessLimit;
            } else if total.solutions == limits.solutions() {
                stop = Stop::SolutionLimit;
            }
        }
        self.drop_parts(index, done);
        job.answer(self.shared[index].puzzle, total.outcome(stop));
    }

    pub(super) fn start_again_alone(&mut self, index: usize, job: &mut BatchCall<'_>) {
        self.drop_parts(index, 0);
        job.solve_alone(self.shared[index].puzzle);
    }

    /// Forgets the parts from `first` on, and frees their lanes.
    fn drop_parts(&mut self, index: usize, first: usize) {
        for part in self.shared[index].parts.split_off(first) {
            if let SharedPart::Running { lane } = part {
                self.shared[index].running -= 1;
                self.toggle_busy(lane);
            }
        }
    }
}
