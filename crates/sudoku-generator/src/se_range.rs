//! A range of Sudoku Explainer ratings.

use std::fmt;
use std::str::FromStr;

use sudoku_logic::se::Score;

/// The ratings from one to another, both included.
///
/// It is parsed from `7.0-7.5`, from `7.2` for just that one, or from `9.0-` or `9.0+` for no top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeRange {
    pub(crate) low: Score,
    pub(crate) high: Score,
}

/// Text or numbers that are not an [`SeRange`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected ratings from 1.0 up with one decimal, the lower first, such as 7.0-7.5, 7.2 or 9.0+"
)]
#[non_exhaustive]
pub struct BadSeRange;

impl SeRange {
    /// The ratings from `low` to `high`, which have one decimal at most.
    pub fn new(low: f64, high: f64) -> Result<SeRange, BadSeRange> {
        format!("{low}-{high}").parse()
    }

    /// Its highest rating, unless it has no top.
    pub fn top(self) -> Option<Score> {
        Some(self.high).filter(|&high| high != Score::MAX)
    }

    /// Whether a rating is in it.
    pub fn contains(self, score: Score) -> bool {
        self.distance(score) == 0
    }

    /// Whether it is so high that the way to it leads through the ratings just below.
    pub(crate) fn needs_climb(self) -> bool {
        self.low >= Score::from_tenths(85)
    }

    /// How many tenths a rating lies outside it.
    pub(crate) fn distance(self, score: Score) -> u8 {
        score
            .tenths()
            .abs_diff(score.clamp(self.low, self.high).tenths())
    }
}

impl FromStr for SeRange {
    type Err = BadSeRange;

    fn from_str(text: &str) -> Result<SeRange, BadSeRange> {
        let (low, high) = text.split_once(['-', '–', '+']).unwrap_or((text, text));
        let high = if high.is_empty() {
            Ok(Score::MAX)
        } else {
            high.parse()
        };
        match (low.parse(), high) {
            (Ok(low), Ok(high)) if low <= high => Ok(SeRange { low, high }),
            _ => Err(BadSeRange),
        }
    }
}

impl fmt::Display for SeRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.high {
            high if high == self.low => write!(f, "{high}"),
            Score::MAX => write!(f, "{}+", self.low),
            high => write!(f, "{}-{high}", self.low),
        }
    }
}
