//! A run on a terminal: a table for each corpus, and then the conclusion.

use std::fmt;

use super::conclusion::{conditions, headlines, warnings};
use super::figures::{
    at_least, count, counted, figure, interval, ratio_bound, time, time_or_status,
};
use super::text_table::TextTable;
use crate::analysis::{Analysis, Gap, Ratio, ResultRow, ResultTable, RowStatus};
use crate::saved::FailureKind;
use crate::{Model, Run};

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let analysis = Analysis::of(self);
        let rankings = analysis.rankings();
        for table in &analysis.tables {
            let ranks = rankings.iter().any(|ranking| std::ptr::eq(*ranking, table));

            if ranks || table.has_begun() && table.model != Model::Survey {
                let survey = analysis.table(&table.corpus.name, Model::Survey);
                writeln!(f, "{}\n{}", title(table), body(table, survey))?;
                if table.rows.iter().any(|row| !row.calls_ns.is_empty()) {
                    writeln!(f, "{}", tails(table))?;
                }
            }
        }
        for (label, value) in conditions(&analysis) {
            writeln!(f, "{label:>9}  {value}")?;
        }
        if rankings.len() > 1 {
            write!(f, "\nRanking\n{}", standings(&rankings))?;
        }
        writeln!(f)?;
        let headlines = headlines(&analysis)
            .into_iter()
            .filter(|_| !rankings.is_empty());
        let mut sentences = headlines.chain(warnings(&analysis));
        sentences.try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

pub(super) fn title(table: &ResultTable<'_>) -> String {
    let corpus = table.corpus;
    let (name, grid) = (&corpus.name, corpus.kind_name());
    let puzzles = counted(corpus.puzzles, "puzzle", "puzzles");
    let model = match table.model {
        Model::File => "file to file",
        model => model.name(),
    };
    let floor = cell(table.noise_floor, |it| {
        format!(", gaps under {:.1}% are ties", it * 100.0)
    });
    format!("{name}: {puzzles}, {grid}, {model}{floor}")
}

fn body(table: &ResultTable<'_>, survey: Option<&ResultTable<'_>>) -> TextTable {
    if table.model == Model::Scaling {
        return scaling(table);
    }
    let mut text = TextTable::new(&[
        "#>",
        "solver",
        "per puzzle>",
        "ratio>",
        "95% interval>",
        "solved>",
        "surveyed>",
    ]);
    let survey = survey.filter(|_| table.model == Model::Throughput);
    for row in &table.rows {
        let bound = table.winner().and_then(|first| ratio_bound(row, first));
        let ratio = bound.and(row.ratio.as_ref()).map(|ratio| ratio.estimate);
        let bound = bound.unwrap_or_default();
        let surveyed = survey.and_then(|survey| survey.row(&row.solver.name));
        let cells = [
            cell(row.rank, |rank| rank.to_string()),
            label(row),
            time_or_status(row),
            cell(ratio, |ratio| format!("{bound}{}", figure(ratio.value))),
            cell(ratio, interval),
            share_solved(row),
            cell(surveyed, share_solved),
        ];
        text.push_with_notes(cells, notes(table, row));
    }
    text
}

fn tails(table: &ResultTable<'_>) -> TextTable {
    let mut text = TextTable::new(&["one call", "p50>", "p90>", "p99>", "max>"]);
    for row in table.rows.iter().filter(|row| !row.calls_ns.is_empty()) {
        let quantiles = row.quantiles_ns().map(|ns| cell(ns, |ns| time(ns as f64)));
        text.push([label(row)].into_iter().chain(quantiles));
    }
    text
}

fn scaling(table: &ResultTable<'_>) -> TextTable {
    let mut text = TextTable::new(&["solver", "threads>", "puzzles/s>", "speed-up>", "solved>"]);
    for row in &table.rows {
        let bound = if row.is_lower_bound() { "<= " } else { "" };
        let cells = [
            label(row),
            row.threads.to_string(),
            match row.time {
                Some(time) => format!("{bound}{}", figure(1e9 / time.value)),
                None => row.status.to_string(),
            },
            cell(row.ratio.as_ref(), |ratio| {
                figure(1.0 / ratio.estimate.value)
            }),
            share_solved(row),
        ];
        text.push_with_notes(cells, notes(table, row));
    }
    text
}

fn standings(rankings: &[&ResultTable<'_>]) -> TextTable {
    let mut text = TextTable::new(&[
        "corpus",
        "fastest",
        "per puzzle>",
        "runner-up",
        "factor>",
        "95% interval>",
    ]);
    for table in rankings {
        let (winner, second) = (table.winner(), table.runner_up());
        text.push([
            table.corpus.name.clone(),
            winner.map_or("-", |row| &row.solver.name).to_owned(),
            cell(winner, time_or_status),
            cell(second, |(row, _)| row.solver.name.clone()),
            cell(second, |(row, ratio)| factor(row, ratio)),
            cell(second, |(_, ratio)| interval(ratio.estimate)),
        ]);
    }
    text
}

/// How far the runner-up is behind, if that is known.
fn factor(second: &ResultRow<'_>, ratio: &Ratio) -> String {
    let (bound, value) = (at_least(second.is_lower_bound()), ratio.estimate.value);
    match ratio.gap {
        Gap::Slower | Gap::NoInterval if value >= 1.0 => format!("{bound}{}x", figure(value)),
        Gap::Indistinguishable => "tie".to_owned(),
        _ => "undecided".to_owned(),
    }
}

pub(super) fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

pub(super) fn label(row: &ResultRow<'_>) -> String {
    let (name, backend) = (&row.solver.name, &row.solver.backend);
    match backend.as_str() {
        "scalar" | "unavailable" | "external" | "program" => name.clone(),
        _ if name.ends_with(backend) => name.clone(),
        _ => format!("{name} ({backend})"),
    }
}

pub(super) fn share_solved(row: &ResultRow<'_>) -> String {
    match (row.solved as u64, row.puzzles as u64) {
        (_, 0) => String::new(),
        (solved, puzzles) if solved == puzzles => count(solved),
        (solved, puzzles) => format!("{}/{}", count(solved), count(puzzles)),
    }
}

pub(super) fn notes(table: &ResultTable<'_>, row: &ResultRow<'_>) -> Vec<String> {
    let mut notes = match row.status {
        // Without its name, the solvers that take no rules share one note.
        RowStatus::Failed(FailureKind::Unsupported) if table.corpus.rules => {
            let reason = row.reason.strip_prefix(&row.solver.engine);
            vec![reason.unwrap_or(row.reason).trim_start().to_owned()]
        }
        // The reason goes without saying, or is given in full below.
        RowStatus::Failed(FailureKind::Unsupported | FailureKind::NotARunner) => Vec::new(),
        RowStatus::Failed(fault) if fault.disqualifies() => Vec::new(),
        _ => row.remarks(),
    };
    notes.extend(row.start_up_note());
    if row.time.is_some() && row.puzzles < table.corpus.puzzles {
        notes.push("ran part of the corpus".to_owned());
    }
    let peer = (table.rows.iter()).find(|other| other.rank.is_some() && other.rank == row.rank);
    if let Some(peer) = peer.filter(|peer| peer.solver != row.solver) {
        notes.push(format!("indistinguishable from {}", peer.solver.name));
    }
    let lacks_interval = row
        .ratio
        .as_ref()
        .is_some_and(|it| it.gap == Gap::NoInterval);
    if lacks_interval && table.model != Model::Survey && !row.is_lower_bound() {
        notes.push("too few rounds".to_owned());
    }
    notes
}
