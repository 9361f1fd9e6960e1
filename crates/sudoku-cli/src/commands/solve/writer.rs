//! An answer as text, in each `--format`.

use sudoku_core::{Outcome, Puzzle, Stop, Verdict};
use sudoku_formats::drawn_solution;
use sudoku_kit::{Answer, Note, Unsupported};

use crate::grids::append_solution;
use crate::options::Format;
use crate::page::{Page, invalid_note};
use crate::table::OutputTable;

const COLUMNS: [&str; 5] = ["puzzle", "verdict", "solutions", "solution", "note"];
const STATS: [&str; 2] = ["guesses", "dead_ends"];

#[derive(Clone, Copy)]
pub struct Writer {
    pub format: Format,
    /// Whether the count of solutions says more than the verdict does.
    pub shows_count: bool,
    pub shows_stats: bool,
}

impl Writer {
    pub fn table(&self, columns: &[String]) -> OutputTable {
        let own = [&COLUMNS[..], if self.shows_stats { &STATS } else { &[] }].concat();
        OutputTable::new(self.format, &own, columns)
    }

    #[inline]
    pub fn write(&self, answer: &Answer<'_>, page: &mut Page<'_>) {
        let text = &mut *page.text;
        match self.format {
            Format::Line => {
                append_solution(answer.solution.unwrap_or_default(), answer.entry, text);
                if answer.verdict != Verdict::Unique || !answer.notes.is_empty() || self.shows_stats
                {
                    text.extend(answer.solution.map(|_| b' '));
                    self.push_caption(answer, text);
                }
                text.push(b'\n');
            }
            Format::Grid => {
                push_drawing(answer, text);
                self.push_caption(answer, text);
                text.extend(b"\n\n");
            }
            Format::Csv | Format::Jsonl => {
                let mut row = page
                    .row()
                    .puzzle(answer.entry)
                    .text(answer.verdict.name())
                    .number(answer.outcome.solutions)
                    .solution(answer.solution, answer.entry)
                    .text(notes(answer).as_str());
                if self.shows_stats {
                    row = match searched(answer) {
                        Some(search) => row.number(search.guesses).number(search.dead_ends),
                        None => row.text(None).text(None),
                    };
                }
                row.end_with_kept(answer.entry);
            }
        }
    }

    /// Writes one solution under `--all`, where lines and grids need no caption.
    pub fn write_one_of_many(&self, answer: &Answer<'_>, page: &mut Page<'_>) {
        let solution = answer.solution.filter(|_| answer.notes.is_empty());
        match (self.format, solution) {
            (Format::Line, Some(cells)) => append_solution(cells, answer.entry, &mut page.text),
            (Format::Grid, Some(_)) => push_drawing(answer, &mut page.text),
            _ => return self.write(answer, page),
        }
        page.text.push(b'\n');
    }

    /// `verdict`, or `verdict: count; stats; note`.
    fn push_caption(&self, answer: &Answer<'_>, text: &mut Vec<u8>) {
        text.extend(answer.verdict.name().as_bytes());
        let mut separator = b": ";
        if self.shows_count && answer.verdict == Verdict::Multiple {
            let is_exact = answer.outcome.stop == Stop::Exhausted;
            let bound = if is_exact { "" } else { "at least " };
            text.extend(format!(": {bound}{} solutions", answer.outcome.solutions).as_bytes());
            separator = b"; ";
        }
        if let Some(search) = searched(answer).filter(|_| self.shows_stats) {
            let (guesses, dead_ends) = (search.guesses, search.dead_ends);
            text.extend(separator);
            text.extend(format!("guesses={guesses} dead_ends={dead_ends}").as_bytes());
            separator = b"; ";
        }
        if !answer.notes.is_empty() {
            text.extend(separator);
            text.extend(notes(answer).as_bytes());
        }
    }
}

/// The notes of an answer, with the record's place and the flags that would help.
#[inline]
pub fn notes(answer: &Answer<'_>) -> String {
    let place = || answer.entry.place();
    let words = |note: &Note| match note {
        Note::Invalid(cause) => invalid_note(cause, &place()),
        Note::Refused(Unsupported::Listing(solver)) => {
            format!(
                "{}: {solver} does not support --all; leave out --solver",
                place()
            )
        }
        Note::Refused(cause) => format!("{}: {cause}; leave out --solver", place()),
        note => note.to_string(),
    };
    let notes = answer.notes.iter().map(words);
    notes
        .reduce(|all, note| all + "; " + &note)
        .unwrap_or_default()
}

/// The outcome of a record that was a puzzle to search.
fn searched<'a>(answer: &Answer<'a>) -> Option<&'a Outcome> {
    (answer.verdict != Verdict::Invalid).then_some(answer.outcome)
}

fn push_drawing(answer: &Answer<'_>, text: &mut Vec<u8>) {
    let solution = answer.shape().zip(answer.solution);
    if let Some(Ok(grid)) = solution.map(|(shape, cells)| Puzzle::new(shape, cells)) {
        let rules = answer.entry.content.ok().and_then(|it| it.rules());
        text.extend(drawn_solution(grid, rules, answer.entry.symbols).as_bytes());
    }
}
