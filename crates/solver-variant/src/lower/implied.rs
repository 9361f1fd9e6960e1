//! The sums that houses imply: innies and outies.
//!
//! Some houses together have a known sum. Less the cages that lie mostly within them, what is left
//! is the sum of their other cells (innies), less that of the cages' cells outside (outies).

use sudoku_core::set_bits;

use super::builder::{Builder, Equation};
use crate::board::Propagated;
use crate::cell_set::CellSet;

/// A sum of more cells tells too little for its time.
const MAX_CELLS: usize = 9;

impl<const W: usize> Builder<'_, W> {
    pub fn add_innies_and_outies(&mut self) -> Propagated {
        let plain = |equation: &Equation<W>| match equation.terms[..] {
            [(cells, 1)] => Some((cells, equation.total)),
            _ => None,
        };
        let known_sums = Vec::from_iter(self.equations.iter().filter_map(plain));
        if known_sums.is_empty() {
            return Ok(());
        }
        let side = self.model.side;
        let mut added: Vec<[CellSet<W>; 2]> = Vec::new();
        for area in self.areas(&known_sums) {
            let size = area.len();
            // First with the cages that are wholly inside, and then with those that are mostly inside.
            for takes_outies in [false, true] {
                let (mut covered, mut total) = (CellSet::EMPTY, (size * (side + 1) / 2) as i64);
                for &(cells, sum) in known_sums.iter().filter(|it| it.0.meets(area)) {
                    let is_taken = (cells - area).is_empty()
                        || takes_outies && (cells & area).len() > (cells - area).len();
                    if is_taken && !cells.meets(covered) {
                        (covered, total) = (covered | cells, total - sum);
                    }
                }
                let [innies, outies] = [area - covered, covered - area];
                if covered.is_empty()
                    || (innies | outies).len() > MAX_CELLS
                    || added.contains(&[innies, outies])
                    || added.contains(&[outies, innies])
                {
                    continue;
                }
                added.push([innies, outies]);
                match (innies.is_empty(), outies.is_empty()) {
                    (_, true) => self.sum_of_sets(&[(innies, 1)], total)?,
                    (true, _) => self.sum_of_sets(&[(outies, 1)], -total)?,
                    _ => self.sum_of_sets(&[(innies, 1), (outies, -1)], total)?,
                }
            }
        }
        Ok(())
    }

    /// Each house, each run of rows or of columns, and each two or three other houses that touch.
    fn areas(&self, known_sums: &[(CellSet<W>, i64)]) -> Vec<CellSet<W>> {
        let (side, houses) = (self.model.side, &self.model.houses);
        let mut areas = houses.clone();
        for lines in [&houses[..side], &houses[side..2 * side]] {
            for first in 0..side {
                let mut run = lines[first];
                for &line in &lines[first + 1..] {
                    run |= line;
                    areas.push(run);
                }
            }
        }
        let others = &houses[2 * side..];
        // For each of those, a bit for each that it overlaps, and for each that a sum joins it to.
        let meeting = |cells: CellSet<W>| {
            (others.iter().rev()).fold(0u64, |bits, it| bits << 1 | u64::from(it.meets(cells)))
        };
        let overlapping = Vec::from_iter(others.iter().map(|&it| meeting(it)));
        let mut joined = vec![0; others.len()];
        for houses in known_sums.iter().map(|it| meeting(it.0)) {
            set_bits(houses).for_each(|it| joined[it] |= houses);
        }
        for first in 0..others.len() {
            let mut free = !overlapping[first] & !1 << first;
            for second in set_bits(joined[first] & free) {
                let both = others[first] | others[second];
                free &= !(1 << second);
                let thirds = (joined[first] | joined[second]) & free & !overlapping[second];
                areas.push(both);
                areas.extend(set_bits(thirds).map(|it| both | others[it]));
            }
        }
        areas
    }
}
