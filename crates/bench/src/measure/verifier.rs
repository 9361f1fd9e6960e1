//! Verification: is this answer right?
//!
//! A solution is checked against the rules. A count of solutions must be confirmed: by the corpus,
//! or by a reference solver with another algorithm, in a timed answer or in an untimed search. Each
//! count is kept, so that a reference searches a puzzle at most once. A third settles a dispute.
//!
//! A variant may be within reach of one reference only. The others get a brief try, and failing that
//! its solution is checked, its count is taken on trust, and the run says so.
//!
//! `own` is the reference that shares its algorithm with the solver being checked, and so would
//! repeat its mistakes. Its count is ignored.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sudoku_core::{Engine, Limits, Outcome, Problem, Solver, Stop};
use sudoku_pipeline::lock;
use sudoku_runner::PuzzleKind;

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
/// A reference may need minutes for a variant. Where its count is not required, it gets this long.
const BRIEF_TRY: Duration = Duration::from_millis(100);
/// On variants a reference has the budget's time in all, or at least this.
const LEAST_ALLOWANCE: Duration = Duration::from_secs(5);

/// An answer to an isomorph of one of the corpus's puzzles, or of an altered one.
#[derive(Clone, Copy)]
pub(super) struct SolverClaim<'a> {
    pub index: usize,
    pub puzzle: Problem<'a>,
    /// The solutions that it was asked for: the run's limit, or 1.
    pub limit: u64,
    pub outcome: Outcome,
    /// `None` from a solver that only counts.
    pub solution: Option<&'a [u8]>,
}

