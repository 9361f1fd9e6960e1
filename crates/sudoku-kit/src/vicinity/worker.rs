//! One thread's work: from some parts of a seed's vicinity to the neighbours that pass the filters.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use sudoku_core::{Answers, Batch, Grid, Limits, Shape, Verdict};
use sudoku_formats::Symbols;
use sudoku_generator::canonical_form;
use sudoku_pipeline::lock;

use super::additions::Additions;
use super::parts::{LAST_CLUES, Part};
use super::{Cells, Key, Neighbour, Options, Seed, givens, key, padded};
use crate::solver_cache::SolverCache;
use crate::{Puzzle, Rater, Refusal, SeRange, Unrated};

/// The ways that a part tries in its first round, by the number of clues that it adds. Fewer would
/// starve a batch engine, and more would rule each other out.
const FIRST_ROUND: [usize; 3] = [1, 12, 256];
/// A list of a grid's solutions is given up at this length, likewise.
const MOST_LISTED: [u64; 3] = [1, 100, 300];

/// A form, and its neighbour unless a rating turned it down.
pub(super) type Judged = (Key, Option<Neighbour>);

pub(super) struct Worker {
    options: Options,
    /// The forms that are known, or that earlier jobs gave.
    seen: Arc<Mutex<HashSet<Key>>>,
    solvers: SolverCache,
    rater: Rater,
    questions: Vec<u8>,
    answers: Answers,
}

/// A puzzle with one solution.
struct Found {
    part: usize,
    cells: Cells,
    form: Grid,
}

impl Worker {
    pub fn new(options: Options, seen: Arc<Mutex<HashSet<Key>>>) -> Worker {
        let ceiling = options.se.and_then(SeRange::top);
        Worker {
            rater: Rater::new().cancel(options.cancel.clone()).ceiling(ceiling),
            options,
            seen,
            solvers: SolverCache::default(),
            questions: Vec::new(),
            answers: Answers::new(),
        }
    }

    /// The parts have one shape. Once cancelled, it gives the forms that it has already judged.
    pub fn run(&mut self, parts: &[Part]) -> Vec<Judged> {
        let Some(shape) = parts.first().map(|it| it.seed.shape) else {
            return Vec::new();
        };
        let with_form = |(part, cells): (usize, Cells)| {
            let form = canonical_form(givens(shape, &cells)).expect("the seed has a form");
            Found { part, cells, form }
        };
        let added = self.options.add.min(LAST_CLUES);
        let mut additions = Vec::from_iter(parts.iter().map(|it| Additions::new(it, added)));
        let mut found = Vec::from_iter(
            self.unique(shape, &mut additions)
                .into_iter()
                .map(with_form),
        );
        let mut forms = HashSet::new();
        {
            let seen = lock(&self.seen);
            let mut is_new = |key| !seen.contains(&key) && forms.insert(key);
            found.retain(|it| is_new(key(it.form.as_puzzle())));
        }
        if self.options.minimal {
            self.keep_minimal(shape, &mut found, |it| needed_clues(it, parts, &additions));
        }
        found
            .into_iter()
            .map_while(|it| self.judge(parts[it.part].seed, it))
            .collect()
    }

    fn limits(&self, solutions: u64) -> Limits {
        Limits::new(solutions).with_cancel(self.options.cancel.clone())
    }

    /// The grids with one solution and their parts, in an order that no solver's guesses change.
    fn unique(&mut self, shape: Shape, additions: &mut [Additions]) -> Vec<(usize, Cells)> {
        let (added, limits) = (self.options.add.min(LAST_CLUES), self.limits(2));
        let listing = self.limits(MOST_LISTED[added]);
        let solver = self
            .solvers
            .get(shape, &[])
            .expect("the default takes every shape");
        let (mut unique, mut askers) = (Vec::new(), Vec::new());
        let (mut wanted, mut is_first) = (FIRST_ROUND[added], true);
        while !limits.is_cancelled() {
            self.questions.clear();
            for (part, ways) in additions.iter_mut().enumerate() {
                ways.take(wanted, |way, grid| {
                    self.questions.extend_from_slice(&grid[..shape.cells()]);
                    askers.push((part, way));
                });
            }
            if askers.is_empty() {
                break;
            }
            let batch = Batch::new(shape, &self.questions).expect("they are digits");
            solver.solve_batch(batch, &limits, &mut self.answers);
            let mut proofs = vec![0; additions.len()];
            for (at, ((part, way), outcome)) in
                askers.drain(..).zip(self.answers.outcomes()).enumerate()
            {
                if outcome.solutions > 0 {
                    additions[part].learn(way, self.answers.solution(at), outcome.solutions > 1);
                }
                if outcome.verdict() == Verdict::Unique {
                    unique.push((part, padded(batch.get(at))));
                }
                proofs[part] += usize::from(outcome.solutions < 2);
            }
            // Where many ways need a whole search, the grid has few solutions, and a list is quicker.
            for part in
                (0..additions.len()).filter(|&it| is_first && added > 0 && 8 * proofs[it] >= wanted)
            {
                additions[part].list(solver, &listing, |_, &grid| unique.push((part, grid)));
            }
            (wanted, is_first) = (wanted + wanted / 2, false);
        }
        unique.sort_unstable();
        unique
    }

