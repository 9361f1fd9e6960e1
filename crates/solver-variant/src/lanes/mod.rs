//! A long search on sixteen nodes at once, one in each lane of a vector.
//!
//! ```text
//!            lane 0    lane 1    ...  lane 15
//! r1c1       1.3...... .2.......      ....5.7..      each step of a sweep is a few vector
//! r1c2       ...4..... 1..4.....      .........      operations, and does the same in every lane
//! ```
//!
//! A lane whose grid has failed takes the next node from a stack. One whose grid has settled puts a
//! node for each option of its guess there first.

mod program;
mod sums;
mod sweep;

use sudoku_core::{Observer, set_bits};

use self::program::SweepPlan;
use self::sweep::{Grids, Sweep};
use crate::attempt::{Attempted, Attempts, UNRATED_GUESSES, has_finished};
use crate::board::SearchNode;
use crate::choice::{Choice, OpenRatings};
use crate::digits::Digits;
use crate::model::Model;
use crate::ratings::{Assignment, Guess, Ratings, Variable};
use crate::vector::{Instructions, LANES, Lanes};

type CellDigits = [Digits; 81];

/// A node to search: the guess that makes it, and its parent's size.
#[derive(Clone, Copy, Default)]
struct Task {
    guess: Option<Guess>,
    size: i32,
    /// Whether no task under it on the stack has the same parent.
    is_last: bool,
}

pub(crate) struct LaneSearch<'a, const W: usize> {
    model: &'a Model<W>,
    program: SweepPlan,
    grids: Box<Grids>,
    root: CellDigits,
    stack: Vec<Task>,
    /// The grids that the tasks on the stack start from.
    parents: Vec<CellDigits>,
    lanes: [Task; LANES],
    ratings: Ratings,
    open: OpenRatings,
    /// The grid and the sets of the lane that has just settled.
    cells: CellDigits,
    sets: Vec<u128>,
    instructions: Instructions,
}

/// How a task ended.
struct Ending {
    guess: Option<Guess>,
    /// The size before the guess, and after it unless it failed.
    before: i32,
    after: Option<i32>,
}

impl<'a, const W: usize> LaneSearch<'a, W> {
    /// `None` if lanes cannot search this model.
    pub fn new(model: &'a Model<W>, root: &SearchNode<W>) -> Option<Self> {
        let program = SweepPlan::new(model, root)?;
        let mut ratings = Ratings::default();
        ratings.make_room(program.cells, program.groups.len());
        Some(LaneSearch {
            model,
            grids: Grids::new(program.groups.len()),
            root: std::array::from_fn(|cell| root.board.cell(cell)),
            stack: Vec::new(),
            parents: Vec::new(),
            lanes: Default::default(),
            ratings,
            open: [Lanes::default(); _],
            cells: [0; 81],
            sets: vec![0; program.groups.len()],
            program,
            instructions: Instructions::detect(),
        })
    }

    pub fn solve<O: Observer>(&mut self, attempts: &mut Attempts<'_, '_, O>) -> Attempted {
        if has_finished(self.attempt(UNRATED_GUESSES, attempts))? {
            return Ok(());
        }
        self.probe(attempts)?;
        self.attempt(u64::MAX, attempts)
    }

    fn attempt<O: Observer>(
        &mut self,
        guesses: u64,
        attempts: &mut Attempts<'_, '_, O>,
    ) -> Attempted {
        attempts.guesses_left = guesses;
        let mut guesses = Vec::new();
        self.run(attempts, |this, ending, attempts| {
            if let Some(guess) = ending.guess {
                this.ratings.record(guess, ending.before, ending.after);
            }
            let Some(size) = ending.after else {
                attempts.search.dead_end();
                return Ok(());
            };
            guesses.clear();
            this.choose(&mut guesses);
            this.push(size, &guesses);
            match guesses.len() {
                0 => attempts.report(this.position().cells),
                // The last option is forced.
                options => (1..options).try_for_each(|_| attempts.guess()),
            }
        })
    }

    /// Stacks a task for each guess from the grid that has just settled, the first on top.
    fn push(&mut self, size: i32, guesses: &[Guess]) {
        self.parents
            .extend((!guesses.is_empty()).then_some(self.cells));
        let task = |(at, &guess)| Task {
            guess: Some(guess),
            size,
            is_last: at == 0,
        };
        self.stack
            .extend(guesses.iter().rev().enumerate().map(task));
    }

    /// Rates every option at the root, and takes out the digits that fail at once.
    fn probe<O: Observer>(&mut self, attempts: &mut Attempts<'_, '_, O>) -> Attempted {
        let mut outcomes = Vec::new();
        self.run(attempts, |this, ending, _| {
            match (ending.guess, ending.after) {
                (None, Some(size)) => this.push(size, &this.position().guesses()),
                (Some((Variable::Cell(cell), digit)), None) => this.root[cell] &= !(1 << digit),
                (Some(guess), after) => outcomes.push((guess, ending.before - after.unwrap_or(0))),
                (None, None) => {}
            }
            Ok(())
        })?;
        self.ratings.seed(&outcomes);
        Ok(())
    }

