//! Who won and by what factor, and what the reader must know before believing it.

use std::collections::HashSet;

use super::figures::{at_least, count, figure, listed, time};
use crate::analysis::{Analysis, Gap, ResultTable, RowStatus};
use crate::model::ROUNDS_FOR_AN_INTERVAL;
use crate::saved::{Check, FailureKind, Manifest, Sample};
use crate::{Model, Run};

const MOST_CORPORA_NAMED: usize = 3;
const HIGH_NOISE_FLOOR: f64 = 0.2;

/// The result on one corpus: `simd is 8.12x as fast as constraint`.
pub(crate) fn verdict(table: &ResultTable<'_>) -> String {
    let Some(winner) = table.winner() else {
        return no_winner(table).to_owned();
    };
    let name = &winner.solver.name;
    let Some((second, ratio)) = table.runner_up() else {
        return format!("{name} is the only solver with a {} time", table.model);
    };
    let other = &second.solver.name;
    let factor = format!(
        "{}{}x",
        at_least(second.is_lower_bound()),
        figure(ratio.estimate.value)
    );
    match ratio.gap {
        Gap::Slower => format!("{name} is {factor} as fast as {other}"),
        Gap::NoInterval if ratio.estimate.value >= 1.0 => {
            format!("{name} leads {other} by {factor}, with no interval")
        }
        Gap::NoInterval | Gap::Faster => format!("noise leaves {name} and {other} undecided"),
        Gap::Undecided => format!("time-outs leave {name} and {other} undecided"),
        Gap::Indistinguishable => format!("{name} and {other} are indistinguishable"),
    }
}

