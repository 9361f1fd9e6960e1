//! Filling in the singles, as hunters do before they compare puzzles.

use sudoku_core::{Candidates, Grid, ProblemBuf};

use crate::{Invalid, Puzzle, Refusal, ToPuzzle};

/// The puzzle with its naked and hidden singles filled in, until none is left. It has the same
/// solutions. Pencil marks stay pencil marks, without what the filled cells rule out.
///
/// ```
/// assert_eq!(sudoku_kit::expand("123.............")?.to_string(), "1234............");
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn expand(puzzle: impl ToPuzzle) -> Result<Puzzle, Refusal> {
    let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
    let (clues, shape) = (puzzle.classic()?, puzzle.shape());
    let mut board = sudoku_logic::Board::from(clues);
    while board.place_single().is_some() {}
    let set_of = |(cell, &digit): (usize, &u8)| match digit {
        0 => board.candidates(cell),
        _ => 1 << (digit - 1),
    };
    let sets = Vec::from_iter(board.cells().iter().enumerate().map(set_of));
    let has_every_digit =
        |house| shape.cells_of(house).fold(0, |all, cell| all | sets[cell]) == shape.all_digits();
    // After a contradiction, what is filled in would depend on the order.
    if sets.contains(&0) || !shape.houses().all(has_every_digit) {
        return Err(Refusal::NoSolution);
    }
    let expanded: ProblemBuf = match clues.marks {
        Some(_) => Candidates::new(shape, &sets)
            .expect("they fit the board")
            .into(),
        None => Grid::new(shape, board.cells().to_vec())
            .expect("they fit the board")
            .into(),
    };
    Ok(Puzzle::new(expanded, puzzle.symbols()))
}
