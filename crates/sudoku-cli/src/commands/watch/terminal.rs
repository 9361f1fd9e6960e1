//! Takes over the terminal, and gives it back on every exit: return, error, panic or signal.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, bail};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

use super::text::StyledLine;

/// Whether the terminal needs restoring. It is global, for the panic hook and the signal thread.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// The alternate screen, in raw mode.
pub struct Terminal {
    /// What is on the screen, so that only the lines that change are written.
    shown: Vec<StyledLine>,
}

/// The columns and rows of the terminal, or an error if there is none to draw on.
pub fn size() -> anyhow::Result<(usize, usize)> {
    if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        bail!("the animation needs a terminal; without one, use --trace or --html FILE");
    }
    let (columns, rows) = terminal::size().context("cannot find the size of the terminal")?;
    Ok((columns.into(), rows.into()))
}

impl Terminal {
    pub fn open() -> anyhow::Result<Terminal> {
        restore_on_panic();
        #[cfg(unix)]
        restore_on_signal()?;
        let mut out = io::stdout().lock();
        terminal::enable_raw_mode().context("cannot read keys from the terminal")?;
        IS_OPEN.store(true, Ordering::SeqCst);
        let terminal = Terminal { shown: Vec::new() };
        execute!(out, EnterAlternateScreen, Hide)?;
        Ok(terminal)
    }

    /// Makes the next `show` write every line, as a resize may have disturbed the screen.
    pub fn redraw_all(&mut self) {
        self.shown.clear();
    }

    pub fn show(
        &mut self,
        lines: Vec<StyledLine>,
        (columns, rows): (usize, usize),
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        if self.shown.len() != lines.len() {
            self.shown.clear();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (row, line) in lines.iter().enumerate().take(rows) {
            if self.shown.get(row) != Some(line) {
                queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine))?;
                let visible = &line.0[..line.0.len().min(columns)];
                for span in visible.chunk_by(|left, right| left.1 == right.1) {
                    let text: String = span.iter().map(|&(character, _)| character).collect();
                    write!(bytes, "{}", span[0].1.apply(text))?;
                }
            }
        }
        self.shown = lines;
        let mut out = io::stdout().lock();
        // A solver that panics restores the terminal from its own thread.
        if IS_OPEN.load(Ordering::SeqCst) {
            out.write_all(&bytes)?;
        }
        out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore(&mut io::stdout().lock());
    }
}

/// Errors are ignored: a terminal that has gone needs no restoring.
fn restore(out: &mut io::StdoutLock<'_>) {
    if IS_OPEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(out, ResetColor, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Unwinding would restore it too, but only after the message was lost on the alternate screen.
fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore(&mut io::stdout().lock());
        report(panic);
    }));
}

/// A thread of its own works even when the main one is stuck reading a terminal that hung up.
#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut out = io::stdout().lock();
            restore(&mut out);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
