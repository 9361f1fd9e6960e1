//! What chains prove, and the choice among their proofs.

use sudoku_core::House;

use super::super::{Score, Technique};
use super::Level;
use crate::bitboard::{self, Bitboard, HOUSES, only};
use crate::{Candidate, bits};

/// That a candidate is true (*on*) or false (*off*).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    cell: u8,
    pub digit: u8,
    pub is_on: bool,
}

impl Fact {
    /// How many there are.
    pub const COUNT: usize = 2 * 9 * 81;

    #[inline]
    pub fn new(cell: usize, digit: u8, is_on: bool) -> Fact {
        Fact {
            cell: cell as u8,
            digit,
            is_on,
        }
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    pub fn candidate(self) -> Candidate {
        Candidate {
            cell: self.cell(),
            digit: self.digit,
        }
    }

    #[inline]
    pub fn opposite(self) -> Fact {
        Fact {
            is_on: !self.is_on,
            ..self
        }
    }

    /// A number below [`COUNT`](Fact::COUNT).
    #[inline]
    pub fn index(self) -> usize {
        (self.cell() * 9 + usize::from(self.digit - 1)) * 2 + usize::from(self.is_on)
    }

    /// What it removes from its own cell.
    pub fn eliminations(self, grid: &Bitboard) -> impl Iterator<Item = Candidate> {
        let digit = bits::only(self.digit);
        grid.candidates(only(self.cell()), if self.is_on { !digit } else { digit })
    }
}

/// The assumptions of a proof, and what it makes of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A candidate being on and being off both lead to the conclusion.
    Double(Fact),
    /// The opposite of the conclusion leads to the conclusion, by one digit alone or by any links.
    XChain,
    Chain,
    /// Each candidate of this cell leads to the conclusion.
    Cell(u8),
    /// Each place of a digit in a house leads to the conclusion.
    Region {
        house: u8,
        digit: u8,
    },
    /// The opposite of the conclusion leads to some fact and to its opposite.
    Contradiction,
}

/// That some chains prove a fact. Their links are found again if they are needed.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub conclusion: Fact,
    pub form: Form,
    /// The number of links behind each end of the proof, added up.
    pub complexity: u32,
    pub score: Score,
}

impl Form {
    /// Of two proofs that are equally complex, the scale takes the lower. A Y-cycle is 2.
    pub fn rank(self) -> u8 {
        match self {
            Form::Double(_) => 0,
            Form::XChain => 1,
            Form::Chain => 3,
            Form::Cell(_) => 4,
            Form::Region { .. } => 5,
            Form::Contradiction => 6,
        }
    }

    /// The candidates of a cell or of a region, as facts that are on. Other forms have none.
    pub fn cases(self, grid: &Bitboard) -> impl Iterator<Item = Fact> {
        let (cells, digits) = match self {
            Form::Cell(cell) => (only(cell.into()), u32::MAX),
            Form::Region { house, digit } => (
                HOUSES[usize::from(house)] & grid.with(digit),
                bits::only(digit),
            ),
            _ => (0, 0),
        };
        (grid.candidates(cells, digits)).map(|it| Fact::new(it.cell, it.digit, true))
    }
}

impl Claim {
    /// The best claim has the lowest.
    pub fn rank(&self) -> (Score, u32, u8) {
        (self.score, self.complexity, self.form.rank())
    }

    /// The assumption of each of its chains.
    pub fn assumptions(&self, grid: &Bitboard) -> Vec<Fact> {
        match self.form {
            Form::Double(on) => vec![on, on.opposite()],
            Form::Cell(_) | Form::Region { .. } => self.form.cases(grid).collect(),
            _ => vec![self.conclusion.opposite()],
        }
    }

    /// The house in which its chains start.
    pub fn location(&self) -> House {
        match self.form {
            Form::Region { house, .. } => bitboard::house(house.into()),
            Form::Cell(cell) => bitboard::box_of(cell.into()),
            Form::Double(on) => bitboard::box_of(on.cell()),
            _ => bitboard::box_of(self.conclusion.cell()),
        }
    }

    pub fn technique(&self, level: Level) -> Technique {
        match (level, self.form) {
            (Level::Simple, Form::XChain) => Technique::XChain,
            (Level::Simple, _) => Technique::ForcingChain,
            (Level::Nishio, _) => Technique::Nishio,
            (Level::Multiple, Form::Cell(_)) => Technique::CellForcing,
            (Level::Multiple, _) => Technique::RegionForcing,
            (Level::Dynamic, _) => Technique::Dynamic,
            (Level::Plus, _) => Technique::DynamicPlus,
            _ => Technique::Nested,
        }
    }
}

/// Which claims a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The best.
    Best,
    /// The best, and one for each other conclusion that scores no more than it or than this.
    UpTo(Score),
    /// The best for each conclusion.
    All,
}

/// Collects the wanted claims of one level, and tells the search which are too complex to matter.
pub struct Claims {
    base: Score,
    wanted: Wanted,
    claims: Vec<Claim>,
    /// The highest complexity that is still wanted.
    limit: u32,
    /// For each conclusion, how far below `u32::MAX` its own limit is.
    lowered: [u32; Fact::COUNT],
}

impl Claims {
    pub fn new(level: Level, wanted: Wanted) -> Claims {
        Claims {
            base: level.base(),
            wanted,
            claims: Vec::new(),
            limit: u32::MAX,
            lowered: [0; _],
        }
    }

    /// The highest complexity that is still wanted for any conclusion.
    #[inline]
    pub fn limit(&self) -> u32 {
        self.limit
    }

    #[inline]
    pub fn limit_for(&self, conclusion: Fact) -> u32 {
        self.limit.min(u32::MAX - self.lowered[conclusion.index()])
    }

    pub fn offer(&mut self, conclusion: Fact, form: Form, complexity: u32) {
        if complexity > self.limit_for(conclusion) {
            return;
        }
        let score = self.base.with_length(complexity);
        self.claims.push(Claim {
            conclusion,
            form,
            complexity,
            score,
        });
        self.lowered[conclusion.index()] = u32::MAX - complexity;
        match self.wanted {
            Wanted::Best => self.limit = complexity,
            Wanted::UpTo(reached) => {
                self.limit = self.base.longest_within(score.max(reached));
                if score <= reached {
                    self.lowered[conclusion.index()] = u32::MAX;
                }
            }
            Wanted::All => {}
        }
    }

    /// The claims, best first. Those that rank alike stay in the order in which they were offered.
    pub fn into_sorted(mut self) -> Vec<Claim> {
        self.claims.retain(|claim| claim.complexity <= self.limit);
        self.claims.sort_by_key(Claim::rank);
        if self.wanted == Wanted::Best {
            self.claims.truncate(1);
        }
        self.claims
    }
}
