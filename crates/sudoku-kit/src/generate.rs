//! Making puzzles from a seed.

use std::io;
use std::ops::Range;
use std::time::Duration;

use sudoku_core::{CLASSIC_ONLY, Engine, Grid, ProblemBuf, Shape};
use sudoku_formats::Symbols;
use sudoku_generator::{
    Minimality, Miss, Options, Refusal, RuleKind, SeRange, Solutions, Stream, Symmetry,
};
use sudoku_logic::Grade;

use crate::{Pattern, Puzzle, SeRating};

/// Makes minimal 9x9 puzzles with one solution, on all cores. A seed always gives the same ones.
///
/// ```
/// let generated = sudoku_kit::generate(10, 42)?;
/// assert_eq!(sudoku_kit::solve(&generated[0].puzzle)?.solution, generated[0].solution);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(count: u64, seed: u64) -> Result<Vec<Generated>, GenerateError> {
    Generator::new(seed).generate(count)
}

/// A generated puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its place among the puzzles of its seed, from 0.
    pub index: u64,
    /// The clues, with the rules of a variant.
    pub puzzle: Puzzle,
    /// Its solution, or one of them, unless it was made to have none.
    pub solution: Option<Puzzle>,
    /// The blank cells, in the order that they were taken out. With the solution, they are hints.
    pub holes: Vec<usize>,
    /// Whether any more clues could go.
    pub minimality: Minimality,
    /// Its grade, if it was made to have one or [`with_grade`](Generator::with_grade) was set.
    pub grade: Option<Grade>,
    /// Its Sudoku Explainer rating, if it was made to have one.
    pub se: Option<SeRating>,
}

/// Why puzzles were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The options are known to be impossible.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// More holes than a grid of this shape has cells.
    #[error("{0} holes do not fit in the {cells} cells of a {grid} grid", cells = .1.cells(), grid = .1.grid_name())]
    TooManyHoles(usize, Shape),
    /// The effort was spent before a target was met.
    #[error(transparent)]
    Missed(#[from] Miss),
    /// The system has no thread to spare.
    #[error("cannot start the threads")]
    Threads(#[from] io::Error),
}

/// Generating with options. The targets are mixed into the seed, so one seed gives unrelated
/// puzzles for different targets.
///
/// ```
/// use sudoku_kit::{Generator, Grade, Symmetry};
///
/// let generator = Generator::new(7).difficulty(Grade::Hard).symmetry(Symmetry::Rotate180);
/// for generated in generator.stream(0..3)? {
///     println!("{}", generated?.puzzle);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    options: Options,
    holes: Option<usize>,
    threads: Option<usize>,
}

impl Generator {
    /// Minimal 9x9 puzzles with one solution and no symmetry, on all cores.
    pub fn new(seed: u64) -> Generator {
        Generator {
            options: Options::new(Shape::CLASSIC, seed),
            holes: None,
            threads: None,
        }
    }

    /// The shape of the grids.
    pub fn shape(mut self, shape: Shape) -> Generator {
        self.options.shape = shape;
        self
    }

