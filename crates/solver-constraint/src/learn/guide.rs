//! Guessing by [`Beliefs`], in turns with the plain search.
//!
//! Likely placements lead to a solution in a small fraction of the conflicts that activity alone
//! takes, but they are slow to prove that there is none. So the two take turns. The shallower the
//! plain search meets its conflicts, the sooner it will finish, and the longer its turns are.

use sudoku_core::Shape;

use super::activity::Activity;
use super::beliefs::Beliefs;
use super::formula::Formula;
use super::literal::Literal;
use super::trail::Trail;

/// The conflicts before the first guided turn. Most searches end sooner, and pay nothing.
const FIRST_TURN: u64 = 1500;
/// The conflicts of a guided turn, and the fewest of a plain one.
const TURN: u64 = 30;
/// The mean depth of its conflicts, in half levels, at which a plain turn is as short as a guided
/// one. It is twice as long for each half level less.
const EVEN_DEPTH: u64 = 23;
/// The same once a solution is known, since most often the task is then to prove it the only one.
const EVEN_DEPTH_WHEN_SOLVED: u64 = 27;
/// Rounds of messages before a guess, and before the first of a turn, when they are further off.
const ROUNDS: usize = 2;
const FIRST_ROUNDS: usize = 10;
/// What a conflict is worth beside the next, for the guided search's activity.
const DECAY: f32 = 0.995;

pub(crate) struct Guide {
    shape: Shape,
    /// Made at the first guided turn. The activity is apart from the plain search's, so that each
    /// resumes where it left off.
    state: Option<(Beliefs, Activity)>,
    is_guiding: bool,
    /// The conflicts of this turn, and the sum of their depths.
    conflicts: u64,
    depths: u64,
    rounds: usize,
}

impl Guide {
    pub fn new(shape: Shape) -> Guide {
        Guide {
            shape,
            state: None,
            is_guiding: false,
            conflicts: 0,
            depths: 0,
            rounds: 0,
        }
    }

    pub(super) fn has_started(&self) -> bool {
        self.state.is_some()
    }

    /// Counts a conflict under this many guesses. If it came in a guided turn, this returns the
    /// activity that it goes to.
    pub(super) fn note_conflict(&mut self, depth: usize) -> Option<&mut Activity> {
        self.conflicts += 1;
        self.depths += depth as u64;
        let (_, activity) = self.state.as_mut().filter(|_| self.is_guiding)?;
        Some(activity)
    }

    /// Starts the other search's turn if that is due, and says whether it did.
    pub(super) fn change_turns(&mut self, formula: &Formula, is_solved: bool) -> bool {
        let length = match (self.has_started(), self.is_guiding) {
            (false, _) => FIRST_TURN,
            (true, true) => TURN,
            (true, false) => {
                let even = [EVEN_DEPTH, EVEN_DEPTH_WHEN_SOLVED][usize::from(is_solved)];
                TURN << even.saturating_sub(2 * self.depths / self.conflicts.max(1))
            }
        };
        if self.conflicts < length {
            return false;
        }
        self.state.get_or_insert_with(|| {
            let mut activity = Activity::default();
            activity.load(formula, DECAY);
            (Beliefs::new(self.shape, &formula.placements), activity)
        });
        (self.conflicts, self.depths, self.rounds) = (0, 0, FIRST_ROUNDS);
        self.is_guiding = !self.is_guiding;
        true
    }

    /// In a guided turn, the open placement that is both likely and active, if any is open.
    pub(super) fn best(&mut self, trail: &Trail) -> Option<Literal> {
        let (beliefs, activity) = self.state.as_mut().filter(|_| self.is_guiding)?;
        beliefs.update(trail, std::mem::replace(&mut self.rounds, ROUNDS));
        // The constant keeps the weights clear of subnormal numbers, which are slow.
        let weight = |(literal, chance): (Literal, f32)| (literal, chance * chance * chance + 1e-8);
        activity.best_weighted(beliefs.probabilities().map(weight))
    }
}
