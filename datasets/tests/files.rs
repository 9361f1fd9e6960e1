//! The list of corpora against the files beside it.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use sudoku_datasets::{names, text};

/// The start of each file's SHA-256.
const HASHES: [(&str, &str); 14] = [
    ("easy", "cb3cfbe9756e118a"),
    ("minimal", "6bd6100ea6168549"),
    ("hard", "33d8c5096f170eeb"),
    ("several-solutions", "a2e3ca9d314640b3"),
    ("no-solution", "6557c51f6ebd046e"),
    ("4x4", "f9c14961c54adb97"),
    ("6x6", "f722730d7bddbca2"),
    ("12x12", "8081c295fc50cd3d"),
    ("16x16", "ee24182e6a1d702a"),
    ("25x25", "dde21fba72244223"),
    ("killer", "e0c2c614205b9bb4"),
    ("killer-hard", "a5a40a98dee64894"),
    ("jigsaw", "b355181dc80efead"),
    ("lines", "a0acd657d6678b10"),
];

/// Saved runs find these corpora by their hashes, so an edit would orphan every one of them.
#[test]
fn no_corpus_has_changed() {
    for (name, expected) in HASHES {
        let hash = Sha256::digest(text(name).unwrap());
        assert_eq!(&format!("{hash:x}")[..16], expected, "{name}");
    }
}

#[test]
fn every_corpus_is_built_in_and_they_fit_in_two_megabytes() {
    let files: HashSet<String> = std::fs::read_dir(env!("CARGO_MANIFEST_DIR"))
        .unwrap()
        .filter_map(|entry| {
            let name = entry.unwrap().file_name().into_string().unwrap();
            name.strip_suffix(".txt").map(str::to_owned)
        })
        .collect();
    assert_eq!(files, names().map(str::to_owned).collect());
    let bytes: usize = names().flat_map(text).map(str::len).sum();
    assert!(bytes <= 2_000_000);
}
