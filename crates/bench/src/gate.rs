//! Whether a run shows that nothing is slower than a threshold allows.
//!
//! Only a result whose whole interval is within the threshold passes. One that cannot tell does not.

use std::fmt;

use crate::analysis::{Analysis, Gap, ResultRow, ResultTable, RowStatus};
use crate::saved::FailureKind;
use crate::views::figures::{percent, percent_interval, time_or_status};
use crate::{Error, Model, Run};

/// Why a gate does not pass. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    /// This result is slower by more than the threshold, or has no time.
    Regression(String),
    /// This result may be, for all that was measured.
    CannotTell(String),
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Objection::Regression(result) => write!(f, "regression: {result}"),
            Objection::CannotTell(result) => write!(f, "cannot tell: {result}"),
        }
    }
}

impl Run {
    /// Names each result that is not shown to be within a fraction, such as 0.05, of the time of
    /// the solver `baseline`. The gate passes if there is none.
    pub fn gate(&self, baseline: &str, threshold: f64) -> Result<Vec<Objection>, Error> {
        self.check_solver(baseline)?;
        let analysis = Analysis::of(self);
        let is_supported =
            |row: &&ResultRow| row.status != RowStatus::Failed(FailureKind::Unsupported);
        let (mut objections, mut compared) = (Vec::new(), false);
        for table in analysis.comparisons() {
            let Some(base) = table.row(baseline).filter(is_supported) else {
                continue;
            };
            for row in table.rows.iter().filter(|row| row.solver != base.solver) {
                compared = true;
                objections.extend(objection(table, row, base, threshold));
            }
        }
        let mut doubt = |text: String| objections.push(Objection::CannotTell(text));
        if !compared {
            doubt(format!("no other solver ran beside {baseline}"));
        }
        if !self.is_complete() {
            doubt("the run is incomplete".to_owned());
        }
        Ok(objections)
    }

    pub(crate) fn check_solver(&self, name: &str) -> Result<(), Error> {
        let names = Vec::from_iter(self.solvers().iter().map(|it| it.name.as_str()));
        match names.contains(&name) {
            true => Ok(()),
            false => Err(Error::Setup(format!(
                "the run has no solver `{name}`; it has {}",
                names.join(", ")
            ))),
        }
    }
}

fn objection(
    table: &ResultTable<'_>,
    row: &ResultRow<'_>,
    base: &ResultRow<'_>,
    threshold: f64,
) -> Option<Objection> {
    let [time, base_time] = [row, base].map(time_or_status);
    let result = format!(
        "{} on {} ({}): {time}, against {base_time}",
        row.solver.name, table.corpus.name, table.model
    );
    if base.time.is_none() {
        return Some(Objection::CannotTell(result));
    } else if row.time.is_none() {
        return Some(Objection::Regression(result));
    }
    let ratio = table.ratio_between(row, base);
    let (estimate, most) = (ratio.estimate, 1.0 + threshold);
    if !row.is_lower_bound() && estimate.interval.is_some_and(|(_, high)| high <= most) {
        return None;
    }
    let interval = percent_interval(estimate).unwrap_or("no interval".to_owned());
    let result = format!(
        "{result}, which is {} ({interval})",
        percent(estimate.value)
    );
    let remedy = match table.model {
        Model::Survey => "run the throughput model",
        _ if row.is_lower_bound() || base.is_lower_bound() => "raise --timeout",
        _ => "raise --budget",
    };
    Some(match ratio.gap == Gap::Slower && estimate.value > most {
        true => Objection::Regression(result),
        false => Objection::CannotTell(format!("{result}; {remedy}")),
    })
}
