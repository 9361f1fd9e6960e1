//! Solving records as they are read, in bounded memory.

use std::ops::ControlFlow;

use sudoku_core::{Answers, Limits, Outcome, Problem, Shape, Stop, Verdict};
use sudoku_formats::{Block, Entry, Place};

use super::{Answer, BATCH, Solved, Solver};
use crate::solver_cache::SolverCache;
use crate::split::Cores;
use crate::{Blocks, Error, NumberedBlock, Records};

const CELLS: usize = Shape::CLASSIC.cells();
/// What follows a solution that was not proved to be the only one.
const SOLVED_ENDING: &[u8; 8] = b" solved\n";
/// A batch counts up to this many solutions. For a higher limit, it only picks out the puzzles with several.
const QUICK_COUNT: u64 = 1000;

/// Takes the answers to a block, on the thread that found them. A closure that takes an answer is one.
pub trait AnswerSink {
    /// Takes the answer to the next record.
    fn add(&mut self, answer: Answer<'_>);

    /// Most blocks are 9x9s with one solution and nothing to note. If the sink offers an empty
    /// buffer, the solutions of such a block may be written to it as lines, in place of `add`.
    /// Under a limit of 1, each line ends in ` solved`. Either way, the buffer's memory may be
    /// exchanged for other memory.
    ///
    /// One record at a time, writing would take a third as long as solving an easy puzzle does.
    fn buffer_for_lines(&mut self) -> Option<&mut Vec<u8>> {
        None
    }

    /// Is told of a record whose search starts now, and may be long.
    fn before_search(&mut self, _entry: &Entry<'_>) {}
}

impl<F: FnMut(Answer<'_>)> AnswerSink for F {
    fn add(&mut self, answer: Answer<'_>) {
        self(answer);
    }
}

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
        let new_worker = || {
            let mut solver = self.clone();
            move |block: Result<NumberedBlock, Error>, _: &dyn Fn(_) -> bool| {
                let mut results = Vec::new();
                solver.solve_block(&*block?, &mut |answer: Answer<'_>| {
                    results.push((answer.entry.place(), answer.into_solved()));
                });
                Ok::<_, Error>(results)
            }
        };
        let blocks = self.blocks(records);
        let bytes = |results: &Result<Vec<_>, _>| results.as_deref().map_or(0, size_of_val);
        sudoku_pipeline::run_in_pieces(self.threads, blocks, new_worker, bytes, |results| {
            results?.into_iter().try_for_each(|(place, solved)| {
                deliver(
                    place,
                    solved.map_err(Error::from)?.keep_stats(self.has_stats),
                )
            })
        })
    }

    /// The records in blocks of the sizes that suit [`solve_block`](Solver::solve_block) on this
    /// solver's threads.
    pub fn blocks<'a>(&self, records: Records<'a>) -> Blocks<'a> {
        let mut blocks = records.blocks(self.block_size());
        blocks.is_shared = self.threads != Some(1);
        blocks
    }

    /// Answers each record of a block, on this thread. Clones of a solver share its idle cores.
    ///
    /// If the answers went to the sink's [buffer](AnswerSink::buffer_for_lines), it returns the
    /// verdict that they all have.
    pub fn solve_block(&mut self, block: &Block, sink: &mut impl AnswerSink) -> Option<Verdict> {
        let (puzzles, cores) = (block.puzzles(), self.cache.cores.clone());
        // A search that may take long goes alone, so that the sink can tell which one it is.
        let is_batched = !puzzles.is_empty() && self.has_batches() && puzzles.shape().side() <= 9;
        let (cache, limits, answers) = (&mut self.cache, &self.limits, self.answers.get());
        Cores::occupy(cores.as_deref(), 1, || {
            let solver = is_batched.then(|| cache.get(puzzles.shape(), &[]).ok());
            let mut batched = None;
            if let Some(solver) = solver.flatten() {
                // The solutions become text where they lie, which spares a second buffer's page faults.
                // One puzzle is not worth reserving for.
                let mut text = sink
                    .buffer_for_lines()
                    .filter(|it| it.is_empty() && block.len() > 1 && block.is_plain());
                if let Some(text) = &mut text {
                    // Room for the largest block, so that it does not move as the blocks grow.
                    text.reserve_exact(BATCH * (CELLS + SOLVED_ENDING.len()));
                    answers.make_room_for(BATCH);
                    answers.swap_solutions(text);
                    text.clear();
                }
                let sought = Some(limits.solutions()).filter(|&it| it <= QUICK_COUNT);
                let quick = limits.clone().with_solutions(sought.unwrap_or(2));
                solver.solve_batch(puzzles, &quick, answers);
                let usual = match limits.solutions() {
                    1 => Verdict::Solved,
                    _ => Verdict::Unique,
                };
                let is_usual = |it: &Outcome| it.verdict() == usual && it.is_final();
                if let Some(text) = text.filter(|_| answers.outcomes().iter().all(is_usual)) {
                    answers.swap_solutions(text);
                    match usual {
                        Verdict::Solved => turn_into_lines(text, SOLVED_ENDING),
                        _ => turn_into_lines(text, b"\n"),
                    }
                    return Some(usual);
                }
                batched = Some(&*answers);
            }
            answer_each(block, cache, limits, batched, sink);
            None
        })
    }

    /// Hands `add` an answer for each solution of a record, or one answer if it has none.
    ///
    /// The second argument says whether the answer is the last, which has the verdict and notes.
    pub fn list_solutions<E>(
        &mut self,
        entry: &Entry<'_>,
        mut add: impl FnMut(&Answer<'_>, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ok(problem) = entry.content else {
            return add(&Answer::unsearched(entry, None), true);
        };
        // Each solution is held until the next is found, since only then is its verdict known.
        let (mut held, mut count, mut added) = (Vec::new(), 0, Ok(()));
        let outcome = self.cache.visit(problem, &self.limits, &mut |solution| {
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
            Err(refusal) => add(&Answer::unsearched(entry, Some(refusal)), true),
        }
    }
}

