//! What each solver gains from more threads.

use maud::{Markup, html};

use super::axis::Axis;
use super::key::Key;
use super::layout::{PageSection, gallery, timed, with_model};
use super::plot::{frame, step, stretched};
use crate::Model;
use crate::analysis::{Analysis, ResultRow, ResultTable};
use crate::views::figures::figure;

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    PageSection {
        id: "scaling",
        title: "Thread scaling",
        guide: "Each solver's speed over its own on one thread; the dashed line is perfect \
            scaling. The table is at the most threads that each ran on. Time-outs leave a \
            speed-up unknown.",
        body: with_model(analysis, Model::Scaling, |tables| {
            html! {
                @if analysis.run.manifest.options.threads == 1 {
                    p.absent { "This run had one thread. To see more, raise " code { "--threads" } "." }
                }
                (key.legend())
                (gallery("tiles", tables, |table| card(table, key)))
            }
        }),
    }
}

/// One solver's timed rows, by rising threads.
type Series<'t, 'a> = &'t [&'t ResultRow<'a>];

fn speed_up(series: Series<'_, '_>, row: &ResultRow<'_>) -> Option<f64> {
    if row.is_lower_bound() || series[0].is_lower_bound() {
        return None;
    }
    match &row.ratio {
        Some(ratio) => Some(1.0 / ratio.estimate.value),
        None => (row.threads == 1).then_some(1.0),
    }
}

fn points(series: Series<'_, '_>) -> impl Iterator<Item = (usize, f64)> {
    (series.iter()).filter_map(move |row| Some((row.threads, speed_up(series, row)?)))
}

fn card(table: &ResultTable<'_>, key: Key<'_>) -> Markup {
    let rows: Vec<&ResultRow> = timed(table).collect();
    let all: Vec<Series> = rows.chunk_by(|a, b| a.solver == b.solver).collect();
    html! {
        @if all.iter().any(|series| points(series).count() > 1) { (lines(&all, key)) }
        table.plain {
            thead { tr { th { "solver" } th { "threads" } th { "puzzles/s" } th { "gain" } } }
            tbody { @for series in &all { (summary(series, key)) } }
        }
    }
}

fn lines(all: &[Series<'_, '_>], key: Key<'_>) -> Markup {
    let every = || all.iter().copied().flat_map(points);
    let most = every().map(|(threads, _)| threads).max().unwrap_or(1);
    let best = every().map(|(_, gain)| gain).fold(most as f64, f64::max);
    let x = Axis::linear(1, most, "");
    let y = Axis::linear(0, best.ceil() as usize, "×");
    let place = |(threads, gain): (usize, f64)| (x.place(threads as f64), y.place(gain).flipped());
    let path = |points: &[(usize, f64)]| {
        let corners = points.iter().copied().map(place);
        let corners = corners.map(|(x, y)| format!("{} {}", step(x), step(y)));
        format!("M{}", corners.collect::<Vec<_>>().join("L"))
    };
    let content = html! {
        (stretched("ideal", &path(&[(1, 1.0), (most, most as f64)])))
        @for series in all {
            @let (solver, points) = (series[0].solver, points(series).collect::<Vec<_>>());
            @if points.len() > 1 {
                g class=(key.class(solver)) {
                    title { (solver.name) }
                    (stretched("curve", &path(&points)))
                    @for (x, y) in points[1..].iter().copied().map(place) { (key.mark(solver, x, y)) }
                }
            }
        }
    };
    frame((&x, "threads"), (&y, "speed-up"), content)
}

fn summary(series: Series<'_, '_>, key: Key<'_>) -> Markup {
    let row = series[series.len() - 1];
    html! {
        tr {
            td { (key.tag(row.solver)) }
            td { (row.threads) }
            td {
                @if row.is_lower_bound() { "≤\u{a0}" }
                @if let Some(time) = row.time { (figure(1e9 / time.value)) }
            }
            td { @if let Some(gain) = speed_up(series, row) { (figure(gain)) "×" } @else { "?" } }
        }
    }
}
