//! Finding a table: its delimiter, its header, and the columns of the puzzle and the solution.

use std::mem;

use super::expect::Expect;
use super::fields::{has_open_quote, split_text, used_width};
use super::found::{MAX_RECORD_BYTES, Output};
use super::names::{puzzle_rank, solution_rank};
use super::oneline::{is_puzzle_field, read_field};
use super::table::{Layout, Table};
use super::text::excerpt;

/// After this many lines with no puzzle, the lines under a header are read as bad rows.
const MAX_LINES_BEFORE_A_PUZZLE: usize = 50;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// The text before the first puzzle. Until that comes, a header cannot be told from a title, nor
/// a bad first row from a second title.
pub struct Preamble {
    /// The `--column`, if there is one.
    column: Option<String>,
    /// The last line that names a column as puzzles are named, or else the last text.
    header: Vec<u8>,
    /// The delimiter of a header that has such a name.
    named_at: Option<u8>,
    /// The numbered lines after such a header.
    held: Vec<(u64, Vec<u8>)>,
}

impl Preamble {
    pub fn new(column: Option<String>) -> Preamble {
        Preamble {
            column,
            header: Vec::new(),
            named_at: None,
            held: Vec::new(),
        }
    }

    fn has_named_header(&self) -> bool {
        self.named_at.is_some()
    }

    fn delimiters(&self) -> impl Iterator<Item = u8> + use<> {
        // Spaces separate columns only for someone who asks for a column.
        [b'\t', b',', b';', b'|']
            .into_iter()
            .chain(self.column.as_ref().map(|_| b' '))
    }

    /// Takes a line as the header if it names a column as puzzles are named.
    pub fn take_named_header(&mut self, line: &[u8]) -> bool {
        let is_puzzle_name =
            |name: &String| is_wanted(name, self.column.as_deref()) || puzzle_rank(name).is_some();
        let named_at = self.delimiters().find(|&delimiter| {
            let mut names = split_text(line, delimiter);
            names.retain(|name| !name.is_empty());
            names.len() > 1
                && names.iter().any(is_puzzle_name)
                && !names.iter().any(|name| is_puzzle_field(name))
        });
        if named_at.is_some() {
            (self.header, self.named_at, self.held) = (line.to_vec(), named_at, Vec::new());
        }
        named_at.is_some()
    }

    /// Whether a line has as many fields as a named header has names.
    pub fn fits_named_header(&self, line: &[u8]) -> bool {
        self.named_at.is_some_and(|delimiter| {
            let names = used_width(&split_text(&self.header, delimiter));
            (names..=names + 1).contains(&split_text(line, delimiter).len())
        })
    }

    /// Keeps a line that holds no puzzle: as a bad row under a named header, or else as a header.
    pub fn hold(&mut self, line: &[u8], number: u64) {
        if self.has_named_header() {
            self.held.push((number, line.to_vec()));
        } else {
            self.header = line.to_vec();
        }
    }

    /// The table that this line is a row of, with the held rows read. An error is about its columns.
    pub fn table_with(
        &mut self,
        line: &[u8],
        output: &mut Output,
    ) -> Result<Option<Table>, String> {
        let held_bytes: usize = self.held.iter().map(|(_, line)| line.len()).sum();
        let is_overdue =
            self.held.len() >= MAX_LINES_BEFORE_A_PUZZLE || held_bytes > MAX_RECORD_BYTES;
        for delimiter in self.delimiters() {
            let row = split_text(line, delimiter);
            let has_puzzle = row.len() > 1 && row.iter().any(|field| is_puzzle_field(field));
            let goes_on = line.contains(&delimiter) && has_open_quote(line);
            if has_puzzle || (self.named_at == Some(delimiter) && (goes_on || is_overdue)) {
                return self.table(delimiter, &row, output);
            }
        }
        Ok(None)
    }

    /// At the end of the input: the table of a named header whose rows were all bad.
    pub fn table_of_bad_rows(&mut self, output: &mut Output) -> Result<Option<Table>, String> {
        match self.named_at {
            Some(delimiter) => self.table(delimiter, &[], output),
            None => Ok(None),
        }
    }

