//! What a technique's search returns.

use sudoku_core::House;

use super::chains::{Claim, Fact, Level};
use super::{Score, Technique};
use crate::words::Words;
use crate::{Candidate, Deduction};

/// A use of a technique. It is put into words only if a hint asks.
pub struct Found {
    pub technique: Technique,
    pub score: Score,
    /// One at most, unless a rating takes several chains together.
    pub placements: Vec<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub evidence: Evidence,
}

pub enum Evidence {
    Deduction(Deduction),
    Pattern {
        house: House,
        cells: Vec<usize>,
        reason: Box<dyn FnOnce(&Words<'_>) -> String>,
    },
    /// The links in order, with the first again at the end.
    Cycle(Vec<Fact>),
    Chains(Level, Claim),
}

impl Found {
    /// A pattern with no move yet.
    pub fn pattern(
        (technique, score): (Technique, Score),
        house: House,
        cells: impl IntoIterator<Item = usize>,
        reason: impl FnOnce(&Words<'_>) -> String + 'static,
    ) -> Found {
        let (cells, reason) = (cells.into_iter().collect(), Box::new(reason));
        Found::new(
            technique,
            score,
            Evidence::Pattern {
                house,
                cells,
                reason,
            },
        )
    }

    /// Evidence with no move yet.
    pub fn new(technique: Technique, score: Score, evidence: Evidence) -> Found {
        Found {
            technique,
            score,
            placements: Vec::new(),
            eliminations: Vec::new(),
            evidence,
        }
    }

    pub fn placing(mut self, placement: Candidate) -> Found {
        self.placements.push(placement);
        self
    }

    pub fn removing(mut self, eliminations: impl IntoIterator<Item = Candidate>) -> Found {
        self.eliminations.extend(eliminations);
        self
    }
}
