//! Plain grids, which the small module takes in place of the reader's formats.

use sudoku_kit::{Grid, GridError, Invalid, Puzzle, Shape, Symbols};

use crate::failure::Failure;
use crate::options::{Options, parsed};

impl Options {
    /// A symbol for each cell, after any tag such as `3x2:`; or the JSON of an array of cells or rows.
    pub fn parse(&self, text: &str) -> Result<Puzzle, Failure> {
        let (tag, cells) = text.split_once(':').unwrap_or(("", text));
        let tagged = tag.trim().parse::<Shape>().ok();
        let cells = if tagged.is_some() { cells } else { text };
        let line: String = match cells.starts_with('[') {
            true => array_as_line(cells)?,
            false => cells.split_whitespace().collect(),
        };
        let count = line.chars().count();
        let shape = tagged.or(parsed("box", self.shape())?);
        let shape = shape.or(Shape::with_cells(count));
        let grid = (shape.ok_or(GridError::NoShape(count))).and_then(|it| Grid::parse(it, &line));
        let advice = "sudoku-kit/classic takes only plain grids";
        let refuse = |cause| Failure("invalid", format!("{}; {advice}", Invalid::from(cause)));
        Ok(Puzzle::new(grid.map_err(refuse)?, Symbols::Standard))
    }
}

fn array_as_line(json: &str) -> Result<String, Failure> {
    let rows = Vec::from_iter(json.split("],"));
    let is_uneven = |row: &&str| row.split(',').count() != rows.len();
    if let Some(row) = rows.iter().position(is_uneven).filter(|_| rows.len() > 1) {
        let message = format!("row {} does not have {} cells", row + 1, rows.len());
        return Err(Failure("invalid", message));
    }
    json.split(',').map(symbol).collect()
}

/// The symbol of one item of a JSON array.
fn symbol(item: &str) -> Result<char, Failure> {
    let item = item.trim_matches(['[', ']', '"', ' ']);
    match (item, item.parse::<u8>(), item.parse::<char>()) {
        ("" | "null", ..) => Ok('.'),
        (_, Ok(digit), _) if usize::from(digit) <= Shape::MAX_SIDE => {
            Ok(sudoku_core::symbol(digit))
        }
        (_, _, Ok(symbol)) => Ok(symbol),
        _ => Err(Failure("invalid", format!("`{item}` is no digit or blank"))),
    }
}
