//! Weighted cells with a total. Those that see each other are taken together, as they differ.

use super::distinct::{self, Filling, Sets};
use super::{Constraint, add_to};
use crate::variant::cell_set::CellSet;

#[derive(Clone, Debug)]
pub struct Sum {
    /// The cells come part by part.
    pub parts: Vec<Part>,
    pub total: i64,
}

/// Cells of one weight that all differ.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub weight: i64,
    pub cells: usize,
}

impl Sum {
    /// The cells of a sum, in the order that its constraint reads them.
    pub fn constraint(
        terms: impl Iterator<Item = (usize, i64)>,
        total: i64,
        peers: &[CellSet],
    ) -> (Vec<usize>, Constraint) {
        let mut merged: Vec<(usize, i64)> = Vec::new();
        for (cell, weight) in terms {
            match merged.iter_mut().find(|it| it.0 == cell) {
                Some(term) => term.1 += weight,
                None => merged.push((cell, weight)),
            }
        }
        merged.retain(|it| it.1 != 0);
        let (mut cells, mut parts) = (Vec::with_capacity(merged.len()), Vec::new());
        while let Some(&(_, weight)) = merged.first() {
            let (mut seeing_all, before) = (CellSet::ALL, cells.len());
            merged.retain(|&(cell, its_weight)| {
                let joins = its_weight == weight && seeing_all.has(cell);
                if joins {
                    seeing_all = seeing_all & peers[cell];
                    cells.push(cell);
                }
                !joins
            });
            parts.push(Part {
                weight,
                cells: cells.len() - before,
            });
        }
        let constraint = match parts[..] {
            [Part { weight: 1, .. }] => Constraint::Distinct(Sets::Total(total)),
            _ => Constraint::Sum(Sum { parts, total }),
        };
        (cells, constraint)
    }

    /// The weight of each cell.
    pub fn weights(&self) -> impl Iterator<Item = i64> {
        (self.parts.iter()).flat_map(|it| std::iter::repeat_n(it.weight, it.cells))
    }

    /// The same sum, if the cells of one part could be equal.
    pub fn with_repeats_in(&self, index: usize) -> Sum {
        let (mut sum, Part { weight, cells }) = (self.clone(), self.parts[index]);
        sum.parts.splice(
            index..=index,
            std::iter::repeat_n(Part { weight, cells: 1 }, cells),
        );
        sum
    }

    pub fn narrow(&self, sets: &mut [u32]) {
        // Each way to fill a part, as its value and the candidates that it leaves.
        let mut ways: Vec<Vec<(i64, Filling)>> = Vec::with_capacity(self.parts.len());
        let mut rest = &*sets;
        for part in &self.parts {
            let mut by_value: Vec<(i64, Filling)> = Vec::with_capacity(16);
            Sets::Any.for_each(&rest[..part.cells], |set, filling| {
                let value = part.weight * distinct::total(set);
                match by_value.binary_search_by_key(&value, |it| it.0) {
                    Ok(at) => add_to(&mut by_value[at].1, filling),
                    Err(at) => by_value.insert(at, (value, *filling)),
                }
            });
            if by_value.is_empty() {
                return sets.fill(0);
            }
            rest = &rest[part.cells..];
            ways.push(by_value);
        }
        let least: i64 = ways.iter().map(|it| it[0].0).sum();
        let span = |ways: &[(i64, Filling)]| ways[ways.len() - 1].0 - ways[0].0;
        let whole_span: i64 = ways.iter().map(|it| span(it)).sum();
        // A bit for each amount by which some parts can exceed their least.
        let add = |amounts: u128, ways: &Vec<(i64, Filling)>| {
            (ways.iter()).fold(0, |all, it| all | amounts << (it.0 - ways[0].0))
        };
        let mut rest = sets;
        for (index, (part, own)) in self.parts.iter().zip(&ways).enumerate() {
            let (others, others_span) = (
                ways[..index].iter().chain(&ways[index + 1..]),
                whole_span - span(own),
            );
            // A wider sum keeps only its bounds.
            let amounts = (others_span < 128).then(|| others.fold(1, add));
            let cells;
            (cells, rest) = rest.split_at_mut(part.cells);
            cells.fill(0);
            for (value, filling) in own {
                let needed = self.total - least - (value - own[0].0);
                if (0..=others_span).contains(&needed)
                    && amounts.is_none_or(|it| it >> needed & 1 == 1)
                {
                    add_to(cells, filling);
                }
            }
        }
    }
}
