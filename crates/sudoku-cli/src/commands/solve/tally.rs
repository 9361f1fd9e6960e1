//! The verdicts of a run, and its summary on standard error.

use std::time::Duration;

use anyhow::bail;
use sudoku_core::Verdict;
use sudoku_kit::{Answer, Note};

use super::writer::notes;
use crate::exit::{Status, tell};

const VERDICTS: [Verdict; 6] = [
    Verdict::Unique,
    Verdict::Multiple,
    Verdict::Solved,
    Verdict::None,
    Verdict::Invalid,
    Verdict::Unknown,
];

#[derive(Default)]
pub struct Tally {
    by_verdict: [u64; VERDICTS.len()],
    unsolved: u64,
    mismatches: u64,
    first_refusal: Option<String>,
}

impl Tally {
    #[inline]
    pub fn count(&mut self, answer: &Answer<'_>) {
        self.count_verdict(answer.verdict, 1);
        self.unsolved += u64::from(answer.solution.is_none());
        for note in &answer.notes {
            match note {
                Note::Mismatch(_) => self.mismatches += 1,
                Note::Refused(_) => _ = self.first_refusal.get_or_insert_with(|| notes(answer)),
                _ => {}
            }
        }
    }

    #[inline]
    pub fn count_verdict(&mut self, verdict: Verdict, records: usize) {
        if let Some(index) = VERDICTS.iter().position(|&it| it == verdict) {
            self.by_verdict[index] += records as u64;
        }
    }

    pub fn add(&mut self, later: Tally) {
        for (total, count) in self.by_verdict.iter_mut().zip(later.by_verdict) {
            *total += count;
        }
        self.unsolved += later.unsolved;
        self.mismatches += later.mismatches;
        self.first_refusal = self.first_refusal.take().or(later.first_refusal);
    }

    /// Sums up for a person who is watching, or who might miss a failure in a long output.
    pub fn finish(self, watched: Option<Duration>) -> anyhow::Result<Status> {
        let watched = watched.map(|time| format!(" in {time:.1?}"));
        let (records, mismatches) = (self.by_verdict.iter().sum::<u64>(), self.mismatches);
        if records > 1 && (watched.is_some() || self.unsolved > 0) {
            let counts = VERDICTS.iter().zip(self.by_verdict).filter(|it| it.1 > 0);
            let counts: Vec<_> = counts
                .map(|(name, count)| format!("{count} {name}"))
                .collect();
            let (time, counts) = (watched.unwrap_or_default(), counts.join(", "));
            tell(format_args!("{records} records{time}: {counts}"));
        }
        if mismatches > 0 {
            tell(format_args!(
                "warning: mismatch with the given solution in {mismatches} of {records}"
            ));
        }
        if let Some(refusal) = self.first_refusal {
            bail!(refusal);
        }
        Ok(Status::success_if(self.unsolved == 0))
    }
}
