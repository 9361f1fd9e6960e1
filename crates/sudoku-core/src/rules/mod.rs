//! The rules of a variant, as its setter drew them.

mod check;
mod geometry;
mod misfit;
mod rule;

use crate::Shape;
pub use check::BrokenRule;
pub use rule::{Groups, Indexing, Line, Mark, Negative, Outside, Rule};

/// What a variant adds to Sudoku, or changes in it. Every cell that it names is on the grid.
///
/// ```
/// use sudoku_core::{Rule, Rules, Shape};
///
/// let cage = Rule::Cage { cells: vec![0, 1], sum: Some(3) };
/// assert_eq!(Rules::new(Shape::CLASSIC, None, vec![cage])?.names(), ["killer"]);
/// # Ok::<(), sudoku_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rules {
    shape: Shape,
    regions: Option<Vec<Option<u8>>>,
    list: Vec<Rule>,
}

/// Why some rules do not fit a grid. The text names the item at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl Rules {
    /// The side of the largest variant.
    pub const MAX_SIDE: usize = 16;
    /// The most rules that a puzzle may have.
    pub const MAX_RULES: usize = 2000;
    /// The most cells that one rule may list.
    pub const MAX_CELLS: usize = 512;
    /// The greatest weight in a [`Rule::Sum`], either side of zero.
    pub const MAX_WEIGHT: i32 = 10_000;

    /// Checks that the rules fit the shape.
    ///
    /// `regions` take the place of the boxes. They hold each cell's region, from 0, unless it is in none.
    pub fn new(
        shape: Shape,
        regions: Option<Vec<Option<u8>>>,
        list: Vec<Rule>,
    ) -> Result<Rules, RulesError> {
        let regions = regions.or_else(|| (!shape.has_boxes()).then(|| vec![None; shape.cells()]));
        let rules = Rules {
            shape,
            regions,
            list,
        };
        rules
            .misfit()
            .map_or(Ok(rules), |cause| Err(RulesError(cause)))
    }

    /// The grid that they are for.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's region, if regions take the place of the boxes.
    pub fn regions(&self) -> Option<&[Option<u8>]> {
        self.regions.as_deref()
    }

    /// The clues, in the setter's order.
    pub fn list(&self) -> &[Rule] {
        &self.list
    }

    /// Whether they leave Sudoku as it is.
    pub fn is_empty(&self) -> bool {
        self.regions.is_none() && self.list.is_empty()
    }

    /// What players call the kinds of rule in force, each once.
    pub fn names(&self) -> Vec<&'static str> {
        let has_some = |regions: &[Option<u8>]| regions.iter().any(Option::is_some);
        let layout = self
            .regions()
            .map(|it| if has_some(it) { "jigsaw" } else { "noboxes" });
        let mut names: Vec<_> = self.list.iter().map(Rule::name).chain(layout).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
