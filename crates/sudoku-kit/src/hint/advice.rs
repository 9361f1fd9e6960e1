//! What a hint says, cut to the stage asked for.

#[cfg(feature = "serde")]
use serde::Serialize;
use sudoku_core::{Shape, Verdict};
use sudoku_formats::Symbols;
use sudoku_logic::{Candidate, Deduction, Grade};

use crate::{Puzzle, Refusal};

/// How much of a step to reveal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Where to look.
    Where,
    /// Also which technique.
    Technique,
    /// Also the move, and why it is right.
    #[default]
    Move,
}

/// What kind of thing a [`Hint`] has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HintStatus {
    /// A technique applies.
    Hint,
    /// The player has gone wrong.
    Mistakes,
    /// No technique applies.
    Stuck,
    /// The player has finished.
    Solved,
    /// The hint was made from a [`Refusal`].
    Refused,
}

/// A player's mistakes, or the steps that come next.
///
/// It is displayed as `sudoku hint` prints it, and with the `serde` feature it has the same JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Hint {
    /// What kind of thing it has to say.
    pub status: HintStatus,
    /// What is known of the puzzle's solutions.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub verdict: Verdict,
    /// Why it was refused, if it was.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub note: Option<String>,
    /// What is wrong with the position.
    pub mistakes: Vec<Mistake>,
    /// The next step, and those up to the next digit if the position has no pencil marks.
    pub steps: Vec<HintStep>,
    /// The solution, if all the steps were asked for.
    #[cfg_attr(
        feature = "serde",
        serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")
    )]
    pub solution: Option<Puzzle>,
}

impl Hint {
    pub(super) fn new(
        mistakes: Vec<Mistake>,
        steps: Vec<HintStep>,
        solution: Option<Puzzle>,
    ) -> Hint {
        Hint {
            status: match steps.first() {
                _ if !mistakes.is_empty() => HintStatus::Mistakes,
                None => HintStatus::Solved,
                Some(step) if step.from_solution => HintStatus::Stuck,
                Some(_) => HintStatus::Hint,
            },
            verdict: Verdict::Unique,
            note: None,
            mistakes,
            steps,
            solution,
        }
    }
}

impl From<Refusal> for Hint {
    /// For a front end that shows a refusal as it shows a hint.
    fn from(refusal: Refusal) -> Hint {
        Hint {
            status: HintStatus::Refused,
            verdict: refusal.verdict(),
            note: Some(refusal.to_string()),
            ..Hint::new(Vec::new(), Vec::new(), None)
        }
    }
}

/// What is wrong with one cell of a position. It never tells what is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Mistake {
    /// What kind of mistake it is.
    pub kind: MistakeKind,
    /// The cell's name, such as `r1c6`.
    pub cell: String,
    /// The mistake in a sentence.
    pub text: String,
}

/// The ways in which a cell can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MistakeKind {
    /// The player's digit replaces a given.
    ChangedGiven,
    /// The player's digit is not the solution's.
    WrongDigit,
    /// The pencil marks of a blank cell lack the solution's digit.
    LostCandidate,
}

/// One step. The fields of a later [`Stage`] than the one asked for are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct HintStep {
    /// Whether logic has run out, so that the step gives a cell from the solution.
    pub from_solution: bool,
    /// Where to look, in words.
    #[cfg_attr(feature = "serde", serde(rename = "where"))]
    pub location: String,
    /// The name of the technique.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub technique: Option<&'static str>,
    /// The technique's grade.
    #[cfg_attr(
        feature = "serde",
        serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")
    )]
    pub grade: Option<Grade>,
    /// The move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub action: Option<Move>,
}

/// What a step does, and why. It is displayed as `r1c3 = 4`, or `remove 2 from r1c1, r1c2`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Move {
    /// The names of the pattern's cells.
    pub cells: Vec<String>,
    /// Why the move is right, in whole sentences.
    pub reason: String,
    /// The cell that it fills.
    pub place: Option<NamedCandidate>,
    /// The candidates that it removes.
    pub remove: Vec<NamedCandidate>,
}

/// A digit in a cell, as a player would name them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct NamedCandidate {
    /// The cell's name, such as `r1c6`.
    pub cell: String,
    /// The row, from 1.
    pub row: usize,
    /// The column, from 1.
    pub column: usize,
    /// The digit, from 1.
    pub digit: u8,
    /// The digit as the puzzle writes it.
    pub symbol: char,
}

#[cfg(feature = "serde")]
fn as_text<S: serde::Serializer>(value: &impl ToString, to: S) -> Result<S::Ok, S::Error> {
    value.to_string().serialize(to)
}

#[cfg(feature = "serde")]
fn some_text<S: serde::Serializer>(
    value: &Option<impl ToString>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

/// Words a puzzle's steps in its own symbols.
pub(super) struct Wording {
    pub shape: Shape,
    pub symbols: Symbols,
    pub stage: Stage,
}

impl Wording {
    pub fn deduction(&self, deduction: &Deduction) -> HintStep {
        let technique = Some(deduction.technique()).filter(|_| self.stage >= Stage::Technique);
        let (cells, eliminations) = (deduction.cells().iter(), deduction.eliminations().iter());
        HintStep {
            from_solution: false,
            location: deduction.location(),
            technique: technique.map(|technique| technique.name()),
            grade: technique.map(|technique| technique.grade()),
            action: (self.stage == Stage::Move).then(|| Move {
                cells: cells.map(|&cell| self.shape.cell_name(cell)).collect(),
                reason: deduction.reason(|digit| self.symbols.symbol(digit)),
                place: deduction.placement().map(|placed| self.name(placed)),
                remove: eliminations.map(|&removed| self.name(removed)).collect(),
            }),
        }
    }

    /// Offers a cell from the solution.
    pub fn offer(&self, offered: Candidate) -> HintStep {
        HintStep {
            from_solution: true,
            location: self.shape.cell_name(offered.cell),
            action: (self.stage == Stage::Move).then(|| Move {
                reason: "Logic has run out: none of the known techniques applies.".to_owned(),
                place: Some(self.name(offered)),
                ..Move::default()
            }),
            ..HintStep::default()
        }
    }

    fn name(&self, Candidate { cell, digit }: Candidate) -> NamedCandidate {
        NamedCandidate {
            cell: self.shape.cell_name(cell),
            row: self.shape.row_of(cell) + 1,
            column: self.shape.column_of(cell) + 1,
            digit,
            symbol: self.symbols.symbol(digit),
        }
    }
}
