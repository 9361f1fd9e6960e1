//! Finding a table: its delimiter, its header, and the columns of the puzzle and the solution.

use std::sync::Arc;

use sudoku_core::Shape;

use crate::Format;
use crate::content::columns::{
    ColumnKind, ColumnNames, Holding, NamedField, is_answer_name, is_id, is_key_name,
    is_prompt_name, puzzle_column, puzzle_rank, solution_column,
};
use crate::content::output::RecordQueue;
use crate::formats::field::{holds, is_puzzle_field};
use crate::formats::lines::LinesReader;
use crate::formats::table::fields::{split_text, used_width};
use crate::formats::table::{RowFields, TableReader};
use crate::write::excerpt;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// The line above the first puzzle that is most likely a table's header.
#[derive(Default)]
pub struct Header {
    /// The last line that names a column as grids are named, or else the last text.
    text: Vec<u8>,
    /// The delimiter, and the number of names, of a header that has such a name.
    named: Option<(u8, usize)>,
    /// How many lines come before the rows under such a header. Bad rows count as rows there.
    pub first_row: Option<usize>,
}

/// Those that occur in a line. Spaces separate columns only for someone who asks for a column.
fn delimiters<'a>(line: &'a [u8], output: &RecordQueue) -> impl Iterator<Item = u8> + use<'a> {
    let space = output.options.column.as_ref().map(|_| b' ');
    let all = (*b"\t,;|").into_iter().chain(space);
    all.filter(|delimiter| line.contains(delimiter))
}

fn is_wanted(name: &str, output: &RecordQueue) -> bool {
    let wanted = output.options.column.as_deref();
    wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted.trim()))
}

/// The reader of the rows under a header that numbers the cells in order, as `0,1`, `A1,A2` and `r1c1,r1c2` do.
pub fn under_cell_names(line: &[u8], output: &RecordQueue) -> Option<LinesReader> {
    let mut delimiters = delimiters(line, output).filter(|_| !matches!(line, [b'[' | b'{', ..]));
    delimiters.find_map(|delimiter| {
        let mut names = split_text(line, delimiter);
        names.truncate(used_width(&names));
        let place = |name: &String| {
            let parts = name.split(|c: char| !c.is_numeric());
            let numbers = Vec::from_iter(parts.filter_map(|it| it.parse::<u16>().ok()));
            (name.replace(char::is_numeric, ""), numbers)
        };
        let index = match names.first()?.as_str() {
            "" => Some("column1"),
            name => (ColumnKind::of(name) == ColumnKind::Label).then_some(name),
        };
        let cells = &names[usize::from(index.is_some())..];
        // Fewer rising numbers may be a row of a large grid.
        let is_header = Shape::with_cells(cells.len()).is_some_and(|it| it.side() > 5)
            && (cells.iter().map(place)).is_sorted_by(|a, b| !a.1.is_empty() && a < b)
            && !line.contains(&b':')
            && !line.contains(&b'=');
        is_header.then(|| LinesReader::of_cells(index.map(|it| (it.to_owned(), delimiter.into()))))
    })
}

impl Header {
    /// Takes a line as the header if it names a column as grids are named.
    pub fn take_if_named(&mut self, line: &[u8], first_row: usize, output: &RecordQueue) -> bool {
        // Where every line counts, a header cannot come after a row, nor be a sentence.
        let is_strict = output.options.strict;
        if is_strict
            && !self.text.is_empty()
            && (self.named.is_some() || delimiters(line, output).next().is_none())
        {
            return false;
        }
        let is_known = |name: &String| {
            let is_name =
                !name.ends_with(['.', ':']) && (!name.contains(' ') || line.contains(&b','));
            let is_answer = is_strict && (is_answer_name(name) || is_key_name(name)) && is_name;
            let is_prompt = is_prompt_name(name) && !name.contains([' ', ':']);
            is_wanted(name, output) || puzzle_rank(name).is_some() || is_answer || is_prompt
        };
        let may_be_alone = is_strict || output.options.format == Some(Format::Csv);
        let mut delimiters = delimiters(line, output).chain(may_be_alone.then_some(b','));
        let named = delimiters.find_map(|delimiter| {
            let names = split_text(line, delimiter);
            // pandas writes this above a series that has no name. Any other takes a word from the user.
            let is_told = output.options.format == Some(Format::Csv)
                && matches!(&names[..], [name] if holds(name) == Holding::Text);
            let is_series = is_strict && (is_told || names == ["", "0"]);
            let is_header = (may_be_alone
                || names.iter().filter(|name| !name.is_empty()).count() > 1)
                && (is_series || names.iter().any(is_known))
                && !names.iter().any(|name| is_puzzle_field(name));
            is_header.then(|| (delimiter, used_width(&names)))
        });
        if named.is_some() {
            (self.text, self.named, self.first_row) = (line.to_vec(), named, Some(first_row));
        }
        named.is_some()
    }

