//! Every way to fill each box, and which of those ways fit together along a band or a stack.

use std::array::from_fn;

use sudoku_core::set_bits;

use crate::frame::{Frame, cell_of};

/// How a box shares its digits among three parallel triads: nine bits for each triad.
type Split = u32;
const ALL_SPLITS: Split = (1 << 27) - 1;

/// A filled box: its split among the mini-rows, and its split among the mini-columns. The two
/// determine every cell. A *direction* is an index into this pair.
type Filling = [Split; 2];

/// The three boxes of a band (direction 0) or of a stack (direction 1).
pub fn boxes_of(direction: usize, group: usize) -> [usize; 3] {
    from_fn(|k| {
        if direction == 0 {
            3 * group + k
        } else {
            3 * k + group
        }
    })
}

/// The boxes of a grid, with their splits numbered from 0 in each box and direction.
pub struct BoxFillings {
    /// By box: the numbers of each filling's two splits.
    pub fillings: [Vec<[u16; 2]>; 9],
    /// By box and direction: the split with each number.
    pub splits: [[Vec<Split>; 2]; 9],
    /// By direction and group: the splits of its three boxes that give each line all nine digits.
    pub fits: [[Vec<[u16; 3]>; 3]; 2],
    /// The fillings listed and the pairs of splits tried, as a measure of the work done.
    pub work: u64,
}

impl BoxFillings {
    pub fn new(frame: &Frame) -> BoxFillings {
        let fillings = from_fn(|index| {
            let mut sets: [(u16, usize); 9] =
                from_fn(|place| (frame.0[cell_of(index, place)], place));
            sets.sort_by_key(|(set, _)| set.count_ones());
            let mut fillings = Vec::new();
            fill(&sets, 0, [0, 0], &mut fillings);
            fillings
        });
        // Dropping the fillings that fit nowhere makes the later tables several times smaller.
        let all = BoxFillings::of(&fillings);
        let mut fitting = BoxFillings::of(&all.fitting(fillings));
        fitting.work += all.work;
        fitting
    }

    fn of(fillings: &[Vec<Filling>; 9]) -> BoxFillings {
        let mut numbers: [[Numbers; 2]; 9] = Default::default();
        let fillings: [Vec<_>; 9] = from_fn(|index| {
            let [rows, columns] = &mut numbers[index];
            let number = |&[a, b]: &Filling| [rows.add(a), columns.add(b)];
            fillings[index].iter().map(number).collect()
        });
        let mut work = 8 * fillings.iter().map(Vec::len).sum::<usize>() as u64;
        let fits = from_fn(|direction| {
            from_fn(|group| {
                let [a, b, c] = boxes_of(direction, group).map(|index| &numbers[index][direction]);
                work += (a.splits.len() * b.splits.len()) as u64;
                fits(a, b, c)
            })
        });
        let splits = numbers.map(|pair| pair.map(|numbers| numbers.splits));
        BoxFillings {
            fillings,
            splits,
            fits,
            work,
        }
    }

    /// Keeps the fillings whose splits both have a fit.
    fn fitting(&self, mut fillings: [Vec<Filling>; 9]) -> [Vec<Filling>; 9] {
        for (index, fillings) in fillings.iter_mut().enumerate() {
            let [rows, columns] = from_fn(|direction| {
                let (group, k) = [(index / 3, index % 3), (index % 3, index / 3)][direction];
                let mut has_fit = vec![false; self.splits[index][direction].len()];
                for fit in &self.fits[direction][group] {
                    has_fit[usize::from(fit[k])] = true;
                }
                has_fit
            });
            let mut numbers = self.fillings[index].iter();
            fillings.retain(|_| {
                numbers
                    .next()
                    .is_some_and(|&[a, b]| rows[usize::from(a)] & columns[usize::from(b)])
            });
        }
        fillings
    }
}

/// Lists the ways to fill the remaining places, each of which comes with its candidates.
fn fill(remaining: &[(u16, usize)], used: u16, so_far: Filling, fillings: &mut Vec<Filling>) {
    let with = |[rows, columns]: Filling, digit: u16, place: usize| {
        let digit = Split::from(digit);
        [
            rows | digit << (place / 3 * 9),
            columns | digit << (place % 3 * 9),
        ]
    };
    let [(set, place), rest @ ..] = remaining else {
        return;
    };
    for digit in set_bits(set & !used) {
        let (used, so_far) = (used | 1 << digit, with(so_far, 1 << digit, *place));
        match *rest {
            [(last, place)] if last & !used != 0 => {
                fillings.push(with(so_far, last & !used, place))
            }
            [_] => {}
            _ => fill(rest, used, so_far, fillings),
        }
    }
}

fn fits(a: &Numbers, b: &Numbers, c: &Numbers) -> Vec<[u16; 3]> {
    let mut fits = Vec::new();
    for (first, i) in a.splits.iter().zip(0..) {
        for (second, j) in b.splits.iter().zip(0..) {
            if first & second == 0 {
                fits.extend(c.get(ALL_SPLITS ^ first ^ second).map(|k| [i, j, k]));
            }
        }
    }
    fits
}

/// Numbers splits in the order in which they are first seen.
struct Numbers {
    splits: Vec<Split>,
    /// By [`key`]: one more than the split's number, or 0.
    by_key: Vec<u16>,
}

impl Default for Numbers {
    fn default() -> Numbers {
        Numbers {
            splits: Vec::new(),
            by_key: vec![0; SETS_OF_THREE * SETS_OF_THREE],
        }
    }
}

impl Numbers {
    #[inline]
    fn add(&mut self, split: Split) -> u16 {
        let entry = &mut self.by_key[key(split)];
        if *entry == 0 {
            self.splits.push(split);
            *entry = self.splits.len() as u16;
        }
        *entry - 1
    }

    #[inline]
    fn get(&self, split: Split) -> Option<u16> {
        self.by_key[key(split)].checked_sub(1)
    }
}

const SETS_OF_THREE: usize = 84;

/// A small number for a split, made from its first two triads.
#[inline]
fn key(split: Split) -> usize {
    const RANKS: [u8; 512] = {
        let (mut ranks, mut set, mut rank) = ([0; 512], 0, 0);
        while set < 512 {
            ranks[set] = rank;
            rank += (set.count_ones() == 3) as u8;
            set += 1;
        }
        ranks
    };
    let rank = |set: Split| usize::from(RANKS[set as usize % 512]);
    SETS_OF_THREE * rank(split) + rank(split >> 9)
}
