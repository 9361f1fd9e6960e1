//! From a run's samples to its tables: counts, means, ranks and intervals.

mod estimate;
mod ratio;
mod row;

use std::collections::{BTreeMap, HashMap};

pub(crate) use estimate::{Estimate, Leg, RoundId, quantile};

pub(crate) use ratio::{Gap, Ratio};
pub(crate) use row::{ResultRow, RowStatus};

use crate::saved::{CorpusRecord, PuzzleRow, Sample, SolverRecord};
use crate::{Model, Run};

use row::SavedRows;

pub(crate) struct Analysis<'a> {
    pub run: &'a Run,
    /// One for each model and corpus of the manifest, in its order.
    pub tables: Vec<ResultTable<'a>>,
}

/// Every solver on one corpus in one model.
pub(crate) struct ResultTable<'a> {
    pub corpus: &'a CorpusRecord,
    pub model: Model,
    /// The gap, as a fraction, that one solver entered twice could show.
    pub noise_floor: Option<f64>,
    /// The fastest first, and those with no time last. In `scaling`, by solver and threads.
    pub rows: Vec<ResultRow<'a>>,
}

impl<'a> Analysis<'a> {
    pub fn of(run: &'a Run) -> Analysis<'a> {
        let mut by_corpus: HashMap<&str, SavedRows> = HashMap::new();
        for sample in &run.samples {
            let saved = by_corpus.entry(&sample.corpus).or_default();
            saved.samples.push(sample);
        }
        for answer in &run.puzzles {
            let saved = by_corpus.entry(&answer.corpus).or_default();
            saved.answers.push(answer);
        }
        let mut tables = Vec::new();
        for &model in &run.manifest.options.models {
            for corpus in &run.manifest.corpora {
                let saved = by_corpus.entry(&corpus.name).or_default();
                tables.push(ResultTable::new(run, corpus, model, saved));
            }
        }
        Analysis { run, tables }
    }

    pub fn table(&self, corpus: &str, model: Model) -> Option<&ResultTable<'a>> {
        (self.tables.iter()).find(|table| table.model == model && table.corpus.name == corpus)
    }

    /// The tables that set solvers against each other: the survey's only where it ranks a corpus.
    pub fn comparisons(&self) -> impl Iterator<Item = &ResultTable<'a>> {
        let rankings = self.rankings();
        self.tables.iter().filter(move |&table| match table.model {
            Model::Scaling => false,
            Model::Survey => rankings.iter().any(|it| std::ptr::eq(*it, table)),
            _ => true,
        })
    }

    /// The table that ranks each corpus: `file` if a program is entered, or else `throughput`, or
    /// failing that the next best.
    pub fn rankings(&self) -> Vec<&ResultTable<'a>> {
        use Model::{File, Latency, Survey, Throughput};
        let models = match self.run.solvers().iter().any(SolverRecord::is_program) {
            true => [File, Throughput, Latency, Survey],
            false => [Throughput, Latency, File, Survey],
        };
        let ranking = |corpus: &CorpusRecord| {
            let mut tables = models.iter().filter_map(|&it| self.table(&corpus.name, it));
            let ranked = tables.clone().find(|table| table.winner().is_some());
            ranked.or_else(|| tables.next())
        };
        self.run.corpora().iter().filter_map(ranking).collect()
    }
}

impl<'a> ResultTable<'a> {
    /// `saved` is all the rows of the corpus.
    fn new(run: &'a Run, corpus: &'a CorpusRecord, model: Model, saved: &SavedRows<'a>) -> Self {
        let usual_threads = match model {
            Model::Survey => run.manifest.options.threads,
            _ => 1,
        };
        let (mut rows, samples) = (Vec::new(), &saved.samples);
        let solvers = run.manifest.solvers.iter();
        for solver in solvers.filter(|solver| model == Model::File || !solver.is_program()) {
            let mut by_threads = BTreeMap::from([(usual_threads, Vec::new())]);
            let is_own = |it: &&Sample| it.solver == solver.name && it.model == model && !it.twin;
            for sample in samples.iter().copied().filter(is_own) {
                let threads = (model == Model::Scaling).then_some(sample.threads);
                (by_threads
                    .entry(threads.unwrap_or(usual_threads))
                    .or_default())
                .push(sample);
            }
            for (threads, samples) in by_threads {
                let is_own = |it: &&PuzzleRow| model == Model::Survey && it.solver == solver.name;
                let answers = saved.answers.iter().copied().filter(is_own).collect();
                let own = SavedRows { samples, answers };
                rows.push(ResultRow::new(run, solver, corpus, model, threads, own));
            }
        }
        let is_twin = |it: &&Sample| it.twin && it.model == model && it.puzzles > 0;
        let mut twins: Vec<&Sample> = samples.iter().copied().filter(is_twin).collect();
        twins.sort_by_key(|sample| RoundId::of(sample));
        let mut table = ResultTable {
            corpus,
            model,
            noise_floor: ratio::noise_floor(&twins, &rows),
            rows,
        };
        match model {
            Model::Scaling => table.compare_threads(),
            _ => table.rank(),
        }
        table
    }

    pub fn has_begun(&self) -> bool {
        self.rows
            .iter()
            .any(|row| row.status != RowStatus::NotStarted)
    }

    /// The first row, if it has a rank. The second row's ratio says whether it really won.
    pub fn winner(&self) -> Option<&ResultRow<'a>> {
        self.rows.first().filter(|row| row.rank.is_some())
    }

    /// The second row and its ratio to the first.
    pub fn runner_up(&self) -> Option<(&ResultRow<'a>, &Ratio)> {
        let row = self.winner().and(self.rows.get(1))?;
        Some((row, row.ratio.as_ref()?))
    }

    pub fn row(&self, solver: &str) -> Option<&ResultRow<'a>> {
        self.rows.iter().find(|row| row.solver.name == solver)
    }

    /// One solver's time over another's, if both have one.
    pub fn ratio(&self, solver: &str, base: &str) -> Option<Estimate> {
        let timed = |name| self.row(name).filter(|row| row.time.is_some());
        Some(self.ratio_between(timed(solver)?, timed(base)?).estimate)
    }

    fn rank(&mut self) {
        let key = |row: &ResultRow| (row.time.is_none(), row.solved == 0);
        let mean = |row: &ResultRow| row.time.map_or(0.0, |time| time.value);
        (self.rows).sort_by(|a, b| key(a).cmp(&key(b)).then(mean(a).total_cmp(&mean(b))));
        let timed = self.rows.iter().filter(|row| row.time.is_some()).count();
        if timed == 0 || self.rows[0].solved == 0 {
            return;
        }
        let mut rank = 1;
        for place in 0..timed {
            let row = &self.rows[place];
            if self.ratio_between(row, &self.rows[rank - 1]).gap != Gap::Indistinguishable {
                rank = place + 1;
            }
            let ratio = (place > 0).then(|| self.ratio_between(row, &self.rows[0]));
            let row = &mut self.rows[place];
            (row.rank, row.ratio) = ((row.solved > 0).then_some(rank), ratio);
        }
    }

    fn compare_threads(&mut self) {
        for place in 0..self.rows.len() {
            let row = &self.rows[place];
            let alone = self
                .row(&row.solver.name)
                .filter(|alone| alone.time.is_some());
            let alone = alone.filter(|_| row.threads > 1 && row.time.is_some());
            self.rows[place].ratio = alone.map(|alone| self.ratio_between(row, alone));
        }
    }
}
