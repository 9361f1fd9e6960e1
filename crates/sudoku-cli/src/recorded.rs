//! Finding the corpora of a saved run again.

use std::collections::HashSet;
use std::path::PathBuf;

use sudoku_bench::{Corpus, CorpusRecord};
use sudoku_core::Shape;
use sudoku_formats::ReadOptions;

use crate::corpora;
use crate::exit::tell;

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
    let is_wanted = |corpus: &Corpus| {
        let is_named = |name: &str| name.split('#').next() == Some(corpus.name());
        (wanted.iter()).any(|record| is_named(&record.name) && record.paths().is_empty())
    };
    found.extend(corpora::built_in()?.into_iter().filter(is_wanted));
    Ok(found)
}
