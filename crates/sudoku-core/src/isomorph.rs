//! The symmetries that keep a puzzle's solutions and its logic.

mod draw;
mod variant;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::draw::{CLASSIC_ORDERS, SplitMix};
pub use self::variant::VariantIsomorph;
use crate::{Candidates, Grid, Puzzle, Shape, set_bits};

/// A power of two above every side, so that masking an index replaces a bounds check.
const ROOM: usize = 32;

/// A relabelling of the digits with a shuffle of the bands, stacks and lines, and for square boxes
/// perhaps a transposition. It maps a puzzle's solutions one to one onto those of its image.
///
/// Applying it to a grid of another shape panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Isomorph {
    shape: Shape,
    /// For each row and each column of the image, the line that it comes from.
    rows: [u8; ROOM],
    columns: [u8; ROOM],
    /// The image of each digit, and of the blank.
    digits: [u8; ROOM],
    is_transposed: bool,
}

impl Isomorph {
    /// A uniformly random symmetry. Each `stream` of a seed is independent: use one for each puzzle.
    ///
    /// Saved runs are replayed from their seeds, which ties this to its cipher.
    pub fn random(shape: Shape, seed: u64, stream: u64) -> Isomorph {
        let (mut rng, mut it) = (ChaCha8Rng::seed_from_u64(seed), Isomorph::unshuffled(shape));
        rng.set_stream(stream);
        it.digits[1..=shape.side()].shuffle(&mut rng);
        it.order_lines(|lines| lines.shuffle(&mut rng));
        it.is_transposed = shape.box_rows() == shape.box_columns() && rng.random();
        it
    }

    /// A uniformly random symmetry, independent for each key. It draws from a hash, since setting up
    /// the cipher of [`random`](Isomorph::random) takes longer than solving an easy puzzle.
    #[inline(always)]
    pub fn from_key(shape: Shape, key: [u64; 3]) -> Isomorph {
        let (mut rng, mut it) = (SplitMix::new(key), Isomorph::unshuffled(shape));
        // Transposing would turn oblong boxes into those of another shape.
        it.is_transposed = rng.below(2) == 1 && shape.box_rows() == shape.box_columns();
        if shape == Shape::CLASSIC {
            it.rows[..9].copy_from_slice(&CLASSIC_ORDERS[rng.below(1296)]);
            it.columns[..9].copy_from_slice(&CLASSIC_ORDERS[rng.below(1296)]);
            rng.shuffle(&mut it.digits[1..=9]);
        } else {
            it.order_lines(|lines| rng.shuffle(lines));
            rng.shuffle(&mut it.digits[1..=shape.side()]);
        }
        it
    }

    #[inline(always)]
    fn unshuffled(shape: Shape) -> Isomorph {
        let in_order = std::array::from_fn(|index| index as u8);
        Isomorph {
            shape,
            rows: in_order,
            columns: in_order,
            digits: in_order,
            is_transposed: false,
        }
    }

    /// Shuffles the bands and the rows within each, and then the stacks and their columns.
    fn order_lines(&mut self, mut shuffle: impl FnMut(&mut [u8])) {
        let (side, sizes) = (
            self.shape.side(),
            [self.shape.box_rows(), self.shape.box_columns()],
        );
        for (lines, size) in [&mut self.rows, &mut self.columns].into_iter().zip(sizes) {
            let mut groups: [u8; ROOM / 2] = std::array::from_fn(|group| group as u8);
            shuffle(&mut groups[..side / size]);
            for (lines, group) in lines[..side].chunks_exact_mut(size).zip(groups) {
                (lines.iter_mut().zip(group * size as u8..)).for_each(|(line, at)| *line = at);
                shuffle(lines);
            }
        }
    }

    /// The image of a puzzle or a solution.
    pub fn apply(&self, puzzle: Puzzle<'_>) -> Grid {
        let (shape, mut cells) = (self.shape, Vec::new());
        self.apply_into(puzzle, &mut cells);
        Grid { shape, cells }
    }

    /// Like `apply`, in a buffer that the caller reuses.
    #[inline]
    pub fn apply_into<'a>(&self, puzzle: Puzzle<'_>, image: &'a mut Vec<u8>) -> Puzzle<'a> {
        let Puzzle { shape, cells } = puzzle;
        assert_eq!(shape, self.shape, "an isomorph is for one shape");
        image.resize(cells.len(), 0);
        if shape == Shape::CLASSIC {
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
        Puzzle {
            shape,
            cells: image,
        }
    }

    /// The image of pencil marks, in a buffer that the caller reuses.
    pub fn apply_to_marks<'a>(
        &self,
        marks: Candidates<'_>,
        image: &'a mut Vec<u32>,
    ) -> Candidates<'a> {
        let Candidates { shape, sets } = marks;
        assert_eq!(shape, self.shape, "an isomorph is for one shape");
        let relabel = |bit: usize| 1 << (self.digits[bit + 1] - 1);
        image.resize(sets.len(), 0);
        self.move_cells(image, |cell| set_bits(sets[cell]).map(relabel).sum());
        Candidates { shape, sets: image }
    }

    fn move_cells<T>(&self, image: &mut [T], value_at: impl Fn(usize) -> T) {
        let side = self.shape.side();
        let (down, across) = if self.is_transposed {
            (1, side)
        } else {
            (side, 1)
        };
        for (line, &row) in image.chunks_exact_mut(side).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                *value = value_at(usize::from(row) * down + usize::from(column) * across);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check_solution;

    fn pattern_solution(shape: Shape) -> Grid {
        let digit = |cell| {
            let row = shape.row_of(cell);
            let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
            ((shift + shape.column_of(cell)) % shape.side() + 1) as u8
        };
        Grid::new(shape, (0..shape.cells()).map(digit).collect()).unwrap()
    }

    #[test]
    fn the_image_of_a_solution_solves_the_image_of_its_puzzle() {
        for shape in Shape::all() {
            let solution = pattern_solution(shape);
            let mut puzzle = solution.clone();
            (0..shape.cells())
                .step_by(3)
                .for_each(|cell| puzzle.set(cell, 0));
            for stream in 0..8 {
                let isomorph = Isomorph::random(shape, 1, stream);
                let image = isomorph.apply(puzzle.as_puzzle());
                assert_eq!(image.as_puzzle().givens(), puzzle.as_puzzle().givens());
                assert_eq!(
                    check_solution(
                        image.as_puzzle(),
                        isomorph.apply(solution.as_puzzle()).cells()
                    ),
                    Ok(())
                );
            }
        }
    }

    /// Saved runs are replayed from their seeds, so this must hold across versions of `rand`.
    #[test]
    fn a_seed_always_gives_the_same_image() {
        let solution = pattern_solution(Shape::CLASSIC);
        let image = |stream| {
            Isomorph::random(Shape::CLASSIC, 7, stream)
                .apply(solution.as_puzzle())
                .to_string()
        };
        assert_eq!(
            image(0),
            "683275149491638725257419368365792814729184536148356972532947681974861253816523497"
        );
        assert_ne!(image(0), image(1));
    }
}
