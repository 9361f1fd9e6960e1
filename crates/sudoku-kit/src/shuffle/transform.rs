//! Drawing one symmetry of the grid at random, and applying it.
//!
//! [`sudoku_core::Isomorph`] does the same for benchmarks, whose saved seeds tie it to a cipher.
//! Setting that up takes longer than solving an easy puzzle, so this draws from a hash.

use sudoku_core::{Shape, set_bits};

/// A power of two above every side, so that masking an index replaces a bounds check.
const ROOM: usize = 32;

/// Every order of nine lines that keeps each three together. A table is faster than eight swaps.
static CLASSIC_ORDERS: [[u8; 9]; 1296] = {
    const THREES: [[u8; 3]; 6] = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let (mut orders, mut slot) = ([[0; 9]; 1296], 0);
    while slot < 9 * 1296 {
        // The digits of the code in base 6 order each group, and then the groups.
        let (code, group, place) = (slot / 9, slot % 9 / 3, slot % 3);
        let within = THREES[code / 6usize.pow(group as u32) % 6][place];
        orders[code][slot % 9] = 3 * THREES[code / 216][group] + within;
        slot += 1;
    }
    orders
};

pub(super) struct Transform {
    side: usize,
    /// For each row and each column of the image, the line that it comes from.
    rows: [u8; ROOM],
    columns: [u8; ROOM],
    is_transposed: bool,
    /// The image of each digit, and of the blank.
    digits: [u8; ROOM],
}

impl Transform {
    /// Uniformly random, and independent for each key.
    #[inline(always)]
    pub fn random(shape: Shape, key: [u64; 3]) -> Transform {
        let (side, mut random) = (shape.side(), Random::new(key));
        let mut transform = Transform {
            side,
            rows: [0; ROOM],
            columns: [0; ROOM],
            // Transposing would turn oblong boxes into those of another shape.
            is_transposed: random.below(2) == 1 && shape.box_rows() == shape.box_columns(),
            digits: std::array::from_fn(|digit| digit as u8),
        };
        if shape == Shape::CLASSIC {
            transform.rows[..9].copy_from_slice(&CLASSIC_ORDERS[random.below(1296)]);
            transform.columns[..9].copy_from_slice(&CLASSIC_ORDERS[random.below(1296)]);
            random.shuffle(&mut transform.digits[1..=9]);
        } else {
            random.order_lines(&mut transform.rows[..side], shape.box_rows());
            random.order_lines(&mut transform.columns[..side], shape.box_columns());
            random.shuffle(&mut transform.digits[1..=side]);
        }
        transform
    }

    #[inline]
    pub fn apply<'a>(&self, cells: &[u8], image: &'a mut Vec<u8>) -> &'a [u8] {
        image.resize(cells.len(), 0);
        if self.side == 9 {
            // No sum of two bytes, and no byte, is past the end of these: so no bounds checks.
            let (mut padded, mut digits) = ([0; 512], [0; 256]);
            padded[..81].copy_from_slice(cells);
            digits[..10].copy_from_slice(&self.digits[..10]);
            let (down, across) = if self.is_transposed { (1, 9) } else { (9, 1) };
            let columns: [u8; 9] = std::array::from_fn(|at| self.columns[at].wrapping_mul(across));
            for (line, row) in image[..81].as_chunks_mut::<9>().0.iter_mut().zip(self.rows) {
                let source = &padded[usize::from(row.wrapping_mul(down))..][..256];
                for (value, &column) in line.iter_mut().zip(&columns) {
                    *value = digits[usize::from(source[usize::from(column)])];
                }
            }
        } else {
            self.move_cells(image, |cell| self.digits[usize::from(cells[cell]) % ROOM]);
        }
        image
    }

    pub fn apply_to_marks<'a>(&self, sets: &[u32], image: &'a mut Vec<u32>) -> &'a [u32] {
        let relabel = |set| {
            set_bits(set)
                .map(|bit| 1 << (self.digits[bit + 1] - 1))
                .sum()
        };
        image.resize(sets.len(), 0);
        self.move_cells(image, |cell| relabel(sets[cell]));
        image
    }

    fn move_cells<T>(&self, image: &mut [T], value_at: impl Fn(usize) -> T) {
        let (down, across) = if self.is_transposed {
            (1, self.side)
        } else {
            (self.side, 1)
        };
        for (line, &row) in image.chunks_exact_mut(self.side).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                *value = value_at(usize::from(row) * down + usize::from(column) * across);
            }
        }
    }
}

/// Numbers from SplitMix64, by Steele, Lea and Flood. Each serves for several draws, which take its
/// leading digits in the bases that they need.
struct Random {
    state: u64,
    fraction: u64,
    /// The product of the bounds drawn from `fraction` so far.
    used: u64,
}

impl Random {
    /// All the symmetries of a 9x9 fit in this, and the bias stays under one part in a million.
    const MAX_USED: u64 = 1 << 42;

    #[inline(always)]
    fn new([seed, index, copy]: [u64; 3]) -> Random {
        let state = mix(mix(seed) ^ index) ^ copy;
        Random {
            state,
            fraction: mix(state),
            used: 1,
        }
    }

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        self.used *= bound as u64;
        if self.used > Random::MAX_USED {
            self.state = mix(!self.state);
            (self.fraction, self.used) = (mix(self.state), bound as u64);
        }
        let product = u128::from(self.fraction) * bound as u128;
        self.fraction = product as u64;
        (product >> 64) as usize
    }

    #[inline(always)]
    fn shuffle(&mut self, items: &mut [u8]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Shuffles the groups of `size` lines, and the lines within each.
    fn order_lines(&mut self, lines: &mut [u8], size: usize) {
        let mut groups: [u8; ROOM / 2] = std::array::from_fn(|group| group as u8);
        self.shuffle(&mut groups[..lines.len() / size]);
        for (lines, group) in lines.chunks_exact_mut(size).zip(groups) {
            (lines.iter_mut().zip(group * size as u8..)).for_each(|(line, number)| *line = number);
            self.shuffle(lines);
        }
    }
}

#[inline(always)]
fn mix(state: u64) -> u64 {
    let mixed = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
