//! The change from one run to another, for each solver and corpus.
//!
//! Two runs do not see the same machine. `drift` says how much of a change is the machine's, and
//! `change` how sure the rest is.

mod change;
mod differences;
mod drift;

use std::fmt;

use crate::analysis::{Analysis, Gap, ResultRow, ResultTable, RowStatus};
use crate::saved::FailureKind;
use crate::views::figures::{percent, percent_interval, time_or_status};
use crate::views::text_table::TextTable;
use crate::{Error, Model, Run};
use change::Change;
pub(crate) use differences::differences;
use drift::Drift;

/// Stands for the corpus in a solver's change over all of them.
const ALL_CORPORA: &str = "all corpora";

/// How the times changed from one run to another. It is displayed as a table.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Each corpus's lines, and then those of [`ALL_CORPORA`].
    lines: Vec<ChangeRow>,
    notes: Vec<String>,
    losses: Vec<String>,
}

#[derive(Clone, Debug)]
struct ChangeRow {
    model: Model,
    corpus: String,
    solver: String,
    /// The old and the new time, or the status of a row that has none. Empty over all corpora.
    times: [String; 2],
    change: Option<Change>,
    /// It had a time, and has none, for a reason other than the machine or the budget.
    broke: bool,
    had_time: bool,
}

impl Run {
    /// Compares a later run with this one. They must have the same limit, and a result in common.
    pub fn compare(&self, new: &Run) -> Result<Comparison, Error> {
        let limits = [self, new].map(|run| run.manifest.options.limit_name());
        if limits[0] != limits[1] {
            let [old, new] = limits;
            let reason = format!("times at limit {old} and at limit {new} cannot be compared");
            return Err(Error::Mismatch(reason));
        }
        let (before, after) = (Analysis::of(self), Analysis::of(new));
        let tables = before.tables.iter();
        let pairs = tables.filter_map(|old| Some((old, after.table(&old.corpus.name, old.model)?)));
        // The survey's times are only indicative, so they serve only where there are no others.
        let has_rounds = pairs.clone().any(|(old, _)| old.model != Model::Survey);
        let same_reference = drift::have_same_reference(&self.manifest, &new.manifest);
        let mut lines: Vec<ChangeRow> = pairs
            .filter(|(old, _)| has_rounds == (old.model != Model::Survey))
            .filter(|(old, new)| old.corpus.sha256 == new.corpus.sha256)
            .flat_map(|(old, new)| compare_tables(old, new, same_reference))
            .collect();
        if lines.is_empty() {
            return Err(Error::Mismatch(format!(
                "{} and {} share no solver on the same corpus in the same model",
                self.folder.display(),
                new.folder.display()
            )));
        }
        let mut overall = over_all_corpora(&lines);
        for group in [&mut lines, &mut overall] {
            let changes = group.iter_mut().filter_map(|line| line.change.as_mut());
            Change::widen_together(changes.collect());
        }
        lines.extend(overall);

        let mut notes = differences(&self.manifest, &new.manifest);
        let runs = [(self, "old"), (new, "new")];
        let incomplete = runs.iter().filter(|(run, _)| !run.is_complete());
        notes.extend(incomplete.map(|(_, age)| format!("The {age} run is incomplete.")));
        let losses = runs.iter().flat_map(|(run, age)| {
            (run.manifest.losses.iter()).map(move |loss| format!("the {age} run's {loss}"))
        });
        Ok(Comparison {
            lines,
            notes,
            losses: losses.collect(),
        })
    }
}

fn compare_tables(
    before: &ResultTable<'_>,
    after: &ResultTable<'_>,
    same_reference: bool,
) -> Vec<ChangeRow> {
    let is_scaling = before.model == Model::Scaling;
    let unsupported = RowStatus::Failed(FailureKind::Unsupported);
    let pairs = before.rows.iter().filter_map(|old| {
        let new = after.rows.iter().find(|new| {
            new.solver.name == old.solver.name && (!is_scaling || new.threads == old.threads)
        })?;
        (old.status != unsupported || new.status != unsupported).then_some([old, new])
    });
    let pairs: Vec<[&ResultRow; 2]> = pairs.collect();
    let line = |&[old, new]: &[&ResultRow; 2]| ChangeRow {
        model: old.model,
        corpus: before.corpus.name.clone(),
        solver: match old.threads {
            threads if is_scaling => format!("{} x{threads}", old.solver.name),
            _ => old.solver.name.clone(),
        },
        times: [old, new].map(time_or_status),
        change: old.time.and(new.time).map(|_| {
            let drift = match Drift::measured([old, new]) {
                Some(drift) if same_reference => drift,
                Some(_) => Drift::UNKNOWN,
                None => Drift::shared_by(&pairs),
            };
            Change::new([old, new], drift)
        }),
        had_time: old.time.is_some(),
        broke: old.time.is_some()
            && new.time.is_none()
            && new.status != RowStatus::Failed(FailureKind::Skipped),
    };
    pairs.iter().map(line).collect()
}

