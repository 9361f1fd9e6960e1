//! Replaying a saved run, and saying what matched.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::Path;

use crate::analysis::{Analysis, ResultRow};
use crate::compare::differences;
use crate::measure::Session;
use crate::saved::{Check, CorpusRecord, FailureKind, Manifest, PuzzleRow, Sample};
use crate::views::figures::{at_least, count, figure, interval, listed, time};
use crate::views::text_table::TextTable;
use crate::{Bench, Corpus, Entrant, Error, Model, Run};

/// A replay, compared with the run that it repeats. It is displayed as the old and new times and ratios,
/// and then what matched.
#[derive(Clone, Debug)]
pub struct Reproduction {
    old: Run,
    /// `None` if there was nothing to replay.
    new: Option<Run>,
    /// The corpora that changed or are missing, and the solvers that newly fail.
    faults: Vec<String>,
    inputs: Agreement,
    verdicts: Agreement,
    counters: Agreement,
    /// The engines whose counters differ in a later build. Their verdicts must match all the same.
    changed_searches: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
struct Agreement {
    compared: u64,
    differing: u64,
    examples: Vec<String>,
}

impl Agreement {
    const MOST_EXAMPLES: usize = 5;

    fn check<T: PartialEq + fmt::Debug>(&mut self, old: T, new: T, place: impl Fn() -> String) {
        self.compared += 1;
        if old != new {
            self.differing += 1;
            if self.examples.len() < Self::MOST_EXAMPLES {
                self.examples
                    .push(format!("{}: {old:?}, now {new:?}", place()));
            }
        }
    }
}

impl Bench {
    /// Replays a run into a new folder, with its recorded options, seed and prefixes.
    ///
    /// The solvers and corpora given to [`Bench::new`] are those to choose from: solvers by
    /// name, and corpora by hash. A solver that is not among them is left out.
    pub fn reproduce(mut self, old: &Run, folder: impl AsRef<Path>) -> Result<Reproduction, Error> {
        let faults = self.choose_corpora(old);
        self.choose_entrants(old);
        let mut reproduction = Reproduction {
            old: old.clone(),
            new: None,
            faults,
            inputs: Agreement::default(),
            verdicts: Agreement::default(),
            counters: Agreement::default(),
            changed_searches: BTreeSet::new(),
        };
        if !self.corpora.is_empty() && !self.entrants.is_empty() {
            let mut settings = old.manifest.options.clone();
            settings.threads = settings.threads.clamp(1, self.options.threads.max(1));
            let shards: Vec<u32> = old.manifest.shards.iter().map(|it| it.number).collect();
            let replay = |session: &Session<'_>| session.replay(&old.samples);
            let new = self.record(folder.as_ref(), settings, &shards, replay)?;
            reproduction.match_answers(old, &new);
            reproduction.match_samples(old, &new);
            reproduction.new = Some(new);
        }
        Ok(reproduction)
    }

    /// Keeps the corpora of the run, and names those that are not there.
    fn choose_corpora(&mut self, old: &Run) -> Vec<String> {
        let available: Vec<Corpus> = std::mem::take(&mut self.corpora);
        let records: Vec<CorpusRecord> = available.iter().map(Corpus::record).collect();
        let mut faults = Vec::new();
        for wanted in old.corpora() {
            let name = &wanted.name;
            let is_same_file = |record: &&CorpusRecord| {
                record.name == *name || record.paths.iter().any(|path| wanted.paths.contains(path))
            };
            if let Some(found) = records.iter().position(|it| it.sha256 == wanted.sha256) {
                let mut corpus = available[found].clone();
                corpus.name = name.clone();
                self.corpora.push(corpus);
            } else if let Some(now) = records.iter().find(is_same_file) {
                faults.push(format!(
                    "The corpus {name} has changed: it had {} puzzles with hash {:.12}, and has {} with hash {:.12}.",
                    wanted.puzzles, wanted.sha256, now.puzzles, now.sha256
                ));
            } else {
                let place = wanted.paths.first().map_or("built in", String::as_str);
                faults.push(format!("The corpus {name} ({place}) is missing; name its file, or a folder that holds it."));
            }
        }
        faults
    }

