//! Tables to publish, and the gate on a baseline.

use std::time::Duration;

use super::fakes::*;
use crate::Objection::{CannotTell, Regression};
use crate::TableFormat::{Latex, Markdown};

#[test]
fn a_table_has_ratios_to_its_baseline_and_keeps_names_as_text() {
    let fakes = Fakes::new();
    let run = fakes.run(&[fakes.steady("a|b_%", 500), fakes.steady("base", 2000)]);
    let markdown = run.tables(Markdown, Some("base")).unwrap();
    assert_says(
        &markdown,
        r"| a\|b\_% | 500 µs | 0.250 | 0.250 to 0.250 | 30 |",
    );
    assert_says(
        &markdown,
        "--limit 2 --budget 4s --timeout 50ms --threads 1 --seed 0",
    );
    assert_says(&markdown, "- machine: ");
    let latex = run.tables(Latex, None).unwrap();
    assert_says(&latex, r"a\textbar{}b\_\% & 500 $\mu${}s & 1.00 &");
    assert_says(&latex, "base & 2.00 ms & 4.00 & 4.00 to 4.00 & 30 &");
    assert_says(&run.tables(Latex, Some("x")).unwrap_err(), "no solver `x`");
}

#[test]
fn a_gate_passes_only_what_it_has_shown_to_be_within_its_threshold() {
    let mut fakes = Fakes::new();
    let engines = [fakes.steady("old", 5000), fakes.steady("new", 5500)];
    let run = fakes.run(&engines);
    assert!(matches!(
        run.gate("old", 0.05).unwrap()[..],
        [Regression(_)]
    ));
    assert_eq!(run.gate("old", 0.15).unwrap(), []);
    assert_eq!(run.gate("new", 0.0).unwrap(), []);
    let alone = fakes.run(&engines[..1]).gate("old", 0.15).unwrap();
    assert!(matches!(alone[..], [CannotTell(_)]));
    fakes.options.budget = Some(Duration::from_millis(50));
    let brief = fakes.run(&engines).gate("old", 0.15).unwrap();
    assert!(matches!(brief[..], [CannotTell(_)]));
}
