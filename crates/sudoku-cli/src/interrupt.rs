//! Ctrl-C: the first ends the work in good order, and the second ends the process.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Whether a signal is the work's to act on. It is global, as the handlers are.
pub static IS_LISTENING: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Interrupt {
    /// For the searches to watch.
    pub cancel: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    /// What to say before a signal ends the process.
    pub last_words: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Interrupt {
    /// From now on, a signal to end sets the cancel flag.
    pub fn listen(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, self.cancel.clone())?;
            flag::register_usize(signal, self.signal.clone(), signal as usize)?;
            flag::register(signal, self.cancel.clone())?;
        }
        IS_LISTENING.store(true, Ordering::Relaxed);
        Ok(())
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// If a signal came, the process ends by it, so that a shell's script stops too.
    pub fn end_if_signalled(&self) {
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
            crate::status_line::retire();
            // The lock is held to the end, so that no other thread ends the process first.
            let mut last_words = self.last_words.lock();
            last_words
                .iter_mut()
                .filter_map(|it| it.take())
                .for_each(|say| say());
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
