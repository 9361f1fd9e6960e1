//! The library's errors, in the terms of the JavaScript package.

use sudoku_kit::{Error, GenerateError, Invalid, NoForm, Refusal, Setting, Unrated};
use wasm_bindgen::JsValue;

/// The `code` and the `message` of a `SudokuError`.
pub struct Failure(pub &'static str, pub String);

/// It is thrown as the string `code:message`, which `api.js` turns into the error.
impl From<Failure> for JsValue {
    fn from(Failure(code, message): Failure) -> JsValue {
        format!("{code}:{message}").into()
    }
}

/// The cause, with any advice naming this package's options instead of the command's flags.
pub fn describe(cause: &Invalid) -> String {
    let spell = |setting, value: Option<&str>| {
        let name = match setting {
            Setting::Shape => "box",
            Setting::Symbols => "symbols",
            _ => "column",
        };
        value.map_or(format!("the option {name}"), |it| {
            format!("{{ {name}: \"{it}\" }}")
        })
    };
    let message = cause.with_advice();
    (cause.advice()).map_or(message.clone(), |advice| advice.reword(&message, spell))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Invalid(cause) => Failure("invalid", describe(&cause)),
            Error::UnknownSolver(_) | Error::Unsupported(_) => {
                Failure("unsupported", error.to_string())
            }
            _ => Failure("invalid", error.to_string()),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        match &refusal {
            Refusal::Invalid(cause) => Failure("invalid", describe(cause)),
            Refusal::PencilMarks | Refusal::Unrated(Unrated::Shape(_)) => {
                Failure("unsupported", refusal.to_string())
            }
            Refusal::Unrated(_) => Failure("unknown", refusal.to_string()),
            _ => Failure(refusal.verdict().name(), refusal.to_string()),
        }
    }
}

impl From<NoForm> for Failure {
    fn from(error: NoForm) -> Failure {
        match &error {
            NoForm::Invalid(cause) => Failure("invalid", describe(cause)),
            _ => Failure("unsupported", error.to_string()),
        }
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Failure {
        match error {
            GenerateError::Missed(_) => Failure("missed", error.to_string()),
            _ => Failure("impossible", error.to_string()),
        }
    }
}
