//! How a command's result becomes a message and an exit status.

use std::io::{self, Write};

/// How a command that ran to its end went. Usage and I/O errors are `Err`, and exit status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Exit status 0.
    Success,
    /// Exit status 1: a record got no solution, an answer was wrong, or a check failed.
    Failure,
}

impl Status {
    pub fn success_if(success: bool) -> Status {
        if success {
            Status::Success
        } else {
            Status::Failure
        }
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed or full.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn report(result: anyhow::Result<Status>) -> u8 {
    match result {
        Ok(Status::Success) => 0,
        Ok(Status::Failure) => 1,
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.chain().any(is_broken_pipe) => 0,
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            2
        }
    }
}

fn is_broken_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let of_json = cause
        .downcast_ref()
        .and_then(serde_json::Error::io_error_kind);
    cause.downcast_ref().map(io::Error::kind).or(of_json) == Some(io::ErrorKind::BrokenPipe)
}
