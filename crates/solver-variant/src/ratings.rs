//! Rating what can be guessed.
//!
//! Each option, a digit in a cell or a set in a group, is rated by how much search it has lately left
//! to do: nothing if it failed, and less the more it narrowed the grid. The next guess is among the
//! options of whichever cell, group, or digit of a house has the lowest sum. This is Refalo's
//! impact-based search, with each rating taken against nodes of the same size as in Vilím's
//! failure-directed search. It is all in integers, so the guesses are the same on every machine.

use sudoku_core::set_bits;

use crate::digits::Digits;
use crate::vector::{LANES, Lanes, Vector, VectorWork};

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
pub(crate) struct Assignment<'a> {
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
    pub cells: Vec<Lanes>,
    pub groups: Vec<[Lanes; 128 / LANES]>,
    /// For each size of node, what its options have lately left. It is 0 until there is one.
    averages: Vec<i32>,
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

impl Assignment<'_> {
    /// How much is open, in 16ths of about a candidate.
    #[inline(always)]
    pub fn size(self) -> i32 {
        let mut size = 0;
        for digits in self.cells {
            size += i32::from(CELL_SIZES[digits.count_ones() as usize]);
        }
        for &group in self.guessable {
            size += i32::from(CELL_SIZES[self.sets[group].count_ones().min(16) as usize]);
        }
        size
    }

    pub fn guesses_at(self, variable: Variable) -> impl Iterator<Item = Guess> {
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

/// Its size, with the instruction that counts bits.
impl VectorWork for Assignment<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        self.size()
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
        let average = Lanes([AVERAGE as u16; LANES]);
        self.cells.resize(cells, average);
        self.groups.resize(groups, [average; _]);
    }

    fn rating(&mut self, (variable, option): Guess) -> &mut u16 {
        let ratings = match variable {
            Variable::Cell(cell) => &mut self.cells[cell],
            Variable::Group(group) => &mut self.groups[group][option / LANES],
        };
        &mut ratings.0[option % LANES]
    }

    /// Takes in how much each option narrows the root.
    pub fn seed(&mut self, outcomes: &[(Guess, i32)]) {
        let total: i64 = outcomes.iter().map(|it| i64::from(left_after(it.1))).sum();
        let average = (total / outcomes.len().max(1) as i64) as i32;
        for &(guess, narrowed) in outcomes {
            *self.rating(guess) =
                (left_after(narrowed) * AVERAGE / (average + 1)).clamp(1, HIGHEST) as u16;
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
        let old = i32::from(*rating);
        *rating = (old + (new - old) / 10) as u16;
    }
}
