//! One step of logic: a pattern, and the move that follows from it.

use sudoku_core::{House, Shape};

use crate::any_board::AnyBoard;
use crate::words::Words;
use crate::{Candidate, Technique};

/// The parts of a board that a deduction rests on. Each technique says what it keeps here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// Where to look.
    pub houses: Vec<House>,
    /// The houses that lose candidates, if they are not those in `houses`.
    pub cover: Vec<House>,
    pub cells: Vec<usize>,
    /// In a colouring, how many of the cells have the first colour.
    pub first_colour: usize,
    pub digits: Vec<u8>,
}

impl Pattern {
    /// Some cells and digits, which are to be looked for in one house.
    pub fn new(house: House, cells: Vec<usize>, digits: Vec<u8>) -> Pattern {
        Pattern {
            houses: vec![house],
            cells,
            digits,
            ..Pattern::default()
        }
    }
}

/// One step of logic. It either fills a cell or removes candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    shape: Shape,
    technique: Technique,
    pub(crate) pattern: Pattern,
    placement: Option<Candidate>,
    eliminations: Vec<Candidate>,
}

impl Deduction {
    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Where to look: the houses that the pattern lies in, or the box that it starts from.
    pub fn houses(&self) -> &[House] {
        &self.pattern.houses
    }

    /// The cells of the pattern. A wing's pivot is first, and a chain is in order.
    pub fn cells(&self) -> &[usize] {
        &self.pattern.cells
    }

    /// The cell filled, if the technique is a single.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates removed, ascending. A placement lists none.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// Where to look, in words: `row 2 and row 7`.
    pub fn location(&self) -> String {
        Words::houses(self.houses())
    }

    /// Why the move is right, in whole sentences, with each digit written as `symbol` gives it.
    pub fn reason(&self, symbol: impl Fn(u8) -> char) -> String {
        self.reason_in(&Words::new(self.shape, &symbol))
    }

    pub(crate) fn reason_in(&self, words: &Words<'_>) -> String {
        self.technique.explain(&self.pattern, words)
    }
}

/// Collects the deductions of one technique on one board.
pub(crate) struct Findings {
    shape: Shape,
    technique: Technique,
    pub deductions: Vec<Deduction>,
    /// A grade needs no patterns. If this is set, what they remove is gathered here instead.
    pub removals: Option<Vec<Candidate>>,
    /// Whether only the first of those with the fewest cells will be used, so that others may be left out.
    pub wants_simplest: bool,
}

impl Findings {
    pub fn new(board: &impl AnyBoard, technique: Technique) -> Findings {
        Findings {
            shape: board.shape(),
            technique,
            deductions: Vec::new(),
            removals: None,
            wants_simplest: false,
        }
    }

    /// Records that a candidate is true, as can be seen in a house.
    pub fn place(&mut self, placement: Candidate, house: House) {
        let pattern = Pattern::new(house, vec![placement.cell], vec![placement.digit]);
        self.push(pattern, Some(placement), Vec::new());
    }

    /// Records that some candidates are false, if there are any.
    ///
    /// Most patterns remove nothing, so a pattern is built only when it does.
    pub fn eliminate(
        &mut self,
        candidates: impl Iterator<Item = Candidate>,
        pattern: impl FnOnce() -> Pattern,
    ) {
        if let Some(removals) = &mut self.removals {
            return candidates.for_each(|candidate| removals.push(candidate));
        }
        let is_unbeatable = |it: &Deduction| it.cells().len() <= self.technique.fewest_cells();
        if self.wants_simplest && self.deductions.last().is_some_and(is_unbeatable) {
            return;
        }
        let mut eliminations = Vec::new();
        // `for_each` runs nested iterators as plain loops, which `collect` does not.
        candidates.for_each(|candidate| eliminations.push(candidate));
        if !eliminations.is_empty() {
            eliminations.sort_unstable();
            eliminations.dedup();
            self.push(pattern(), None, eliminations);
        }
    }

    fn push(
        &mut self,
        pattern: Pattern,
        placement: Option<Candidate>,
        eliminations: Vec<Candidate>,
    ) {
        self.deductions.push(Deduction {
            shape: self.shape,
            technique: self.technique,
            pattern,
            placement,
            eliminations,
        });
    }
}
