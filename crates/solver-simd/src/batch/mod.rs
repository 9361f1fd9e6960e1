//! A batch: each lane of a block searches its own puzzle, and takes the next when it is done.
//!
//! Puzzles first pass through a block of their own, which reads and writes whole grids at once and
//! is all that easy puzzles need. The rest wait for a lane of the second block, where each lane has
//! a stack. A lane makes exactly the guesses that the single kernel would, so the single kernel can
//! take over at any point: it does when few lanes are busy, and when a search runs long.

mod hand_over;
mod lane;
mod sharing;

use sudoku_core::{Limits, Outcome, Stop};

use crate::block::{Block, Kernel, LaneSet, StepPlan};
use crate::escalation::{PLAIN_GUESSES, SPARSE_OPEN_CELLS};
use crate::frame::{CELLS, Frame};
use crate::lone::Lone;
use crate::node::{Cell, Node};
use crate::task::{Counters, Progress};
use lane::{Branch, Lane};
use sharing::Shared;

/// A puzzle that is solved here never costs a lane, so the first step waits for nearly all of them.
const FIRST_STEP: StepPlan = StepPlan {
    rounds: 4,
    unsettled_percent: 8,
    wants_digits: true,
    prefers_triples: false,
};
/// More rounds leave settled lanes idle, and fewer spend the time on transposing and choosing.
const SEARCH_STEP: StepPlan = StepPlan {
    rounds: 3,
    unsettled_percent: 35,
    wants_digits: true,
    prefers_triples: false,
};
/// A step costs the same however few lanes are busy. Below this the single kernel is faster.
const FEWEST_BUSY_PERCENT: usize = 45;

/// The puzzles of one call, and where their answers go.
pub struct BatchCall<'a> {
    pub puzzles: &'a [[u8; CELLS]],
    /// A candidate to strike from each puzzle, or empty.
    pub avoided: &'a [(usize, u8)],
    pub limits: &'a Limits,
    pub outcomes: &'a mut [Outcome],
    pub solutions: &'a mut [[u8; CELLS]],
    pub lone: &'a mut Lone,
}

impl BatchCall<'_> {
    /// A puzzle's candidates before any search.
    fn root(&self, puzzle: usize) -> Frame {
        let mut frame = Frame::of_givens(&self.puzzles[puzzle]);
        if let Some((cell, digit)) = self.avoided(puzzle) {
            frame.0[cell.number()] &= !digit;
        }
        frame
    }

    /// The cell in which a puzzle avoids a digit, and that digit as a set.
    #[inline]
    fn avoided(&self, puzzle: usize) -> Option<(Cell, u16)> {
        let &(cell, digit) = self.avoided.get(puzzle)?;
        (digit <= 9).then(|| (Cell::new(cell), 1 << (digit - 1)))
    }

    /// Answers a puzzle from the start, without the lanes.
    pub fn solve_alone(&mut self, puzzle: usize) {
        let (root, solution) = (self.root(puzzle), &mut self.solutions[puzzle]);
        let progress = Progress::new(Counters::default(), self.limits, solution, None);
        self.outcomes[puzzle] = self.lone.solve(&root, progress);
    }

    /// Records the outcome of a search that was held to [`BatchCall::guesses_in_lanes`]. If that stopped
    /// it, it starts again, since it has kept no whole stack to go on from.
    fn answer(&mut self, puzzle: usize, outcome: Outcome) {
        self.outcomes[puzzle] = outcome;
        if outcome.stop == Stop::GuessLimit {
            self.solve_alone(puzzle);
        }
    }

    /// The most guesses that lanes may make for one puzzle.
    fn guesses_in_lanes(&self) -> u64 {
        PLAIN_GUESSES.min(self.limits.guesses().unwrap_or(u64::MAX))
    }
}

/// A puzzle that its first step did not answer.
struct Waiting {
    puzzle: usize,
    node: Node,
    /// The cell to guess, if the node is at its fixed point.
    cell: Option<Cell>,
}

