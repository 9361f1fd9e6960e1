//! Constraints on how often digits occur.

use super::{distinct, union};
use crate::bits;

/// How many cells must hold a digit, and how many can.
fn bounds(sets: &[u32], digit: u8) -> [usize; 2] {
    let only = bits::only(digit);
    let fixed = sets.iter().filter(|&&it| it == only).count();
    [fixed, sets.iter().filter(|&it| it & only != 0).count()]
}

/// Makes a digit occur between `least` and `most` times.
fn limit(sets: &mut [u32], digit: u8, [least, most]: [usize; 2]) {
    let ([fixed, places], only) = (bounds(sets, digit), bits::only(digit));
    if places < least || fixed > most {
        return sets.fill(0);
    }
    for set in sets
        .iter_mut()
        .filter(|it| **it & only != 0 && **it != only)
    {
        if places == least {
            *set = only;
        } else if fixed == most {
            *set &= !only;
        }
    }
}

pub fn contains(digits: &[u8], is_exact: bool, sets: &mut [u32]) {
    let listed = digits.iter().fold(0, |set, &it| set | bits::only(it));
    let (mut missing, mut wanted) = (0, 0);
    for digit in bits::digits(listed) {
        let count = digits.iter().filter(|&&it| it == digit).count();
        limit(
            sets,
            digit,
            [count, if is_exact { count } else { usize::MAX }],
        );
    }
    for digit in bits::digits(listed) {
        let count = digits.iter().filter(|&&it| it == digit).count();
        let short = count.saturating_sub(bounds(sets, digit)[0]);
        missing += short;
        wanted |= bits::only(digit) * u32::from(short > 0);
    }
    let is_open = |set: u32| !set.is_power_of_two() && set & wanted != 0;
    match sets.iter().filter(|&&it| is_open(it)).count() {
        open if open < missing => sets.fill(0),
        open if open == missing => {
            (sets.iter_mut().filter(|it| is_open(**it))).for_each(|it| *it &= wanted)
        }
        _ => {}
    }
}

pub fn counting(sets: &mut [u32]) {
    let (mut present, mut pool) = (0, 0);
    for digit in bits::digits(union(sets)) {
        match bounds(sets, digit) {
            [0, places] => pool |= bits::only(digit) * u32::from(places >= digit.into()),
            _ => present |= bits::only(digit),
        }
    }
    // The digits that occur add up to the number of cells.
    let left = sets.len() as i64 - distinct::total(present);
    let (mut possible, mut certain) = (0, u32::MAX);
    for count in 0..=pool.count_ones() {
        distinct::choose(pool, count.into(), [left, left], present, &mut |set| {
            if sets.iter().all(|it| it & set != 0) {
                possible |= set;
                certain &= set;
            }
        });
    }
    sets.iter_mut().for_each(|it| *it &= possible);
    for digit in bits::digits(certain & possible) {
        limit(sets, digit, [digit.into(); 2]);
    }
}

pub fn same_digits(sets: &mut [u32]) {
    let digits = union(sets);
    let (one, other) = sets.split_at_mut(sets.len() / 2);
    for digit in bits::digits(digits) {
        limit(one, digit, bounds(other, digit));
        limit(other, digit, bounds(one, digit));
    }
}
