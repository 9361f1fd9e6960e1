//! How much search a puzzle takes, counted in the guesses of one fixed engine.

use sudoku_core::{Grid, Isomorph, Limits, Solver, find_clash};

use crate::random::Random;
use crate::removal::Removal;

/// The guesses are summed over this many isomorphs, since one can take hundreds of times another's.
const ISOMORPHS: u64 = 16;
/// For each isomorph. It keeps the count for a large grid to a fraction of a second.
const MAX_GUESSES: u64 = 5000;
/// Propagation refutes most wrong clues, and those cost little to try.
const WRONG_CLUES_TRIED: usize = 64;

pub(crate) struct GuessCounter {
    solver: Box<dyn Solver>,
    limits: Limits,
    solution: Vec<u8>,
}

impl GuessCounter {
    pub(crate) fn new(solver: Box<dyn Solver>, limits: &Limits) -> GuessCounter {
        GuessCounter {
            solver,
            limits: limits.clone().with_solutions(2).with_guesses(MAX_GUESSES),
            solution: Vec::new(),
        }
    }

    /// The guesses over random isomorphs. It stops short once they are far behind `to_beat`.
    pub(crate) fn guesses(&mut self, puzzle: &Grid, to_beat: u64, random: &mut Random) -> u64 {
        self.solution.resize(puzzle.cells().len(), 0);
        let seed = random.seed();
        let mut total = 0;
        for done in 1..=ISOMORPHS {
            let image = Isomorph::random(puzzle.shape(), seed, done).apply(puzzle.as_puzzle());
            let outcome = self
                .solver
                .solve(image.as_puzzle(), &self.limits, &mut self.solution);
            total += outcome.guesses;
            // Most puzzles are far easier than the best so far, and show it at once.
            let expected = to_beat * done / ISOMORPHS;
            if total < expected * done / (done + 2) {
                break;
            }
        }
        total
    }

    /// The removal's puzzle with a wrong clue added: of those tried, the hardest to refute.
    pub(crate) fn with_wrong_clue(
        &mut self,
        removal: &Removal<'_>,
        random: &mut Random,
    ) -> Option<Grid> {
        let side = removal.puzzle.shape().side() as u8;
        let mut wrong_clues: Vec<(usize, u8)> = removal
            .holes()
            .flat_map(|cell| (1..=side).map(move |digit| (cell, digit)))
            .filter(|&(cell, digit)| digit != removal.solution.cells()[cell])
            .collect();
        random.shuffle(&mut wrong_clues);
        let wrong_puzzles = wrong_clues.into_iter().filter_map(|(cell, digit)| {
            let mut wrong = removal.puzzle.clone();
            wrong.set(cell, digit);
            find_clash(wrong.as_puzzle()).is_none().then_some(wrong)
        });
        let (mut best, mut most) = (None, 0);
        for wrong in wrong_puzzles.take(WRONG_CLUES_TRIED) {
            let guesses = self.guesses(&wrong, most.max(ISOMORPHS), random);
            if guesses >= most {
                (best, most) = (Some(wrong), guesses);
            }
        }
        best
    }
}
