//! The library's errors, in the terms of the JavaScript package.

use sudoku_core::CLASSIC_ONLY;
use sudoku_kit::{Error, GenerateError, Invalid, NoForm, Refusal, Unrated};
use wasm_bindgen::JsValue;

/// The `code` and the `message` of a `SudokuError`.
pub struct Failure(pub &'static str, pub String);

/// It is thrown as the string `code:message`, which `calls.js` turns into the error.
impl From<Failure> for JsValue {
    fn from(Failure(code, message): Failure) -> JsValue {
        format!("{code}:{message}").into()
    }
}

/// The cause, with any advice naming this package's options instead of the command's flags.
pub fn describe(cause: &Invalid) -> String {
    cause.with_advice_as(|name, value| match value {
        Some(value) => format!("{{ {name}: {value:?} }}"),
        None if name == "ignore_drawings" => "the option ignoreDrawings".to_owned(),
        None => format!("the option {name}"),
    })
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        let error = error.into();
        let code = match &error {
            Error::Invalid(cause)
            | Error::Refusal(Refusal::Invalid(cause))
            | Error::NoForm(NoForm::Invalid(cause)) => return Failure("invalid", describe(cause)),
            Error::UnknownSolver(_) | Error::Unsupported(_) | Error::NoForm(_) => "unsupported",
            Error::CannotHold(_) => "unsupported",
            Error::Refusal(Refusal::PencilMarks | Refusal::Unrated(Unrated::Shape(_))) => {
                "unsupported"
            }
            Error::Refusal(Refusal::Unrated(_) | Refusal::StepsUnfinished) => "unknown",
            Error::Refusal(refusal) => refusal.verdict().name(),
            Error::Generate(GenerateError::Missed(_)) => "missed",
            Error::Generate(_) => "impossible",
            _ => "invalid",
        };
        let message = match &error {
            Error::Refusal(refusal) => refusal.to_string(),
            Error::Generate(cause) => cause.to_string(),
            _ if CLASSIC_ONLY => unreachable!("the small module has no other job"),
            _ => error.to_string(),
        };
        Failure(code, message)
    }
}
