//! The change from one run to another, for each solver and corpus.

use std::fmt;

use crate::analysis::{Analysis, Estimate, Gap, LEAST_NOISE_FLOOR, Row, Status, Table, unpaired};
use crate::saved::{Fault, Manifest, ShardRecord};
use crate::views::figures::{listed, time_or_status};
use crate::views::text_table::TextTable;
use crate::{Error, Model, Run};

/// How the times changed from one run to another. It is displayed as a table.
#[derive(Clone, Debug)]
pub struct Comparison {
    changes: Vec<Change>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
struct Change {
    model: Model,
    corpus: String,
    solver: String,
    /// The old and the new time, or the status of a row that has none.
    times: [String; 2],
    /// The new time over the old, and what that shows.
    ratio: Option<(Estimate, Gap)>,
    /// It had a time, and has none, for a reason other than the machine or the budget.
    broke: bool,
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
        let mut comparison = Comparison {
            changes: Vec::new(),
            notes: differences(&self.manifest, &new.manifest),
        };
        let tables = before.tables.iter();
        let pairs = tables.filter_map(|old| Some((old, after.table(&old.corpus.name, old.model)?)));
        // The survey's times are only indicative, so they serve only where there are no others.
        let has_rounds = pairs.clone().any(|(old, _)| old.model != Model::Survey);
        for (old, new) in pairs.filter(|(old, _)| has_rounds == (old.model != Model::Survey)) {
            if old.corpus.sha256 == new.corpus.sha256 {
                let rows = old.rows.iter();
                let changes = rows.filter_map(|row| Change::of(row, old, new));
                comparison.changes.extend(changes);
            }
        }
        if comparison.changes.is_empty() {
            return Err(Error::Mismatch(format!(
                "{} and {} share no solver on the same corpus in the same model",
                self.folder.display(),
                new.folder.display()
            )));
        }
        for (run, age) in [(self, "old"), (new, "new")] {
            if !run.is_complete() {
                comparison
                    .notes
                    .push(format!("The {age} run is incomplete."));
            }
        }
        Ok(comparison)
    }
}

impl Comparison {
    /// Names each result that lost its time, or is slower by more than a fraction such as 0.05.
    ///
    /// Where there is an interval, it must exclude no change, and the gap must be above the noise floor.
    pub fn regressions(&self, threshold: f64) -> Vec<String> {
        let regressed = self.changes.iter().filter(|change| {
            let is_past = |(ratio, gap): (Estimate, Gap)| {
                ratio.value > 1.0 + threshold && matches!(gap, Gap::Slower | Gap::NoInterval)
            };
            change.broke || change.ratio.is_some_and(is_past)
        });
        let name = |change: &Change| {
            let Change {
                solver,
                corpus,
                model,
                times: [old, new],
                ..
            } = change;
            format!("{solver} on {corpus} ({model}): {old}, now {new}")
        };
        regressed.map(name).collect()
    }
}

impl Change {
    fn of(old: &Row<'_>, before: &Table<'_>, after: &Table<'_>) -> Option<Change> {
        let is_scaling = old.model == Model::Scaling;
        let new = (after.rows.iter()).find(|new| {
            new.solver.name == old.solver.name && (!is_scaling || new.threads == old.threads)
        })?;
        let unsupported = Status::Failed(Fault::Unsupported);
        if (old.status, new.status) == (unsupported, unsupported) {
            return None;
        }
        let floors = before.noise_floor.into_iter().chain(after.noise_floor);
        let ratio = old.time.zip(new.time).map(|(old_time, _)| {
            let mut ratio = Estimate::of(&unpaired(new, old, 1));
            ratio.interval = old_time.interval.and(ratio.interval);
            let bounds = (new.is_lower_bound(), old.is_lower_bound());
            (
                ratio,
                Gap::of(ratio, bounds, floors.fold(LEAST_NOISE_FLOOR, f64::max)),
            )
        });
        Some(Change {
            model: old.model,
            corpus: before.corpus.name.clone(),
            solver: match old.threads {
                threads if is_scaling => format!("{} x{threads}", old.solver.name),
                _ => old.solver.name.clone(),
            },
            times: [time_or_status(old), time_or_status(new)],
            ratio,
            broke: old.time.is_some()
                && new.time.is_none()
                && new.status != Status::Failed(Fault::Skipped),
        })
    }

    fn cells(&self) -> impl Iterator<Item = String> {
        let (estimate, gap) = self.ratio.unzip();
        let interval = estimate.and_then(|estimate| estimate.interval);
        let findings = [
            estimate.map(|estimate| percent(estimate.value)),
            interval.map(|(low, high)| format!("{} to {}", percent(low), percent(high))),
            gap.map(|gap| gap.name().to_owned()),
        ];
        let facts = [self.solver.clone()].into_iter().chain(self.times.clone());
        facts.chain(findings.map(Option::unwrap_or_default))
    }
}

fn percent(ratio: f64) -> String {
    format!("{:+.1}%", (ratio - 1.0) * 100.0).replace("-0.0%", "+0.0%")
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = (self.changes).chunk_by(|a, b| a.model == b.model && a.corpus == b.corpus);
        for changes in tables {
            let mut text =
                TextTable::new(&["solver", "old>", "new>", "change>", "95% interval>", ""]);
            for change in changes {
                text.push(change.cells());
            }
            writeln!(f, "{}: {}\n{text}", changes[0].corpus, changes[0].model)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}

/// `all`, or `shard 1/3 and 2/3`.
fn share(manifest: &Manifest) -> String {
    if manifest.missing_shards().next().is_none() {
        return "all".to_owned();
    }
    let name = |shard: &ShardRecord| format!("{}/{}", shard.number, manifest.options.shards);
    let names: Vec<String> = manifest.shards.iter().map(name).collect();
    format!("shard {}", listed(&names))
}

/// A sentence for each difference between two runs that could explain a change of time.
pub(crate) fn differences(old: &Manifest, new: &Manifest) -> Vec<String> {
    let facts = |manifest: &Manifest| {
        let (machine, build) = (&manifest.shards[0].machine, &manifest.build);
        [
            ("CPU", machine.cpu.clone()),
            ("number of cores", machine.cores.to_string()),
            ("set of CPU features", machine.features.join(" ")),
            ("system", machine.os.clone()),
            ("commit", build.revision()),
            ("compiler", build.rustc.clone()),
            (
                "build",
                format!("{} {}", build.profile, build.rustflags)
                    .trim()
                    .to_owned(),
            ),
            (
                "choice of --as-given",
                manifest.options.as_given.to_string(),
            ),
            ("share of each corpus", share(manifest)),
        ]
    };
    let changed = facts(old)
        .into_iter()
        .zip(facts(new))
        .filter(|(old, new)| old != new);
    let mut notes: Vec<String> = changed
        .map(|((what, old), (_, new))| format!("The {what} was {old}, and is now {new}."))
        .collect();
    for solver in &old.solvers {
        let (name, was) = (&solver.name, &solver.backend);
        notes.extend(match new.solver(name).map(|now| &now.backend) {
            None => Some(format!("The solver {name} is not in the new run.")),
            Some(now) => {
                (now != was).then(|| format!("{name} ran on {was}, and now runs on {now}."))
            }
        });
    }
    for corpus in &old.corpora {
        let name = &corpus.name;
        notes.extend(match new.corpus(name) {
            None => Some(format!("The corpus {name} is not in the new run.")),
            Some(now) => (now.sha256 != corpus.sha256)
                .then(|| format!("The corpus {name} has changed, and is not compared.")),
        });
    }
    notes
}
