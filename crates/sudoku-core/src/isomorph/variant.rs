//! The symmetries that the rules of a variant allow.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    Candidates, Grid, Groups, Indexing, Line, Mark, Negative, Outside, Problem, ProblemBuf, Puzzle,
    Rule, Rules, Shape, set_bits,
};

/// A variant after a rotation or reflection that carries all its rules along, with its rules in
/// another order. Its digits are relabelled if no rule looks at their values, and else perhaps
/// reversed, `d` to `side + 1 - d`, if every rule has an image under that.
///
/// The image has the same shape and the same kinds of rule, so oblong boxes get no quarter turn.
///
/// ```
/// use sudoku_core::{Grid, ProblemBuf, Rule, Rules, VariantIsomorph};
///
/// let solution: Grid = "1234341221434321".parse()?;
/// let cage = Rule::Cage { cells: vec![0, 1], sum: Some(3) };
/// let rules = Rules::new(solution.shape(), None, vec![cage])?;
/// let killer = ProblemBuf::from(Grid::empty(solution.shape())).with_rules(rules);
/// let isomorph = VariantIsomorph::random(killer.as_problem(), 7, 0);
/// let moved = isomorph.apply(solution.as_puzzle());
/// assert_eq!(isomorph.into_image().as_problem().check(moved.cells()), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantIsomorph {
    map: GridMap,
    image: ProblemBuf,
}

impl VariantIsomorph {
    /// A uniformly random one of the problem's symmetries. Each `stream` of a seed is independent.
    ///
    /// Saved runs are replayed from their seeds, so the draws must never change.
    pub fn random(problem: Problem<'_>, seed: u64, stream: u64) -> VariantIsomorph {
        let (shape, mut rng) = (problem.shape(), ChaCha8Rng::seed_from_u64(seed));
        rng.set_stream(stream);
        let none = Rules::new(shape, None, Vec::new()).expect("no rule is off the grid");
        let rules = problem.rules().unwrap_or(&none);
        let may_relabel = rules.list().iter().all(ignores_values);
        // The identity is always allowed, so this ends.
        loop {
            let mut map = GridMap {
                shape,
                flips_rows: rng.random(),
                flips_columns: rng.random(),
                transposes: rng.random(),
                reverses_digits: !may_relabel && rng.random(),
                digits: (0..=shape.side() as u8).collect(),
            };
            if may_relabel {
                map.digits[1..].shuffle(&mut rng);
            } else if map.reverses_digits {
                map.digits[1..].reverse();
            }
            if let Some(rules) = map.rules(rules, &mut rng) {
                let image = map.clues(problem).with_rules(rules);
                return VariantIsomorph { map, image };
            }
        }
    }

    /// The image of a solution. Panics if it has another shape.
    pub fn apply(&self, solution: Puzzle<'_>) -> Grid {
        assert_eq!(solution.shape(), self.map.shape, "a problem has one shape");
        self.map.grid(solution)
    }

    /// The image of the problem.
    pub fn into_image(self) -> ProblemBuf {
        self.image
    }
}

/// Whether a rule has an image under every relabelling of the digits.
fn ignores_values(rule: &Rule) -> bool {
    matches!(
        rule,
        Rule::Cage { sum: None, .. }
            | Rule::Line(Line::Palindrome, _)
            | Rule::AllDifferent(_)
            | Rule::Groups(_)
            | Rule::Contains { .. }
            | Rule::Clone(_)
            | Rule::SameDigits(_)
    )
}

/// Where each cell and each digit goes.
#[derive(Clone, Debug)]
struct GridMap {
    shape: Shape,
    flips_rows: bool,
    flips_columns: bool,
    /// It follows the flips.
    transposes: bool,
    reverses_digits: bool,
    /// The image of the blank, and of each digit.
    digits: Vec<u8>,
}

