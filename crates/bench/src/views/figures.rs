//! Numbers for people.

use crate::analysis::{Estimate, ResultRow};

/// A time in its own unit: `1.25 ms`.
pub(crate) fn time(ns: f64) -> String {
    let units = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)];
    let fitting = units.into_iter().find(|&(_, size)| ns >= size);
    let (unit, size) = fitting.unwrap_or(("ns", 1.0));
    format!("{} {unit}", figure(ns / size))
}

/// At least three significant digits, with commas between the thousands.
pub(crate) fn figure(value: f64) -> String {
    match value {
        99.95.. => count(value.round() as u64),
        9.995.. => format!("{value:.1}"),
        1e-9..0.9995 => format!("{value:.*}", (2.0 - value.log10().floor()) as usize),
        _ => format!("{value:.2}"),
    }
}

pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `1 puzzle`, `1,465 puzzles`.
pub(crate) fn counted(number: usize, one: &str, many: &str) -> String {
    let noun = if number == 1 { one } else { many };
    format!("{} {noun}", count(number as u64))
}

/// `>= ` before a figure that is only a lower bound.
pub(crate) fn at_least(is_lower_bound: bool) -> &'static str {
    if is_lower_bound { ">= " } else { "" }
}

/// Text with the signs of its bounds as print has them.
pub(crate) fn with_signs(text: &str) -> String {
    text.replace(">= ", "≥ ").replace("<= ", "≤ ")
}

/// What stands before the ratio of two times, if either is a lower bound. Two bounds have no ratio.
pub(crate) fn ratio_bound(row: &ResultRow<'_>, base: &ResultRow<'_>) -> Option<&'static str> {
    match (row.is_lower_bound(), base.is_lower_bound()) {
        _ if row.solver == base.solver => Some(""),
        (true, true) => None,
        (false, true) => Some("<= "),
        (is_bound, false) => Some(at_least(is_bound)),
    }
}

/// A row's mean time, or why it has none.
pub(crate) fn time_or_status(row: &ResultRow<'_>) -> String {
    match row.time {
        Some(mean) => format!("{}{}", at_least(row.is_lower_bound()), time(mean.value)),
        None => row.status.to_string(),
    }
}

impl ResultRow<'_> {
    /// What was taken out of a program's times.
    pub fn start_up_note(&self) -> Option<String> {
        let ns = self
            .time
            .and(self.setup_ns())
            .filter(|_| self.solver.is_program())?;
        Some(format!("less {} of start-up", time(ns as f64)))
    }
}

/// `1.9 to 2.3`, or nothing where there is no interval.
pub(crate) fn interval(estimate: Estimate) -> String {
    let range = |(low, high)| format!("{} to {}", figure(low), figure(high));
    estimate.interval.map(range).unwrap_or_default()
}

/// A ratio as a change: `+4.2%`, or `12.0x`.
pub(crate) fn percent(ratio: f64) -> String {
    match ratio {
        10.0.. => format!("{}x", figure(ratio.min(1e6))),
        _ => format!("{:+.1}%", (ratio - 1.0) * 100.0).replace("-0.0%", "+0.0%"),
    }
}

pub(crate) fn percent_interval(ratio: Estimate) -> Option<String> {
    let (low, high) = ratio.interval?;
    Some(format!("{} to {}", percent(low), percent(high)))
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let figures = [0.256, 9.996, 12.34, 99.96, 1_002_003.4].map(figure);
        assert_eq!(figures, ["0.256", "10.0", "12.3", "100", "1,002,003"]);
        assert_eq!(
            [310.0, 1250.0, 2e9].map(time),
            ["310 ns", "1.25 µs", "2.00 s"]
        );
    }
}
