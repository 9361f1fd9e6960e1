//! Attempts at a search. One that takes too many guesses is given up for a better prepared one.

use sudoku_core::{Observer, Search, Stop};

use crate::board::Conflict;
use crate::digits::Digits;

/// The guesses allowed with the rules alone. Most puzzles need fewer, and take less time than
/// working out what the rules imply.
pub(crate) const PLAIN_GUESSES: u64 = 20;
/// The guesses allowed before every option is rated, which takes about as long as these do.
pub(crate) const UNRATED_GUESSES: u64 = 500;
/// With this many solutions, an attempt goes on to its end.
const MAX_REMEMBERED: usize = 32;

/// Why an attempt ended before its tree did.
pub(crate) enum Interruption {
    Stop(Stop),
    /// The root has no solution.
    Conflict,
    OutOfGuesses,
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Interruption {
        Interruption::Stop(stop)
    }
}

impl From<Conflict> for Interruption {
    fn from(_: Conflict) -> Interruption {
        Interruption::Conflict
    }
}

pub(crate) type Attempted = Result<(), Interruption>;

/// Takes in some work, in the units of [`Search::work`], and fails once the search must stop.
pub(crate) type Work<'a> = &'a mut dyn FnMut(u64) -> Result<(), Stop>;

/// Counts the guesses of the current attempt, and reports each solution once over all of them.
pub(crate) struct Attempts<'s, 'a, O> {
    pub search: &'s mut Search<'a, O>,
    pub guesses_left: u64,
    found: Vec<Vec<Digits>>,
}

impl<'s, 'a, O: Observer> Attempts<'s, 'a, O> {
    pub fn new(search: &'s mut Search<'a, O>) -> Self {
        Attempts {
            search,
            guesses_left: 0,
            found: Vec::new(),
        }
    }

    #[inline]
    pub fn guess(&mut self) -> Attempted {
        if self.guesses_left == 0 && self.found.len() < MAX_REMEMBERED {
            return Err(Interruption::OutOfGuesses);
        }
        self.guesses_left = self.guesses_left.saturating_sub(1);
        // There is no trace, which alone would ask what was guessed.
        Ok(self.search.guess(0, 0)?)
    }

    pub fn report(&mut self, cells: &[Digits]) -> Attempted {
        if self.found.iter().any(|earlier| earlier == cells) {
            return Ok(());
        }
        if self.found.len() < MAX_REMEMBERED {
            self.found.push(cells.to_vec());
        }
        let write = |grid: &mut [u8]| {
            grid.iter_mut()
                .zip(cells)
                .for_each(|(cell, it)| *cell = it.trailing_zeros() as u8 + 1)
        };
        Ok(self.search.solution(write)?)
    }
}

/// Whether an attempt has finished the search.
pub(crate) fn has_finished(attempt: Attempted) -> Result<bool, Interruption> {
    match attempt {
        Err(Interruption::OutOfGuesses) => Ok(false),
        ended => ended.map(|()| true),
    }
}
