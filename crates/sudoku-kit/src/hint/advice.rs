//! What a hint says, cut to the stage asked for.

#[cfg(feature = "serde")]
use serde::Serialize;
use sudoku_core::{House, Verdict};
use sudoku_logic::se::{self, Rule, Score};
use sudoku_logic::{Grade, Technique};

use crate::{Cell, Puzzle, Refusal};

sudoku_logic::named_enum! {
    /// How much of a step to reveal.
    #[derive(Default)]
    pub enum Stage {
        /// Where to look.
        Where = "where",
        /// Also which technique.
        Technique = "technique",
        /// Also the move, and why it is right.
        #[default]
        Move = "move",
    }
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
    /// The next step, and those after it until one fills a cell or changes the position's pencil marks.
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
    /// The cell.
    pub cell: Cell,
    /// The mistake in a sentence.
    pub text: String,
    /// In a variant, the cells of the rule that the digit breaks, if it breaks one yet.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub clue: Vec<Cell>,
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

/// A technique of either scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyTechnique {
    /// One of those that the grades rest on.
    Graded(Technique),
    /// One of the Sudoku Explainer ladder.
    Se(se::Technique),
}

impl AnyTechnique {
    /// The name used in output.
    pub fn name(self) -> &'static str {
        match self {
            AnyTechnique::Graded(technique) => technique.name(),
            AnyTechnique::Se(technique) => technique.name(),
        }
    }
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
    /// The houses that `location` names. The JSON leaves them out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub houses: Vec<House>,
    /// In a variant, the cells of the clue, region or other house that `location` names.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub clue: Vec<Cell>,
    /// The name of the technique.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub technique: Option<&'static str>,
    /// The technique as a value to match on. The JSON leaves it out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub kind: Option<AnyTechnique>,
    /// The technique's grade.
    #[cfg_attr(
        feature = "serde",
        serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")
    )]
    pub grade: Option<Grade>,
    /// On the Sudoku Explainer scale, the step's number in place of a grade.
    #[cfg_attr(
        feature = "serde",
        serde(
            skip_serializing_if = "Option::is_none",
            serialize_with = "some_number"
        )
    )]
    pub rating: Option<Score>,
    /// On that scale, whether the step is right only because the puzzle has one solution.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub assumes_unique: Option<bool>,
    /// The move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub action: Option<Move>,
}

/// What a step does, and why. It is displayed as `r1c3 = 4`, or `remove 2 from r1c1, r1c2`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Move {
    /// The pattern's cells.
    pub cells: Vec<Cell>,
    /// Why the move is right, in whole sentences.
    pub reason: String,
    /// The cell that it fills.
    pub place: Option<NamedCandidate>,
    /// The candidates that it removes.
    pub remove: Vec<NamedCandidate>,
    /// The chains that prove it, on the Sudoku Explainer scale. Each starts with an assumption.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub chains: Vec<Vec<HintLink>>,
}

/// One statement of a chain: that a candidate is true, or that it is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct HintLink {
    /// The candidate.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub candidate: NamedCandidate,
    /// Whether the cell holds the digit.
    pub on: bool,
    /// The earlier links of its chain that it follows from, counted from 0.
    pub from: Vec<usize>,
    /// How it follows.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub rule: Rule,
    /// The house, if that is its rule.
    #[cfg_attr(
        feature = "serde",
        serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")
    )]
    pub house: Option<House>,
    /// The statement and its reason, in whole sentences.
    pub text: String,
    /// The inner chains that prove it, which take the links in `from` as given.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub chains: Vec<Vec<HintLink>>,
}

/// A digit in a cell, as a player would name them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct NamedCandidate {
    /// The cell.
    pub cell: Cell,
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

#[cfg(feature = "serde")]
fn some_number<S: serde::Serializer>(score: &Option<Score>, to: S) -> Result<S::Ok, S::Error> {
    // Writing a float takes a large table.
    let score = score.filter(|_| !sudoku_core::CLASSIC_ONLY);
    score.map(f64::from).serialize(to)
}
