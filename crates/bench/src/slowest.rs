//! The puzzles that cost a solver most in the survey, rebuilt as it got them.

use std::cmp::Reverse;
use std::fmt;

use sudoku_runner::puzzle_line;

use crate::analysis::{Analysis, ResultTable};
use crate::saved::{Check, Order, PuzzleRow};
use crate::views::figures::{at_least, count, listed, time};
use crate::{Corpus, CorpusRecord, Error, Model, Run};

/// The length of the list on the page.
pub(crate) const USUAL_COUNT: usize = 10;

/// A puzzle that was slow. It is displayed as where it came from, and what it cost.
#[derive(Clone, Debug)]
pub struct SlowPuzzle {
    /// The isomorph that was timed, on one line.
    pub line: String,
    answer: PuzzleRow,
}

impl fmt::Display for SlowPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PuzzleRow { corpus, index, .. } = &self.answer;
        let bound = at_least(self.answer.check == Check::Timeout);
        let (time, guesses) = (time(self.answer.ns as f64), count(self.answer.guesses));
        write!(
            f,
            "{corpus}, index {index}: {bound}{time}, {guesses} guesses"
        )
    }
}

impl CorpusRecord {
    /// Whether a corpus holds the puzzles that this one held.
    pub fn describes(&self, corpus: &Corpus) -> bool {
        corpus.record().sha256 == self.sha256
    }
}

impl Run {
    /// About `count` of a solver's slowest puzzles in the survey, the slowest first.
    ///
    /// A run saves no puzzles, so they are rebuilt from `corpora`. Each of the run's corpora that
    /// is among them gets an equal share of the list, and the rest are left out.
    pub fn slowest(
        &self,
        solver: &str,
        corpora: &[Corpus],
        count: usize,
    ) -> Result<Vec<SlowPuzzle>, Error> {
        if self.manifest.solver(solver).is_none() {
            let names: Vec<&String> = self.solvers().iter().map(|it| &it.name).collect();
            let known = listed(&names);
            let refusal = format!("the run has no solver `{solver}`; it has {known}");
            return Err(Error::Setup(refusal));
        }
        let hashes: Vec<String> = corpora.iter().map(|it| it.record().sha256).collect();
        let corpus_of = |table: &ResultTable<'_>| {
            let place = hashes.iter().position(|hash| *hash == table.corpus.sha256);
            place.map(|place| &corpora[place])
        };
        let analysis = Analysis::of(self);
        let surveys = (analysis.tables.iter()).filter(|it| it.model == Model::Survey);
        let tables = Vec::from_iter(surveys.clone().filter(|it| corpus_of(it).is_some()));
        let rebuild = |answer: &PuzzleRow| {
            let table = tables.iter().find(|it| it.corpus.name == answer.corpus)?;
            // The survey deals a corpus to the shards in turn, and each takes its share in order.
            let options = &self.manifest.options;
            let shards = options.shards as usize;
            let (position, shard) = (answer.index / shards, answer.index % shards + 1);
            let order = Order::new(options, table.corpus, Model::Survey, shard as u32);
            let corpus = corpus_of(table).filter(|_| position < order.len)?;
            let list = order.puzzles(corpus.puzzles(), position as u64..position as u64 + 1);
            Some(SlowPuzzle {
                line: puzzle_line(list.as_puzzles().get(0)),
                answer: answer.clone(),
            })
        };
        let answers = slowest(solver, &tables, count);
        let refusal = if surveys.count() == 0 {
            "the run has no survey, which times each puzzle; add it to --models".to_owned()
        } else if tables.is_empty() {
            let names: Vec<&String> = self.corpora().iter().map(|it| &it.name).collect();
            let names = listed(&names);
            format!(
                "the run's corpora are {names}: those given are others, are missing or have changed"
            )
        } else if answers.is_empty() {
            format!("{solver} has no verified time on these corpora")
        } else {
            return Ok(answers.into_iter().filter_map(rebuild).collect());
        };
        Err(Error::Setup(refusal))
    }
}

/// The slowest first. The corpora on which the solver has a time share the `count` equally.
pub(crate) fn slowest<'a>(
    solver: &str,
    tables: &[&ResultTable<'a>],
    count: usize,
) -> Vec<&'a PuzzleRow> {
    let rows = tables.iter().filter_map(|table| table.row(solver));
    let rows = rows.filter(|row| row.time.is_some());
    let places = count.div_ceil(rows.clone().count().max(1));
    let order = |answer: &&PuzzleRow| (Reverse(answer.ns), answer.index);
    let mut slowest = Vec::new();
    for row in rows {
        let mut answers = row.answers.clone();
        if answers.len() > places {
            answers.select_nth_unstable_by_key(places, order);
        }
        slowest.extend(answers.into_iter().take(places));
    }
    slowest.sort_by_key(order);
    slowest
}
