//! The quick way to read the commonest puzzle, a 9x9 written as 81 digits or dots.

use std::ops::Deref;

use crate::{Puzzle, Shape};

/// The cells of 81 digits or dots. They are in range, so they make a [`Puzzle`] with no second check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassicLine([u8; 81]);

impl ClassicLine {
    /// `None` if the text is anything else.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<ClassicLine> {
        let text: &[u8; 81] = text.try_into().ok()?;
        // Sixteen bytes at a time and with no early exit, this compiles to a few vector instructions.
        let mut worst = [0; 16];
        for start in [0, 16, 32, 48, 64, 65] {
            for (worst, byte) in worst.iter_mut().zip(&text[start..start + 16]) {
                // The low bit swaps `.` with `/`, which is just below the digits.
                *worst = (byte ^ 1).wrapping_sub(b'/').max(*worst);
            }
        }
        let is_classic = worst.map(|it| it.saturating_sub(b'9' - b'/')) == [0; 16];
        // A dot sorts below the digits, so it becomes 0 too.
        let digit = |cell: usize| text[cell].saturating_sub(b'0');
        is_classic.then(|| ClassicLine(std::array::from_fn(digit)))
    }

    /// The borrowed form that solvers take.
    #[inline(always)]
    pub fn as_puzzle(&self) -> Puzzle<'_> {
        Puzzle {
            shape: Shape::CLASSIC,
            cells: &self.0,
        }
    }
}

impl Deref for ClassicLine {
    type Target = [u8; 81];

    #[inline(always)]
    fn deref(&self) -> &[u8; 81] {
        &self.0
    }
}

#[test]
fn only_digits_and_dots_are_classic_in_every_cell() {
    for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
        let mut text = [b'5'; 81];
        text[cell] = byte;
        let expected = match byte {
            b'.' => Some(0),
            _ => char::from(byte).to_digit(10),
        };
        let found = ClassicLine::parse(&text).map(|it| it[cell].into());
        assert_eq!(found, expected);
    }
}
