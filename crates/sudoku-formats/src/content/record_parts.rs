//! How the readers of formats make a record and add to it. The queue then gives it its place.

use sudoku_core::{Candidates, Grid, ProblemBuf, Shape};

use super::expect::Expect;
use crate::write::excerpt;
use crate::{Place, Record, Symbols, Unreadable};

/// Enough to echo any puzzle of one character a cell.
const ECHOED_CHARACTERS: usize = 1000;

impl Record {
    pub(crate) fn new(content: Result<ProblemBuf, Unreadable>, symbols: Symbols) -> Record {
        Record {
            place: Place::default(),
            content,
            symbols,
            solution: None,
            has_unreadable_solution: false,
            from_zero: None,
            entered: Vec::new(),
            struck: Vec::new(),
            fields: Vec::new(),
            json_fields: Vec::new(),
            title: None,
            remark: None,
            remark_advice: None,
            columns: None,
            states_its_rules: false,
        }
    }

    pub(crate) fn unreadable(text: &str, cause: impl Into<Unreadable>) -> Record {
        let mut unreadable = cause.into();
        unreadable.text = excerpt(text, ECHOED_CHARACTERS);
        Record::new(Err(unreadable), Symbols::default())
    }

    pub(crate) fn not_a_puzzle(text: &str) -> Record {
        let shown = excerpt(text, 40);
        Record::unreadable(text, format!("expected a puzzle, found `{shown}`"))
    }

    pub(crate) fn too_long() -> Record {
        Record::unreadable("", "the record is longer than the limit of 1 MB")
    }

    pub(crate) fn triples() -> Record {
        let cause = "a list of (row, column, digit) triples: write the grid as rows of cells";
        Record::unreadable("", cause)
    }

    pub(crate) fn at(mut self, line: u64) -> Record {
        self.place.line = line;
        self
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        self.content.as_ref().ok().map(ProblemBuf::shape)
    }

    pub(crate) fn is_readable(&self) -> bool {
        self.content.is_ok()
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.content.as_ref().ok()?.grid()
    }

    pub(crate) fn marks(&self) -> Option<Candidates<'_>> {
        self.problem().ok()?.classic().ok()?.marks
    }

    /// Whether it is a grid with no blank.
    pub(crate) fn is_full(&self) -> bool {
        self.grid().is_some_and(|grid| !grid.cells().contains(&0))
    }

    /// Whether it is a puzzle with no solution yet, and the other fills in all of its blanks.
    pub(crate) fn is_completed_by(&self, other: &Record) -> bool {
        let (Some(puzzle), Some(full), None) = (self.grid(), other.grid(), &self.solution) else {
            return false;
        };
        let is_pair = other.is_full() && !self.is_full() && puzzle.shape() == full.shape();
        let mut cells = puzzle.cells().iter().zip(full.cells());
        is_pair && cells.all(|(&given, &digit)| given == 0 || given == digit)
    }

    /// Keeps a field under its name. `is_json` is for a JSON value that is no string.
    pub(crate) fn keep(&mut self, name: &str, text: &str, is_json: bool) {
        let text = if is_json && text == "null" { "" } else { text };
        let names = &mut self.columns.get_or_insert_default().others;
        names.push(name.to_owned());
        self.json_fields.resize(self.fields.len(), false);
        self.json_fields.push(is_json);
        self.fields.push(text.into());
    }

    pub(crate) fn add_remark(&mut self, remark: &str) {
        let earlier = self.remark.take().map(|earlier| earlier + "; ");
        self.remark = Some(earlier.unwrap_or_default() + remark);
    }

    /// Says that the input has something that may hold further rules.
    pub(crate) fn note_unread(&mut self, what: &str) {
        let remark = format!("the verdict is for the rules that were read, without its {what}");
        self.add_remark(&remark);
    }

    /// Adds the solution that `read` finds in the shape and the symbols of this puzzle.
    pub(crate) fn with_solution(mut self, read: impl FnOnce(&Expect) -> Record) -> Record {
        let Some(shape) = self.shape() else {
            return self;
        };
        let given = read(&Expect::exactly(shape, self.symbols));
        self.solution = given.grid().cloned();
        self.has_unreadable_solution = self.solution.is_none();
        match given.content {
            Err(bad) => {
                self.add_remark(&format!("the given solution is unreadable: {}", bad.cause))
            }
            Ok(_) if self.solution.is_none() => {
                self.add_remark("the given solution is pencil marks")
            }
            Ok(_) => {}
        }
        self
    }
}
