//! Solving records as they are read, in bounded memory.

use std::ops::ControlFlow;

use sudoku_core::{Answers, Limits, Outcome, Stop, Verdict};
use sudoku_formats::{Block, Entry, Held, Place};

use super::{Answer, Note, Solved, Solver};
use crate::solver_cache::SolverCache;
use crate::split::Cores;
use crate::{Error, Records};

impl Solver {
    /// Solves records on all cores, and gives `deliver` each result in order, until it fails.
    ///
    /// ```
    /// let records = sudoku_kit::read("1.3..4.22.4..3.1\n11..............\n".as_bytes());
    /// let mut lines = Vec::new();
    /// sudoku_kit::Solver::new().solve_stream(records, |place, solved| {
    ///     lines.push(format!("{}: {}", place.line, solved.verdict));
    ///     Ok::<(), sudoku_kit::Error>(())
    /// })?;
    /// assert_eq!(lines, ["1: unique", "2: invalid"]);
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn solve_stream<E: From<Error> + Send>(
        &self,
        records: Records<'_>,
        mut deliver: impl FnMut(Place, Solved) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let has_stats = self.has_stats;
        let add = |answer: &mut Answer<'_>, page: &mut Vec<_>| {
            page.push(match answer.notes.pop() {
                Some(Note::Refused(refusal)) => Err(Error::from(refusal)),
                _ => Ok((
                    answer.entry.place(),
                    answer.to_solved().keep_stats(has_stats),
                )),
            });
        };
        let deliver_all = |page: Vec<Result<_, Error>>| {
            let mut results = page.into_iter();
            results.try_for_each(|result| result.map(|(place, solved)| deliver(place, solved))?)
        };
        self.solve_blocks(records, |_| Vec::new(), add, |_, _| false, deliver_all)
    }

    /// Like `solve_stream`, but each block's answers are added to a page on the thread that found
    /// them, so that writing them out as text is parallel too.
    ///
    /// Most blocks are 9x9s with one solution and nothing to note. `add_unique` may take all the
    /// solutions of such a block at once, and says whether it did.
    #[doc(hidden)]
    pub fn solve_blocks<P: Send, E: From<Error> + Send>(
        &self,
        records: Records<'_>,
        new_page: impl Fn(&Block) -> P + Sync,
        add: impl Fn(&mut Answer<'_>, &mut P) + Sync,
        add_unique: impl Fn(&Answers, &mut P) -> bool + Sync,
        deliver: impl FnMut(P) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (new_solver, new_page, add) = (self.for_threads(), &new_page, &add);
        let add_unique = &add_unique;
        let cores = self.cache.cores.as_deref();
        let new_worker = || {
            let (mut solver, mut answers) = (new_solver(), Answers::new());
            move |block: &Block| {
                let mut page = new_page(block);
                let (cache, limits) = (&mut solver.cache, &solver.limits);
                Cores::occupy(cores, 1, || {
                    let answers = solve_puzzles(block, cache, limits, &mut answers);
                    let is_unique = |outcome: &Outcome| outcome.verdict() == Verdict::Unique;
                    let unique = answers.filter(|it| it.outcomes().iter().all(is_unique));
                    if !unique.is_some_and(|it| block.is_plain() && add_unique(it, &mut page)) {
                        answer_each(block, cache, limits, answers, |it| add(it, &mut page));
                    }
                });
                page
            }
        };
        records.map_blocks(self.threads, self.largest_block(), new_worker, deliver)
    }

    /// Hands `add` an answer for each solution of a record, or one answer if it has none.
    ///
    /// The second argument says whether the answer is the last, which has the verdict and notes.
    #[doc(hidden)]
    pub fn list_solutions<E>(
        &mut self,
        entry: &Entry<'_>,
        mut add: impl FnMut(&Answer<'_>, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each solution is held until the next is found, since only then is its verdict known.
        let (mut held, mut count, mut added) = (Vec::new(), 0, Ok(()));
        let outcome = self
            .cache
            .visit(entry.content, &self.limits, &mut |solution| {
                if count > 0 {
                    let so_far = Outcome::new(count, Stop::SolutionLimit);
                    let mut answer = Answer::bare(entry, &so_far, &held);
                    answer.verdict = Verdict::Multiple;
                    added = add(&answer, false);
                }
                solution.clone_into(&mut held);
                count += 1;
                match added {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            });
        added?;
        match outcome {
            Ok(outcome) => {
                let mut answer = Answer::bare(entry, &outcome, &held);
                answer.add_notes();
                add(&answer, true)
            }
            Err(refusal) => add(&Answer::refused(entry, refusal), true),
        }
    }
}

impl Answer<'_> {
    /// Searches again for a second solution, and notes where it differs from the first.
    #[cold]
    pub fn compare_with_second_solution(&mut self, timeout: Option<std::time::Duration>) {
        let (limits, mut other) = (Limits::default().with_timeout(timeout), None);
        let _ = SolverCache::default().visit(self.entry.content, &limits, &mut |solution| {
            if self.solution == Some(solution) {
                return ControlFlow::Continue(());
            }
            other = Some(solution.to_vec());
            ControlFlow::Break(())
        });
        if let Some(other) = other {
            self.note_differences(&other);
        }
    }
}

/// Solves a block's grids of givens together, unless it has none or the engine refuses them.
fn solve_puzzles<'a>(
    block: &Block,
    cache: &mut SolverCache,
    limits: &Limits,
    answers: &'a mut Answers,
) -> Option<&'a Answers> {
    let puzzles = Some(block.puzzles()).filter(|puzzles| !puzzles.is_empty())?;
    let solver = cache.get(puzzles.shape(), &[]).ok()?;
    solver.solve_batch(puzzles, limits, answers);
    Some(answers)
}

/// Answers each record, from the batch if it was in it.
#[inline]
fn answer_each(
    block: &Block,
    cache: &mut SolverCache,
    limits: &Limits,
    answers: Option<&Answers>,
    mut add: impl FnMut(&mut Answer<'_>),
) {
    let (mut next, mut grid) = (0, Vec::new());
    for entry in block.entries() {
        let searched_alone;
        let (outcome, solution) = if let (Some(answers), Held::Puzzle(_)) = (answers, entry.content)
        {
            next += 1;
            (&answers.outcomes()[next - 1], answers.solution(next - 1))
        } else {
            searched_alone = cache.solve(entry.content, limits, &mut grid);
            match &searched_alone {
                Ok(outcome) => (outcome, &grid[..]),
                Err(refusal) => {
                    add(&mut Answer::refused(&entry, refusal.clone()));
                    continue;
                }
            }
        };
        let mut answer = Answer::bare(&entry, outcome, solution);
        answer.add_notes();
        add(&mut answer);
    }
}
