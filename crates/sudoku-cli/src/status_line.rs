//! The line of a terminal on which progress is shown. Ctrl-C clears it, in every command.
//!
//! Left to itself, indicatif pads the line to the terminal's width. The `^C` that the terminal
//! echoes then wraps, and the wrong line is cleared.

use std::io::{self, Write};
use std::sync::Mutex;

use crossterm::cursor::MoveToColumn;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};
use sudoku_pipeline::lock;

const REDRAWS_A_SECOND: u8 = 20;
/// The columns that are left free for `^C` and the cursor.
const MARGIN: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Blank,
    Drawn,
    /// A signal came. Nothing more is drawn, since a second one ends the process at once.
    Retired,
}

/// It is global, for the thread that waits for a signal.
static STATE: Mutex<State> = Mutex::new(State::Blank);

/// A bar of one line on standard error, which is hidden unless that is a terminal.
pub fn bar(style: ProgressStyle) -> ProgressBar {
    let target = match ProgressDrawTarget::stderr().is_hidden() {
        true => ProgressDrawTarget::hidden(),
        false => ProgressDrawTarget::term_like_with_hz(Box::<Line>::default(), REDRAWS_A_SECOND),
    };
    ProgressBar::with_draw_target(None, target).with_style(style)
}

/// Clears the line for good.
pub fn retire() {
    let mut state = lock(&STATE);
    if std::mem::replace(&mut *state, State::Retired) == State::Drawn {
        let _ = draw("");
    }
}

fn draw(text: &str) -> io::Result<()> {
    // In one write, so that it does not flicker.
    let mut bytes = Vec::new();
    let (start, clear) = (MoveToColumn(0), Clear(ClearType::CurrentLine));
    crossterm::queue!(
        bytes,
        start,
        clear,
        DisableLineWrap,
        Print(text),
        EnableLineWrap
    )?;
    io::stderr().write_all(&bytes)
}

/// Retires the line at a signal, and then ends the process unless the work is listening.
#[cfg(unix)]
fn retire_on_signal() -> io::Result<()> {
    use std::sync::atomic::Ordering;

    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            retire();
            if !crate::interrupt::IS_LISTENING.load(Ordering::Relaxed) {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    })?;
    Ok(())
}

/// What indicatif has written since it last flushed. Each flush replaces the whole line.
#[derive(Debug, Default)]
struct Line(Mutex<String>);

impl TermLike for Line {
    fn width(&self) -> u16 {
        let columns = terminal::size().ok().map(|it| it.0);
        columns.filter(|&it| it > MARGIN).unwrap_or(80) - MARGIN
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        lock(&self.0).push_str(text);
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn flush(&self) -> io::Result<()> {
        let text = std::mem::take(&mut *lock(&self.0));
        let text = text.trim_start_matches('\r').trim_end();
        let mut state = lock(&STATE);
        *state = match (*state, text.is_empty()) {
            (State::Retired, _) | (State::Blank, true) => return Ok(()),
            (State::Drawn, true) => State::Blank,
            (_, false) => State::Drawn,
        };
        #[cfg(unix)]
        {
            static WATCH: std::sync::Once = std::sync::Once::new();
            WATCH.call_once(|| drop(retire_on_signal()));
        }
        draw(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }
}
