//! One solver's part of the screen: a title, a grid and counters.

use crossterm::style::{ContentStyle, Stylize};
use indicatif::HumanCount;
use sudoku_core::{Step, Verdict};
use sudoku_kit::{CellState, Replay};

use super::text::{BOLD, DEDUCTION, DIM, GUESS, PLAIN, RETREAT, SEGMENT, SUCCESS};
use super::text::{StyledLine, put_beside, width_of};

/// The looks that [`draw_cell`] gives a cell. The last two are for the segment method alone.
pub const LEGEND: [(&str, ContentStyle, &str); 6] = [
    ("5", BOLD, " given"),
    ("5?", GUESS, " guess"),
    ("5'", DEDUCTION, " deduction"),
    ("×", RETREAT, " retreat"),
    ("*", SEGMENT, " pivot"),
    ("+", SEGMENT, " segment"),
];

/// Holds the longest label, or a count under a billion.
const COUNTER_WIDTH: usize = 11;
/// Holds a title, and a label with its count.
const MIN_WIDTH: usize = 25;

/// How a panel is arranged. Its size depends on nothing else but the shape and the solver.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Three columns a cell, and the counters to the right of the grid.
    Wide,
    /// Two columns a cell, and the counters to the right.
    Narrow,
    /// Two columns a cell, and the counters under the grid.
    CountersBelow,
}

/// Whether a solver's panel shows pivots. It is asked before any step, so that sizes never change.
pub fn has_segments(replay: &Replay) -> bool {
    replay.solver() == "segment"
}

pub fn draw(replay: &Replay, layout: Layout) -> Vec<StyledLine> {
    let mut lines = grid(replay, layout == Layout::Wide);
    let grid_width = width_of(&lines);
    let counters = counters(replay).into_iter();
    let width = if layout == Layout::CountersBelow {
        let width = grid_width.max(MIN_WIDTH);
        lines.extend(counters.map(|(label, style, count)| {
            let padding = width - 1 - label.len();
            StyledLine::new(label, style).then(&format!("{count:>padding$}"), BOLD)
        }));
        width
    } else {
        let column = counters.flat_map(|(label, style, count)| {
            [StyledLine::new(label, style), StyledLine::new(&count, BOLD)]
        });
        put_beside(&mut lines, grid_width + 1, column.collect());
        (grid_width + 1 + COUNTER_WIDTH).max(MIN_WIDTH)
    };
    let (state, style) = state(replay);
    let title = StyledLine::new(replay.solver(), BOLD).then(&format!("  {state}"), style);
    lines.insert(0, title);
    lines.into_iter().map(|line| line.fitted(width)).collect()
}

fn state(replay: &Replay) -> (String, ContentStyle) {
    let name = |cell| replay.puzzle.shape().cell_name(cell);
    let symbols = replay.puzzle.symbols();
    let filled = |verb, cell, digit| format!("{verb} {}={}", name(cell), symbols.symbol(digit));
    match replay.last_step {
        _ if replay.has_ended() => match replay.outcome().verdict() {
            Verdict::None => ("no solution".to_owned(), RETREAT),
            verdict => (format!("done: {verdict}"), SUCCESS),
        },
        Some(Step::Guess { cell, digit }) => (filled("guess", cell, digit), GUESS),
        Some(Step::Deduce { cell, digit }) => (filled("deduce", cell, digit), DEDUCTION),
        Some(Step::Retreat { cell }) => (format!("retreat {}", name(cell)), RETREAT),
        Some(Step::DeadEnd) => ("dead end".to_owned(), RETREAT),
        Some(Step::Solution) => ("a solution".to_owned(), SUCCESS),
        Some(Step::Segment { pivot, .. }) => (format!("pivot {}", name(pivot)), SEGMENT),
        _ => (String::new(), PLAIN),
    }
}

fn counters(replay: &Replay) -> Vec<(&'static str, ContentStyle, String)> {
    let (counts, grouped) = (replay.counts, |count| HumanCount(count).to_string());
    let mut rows = vec![
        ("steps", PLAIN, grouped(counts.steps)),
        ("guesses", GUESS, grouped(counts.guesses)),
        ("deductions", DEDUCTION, grouped(counts.deductions)),
        ("retreats", RETREAT, grouped(counts.retreats)),
        ("dead ends", PLAIN, grouped(counts.dead_ends)),
        ("solutions", SUCCESS, grouped(counts.solutions)),
    ];
    if has_segments(replay) {
        let (pivot, batches) = match replay.pivots.last() {
            Some(&pivot) => (
                replay.puzzle.shape().cell_name(pivot),
                replay.batches.map_or("too many".to_owned(), grouped),
            ),
            None => ("-".to_owned(), "-".to_owned()),
        };
        rows.extend([("pivot", SEGMENT, pivot), ("batches", SEGMENT, batches)]);
    }
    rows
}

fn grid(replay: &Replay, is_wide: bool) -> Vec<StyledLine> {
    let shape = replay.puzzle.shape();
    let gap = if is_wide { " " } else { "" };
    let box_width = 3 + (2 + gap.len()) * (shape.box_columns() - 1);
    let border = |left: &str, middle: &str, right: &str| {
        let boxes = vec!["─".repeat(box_width); shape.box_rows()].join(middle);
        StyledLine::new(&format!("{left}{boxes}{right}"), DIM)
    };
    let mut lines = vec![border("┌", "┬", "┐")];
    for row in 0..shape.side() {
        if row > 0 && row % shape.box_rows() == 0 {
            lines.push(border("├", "┼", "┤"));
        }
        let mut line = StyledLine::default();
        for column in 0..shape.side() {
            let starts_box = column % shape.box_columns() == 0;
            line = line.then(if starts_box { "│ " } else { gap }, DIM);
            line.0
                .extend(draw_cell(replay, row * shape.side() + column));
        }
        lines.push(line.then("│", DIM));
    }
    lines.push(border("└", "┴", "┘"));
    lines
}

/// Two columns: what the cell holds, and a mark that says why without the help of colour.
fn draw_cell(replay: &Replay, index: usize) -> [(char, ContentStyle); 2] {
    let (puzzle, is_live) = (&replay.puzzle, !replay.has_ended());
    // A search that proves uniqueness ends by taking its solution back.
    let cell = replay.first_solution.as_ref().filter(|_| !is_live);
    let cell = cell.unwrap_or(&replay.cells)[index];
    let is_in_segment = is_live && replay.is_in_segment(index);
    let is_recent = |step| replay.counts.steps - step < 2 * puzzle.shape().side() as u64;
    let symbol = puzzle.symbols().symbol(cell.digit());
    let (character, mark, style) = match cell {
        CellState::Given(_) => (symbol, ' ', BOLD),
        CellState::Guessed(_) => (symbol, '?', GUESS),
        CellState::Deduced(_) => (symbol, '\'', DEDUCTION),
        CellState::Retreated(step) if is_live && is_recent(step) => ('×', ' ', RETREAT),
        _ if is_in_segment => ('+', ' ', SEGMENT),
        _ => ('·', ' ', DIM),
    };
    let mut look = [(character, style), (mark, style)];
    if let Some(Step::Guess { cell, .. } | Step::Deduce { cell, .. } | Step::Retreat { cell }) =
        replay.last_step
        && (is_live && cell == index)
    {
        look[0].1 = style.reverse();
    }
    if is_in_segment && cell.digit() != 0 {
        look[0].1 = look[0].1.underlined();
    }
    if is_live && mark == ' ' && replay.pivots.contains(&index) {
        look[1] = ('*', SEGMENT);
    }
    look
}
