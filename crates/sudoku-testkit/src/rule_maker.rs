//! Seeded rules of every kind.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{
    Grid, Groups, Indexing, Line, Mark, Negative, Outside, ProblemBuf, Rule, Rules, Shape,
};

/// Draws rules at random on one shape.
///
/// ```
/// use sudoku_core::Shape;
/// use sudoku_testkit::{PuzzleMaker, RuleMaker};
///
/// let solution = PuzzleMaker::new(Shape::CLASSIC, 7).solution();
/// let cage = RuleMaker::new(Shape::CLASSIC, 7).kept_by(0, &solution);
/// assert_eq!(cage.unwrap().name(), "killer");
/// ```
pub struct RuleMaker {
    shape: Shape,
    rng: ChaCha8Rng,
}

impl RuleMaker {
    /// How many kinds of rule there are to draw.
    pub const KINDS: usize = 53;

    /// A seed always gives the same rules.
    pub fn new(shape: Shape, seed: u64) -> RuleMaker {
        RuleMaker {
            shape,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// A rule of a kind that a full grid keeps, unless many tries find none.
    pub fn kept_by(&mut self, kind: usize, grid: &Grid) -> Option<Rule> {
        let shape = self.shape;
        let is_kept = |rule: &Rule| {
            let rules = Rules::new(shape, None, vec![rule.clone()]);
            rules.is_ok_and(|it| {
                ProblemBuf::from(grid.clone())
                    .with_rules(it)
                    .as_problem()
                    .check(grid.cells())
                    .is_ok()
            })
        };
        (0..300).map(|_| self.draw(kind)).find(is_kept)
    }

    /// A rule of a kind that fits the shape, which no grid need keep.
    pub fn any(&mut self, kind: usize) -> Rule {
        let shape = self.shape;
        let fits = |rule: &Rule| Rules::new(shape, None, vec![rule.clone()]).is_ok();
        std::iter::repeat_with(|| self.draw(kind))
            .find(fits)
            .expect("the draws have no end")
    }

    fn draw(&mut self, kind: usize) -> Rule {
        let side = self.shape.side();
        let (cells, edge) = (
            self.walk(),
            *self
                .shape
                .edges()
                .choose(&mut self.rng)
                .expect("a grid has edges"),
        );
        let (small, digit) = (
            self.rng.random_range(1..=side as u8 / 2 + 1),
            self.rng.random_range(1..=side as u8),
        );
        let sum = cells
            .iter()
            .map(|_| self.rng.random_range(1..=side as u32))
            .sum::<u32>();
        let (halves, cell) = (
            cells.chunks_exact(cells.len() / 2).take(2).map(Vec::from),
            cells[0],
        );
        let halves: [Vec<usize>; 2] = Vec::from_iter(halves)
            .try_into()
            .expect("a walk has two cells");
        let lines = [
            Line::Thermo,
            Line::SlowThermo,
            Line::Whisper(small),
            Line::Renban,
            Line::Palindrome,
            Line::RegionSum,
            Line::Between,
            Line::Modular(3),
            Line::Modular(small),
            Line::Entropic,
            Line::Zipper,
            Line::Lockout(small),
            Line::DoubleArrow,
            Line::Sum(digit + small),
            Line::SumLoop(digit + small),
            Line::Nabner,
        ];
        let groups = [
            Groups::RisingDiagonal,
            Groups::FallingDiagonal,
            Groups::Windoku,
            Groups::Disjoint,
            Groups::AntiKnight,
            Groups::AntiKing,
        ];
        let outside = [
            Outside::LittleKiller,
            Outside::Sandwich,
            Outside::Skyscraper,
            Outside::XSum,
            Outside::NumberedRoom,
        ];
        match kind {
            0 => Rule::Cage {
                cells,
                sum: Some(sum),
            },
            1 => Rule::Cage { cells, sum: None },
            2..6 => Rule::Edge(
                [
                    Mark::Difference(small),
                    Mark::Ratio(small),
                    Mark::X,
                    Mark::V,
                ][kind - 2],
                edge,
            ),
            6..9 => Rule::Negative([Negative::Difference, Negative::Ratio, Negative::Xv][kind - 6]),
            9 => {
                let (bulb, shaft) = cells.split_at(self.rng.random_range(1..=2));
                Rule::Arrow {
                    bulb: bulb.into(),
                    shaft: shaft.into(),
                }
            }
            10..26 => Rule::Line(lines[kind - 10], cells),
            26..32 => Rule::Groups(groups[kind - 26]),
            32..37 => self.outside(outside[kind - 32]),
            37 => Rule::AllDifferent(cells),
            38 => Rule::NonConsecutive,
            39 | 40 => Rule::Contains {
                cells,
                digits: [digit, small][..self.rng.random_range(1..=2)].into(),
                is_exact: kind == 40,
            },
            41 => {
                if digit % 2 == 0 {
                    Rule::Odd(cell)
                } else {
                    Rule::Even(cell)
                }
            }
            42 | 43 => {
                let mut set = |_| {
                    (self.rng.random::<u32>() | self.rng.random::<u32>()) & self.shape.all_digits()
                };
                Rule::Pairs {
                    cells,
                    table: (0..side).map(&mut set).collect(),
                    is_for_all: kind == 43,
                }
            }
            44 => {
                let terms = cells
                    .into_iter()
                    .map(|cell| (cell, self.rng.random_range(-2..=5)))
                    .collect();
                Rule::Sum {
                    terms,
                    total: sum as i32,
                }
            }
            45 => Rule::EqualSums(cells.chunks(2).map(Vec::from).collect()),
            46 => Rule::Greater(edge),
            47 => Rule::Maximum(edge[..usize::from(digit % 2) + 1].into()),
            48 => Rule::Minimum(edge[..usize::from(digit % 2) + 1].into()),
            49 => Rule::Clone(halves),
            50 => Rule::SameDigits(halves.into()),
            51 => Rule::Indexing(
                [Indexing::Column, Indexing::Row, Indexing::Box][usize::from(digit % 3)],
                vec![cell],
            ),
            _ => Rule::CountingCircles(cells),
        }
    }

    /// Two to six cells, each within two steps of the last. It may come back to one.
    fn walk(&mut self) -> Vec<usize> {
        let (length, mut cells) = (
            self.rng.random_range(2..=6),
            vec![self.rng.random_range(0..self.shape.cells())],
        );
        while cells.len() < length {
            let step = [(); 2].map(|()| self.rng.random_range(-2..=2i8).into());
            cells.extend(
                self.shape
                    .step(cells[cells.len() - 1], step)
                    .filter(|_| step != [0, 0]),
            );
        }
        cells
    }

    fn outside(&mut self, kind: Outside) -> Rule {
        let side = self.shape.side();
        let mut step = [
            1,
            isize::from(kind == Outside::LittleKiller) * if self.rng.random() { 1 } else { -1 },
        ];
        step.shuffle(&mut self.rng);
        let backwards = self
            .shape
            .ray(self.rng.random_range(0..side * side), step.map(|it| -it));
        let mut cells = self.shape.ray(backwards[backwards.len() - 1], step);
        if self.rng.random() {
            cells.reverse();
        }
        let most = match kind {
            Outside::Skyscraper | Outside::NumberedRoom => side,
            Outside::LittleKiller => side * cells.len(),
            Outside::Sandwich | Outside::XSum => side * (side + 1) / 2,
        };
        Rule::Outside {
            kind,
            value: self.rng.random_range(0..=most as u32),
            cells,
        }
    }
}
