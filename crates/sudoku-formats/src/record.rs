//! What a reader yields.

use std::fmt;
use std::sync::Arc;

use sudoku_core::{Grid, Problem, ProblemBuf, Puzzle, Shape, find_clash};

use crate::content::columns::ColumnNames;
use crate::{Advice, Symbols, problem_line};

/// Where a record starts. It is displayed as `file:line`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the input.
    pub source: Arc<str>,
    /// The line, from 1.
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

/// A record that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unreadable {
    /// What was found, on one line, and shortened if it is very long.
    pub text: String,
    /// What is wrong with it.
    pub cause: String,
    /// The option that the cause recommends.
    pub advice: Option<Advice>,
}

impl Unreadable {
    /// A cause that ends in the advice, if there is any. The text is added by the record.
    pub(crate) fn advised(cause: &str, advice: Option<Advice>) -> Unreadable {
        Unreadable {
            text: String::new(),
            cause: advice.map_or(cause.to_owned(), |advice| advice.append_to(cause)),
            advice,
        }
    }
}

impl<Cause: AsRef<str>> From<Cause> for Unreadable {
    fn from(cause: Cause) -> Unreadable {
        Unreadable::advised(cause.as_ref(), None)
    }
}

/// Why a record's verdict is `invalid`. It is displayed as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct Fault {
    /// Where the record starts.
    pub place: Place,
    /// What is wrong with it.
    pub cause: String,
    /// The option that the cause recommends.
    pub advice: Option<Advice>,
}

/// One puzzle of an input, or one thing that should have been a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts.
    pub place: Place,
    /// The puzzle, whose givens may clash, or why there is none.
    pub content: Result<ProblemBuf, Unreadable>,
    /// The symbols that it was written in.
    pub symbols: Symbols,
    /// The solution that came with it. It has the puzzle's shape, and is not checked.
    pub solution: Option<Grid>,
    /// Whether what stood in the place of its solution is no grid. The remark says why.
    pub has_unreadable_solution: bool,
    /// The full grid that it is if 0 is a digit, where it has no other blank and lacks the highest
    /// digit. Only a puzzle in the symbols 0 to 8, or the lack of any, can tell that this is meant.
    pub from_zero: Option<Grid>,
    /// The filled cells that the input marks as a player's entries (such as HoDoKu's `+`).
    pub entered: Vec<usize>,
    /// The `(cell, digit)` candidates that the input marks as struck out by a player.
    pub struck: Vec<(usize, u8)>,
    /// The other fields of a table's row or of a JSON object, as the file had them.
    pub fields: Vec<Vec<u8>>,
    /// Which of the fields are JSON values other than strings. An empty one is `null`.
    pub(crate) json_fields: Vec<bool>,
    /// The title that a setter's link or file gives it.
    pub title: Option<String>,
    /// Something to tell the user that does not make the record invalid.
    pub remark: Option<String>,
    /// The option that the remark recommends.
    pub remark_advice: Option<Advice>,
    /// The names of its fields, where each record brings its own. The queue takes them.
    pub(crate) columns: Option<ColumnNames>,
    /// Whether its format can state rules, so that the fields beside it only describe them.
    pub states_its_rules: bool,
}

impl Record {
    /// The borrowed form of its content, which an [`Entry`](crate::Entry) has too.
    pub fn problem(&self) -> Result<Problem<'_>, &Unreadable> {
        self.content.as_ref().map(ProblemBuf::as_problem)
    }

    /// What it holds, as one line in its own symbols.
    pub fn text(&self) -> String {
        match self.problem() {
            Ok(problem) => problem_line(problem, self.symbols),
            Err(unreadable) => unreadable.text.clone(),
        }
    }

    /// The givens, unless the record is unreadable or a variant, or they clash.
    ///
    /// The givens of pencil marks are the cells with one candidate.
    pub fn givens(&self) -> Result<Grid, Fault> {
        let fault = |Unreadable { cause, advice, .. }| Fault {
            place: self.place.clone(),
            cause,
            advice,
        };
        let problem = self.problem().map_err(|bad| fault(bad.clone()))?;
        let clues = problem.classic();
        let givens = clues.map_err(|it| fault(it.to_string().into()))?.givens;
        let Some(clash) = find_clash(givens) else {
            return Ok(givens.to_grid());
        };
        let cause = clash.describe(self.symbols.symbol(clash.digit));
        Err(fault(Unreadable::advised(&cause, clash_advice(givens))))
    }
}

/// For a puzzle whose givens clash: the other shape of box, if none would clash there.
pub fn clash_advice(puzzle: Puzzle<'_>) -> Option<Advice> {
    let shape = puzzle.shape();
    let turned = Shape::new(shape.box_columns(), shape.box_rows()).ok()?;
    let clash = find_clash(Puzzle::new(turned, puzzle.cells()).ok()?);
    clash.is_none().then_some(Advice::Boxes(turned))
}
