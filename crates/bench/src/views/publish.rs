//! A run as tables to publish, with its machine and the command that repeats it.

use super::conclusion::{conditions, warnings};
use super::figures::{figure, interval, ratio_bound, time_or_status, with_signs};
use super::ranking::{cell, label, notes, share_solved, title};
use super::text_table::TextTable;
use crate::analysis::{Analysis, ResultRow, ResultTable};
use crate::saved::Manifest;
use crate::{CorpusRecord, Error, Run};

/// The language of [`Run::tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns, for a terminal.
    Text,
    /// GitHub's Markdown.
    Markdown,
    /// A fragment of LaTeX that needs no package.
    Latex,
}

impl Run {
    /// A table for each corpus and model, then the conditions, the warnings and the command.
    ///
    /// Ratios are to the solver `baseline`, or else to each table's fastest.
    pub fn tables(&self, format: TableFormat, baseline: Option<&str>) -> Result<String, Error> {
        baseline.map(|name| self.check_solver(name)).transpose()?;
        let analysis = Analysis::of(self);
        let tables = analysis.comparisons().filter(|table| table.has_begun());
        let mut blocks = Vec::from_iter(tables.map(|table| format.ranking(table, baseline)));
        let conditions = conditions(&analysis).into_iter();
        let mut facts = Vec::from_iter(conditions.map(|(label, it)| format!("{label}: {it}")));
        for solver in self.solvers() {
            let build = solver.build().join(", ");
            facts.extend((!build.is_empty()).then(|| format!("{}: {build}", solver.name)));
        }
        facts.extend(warnings(&analysis));
        blocks.extend([format.list(&facts), format.code(&command(&self.manifest))]);
        Ok(blocks.join("\n"))
    }
}

/// The ratio and its interval. A time that is a lower bound makes the ratio a bound too.
fn ratio_cells(
    table: &ResultTable<'_>,
    row: &ResultRow<'_>,
    base: &ResultRow<'_>,
) -> Option<[String; 2]> {
    let ratio = table.ratio(&row.solver.name, &base.solver.name)?;
    if row.solver == base.solver {
        return Some([figure(1.0), String::new()]);
    }
    let bound = ratio_bound(row, base)?;
    Some([format!("{bound}{}", figure(ratio.value)), interval(ratio)])
}

impl TableFormat {
    fn ranking(self, table: &ResultTable<'_>, baseline: Option<&str>) -> String {
        let base = baseline.map_or(table.winner(), |name| table.row(name));
        let ratio = base.map_or("ratio".to_owned(), |it| {
            format!("time / {}", it.solver.name)
        });
        let headings = [
            "solver",
            "per puzzle>",
            &(ratio + ">"),
            "95% interval>",
            "solved>",
        ];
        let mut text = TextTable::new(&headings);
        for row in &table.rows {
            let ratio = base.and_then(|base| ratio_cells(table, row, base));
            let [ratio, interval] = ratio.unwrap_or_default();
            let cells = [
                label(row),
                time_or_status(row),
                ratio,
                interval,
                share_solved(row),
            ];
            text.push_with_notes(cells, notes(table, row));
        }
        let title = self.escape(&title(table));
        let (rows, notes) = text.cells_and_notes();
        let line = |row: &Vec<String>, between: &str| {
            Vec::from_iter(row.iter().map(|cell| self.escape(cell))).join(between)
        };
        match self {
            TableFormat::Text => format!("{title}\n{text}"),
            TableFormat::Markdown => {
                let mut lines =
                    Vec::from_iter(rows.iter().map(|it| format!("| {} |\n", line(it, " | "))));
                lines.insert(1, "|---|--:|--:|--:|--:|---|\n".to_owned());
                let notes = cell((!notes.is_empty()).then_some(notes), |it| {
                    "\n".to_owned() + &self.list(&it)
                });
                format!("**{title}**\n\n{}{notes}", lines.concat())
            }
            TableFormat::Latex => {
                let mut lines = Vec::from_iter(rows.iter().map(|it| line(it, " & ") + " \\\\\n"));
                lines.insert(1, "\\hline\n".to_owned());
                let body = lines.concat();
                let note = |it: &String| format!("\\par {}\n", self.escape(it));
                let notes = String::from_iter(notes.iter().map(note));
                // A minipage keeps a table on one page with its title and its notes.
                format!(
                    "\\begin{{flushleft}}\\begin{{minipage}}{{\\linewidth}}\\raggedright\\small\n\
                     \\textbf{{{title}}}\\par\\smallskip\n\
                     \\begin{{tabular}}{{@{{}}lrrrrl@{{}}}}\n\\hline\n{body}\\hline\n\\end{{tabular}}\\smallskip\n\
                     {notes}\\end{{minipage}}\\end{{flushleft}}\n"
                )
            }
        }
    }

