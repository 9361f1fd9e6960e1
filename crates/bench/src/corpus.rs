//! The puzzles that solvers are timed on.

use std::path::{self, Path};

use sha2::{Digest, Sha256};
use sudoku_core::{Candidates, Flaw, Problem, ProblemBuf, Puzzle, Shape};
use sudoku_runner::{PuzzleKind, PuzzleList, Puzzles};

use crate::saved::{CorpusRecord, anonymous};

/// A named list of puzzles of one shape. Clashing givens are a legal puzzle with no solution.
///
/// Once it has a variant, only solvers that take rules run it.
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(crate) name: String,
    paths: Vec<String>,
    puzzles: PuzzleList,
    came_solved: Vec<bool>,
}

impl Corpus {
    /// A corpus with no puzzles yet.
    pub fn new(name: &str, shape: Shape) -> Corpus {
        Corpus {
            name: name.to_owned(),
            paths: Vec::new(),
            puzzles: PuzzleList::new(shape),
            came_solved: Vec::new(),
        }
    }

    /// Notes the file that it was read from, so that the run can be reproduced.
    #[must_use]
    pub fn with_path(self, path: &Path) -> Corpus {
        let absolute = path.canonicalize().or_else(|_| path::absolute(path));
        let mut paths: Vec<String> = (absolute.as_deref().into_iter().chain([path]))
            .map(|path| anonymous(&path.to_string_lossy()))
            .collect();
        paths.dedup();
        Corpus { paths, ..self }
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Appends a puzzle. Panics if it has another shape.
    pub fn push(&mut self, puzzle: Puzzle<'_>) {
        self.push_problem(puzzle.into());
    }

    /// Appends pencil marks. Every puzzle of the corpus is then given to solvers as pencil marks.
    ///
    /// Panics if they have another shape.
    pub fn push_marks(&mut self, marks: Candidates<'_>) {
        self.push_problem(ProblemBuf::from(marks).as_problem());
    }

    /// Appends a puzzle of any kind, such as a variant. Panics if it has another shape.
    pub fn push_problem(&mut self, problem: Problem<'_>) {
        self.puzzles.push(problem);
        self.came_solved.push(false);
    }

    /// Appends a puzzle of any kind with its known answer. Above 9x9, and for a hard variant, that
    /// spares the harness a second search.
    ///
    /// The solution is taken to be the only one, unless a reference solver finds another. If it does not
    /// solve the puzzle, the puzzle is appended without it. Panics if the puzzle has another shape.
    pub fn push_solved<'a>(
        &mut self,
        puzzle: impl Into<Problem<'a>>,
        solution: &[u8],
    ) -> Result<(), Flaw> {
        let problem = puzzle.into();
        let checked = problem.check(solution);
        self.puzzles.push(problem);
        self.came_solved.push(checked.is_ok());
        checked
    }

    pub(crate) fn puzzles(&self) -> Puzzles<'_> {
        self.puzzles.as_puzzles()
    }

    pub(crate) fn came_solved(&self, index: usize) -> bool {
        self.came_solved.get(index) == Some(&true)
    }

    /// The hash is of the puzzles, so that saving them in another format does not change it.
    pub(crate) fn record(&self) -> CorpusRecord {
        let shape = self.puzzles().shape();
        let mut hash = Sha256::new()
            .chain_update(shape.to_string())
            .chain_update(self.puzzles().givens().cells());
        let (kind, marks) = (self.puzzles().kind(), self.puzzles().marks());
        marks.iter().for_each(|set| hash.update(set.to_le_bytes()));
        if kind == PuzzleKind::Variants {
            hash.update(self.puzzles().to_string());
        }
        let hash = hash.finalize();
        CorpusRecord {
            name: self.name.clone(),
            grid: shape.grid_name(),
            boxes: shape.to_string(),
            marks: kind == PuzzleKind::Marks,
            rules: kind == PuzzleKind::Variants,
            puzzles: self.puzzles().len(),
            sha256: format!("{hash:x}"),
            paths: self.paths.clone(),
        }
    }
}
