//! Between grids of one byte a cell and planes.
//!
//! Sixteen cells pack into a word, four bits each. Transposing such words gives four planes a cell.

use bytemuck::cast_slice_mut;

use super::memory::{Planes, take};
use super::rules::triads_of;
use super::transpose::{planes_to_words, word_of, words_to_planes};
use crate::frame::{CELLS, cell_of};
use crate::node::{OPEN, triad_bit};
use crate::vector::Plane;

/// The first cell of each word. The last word overlaps the one before, so that it needs no padding.
const STARTS: [usize; 6] = [0, 16, 32, 48, 64, 65];
pub type Packed<V> = [[V; 64]; STARTS.len()];
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Where a cell's four planes start, counting through all the words.
#[inline(always)]
fn first_plane(word: usize, offset: usize) -> usize {
    64 * word + 8 * (offset % 8) + 4 * (offset / 8)
}

/// The same for a cell of the grid. Only the last cell is taken from the last word.
#[inline(always)]
fn first_plane_of(cell: usize) -> usize {
    first_plane(cell / 16, cell - STARTS[cell / 16])
}

/// Makes the first lanes the nodes of these puzzles.
#[inline(always)]
pub fn read_puzzles<V: Plane>(
    puzzles: &[[u8; CELLS]],
    planes: &mut Planes<'_, V>,
    mut scratch: &mut [u64],
) {
    let packed: &mut Packed<V> = take(&mut scratch);
    for (lane, puzzle) in puzzles[..puzzles.len().min(64 * V::WORDS)]
        .iter()
        .enumerate()
    {
        for at in 0..STARTS.len() {
            let (rows, start) = (&mut packed[at], STARTS[at]);
            let halves = puzzle[start..][..16].as_chunks().0;
            let word = u64::from_le_bytes(halves[0]) | u64::from_le_bytes(halves[1]) << 4;
            cast_slice_mut(rows)[word_of(lane, V::WORDS)] = word;
        }
    }
    for rows in packed.iter_mut() {
        words_to_planes(rows);
    }
    let givens: &mut [[V; 9]; 9] = take(&mut scratch);
    for index in 0..9 {
        let word = &mut planes[index];
        for place in 0..9 {
            let bits = &packed.as_flattened()[first_plane_of(cell_of(index, place))..][..4];
            let (low, high) = (decode(bits[0], bits[1]), decode(bits[2], bits[3]));
            word[OPEN + place] = low[0].and(high[0]);
            for digit in 1..10 {
                givens[digit - 1][place] = low[digit % 4].and(high[digit / 4]);
            }
        }
        for (digit, &places) in givens.iter().enumerate() {
            let given = triads_of(places);
            for triad in 0..6 {
                let first = triad / 3 * 3;
                let elsewhere = given[first + (triad + 1) % 3].or(given[first + (triad + 2) % 3]);
                word[triad_bit(triad, digit)] = elsewhere.not();
            }
        }
    }
}

/// The lanes in which two bits spell 0, 1, 2 and 3.
#[inline(always)]
fn decode<V: Plane>(low: V, high: V) -> [V; 4] {
    [
        low.or(high).not(),
        low.without(high),
        high.without(low),
        low.and(high),
    ]
}

/// Packs the digits of every lane, for [`unpack_solution`]. They mean something where it is solved.
#[inline(always)]
pub fn pack_solutions<V: Plane>(planes: &Planes<'_, V>, packed: &mut Packed<V>) {
    for index in 0..9 {
        let word = &planes[index];
        for place in 0..9 {
            let [one, two, three, four, five, six, seven, eight, nine] = array!(9, |digit| {
                word[triad_bit(place / 3, digit)].and(word[triad_bit(3 + place % 3, digit)])
            });
            let bits = [
                V::union([V::union([one, three, five]), seven, nine]),
                V::union([two, three, six.or(seven)]),
                V::union([four, five, six.or(seven)]),
                eight.or(nine),
            ];
            let first = first_plane_of(cell_of(index, place));
            packed.as_flattened_mut()[first..][..4].copy_from_slice(&bits);
        }
    }
    for rows in packed.iter_mut() {
        planes_to_words(rows);
    }
}

/// Writes the solution of the lane whose [`word_of`] is `at`.
#[inline(always)]
pub fn unpack_solution(packed: &[u64], at: usize, lanes: usize, solution: &mut [u8; CELLS]) {
    // The last word goes first, since it holds no digits where it overlaps.
    for index in [5, 0, 1, 2, 3, 4] {
        let word = packed[index * lanes + at];
        let halves = solution[STARTS[index]..][..16].as_chunks_mut().0;
        halves[0] = (word & LOW_NIBBLES).to_le_bytes();
        halves[1] = (word >> 4 & LOW_NIBBLES).to_le_bytes();
    }
}
