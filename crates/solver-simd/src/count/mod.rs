//! Counting solutions without finding them.
//!
//! Once it is known which three digits each mini-column holds, the three bands no longer affect
//! each other, and their counts multiply. So for each band we make a table of how many fillings it
//! has for each choice of its mini-columns. The count is a sum, over the choices that fit together
//! down the stacks, of a product of three table entries. Bands and stacks swap roles if that is
//! cheaper.

mod boxes;

use std::array::from_fn;

use sudoku_core::{Stop, set_bits};

use crate::frame::{CELLS, Frame, HOUSES, cell_of};
use crate::task::Effort;
use boxes::{BoxFillings, boxes_of};

/// Boxes that may have more fillings than this are not listed.
const MOST_FILLINGS: f64 = 100_000.0;
/// Larger tables are not made: they would leave the cache, and memory must stay bounded.
const MOST_ENTRIES: usize = 1 << 21;
/// A unit of work is a term of the sum, about a nanosecond. This many cost as much as a guess.
const WORK_PER_GUESS: u64 = 128;

/// Searches a frame in the usual way, and returns `Ok` when it has counted all its solutions.
pub type PlainSearch<'s> = &'s mut dyn FnMut(&Frame, &mut Effort<'_, '_>) -> Result<(), Stop>;

/// Adds the solutions of a frame to the counters. `search` takes the parts that have too few.
pub fn count(
    frame: &Frame,
    progress: &mut Effort<'_, '_>,
    search: PlainSearch<'_>,
) -> Result<(), Stop> {
    let bounds: [f64; 9] = from_fn(|index| most_fillings(frame, index));
    if bounds.contains(&0.0) {
        return Ok(());
    }
    let fullest = (0..9)
        .max_by(|&a, &b| bounds[a].total_cmp(&bounds[b]))
        .unwrap_or(0);
    if bounds[fullest] <= MOST_FILLINGS {
        let boxes = BoxFillings::new(frame);
        spend(boxes.work, progress)?;
        let [by_band, by_stack] = [0, 1].map(|direction| BandSum::new(&boxes, direction));
        let sum = if by_band.cost() <= by_stack.cost() {
            by_band
        } else {
            by_stack
        };
        if sum.terms() > 2.0 * WORK_PER_GUESS as f64 * sum.estimate() {
            return search(frame, progress);
        }
        // Tables count nothing until they are complete, so a part of the grid may reach the limit sooner.
        let sought = progress.limits.solutions() - progress.counters.solutions;
        let is_in_proportion = sum.fillings.iter().sum::<f64>() <= (4.0 * sought as f64).max(1e6);
        if is_in_proportion && (0..3).all(|group| sum.entries(group) <= MOST_ENTRIES) {
            return sum.add_up(progress);
        }
    }
    let cells = (0..9).map(|place| cell_of(fullest, place));
    let open = cells.filter(|&cell| frame.0[cell].count_ones() > 1);
    let cell = open.min_by_key(|&cell| frame.0[cell].count_ones());
    let cell = cell.expect("a box with many fillings has an open cell");
    for digit in set_bits(frame.0[cell]) {
        spend(WORK_PER_GUESS, progress)?;
        let mut child = *frame;
        child.0[cell] = 1 << digit;
        count(&without_placed_digits(child), progress, search)?;
    }
    Ok(())
}

/// Strikes the digit of each filled cell from the cells that it sees.
pub fn without_placed_digits(mut frame: Frame) -> Frame {
    for cell in 0..CELLS {
        let set = frame.0[cell];
        if set.is_power_of_two() {
            for house in HOUSES.houses(cell) {
                for &other in HOUSES.cells(house) {
                    frame.0[usize::from(other)] &= !set;
                }
            }
            frame.0[cell] = set;
        }
    }
    frame
}

/// Bregman's bound on the ways to give each cell of a box its own digit.
fn most_fillings(frame: &Frame, index: usize) -> f64 {
    /// The kth root of k factorial.
    const FACTORS: [f64; 10] = [0.0, 1.0, 1.42, 1.82, 2.22, 2.61, 3.0, 3.39, 3.77, 4.15];
    let factor = |place| FACTORS[frame.0[cell_of(index, place)].count_ones() as usize];
    (0..9).map(factor).product()
}

/// Counts work as guesses, so that a budget of guesses bounds it as it bounds a search.
fn spend(work: u64, progress: &mut Effort<'_, '_>) -> Result<(), Stop> {
    let guesses = work.div_ceil(WORK_PER_GUESS);
    progress.counters.count_guesses(guesses, progress.limits)?;
    progress.meter.work(guesses)
}