/// A line for each solver and model with changes on several corpora, which together are surer.
fn over_all_corpora(lines: &[ChangeRow]) -> Vec<ChangeRow> {
    let mut overall: Vec<ChangeRow> = Vec::new();
    for line in lines {
        let is_same = |other: &&ChangeRow| other.model == line.model && other.solver == line.solver;
        if !overall.iter().any(|other| is_same(&other)) {
            let changes = lines.iter().filter(is_same).filter_map(|it| it.change);
            overall.extend(Change::mean(changes).map(|change| ChangeRow {
                corpus: ALL_CORPORA.to_owned(),
                times: Default::default(),
                change: Some(change),
                broke: false,
                ..line.clone()
            }));
        }
    }
    overall
}

impl Comparison {
    /// Names each result that lost its time, or is slower by more than a fraction such as 0.05.
    ///
    /// The machine's drift is taken out first, and the interval must exclude no change.
    pub fn regressions(&self, threshold: f64) -> Vec<String> {
        self.describe(|it| it.has_regressed(threshold))
    }

    /// Names each file of either run that has lost rows. A regression could have been in them, so
    /// a gate must not pass while there is one.
    pub fn losses(&self) -> &[String] {
        &self.losses
    }

    /// Names each other result that is not shown to be within the fraction. A gate must not pass
    /// while there is one.
    pub fn doubts(&self, threshold: f64) -> Vec<String> {
        let may_be_past = |it: &ChangeRow| match it.change {
            Some(change) => change.highest() > 1.0 + threshold,
            None => it.had_time,
        };
        self.describe(|it| may_be_past(it) && !it.has_regressed(threshold))
    }

    fn describe(&self, is_chosen: impl Fn(&&ChangeRow) -> bool) -> Vec<String> {
        let chosen = self.lines.iter().filter(is_chosen);
        chosen.map(ChangeRow::describe).collect()
    }
}

impl ChangeRow {
    fn has_regressed(&self, threshold: f64) -> bool {
        let is_past = |it: Change| it.ratio().value > 1.0 + threshold && it.gap() == Gap::Slower;
        self.broke || self.change.is_some_and(is_past)
    }

    fn describe(&self) -> String {
        let what = match (&self.times, self.change) {
            ([old, _], Some(change)) if old.is_empty() => percent(change.ratio().value),
            ([old, new], _) => format!("{old}, now {new}"),
        };
        format!(
            "{} on {} ({}): {what}",
            self.solver, self.corpus, self.model
        )
    }

    fn add_to(&self, table: &mut TextTable) {
        let ratio = self.change.map(Change::ratio);
        let findings = [
            ratio.map(|ratio| percent(ratio.value)),
            ratio.and_then(percent_interval),
            self.change.map(|change| change.verdict().to_owned()),
        ];
        let facts = [self.solver.clone()].into_iter().chain(self.times.clone());
        let reason = self.change.and_then(Change::reason).map(str::to_owned);
        table.push_with_notes(
            facts.chain(findings.map(Option::unwrap_or_default)),
            Vec::from_iter(reason),
        );
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = (self.lines).chunk_by(|a, b| a.model == b.model && a.corpus == b.corpus);
        for lines in tables {
            let mut table =
                TextTable::new(&["solver", "old>", "new>", "change>", "95% interval>", ""]);
            for line in lines {
                line.add_to(&mut table);
            }
            write!(f, "{}: {}", lines[0].corpus, lines[0].model)?;
            let drifts: Vec<f64> = lines.iter().filter_map(|it| it.change?.drift()).collect();
            if !drifts.is_empty() {
                let mean = drifts.iter().sum::<f64>() / drifts.len() as f64;
                write!(f, ", with a drift of about {} taken out", percent(mean))?;
            }
            writeln!(f, "\n{table}")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
