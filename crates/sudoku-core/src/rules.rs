//! The rules of a variant, as its setter drew them, and a plain reading of each.

use crate::{Shape, symbol};

/// One clue of a variant. Cells are numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    /// A killer cage: no digit repeats in it, and its digits add up to its sum if it has one.
    Cage {
        /// Its cells, each once.
        cells: Vec<usize>,
        /// The total of its digits.
        sum: Option<u32>,
    },
}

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
    regions: Option<Vec<u8>>,
    list: Vec<Rule>,
}

/// Why some rules do not fit a grid. The text names the item at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

/// A rule that a filled grid breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct BrokenRule {
    /// Which rule it is, and how it is broken.
    pub cause: String,
    /// The cells that break it.
    pub cells: Vec<usize>,
}

impl Rules {
    /// Checks that the rules fit the shape. `regions` holds each cell's region, from 0.
    pub fn new(
        shape: Shape,
        regions: Option<Vec<u8>>,
        list: Vec<Rule>,
    ) -> Result<Rules, RulesError> {
        let rules = Rules {
            shape,
            regions,
            list,
        };
        let misfit = |(index, rule): (usize, &Rule)| {
            Some(format!(
                "{} {} {}",
                rule.noun(),
                index + 1,
                rule.misfit(shape)?
            ))
        };
        let fault = rules.misfit_of_regions();
        match fault.or_else(|| rules.list.iter().enumerate().find_map(misfit)) {
            Some(cause) => Err(RulesError(cause)),
            None => Ok(rules),
        }
    }

    fn misfit_of_regions(&self) -> Option<String> {
        let (found, side) = (self.regions.as_ref()?.len(), self.shape.side());
        if found != self.shape.cells() {
            let expected = self.shape.cells();
            return Some(format!(
                "the regions cover {found} cells, expected {expected}"
            ));
        }
        let mut sizes = self.region_cells().map(|cells| cells.len()).zip(1..);
        let (size, number) = sizes.find(|&(size, _)| size != side)?;
        Some(format!("region {number} has {size} cells, expected {side}"))
    }

    /// The grid that they are for.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's region, if regions take the place of the boxes.
    pub fn regions(&self) -> Option<&[u8]> {
        self.regions.as_deref()
    }

    /// The clues, in the setter's order.
    pub fn list(&self) -> &[Rule] {
        &self.list
    }

    /// What players call the kinds of rule in force, each once.
    pub fn names(&self) -> Vec<&'static str> {
        let jigsaw = self.regions.as_ref().map(|_| "jigsaw");
        let mut names: Vec<_> = self.list.iter().map(Rule::name).chain(jigsaw).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn region_cells(&self) -> impl Iterator<Item = Vec<usize>> {
        self.regions.iter().flat_map(|regions| {
            let cells_of =
                move |region| (0..regions.len()).filter(move |&it| regions[it] == region);
            (0..self.shape.side() as u8).map(move |region| cells_of(region).collect())
        })
    }

    /// The first rule that a grid full of digits breaks.
    pub(crate) fn check(&self, grid: &[u8]) -> Result<(), BrokenRule> {
        for (cells, number) in self.region_cells().zip(1..) {
            all_differ(self.shape, &cells, grid, || format!("region {number}"))?;
        }
        (self.list.iter()).try_for_each(|rule| rule.check(self.shape, grid))
    }
}

impl Rule {
    /// What players call a puzzle that has it.
    fn name(&self) -> &'static str {
        match self {
            Rule::Cage { .. } => "killer",
        }
    }

    fn noun(&self) -> &'static str {
        match self {
            Rule::Cage { .. } => "cage",
        }
    }

    /// Why it cannot be drawn on this grid.
    fn misfit(&self, shape: Shape) -> Option<String> {
        let Rule::Cage { cells, .. } = self;
        if cells.is_empty() {
            return Some("has no cell".into());
        }
        if cells.iter().any(|&cell| cell >= shape.cells()) {
            return Some(format!("has a cell off the {} grid", shape.grid_name()));
        }
        let [_, repeated] = first_repeat(cells, |cell| cell)?;
        Some(format!("has {} twice", shape.cell_name(repeated)))
    }

    fn check(&self, shape: Shape, grid: &[u8]) -> Result<(), BrokenRule> {
        let Rule::Cage { cells, sum } = self;
        let cage = || format!("the cage at {}", shape.cell_name(cells[0]));
        all_differ(shape, cells, grid, cage)?;
        let found: u32 = cells.iter().map(|&cell| u32::from(grid[cell])).sum();
        match *sum {
            Some(sum) if sum != found => Err(BrokenRule {
                cause: format!("{} adds up to {found}, expected {sum}", cage()),
                cells: cells.clone(),
            }),
            _ => Ok(()),
        }
    }
}

fn all_differ(
    shape: Shape,
    cells: &[usize],
    grid: &[u8],
    group: impl Fn() -> String,
) -> Result<(), BrokenRule> {
    let Some(pair) = first_repeat(cells, |cell| grid[cell]) else {
        return Ok(());
    };
    let (digit, [first, second]) = (symbol(grid[pair[0]]), pair.map(|it| shape.cell_name(it)));
    Err(BrokenRule {
        cause: format!("duplicate {digit} in {} ({first}, {second})", group()),
        cells: pair.into(),
    })
}

/// The first two cells that have the same value.
fn first_repeat<T: Eq>(cells: &[usize], value: impl Fn(usize) -> T) -> Option<[usize; 2]> {
    cells.iter().enumerate().find_map(|(index, &second)| {
        let first = cells[..index]
            .iter()
            .find(|&&it| value(it) == value(second));
        Some([*first?, second])
    })
}
