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
    /// How many rows had so many replies, and so many right ones.
    rows: BTreeMap<(usize, usize), u64>,
}

impl Accuracy {
    /// Counts so many more `rows`, which each have `samples` replies and `right` right ones.
    #[inline]
    pub fn count_rows(&mut self, samples: usize, right: usize, rows: u64) {
        *self.rows.entry((samples, right)).or_default() += rows;
    }

    /// The rows scored.
    pub fn rows(&self) -> u64 {
        self.rows.values().sum()
    }

    /// The most replies that any row has.
    pub fn most_samples(&self) -> usize {
        self.rows.keys().last().map_or(0, |&(samples, _)| samples)
    }

    /// The chance that `k` of a row's replies, drawn at random, include a right one, as a mean over
    /// the rows. A row with fewer gives all of them. It is the estimator of Chen et al. (2021).
    pub fn pass_at(&self, k: usize) -> f64 {
        let passes = |(&(samples, right), &rows): (&(usize, usize), &u64)| {
            let wrong = samples - right;
            let misses = |drawn| wrong.saturating_sub(drawn) as f64 / (samples - drawn) as f64;
            rows as f64 * (1.0 - (0..k.min(samples)).map(misses).product::<f64>())
        };
        self.rows.iter().map(passes).sum::<f64>() / self.rows().max(1) as f64
    }

    fn merge(&mut self, more: &Accuracy) {
        self.summary += more.summary;
        for (&(samples, right), &rows) in &more.rows {
            self.count_rows(samples, right, rows);
        }
    }
}

/// An [`Accuracy`] for each group of rows, if they are grouped, and for each prediction.
#[derive(Clone, Debug, Default)]
pub struct Accuracies {
    /// By prediction. A map would take a fifth of the time of checking a grid.
    ungrouped: Vec<Accuracy>,
    grouped: BTreeMap<(String, usize), Accuracy>,
}

impl Accuracies {
    #[inline(always)]
    pub(super) fn of(&mut self, group: Option<String>, prediction: usize) -> &mut Accuracy {
        if let Some(group) = group {
            return self.grouped.entry((group, prediction)).or_default();
        }
        if self.ungrouped.len() <= prediction {
            self.ungrouped
                .resize_with(prediction + 1, Accuracy::default);
        }
        &mut self.ungrouped[prediction]
    }

    /// Adds the totals of more rows.
    pub fn merge(&mut self, more: Accuracies) {
        for (prediction, accuracy) in more.ungrouped.iter().enumerate() {
            self.of(None, prediction).merge(accuracy);
        }
        for ((group, prediction), accuracy) in more.grouped {
            self.of(Some(group), prediction).merge(&accuracy);
        }
    }

    /// One prediction over all rows.
    pub fn total(&self, prediction: usize) -> Accuracy {
        let mut total = self.ungrouped.get(prediction).cloned().unwrap_or_default();
        let groups = self.grouped.iter().filter(|(key, _)| key.1 == prediction);
        groups.for_each(|(_, accuracy)| total.merge(accuracy));
        total
    }

    /// Each group with each prediction. Grades and numbers come in their own order, and other
    /// names in the alphabet's.
    pub fn groups(&self) -> Vec<(&str, usize, &Accuracy)> {
        let mut groups = Vec::from_iter(self.grouped.iter().map(|(at, it)| (&*at.0, at.1, it)));
        let place = |name: &str| {
            let grade = name.parse::<Grade>().map(|it| f64::from(it as u8));
            grade.ok().or(name.parse().ok()).unwrap_or(f64::INFINITY)
        };
        groups.sort_by(|a, b| place(a.0).total_cmp(&place(b.0)));
        groups
    }
}
