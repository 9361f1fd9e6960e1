//! From files, folders and the binary's own data to corpora.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail};
use sudoku_bench::Corpus;
use sudoku_core::{Grid, Shape};
use sudoku_datasets::BUILT_IN;
use sudoku_formats::{Content, ReadOptions, Reader};

use crate::exit::tell;

/// The faults of a file that are named one by one.
const MOST_WARNINGS: usize = 5;

pub fn built_in() -> anyhow::Result<Vec<Corpus>> {
    let mut corpora = Vec::new();
    for (name, text) in BUILT_IN {
        let reader = Reader::new(text.as_bytes(), name, &ReadOptions::default());
        corpora.extend(Contents::read(reader, name)?.into_corpora());
    }
    Ok(corpora)
}

/// Reads files and folders. `-` is standard input.
pub fn read_all(paths: &[PathBuf], options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let mut corpora = Vec::new();
    for path in paths {
        corpora.extend(if path.is_dir() {
            read_folder(path, options)?
        } else {
            read_file(path, options)?
        });
    }
    Ok(corpora)
}

/// A file that mixes shapes gives a corpus for each.
pub fn read_file(path: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let contents = Contents::of_file(path, options)?;
    if contents.by_shape.is_empty() {
        let cause = contents.faults.first().map(|fault| format!(" ({fault})"));
        bail!(
            "no puzzle in {}{}",
            path.display(),
            cause.unwrap_or_default()
        );
    }
    Ok(contents.into_corpora())
}

/// A folder may hold a README or a script beside its corpora.
fn read_folder(folder: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let visible =
        (entries.iter()).filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> = visible
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    let (mut corpora, mut passed_over) = (Vec::new(), Vec::new());
    for file in files {
        let contents = Contents::of_file(&file, options)?;
        if contents.puzzles > contents.skipped {
            corpora.extend(contents.into_corpora());
        } else {
            passed_over.push(file);
        }
    }
    if corpora.is_empty() {
        bail!("no corpus in the folder {}", folder.display());
    }
    for file in passed_over {
        tell(format_args!(
            "warning: {} is not a file of puzzles, and is left out",
            file.display()
        ));
    }
    Ok(corpora)
}

#[derive(Default)]
struct Contents {
    by_shape: BTreeMap<Shape, Corpus>,
    path: Option<PathBuf>,
    puzzles: usize,
    skipped: usize,
    /// The first few of them, and how many there were.
    faults: Vec<String>,
    fault_count: usize,
}

impl Contents {
    fn of_file(path: &Path, options: &ReadOptions) -> anyhow::Result<Contents> {
        if path == Path::new("-") {
            return Contents::read(Reader::new(io::stdin(), "<stdin>", options), "stdin");
        }
        let unzipped = match path.extension() {
            Some(extension) if extension == "gz" => path.with_extension(""),
            _ => path.to_owned(),
        };
        let name = unzipped.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Contents {
            path: Some(path.to_owned()),
            ..Contents::read(Reader::open(path, options)?, &name)?
        })
    }

    fn read(reader: Reader, name: &str) -> anyhow::Result<Contents> {
        let mut contents = Contents::default();
        for record in reader {
            let record = record?;
            let fault = match &record.content {
                Content::Puzzle(grid) => contents.add(name, grid, record.solution.as_ref()),
                Content::Unreadable(unreadable) => contents.skip(&unreadable.cause),
                _ => contents.skip("pencil marks cannot be benchmarked"),
            };
            if let Err(fault) = fault {
                contents.fault_count += 1;
                if contents.faults.len() < MOST_WARNINGS {
                    contents.faults.push(format!("{}: {fault}", record.place));
                }
            }
        }
        Ok(contents)
    }

    fn add(&mut self, name: &str, grid: &Grid, solution: Option<&Grid>) -> Result<(), String> {
        let (shape, is_first) = (grid.shape(), self.by_shape.is_empty());
        let corpus = self
            .by_shape
            .entry(shape)
            .or_insert_with(|| match is_first {
                true => Corpus::new(name, shape),
                false => Corpus::new(&format!("{name} {}", shape.grid_name()), shape),
            });
        self.puzzles += 1;
        let Some(solution) = solution else {
            corpus.push(grid.as_puzzle());
            return Ok(());
        };
        let pushed = corpus.push_solved(grid.as_puzzle(), solution.cells());
        pushed.map_err(|flaw| format!("its solution is ignored: {flaw}"))
    }

    fn skip(&mut self, cause: &str) -> Result<(), String> {
        self.skipped += 1;
        Err(format!("{cause}; left out"))
    }

    fn into_corpora(self) -> Vec<Corpus> {
        for fault in &self.faults {
            tell(format_args!("warning: {fault}"));
        }
        if self.fault_count > MOST_WARNINGS {
            let more = self.fault_count - MOST_WARNINGS;
            tell(format_args!(
                "warning: and {more} more such records in that file"
            ));
        }
        let located = |corpus: Corpus| match &self.path {
            Some(path) => corpus.with_path(path),
            None => corpus,
        };
        self.by_shape.into_values().map(located).collect()
    }
}