pub(super) struct Verifier<'a> {
    corpus: &'a Corpus,
    references: Vec<Reference<'a>>,
    /// By index, and only for puzzles that have been answered: a corpus may hold millions.
    known: Mutex<HashMap<usize, Arc<Mutex<Known>>>>,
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
    /// The references that have had their [`BRIEF_TRY`].
    tried_briefly: Vec<usize>,
    /// A count was accepted on the word of the reference that gave it.
    is_trusted: bool,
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
        budget: Duration,
        clock: &'a Clock,
    ) -> Verifier<'a> {
        let has_variants = corpus.puzzles().kind() == PuzzleKind::Variants;
        let mut able: Vec<Reference> = Vec::new();
        for engine in references {
            let is_new = !able.iter().any(|other| other.shares_algorithm(engine));
            let takes_its_kind = corpus
                .puzzles()
                .kind()
                .needs()
                .is_none_or(|it| engine.has(it));
            if is_new && takes_its_kind && engine.supports(corpus.puzzles().shape()) {
                able.push(Reference {
                    engine,
                    allowance: has_variants.then_some(budget.max(LEAST_ALLOWANCE)),
                    idle: Mutex::default(),
                    record: Mutex::default(),
                });
            }
        }
        Verifier {
            corpus,
            references: able,
            known: Mutex::default(),
            limits: limits.clone(),
            timeout: (limits.timeout().unwrap_or_default() * TIMEOUT_FACTOR).max(LEAST_TIMEOUT),
            clock,
        }
    }

    /// `Err` says why the answer is wrong.
    pub fn check(&self, entrant: &Entrant, claim: SolverClaim<'_>) -> Result<Check, String> {
        let (count, limit) = (claim.outcome.solutions, claim.limit);
        let shown = claim.solution.filter(|_| count > 0);
        let problem = claim.puzzle;
        if let Some(Err(flaw)) = shown.map(|solution| problem.check(solution)) {
            return Err(format!("its solution is not one: {flaw}"));
        }
        match claim.outcome.stop {
            _ if count > limit => return Err(format!("it counted {count} at limit {limit}")),
            Stop::Timeout => return Ok(Check::Timeout),
            Stop::Exhausted => {}
            Stop::SolutionLimit if count == limit => {}
            _ => return Err("it stopped without a final answer".to_owned()),
        }
        let known = Arc::clone(lock(&self.known).entry(claim.index).or_default());
        let mut known = lock(&known);
        known.solvable |= shown.is_some() || self.corpus.came_solved(claim.index);
        if limit == 1 && count == 1 && known.solvable {
            return Ok(Check::Ok);
        }
        let own = entrant.engine().and_then(|engine| {
            (self.references.iter()).position(|reference| reference.shares_algorithm(engine))
        });
        let came_solved = self.corpus.came_solved(claim.index);
        let is_alone = known.counts(own).next().is_none();
        if is_alone && came_solved && !self.is_dear() {
            self.ask_another(&mut known, problem, own);
        }
        let is_audit = claim.index >= self.corpus.puzzles().len();
        let has_own_word = own.is_some() && self.references.len() > 1 && shown.is_some();
        let is_brief = came_solved || has_own_word || own.is_some() && is_audit;
        let stays_alone = is_alone
            && self.has_variants()
            && is_brief
            && !self.ask_briefly(&mut known, claim, own);
        let is_steady = known.counts(None).all(|earlier| earlier == count);
        let check = match stays_alone {
            true if is_audit => Check::Unverified,
            true if has_own_word && is_steady => {
                known.is_trusted = true;
                Check::Ok
            }
            _ => self.settle(&mut known, claim, own)?,
        };
        if let Some(own) = own.filter(|&own| !known.has_asked(own)) {
            known.answers.push((own, Some(count)));
        }
        Ok(check)
    }

    fn has_variants(&self) -> bool {
        self.corpus.puzzles().kind() == PuzzleKind::Variants
    }

    /// Whether a second search may cost too much to be made for a puzzle that came solved.
    fn is_dear(&self) -> bool {
        self.has_variants() || self.corpus.puzzles().shape().side() > LARGEST_SIDE_SEARCHED
    }

    /// The puzzles that have their count only by the word of the corpus or of one reference: no two algorithms counted them.
    pub fn trusted(&self) -> usize {
        let is_trusted = |&(&index, known): &(&usize, &Arc<Mutex<Known>>)| {
            let known = lock(known);
            (known.is_trusted || self.corpus.came_solved(index)) && known.counts(None).count() < 2
        };
        match self.is_dear() && self.limits.solutions() > 1 {
            true => lock(&self.known).iter().filter(is_trusted).count(),
            false => 0,
        }
    }

    /// Asks references until the count has a majority for or against it.
    fn settle(
        &self,
        known: &mut Known,
        claim: SolverClaim<'_>,
        own: Option<usize>,
    ) -> Result<Check, String> {
        let (index, count) = (claim.index, claim.outcome.solutions);
        loop {
            if count == 0 && known.solvable {
                return Err("it found no solution, but there is one".to_owned());
            }
            let (agreed, opposed) = self.votes(known, index, own, count);
            if agreed >= opposed.max(1) {
                return Ok(Check::Ok);
            }
            let outvoted = opposed > agreed + 1;
            if outvoted || !self.ask_another(known, claim.puzzle, own) {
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

    /// Adds a count from another reference. False if none is left that can give one.
    fn ask_another(&self, known: &mut Known, puzzle: Problem<'_>, own: Option<usize>) -> bool {
        let unasked =
            (0..self.references.len()).filter(|&it| Some(it) != own && !known.has_asked(it));
        let unasked = unasked.collect();
        let tell = |reference, count| known.answers.push((reference, count));
        let found = self.search(puzzle, self.limits.solutions(), unasked, tell);
        known.solvable |= found.as_ref().is_some_and(|&(count, _)| count > 0);
        found.is_some()
    }

    /// The same, by one brief try of each reference for each puzzle. On the corpus's own puzzles a
    /// reference gets no more tries once they mostly fail.
    fn ask_briefly(&self, known: &mut Known, claim: SolverClaim<'_>, own: Option<usize>) -> bool {
        let (puzzle, is_audit) = (claim.puzzle, claim.index >= self.corpus.puzzles().len());
        let limits = self.limits.clone().with_timeout(BRIEF_TRY);
        for (number, reference) in self.references.iter().enumerate() {
            let is_new = !known.has_asked(number) && !known.tried_briefly.contains(&number);
            let is_wasted = !is_audit && lock(&reference.record).is_mostly_slow();
            if Some(number) == own || !is_new || is_wasted {
                continue;
            }
            known.tried_briefly.push(number);
            if let Some((count, _)) = reference.solve(puzzle, &limits, false, self.clock) {
                known.answers.push((number, Some(count)));
                known.solvable |= count > 0;
                return true;
            }
        }
        false
    }

    /// One reference's count of solutions and its first solution, unless they all time out.
    pub fn solve(&self, puzzle: Problem<'_>, limit: u64) -> Option<(u64, Vec<u8>)> {
        let all = (0..self.references.len()).collect();
        self.search(puzzle, limit, all, |_, _| {})
    }

    /// Tries references, the likely quickest first, until one answers. `tell` is given the count of
    /// that one, and `None` for each that gave up for good.
    fn search(
        &self,
        puzzle: Problem<'_>,
        limit: u64,
        mut references: Vec<usize>,
        mut tell: impl FnMut(usize, Option<u64>),
    ) -> Option<(u64, Vec<u8>)> {
        // On variants, to find out which is quickest could take longer than the run.
        if !self.has_variants() {
            references.sort_by_cached_key(|&it| lock(&self.references[it].record).cost());
        }
        let limits = self.limits.clone().with_solutions(limit);
        for timeout in [self.timeout / SHORT_TRY_DIVISOR, self.timeout] {
            let limits = limits.clone().with_timeout(timeout);
            let last_try = timeout == self.timeout;
            for &reference in &references {
                let found = self.references[reference].solve(puzzle, &limits, last_try, self.clock);
                if found.is_some() || last_try {
                    tell(reference, found.as_ref().map(|&(count, _)| count));
                }
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }
}

struct Reference<'a> {
    engine: &'a Engine,
    /// The time after which it is asked no more.
    allowance: Option<Duration>,
    idle: Mutex<Vec<Box<dyn Solver>>>,
    record: Mutex<TrackRecord>,
}

/// How a reference has fared on this corpus.
#[derive(Default)]
struct TrackRecord {
    spent: Duration,
    answers: u32,
    /// The searches that the short try was too short for.
    short_failures: u32,
    /// The searches that the whole time-out was too short for.
    full_failures: u32,
}

impl TrackRecord {
    /// The mean time of an answer, understated at first so that one hard puzzle does not
    /// put a reference last.
    fn cost(&self) -> Duration {
        (self.spent / (self.answers + 8))
            .saturating_mul(1 + self.short_failures / (1 + self.answers))
    }

    fn is_mostly_slow(&self) -> bool {
        self.short_failures > self.answers + 3
    }

    fn is_hopeless(&self) -> bool {
        self.full_failures > self.answers + 1
    }
}

impl Reference<'_> {
    /// `simd` cannot confirm the counts of `simd/avx2`.
    fn shares_algorithm(&self, other: &Engine) -> bool {
        self.engine.name().split('/').next() == other.name().split('/').next()
    }

    /// A final count, with a solution that checks out.
    fn solve(
        &self,
        puzzle: Problem<'_>,
        limits: &Limits,
        last_try: bool,
        clock: &Clock,
    ) -> Option<(u64, Vec<u8>)> {
        let is_spent = self
            .allowance
            .is_some_and(|it| lock(&self.record).spent > it);
        if is_spent || lock(&self.record).is_hopeless() {
            return None;
        }
        let mut solution = vec![0; puzzle.shape().cells()];
        let search = || {
            let idle = lock(&self.idle).pop();
            let mut solver = idle.or_else(|| self.engine.build(puzzle.shape()).ok())?;
            let outcome = puzzle.solve(solver.as_mut(), limits, &mut solution);
            lock(&self.idle).push(solver);
            outcome
        };
        let (outcome, time) = clock.time(|| contain(search).ok().flatten());
        let count = (outcome.filter(Outcome::is_final))
            .map(|outcome| outcome.solutions)
            .filter(|&count| count == 0 || puzzle.check(&solution).is_ok());
        let mut record = lock(&self.record);
        record.spent += time;
        match (count, last_try) {
            (Some(_), _) => record.answers += 1,
            (None, false) => record.short_failures += 1,
            (None, true) => record.full_failures += 1,
        }
        count.map(|count| (count, solution))
    }
}