impl Answer<'_> {
    /// Searches again for a second solution, and notes where it differs from the first.
    #[cold]
    pub fn compare_with_second_solution(&mut self, timeout: Option<std::time::Duration>) {
        let (limits, mut other) = (Limits::default().with_timeout(timeout), None);
        let Ok(problem) = self.entry.content else {
            return;
        };
        let _ = SolverCache::default().visit(problem, &limits, &mut |solution| {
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

/// Turns packed 9x9s into a line of digits each. The last moves first, so that none is overwritten.
fn turn_into_lines<const N: usize>(bytes: &mut Vec<u8>, ending: &[u8; N]) {
    let count = bytes.len() / CELLS;
    bytes.resize(count * (CELLS + N), 0);
    let bytes = &mut bytes[..];
    for index in (0..count).rev() {
        let cells = &bytes[index * CELLS..][..CELLS];
        let digits: [u8; CELLS] = std::array::from_fn(|cell| b'0' + cells[cell]);
        let line = &mut bytes[index * (CELLS + N)..][..CELLS + N];
        line[..CELLS].copy_from_slice(&digits);
        line[CELLS..].copy_from_slice(ending);
    }
}

/// Answers each record, from the batch if it was in it.
#[inline]
fn answer_each(
    block: &Block,
    cache: &mut SolverCache,
    limits: &Limits,
    answers: Option<&Answers>,
    sink: &mut impl AnswerSink,
) {
    let (mut next, mut grid) = (0, Vec::new());
    for entry in block.entries() {
        let searched_alone;
        let batched = answers
            .filter(|_| entry.content.is_ok_and(Problem::is_plain))
            .map(|answers| {
                next += 1;
                (&answers.outcomes()[next - 1], answers.solution(next - 1))
            });
        let is_settled =
            |it: &Outcome| it.stop != Stop::SolutionLimit || it.solutions == limits.solutions();
        let (outcome, solution) = match batched.filter(|it| is_settled(it.0)) {
            Some(settled) => settled,
            None => {
                sink.before_search(&entry);
                match entry.content.map(|it| cache.solve(it, limits, &mut grid)) {
                    Ok(Ok(outcome)) => searched_alone = outcome,
                    unsearched => {
                        sink.add(Answer::unsearched(
                            &entry,
                            unsearched.ok().and_then(Result::err),
                        ));
                        continue;
                    }
                }
                (&searched_alone, &grid[..])
            }
        };
        let mut answer = Answer::bare(&entry, outcome, solution);
        answer.add_notes();
        sink.add(answer);
    }
}
