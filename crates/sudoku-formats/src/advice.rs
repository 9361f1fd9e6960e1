//! The option that would settle a doubtful record, for each front end to word in its own terms.

use std::fmt;

use sudoku_core::Shape;

/// A field of [`ReadOptions`](crate::ReadOptions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// `shape`, which the command calls `--box`.
    Shape,
    /// `symbols`.
    Symbols,
    /// `column`.
    Column,
    /// `ignore_drawings`.
    IgnoreDrawings,
    /// `format`, which the command calls `--input-format`.
    Format,
}

/// The part of a message that recommends an option. It is displayed with the command's flags.
///
/// ```
/// use sudoku_formats::Advice;
///
/// let advice = Advice::Boxes("3x2".parse()?);
/// let message = format!("duplicate 2 in box 1; {advice}");
/// assert_eq!(advice.strip_from(&message), "duplicate 2 in box 1");
/// assert_eq!(
///     advice.reword(&message, |_, value| format!("box={:?}", value.unwrap())),
///     "duplicate 2 in box 1; if its boxes are 3x2, pass box=\"3x2\""
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The givens would not clash in boxes of this shape.
    Boxes(Shape),
    /// 64 digits among 9x9s are one that lost its leading zeros, or an 8x8.
    EightByEight,
    /// 16 lines of 16 cells are one 16x16, or sixteen 4x4s.
    OneLargeOrManySmall,
    /// In a grid of this side, 0 is a digit or a second sign for a blank.
    ZeroIsDigitOrBlank(usize),
    /// A 16x16 may be written in `0-F`.
    Hexadecimal,
    /// The grid may be written in other symbols.
    OtherSymbols,
    /// The puzzle may be under another key of a JSON object.
    OtherKey,
    /// The drawings of a variant may be only decoration.
    IgnoreDrawings,
    /// Lines of ISS text may be a puzzle each.
    PuzzleOnEachLine,
}

impl Advice {
    /// The option that it recommends.
    pub fn setting(self) -> Setting {
        match self {
            Advice::Boxes(_) | Advice::EightByEight | Advice::OneLargeOrManySmall => Setting::Shape,
            Advice::OtherKey => Setting::Column,
            Advice::IgnoreDrawings => Setting::IgnoreDrawings,
            Advice::PuzzleOnEachLine => Setting::Format,
            _ => Setting::Symbols,
        }
    }

    /// The advice in words. `spell` writes an option, with its value if there is one.
    pub fn worded(self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let set = |value: &str| spell(self.setting(), Some(value));
        match self {
            Advice::Boxes(shape) => {
                format!("if its boxes are {shape}, pass {}", set(&shape.to_string()))
            }
            Advice::EightByEight => format!("if it is an 8x8, pass {}", set("2x4")),
            Advice::OneLargeOrManySmall => {
                let [one, many] = ["4x4", "2x2"].map(set);
                format!("pass {one} if they are one 16x16, or {many} if each is a 4x4")
            }
            Advice::ZeroIsDigitOrBlank(side) => {
                let digit = set(&format!("0-{}", side.saturating_sub(1)));
                let blank = set(&format!("1-{side}"));
                format!("pass {digit} if 0 is a digit, or {blank} if both are blanks")
            }
            Advice::Hexadecimal => format!("for 0-F, pass {}", set("0-F")),
            Advice::OtherSymbols => spell(Setting::Symbols, None) + " chooses other symbols",
            Advice::OtherKey => spell(Setting::Column, None) + " names its key",
            Advice::IgnoreDrawings => {
                spell(Setting::IgnoreDrawings, None) + " reads it without them"
            }
            Advice::PuzzleOnEachLine => format!("if each line is a puzzle, pass {}", set("lines")),
        }
    }

    /// A message that holds this advice, with its options written by `spell` instead of as flags.
    pub fn reword(self, message: &str, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        message.replace(&self.to_string(), &self.worded(spell))
    }

    /// A message that holds this advice, without it.
    pub fn strip_from(self, message: &str) -> String {
        message.replace(&self.append_to(""), "")
    }

    pub(crate) fn append_to(self, cause: &str) -> String {
        match self {
            Advice::OneLargeOrManySmall | Advice::ZeroIsDigitOrBlank(_) => {
                format!("{cause}: {self}")
            }
            _ => format!("{cause}; {self}"),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting, value| {
            let flag = match setting {
                Setting::Shape => "--box",
                Setting::Symbols => "--symbols",
                Setting::Column => "--column",
                Setting::IgnoreDrawings => "--ignore-drawings",
                Setting::Format => "--input-format",
            };
            value.map_or(flag.to_owned(), |value| format!("{flag} {value}"))
        }))
    }
}
