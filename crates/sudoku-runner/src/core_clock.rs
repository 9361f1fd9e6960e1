//! A stopwatch that stops while its thread waits for a core.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A shorter interruption stays in the time. The system is asked at most this often, since a
/// system call costs as much as an easy puzzle, and would leave the next one with cold caches.
pub(crate) const GRAIN: Duration = Duration::from_micros(100);

/// What the system has counted for this thread.
#[derive(Clone, Copy)]
struct Account {
    cpu: Duration,
    /// How often it gave up its core of its own accord.
    sleeps: i64,
    read: Instant,
}

impl Account {
    #[cfg(unix)]
    fn read() -> Option<Account> {
        use nix::sys::resource::{UsageWho, getrusage};
        use nix::time::ClockId;

        #[cfg(target_os = "linux")]
        let who = UsageWho::RUSAGE_THREAD;
        #[cfg(not(target_os = "linux"))]
        let who = UsageWho::RUSAGE_SELF;
        Some(Account {
            sleeps: getrusage(who).ok()?.voluntary_context_switches() as _,
            cpu: ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok()?.into(),
            read: Instant::now(),
        })
    }

    #[cfg(not(unix))]
    fn read() -> Option<Account> {
        None
    }
}

/// Times some work, less the time for which other programs had this thread's core.
///
/// Work that sleeps, or waits for other threads or a device, gets its time by the wall clock. So
/// does all work on Windows, whose CPU clocks are too coarse.
pub fn time_on_core<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    thread_local!(static LAST: Cell<Option<Account>> = const { Cell::new(None) });
    let (mut before, mut start) = (LAST.get(), Instant::now());
    if before.is_none_or(|before| start - before.read > GRAIN) {
        before = Account::read();
        LAST.set(before);
        start = Instant::now();
    }
    let result = work();
    let wall = start.elapsed();
    let accounts = before.filter(|_| wall > GRAIN);
    let accounts = accounts.and_then(|before| Some((before, Account::read()?)));
    let awake = accounts.filter(|(before, after)| before.sleeps == after.sleeps);
    let cpu = awake.map(|(before, after)| {
        let earlier_work = Some(start - before.read).filter(|&gap| gap <= GRAIN);
        (after.cpu - before.cpu).saturating_sub(earlier_work.unwrap_or_default())
    });
    let interrupted = cpu.filter(|&cpu| wall > cpu + GRAIN);
    (result, interrupted.unwrap_or(wall))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_is_part_of_the_time() {
        let nap = Duration::from_millis(5);
        assert!(time_on_core(|| std::thread::sleep(nap)).1 >= nap);
    }
}
