//! The built-in corpora, compiled into whatever uses them. Each is a `#` comment, then a puzzle a line,
//! which its solution may follow. A variant is a line of ISS text.
//!
//! They are fixed data, made by our generator; see the README beside them.
//!
//! ```
//! let hard = sudoku_datasets::text("hard").unwrap();
//! assert_eq!(hard.lines().nth(1).unwrap().len(), 81);
//! ```

// The lists are statics, since each use of a constant may put another copy in the binary.
macro_rules! corpora {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $name, ".txt")))),*]
    };
}

/// Each corpus of classic puzzles, which the default benchmark runs: its name, and the text of its file.
pub static BUILT_IN: &[(&str, &str)] = corpora![
    "easy",
    "minimal",
    "hard",
    "several-solutions",
    "no-solution",
    "4x4",
    "6x6",
    "12x12",
    "16x16",
    "25x25"
];

/// The corpora of variants, which are run only by name.
pub static VARIANTS: &[(&str, &str)] = corpora!["killer", "killer-hard", "jigsaw", "lines"];

/// The name of every corpus.
pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().chain(VARIANTS).map(|&(name, _)| name)
}

/// The puzzles of the corpus of this name, without their solutions. There are none if it is unknown.
pub fn puzzles(name: &str) -> impl Iterator<Item = &'static str> + Clone + use<> {
    let lines = text(name).unwrap_or_default().lines().skip(1);
    lines.flat_map(|line| line.split(' ').next())
}

/// The text of the corpus of this name.
pub fn text(name: &str) -> Option<&'static str> {
    let (_, text) = BUILT_IN
        .iter()
        .chain(VARIANTS)
        .find(|(known, _)| *known == name)?;
    Some(text)
}
