//! What a technique's search returns.

use sudoku_core::House;

use super::chains::Proof;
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

/// Puts into words why a move is right.
type Explain = Box<dyn FnOnce(&Words<'_>) -> String>;

pub enum Evidence {
    Deduction(Deduction),
    /// Some cells, and the house in which to look for them.
    Pattern(House, Vec<usize>, Explain),
    Chains(Proof),
}

impl From<Proof> for Found {
    fn from(proof: Proof) -> Found {
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        let (technique, score) = match &proof {
            Proof::Cycle(cycle) => {
                eliminations.clone_from(&cycle.eliminations);
                (cycle.technique(), cycle.rank().0)
            }
            Proof::Claims(level, claims) => {
                for fact in claims.iter().map(|claim| claim.conclusion) {
                    match fact.is_on {
                        true => placements.push(fact.candidate()),
                        false => eliminations.push(fact.candidate()),
                    }
                }
                (claims[0].technique(*level), claims[0].score)
            }
        };
        let found = Found::new(technique, score, Evidence::Chains(proof));
        found.placing(placements).removing(eliminations)
    }
}

impl Found {
    /// A pattern with no move yet.
    pub fn pattern(
        (technique, score): (Technique, Score),
        house: House,
        cells: impl IntoIterator<Item = usize>,
        reason: impl FnOnce(&Words<'_>) -> String + 'static,
    ) -> Found {
        let evidence = Evidence::Pattern(house, Vec::from_iter(cells), Box::new(reason));
        Found::new(technique, score, evidence)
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

    pub fn placing(mut self, placements: impl IntoIterator<Item = Candidate>) -> Found {
        self.placements.extend(placements);
        self
    }

    pub fn removing(mut self, eliminations: impl IntoIterator<Item = Candidate>) -> Found {
        self.eliminations.extend(eliminations);
        self
    }
}
