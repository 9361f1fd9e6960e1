//! Sums of sums.
//!
//! Several little killers may each need low digits, and yet be loose one by one. Added up, their
//! cells meet in houses, where the low digits run out. So sums are turned to face the same way, and
//! added for as long as that costs much less slack than they have apart.

use super::builder::{Builder, Equation};
use crate::board::Propagated;
use crate::cell_set::CellSet;

/// The tightest so many sums take part.
const MAX_SUMS: usize = 24;
/// The most times that a cell counts, either way.
const LAYERS: usize = 3;

/// A sum as the cells that are added at least once, twice and so on, and the same for those taken off.
#[derive(Clone, Copy, PartialEq)]
struct Layers<const W: usize> {
    sides: [[CellSet<W>; LAYERS]; 2],
    total: i64,
}

impl<const W: usize> Layers<W> {
    fn of(equation: &Equation<W>, sign: i64) -> Option<Layers<W>> {
        let empty = Layers {
            sides: [[CellSet::EMPTY; LAYERS]; 2],
            total: sign * equation.total,
        };
        equation
            .terms
            .iter()
            .try_fold(empty, |layers, &(cells, weight)| {
                (0..weight.abs()).try_fold(layers, |layers, _| {
                    layers.with(cells, usize::from(sign * weight < 0))
                })
            })
    }

    /// With these cells once more on one side, unless that is too often.
    fn with(mut self, mut cells: CellSet<W>, side: usize) -> Option<Layers<W>> {
        for layer in self.sides[1 - side].iter_mut().rev() {
            (*layer, cells) = (*layer - cells, cells - *layer);
        }
        for layer in &mut self.sides[side] {
            (*layer, cells) = (*layer | cells, cells & *layer);
        }
        cells.is_empty().then_some(self)
    }

    fn terms(&self) -> impl Iterator<Item = (CellSet<W>, i64)> {
        let sides = self.sides.into_iter().zip([1, -1]);
        sides
            .flat_map(|(layers, sign)| layers.map(|it| (it, sign)))
            .filter(|it| !it.0.is_empty())
    }

    fn plus(self, other: &Layers<W>) -> Option<Layers<W>> {
        let start = Layers {
            total: self.total + other.total,
            ..self
        };
        other.terms().try_fold(start, |sum, (cells, sign)| {
            sum.with(cells, usize::from(sign < 0))
        })
    }
}

impl<const W: usize> Builder<'_, W> {
    pub fn add_combined(&mut self) -> Propagated {
        let tighter_way = |equation| {
            let ways = [1, -1]
                .into_iter()
                .filter_map(|sign| Layers::of(equation, sign));
            ways.map(|way| (self.slack(&way), way))
                .min_by_key(|it| it.0)
        };
        // A cage is left out: its sets already say all that its sum does.
        let mut sums = Vec::from_iter(
            self.equations
                .iter()
                .filter(|it| it.terms.len() > 1 || !self.are_distinct(it.terms[0].0))
                .filter_map(tighter_way),
        );
        sums.sort_by_key(|it| it.0);
        sums.truncate(MAX_SUMS);
        let mut added = Vec::new();
        for seed in 0..sums.len() {
            let ((mut slack, mut combined), mut taken) = (sums[seed], 1u32 << seed);
            loop {
                let with = |other: usize| {
                    let (own, layers) = &sums[other];
                    let both = combined.plus(layers)?;
                    let rise = self.slack(&both) - slack;
                    (5 * rise < *own).then_some((rise, other, both))
                };
                let others = (0..sums.len()).filter(|other| taken >> other & 1 == 0);
                let Some((rise, other, both)) = others.filter_map(with).min_by_key(|it| it.0)
                else {
                    break;
                };
                (slack, combined, taken) = (slack + rise, both, taken | 1 << other);
            }
            if taken != 1 << seed && !added.contains(&combined) {
                added.push(combined);
            }
        }
        added
            .iter()
            .try_for_each(|sum| self.sum_of_sets(&Vec::from_iter(sum.terms()), sum.total))
    }

    /// How far the total is above the least that the cells could add up to.
    fn slack(&self, sum: &Layers<W>) -> i64 {
        let side = self.model.side;
        let least = |(cells, sign): (CellSet<W>, i64)| {
            // The houses come as the rows, the columns and the boxes: three ways to cut up the cells.
            let extra = |houses: &[CellSet<W>]| {
                let counts = houses.iter().map(|&house| (house & cells).len());
                counts
                    .map(|count| count * count.saturating_sub(1) / 2)
                    .sum::<usize>()
            };
            let extra = self
                .model
                .houses
                .chunks(side)
                .take(3)
                .map(extra)
                .max()
                .unwrap_or(0) as i64;
            extra + cells.len() as i64 * if sign > 0 { 1 } else { -(side as i64) }
        };
        sum.total - sum.terms().map(least).sum::<i64>()
    }
}
