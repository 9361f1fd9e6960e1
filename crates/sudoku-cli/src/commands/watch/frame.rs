//! The whole screen: the panels in the best arrangement that fits, a legend and the keys.

use indicatif::HumanCount;
use sudoku_kit::Replay;

use super::panel::{self, Layout};
use super::playback::Playback;
use super::text::{BOLD, PLAIN, StyledLine, put_beside, width_of, wrap};

/// The lines to show in so many columns and rows, or a message that names the size they need.
pub fn draw(
    replays: &[&Replay],
    playback: &Playback,
    (columns, rows): (usize, usize),
) -> Result<Vec<StyledLine>, String> {
    let mut needed = Vec::new();
    // It matters more that the panels are side by side than that they are wide.
    for per_row in (1..=replays.len()).rev() {
        for layout in [Layout::Wide, Layout::Narrow, Layout::CountersBelow] {
            let panels = replays.chunks(per_row).map(|row| side_by_side(row, layout));
            let mut lines = Vec::from_iter(panels).join(&StyledLine::default());
            lines.extend(footer(replays, playback, columns.max(width_of(&lines))));
            if width_of(&lines) <= columns && lines.len() <= rows {
                return Ok(lines);
            }
            needed.push((width_of(&lines).max(columns), lines.len().max(rows)));
        }
    }
    // A row is about as tall as two columns are wide.
    let nearest = needed.into_iter().min_by_key(|size| size.0 + 2 * size.1);
    let (width, height) = nearest.unwrap_or_default();
    Err(format!(
        "the terminal is too small: it is {columns}x{rows}, and this needs {width}x{height}"
    ))
}

fn side_by_side(replays: &[&Replay], layout: Layout) -> Vec<StyledLine> {
    let gap = 3 - usize::from(layout == Layout::CountersBelow);
    let (mut lines, mut column) = (Vec::new(), 0);
    for replay in replays {
        put_beside(&mut lines, column, panel::draw(replay, layout));
        column = width_of(&lines) + gap;
    }
    lines
}

fn footer(replays: &[&Replay], playback: &Playback, columns: usize) -> Vec<StyledLine> {
    let has_segments = replays.iter().any(|replay| panel::has_segments(replay));
    let legend = panel::LEGEND.iter().take(if has_segments { 6 } else { 4 });
    let legend =
        legend.map(|&(sign, style, meaning)| StyledLine::new(sign, style).then(meaning, PLAIN));

    let speed = format!("{} steps/s", HumanCount(playback.speed));
    let state = if replays.iter().all(|replay| replay.has_ended()) {
        "finished".to_owned()
    } else if playback.is_paused {
        format!("paused, {speed}")
    } else {
        speed
    };
    let key = |key, action| StyledLine::new(key, BOLD).then(action, PLAIN);
    let controls = [
        key("space", " pause"),
        key("n", " step"),
        key("+ -", " speed"),
        key("q", " quit"),
        // Its width is fixed, so that a change of speed never changes what fits.
        StyledLine::new(&state, PLAIN).fitted("paused, 10,000,000 steps/s".len()),
    ];
    [wrap(legend, 3, columns), wrap(controls, 3, columns)].concat()
}
