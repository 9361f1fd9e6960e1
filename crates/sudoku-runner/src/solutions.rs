//! Finding the solution of each puzzle in what a program printed.

use sudoku_core::{Answers, Grid, Outcome, Shape, Stop};

use crate::Puzzles;

/// The grids with no blank: the last such word of a line, or a row on each of several lines.
pub(crate) fn full_grids(output: &str, shape: Shape) -> Vec<Grid> {
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let full = |text: &str| {
        Grid::parse(shape, text)
            .ok()
            .filter(|it| !it.cells().contains(&0))
    };
    let (mut grids, mut rows) = (Vec::new(), String::new());
    for line in output.lines() {
        let words = line.rsplit(|c| !is_symbol(c));
        if let Some(grid) = words.filter(|it| it.len() == shape.cells()).find_map(full) {
            grids.push(grid);
            rows.clear();
            continue;
        }
        let symbols: String = line.chars().filter(|&c| is_symbol(c)).collect();
        // A line with no symbol is a rule between boxes. Any other text ends a grid.
        if symbols.len() == shape.side() {
            rows += &symbols;
        } else if !symbols.is_empty() {
            rows.clear();
        }
        if rows.len() == shape.cells() {
            match Grid::parse(shape, &rows) {
                Ok(_) => grids.extend(full(&std::mem::take(&mut rows))),
                // Its first row may be a heading that is as long as a row.
                Err(_) => drop(rows.drain(..shape.side())),
            }
        }
    }
    grids
}

/// Gives each puzzle the next grid if that solves it, past any further solutions of the puzzle
/// before. With as many grids as puzzles, a puzzle gets the next grid even if it is wrong.
pub(crate) fn match_solutions(puzzles: Puzzles<'_>, mut grids: &[Grid], answers: &mut Answers) {
    let (outcomes, solutions) = answers.slots_for(puzzles.givens());
    let slots = (outcomes.iter_mut()).zip(solutions.chunks_mut(puzzles.shape().cells()));
    let solves = |index, grid: &Grid| puzzles.get(index).check(grid.cells()).is_ok();
    let (is_one_each, mut last_solved) = (grids.len() == puzzles.len(), None);
    for (index, (outcome, solution)) in slots.enumerate() {
        let is_further = |grid: &&Grid| {
            !is_one_each && !solves(index, grid) && last_solved.is_some_and(|it| solves(it, grid))
        };
        *outcome = Outcome::new(0, Stop::Exhausted);
        if let [grid, rest @ ..] = &grids[grids.iter().take_while(is_further).count()..]
            && (is_one_each || solves(index, grid))
        {
            solution.copy_from_slice(grid.cells());
            *outcome = Outcome::new(1, Stop::SolutionLimit);
            (grids, last_solved) = (rest, Some(index));
        }
    }
}
