//! How far each solver's slowest calls are from its usual one.

use maud::{Markup, html};

use super::axis::Axis;
use super::key::Key;
use super::layout::{PageSection, absent, begun, bounded_time, gallery, timed};
use super::plot::{onward, ruler, span, track};
use crate::Model;
use crate::analysis::{Analysis, ResultRow, ResultTable};
use crate::views::figures::count;

const QUANTILES: [&str; 4] = ["p50", "p90", "p99", "max"];

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    let draw = |tables: Vec<&ResultTable>| gallery("stack", &tables, |table| card(table, key));
    PageSection {
        id: "latency",
        title: "Latency tails",
        guide: "The time of one call on one puzzle. The mark is the median; the line thins at the \
            90th and the 99th percentile, and ends at the slowest call.",
        body: html! {
            @if let Some(tables) = begun(analysis, Model::Latency) {
                (draw(tables))
            } @else {
                (absent(analysis, Model::Latency))
                @if let Some(tables) = begun(analysis, Model::Survey) {
                    p.guide { "These times are the survey's, taken in parallel and only indicative." }
                    (draw(tables))
                }
            }
        },
    }
}

fn card(table: &ResultTable<'_>, key: Key<'_>) -> Markup {
    let mut tails: Vec<(&ResultRow, [u64; 4])> = timed(table)
        .filter(|row| !row.calls_ns.is_empty())
        .map(|row| (row, row.quantiles_ns().map(Option::unwrap_or_default)))
        .collect();
    tails.sort_by_key(|&(_, quantiles)| quantiles);
    let axis = Axis::time(tails.iter().flat_map(|tail| tail.1).map(|ns| ns as f64));
    html! {
        table.tracks.tails {
            thead {
                tr {
                    th.solver { "solver" }
                    th.drawn { (ruler(&axis)) }
                    th.calls { "calls" }
                    @for name in QUANTILES { th { (name) } }
                }
            }
            tbody { @for (row, quantiles) in tails { (line(row, quantiles, &axis, key)) } }
        }
    }
}

fn line(row: &ResultRow<'_>, quantiles: [u64; 4], axis: &Axis, key: Key<'_>) -> Markup {
    let [p50, p90, p99, max] = quantiles.map(|ns| axis.place(ns as f64));
    let drawing = html! {
        (span("p90", p50, p90))
        (span("p99", p90, p99))
        (span("max", p99, max))
        (key.mark(row.solver, p50, "50%"))
        @if row.is_lower_bound() { (onward(max, "50%")) }
    };
    // The calls that timed out are the slowest ones.
    let first_timeout = (row.calls_ns).get(row.calls_ns.len().saturating_sub(row.timeouts));
    let is_bound = |ns| first_timeout.is_some_and(|&timeout| ns >= timeout);
    html! {
        tr {
            td.solver { (key.tag(row.solver)) }
            td.drawn { (track(axis, &key.class(row.solver), drawing)) }
            td.calls { (count(row.calls_ns.len() as u64)) }
            @for ns in quantiles { td { (bounded_time(ns as f64, is_bound(ns))) } }
        }
    }
}