    fn position(&self) -> Assignment<'_> {
        Assignment {
            cells: &self.cells[..self.program.cells],
            sets: &self.sets,
            guessable: &self.program.guessable,
        }
    }

    /// Sweeps from the root until the stack is empty and every lane is idle, and tells `ended` of each task.
    fn run<'s, 'l, O: Observer>(
        &mut self,
        attempts: &mut Attempts<'s, 'l, O>,
        mut ended: impl FnMut(&mut Self, Ending, &mut Attempts<'s, 'l, O>) -> Attempted,
    ) -> Attempted {
        (self.stack, self.parents) = (vec![Task::default()], vec![self.root]);
        // A bit for each lane that is at work.
        let mut busy = 0u16;
        let work = self.program.work();
        loop {
            for lane in set_bits(!busy) {
                let Some(task) = self.stack.pop() else { break };
                self.start(lane, task);
                busy |= 1 << lane;
            }
            if busy == 0 {
                return Ok(());
            }
            attempts.search.work(work)?;
            let (program, grids) = (&self.program, &mut *self.grids);
            let swept = self.instructions.run(Sweep { program, grids });
            let (failed, settled) = (busy & swept.failed, busy & swept.settled & !swept.failed);
            busy &= !(failed | settled);
            for (lanes, has_settled) in [(failed, false), (settled, true)] {
                for lane in set_bits(lanes) {
                    let Task {
                        guess,
                        size: before,
                        ..
                    } = self.lanes[lane];
                    let after = has_settled.then(|| self.read(lane));
                    ended(
                        self,
                        Ending {
                            guess,
                            before,
                            after,
                        },
                        attempts,
                    )?;
                }
            }
        }
    }

    fn choose(&mut self, guesses: &mut Vec<Guess>) {
        let position = Assignment {
            cells: &self.cells[..self.program.cells],
            sets: &self.sets,
            guessable: &self.program.guessable,
        };
        self.instructions.run(Choice {
            model: self.model,
            ratings: &self.ratings,
            position,
            open: &mut self.open,
            guesses,
        });
    }

    /// Puts the task that was on top of the stack in a lane.
    fn start(&mut self, lane: usize, task: Task) {
        let (cells, top) = (&mut self.grids.cells, self.parents.len() - 1);
        for (lanes, &digits) in cells.iter_mut().zip(&self.parents[top]) {
            lanes.0[lane % LANES] = digits;
        }
        self.parents.truncate(top + usize::from(!task.is_last));
        match task.guess {
            Some((Variable::Cell(cell), digit)) => cells[cell].0[lane] = 1 << digit,
            Some((Variable::Group(group), set)) => {
                let group = &self.program.groups[group];
                group
                    .cells
                    .as_slice()
                    .iter()
                    .for_each(|&it| cells[usize::from(it)].0[lane] &= group.sets[set]);
            }
            None => {}
        }
        self.lanes[lane] = task;
    }

    /// Copies a lane out, and returns its size.
    fn read(&mut self, lane: usize) -> i32 {
        self.cells
            .iter_mut()
            .zip(&self.grids.cells)
            .for_each(|(digits, lanes)| *digits = lanes.0[lane]);
        self.sets
            .iter_mut()
            .zip(&self.grids.sets)
            .for_each(|(sets, lanes)| *sets = lanes.0[lane].into());
        self.instructions.run(self.position())
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Grid, Limits, ProblemBuf, Rules, Search, Shape};
    use sudoku_testkit::{PuzzleMaker, RuleMaker};

    use super::*;
    use crate::search::Searcher;

    #[test]
    fn plain_vectors_search_as_avx2_does() {
        let shape = Shape::CLASSIC;
        let (solution, mut maker) = (
            PuzzleMaker::new(shape, 1).solution(),
            RuleMaker::new(shape, 1),
        );
        let list = [0, 9, 10, 32]
            .repeat(6)
            .into_iter()
            .filter_map(|kind| maker.kept_by(kind, &solution));
        let rules = Rules::new(shape, None, list.collect()).unwrap();
        let problem = ProblemBuf::from(Grid::empty(shape)).with_rules(rules);
        let mut searcher = Searcher::<2>::new(shape);
        let work = &mut |_| Ok(());
        assert!(
            searcher.lower(problem.as_problem(), work).is_ok()
                && searcher.add_implied(work).is_ok()
        );
        let [plain, detected] =
            [Instructions::default(), Instructions::detect()].map(|instructions| {
                let mut lanes =
                    LaneSearch::new(&searcher.lowering.model, &searcher.nodes[0]).unwrap();
                lanes.instructions = instructions;
                let mut first = [0; 81];
                let outcome = Search::run(&Limits::new(500), &mut first, (), |search| {
                    let _ = lanes.solve(&mut Attempts::new(search));
                    Ok(())
                });
                (outcome, first)
            });
        assert!(plain.0.guesses > UNRATED_GUESSES);
        assert_eq!(plain, detected);
    }
}
