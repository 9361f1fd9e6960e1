//! Locked candidates: where a digit's places in one house all lie in a second, the digit goes
//! nowhere else in the second. From a box to a line is called pointing, and the reverse claiming.

use sudoku_core::{House, Shape};

use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;
use crate::{Board, Candidate, bits};

pub fn find(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    if let Some(board) = board.classic() {
        return find_by_segments(board, found);
    }
    board.for_each_house(scope, |house| {
        for digit in scope.digits() {
            let cells = board.cells_with(house, digit);
            let Some(cell) = cells.clone().next() else {
                continue;
            };
            let sees_all = |peer: &Candidate| cells.clone().all(|it| board.sees(peer.cell, it));
            let seeing_all = || board.peers(Candidate { cell, digit }).filter(sees_all);
            if seeing_all().next().is_some() {
                find_in(board, house, digit, found);
                // In a variant, a cell can see them all without one house that holds them all.
                let pattern = || Pattern::new(house, cells.clone().collect(), vec![digit]);
                found.eliminate(seeing_all(), pattern);
            }
        }
    });
}

fn find_by_segments(board: &Board, found: &mut Findings) {
    let shape = board.shape();
    let mut locked = [[0; Shape::MAX_SIDE]; 3];
    // Given a constant shape, the compiler unrolls every loop.
    let is_any_locked = match shape {
        Shape::CLASSIC => mark_both(Shape::CLASSIC, board, &mut locked),
        _ => mark_both(shape, board, &mut locked),
    };
    if !is_any_locked {
        return;
    }
    let kinds = [House::Box, House::Row, House::Column];
    for (kind, locked) in kinds.into_iter().zip(&locked) {
        for (index, &digits) in locked[..shape.side()].iter().enumerate() {
            bits::digits(digits).for_each(|digit| find_in(board, kind(index), digit, found));
        }
    }
}

/// `locked` has a candidate set for each box, for each row and for each column.
#[inline(always)]
fn mark_both(shape: Shape, board: &Board, locked: &mut [[u32; Shape::MAX_SIDE]; 3]) -> bool {
    let [boxes, rows, columns] = locked;
    let candidates = &board.candidates_by_cell()[..shape.cells()];
    mark_locked(shape, candidates, true, rows, boxes)
        | mark_locked(shape, candidates, false, columns, boxes)
}

/// Marks, in each row (or column) and each box, the digits that are locked to some effect, and says
/// whether there are any. It takes all digits at once, by the *segments* where a line crosses a box.
#[inline(always)]
fn mark_locked(
    shape: Shape,
    candidates: &[u32],
    by_rows: bool,
    in_lines: &mut [u32],
    in_boxes: &mut [u32],
) -> bool {
    // A band of `lines` lines crosses `lines` boxes, in segments of `length` cells.
    let (lines, length, line_step, cell_step) = match by_rows {
        true => (shape.box_rows(), shape.box_columns(), shape.side(), 1),
        false => (shape.box_columns(), shape.box_rows(), 1, shape.side()),
    };
    let mut any = 0;
    for band in 0..length {
        // The digits that are in at least one segment of a house, and in at least two.
        let [mut of_lines, mut of_boxes] = [[(0, 0); Shape::MAX_SIDE / 2]; 2];
        let segment = |line: usize, block: usize| {
            let first = (band * lines + line) * line_step + block * length * cell_step;
            (0..length).fold(0, |set, step| set | candidates[first + step * cell_step])
        };
        let mut segments = [[0; Shape::MAX_SIDE / 2]; Shape::MAX_SIDE / 2];
        for line in 0..lines {
            for block in 0..lines {
                let set = segment(line, block);
                segments[line][block] = set;
                for (once, twice) in [&mut of_lines[line], &mut of_boxes[block]] {
                    *twice |= *once & set;
                    *once |= set;
                }
            }
        }
        for line in 0..lines {
            for block in 0..lines {
                let (in_line, in_box) = (of_lines[line].1, of_boxes[block].1);
                let locked = segments[line][block] & (in_line ^ in_box);
                let index = if by_rows {
                    band * lines + block
                } else {
                    block * length + band
                };
                in_lines[band * lines + line] |= locked & in_box;
                in_boxes[index] |= locked & in_line;
                any |= locked;
            }
        }
    }
    any != 0
}

fn find_in(board: &impl AnyBoard, house: House, digit: u8, found: &mut Findings) {
    let cells = board.cells_with(house, digit);
    let Some(first) = cells.clone().next() else {
        return;
    };
    for cover in board.houses_with(first) {
        let is_inside = |cell| board.is_in(cell, cover);
        let count = |house| board.places(house, digit).count_ones();
        if count(cover) <= count(house) || !cells.clone().all(is_inside) {
            continue;
        }
        let elsewhere = board
            .cells_with(cover, digit)
            .filter(|&cell| !board.is_in(cell, house))
            .map(|cell| Candidate { cell, digit });
        found.eliminate(elsewhere, || Pattern {
            cover: vec![cover],
            ..Pattern::new(house, cells.clone().collect(), vec![digit])
        });
    }
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let conclusion = match pattern.cover.first().map(|&it| words.house(it)) {
        Some(cover) => format!("which lie in {cover}, so it goes nowhere else in {cover}"),
        None => "so it goes in no cell that sees each of them".to_owned(),
    };
    format!(
        "In {}, {} fits only in {}, {conclusion}.",
        words.house(pattern.houses[0]),
        words.digits(&pattern.digits),
        words.cells(&pattern.cells)
    )
}