/// The blocks and stacks that batches run on.
pub struct Lanes {
    intake: Block,
    waiting: Vec<Waiting>,
    block: Block,
    lanes: Vec<Lane>,
    busy: LaneSet,
    shared: Vec<Shared>,
    most_guesses: u64,
}

impl Lanes {
    pub fn new(kernel: Kernel) -> Lanes {
        let block = Block::new(kernel);
        Lanes {
            intake: Block::new(kernel),
            waiting: Vec::new(),
            lanes: (0..block.lanes()).map(|_| Lane::default()).collect(),
            block,
            busy: LaneSet::default(),
            shared: Vec::new(),
            most_guesses: 0,
        }
    }

    /// Answers every puzzle of the job.
    pub fn run(&mut self, job: &mut BatchCall<'_>) {
        if job.avoided.is_empty() {
            self.intake.set_marks(None);
            self.block.set_marks(None);
        }
        self.shared.clear();
        self.most_guesses = job.guesses_in_lanes();
        let mut taken = 0;
        loop {
            self.fill_idle_lanes(&mut taken, job);
            if self.busy.len() < self.lanes.len() {
                self.share_with_idle_lanes(job);
            }
            if 100 * self.busy.len() < FEWEST_BUSY_PERCENT * self.lanes.len() {
                break;
            }
            self.step(job);
        }
        self.hand_over_all(job);
    }

    /// Starts a puzzle in each idle lane. `taken` counts the puzzles that have had their first step.
    fn fill_idle_lanes(&mut self, taken: &mut usize, job: &mut BatchCall<'_>) {
        for lane in self.idle().iter() {
            while !self.busy.contains(lane) {
                match self.waiting.pop() {
                    Some(waiting) => self.start(lane, &waiting, job),
                    None if *taken == job.puzzles.len() => return,
                    None => *taken = self.take_in(*taken, job),
                }
            }
        }
    }

    fn idle(&self) -> LaneSet {
        LaneSet::first(self.lanes.len()).without(self.busy)
    }

    /// Gives a block of puzzles their first step, and returns the index after the last.
    fn take_in(&mut self, first: usize, job: &mut BatchCall<'_>) -> usize {
        let end = job.puzzles.len().min(first + self.intake.lanes());
        let toggle_marks = |block: &mut Block| {
            for puzzle in first..end.min(job.avoided.len()) {
                if let Some(candidate) = job.avoided(puzzle) {
                    block.toggle_mark(puzzle - first, candidate);
                }
            }
        };
        toggle_marks(&mut self.intake);
        let settled = self.intake.start(&job.puzzles[first..end], FIRST_STEP);
        toggle_marks(&mut self.intake);

        for lane in settled.solved.iter() {
            self.intake
                .write_solution(lane, &mut job.solutions[first + lane]);
        }
        // Most are solved, and the others are overwritten.
        let mut solved = Counters::default();
        let stop = solved.count_solution(job.limits).err();
        job.outcomes[first..end].fill(solved.outcome(stop.unwrap_or(Stop::Exhausted)));
        for lane in settled.dead.iter() {
            job.outcomes[first + lane] = Outcome::new(0, Stop::Exhausted).with_work(0, 1);
        }
        let unanswered = LaneSet::first(end - first)
            .without(settled.solved)
            .without(settled.dead);
        self.waiting.extend(unanswered.iter().map(|lane| Waiting {
            puzzle: first + lane,
            node: self.intake.node(lane),
            cell: (settled.stuck.contains(lane)).then(|| self.intake.chosen_cell(lane)),
        }));
        end
    }

    fn start(&mut self, lane: usize, waiting: &Waiting, job: &mut BatchCall<'_>) {
        self.occupy(lane, waiting.puzzle, job);
        self.block.set_node(lane, &waiting.node);
        if let Some(cell) = waiting.cell {
            self.guess(lane, cell, job);
        }
    }

