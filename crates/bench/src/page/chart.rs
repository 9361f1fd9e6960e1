//! The main chart as an SVG file that stands alone, for a README or a slide.
//!
//! It has only plain shapes with their own attributes, in pixels: converters such as librsvg and
//! CairoSVG know little CSS.

use maud::{Markup, html};

use super::TITLE;
use super::axis::{Axis, Percent};
use super::key::{Key, Look, ONWARD, best_first};
use super::overview::{STRIP_HEIGHT, caveats, margin, marks, shared_axis};
use crate::SolverRecord;
use crate::analysis::{Analysis, ResultTable};
use crate::views::conclusion::{search, warnings};
use crate::views::figures::listed;

const WIDTH: i32 = 940;
const MARGIN: i32 = 24;
const LINE: i32 = 20;
const STRIP_X: i32 = 190;
const STRIP_WIDTH: i32 = 450;
const WINNER_X: i32 = STRIP_X + STRIP_WIDTH + 26;
const LEGEND_COLUMNS: usize = 5;
const NAME_WIDTH: i32 = 150;
const INK: &str = "#1c2230";
const FAINT: &str = "#5b6577";
const RULE: &str = "#e4e7ed";
const PAPER: &str = "#ffffff";

/// The whole file. It brings its own background, so it is legible on a page of any colour.
pub(crate) fn chart(analysis: &Analysis<'_>) -> String {
    let solvers = best_first(analysis);
    let key = Key { solvers: &solvers };
    let rankings = analysis.rankings();
    let corpora = short_names(
        rankings.iter().map(|table| table.corpus.name.as_str()),
        NAME_WIDTH,
    );
    let names = short_names(
        solvers.iter().map(|solver| solver.name.as_str()),
        NAME_WIDTH,
    );
    let axis = shared_axis(&rankings);
    let notes = notes(analysis, &rankings);
    let legend_y = MARGIN + 2 * LINE;
    let rows_y = legend_y + (solvers.len().div_ceil(LEGEND_COLUMNS) as i32 + 1) * LINE + 8;
    let rows_end = rows_y + rankings.len() as i32 * STRIP_HEIGHT;
    let notes_y = rows_end + LINE + 6;
    let height = notes_y + notes.len() as i32 * LINE;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) } role="img"
            font-family="Helvetica, Arial, sans-serif" font-size="13" fill=(INK) {
            title { (TITLE) }
            rect x="0.5" y="0.5" width=(WIDTH - 1) height=(height - 1) rx="10" fill=(PAPER) stroke=(RULE) {}
            text x=(MARGIN) y=(MARGIN + 12) font-size="16" font-weight="bold" { "Mean time per puzzle" }
            (faint(MARGIN + 210, MARGIN + 12, "log scale, further left is faster"))
            (legend(&names, legend_y))
            @for tick in &axis.ticks {
                @let x = pixel(tick.place);
                line x1=(x) x2=(x) y1=(rows_y) y2=(rows_end) stroke=(RULE) {}
                text x=(x) y=(rows_y - 8) font-size="12" fill=(FAINT) text-anchor="middle" { (tick.label) }
            }
            @for ((table, corpus), number) in rankings.iter().zip(&corpora).zip(0..) {
                "\n"
                g transform={ "translate(0 " (rows_y + number * STRIP_HEIGHT) ")" } {
                    line x1=(MARGIN) x2=(WIDTH - MARGIN) stroke=(RULE) {}
                    text x=(MARGIN) y=(STRIP_HEIGHT / 2 + 4) font-weight="bold" { (corpus) }
                    (strip(table, &axis, key))
                    (winner(table, key, &names))
                }
            }
            @for (note, number) in notes.iter().zip(0..) {
                (faint(MARGIN, notes_y + number * LINE, &cut(note, WIDTH)))
            }
        }
        "\n"
    };
    // XML has no way to write these, and one of them would make the whole file unreadable.
    let is_forbidden = |c: char| c < ' ' && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    svg.into_string().replace(is_forbidden, " ")
}

fn pixel(Percent(place): Percent) -> f64 {
    f64::from(STRIP_X) + (place * f64::from(STRIP_WIDTH) / 10.0).round() / 10.0
}

