//! How a puzzle's time follows its guesses.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::axis::{Axis, Percent};
use super::key::Key;
use super::layout::{PageSection, gallery, timed, with_model};
use super::plot::{frame, step, stretched};
use crate::analysis::{Analysis, ResultRow, ResultTable, quantile};
use crate::saved::Check;
use crate::views::figures::{count, listed, time};
use crate::{Model, SolverRecord};

/// The dots of one solver on one corpus. More would add bytes, and nothing to see.
const MOST_DOTS: usize = 40;

/// What a puzzle took.
#[derive(Clone, Copy)]
struct Cost {
    guesses: u64,
    ns: u64,
}

/// The puzzles that one solver solved.
struct Cloud<'a> {
    solver: &'a SolverRecord,
    sample: Vec<Cost>,
    median: Cost,
}

impl<'a> Cloud<'a> {
    fn of(row: &ResultRow<'a>) -> Option<Cloud<'a>> {
        let solved = row.answers.iter().filter(|it| it.check == Check::Ok);
        let costs: Vec<Cost> = solved
            .map(|answer| Cost {
                guesses: answer.guesses,
                ns: answer.ns,
            })
            .collect();
        let median = |of: fn(&Cost) -> u64| {
            let mut values = Vec::from_iter(costs.iter().map(of));
            values.sort_unstable();
            quantile(&values, 0.5)
        };
        let stride = costs.len().div_ceil(MOST_DOTS).max(1);
        Some(Cloud {
            solver: row.solver,
            sample: costs.iter().copied().step_by(stride).collect(),
            median: Cost {
                guesses: median(|it| it.guesses)?,
                ns: median(|it| it.ns)?,
            },
        })
    }
}

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    PageSection {
        id: "guesses",
        title: "Guesses against time",
        guide: "The dots are a sample of the puzzles solved in the survey, and each mark is a \
            solver's median. Further left searches less; lower, at the same guesses, pays less \
            for each one. A solver that does not count its guesses stands at zero.",
        body: with_model(analysis, Model::Survey, |tables| {
            html! { (key.legend()) (gallery("tiles", tables, |table| card(table, key))) }
        }),
    }
}

fn card(table: &ResultTable<'_>, key: Key<'_>) -> Markup {
    let clouds: Vec<Cloud> = timed(table).filter_map(Cloud::of).collect();
    let unsolved = timed(table).filter(|row| row.solved == 0);
    let unsolved: Vec<&String> = unsolved.map(|row| &row.solver.name).collect();
    html! {
        @if !clouds.is_empty() { (scatter(&clouds, key)) }
        @if !unsolved.is_empty() { p.note { span.badge { "solved none" } " " (listed(&unsolved)) } }
    }
}

fn scatter(clouds: &[Cloud<'_>], key: Key<'_>) -> Markup {
    let costs = (clouds.iter()).flat_map(|cloud| cloud.sample.iter().chain([&cloud.median]));
    let x = Axis::counter(costs.clone().map(|it| it.guesses).max().unwrap_or(0));
    let y = Axis::time(costs.map(|it| it.ns as f64));
    let place =
        |&Cost { guesses, ns }: &Cost| (x.place(guesses as f64), y.place(ns as f64).flipped());
    let content = html! {
        @for cloud in clouds {
            g class=(key.class(cloud.solver)) { (dots(cloud.sample.iter().map(place))) }
        }
        @for Cloud { solver, median, .. } in clouds {
            @let ((x, y), Cost { guesses, ns }) = (place(median), *median);
            g class=(key.class(solver)) {
                title {
                    (solver.name) ": " (count(guesses)) " guesses, " (time(ns as f64))
                }
                (key.mark(solver, x, y))
            }
        }
    };
    frame((&x, "guesses"), (&y, "time"), content)
}

/// A stroke of no length with round ends is a dot, and stays round when its path is stretched.
fn dots(places: impl Iterator<Item = (Percent, Percent)>) -> Markup {
    let spots: BTreeSet<_> = places.map(|(x, y)| (step(x), step(y))).collect();
    let path: String = spots.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
    stretched("dots", &path)
}
