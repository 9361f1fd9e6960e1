//! The list of corpora against the files beside it.

use std::collections::HashSet;

use sudoku_datasets::BUILT_IN;

#[test]
fn every_corpus_is_built_in_and_they_fit_in_two_megabytes() {
    let files: HashSet<String> = std::fs::read_dir(env!("CARGO_MANIFEST_DIR"))
        .unwrap()
        .filter_map(|entry| {
            let name = entry.unwrap().file_name().into_string().unwrap();
            name.strip_suffix(".txt").map(str::to_owned)
        })
        .collect();
    let names = BUILT_IN.iter().map(|(name, _)| name.to_string());
    assert_eq!(files, names.collect());
    let bytes: usize = BUILT_IN.iter().map(|(_, text)| text.len()).sum();
    assert!(bytes <= 2_000_000);
}
