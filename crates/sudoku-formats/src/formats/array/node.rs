//! A parsed value, whichever language it was written in.

use std::borrow::Cow;

use crate::content::variants::Role;

#[derive(Default)]
pub struct Value<'a> {
    pub line: u64,
    /// Its key in an object, or nothing.
    pub key: Cow<'a, str>,
    /// A string without its quotes and escapes, or else the value as it was written.
    pub text: Cow<'a, str>,
    pub kind: ValueKind,
    /// For a list or an object, its level. The outermost has 1.
    pub depth: usize,
    /// Whether its text is a JSON value, which that of a string is not.
    pub is_json: bool,
    /// The elements of a list or the members of an object.
    pub children: Vec<Value<'a>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ValueKind {
    #[default]
    Scalar,
    List,
    Object,
}

impl<'a> Value<'a> {
    /// The first member with one of these keys, in either case.
    pub fn member(&self, keys: &[&str]) -> Option<&Value<'a>> {
        let has_key = |child: &&Value| keys.iter().any(|key| key.eq_ignore_ascii_case(&child.key));
        self.children.iter().find(has_key)
    }

    /// What to call the variant rules that it states under a name, itself or in members of its own.
    pub fn stated_rules(&self, name: &str, holds_puzzles: bool) -> Vec<String> {
        // A field that is not set states nothing, whatever its name.
        if !self.has_value() {
            return Vec::new();
        }
        match Role::of(name) {
            // Each of its puzzles has been judged by the members beside it.
            Role::Other if holds_puzzles => Vec::new(),
            Role::Other if self.kind == ValueKind::Object => {
                let inner = self
                    .children
                    .iter()
                    .map(|it| it.stated_rules(&it.key, false));
                let inner = Some(Vec::from_iter(inner.flatten())).filter(|it| !it.is_empty());
                inner.unwrap_or_else(|| Role::Other.rules_in(name, &self.text))
            }
            role => role.rules_in(name, &self.text),
        }
    }

    pub fn nests_past(&self, depth: usize) -> bool {
        self.depth > depth || self.children.iter().any(|it| it.nests_past(depth))
    }

    /// Whether it is set, or anything inside it is.
    fn has_value(&self) -> bool {
        (self.kind == ValueKind::Scalar && self.is_set())
            || self.children.iter().any(Value::has_value)
    }

    /// If it is a list of messages to or from a language model: who speaks in each, and what they say.
    pub fn messages(&self) -> Option<Vec<(&str, &Value<'a>)>> {
        let is_list = self.kind == ValueKind::List && !self.children.is_empty();
        let messages = is_list.then_some(&self.children)?.iter().map(|message| {
            let role = match message.member(&["role", "from"]).map(|it| &*it.text) {
                Some("gpt" | "model" | "BOT") => "assistant",
                Some("HUMAN") => "user",
                Some("SYSTEM") => "system",
                Some(role) => role,
                None => message.keys().eq(["parts"]).then_some("user")?,
            };
            // A table's row may have a `role` and a `prompt` too, among other keys.
            let prompt = message
                .member(&["prompt"])
                .filter(|_| message.children.len() == 2);
            Some((
                role,
                message.member(&["content", "value", "parts"]).or(prompt)?,
            ))
        });
        messages.collect()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.children.iter().map(|child| &*child.key)
    }

    /// The texts of its elements.
    pub fn texts(&self) -> Vec<&str> {
        self.children.iter().map(|child| &*child.text).collect()
    }

    /// Whether it is anything but false, zero, null or empty.
    pub fn is_set(&self) -> bool {
        match self.kind {
            ValueKind::Scalar => {
                !matches!(&*self.text, "" | "0" | "false" | "False" | "null" | "None")
            }
            _ => !self.children.is_empty(),
        }
    }
}
