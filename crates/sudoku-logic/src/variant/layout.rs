//! What does not change as a variant is solved: its houses, its peers and its clues.

use std::sync::OnceLock;

use sudoku_core::{House, Rules, Shape};

use super::areas::Areas;
use super::cell_set::CellSet;
use super::clue::Clue;
use super::rules;

/// Some cells that hold every digit once.
#[derive(Debug)]
pub struct FullHouse {
    pub cells: Vec<u16>,
    pub set: CellSet,
    /// The index of the rule that adds it. A row, a column, a box or a region has none.
    pub rule: Option<usize>,
}

#[derive(Debug)]
pub struct Layout<'a> {
    pub rules: &'a Rules,
    pub shape: Shape,
    /// The rows, the columns, the boxes or regions, and then those that rules add.
    pub houses: Vec<FullHouse>,
    /// For each cell, the number of each of its houses, and its place there.
    pub places: Vec<Vec<(usize, usize)>>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<CellSet>,
    pub clues: Vec<Clue>,
    areas: OnceLock<Areas>,
}

impl<'a> Layout<'a> {
    pub fn new(rules: &'a Rules) -> Layout<'a> {
        let shape = rules.shape();
        let mut layout = Layout {
            rules,
            shape,
            houses: Vec::new(),
            places: vec![Vec::new(); shape.cells()],
            peers: vec![CellSet::default(); shape.cells()],
            clues: Vec::new(),
            areas: OnceLock::new(),
        };
        for line in shape.houses().take(2 * shape.side()) {
            layout.add_group(shape.cells_of(line).collect(), None);
        }
        for region in rules.region_cells() {
            layout.add_group(region[..].into(), None);
        }
        for (index, rule) in rules.list().iter().enumerate() {
            rules.each_distinct_group_of(rule, &mut |it| layout.add_group(it.into(), Some(index)));
        }
        layout.clues = rules::clues(&layout);
        layout
    }

    /// Adds some cells in which no digit repeats.
    fn add_group(&mut self, set: CellSet, rule: Option<usize>) {
        for cell in set.cells() {
            self.peers[cell] |= set;
            self.peers[cell].remove(cell);
        }
        if set.len() == self.shape.side() && self.houses.iter().all(|it| it.set != set) {
            for (place, cell) in set.cells().enumerate() {
                self.places[cell].push((self.houses.len(), place));
            }
            let cells = set.cells().map(|cell| cell as u16).collect();
            self.houses.push(FullHouse { cells, set, rule });
        }
    }

    /// They are worked out when first needed, which in an easy puzzle may be never.
    pub fn areas(&self) -> &Areas {
        self.areas.get_or_init(|| Areas::new(self))
    }

    #[inline]
    pub fn number(&self, house: House) -> usize {
        match house {
            House::Row(row) => row,
            House::Column(column) => self.shape.side() + column,
            House::Box(index) => 2 * self.shape.side() + index,
        }
    }

    #[inline]
    pub fn house(&self, number: usize) -> House {
        match self.shape.side() {
            side if number < side => House::Row(number),
            side if number < 2 * side => House::Column(number - side),
            side => House::Box(number - 2 * side),
        }
    }

    /// Whether a house is the row, column or box that classic Sudoku knows by that name.
    pub fn is_classic(&self, house: House) -> bool {
        let is_box = |index| self.rules.regions().is_none() && index < self.shape.side();
        !matches!(house, House::Box(index) if !is_box(index))
    }

    pub fn house_name(&self, house: House) -> String {
        let FullHouse { cells, rule, .. } = &self.houses[self.number(house)];
        let first = usize::from(cells[0]);
        match rule {
            _ if self.is_classic(house) => house.to_string(),
            Some(rule) => self.the_rule(*rule, first),
            None => format!("the region at {}", self.shape.cell_name(first)),
        }
    }

    /// The rule at an index, as [`Rule::describe_near`](sudoku_core::Rule::describe_near) calls it.
    pub fn the_rule(&self, index: usize, near: usize) -> String {
        let rule = &self.rules.list()[index];
        format!("the {}", rule.describe_near(self.rules, near))
    }
}
