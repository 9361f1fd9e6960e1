//! A ranking for each corpus, with intervals on a log scale.

use maud::{Markup, html};

use super::axis::{Axis, Percent};
use super::key::Key;
use super::layout::{FILE_JOB, PageSection, badge, bounded_time, heading, is_supported, untimed};
use super::plot::{onward, ring, ruler, span, track};
use crate::Model;
use crate::analysis::{Analysis, Estimate, ResultRow, ResultTable};
use crate::views::conclusion::verdict;
use crate::views::figures::{count, figure, interval, ratio_bound, time, with_signs};

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    PageSection {
        id: "ranking",
        title: "Rankings",
        guide: "Each mark is a mean time per puzzle, and the band behind it is its 95% interval. \
            A ratio is its time divided by the first solver's. \
            Solvers that cannot be told apart share a rank.",
        body: html! {
            @for (number, table) in analysis.rankings().into_iter().enumerate() {
                (folded(table, Some(number), key))
                @for other in other_rankings(analysis, table) { (folded(other, None, key)) }
            }
        },
    }
}

/// Where programs are entered, a corpus can be ranked both from file to file and in memory.
fn other_rankings<'t, 'a>(
    analysis: &'t Analysis<'a>,
    main: &'t ResultTable<'a>,
) -> impl Iterator<Item = &'t ResultTable<'a>> {
    let models = [Model::File, Model::Throughput].into_iter();
    let others = models.filter(|&model| model != main.model);
    let tables = others.filter_map(|model| analysis.table(&main.corpus.name, model));
    tables.filter(|table| table.winner().is_some())
}

/// Only the first is open. The overview links to those that have a number.
fn folded(table: &ResultTable<'_>, number: Option<usize>, key: Key<'_>) -> Markup {
    html! {
        details.card.corpus-card open=[(number == Some(0)).then_some("")] {
            summary { (heading(table)) span.verdict { (verdict(table)) } }
            // A link to something inside a closed element opens it.
            div id=[number.map(|number| format!("corpus-{number}"))] { (card(table, key)) }
        }
    }
}

fn card(table: &ResultTable<'_>, key: Key<'_>) -> Markup {
    let times = table.rows.iter().filter_map(|row| row.time);
    let axis = Axis::time(times.flat_map(Estimate::ends));
    let (entered, unsupported): (Vec<_>, Vec<_>) = table.rows.iter().partition(is_supported);
    html! {
        table.tracks.ranking {
            @if table.winner().is_some() {
                thead {
                    tr {
                        th.rank { "#" }
                        th.solver { "solver" }
                        th.drawn { (ruler(&axis)) }
                        th.time { "time" }
                        th.ratio { "ratio" }
                        th.interval { "95% of ratio" }
                        th.solved { "solved" }
                    }
                }
            }
            tbody { @for row in entered { (line(row, table, &axis, key)) } }
        }
        (footnote(table))
        (untimed(unsupported))
    }
}

fn line(row: &ResultRow<'_>, table: &ResultTable<'_>, axis: &Axis, key: Key<'_>) -> Markup {
    let is_bound = row.is_lower_bound();
    let bound = table.winner().and_then(|first| ratio_bound(row, first));
    let ratio = bound.and(row.ratio.as_ref()).map(|ratio| ratio.estimate);
    let remarks = row.remarks().into_iter().chain(row.start_up_note());
    let remarks = Vec::from_iter(remarks).join("; ");
    html! {
        tr.first[row.rank == Some(1)] {
            td.rank { @if let Some(rank) = row.rank { (rank) } }
            td.solver { (key.tag(row.solver)) }
            @if let Some(time) = row.time {
                td.drawn { (track(axis, &key.class(row.solver), drawing(row, time, axis, key))) }
                td.time { (bounded_time(time.value, is_bound)) }
                td.ratio {
                    @if let Some(bound) = bound { (with_signs(bound)) (figure(row.multiple())) "×" }
                }
                td.interval { (ratio.map(interval).unwrap_or_default()) }
                td.solved { (solved(row, table)) }
                @if !remarks.is_empty() { td.remarks { (remarks) } }
            } @else {
                td.reason { (badge(row.status)) " " (remarks) }
            }
        }
    }
}

/// Says of how many, since a slow solver is not given the whole corpus.
fn solved(row: &ResultRow<'_>, table: &ResultTable<'_>) -> String {
    let tried = count(row.puzzles as u64);
    let share = match row.solved == row.puzzles {
        true => format!("all {tried}"),
        false => format!("{} of {tried}", count(row.solved as u64)),
    };
    match is_partial(row, table) {
        true => share + " tried",
        false => share,
    }
}

fn is_partial(row: &ResultRow<'_>, table: &ResultTable<'_>) -> bool {
    row.time.is_some() && row.puzzles < table.corpus.puzzles
}

fn drawing(row: &ResultRow<'_>, mean: Estimate, axis: &Axis, key: Key<'_>) -> Markup {
    let x = axis.place(mean.value);
    html! {
        (span("stem", Percent(0.0), x))
        @if let Some((low, high)) = mean.interval {
            title { "95% interval: " (time(low)) " to " (time(high)) }
            (span("band", axis.place(low), axis.place(high)))
        }
        @if row.rank == Some(1) { (ring(x, "50%")) }
        (key.mark(row.solver, x, "50%"))
        @if row.is_lower_bound() { (onward(x, "50%")) }
    }
}

fn footnote(table: &ResultTable<'_>) -> Markup {
    html! {
        @if table.model == Model::File { p.note { (FILE_JOB) } }
        @if let Some(floor) = table.noise_floor {
            p.note {
                "One solver entered twice could differ from itself by "
                (format!("{:.1}%", floor * 100.0)) " here, so a smaller gap is a tie."
            }
        }
        @if table.rows.iter().any(|row| is_partial(row, table)) {
            p.note {
                "A solver tries as many puzzles as fit its share of the time. "
                "The rest were never started, and are not failures."
            }
        }
    }
}
