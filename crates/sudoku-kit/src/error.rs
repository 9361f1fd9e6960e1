//! Why a job could not be done.

use sudoku_core::{CLASSIC_ONLY, Clash, Clues, GridError, HasRules, Problem, Shape, ShapeError};
use sudoku_engines::UnknownSolver;
use sudoku_formats::{
    Advice, CannotHold, Fault, Place, ReadError, Setting, Symbols, Unreadable, clash_advice,
};

use crate::{
    BadSeRange, BadSeScore, BadVicinity, GenerateError, Miss, NoForm, Puzzle, Refusal, UnknownName,
    UnknownTarget, Wrong,
};

/// Why a job could not be done. Its message names no flag or argument: the caller adds those.
///
/// The narrower error of each job converts to it, so `?` works on all of them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a puzzle.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// An input could not be read to its end.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The input with this name holds no puzzle.
    #[error("no puzzle in {0}")]
    NoPuzzle(String),
    /// One puzzle was wanted, and a second starts here.
    #[error("expected one puzzle, but found another at {0}")]
    SeveralPuzzles(Place),
    /// There is no grid to check against the puzzle that starts here.
    #[error("{0}: more puzzles than grids")]
    MorePuzzles(Place),
    /// There is no puzzle to check the grid against that starts here.
    #[error("{0}: more grids than puzzles")]
    MoreGrids(Place),
    /// So many puzzles, and another number of grids to check against them.
    #[error("{0} puzzles, but {1} grids")]
    Lengths(usize, usize),
    /// Any of these columns might hold the grids to check.
    #[error("the grids to check could be in any of the columns {}", first_columns(.0))]
    SeveralColumns(Vec<String>),
    /// Neither of two inputs holds puzzles for the other.
    #[error(
        "it is open which input holds the puzzles, since each holds predictions or finished grids"
    )]
    NoPuzzleInput,
    /// What stands beside the puzzle that starts here is no solution, so its input may be the predictions.
    #[error(
        "it is open which input holds the predictions, since the puzzle at {0} has a wrong solution beside it, or text that may be a reply"
    )]
    WrongKey(Place),
    /// The input with this name looks like a test set, and the other has only its puzzles.
    #[error(
        "it is open which input holds the predictions, since {0} has a right solution beside each puzzle, and the other may be a model's echo of the puzzles"
    )]
    KeyAsPredictions(String),
    /// The only grids that could be scored are these, which are named as the answer key.
    #[error("{0} is named as the answer key, and no other holds predictions")]
    OnlyKey(String),
    /// What stands at this place leaves open which grids are the replies.
    #[error("{0}: {1}")]
    Doubt(Place, crate::Doubt),
    /// Among the puzzles, the grid at this place solves the one before it.
    #[error("{0}: this grid is the solution of the puzzle before it, and no puzzle itself")]
    KeyAmongPuzzles(Place),
    /// The grid at this place has blanks, and follows a puzzle that has no grid.
    #[error("{0}: it is open whether this is the next puzzle or an unfinished reply to the last")]
    Echo(Place),
    /// The rows of the input with this name have several grids and no puzzle.
    #[error("the rows of {0} hold several finished grids and no puzzle")]
    OnlyGrids(String),
    /// The column that was named for the puzzles has none in the input with this name.
    #[error("no row of {1} has a puzzle under `{0}`")]
    NoPuzzleUnder(String, String),
    /// The input with this name has several grids for a puzzle, and no names for them.
    #[error("{0} holds several grids for a puzzle, of which one may be the answer key")]
    UnnamedGrids(String),
    /// A row of predictions states a puzzle or an id, and the puzzle at its position has another.
    #[error("{0} holds another puzzle or id than {1}: sort both inputs into one order")]
    OtherPuzzle(Place, Place),
    /// No column has this name, and these are the names.
    #[error("there is no column `{0}` among `{names}`", names = .1.join("`, `"))]
    NoColumn(String, Vec<String>),
    /// No solver has this name.
    #[error(transparent)]
    UnknownSolver(#[from] UnknownSolver),
    /// The chosen solver cannot do this.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The time-out or the cancel flag ended a list of solutions. These were found by then.
    #[error("the search was cut short after {} solutions", .0.len())]
    CutShort(Vec<Puzzle>),
    /// The puzzle gets no rating, hint or minimal form.
    #[error(transparent)]
    Refusal(#[from] Refusal),
    /// The grid has no canonical form.
    #[error(transparent)]
    NoForm(#[from] NoForm),
    /// The format cannot hold the puzzle.
    #[error(transparent)]
    CannotHold(#[from] CannotHold),
    /// The text names no format to write.
    #[error(transparent)]
    UnknownTarget(#[from] UnknownTarget),
    /// The grid does not solve its puzzle.
    #[error(transparent)]
    Wrong(#[from] Wrong),
    /// The vicinity cannot be searched.
    #[error(transparent)]
    Vicinity(#[from] BadVicinity),
    /// No such puzzle was made.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// No grid has such boxes.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A record has no classic givens.
    #[error(transparent)]
    Record(#[from] Fault),
    /// The text names no grade, symmetry, stage or technique.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// The text is no rating.
    #[error(transparent)]
    SeScore(#[from] BadSeScore),
    /// The text is no range of ratings.
    #[error(transparent)]
    SeRange(#[from] BadSeRange),
}

/// `?` converts only once, so each error that lies two levels down needs its own conversion.
macro_rules! convert_through {
    ($($inner:ty => $outer:ty),*) => {$(
        impl From<$inner> for Error {
            fn from(error: $inner) -> Error {
                <$outer>::from(error).into()
            }
        }
    )*};
}
convert_through!(&Unreadable => Invalid, HasRules => Invalid, GridError => Invalid, Miss => GenerateError);

/// Why a verdict is [`Invalid`](crate::Verdict::Invalid).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Two givens in one house are equal.
    #[error("{}", .clash.describe(.symbols.symbol(.clash.digit)))]
    #[non_exhaustive]
    Clash {
        /// The house, the digit and the cells.
        clash: Clash,
        /// The symbols that the puzzle was written in.
        symbols: Symbols,
        /// Another shape of the same size, in which no givens would clash.
        advice: Option<Advice>,
    },
    /// The text is not a puzzle.
    #[error("{}", .0.advice.map_or(.0.cause.clone(), |advice| advice.strip_from(&.0.cause)))]
    Unreadable(Unreadable),
    /// An item of a batch holds no puzzle, or several. The text says which.
    #[error("{0}")]
    NotOnePuzzle(String),
    /// The cells are not a grid.
    #[error(transparent)]
    Cells(#[from] GridError),
    /// It is a variant, and the job is for classic Sudoku.
    #[error(transparent)]
    Rules(#[from] HasRules),
}

impl From<&Unreadable> for Invalid {
    fn from(unreadable: &Unreadable) -> Invalid {
        Invalid::Unreadable(unreadable.clone())
    }
}

impl From<Error> for Invalid {
    /// For a batch, in which an item that is not one puzzle must not stop the others.
    fn from(error: Error) -> Invalid {
        match error {
            Error::Invalid(cause) => cause,
            _ if CLASSIC_ONLY => unreachable!("only the reader has other errors"),
            error => Invalid::NotOnePuzzle(error.to_string()),
        }
    }
}

impl Invalid {
    /// Why the content of a [`Record`](crate::Record) or an [`Entry`](crate::Entry) is no classic
    /// puzzle, if it is none.
    #[inline]
    pub fn find(content: Result<Problem<'_>, &Unreadable>, symbols: Symbols) -> Option<Invalid> {
        let problem = content.map_err(Invalid::from);
        problem
            .and_then(|it| Invalid::unless_classic(it, symbols))
            .err()
    }

    #[inline]
    pub(crate) fn unless_classic(
        problem: Problem<'_>,
        symbols: Symbols,
    ) -> Result<Clues<'_>, Invalid> {
        let clues = problem.classic()?;
        Invalid::find_clash(problem, symbols).map_or(Ok(clues), Err)
    }

    /// The first two givens that clash, in a puzzle of any kind.
    #[inline]
    pub fn find_clash(problem: Problem<'_>, symbols: Symbols) -> Option<Invalid> {
        Some(Invalid::of_clash(
            problem.clash()?,
            problem.ignoring_rules().givens,
            symbols,
        ))
    }

    pub(crate) fn of_clash(
        clash: Clash,
        grid: sudoku_core::Puzzle<'_>,
        symbols: Symbols,
    ) -> Invalid {
        // Square boxes cannot be turned, so no other shape need be tried.
        let is_oblong = clash.shape.box_rows() != clash.shape.box_columns();
        let advice = is_oblong.then(|| clash_advice(grid)).flatten();
        Invalid::Clash {
            clash,
            symbols,
            advice,
        }
    }

    /// The option under which the input might be a puzzle.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Invalid::Clash { advice, .. } => *advice,
            Invalid::Unreadable(unreadable) => unreadable.advice,
            _ => None,
        }
    }

    /// The message, followed by the advice in the `sudoku` command's flags.
    pub fn with_advice(&self) -> String {
        match (self, self.advice()) {
            (Invalid::Unreadable(unreadable), _) => unreadable.cause.clone(),
            (_, Some(advice)) => format!("{self}; {advice}"),
            // The usual flaw of a prediction is worth sparing a second formatter.
            (Invalid::Clash { clash, symbols, .. }, None) => {
                clash.describe(symbols.symbol(clash.digit))
            }
            (_, None) => self.to_string(),
        }
    }

    /// The same for another front end. `spell` writes the option `box`, `symbols`, `column`,
    /// `format` or `ignore_drawings`, with the value to pass if there is one.
    pub fn with_advice_as(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let spell = |setting, value: Option<&str>| match setting {
            Setting::Shape => spell("box", value),
            Setting::Symbols => spell("symbols", value),
            Setting::IgnoreDrawings => spell("ignore_drawings", value),
            Setting::Format => spell("format", value),
            _ => spell("column", value),
        };
        let reword = |advice: Advice| advice.reword(&self.with_advice(), spell);
        self.advice().map_or_else(|| self.with_advice(), reword)
    }
}

/// Something that the chosen solver cannot do. The default solvers take every puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// Run on this machine, for the reason given.
    #[error("{0} is unavailable: {1}")]
    Machine(String, String),
    /// Take grids of this shape.
    #[error("{0} does not support {name} grids", name = .1.grid_name())]
    Shape(String, Shape),
    /// Take pencil marks.
    #[error("{0} does not support pencil marks")]
    PencilMarks(String),
    /// Take the rules of a variant.
    #[error("{0} does not support variant rules")]
    Rules(String),
    /// List every solution.
    #[error("{0} does not support listing solutions")]
    Listing(String),
    /// Report its steps. The second string lists the solvers that can.
    #[error("`{0}` has no trace; the solvers that can be watched are {1}")]
    Trace(String, String),
    /// Report its steps, since there is no such solver. The second string lists those that can.
    #[error("unknown solver `{0}`; those that can be watched are {1}")]
    UnknownTrace(String, String),
}

/// A log can have a hundred paths, so a message names only this many.
pub(crate) const MOST_COLUMNS_SHOWN: usize = 10;

fn first_columns(names: &[String]) -> String {
    let (shown, others) = names.split_at(names.len().min(MOST_COLUMNS_SHOWN));
    match others.len() {
        0 => format!("`{}`", shown.join("`, `")),
        count => format!("`{}` and {count} more", shown.join("`, `")),
    }
}
