//! What the parser of each format finds, and the queue that it goes into.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_core::{Grid, Shape};

use super::expect::Expect;
use super::text::excerpt;
use crate::advice::Message;
use crate::{Content, Place, ReadOptions, Record, Symbols, Unreadable};

/// The longest record, in bytes.
pub const MAX_RECORD_BYTES: usize = 1_000_000;
/// Enough to echo any puzzle of one character a cell.
const ECHOED_CHARACTERS: usize = 1000;

/// A record that has no place yet.
pub struct Found {
    pub content: Content,
    pub symbols: Symbols,
    pub solution: Option<Grid>,
    pub entered: Vec<usize>,
    pub struck: Vec<(usize, u8)>,
    pub fields: Vec<Vec<u8>>,
    pub remark: Option<Message>,
}

impl Found {
    pub fn new(content: Content, symbols: Symbols) -> Found {
        Found {
            content,
            symbols,
            solution: None,
            entered: Vec::new(),
            struck: Vec::new(),
            fields: Vec::new(),
            remark: None,
        }
    }

    pub fn unreadable(text: &str, cause: impl Into<Message>) -> Found {
        let Message {
            text: cause,
            advice,
        } = cause.into();
        let text = excerpt(text, ECHOED_CHARACTERS);
        let unreadable = Unreadable {
            text,
            cause,
            advice,
        };
        Found::new(Content::Unreadable(unreadable), Symbols::default())
    }

    pub fn not_a_puzzle(text: &str) -> Found {
        let shown = excerpt(text, 40);
        Found::unreadable(text, format!("expected a puzzle, found `{shown}`"))
    }

    pub fn too_long() -> Found {
        Found::unreadable("", "the record is longer than the limit of 1 MB")
    }

    pub fn or_unreadable(result: Result<Found, Message>, text: &str) -> Found {
        result.unwrap_or_else(|cause| Found::unreadable(text, cause))
    }

    pub fn shape(&self) -> Option<Shape> {
        self.content.shape()
    }

    /// Whether it is a grid with no blank.
    pub fn is_full(&self) -> bool {
        matches!(&self.content, Content::Puzzle(grid) if !grid.cells().contains(&0))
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
            Content::Puzzle(grid) => self.solution = Some(grid),
            Content::Marks(_) => self.add_remark("the given solution is pencil marks".to_owned()),
            Content::Unreadable(Unreadable { cause, .. }) => {
                self.add_remark(format!("the given solution is unreadable: {cause}"));
            }
        }
        self
    }
}

/// The records that are finished and not yet handed out.
pub struct Output {
    pub source: Arc<str>,
    pub expect: Expect,
    pub records: VecDeque<Record>,
    /// How many records the input has given so far.
    pub count: u64,
}

impl Output {
    pub fn new(name: &str, options: &ReadOptions) -> Output {
        Output {
            source: name.into(),
            expect: Expect {
                shape: options.shape,
                symbols: options.symbols,
                previous: None,
            },
            records: VecDeque::new(),
            count: 0,
        }
    }

    pub fn push(&mut self, line: u64, found: Found) {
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

    /// Counts 9x9 puzzles that went straight into a block.
    pub fn count_classic(&mut self, puzzles: usize) {
        if puzzles > 0 {
            self.expect.previous = Some(Shape::CLASSIC);
            self.count += puzzles as u64;
        }
    }
}
