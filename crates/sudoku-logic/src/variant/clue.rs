//! One thing that a rule says of a few cells.

use sudoku_core::House;

use super::cell_set::CellSet;
use super::constraint::{Constraint, add_to};
use crate::bits;

/// What a clue comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The rule with this index, and the cell that names it if the rule as a whole has none.
    Rule(usize, usize),
    /// The area with this index.
    Area(usize),
}

#[derive(Clone, Debug)]
pub struct Clue {
    pub source: Source,
    /// In the order that the constraint reads them. A cell may come twice.
    pub cells: Vec<usize>,
    pub set: CellSet,
    pub constraint: Constraint,
    /// What it says, as a sentence without its capital and its full stop. In it:
    ///
    /// | | stands for |
    /// |---|---|
    /// | `{clue}` | the name of the source |
    /// | `{a}`, `{b}`, `{c}` | its first three cells |
    /// | `{cells}` | all of them |
    /// | `{n}`, `{m}`, `{k}` | the `numbers` |
    /// | `{digit}`, `{top}` | the first number, and the highest digit, as symbols |
    /// | `{terms}` | a sum's equation, a list's digits, or two groups of cells |
    pub says: &'static str,
    pub numbers: [i64; 3],
    pub confined: Option<Confined>,
}

/// A digit whose places in a house are all cells of a clue.
#[derive(Clone, Copy, Debug)]
pub struct Confined {
    pub house: House,
    pub digit: u8,
    pub places: CellSet,
}

impl Clue {
    pub fn new(
        source: Source,
        (cells, constraint): (Vec<usize>, Constraint),
        says: &'static str,
    ) -> Clue {
        Clue {
            source,
            set: cells[..].into(),
            cells,
            constraint,
            says,
            numbers: [0; 3],
            confined: None,
        }
    }

    /// Like [`Constraint::narrow`], with any confined digit in one of its places.
    pub fn narrow(&self, sets: &mut [u32]) -> bool {
        let Some(Confined { digit, places, .. }) = self.confined else {
            return self.constraint.narrow(sets);
        };
        let mut kept = vec![0; sets.len()];
        for place in places.cells() {
            let allowed = |cell| match cell {
                _ if cell == place => bits::only(digit),
                _ if places.has(cell) => !bits::only(digit),
                _ => u32::MAX,
            };
            let mut case = Vec::from_iter(
                self.cells
                    .iter()
                    .zip(&*sets)
                    .map(|(&cell, set)| set & allowed(cell)),
            );
            if self.constraint.narrow(&mut case) {
                add_to(&mut kept, &case);
            }
        }
        sets.copy_from_slice(&kept);
        !sets.contains(&0)
    }
}
