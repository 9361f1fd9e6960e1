//! The JSON forms of a search, which `docs/watching.md` describes.

use serde::ser::{Serialize, SerializeMap, Serializer};
use sudoku_core::Step;

use super::{Replay, Trace};

/// The latest event of the search: its start, a step or its end. It is a line of `watch --trace`.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, symbols) = (self.puzzle.shape(), self.puzzle.symbols());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solver", self.solver())?;
        map.serialize_entry("step", &self.counts.steps)?;
        if self.has_ended() {
            let outcome = self.outcome();
            let cells = self.first_solution.as_ref().map(|cells| cells.iter());
            let solution =
                cells.map(|it| String::from_iter(it.map(|it| symbols.symbol(it.digit()))));
            map.serialize_entry("event", "end")?;
            map.serialize_entry("complete", &outcome.is_final())?;
            map.serialize_entry("verdict", outcome.verdict().name())?;
            map.serialize_entry("solutions", &outcome.solutions)?;
            map.serialize_entry("solution", &solution)?;
            map.serialize_entry("guesses", &outcome.guesses)?;
            map.serialize_entry("dead_ends", &outcome.dead_ends)?;
        } else if let Some(step) = self.last_step {
            let (kind, cell, value) = parts(step);
            map.serialize_entry("event", KINDS[kind])?;
            if let Some(cell) = cell {
                map.serialize_entry("cell", &cell)?;
                map.serialize_entry("row", &(shape.row_of(cell) + 1))?;
                map.serialize_entry("column", &(shape.column_of(cell) + 1))?;
            }
            match step {
                Step::Guess { .. } | Step::Deduce { .. } => map.serialize_entry("digit", &value)?,
                Step::Segment { .. } => map.serialize_entry("batches", &value)?,
                _ => {}
            }
        } else {
            map.serialize_entry("event", "start")?;
            map.serialize_entry("puzzle", &self.puzzle.to_string())?;
            map.serialize_entry("box", &shape.to_string())?;
            map.serialize_entry("symbols", &self.alphabet())?;
        }
        map.end()
    }
}

impl Replay {
    /// The symbol of each digit in turn.
    fn alphabet(&self) -> String {
        let digits = 1..=self.puzzle.shape().side() as u8;
        digits.map(|it| self.puzzle.symbols().symbol(it)).collect()
    }
}

/// All that the player in a page needs, with three numbers a step: its kind, its cell, and its
/// digit or its batches. The verdict is null if the search was cut short.
impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Replay { engine, puzzle, .. }, outcome) = (&self.end, self.end.outcome());
        let steps = (self.steps.iter().map(|&step| parts(step))).flat_map(|(kind, cell, value)| {
            [kind as u64, cell.unwrap_or(0) as u64, value.unwrap_or(0)]
        });
        let verdict = outcome.is_final().then(|| outcome.verdict().name());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", engine.name())?;
        map.serialize_entry("summary", engine.summary())?;
        map.serialize_entry("boxRows", &puzzle.shape().box_rows())?;
        map.serialize_entry("givens", puzzle.cells())?;
        map.serialize_entry("symbols", &self.end.alphabet())?;
        map.serialize_entry("steps", &Vec::from_iter(steps))?;
        map.serialize_entry("verdict", &verdict)?;
        map.end()
    }
}

/// The second `segment` is one whose batches are too many to list.
const KINDS: [&str; 8] = [
    "guess", "deduce", "retreat", "dead_end", "solution", "segment", "segment", "other",
];

/// The index of a step's kind in [`KINDS`], its cell, and its digit or its batches.
fn parts(step: Step) -> (usize, Option<usize>, Option<u64>) {
    match step {
        Step::Guess { cell, digit } => (0, Some(cell), Some(digit.into())),
        Step::Deduce { cell, digit } => (1, Some(cell), Some(digit.into())),
        Step::Retreat { cell } => (2, Some(cell), None),
        Step::DeadEnd => (3, None, None),
        Step::Solution => (4, None, None),
        Step::Segment { pivot, batches } => {
            (5 + usize::from(batches.is_none()), Some(pivot), batches)
        }
        _ => (7, None, None),
    }
}
