//! Taking out the clues that a puzzle does not need.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::{Grid, Limits, ProblemBuf, Rule, Shape};
use sudoku_generator::{ClueTester, Minimality, SpareClues, VariantTester};

use crate::batch::map_parts;
use crate::generate::engines_for;
use crate::scratch::Scratch;
use crate::solver_cache::SolverCache;
use crate::{Invalid, Puzzle, Refusal, Symbols, ToPuzzle};

/// Takes clues out of a puzzle with one solution, in an order that the seed fixes, until none can go.
/// A variant loses its spare givens, and then its spare cages, dots, lines and other drawn clues.
///
/// ```
/// let minimized = sudoku_kit::minimize("1234341221434321", 7)?;
/// assert_eq!(sudoku_kit::spare_clues(&minimized.puzzle)?.is_minimal(), Some(true));
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn minimize(puzzle: impl ToPuzzle, seed: u64) -> Result<Minimized, Refusal> {
    Minimizer::new(seed).minimize(puzzle)
}

/// The clues that a puzzle could lose, any one of them, and still have one solution.
///
/// ```
/// assert_eq!(sudoku_kit::spare_clues("1.....2..3....34")?.spare, [14]);
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn spare_clues(puzzle: impl ToPuzzle) -> Result<SpareClues, Refusal> {
    Minimizer::new(0).spare_clues(puzzle)
}

/// A puzzle without its spare clues.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// The clues that are left.
    pub puzzle: Puzzle,
    /// Its solution, which is that of the original.
    pub solution: Puzzle,
    /// The cells of the clues that went, in the order that they were taken out.
    pub removed: Vec<usize>,
    /// The drawn clues of a variant that went, after those.
    pub removed_rules: Vec<Rule>,
    /// `Unproved` if a clue stayed only because its search was cut short.
    pub minimality: Minimality,
}

/// Minimizing with options. It keeps its engines between puzzles, so reuse one in a loop.
#[derive(Clone, Debug)]
#[must_use]
pub struct Minimizer {
    seed: u64,
    effort: u32,
    limits: Limits,
    threads: Option<usize>,
    cache: SolverCache,
    tester: Scratch<Option<ClueTester>>,
}

impl Minimizer {
    /// An effort of 1, no time-out, and all cores.
    pub fn new(seed: u64) -> Minimizer {
        Minimizer {
            seed,
            effort: 1,
            limits: Limits::default(),
            threads: None,
            cache: SolverCache::default(),
            tester: Scratch::default(),
        }
    }

    /// Past 16x16 a proof can take hours, so the search for each clue has a budget: 100 guesses at
    /// an effort of 1, and four times as many at each step up. A variant starts at a million guesses, or
    /// past 9x9 at 10,000.
    pub fn effort(mut self, effort: u32) -> Minimizer {
        (self.effort, self.tester) = (effort, Scratch::default());
        self
    }

