//! The batch kernel: each lane searches its own puzzle, and takes the next when it is done.

use sudoku_core::{Batch, Limits, Outcome, Stop, set_bits};

use crate::board::Board;
use crate::escalation;
use crate::frame::{CELLS, Frame};
use crate::single::Single;
use crate::task::Task;
use crate::vector::PuzzleLanes;

/// A longer search leaves its lane for the single kernel, which watches the clock and the cancel flag.
const MAX_GUESSES_IN_LANE: u64 = 512;

/// With this few puzzles left, the single kernel is faster than lanes that are mostly idle.
const MAX_LANES_TO_HAND_OVER: u32 = 12;

/// The puzzles of one call, and where their answers go.
pub struct Job<'a> {
    pub puzzles: Batch<'a>,
    /// A candidate to strike from each puzzle, or empty.
    pub avoided: &'a [(usize, u8)],
    pub limits: &'a Limits,
    pub outcomes: &'a mut [Outcome],
    pub solutions: &'a mut [[u8; CELLS]],
    pub single: &'a mut Single,
}

/// A task, and which puzzle of the job it is.
pub struct Lane {
    task: Task,
    puzzle: usize,
}

impl Lane {
    pub fn new() -> Lane {
        Lane {
            task: Task::new(),
            puzzle: 0,
        }
    }

    #[inline(always)]
    fn start(&mut self, job: &Job<'_>, puzzle: usize) {
        self.puzzle = puzzle;
        let frame = self.task.restart();
        frame.set_givens(job.puzzles.get(puzzle));
        if let Some(&(cell, digit)) = job.avoided.get(puzzle) {
            frame.0[..CELLS][cell] &= !(1 << (digit - 1));
        }
    }

    /// Tries the lowest digit of a cell, and leaves its other digits on the stack.
    #[inline(always)]
    fn guess(&mut self, cell: usize, limits: &Limits) -> Result<(), Stop> {
        self.task.counters.count_guess(limits)?;
        let frame = *self.task.top();
        let others = frame.0[cell] & (frame.0[cell] - 1);
        self.task.top().0[cell] = others;
        self.task.stack.push(frame);
        self.task.top().0[cell] ^= others;
        Ok(())
    }

    #[inline(always)]
    fn dead_end(&mut self) -> Result<(), Stop> {
        self.task.counters.dead_ends += 1;
        self.pop()?;
        if escalation::is_due(&self.task.counters) {
            escalation::escalate(&mut self.task.stack, &self.task.counters, |&frame| frame);
            if self.task.stack.is_empty() {
                self.task.stack.push(Frame::BLANK);
                return Err(Stop::Exhausted);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn solution(&mut self, job: &mut Job<'_>) -> Result<(), Stop> {
        if self.task.counters.solutions == 0 {
            self.task
                .top()
                .write_solution(&mut job.solutions[self.puzzle]);
        }
        self.task.counters.count_solution(job.limits)?;
        self.pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<(), Stop> {
        if self.task.stack.len() == 1 {
            return Err(Stop::Exhausted);
        }
        self.task.stack.pop();
        Ok(())
    }

    /// Records the outcome if the search has stopped, and says whether it has.
    #[inline(always)]
    fn record(&self, step: Result<(), Stop>, job: &mut Job<'_>) -> bool {
        if let Err(stop) = step {
            job.outcomes[self.puzzle] = self.task.counters.outcome(stop);
        }
        step.is_err()
    }

    fn finish_alone(&self, job: &mut Job<'_>) {
        job.outcomes[self.puzzle] = job.single.finish(
            &self.task,
            job.limits,
            &mut job.solutions[self.puzzle],
            None,
        );
    }
}

/// Answers every puzzle of the job. `lanes` grows to `N`.
#[inline(always)]
pub fn run<V: PuzzleLanes<N>, const N: usize>(lanes: &mut Vec<Lane>, job: &mut Job<'_>) {
    lanes.resize_with(N, Lane::new);
    let lanes: &mut [Lane; N] = lanes.first_chunk_mut().expect("resized above");
    let all_lanes = u32::MAX >> (32 - N);
    let mut board = Board::<V, N>::new();
    let mut waiting = 0..job.outcomes.len();
    let mut live = 0;
    loop {
        for (lane, puzzle) in set_bits(all_lanes & !live).zip(&mut waiting) {
            lanes[lane].start(job, puzzle);
            live |= 1 << lane;
        }
        if live.count_ones() <= MAX_LANES_TO_HAND_OVER.min(3 * N as u32 / 4) {
            return set_bits(live).for_each(|lane| lanes[lane].finish_alone(job));
        }
        live &= !advance(&mut board, lanes, live, job);
    }
}

/// Propagates, then moves on each lane that has settled. Returns the lanes that are done.
#[inline(always)]
fn advance<V: PuzzleLanes<N>, const N: usize>(
    board: &mut Board<V, N>,
    lanes: &mut [Lane; N],
    live: u32,
    job: &mut Job<'_>,
) -> u32 {
    let mut frames = lanes.each_mut().map(|lane| lane.task.top());
    board.load(&frames);
    let settled = board.propagate(live);
    board.store(&mut frames);

    let mut done = 0;
    if settled.stuck != 0 {
        let cells = board.choose();
        for index in set_bits(settled.stuck) {
            let lane = &mut lanes[index];
            if lane.task.counters.guesses == MAX_GUESSES_IN_LANE {
                lane.finish_alone(job);
                done |= 1 << index;
            } else {
                let step = lane.guess(usize::from(cells[index]), job.limits);
                done |= u32::from(lane.record(step, job)) << index;
            }
        }
    }
    for index in set_bits(settled.dead) {
        let step = lanes[index].dead_end();
        done |= u32::from(lanes[index].record(step, job)) << index;
    }
    for index in set_bits(settled.solved) {
        let step = lanes[index].solution(job);
        done |= u32::from(lanes[index].record(step, job)) << index;
    }
    done
}
