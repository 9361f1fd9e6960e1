//! `solutions`, `check`, and the batches of `solve`.

use serde_json::json;
use sudoku_kit::{Error, Puzzle, Shape, Solutions, ToPuzzle, Unparsed, Wrong};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, describe};
use crate::options::Options;
use crate::solve::with_solver;
use crate::{Reply, reply};

/// The list, and whether it is complete.
#[wasm_bindgen]
pub fn solutions(puzzle: &str, options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    let (found, complete) = with_solver(options, |solver| match solver.solutions(&puzzle) {
        Err(Error::CutShort(found)) => Ok((found, false)),
        found => Ok((found?, true)),
    })?;
    reply(&(
        Vec::from_iter(found.iter().map(Puzzle::to_string)),
        complete,
    ))
}

#[wasm_bindgen]
pub fn check(puzzle: &str, grid: &str, options: &Options) -> Reply {
    let cause = match sudoku_kit::check(&options.parse(puzzle)?, grid) {
        Ok(()) => None,
        Err(Wrong::Puzzle(cause)) => return Err(cause.into()),
        Err(wrong) => Some(wrong.to_string()),
    };
    reply(&json!({"valid": cause.is_none(), "cause": cause}))
}

/// The results of a batch, as arrays that cross to JavaScript in one copy each.
#[wasm_bindgen(getter_with_clone)]
pub struct Batch {
    /// Indices into `VERDICTS` of `index.js`.
    pub verdicts: Vec<u8>,
    pub counts: Vec<f64>,
    /// 1 for a search that is complete.
    pub complete: Vec<u8>,
    /// A line of text for each puzzle that was text, and otherwise its cells.
    pub solutions: Vec<u8>,
    /// A JSON list of `[index, cause]` for the invalid puzzles.
    pub causes: String,
    /// The same for the notes.
    pub notes: String,
}

/// Solves puzzles of text, with a NUL between each two.
#[wasm_bindgen(js_name = solveTexts)]
pub fn solve_texts(texts: &[u8], options: &Options) -> Result<Batch, Failure> {
    let texts = str::from_utf8(texts).expect("TextEncoder writes UTF-8");
    let reading = options.reading()?;
    let items = Vec::from_iter(texts.split('\0').map(|text| Unparsed::Text(text, &reading)));
    let solutions = with_solver(options, |solver| solver.solve_many(&items))?;
    let grids = solutions
        .cells()
        .chunks(solutions.cells().len() / items.len());
    let mut lines = Vec::with_capacity(texts.len() + 1);
    for (index, (item, grid)) in items.iter().zip(grids).enumerate() {
        // The usual line is written from the packed cells, which spares three allocations.
        if grid.len() == 81 && grid[0] != 0 && item.write_classic(&mut [0; 81]) {
            lines.extend(grid.iter().map(|digit| b'0' + digit));
        } else if let Some(solution) = solutions.get(index).solution {
            lines.extend(solution.to_string().bytes());
        }
        lines.push(b'\n');
    }
    Ok(Batch::new(&solutions, lines))
}

/// Solves grids of one shape, packed back to back with one byte a cell.
#[wasm_bindgen(js_name = solveCells)]
pub fn solve_cells(cells: &[u8], options: &Options) -> Result<Batch, Failure> {
    let shape = options.reading()?.shape.unwrap_or(Shape::CLASSIC);
    let (length, size) = (cells.len(), shape.cells());
    if length % size != 0 {
        let message = format!("{length} cells are not a whole number of grids of {size}");
        return Err(Failure("invalid", message));
    }
    let items = Vec::from_iter(
        cells
            .chunks(size)
            .map(|it| Unparsed::Cells(it, Some(shape))),
    );
    let mut grids = vec![0; length];
    let solutions = with_solver(options, |it| it.solve_into(&items, shape, &mut grids))?;
    Ok(Batch::new(&solutions, grids))
}

impl Batch {
    fn new(results: &Solutions, solutions: Vec<u8>) -> Batch {
        let causes = results.causes().map(|(index, it)| (index, describe(it)));
        Batch {
            verdicts: results.verdicts().iter().map(|&it| it as u8).collect(),
            counts: results.counts().iter().map(|&it| it as f64).collect(),
            complete: results.complete().iter().map(|&it| it.into()).collect(),
            solutions,
            causes: json!(Vec::from_iter(causes)).to_string(),
            notes: json!(Vec::from_iter(results.notes())).to_string(),
        }
    }
}
