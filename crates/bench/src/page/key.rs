//! One colour and one shape for each solver, wherever it appears.

use std::cmp::Reverse;
use std::fmt::Display;

use maud::{Markup, PreEscaped, html};

use super::chart::short_names;
use crate::SolverRecord;
use crate::analysis::Analysis;

const HUES: usize = 12;
/// The pixels of a name in a tag, over all the lines that it wraps to: some 60 letters.
const TAG_WIDTH: i32 = 480;

/// The colours on white. `chart.css` has those for a dark page.
const COLOURS: [&str; HUES] = [
    "#1560e0", "#e06c00", "#1a9445", "#e0489c", "#8a4fe0", "#0797a8", "#8a5a2b", "#d4202c",
    "#1a1f4d", "#8f9400", "#66707f", "#8f1468",
];

/// The arrow that follows the mark of a lower bound.
pub(super) const ONWARD: &str = "M8 0h9m-3.5-3.5l3.5 3.5-3.5 3.5";

/// How a solver is drawn.
pub(super) struct Look {
    pub colour: &'static str,
    pub outline: &'static str,
    pub is_hollow: bool,
}

impl Look {
    /// When the colours come round again, the shapes shift.
    pub fn of(number: usize) -> Look {
        let shape = (number + number / HUES) % HUES;
        Look {
            colour: COLOURS[number % HUES],
            outline: OUTLINES[shape % OUTLINES.len()],
            is_hollow: shape >= OUTLINES.len(),
        }
    }
}

/// Each is drawn both solid and hollow, which makes as many shapes as there are hues.
const OUTLINES: [&str; HUES / 2] = [
    "M-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0z",
    "M-3.8-3.8h7.6v7.6h-7.6z",
    "M0-4.8l4.8 8.4h-9.6z",
    "M0-5.2l5.2 5.2-5.2 5.2-5.2-5.2z",
    "M0 4.8l4.8-8.4h-9.6z",
    "M-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
];

/// The solvers by their wins, and then by their mean place. The first get the boldest marks.
pub(super) fn best_first(analysis: &Analysis<'_>) -> Vec<SolverRecord> {
    let rankings = analysis.rankings();
    let mut solvers = analysis.run.solvers().to_vec();
    solvers.sort_by_cached_key(|solver| {
        let ranks = rankings.iter().filter_map(|it| it.row(&solver.name)?.rank);
        let wins = ranks.clone().filter(|&rank| rank == 1).count();
        let mean = (100 * ranks.clone().sum::<usize>()).checked_div(ranks.count());
        (Reverse(wins), mean.unwrap_or(usize::MAX))
    });
    solvers
}

#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    /// In the order of [`best_first`].
    pub solvers: &'a [SolverRecord],
}

impl Key<'_> {
    /// Its place among the solvers.
    pub fn number(self, solver: &SolverRecord) -> usize {
        let is_before = |other: &&SolverRecord| other.name != solver.name;
        self.solvers.iter().take_while(is_before).count()
    }

    /// The classes that give an element this solver's colour.
    pub fn class(self, solver: &SolverRecord) -> String {
        format!("series s{}", self.number(solver))
    }

    /// Its shape, centred on a point of an SVG.
    pub fn mark(self, solver: &SolverRecord, x: impl Display, y: impl Display) -> Markup {
        html! { use href={ "#m" (self.number(solver)) } x=(x) y=(y) {} }
    }

    /// Its shape and its name, for running text.
    pub fn tag(self, solver: &SolverRecord) -> Markup {
        let names = short_names(self.solvers.iter().map(|it| it.name.as_str()), TAG_WIDTH);
        self.tag_with(solver, &names[self.number(solver)])
    }

    /// Its shape and this form of its name.
    pub fn tag_with(self, solver: &SolverRecord, name: &str) -> Markup {
        html! {
            span.tag title=(solver.name) {
                svg class=(self.class(solver)) { (self.mark(solver, 7, 7)) }
                bdi { (name) }
            }
        }
    }

    pub fn legend(self) -> Markup {
        html! {
            ul.legend {
                @for (number, solver) in self.solvers.iter().enumerate() {
                    li data-solver=(number) tabindex="0" { (self.tag(solver)) }
                }
            }
        }
    }

    /// The definitions that marks refer to.
    pub fn shapes(self) -> Markup {
        html! {
            defs {
                @for number in 0..self.solvers.len() {
                    @let look = Look::of(number);
                    path.mark.hollow[look.is_hollow] id={ "m" (number) } d=(look.outline) {}
                }
                path #onward d=(ONWARD) {}
            }
        }
    }

    pub fn colours(self) -> Markup {
        self.rules(|number| {
            format!(
                ".s{number}{{color:var(--hue{},{})}}",
                number % HUES,
                Look::of(number).colour
            )
        })
    }

    /// Pointing at a solver in a legend fades the others in that section.
    pub fn spotlights(self) -> Markup {
        self.rules(|number| {
            let chosen = format!("[data-solver='{number}']:is(:hover,:focus)");
            format!("section:has({chosen}) .series:not(.s{number}){{opacity:.12}}")
        })
    }

    fn rules(self, rule: impl Fn(usize) -> String) -> Markup {
        PreEscaped((0..self.solvers.len()).map(rule).collect())
    }
}
