//! Finding the corpora of a saved run again.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::{Args, Command, FromArgMatches};
use sudoku_bench::{Corpus, CorpusRecord, Run};
use sudoku_core::Shape;
use sudoku_formats::ReadOptions;

use crate::corpora;
use crate::exit::tell;
use crate::input::ReadFlags;

/// The flags that decide which puzzles are read, as words of a command line.
pub fn words(flags: &ReadFlags) -> Vec<String> {
    let words = [
        flags.shape.map(|it| format!("--box={it}")),
        flags.symbols.map(|it| format!("--symbols={it}")),
        flags.column.as_ref().map(|it| format!("--column={it}")),
        flags.input_format.map(|it| format!("--input-format={it}")),
        (flags.ignore_drawings).then(|| "--ignore-drawings".to_owned()),
    ];
    words.into_iter().flatten().collect()
}

/// How to read a run's corpora: as the run did, unless flags are given.
pub fn read_options(run: &Run, given: &ReadFlags) -> anyhow::Result<ReadOptions> {
    if !words(given).is_empty() {
        return Ok(given.options());
    }
    let parser = ReadFlags::augment_args(Command::new("manifest.json").no_binary_name(true));
    let recorded = parser.try_get_matches_from(run.read_flags())?;
    Ok(ReadFlags::from_arg_matches(&recorded)?.options())
}

/// Whatever could be one of these corpora: what `moved` holds, and else what is at the recorded
/// paths or built in. Only their hashes tell which are the right ones.
pub fn candidates(
    records: &[&CorpusRecord],
    moved: &[PathBuf],
    options: &ReadOptions,
) -> anyhow::Result<Vec<Corpus>> {
    let (folders, files): (Vec<_>, Vec<_>) = moved.iter().cloned().partition(|it| it.is_dir());
    let mut found = corpora::read_all(&files, options)?;
    // One that only has the name is kept so that the replay can say how it has changed.
    let is_wanted = |corpus: &Corpus| {
        (records.iter()).any(|it| it.describes(corpus) || it.name == corpus.name())
    };
    for folder in folders {
        found.extend(corpora::search_folder(&folder, options, &is_wanted)?);
    }
    let is_given = |record: &CorpusRecord| found.iter().any(|given| record.describes(given));
    let wanted: Vec<_> = records.iter().filter(|it| !is_given(it)).collect();
    // A file that mixes shapes holds several corpora, and a file has more than one path.
    let mut read = HashSet::new();
    for record in &wanted {
        let mut options = options.clone();
        // Only boxes that are not the default can have come from --box.
        let is_unusual = |shape: &Shape| Shape::with_side(shape.side()) != Some(*shape);
        options.shape = options.shape.or(record.shape().filter(is_unusual));
        for path in record.paths().into_iter().filter(|path| path.is_file()) {
            if read.insert((path.canonicalize().ok(), options.shape)) {
                match corpora::read_file(&path, &options) {
                    Ok(corpora) => found.extend(corpora),
                    Err(error) => tell(format_args!("warning: {error:#}")),
                }
            }
        }
    }
    // A second entry of a corpus has a number after its name.
    let is_wanted = |built_in: &&str| {
        let is_named = |name: &str| name.split('#').next() == Some(*built_in);
        (wanted.iter()).any(|record| is_named(&record.name) && record.paths().is_empty())
    };
    let names = sudoku_datasets::names().filter(is_wanted);
    found.extend(corpora::built_in(names)?);
    Ok(found)
}
