//! Drawing one symmetry of the grid at random, and applying it.
//!
//! [`sudoku_core::Isomorph`] does the same for benchmarks, whose saved seeds tie it to a cipher.
//! Setting that up takes longer than solving an easy puzzle, so this draws from a hash.

use sudoku_core::{Shape, set_bits};

/// A power of two above every side, so that masking an index replaces a bounds check.
const ROOM: usize = 32;

pub(super) struct Transform {
    side: usize,
    /// The cell at row `r` and column `c` of the image comes from cell `rows[r] + columns[c]`.
    rows: [u16; ROOM],
    columns: [u16; ROOM],
    /// The image of each digit, and of the blank.
    digits: [u8; ROOM],
}

impl Transform {
    /// Uniformly random, and independent for each key.
    #[inline]
    pub fn random(shape: Shape, key: [u64; 3]) -> Transform {
        // With the shape a constant, the loops unroll.
        match shape {
            Shape::CLASSIC => Transform::draw(Shape::CLASSIC, key),
            _ => Transform::draw(shape, key),
        }
    }

    #[inline(always)]
    fn draw(shape: Shape, key: [u64; 3]) -> Transform {
        let (side, mut random) = (shape.side(), Random::new(key));
        let mut digits = std::array::from_fn(|digit| digit as u8);
        random.shuffle(&mut digits[1..=side]);
        // Transposing would turn oblong boxes into those of another shape.
        let is_transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        let (down, across) = if is_transposed { (1, side) } else { (side, 1) };
        Transform {
            side,
            rows: random.lines(shape.box_columns(), shape.box_rows(), down),
            columns: random.lines(shape.box_rows(), shape.box_columns(), across),
            digits,
        }
    }

    #[inline]
    pub fn apply<'a>(&self, cells: &[u8], image: &'a mut Vec<u8>) -> &'a [u8] {
        let relabel = |digit: u8| self.digits[usize::from(digit) % ROOM];
        image.resize(cells.len(), 0);
        if self.side == 9 {
            let mut padded = [0; 128];
            padded[..81].copy_from_slice(cells);
            self.move_cells(9, &mut image[..81], |cell| relabel(padded[cell % 128]));
        } else {
            self.move_cells(self.side, image, |cell| relabel(cells[cell]));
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
        self.move_cells(self.side, image, |cell| relabel(sets[cell]));
        image
    }

    #[inline(always)]
    fn move_cells<T>(&self, side: usize, image: &mut [T], value_at: impl Fn(usize) -> T) {
        for (line, &row) in image.chunks_exact_mut(side).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                *value = value_at(usize::from(row + column));
            }
        }
    }
}

/// SplitMix64, by Steele, Lea and Flood.
struct Random(u64);

impl Random {
    #[inline(always)]
    fn new(key: [u64; 3]) -> Random {
        (key.into_iter()).fold(Random(0), |mut random, part| Random(random.next() ^ part))
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        (((self.next() >> 32) * bound as u64) >> 32) as usize
    }

    /// One number serves for several swaps: each takes its leading digit in the base that it needs.
    #[inline(always)]
    fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut fraction = 0;
        for last in 1..items.len() {
            // Eight swaps use at most 36 of the 64 bits, which leaves no bias worth the name.
            if last % 8 == 1 {
                fraction = self.next();
            }
            let product = u128::from(fraction) * (last as u128 + 1);
            fraction = product as u64;
            items.swap(last, (product >> 64) as usize);
        }
    }

    /// Shuffles `groups` groups of `size` lines, and the lines within each. A line is given as its
    /// first cell, so its number times the `stride`.
    #[inline(always)]
    fn lines(&mut self, groups: usize, size: usize, stride: usize) -> [u16; ROOM] {
        let mut order: [u8; ROOM / 2] = std::array::from_fn(|group| group as u8);
        self.shuffle(&mut order[..groups]);
        let mut lines = [0; ROOM];
        for (lines, group) in lines[..groups * size].chunks_exact_mut(size).zip(order) {
            for (line, number) in lines.iter_mut().zip(usize::from(group) * size..) {
                *line = (number * stride) as u16;
            }
            self.shuffle(lines);
        }
        lines
    }
}
