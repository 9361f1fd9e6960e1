//! The speed of the animation, and the keys that change it.

use std::time::Duration;

use crossterm::event::KeyCode;

pub const MAX_SPEED: u64 = 10_000_000;
/// A longer time between two frames counts as this, so that a stall is not followed by a burst.
const LONGEST_FRAME: Duration = Duration::from_millis(132);

/// Turns time and keys into steps to take.
pub struct Playback {
    /// Steps a second.
    pub speed: u64,
    pub is_paused: bool,
    /// Steps that are due and not yet taken. At a low speed it is a fraction.
    due: f64,
}

impl Playback {
    pub fn new(speed: u64, is_paused: bool) -> Playback {
        Playback {
            speed,
            is_paused,
            due: 0.0,
        }
    }

    pub fn steps_due(&mut self, elapsed: Duration) -> u64 {
        if !self.is_paused {
            self.due += elapsed.min(LONGEST_FRAME).as_secs_f64() * self.speed as f64;
        }
        let whole = self.due.floor();
        self.due -= whole;
        whole as u64
    }

    pub fn press(&mut self, key: KeyCode) {
        // 1, 2, 5, 10, 20, 50 and so on, below the highest speed.
        let mut speeds =
            (0..MAX_SPEED.ilog10()).flat_map(|power| [1, 2, 5].map(|n| n * 10u64.pow(power)));
        match key {
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Char('n' | 's' | '.') | KeyCode::Right => {
                self.is_paused = true;
                self.due += 1.0;
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = speeds.find(|&it| it > self.speed).unwrap_or(MAX_SPEED);
            }
            KeyCode::Char('-' | '_') | KeyCode::Down => {
                self.speed = speeds.rfind(|&it| it < self.speed).unwrap_or(1);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_of_a_step_add_up_and_a_pause_adds_none() {
        let mut playback = Playback::new(5, false);
        let eighth = Duration::from_millis(125);
        assert_eq!((0..8).map(|_| playback.steps_due(eighth)).sum::<u64>(), 5);
        playback.press(KeyCode::Char('n'));
        assert!(playback.is_paused);
        assert_eq!([(); 2].map(|()| playback.steps_due(eighth)), [1, 0]);
    }

    #[test]
    fn speeds_are_round_and_bounded() {
        let after = |speed, key| {
            let mut playback = Playback::new(speed, false);
            playback.press(key);
            playback.speed
        };
        assert_eq!([after(20, KeyCode::Up), after(7, KeyCode::Up)], [50, 10]);
        assert_eq!([after(20, KeyCode::Down), after(1, KeyCode::Down)], [10, 1]);
        assert_eq!(after(MAX_SPEED, KeyCode::Up), MAX_SPEED);
    }
}
