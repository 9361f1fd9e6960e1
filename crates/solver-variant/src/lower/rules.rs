//! Each rule in terms of peers, relations, groups, sums, tables and counts.

use sudoku_core::{Line, Mark, Negative, Outside, Rule, Rules};

use super::builder::{Builder, bytes};
use super::rows;
use super::tables::Filter;
use crate::attempt::{Attempted, Work};
use crate::board::{Conflict, Propagated};
use crate::cell_set::CellSet;
use crate::digits::{self, Digits, between};
use crate::model::Constraint;

impl<const W: usize> Builder<'_, W> {
    pub fn add_rules(&mut self, rules: &Rules, work: Work<'_>) -> Attempted {
        // Everything else is stronger for knowing all the peers.
        for cells in rules.distinct_groups() {
            if cells.len() > self.model.side {
                return Err(Conflict.into());
            }
            self.all_differ(set(&cells));
        }
        for pair in rules.list().iter().flat_map(equal_pairs) {
            self.share_peers(pair)?;
            work(1)?;
        }
        for rule in rules.list() {
            self.add_rule(rule, rules)?;
            work(2)?;
        }
        Ok(())
    }

    fn add_rule(&mut self, rule: &Rule, rules: &Rules) -> Propagated {
        let (shape, side) = (rules.shape(), self.model.side);
        let all = between(1, side as i64);
        match rule {
            Rule::Cage {
                cells,
                sum: Some(sum),
            } => {
                self.sum(added(cells, 1), (*sum).into())?;
                self.model
                    .groups
                    .iter_mut()
                    .filter(|it| it.set == set(cells))
                    .for_each(|it| it.is_clue = true);
            }
            Rule::Cage { cells, sum: None } | Rule::AllDifferent(cells) => {
                if (3..side).contains(&cells.len()) {
                    self.group(set(cells), Filter::Any);
                }
            }
            Rule::Edge(mark @ (Mark::X | Mark::V), pair) => {
                self.sum(added(pair, 1), if *mark == Mark::X { 10 } else { 5 })?
            }
            Rule::Edge(mark, pair) => self.pairwise(pair, |a, b| bears(*mark, a, b))?,
            Rule::Negative(negative) => self.negative(*negative, rules)?,
            Rule::Arrow { bulb, shaft } => {
                let places = bulb.iter().rev().copied().zip([-1, -10, -100]);
                self.sum(added(shaft, 1).chain(places), 0)?;
            }
            Rule::Line(line, cells) => self.line(*line, cells, rules)?,
            Rule::Groups(_) => {}
            Rule::NonConsecutive => self.relate(shape.edges(), |a, b| a.abs_diff(b) != 1)?,
            Rule::Outside {
                kind: Outside::LittleKiller,
                value,
                cells,
            } => self.sum(added(cells, 1), (*value).into())?,
            Rule::Outside {
                kind: Outside::Skyscraper,
                value,
                cells,
            } => {
                self.model
                    .constraints
                    .push(Constraint::Skyscraper(bytes(cells.iter().copied()), *value));
            }
            Rule::Outside { kind, value, cells } => {
                let rows = self.tables.outside_rows(*kind, *value);
                self.table(cells, rows, all);
            }
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => self.contains(cells, digits, *is_exact)?,
            Rule::Odd(cell) => self.root.board.keep(*cell, 0x5555)?,
            Rule::Even(cell) => self.root.board.keep(*cell, 0xAAAA)?,
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => {
                let allows = |a: i64, b: i64| table[a as usize - 1] >> (b - 1) & 1 == 1;
                match is_for_all {
                    true => self.pairwise(cells, allows)?,
                    false => self.relate(apart(cells, 1), allows)?,
                }
            }
            Rule::Sum { terms, total } => self.sum(
                terms.iter().map(|&(cell, weight)| (cell, weight.into())),
                (*total).into(),
            )?,
            Rule::EqualSums(lists) => self.equal_sums(&slices(lists))?,
            Rule::Greater(pair) => self.relate([*pair], |a, b| a > b)?,
            Rule::Maximum(cells) | Rule::Minimum(cells) => {
                let steps = |&cell: &usize| {
                    [[0, 1], [1, 0], [0, -1], [-1, 0]].map(|it| Some([cell, shape.step(cell, it)?]))
                };
                let pairs = cells
                    .iter()
                    .flat_map(steps)
                    .flatten()
                    .filter(|pair| !cells.contains(&pair[1]));
                self.relate(pairs, |a, b| {
                    if matches!(rule, Rule::Maximum(_)) {
                        a > b
                    } else {
                        a < b
                    }
                })?;
            }
            Rule::SameDigits(lists) if lists[0].len() > 1 => {
                self.counts(&slices(lists), |_| u32::MAX);
                self.equal_sums(&slices(lists))?;
            }
            Rule::Clone(_) | Rule::SameDigits(_) => {
                self.relate(equal_pairs(rule), |a, b| a == b)?
            }
            Rule::Indexing(kind, cells) => {
                for &cell in cells {
                    let house = rules.indexed(*kind, cell);
                    let place = house.iter().take_while(|&&it| it != cell).count();
                    self.table(&house, rows::pointing(side, place, 1 << place), all);
                }
            }
            Rule::CountingCircles(cells) => self.counts(&[cells], |value| 1 | 1 << value),
        }
        Ok(())
    }

    fn line(&mut self, line: Line, cells: &[usize], rules: &Rules) -> Propagated {
        let (side, last) = (self.model.side, cells.len() - 1);
        let (ends, inner) = (
            [cells[0], cells[last]],
            cells.get(1..last).unwrap_or_default(),
        );
        match line {
            Line::Thermo => self.relate(apart(cells, 1), |a, b| a < b),
            Line::SlowThermo => self.relate(apart(cells, 1), |a, b| a <= b),
            Line::Whisper(least) => {
                self.relate(apart(cells, 1), |a, b| a.abs_diff(b) >= least.into())
            }
            Line::Renban => {
                let group = self
                    .group(set(cells), Filter::Run)
                    .expect("there are few runs");
                self.keep_sets_that(group, |it| Filter::Run.allows(it))
            }
            Line::Palindrome => self.relate(mirrored(cells), |a, b| a == b),
            Line::RegionSum => self.equal_sums(&Vec::from_iter(
                cells.chunk_by(|&a, &b| rules.region_of(a) == rules.region_of(b)),
            )),
            Line::Between => {
                self.with_ends(ends, inner, |low, high| between(low + 1, high - 1));
                Ok(())
            }
            Line::Modular(3) => self.cycle(cells, |value| value % 3),
            Line::Modular(modulus) => {
                let pairs = (1..usize::from(modulus).min(side + 1))
                    .flat_map(|distance| apart(cells, distance));
                self.relate(pairs, |a, b| (a - b) % i64::from(modulus) != 0)
            }
            Line::Entropic => {
                let (side, outer) = (side as i64, (side as i64 + 1) / 3);
                self.cycle(cells, |value| {
                    i64::from(value > outer) + i64::from(value > side - outer)
                })
            }
            Line::Zipper => {
                let pairs = Vec::from_iter(mirrored(cells));
                let middle = last.is_multiple_of(2).then(|| &cells[last / 2..=last / 2]);
                self.equal_sums(&Vec::from_iter(
                    pairs.iter().map(|it| &it[..]).chain(middle),
                ))
            }
            Line::Lockout(least) => {
                self.with_ends(ends, inner, |low, high| {
                    if high - low >= least.into() {
                        !between(low, high)
                    } else {
                        0
                    }
                });
                self.relate([ends], |a, b| a.abs_diff(b) >= least.into())
            }
            Line::DoubleArrow => self.sum(added(inner, 1).chain(added(&ends, -1)), 0),
            Line::Sum(sum) | Line::SumLoop(sum) => {
                let (cells, is_loop) = (bytes(cells.iter().copied()), line == Line::SumLoop(sum));
                self.model.constraints.push(Constraint::SumLine {
                    cells,
                    sum: sum.into(),
                    is_loop,
                });
                Ok(())
            }
            Line::Nabner => self.pairwise(cells, |a, b| a.abs_diff(b) >= 2),
        }
    }

    /// Each cell and every later one pass a test. If they are distinct, that also limits their sets.
    fn pairwise(&mut self, cells: &[usize], test: impl Fn(i64, i64) -> bool) -> Propagated {
        self.relate(
            (1..cells.len()).flat_map(|distance| apart(cells, distance)),
            &test,
        )?;
        let is_group = cells.len() > 1 && self.are_distinct(set(cells));
        let Some(group) = is_group
            .then(|| self.group(set(cells), Filter::Any))
            .flatten()
        else {
            return Ok(());
        };
        let side = self.model.side;
        let partners = |value| {
            digits::such_that(side, |other| {
                other == value || test(value, other) || test(other, value)
            })
        };
        let partners = Vec::from_iter((1..=side as i64).map(partners));
        self.keep_sets_that(group, |set| {
            digits::each(set).all(|digit| set & !partners[digit] == 0)
        })
    }

    fn negative(&mut self, negative: Negative, rules: &Rules) -> Propagated {
        let (mut edges, mut banned) = (rules.shape().edges(), Vec::new());
        for rule in rules.list() {
            if let &Rule::Edge(mark, [a, b]) = rule
                && matches!(mark, Mark::X | Mark::V) == (negative == Negative::Xv)
            {
                edges.retain(|edge| *edge != [a.min(b), a.max(b)]);
                banned.extend(
                    matches!(mark, Mark::Ratio(_) if !banned.contains(&mark)).then_some(mark),
                );
            }
        }
        match negative {
            Negative::Difference => banned = vec![Mark::Difference(1)],
            Negative::Ratio => banned.extend(banned.is_empty().then_some(Mark::Ratio(2))),
            Negative::Xv => banned = vec![Mark::X, Mark::V],
        }
        self.relate(edges, |a, b| !banned.iter().any(|&mark| bears(mark, a, b)))
    }

    fn contains(&mut self, cells: &[usize], listed: &[u8], is_exact: bool) -> Propagated {
        let times = |value: u8| listed.iter().filter(|&&it| it == value).count().min(31);
        let wanted = listed
            .iter()
            .fold(0, |set: Digits, value| set | 1 << (value - 1));
        let is_set = wanted.count_ones() as usize == listed.len() && self.are_distinct(set(cells));
        if let Some(group) = is_set
            .then(|| self.group(set(cells), Filter::Any))
            .flatten()
        {
            return self.keep_sets_that(group, |set| wanted & !set == 0);
        }
        self.counts(&[cells], |value| {
            if is_exact && times(value) > 0 {
                1 << times(value)
            } else {
                u32::MAX << times(value)
            }
        });
        Ok(())
    }

    /// A table holds 16 cells, so a longer line takes several, each with the ends.
    fn with_ends(
        &mut self,
        ends: [usize; 2],
        inner: &[usize],
        allowed: impl Fn(i64, i64) -> Digits,
    ) {
        for some in inner.chunks(14) {
            self.table(
                &[&ends[..], some].concat(),
                rows::with_ends(self.model.side, some.len() + 2, &allowed),
                0,
            );
        }
    }

    /// Any three cells in a row are of three classes, which are numbered from 0.
    fn cycle(&mut self, cells: &[usize], class: impl Fn(i64) -> i64) -> Propagated {
        let classes =
            [0, 1, 2].map(|it| digits::such_that(self.model.side, |value| class(value) == it));
        for start in (0..cells.len() - 1).step_by(14) {
            let some = &cells[start..cells.len().min(start + 16)];
            self.table(some, rows::cycles(some.len(), classes), 0);
        }
        self.relate(apart(cells, 1).chain(apart(cells, 2)), |a, b| {
            class(a) != class(b)
        })
    }
}

