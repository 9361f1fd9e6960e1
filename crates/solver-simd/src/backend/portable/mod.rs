//! 128 bits on any CPU, with only the instructions that the target always has: SSE2 on x86-64,
//! `simd128` on WebAssembly if it is built with that, and plain arrays elsewhere.

/// Defines an operation on one or two registers for each line.
macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) => $result:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($($argument: $type),*) -> Raw {
            // SAFETY: the module is built only for targets that have its instructions.
            #[allow(unused_unsafe)]
            unsafe { $result }
        }
    )*};
}

#[cfg_attr(target_arch = "x86_64", path = "sse2.rs")]
#[cfg_attr(
    all(target_arch = "wasm32", target_feature = "simd128"),
    path = "wasm.rs"
)]
mod raw;

use bytemuck::cast;

use super::Backend;
use super::pair::{Half, Pair};
use crate::block::{self, Kernel};
use crate::single;
use crate::vector::{Bits, Plane, Words};

pub const BACKEND: Backend = Backend {
    block: Kernel {
        words: Portable::WORDS,
        step: block::step::<Portable>,
    },
    single: single::search::<Pair<Portable>>,
};

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Portable(raw::Raw);

plain_bits!(Portable);

macro_rules! from_raw {
    ($($method:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(raw::$method(self.0, other.0))
        }
    )*};
}

impl Bits for Portable {
    from_raw! { and, or, xor, without }
}

impl Plane for Portable {
    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        cast([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(raw::shift_left(self.0, bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(raw::shift_right(self.0, bits))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [Self(raw::zip_low(a, b)), Self(raw::zip_high(a, b))]
    }
}

impl Words for Portable {
    from_raw! { add, sub, min, max }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        cast([word; 8])
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self.and(Self(raw::ones_where_zero(test.0)))
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        self.without(Self(raw::ones_where_zero(test.0)))
    }
}

/// The compiler turns each of these into a few shuffles.
impl Half for Portable {
    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let words: [u16; 8] = cast(self);
        cast::<[u16; 8], _>(array!(8, |lane| words[usize::from(sources[lane])]))
    }

    #[inline(always)]
    fn middle_bands(self, other: Self) -> Self {
        let both: [[u16; 8]; 2] = cast([self, other]);
        cast::<[u16; 8], _>(array!(8, |lane| both[lane / 4][(lane + 4) % 8]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        cast::<_, u128>(self) == 0
    }

    #[inline(always)]
    fn highest(self) -> u16 {
        cast::<_, [i16; 8]>(self).into_iter().fold(0, i16::max) as u16
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    super::tests::check_operations::<Portable, Pair<Portable>>();
}
