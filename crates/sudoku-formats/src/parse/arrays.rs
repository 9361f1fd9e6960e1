//! JSON, JSON Lines and array literals: where each record starts and ends.
//!
//! Only the open brackets are held, so a file may be one huge array. [`Container`] decides what the
//! contents of a pair of brackets mean.

use super::container::{Container, Value};
use super::found::{Found, MAX_RECORD_BYTES, Output};
use super::row::Row;
use super::text::{before_comment, is_digit_or_blank};
use super::tokens::{Token, Tokenizer};

const MAX_DEPTH: usize = 8;

/// Whether a line opens an array or an object, alone or as a value in a program.
pub fn starts_here(line: &str) -> bool {
    let Some(start) = line.find(['[', '{', '(']) else {
        return false;
    };
    let (before, from) = line.split_at(start);
    let opens_tuples = from.starts_with("((") || (from == "(" && before.contains('='));
    if from.starts_with('(') && !opens_tuples && !from.contains(['[', '{']) {
        return false;
    }
    before.is_empty()
        || line.contains('=')
        || ["[[", "{{", "([", ": ["]
            .iter()
            .any(|start| line.contains(start))
}

#[derive(Default)]
pub struct Arrays {
    /// The key of the puzzles, if the user named it.
    column: Option<String>,
    tokenizer: Tokenizer,
    containers: Vec<Container>,
    /// A scalar that turns out to be a key if a colon follows.
    undecided: Option<String>,
    /// How the outermost value began, if it looked like one line of JSON Lines.
    opening: Option<String>,
    /// How the last value began that did end on its own line.
    line_opening: Option<String>,
    bytes_since_record: usize,
    /// Whether the rest of a refused value is being passed over.
    is_skipping: bool,
    /// Arrays that stand alone and may each be a row of a grid.
    pub loose_rows: Vec<Row>,
}

impl Arrays {
    pub fn new(column: Option<String>) -> Arrays {
        Arrays {
            column,
            ..Arrays::default()
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_skipping || !self.containers.is_empty() || self.tokenizer.is_in_comment()
    }

    /// Ends the open value if this line plainly starts another record.
    pub fn recover(&mut self, line: &str, output: &mut Output) {
        let is_list_of_records = self
            .containers
            .last()
            .is_some_and(Container::is_list_of_records);
        let is_bare_puzzle = line.len() >= 36 && line.trim_end().chars().all(is_digit_or_blank);
        let starts_another = if self.is_skipping {
            line.starts_with(|c: char| !c.is_whitespace() && !"]}),".contains(c))
        } else {
            let openings = [&self.opening, &self.line_opening].map(Option::as_deref);
            !is_list_of_records && (is_bare_puzzle || openings.contains(&Some(opening_of(line))))
        };
        if starts_another {
            self.finish(output);
        }
    }

    /// Reads a line, or a piece of one. A whole line ends with its newline.
    pub fn read(&mut self, text: &str, line: u64, output: &mut Output) {
        let (starts_value, count) = (self.containers.is_empty(), output.count);
        if starts_value {
            self.opening = Some(opening_of(text).to_owned()).filter(|start| !start.is_empty());
        }
        for character in text.chars() {
            if self.is_skipping {
                return;
            }
            let count = output.count;
            for token in self.tokenizer.push(character).into_iter().flatten() {
                self.read_token(token, line, output);
            }
            self.bytes_since_record += character.len_utf8();
            if output.count > count || (character == '\n' && !self.is_open()) {
                self.bytes_since_record = 0;
            } else if self.bytes_since_record > MAX_RECORD_BYTES {
                self.refuse(line, Found::too_long(), output);
            }
        }
        if starts_value && self.containers.is_empty() && output.count > count {
            self.line_opening = self.opening.take();
        }
        // A line that ends by opening something is laid out over many lines on purpose.
        if before_comment(text).trim_end().ends_with(['[', '{', '(']) {
            self.opening = None;
        }
    }

    fn read_token(&mut self, token: Token, line: u64, output: &mut Output) {
        if let Some(scalar) = self.undecided.take() {
            match (&token, self.containers.last_mut()) {
                (Token::Colon, Some(container)) if container.closer == '}' => {
                    container.set_key(scalar)
                }
                _ => self.deliver(Value::Scalar(scalar), line, output),
            }
        }
        match token {
            Token::Open(_) if self.containers.len() == MAX_DEPTH => {
                let cause = format!("arrays or objects are nested past the limit of {MAX_DEPTH}");
                self.refuse(line, Found::unreadable("", cause), output);
            }
            Token::Open(closer) => {
                let container =
                    Container::new(closer, line, self.containers.last(), self.column.as_deref());
                self.containers.push(container);
            }
            Token::Close(closer) => {
                if let Some(container) = self
                    .containers
                    .pop_if(|container| container.closer == closer)
                {
                    let first_line = container.line;
                    if let Some(parent) = self
                        .containers
                        .last_mut()
                        .filter(|_| container.holds_record())
                    {
                        parent.expect_record(first_line, output);
                    }
                    let value = container.close(output);
                    self.deliver(value, first_line, output);
                }
            }
            Token::Scalar(scalar)
                if self.containers.last().is_some_and(Container::may_take_key) =>
            {
                self.undecided = Some(scalar);
            }
            Token::Scalar(scalar) => self.deliver(Value::Scalar(scalar), line, output),
            Token::Colon => {}
        }
    }

    fn deliver(&mut self, value: Value, line: u64, output: &mut Output) {
        match (self.containers.last_mut(), value) {
            (Some(container), value) => container.add(value, line, output),
            (None, Value::Row(row)) if row.width() >= 4 => self.loose_rows.push(row),
            (None, value) => value.emit_top_level(line, output),
        }
    }

    fn refuse(&mut self, line: u64, found: Found, output: &mut Output) {
        let is_unfinished = |container: &&Container| !container.is_list_of_records();
        let first_line = self
            .containers
            .iter()
            .find(is_unfinished)
            .map_or(line, |container| container.line);
        output.push(first_line, found);
        self.reset();
        self.is_skipping = true;
    }

    /// Gives up on a value that is still open.
    pub fn finish(&mut self, output: &mut Output) {
        if let Some(container) = self.containers.last() {
            let cause = format!(
                "a bracket is opened and its `{}` is missing",
                container.closer
            );
            self.refuse(container.line, Found::unreadable("", cause), output);
        }
        self.reset();
    }

    fn reset(&mut self) {
        *self = Arrays {
            loose_rows: std::mem::take(&mut self.loose_rows),
            line_opening: self.line_opening.take(),
            ..Arrays::new(self.column.take())
        };
    }
}

/// The brackets that a line starts with.
fn opening_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['[', '{']).len()]
}
