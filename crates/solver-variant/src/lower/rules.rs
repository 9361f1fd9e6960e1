//! Each rule in terms of peers, relations, groups, sums, tables and counts.

use sudoku_core::{Line, Mark, Negative, Outside, Rule, Rules};

use super::builder::{Builder, bytes};
use super::pairing::{Classes, DigitPairs};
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
        let mut largest = 0;
        rules.each_distinct_group(|cells| {
            largest = largest.max(cells.len());
            self.model.all_differ(cells);
        });
        if largest > self.model.side {
            return Err(Conflict.into());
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
                let cage = set(cells);
                self.equation(vec![(cage, 1)], (*sum).into())?;
                if let Some(group) = self.model.groups.iter_mut().rfind(|it| it.set == cage) {
                    group.is_clue = true;
                }
            }
            Rule::Cage { cells, sum: None } | Rule::AllDifferent(cells) => {
                if (3..side).contains(&cells.len()) {
                    self.group(set(cells), Filter::Any);
                }
            }
            Rule::Edge(mark @ (Mark::X | Mark::V), pair) => {
                self.equation(vec![(set(pair), 1)], if *mark == Mark::X { 10 } else { 5 })?
            }
            Rule::Edge(mark, pair) => self.pairwise(pair, DigitPairs::Marked(*mark))?,
            Rule::Negative(negative) => self.negative(*negative, rules)?,
            Rule::Arrow { bulb, shaft } => {
                let places = bulb.iter().rev().copied().zip([-1, -10, -100]);
                self.sum(added(shaft, 1).chain(places), 0)?;
            }
            Rule::Line(line, cells) => self.line(*line, cells, rules)?,
            Rule::Groups(_) => {}
            Rule::NonConsecutive => self.relate(
                shape.edges(),
                DigitPairs::without(side, &[Mark::Difference(1)]),
            )?,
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
            Rule::Outside {
                kind: Outside::NumberedRoom,
                value,
                cells,
            } => {
                if !(1..=side as u32).contains(value) {
                    return Err(Conflict);
                }
                self.point(cells[0], cells, *value)?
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
                let after = |digit: usize| table.get(digit).map_or(0, |&set| set as Digits);
                let allows = DigitPairs::Listed(std::array::from_fn(after));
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
            &Rule::Greater([greater, less]) => self.relate([[less, greater]], DigitPairs::Less)?,
            Rule::Maximum(cells) | Rule::Minimum(cells) => {
                let pairs = cells
                    .iter()
                    .flat_map(|&cell| shape.adjacent(cell).map(move |it| [cell, it]))
                    .filter(|pair| !cells.contains(&pair[1]));
                let is_maximum = matches!(rule, Rule::Maximum(_));
                let rising = |[own, other]: [usize; 2]| {
                    if is_maximum {
                        [other, own]
                    } else {
                        [own, other]
                    }
                };
                self.relate(pairs.map(rising), DigitPairs::Less)?;
            }
            Rule::SameDigits(lists) if lists[0].len() > 1 => {
                self.counts(&slices(lists), |_| u32::MAX);
                self.equal_sums(&slices(lists))?;
            }
            Rule::Clone(_) | Rule::SameDigits(_) => {
                self.relate(equal_pairs(rule), DigitPairs::Equal)?
            }
            Rule::Indexing(kind, cells) => {
                for &cell in cells {
                    let house = rules.indexed(*kind, cell);
                    let place = house.iter().take_while(|&&it| it != cell).count();
                    self.point(cell, &house, place as u32 + 1)?;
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
            Line::Thermo => self.relate(apart(cells, 1), DigitPairs::Less),
            Line::SlowThermo => self.relate(apart(cells, 1), DigitPairs::AtMost),
            Line::Whisper(least) => self.relate(apart(cells, 1), DigitPairs::Apart(least)),
            Line::Renban => {
                let group = self
                    .group(set(cells), Filter::Run)
                    .expect("there are few runs");
                self.keep_sets_that(group, |it| Filter::Run.allows(it))
            }
            Line::Palindrome => self.relate(mirrored(cells), DigitPairs::Equal),
            Line::RegionSum => self.equal_sums(&Vec::from_iter(
                cells.chunk_by(|&a, &b| rules.region_of(a) == rules.region_of(b)),
            )),
            Line::Between => {
                self.with_ends(line, ends, inner, |low, high| between(low + 1, high - 1));
                Ok(())
            }
            Line::Modular(3) => self.cycle(line, cells, Classes::Modulo(3)),
            Line::Modular(modulus) => {
                let pairs = (1..usize::from(modulus).min(side + 1))
                    .flat_map(|distance| apart(cells, distance));
                self.relate(pairs, DigitPairs::Unlike(Classes::Modulo(modulus)))
            }
            Line::Entropic => self.cycle(line, cells, Classes::Thirds),
            Line::Zipper => {
                let pairs = Vec::from_iter(mirrored(cells));
                let middle = last.is_multiple_of(2).then(|| &cells[last / 2..=last / 2]);
                self.equal_sums(&Vec::from_iter(
                    pairs.iter().map(|it| &it[..]).chain(middle),
                ))
            }
            Line::Lockout(least) => {
                self.with_ends(line, ends, inner, |low, high| {
                    if high - low >= least.into() {
                        !between(low, high)
                    } else {
                        0
                    }
                });
                self.relate([ends], DigitPairs::Apart(least))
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
            Line::Nabner => self.pairwise(cells, DigitPairs::Apart(2)),
        }
    }

    /// Each cell and every later one pass a test. If they are distinct, that also limits their sets.
    fn pairwise(&mut self, cells: &[usize], pairing: DigitPairs) -> Propagated {
        self.relate(
            (1..cells.len()).flat_map(|distance| apart(cells, distance)),
            pairing,
        )?;
        let is_group = cells.len() > 1 && self.are_distinct(set(cells));
        let Some(group) = is_group
            .then(|| self.group(set(cells), Filter::Any))
            .flatten()
        else {
            return Ok(());
        };
        let sets = (self.tables).paired_sets(pairing, &self.model.groups[group].family);
        self.model.groups[group].is_clue = true;
        self.keep_sets(group, sets)
    }

    /// A cell's value is the place of a value in a house, from 1.
    fn point(&mut self, pointer: usize, house: &[usize], value: u32) -> Propagated {
        (1..).zip(house).try_for_each(|(place, &target)| {
            self.relate([[pointer, target]], DigitPairs::Together([place, value]))
        })
    }

    fn negative(&mut self, negative: Negative, rules: &Rules) -> Propagated {
        let (mut edges, mut banned) = (rules.shape().edges(), Vec::new());
        // For each cell, those that it shares a mark with.
        let mut marked = vec![CellSet::<W>::EMPTY; rules.shape().cells()];
        for rule in rules.list() {
            if let &Rule::Edge(mark, [a, b]) = rule
                && matches!(mark, Mark::X | Mark::V) == (negative == Negative::Xv)
            {
                marked[a.min(b)] |= CellSet::only(a.max(b));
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
        edges.retain(|&[a, b]| !marked[a].has(b));
        self.relate(edges, DigitPairs::without(self.model.side, &banned))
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
        line: Line,
        ends: [usize; 2],
        inner: &[usize],
        allowed: impl Fn(i64, i64) -> Digits,
    ) {
        for some in inner.chunks(14) {
            let (side, length) = (self.model.side, some.len() + 2);
            let rows = self
                .tables
                .line_rows(line, length, || rows::with_ends(side, length, &allowed));
            self.table(&[&ends[..], some].concat(), rows, 0);
        }
    }

    /// Any three cells in a row are of the three classes.
    fn cycle(&mut self, line: Line, cells: &[usize], classes: Classes) -> Propagated {
        let side = self.model.side;
        let members = |class| digits::such_that(side, |value| classes.of(side, value) == class);
        for start in (0..cells.len() - 1).step_by(14) {
            let some = &cells[start..cells.len().min(start + 16)];
            let new = || rows::cycles(some.len(), [0, 1, 2].map(members));
            let rows = self.tables.line_rows(line, some.len(), new);
            self.table(some, rows, 0);
        }
        self.relate(
            apart(cells, 1).chain(apart(cells, 2)),
            DigitPairs::Unlike(classes),
        )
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
