//! The replies in a kept field: under a path of keys, and one for each sample of a list.

use std::borrow::Cow;

use sudoku_core::Shape;

use super::node::{Value, ValueKind};
use super::parser;
use crate::content::cells::as_character;
use crate::content::columns::{is_answer_name, is_puzzle_name};
use crate::content::text::is_listed;
use crate::formats::grid::row::GridRow;

/// Whether a text starts with words in brackets, and so is a reply and no list.
pub fn opens_words(text: &str) -> bool {
    let first = text
        .strip_prefix('[')
        .and_then(|it| it.split(|c: char| !c.is_alphabetic()).next());
    !matches!(first, None | Some("" | "null" | "None"))
}

/// Calls `visit` with the list or the object in a field, in JSON or as pandas writes it in CSV.
fn with_value<T>(field: &[u8], visit: impl FnOnce(&Value) -> T) -> Option<T> {
    let is_container = matches!(field, [b'[', .., b']'] | [b'{', .., b'}']);
    let text = str::from_utf8(field)
        .ok()
        .filter(|it| is_container && !opens_words(it))?;
    let node = parser::parse(text, 1, false);
    // A reply such as `[draft] … [final]` only starts like a list.
    (node.text.len() == text.len()).then(|| visit(&node))
}

/// The paths of keys that lead to the values inside a field, such as `.doc.puzzle`. A field with
/// no keys in it has the empty path, and a list may repeat one. The messages of a chat are keyed by who speaks.
pub fn paths_in(field: &[u8]) -> Vec<String> {
    fn paths(node: &Value, path: String) -> Vec<String> {
        let inner = |(key, child)| paths(child, format!("{path}.{key}"));
        let inner = Vec::from_iter(keyed_children(node).into_iter().flat_map(inner));
        if inner.is_empty() { vec![path] } else { inner }
    }
    with_value(field, |node| paths(node, String::new())).unwrap_or(vec![String::new()])
}

/// The members of an object, or of the objects in a list.
fn keyed_children<'n, 'a>(node: &'n Value<'a>) -> Vec<(&'n str, &'n Value<'a>)> {
    let is_row = |it: &Value| it.key.ends_with(char::is_numeric) && it.key.starts_with(['r', 'R']);
    match (node.kind, node.messages()) {
        // An earlier turn answers an example.
        (_, Some(mut messages)) => {
            let last = messages
                .iter()
                .rposition(|it| is_listed("user human", it.0));
            messages.split_off(last.unwrap_or(0))
        }
        (ValueKind::List, _) => {
            let parts = node.children.iter().filter(|it| !is_reasoning(it));
            parts.flat_map(keyed_children).collect()
        }
        _ if node.children.iter().all(is_row) => Vec::new(),
        _ => node.children.iter().map(|it| (&*it.key, it)).collect(),
    }
}

/// The replies at one of a field's [paths](paths_in), to a puzzle of this shape.
///
/// There is at least one, and one that is missing is empty. A list has one for each element,
/// unless its elements are the rows or the cells of a grid.
///
/// ```
/// let field = br#"[{"text": "no"}, null, {"text": [[1, 2, 3, 4], [3, 4, 1, 2]]}]"#;
/// let replies = sudoku_formats::replies_at(field, ".text", "2x2".parse()?);
/// assert_eq!(replies, [&b"no"[..], b"", b"[[1, 2, 3, 4], [3, 4, 1, 2]]"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replies_at<'a>(field: &'a [u8], path: &str, shape: Shape) -> Vec<Cow<'a, [u8]>> {
    let mut replies = Vec::new();
    let collect = |node: &Value| collect_replies(node, path, shape, &mut replies);
    match with_value(field, collect) {
        Some(()) => replies.into_iter().map(Cow::Owned).collect(),
        None => vec![Cow::Borrowed(if path.is_empty() { field } else { b"" })],
    }
}

fn collect_replies(node: &Value, path: &str, shape: Shape, replies: &mut Vec<Vec<u8>>) {
    let is_null = |node: &Value| matches!(&*node.text, "null" | "None" | "[]");
    let is_samples = node.kind == ValueKind::List
        && node.messages().is_none()
        && !is_null(node)
        && !node.children.is_empty()
        && !(path.is_empty() && is_grid(node, shape));
    if is_samples && is_one_message(node) {
        let mut parts = Vec::new();
        for part in node.children.iter().filter(|it| !is_reasoning(it)) {
            collect_replies(part, path, shape, &mut parts);
        }
        parts.retain(|it| !it.is_empty());
        replies.push(parts.join(&b'\n'));
    } else if is_samples {
        let count = replies.len();
        for sample in &node.children {
            collect_replies(sample, path, shape, replies);
            // Most events of a trace are no calls of the model.
            replies.pop_if(|it| it.is_empty() && sample.member(&["event"]).is_some());
        }
        replies.resize(replies.len().max(count + 1), Vec::new());
    } else if path.is_empty() {
        replies.push(if is_null(node) { "" } else { &node.text }.into());
    } else {
        // Of several turns of a chat, the last is the reply.
        let mut keyed = keyed_children(node).into_iter().rev();
        match keyed.find_map(|(key, child)| Some((child, after_key(path, key)?))) {
            Some((child, rest)) => collect_replies(child, rest, shape, replies),
            None => replies.push(Vec::new()),
        }
    }
}

/// Whether a list is the parts of one reply, as the services of language models write them.
fn is_one_message(list: &Value) -> bool {
    let is_part = |it: &Value| is_reasoning(it) || has_type(it, "text output_text");
    list.key == "parts" || list.children.iter().any(is_part)
}

pub fn is_reasoning(part: &Value) -> bool {
    let is_thought = || {
        part.member(&["thought"])
            .is_some_and(|it| it.text == "true")
    };
    // A data set may give its rows such a type too.
    (has_type(part, "thinking redacted_thinking reasoning") || is_thought())
        && !part
            .keys()
            .any(|it| is_puzzle_name(it) || is_answer_name(it))
}

fn has_type(part: &Value, types: &str) -> bool {
    part.member(&["type"])
        .is_some_and(|it| is_listed(types, &it.text))
}

fn after_key<'p>(path: &'p str, key: &str) -> Option<&'p str> {
    let rest = path.strip_prefix('.')?.strip_prefix(key)?;
    (rest.is_empty() || rest.starts_with('.')).then_some(rest)
}

/// Whether most of a list is rows or cells, however damaged the grid that they make.
pub fn is_grid(list: &Value, shape: Shape) -> bool {
    let widest = shape.side() + 2;
    let is_cell = |it: &Value| {
        it.kind == ValueKind::Scalar && as_character(&it.text, Shape::MAX_SIDE).is_some()
    };
    let is_part = |part: &&Value| match part.kind {
        ValueKind::Scalar => {
            is_cell(part) || GridRow::read(&part.text, 0).is_some_and(|it| it.width() <= widest)
        }
        _ => (2..=widest).contains(&part.children.len()) && part.children.iter().all(is_cell),
    };
    let parts = list.children.iter().filter(|it| it.is_set());
    let is_all_cells = list.children.len() == shape.cells() && list.children.iter().all(is_cell);
    let count = parts.clone().filter(is_part).count();
    // A few numbers beside a reply are its id or its time.
    let has_reply = count + 1 < shape.side()
        && parts
            .clone()
            .any(|it| it.text.len() >= shape.cells() && !is_part(&it));
    is_all_cells || (2 * count > parts.count() && !has_reply)
}
