//! One thing that a rule says of a few cells.

use super::cell_set::CellSet;
use super::constraint::Constraint;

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
        }
    }
}