fn faint(x: i32, y: i32, text: &str) -> Markup {
    html! { text x=(x) y=(y) font-size="12" fill=(FAINT) { (text) } }
}

/// A solver's shape, or another outline in its colour.
fn mark(look: &Look, x: impl Into<f64>, y: i32) -> Markup {
    html! {
        path d=(look.outline) transform={ "translate(" (x.into()) " " (y) ")" }
            fill=(if look.is_hollow { PAPER } else { look.colour })
            stroke=(look.colour) stroke-width="1.6" stroke-linejoin="round" {}
    }
}

fn legend(names: &[String], top: i32) -> Markup {
    let column_width = (WIDTH - 2 * MARGIN) / LEGEND_COLUMNS as i32;
    html! {
        @for (number, name) in names.iter().enumerate() {
            @let x = MARGIN + (number % LEGEND_COLUMNS) as i32 * column_width;
            @let y = top + (number / LEGEND_COLUMNS) as i32 * LINE;
            (mark(&Look::of(number), x + 6, y - 4))
            text x=(x + 18) y=(y) { (name) }
        }
    }
}

fn strip(table: &ResultTable<'_>, axis: &Axis, key: Key<'_>) -> Markup {
    html! {
        @for (row, time, y) in marks(table, axis) {
            @let (look, x) = (Look::of(key.number(row.solver)), pixel(axis.place(time.value)));
            @if row.rank == Some(1) {
                circle cx=(x) cy=(y) r="10" fill=(look.colour) fill-opacity="0.18" stroke=(look.colour) {}
            }
            @if time.interval.is_some() {
                @let [low, high] = time.ends().map(|ns| pixel(axis.place(ns)));
                path.interval d=(format!("M{low} {y}H{high}m0 -7v14M{low} {y}m0 -7v14"))
                    fill="none" stroke=(look.colour) {}
            }
            (mark(&look, x, y))
            @if row.is_lower_bound() {
                (mark(&Look { outline: ONWARD, is_hollow: true, ..look }, x, y))
            }
        }
    }
}

fn winner(table: &ResultTable<'_>, key: Key<'_>, names: &[String]) -> Markup {
    let middle = STRIP_HEIGHT / 2;
    let name = |solver: &SolverRecord| names[key.number(solver)].clone();
    html! {
        @if let Some(winner) = table.winner() {
            (mark(&Look::of(key.number(winner.solver)), WINNER_X + 6, middle - 8))
            text x=(WINNER_X + 18) y=(middle - 4) font-weight="bold" { (name(winner.solver)) }
        }
        (faint(WINNER_X, middle + 13, &cut(&margin(table, name), WIDTH - WINNER_X + MARGIN)))
    }
}

/// Cuts names to fit. One that would read like another shows where it differs, or else a number.
pub(super) fn short_names<'a>(names: impl Iterator<Item = &'a str>, width: i32) -> Vec<String> {
    let names = Vec::from_iter(names);
    let mut short: Vec<String> = Vec::new();
    for &name in &names {
        let mut text = cut(name, width);
        let alike = (names.iter()).filter(|&&it| it != name && cut(it, width) == text);
        let shared = |other: &&str| {
            name.chars()
                .zip(other.chars())
                .take_while(|(a, b)| a == b)
                .count()
        };
        if let Some(shared) = alike.map(shared).max() {
            let head: String = name.chars().take(4).collect();
            let tail: String = name.chars().skip(shared.saturating_sub(3)).collect();
            text = cut(&format!("{head}…{tail}"), width);
        }
        if short.contains(&text) {
            text = cut(&format!("{}: {text}", short.len() + 1), width);
        }
        short.push(text);
    }
    short
}

/// What must travel with the chart when it leaves the page.
fn notes(analysis: &Analysis<'_>, rankings: &[&ResultTable<'_>]) -> Vec<String> {
    let manifest = &analysis.run.manifest;
    let options = &manifest.options;
    let mut models: Vec<&str> = rankings.iter().map(|table| table.model.name()).collect();
    models.sort_unstable();
    models.dedup();
    let conditions = format!(
        "{}; {}, {}, seed {}.",
        manifest.shards[0].machine.cpu,
        listed(&models),
        search(options.limit),
        options.seed
    );
    let marks = "Bars are 95% intervals. A ring marks first place, and an arrow a lower bound. A missing solver has no verified time.";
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
