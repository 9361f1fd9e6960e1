//! What CSV columns and JSON keys are called.

/// Where a table has several of these, the one that comes first here is taken.
const PUZZLE_NAMES: [&str; 13] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "mission",
    "unsolved",
    "sudoku",
    "board",
    "grid",
    "input",
];
const SOLUTION_NAMES: [&str; 7] = [
    "solution",
    "answer",
    "solutions",
    "answers",
    "solved",
    "output",
    "target",
];

fn rank(names: &[&str], name: &str) -> Option<usize> {
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
}

/// How surely a name stands for the puzzle: the lower the surer.
pub fn puzzle_rank(name: &str) -> Option<usize> {
    rank(&PUZZLE_NAMES, name)
}

/// How surely a name stands for the solution: the lower the surer.
pub fn solution_rank(name: &str) -> Option<usize> {
    let has_word = name.to_ascii_lowercase().contains("solution");
    rank(&SOLUTION_NAMES, name).or(has_word.then_some(SOLUTION_NAMES.len()))
}
