//! The share of puzzles that each solver answered within a time.

use maud::{Markup, html};

use super::axis::Axis;
use super::key::Key;
use super::layout::{PageSection, gallery, timed, with_model};
use super::plot::{STEPS, frame, step, stretched};
use crate::Model;
use crate::analysis::{Analysis, ResultRow, ResultTable};
use crate::saved::Check;

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    PageSection {
        id: "solved",
        title: "Share solved against time",
        guide: "Of the puzzles that a solver started in the survey, the share that it solved \
            within each time. A steep curve is a steady solver, and one that ends below 100% \
            timed out on the rest.",
        body: with_model(analysis, Model::Survey, |tables| {
            html! { (key.legend()) (gallery("tiles", tables, |table| card(table, key))) }
        }),
    }
}

fn card(table: &ResultTable<'_>, key: Key<'_>) -> Markup {
    let extremes = timed(table).flat_map(|row| [row.calls_ns.first(), row.calls_ns.last()]);
    let x = Axis::time(extremes.flatten().map(|&ns| ns as f64));
    let y = Axis::linear(0, 100, "%");
    let curves = html! { @for row in timed(table) { (curve(row, &x, &y, key)) } };
    frame((&x, "time for one puzzle"), (&y, "solved"), curves)
}

fn curve(row: &ResultRow<'_>, x: &Axis, y: &Axis, key: Key<'_>) -> Markup {
    let (Some(&first), Some(&last)) = (row.calls_ns.first(), row.calls_ns.last()) else {
        return html! {};
    };
    let solved = row.answers.iter().filter(|it| it.check == Check::Ok);
    let mut solved: Vec<u64> = solved.map(|answer| answer.ns).collect();
    solved.sort_unstable();
    let column = |ns: u64| step(x.place(ns as f64));
    let height = |count: f64| y.place(100.0 * count / row.answers.len() as f64).flipped();

    let mut path = format!("M{} {STEPS}", column(first));
    let mut level = STEPS;
    for reached in column(first)..=column(last) {
        let count = solved.partition_point(|&ns| column(ns) <= reached);
        let next = step(height(count as f64));
        if next != level {
            path += &format!("H{reached}V{next}");
            level = next;
        }
    }
    path += &format!("H{}", column(last));

    // Each solver's mark is at a height of its own, so that close curves do not hide them.
    let share = (key.number(row.solver) + 1) as f64 / (key.solvers.len() + 1) as f64;
    let marked = share * solved.len() as f64;
    let marked_ns = solved.get(marked as usize).copied().unwrap_or(last);
    html! {
        g class=(key.class(row.solver)) {
            title { (row.solver.name) ": " (solved.len()) " of " (row.answers.len()) " solved" }
            (stretched("curve", &path))
            (key.mark(row.solver, x.place(marked_ns as f64), height(marked)))
        }
    }
}