    fn choose_entrants(&mut self, old: &Run) {
        let available = std::mem::take(&mut self.entrants);
        for wanted in old.solvers() {
            // Externals of one name differ in their commands, so the later entries take the later ones.
            let has_its_name = |it: &&Entrant| it.entered_as() == wanted.engine;
            let has_its_kind = |it: &&Entrant| it.engine().is_none() == wanted.command.is_some();
            let taken = self.entrants.iter().filter(has_its_name).count();
            let fitting = available.iter().filter(has_its_name).filter(has_its_kind);
            if let Some(entrant) = fitting.take(taken + 1).last() {
                let mut entrant = entrant.clone().run_as(wanted);
                entrant.name = wanted.name.clone();
                self.entrants.push(entrant);
            }
        }
    }
}

impl Reproduction {
    /// Whether the inputs, the verdicts and the counters all matched. Times play no part, and nor
    /// do the counters of an engine whose search has changed in another build.
    pub fn matched(&self) -> bool {
        let agreements = [&self.inputs, &self.verdicts, &self.counters];
        self.new.as_ref().is_some_and(Run::is_complete)
            && self.faults.is_empty()
            && self.inputs.compared > 0
            && agreements.iter().all(|agreement| agreement.differing == 0)
    }

    /// The replay, unless there was nothing to replay.
    pub fn run(&self) -> Option<&Run> {
        self.new.as_ref()
    }

    /// Compares the surveys, puzzle by puzzle.
    fn match_answers(&mut self, old: &Run, new: &Run) {
        fn key(row: &PuzzleRow) -> (&str, &str, usize) {
            (&row.solver, &row.corpus, row.index)
        }
        let finished = |row: &&PuzzleRow| row.check != Check::Timeout;
        let replayed = new.puzzles.iter().filter(finished);
        let replayed: HashMap<_, _> = replayed.map(|row| (key(row), row)).collect();
        for was in old.puzzles.iter().filter(finished) {
            let Some(now) = replayed.get(&key(was)) else {
                continue;
            };
            let place = || format!("{} on {}, index {}", was.solver, was.corpus, was.index);
            let verdicts = [was, now].map(|row| (&row.verdict, row.solutions));
            self.verdicts.check(verdicts[0], verdicts[1], place);
            let counters = [was, now].map(|row| (row.guesses, row.dead_ends));
            self.match_counters(new, &was.solver, counters, place);
        }
    }

