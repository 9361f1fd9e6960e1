//! Locked candidates: a digit that a line or a box confines to where the two cross.

use sudoku_core::{Shape, set_bits};

use super::MaskBoard;
use crate::bits::Overlap;
use crate::constraint::depth_first::Board;

/// The rows with their bands, or the columns with their stacks.
#[derive(Clone, Copy)]
struct Direction {
    /// Lines that cross one box, which is also the boxes that one line crosses.
    lines: usize,
    /// Cells where a line crosses a box.
    length: usize,
    /// From a cell to the next of its line.
    along: usize,
    /// From a line to the next.
    across: usize,
}

impl MaskBoard {
    /// Strikes locked candidates, and says whether there were any.
    pub(super) fn strike_locked(&mut self) -> bool {
        match self.table.shape {
            // With the shape as a constant, the loops of the commonest grid unroll.
            Shape::CLASSIC => sweep(self, Shape::CLASSIC),
            shape => sweep(self, shape),
        }
    }
}

#[inline(always)]
fn sweep(board: &mut MaskBoard, shape: Shape) -> bool {
    let (height, width, side) = (shape.box_rows(), shape.box_columns(), shape.side());
    let rows = Direction {
        lines: height,
        length: width,
        along: 1,
        across: side,
    };
    let columns = Direction {
        lines: width,
        length: height,
        along: side,
        across: 1,
    };
    let mut struck = false;
    for band in 0..width {
        struck |= sweep_band_or_stack(board, rows, band * height * side);
    }
    for stack in 0..height {
        struck |= sweep_band_or_stack(board, columns, stack * width);
    }
    struck
}

/// Sweeps the band or stack that starts at cell `origin`, for all digits at once.
///
/// A digit *points* if a box has it in one line alone, and is *claimed* if a line has it in one box
/// alone.
#[inline(always)]
fn sweep_band_or_stack(board: &mut MaskBoard, direction: Direction, origin: usize) -> bool {
    const MOST: usize = Shape::MAX_SIDE / 2;
    let crossing = |line: usize, box_: usize| {
        let first = origin + line * direction.across + box_ * direction.length * direction.along;
        (0..direction.length).map(move |step| first + step * direction.along)
    };
    let mut digits = [[0; MOST]; MOST];
    let mut in_line = [Overlap::default(); MOST];
    let mut in_box = [Overlap::default(); MOST];
    for line in 0..direction.lines {
        for box_ in 0..direction.lines {
            let here = crossing(line, box_).fold(0, |any, cell| any | board.open(cell));
            digits[line][box_] = here;
            in_line[line].add(here);
            in_box[box_].add(here);
        }
    }
    let (mut pointing, mut claiming) = ([0; MOST], [0; MOST]);
    for line in 0..direction.lines {
        for box_ in 0..direction.lines {
            let (line_twice, box_twice) = (in_line[line].twice, in_box[box_].twice);
            pointing[line] |= digits[line][box_] & line_twice & !box_twice;
            claiming[box_] |= digits[line][box_] & box_twice & !line_twice;
        }
    }
    let mut struck = false;
    for line in 0..direction.lines {
        for box_ in 0..direction.lines {
            let barred = pointing[line] & in_box[box_].twice | claiming[box_] & in_line[line].twice;
            if barred & digits[line][box_] != 0 {
                for cell in crossing(line, box_) {
                    set_bits(board.open(cell) & barred)
                        .for_each(|digit| board.strike((cell, digit)));
                }
                struck = true;
            }
        }
    }
    struck
}
