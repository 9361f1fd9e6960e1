//! The ids by which a row of predictions shows that it answers another puzzle than that at its position.

use sudoku_formats::{Block, Entry};

use super::columns::FieldPath;

/// A batch service answers in any order, and gives the caller's id this name beside an `id` of its own.
const BATCH_ID: &str = "custom_id";

/// The columns of the puzzles and of the rows that should agree.
pub(super) struct Ids(Vec<[FieldPath; 2]>);

impl Ids {
    pub fn new(of_puzzles: &[String], of_rows: &[String]) -> Ids {
        let has = |columns: &[String], name: &str| columns.iter().any(|it| it == name);
        let pair = |name: &String| {
            let in_rows = match name.as_str() {
                "id" if has(of_rows, BATCH_ID) => {
                    (!has(of_puzzles, BATCH_ID)).then_some(BATCH_ID)?
                }
                name => ((name == "id" || name.ends_with("_id")) && has(of_rows, name))
                    .then_some(name)?,
            };
            Some([name, in_rows].map(|it| FieldPath::new(it, "")))
        };
        Ids(of_puzzles.iter().filter_map(pair).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn differ(&self, puzzle: &Entry<'_>, row: &Entry<'_>) -> bool {
        self.0
            .iter()
            .any(|[a, b]| match (id(a, puzzle), id(b, row)) {
                // A batch's `task-7` is the puzzle 7.
                (Some(own), Some(other)) if a != b && number(own).is_some() => {
                    number(own) != number(other)
                }
                (Some(own), Some(other)) => own != other,
                _ => false,
            })
    }
}

/// The first row of a batch whose number is below the `last` one, which it keeps up to date.
pub(super) fn first_out_of_order<'a>(rows: &'a Block, last: &mut u64) -> Option<Entry<'a>> {
    let column = FieldPath::new(BATCH_ID, "");
    let mut numbered = rows
        .entries()
        .map_while(|it| Some((number(id(&column, &it)?)?, it)));
    Some(numbered.find(|it| it.0 < std::mem::replace(last, it.0))?.1)
}

fn id<'a>(column: &FieldPath, entry: &Entry<'a>) -> Option<&'a [u8]> {
    let id = column.field(entry).filter(|it| !it.is_empty())?;
    // pandas writes whole numbers as floats if one is missing.
    Some(id.strip_suffix(b".0").unwrap_or(id))
}

/// The number that an id ends in.
fn number(id: &[u8]) -> Option<u64> {
    let digits = id.rsplit(|it| !it.is_ascii_digit()).next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}
