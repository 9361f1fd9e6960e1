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
    /// Whether the next text is the cells, and so must be held until it is whole.
    pub in_values: bool,
}

impl KSudoku {
    pub fn read_tag(&mut self, tag: &BytesStart) {
        self.in_values = self.in_puzzle && tag.name().0 == "values";
        self.in_puzzle |= tag.name().0 == "puzzle";
        if tag.name().0 == "graph" {
            // A graph of the type `custom` lists its own houses, even if it is called `Plain`.
            let mut kinds = ["specific-type", "type"]
                .iter()
                .flat_map(|it| attribute(tag, it));
            let kind = kinds.find(|kind| kind != "Plain" && kind != "sudoku");
            self.variant = kind.map(|kind| attribute(tag, "name").unwrap_or(kind));
        }
    }

    pub fn read_values(&mut self, text: &str, expect: &Expect) -> Record {
        (self.in_puzzle, self.in_values) = (false, false);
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