    fn list(self, items: &[String]) -> String {
        let lines = |bullet: &str| -> String {
            let line = |item: &String| format!("{bullet}{}\n", self.escape(item));
            items.iter().map(line).collect()
        };
        match self {
            TableFormat::Text => lines(""),
            TableFormat::Markdown => lines("- "),
            TableFormat::Latex => {
                format!(
                    "\\begin{{itemize}}\\raggedright\\small\n{}\\end{{itemize}}\n",
                    lines("\\item ")
                )
            }
        }
    }

    fn code(self, command: &str) -> String {
        match self {
            TableFormat::Text => format!("{command}\n"),
            // No text can close a block that is indented.
            TableFormat::Markdown => format!(
                "To repeat it:\n\n    {}\n",
                command.replace(['\n', '\r'], "\n    ")
            ),
            TableFormat::Latex => format!(
                "\\begin{{flushleft}}\nTo repeat it: \\texttt{{{}}}\n\\end{{flushleft}}\n",
                self.escape(command)
            ),
        }
    }

    /// Keeps a user's text from being read as markup.
    fn escape(self, text: &str) -> String {
        let text = text.replace(char::is_control, " ");
        if self == TableFormat::Text {
            return text;
        }
        let escape = |c: char| match (self, c) {
            (TableFormat::Markdown, _) if r"\`*_[]<>|&~$#".contains(c) => format!("\\{c}"),
            (TableFormat::Latex, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{c}"),
            // These would join what stands beside them: a dash, a line break or an item.
            (TableFormat::Latex, '-' | '[' | ']' | '*') => format!("{{{c}}}"),
            (TableFormat::Latex, _) => latex_name(c).map_or(c.into(), |name| format!("{name}{{}}")),
            _ => c.into(),
        };
        with_signs(&text).chars().map(escape).collect()
    }
}

fn latex_name(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        '\\' => r"\textbackslash",
        '^' => r"\textasciicircum",
        '~' => r"\textasciitilde",
        '<' => r"\textless",
        '>' => r"\textgreater",
        '|' => r"\textbar",
        '\'' => r"\textquotesingle",
        'µ' => r"$\mu$",
        '≥' => r"$\geq$",
        '≤' => r"$\leq$",
        _ => return None,
    })
}

/// The `sudoku bench` that makes a run like this one.
fn command(manifest: &Manifest) -> String {
    let quote = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    let source = |corpus: &CorpusRecord| match corpus.paths.last() {
        Some(path) => {
            (path.strip_prefix("~/")).map_or_else(|| quote(path), |it| format!("~/{}", quote(it)))
        }
        None => quote(corpus.name.split('#').next().unwrap_or_default()),
    };
    let mut words = Vec::from_iter(manifest.corpora.iter().map(source));
    // A file that mixes shapes holds several corpora.
    words.dedup();
    let options = &manifest.options;
    let solvers = Vec::from_iter(manifest.solvers.iter().map(|it| it.engine.as_str()));
    let models = Vec::from_iter(options.models.iter().map(|it| it.name()));
    let duration = |time| {
        humantime::format_duration(time)
            .to_string()
            .replace(' ', "")
    };
    let mut flags = vec![("--solvers", solvers.join(","))];
    for solver in &manifest.solvers {
        let flag = if solver.is_program() {
            "--program"
        } else {
            "--external"
        };
        flags.extend((solver.command.iter()).map(|it| (flag, format!("{}={it}", solver.engine))));
        let version = |it| ("--solver-version", format!("{}={it}", solver.engine));
        flags.extend(solver.version.iter().map(version));
    }
    flags.extend([
        ("--models", models.join(",")),
        ("--limit", options.limit_name()),
        ("--budget", duration(options.budget())),
        ("--timeout", duration(options.timeout())),
        ("--threads", options.threads.to_string()),
        ("--seed", options.seed.to_string()),
    ]);
    words.extend(
        flags
            .iter()
            .map(|(flag, value)| format!("{flag} {}", quote(value))),
    );
    words.extend(options.read_flags.iter().map(|it| quote(it)));
    words.extend(options.as_given.then(|| "--as-given".to_owned()));
    format!("sudoku bench {}", words.join(" "))
}
