//! The main chart: every solver on every corpus, against one scale of time.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::axis::{Axis, Percent};
use super::key::Key;
use super::layout::{FILE_JOB, PageSection, at_least, bounded_time, is_supported, timed, untimed};
use super::plot::{onward, ring, ruler, span, uprights};
use crate::analysis::{Analysis, Estimate, Gap, ResultRow, ResultTable};
use crate::views::conclusion::no_winner;
use crate::views::figures::{figure, listed};
use crate::{Model, SolverRecord};

/// Pixels above and below a strip's middle, in the order in which crowded marks take them.
const ROW_OFFSETS: [i32; 5] = [0, -10, 10, -20, 20];
pub(super) const STRIP_HEIGHT: i32 = 54;
/// The share of the axis that a mark, or its arrow, covers on a phone.
const MARK_WIDTH: f64 = 3.6;

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    let rankings = analysis.rankings();
    let axis = shared_axis(&rankings);
    let is_blank = rankings.iter().all(|table| table.winner().is_none());
    let body = html! {
        div.card.overview {
            (key.legend())
            @if !is_blank { div.row.scale { div.strip { (ruler(&axis)) } } }
            @for (number, table) in rankings.iter().enumerate() {
                div.row {
                    a.corpus href={ "#corpus-" (number) } title=(table.corpus.name) {
                        (table.corpus.name)
                    }
                    div.winner {
                        @if let Some(winner) = table.winner() { b { (key.tag(winner.solver)) } }
                        span { (margin(table, |it| it.name.clone())) }
                    }
                    div.strip {
                        svg height=(STRIP_HEIGHT) aria-hidden="true" { (strip(table, &axis, key)) }
                        (untimed(table.rows.iter().filter(is_supported)))
                    }
                }
            }
            @for note in caveats(&rankings) { p.note { (note) } }
        }
    };
    PageSection {
        id: "overview",
        title: "At a glance",
        guide: "Mean time per puzzle, on a log scale: further left is faster. A ring marks first \
            place, and an arrow a lower bound, where puzzles timed out. A solver is left out of \
            the shapes that it does not support. Point at a solver in a legend to pick it out.",
        body,
    }
}

pub(super) fn shared_axis(rankings: &[&ResultTable<'_>]) -> Axis {
    let rows = rankings.iter().flat_map(|table| &table.rows);
    Axis::time(rows.filter_map(|row| row.time).flat_map(Estimate::ends))
}

/// What the times include or leave out, where that is not the usual.
pub(super) fn caveats(rankings: &[&ResultTable<'_>]) -> impl Iterator<Item = String> {
    let has_files = rankings.iter().any(|table| table.model == Model::File);
    (has_files.then(|| FILE_JOB.to_owned()).into_iter()).chain(counts_only(rankings))
}

/// Names the solvers whose times leave out the writing of a solution.
fn counts_only(rankings: &[&ResultTable<'_>]) -> Option<String> {
    let rows = rankings.iter().flat_map(|table| timed(table));
    let marked = rows.filter(|row| row.counts_only);
    let names: BTreeSet<&str> = marked.map(|row| row.solver.name.as_str()).collect();
    let names = listed(&Vec::from_iter(names));
    (!names.is_empty())
        .then(|| format!("Verified by counts only, with no solutions written: {names}."))
}

/// The first solver's time, and how it stands to the second.
pub(super) fn margin(table: &ResultTable<'_>, name: impl Fn(&SolverRecord) -> String) -> String {
    let best = table.winner().and_then(|row| Some((row, row.time?)));
    let Some((winner, time)) = best else {
        return no_winner(table).to_owned();
    };
    let time = bounded_time(time.value, winner.is_lower_bound());
    let Some((second, ratio)) = table.runner_up() else {
        return format!("{time}, unopposed");
    };
    let bound = at_least(second.is_lower_bound());
    let factor = figure(ratio.estimate.value);
    match ratio.gap {
        Gap::Slower => format!("{time}, wins by {bound}{factor}×"),
        Gap::NoInterval if ratio.estimate.value >= 1.0 => {
            format!("{time}, leads by {bound}{factor}×")
        }
        Gap::NoInterval | Gap::Undecided | Gap::Faster => format!("{time}, undecided"),
        Gap::Indistinguishable => {
            let tied = table.rows[1..].iter().filter(|row| row.rank == Some(1));
            let names = Vec::from_iter(tied.map(|row| name(row.solver)));
            format!("{time}, tied with {}", listed(&names))
        }
    }
}

/// The rows that have a time, from left to right, each with its height in a strip.
pub(super) fn marks<'t>(
    table: &'t ResultTable<'t>,
    axis: &Axis,
) -> Vec<(&'t ResultRow<'t>, Estimate, i32)> {
    let mut marks = Vec::from_iter(timed(table).filter_map(|row| Some((row, row.time?, 0))));
    marks.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let mut rows = [0.0; ROW_OFFSETS.len()];
    for (row, time, y) in &mut marks {
        *y = STRIP_HEIGHT / 2 + take_row(&mut rows, axis.place(time.value), row.is_lower_bound());
    }
    marks
}

/// One corpus: the inside of an SVG that is [`STRIP_HEIGHT`] high.
fn strip(table: &ResultTable<'_>, axis: &Axis, key: Key<'_>) -> Markup {
    let marks = marks(table, axis);
    html! {
        (uprights(axis))
        @if let Some((first, last)) = marks.first().zip(marks.last()) {
            (span("spread", axis.place(first.1.value), axis.place(last.1.value)))
        }
        @for (row, Estimate { value: ns, .. }, y) in marks {
            @let x = axis.place(ns);
            g class=(key.class(row.solver)) {
                title { (row.solver.name) ": " (bounded_time(ns, row.is_lower_bound())) }
                @if row.rank == Some(1) { (ring(x, y)) }
                (key.mark(row.solver, x, y))
                @if row.is_lower_bound() { (onward(x, y)) }
            }
        }
    }
}

/// Keeps marks off each other as they are placed from left to right: gives the offset of the first
/// row that is free here, or else of the least crowded.
fn take_row(free_from: &mut [f64], Percent(x): Percent, has_arrow: bool) -> i32 {
    let overlap = |row: &usize| (free_from[*row] - x).max(0.0);
    let best = (0..ROW_OFFSETS.len()).min_by(|a, b| overlap(a).total_cmp(&overlap(b)));
    let row = best.unwrap_or_default();
    free_from[row] = x + MARK_WIDTH * if has_arrow { 2.0 } else { 1.0 };
    ROW_OFFSETS[row]
}
