//! Puzzles for audits: those of a corpus, altered to have another number of solutions.
//!
//! A corpus in which every puzzle has one solution cannot tell a solver that proves this from one
//! that assumes it. These can. Where it is cheap, they keep their number of givens, so that they
//! look like the rest. A variant also loses rules or has one changed, but gains no other kind of rule.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Candidates, Problem, ProblemBuf, Rule, Rules, VariantIsomorph, set_bits};
use sudoku_runner::{PuzzleKind, PuzzleList, Puzzles};

use super::RunStage;
use super::verifier::Verifier;

pub(super) const MOST_PUZZLES: usize = 24;
/// The first few are made however long that takes: one for each number of solutions.
pub(super) const KINDS: usize = 3;
/// Above limit 2 a puzzle gets fewer solutions than this, so that a slow solver can count them.
const MOST_SOLUTIONS: u64 = 64;
/// The changes that are tried only to get a puzzle's number of givens back.
const TRIES_TO_RESTORE: usize = 6;
/// The changes of a rule that are tried before a wrong given.
const TRIES_TO_BREAK: usize = 4;
/// The part of the budget that goes to altering puzzles is one in this many.
const BUDGET_PARTS: u32 = 25;

/// Alters puzzles of the corpus for a share of the budget. There are fewer if the references time out.
pub(super) fn make(stage: &RunStage<'_>) -> PuzzleList {
    let (session, corpus, limit) = (
        stage.session,
        stage.corpus.puzzles,
        stage.limits.solutions(),
    );
    let share = session.settings.budget() / BUDGET_PARTS / session.corpora.len() as u32;
    let deadline = session.clock.now() + share;
    let mut editor = Editor {
        verifier: &stage.corpus.verifier,
        limit: limit.clamp(2, MOST_SOLUTIONS),
        rng: ChaCha8Rng::seed_from_u64(session.settings.seed),
    };
    let mut list = PuzzleList::new(corpus.shape());
    for number in 0..MOST_PUZZLES {
        let has_time = || session.clock.now() < deadline;
        if number >= KINDS && !has_time() {
            break;
        }
        // At limit 1 a solution proves itself, and the only false claim left is that there is none.
        let wanted = if limit == 1 {
            1
        } else {
            [2, 0, 1][number % KINDS]
        };
        let source = corpus.get(editor.rng.random_range(0..corpus.len()));
        // A hard variant may be within reach of one reference only, which cannot audit itself.
        let is_eased = corpus.kind() == PuzzleKind::Variants && number % 2 == 1;
        let hints = if is_eased { corpus.shape().side() } else { 0 };
        if let Some(altered) = editor.alter(source, hints, wanted, has_time) {
            list.push(altered.as_problem());
        }
    }
    list
}

/// Variants like these that no solver has seen, which their few symmetries cannot give: each lacks
/// a rule, and has two more givens. Their answers are unknown.
pub(super) fn unseen(variants: Puzzles<'_>, seed: u64) -> PuzzleList {
    let (mut list, mut rng) = (
        PuzzleList::new(variants.shape()),
        ChaCha8Rng::seed_from_u64(seed),
    );
    for variant in variants.iter() {
        let mut puzzle = without_a_rule(variant, &mut rng).unwrap_or_else(|| variant.to_buf());
        for _ in 0..2 {
            let sets = puzzle.as_problem().candidate_sets();
            puzzle = with_a_given(puzzle.as_problem(), &sets, &mut rng).unwrap_or(puzzle);
        }
        list.push(puzzle.as_problem());
    }
    list
}

struct Editor<'a> {
    verifier: &'a Verifier<'a>,
    /// How far solutions are counted.
    limit: u64,
    rng: ChaCha8Rng,
}

/// A puzzle, its count of solutions, and the first of them.
struct CountedPuzzle {
    problem: ProblemBuf,
    count: u64,
    solution: Vec<u8>,
}