    /// Variants with these rules, each of which is needed. Patterns, Sudoku Explainer ratings,
    /// `hardest`, `distinct` and improper puzzles are refused with them.
    ///
    /// ```
    /// use sudoku_kit::{Generator, RuleKind};
    ///
    /// let killer = &Generator::new(7).rules(&[RuleKind::Killer]).generate(1)?[0];
    /// assert_eq!(killer.puzzle.clue_count(), 0);
    /// assert_eq!(sudoku_kit::solve(&killer.puzzle)?.solution, killer.solution);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(mut self, rules: &[RuleKind]) -> Generator {
        self.options.rules = rules.to_vec();
        self
    }

    /// Exactly this many clues. Of a variant, these are the givens.
    pub fn clues(mut self, clues: impl Into<Option<usize>>) -> Generator {
        self.options.clues = clues.into();
        self
    }

    /// Exactly this many blank cells. It overrides [`clues`](Generator::clues).
    pub fn holes(mut self, holes: impl Into<Option<usize>>) -> Generator {
        self.holes = holes.into();
        self
    }

    /// The symmetry of the pattern of clues.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Generator {
        self.options.symmetry = symmetry;
        self
    }

    /// Exactly this grade.
    pub fn difficulty(mut self, grade: impl Into<Option<Grade>>) -> Generator {
        self.options.difficulty = grade.into();
        self
    }

    /// A mixed set: the puzzles take these grades in turn. It overrides
    /// [`difficulty`](Generator::difficulty).
    pub fn difficulties(mut self, grades: &[Grade]) -> Generator {
        self.options.difficulties = grades.to_vec();
        self
    }

    /// A Sudoku Explainer rating (ER) in this range, such as `"7.0-7.5".parse()?`. It is for 9x9 only.
    pub fn se(mut self, range: impl Into<Option<SeRange>>) -> Generator {
        self.options.se = range.into();
        self
    }

    /// Puts the clues in exactly these cells. The pattern's shape overrides any other.
    pub fn pattern(mut self, pattern: impl Into<Option<Pattern>>) -> Generator {
        self.options.pattern = pattern.into().map(|pattern| pattern.0);
        self
    }

    /// Grades each puzzle, even if no grade was asked for.
    pub fn with_grade(mut self, with_grade: bool) -> Generator {
        self.options.with_grade = with_grade;
        self
    }

    /// Spends all the effort on a search for the puzzles that cost a solver the most guesses.
    pub fn hardest(mut self, hardest: bool) -> Generator {
        self.options.hardest = hardest;
        self
    }

    /// How many solutions each puzzle has. Several and none are for testing solvers.
    pub fn solutions(mut self, solutions: Solutions) -> Generator {
        self.options.solutions = solutions;
        self
    }

    /// Lets no two puzzles of a stream be isomorphs.
    pub fn distinct(mut self, distinct: bool) -> Generator {
        self.options.distinct = distinct;
        self
    }

    /// The most attempts at each puzzle. The default takes some seconds to spend.
    pub fn effort(mut self, attempts: impl Into<Option<u64>>) -> Generator {
        self.options.effort = attempts.into();
        self
    }

    /// The most threads to use. The puzzles are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Generator {
        self.threads = threads.into();
        self
    }

    /// The first `count` puzzles of the seed.
    pub fn generate(&self, count: u64) -> Result<Vec<Generated>, GenerateError> {
        Ok(self.stream(0..count)?.collect::<Result<_, _>>()?)
    }

    /// Starts on the puzzles at these indices, which come in order and in bounded memory.
    pub fn stream(&self, indices: Range<u64>) -> Result<GeneratedStream, GenerateError> {
        let mut options = self.options.clone();
        let shape = options.pattern.as_ref().map_or(options.shape, Grid::shape);
        options.shape = shape;
        if let Some(holes) = self.holes {
            let clues = shape.cells().checked_sub(holes);
            options.clues = Some(clues.ok_or(GenerateError::TooManyHoles(holes, shape))?);
        }
        let [checker, reference] = match options.is_variant() {
            true => [(); 2].map(|()| sudoku_engines::default_for_rules()),
            false => engines_for(shape),
        };
        let generator = sudoku_generator::Generator::new(options.clone(), checker, reference)?;
        let threads = self.threads.unwrap_or_else(sudoku_pipeline::all_cores);
        let stream = generator.stream(indices, threads)?;
        Ok(GeneratedStream { stream, options })
    }
}

/// The fastest engine for a shape, and the one whose guesses are the same on every CPU.
pub(crate) fn engines_for(shape: Shape) -> [Engine; 2] {
    let reference = sudoku_engines::find("constraint").expect("it is in the list");
    [sudoku_engines::default_for(shape), reference]
}

/// The puzzles of a [`Generator`]. It goes on after a [`Miss`], and dropping it stops its threads.
pub struct GeneratedStream {
    stream: Stream,
    options: Options,
}

impl GeneratedStream {
    /// The shape of its puzzles.
    pub fn shape(&self) -> Shape {
        self.options.shape
    }

    /// Waits at most this long, and tells whether the next puzzle, or the end, has come.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.stream.wait(timeout)
    }

    /// The attempts finished so far, at all puzzles together.
    pub fn attempts(&self) -> u64 {
        self.stream.attempts()
    }

    /// The share of its effort, from 0 to 1, that the longest search under way has spent, if the
    /// options can call for more than one attempt.
    pub fn effort_spent(&self) -> Option<f64> {
        let searches = self.options.hardest || self.options.has_target();
        searches.then(|| self.stream.effort_spent())
    }

    /// Whether a puzzle was meant to be minimal, but is a classic grid too large to prove that it is.
    pub fn stopped_short(&self, generated: &Generated) -> bool {
        let options = &self.options;
        let is_meant = options.clues.is_none()
            && options.pattern.is_none()
            && !options.is_variant()
            && options.solutions == Solutions::One;
        is_meant && generated.minimality == Minimality::Unproved
    }
}

impl Iterator for GeneratedStream {
    type Item = Result<Generated, Miss>;

    fn next(&mut self) -> Option<Self::Item> {
        let wrap = |grid| Puzzle::new(grid, Symbols::Standard);
        Some(self.stream.next()?.map(|generated| Generated {
            index: generated.index,
            puzzle: match generated.rules.filter(|_| !CLASSIC_ONLY) {
                Some(rules) => {
                    let givens = ProblemBuf::from(generated.puzzle);
                    Puzzle::new(givens.with_rules(rules), Symbols::Standard)
                }
                None => wrap(generated.puzzle),
            },
            solution: generated.solution.map(wrap),
            holes: generated.holes,
            minimality: generated.minimality,
            grade: generated.grade,
            se: generated.se,
        }))
    }
}