    /// Keeps a line of text in case the first row has as many fields.
    pub fn take_unnamed(&mut self, line: &[u8], output: &RecordQueue) {
        if self.named.is_none() && (self.text.is_empty() || !output.options.strict) {
            self.text = line.to_vec();
        }
    }

    /// Whether a line has as many fields as a named header of several columns has names.
    pub fn fits(&self, line: &[u8]) -> bool {
        self.named.is_some_and(|(delimiter, names)| {
            names > 1 && (names..=names + 1).contains(&split_text(line, delimiter).len())
        })
    }

    pub fn is_one_name(&self) -> bool {
        matches!(self.named, Some((_, 1)))
    }

    /// The table that this is a row of, if it has a grid in a field. An error is about its columns.
    pub fn table_with(
        &mut self,
        line: &[u8],
        output: &mut RecordQueue,
    ) -> Result<Option<TableReader>, String> {
        for delimiter in delimiters(line, output) {
            let row = split_text(line, delimiter);
            let is_named = self.named.is_some_and(|(named, _)| named == delimiter);
            let has_grid = |field: &String| {
                is_puzzle_field(field)
                    || (is_named && matches!(holds(field), Holding::Puzzle | Holding::FullGrid))
            };
            if row.len() > 1 && row.iter().any(has_grid) {
                let table = self.table(delimiter, &row, output)?;
                self.first_row = self.first_row.filter(|_| is_named || table.is_none());
                return Ok(table);
            }
        }
        Ok(None)
    }

    /// The table of a named header under which no row has shown a grid.
    pub fn table_alone(&self, output: &mut RecordQueue) -> Result<Option<TableReader>, String> {
        (self.named).map_or(Ok(None), |(delimiter, _)| {
            self.table(delimiter, &[], output)
        })
    }

    fn table(
        &self,
        delimiter: u8,
        row: &[String],
        output: &mut RecordQueue,
    ) -> Result<Option<TableReader>, String> {
        let (header, is_strict) = (split_text(&self.text, delimiter), output.options.strict);
        if used_width(&header).max(used_width(row)) > MAX_COLUMNS {
            return Err(format!("it has more than {MAX_COLUMNS} columns"));
        }
        let is_named = self.named.is_some_and(|(named, _)| named == delimiter);
        let fits = (used_width(row).max(2)..=row.len()).contains(&used_width(&header));
        let is_sentence = is_strict && header.iter().any(|name| name.contains(' '));
        let header = (is_named || (fits && !is_sentence)).then_some(header);
        if header.is_none() && is_strict && output.options.column.is_none() {
            return Ok(None);
        }
        let known = header.as_deref().unwrap_or_default();
        let name = |index: usize| match known.get(index).filter(|name| !name.is_empty()) {
            Some(name) => name.clone(),
            None => format!("column{}", index + 1),
        };
        let width = used_width(known).max(used_width(row));
        let mut names: Vec<String> = (0..width).map(name).collect();
        let column = |index: usize| NamedField {
            name: &names[index],
            holds: match row.get(index) {
                Some(field) if is_id(&names[index], field) => Holding::Text,
                field => field.map_or(Holding::Nothing, |field| holds(field)),
            },
        };
        let columns: Vec<NamedField> = (0..width).map(column).collect();
        let puzzle = match &output.options.column {
            Some(wanted) => Some(wanted_column(&names, wanted, output)?),
            None => puzzle_column(&columns, is_strict).or((is_strict && width == 1).then_some(0)),
        };
        // Full grids with no header are lines, each of which is a record.
        let is_told = header.is_some() || output.options.column.is_some();
        let Some(puzzle) = puzzle.filter(|&puzzle| is_told || columns[puzzle].is_unsolved()) else {
            return Ok(None);
        };
        let solution = solution_column(&columns, puzzle);
        let layout = RowFields {
            delimiter,
            width,
            puzzle,
            solution,
        };
        let table = TableReader::new(layout, header, &names);
        output.columns = Arc::new(ColumnNames {
            solution: solution.map(|index| names[index].clone()),
            puzzle: Some(names.remove(puzzle)),
            others: names,
            ..ColumnNames::default()
        });
        Ok(Some(table))
    }
}

fn wanted_column(names: &[String], wanted: &str, output: &RecordQueue) -> Result<usize, String> {
    let by_name = names.iter().position(|name| is_wanted(name, output));
    let by_number = (0..names.len()).find(|index| wanted.parse() == Ok(index + 1));
    by_name.or(by_number).ok_or_else(|| {
        let names = excerpt(&names.join(", "), 500);
        format!("it has no column `{wanted}`; its columns are {names}")
    })
}
