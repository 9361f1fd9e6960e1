//! How likely each open placement is, estimated by belief propagation.
//!
//! A placement lies in four groups (its cell, and its digit's row, column and box), each of which
//! takes exactly one member. It sends each group a *message*: its odds according to the other three.
//! A group's verdict on a member is then one over the sum of the other members' messages.
//!
//! ```text
//! r2c3 = 7      cell   row   column   box
//! the others    1.0    0.5   2.0      0.5       odds: 1 / (1.0 * 0.5 * 2.0 * 0.5) = 2, or 2 in 3
//! its message   2.0    1.0   4.0      1.0
//! ```
//!
//! Every operation is one that IEEE 754 defines exactly, so the estimates are the same on every CPU.

use std::array::from_fn;

use sudoku_core::{HouseTable, Shape};

use super::literal::{Literal, U16Table};
use super::trail::Trail;

/// Messages stay in this range, so that no product of them overflows.
const SMALLEST: f32 = 1e-4;
const LARGEST: f32 = 1e3;

/// A group counts this share of a member's own message among the others'. At 0, which is the
/// textbook rule, the short cycles of a grid soon drive every probability to 0 or 1.
const OWN_SHARE: f32 = 0.17;

struct Placement {
    messages: [f32; 4],
    groups: [u16; 4],
    odds: f32,
    literal: Literal,
}

pub(super) struct Beliefs {
    /// Scrambled, so that an update rarely waits for the sums that the one before it writes.
    placements: Vec<Placement>,
    groups: usize,
    /// The indices of the open placements.
    open: Vec<u16>,
    /// For each group, the sum of its open members' messages.
    sums: U16Table<f32>,
}

impl Beliefs {
    /// Beliefs in which these cells and digits are all equally likely.
    pub fn new(shape: Shape, placements: &[(u16, u8)]) -> Beliefs {
        let table = HouseTable::new(shape);
        let placement = |(variable, &(cell, digit)): (usize, &(u16, u8))| {
            let group =
                |house| (shape.cells() + house * shape.side()) as u16 + u16::from(digit - 1);
            let [row, column, box_] = table.houses(usize::from(cell)).map(group);
            Placement {
                messages: [1.0; 4],
                groups: [cell, row, column, box_],
                odds: 1.0,
                literal: Literal::positive(variable),
            }
        };
        let mut placements: Vec<_> = placements.iter().enumerate().map(placement).collect();
        // The multiplier is 2^16 over the golden ratio, which spreads neighbours evenly.
        let scrambled = |it: &Placement| it.literal.variable_key().wrapping_mul(40_503);
        placements.sort_unstable_by_key(scrambled);
        Beliefs {
            placements,
            groups: 4 * shape.cells(),
            open: Vec::new(),
            sums: U16Table::default(),
        }
    }

    /// Each placement that was open at the last update, with its probability.
    pub fn probabilities(&self) -> impl Iterator<Item = (Literal, f32)> {
        let open = self
            .open
            .iter()
            .map(|&it| &self.placements[usize::from(it)]);
        open.map(|it| (it.literal, it.odds / (1.0 + it.odds)))
    }

    /// Renews the message of each open placement, `rounds` times.
    pub fn update(&mut self, trail: &Trail, rounds: usize) {
        self.open.resize(self.placements.len(), 0);
        let mut count = 0;
        for (index, placement) in (0..).zip(&self.placements) {
            // To write always and count sometimes spares a branch that cannot be predicted.
            self.open[count] = index;
            count += usize::from(trail.is_open(placement.literal));
        }
        self.open.truncate(count);
        for round in 0..rounds {
            // The sums are kept by differences, whose rounding errors add up.
            if round % 8 == 0 {
                self.add_up();
            }
            for &index in &self.open {
                self.placements[usize::from(index)].update(&mut self.sums);
            }
        }
    }

    fn add_up(&mut self) {
        (0..self.groups as u16).for_each(|group| self.sums[group] = 0.0);
        for &index in &self.open {
            let placement = &self.placements[usize::from(index)];
            for (group, message) in placement.groups.into_iter().zip(placement.messages) {
                self.sums[group] += message;
            }
        }
    }
}

impl Placement {
    /// It works on arrays of four, which the compiler turns into vectors.
    #[inline]
    fn update(&mut self, sums: &mut U16Table<f32>) {
        // Unlike `f32::max` and `min`, these are one instruction each.
        let at_least = |a: f32, b: f32| if a > b { a } else { b };
        let at_most = |a: f32, b: f32| if a < b { a } else { b };
        let (old, sum) = (self.messages, self.groups.map(|group| sums[group]));
        let others: [f32; 4] = from_fn(|k| at_least(sum[k] - (1.0 - OWN_SHARE) * old[k], SMALLEST));
        let odds = 1.0 / ((others[0] * others[1]) * (others[2] * others[3]));
        let aim = others.map(|others| at_most(at_least(odds * others, SMALLEST), LARGEST));
        // Halfway there on a log scale, since a full step would oscillate.
        let new: [f32; 4] = from_fn(|k| (aim[k] * old[k]).sqrt());
        (self.messages, self.odds) = (new, odds);
        for k in 0..4 {
            sums[self.groups[k]] = sum[k] + (new[k] - old[k]);
        }
    }
}
