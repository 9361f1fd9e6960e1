//! The vector operations that the kernels are written over.
//!
//! Everything generic over these traits is `#[inline(always)]` and uses loops, not closures: code
//! gets a backend's instructions only by being inlined into that backend's entry points.

use bytemuck::{Pod, cast};

use crate::frame::{CELLS, CORNERS, Frame, PLACES, cell_of, only_digit};

/// An array as `array::from_fn` makes it. That function is not always inlined, and a call for each
/// vector operation makes a kernel tens of times slower.
macro_rules! array {
    ($len:expr, |$index:ident| $element:expr) => {{
        let mut elements = [bytemuck::Zeroable::zeroed(); $len];
        let mut $index = 0;
        while $index < $len {
            elements[$index] = $element;
            $index += 1;
        }
        elements
    }};
}

/// A loop of at most 16 turns, written out. The compiler leaves a long body as a loop, whose arrays
/// then cannot stay in registers.
macro_rules! unrolled {
    ($len:expr, |$index:ident| $body:expr) => {
        unrolled!($len, $index, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($len:expr, $index:ident, $body:expr, $($turn:literal)*) => {$(
        let $index: usize = std::convert::identity($turn);
        if $index < $len {
            $body;
        }
    )*};
}

/// Makes the compiler align the caller's stack. Otherwise the registers that it saves there may
/// straddle cache lines, which can halve a kernel's speed.
#[inline(always)]
pub fn align_stack<V: Pod>() {
    std::hint::black_box(&mut V::zeroed());
}

/// Plain logic between vectors.
pub trait Bits: Pod {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// The bits that any of three vectors has.
    #[inline(always)]
    fn union([a, b, c]: [Self; 3]) -> Self {
        a.or(b).or(c)
    }

    /// The bits that at least two of three vectors have.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        a.and(b).or(a.or(b).and(c))
    }

    /// The bits that all three vectors have.
    #[inline(always)]
    fn intersection([a, b, c]: [Self; 3]) -> Self {
        a.and(b).and(c)
    }
}

/// 128 bits of a vector.
pub type Piece = [u8; 16];

/// A vector of 64-bit words, with a search node in each bit.
pub trait Plane: Bits {
    const WORDS: usize = size_of::<Self>() / 8;
    const PIECES: usize = size_of::<Self>() / 16;

    fn splat_word(word: u64) -> Self;
    /// Shifts each word.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each word.
    fn shift_right(self, bits: u32) -> Self;
    /// Within each 128-bit piece, alternates the bytes of the two low halves.
    fn zip_low(self, other: Self) -> Self;
    /// The same for the two high halves.
    fn zip_high(self, other: Self) -> Self;

    /// A vector of as many of these pieces as it holds.
    #[inline(always)]
    fn from_pieces(pieces: [Piece; 4]) -> Self {
        bytemuck::pod_read_unaligned(pieces[..Self::PIECES].as_flattened())
    }

    /// The pieces of the vector, and then zeros.
    #[inline(always)]
    fn to_pieces(self) -> [Piece; 4] {
        let mut pieces = [[0; 16]; 4];
        pieces[..Self::PIECES].copy_from_slice(bytemuck::cast_slice(&[self]));
        pieces
    }

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat_word(u64::MAX))
    }

    /// In each field of `2 * bits` bits, swaps the high half of `self` with the low half of `other`.
    #[inline(always)]
    fn swap_halves(self, other: Self, bits: u32) -> [Self; 2] {
        let low_halves = Self::splat_word(u64::MAX / ((1 << bits) + 1));
        let differences = self.shift_right(bits).xor(other).and(low_halves);
        [
            self.xor(differences.shift_left(bits)),
            other.xor(differences),
        ]
    }
}

/// A vector of 16-bit words. No word that the kernels compare has its top bit set.
pub trait Words: Bits {
    fn splat(word: u16) -> Self;
    /// Wraps.
    fn add(self, other: Self) -> Self;
    /// Wraps.
    fn sub(self, other: Self) -> Self;
    /// Stops at zero, and takes the words as unsigned.
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Keeps the words in whose lane `test` is zero, and clears the others.
    fn where_zero(self, test: Self) -> Self;
    /// Keeps the words in whose lane `test` is not zero, and clears the others.
    fn where_nonzero(self, test: Self) -> Self;

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self.and(self.sub(Self::splat(1)))
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self.without(self.sub(Self::splat(1)))
    }

    /// Keeps the words that have one bit. The bits up to the lowest exceed all the rest only then.
    #[inline(always)]
    fn where_single(self) -> Self {
        let less_one = self.sub(Self::splat(1));
        self.xor(less_one).saturating_sub(less_one)
    }

    #[inline(always)]
    fn sum([a, b, c]: [Self; 3]) -> Self {
        a.add(b).add(c)
    }
}

/// For each of eight [`BoxLanes`] lanes, the lane of the next box in its band, and of the one after.
pub const NEXT_IN_BAND: [u16; 8] = [1, 2, 0, 1, 5, 6, 4, 5];
pub const LAST_IN_BAND: [u16; 8] = [2, 0, 1, 2, 6, 4, 5, 6];

/// Sixteen words that hold the nine boxes of one puzzle, at `4 * band + stack`.
///
/// Band 3 and stack 3 mirror band 0 and stack 0, so every lane is a real box and none needs masking.
pub trait BoxLanes: Words {
    /// In each lane, the words of the other two boxes of its band.
    fn others_in_band(self) -> [Self; 2];
    /// In each lane, the words of the other two boxes of its stack.
    fn others_in_stack(self) -> [Self; 2];
    fn is_zero(self) -> bool;
    /// The highest word, in every lane.
    fn highest(self) -> Self;

    /// In each lane, its own word and those of the other two boxes of its band, or else of its stack.
    #[inline(always)]
    fn along<const ROWS: bool>(self) -> [Self; 3] {
        let [next, last] = match ROWS {
            true => self.others_in_band(),
            false => self.others_in_stack(),
        };
        [self, next, last]
    }

    #[inline(always)]
    fn from_array(words: [u16; 16]) -> Self {
        cast(words)
    }

    #[inline(always)]
    fn to_array(self) -> [u16; 16] {
        cast(self)
    }

    /// The cell of each box that is `place` cells from its first.
    #[inline(always)]
    fn gather(frame: &Frame, place: usize) -> Self {
        Self::from_array(array!(16, |lane| frame.0[usize::from(CORNERS[lane]) + place]))
    }

    /// The candidates of a puzzle, by place in the box.
    #[inline(always)]
    fn of_givens(digits: &[u8; CELLS]) -> [Self; 9] {
        let frame = Frame::of_givens(digits);
        array!(9, |place| Self::gather(&frame, PLACES[place]))
    }

    /// Writes the digits of a solved puzzle, whose cells come by place in the box.
    #[inline(always)]
    fn write_solution(cells: [Self; 9], solution: &mut [u8; CELLS]) {
        for (place, sets) in cells.into_iter().enumerate() {
            for index in 0..9 {
                solution[cell_of(index, place)] = only_digit(sets.to_array()[index + index / 3]);
            }
        }
    }
}
