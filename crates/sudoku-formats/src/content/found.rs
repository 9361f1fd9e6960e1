//! What the parser of each format finds, and the queue that it goes into.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_core::{Candidates, Grid, ProblemBuf, Shape};

use super::columns::Columns;
use super::expect::Expect;
use crate::advice::Message;
use crate::source::Piece;
use crate::write::excerpt;
use crate::{Format, Place, ReadOptions, Record, Symbols, Unreadable};

/// Keys that come after this many different ones are not kept.
const MAX_KEPT_KEYS: usize = 256;

/// A record that has no place yet.
#[derive(Clone)]
pub struct Found {
    pub content: Result<ProblemBuf, Unreadable>,
    pub symbols: Symbols,
    pub solution: Option<Grid>,
    pub entered: Vec<usize>,
    pub struck: Vec<(usize, u8)>,
    pub fields: Vec<Vec<u8>>,
    /// The names of its fields, where each record brings its own.
    pub columns: Option<Columns>,
    pub remark: Option<Message>,
}

impl Found {
    pub fn new(content: Result<ProblemBuf, Unreadable>, symbols: Symbols) -> Found {
        Found {
            content,
            symbols,
            solution: None,
            entered: Vec::new(),
            struck: Vec::new(),
            fields: Vec::new(),
            columns: None,
            remark: None,
        }
    }

    pub fn unreadable(text: &str, cause: impl Into<Message>) -> Found {
        Found::new(Err(Unreadable::new(text, cause)), Symbols::default())
    }

    pub fn not_a_puzzle(text: &str) -> Found {
        let shown = excerpt(text, 40);
        Found::unreadable(text, format!("expected a puzzle, found `{shown}`"))
    }

    pub fn too_long() -> Found {
        Found::unreadable("", "the record is longer than the limit of 1 MB")
    }

    pub fn triples() -> Found {
        Found::unreadable(
            "",
            "a list of (row, column, digit) triples: write the grid as rows of cells",
        )
    }

    pub fn or_unreadable(result: Result<Found, Message>, text: &str) -> Found {
        result.unwrap_or_else(|cause| Found::unreadable(text, cause))
    }

    pub fn shape(&self) -> Option<Shape> {
        self.content.as_ref().ok().map(ProblemBuf::shape)
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.content.as_ref().ok()?.grid()
    }

    pub fn marks(&self) -> Option<Candidates<'_>> {
        self.content
            .as_ref()
            .ok()?
            .as_problem()
            .classic()
            .ok()?
            .marks
    }

    /// Whether it is a grid with no blank.
    pub fn is_full(&self) -> bool {
        self.grid().is_some_and(|grid| !grid.cells().contains(&0))
    }

    /// Whether it is a puzzle with no solution yet, and the other fills in all of its blanks.
    pub fn is_completed_by(&self, other: &Found) -> bool {
        let is_pair = other.is_full() && !self.is_full() && self.shape() == other.shape();
        let grids = self
            .grid()
            .zip(other.grid())
            .filter(|_| is_pair && self.solution.is_none());
        grids.is_some_and(|(puzzle, full)| {
            let mut cells = puzzle.cells().iter().zip(full.cells());
            cells.all(|(&given, &digit)| given == 0 || given == digit)
        })
    }

    pub fn add_remark(&mut self, remark: String) {
        match &mut self.remark {
            Some(earlier) => earlier.text += &format!("; {remark}"),
            None => self.remark = Some(remark.into()),
        }
    }

    /// Adds the solution that `read` finds in the shape and the symbols of this puzzle.
    pub fn with_solution(mut self, read: impl FnOnce(&Expect) -> Found) -> Found {
        let Some(shape) = self.shape() else {
            return self;
        };
        match read(&Expect::exactly(shape, self.symbols)).content {
            Ok(given) if given.grid().is_some() => self.solution = given.grid().cloned(),
            Ok(_) => self.add_remark("the given solution is pencil marks".to_owned()),
            Err(Unreadable { cause, .. }) => {
                self.add_remark(format!("the given solution is unreadable: {cause}"));
            }
        }
        self
    }
}

/// The records that are finished and not yet handed out.
pub struct Output {
    pub source: Arc<str>,
    pub options: ReadOptions,
    pub expect: Expect,
    pub columns: Arc<Columns>,
    pub records: VecDeque<Record>,
    /// How many records the input has given so far.
    pub count: u64,
    /// What to tell the user about the input as a whole.
    pub warning: Option<String>,
}

impl Output {
    pub fn new(name: &str, options: &ReadOptions) -> Output {
        Output {
            source: name.into(),
            expect: Expect {
                shape: options.shape,
                symbols: options.symbols,
                is_drawn: options.format == Some(Format::Grid),
                previous: None,
            },
            records: VecDeque::new(),
            count: 0,
            warning: None,
            options: options.clone(),
            columns: Arc::default(),
        }
    }

    pub fn push(&mut self, line: u64, mut found: Found) {
        if let Some(own) = found.columns.take() {
            found.fields = self.arrange(own, found.fields);
        }
        self.expect.previous = found.shape().or(self.expect.previous);
        self.count += 1;
        self.records.push_back(Record {
            place: Place {
                source: self.source.clone(),
                line,
            },
            content: found.content,
            symbols: found.symbols,
            solution: found.solution,
            entered: found.entered,
            struck: found.struck,
            fields: found.fields,
            remark_advice: found.remark.as_ref().and_then(|remark| remark.advice),
            remark: found.remark.map(|remark| remark.text),
        });
    }

    pub fn extend(&mut self, records: impl IntoIterator<Item = (u64, Found)>) {
        for (line, found) in records {
            self.push(line, found);
        }
    }

    /// Puts a record's fields in the order of the input's columns, which grow as new names appear.
    fn arrange(&mut self, own: Columns, values: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        if self.columns.puzzle.is_none() && own.puzzle.is_some() {
            let columns = Arc::make_mut(&mut self.columns);
            (columns.puzzle, columns.solution) = (own.puzzle, own.solution);
        }
        let mut fields = vec![Vec::new(); self.columns.others.len()];
        for (name, value) in own.others.into_iter().zip(values) {
            match self.columns.others.iter().position(|known| *known == name) {
                Some(column) => fields[column] = value,
                None if fields.len() < MAX_KEPT_KEYS => {
                    Arc::make_mut(&mut self.columns).others.push(name);
                    fields.push(value);
                }
                None => {}
            }
        }
        fields
    }

    /// Whether a piece is part of a line that is too long. The first such piece gives a bad record.
    pub fn refuses_long_line(&mut self, piece: Piece<'_>) -> bool {
        if piece.starts_line && !piece.ends_line {
            self.push(piece.line, Found::too_long());
        }
        !piece.is_whole()
    }

    /// Counts 9x9 puzzles that went straight into a block.
    pub fn count_classic(&mut self, puzzles: usize) {
        if puzzles > 0 {
            self.expect.previous = Some(Shape::CLASSIC);
            self.count += puzzles as u64;
        }
    }
}
