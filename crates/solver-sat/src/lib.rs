//! The `sat` solver: a puzzle as clauses, for the CDCL library `batsat`.
//!
//! Each candidate that the givens leave is a variable. Each free cell, and each digit that a house
//! lacks, takes exactly one of them:
//!
//! ```text
//! r1c1 is 2, 5 or 7     a b c    (a or b or c), (not a or not b), (not a or not c), (not b or not c)
//!
//! while the clauses have a model:
//!     count it as a solution
//!     add a clause that says that one of its cells differs
//! ```
//!
//! A variant's rules become clauses on pairs of cells, automata that read their cells in turn, or adders.
//!
//! Memory therefore grows with the solutions counted. A guess is one of the library's decisions,
//! and a dead end one of its conflicts.
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid = "1.3..4.22.4..3.1".parse()?;
//! let mut solver = solver_sat::engines()[0].build(puzzle.shape())?;
//! let mut solution = [0; 16];
//! let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert_eq!(solution[..4], [1, 2, 3, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clauses;
mod encoding;
mod hooks;
mod rules;
mod sums;

use batsat::{SolverInterface, SolverOpts, lbool};
use sudoku_core::{
    Algorithm, Candidates, Engine, Feature, Observer, Problem, ProblemBuf, Puzzle, Search, Stop,
};

use encoding::Encoding;
use hooks::{DecisionCounter, SharedSearch};

/// The engines of this crate.
pub fn engines() -> Vec<Engine> {
    let sat = Engine::new(
        "sat",
        "Clause learning by the batsat library, with a blocking clause for each solution",
        |_| Sat,
    );
    vec![sat.with_features(&[Feature::Candidates, Feature::Visit, Feature::Rules])]
}

/// It keeps nothing between calls, since what the library learns would steer the next one.
struct Sat;

impl Algorithm for Sat {
    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        count_models(puzzle.into(), search)
    }

    fn search_candidates<O: Observer>(
        &mut self,
        candidates: Candidates<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        Some(count_models(
            ProblemBuf::from(candidates).as_problem(),
            search,
        ))
    }

    fn search_rules<O: Observer>(
        &mut self,
        problem: Problem<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        Some(count_models(problem, search))
    }
}

fn count_models<O: Observer>(problem: Problem<'_>, search: &mut Search<'_, O>) -> Result<(), Stop> {
    let shared = SharedSearch::new(search);
    // A longer memory and fewer restarts than the defaults save conflicts on large grids.
    let options = SolverOpts {
        var_decay: 0.98,
        restart_first: 300,
        ..SolverOpts::default()
    };
    let mut library = batsat::Solver::new(options, &shared);
    let encoding = Encoding::new(problem, &mut library, |work| shared.search().work(work))?;
    loop {
        let answer = library.solve_limited_th(&mut DecisionCounter::new(&shared), &[]);
        shared.check_budget()?;
        if answer != lbool::TRUE {
            shared.search().dead_end();
            return Ok(());
        }
        shared
            .search()
            .solution(|grid| encoding.write_model(&library, grid))?;
        shared.search().work(encoding.work_per_model())?;
        encoding.block_model(&mut library);
    }
}
