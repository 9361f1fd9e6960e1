//! One step, explained.

use std::fmt;

use sudoku_core::House;

use super::{Score, Technique};
use crate::Candidate;

/// One step of the ladder. It either fills a cell or removes candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The technique used.
    pub technique: Technique,
    /// Its number on the scale.
    pub score: Score,
    /// The cell filled.
    pub placement: Option<Candidate>,
    /// The candidates removed, ascending. A placement lists none.
    pub eliminations: Vec<Candidate>,
    /// Where to look: the houses that the pattern lies in, or the box that it starts from.
    pub houses: Vec<House>,
    /// The cells of the pattern, or those that the chains start from.
    pub cells: Vec<usize>,
    /// Why the move is right, in whole sentences. It leaves the links to `chains`.
    pub reason: String,
    /// What follows from each assumption, if the technique is a chain.
    pub chains: Vec<Chain>,
}

impl Step {
    /// Where to look, in words: `row 2 and row 7`.
    pub fn location(&self) -> String {
        crate::words::Words::houses(&self.houses)
    }
}

/// An assumption, then what follows from it. Each link comes after those that it rests on.
pub type Chain = Vec<Link>;

/// One statement of a chain: that a candidate is true, or that it is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub is_on: bool,
    /// The rule that it follows by.
    pub rule: Rule,
    /// The indices in its chain of the links that it follows from.
    pub parents: Vec<usize>,
    /// The statement and its reason, in whole sentences.
    pub text: String,
    /// The chains that prove it, if its rule is [`Rule::Chains`] and no earlier link shows them.
    pub chains: Vec<Chain>,
}

/// How a link follows from its parents. It is displayed as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// It is the chain's assumption.
    Assumption,
    /// A cell holds exactly one digit.
    Cell,
    /// This house holds each digit exactly once.
    House(House),
    /// A pattern appears once the parents are removed.
    Pattern,
    /// Other chains appear once the parents are removed.
    Chains,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::Assumption => "assumption",
            Rule::Cell => "cell",
            Rule::House(_) => "house",
            Rule::Pattern => "pattern",
            Rule::Chains => "chains",
        })
    }
}
