//! Between planes and the bytes of each lane.
//!
//! 128 planes hold a *piece* of 16 bytes for each lane. Turning pieces into planes transposes the 8x8
//! bits in each byte of eight lanes, and then squares of 16x16 bytes.

use super::Slots;
use super::memory::NodePlanes;
use crate::node::Node;
use crate::vector::{Piece, Plane};

/// The lane whose piece is a `part` of the vector at `8 * group + index`, before any transposing.
#[inline(always)]
pub fn lane_of(group: usize, index: usize, part: usize) -> usize {
    128 * part + 8 * group + index
}

/// Turns the node in each lane's slot into planes.
#[inline(always)]
pub fn read_nodes<V: Plane>(nodes: &[Node], slots: &Slots, planes: &mut NodePlanes<V>) {
    for group in 0..16 {
        let mut sources = [[&nodes[0]; 4]; 8];
        unrolled!(8, |index| for part in 0..V::PIECES {
            sources[index][part] = &nodes[slots[lane_of(group, index, part)] as usize];
        });
        for (piece, planes) in planes.as_chunks_mut::<128>().0.iter_mut().enumerate() {
            planes.as_chunks_mut().0[group] = transpose_bits(array!(8, |index| {
                V::from_pieces(array!(4, |part| sources[index][part].0.as_chunks().0[piece]))
            }));
        }
    }
    transpose_bytes(planes);
}

/// Turns planes into the node in each lane's slot.
#[inline(always)]
pub fn write_nodes<V: Plane>(planes: &mut NodePlanes<V>, slots: &Slots, nodes: &mut [Node]) {
    transpose_bytes(planes);
    for group in 0..16 {
        for (piece, planes) in planes.as_chunks::<128>().0.iter().enumerate() {
            let vectors = transpose_bits(planes.as_chunks().0[group]);
            unrolled!(8, |index| {
                let pieces: [Piece; 4] = vectors[index].to_pieces();
                for part in 0..V::PIECES {
                    let node = &mut nodes[slots[lane_of(group, index, part)] as usize];
                    node.0.as_chunks_mut().0[piece] = pieces[part];
                }
            });
        }
    }
}

/// Transposes the bytes of every eighth vector among each 128.
///
/// A pass shuffles their 256 bytes like a deck of cards, which rotates the eight bits of a byte's
/// index. Four passes swap its row and column.
#[inline(always)]
pub fn transpose_bytes<V: Plane>(planes: &mut [V]) {
    for planes in planes.as_chunks_mut::<128>().0 {
        for first in 0..8 {
            let rows = array!(16, |row| planes[8 * row + first]);
            let rows = interleave(interleave(interleave(interleave(rows))));
            unrolled!(16, |row| planes[8 * row + first] = rows[row]);
        }
    }
}

#[inline(always)]
fn interleave<V: Plane>(rows: [V; 16]) -> [V; 16] {
    let mut zipped = rows;
    unrolled!(8, |k| {
        zipped[2 * k] = rows[k].zip_low(rows[k + 8]);
        zipped[2 * k + 1] = rows[k].zip_high(rows[k + 8]);
    });
    zipped
}

/// Within each byte, bit `b` of vector `v` changes places with bit `v` of vector `b`.
#[inline(always)]
pub fn transpose_bits<V: Plane>(rows: [V; 8]) -> [V; 8] {
    swap_corners(swap_corners(swap_corners(rows, 4), 2), 1)
}

/// In each square of side `2 * gap`, swaps the top right quarter with the bottom left.
#[inline(always)]
fn swap_corners<V: Plane>(mut rows: [V; 8], gap: usize) -> [V; 8] {
    for pair in 0..4 {
        let top = pair / gap * 2 * gap + pair % gap;
        [rows[top], rows[top + gap]] = rows[top].swap_halves(rows[top + gap], gap as u32);
    }
    rows
}
