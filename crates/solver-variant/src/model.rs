//! A puzzle's rules in the form that the search propagates.

use std::sync::Arc;

use crate::cell_set::CellSet;
use crate::digits::{Digits, Unions};
use crate::family::Family;

/// A house is a bit of a word. Any more are kept by their peers alone.
const MAX_HOUSES: usize = 64;

#[derive(Default)]
pub(crate) struct Model<const W: usize> {
    pub side: usize,
    /// For each cell, those that cannot hold the same digit.
    pub peers: Vec<CellSet<W>>,
    /// Groups that hold every digit once, and for each cell those that it is in.
    pub houses: Vec<CellSet<W>>,
    pub houses_of: Vec<u64>,
    /// The cells of each house, back to back.
    pub house_cells: Vec<u8>,
    /// For each cell, the cells that a relation ties to it.
    pub links: Vec<Vec<Tie>>,
    /// For each relation, the digits that one cell's candidates leave the other.
    pub relations: Vec<Unions<Digits>>,
    pub groups: Vec<Group<W>>,
    pub constraints: Vec<Constraint<W>>,
    /// For each cell and then each group, the propagators to wake: `words` words, in which the
    /// groups come first and then the constraints.
    pub watchers: Vec<u64>,
    pub words: usize,
    /// How many groups and constraints the rules have. Those after them are implied.
    pub own_groups: usize,
    pub own_constraints: usize,
    /// The groups whose sets the search may guess.
    pub guessable: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tie {
    pub other: u16,
    pub relation: u16,
}

/// Distinct cells, whose set of digits is a variable of its own.
pub(crate) struct Group<const W: usize> {
    pub set: CellSet<W>,
    pub family: Arc<Family>,
    /// Whether a rule names it, as a cage's does. The search may guess the set of such a group.
    pub is_clue: bool,
    /// Whether it says anything by itself.
    pub is_narrowed: bool,
}

pub(crate) enum Constraint<const W: usize> {
    Sum(Sum),
    Table(Table),
    Counts(Counts<W>),
    /// The cells from a skyscraper clue on, and how many are seen.
    Skyscraper(Vec<u8>, u32),
    SumLine {
        cells: Vec<u8>,
        sum: u32,
        is_loop: bool,
    },
}

/// Weighted cells and groups with a total.
pub(crate) struct Sum {
    pub cells: Vec<(u8, i64)>,
    pub groups: Vec<(usize, i64)>,
    pub total: i64,
}

/// Digits for each of up to 16 cells.
pub(crate) type Row = [Digits; 16];

/// The cells take their digits from one of the rows.
pub(crate) struct Table {
    pub cells: Vec<u8>,
    pub rows: Arc<[Row]>,
    /// The digits that must occur among the cells.
    pub required: Digits,
}

/// Lists of `length` cells that hold each digit equally often.
pub(crate) struct Counts<const W: usize> {
    /// Each list in pieces, within which no digit repeats.
    pub lists: Vec<Vec<CellSet<W>>>,
    pub length: usize,
    /// For each digit, a bit for each number of times that it may occur.
    pub allowed: [u32; 16],
}

impl<const W: usize> Model<W> {
    /// A grid with no houses and no rules.
    pub fn new(side: usize) -> Model<W> {
        let cells = side * side;
        Model {
            side,
            peers: vec![CellSet::EMPTY; cells],
            houses_of: vec![0; cells],
            links: vec![Vec::new(); cells],
            ..Model::default()
        }
    }

    /// Starts again from the houses of another, and keeps its memory and its relations.
    pub fn reset_to(&mut self, blank: &Model<W>) {
        self.peers.clone_from(&blank.peers);
        self.houses.clone_from(&blank.houses);
        self.houses_of.clone_from(&blank.houses_of);
        self.house_cells.clone_from(&blank.house_cells);
        self.links.iter_mut().for_each(Vec::clear);
        self.groups.clear();
        self.constraints.clear();
    }

    #[inline]
    pub fn all_differ(&mut self, cells: &[usize]) {
        let set = CellSet::of(cells.iter().copied());
        cells
            .iter()
            .for_each(|&cell| self.peers[cell] |= set - CellSet::only(cell));
        if cells.len() == self.side && self.houses.len() < MAX_HOUSES && !self.houses.contains(&set)
        {
            cells
                .iter()
                .for_each(|&cell| self.houses_of[cell] |= 1 << self.houses.len());
            self.house_cells
                .extend(cells.iter().map(|&cell| cell as u8));
            self.houses.push(set);
        }
    }

    /// Fills in the watchers, once every group and constraint is there.
    pub fn connect(&mut self) {
        let (cells, groups) = (self.peers.len(), self.groups.len());
        self.words = (groups + self.constraints.len()).div_ceil(64);
        self.watchers.clear();
        self.watchers.resize((cells + groups) * self.words, 0);
        self.guessable.clear();
        self.guessable
            .extend((0..groups).filter(|&it| self.groups[it].is_clue));
        let mut watch = |watched: usize, by: usize| {
            self.watchers[watched * self.words + by / 64] |= 1 << (by % 64)
        };
        for (index, group) in self.groups.iter().enumerate() {
            group.set.iter().for_each(|cell| watch(cell, index));
            watch(cells + index, index);
        }
        for (by, constraint) in (groups..).zip(&self.constraints) {
            match constraint {
                Constraint::Sum(sum) => {
                    sum.cells.iter().for_each(|term| watch(term.0.into(), by));
                    sum.groups.iter().for_each(|term| watch(cells + term.0, by));
                }
                Constraint::Counts(counts) => {
                    counts
                        .lists
                        .iter()
                        .flatten()
                        .flat_map(|it| it.iter())
                        .for_each(|it| watch(it, by));
                }
                Constraint::Table(Table { cells, .. })
                | Constraint::Skyscraper(cells, _)
                | Constraint::SumLine { cells, .. } => {
                    cells.iter().for_each(|&it| watch(it.into(), by));
                }
            }
        }
    }
}
