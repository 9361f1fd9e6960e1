//! Gathers the text of one outermost value, a piece at a time, by following its brackets.
//!
//! It leaves out comments, and the brackets of calls. The rest is for a parser to judge.

use std::mem;

use crate::source::MAX_RECORD_BYTES;

pub const MAX_DEPTH: usize = 64;

/// Why the scanner stopped before the end of its input.
pub enum ScanEnd {
    /// The outermost bracket was closed.
    Closed,
    TooLong,
    TooDeep,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ScanState {
    #[default]
    Between,
    Quoted(u8),
    Escaped(u8),
    LineComment,
    BlockComment,
}

/// An open bracket. Its offsets are into the gathered text.
struct Bracket {
    closer: u8,
    line: u64,
    start: usize,
    /// Where its last finished element ends, or else where its first starts.
    finished: usize,
}

/// The finished elements of an open list, with the brackets around them closed.
pub struct ListPart {
    pub text: Vec<u8>,
    pub is_outermost_list: bool,
    depth: usize,
}

#[derive(Default)]
pub struct Scanner {
    text: Vec<u8>,
    open: Vec<Bracket>,
    state: ScanState,
    previous: u8,
    /// The last byte of this line that is not white space.
    last_visible: u8,
    first_line: u64,
    /// A part was removed before the comma that ends it had come.
    awaits_comma: bool,
}

impl Scanner {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.is_in_comment()
    }

