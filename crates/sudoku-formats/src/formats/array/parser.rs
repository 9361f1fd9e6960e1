//! What JSON and the array literals of C, Java, Python, JavaScript and MiniZinc have in common.
//!
//! A value keeps its line and its text, such as the digits of a puzzle that is one long number.

use std::borrow::Cow;

use super::node::{Value, ValueKind};
use super::scanner::MAX_DEPTH;
use crate::content::expect::COMMON_SIDES;
use crate::content::text::is_one_of;

/// Python writes these numbers in JSON, which has no such values.
const NON_FINITE: [&str; 3] = ["NaN", "-Infinity", "Infinity"];

/// Why a text cannot be read as JSON, if it cannot.
pub fn json_error(_text: &str) -> Option<String> {
    #[cfg(feature = "json")]
    let error = {
        let error = |text: &str| serde_json::from_str::<&serde_json::value::RawValue>(text).err();
        let to_number = |text: String, word: &&str| text.replace(word, &"1".repeat(word.len()));
        let first = error(_text)?;
        match NON_FINITE.iter().any(|word| _text.contains(word)) {
            true => error(&NON_FINITE.iter().fold(_text.into(), to_number))?,
            false => first,
        }
    };
    #[cfg(feature = "json")]
    return Some(format!("it is not JSON: {error} of the value"));
    #[cfg(not(feature = "json"))]
    Some("it is JSON, and this program was built without the feature `json`".to_owned())
}

/// Parses a text that starts with a bracket and has no comments. Any such text gives some value.
pub fn parse(rest: &str, line: u64, is_json: bool) -> Value<'_> {
    Parser {
        rest,
        line,
        is_json,
        non_finite: 0,
    }
    .container(1)
}

struct Parser<'a> {
    rest: &'a str,
    line: u64,
    is_json: bool,
    /// How many [`NON_FINITE`] numbers there have been. They, and what holds them, are kept as text.
    non_finite: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> Value<'a> {
        let text;
        (text, self.rest) = self.rest.split_at(length);
        let is_finite = !NON_FINITE.contains(&text);
        self.non_finite += usize::from(!is_finite);
        Value {
            line: self.line,
            text: text.into(),
            is_json: self.is_json && is_finite,
            ..Value::default()
        }
    }

    /// Parses from the next bracket to the one that closes it.
    fn container(&mut self, depth: usize) -> Value<'a> {
        let (start, non_finite, mut node) = (self.rest, self.non_finite, self.take(1));
        let (mut key, mut awaits_value, mut has_holes) = (None, true, false);
        (node.kind, node.depth) = (ValueKind::List, depth);
        while let Some(character) = self.rest.chars().next() {
            let mut child = match character {
                // A table's field has not been through the scanner.
                '[' | '{' | '(' if depth < MAX_DEPTH => self.container(depth + 1),
                '"' | '\'' => self.string(character as u8),
                _ if !is_punctuation(character) => {
                    self.take(self.rest.find(is_punctuation).unwrap_or(self.rest.len()))
                }
                _ => {
                    self.rest = &self.rest[character.len_utf8()..];
                    match character {
                        ']' | '}' | ')' => break,
                        '\n' => self.line += 1,
                        ':' if start.starts_with('{') && key.is_none() => {
                            key = node.children.pop_if(|last| last.kind == ValueKind::Scalar);
                            node.kind = ValueKind::Object;
                        }
                        // JavaScript leaves a hole in `[5,,3]`.
                        ',' if awaits_value && start.starts_with('[') => {
                            node.children.push(self.take(0));
                            has_holes = true;
                        }
                        ',' => awaits_value = true,
                        _ => {}
                    }
                    continue;
                }
            };
            awaits_value = false;
            child.key = key.take().map(|key| key.text).unwrap_or_default();
            node.children.push(child);
        }
        // A comma at the end makes no hole, though whoever leaves holes may think that it does.
        let lacks_one = |side: &usize| [*side, side * side].contains(&(node.children.len() + 1));
        if has_holes && awaits_value && COMMON_SIDES.iter().any(lacks_one) {
            node.children.push(self.take(0));
        }
        if start.starts_with('{') && node.children.is_empty() {
            node.kind = ValueKind::Object;
        }
        node.is_json &= self.non_finite == non_finite;
        node.text = start[..start.len() - self.rest.len()].into();
        node
    }

    /// A string ends with its line, so that a lost quote costs one value.
    fn string(&mut self, quote: u8) -> Value<'a> {
        let (start, bytes) = (self.rest, self.rest.as_bytes());
        let mut stops = memchr::memchr3_iter(quote, b'\\', b'\n', bytes).skip(1);
        let mut escaped = 0;
        let end = stops.find(|&at| {
            let is_escaped = at == escaped && bytes[at] != b'\n';
            escaped = if bytes[at] == b'\\' && !is_escaped {
                at + 1
            } else {
                0
            };
            !is_escaped && bytes[at] != b'\\'
        });
        let end = end.unwrap_or(bytes.len());
        let mut node = self.take(end + usize::from(bytes.get(end) == Some(&quote)));
        (node.text, node.is_json) = (unescaped(&start[1..end], &node.text), false);
        node
    }
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || is_one_of(character, "[]{}()\"':,;=/\\|")
}

/// The text of a string, which is given both without and with its quotes.
fn unescaped<'a>(inner: &'a str, _quoted: &str) -> Cow<'a, str> {
    if !inner.contains('\\') {
        return inner.into();
    }
    #[cfg(feature = "json")]
    if let Ok(text) = serde_json::from_str::<String>(_quoted) {
        return text.into();
    }
    let escapes = [("\\n", "\n"), ("\\r", " "), ("\\t", " "), ("\\", "")];
    let unescape = |part: &str| {
        escapes
            .iter()
            .fold(part.to_owned(), |it, (a, b)| it.replace(a, b))
    };
    Vec::from_iter(inner.split("\\\\").map(unescape))
        .join("\\")
        .into()
}