pub(crate) fn no_winner(table: &ResultTable<'_>) -> &'static str {
    match table.rows.iter().any(|row| row.time.is_some()) {
        true => "no solver solved a puzzle",
        false => "no solver has a time",
    }
}

/// What a limit asks of a solver.
pub(crate) fn search(limit: u64) -> String {
    match limit {
        1 => "finding one solution".to_owned(),
        2 => "finding a solution and checking for a second".to_owned(),
        sudoku_core::Limits::ALL => "counting every solution".to_owned(),
        limit => format!("counting up to {} solutions", count(limit)),
    }
}

/// The whole run in a sentence for each solver that won somewhere, the most successful first.
/// Of two that won as often, the one that won the earlier corpus comes first.
pub(crate) fn headlines(analysis: &Analysis<'_>) -> Vec<String> {
    let rankings = analysis.rankings();
    if let [only] = rankings[..] {
        return vec![format!("On {}, {}.", only.corpus.name, verdict(only))];
    }
    let mut headlines = Vec::new();
    for gap in [Gap::Slower, Gap::NoInterval] {
        let solvers = analysis.run.solvers().iter();
        let mut leaders: Vec<_> = solvers
            .filter_map(|it| lead(&it.name, gap, &rankings))
            .collect();
        leaders.sort_by_key(|(won, _)| (std::cmp::Reverse(won.len()), won[0]));
        headlines.extend(leaders.into_iter().map(|(_, sentence)| sentence));
    }
    if headlines.is_empty() {
        headlines.push("No corpus has a clear winner over a runner-up.".to_owned());
    }
    headlines
}

/// In which rankings a solver is first with this gap to the second, and a sentence that says so.
fn lead(solver: &str, gap: Gap, rankings: &[&ResultTable<'_>]) -> Option<(Vec<usize>, String)> {
    let won = rankings.iter().enumerate().filter_map(|(index, table)| {
        let (second, ratio) = table.runner_up()?;
        let (name, factor) = (&table.winner()?.solver.name, ratio.estimate.value);
        let leads = name == solver && ratio.gap == gap && factor >= 1.0;
        leads.then_some((index, (factor, second.is_lower_bound())))
    });
    let (won, mut factors): (Vec<usize>, Vec<(f64, bool)>) = won.unzip();
    factors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let show = |(factor, is_bound)| format!("{}{}x", at_least(is_bound), figure(factor));
    let margin = match factors[..] {
        [] => return None,
        [only] => show(only),
        [least, .., most] => format!("{} to {}", show(least), show(most)),
    };
    let place = name_wins(&won, rankings);
    let sentence = match gap {
        Gap::Slower => format!("{solver} wins on {place}, at {margin} the speed of the runner-up."),
        _ => format!("{solver} leads on {place} by {margin}, with no interval."),
    };
    Some((won, sentence))
}

fn name_wins(won: &[usize], rankings: &[&ResultTable<'_>]) -> String {
    let corpus = |index: usize| rankings[index].corpus;
    let grid = &corpus(won[0]).grid;
    let of_that_grid = (0..rankings.len()).filter(|&index| corpus(index).grid == *grid);
    if won.len() <= MOST_CORPORA_NAMED {
        listed(&Vec::from_iter(won.iter().map(|&it| &corpus(it).name)))
    } else if of_that_grid.eq(won.iter().copied()) {
        format!("all {} of the {grid} corpora", won.len())
    } else {
        format!("{} of the {} corpora", won.len(), rankings.len())
    }
}

/// What spoils the run or limits what it shows, the worst first.
pub(crate) fn warnings(analysis: &Analysis<'_>) -> Vec<String> {
    let mut warnings = offences(&analysis.run.samples);
    warnings.extend(breakdowns(analysis));
    warnings.extend_from_slice(&analysis.run.manifest.losses);
    warnings.extend(run_warnings(&analysis.run.manifest));
    warnings.extend(unaudited(analysis));
    warnings.extend(overrun(analysis.run));
    warnings.extend(ranking_warnings(&analysis.rankings()).into_iter().flatten());
    warnings
}

fn run_warnings(manifest: &Manifest) -> Vec<String> {
    let (first, count) = (&manifest.shards[0], manifest.options.shards);
    let mut warnings = Vec::new();
    if !manifest.complete {
        warnings.push("This run is incomplete: it shows only what was measured.".to_owned());
    }
    if manifest.shards.len() == 1 && count > 1 {
        let number = first.number;
        warnings.push(format!(
            "This is shard {number} of {count}; `sudoku merge` joins them."
        ));
    }
    warnings
        .extend(missing_shards(manifest.missing_shards(), count).filter(|_| !manifest.complete));
    if manifest.shards.iter().any(|it| it.machine != first.machine) {
        warnings.push("The shards ran on different machines: trust ratios, not times.".to_owned());
    }
    if manifest.build.profile != "release" {
        warnings.push("This is not a release build; build with --release for real times.".into());
    }
    warnings
}

/// The winners that passed no audit, in a run that had audits.
fn unaudited(analysis: &Analysis<'_>) -> Option<String> {
    let run = analysis.run;
    let lacks_one = |table: &&ResultTable<'_>| {
        table.winner().is_some_and(|winner| {
            let mut audits = run.samples.iter().filter(|it| it.audited > 0);
            !audits.any(|it| it.solver == winner.solver.name && it.corpus == table.corpus.name)
        })
    };
    let names = name_corpora(analysis.rankings().into_iter().filter(lacks_one));
    let names = names.filter(|_| run.manifest.schema_version > 1 && run.is_complete())?;
    Some(format!(
        "No audit of the winner could be finished on {names}; raise --timeout."
    ))
}

/// Says what took a run well past its budget.
fn overrun(run: &Run) -> Option<String> {
    let (shard, options) = (&run.manifest.shards[0], &run.manifest.options);
    let budget = options.budget().as_secs_f64();
    let samples = run.samples.iter().filter(|it| it.shard == shard.number);
    let timeouts: usize = samples.clone().map(|it| it.count(Check::Timeout)).sum();
    let culprit = (samples.clone()).find(|it| it.fault.is_some_and(FailureKind::is_slow_to_find));
    let solving: f64 = samples.map(|it| it.ns as f64 / 1e9).sum();
    let cause = if shard.excused_seconds > (shard.seconds - budget) / 2.0 {
        "to make up for a busy machine; --budget prevents it".to_owned()
    } else if timeouts as f64 * options.timeout().as_secs_f64() > (shard.seconds - budget) / 3.0 {
        "in time-outs; lower --timeout, or raise --budget".to_owned()
    } else if let Some(sample) = culprit {
        format!("while it found the fault of {}", sample.solver)
    } else if solving > shard.seconds / 2.0 {
        "on puzzles that had begun; raise --budget, or enter fewer solvers".to_owned()
    } else {
        "starting, verifying and auditing solvers; raise --budget".to_owned()
    };
    (shard.seconds > 1.5 * budget + 1.0).then(|| format!("The run overran its budget {cause}."))
}

fn ranking_warnings(rankings: &[&ResultTable<'_>]) -> [Option<String>; 3] {
    let corpora = |applies: fn(&ResultTable<'_>) -> bool| {
        name_corpora(rankings.iter().copied().filter(|table| applies(table)))
    };
    let surveyed = corpora(|table| table.model == Model::Survey && table.winner().is_some());
    let noisy = corpora(|table| table.noise_floor > Some(HIGH_NOISE_FLOOR));
    [
        surveyed.map(|names| format!("Only the survey ranks {names}, and its times are indicative.")),
        corpora(lacks_interval).map(|names| {
            format!("Too few rounds for an interval on {names}: it takes {ROUNDS_FOR_AN_INTERVAL}; raise --budget.")
        }),
        noisy.map(|names| format!("The noise is high on {names}; quieten the machine, or raise --budget.")),
    ]
}

fn lacks_interval(table: &ResultTable<'_>) -> bool {
    let best = table.winner().and_then(|row| row.time);
    let gap = table.runner_up().map(|(_, ratio)| ratio.gap);
    table.model != Model::Survey
        && (gap == Some(Gap::NoInterval) || best.is_some_and(|best| best.interval.is_none()))
}

fn missing_shards(missing: impl Iterator<Item = u32>, shards: u32) -> Option<String> {
    const MOST_NAMED: usize = 100;
    let mut names: Vec<String> = (missing.take(MOST_NAMED + 1))
        .map(|number| format!("{number}/{shards}"))
        .collect();
    if let Some(rest) = names.get_mut(MOST_NAMED) {
        *rest = "more".to_owned();
    }
    (!names.is_empty()).then(|| format!("Missing shards: {}.", listed(&names)))
}

/// Each solver's first offence. The tables show where else it was wrong.
fn offences<'a>(samples: &'a [Sample]) -> Vec<String> {
    let mut told = HashSet::new();
    let tell = |sample: &'a Sample| {
        let (solver, corpus, note) = (&sample.solver, &sample.corpus, &sample.note);
        let sentence = match sample.fault? {
            FailureKind::Wrong => format!("Wrong answer from {solver} on {corpus}: {note}"),
            FailureKind::Lied | FailureKind::Remembered => {
                format!("No time of {solver} counts, since it {note}")
            }
            FailureKind::NotARunner => format!("{solver} {note}"),
            _ => return None,
        };
        told.insert(solver).then_some(sentence)
    };
    samples.iter().filter_map(tell).collect()
}

/// The solvers that lost a time without a wrong answer, and so without failing the run.
fn breakdowns(analysis: &Analysis<'_>) -> Vec<String> {
    let kinds = [
        (RowStatus::Failed(FailureKind::Panicked), "panicked"),
        (RowStatus::Failed(FailureKind::Crashed), "crashed"),
        (RowStatus::Failed(FailureKind::Hung), "hung"),
        (RowStatus::Failed(FailureKind::Garbled), "printed rubbish"),
        (RowStatus::Unverified, "could not be verified"),
    ];
    let mut warnings = Vec::new();
    for solver in analysis.run.solvers() {
        // The model is named where another gave the solver a time on the same corpus.
        let model_to_name = |table: &ResultTable<'_>| {
            let is_same_corpus = |it: &&ResultTable<'_>| it.corpus.name == table.corpus.name;
            let others = analysis.tables.iter().filter(is_same_corpus);
            let mut rows = others.flat_map(|it| &it.rows);
            rows.any(|row| row.solver == solver && row.time.is_some())
                .then_some(table.model)
        };
        for (status, what) in kinds {
            let is_affected = |table: &&ResultTable<'_>| {
                (table.rows.iter()).any(|row| row.solver == solver && row.status == status)
            };
            let models = analysis.run.manifest.options.models.iter().copied();
            for model in [None].into_iter().chain(models.map(Some)) {
                let tables = analysis.tables.iter().filter(is_affected);
                let names = name_corpora(tables.filter(|table| model_to_name(table) == model));
                let time = model.map_or("time".to_owned(), |model| format!("{model} time"));
                warnings.extend(names.map(|names| {
                    format!("{} {what}, and lacks a {time} on {names}.", solver.name)
                }));
            }
        }
    }
    warnings
}

