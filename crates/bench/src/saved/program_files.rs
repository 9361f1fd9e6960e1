//! The hashes that say which build of an external solver was timed.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

use sha2::{Digest, Sha256};

use super::anonymous;

/// The SHA-256 of each file that a shell command names: its programs and their scripts.
pub(crate) fn hash_files_of(command: &str) -> BTreeMap<String, String> {
    let (mut hashes, mut is_program, mut is_output) = (BTreeMap::new(), true, false);
    for written in shlex::Shlex::new(command) {
        let word = written.trim_end_matches(';');
        if let Some(hash) = locate(word, is_program)
            .filter(|_| !is_output)
            .and_then(hash)
        {
            hashes.insert(anonymous(word), hash);
        }
        let precedes_program = word.contains('=') || ["exec", "env"].contains(&word);
        is_program = written.ends_with([';', '|', '&']) || is_program && precedes_program;
        is_output = word.ends_with('>');
    }
    hashes
}

fn locate(word: &str, is_program: bool) -> Option<PathBuf> {
    let places = match word.strip_prefix("~/") {
        Some(rest) => vec![env::home_dir()?.join(rest)],
        None if is_program && !word.contains('/') => {
            Vec::from_iter(env::split_paths(&env::var_os("PATH")?).map(|it| it.join(word)))
        }
        None => vec![Path::new(word).to_owned()],
    };
    places.into_iter().find(|path| path.is_file())
}

fn hash(path: PathBuf) -> Option<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(path).ok()?, &mut hash).ok()?;
    Some(format!("{:x}", hash.finalize()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_interpreter_and_its_script_are_hashed_and_a_log_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [script, log] = ["my script", "log"].map(|it| folder.path().join(it));
        for file in [&script, &log] {
            std::fs::write(file, "abc").unwrap();
        }
        let hashes = hash_files_of(&format!("A=1 sh {script:?} cat 2> {log:?}"));
        assert!(hashes.len() == 2 && hashes.contains_key("sh"), "{hashes:?}");
        assert!(hashes[&anonymous(script.to_str().unwrap())].starts_with("ba7816bf"));
    }
}