    pub fn is_in_comment(&self) -> bool {
        self.state == ScanState::BlockComment
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// The line on which the gathered text starts.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The bracket that should come next, and the line of the one that it would close.
    pub fn missing_closer(&self) -> Option<(char, u64)> {
        let bracket = self.open.last()?;
        Some((bracket.closer.into(), bracket.line))
    }

    /// Whether the innermost bracket is a list whose first element starts like this.
    pub fn lists_values_that_open_with(&self, opening: &str) -> bool {
        self.open.last().is_some_and(|list| {
            let elements = self.text[list.start + 1..].trim_ascii_start();
            list.closer == b']'
                && list.finished > list.start + 1
                && elements.starts_with(opening.as_bytes())
        })
    }

    /// Takes bytes from the front of `input` until there is something for the caller to do.
    pub fn scan(&mut self, input: &mut &[u8], line: u64) -> Option<ScanEnd> {
        while let Some(&byte) = input.split_off_first() {
            let previous = mem::replace(&mut self.previous, byte);
            let state = self.state;
            self.state = match (state, byte) {
                (ScanState::Between, _) => self.state_after(previous, byte),
                (ScanState::BlockComment, b'/') if previous == b'*' => ScanState::Between,
                // A string ends with its line, so that a lost quote costs one record.
                (ScanState::LineComment | ScanState::Quoted(_) | ScanState::Escaped(_), b'\n') => {
                    ScanState::Between
                }
                (ScanState::Quoted(quote), _) if byte == quote => ScanState::Between,
                (ScanState::Quoted(quote), b'\\') => ScanState::Escaped(quote),
                (ScanState::Escaped(quote), _) => ScanState::Quoted(quote),
                _ => state,
            };
            if byte != b' ' && byte != b'\t' {
                self.last_visible = byte;
            }
            let is_comment =
                |state| matches!(state, ScanState::LineComment | ScanState::BlockComment);
            if (state, self.state) == (ScanState::Between, ScanState::Between) {
                if let Some(stop) = self.push_between(previous, byte, line) {
                    return Some(stop);
                }
            } else if state == ScanState::Between && is_comment(self.state) {
                self.text.pop_if(|last| *last == b'/');
            } else if !self.open.is_empty() && (byte == b'\n' || !is_comment(state)) {
                self.text.push(byte);
            }
            if self.text.len() > MAX_RECORD_BYTES {
                return Some(ScanEnd::TooLong);
            }
        }
        None
    }

    fn state_after(&self, previous: u8, byte: u8) -> ScanState {
        match (previous, byte) {
            (_, b'"' | b'\'') => ScanState::Quoted(byte),
            (_, b'#') | (b'/', b'/') => ScanState::LineComment,
            (b'/', b'*') => ScanState::BlockComment,
            // It starts a comment in MiniZinc and MATLAB, and is an operator in `i % 9`.
            (_, b'%') if !matches!(self.last_visible, b'A'..=b'Z' | b'a'..=b'z' | b')' | b']') => {
                ScanState::LineComment
            }
            _ => ScanState::Between,
        }
    }

    fn push_between(&mut self, previous: u8, byte: u8, line: u64) -> Option<ScanEnd> {
        if !byte.is_ascii_whitespace() && mem::take(&mut self.awaits_comma) && byte == b',' {
            return None;
        }
        let is_call = previous.is_ascii_alphanumeric() || previous == b'!';
        let closer = match byte {
            b'[' => Some(b']'),
            b'{' => Some(b'}'),
            b'(' if !is_call => Some(b')'),
            _ => None,
        };
        if is_call && matches!(byte, b'(' | b'[') {
            // The name in `array(` or `vec![` is no value.
            let is_in_name = |last: &mut u8| last.is_ascii_alphanumeric() || b"_.!".contains(last);
            while self.text.pop_if(is_in_name).is_some() {}
        }
        let start = self.text.len();
        if let Some(closer) = closer {
            if self.open.len() == MAX_DEPTH {
                return Some(ScanEnd::TooDeep);
            }
            if self.open.is_empty() {
                self.first_line = line;
            }
            self.open.push(Bracket {
                closer,
                line,
                start,
                finished: start + 1,
            });
        } else if self.open.pop_if(|bracket| bracket.closer == byte).is_some() {
            self.text.push(byte);
            let Some(outer) = self.open.last_mut() else {
                return Some(ScanEnd::Closed);
            };
            outer.finished = start + 1;
            return None;
        } else if b"()]}".contains(&byte) {
            return None;
        }
        let innermost = self.open.last_mut()?;
        if byte == b',' {
            innermost.finished = start;
        }
        self.text.push(byte);
        None
    }

    pub fn take_value(&mut self) -> Vec<u8> {
        mem::take(&mut self.text)
    }

    /// The finished elements of the outermost list, or else of the bracket that has most of them.
    pub fn finished_part(&self) -> Option<ListPart> {
        let finished = |depth: &usize| self.open[*depth].finished - self.open[*depth].start - 1;
        let is_outermost_list = self.open.first()?.closer == b']' && finished(&0) > 0;
        let depths = (0..self.open.len()).filter(|&depth| depth == 0 || !is_outermost_list);
        let depth = depths.max_by_key(finished).filter(|it| finished(it) > 0)?;
        let mut text = self.text[..self.open[depth].finished].to_vec();
        text.extend(self.open[..=depth].iter().rev().map(|it| it.closer));
        Some(ListPart {
            text,
            is_outermost_list,
            depth,
        })
    }

    /// Forgets a part, and keeps the brackets and keys that lead to the rest of its list.
    pub fn remove(&mut self, part: &ListPart) {
        self.awaits_comma = self.text[self.open[part.depth].finished..]
            .trim_ascii()
            .is_empty();
        for bracket in 0..=part.depth {
            let (start, finished) = (self.open[bracket].start, self.open[bracket].finished);
            let is_separator = |byte: &&u8| b", \t\r\n".contains(byte);
            let separators = self.text[finished..].iter().take_while(is_separator);
            let removed = self.text.drain(start + 1..finished + separators.count());
            let length = removed.len();
            self.first_line += removed.filter(|&byte| byte == b'\n').count() as u64;
            self.open[bracket].finished = start + 1;
            for inner in &mut self.open[bracket + 1..] {
                (inner.start, inner.finished) = (inner.start - length, inner.finished - length);
            }
        }
    }
}
