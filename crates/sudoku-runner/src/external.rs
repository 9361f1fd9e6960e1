//! The value of `--external`.

use std::str::FromStr;

/// A name, and the shell command that starts its runner. It is parsed from `NAME=COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct External {
    name: String,
    command: String,
}

/// Text that is not `NAME=COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: expected NAME=COMMAND, such as 'mine=python3 runner.py'")]
pub struct ExternalError(&'static str);

impl External {
    /// The solver's name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The command, for [`Runner::spawn`](crate::Runner::spawn).
    pub fn command(&self) -> &str {
        &self.command
    }
}

impl FromStr for External {
    type Err = ExternalError;

    fn from_str(text: &str) -> Result<External, ExternalError> {
        let (name, command) = text.split_once('=').ok_or(ExternalError("no `=`"))?;
        let (name, command) = (name.trim().to_owned(), command.trim().to_owned());
        Err(ExternalError(match (name.as_str(), command.as_str()) {
            ("", _) => "the name is empty",
            (_, "") => "the command is empty",
            _ if name.contains(char::is_control) => "the name holds a control character",
            _ => return Ok(External { name, command }),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_equals_sign_ends_the_name() {
        let external: External = "mine=LEVEL=2 ./runner".parse().unwrap();
        assert_eq!(external.name(), "mine");
        assert_eq!(external.command(), "LEVEL=2 ./runner");
        for text in ["./runner", "=./runner", "mine= ", "a\nb=./runner"] {
            assert!(text.parse::<External>().is_err(), "{text}");
        }
    }
}
