//! `summary.csv`: one row for each solver, corpus, model and number of threads.

use std::io;

use serde_json::Value;
use sudoku_formats::without_formula;

use crate::analysis::{Analysis, Ratio, ResultRow, ResultTable};
use crate::saved::{limit_name, to_csv};

pub(crate) fn summary_csv(analysis: &Analysis<'_>) -> io::Result<Vec<u8>> {
    let mut lines: Vec<Vec<Value>> = Vec::new();
    for table in &analysis.tables {
        let limit = limit_name(analysis.run.manifest.options.limit_in(table.model));
        for row in &table.rows {
            let (header, cells) = columns(table, row, &limit).into_iter().unzip();
            lines.extend(lines.is_empty().then_some(header));
            lines.push(cells);
        }
    }
    to_csv(&lines)
}

/// The name of each column, and the row's value in it.
fn columns(table: &ResultTable<'_>, row: &ResultRow<'_>, limit: &str) -> Vec<(Value, Value)> {
    let text = |text: &str| without_formula(text).into();
    let tenths = |value: Option<f64>| value.map(|it| (it * 10.0).round() / 10.0).into();
    let fine = |value: Option<f64>| value.map(|it| (it * 1e4).round() / 1e4).into();
    let (ns, ratio) = (row.time.map(|time| time.value), row.ratio.as_ref());
    let (ns_low, ns_high) = row.time.and_then(|time| time.interval).unzip();
    let (ratio_low, ratio_high) = ratio.and_then(|ratio| ratio.estimate.interval).unzip();
    let basis = |ratio: &Ratio| {
        if ratio.is_paired {
            "paired"
        } else {
            "unpaired"
        }
    };
    let notes = row.remarks().into_iter().chain(row.start_up_note());
    let [p50, p90, p99, max] = row.quantiles_ns();
    let columns = [
        ("solver", text(&row.solver.name)),
        ("backend", text(&row.solver.backend)),
        ("corpus", text(&table.corpus.name)),
        ("model", table.model.name().into()),
        ("limit", limit.into()),
        ("threads", row.threads.into()),
        ("puzzles", row.puzzles.into()),
        ("solved", row.solved.into()),
        ("timeouts", row.timeouts.into()),
        ("wrong", row.wrong.into()),
        ("ns_per_puzzle", tenths(ns)),
        ("status", row.status.to_string().into()),
        ("corpus_puzzles", table.corpus.puzzles.into()),
        ("solves", row.solves.into()),
        ("rounds", row.rounds().into()),
        ("ns_low", tenths(ns_low)),
        ("ns_high", tenths(ns_high)),
        ("best_round_ns", tenths(row.best_round_ns())),
        ("rank", row.rank.into()),
        (
            "ratio",
            fine(
                ns.filter(|_| ratio.is_some() || row.solved > 0)
                    .map(|_| row.multiple()),
            ),
        ),
        ("ratio_low", fine(ratio_low)),
        ("ratio_high", fine(ratio_high)),
        ("gap", ratio.map(|ratio| ratio.gap.name()).into()),
        ("basis", ratio.map(basis).into()),
        ("noise_floor", fine(table.noise_floor)),
        ("p50_ns", p50.into()),
        ("p90_ns", p90.into()),
        ("p99_ns", p99.into()),
        ("max_ns", max.into()),
        ("puzzles_per_second", tenths(ns.map(|ns| 1e9 / ns))),
        ("guesses_per_puzzle", fine(row.guesses_per_puzzle())),
        ("setup_ns", row.setup_ns().into()),
        ("note", text(&Vec::from_iter(notes).join("; "))),
    ];
    Vec::from(columns.map(|(name, value)| (name.into(), value)))
}
