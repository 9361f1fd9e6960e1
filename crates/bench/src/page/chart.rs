//! The main chart as an SVG file that stands alone, for a README or a slide.

use maud::{Markup, PreEscaped, html};

use super::axis::Axis;
use super::key::{Key, best_first};
use super::overview::{STRIP_HEIGHT, caveats, margin, shared_axis, strip};
use super::plot::labels;
use super::{CHART_STYLE, TITLE};
use crate::analysis::{Analysis, Table};
use crate::views::conclusion::warnings;
use crate::views::figures::listed;

const WIDTH: i32 = 860;
const MARGIN: i32 = 24;
const LINE: i32 = 20;
const STRIP_X: i32 = 176;
const STRIP_WIDTH: i32 = 464;
const WINNER_X: i32 = STRIP_X + STRIP_WIDTH + 26;
const LEGEND_COLUMNS: usize = 5;
const NAME_WIDTH: i32 = 136;

/// The whole file. It brings its own background, so it is legible on a page of any colour.
pub(crate) fn chart(analysis: &Analysis<'_>) -> String {
    let solvers = best_first(analysis);
    let key = Key { solvers: &solvers };
    let rankings = analysis.rankings();
    let axis = shared_axis(&rankings);
    let notes = notes(analysis, &rankings);
    let legend_y = MARGIN + 2 * LINE;
    let rows_y = legend_y + (key.solvers.len().div_ceil(LEGEND_COLUMNS) as i32 + 1) * LINE + 8;
    let notes_y = rows_y + rankings.len() as i32 * STRIP_HEIGHT + LINE + 6;
    let height = notes_y + notes.len() as i32 * LINE;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) } role="img" {
            title { (TITLE) }
            style { (PreEscaped(CHART_STYLE)) (key.colours()) }
            (key.shapes())
            rect.backdrop x="0.5" y="0.5" width=(WIDTH - 1) height=(height - 1) rx="10" {}
            text.large x=(MARGIN) y=(MARGIN + 12) {
                tspan.strong { "Mean time per puzzle" }
                tspan.faint dx="10" { "log scale, further left is faster" }
            }
            (legend(key, legend_y))
            svg x=(STRIP_X) y=(rows_y) width=(STRIP_WIDTH) { (labels(&axis, -8)) }
            @for (table, number) in rankings.iter().zip(0..) {
                "\n"
                g transform={ "translate(0 " (rows_y + number * STRIP_HEIGHT) ")" } {
                    (row(table, &axis, key))
                }
            }
            @for (note, number) in notes.iter().zip(0..) {
                text.faint x=(MARGIN) y=(notes_y + number * LINE) { (cut(note, WIDTH - MARGIN)) }
            }
        }
        "\n"
    };
    // XML has no way to write these, and one of them would make the whole file unreadable.
    let is_forbidden = |c: char| c < ' ' && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    svg.into_string().replace(is_forbidden, " ")
}

fn legend(key: Key<'_>, top: i32) -> Markup {
    let column_width = (WIDTH - 2 * MARGIN) as usize / LEGEND_COLUMNS;
    html! {
        @for (solvers, line) in key.solvers.chunks(LEGEND_COLUMNS).zip(0..) {
            @for (solver, x) in solvers.iter().zip((MARGIN..).step_by(column_width)) {
                @let y = top + line * LINE;
                g class=(key.class(solver)) { (key.mark(solver, x + 6, y - 4)) }
                text x=(x + 18) y=(y) { (cut(&solver.name, NAME_WIDTH)) }
            }
        }
    }
}

fn row(table: &Table<'_>, axis: &Axis, key: Key<'_>) -> Markup {
    let middle = STRIP_HEIGHT / 2;
    html! {
        line.grid x1=(MARGIN) x2=(WIDTH - MARGIN) {}
        text.strong x=(MARGIN) y=(middle + 4) { (cut(&table.corpus.name, NAME_WIDTH)) }
        svg x=(STRIP_X) width=(STRIP_WIDTH) height=(STRIP_HEIGHT) { (strip(table, axis, key)) }
        @if let Some(winner) = table.winner() {
            g class=(key.class(winner.solver)) { (key.mark(winner.solver, WINNER_X + 6, middle - 8)) }
            text.strong x=(WINNER_X + 18) y=(middle - 4) { (cut(&winner.solver.name, NAME_WIDTH)) }
        }
        text.faint x=(WINNER_X) y=(middle + 13) { (margin(table)) }
    }
}

/// What must travel with the chart when it leaves the page.
fn notes(analysis: &Analysis<'_>, rankings: &[&Table<'_>]) -> Vec<String> {
    let manifest = &analysis.run.manifest;
    let options = &manifest.options;
    let mut models: Vec<&str> = rankings.iter().map(|table| table.model.name()).collect();
    models.sort_unstable();
    models.dedup();
    let conditions = format!(
        "{}; {}, limit {}, seed {}.",
        manifest.shards[0].machine.cpu,
        listed(&models),
        options.limit_name(),
        options.seed
    );
    let marks = "A ring marks first place, and an arrow a lower bound. A missing solver lacks the shape, or a verified time.";
    let mut notes = vec![marks.to_owned(), conditions];
    notes.extend(caveats(rankings));
    notes.extend(warnings(analysis));
    notes
}

/// As much of a text as fits in about `width` pixels. An SVG can neither wrap nor measure it.
fn cut(text: &str, width: i32) -> String {
    let mut room = width;
    let fits = |letter: &char| {
        room -= match letter {
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 15,
            'A'..='Z' => 10,
            ' ' | '.' | ',' | ':' | ';' | '-' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 5,
            _ if letter.is_ascii() => 9,
            _ => 14,
        };
        room >= 0
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() {
        kept.pop();
        kept.push('…');
    }
    kept
}
