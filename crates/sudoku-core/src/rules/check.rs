//! A plain reading of each rule on a full grid. It is what verifies the solvers, so it shares no
//! reasoning with them.

use super::{Line, Mark, Negative, Outside, Rule, Rules};
use crate::symbol;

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

type Checked = Result<(), BrokenRule>;

impl Rules {
    /// The first rule that a grid full of digits breaks.
    pub(crate) fn check(&self, grid: &[u8]) -> Checked {
        let reading = |rule| RuleCheck {
            rules: self,
            grid,
            rule,
        };
        let regions = self.regions.iter().flat_map(|_| self.region_cells());
        for cells in regions {
            reading(None).all_differ(&cells)?;
        }
        self.list
            .iter()
            .try_for_each(|rule| reading(Some(rule)).check(rule))
    }
}

struct RuleCheck<'a> {
    rules: &'a Rules,
    grid: &'a [u8],
    /// A region has none.
    rule: Option<&'a Rule>,
}

impl RuleCheck<'_> {
    fn check(&self, rule: &Rule) -> Checked {
        let shape = self.rules.shape;
        match rule {
            Rule::Cage { cells, sum } => {
                self.all_differ(cells)?;
                sum.map_or(Ok(()), |sum| {
                    self.adds_up(cells, self.sum(cells), sum.into())
                })
            }
            Rule::Edge(mark, pair) => self.pair(*pair, |a, b| mark.relates(a as u32, b as u32)),
            Rule::Negative(negative) => self.negative(*negative),
            Rule::Arrow { bulb, shaft } => {
                let number = bulb
                    .iter()
                    .fold(0, |number, &cell| 10 * number + self.digit(cell));
                self.adds_up(&rule.cells(), self.sum(shaft), number)
            }
            Rule::Line(line, cells) => self.line(*line, cells),
            Rule::AllDifferent(cells) => self.all_differ(cells),
            Rule::Groups(groups) => {
                (self.rules.groups(*groups).iter()).try_for_each(|it| self.all_differ(it))
            }
            Rule::NonConsecutive => self.pairs(shape.edges(), |a, b| a.abs_diff(b) != 1),
            Rule::Outside { kind, value, cells } => {
                let found = self.seen_from_outside(*kind, cells);
                self.require(found == i64::from(*value), cells, || {
                    format!("comes to {found} in the grid")
                })
            }
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => digits.iter().try_for_each(|&digit| {
                let listed = digits.iter().filter(|&&it| it == digit).count();
                let found = self.count(cells, digit.into());
                let how = || {
                    format!(
                        "has {found} of the digit {}, expected {listed}",
                        symbol(digit)
                    )
                };
                self.require(found == listed || found > listed && !is_exact, cells, how)
            }),
            Rule::Odd(cell) => self.allows(&[*cell], self.digit(*cell) % 2 == 1),
            Rule::Even(cell) => self.allows(&[*cell], self.digit(*cell) % 2 == 0),
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => {
                let reach = if *is_for_all { cells.len() } else { 1 };
                self.pairs(within(cells, reach), |a, b| {
                    table[a as usize - 1] >> (b - 1) & 1 == 1
                })
            }
            Rule::Sum { terms, total } => {
                let terms = terms
                    .iter()
                    .map(|&(cell, weight)| self.digit(cell) * i64::from(weight));
                self.adds_up(&rule.cells(), terms.sum(), (*total).into())
            }
            Rule::EqualSums(groups) => self.equal_sums(groups),
            Rule::Greater(pair) => self.pair(*pair, |a, b| a > b),
            Rule::Maximum(cells) => self.pairs(shape.border(cells), |inner, outer| inner > outer),
            Rule::Minimum(cells) => self.pairs(shape.border(cells), |inner, outer| inner < outer),
            Rule::Clone([cells, copies]) => self
                .pairs(cells.iter().zip(copies).map(|(&a, &b)| [a, b]), |a, b| {
                    a == b
                }),
            Rule::SameDigits(groups) => groups.iter().try_for_each(|group| {
                let is_same = |&cell: &usize| {
                    self.count(group, self.digit(cell)) == self.count(&groups[0], self.digit(cell))
                };
                self.allows(&[&groups[0][..], group].concat(), group.iter().all(is_same))
            }),
            Rule::Indexing(kind, cells) => cells.iter().try_for_each(|&cell| {
                let house = self.rules.indexed(*kind, cell);
                let target = house[self.digit(cell) as usize - 1];
                self.allows(
                    &[cell, target],
                    house[self.digit(target) as usize - 1] == cell,
                )
            }),
            Rule::CountingCircles(cells) => cells.iter().try_for_each(|&cell| {
                let (digit, found) = (self.digit(cell), self.count(cells, self.digit(cell)));
                let how = || {
                    format!(
                        "has {found} of the digit {}, expected {digit}",
                        symbol(digit as u8)
                    )
                };
                self.require(found as i64 == digit, cells, how)
            }),
        }
    }

    fn line(&self, line: Line, cells: &[usize]) -> Checked {
        let (side, last) = (self.rules.shape.side() as i64, cells.len() - 1);
        let mirrored = || (0..cells.len() / 2).map(|at| [cells[at], cells[last - at]]);
        let (ends, inner) = (
            [cells[0], cells[last]],
            cells.get(1..last).unwrap_or_default(),
        );
        let [first, second] = ends.map(|cell| self.digit(cell));
        let (low, high) = (first.min(second), first.max(second));
        let each_inner = |fits: &dyn Fn(i64) -> bool| {
            inner
                .iter()
                .try_for_each(|&it| self.allows(&[ends[0], it, ends[1]], fits(self.digit(it))))
        };
        match line {
            Line::Thermo => self.pairs(within(cells, 1), |a, b| a < b),
            Line::SlowThermo => self.pairs(within(cells, 1), |a, b| a <= b),
            Line::Whisper(least) => {
                self.pairs(within(cells, 1), |a, b| a.abs_diff(b) >= least.into())
            }
            Line::Renban => {
                self.all_differ(cells)?;
                self.pairs(within(cells, last), |a, b| a.abs_diff(b) <= last as u64)
            }
            Line::Palindrome => self.pairs(mirrored(), |a, b| a == b),
            Line::RegionSum => {
                let pieces =
                    cells.chunk_by(|&a, &b| self.rules.region_of(a) == self.rules.region_of(b));
                self.equal_sums(&Vec::from_iter(pieces.map(Vec::from)))
            }
            Line::Between => each_inner(&|digit| low < digit && digit < high),
            Line::Modular(modulus) => self
                .pairs(within(cells, usize::from(modulus) - 1), |a, b| {
                    (a - b) % i64::from(modulus) != 0
                }),
            Line::Entropic => {
                let outer = (side + 1) / 3;
                let band = |digit| (digit > outer, digit > side - outer);
                self.pairs(within(cells, 2), |a, b| band(a) != band(b))
            }
            Line::Zipper => {
                let middle = last.is_multiple_of(2).then(|| vec![cells[last / 2]]);
                self.equal_sums(&Vec::from_iter(
                    middle.into_iter().chain(mirrored().map(Vec::from)),
                ))
            }
            Line::Lockout(least) => {
                self.allows(&ends, high - low >= least.into())?;
                each_inner(&|digit| digit < low || high < digit)
            }
            Line::DoubleArrow => self.adds_up(cells, self.sum(inner), low + high),
            Line::Sum(total) | Line::SumLoop(total) => {
                let is_cut_from = |start: usize| {
                    let add = |run: i64, &cell: &usize| match run + self.digit(cell) {
                        run if run == total.into() => Some(0),
                        run => (run < total.into()).then_some(run),
                    };
                    cells[start..]
                        .iter()
                        .chain(&cells[..start])
                        .try_fold(0, add)
                        == Some(0)
                };
                let last_start = if line == Line::SumLoop(total) {
                    last
                } else {
                    0
                };
                let how = || format!("cannot be cut into runs of {total}");
                self.require((0..=last_start).any(is_cut_from), cells, how)
            }
            Line::Nabner => self.pairs(within(cells, last), |a, b| a.abs_diff(b) >= 2),
        }
    }

    fn negative(&self, negative: Negative) -> Checked {
        let (edges, banned) = self.rules.unmarked(negative);
        self.pairs(edges, |a, b| {
            !banned.iter().any(|&mark| mark.relates(a as u32, b as u32))
        })
    }

    fn seen_from_outside(&self, kind: Outside, cells: &[usize]) -> i64 {
        let first = self.digit(cells[0]) as usize;
        match kind {
            Outside::LittleKiller => self.sum(cells),
            Outside::Sandwich => {
                let is_crust = |&cell: &usize| [1, cells.len() as i64].contains(&self.digit(cell));
                self.sum(cells.split(is_crust).nth(1).unwrap_or_default())
            }
            Outside::Skyscraper => {
                let is_seen = |&at: &usize| {
                    cells[..at]
                        .iter()
                        .all(|&it| self.digit(it) < self.digit(cells[at]))
                };
                (0..cells.len()).filter(is_seen).count() as i64
            }
            Outside::XSum => self.sum(&cells[..first]),
            Outside::NumberedRoom => self.digit(cells[first - 1]),
        }
    }

    fn digit(&self, cell: usize) -> i64 {
        self.grid[cell].into()
    }

    fn sum(&self, cells: &[usize]) -> i64 {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    fn count(&self, cells: &[usize], digit: i64) -> usize {
        cells
            .iter()
            .filter(|&&cell| self.digit(cell) == digit)
            .count()
    }

    fn equal_sums(&self, groups: &[Vec<usize>]) -> Checked {
        groups.iter().try_for_each(|group| {
            let (found, expected) = (self.sum(group), self.sum(&groups[0]));
            self.require(found == expected, group, || {
                let at = self.rules.shape.cell_name(group[0]);
                format!("adds up to {found} in its part at {at}, expected {expected}")
            })
        })
    }

    fn adds_up(&self, cells: &[usize], found: i64, expected: i64) -> Checked {
        self.require(found == expected, cells, || {
            format!("adds up to {found}, expected {expected}")
        })
    }

    fn pairs(
        &self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        fit: impl Fn(i64, i64) -> bool,
    ) -> Checked {
        pairs.into_iter().try_for_each(|pair| self.pair(pair, &fit))
    }

    fn pair(&self, pair: [usize; 2], fit: impl Fn(i64, i64) -> bool) -> Checked {
        self.allows(&pair, fit(self.digit(pair[0]), self.digit(pair[1])))
    }

    fn allows(&self, cells: &[usize], is_allowed: bool) -> Checked {
        let filled = |&cell: &usize| {
            format!(
                "{}={}",
                self.rules.shape.cell_name(cell),
                symbol(self.grid[cell])
            )
        };
        self.require(is_allowed, cells, || {
            format!(
                "does not allow {}",
                Vec::from_iter(cells.iter().map(filled)).join(" with ")
            )
        })
    }

    fn require(&self, is_kept: bool, cells: &[usize], how: impl FnOnce() -> String) -> Checked {
        is_kept.then_some(()).ok_or_else(|| BrokenRule {
            cause: format!("{} {}", self.named(cells), how()),
            cells: cells.to_vec(),
        })
    }

    fn named(&self, cells: &[usize]) -> String {
        match self.rule {
            Some(rule) => format!("the {}", rule.describe_near(self.rules, cells[0])),
            None => format!("the region at {}", self.rules.shape.cell_name(cells[0])),
        }
    }

    fn all_differ(&self, cells: &[usize]) -> Checked {
        let Some(pair) = first_repeat(cells, |cell| self.grid[cell]) else {
            return Ok(());
        };
        let [first, second] = pair.map(|it| self.rules.shape.cell_name(it));
        let group = self.named(cells);
        Err(BrokenRule {
            cause: format!(
                "duplicate {} in {group} ({first}, {second})",
                symbol(self.grid[pair[0]])
            ),
            cells: pair.into(),
        })
    }
}

impl Mark {
    /// Whether two digits are related as it says.
    pub fn relates(self, a: u32, b: u32) -> bool {
        match self {
            Mark::Difference(difference) => a.abs_diff(b) == difference.into(),
            Mark::Ratio(ratio) => a.max(b) == a.min(b) * u32::from(ratio),
            Mark::X => a + b == 10,
            Mark::V => a + b == 5,
        }
    }
}

/// Each cell of a line with each of the next `reach` cells.
fn within(cells: &[usize], reach: usize) -> impl Iterator<Item = [usize; 2]> {
    let from = move |at: usize| {
        cells[at + 1..]
            .iter()
            .take(reach)
            .map(move |&it| [cells[at], it])
    };
    (0..cells.len()).flat_map(from)
}

/// The first two cells that have the same value.
pub(super) fn first_repeat<T: Eq>(
    cells: &[usize],
    value: impl Fn(usize) -> T,
) -> Option<[usize; 2]> {
    cells.iter().enumerate().find_map(|(index, &second)| {
        let first = cells[..index]
            .iter()
            .find(|&&it| value(it) == value(second));
        Some([*first?, second])
    })
}