/// The sum, with a table for each band (direction 0) or each stack (direction 1).
struct BandSum<'a> {
    boxes: &'a BoxFillings,
    direction: usize,
    /// By box, and by its split in that direction: the splits across that complete a filling.
    across: [Vec<Vec<u16>>; 9],
    /// How many fillings each band or stack has.
    fillings: [f64; 3],
}

impl<'a> BandSum<'a> {
    fn new(boxes: &'a BoxFillings, direction: usize) -> BandSum<'a> {
        let across: [Vec<Vec<u16>>; 9] = from_fn(|index| {
            let mut lists = vec![Vec::new(); boxes.splits[index][direction].len()];
            for filling in &boxes.fillings[index] {
                lists[usize::from(filling[direction])].push(filling[1 - direction]);
            }
            lists
        });
        let mut sum = BandSum {
            boxes,
            direction,
            across,
            fillings: [0.0; 3],
        };
        sum.fillings = from_fn(|group| {
            let ways = sum
                .lists(group)
                .map(|[a, b, c]| a.len() * b.len() * c.len());
            ways.map(|ways| ways as f64).sum()
        });
        sum
    }

    /// For each fit of a group, each box's splits across. Any one from each list fills the group.
    fn lists(&self, group: usize) -> impl Iterator<Item = [&[u16]; 3]> {
        let boxes = boxes_of(self.direction, group);
        let fits = self.boxes.fits[self.direction][group].iter();
        fits.map(move |fit| from_fn(|k| &self.across[boxes[k]][usize::from(fit[k])][..]))
    }

    /// The three sides of a group's table.
    fn sides(&self, group: usize) -> [usize; 3] {
        boxes_of(self.direction, group)
            .map(|index| self.boxes.splits[index][1 - self.direction].len())
    }

    fn entries(&self, group: usize) -> usize {
        self.sides(group).into_iter().fold(1, usize::saturating_mul)
    }

    fn terms(&self) -> f64 {
        let fits = self.boxes.fits[1 - self.direction].iter();
        fits.map(|fits| fits.len() as f64).product()
    }

    /// The count, if every table were even.
    fn estimate(&self) -> f64 {
        let mean = |group: usize| self.fillings[group] / self.entries(group).max(1) as f64;
        self.terms() * (0..3).map(mean).product::<f64>()
    }

    fn cost(&self) -> f64 {
        let table = |group: usize| 2.0 * self.fillings[group] + self.entries(group) as f64 / 8.0;
        self.terms() + (0..3).map(table).sum::<f64>()
    }

    fn table(&self, group: usize, progress: &mut Effort<'_, '_>) -> Result<Vec<u16>, Stop> {
        let [_, middle, last] = self.sides(group);
        // A band with known mini-columns has at most 1,728 fillings, so an entry cannot overflow.
        let mut table = vec![0; self.entries(group)];
        for [a, b, c] in self.lists(group) {
            spend(2 * (a.len() * b.len() * c.len()) as u64, progress)?;
            for &i in a {
                for &j in b {
                    let row =
                        &mut table[(usize::from(i) * middle + usize::from(j)) * last..][..last];
                    for &k in c {
                        row[usize::from(k)] += 1;
                    }
                }
            }
        }
        Ok(table)
    }

    fn add_up(&self, progress: &mut Effort<'_, '_>) -> Result<(), Stop> {
        let tables = [
            self.table(0, progress)?,
            self.table(1, progress)?,
            self.table(2, progress)?,
        ];
        let sides: [[usize; 3]; 3] = from_fn(|group| self.sides(group));
        let [firsts, seconds, thirds] = &self.boxes.fits[1 - self.direction];
        for first in firsts {
            for seconds in seconds.chunks(64) {
                spend((seconds.len() * thirds.len()) as u64, progress)?;
                let mut solutions = 0;
                for second in seconds {
                    let rows: [&[u16]; 3] = from_fn(|group| {
                        let [_, middle, last] = sides[group];
                        let row = usize::from(first[group]) * middle + usize::from(second[group]);
                        &tables[group][row * last..][..last]
                    });
                    for third in thirds {
                        let entry =
                            |group: usize| u64::from(rows[group][usize::from(third[group])]);
                        solutions += entry(0) * entry(1) * entry(2);
                    }
                }
                progress
                    .counters
                    .count_solutions(solutions, progress.limits)?;
            }
        }
        Ok(())
    }
}
