//! Choosing what to guess.
//!
//! Each option, a digit in a cell or a set in a group, is rated by how much search it has lately left
//! to do: nothing if it failed, and less the more it narrowed the grid. The next guess is among the
//! options of whichever cell, group, or digit of a house has the lowest sum. This is Refalo's
//! impact-based search, with each rating taken against nodes of the same size as in Vilím's
//! failure-directed search. It is all in integers, so the guesses are the same on every machine.

use std::array;

use sudoku_core::set_bits;

use crate::digits::{Digits, is_single};
use crate::model::Model;

/// What the search can guess.
#[derive(Clone, Copy)]
pub(crate) enum Variable {
    Cell(usize),
    Group(usize),
}

/// A variable and one of its digits or sets.
pub(crate) type Guess = (Variable, usize);

/// A node as the choice sees it.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub cells: &'a [Digits],
    /// For each group, a bit for each of its sets that is possible.
    pub sets: &'a [u128],
    pub guessable: &'a [usize],
}

/// The rating of an average option. Sixteen of the highest still fit a lane.
const AVERAGE: i32 = 256;
const HIGHEST: i32 = 2047;
/// Taking this much off the size of a node halves what is left to do.
const HALVING: i32 = 220;
/// What an option leaves if it narrows nothing.
const WHOLE: i32 = 1 << 16;

#[derive(Default)]
pub(crate) struct Ratings {
    cells: Vec<[i16; 16]>,
    groups: Vec<[i16; 128]>,
    /// For each size of node, what its options have lately left. It is 0 until there is one.
    averages: Vec<i32>,
    /// While choosing: each cell's ratings, with 0 for a digit that it lacks or has been given.
    open: Vec<[i16; 16]>,
}

pub(crate) fn options_of(options: u128) -> impl Iterator<Item = usize> {
    set_bits(options as u64).chain(set_bits((options >> 64) as u64).map(|bit| 64 + bit))
}

/// For a number of options, their square root less one, times 64.
const CELL_SIZES: [u8; 17] = {
    let (mut sizes, mut count) = ([0; 17], 1);
    while count <= 16 {
        sizes[count] = ((count << 12).isqrt() - 64) as u8;
        count += 1;
    }
    sizes
};

/// The number of digits in each set of up to nine.
const COUNTS: [u8; 512] = {
    let (mut counts, mut digits) = ([0; 512], 0usize);
    while digits < 512 {
        counts[digits] = digits.count_ones() as u8;
        digits += 1;
    }
    counts
};

fn size_of_options(options: u16) -> i32 {
    let count = COUNTS[usize::from(options) % 512] + COUNTS[usize::from(options) / 512];
    CELL_SIZES[usize::from(count).min(16)].into()
}

impl Position<'_> {
    /// How much is open, in 16ths of about a candidate.
    pub fn size(self) -> i32 {
        let of_group = |&group: &usize| match u16::try_from(self.sets[group]) {
            Ok(sets) => size_of_options(sets),
            Err(_) => CELL_SIZES[self.sets[group].count_ones().min(16) as usize].into(),
        };
        let of_cells: i32 = self
            .cells
            .iter()
            .map(|&digits| size_of_options(digits))
            .sum();
        of_cells + self.guessable.iter().map(of_group).sum::<i32>()
    }

    fn guesses_at(self, variable: Variable) -> impl Iterator<Item = Guess> {
        let options = match variable {
            Variable::Cell(cell) => self.cells[cell].into(),
            Variable::Group(group) => self.sets[group],
        };
        options_of(if options & options.wrapping_sub(1) == 0 {
            0
        } else {
            options
        })
        .map(move |it| (variable, it))
    }

    /// Every guess that could be made.
    pub fn guesses(self) -> Vec<Guess> {
        let groups = self.guessable.iter().map(|&it| Variable::Group(it));
        (0..self.cells.len())
            .map(Variable::Cell)
            .chain(groups)
            .flat_map(|it| self.guesses_at(it))
            .collect()
    }
}

/// What is left to do after a guess that takes this much off the size.
fn left_after(narrowed: i32) -> i32 {
    let whole_steps = WHOLE >> (narrowed / HALVING).min(16);
    whole_steps - whole_steps * (narrowed % HALVING) / (2 * HALVING)
}