    /// A clue is needed if the puzzle without it has a solution with another digit there. `needed`
    /// gives a bit for each cell whose clue is already known to be.
    fn keep_minimal(
        &mut self,
        shape: Shape,
        found: &mut Vec<Found>,
        needed: impl Fn(&Found) -> u128,
    ) {
        let (limits, mut avoided, mut counts) = (self.limits(1), Vec::new(), Vec::new());
        self.questions.clear();
        for puzzle in found.iter() {
            let (cells, needed, before) = (
                &puzzle.cells[..shape.cells()],
                needed(puzzle),
                avoided.len(),
            );
            for cell in (0..cells.len()).filter(|&cell| cells[cell] != 0 && needed >> cell & 1 == 0)
            {
                let start = self.questions.len();
                self.questions.extend_from_slice(cells);
                avoided.push((cell, std::mem::take(&mut self.questions[start + cell])));
            }
            counts.push(avoided.len() - before);
        }
        let batch = Batch::new(shape, &self.questions).expect("they are digits");
        let solver = self
            .solvers
            .get(shape, &[])
            .expect("the default takes every shape");
        (solver.solve_batch_avoiding(batch, &avoided, &limits, &mut self.answers))
            .expect("the default takes pencil marks");
        let (mut outcomes, mut counts) = (self.answers.outcomes(), counts.into_iter());
        found.retain(|_| {
            let own = counts.next().and_then(|count| outcomes.split_off(..count));
            own.is_some_and(|own| own.iter().all(|it| it.solutions > 0))
        });
    }

    /// `None` if a rating was cancelled.
    fn judge(&mut self, seed: Seed, Found { cells, form, .. }: Found) -> Option<Judged> {
        let (key, puzzle) = (key(form.as_puzzle()), Puzzle::new(form, Symbols::Standard));
        let (mut te_depth, mut se) = (None, None);
        if let Some(depths) = &self.options.te {
            te_depth = self.rater.depth_up_to(&puzzle, *depths.end()).ok()?;
            if !te_depth.is_some_and(|it| depths.contains(&it)) {
                return Some((key, None));
            }
        }
        if let Some(range) = self.options.se {
            se = match self.rater.rate_se(&puzzle) {
                Ok(rating) if range.contains(rating.er) => Some(rating),
                Ok(_) | Err(Refusal::Unrated(Unrated::AboveCeiling(_))) => {
                    return Some((key, None));
                }
                // It is harder than any rating, so a range with no top has it.
                Err(Refusal::Unrated(Unrated::BeyondLadder)) if range.top().is_none() => None,
                Err(Refusal::Unrated(Unrated::BeyondLadder)) => return Some((key, None)),
                Err(_) => return None,
            };
        }
        let [as_found, seed] = [cells, seed.cells]
            .map(|it| Puzzle::new(givens(seed.shape, &it).to_grid(), Symbols::Standard));
        Some((
            key,
            Some(Neighbour {
                puzzle,
                as_found,
                seed,
                te_depth,
                se,
            }),
        ))
    }
}
/// A bit for each cell whose clue the search itself has shown to be needed. In {-1+1}, if removing
/// `x` and adding `b` left several solutions, then every other neighbour with `b` needs `x`.
fn needed_clues(found: &Found, parts: &[Part], additions: &[Additions]) -> u128 {
    let own = &parts[found.part];
    let mut added = (0..found.cells.len()).filter(|&cell| found.cells[cell] != own.grid[cell]);
    let (Some(cell), None) = (added.next(), added.next()) else {
        return 0;
    };
    let clue = (cell as u8, found.cells[cell]);
    let needs = |(part, ways): (&Part, &Additions)| {
        let lacking = own.clues & !part.clues;
        (lacking.is_power_of_two() && part.seed == own.seed && ways.has_several_with(clue))
            .then_some(lacking)
    };
    let needed = parts.iter().zip(additions).filter_map(needs);
    needed.fold(0, |all, it| all | it)
}
