//! Which column of a table, or key of an object, holds the puzzle and which its solution.

use super::text::{is_listed, is_number, place_in, words};

/// Where a record has several of these, the one that comes first here is taken.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question questions problem mission unsolved \
                            sudoku board grid input";
const SOLUTION_NAMES: &str = "solution answer solutions answers solved output target ground_truth";
/// A name with one of these words stands for somebody's attempt at the solution.
const PREDICTION_WORDS: &str = "prediction predictions predict predicted pred preds response responses \
                                reply replies completion completions resp resps generations \
                                attempt attempts guess assistant";
/// One of these words makes it the answer key instead, as in `expected_response`.
pub const KEY_WORDS: &str = "expected gold golden reference ref target ground truth groundtruth gt true \
                         correct ideal oracle desired";
/// A name that ends in one of these words stands for the text that poses the puzzle.
const PROMPT_WORDS: &str = "prompt prompts instruction query question puzzle problem input";

/// A grid under a name with one of these words is shown to a model, and is not its task.
pub const EXAMPLE_WORDS: &str = "system example examples fewshot shot shots demos demonstrations";

const LABEL_WORDS: &str = "id uuid index idx number name title author source url link date time \
    timestamp ts created updated seed split tag tags category type kind size box verdict note notes comment comments \
    hash filter system task dataset version reason status license role variant original canonical \
    key recordid object fingerprint format prefill prefix ids at by";
const ID_WORDS: &str = "id uuid index idx seed hash time timestamp ts created at";
const CONTEXT_WORDS: &str = "rules before after user";
/// The reader calls a column with no name `column1`.
const MEASURE_WORDS: &str = "column is has n num no count total score rank weight fold year \
    length len size ms sec seconds latency duration elapsed tokens cost temperature epoch step \
    reward accuracy correct valid unique held meta metadata info stats doc singles pairs \
    triples intersections";
const DERIVED_WORDS: &str = "grade difficulty level rating rate er ep ed se technique techniques \
    clues givens holes blanks missing hints minimal spare steps guesses dead backtracks depth \
    symmetry pattern mask";
const LAYOUT_WORDS: &str = "hints spare steps moves guesses dead backtracks symmetry pattern mask";

/// The names of an input's columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColumnNames {
    pub puzzle: Option<String>,
    pub solution: Option<String>,
    /// All but the puzzle's.
    pub others: Vec<String>,
    /// The path of the JSON list or dictionary that a row is in.
    pub list: Option<String>,
    /// The row is the first of several there. Two lists may have one path.
    pub starts_list: bool,
}

/// A column's name, and what it holds in one record.
#[derive(Clone, Copy)]
pub struct NamedField<'a> {
    pub name: &'a str,
    pub holds: Holding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Nothing,
    Text,
    /// A grid with blanks, or a damaged one.
    Puzzle,
    FullGrid,
}

impl NamedField<'_> {
    pub fn holds_grid(&self) -> bool {
        matches!(self.holds, Holding::Puzzle | Holding::FullGrid)
    }

    /// Whether it holds a puzzle, and is not named as an answer to one.
    pub fn is_unsolved(&self) -> bool {
        self.holds == Holding::Puzzle && !is_answer_name(self.name)
    }
}

fn rank(names: &str, name: &str) -> Option<usize> {
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    // The last key of a path such as `doc.puzzle` says what it holds.
    place_in(names, name.rsplit('.').next()?)
}

/// How surely a name stands for the puzzle: the lower the surer.
pub fn puzzle_rank(name: &str) -> Option<usize> {
    rank(PUZZLE_NAMES, name)
}

/// How surely a name stands for the solution: the lower the surer.
pub fn solution_rank(name: &str) -> Option<usize> {
    let is_key = || is_reply_name(name) && has_word(KEY_WORDS, name);
    let is_solution = || name.to_ascii_lowercase().contains("solution") && !is_reply_name(name);
    rank(SOLUTION_NAMES, name)
        .or_else(|| is_key().then(|| rank(SOLUTION_NAMES, "answer"))?)
        .or_else(|| is_solution().then_some(usize::MAX))
}

pub fn has_word(known: &str, name: &str) -> bool {
    words(name).any(|word| is_listed(known, word))
}

fn is_reply_name(name: &str) -> bool {
    has_word(PREDICTION_WORDS, name)
        || name == "generated_text"
        || (has_word("model", name) && has_word(SOLUTION_NAMES, name))
}

/// Whether a column or key is named as a model's or a player's answer, as `predicted_grid` is.
/// An answer key, such as `expected_response`, is not.
pub fn is_prediction_name(name: &str) -> bool {
    is_reply_name(name) && !has_word(KEY_WORDS, name)
}

/// The prompt beside an answer. However little it holds, the answer must not pass for its puzzle.
fn prompt_column(columns: &[NamedField]) -> Option<usize> {
    let is_answer = |column: &&NamedField| column.holds_grid() && is_answer_name(column.name);
    let is_chat = columns.iter().find(is_answer)?.name == "assistant";
    (columns.iter()).position(|it| is_prompt_name(it.name) || (is_chat && it.name == "user"))
}

/// Whether a field is a number that identifies its row. It may be as long as a 4x4.
pub fn is_id(name: &str, text: &str) -> bool {
    (10..=20).contains(&text.len()) && is_number(text) && ends_in(ID_WORDS, name)
}

pub fn is_prompt_name(name: &str) -> bool {
    ends_in(PROMPT_WORDS, name)
}

/// Whether a name says that it is a prompt or the rules, and not which of several.
pub fn is_plain_prompt_name(name: &str) -> bool {
    let is_plain = |it| is_listed(PROMPT_WORDS, it) || is_listed("rules system user text", it);
    words(name.rsplit('.').next().unwrap_or(name)).all(is_plain)
}

