//! Simple colouring: where a digit has two places in a house, give them opposite colours, and
//! spread. One colour holds the digit throughout. So a colour that meets itself in a house is
//! false (a wrap), and so is a candidate that sees both colours (a trap).

use sudoku_core::House;

use crate::Candidate;
use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;

/// The cells of each colour.
type Colours = [Vec<usize>; 2];

pub fn find(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    let mut coloured = vec![false; board.shape().cells()];
    let mut colours = Colours::default();
    for digit in scope.digits() {
        coloured.fill(false);
        for cell in cells_with(board, digit) {
            let start = Candidate { cell, digit };
            if !coloured[cell] && board.conjugates(start).next().is_some() {
                colours.iter_mut().for_each(Vec::clear);
                spread(board, start, 0, &mut coloured, &mut colours);
                conclude(board, digit, &colours, found);
            }
        }
    }
}

fn cells_with(board: &impl AnyBoard, digit: u8) -> impl Iterator<Item = usize> {
    (0..board.shape().side()).flat_map(move |row| board.cells_with(House::Row(row), digit))
}

fn spread(
    board: &impl AnyBoard,
    from: Candidate,
    colour: usize,
    coloured: &mut [bool],
    colours: &mut Colours,
) {
    coloured[from.cell] = true;
    colours[colour].push(from.cell);
    for conjugate in board.conjugates(from) {
        if !coloured[conjugate.cell] {
            spread(board, conjugate, 1 - colour, coloured, colours);
        }
    }
}

fn conclude(board: &impl AnyBoard, digit: u8, colours: &Colours, found: &mut Findings) {
    let sees = |cell, colour: &[usize]| colour.iter().any(|&other| board.sees(cell, other));
    let candidate = |cell| Candidate { cell, digit };
    let [first, second] = colours;
    for (colour, opposite) in [(first, second), (second, first)] {
        if let Some(house) = house_with_two(board, colour) {
            found.eliminate(colour.iter().copied().map(candidate), || Pattern {
                cover: vec![house],
                ..pattern(board, digit, colour, opposite)
            });
            return;
        }
    }
    let trapped = cells_with(board, digit).filter(|&cell| sees(cell, first) && sees(cell, second));
    found.eliminate(trapped.map(candidate), || {
        pattern(board, digit, first, second)
    });
}

fn house_with_two(board: &impl AnyBoard, cells: &[usize]) -> Option<House> {
    cells.iter().find_map(|&cell| {
        let other = *cells.iter().find(|&&other| board.sees(cell, other))?;
        (board.houses_with(cell)).find(|&house| board.is_in(other, house))
    })
}

fn pattern(board: &impl AnyBoard, digit: u8, first: &[usize], second: &[usize]) -> Pattern {
    let cells = [first, second].concat();
    Pattern {
        first_colour: first.len(),
        ..Pattern::new(board.box_of(first[0]), cells, vec![digit])
    }
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let digit = words.digit(pattern.digits[0]);
    let (first, second) = pattern.cells.split_at(pattern.first_colour);
    let conclusion = match pattern.cover.first() {
        Some(&house) => format!(
            "The first group would put it twice in {}.",
            words.house(house)
        ),
        None => format!("So no cell that sees both groups is {digit}."),
    };
    format!(
        "By the houses where it has two places, {digit} is either in {}, or in {}. {conclusion}",
        words.cells(first),
        words.cells(second)
    )
}
