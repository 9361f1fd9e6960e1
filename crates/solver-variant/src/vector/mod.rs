//! Sixteen lanes of 16 bits, on AVX2 or in plain Rust. Both give the same results.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::array;

pub(crate) const LANES: usize = 16;

/// What a vector holds, as it is kept in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [u16; LANES]);

/// Work that is compiled once for each kind of vector. Only what is inlined into `run` gets the
/// vector's instructions, so a closure that is not marked `inline(always)` must not use any.
pub(crate) trait VectorWork {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// The kind of vector to work with. The default is plain Rust.
#[derive(Clone, Copy, Default)]
pub(crate) struct Instructions {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::HasAvx2>,
}

impl Instructions {
    pub fn detect() -> Instructions {
        Instructions {
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::HasAvx2::detect(),
        }
    }

    #[inline]
    pub fn run<Work: VectorWork>(self, work: Work) -> Work::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.run(work);
        }
        work.run::<Lanes>()
    }
}

pub(crate) trait Vector: Copy {
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn splat(value: u16) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Of signed numbers, as is `max`.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// All ones where they are equal.
    fn equals(self, other: Self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;
    /// The entry for each lane, which must be below 16.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// In each lane, the sum of the lanes of one vector.
    fn totals(vectors: &[Lanes; LANES]) -> Self;
    /// The least of the lanes, none of which is negative.
    fn least(self) -> u16;
    /// The bits that any lane has.
    fn union(self) -> u16;
    /// A bit for each lane that is negative.
    fn signs(self) -> u16;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// All ones where there is at most one bit.
    #[inline(always)]
    fn is_single(self) -> Self {
        self.and(self.sub(Self::splat(1))).is_zero()
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let operation: fn(u16, u16) -> u16 = $operation;
            Lanes(array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
        }
    )*};
}

impl Vector for Lanes {
    lane_by_lane!(
        and: |a, b| a & b,
        or: |a, b| a | b,
        without: |a, b| a & !b,
        add: u16::wrapping_add,
        sub: u16::wrapping_sub,
        min: |a, b| (a as i16).min(b as i16) as u16,
        max: |a, b| (a as i16).max(b as i16) as u16,
        equals: |a, b| if a == b { u16::MAX } else { 0 }
    );

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Lanes([value; LANES])
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Lanes(array::from_fn(|lane| self.0[lane] >> BITS))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Lanes(array::from_fn(|lane| {
            table[usize::from(self.0[lane]) % 16].into()
        }))
    }

    #[inline(always)]
    fn totals(vectors: &[Lanes; LANES]) -> Self {
        Lanes(vectors.map(|it| it.0.into_iter().fold(0, u16::wrapping_add)))
    }

    #[inline(always)]
    fn least(self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }

    #[inline(always)]
    fn union(self) -> u16 {
        self.0.into_iter().fold(0, |any, lane| any | lane)
    }

    #[inline(always)]
    fn signs(self) -> u16 {
        (0..LANES).fold(0, |signs, lane| signs | self.0[lane] >> 15 << lane)
    }
}
