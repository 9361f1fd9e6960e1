//! Constraints that are read along a line.

use sudoku_core::Rules;

use super::{add_to, digits_from};
use crate::bits;

/// For each digit, those that may follow it.
#[derive(Clone, Copy, Debug)]
pub struct Table([u16; Rules::MAX_SIDE]);

impl Table {
    pub fn new(side: u32, allows: impl Fn(u32, u32) -> bool) -> Table {
        let mut table = Table([0; _]);
        for (a, b) in (1..=side).flat_map(|a| (1..=side).map(move |b| (a, b))) {
            table.0[a as usize - 1] |= u16::from(allows(a, b)) << (b - 1);
        }
        table
    }

    fn after(&self, digit: u8) -> u32 {
        self.0[usize::from(digit - 1)].into()
    }
}

fn those(set: u32, is_kept: impl Fn(u8) -> bool) -> u32 {
    (bits::digits(set).filter(|&it| is_kept(it))).fold(0, |kept, it| kept | bits::only(it))
}

pub fn steps(table: &Table, sets: &mut [u32]) {
    for at in 1..sets.len() {
        sets[at] &= bits::digits(sets[at - 1]).fold(0, |next, it| next | table.after(it));
    }
    for at in (1..sets.len()).rev() {
        sets[at - 1] = those(sets[at - 1], |it| table.after(it) & sets[at] != 0);
    }
}

pub fn middle(table: &Table, sets: &mut [u32]) {
    let mut kept = [0; 3];
    for digit in bits::digits(sets[1]) {
        for first in bits::digits(sets[0] & table.after(digit)).map(bits::only) {
            let last = sets[2] & table.after(digit) & !first;
            if last != 0 {
                add_to(&mut kept, &[first, bits::only(digit), last]);
            }
        }
    }
    sets.copy_from_slice(&kept);
}

pub fn ends(gap: u8, is_inside: bool, sets: &mut [u32]) {
    let [mut first, mut second, mut inner] = [0; 3];
    for a in bits::digits(sets[0]) {
        for b in bits::digits(sets[1]).filter(|b| b.abs_diff(a) >= gap) {
            let (low, high) = (i64::from(a.min(b)), i64::from(a.max(b)));
            let allowed = match is_inside {
                true => digits_from(low + 1, high - 1),
                false => !digits_from(low, high),
            };
            if sets[2..].iter().all(|it| it & allowed != 0) {
                first |= bits::only(a);
                second |= bits::only(b);
                inner |= allowed;
            }
        }
    }
    sets[2..].iter_mut().for_each(|it| *it &= inner);
    (sets[0], sets[1]) = (first, second);
}

pub fn pointer(at: usize, digit: u32, house: &mut [u32]) {
    let digit = digits_from(digit.into(), digit.into());
    // The digit is in the pointing cell just if that points at itself.
    let fits = |to: u8| {
        house[usize::from(to - 1)] & digit != 0
            && (usize::from(to - 1) == at) == (bits::only(to) == digit)
    };
    let mut pointed = those(house[at], fits);
    if let Some(place) = house.iter().position(|&it| it == digit) {
        pointed &= 1 << place;
    }
    for (place, set) in house.iter_mut().enumerate() {
        match place {
            _ if place == at => *set = pointed,
            _ if pointed == 1 << place => *set &= digit,
            _ if pointed & 1 << place == 0 => *set &= !digit,
            _ => {}
        }
    }
}

pub fn skyscraper(seen: usize, line: &mut [u32]) {
    let side = line.len();
    if seen > side {
        return line.fill(0);
    }
    // A state is how many digits are seen so far, and the highest of them.
    let state = |count: usize, highest: usize| count * (side + 1) + highest;
    let next = |at: usize, from: usize, digit: usize| match (from / (side + 1), from % (side + 1)) {
        (count, highest) if digit > highest => (count < seen).then(|| state(count + 1, digit)),
        // The digits so far differ, so the highest is at least their number.
        (_, highest) => (digit < highest && highest > at).then_some(from),
    };
    let kept = walk(line, state(seen, side) + 1, [0, state(seen, side)], next);
    line.copy_from_slice(&kept);
}

pub fn runs(total: usize, is_loop: bool, line: &mut [u32]) {
    // A state is the sum of the run so far. A loop may start within a run, and ends where it began.
    let next = |_, run: usize, digit: usize| (run + digit <= total).then(|| (run + digit) % total);
    let mut kept = vec![0; line.len()];
    for start in 0..if is_loop { total } else { 1 } {
        add_to(&mut kept, &walk(line, total, [start, start], next));
    }
    line.copy_from_slice(&kept);
}

/// The digits of each cell that lie on some way from one state to another.
fn walk(
    line: &[u32],
    states: usize,
    [start, end]: [usize; 2],
    next: impl Fn(usize, usize, usize) -> Option<usize>,
) -> Vec<u32> {
    let mut is_reached = vec![false; (line.len() + 1) * states];
    is_reached[start] = true;
    let mut moves = Vec::new();
    for (at, &set) in line.iter().enumerate() {
        for from in 0..states {
            for digit in bits::digits(if is_reached[at * states + from] {
                set
            } else {
                0
            }) {
                if let Some(to) = next(at, from, digit.into()) {
                    is_reached[(at + 1) * states + to] = true;
                    moves.push((at, from, digit, to));
                }
            }
        }
    }
    let (mut leads_to_end, mut kept) = (vec![false; is_reached.len()], vec![0; line.len()]);
    leads_to_end[line.len() * states + end] = true;
    for &(at, from, digit, to) in moves.iter().rev() {
        if leads_to_end[(at + 1) * states + to] {
            leads_to_end[at * states + from] = true;
            kept[at] |= bits::only(digit);
        }
    }
    kept
}
