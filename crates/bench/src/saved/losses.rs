//! Noticing that a finished run has lost rows, as when a copy of it was cut short.

use serde::{Deserialize, Serialize};

use super::folder::{PUZZLES, SAMPLES, SUMMARY};
use super::{Run, sheet};
use crate::{Error, Model};

/// The rows that a run's two files had when it ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RowCounts {
    pub samples: usize,
    pub puzzles: usize,
}

impl Run {
    /// Marks the run as incomplete if it has lost rows, and refuses it if it has gained some.
    pub(super) fn check_row_counts(&mut self) -> Result<(), Error> {
        let losses = match self.manifest.rows {
            Some(written) => self.losses_from(written)?,
            None if self.manifest.complete => self.losses_without_counts(),
            None => Vec::new(),
        };
        if !losses.is_empty() {
            self.manifest.complete = false;
            (self.manifest.shards.iter_mut()).for_each(|shard| shard.complete = false);
        }
        self.manifest.losses = losses;
        Ok(())
    }

    fn losses_from(&self, written: RowCounts) -> Result<Vec<String>, Error> {
        let mut losses = Vec::new();
        for (file, found, expected) in [
            (SAMPLES, self.samples.len(), written.samples),
            (PUZZLES, self.puzzles.len(), written.puzzles),
        ] {
            let counts = format!("it has {found} rows, and the run wrote {expected}");
            if found > expected {
                return Err(Error::read(&self.folder.join(file), counts));
            } else if found < expected {
                losses.push(format!("{file} was cut short: {counts}."));
            }
        }
        Ok(losses)
    }

    /// Schema 1 kept no counts, so its files are checked against each other.
    fn losses_without_counts(&self) -> Vec<String> {
        #[derive(Deserialize)]
        struct SummaryRow {
            solves: usize,
        }

        let samples = self.samples.iter().filter(|sample| !sample.twin);
        let solves: usize = samples.clone().map(|sample| sample.puzzles).sum();
        let surveys = samples.filter(|sample| sample.model == Model::Survey);
        let surveyed: usize = surveys.map(|sample| sample.puzzles).sum();
        let summary = sheet::read(&self.folder.join(SUMMARY), false, |_: &SummaryRow| Ok(()));
        let summarised =
            (summary.iter().flatten()).fold(0, |sum, row| row.solves.saturating_add(sum));
        let loss = [
            (SAMPLES, solves, SUMMARY, summarised),
            (SAMPLES, surveyed, PUZZLES, self.puzzles.len()),
            (PUZZLES, self.puzzles.len(), SAMPLES, surveyed),
        ]
        .into_iter()
        .find(|&(_, found, _, expected)| found < expected);
        Vec::from_iter(loss.map(|(file, found, witness, expected)| {
            format!("{file} was cut short: it has {found} solves, and {witness} has {expected}.")
        }))
    }
}