impl GridMap {
    fn cell(&self, cell: usize) -> usize {
        let side = self.shape.side();
        let flip = |line, flips| if flips { side - 1 - line } else { line };
        let row = flip(self.shape.row_of(cell), self.flips_rows);
        let column = flip(self.shape.column_of(cell), self.flips_columns);
        match self.transposes {
            true => column * side + row,
            false => row * side + column,
        }
    }

    fn cells(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    fn digit(&self, digit: u8) -> u8 {
        self.digits[usize::from(digit)]
    }

    fn set(&self, set: u32) -> u32 {
        let image = |bit: usize| 1 << (self.digits[bit + 1] - 1);
        set_bits(set).map(image).sum()
    }

    /// Moves a value of each cell to that cell's image.
    fn moved<T: Copy>(&self, values: &[T], image_of: impl Fn(T) -> T) -> Vec<T> {
        let mut moved = values.to_vec();
        for (cell, &value) in values.iter().enumerate() {
            moved[self.cell(cell)] = image_of(value);
        }
        moved
    }

    fn grid(&self, grid: Puzzle<'_>) -> Grid {
        let (shape, cells) = (self.shape, self.moved(grid.cells(), |it| self.digit(it)));
        Grid { shape, cells }
    }

    fn clues(&self, problem: Problem<'_>) -> ProblemBuf {
        let clues = problem.ignoring_rules();
        let Some(Candidates { shape, sets }) = clues.marks else {
            return self.grid(clues.givens).into();
        };
        let sets = &self.moved(sets, |set| self.set(set));
        Candidates { shape, sets }.into()
    }

    /// `None` if the boxes or some rule have no image.
    fn rules(&self, rules: &Rules, rng: &mut ChaCha8Rng) -> Option<Rules> {
        let is_square = self.shape.box_rows() == self.shape.box_columns();
        if self.transposes && !is_square && rules.regions().is_none() {
            return None;
        }
        let list = rules.list().iter().map(|rule| self.rule(rule));
        let mut list: Vec<Rule> = list.collect::<Option<_>>()?;
        list.shuffle(rng);
        let regions = rules.regions().map(|it| self.moved(it, |region| region));
        let image = Rules::new(self.shape, regions, list).ok()?;
        let keeps = |rule| self.keeps_unlisted_cells(rule, rules, &image);
        rules.list().iter().all(keeps).then_some(image)
    }

    /// Some rules find their cells by counting from the top left, which need not move with the grid.
    fn keeps_unlisted_cells(&self, rule: &Rule, rules: &Rules, image: &Rules) -> bool {
        match rule {
            &Rule::Groups(pattern @ (Groups::Windoku | Groups::Disjoint)) => {
                let moved = rules.groups(pattern).into_iter().map(|it| self.cells(&it));
                let moved = BTreeSet::from_iter(moved.map(BTreeSet::from_iter));
                let found = image.groups(pattern).into_iter();
                moved == found.map(BTreeSet::from_iter).collect()
            }
            Rule::Indexing(kind, cells) => cells.iter().all(|&cell| {
                let mut house = self.cells(&rules.indexed(*kind, cell));
                if self.reverses_digits {
                    house.reverse();
                }
                house == image.indexed(self.indexing(*kind), self.cell(cell))
            }),
            _ => true,
        }
    }

    fn indexing(&self, kind: Indexing) -> Indexing {
        match kind {
            Indexing::Column if self.transposes => Indexing::Row,
            Indexing::Row if self.transposes => Indexing::Column,
            Indexing::Column | Indexing::Row | Indexing::Box => kind,
        }
    }

    fn rule(&self, rule: &Rule) -> Option<Rule> {
        let mut image = rule.clone();
        let move_all = |cells: &mut [usize]| cells.iter_mut().for_each(|it| *it = self.cell(*it));
        let swaps_diagonals = self.flips_rows != self.flips_columns;
        match &mut image {
            Rule::Cage { cells, .. }
            | Rule::Line(_, cells)
            | Rule::AllDifferent(cells)
            | Rule::Outside { cells, .. }
            | Rule::Pairs { cells, .. }
            | Rule::Maximum(cells)
            | Rule::Minimum(cells)
            | Rule::CountingCircles(cells) => move_all(cells),
            Rule::Contains { cells, digits, .. } => {
                move_all(cells);
                digits.iter_mut().for_each(|it| *it = self.digit(*it));
            }
            Rule::Indexing(kind, cells) => {
                move_all(cells);
                *kind = self.indexing(*kind);
            }
            Rule::Edge(_, pair) | Rule::Greater(pair) => move_all(pair),
            Rule::Arrow { bulb, shaft } => {
                // A pill is read from the top left.
                let was_in_order = bulb.is_sorted();
                move_all(bulb);
                move_all(shaft);
                (bulb.is_sorted() == was_in_order).then_some(())?;
            }
            Rule::Odd(cell) | Rule::Even(cell) => *cell = self.cell(*cell),
            Rule::Sum { terms, .. } => terms.iter_mut().for_each(|it| it.0 = self.cell(it.0)),
            Rule::EqualSums(groups) | Rule::SameDigits(groups) => {
                groups.iter_mut().for_each(|it| move_all(it));
            }
            Rule::Clone(groups) => groups.iter_mut().for_each(|it| move_all(it)),
            Rule::Groups(it @ Groups::RisingDiagonal) if swaps_diagonals => {
                *it = Groups::FallingDiagonal;
            }
            Rule::Groups(it @ Groups::FallingDiagonal) if swaps_diagonals => {
                *it = Groups::RisingDiagonal;
            }
            Rule::Groups(_) | Rule::Negative(_) | Rule::NonConsecutive => {}
        }
        match self.reverses_digits && !ignores_values(rule) {
            true => self.reversed(image),
            false => Some(image),
        }
    }

    /// What a rule says of reversed digits, if a rule of its kind can say it.
    fn reversed(&self, mut rule: Rule) -> Option<Rule> {
        let side = self.shape.side();
        let rest = |cells: &[usize], sum: u32| {
            let whole = (cells.len() * (side + 1)) as u32;
            whole.checked_sub(sum).filter(|&rest| rest > 0 && sum > 0)
        };
        match &mut rule {
            Rule::Cage {
                cells,
                sum: Some(sum),
            }
            | Rule::Outside {
                kind: Outside::LittleKiller,
                value: sum,
                cells,
            } => *sum = rest(cells, *sum)?,
            Rule::Sum { terms, total } => {
                let weights: i32 = terms.iter().map(|term| term.1).sum();
                *total = (weights * (side as i32 + 1)).checked_sub(*total)?;
            }
            Rule::Line(Line::Thermo | Line::SlowThermo, cells) => cells.reverse(),
            Rule::Greater(pair) => pair.reverse(),
            Rule::Pairs { table, .. } => {
                *table = table.iter().rev().map(|&set| self.set(set)).collect();
            }
            Rule::Maximum(cells) => return Some(Rule::Minimum(cells.clone())),
            Rule::Minimum(cells) => return Some(Rule::Maximum(cells.clone())),
            Rule::Odd(cell) if side.is_multiple_of(2) => return Some(Rule::Even(*cell)),
            Rule::Even(cell) if side.is_multiple_of(2) => return Some(Rule::Odd(*cell)),
            Rule::Odd(_)
            | Rule::Even(_)
            | Rule::Indexing(..)
            | Rule::NonConsecutive
            | Rule::Edge(Mark::Difference(_), _)
            | Rule::Negative(Negative::Difference)
            | Rule::Line(
                Line::Whisper(_)
                | Line::Renban
                | Line::Between
                | Line::Modular(_)
                | Line::Entropic
                | Line::Lockout(_)
                | Line::Nabner,
                _,
            ) => {}
            // To refuse is always sound.
            _ => return None,
        }
        Some(rule)
    }
}