/// The corpora of some tables, by name if they are few.
fn name_corpora<'a>(tables: impl Iterator<Item = &'a ResultTable<'a>>) -> Option<String> {
    let mut names: Vec<&str> = tables.map(|table| table.corpus.name.as_str()).collect();
    let mut seen = HashSet::new();
    names.retain(|&name| seen.insert(name));
    match names.len() {
        0 => None,
        1..=MOST_CORPORA_NAMED => Some(listed(&names)),
        many => Some(format!("{many} corpora")),
    }
}

/// The options, the machine and the build, as pairs of a label and a value.
pub(crate) fn conditions(analysis: &Analysis<'_>) -> Vec<(&'static str, String)> {
    let manifest = &analysis.run.manifest;
    let (options, shard) = (&manifest.options, &manifest.shards[0]);
    let puzzles: usize = manifest.corpora.iter().map(|corpus| corpus.puzzles).sum();
    let form = if options.as_given {
        "as given"
    } else if manifest.corpora.iter().any(|corpus| corpus.rules) {
        "under random symmetries"
    } else {
        "as random isomorphs"
    };
    let (search, timeout) = (search(options.limit), time(options.timeout_ns as f64));
    let (puzzles, seed) = (count(puzzles as u64), options.seed);
    let (cpu, cores) = (&shard.machine.cpu, shard.machine.cores);
    let (commit, rustc) = (manifest.build.revision(), &manifest.build.rustc);
    let harness = time(shard.harness_ns_per_puzzle);
    vec![
        ("puzzles", format!("{puzzles} {form}, seed {seed}")),
        ("search", format!("{search}, time-out {timeout}")),
        ("machine", format!("{cpu}, {cores} cores")),
        ("build", format!("commit {commit}, {rustc}")),
        ("harness", format!("{harness} a puzzle")),
    ]
}
