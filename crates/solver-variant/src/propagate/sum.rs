//! Weighted sums: by bounds, and by the sums that can be reached once few terms are open.

use sudoku_core::set_bits;

use super::Propagation;
use crate::board::{Conflict, Propagated};
use crate::digits::{self, Digits};
use crate::model::Sum;

/// With more open terms, the sums that can be reached have few gaps.
const FEW: usize = 4;

/// A cell or a group whose value is still open.
#[derive(Clone, Copy)]
pub(super) struct Term {
    is_group: bool,
    index: usize,
    weight: i64,
    low: i64,
    high: i64,
}

impl<const W: usize> Propagation<'_, W> {
    #[inline(always)]
    pub(super) fn sum(&mut self, sum: &Sum) -> Propagated {
        let mut terms = std::mem::take(&mut self.agenda.terms);
        let result = self.sum_with(sum, &mut terms);
        self.agenda.runs += terms.len() as u64 / 16;
        self.agenda.terms = terms;
        result
    }

    #[inline(always)]
    fn sum_with(&mut self, sum: &Sum, terms: &mut Vec<Term>) -> Propagated {
        // How far the total is above the least sum, and below the greatest.
        let (mut up, mut down, mut widest) = (sum.total, -sum.total, 0);
        terms.clear();
        let mut add = |is_group, index, weight: i64, [low, high]: [i64; 2]| {
            up -= (weight * low).min(weight * high);
            down += (weight * low).max(weight * high);
            widest = widest.max(weight.abs() * (high - low));
            if low != high {
                terms.push(Term {
                    is_group,
                    index,
                    weight,
                    low,
                    high,
                });
            }
        };
        for &(cell, weight) in &sum.cells {
            let digits = self.node.board.cell(cell.into());
            add(
                false,
                cell.into(),
                weight,
                [digits.trailing_zeros() + 1, 16 - digits.leading_zeros()].map(i64::from),
            );
        }
        for &(group, weight) in &sum.groups {
            add(
                true,
                group,
                weight,
                self.model.groups[group]
                    .family
                    .sum_range(self.node.sets[group]),
            );
        }
        if up < 0 || down < 0 {
            return Err(Conflict);
        }
        if (2..=FEW).contains(&terms.len()) && up < 64 {
            return self.reach(terms, up);
        }
        if widest <= up.min(down) {
            return Ok(());
        }
        for term in terms {
            let steps = |slack: i64| {
                if term.weight.abs() == 1 {
                    slack
                } else {
                    slack / term.weight.abs()
                }
            };
            let (rise, fall) = if term.weight > 0 {
                (up, down)
            } else {
                (down, up)
            };
            let (low, high) = (term.high - steps(fall), term.low + steps(rise));
            match term.is_group {
                true => self.keep_sets(
                    term.index,
                    self.model.groups[term.index].family.with_sums(low, high),
                )?,
                false => self
                    .node
                    .board
                    .keep(term.index, digits::between(low, high))?,
            }
        }
        Ok(())
    }

    /// Keeps the values with which the terms can rise by exactly `up` from their least sum.
    #[inline(always)]
    fn reach(&mut self, terms: &[Term], up: i64) -> Propagated {
        // A bit for each value above the term's lowest, and for each rise of the terms before it.
        let (mut values, mut before) = ([0u64; FEW], [1u64; FEW + 1]);
        let rise = |term: &Term, above: usize| match term.weight {
            1.. => term.weight * above as i64,
            _ => term.weight * (above as i64 - (term.high - term.low)),
        };
        let shifted = |rises: u64, by: i64| if by < 64 { rises << by } else { 0 };
        for (at, term) in terms.iter().enumerate() {
            values[at] = match term.is_group {
                true => {
                    let (family, sets) = (
                        &self.model.groups[term.index].family,
                        self.node.sets[term.index],
                    );
                    let has =
                        |sum| u64::from(sets & family.with_sums(sum, sum) != 0) << (sum - term.low);
                    (term.low..term.high + 1).fold(0, |values, sum| values | has(sum))
                }
                false => u64::from(self.node.board.cell(term.index)) >> (term.low - 1),
            };
            before[at + 1] =
                set_bits(values[at]).fold(0, |all, it| all | shifted(before[at], rise(term, it)));
        }
        let mut needed = 1u64 << up;
        for (at, term) in terms.iter().enumerate().rev() {
            let (mut lost, mut earlier) = (0u64, 0);
            for above in set_bits(values[at]) {
                let from = needed.checked_shr(rise(term, above) as u32).unwrap_or(0) & before[at];
                lost |= u64::from(from == 0) << above;
                earlier |= from;
            }
            needed = earlier;
            if lost != 0 && term.is_group {
                let family = &self.model.groups[term.index].family;
                let with_sum = |above: usize| {
                    family.with_sums(term.low + above as i64, term.low + above as i64)
                };
                self.keep_sets(
                    term.index,
                    !set_bits(lost).fold(0, |sets, it| sets | with_sum(it)),
                )?;
            } else if lost != 0 {
                self.node
                    .board
                    .keep(term.index, !((lost << (term.low - 1)) as Digits))?;
            }
        }
        Ok(())
    }
}
