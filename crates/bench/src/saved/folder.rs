//! Writing a run as it is made, and opening it again, even if it was cut short.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::sheet::{self, Appender};
use super::{Manifest, PuzzleRow, RowCounts, Run, SCHEMA, Sample};
use crate::Error;

const MANIFEST: &str = "manifest.json";
pub(super) const SAMPLES: &str = "samples.csv";
pub(super) const PUZZLES: &str = "puzzles.csv";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const PAGE: &str = "report.html";
pub(crate) const CHART: &str = "chart.svg";

impl Run {
    /// Reads the run in a folder, which may be incomplete or from an earlier release.
    ///
    /// A finished run that has since lost rows opens as incomplete, and says so.
    pub fn open(folder: impl AsRef<Path>) -> Result<Run, Error> {
        let folder = folder.as_ref();
        let manifest = read_manifest(&folder.join(MANIFEST))?;
        let was_interrupted = !manifest.complete;
        let mut run = Run {
            samples: sheet::read(&folder.join(SAMPLES), was_interrupted, |row: &Sample| {
                row.check(&manifest)
            })?,
            puzzles: sheet::read(&folder.join(PUZZLES), was_interrupted, |row: &PuzzleRow| {
                manifest.check_names(&row.solver, &row.corpus).map(drop)
            })?,
            folder: folder.to_owned(),
            manifest,
        };
        run.samples.iter_mut().for_each(Sample::migrate);
        run.check_row_counts()?;
        Ok(run)
    }

    fn write_manifest(&self) -> Result<(), Error> {
        let path = self.folder.join(MANIFEST);
        let json = serde_json::to_string_pretty(&self.manifest);
        let json = json.map_err(|cause| Error::write(&path, cause))?;
        replace(&path, (json + "\n").as_bytes())
    }
}

fn read_manifest(path: &Path) -> Result<Manifest, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        schema_version: u32,
    }

    let bytes = fs::read(path).map_err(|cause| Error::read(path, cause))?;
    let damaged = |cause| Error::read(path, cause);
    let Versioned { schema_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
    if schema_version > SCHEMA {
        let cause = format!(
            "its schema version is {schema_version}, and this release reads up to {SCHEMA}; upgrade to open it"
        );
        return Err(Error::read(path, cause));
    }
    let manifest: Manifest = serde_json::from_slice(&bytes).map_err(damaged)?;
    let shards = 1..=manifest.options.shards;
    let sane = !manifest.shards.is_empty()
        && (manifest.shards.iter()).all(|shard| shards.contains(&shard.number))
        && (manifest.corpora.iter()).all(|corpus| u32::try_from(corpus.puzzles).is_ok());
    if sane {
        Ok(manifest)
    } else {
        Err(Error::read(path, "its shards or corpora are out of range"))
    }
}

/// Replaces a file in one step, so that a kill or a full disk leaves the old one whole.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let draft = path.with_extension("draft");
    let written = fs::write(&draft, contents).and_then(|()| fs::rename(&draft, path));
    written.map_err(|cause| {
        let _ = fs::remove_file(&draft);
        Error::write(path, cause)
    })
}

/// A run that is being written.
pub(crate) struct Recorder {
    pub run: Run,
    samples: Appender,
    puzzles: Appender,
}

impl Recorder {
    /// Claims a folder, and writes a run with no samples to it.
    pub fn create(folder: &Path, manifest: Manifest) -> Result<Recorder, Error> {
        let files = [MANIFEST, SAMPLES, PUZZLES, SUMMARY, PAGE, CHART];
        if files.iter().any(|file| folder.join(file).exists()) {
            return Err(Error::Occupied(folder.to_owned()));
        }
        fs::create_dir_all(folder).map_err(|cause| Error::write(folder, cause))?;
        let recorder = Recorder {
            samples: Appender::create(folder.join(SAMPLES), Sample::COLUMNS)?,
            puzzles: Appender::create(folder.join(PUZZLES), PuzzleRow::COLUMNS)?,
            run: Run {
                folder: folder.to_owned(),
                manifest,
                samples: Vec::new(),
                puzzles: Vec::new(),
            },
        };
        recorder.run.write_manifest()?;
        Ok(recorder)
    }

    pub fn append(&mut self, samples: &[Sample], puzzles: &[PuzzleRow]) -> Result<(), Error> {
        self.puzzles.append(puzzles)?;
        self.samples.append(samples)?;
        self.run.puzzles.extend_from_slice(puzzles);
        self.run.samples.extend_from_slice(samples);
        Ok(())
    }

    /// Writes the manifest again, with the run's final state.
    pub fn finish(mut self, complete: bool) -> Result<Run, Error> {
        self.run.manifest.complete = complete;
        self.run.manifest.rows = Some(RowCounts {
            samples: self.run.samples.len(),
            puzzles: self.run.puzzles.len(),
        });
        self.run.write_manifest()?;
        Ok(self.run)
    }
}