    #[inline]
    fn occupy(&mut self, lane: usize, puzzle: usize, job: &BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        (search.puzzle, search.avoided) = (puzzle, job.avoided(puzzle));
        (search.counters, search.shared) = (Counters::default(), None);
        search.stack.clear();
        self.toggle_busy(lane);
    }

    /// Makes an idle lane busy or a busy lane idle, and its pencil marks follow.
    #[inline]
    fn toggle_busy(&mut self, lane: usize) {
        self.busy.toggle(lane);
        if let Some(candidate) = self.lanes[lane].avoided {
            self.block.toggle_mark(lane, candidate);
        }
    }

    /// Propagates, and then moves on each lane that has settled.
    fn step(&mut self, job: &mut BatchCall<'_>) {
        let settled = self.block.propagate(self.busy, SEARCH_STEP);
        // One lane of a shared puzzle may release the others, hence the tests of `busy`.
        for lane in settled.dead.iter() {
            if self.busy.contains(lane) {
                self.lanes[lane].counters.dead_ends += 1;
                self.backtrack(lane, job);
            }
        }
        for lane in settled.solved.iter() {
            if self.busy.contains(lane) {
                self.solution(lane, job);
            }
        }
        for lane in settled.stuck.iter() {
            if self.busy.contains(lane) {
                self.guess(lane, self.block.chosen_cell(lane), job);
            }
        }
    }

    /// Tries the lowest digit of a cell, and leaves its other digits on the stack.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: Cell, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        let is_root = search.counters.guesses == 0 && search.shared.is_none();
        if is_root && is_refuted_root(&self.block.node(lane)) {
            search.counters.dead_ends += 1;
            return self.finish(lane, Stop::Exhausted, job);
        }
        if search.counters.guesses == self.most_guesses {
            return self.hand_over_long(lane, true, job);
        }
        search.counters.guesses += 1;
        let word = self.block.box_word(lane, cell);
        let avoided = search
            .avoided
            .map_or(0, |(at, digit)| digit * u16::from(at == cell));
        let digits = cell.candidates(word) & !avoided;
        let others = digits & (digits - 1);
        search.stack.push(Branch {
            next: self.block.node(lane),
            word,
            cell,
            digits: others,
        });
        let next = &mut search.stack.last_mut().expect("just pushed").next;
        next.0[cell.box_index()] = cell.with_lowest_digit(word, others);
        self.block
            .set_box_word(lane, cell, cell.with_lowest_digit(word, digits));
    }

    /// Goes on with the latest alternative. It is a guess unless it is its cell's last digit.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        let Some(branch) = search.stack.last_mut() else {
            return self.finish(lane, Stop::Exhausted, job);
        };
        let others = branch.digits & (branch.digits - 1);
        if others != 0 && search.counters.guesses == self.most_guesses {
            return self.hand_over_long(lane, false, job);
        }
        self.block.set_node(lane, &branch.next);
        if others == 0 {
            search.stack.pop();
        } else {
            branch.digits = others;
            branch.next.0[branch.cell.box_index()] =
                branch.cell.with_lowest_digit(branch.word, others);
            search.counters.guesses += 1;
        }
    }

    fn solution(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        let search = &mut self.lanes[lane];
        if let Some(shared) = search.shared {
            return self.shared_solution(shared.into(), lane, job);
        }
        if search.counters.solutions == 0 {
            self.block
                .write_solution(lane, &mut job.solutions[search.puzzle]);
        }
        match search.counters.count_solution(job.limits) {
            Ok(()) => self.backtrack(lane, job),
            Err(stop) => self.finish(lane, stop, job),
        }
    }

    fn finish(&mut self, lane: usize, stop: Stop, job: &mut BatchCall<'_>) {
        self.toggle_busy(lane);
        let search = &self.lanes[lane];
        match search.shared {
            None => job.outcomes[search.puzzle] = search.counters.outcome(stop),
            Some(shared) => self.finish_part(shared.into(), lane, job),
        }
    }
}

#[inline]
fn is_refuted_root(node: &Node) -> bool {
    node.open_cells() >= SPARSE_OPEN_CELLS && node.has_overfull_triad()
}
