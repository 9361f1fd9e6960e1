//! Joining the shards of a run.

use std::path::Path;

use crate::saved::{Manifest, Recorder};
use crate::{CorpusRecord, Error, Run, SolverRecord};

impl Run {
    /// Joins shards into a new folder. It refuses any that do not match, and any shard given twice.
    ///
    /// If some are missing, the result is incomplete and names them. It can be merged again.
    pub fn merge(shards: &[Run], folder: impl AsRef<Path>) -> Result<Run, Error> {
        let (first, rest) = (shards.split_first())
            .ok_or_else(|| Error::Setup("there is no run to merge".to_owned()))?;
        let mut manifest = first.manifest.clone();
        for (place, run) in rest.iter().enumerate() {
            check_match(first, run)?;
            for earlier in &shards[..=place] {
                check_disjoint(earlier, run)?;
            }
            manifest.shards.extend_from_slice(&run.manifest.shards);
        }
        manifest.shards.sort_by_key(|shard| shard.number);
        (manifest.complete, manifest.rows, manifest.losses) = (false, None, Vec::new());
        let complete = manifest.missing_shards().next().is_none()
            && manifest.shards.iter().all(|shard| shard.complete);

        let mut recorder = Recorder::create(folder.as_ref(), manifest)?;
        let mut shards: Vec<&Run> = shards.iter().collect();
        shards.sort_by_key(|run| run.manifest.shards[0].number);
        for run in shards {
            recorder.append(&run.samples, &run.puzzles)?;
        }
        let run = recorder.finish(complete)?;
        run.write_reports().map(|()| run)
    }
}

fn check_match(first: &Run, other: &Run) -> Result<(), Error> {
    let mut pairs = identity(&first.manifest)
        .into_iter()
        .zip(identity(&other.manifest));
    match pairs.find(|(ours, theirs)| ours != theirs) {
        None => Ok(()),
        Some(((what, ours), (_, theirs))) => Err(Error::Mismatch(format!(
            "{} and {} are not shards of one run: they differ in {what} ({ours}, and {theirs})",
            first.folder.display(),
            other.folder.display()
        ))),
    }
}

/// All that shards must share. Their budgets, threads and machines may differ.
fn identity(manifest: &Manifest) -> Vec<(String, String)> {
    let (options, build) = (&manifest.options, &manifest.build);
    let models = options.models.iter().map(|model| model.name());
    let solvers = (manifest.solvers.iter()).map(|it| format!("{} on {}", it.name, it.backend));
    let corpora = manifest.corpora.iter().map(|corpus| corpus.name.as_str());
    let made = [
        &build.version,
        &build.profile,
        &build.rustc,
        &build.rustflags,
    ];
    let whole = [
        ("the number of shards", options.shards.to_string()),
        ("the seed", options.seed.to_string()),
        ("the limit", options.limit_name()),
        ("--as-given", options.as_given.to_string()),
        ("the models", models.collect::<Vec<_>>().join("+")),
        ("the solvers", solvers.collect::<Vec<_>>().join(" + ")),
        ("the corpora", corpora.collect::<Vec<_>>().join(" + ")),
        ("the time-out", format!("{:?}", options.timeout())),
        ("the commit", build.revision()),
        ("the build", made.map(String::as_str).join(" ")),
    ];
    let mut facts = Vec::from(whole.map(|(what, value)| (what.to_owned(), value)));
    for CorpusRecord { name, sha256, .. } in &manifest.corpora {
        facts.push((
            format!("the puzzles of {name}"),
            format!("hash {sha256:.12}"),
        ));
    }
    for SolverRecord {
        name,
        command,
        files,
        ..
    } in &manifest.solvers
    {
        facts.push((
            format!("the command of {name}"),
            command.clone().unwrap_or_default(),
        ));
        let hashes = Vec::from_iter(files.values().map(|hash| format!("hash {hash:.12}")));
        facts.push((format!("the files of {name}"), hashes.join(" + ")));
    }
    facts
}

fn check_disjoint(earlier: &Run, run: &Run) -> Result<(), Error> {
    let mut numbers = run.manifest.shards.iter().map(|shard| shard.number);
    match numbers.find(|&number| earlier.manifest.has_shard(number)) {
        None => Ok(()),
        Some(number) => Err(Error::Mismatch(format!(
            "duplicate shard {number}/{}: it is in both {} and {}",
            run.manifest.options.shards,
            earlier.folder.display(),
            run.folder.display()
        ))),
    }
}