    fn table(
        &mut self,
        delimiter: u8,
        row: &[String],
        output: &mut Output,
    ) -> Result<Option<Table>, String> {
        let names = split_text(&self.header, delimiter);
        if used_width(&names).max(used_width(row)) > MAX_COLUMNS {
            return Err(format!("it has more than {MAX_COLUMNS} columns"));
        }
        let is_named = self.named_at == Some(delimiter);
        let fits = (used_width(row).max(2)..=row.len()).contains(&used_width(&names));
        let header = (is_named || fits).then_some(names);
        let columns = columns(header.as_deref().unwrap_or_default(), row);
        let puzzle = match &self.column {
            Some(wanted) => Some(wanted_column(&columns, wanted)?),
            None => puzzle_column(&columns, header.is_some()),
        };
        let Some(puzzle) = puzzle else {
            return Ok(None);
        };
        let layout = Layout {
            delimiter,
            width: columns.len(),
            puzzle,
            solution: solution_column(&columns, puzzle),
        };
        let mut names: Vec<String> = columns.into_iter().map(|column| column.name).collect();
        names.remove(puzzle);
        let mut table = Table::new(layout, header, names.into());
        for (number, line) in mem::take(&mut self.held).into_iter().filter(|_| is_named) {
            table.read_line(&line, number, output);
        }
        Ok(Some(table))
    }
}

fn is_wanted(name: &str, column: Option<&str>) -> bool {
    column.is_some_and(|column| name.eq_ignore_ascii_case(column.trim()))
}

/// A column's name, and what it holds in the first good row.
struct Column {
    name: String,
    holds_grid: bool,
    is_full: bool,
    is_empty: bool,
}

fn columns(names: &[String], row: &[String]) -> Vec<Column> {
    let column = |index: usize| {
        let name = names.get(index).filter(|name| !name.is_empty());
        let field = row.get(index).map_or("", String::as_str);
        let holds_grid = is_puzzle_field(field);
        Column {
            name: name
                .cloned()
                .unwrap_or_else(|| format!("column{}", index + 1)),
            holds_grid,
            is_full: holds_grid && read_field(field, &Expect::default()).is_full(),
            is_empty: field.is_empty(),
        }
    };
    (0..used_width(names).max(used_width(row)))
        .map(column)
        .collect()
}

/// The first column of those with the lowest rank.
fn best(columns: &[Column], rank: impl Fn(usize, &Column) -> Option<usize>) -> Option<usize> {
    let ranked = columns.iter().enumerate();
    let ranked = ranked.filter_map(|(index, column)| Some((rank(index, column)?, index)));
    ranked.min().map(|(_, index)| index)
}

fn wanted_column(columns: &[Column], wanted: &str) -> Result<usize, String> {
    let by_name = columns
        .iter()
        .position(|column| is_wanted(&column.name, Some(wanted)));
    let by_number = wanted
        .parse()
        .ok()
        .filter(|number| (1..=columns.len()).contains(number));
    by_name
        .or(by_number.map(|number: usize| number - 1))
        .ok_or_else(|| {
            let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
            format!(
                "it has no column `{wanted}`; its columns are {}",
                excerpt(&names.join(", "), 500)
            )
        })
}

fn puzzle_column(columns: &[Column], has_header: bool) -> Option<usize> {
    let is_unsolved = |column: &Column| {
        column.holds_grid && !column.is_full && solution_rank(&column.name).is_none()
    };
    best(columns, |_, column| {
        puzzle_rank(&column.name).filter(|_| is_unsolved(column))
    })
    .or_else(|| {
        best(columns, |_, column| {
            puzzle_rank(&column.name).filter(|&rank| rank == 0 && column.holds_grid)
        })
    })
    .or_else(|| columns.iter().position(is_unsolved))
    .or_else(|| best(columns, |_, column| puzzle_rank(&column.name)))
    .or_else(|| {
        columns
            .iter()
            .position(|column| column.holds_grid && has_header)
    })
}

fn solution_column(columns: &[Column], puzzle: usize) -> Option<usize> {
    let named = |index, column: &Column| {
        solution_rank(&column.name)
            .filter(|_| index != puzzle && (column.holds_grid || column.is_empty))
    };
    best(columns, named).or_else(|| {
        best(columns, |index, column| {
            (index != puzzle && column.is_full).then_some(0)
        })
    })
}
