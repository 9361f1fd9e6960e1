//! The puzzles that cost each solver most.

use maud::{Markup, html};

use super::key::Key;
use super::layout::{PageSection, bounded_time, with_model};
use crate::analysis::Analysis;
use crate::saved::{Check, PuzzleRow};
use crate::slowest::{USUAL_COUNT, slowest};
use crate::{Model, SolverRecord};

const UNFOLDED: usize = 3;

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    PageSection {
        id: "slowest",
        title: "Slowest puzzles",
        guide: "Each solver's slowest puzzles in the survey, with a share of its list for every \
            corpus. An index counts a corpus's puzzles from 0, but what was timed is a random \
            isomorph, which can be far harder or easier. “sudoku report RUN --slowest SOLVER” \
            gives these puzzles as they were timed.",
        body: with_model(analysis, Model::Survey, |tables| {
            html! {
                div.tiles.slowest {
                    @for solver in key.solvers.iter().filter(|it| !it.is_program()) { (card(solver, &slowest(&solver.name, tables, USUAL_COUNT), key)) }
                }
            }
        }),
    }
}

fn card(solver: &SolverRecord, answers: &[&PuzzleRow], key: Key<'_>) -> Markup {
    let (shown, folded) = answers.split_at(answers.len().min(UNFOLDED));
    html! {
        article.card {
            h3 { (key.tag(solver)) }
            @if shown.is_empty() {
                p.quiet { "no verified time" }
            } @else {
                table.plain {
                    thead { tr { th { "corpus" } th { "index" } th { "time" } } }
                    (lines(shown))
                }
            }
            @if !folded.is_empty() {
                details { summary { (folded.len()) " more" } table.plain { (lines(folded)) } }
            }
        }
    }
}

fn lines(answers: &[&PuzzleRow]) -> Markup {
    html! {
        tbody {
            @for answer in answers {
                tr {
                    td { (answer.corpus) }
                    td { (answer.index) }
                    td { (bounded_time(answer.ns as f64, answer.check == Check::Timeout)) }
                }
            }
        }
    }
}
