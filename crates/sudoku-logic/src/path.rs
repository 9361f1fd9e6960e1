//! The path of hints: the simplest step at each turn.

use crate::techniques::{hidden_single, naked_single};
use crate::{Board, Candidate, Deduction, Technique};

impl Board {
    /// The simplest use of the easiest technique that makes progress, if any does.
    pub fn next_deduction(&self) -> Option<Deduction> {
        (Technique::CLASSIC.iter()).find_map(|technique| technique.find_simplest(self))
    }

    /// Finds and applies the [next deduction](Board::next_deduction). Along a path this is the
    /// faster way, as each search skips what has not changed since the last.
    pub fn advance(&mut self) -> Option<Deduction> {
        let deduction = Technique::CLASSIC.iter().find_map(|&technique| {
            technique.narrow(self);
            let simplest = technique.find_simplest(self);
            if simplest.is_none() {
                self.finish(technique.search_number());
            }
            simplest
        })?;
        self.apply(&deduction);
        Some(deduction)
    }

    /// Like [`advance`](Board::advance) if the next deduction is a single, and faster, as it builds
    /// no [`Deduction`]. Otherwise it changes nothing.
    pub fn place_single(&mut self) -> Option<(Technique, Candidate)> {
        let (technique, single) = match hidden_single::first(self) {
            Some((single, _)) => (Technique::HiddenSingle, single),
            None => (Technique::NakedSingle, naked_single::first(self)?),
        };
        self.place(single);
        Some((technique, single))
    }
}
