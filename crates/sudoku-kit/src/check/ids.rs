//! The ids by which a row of predictions shows that it answers another puzzle than that at its position.

use sudoku_formats::Entry;

use super::field_path::{FieldPath, REPLIES, full_grid};
use super::rows::{givens, is_full, keeps_most_givens};

/// A batch service answers in any order, and gives the caller's id such a name beside an `id` of its own.
const BATCH_IDS: [&str; 3] = ["custom_id", "recordId", "key"];
/// The names of a first column with no header, and of a row that is a list. Either may start with an id.
const UNNAMED: [&str; 2] = ["column1", REPLIES];
/// The other names of a column that numbers the puzzles, from the surest.
const NUMBERS: &str =
    "puzzle_id sample_id doc_id task_id question_id problem_id example_id id idx index";

/// Compares the ids of puzzles and rows, pair after pair.
#[derive(Default)]
pub(super) struct Ids {
    /// The ids that both have under one name, which must be equal.
    shared: Vec<FieldPath>,
    /// Where there are none: that of the puzzles and that of the rows, which must rise and fall
    /// together. They may start from different numbers. Puzzles with no id are numbered upwards.
    numbered: Option<(Option<FieldPath>, FieldPath)>,
    /// Whether those surely number the same things. If not, a grid must also answer another puzzle.
    are_sure: bool,
    last: [u32; 2],
}

impl Ids {
    /// Chooses among the columns so far, and says whether there is anything to compare.
    pub fn choose(&mut self, of_puzzles: &[String], of_rows: &[String]) -> bool {
        let has = |columns: &[String], name: &str| columns.iter().any(|it| it == name);
        let is_batch = BATCH_IDS.iter().any(|it| has(of_rows, it));
        let path = |name: &str| FieldPath::new(name, "");
        let is_id = |name: &str| {
            name.ends_with("_id") || BATCH_IDS.contains(&name) || (name == "id" && !is_batch)
        };
        let shared = of_puzzles.iter().filter(|it| is_id(it) && has(of_rows, it));
        self.shared = shared.map(|it| path(it)).collect();
        let numbers = |columns| {
            let mut names = BATCH_IDS
                .into_iter()
                .chain(NUMBERS.split(' '))
                .chain(UNNAMED);
            names.find(|it| has(columns, it)).map(path)
        };
        let (own, other) = (numbers(of_puzzles), numbers(of_rows));
        let is_named =
            |it: &Option<FieldPath>| it.as_ref().is_some_and(|it| !UNNAMED.contains(&&*it.key));
        self.are_sure = is_batch || (is_named(&own) && is_named(&other));
        self.numbered = other.filter(|_| self.shared.is_empty()).map(|it| (own, it));
        !self.shared.is_empty() || self.numbered.is_some()
    }

    /// Whether the next pair shows that the two inputs are not in one order.
    pub fn differ(&mut self, puzzle: &Entry<'_>, row: &Entry<'_>) -> bool {
        let Some((own, other)) = &self.numbered else {
            let ids = |column| id(column, puzzle).zip(id(column, row));
            return self.shared.iter().filter_map(ids).any(|(a, b)| a != b);
        };
        let own = own.as_ref().map_or(Some(0), |it| number(id(it, puzzle)?));
        let (Some(own), Some(other)) = (own, id(other, row).and_then(number)) else {
            return false;
        };
        let last = std::mem::replace(&mut self.last, [own, other]);
        let answers_another = || {
            let in_list = || full_grid(puzzle, FieldPath::new(REPLIES, "").field(row)?);
            let grid = is_full(row).then(|| givens(row).to_vec()).or_else(in_list);
            grid.is_some_and(|grid| !keeps_most_givens(givens(puzzle), &grid))
        };
        (own < last[0]) != (other < last[1]) && (self.are_sure || answers_another())
    }
}

fn id<'a>(column: &FieldPath, entry: &Entry<'a>) -> Option<&'a [u8]> {
    let mut id = column.field(entry).filter(|it| !it.is_empty())?;
    if column.key == REPLIES {
        let mut words = id.split(|it| b"[,\"' ".contains(it));
        id = words.find(|it| !it.is_empty())?;
    }
    // pandas drops leading zeros, and writes whole numbers as floats if one is missing.
    let id = id.strip_suffix(b".0").unwrap_or(id);
    let zeros = id.windows(2).take_while(|it| it[0] == b'0').count();
    Some(&id[zeros..])
}

/// The number of an id such as `7` or `task-7`. A hash or a grid has none.
fn number(id: &[u8]) -> Option<u32> {
    let digits = &id[id.iter().position(u8::is_ascii_digit)?..];
    str::from_utf8(digits).ok()?.parse().ok()
}
