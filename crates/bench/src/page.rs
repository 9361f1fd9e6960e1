//! `report.html`, one offline file with no script, and `chart.svg`, its main chart.
//!
//! On the page a chart places its marks by percentages and has no `viewBox`, so it stretches to any width
//! while its text and marks keep their size. `maud` escapes every name.

mod axis;
mod chart;
mod guesses;
mod key;
mod latency;
mod layout;
mod overview;
mod plot;
mod ranking;
mod scaling;
mod setup;
mod slowest;
mod solved;
#[cfg(test)]
mod tests;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::analysis::Analysis;
use crate::views::conclusion::{headlines, search, warnings};
use crate::views::figures::counted;
pub(crate) use chart::chart;
use key::Key;

const CHART_STYLE: &str = include_str!("page/chart.css");
const PAGE_STYLE: &str = include_str!("page/page.css");
const TITLE: &str = "Sudoku solver benchmark";

/// The whole page.
pub(crate) fn render(analysis: &Analysis<'_>) -> String {
    let solvers = key::best_first(analysis);
    let key = Key { solvers: &solvers };
    let [overview, ranking] = [overview::section, ranking::section].map(|it| it(analysis, key));
    let details = [
        solved::section,
        latency::section,
        guesses::section,
        scaling::section,
        slowest::section,
        setup::section,
    ]
    .map(|section| section(analysis, key));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head(key))
            body {
                (conclusion(analysis))
                main {
                    (overview) "\n" (ranking)
                    h2.details { "In detail" }
                    @for section in &details { "\n" (section.folded()) }
                }
                svg.shapes aria-hidden="true" { (key.shapes()) }
            }
        }
        "\n"
    };
    page.into_string()
}

fn head(key: Key<'_>) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
            title { (TITLE) }
            style {
                (PreEscaped(CHART_STYLE))
                (PreEscaped(PAGE_STYLE))
                (key.colours())
                (key.spotlights())
            }
        }
    }
}

fn conclusion(analysis: &Analysis<'_>) -> Markup {
    let manifest = &analysis.run.manifest;
    let warnings = warnings(analysis);
    html! {
        header {
            h1 { (TITLE) }
            @for headline in headlines(analysis) { p.headline { (headline) } }
            p.quiet {
                (counted(manifest.solvers.len(), "solver", "solvers")) " on "
                (counted(manifest.corpora.len(), "corpus", "corpora")) ", "
                (search(manifest.options.limit)) ". "
                (manifest.shards[0].machine.cpu) ". No time counts unless its answer was verified."
            }
            @if !warnings.is_empty() {
                ul.warnings { @for warning in warnings { li { (warning) } } }
            }
        }
    }
}
