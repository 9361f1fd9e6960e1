//! Sections, the cards in them, and the notes that say what a chart leaves out.

use maud::{Markup, Render, html};

use crate::Model;
use crate::analysis::{Analysis, ResultRow, ResultTable, RowStatus};
use crate::saved::FailureKind;
use crate::views::figures::{counted, listed, time};

/// A gallery shows this many corpora, and folds the rest away.
const UNFOLDED: usize = 3;

/// What a reader must know of a time in the `file` model.
pub(super) const FILE_JOB: &str =
    "A file time includes reading and writing, seeks one solution, and leaves out start-up.";

pub(super) struct PageSection {
    pub id: &'static str,
    pub title: &'static str,
    /// How to read it.
    pub guide: &'static str,
    pub body: Markup,
}

impl PageSection {
    /// Only its title, until the reader opens it.
    pub fn folded(&self) -> Markup {
        html! {
            section.folded id=(self.id) {
                details { summary { h3 { (self.title) } } p.guide { (self.guide) } (self.body) }
            }
        }
    }
}

impl Render for PageSection {
    fn render(&self) -> Markup {
        html! {
            section id=(self.id) {
                h2 { (self.title) }
                p.guide { (self.guide) }
                (self.body)
            }
        }
    }
}

/// What `draw` makes of a model's tables, or if none was begun, how to get them.
pub(super) fn with_model<'a>(
    analysis: &Analysis<'a>,
    model: Model,
    draw: impl FnOnce(&[&ResultTable<'a>]) -> Markup,
) -> Markup {
    begun(analysis, model).map_or_else(|| absent(analysis, model), |tables| draw(&tables))
}

/// The tables of a model, if the run got as far as that.
pub(super) fn begun<'t, 'a>(
    analysis: &'t Analysis<'a>,
    model: Model,
) -> Option<Vec<&'t ResultTable<'a>>> {
    let tables = analysis.tables.iter().filter(|table| table.model == model);
    tables
        .clone()
        .any(ResultTable::has_begun)
        .then(|| tables.collect())
}

/// Why a model has no figures, and how to get them.
pub(super) fn absent(analysis: &Analysis<'_>, model: Model) -> Markup {
    let ran = &analysis.run.manifest.options.models;
    let wanted = (Model::ALL.iter()).filter(|&it| *it == model || ran.contains(it));
    let wanted: Vec<&str> = wanted.map(|it| it.name()).collect();
    html! {
        p.absent {
            @if ran.contains(&model) {
                "The run did not reach the " code { (model) } " model. "
                "Let it finish, or raise " code { "--budget" } "."
            } @else {
                "The " code { (model) } " model was not run. To get it: "
                code { "sudoku bench --models " (wanted.join(",")) }
            }
        }
    }
}

/// A card for each table. `class` says how they are laid out.
pub(super) fn gallery<'a>(
    class: &str,
    tables: &[&ResultTable<'a>],
    draw: impl Fn(&ResultTable<'a>) -> Markup,
) -> Markup {
    let cards = |tables: &[&ResultTable<'a>]| {
        html! {
            div class=(class) {
                @for table in tables {
                    article.card {
                        (heading(table))
                        @if timed(table).next().is_some() { (draw(table)) }
                        (untimed(&table.rows))
                    }
                }
            }
        }
    };
    let (shown, folded) = tables.split_at(tables.len().min(UNFOLDED));
    html! {
        (cards(shown))
        @if !folded.is_empty() {
            details.more {
                summary { (counted(folded.len(), "more corpus", "more corpora")) }
                (cards(folded))
            }
        }
    }
}

pub(super) fn heading(table: &ResultTable<'_>) -> Markup {
    let corpus = table.corpus;
    html! {
        h3 {
            bdi { (corpus.name) } " "
            small {
                (counted(corpus.puzzles, "puzzle", "puzzles")) " · " (corpus.kind_name())
                " · " (table.model)
            }
        }
    }
}

/// The rows whose times count.
pub(super) fn timed<'t, 'a>(
    table: &'t ResultTable<'a>,
) -> impl Iterator<Item = &'t ResultRow<'a>> + Clone {
    table.rows.iter().filter(|row| row.time.is_some())
}

pub(super) fn is_supported(row: &&ResultRow<'_>) -> bool {
    row.status != RowStatus::Failed(FailureKind::Unsupported)
}

/// Names the solvers that a chart leaves out for having no time, grouped by the cause.
pub(super) fn untimed<'t>(rows: impl IntoIterator<Item = &'t ResultRow<'t>>) -> Markup {
    let mut groups: Vec<(RowStatus, Vec<String>)> = Vec::new();
    for row in rows.into_iter().filter(|row| row.time.is_none()) {
        // A worse fault is told in full among the warnings, or in its ranking.
        let name = match is_harmless(row.status) && !row.reason.is_empty() {
            true => format!("{} ({})", row.solver.name, row.reason),
            false => row.solver.name.clone(),
        };
        match groups.iter_mut().find(|(status, _)| *status == row.status) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => groups.push((row.status, vec![name])),
        }
    }
    html! {
        @if !groups.is_empty() {
            p.note {
                @for (status, names) in groups { (badge(status)) " " (listed(&names)) " " }
            }
        }
    }
}

fn is_harmless(status: RowStatus) -> bool {
    matches!(
        status,
        RowStatus::NotStarted | RowStatus::Failed(FailureKind::Unsupported | FailureKind::Skipped)
    )
}

pub(super) fn badge(status: RowStatus) -> Markup {
    html! { span.badge.bad[!is_harmless(status)] { (status) } }
}

/// A time, marked if it is only a lower bound.
pub(super) fn bounded_time(ns: f64, is_lower_bound: bool) -> String {
    format!("{}{}", at_least(is_lower_bound), time(ns))
}

pub(super) fn at_least(is_lower_bound: bool) -> &'static str {
    if is_lower_bound { "≥\u{a0}" } else { "" }
}
