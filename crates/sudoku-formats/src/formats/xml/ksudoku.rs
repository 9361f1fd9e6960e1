//! KSudoku's saved games. The `<values>` of the `<puzzle>` go down each column in turn, with `b`
//! for 1 and `_` for a blank. The `<graph>` before them says which houses the grid has.

use quick_xml::events::BytesStart;

use super::attribute;
use crate::Record;
use crate::content::cells::read_cells;
use crate::content::expect::Expect;
use crate::content::variants;

#[derive(Default)]
pub struct KSudoku {
    variant: Option<String>,
    in_puzzle: bool,
}

impl KSudoku {
    /// Reads a tag and the text after it.
    pub fn read(&mut self, tag: &BytesStart, text: &str, expect: &Expect) -> Option<Record> {
        match tag.name().0 {
            "puzzle" => self.in_puzzle = true,
            "values" if std::mem::take(&mut self.in_puzzle) => {
                return Some(self.cells(text, expect));
            }
            "graph" => {
                // A graph of the type `custom` lists its own houses, even if it is called `Plain`.
                let kinds = ["specific-type", "type"].map(|name| attribute(tag, name));
                let kind = kinds
                    .into_iter()
                    .flatten()
                    .find(|it| it != "Plain" && it != "sudoku");
                self.variant = kind.map(|kind| attribute(tag, "name").unwrap_or(kind));
            }
            _ => {}
        }
        None
    }

    fn cells(&self, text: &str, expect: &Expect) -> Record {
        let values = text.trim().as_bytes();
        let side = values.len().isqrt();
        let value = |cell: usize| values[(cell % side * side + cell / side).min(values.len() - 1)];
        let cells = (0..values.len()).map(|cell| match value(cell) {
            letter @ b'a'..=b'z' => (letter - b'a').to_string(),
            other => char::from(other).to_string(),
        });
        let refusal = variants::refuse("the KSudoku game", &self.variant);
        refusal.unwrap_or_else(|| read_cells(&cells.collect::<Vec<_>>(), expect))
    }
}
