//! Aligned columns of text, with footnotes.

use std::fmt;

/// The columns of a small terminal.
pub(crate) const WIDTH: usize = 80;

/// A table whose headings end in `>` where the column is aligned to the right.
///
/// A column with nothing in it is left out.
pub(crate) struct TextTable {
    /// The last column is the marks of the notes.
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl TextTable {
    pub fn new(headings: &[&str]) -> TextTable {
        let headings = headings.iter().chain(&[""]);
        TextTable {
            headings: headings.map(|&heading| heading.to_owned()).collect(),
            rows: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Takes one cell for each heading.
    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.push_with_notes(cells, Vec::new());
    }

    /// The row gets a letter for each note, and the notes stand under the table.
    pub fn push_with_notes(&mut self, cells: impl IntoIterator<Item = String>, notes: Vec<String>) {
        let mut numbers: Vec<usize> = notes.into_iter().map(|it| self.number_of(it)).collect();
        numbers.sort_unstable();
        let marks: Vec<String> = numbers.into_iter().map(mark).collect();
        self.rows
            .push(cells.into_iter().chain([marks.join(",")]).collect());
    }

    /// The headings and then each row, with the marks of its notes last; and the notes.
    pub fn cells_and_notes(&self) -> (Vec<Vec<String>>, Vec<String>) {
        let headings = self
            .headings
            .iter()
            .map(|it| it.trim_end_matches('>').to_owned());
        let rows = [headings.collect()].into_iter().chain(self.rows.clone());
        let note = |(number, note)| format!("({}) {note}", mark(number));
        (
            rows.collect(),
            self.notes.iter().enumerate().map(note).collect(),
        )
    }

    fn number_of(&mut self, note: String) -> usize {
        let known = self.notes.iter().position(|other| *other == note);
        known.unwrap_or_else(|| {
            self.notes.push(note);
            self.notes.len() - 1
        })
    }

    fn lines(&self, gutter: &str) -> Vec<String> {
        let mut lines = vec![String::new(); 1 + self.rows.len()];
        for (column, heading) in self.headings.iter().enumerate() {
            let cells = self.rows.iter().map(|row| row[column].as_str());
            if cells.clone().all(str::is_empty) {
                continue;
            }
            let cells = [heading.trim_end_matches('>')].into_iter().chain(cells);
            let widest = cells.clone().map(width).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                let padding = " ".repeat(widest - width(cell));
                let (before, after) = match heading.ends_with('>') {
                    true => (padding.as_str(), ""),
                    false => ("", padding.as_str()),
                };
                line.extend([gutter, before, cell, after]);
            }
        }
        lines
    }

    /// As many notes to a line as fit. A long one is not broken, so that its puzzle can be pasted.
    fn legend(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (number, note) in self.notes.iter().enumerate() {
            let entry = format!("  ({}) {note}", mark(number));
            match lines.last_mut() {
                Some(line) if width(line) + width(&entry) <= WIDTH => line.push_str(&entry),
                _ => lines.push(entry),
            }
        }
        lines
    }
}

fn width(text: &str) -> usize {
    text.chars().count()
}

/// `a` to `z`, and then `aa` to `zz`.
fn mark(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    letter.to_string().repeat(1 + number / 26)
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.lines("  ");
        if lines.iter().any(|line| width(line) > WIDTH) {
            lines = self.lines(" ");
        }
        let mut lines = lines.into_iter().chain(self.legend());
        lines.try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_share_the_letter_of_a_note() {
        let mut text = TextTable::new(&["name", "time>", "unused"]);
        for (cells, notes) in [
            (["x", "1", ""], &[][..]),
            (["y", "20", ""], &["slow"]),
            (["z", "300", ""], &["odd", "slow"]),
        ] {
            let notes = notes.iter().map(|&note| note.to_owned());
            text.push_with_notes(cells.map(str::to_owned), notes.collect());
        }
        let lines = [
            "  name  time",
            "  x        1",
            "  y       20  a",
            "  z      300  a,b",
            "  (a) slow  (b) odd\n",
        ];
        assert_eq!(text.to_string(), lines.join("\n"));
    }
}
