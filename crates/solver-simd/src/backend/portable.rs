//! Eight lanes on any CPU, in whatever vectors the target has as a baseline: SSE2 on x86-64.

use wide::i16x8;

use super::Backend;
use super::pair::{Half, Pair};
use crate::frame::Frame;
use crate::vector::{PuzzleLanes, Words, by_lane};
use crate::{batch, single};

pub const BACKEND: Backend = Backend {
    batch: batch::run::<Portable, 8>,
    single: single::search::<Pair<Portable>>,
};

/// A plain array would do, but the compiler vectorises only some of it, at under half the speed.
#[derive(Clone, Copy)]
struct Portable(i16x8);

macro_rules! operations {
    ($($method:ident: |$a:ident, $b:ident| $result:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            Self($result)
        }
    )*};
}

impl Words for Portable {
    operations! {
        and: |a, b| a & b,
        or: |a, b| a | b,
        xor: |a, b| a ^ b,
        without: |a, b| a & !b,
        add: |a, b| a + b,
        sub: |a, b| a - b,
        min: |a, b| a.min(b),
        max: |a, b| a.max(b),
        where_zero: |a, test| a & test.simd_eq(i16x8::ZERO),
        where_nonzero: |a, test| a & !test.simd_eq(i16x8::ZERO),
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::from_array([word; 8])
    }
}

impl PuzzleLanes<8> for Portable {
    #[inline(always)]
    fn to_array(self) -> [u16; 8] {
        wide::bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.simd_eq(i16x8::ZERO).to_bitmask()
    }

    #[inline(always)]
    fn load_pieces(frames: &[&mut Frame; 8], first: usize, cell: usize) -> Self {
        Self::from_array(*frames[first].chunk(cell))
    }

    #[inline(always)]
    fn store_pieces(self, frames: &mut [&mut Frame; 8], first: usize, cell: usize) {
        *frames[first].chunk_mut(cell) = self.to_array();
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = rows;
        let [a, b, c, d, e, f, g, h] = i16x8::transpose([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0]);
        [
            Self(a),
            Self(b),
            Self(c),
            Self(d),
            Self(e),
            Self(f),
            Self(g),
            Self(h),
        ]
    }
}

impl Half for Portable {
    #[inline(always)]
    fn from_array(words: [u16; 8]) -> Self {
        Self(wide::bytemuck::cast(words))
    }

    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let words = self.to_array();
        Self::from_array(by_lane!(|lane| words[usize::from(sources[lane])]))
    }

    #[inline(always)]
    fn middle_bands(self, other: Self) -> Self {
        let both = [self.to_array(), other.to_array()];
        Self::from_array(by_lane!(|lane| both[lane / 4][(lane + 4) % 8]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.zero_lanes() == 0xff
    }

    #[inline(always)]
    fn highest(self) -> u16 {
        self.0.reduce_max() as u16
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    super::tests::check_operations::<Portable, 8>();
}
