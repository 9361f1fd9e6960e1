//! KSudoku's saved games. The `<values>` of the `<puzzle>` go down each column in turn, with `b`
//! for 1 and `_` for a blank. The type of the `<graph>` before them names any variant.

use crate::content::cells::read_cells;
use crate::content::found::Output;
use crate::content::variants;

#[derive(Default)]
pub struct KSudoku {
    variant: Option<String>,
    in_puzzle: bool,
    /// Whether the next text is the cells, and so must be held until it is whole.
    pub in_values: bool,
}

impl KSudoku {
    pub fn read_tag(&mut self, name: &str, kind: Option<String>) {
        self.in_values = self.in_puzzle && name == "values";
        match name {
            "puzzle" => self.in_puzzle = true,
            "graph" => self.variant = kind.filter(|kind| !matches!(&**kind, "Plain" | "sudoku")),
            _ => {}
        }
    }

    pub fn read_values(&mut self, text: &str, line: u64, output: &mut Output) {
        (self.in_puzzle, self.in_values) = (false, false);
        let values = text.trim().as_bytes();
        let side = values.len().isqrt();
        let cell =
            |cell: usize| match values[(cell % side * side + cell / side).min(values.len() - 1)] {
                letter @ b'a'..=b'z' => (letter - b'a').to_string(),
                other => char::from(other).to_string(),
            };
        let cells: Vec<String> = (0..values.len()).map(cell).collect();
        let refusal = variants::refuse("the KSudoku game", self.variant.as_deref());
        output.push(
            line,
            refusal.unwrap_or_else(|| read_cells(&cells, &output.expect)),
        );
    }
}
