//! A variable or its negation.

use std::ops::{Index, IndexMut, Not};

/// Sixteen bits hold the largest grid's variables, and keep long clauses in the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub(super) u16);

impl Literal {
    /// Says that the variable is true.
    #[inline]
    pub fn positive(variable: usize) -> Literal {
        Literal(2 * variable as u16)
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    /// Its variable's place in a [`U16Table`].
    #[inline]
    pub(super) fn variable_key(self) -> u16 {
        self.0 / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table of all literals.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// An entry for every `u16`, so that no look-up needs a bounds check.
pub(super) struct U16Table<T>(Box<[T; 1 << 16]>);

impl<T: Clone + Default> Default for U16Table<T> {
    fn default() -> U16Table<T> {
        // By way of a `Vec`, since the array would not fit a small stack.
        let entries = vec![T::default(); 1 << 16].try_into();
        U16Table(entries.unwrap_or_else(|_| unreachable!("the lengths are the same")))
    }
}

impl<T> U16Table<T> {
    #[inline]
    pub fn first(&self, count: u16) -> &[T] {
        &self.0[..usize::from(count)]
    }
}

impl<T> Index<u16> for U16Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index)]
    }
}

impl<T> IndexMut<u16> for U16Table<T> {
    #[inline]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index)]
    }
}