fn bears(mark: Mark, a: i64, b: i64) -> bool {
    match mark {
        Mark::Difference(by) => [a - b, b - a].contains(&by.into()),
        Mark::Ratio(by) => a == b * i64::from(by) || b == a * i64::from(by),
        Mark::X => a + b == 10,
        Mark::V => a + b == 5,
    }
}

/// The cells that a rule makes equal.
fn equal_pairs(rule: &Rule) -> Vec<[usize; 2]> {
    match rule {
        Rule::Line(Line::Palindrome, cells) => mirrored(cells).collect(),
        Rule::Clone([cells, copies]) => cells.iter().zip(copies).map(|(&a, &b)| [a, b]).collect(),
        Rule::SameDigits(lists) if lists[0].len() == 1 => {
            lists.iter().map(|it| [lists[0][0], it[0]]).collect()
        }
        _ => Vec::new(),
    }
}

fn set<const W: usize>(cells: &[usize]) -> CellSet<W> {
    CellSet::of(cells.iter().copied())
}

fn slices(lists: &[Vec<usize>]) -> Vec<&[usize]> {
    lists.iter().map(Vec::as_slice).collect()
}

fn added(cells: &[usize], weight: i64) -> impl Iterator<Item = (usize, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

/// Each cell of a line with the one so far after it.
fn apart(cells: &[usize], distance: usize) -> impl Iterator<Item = [usize; 2]> {
    cells
        .iter()
        .zip(cells.iter().skip(distance))
        .map(|(&a, &b)| [a, b])
}

fn mirrored(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    cells
        .iter()
        .zip(cells.iter().rev())
        .take(cells.len() / 2)
        .map(|(&a, &b)| [a, b])
}
