//! Memory that any backend can view as its own vectors.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::node::BOX_BITS;

/// Words that are aligned for the widest vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Memory<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Memory<WORDS> {
    pub fn new() -> Box<Self> {
        Box::new(Memory([0; WORDS]))
    }

    /// The front of the memory as an array of vectors.
    #[inline(always)]
    pub fn view<T: Pod>(&self) -> &T {
        &cast_slice(&self.0[..size_of::<T>() / 8])[0]
    }
}

/// A plane for each bit of a [`Node`](crate::node::Node).
pub type NodePlanes<V> = [V; 512];
/// The front of [`NodePlanes`]: by box, and then by [`triad_bit`](crate::node::triad_bit).
pub type TriadPlanes<V> = [[V; BOX_BITS]; 9];
/// A plane for each box and place.
pub type CellPlanes<V> = [[V; 9]; 9];

#[inline(always)]
pub fn triads<V>(planes: &mut NodePlanes<V>) -> &mut TriadPlanes<V> {
    let boxes = planes.as_chunks_mut().0.first_chunk_mut();
    boxes.expect("a node has nine boxes")
}

/// Cuts an array of vectors off the front of some [`Memory`]. It holds whatever was there before.
#[inline(always)]
pub fn take<'a, T: Pod>(words: &mut &'a mut [u64]) -> &'a mut T {
    let front = words.split_off_mut(..size_of::<T>() / 8);
    &mut cast_slice_mut(front.expect("the memory has room for the widest vectors"))[0]
}
