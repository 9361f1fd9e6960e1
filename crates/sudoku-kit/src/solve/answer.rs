//! What is said of one record of a stream.

use std::fmt;

use sudoku_core::{Outcome, Shape, Stop, Verdict, check_solution};
use sudoku_formats::{Entry, Held};

use super::{Solved, UNSEARCHED};
use crate::solver_cache::shape_of;
use crate::{Invalid, Unsupported};

/// The borrowed form of [`Solved`], with the record that it answers.
#[doc(hidden)]
pub struct Answer<'a> {
    pub entry: &'a Entry<'a>,
    pub verdict: Verdict,
    pub outcome: &'a Outcome,
    pub solution: Option<&'a [u8]>,
    pub notes: Vec<Note>,
}

/// Something to tell the user about a record.
#[doc(hidden)]
#[derive(Debug)]
pub enum Note {
    Invalid(Invalid),
    Refused(Unsupported),
    TimedOut,
    /// The solution that came with the record is wrong, first at this cell if the right one is known.
    Mismatch(Option<String>),
    /// From the reader.
    Remark(String),
    /// The cells in which two solutions differ, each with its two symbols.
    Differences(Vec<(String, char, char)>),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Invalid(cause) => cause.fmt(f),
            Note::Refused(cause) => cause.fmt(f),
            Note::TimedOut => f.write_str("the time ran out"),
            Note::Mismatch(Some(at)) => write!(f, "mismatch: the given solution differs at {at}"),
            Note::Mismatch(None) => {
                f.write_str("mismatch: the given solution does not solve the puzzle")
            }
            Note::Remark(remark) => f.write_str(remark),
            Note::Differences(cells) => {
                let describe = |(name, one, other): &_| format!("{name} ({one} or {other})");
                let cells: Vec<String> = cells.iter().map(describe).collect();
                write!(f, "two solutions differ at {}", cells.join(", "))
            }
        }
    }
}

impl<'a> Answer<'a> {
    /// The answer that a search gives, with no notes.
    #[inline]
    pub(super) fn bare(entry: &'a Entry<'a>, outcome: &'a Outcome, grid: &'a [u8]) -> Answer<'a> {
        Answer {
            entry,
            verdict: outcome.verdict(),
            outcome,
            solution: (outcome.solutions > 0).then_some(grid),
            notes: Vec::new(),
        }
    }

    /// The answer for a record that the solver refused, unless it is invalid anyway.
    pub(super) fn refused(entry: &'a Entry<'a>, refusal: Unsupported) -> Answer<'a> {
        let mut answer = Answer::bare(entry, &UNSEARCHED, &[]);
        if answer.note_invalid() {
            answer.note_remark();
        } else {
            answer.notes.push(Note::Refused(refusal));
        }
        answer
    }

    /// Adds whatever there is to say, which is usually nothing.
    #[inline]
    pub(super) fn add_notes(&mut self) {
        let is_routine = self.solution.is_some()
            && self.outcome.is_final()
            && self.entry.remark.is_none()
            && (self.entry.solution.is_none() || self.entry.solution == self.solution);
        if !is_routine {
            self.explain();
        }
    }

    #[cold]
    fn explain(&mut self) {
        if self.solution.is_some() || !self.note_invalid() {
            let timed_out = (self.outcome.stop == Stop::Timeout).then_some(Note::TimedOut);
            self.notes
                .extend(timed_out.into_iter().chain(self.mismatch()));
        }
        self.note_remark();
    }

    fn note_remark(&mut self) {
        let remark = self.entry.remark.map(str::to_owned);
        self.notes.extend(remark.map(Note::Remark));
    }

    /// Makes the verdict `invalid` if the record is unreadable or clashes, and says whether it did.
    fn note_invalid(&mut self) -> bool {
        if let Some(cause) = Invalid::find(self.entry.content, self.entry.symbols) {
            self.verdict = Verdict::Invalid;
            self.notes.push(Note::Invalid(cause));
        }
        self.verdict == Verdict::Invalid
    }

    fn mismatch(&self) -> Option<Note> {
        let (given, shape) = self.entry.solution.zip(self.shape())?;
        let is_right = match self.entry.content {
            Held::Marks(marks) => {
                let mut cells = marks.sets().iter().zip(given);
                check_solution(marks.givens().as_puzzle(), given).is_ok()
                    && cells.all(|(set, digit)| set >> (digit - 1) & 1 == 1)
            }
            Held::Puzzle(puzzle) => check_solution(puzzle, given).is_ok(),
            _ => true,
        };
        let only = self.solution.filter(|_| self.verdict == Verdict::Unique);
        let cell = only.and_then(|only| only.iter().zip(given).position(|(a, b)| a != b));
        (!is_right).then(|| Note::Mismatch(cell.map(|cell| shape.cell_name(cell))))
    }

    /// Names the cells in which another solution differs from this one.
    pub(super) fn note_differences(&mut self, other: &[u8]) {
        let Some((solution, shape)) = self.solution.zip(self.shape()) else {
            return;
        };
        let symbol = |digit| self.entry.symbols.symbol(digit);
        let cells = (0..shape.cells()).filter(|&cell| solution[cell] != other[cell]);
        let cells = cells.map(|at| (shape.cell_name(at), symbol(solution[at]), symbol(other[at])));
        self.notes.push(Note::Differences(cells.collect()));
    }

    pub fn shape(&self) -> Option<Shape> {
        shape_of(self.entry.content)
    }

    pub(super) fn to_solved(&self) -> Solved {
        let solution = self.solution.unwrap_or_default();
        Solved::new(
            self.entry.content,
            self.entry.symbols,
            self.outcome,
            solution,
        )
    }
}
