//! The clock behind time-outs.
//!
//! WebAssembly has no clock of its own, and the standard library panics when it is asked for one.
//! With the `js` feature we read JavaScript's. Without it, time is estimated from the work done.

use std::time::Duration;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "js"))]
use web_time::Instant;

/// The time since its first reading.
#[cfg(any(
    not(all(target_family = "wasm", target_os = "unknown")),
    feature = "js"
))]
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Clock(Option<Instant>);

#[cfg(any(
    not(all(target_family = "wasm", target_os = "unknown")),
    feature = "js"
))]
impl Clock {
    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        now - *self.0.get_or_insert(now)
    }
}

/// Takes each reading to come a fixed time after the one before.
#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "js")))]
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Clock(Duration);

#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "js")))]
impl Clock {
    pub fn read(&mut self) -> Duration {
        // A meter reads the clock every 128 guesses, which take about this long.
        self.0 += Duration::from_micros(50);
        self.0
    }
}
