//! Memory that any backend can view as its own vectors.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::vector::Plane;

/// Words that are aligned for the widest vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Memory<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Memory<WORDS> {
    pub fn new() -> Box<Self> {
        Box::new(Memory([0; WORDS]))
    }
}

/// The 64 planes of each box.
///
/// Boxes lie equally far apart on every backend, so scalar code finds a node's words at fixed
/// offsets. That distance is padded to a little over one and a half pages, which spreads the boxes
/// evenly over the cache however narrow the vectors are.
pub type BoxPlanes = [Memory<776>; 9];

/// [`BoxPlanes`] as one backend's vectors: by box, and then by the bit of the box's word.
pub struct Planes<'a, V>(&'a mut BoxPlanes, PhantomData<V>);

impl<'a, V> Planes<'a, V> {
    #[inline(always)]
    pub fn new(boxes: &'a mut BoxPlanes) -> Self {
        Planes(boxes, PhantomData)
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Planes<'_, V> {
        Planes::new(self.0)
    }
}

impl<V: Plane> Index<usize> for Planes<'_, V> {
    type Output = [V; 64];

    #[inline(always)]
    fn index(&self, index: usize) -> &[V; 64] {
        &cast_slice(&self.0[index].0[..64 * V::WORDS])[0]
    }
}

impl<V: Plane> IndexMut<usize> for Planes<'_, V> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut [V; 64] {
        take(&mut &mut self.0[index].0[..])
    }
}

/// Cuts an array of vectors off the front of some [`Memory`]. It holds whatever was there before.
#[inline(always)]
pub fn take<'a, T: Pod>(words: &mut &'a mut [u64]) -> &'a mut T {
    let front = words.split_off_mut(..size_of::<T>() / 8);
    &mut cast_slice_mut(front.expect("the memory has room for the widest vectors"))[0]
}
