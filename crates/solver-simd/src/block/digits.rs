//! Between grids of one byte a cell and planes.
//!
//! Thirty-two cells pack into a piece, four bits each. Transposing pieces gives four planes a cell.

use super::memory::{CellPlanes, TriadPlanes, take};
use super::rules::triads_of;
use super::transpose::{lane_of, transpose_bits, transpose_bytes};
use crate::frame::{CELLS, cell_of};
use crate::node::triad_bit;
use crate::vector::{Piece, Plane};

/// For each piece, the first of the 16 cells in its low nibbles, and of those in its high ones.
/// The last two overlap, so that they need no padding.
const STARTS: [[usize; 2]; 3] = [[0, 16], [32, 48], [64, 65]];
type Packed<V> = [[V; 128]; STARTS.len()];

/// Where the four planes of a cell start. Only the last cell is taken from the last 16.
#[inline(always)]
fn first_plane(cell: usize) -> usize {
    let (piece, nibble) = (cell / 32, cell / 16 % 2);
    128 * piece + 8 * (cell - STARTS[piece][nibble]) + 4 * nibble
}

/// Makes each lane the node of its puzzle.
#[inline(always)]
pub fn read_puzzles<V: Plane>(
    puzzles: &[[u8; CELLS]],
    planes: &mut TriadPlanes<V>,
    open: &mut CellPlanes<V>,
    mut scratch: &mut [u64],
) {
    let packed: &mut Packed<V> = take(&mut scratch);
    let puzzles = &puzzles[..64 * V::WORDS];
    for group in 0..16 {
        for (planes, starts) in packed.iter_mut().zip(&STARTS) {
            let mut pieces = [V::zeroed(); 8];
            unrolled!(8, |index| {
                let [low, high] = array!(2, |nibble| V::from_pieces(array!(4, |part| {
                    let puzzle = &puzzles[lane_of(group, index, part % V::PIECES)];
                    puzzle[starts[nibble]..][..16].as_chunks().0[0]
                })));
                pieces[index] = low.or(high.shift_left(4));
            });
            planes.as_chunks_mut().0[group] = transpose_bits(pieces);
        }
    }
    transpose_bytes(packed.as_flattened_mut());
    let givens: &mut [[V; 9]; 9] = take(&mut scratch);
    for (index, word) in planes.iter_mut().enumerate() {
        for place in 0..9 {
            let bits = &packed.as_flattened()[first_plane(cell_of(index, place))..][..4];
            let (low, high) = (decode(bits[0], bits[1]), decode(bits[2], bits[3]));
            open[index][place] = low[0].and(high[0]);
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

/// Writes the digits of each lane. They mean something where the lane is solved.
#[inline(always)]
pub fn write_solutions<V: Plane>(
    planes: &TriadPlanes<V>,
    solutions: &mut [[u8; CELLS]],
    mut scratch: &mut [u64],
) {
    let packed: &mut Packed<V> = take(&mut scratch);
    for (index, word) in planes.iter().enumerate() {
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
            let first = first_plane(cell_of(index, place));
            packed.as_flattened_mut()[first..][..4].copy_from_slice(&bits);
        }
    }
    transpose_bytes(packed.as_flattened_mut());
    let solutions = &mut solutions[..64 * V::WORDS];
    let low_nibbles = V::splat_word(0x0f0f_0f0f_0f0f_0f0f);
    for group in 0..16 {
        for (planes, [low_start, high_start]) in packed.iter().zip(STARTS) {
            let vectors = transpose_bits(planes.as_chunks().0[group]);
            unrolled!(8, |index| {
                let low: [Piece; 4] = vectors[index].and(low_nibbles).to_pieces();
                let high = vectors[index].shift_right(4).and(low_nibbles).to_pieces();
                for part in 0..V::PIECES {
                    let solution = &mut solutions[lane_of(group, index, part)];
                    // The high nibbles go first, since they hold no digits where the two overlap.
                    solution[high_start..][..16].copy_from_slice(&high[part]);
                    solution[low_start..][..16].copy_from_slice(&low[part]);
                }
            });
        }
    }
}
