//! From files, folders and the binary's own data to corpora.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail};
use indicatif::{ProgressFinish, ProgressStyle};
use sudoku_bench::Corpus;
use sudoku_core::Shape;
use sudoku_formats::{Block, Entry, ReadOptions, Reader};
use sudoku_runner::PuzzleKind;

use crate::exit::tell;

/// The faults of a file that are named one by one.
const MOST_WARNINGS: usize = 5;
/// The records that are read at a time.
const BLOCK: usize = 4096;

pub fn built_in<'a>(names: impl Iterator<Item = &'a str>) -> anyhow::Result<Vec<Corpus>> {
    let mut corpora = Vec::new();
    for name in names {
        corpora.extend(read_built_in(name)?);
    }
    Ok(corpora)
}

pub fn read_built_in(name: &str) -> anyhow::Result<Vec<Corpus>> {
    let text = sudoku_datasets::text(name).with_context(|| {
        let names = Vec::from_iter(sudoku_datasets::names()).join(", ");
        format!("cannot read {name}: there is no such file, and the built-in corpora are {names}")
    })?;
    let reader = Reader::new(text.as_bytes(), name, &ReadOptions::default());
    Ok(Contents::read(reader, name)?.into_corpora())
}

/// Reads files and folders. `-` is standard input, and a word that is no path names a built-in corpus.
pub fn read_all(paths: &[PathBuf], options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let mut corpora = Vec::new();
    for path in paths {
        corpora.extend(if path.is_dir() {
            read_folder(path, options)?
        } else if let Some(name) = word_that_is_no_path(path) {
            read_built_in(name)?
        } else {
            read_file(path, options)?
        });
    }
    Ok(corpora)
}

fn word_that_is_no_path(path: &Path) -> Option<&str> {
    let is_word = |text: &&str| *text != "-" && !text.contains(['/', '\\', '.']);
    path.to_str().filter(is_word).filter(|_| !path.exists())
}

/// A file that mixes shapes, or grids, pencil marks and variants, gives a corpus for each.
pub fn read_file(path: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let contents = Contents::of_file(path, options)?;
    if contents.by_shape.is_empty() {
        let cause = contents
            .faults
            .first()
            .map_or(String::new(), |it| format!(" ({it})"));
        bail!("no puzzle in {}{cause}", path.display());
    }
    Ok(contents.into_corpora())
}

/// The corpora that are wanted among the files of a folder, at any depth. A download holds much
/// else, so what cannot be read as puzzles is passed over.
pub fn search_folder(
    folder: &Path,
    options: &ReadOptions,
    is_wanted: &dyn Fn(&Corpus) -> bool,
) -> anyhow::Result<Vec<Corpus>> {
    let mut corpora = Vec::new();
    for path in visible_entries(folder)? {
        if path.is_dir() && !path.is_symlink() {
            corpora.extend(search_folder(&path, options, is_wanted)?);
        } else if path.is_file()
            && let Ok(contents) = Contents::of_file(&path, options)
        {
            let found = contents.by_shape.into_values().filter(is_wanted);
            corpora.extend(found.map(|corpus| corpus.with_path(&path)));
        }
    }
    Ok(corpora)
}

fn visible_entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let is_visible = |it: &&fs::DirEntry| !it.file_name().to_string_lossy().starts_with('.');
    let mut paths = Vec::from_iter(entries.iter().filter(is_visible).map(fs::DirEntry::path));
    paths.sort();
    Ok(paths)
}

/// A folder may hold a README or a script beside its corpora.
fn read_folder(folder: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Corpus>> {
    let files = visible_entries(folder)?
        .into_iter()
        .filter(|it| it.is_file());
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
    by_shape: BTreeMap<(Shape, PuzzleKind), Corpus>,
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

    fn read(mut reader: Reader, name: &str) -> anyhow::Result<Contents> {
        let (mut contents, mut block) = (Contents::default(), Block::default());
        let style = ProgressStyle::with_template("reading {msg}: {human_pos} puzzles")?;
        let progress = crate::status_line::bar(style)
            .with_finish(ProgressFinish::AndClear)
            .with_message(name.to_owned());
        loop {
            block.clear();
            reader.fill(&mut block, BLOCK)?;
            if block.is_empty() {
                return Ok(contents);
            }
            let before = contents.puzzles;
            block.entries().for_each(|entry| contents.add(name, entry));
            progress.set_position(contents.puzzles as u64);
            let millions = contents.puzzles / 1_000_000;
            if progress.is_hidden() && millions > before / 1_000_000 {
                tell(format_args!("reading {name}: {millions} million puzzles"));
            }
        }
    }

    fn add(&mut self, name: &str, entry: Entry<'_>) {
        let added = match entry.content {
            Ok(problem) => {
                let corpus = self.corpus_for(name, problem.shape(), PuzzleKind::of(problem));
                match entry.solution {
                    None => return corpus.push_problem(problem),
                    Some(solution) => (corpus.push_solved(problem, solution))
                        .map_err(|flaw| format!("its solution is ignored: {flaw}")),
                }
            }
            Err(unreadable) => self.skip(&unreadable.cause),
        };
        if let Err(fault) = added {
            self.fault_count += 1;
            if self.faults.len() < MOST_WARNINGS {
                self.faults.push(format!("{}: {fault}", entry.place()));
            }
        }
    }

    /// The corpus that takes the next puzzle. The first of a file has the file's own name.
    fn corpus_for(&mut self, name: &str, shape: Shape, kind: PuzzleKind) -> &mut Corpus {
        self.puzzles += 1;
        let is_first = self.by_shape.is_empty();
        let suffix = match kind {
            PuzzleKind::Grids => "",
            PuzzleKind::Marks => " marks",
            PuzzleKind::Variants => " variants",
        };
        let new = || match is_first {
            true => Corpus::new(name, shape),
            false => Corpus::new(&format!("{name} {}{suffix}", shape.grid_name()), shape),
        };
        self.by_shape.entry((shape, kind)).or_insert_with(new)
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
