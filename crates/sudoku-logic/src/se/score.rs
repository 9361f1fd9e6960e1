//! A number on the scale.

use std::fmt;
use std::str::FromStr;

/// A number on the Sudoku Explainer scale. It is displayed and parsed as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(pub(crate) u8);

impl Score {
    /// Above the score of any step, so that as a ceiling it stops nothing.
    pub const MAX: Score = Score(200);

    /// The score of this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Score {
        Score(tenths)
    }

    /// The score in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// This base, plus 0.1 for each threshold that a chain's complexity exceeds.
    pub(crate) fn with_length(self, complexity: u32) -> Score {
        Score(self.0 + thresholds().take_while(|&it| complexity > it).count() as u8)
    }

    /// The highest complexity with which a chain on this base scores at most `score`, or 0.
    pub(crate) fn longest_within(self, score: Score) -> u32 {
        let tenths = score.0.checked_sub(self.0);
        tenths.map_or(0, |it| thresholds().nth(it.into()).unwrap_or(u32::MAX))
    }
}

/// 6, 8, 10, 14, 18, 26 and so on: two more than each power of two, and than 1.5 times each.
fn thresholds() -> impl Iterator<Item = u32> {
    (2..30).flat_map(|power| [2 + (1 << power), 2 + (3 << power) / 2])
}

impl From<Score> for f64 {
    fn from(score: Score) -> f64 {
        f64::from(score.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Text that is not a [`Score`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rating: expected a number from 1.0 to 20.0, with one decimal at most")]
pub struct BadScore(String);

impl FromStr for Score {
    type Err = BadScore;

    fn from_str(text: &str) -> Result<Score, BadScore> {
        let tenths = text.trim().parse::<f64>().map_or(0.0, |it| it * 10.0);
        let is_whole = (tenths - tenths.round()).abs() < 1e-6;
        match is_whole && (10.0..=200.0).contains(&tenths) {
            true => Ok(Score(tenths.round() as u8)),
            false => Err(BadScore(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_above_each_threshold() {
        for (tenths, longest) in (70..).zip([6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194]) {
            assert_eq!(Score(70).with_length(longest), Score(tenths));
            assert_eq!(Score(70).with_length(longest + 1), Score(tenths + 1));
            assert_eq!(Score(70).longest_within(Score(tenths)), longest);
        }
    }

    #[test]
    fn scores_round_trip_and_other_text_is_refused() {
        for tenths in 10..=200 {
            assert_eq!(Score(tenths).to_string().parse(), Ok(Score(tenths)));
        }
        assert_eq!("9".parse(), Ok(Score(90)));
        for text in ["", "7.25", "0.9", "72", "-7", "nan", "inf", "hard"] {
            assert!(text.parse::<Score>().is_err(), "{text}");
        }
    }
}
