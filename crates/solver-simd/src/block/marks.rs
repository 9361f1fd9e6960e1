//! The pencil marks of a block's lanes, which never change during a search.

use super::memory::Memory;
use super::{Kernel, MAX_WORDS};
use crate::frame::{CELLS, Frame, box_and_place};
use crate::vector::Plane;

/// By box, digit and place: the lanes whose pencil marks strike the candidate.
pub type MarkPlanes<V> = [[[V; 9]; 9]; 9];

/// The [`MarkPlanes`] of any backend.
pub struct Marks {
    words: usize,
    /// Rounds are faster with none.
    struck: Option<Box<Memory<{ 729 * MAX_WORDS }>>>,
}

impl Marks {
    pub fn none(kernel: Kernel) -> Marks {
        Marks {
            words: kernel.words,
            struck: None,
        }
    }

    /// The same pencil marks in every lane.
    pub fn of(frame: &Frame, kernel: Kernel) -> Marks {
        let (mut struck, words) = (Memory::new(), kernel.words);
        for (cell, &set) in frame.0[..CELLS].iter().enumerate() {
            for digit in (0..9).filter(|digit| set >> digit & 1 == 0) {
                struck.0[words * plane(cell, digit)..][..words].fill(u64::MAX);
            }
        }
        let struck = Some(struck);
        Marks { words, struck }
    }

    /// Strikes a candidate in one lane, or restores it. Its digit counts from 1.
    #[inline]
    pub fn toggle(&mut self, lane: usize, (cell, digit): (usize, u8)) {
        let struck = self.struck.get_or_insert_with(Memory::new);
        let plane = plane(cell, usize::from(digit) - 1);
        struck.0[self.words * plane + lane / 64] ^= 1 << (lane % 64);
    }

    #[inline(always)]
    pub(super) fn planes<V: Plane>(&self) -> Option<&MarkPlanes<V>> {
        Some(self.struck.as_ref()?.view())
    }
}

#[inline]
fn plane(cell: usize, digit: usize) -> usize {
    let (index, place) = box_and_place(cell);
    81 * index + 9 * digit + place
}
