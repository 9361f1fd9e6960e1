//! Zeroed memory for the results of a batch.
//!
//! Touching fresh memory in pages of 4 KB takes as long as solving an easy puzzle does, so on Linux
//! a large buffer asks for huge pages, which cost a seventh of that.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

#[derive(Debug)]
pub(super) enum Zeroed<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Zeroed<T> {
    pub fn new(length: usize) -> Zeroed<T> {
        #[cfg(target_os = "linux")]
        if let bytes @ 4_000_000.. = length * size_of::<T>()
            && let Ok(map) = memmap2::MmapMut::map_anon(bytes)
        {
            // Where the system declines, small pages will do.
            let _ = map.advise(memmap2::Advice::HugePage);
            return Zeroed::Mapped(map);
        }
        Zeroed::Heap(vec![T::zeroed(); length])
    }
}

impl<T> Default for Zeroed<T> {
    fn default() -> Zeroed<T> {
        Zeroed::Heap(Vec::new())
    }
}

impl<T: Pod> Clone for Zeroed<T> {
    fn clone(&self) -> Zeroed<T> {
        Zeroed::Heap(self.to_vec())
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Zeroed::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Zeroed::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Zeroed::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Zeroed::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
