//! The characters that stand for digits.

use std::fmt;
use std::str::FromStr;

/// The characters that stand for the digits of a grid. A blank is always written `.`.
///
/// It is displayed and parsed as a range: `1-9A-P`, `0-F` or `A-Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Symbols {
    /// `1` to `9`, then `A` to `P`. Grids of numbers are written this way too.
    #[default]
    Standard,
    /// `0` to `9`, then letters: `0-F` at 16x16.
    FromZero,
    /// `A` to `Y`.
    Letters,
}

/// Text that names no [`Symbols`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 1-9A-P, 0-F or A-Y")]
#[non_exhaustive]
pub struct UnknownSymbols;

impl Symbols {
    /// The character of a digit, or `.` for 0.
    pub fn symbol(self, digit: u8) -> char {
        char::from(self.to_ascii()(digit))
    }

    /// Appends the characters of the cells of a grid, without allocating.
    #[inline]
    pub fn append(self, cells: &[u8], text: &mut Vec<u8>) {
        if self != Symbols::Standard || cells.len() != 81 {
            return text.extend(cells.iter().copied().map(self.to_ascii()));
        }
        // With a fixed length and no letters, this is a tenth of the instructions.
        let symbol = |cell: usize| b'0' + cells[cell] - 2 * u8::from(cells[cell] == 0);
        text.extend_from_slice(&std::array::from_fn::<_, 81, _>(symbol));
    }

    // Arithmetic on values chosen once vectorises, where a table or a match would not.
    #[inline]
    fn to_ascii(self) -> impl Fn(u8) -> u8 {
        let (first, before_letters) = match self {
            Symbols::Standard => (b'1', 9),
            Symbols::FromZero => (b'0', 10),
            Symbols::Letters => (b'A', u8::MAX),
        };
        move |digit| {
            let gap = u8::from(digit > before_letters) * (b'A' - b'9' - 1);
            let byte = digit.wrapping_add(first - 1 + gap);
            if digit == 0 { b'.' } else { byte }
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Symbols::Standard => "1-9A-P",
            Symbols::FromZero => "0-F",
            Symbols::Letters => "A-Y",
        })
    }
}

/// Also takes the range of a smaller grid (`1-G`, `A-P`).
impl FromStr for Symbols {
    type Err = UnknownSymbols;

    fn from_str(text: &str) -> Result<Symbols, UnknownSymbols> {
        let text = text.to_ascii_uppercase().replace("-9A-", "-");
        let is_named = |symbols: &Symbols| {
            // The web page's links spell every symbol out, as `123456`.
            let all = String::from_iter((1..=25).map(|digit| symbols.symbol(digit)));
            let range = |side: usize| format!("{}-{}", &all[..1], &all[side - 1..side]);
            (4..=25).any(|side| text == range(side) || text == all[..side])
        };
        let all = [Symbols::Standard, Symbols::FromZero, Symbols::Letters];
        all.into_iter().find(is_named).ok_or(UnknownSymbols)
    }
}
