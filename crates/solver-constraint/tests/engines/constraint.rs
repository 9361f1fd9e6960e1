use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{
    Candidates, Grid, Limits, Shape, Step, Stop, Verdict, check_solution, find_clash,
};

use sudoku_testkit::{Kind, PuzzleMaker};

use crate::{EVEREST, grid, isomorphs, solve, solver};

fn puzzles(text: &str) -> impl Iterator<Item = Grid> {
    text.lines().filter(|line| !line.starts_with('#')).map(grid)
}

fn minimal_16x16() -> impl Iterator<Item = Grid> {
    puzzles(include_str!("fixtures/16x16.txt"))
}

fn hard_25x25() -> Grid {
    puzzles(include_str!("fixtures/25x25.txt")).next().unwrap()
}

/// The generator's output for a seed depends on these, so they are the same on every CPU.
#[test]
fn the_counters_are_pinned() {
    let counters = |grid: &Grid| {
        let outcome = solve("constraint", grid, 100_000);
        assert_eq!(outcome.verdict(), Verdict::Unique);
        (outcome.guesses, outcome.dead_ends)
    };
    let sixteen = minimal_16x16().next().unwrap();
    assert_eq!(
        [grid(EVEREST), sixteen, hard_25x25()]
            .each_ref()
            .map(counters),
        [(63, 63), (49, 49), (2180, 1763)]
    );
}

#[test]
fn a_minimal_16x16_takes_few_guesses() {
    for puzzle in minimal_16x16() {
        for grid in isomorphs(&puzzle, 10) {
            assert_eq!(
                solve("constraint", &grid, 1_000).verdict(),
                Verdict::Unique,
                "{grid}"
            );
        }
    }
}

#[test]
fn a_trace_never_shows_a_clash() {
    let six = grid(".......3...6.6...53......126.....24.");
    for puzzle in minimal_16x16().take(1).chain(isomorphs(&six, 20)) {
        let (mut board, mut solution) = (puzzle.clone(), puzzle.cells().to_vec());
        let mut replay = |step| {
            match step {
                Step::Guess { cell, digit } | Step::Deduce { cell, digit } => {
                    board.set(cell, digit)
                }
                Step::Retreat { cell } => board.set(cell, 0),
                _ => {}
            }
            assert_eq!(find_clash(board.as_puzzle()), None, "{puzzle}: {step:?}");
        };
        let mut solver = solver("constraint", puzzle.shape());
        let outcome = solver.trace(
            puzzle.as_puzzle(),
            &Limits::default(),
            &mut solution,
            &mut replay,
        );
        assert_eq!(outcome.unwrap().verdict(), Verdict::Unique);
    }
}

/// Each solution, once, and the dead ends on the way.
fn list(grid: &Grid) -> (HashSet<Vec<u8>>, u64) {
    let mut seen = HashSet::new();
    let mut visitor = |solution: &[u8]| {
        assert_eq!(check_solution(grid.as_puzzle(), solution), Ok(()));
        assert!(seen.insert(solution.to_vec()), "a solution came twice");
        ControlFlow::Continue(())
    };
    let mut solver = solver("constraint", grid.shape());
    let outcome = solver
        .visit(grid.as_puzzle(), &Limits::new(Limits::ALL), &mut visitor)
        .unwrap();
    assert_eq!(
        (outcome.stop, outcome.solutions),
        (Stop::Exhausted, seen.len() as u64)
    );
    (seen, outcome.dead_ends)
}

/// The solutions with a cell blank are those with each of its digits, however the search goes.
#[test]
fn a_listing_stays_exact_through_restarts_and_forgetting() {
    const CLEARED: usize = 3;
    let mut loose = hard_25x25();
    loose.set(CLEARED, 0);
    let (all, dead_ends) = list(&loose);
    assert!(
        dead_ends > 2_000,
        "{dead_ends} dead ends are too few to forget a clause"
    );
    assert_eq!(all.len(), 103);
    let mut by_digit = HashSet::new();
    for digit in 1..=25 {
        loose.set(CLEARED, digit);
        by_digit.extend(list(&loose).0);
    }
    assert!(
        all == by_digit,
        "{} and {} solutions",
        all.len(),
        by_digit.len()
    );
}

