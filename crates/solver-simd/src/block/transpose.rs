//! Between planes and plain words.
//!
//! 64 planes hold a 64-bit word of each lane, and this turns them into vectors of such words, or
//! back. It transposes the 8x8 bits in each byte of eight adjacent planes, and then moves whole bytes.

use crate::vector::Plane;

/// Where [`planes_to_words`] puts a lane among the words of its 64 vectors.
#[inline(always)]
pub fn word_of(lane: usize, words_per_vector: usize) -> usize {
    let (piece, byte, bit) = (lane / 128, lane / 8 % 16, lane % 8);
    (8 * (byte / 2) + bit) * words_per_vector + 2 * piece + byte % 2
}

#[inline(always)]
pub fn planes_to_words<V: Plane>(rows: &mut [V; 64]) {
    transpose_bits_in_bytes(rows);
    for first in 0..8 {
        let mut spread = array!(8, |k| rows[first + 8 * k]);
        for _ in 0..3 {
            spread = interleave(spread);
        }
        for k in 0..8 {
            rows[first + 8 * k] = spread[k];
        }
    }
}

#[inline(always)]
pub fn words_to_planes<V: Plane>(rows: &mut [V; 64]) {
    for first in 0..8 {
        let mut spread = array!(8, |k| rows[first + 8 * k]);
        for _ in 0..4 {
            spread = interleave(spread);
        }
        for k in 0..8 {
            rows[first + 8 * k] = spread[k];
        }
    }
    transpose_bits_in_bytes(rows);
}

/// Shuffles the 128 bytes that eight vectors have in one 128-bit piece, like a deck of cards.
///
/// That rotates the seven bits of each byte's index, so doing it three times and then four times
/// puts every byte back.
#[inline(always)]
fn interleave<V: Plane>(rows: [V; 8]) -> [V; 8] {
    bytemuck::cast(array!(4, |k| [
        rows[k].zip_low(rows[k + 4]),
        rows[k].zip_high(rows[k + 4])
    ]))
}

#[inline(always)]
fn transpose_bits_in_bytes<V: Plane>(rows: &mut [V; 64]) {
    for adjacent in rows.as_chunks_mut().0 {
        transpose_eight(adjacent);
    }
}

/// Within each byte, bit `b` of vector `v` changes places with bit `v` of vector `b`.
#[inline(always)]
pub fn transpose_eight<V: Plane>(rows: &mut [V; 8]) {
    swap_corners(rows, 4);
    swap_corners(rows, 2);
    swap_corners(rows, 1);
}

/// In each square of side `2 * gap`, swaps the top right quarter with the bottom left.
#[inline(always)]
fn swap_corners<V: Plane>(rows: &mut [V; 8], gap: usize) {
    for pair in 0..4 {
        let top = pair / gap * 2 * gap + pair % gap;
        [rows[top], rows[top + gap]] = rows[top].swap_halves(rows[top + gap], gap as u32);
    }
}