impl Ratings {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.groups.clear();
        self.averages.clear();
    }

    pub fn make_room(&mut self, cells: usize, groups: usize) {
        self.open.resize(256, [0; 16]);
        self.cells.resize(cells, [AVERAGE as i16; 16]);
        self.groups.resize(groups, [AVERAGE as i16; 128]);
    }

    fn rating(&mut self, (variable, option): Guess) -> &mut i16 {
        match variable {
            Variable::Cell(cell) => &mut self.cells[cell][option],
            Variable::Group(group) => &mut self.groups[group][option],
        }
    }

    /// Takes in how much each option narrows the root.
    pub fn seed(&mut self, outcomes: &[(Guess, i32)]) {
        let total: i64 = outcomes.iter().map(|it| i64::from(left_after(it.1))).sum();
        let average = (total / outcomes.len().max(1) as i64) as i32;
        for &(guess, narrowed) in outcomes {
            *self.rating(guess) =
                (left_after(narrowed) * AVERAGE / (average + 1)).clamp(1, HIGHEST) as i16;
        }
    }

    /// Takes in the size of a node before a guess and after it, unless it failed.
    pub fn record(&mut self, guess: Guess, before: i32, after: Option<i32>) {
        let (left, class) = (
            after.map_or(0, |after| left_after(before - after)),
            before as usize / 256,
        );
        if self.averages.len() <= class {
            self.averages.resize(class + 1, 0);
        }
        let average = &mut self.averages[class];
        *average = if *average == 0 {
            left.max(WHOLE / 2)
        } else {
            *average + (left - *average) / 32
        };
        let new = (left * AVERAGE / (*average + 64)).clamp(1, HIGHEST);
        let rating = self.rating(guess);
        *rating += ((new - i32::from(*rating)) / 10) as i16;
    }

    /// Adds the guesses of which one is right, or none if the grid is full.
    #[inline(always)]
    pub fn choose<const W: usize>(
        &mut self,
        model: &Model<W>,
        position: Position<'_>,
        guesses: &mut Vec<Guess>,
    ) {
        let (open, mut best_cell) = (&mut self.open[..256], u32::MAX);
        for (cell, ((&digits, all), open)) in position
            .cells
            .iter()
            .zip(&self.cells)
            .zip(&mut *open)
            .enumerate()
        {
            let digits = if is_single(digits) { 0 } else { digits };
            *open = array::from_fn(|digit| {
                if digits & 1 << digit != 0 {
                    all[digit]
                } else {
                    0
                }
            });
            // The sum is in the high bits, so that the lowest is found with no branch. 0 wraps round to the top.
            best_cell = best_cell.min(
                u32::from(open.iter().sum::<i16>().wrapping_sub(1) as u16) << 16 | cell as u32,
            );
        }
        let (mut lowest, mut variable) = (
            (best_cell >> 16) as i32,
            Variable::Cell(best_cell as usize & 0xFFFF),
        );
        if lowest == 0xFFFF {
            return;
        }
        for &group in position.guessable {
            let sets = position.sets[group];
            if sets & (sets - 1) != 0 {
                let sum = options_of(sets)
                    .map(|set| i32::from(self.groups[group][set]))
                    .sum::<i32>();
                if sum < lowest {
                    (lowest, variable) = (sum, Variable::Group(group));
                }
            }
        }
        let mut best_house = usize::MAX;
        for (house, cells) in model.house_cells.chunks_exact(model.side).enumerate() {
            best_house = best_house.min(
                (sums_of(open, cells).into_iter().fold(i16::MAX, i16::min) as usize) << 8 | house,
            );
        }
        let (sum, house) = (best_house >> 8, best_house % 256);
        if sum < lowest as usize
            && let Some(digit) =
                sums_of(open, &model.house_cells[house * model.side..][..model.side])
                    .iter()
                    .position(|&it| it as usize == sum)
        {
            let places = model.houses[house]
                .iter()
                .filter(|&cell| position.cells[cell] >> digit & 1 == 1);
            return guesses.extend(places.map(|cell| (Variable::Cell(cell), digit)));
        }
        guesses.extend(position.guesses_at(variable));
    }
}

/// For each digit, one less than the sum of its ratings in some cells. 0 wraps round to the top.
#[inline(always)]
fn sums_of(open: &[[i16; 16]], cells: &[u8]) -> [i16; 16] {
    let mut sums = [-1i16; 16];
    for &cell in cells {
        sums.iter_mut()
            .zip(&open[usize::from(cell)])
            .for_each(|(sum, rating)| *sum += rating);
    }
    array::from_fn(|digit| sums[digit] & i16::MAX)
}
