//! One check of the vector operations against plain arithmetic, which each backend runs.

use std::array::from_fn;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::frame::ALL_DIGITS;
use crate::vector::{BoxLanes, Plane};

/// Three vectors of scattered words, about a quarter of them zero, cut down to a mask.
fn scattered<V: Pod>(mask: u16) -> [V; 3] {
    let mut vectors = [V::zeroed(); 3];
    for (word, index) in cast_slice_mut::<V, u16>(&mut vectors)
        .iter_mut()
        .zip(1u32..)
    {
        let hash = index
            .wrapping_mul(0x9e37_79b9)
            .rotate_left(13)
            .wrapping_mul(0x85eb_ca6b);
        *word = if hash >> 30 == 0 {
            0
        } else {
            (hash >> 12) as u16 & mask
        };
    }
    vectors
}

/// Checks an operation that works on each element of type `T` alone.
fn check<V: Pod, T: Pod + PartialEq + std::fmt::Debug>(
    name: &str,
    inputs: [V; 3],
    found: V,
    expected: fn([T; 3]) -> T,
) {
    let (inputs, found): (&[T], &[T]) = (
        cast_slice(&inputs),
        cast_slice(std::slice::from_ref(&found)),
    );
    for (lane, &element) in found.iter().enumerate() {
        assert_eq!(
            element,
            expected(from_fn(|k| inputs[k * found.len() + lane])),
            "{name}"
        );
    }
}

pub fn check_operations<P: Plane, B: BoxLanes>() {
    let planes @ [a, b, _] = scattered::<P>(u16::MAX);
    let on_planes = |name, found, expected| check::<P, u64>(name, planes, found, expected);
    on_planes("and", a.and(b), |[a, b, _]| a & b);
    on_planes("or", a.or(b), |[a, b, _]| a | b);
    on_planes("xor", a.xor(b), |[a, b, _]| a ^ b);
    on_planes("without", a.without(b), |[a, b, _]| a & !b);
    on_planes("union", P::union(planes), |[a, b, c]| a | b | c);
    on_planes("majority", P::majority(planes), |[a, b, c]| {
        a & b | a & c | b & c
    });
    on_planes("intersection", P::intersection(planes), |[a, b, c]| {
        a & b & c
    });
    const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let [low, high] = a.swap_halves(b, 4);
    on_planes("swap_halves", low, |[a, b, _]| a & LOW | (b & LOW) << 4);
    on_planes("swap_halves", high, |[a, b, _]| a >> 4 & LOW | b & !LOW);

    let (pair, interleaved) = ([a, b], [a.zip_low(b), a.zip_high(b)]);
    let pieces = |vectors| cast_slice::<P, [u8; 16]>(vectors);
    for (index, piece) in pieces(&interleaved).iter().enumerate() {
        let (half, at) = (index / (P::WORDS / 2), index % (P::WORDS / 2));
        let source = |byte: usize| pieces(&pair)[byte % 2 * P::WORDS / 2 + at];
        assert_eq!(*piece, from_fn(|byte| source(byte)[8 * half + byte / 2]));
    }

    let sets @ [a, b, _] = scattered::<B>(ALL_DIGITS);
    let on_sets = |name, found, expected| check::<B, u16>(name, sets, found, expected);
    on_sets("sum", B::sum(sets), |[a, b, c]| a + b + c);
    on_sets("sub", a.sub(b), |[a, b, _]| a.wrapping_sub(b));
    on_sets("where_single", a.where_single(), |[a, ..]| {
        a * u16::from(a.is_power_of_two())
    });
    on_sets("min", a.min(b), |[a, b, _]| a.min(b));
    on_sets("max", a.max(b), |[a, b, _]| a.max(b));
    on_sets("where_zero", a.where_zero(b), |[a, b, _]| {
        a * u16::from(b == 0)
    });
    on_sets("where_nonzero", a.where_nonzero(b), |[a, b, _]| {
        a * u16::from(b != 0)
    });
}
