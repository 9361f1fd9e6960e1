//! `docs/adding-a-solver.md`: a depth-first search as the template has it, and any other solver.

use sudoku_core::{
    Algorithm, Answers, Batch, Engine, Feature, Limits, Meter, Observer, Outcome, Puzzle, Search,
    Shape, Solver, Stop, find_clash,
};

pub fn engines() -> Vec<Engine> {
    let engine = Engine::new("mine", "Backtracking in reading order", Searcher::new);
    vec![
        engine
            .with_features(&[Feature::Visit, Feature::Trace])
            .with_sides(4..=4),
    ]
}

struct Searcher {
    shape: Shape,
    board: Vec<u8>,
}

impl Searcher {
    fn new(shape: Shape) -> Searcher {
        let board = vec![0; shape.cells()];
        Searcher { shape, board }
    }

    fn candidates(&self, cell: usize) -> u32 {
        let houses = self.shape.houses_of(cell).into_iter();
        let peers = houses.flat_map(|house| self.shape.cells_of(house));
        self.shape.all_digits() & !peers.fold(0, |taken, peer| taken | (1 << self.board[peer] >> 1))
    }

    fn fill<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), Stop> {
        let blanks = (0..self.board.len()).filter(|&cell| self.board[cell] == 0);
        let Some(cell) = blanks.min() else {
            return search.solution(|grid| grid.copy_from_slice(&self.board));
        };
        let mut untried = self.candidates(cell);
        if untried == 0 {
            search.dead_end();
        }
        while untried != 0 {
            let digit = untried.trailing_zeros() as u8 + 1;
            untried &= untried - 1;
            if untried == 0 {
                search.work(1)?;
                search.deduce(cell, digit);
            } else {
                search.guess(cell, digit)?;
            }
            self.board[cell] = digit;
            self.fill(search)?;
            self.board[cell] = 0;
            search.retreat(cell);
        }
        Ok(())
    }
}

impl Algorithm for Searcher {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        if find_clash(puzzle).is_some() {
            return Ok(());
        }
        self.board.copy_from_slice(puzzle.cells());
        self.fill(search)
    }
}

sudoku_testkit::conformance!(engines());

/// It only waits for its time-out.
struct Waiter;

impl Solver for Waiter {
    fn solve(&mut self, _: Puzzle<'_>, limits: &Limits, _: &mut [u8]) -> Outcome {
        let mut meter = Meter::new(limits);
        loop {
            if let Err(stop) = meter.poll() {
                return Outcome::new(0, stop);
            }
        }
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        let (outcomes, _) = answers.slots_for(puzzles);
        outcomes.fill(self.solve(puzzles.get(0), limits, &mut []));
    }
}

#[test]
fn a_solver_polls_a_meter() -> super::Result {
    let limits = Limits::default()
        .with_guesses(9)
        .with_timeout(std::time::Duration::from_millis(1));
    let mut solver = Engine::new("waiter", "", |_| Waiter).build(Shape::CLASSIC)?;
    let mut answers = Answers::new();
    solver.solve_batch(Batch::new(Shape::CLASSIC, &[0; 81])?, &limits, &mut answers);
    assert_eq!(answers.outcomes()[0].stop, Stop::Timeout);
    Ok(())
}
