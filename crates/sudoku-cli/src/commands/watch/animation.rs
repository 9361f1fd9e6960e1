//! The loop that takes steps, draws frames and reads keys.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use sudoku_kit::{LiveTrace, Replay};

use super::frame;
use super::playback::Playback;
use super::terminal::{self, Terminal};
use super::text::{PLAIN, StyledLine, wrap};

const FRAME: Duration = Duration::from_millis(33);
/// A solver that falls behind makes up this many steps at most, so that a pause stops it at once.
const MAX_BACKLOG: u64 = 64;
const STEPS_PER_TURN: u64 = 1024;

/// Animates until a key quits or, unless `waits_at_end`, until every solver has finished.
pub fn play(
    traces: &mut [LiveTrace],
    mut playback: Playback,
    waits_at_end: bool,
) -> anyhow::Result<()> {
    let draw = |traces: &[LiveTrace], playback: &Playback, size| {
        let replays: Vec<&Replay> = traces.iter().map(LiveTrace::replay).collect();
        frame::draw(&replays, playback, size)
    };
    let mut size = terminal::size()?;
    draw(traces, &playback, size).map_err(|too_small| {
        anyhow!("{too_small}; enlarge it, name fewer solvers, or use --html FILE")
    })?;

    let mut terminal = Terminal::open()?;
    let (mut last_frame, mut backlogs) = (Instant::now(), vec![0; traces.len()]);
    while waits_at_end || !traces.iter().all(|trace| trace.replay().has_ended()) {
        let frame = draw(traces, &playback, size);
        let fits = frame.is_ok();
        let lines = frame.unwrap_or_else(|too_small| {
            let words = too_small
                .split(' ')
                .map(|word| StyledLine::new(word, PLAIN));
            wrap(words, 1, size.0)
        });
        terminal.show(lines, size)?;

        while event::poll(FRAME.saturating_sub(last_frame.elapsed()))? {
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) if quits(key) => return Ok(()),
                Event::Key(key) => playback.press(key.code),
                Event::Resize(..) => {
                    size = terminal::size()?;
                    terminal.redraw_all();
                }
                _ => {}
            }
        }
        let due = playback.steps_due(last_frame.elapsed());
        last_frame = Instant::now();
        // Nothing moves while it cannot be seen.
        if fits {
            for backlog in &mut backlogs {
                *backlog = (*backlog).min(MAX_BACKLOG) + due;
            }
            advance(traces, &mut backlogs);
        }
    }
    Ok(())
}

fn quits(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => true,
        KeyCode::Char('c' | 'd' | '\\') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
    }
}

/// Takes each solver's backlog of steps, in turns so that they keep level, for at most one frame.
fn advance(traces: &mut [LiveTrace], backlogs: &mut [u64]) {
    let started = Instant::now();
    while started.elapsed() < FRAME && backlogs.iter().any(|&steps| steps > 0) {
        let mut any_step = false;
        for (trace, backlog) in traces.iter_mut().zip(&mut *backlogs) {
            let after_turn = backlog.saturating_sub(STEPS_PER_TURN);
            while *backlog > after_turn && trace.advance(Duration::ZERO) {
                *backlog -= 1;
                any_step = true;
            }
            if trace.replay().has_ended() {
                *backlog = 0;
            }
        }
        if !any_step {
            // The solvers have yet to find their next steps.
            thread::sleep(Duration::from_millis(1));
        }
    }
}
