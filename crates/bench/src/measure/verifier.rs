//! Verification: is this answer right?
//!
//! A solution is checked against the rules. A count of solutions must be confirmed: by the corpus,
//! or by a reference solver with another algorithm, in a timed answer or in an untimed search. Each
//! count is kept, so that a reference searches a puzzle at most once. A third settles a dispute.
//!
//! `own` is the reference that shares its algorithm with the solver being checked, and so would
//! repeat its mistakes. Its count is ignored.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sudoku_core::{Engine, Limits, Outcome, Puzzle, Solver, Stop, check_solution};

use crate::clock::Clock;
use crate::instance::contain;
use crate::saved::Check;
use crate::{Corpus, Entrant};

/// A reference's time-out is this many times that of a timed solver.
const TIMEOUT_FACTOR: u32 = 4;
const LEAST_TIMEOUT: Duration = Duration::from_millis(500);
/// Each reference first tries with its time-out divided by this, so that one that is hopeless on a
/// shape costs little.
const SHORT_TRY_DIVISOR: u32 = 32;
/// Up to this side a search is cheap, so a solution column is not taken for proof of uniqueness.
const LARGEST_SIDE_SEARCHED: usize = 9;

/// A timed answer to an isomorph of one of the corpus's puzzles.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub index: usize,
    pub puzzle: Puzzle<'a>,
    pub outcome: Outcome,
    /// `None` from a solver that only counts.
    pub solution: Option<&'a [u8]>,
}

pub(super) struct Verifier<'a> {
    corpus: &'a Corpus,
    references: Vec<Reference<'a>>,
    known: Vec<Mutex<Known>>,
    limits: Limits,
    timeout: Duration,
    clock: &'a Clock,
}

/// What is known of one puzzle.
#[derive(Default)]
struct Known {
    /// A checked solution has been seen.
    solvable: bool,
    /// Each reference's count of solutions, or `None` if it gave up.
    answers: Vec<(usize, Option<u64>)>,
}

impl Known {
    fn has_asked(&self, reference: usize) -> bool {
        self.answers.iter().any(|&(asked, _)| asked == reference)
    }

    /// The counts of all the references but `own`.
    fn counts(&self, own: Option<usize>) -> impl Iterator<Item = u64> + Clone {
        let others = (self.answers.iter()).filter(move |&&(reference, _)| Some(reference) != own);
        others.filter_map(|&(_, count)| count)
    }
}

