//! The totals of each prediction, in all and by group.

use std::collections::BTreeMap;

use super::Summary;
use crate::Grade;

/// How one prediction did on some rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// The totals of all its replies.
    pub summary: Summary,
    tallies: Vec<RowTally>,
}

/// How many rows had so many replies, and so many right ones.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RowTally {
    samples: usize,
    right: usize,
    rows: u64,
}

impl Accuracy {
    /// Counts so many more `rows`, which each have `samples` replies and `right` right ones.
    #[inline]
    pub fn count_rows(&mut self, samples: usize, right: usize, rows: u64) {
        match (self.tallies.iter_mut()).find(|it| (it.samples, it.right) == (samples, right)) {
            Some(tally) => tally.rows += rows,
            None => self.tallies.push(RowTally {
                samples,
                right,
                rows,
            }),
        }
    }

    /// The rows scored.
    pub fn rows(&self) -> u64 {
        self.tallies.iter().map(|it| it.rows).sum()
    }

    /// The most replies that any row has.
    pub fn most_samples(&self) -> usize {
        self.tallies.iter().map(|it| it.samples).max().unwrap_or(0)
    }

    /// The chance that `k` of a row's replies, drawn at random, include a right one, as a mean over
    /// the rows. A row with fewer gives all of them. It is the estimator of Chen et al. (2021).
    pub fn pass_at(&self, k: usize) -> f64 {
        let passes = |tally: &RowTally| {
            let wrong = tally.samples - tally.right;
            let misses =
                |drawn| wrong.saturating_sub(drawn) as f64 / (tally.samples - drawn) as f64;
            tally.rows as f64 * (1.0 - (0..k.min(tally.samples)).map(misses).product::<f64>())
        };
        self.tallies.iter().map(passes).sum::<f64>() / self.rows().max(1) as f64
    }
}

/// An [`Accuracy`] for each prediction, in each group of rows.
#[derive(Clone, Debug)]
pub struct Accuracies {
    ungrouped: Vec<Accuracy>,
    groups: BTreeMap<Vec<u8>, Vec<Accuracy>>,
}

impl Accuracies {
    /// Nothing scored yet, for so many predictions.
    pub fn new(predictions: usize) -> Accuracies {
        Accuracies {
            ungrouped: vec![Accuracy::default(); predictions],
            groups: BTreeMap::new(),
        }
    }

    #[inline]
    pub(super) fn of_group(&mut self, group: Option<Vec<u8>>) -> &mut [Accuracy] {
        let Some(group) = group else {
            return &mut self.ungrouped;
        };
        let empty = || vec![Accuracy::default(); self.ungrouped.len()];
        self.groups.entry(group).or_insert_with(empty)
    }

    /// Adds the totals of more rows.
    pub fn merge(&mut self, other: &Accuracies) {
        merge_each(&mut self.ungrouped, &other.ungrouped);
        for (group, accuracies) in &other.groups {
            merge_each(self.of_group(Some(group.clone())), accuracies);
        }
    }

    /// Each prediction over all rows.
    pub fn total(&self) -> Vec<Accuracy> {
        let mut total = self.ungrouped.clone();
        self.groups
            .values()
            .for_each(|it| merge_each(&mut total, it));
        total
    }

    /// The groups. Grades and numbers come in their own order, and other names in the alphabet's.
    pub fn groups(&self) -> Vec<(String, &[Accuracy])> {
        let groups = self.groups.iter();
        let mut groups = Vec::from_iter(
            groups.map(|(name, it)| (String::from_utf8_lossy(name).into_owned(), &it[..])),
        );
        let place = |name: &str| {
            let grade = name.parse::<Grade>().map(|it| f64::from(it as u8));
            grade.ok().or(name.parse().ok()).unwrap_or(f64::INFINITY)
        };
        groups.sort_by(|a, b| place(&a.0).total_cmp(&place(&b.0)));
        groups
    }
}

fn merge_each(totals: &mut [Accuracy], more: &[Accuracy]) {
    for (total, more) in totals.iter_mut().zip(more) {
        total.summary += more.summary;
        (more.tallies.iter()).for_each(|it| total.count_rows(it.samples, it.right, it.rows));
    }
}