/// Pencil marks on an empty 25x25 that confine its lowest digits to the first cells of row 1.
fn pigeonhole(digits: usize, cells: usize) -> Verdict {
    let shape = Shape::new(5, 5).unwrap();
    let mut sets = vec![shape.all_digits(); shape.cells()];
    sets[cells..25].fill(shape.all_digits() >> digits << digits);
    let marks = Candidates::new(shape, &sets).unwrap();
    let limits = Limits::default().with_guesses(10_000);
    let outcome = solver("constraint", shape).solve_candidates(marks, &limits, &mut [0; 625]);
    outcome.unwrap().verdict()
}

#[test]
fn a_large_subset_is_seen_without_a_long_search() {
    assert_eq!(pigeonhole(13, 12), Verdict::None);
    assert_eq!(pigeonhole(12, 12), Verdict::Multiple);
}

/// Pencil marks on a 12x12 with this many candidates in each cell, one of which is a solution's.
fn dense_marks(seed: u64, per_cell: u32) -> (Shape, Vec<u32>) {
    let shape = Shape::new(3, 4).unwrap();
    let full = PuzzleMaker::new(shape, seed).make(Kind::Dense);
    let mut solution = vec![0; shape.cells()];
    solver("constraint", shape).solve(full.as_puzzle(), &Limits::new(1), &mut solution);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let marks = |digit: u8| {
        let mut set = 1u32 << (digit - 1);
        while set.count_ones() < per_cell {
            set |= 1 << rng.random_range(0..shape.side());
        }
        set
    };
    (shape, solution.into_iter().map(marks).collect())
}

/// A budget of guesses, even one that is never reached, asks for the unguided search.
fn unguided(limits: &Limits) -> Limits {
    limits.clone().with_guesses(u64::MAX)
}

#[test]
fn beliefs_lead_to_a_solution_of_dense_marks_in_fewer_dead_ends() {
    let dead_ends = |limits: &Limits| {
        let solve = |seed| {
            let ((shape, sets), mut solution) = (dense_marks(seed, 6), [0; 144]);
            let marks = Candidates::new(shape, &sets).unwrap();
            let outcome =
                solver("constraint", shape).solve_candidates(marks, limits, &mut solution);
            assert_eq!(
                check_solution(Grid::empty(shape).as_puzzle(), &solution),
                Ok(())
            );
            assert!((sets.iter().zip(solution)).all(|(set, digit)| set >> (digit - 1) & 1 == 1));
            outcome.unwrap().dead_ends
        };
        (0..4).map(solve).sum::<u64>()
    };
    let (guided, plain) = (
        dead_ends(&Limits::new(1)),
        dead_ends(&unguided(&Limits::new(1))),
    );
    assert!(3 * guided < 2 * plain, "{guided} and {plain}");
}

/// Its first solutions are ruled out by clauses, and the others by the floor.
#[test]
fn a_guided_search_counts_as_the_unguided_one_does() {
    let mut loose = hard_25x25();
    loose.set(3, 0);
    let mut guided_runs = 0;
    for grid in isomorphs(&loose, 3) {
        let (mut solver, all) = (solver("constraint", grid.shape()), Limits::new(Limits::ALL));
        let [guided, plain] = [all.clone(), unguided(&all)]
            .map(|limits| solver.solve(grid.as_puzzle(), &limits, &mut [0; 625]));
        assert_eq!((guided.solutions, plain.solutions), (103, 103));
        guided_runs += u32::from(guided != plain);
    }
    assert!(guided_runs > 0);
}
