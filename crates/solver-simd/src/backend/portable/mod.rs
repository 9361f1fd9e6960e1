//! 128 bits on any CPU, with only the instructions that the target always has: SSE2 on x86-64,
//! `simd128` on WebAssembly if it is built with that, and plain arrays elsewhere.

#[cfg_attr(target_arch = "x86_64", path = "sse2.rs")]
#[cfg_attr(
    all(target_arch = "wasm32", target_feature = "simd128"),
    path = "wasm.rs"
)]
mod raw;

use bytemuck::cast;

use super::Backend;
use super::pair::{Half, TwoHalves};
use crate::block::{self, Kernel};
use crate::single;
use crate::vector::Plane;

pub const BACKEND: Backend = Backend {
    block: Kernel {
        words: Portable::WORDS,
        step: block::step::<Portable>,
    },
    single: single::search::<TwoHalves<Portable>, false>,
    adaptive: single::search::<TwoHalves<Portable>, true>,
    subsets: crate::subsets::strike_at_root::<TwoHalves<Portable>>,
    load: crate::origin::load::<TwoHalves<Portable>>,
};

/// Its methods are sound because `raw` uses only the instructions that the target always has.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Portable(raw::Raw);

plain_bits!(Portable);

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
    super::tests::check_operations::<Portable, TwoHalves<Portable>>();
}
