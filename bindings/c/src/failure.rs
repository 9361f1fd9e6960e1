//! The status of a call, and the library's errors in its terms.

use kit::{Error, GenerateError, Invalid, NoForm, Refusal, Setting, Unrated};

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SudokuKitStatus {
    Ok = 0,
    /// A pointer is NULL, or an option is out of range or impossible.
    BadArgument = 1,
    /// The input is not a puzzle, or its givens clash.
    Invalid = 2,
    /// The job needs a puzzle with one solution, and this has none.
    NoSolution = 3,
    /// The job needs a puzzle with one solution, and this has more.
    SeveralSolutions = 4,
    /// The time, the effort or the techniques ran out first.
    GaveUp = 5,
    /// The grid that was checked does not solve its puzzle.
    Wrong = 6,
    /// The result does not fit. The error says how much room it needs.
    BufferTooSmall = 7,
    /// A fault in the library. The handle can still be used.
    Internal = 8,
}

/// Why a call failed. The handle keeps the cause for `sudoku_kit_error`.
pub struct Failure {
    pub status: SudokuKitStatus,
    pub cause: String,
}

impl SudokuKitStatus {
    pub fn because(self, cause: impl ToString) -> Failure {
        let (status, cause) = (self, cause.to_string());
        Failure { status, cause }
    }
}

impl Failure {
    pub fn bad_argument(cause: impl ToString) -> Failure {
        SudokuKitStatus::BadArgument.because(cause)
    }
}

/// The cause, with any advice on the box, which is the only setting that a C caller has.
pub fn describe(cause: &Invalid) -> String {
    let spell = |_: &str, it: Option<&str>| format!("{} to sudoku_kit_set_box", it.unwrap_or(""));
    match cause.advice().map(|it| it.setting()) {
        Some(Setting::Shape) => cause.with_advice_as(spell),
        _ => cause.to_string(),
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        use SudokuKitStatus as Status;
        let error = error.into();
        let status = match &error {
            Error::Invalid(cause)
            | Error::Refusal(Refusal::Invalid(cause))
            | Error::NoForm(NoForm::Invalid(cause)) => {
                return Status::Invalid.because(describe(cause));
            }
            Error::Refusal(Refusal::NoSolution) => Status::NoSolution,
            Error::Refusal(Refusal::SeveralSolutions) => Status::SeveralSolutions,
            Error::Refusal(Refusal::Unrated(Unrated::Shape(_))) => Status::BadArgument,
            Error::Refusal(Refusal::Unproven | Refusal::Unrated(_)) => Status::GaveUp,
            Error::Generate(GenerateError::Missed(_)) => Status::GaveUp,
            Error::Generate(_) | Error::NoForm(_) | Error::Shape(_) => Status::BadArgument,
            Error::UnknownSolver(_) | Error::Unsupported(_) => Status::BadArgument,
            _ => Status::Invalid,
        };
        status.because(error)
    }
}