    /// Compares the rounds, by their inputs and totals.
    fn match_samples(&mut self, old: &Run, new: &Run) {
        fn key(it: &Sample) -> impl std::hash::Hash + Eq {
            let threads = (it.model == Model::Scaling).then_some(it.threads);
            let entrant = (&it.solver, threads, it.twin);
            let stage = (&it.corpus, it.model, it.shard);
            (entrant, stage, it.round, it.first, it.puzzles)
        }
        let replayed: HashMap<_, _> = new.samples.iter().map(|it| (key(it), it)).collect();
        for was in old.samples.iter().filter(|sample| sample.puzzles > 0) {
            let Some(now) = replayed.get(&key(was)) else {
                continue;
            };
            let (solver, corpus, model, round) = (&was.solver, &was.corpus, was.model, was.round);
            let place = || format!("{solver} on {corpus}, {model} round {round}");
            self.inputs.check(&was.input, &now.input, place);
            if model == Model::Survey || was.count(Check::Timeout) + now.count(Check::Timeout) > 0 {
                continue;
            }
            self.verdicts.check(was.solutions, now.solutions, place);
            let counters = [was, now].map(|sample| (sample.guesses, sample.dead_ends));
            self.match_counters(new, solver, counters, place);
        }
        for now in &new.samples {
            let is_known = |was: &Sample| {
                (&was.solver, &was.corpus, was.fault) == (&now.solver, &now.corpus, now.fault)
            };
            let is_new = match now.fault {
                None | Some(FailureKind::Skipped) => false,
                Some(fault) => fault.disqualifies() || !old.samples.iter().any(is_known),
            };
            let fault = format!("{} fails on {}: {}", now.solver, now.corpus, now.note);
            if is_new && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
    }

    /// Counters depend on the backend, and on the source of the engine.
    fn match_counters(
        &mut self,
        new: &Run,
        solver: &str,
        [was, now]: [(u64, u64); 2],
        place: impl Fn() -> String,
    ) {
        let (old, new) = (&self.old.manifest, &new.manifest);
        let backend = |manifest| Manifest::solver(manifest, solver).map(|it| &it.backend);
        if backend(old) != backend(new) {
            return;
        }
        let is_engine = old.solver(solver).is_some_and(|it| it.command.is_none());
        if was != now && is_engine && !have_same_source(old, new) {
            self.changed_searches.insert(solver.to_owned());
        } else {
            self.counters.check(was, now, place);
        }
    }

    /// The solvers that ran in the old run, and not in the replay.
    fn left_out(&self, new: &Run) -> Vec<&str> {
        let ran = |run: &Run, solver| {
            (run.samples.iter()).any(|sample| sample.solver == solver && sample.puzzles > 0)
        };
        let solvers = self.old.solvers().iter().map(|it| it.name.as_str());
        solvers
            .filter(|&solver| ran(&self.old, solver) && !ran(new, solver))
            .collect()
    }

    fn write_ratios(&self, new: &Run, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = (Analysis::of(&self.old), Analysis::of(new));
        for old in before.comparisons() {
            let name = &old.corpus.name;
            let Some((winner, table)) = old.winner().zip(after.table(name, old.model)) else {
                continue;
            };
            let base = &winner.solver.name;
            let within = "95% interval>";
            let mut text = TextTable::new(&[
                "solver",
                "old time>",
                "ratio>",
                within,
                "new time>",
                "ratio>",
                within,
            ]);
            for was in old.rows.iter().filter(|row| row.time.is_some()) {
                let (solver, mut cells) = (&was.solver.name, vec![was.solver.name.clone()]);
                for table in [old, table] {
                    let bound = at_least(table.row(solver).is_some_and(ResultRow::is_lower_bound));
                    let mean = table.row(solver).and_then(|row| row.time);
                    cells.push(
                        mean.map_or("-".to_owned(), |it| format!("{bound}{}", time(it.value))),
                    );
                    cells.extend(match table.ratio(solver, base) {
                        _ if solver == base => ["1".to_owned(), String::new()],
                        Some(ratio) => [format!("{bound}{}", figure(ratio.value)), interval(ratio)],
                        None => ["-".to_owned(), String::new()],
                    });
                }
                text.push(cells);
            }
            let model = old.model;
            writeln!(
                f,
                "{name}: {model}, as a multiple of the time of {base}\n{text}"
            )?;
        }
        Ok(())
    }
}

fn have_same_source(old: &Manifest, new: &Manifest) -> bool {
    old.schema_version == new.schema_version
        && old.build.version == new.build.version
        && old.build.revision() == new.build.revision()
}

impl fmt::Display for Reproduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(new) = &self.new {
            self.write_ratios(new, f)?;
            for note in differences(&self.old.manifest, &new.manifest) {
                writeln!(f, "{note}")?;
            }
            let agreements = [
                ("inputs", &self.inputs),
                ("verdicts", &self.verdicts),
                ("counters", &self.counters),
            ];
            for (what, agreement) in agreements {
                let (compared, differing) = (count(agreement.compared), count(agreement.differing));
                match (agreement.compared, agreement.differing) {
                    (0, _) => writeln!(f, "{what:>9}  none could be compared")?,
                    (_, 0) => writeln!(f, "{what:>9}  all {compared} match")?,
                    _ => writeln!(f, "{what:>9}  {differing} of {compared} differ")?,
                }
                for example in &agreement.examples {
                    writeln!(f, "           {example}")?;
                }
            }
        }
        for solver in &self.changed_searches {
            writeln!(
                f,
                "The search of {solver} has changed since that run: those of its counters that differ are not compared."
            )?;
        }
        for fault in &self.faults {
            writeln!(f, "{fault}")?;
        }
        let conclusion = match &self.new {
            None => "Not reproduced: there was nothing to replay.",
            Some(new) if !new.is_complete() => "Not reproduced: the replay is incomplete.",
            Some(_) if self.matched() => "Reproduced.",
            Some(_) => "Not reproduced.",
        };
        write!(f, "{conclusion}")?;
        let left_out = self.new.as_ref().map(|new| self.left_out(new));
        if let Some(solvers) = left_out.filter(|solvers| !solvers.is_empty()) {
            write!(
                f,
                " Not replayed, and so not checked: {}.",
                listed(&solvers)
            )?;
        }
        writeln!(f)
    }
}