impl<'a> Verifier<'a> {
    pub fn new(
        corpus: &'a Corpus,
        references: &'a [Engine],
        limits: &Limits,
        clock: &'a Clock,
    ) -> Verifier<'a> {
        let mut able: Vec<Reference> = Vec::new();
        for engine in references {
            let is_new = !able.iter().any(|other| other.shares_algorithm(engine));
            if is_new && engine.supports(corpus.puzzles().shape()) {
                able.push(Reference::new(engine));
            }
        }
        let known = |index| {
            Mutex::new(Known {
                solvable: corpus.came_solved(index),
                answers: Vec::new(),
            })
        };
        Verifier {
            corpus,
            references: able,
            known: (0..corpus.puzzles().len()).map(known).collect(),
            limits: limits.clone(),
            timeout: (limits.timeout().unwrap_or_default() * TIMEOUT_FACTOR).max(LEAST_TIMEOUT),
            clock,
        }
    }

    /// `Err` says why the answer is wrong.
    pub fn check(&self, entrant: &Entrant, claim: Claim<'_>) -> Result<Check, String> {
        let (count, limit) = (claim.outcome.solutions, self.limits.solutions());
        let shown = claim.solution.filter(|_| count > 0);
        if let Some(solution) = shown {
            check_solution(claim.puzzle, solution)
                .map_err(|flaw| format!("its solution is not one: {flaw}"))?;
        }
        match claim.outcome.stop {
            _ if count > limit => return Err(format!("it counted {count} at limit {limit}")),
            Stop::Timeout => return Ok(Check::Timeout),
            Stop::Exhausted => {}
            Stop::SolutionLimit if count == limit => {}
            _ => return Err("it stopped without a final answer".to_owned()),
        }
        let mut known = lock(&self.known[claim.index]);
        known.solvable |= shown.is_some();
        if limit == 1 && count == 1 && known.solvable {
            return Ok(Check::Ok);
        }
        let own = entrant.engine().and_then(|engine| {
            (self.references.iter()).position(|reference| reference.shares_algorithm(engine))
        });
        let is_cheap = claim.puzzle.shape().side() <= LARGEST_SIDE_SEARCHED;
        if is_cheap && self.corpus.came_solved(claim.index) && known.counts(own).next().is_none() {
            self.ask_another(&mut known, claim.index, own);
        }
        let check = self.settle(&mut known, claim.index, own, count)?;
        if let Some(own) = own.filter(|&own| !known.has_asked(own)) {
            known.answers.push((own, Some(count)));
        }
        Ok(check)
    }

    /// Asks references until the count has a majority for or against it.
    fn settle(
        &self,
        known: &mut Known,
        index: usize,
        own: Option<usize>,
        count: u64,
    ) -> Result<Check, String> {
        loop {
            if count == 0 && known.solvable {
                return Err("it found no solution, but there is one".to_owned());
            }
            let (agreed, opposed) = self.votes(known, index, own, count);
            if agreed >= opposed.max(1) {
                return Ok(Check::Ok);
            }
            let outvoted = opposed > agreed + 1;
            if outvoted || !self.ask_another(known, index, own) {
                // With no third to ask, a reference is believed over a solver that is not one.
                let overruled = own.is_none() && opposed > agreed;
                return match self.disagreement(known, count) {
                    Some(disagreement) if outvoted || overruled => Err(format!(
                        "it counted {count} solution(s), but {disagreement}"
                    )),
                    _ => Ok(Check::Unverified),
                };
            }
        }
    }

    /// How many references agree with a count, and the most that agree on any other.
    fn votes(&self, known: &Known, index: usize, own: Option<usize>, count: u64) -> (usize, usize) {
        let counts = known
            .counts(own)
            .filter(|&count| count > 0 || !known.solvable);
        // A solution column does not prove uniqueness, so any reference can overrule it.
        let corpus_counts = self.corpus.came_solved(index) && counts.clone().all(|n| n == 1);
        let counts = counts.chain(corpus_counts.then_some(1));
        let votes = |choice| counts.clone().filter(|&other| other == choice).count();
        let opposed = counts.clone().filter(|&other| other != count).map(votes);
        (votes(count), opposed.max().unwrap_or(0))
    }

    /// Names the references that count otherwise.
    fn disagreement(&self, known: &Known, count: u64) -> Option<String> {
        let others = known.answers.iter().filter_map(|&(reference, other)| {
            let other = other.filter(|&other| other != count)?;
            let name = self.references[reference].engine.name();
            Some(format!("{name} counts {other}"))
        });
        others.reduce(|all, next| format!("{all} and {next}"))
    }

    /// Adds a count from the reference that is likely to be quickest. False if none is left that can give one.
    fn ask_another(&self, known: &mut Known, index: usize, own: Option<usize>) -> bool {
        let mut unasked: Vec<usize> = (0..self.references.len())
            .filter(|&reference| Some(reference) != own && !known.has_asked(reference))
            .collect();
        unasked.sort_by_cached_key(|&reference| lock(&self.references[reference].history).cost());
        for timeout in [self.timeout / SHORT_TRY_DIVISOR, self.timeout] {
            let limits = self.limits.clone().with_timeout(timeout);
            for &reference in &unasked {
                let (puzzle, last_try) =
                    (self.corpus.puzzles().get(index), timeout == self.timeout);
                let count = self.references[reference].count(puzzle, &limits, last_try, self.clock);
                if count.is_some() || last_try {
                    known.answers.push((reference, count));
                }
                if let Some(count) = count {
                    known.solvable |= count > 0;
                    return true;
                }
            }
        }
        false
    }
}

struct Reference<'a> {
    engine: &'a Engine,
    idle: Mutex<Vec<Box<dyn Solver>>>,
    history: Mutex<History>,
}

/// How a reference has fared on this corpus.
#[derive(Default)]
struct History {
    spent: Duration,
    answers: u32,
    /// The searches that the short try was too short for.
    short_failures: u32,
    /// The searches that the whole time-out was too short for.
    full_failures: u32,
}

impl History {
    /// The mean time of an answer, understated at first so that one hard puzzle does not
    /// put a reference last.
    fn cost(&self) -> Duration {
        (self.spent / (self.answers + 8))
            .saturating_mul(1 + self.short_failures / (1 + self.answers))
    }

    fn is_hopeless(&self) -> bool {
        self.full_failures > self.answers + 1
    }
}

impl<'a> Reference<'a> {
    fn new(engine: &'a Engine) -> Reference<'a> {
        Reference {
            engine,
            idle: Mutex::default(),
            history: Mutex::default(),
        }
    }

    /// `simd` cannot confirm the counts of `simd/avx2`.
    fn shares_algorithm(&self, other: &Engine) -> bool {
        self.engine.name().split('/').next() == other.name().split('/').next()
    }

    /// A final count whose solution checks out.
    fn count(
        &self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        last_try: bool,
        clock: &Clock,
    ) -> Option<u64> {
        if lock(&self.history).is_hopeless() {
            return None;
        }
        let mut solution = vec![0; puzzle.cells().len()];
        let search = || {
            let idle = lock(&self.idle).pop();
            let mut solver = idle.or_else(|| self.engine.build(puzzle.shape()).ok())?;
            let outcome = solver.solve(puzzle, limits, &mut solution);
            lock(&self.idle).push(solver);
            Some(outcome)
        };
        let (outcome, time) = clock.time(|| contain(search).ok().flatten());
        let count = (outcome.filter(Outcome::is_final))
            .map(|outcome| outcome.solutions)
            .filter(|&count| count == 0 || check_solution(puzzle, &solution).is_ok());
        let mut history = lock(&self.history);
        history.spent += time;
        match (count, last_try) {
            (Some(_), _) => history.answers += 1,
            (None, false) => history.short_failures += 1,
            (None, true) => history.full_failures += 1,
        }
        count
    }
}

/// Solvers' panics are contained, so no lock here guards a half-made change.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