fn ends_in(known: &str, name: &str) -> bool {
    let last = words(name).rfind(|word| !is_listed("text str string", word));
    last.is_some_and(|word| is_listed(known, word))
}

/// Whether a name says nothing of a puzzle, as that of a model's echo would not.
pub fn may_name_a_model(name: &str) -> bool {
    let is_puzzle = has_word(PUZZLE_NAMES, name) || has_word("initial start starting given", name);
    ColumnKind::of(name) == ColumnKind::Unknown && !is_puzzle && !is_puzzle_name(name)
}

/// Whether a column is named as the puzzle, or as the text that poses it.
pub fn is_puzzle_name(name: &str) -> bool {
    let is_chat = ends_in("user messages contents conversation conversations", name);
    (puzzle_rank(name).is_some() || is_prompt_name(name) || is_chat) && !is_answer_name(name)
}

/// What the name of a column, or a path of keys, says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    /// What was posed, as `prompt` and `rules` are.
    Context,
    /// A few words about its row, as `id`, `source` and `grade` are.
    Label,
    /// A model's or a player's answer, as `predicted_grid` is.
    Prediction,
    /// The answer key, as `solution` and `expected_response` are.
    Key,
    /// A number or a flag, as `clue_count` is.
    Measure,
    /// The name tells nothing, and may be a model's.
    Unknown,
}

impl ColumnKind {
    /// The first kind that fits a name.
    pub fn of(name: &str) -> ColumnKind {
        let names_last = |lists: [&str; 2]| lists.iter().any(|known| ends_in(known, name));
        let measures = [MEASURE_WORDS, DERIVED_WORDS, LABEL_WORDS];
        match name {
            _ if names_last([PROMPT_WORDS, CONTEXT_WORDS]) => ColumnKind::Context,
            _ if names_last([LABEL_WORDS, DERIVED_WORDS]) || name.starts_with("Unnamed") => {
                ColumnKind::Label
            }
            _ if is_prediction_name(name) => ColumnKind::Prediction,
            _ if solution_rank(name).is_some() || is_key_name(name) => ColumnKind::Key,
            _ if measures.iter().any(|known| has_word(known, name)) => ColumnKind::Measure,
            _ => ColumnKind::Unknown,
        }
    }
}

/// Whether a name can only stand for the answer key, as `target` does. A model has a `solution` too.
pub fn is_key_name(name: &str) -> bool {
    let is_known = |word| is_listed(KEY_WORDS, word) || is_listed(SOLUTION_NAMES, word);
    has_word(KEY_WORDS, name) && (solution_rank(name).is_some() || words(name).all(is_known))
}

/// Whether a column is named as something that depends on a puzzle's clues, as `grade` does.
pub fn depends_on_clues(name: &str) -> bool {
    has_word(DERIVED_WORDS, name)
}

/// Whether a column is named as something that an isomorph does not share, as `hints` is.
pub fn depends_on_layout(name: &str) -> bool {
    has_word(LAYOUT_WORDS, name)
}

pub fn is_answer_name(name: &str) -> bool {
    solution_rank(name).is_some() || is_prediction_name(name)
}

/// The first column of those with the lowest rank.
fn best(
    columns: &[NamedField],
    rank: impl Fn(usize, &NamedField) -> Option<usize>,
) -> Option<usize> {
    let ranked = columns.iter().enumerate();
    let ranked = ranked.filter_map(|(index, column)| Some((rank(index, column)?, index)));
    ranked.min().map(|(_, index)| index)
}

/// The column of the puzzle. A full grid is taken only if no other could be the puzzle.
pub fn puzzle_column(columns: &[NamedField], is_strict: bool) -> Option<usize> {
    let first = |test: &dyn Fn(&NamedField) -> bool| columns.iter().position(test);
    let named = |test: &dyn Fn(&NamedField) -> bool| {
        best(columns, |_, column| {
            test(column).then(|| puzzle_rank(column.name))?
        })
    };
    let is_task = |it: &NamedField| it.is_unsolved() && !has_word(EXAMPLE_WORDS, it.name);
    named(&|column| column.is_unsolved())
        .or_else(|| first(&|column| column.holds_grid() && puzzle_rank(column.name) == Some(0)))
        .or_else(|| first(&|column| is_task(column) && is_prompt_name(column.name)))
        .or_else(|| first(&is_task))
        .or_else(|| first(&|column| column.is_unsolved()))
        .or_else(|| named(&|column| column.holds_grid()))
        .or_else(|| first(&|column| is_strict && is_prediction_name(column.name)))
        .or_else(|| named(&|_| true))
        .or_else(|| prompt_column(columns).filter(|_| !is_strict))
        .or_else(|| first(&|column| column.holds_grid() && solution_rank(column.name).is_none()))
        .or_else(|| first(&|column| column.holds_grid()))
        .or_else(|| first(&|column| is_strict && ColumnKind::of(column.name) == ColumnKind::Key))
}

/// The column that is named as the key or the solution, or else a full grid, and a prediction last of all.
pub fn solution_column(columns: &[NamedField], puzzle: usize) -> Option<usize> {
    let named = best(columns, |index, column| {
        let is_key = column.holds == Holding::FullGrid && is_key_name(column.name);
        let rank =
            solution_rank(column.name).map(|it| if is_key { 0 } else { it.saturating_add(1) });
        rank.filter(|_| index != puzzle && column.holds != Holding::Text)
    });
    named.or_else(|| {
        best(columns, |index, column| {
            let is_full = index != puzzle && column.holds == Holding::FullGrid;
            is_full.then(|| usize::from(is_prediction_name(column.name)))
        })
    })
}
