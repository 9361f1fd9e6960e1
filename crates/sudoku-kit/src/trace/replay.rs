//! A board and its counts, rebuilt from the steps of a search.

use sudoku_core::{Engine, Outcome, Shape, Step, Stop};

use crate::Puzzle;

/// What a cell of a [`Replay`] holds, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellState {
    /// Nothing yet.
    Blank,
    /// A digit of the puzzle.
    Given(u8),
    /// A digit that the solver is trying.
    Guessed(u8),
    /// A digit that follows from the givens and the guesses.
    Deduced(u8),
    /// Nothing, since the step with this number took its digit back.
    Retreated(u64),
}

impl CellState {
    /// The digit, or 0 if there is none.
    pub fn digit(self) -> u8 {
        match self {
            CellState::Given(it) | CellState::Guessed(it) | CellState::Deduced(it) => it,
            CellState::Blank | CellState::Retreated(_) => 0,
        }
    }
}

/// How many steps there have been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepCounts {
    /// Of every kind.
    pub steps: u64,
    /// [`Step::Guess`].
    pub guesses: u64,
    /// [`Step::Deduce`].
    pub deductions: u64,
    /// [`Step::Retreat`].
    pub retreats: u64,
    /// [`Step::DeadEnd`].
    pub dead_ends: u64,
    /// [`Step::Solution`].
    pub solutions: u64,
}

/// The state of a search after some of its steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    pub(super) engine: Engine,
    end: Option<Outcome>,
    /// The givens that the search started from.
    pub puzzle: Puzzle,
    /// The board, in reading order.
    pub cells: Vec<CellState>,
    /// The steps so far.
    pub counts: StepCounts,
    /// The latest of them.
    pub last_step: Option<Step>,
    /// The board when it first held a solution.
    pub first_solution: Option<Vec<CellState>>,
    /// The `segment` solver's pivot cells. The last is the one that it is working on.
    pub pivots: Vec<usize>,
    /// The ways left to fill that pivot's segment, if they are few enough to list.
    pub batches: Option<u64>,
}

impl Replay {
    pub(super) fn new(engine: Engine, puzzle: Puzzle) -> Replay {
        let state = |&digit| match digit {
            0 => CellState::Blank,
            _ => CellState::Given(digit),
        };
        Replay {
            engine,
            end: None,
            cells: puzzle.cells().iter().map(state).collect(),
            puzzle,
            counts: StepCounts::default(),
            last_step: None,
            first_solution: None,
            pivots: Vec::new(),
            batches: None,
        }
    }

    pub(super) fn apply(&mut self, step: Step) {
        let counts = &mut self.counts;
        counts.steps += 1;
        match step {
            Step::Guess { cell, digit } => {
                counts.guesses += 1;
                self.cells[cell] = CellState::Guessed(digit);
            }
            Step::Deduce { cell, digit } => {
                counts.deductions += 1;
                self.cells[cell] = CellState::Deduced(digit);
            }
            Step::Retreat { cell } => {
                counts.retreats += 1;
                self.cells[cell] = CellState::Retreated(counts.steps);
            }
            Step::DeadEnd => counts.dead_ends += 1,
            Step::Solution => {
                counts.solutions += 1;
                self.first_solution
                    .get_or_insert_with(|| self.cells.clone());
            }
            Step::Segment { pivot, batches } => {
                // Pivots share no house, so one that shares a house with this has been replaced.
                let shape = self.puzzle.shape();
                self.pivots.retain(|&old| !share_a_house(shape, old, pivot));
                self.pivots.push(pivot);
                self.batches = batches;
            }
            _ => {}
        }
        self.last_step = Some(step);
    }

    /// Ends with the solver's own outcome or, if it was cut short, with what its steps prove.
    pub(super) fn finish(&mut self, outcome: Option<Outcome>) {
        self.end = outcome.or(Some(self.outcome()));
    }

    /// The name of the solver.
    pub fn solver(&self) -> &str {
        self.engine.name()
    }

    /// Whether no step is to come.
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// What the search has proved. It reads as cancelled until the solver itself has stopped.
    pub fn outcome(&self) -> Outcome {
        let so_far = Outcome::new(self.counts.solutions, Stop::Cancelled);
        (self.end).unwrap_or(so_far.with_work(self.counts.guesses, self.counts.dead_ends))
    }

    /// Whether this cell is not a given, and shares a house with the current pivot.
    pub fn is_in_segment(&self, cell: usize) -> bool {
        let is_near = |&pivot| share_a_house(self.puzzle.shape(), cell, pivot);
        self.puzzle.cells()[cell] == 0 && self.pivots.last().is_some_and(is_near)
    }
}

fn share_a_house(shape: Shape, cell: usize, other: usize) -> bool {
    let theirs = shape.houses_of(other);
    (shape.houses_of(cell).iter()).any(|house| theirs.contains(house))
}