    /// The time allowed for each search: one for the solution, and one for each clue.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Minimizer {
        (self.limits, self.tester) = (self.limits.with_timeout(timeout), Scratch::default());
        self
    }

    /// Stops every search soon after the flag is set.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Minimizer {
        (self.limits, self.tester) = (self.limits.with_cancel(flag), Scratch::default());
        self
    }

    /// The most threads to use. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Minimizer {
        self.threads = threads.into();
        self
    }

    /// Like [`minimize`].
    pub fn minimize(&mut self, puzzle: impl ToPuzzle) -> Result<Minimized, Refusal> {
        self.minimize_from(0, [puzzle]).remove(0)
    }

    /// Minimizes each puzzle. Each index has its own order, so repeats of a puzzle end differently.
    pub fn minimize_many<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
    ) -> Vec<Result<Minimized, Refusal>> {
        self.minimize_many_from(0, puzzles)
    }

    /// The same for the part of a batch that starts at this index.
    pub fn minimize_many_from<P: ToPuzzle + Sync>(
        &self,
        start: u64,
        puzzles: &[P],
    ) -> Vec<Result<Minimized, Refusal>> {
        let mut minimizer = self.clone();
        map_parts(puzzles, self.threads, move |first, part| {
            minimizer.minimize_from(start + first as u64, part)
        })
    }

    /// Like [`spare_clues`].
    pub fn spare_clues(&mut self, puzzle: impl ToPuzzle) -> Result<SpareClues, Refusal> {
        let proper = self.prove(puzzle)?;
        if let Some(tester) = self.variant_tester(&proper) {
            return Ok(tester.spare_clues());
        }
        let tester = self.tester(proper.givens.shape());
        Ok(tester.spare_clues(proper.givens.as_puzzle(), proper.solution))
    }

    /// What [`minimize_many`](Minimizer::minimize_many) gives these puzzles if the first has this
    /// index, worked out on this thread.
    pub fn minimize_from(
        &mut self,
        first: u64,
        puzzles: impl IntoIterator<Item: ToPuzzle>,
    ) -> Vec<Result<Minimized, Refusal>> {
        let proved: Vec<_> = puzzles.into_iter().map(|it| self.prove(it)).collect();
        let proper: Vec<(u64, &Proper)> = ((first..).zip(&proved))
            .filter_map(|(index, result)| Some((index, result.as_ref().ok()?)))
            .filter(|it| it.1.variant.is_none())
            .collect();
        let (mut findings, seed) = (Vec::new(), self.seed);
        for run in proper.chunk_by(|a, b| a.1.givens.shape() == b.1.givens.shape()) {
            let puzzles = (run.iter())
                .map(|(index, it)| (*index, it.givens.as_puzzle(), it.solution.clone()));
            findings.extend(self.tester(run[0].1.givens.shape()).minimize(seed, puzzles));
        }
        let mut findings = findings.into_iter();
        let mut finish = |index, mut proper: Proper| {
            let minimized = self
                .variant_tester(&proper)
                .map(|it| it.minimize(seed, index));
            let (problem, found) = minimized.unwrap_or_else(|| {
                let found = findings.next().expect("each proper puzzle was minimized");
                (found.spare.iter()).for_each(|&cell| proper.givens.set(cell, 0));
                (proper.givens.into(), found)
            });
            Minimized {
                puzzle: Puzzle::new(problem, proper.symbols),
                solution: Puzzle::new(proper.solution, proper.symbols),
                minimality: if found.is_settled() {
                    Minimality::Minimal
                } else {
                    Minimality::Unproved
                },
                removed: found.spare,
                removed_rules: found.spare_rules,
            }
        };
        (first..)
            .zip(proved)
            .map(|(index, it)| Ok(finish(index, it?)))
            .collect()
    }

    fn prove(&mut self, puzzle: impl ToPuzzle) -> Result<Proper, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        let problem = puzzle.without_clash()?;
        let (clues, is_variant) = (problem.ignoring_rules(), problem.rules().is_some());
        if clues.marks.is_some() && !is_variant {
            return Err(Refusal::PencilMarks);
        }
        let solution = self.cache.only_solution(problem, &self.limits)?;
        Ok(Proper {
            givens: clues.givens.to_grid(),
            solution: Grid::new(puzzle.shape(), solution).expect("a solver writes digits"),
            symbols: puzzle.symbols,
            variant: is_variant.then(|| problem.to_buf()),
        })
    }

    fn variant_tester<'a>(&self, proper: &'a Proper) -> Option<VariantTester<'a>> {
        let problem = proper.variant.as_ref()?.as_problem();
        let solver = sudoku_engines::default_for_rules().build(problem.shape());
        let solver = solver.expect("it has solved this puzzle");
        let (variant, solution) = ((problem, problem.rules()?), proper.solution.cells());
        Some(VariantTester::new(
            variant,
            solution,
            solver,
            &self.limits,
            self.effort,
        ))
    }

    fn tester(&mut self, shape: Shape) -> &mut ClueTester {
        let tester = self.tester.get();
        tester.take_if(|tester| tester.shape() != shape);
        tester.get_or_insert_with(|| {
            ClueTester::new(
                shape,
                engines_for(shape).each_ref(),
                &self.limits,
                self.effort,
            )
        })
    }
}

/// A puzzle that has one solution.
struct Proper {
    givens: Grid,
    solution: Grid,
    symbols: Symbols,
    variant: Option<ProblemBuf>,
}
