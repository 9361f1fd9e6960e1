//! Candidate sets as bit masks, in which bit `d - 1` stands for digit `d`.

use sudoku_core::set_bits;

/// The digits of a candidate set, ascending.
pub fn digits(set: u32) -> impl Iterator<Item = u8> + Clone {
    set_bits(set).map(|index| index as u8 + 1)
}

/// The lowest digit of a candidate set that is not empty.
pub fn lowest_digit(set: u32) -> u8 {
    set.trailing_zeros() as u8 + 1
}

/// The candidate set of one digit.
pub fn only(digit: u8) -> u32 {
    1 << (digit - 1)
}

/// Whether the set has exactly two members.
pub fn is_pair(set: u32) -> bool {
    (set & set.wrapping_sub(1)).is_power_of_two()
}

/// Whether the set has at most `N` members. Counting them is slower without a `popcnt` instruction.
pub fn at_most<const N: usize>(set: u32) -> bool {
    (0..N).fold(set, |set, _| set & set.wrapping_sub(1)) == 0
}

/// Whether the set has exactly three members.
pub fn is_triple(set: u32) -> bool {
    is_pair(set & set.wrapping_sub(1))
}
