//! What is said of one record of a stream.

use std::fmt;

use sudoku_core::{Outcome, Shape, Stop, Verdict};
use sudoku_formats::Entry;

use super::Solved;
use crate::{Invalid, Unsupported};

/// For a record that was not searched.
const UNSEARCHED: Outcome = Outcome::new(0, Stop::Cancelled);

/// The borrowed form of [`Solved`], with the record that it answers.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// The record.
    pub entry: &'a Entry<'a>,
    /// What is known of it.
    pub verdict: Verdict,
    /// The count and the work of its search.
    pub outcome: &'a Outcome,
    /// The cells of a solution.
    pub solution: Option<&'a [u8]>,
    /// What else there is to say, which is usually nothing.
    pub notes: Vec<Note>,
}

/// Something to tell the user about a record.
#[derive(Debug)]
#[non_exhaustive]
pub enum Note {
    /// Why its verdict is `invalid`.
    Invalid(Invalid),
    /// Why the chosen solver does not take it.
    Refused(Unsupported),
    /// The time-out cut its search short.
    TimedOut,
    /// The cancel flag cut its search short.
    Interrupted,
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
            Note::Interrupted => f.write_str("interrupted"),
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

    /// The answer for a record that is invalid, or else that the solver refused.
    pub(super) fn unsearched(entry: &'a Entry<'a>, refusal: Option<Unsupported>) -> Answer<'a> {
        let mut answer = Answer::bare(entry, &UNSEARCHED, &[]);
        if answer.note_invalid() {
            answer.note_remark();
        } else {
            answer.notes.extend(refusal.map(Note::Refused));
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
            self.notes.extend(match self.outcome.stop {
                Stop::Timeout => Some(Note::TimedOut),
                Stop::Cancelled => Some(Note::Interrupted),
                _ => None,
            });
            self.notes.extend(self.mismatch());
        }
        self.note_remark();
    }

    fn note_remark(&mut self) {
        let remark = self.entry.remark.map(str::to_owned);
        self.notes.extend(remark.map(Note::Remark));
    }

    /// Makes the verdict `invalid` if the record is unreadable or clashes, and says whether it did.
    fn note_invalid(&mut self) -> bool {
        let clash = |problem| Invalid::find_clash(problem, self.entry.symbols);
        if let Some(cause) = self.entry.content.map_or_else(|it| Some(it.into()), clash) {
            self.verdict = Verdict::Invalid;
            self.notes.push(Note::Invalid(cause));
        }
        self.verdict == Verdict::Invalid
    }

    fn mismatch(&self) -> Option<Note> {
        let (given, problem) = self.entry.solution.zip(self.entry.content.ok())?;
        let (shape, is_right) = (problem.shape(), problem.check(given).is_ok());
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

    /// The shape of the record, unless it is unreadable.
    pub fn shape(&self) -> Option<Shape> {
        Some(self.entry.content.ok()?.shape())
    }

    pub(super) fn into_solved(self) -> Result<Solved, Unsupported> {
        let (solution, symbols) = (self.solution.unwrap_or_default(), self.entry.symbols);
        match (self.notes.into_iter().next(), self.entry.content) {
            (Some(Note::Refused(refusal)), _) => Err(refusal),
            (Some(Note::Invalid(cause)), _) => Ok(cause.into()),
            (_, Err(unreadable)) => Ok(Invalid::from(unreadable).into()),
            (_, Ok(problem)) => Ok(Solved::new(problem, symbols, self.outcome, solution)),
        }
    }
}
