//! What the array literals of C, Java, Python, JavaScript and MiniZinc have in common.

use super::node::{Document, Value, ValueKind};
use super::scanner::MAX_DEPTH;
use crate::content::expect::COMMON_SIDES;
use crate::content::text::is_one_of;

/// Parses a value from the scanner, which has no comments. Any text gives some value.
pub fn parse<'a>(document: &Document<'a>) -> Value<'a> {
    let mut rest = document.text;
    container(&mut rest, document, 1)
}

/// Parses from the bracket at the start of `rest` to the one that closes it.
fn container<'a>(rest: &mut &'a str, document: &Document<'a>, depth: usize) -> Value<'a> {
    let start = *rest;
    let mut children: Vec<Value> = Vec::new();
    let (mut key, mut awaits_value, mut has_holes, mut has_keys) = (None, true, false, false);
    let scalar = |text: &'a str| Value::scalar(text, document.line_of(text));
    *rest = &rest[1..];
    while let Some(character) = rest.chars().next() {
        let mut child = match character {
            '[' | '{' | '(' if depth < MAX_DEPTH => container(rest, document, depth + 1),
            '"' | '\'' => string(rest, character, document),
            _ if !is_punctuation(character) => {
                let (word, after) = rest.split_at(rest.find(is_punctuation).unwrap_or(rest.len()));
                *rest = after;
                scalar(word)
            }
            _ => {
                *rest = &rest[character.len_utf8()..];
                match character {
                    ']' | '}' | ')' => break,
                    ':' if start.starts_with('{') && key.is_none() => {
                        key = children.pop_if(|last| last.kind == ValueKind::Scalar);
                        has_keys = true;
                    }
                    // JavaScript leaves a hole in `[5,,3]`.
                    ',' if awaits_value && start.starts_with('[') => {
                        children.push(scalar(&rest[..0]));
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
        children.push(child);
    }
    // A comma at the end makes no hole, though whoever leaves holes may think that it does.
    let lacks_one = |side: &usize| [*side, side * side].contains(&(children.len() + 1));
    if has_holes && awaits_value && COMMON_SIDES.iter().any(lacks_one) {
        children.push(scalar(&rest[..0]));
    }
    let is_object = has_keys || (start.starts_with('{') && children.is_empty());
    let text = &start[..start.len() - rest.len()];
    Value::container(text, children, is_object, document.line_of(start))
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || is_one_of(character, "[]{}()\"':,;=/\\|")
}

fn string<'a>(rest: &mut &'a str, quote: char, document: &Document<'a>) -> Value<'a> {
    let (line, mut text) = (document.line_of(rest), String::new());
    let mut characters = rest[1..].chars();
    while let Some(character) = characters.next().filter(|&c| c != quote && c != '\n') {
        let escaped = (character == '\\').then(|| characters.next());
        text.push(match escaped.flatten() {
            Some('n') => '\n',
            Some('r' | 't') => ' ',
            escaped => escaped.unwrap_or(character),
        });
    }
    *rest = characters.as_str();
    Value::scalar(text, line)
}
