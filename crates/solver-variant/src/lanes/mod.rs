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

#[cfg(target_arch = "x86_64")]
mod avx2;
mod program;
mod sweep;
mod vector;

use sudoku_core::Observer;

use self::program::Program;
use self::sweep::{Grids, Swept};
use self::vector::{LANES, Lanes};
use crate::attempt::{Attempted, Attempts, UNRATED_GUESSES, has_finished};
use crate::board::SearchNode;
use crate::digits::Digits;
use crate::model::Model;
use crate::ratings::{Guess, Position, Ratings, Variable};

/// A node to search: its parent's grid and size, and the guess that makes it.
#[derive(Clone, Copy)]
struct Task {
    cells: [Digits; 81],
    size: i32,
    guess: Option<Guess>,
}

pub(crate) struct LaneSearch<'a, const W: usize> {
    model: &'a Model<W>,
    program: Program,
    grids: Box<Grids>,
    root: Task,
    stack: Vec<Task>,
    /// For each lane at work, its task's size and guess.
    lanes: [Option<(i32, Option<Guess>)>; LANES],
    ratings: Ratings,
    /// The grid and the sets of the lane that has just settled.
    cells: [Digits; 81],
    sets: Vec<u128>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::HasAvx2>,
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
        let program = Program::new(model, root)?;
        let mut ratings = Ratings::default();
        ratings.make_room(program.cells, program.groups.len());
        Some(LaneSearch {
            model,
            grids: Grids::new(program.groups.len()),
            root: Task {
                cells: std::array::from_fn(|cell| root.board.cell(cell)),
                size: 0,
                guess: None,
            },
            stack: Vec::new(),
            lanes: [None; LANES],
            ratings,
            cells: [0; 81],
            sets: vec![0; program.groups.len()],
            program,
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::HasAvx2::detect(),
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
        for &guess in guesses.iter().rev() {
            self.stack.push(Task {
                cells: self.cells,
                size,
                guess: Some(guess),
            });
        }
    }

    /// Rates every option at the root, and takes out the digits that fail at once.
    fn probe<O: Observer>(&mut self, attempts: &mut Attempts<'_, '_, O>) -> Attempted {
        let mut outcomes = Vec::new();
        self.run(attempts, |this, ending, _| {
            match (ending.guess, ending.after) {
                (None, Some(size)) => this.push(size, &this.position().guesses()),
                (Some((Variable::Cell(cell), digit)), None) => {
                    this.root.cells[cell] &= !(1 << digit)
                }
                (Some(guess), after) => outcomes.push((guess, ending.before - after.unwrap_or(0))),
                (None, None) => {}
            }
            Ok(())
        })?;
        self.ratings.seed(&outcomes);
        Ok(())
    }

    fn position(&self) -> Position<'_> {
        Position {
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
        (self.stack, self.lanes) = (vec![self.root], [None; LANES]);
        loop {
            for lane in 0..LANES {
                if self.lanes[lane].is_none()
                    && let Some(task) = self.stack.pop()
                {
                    self.start(lane, &task);
                }
            }
            if self.lanes.iter().all(Option::is_none) {
                return Ok(());
            }
            attempts
                .search
                .work(1 + self.program.links.len() as u64 / 2048)?;
            let swept = self.sweep();
            for lane in 0..LANES {
                let has_failed = swept.has_failed.0[lane] != 0;
                if let Some((before, guess)) =
                    self.lanes[lane].take_if(|_| has_failed || swept.has_changed.0[lane] == 0)
                {
                    let after = (!has_failed).then(|| self.read(lane));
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

    fn sweep(&mut self) -> Swept {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.sweep(&self.program, &mut self.grids);
        }
        sweep::sweep::<Lanes>(&self.program, &mut self.grids)
    }

    fn choose(&mut self, guesses: &mut Vec<Guess>) {
        let position = Position {
            cells: &self.cells[..self.program.cells],
            sets: &self.sets,
            guessable: &self.program.guessable,
        };
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.run(
                #[inline(always)]
                || self.ratings.choose(self.model, position, guesses),
            );
        }
        self.ratings.choose(self.model, position, guesses);
    }

    fn start(&mut self, lane: usize, task: &Task) {
        let cells = &mut self.grids.cells;
        cells
            .iter_mut()
            .zip(task.cells)
            .for_each(|(lanes, digits)| lanes.0[lane] = digits);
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
        self.lanes[lane] = Some((task.size, task.guess));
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
        self.position().size()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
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
        let [plain, detected] = [None, avx2::HasAvx2::detect()].map(|avx2| {
            let mut lanes = LaneSearch::new(&searcher.lowering.model, &searcher.nodes[0]).unwrap();
            lanes.avx2 = avx2;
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
