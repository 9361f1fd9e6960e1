//! What the array literals of C, Java, Python, JavaScript and MiniZinc have in common.

use super::node::{Document, Kind, Node};
use super::scanner::MAX_DEPTH;
use crate::content::expect::COMMON_SIDES;
use crate::content::text::is_one_of;

/// Parses a value from the scanner, which has no comments. Any text gives some value.
pub fn parse<'a>(document: &Document<'a>) -> Node<'a> {
    let mut rest = document.text;
    container(&mut rest, document, 1)
}

/// Parses from the bracket at the start of `rest` to the one that closes it.
fn container<'a>(rest: &mut &'a str, document: &Document<'a>, depth: usize) -> Node<'a> {
    let start = *rest;
    let mut node = Node::new(Kind::List, "", document.line_of(start));
    let (mut key, mut awaits_value, mut has_holes) = (None, true, false);
    let hole = |rest| Node::new(Kind::Scalar, "", document.line_of(rest));
    *rest = &rest[1..];
    while let Some(character) = rest.chars().next() {
        let child = match character {
            '[' | '{' | '(' if depth < MAX_DEPTH => container(rest, document, depth + 1),
            '"' | '\'' => string(rest, character, document),
            _ if !is_punctuation(character) => {
                let (word, after) = rest.split_at(rest.find(is_punctuation).unwrap_or(rest.len()));
                *rest = after;
                Node::new(Kind::Scalar, word, document.line_of(word))
            }
            _ => {
                *rest = &rest[character.len_utf8()..];
                match character {
                    ']' | '}' | ')' => break,
                    ':' if start.starts_with('{') && key.is_none() => {
                        key = node
                            .children
                            .pop_if(|last| last.kind == Kind::Scalar)
                            .map(|last| last.text);
                        node.kind = Kind::Object;
                    }
                    // JavaScript leaves a hole in `[5,,3]`.
                    ',' if awaits_value && start.starts_with('[') => {
                        node.children.push(hole(rest));
                        has_holes = true;
                    }
                    ',' => awaits_value = true,
                    _ => {}
                }
                continue;
            }
        };
        awaits_value = false;
        node.children.push(Node {
            key: key.take().unwrap_or_default(),
            ..child
        });
    }
    if start.starts_with('{') && node.children.is_empty() {
        node.kind = Kind::Object;
    }
    // A comma at the end makes no hole, though whoever leaves holes may think that it does.
    let lacks_one = |side: &usize| [*side, side * side].contains(&(node.children.len() + 1));
    if has_holes && awaits_value && COMMON_SIDES.iter().any(lacks_one) {
        node.children.push(hole(rest));
    }
    Node {
        text: start[..start.len() - rest.len()].into(),
        ..node
    }
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || is_one_of(character, "[]{}()\"':,;=/\\|")
}

fn string<'a>(rest: &mut &'a str, quote: char, document: &Document<'a>) -> Node<'a> {
    let (line, mut text, mut characters) =
        (document.line_of(rest), String::new(), rest[1..].chars());
    while let Some(character) = characters
        .next()
        .filter(|&next| next != quote && next != '\n')
    {
        text.push(
            match (character == '\\').then(|| characters.next()).flatten() {
                Some('n') => '\n',
                Some('r' | 't') => ' ',
                escaped => escaped.unwrap_or(character),
            },
        );
    }
    *rest = characters.as_str();
    Node::new(Kind::Scalar, text, line)
}
