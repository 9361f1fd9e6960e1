//! The single kernel's sixteen lanes, as two 128-bit vectors.

use bytemuck::{Pod, Zeroable};

use crate::vector::{Bits, BoxLanes, LAST_IN_BAND, NEXT_IN_BAND, Words};

/// What a 128-bit vector needs to be half of a [`TwoHalves`]. It holds two bands of four words.
pub trait Half: Words {
    /// Each lane takes the word of its source.
    fn shuffle(self, sources: [u16; 8]) -> Self;
    /// The second band of `self`, then the first band of `other`.
    fn middle_bands(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    fn highest(self) -> u16;
}

/// Bands 0 and 1, then band 2 and the mirror of band 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TwoHalves<H>(H, H);

// SAFETY: two values of one type have no padding between them, and any bits are a value of `H`.
unsafe impl<H: Half> Zeroable for TwoHalves<H> {}
// SAFETY: likewise.
unsafe impl<H: Half> Pod for TwoHalves<H> {}

macro_rules! on_both_halves {
    ($($method:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            TwoHalves(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl<H: Half> Bits for TwoHalves<H> {
    on_both_halves! { and, or, xor, without }
}

impl<H: Half> Words for TwoHalves<H> {
    on_both_halves! { add, sub, saturating_sub, min, max, where_zero, where_nonzero }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        TwoHalves(H::splat(word), H::splat(word))
    }
}

impl<H: Half> BoxLanes for TwoHalves<H> {
    #[inline(always)]
    fn others_in_band(self) -> [Self; 2] {
        [
            TwoHalves(self.0.shuffle(NEXT_IN_BAND), self.1.shuffle(NEXT_IN_BAND)),
            TwoHalves(self.0.shuffle(LAST_IN_BAND), self.1.shuffle(LAST_IN_BAND)),
        ]
    }

    #[inline(always)]
    fn others_in_stack(self) -> [Self; 2] {
        let bands_1_and_2 = self.0.middle_bands(self.1);
        [
            TwoHalves(bands_1_and_2, self.0),
            TwoHalves(self.1, bands_1_and_2),
        ]
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }

    #[inline(always)]
    fn highest(self) -> Self {
        Self::splat(self.0.max(self.1).highest())
    }
}