impl Editor<'_> {
    /// A puzzle close to this one with no solution, one, or (if 2 are `wanted`) several. It is
    /// first given some `hints` from its solution.
    fn alter(
        &mut self,
        source: Problem<'_>,
        hints: usize,
        wanted: u64,
        has_time: impl Fn() -> bool,
    ) -> Option<ProblemBuf> {
        let mut puzzle = self.solve(source.to_buf())?;
        for _ in 0..if puzzle.count > 0 { hints } else { 0 } {
            puzzle.problem = self.fill_a_cell(&puzzle, false)?;
        }
        let original = givens(&puzzle.problem);
        // A faulty reference may never find enough. The empty grid is then as good an audit.
        while puzzle.count < wanted
            && let Some(looser) = self.loosen(puzzle.problem.as_problem())
        {
            puzzle = self.solve(looser)?;
        }
        let most = match wanted {
            2 => (self.limit - 1).max(2),
            _ => wanted,
        };
        for attempt in 0..source.shape().cells() {
            if puzzle.count <= most {
                break;
            }
            let breaks_a_rule = wanted == 0 && attempt < TRIES_TO_BREAK;
            let broken = breaks_a_rule.then(|| self.change_a_rule(puzzle.problem.as_problem()));
            let tighter = (broken.flatten()).or_else(|| self.fill_a_cell(&puzzle, wanted == 0))?;
            let tighter = self.solve(tighter)?;
            if tighter.count >= wanted {
                puzzle = tighter;
            }
        }
        let has_marks = source.ignoring_rules().marks.is_some();
        for _ in 0..TRIES_TO_RESTORE {
            let changed = match givens(&puzzle.problem) {
                now if now == original || has_marks || !has_time() => None,
                now if now < original && wanted > 0 => self.fill_a_cell(&puzzle, false),
                _ => self.open_a_cell(puzzle.problem.as_problem()),
            };
            let Some(changed) = changed.and_then(|problem| self.solve(problem)) else {
                break;
            };
            if (wanted..=most).contains(&changed.count) {
                puzzle = changed;
            }
        }
        Some(puzzle.problem)
    }

    /// Takes away a rule or a given, by the toss of a coin where it has both.
    fn loosen(&mut self, problem: Problem<'_>) -> Option<ProblemBuf> {
        match without_a_rule(problem, &mut self.rng) {
            Some(fewer_rules) if self.rng.random() => Some(fewer_rules),
            fewer_rules => self.open_a_cell(problem).or(fewer_rules),
        }
    }

    /// Gives a cell all its candidates back.
    fn open_a_cell(&mut self, problem: Problem<'_>) -> Option<ProblemBuf> {
        let (all, sets) = (
            problem.shape().all_digits(),
            problem.ignoring_rules().sets(),
        );
        let narrowed = (0..sets.len()).filter(|&cell| sets[cell] != all);
        with_set(problem, narrowed.choose(&mut self.rng)?, all)
    }

    /// Adds a given from the solution, or a `wrong` one, which clashes with no other if it can.
    fn fill_a_cell(&mut self, puzzle: &CountedPuzzle, wrong: bool) -> Option<ProblemBuf> {
        let problem = puzzle.problem.as_problem();
        let choices = |sets: Vec<u32>| {
            let right = puzzle.solution.iter().map(|&digit| 1 << digit >> 1);
            let keep = |(set, right): (u32, u32)| set & if wrong { !right } else { right };
            Vec::from_iter(sets.into_iter().zip(right).map(keep))
        };
        let rng = &mut self.rng;
        with_a_given(problem, &choices(problem.candidate_sets()), rng).or_else(|| {
            // Every blank has one candidate, or there is no blank.
            let sets = choices(vec![problem.shape().all_digits(); puzzle.solution.len()]);
            let cell = rng.random_range(0..sets.len());
            with_set(problem, cell, 1 << set_bits(sets[cell]).choose(rng)?)
        })
    }

    /// Changes the number of a rule by one, or else moves a rule to its place in some isomorph.
    fn change_a_rule(&mut self, problem: Problem<'_>) -> Option<ProblemBuf> {
        let mut list = problem.rules()?.list().to_vec();
        let rule = list.iter_mut().choose(&mut self.rng)?;
        match rule {
            Rule::Cage {
                sum: Some(number), ..
            }
            | Rule::Outside { value: number, .. } => {
                *number = if *number > 1 { *number - 1 } else { 2 };
            }
            _ => {
                let alone = with_list(problem, vec![rule.clone()])?;
                let image = VariantIsomorph::random(alone.as_problem(), self.rng.random(), 0);
                *rule = image.into_image().as_problem().rules()?.list()[0].clone();
            }
        }
        with_list(problem, list)
    }

    fn solve(&self, problem: ProblemBuf) -> Option<CountedPuzzle> {
        let (count, solution) = self.verifier.solve(problem.as_problem(), self.limit)?;
        Some(CountedPuzzle {
            problem,
            count,
            solution,
        })
    }
}

/// A variant stays one, so it keeps its last rule unless it has regions.
fn without_a_rule(problem: Problem<'_>, rng: &mut ChaCha8Rng) -> Option<ProblemBuf> {
    let mut list = problem.rules()?.list().to_vec();
    list.remove((0..list.len()).choose(rng)?);
    with_list(problem, list).filter(|it| it.as_problem().rules().is_some())
}

/// The same cells and regions under other rules.
fn with_list(problem: Problem<'_>, list: Vec<Rule>) -> Option<ProblemBuf> {
    let regions = problem.rules()?.regions().map(<[_]>::to_vec);
    let rules = Rules::new(problem.shape(), regions, list).ok()?;
    Some(
        Problem::from(problem.ignoring_rules())
            .to_buf()
            .with_rules(rules),
    )
}

/// Fills a blank with one of the `choices` that there are for it.
fn with_a_given(problem: Problem<'_>, choices: &[u32], rng: &mut ChaCha8Rng) -> Option<ProblemBuf> {
    let givens = problem.ignoring_rules().givens.cells();
    let open = (0..givens.len()).filter(|&cell| givens[cell] == 0 && choices[cell] != 0);
    let cell = open.choose(rng)?;
    with_set(problem, cell, 1 << set_bits(choices[cell]).choose(rng)?)
}

/// The same problem with other candidates in one cell. Without pencil marks they are one, or all.
fn with_set(problem: Problem<'_>, cell: usize, set: u32) -> Option<ProblemBuf> {
    let clues = problem.ignoring_rules();
    let mut sets = clues.sets();
    sets[cell] = set;
    let marks = Candidates::new(problem.shape(), &sets).ok()?;
    let cells: ProblemBuf = match clues.marks {
        Some(_) => marks.into(),
        None => marks.givens().into(),
    };
    Some(match problem.rules() {
        Some(rules) => cells.with_rules(rules.clone()),
        None => cells,
    })
}

fn givens(problem: &ProblemBuf) -> usize {
    problem.as_problem().ignoring_rules().givens.givens()
}
