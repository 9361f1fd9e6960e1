//! A parsed value, whichever language it was written in.

use std::borrow::Cow;

pub struct Node<'a> {
    pub line: u64,
    /// Its key in an object, or nothing.
    pub key: Cow<'a, str>,
    /// A string without its quotes and escapes, or else the value as it was written.
    pub text: Cow<'a, str>,
    pub kind: Kind,
    /// The elements of a list or the members of an object.
    pub children: Vec<Node<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scalar,
    List,
    Object,
}

impl<'a> Node<'a> {
    pub fn new(kind: Kind, text: impl Into<Cow<'a, str>>, line: u64) -> Node<'a> {
        Node {
            line,
            key: "".into(),
            text: text.into(),
            kind,
            children: Vec::new(),
        }
    }

    /// The first member with one of these keys, in either case.
    pub fn member(&self, keys: &[&str]) -> Option<&Node<'a>> {
        let has_key = |child: &&Node| keys.iter().any(|key| key.eq_ignore_ascii_case(&child.key));
        self.children.iter().find(has_key)
    }

    /// Whether it is anything but false, zero, null or empty.
    pub fn is_set(&self) -> bool {
        match self.kind {
            Kind::Scalar => !matches!(&*self.text, "" | "0" | "false" | "False" | "null" | "None"),
            _ => !self.children.is_empty(),
        }
    }
}

/// The text of an outermost value, and where its lines start.
pub struct Document<'a> {
    pub text: &'a str,
    first_line: u64,
    newlines: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, first_line: u64) -> Document<'a> {
        let newlines = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Document {
            text,
            first_line,
            newlines,
        }
    }

    /// The line on which a slice of the text starts.
    pub fn line_of(&self, slice: &str) -> u64 {
        let offset = slice.as_ptr().addr() - self.text.as_ptr().addr();
        self.first_line + self.newlines.partition_point(|&newline| newline < offset) as u64
    }
}
