//! Finding the cell, the group or the digit of a house whose options have the lowest sum of ratings.

use sudoku_core::set_bits;

use crate::model::Model;
use crate::ratings::{Assignment, Guess, Ratings, Variable};
use crate::vector::{LANES, Lanes, Vector, VectorWork};

/// Above any sum of ratings.
const NOTHING: u16 = i16::MAX as u16;

/// For each cell, its ratings with 0 for a digit that it lacks or has been given.
pub(crate) type OpenRatings = [Lanes; 256];

/// Adds the guesses of which one is right, or none if the grid is full.
pub(crate) struct Choice<'a, const W: usize> {
    pub model: &'a Model<W>,
    pub ratings: &'a Ratings,
    pub position: Assignment<'a>,
    /// It starts as zeros, and is only ever used for one size of grid.
    pub open: &'a mut OpenRatings,
    pub guesses: &'a mut Vec<Guess>,
}

impl<const W: usize> VectorWork for Choice<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Choice {
            model,
            ratings,
            position,
            open,
            guesses,
        } = self;
        for ((&digits, all), open) in position.cells.iter().zip(&ratings.cells).zip(&mut *open) {
            *open = of_options::<V>(all, digits).store();
        }
        let mut lowest = Lowest::<V>::new();
        for block in &open.as_chunks().0[..position.cells.len().div_ceil(LANES)] {
            lowest.add(V::totals(block));
        }
        let (mut best, cell) = lowest.find();
        if best == NOTHING {
            return;
        }
        let (mut variable, mut lowest) = (Variable::Cell(cell), Lowest::<V>::new());
        let mut block = [Lanes::default(); LANES];
        for groups in position.guessable.chunks(LANES) {
            for (&group, open) in groups.iter().zip(&mut block) {
                *open = of_sets::<V>(&ratings.groups[group], position.sets[group]).store();
            }
            // The rest of a last block repeats earlier groups, which win a tie.
            lowest.add(V::totals(&block));
        }
        let (sum, at) = lowest.find();
        if sum < best {
            (best, variable) = (sum, Variable::Group(position.guessable[at]));
        }
        let mut lowest = Lowest::<V>::new();
        for cells in model.house_cells.chunks_exact(model.side) {
            lowest.add(match <&[u8; 9]>::try_from(cells) {
                // The usual size is unrolled.
                Ok(cells) => add_up(open, cells),
                Err(_) => add_up(open, cells),
            });
        }
        let (sum, at) = lowest.find();
        if sum < best {
            let (house, digit) = (model.houses[at / LANES], at % LANES);
            let places = house
                .iter()
                .filter(|&cell| position.cells[cell] >> digit & 1 == 1);
            return guesses.extend(places.map(|cell| (Variable::Cell(cell), digit)));
        }
        guesses.extend(position.guesses_at(variable));
    }
}

/// The ratings of some options and 0 for the others, or all zeros if there is no choice.
#[inline(always)]
fn of_options<V: Vector>(ratings: &Lanes, options: u16) -> V {
    const BITS: Lanes = {
        let (mut bits, mut lane) = ([0; LANES], 0);
        while lane < LANES {
            bits[lane] = 1 << lane;
            lane += 1;
        }
        Lanes(bits)
    };
    let (options, bits) = (V::splat(options), V::load(&BITS));
    let is_open = options.and(bits).equals(bits).without(options.equals(bits));
    V::load(ratings).and(is_open)
}

/// The same for a group. Of more sets than lanes, the first lane has the sum.
#[inline(always)]
fn of_sets<V: Vector>(ratings: &[Lanes; 128 / LANES], sets: u128) -> V {
    if let Ok(sets) = u16::try_from(sets) {
        return of_options(&ratings[0], sets);
    }
    let (mut sum, mut lanes) = (0, Lanes::default());
    if sets & (sets - 1) != 0 {
        for (first, half) in [(0, sets as u64), (64, (sets >> 64) as u64)] {
            for set in set_bits(half) {
                sum += u32::from(ratings[(first + set) / LANES].0[set % LANES]);
            }
        }
    }
    lanes.0[0] = sum.min(NOTHING.into()) as u16;
    V::load(&lanes)
}

#[inline(always)]
fn add_up<V: Vector>(open: &OpenRatings, cells: &[u8]) -> V {
    let mut sums = V::splat(0);
    for &cell in cells {
        sums = sums.add(V::load(&open[usize::from(cell)]));
    }
    sums
}

/// The lowest sum but 0 in a series of vectors.
struct Lowest<V> {
    /// For each lane, one less than its lowest, and the number of the first vector that had it.
    sums: V,
    numbers: V,
    count: V,
}

impl<V: Vector> Lowest<V> {
    #[inline(always)]
    fn new() -> Self {
        let (sums, numbers, count) = (V::splat(NOTHING), V::splat(0), V::splat(0));
        Lowest {
            sums,
            numbers,
            count,
        }
    }

    #[inline(always)]
    fn add(&mut self, sums: V) {
        // 0 wraps round to the top.
        let sums = sums.sub(V::splat(1)).and(V::splat(NOTHING)).min(self.sums);
        self.numbers = self.numbers.max(self.count.without(sums.equals(self.sums)));
        (self.sums, self.count) = (sums, self.count.add(V::splat(1)));
    }

    /// One less than the sum, or `NOTHING`, and its place among all the lanes.
    #[inline(always)]
    fn find(self) -> (u16, usize) {
        let sum = self.sums.least();
        let others = V::splat(NOTHING).without(self.sums.equals(V::splat(sum)));
        let numbers = self.numbers.or(others);
        let number = numbers.least();
        let lane = numbers.equals(V::splat(number)).signs().trailing_zeros();
        (sum, usize::from(number) * LANES + lane as usize)
    }
}
