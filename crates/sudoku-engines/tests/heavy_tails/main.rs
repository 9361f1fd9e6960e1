//! Pencil marks that trap a depth-first search do not trap the default engine.

use std::collections::HashSet;
use std::ops::ControlFlow;

use sudoku_core::{Candidates, Engine, Limits, Outcome, Shape, Stop, Verdict};

const SHAPE: Shape = Shape::CLASSIC;
/// About 10 ms of the default's guesses.
const GUESSES: u64 = 70_000;

/// What `scripts/find-heavy-tails` found.
fn found() -> impl Iterator<Item = Vec<u32>> {
    read(include_str!("found.txt"))
}

/// Lines of nine characters a cell.
fn read(text: &str) -> impl Iterator<Item = Vec<u32>> {
    let set = |marks: &[u8]| (0..9).map(|bit| u32::from(marks[bit] != b'.') << bit).sum();
    (text.lines()).map(move |line| line.as_bytes().chunks(9).map(set).collect())
}

fn solve(engine: &Engine, sets: &[u32], limits: &Limits) -> Outcome {
    let (marks, mut solution) = (Candidates::new(SHAPE, sets).unwrap(), [0; 81]);
    let mut solver = engine.build(SHAPE).unwrap();
    let outcome = solver
        .solve_candidates(marks, limits, &mut solution)
        .unwrap();
    assert!(outcome.solutions == 0 || is_solution(sets, &solution));
    outcome
}

fn is_solution(sets: &[u32], solution: &[u8]) -> bool {
    let grid = sudoku_core::Puzzle::new(SHAPE, solution).unwrap();
    let is_marked = |(set, digit): (&u32, &u8)| set >> (digit - 1) & 1 == 1;
    sudoku_core::check_solution(grid, solution).is_ok() && sets.iter().zip(solution).all(is_marked)
}

#[test]
fn a_digit_with_four_columns_for_five_rows_is_refuted() {
    let mut sets = [SHAPE.all_digits(); 81];
    for row in [1, 3, 4, 6, 7] {
        for column in [1, 2, 5, 7, 8] {
            sets[9 * row + column] &= !(1 << 6);
        }
    }
    let limits = Limits::default().with_guesses(1000);
    for engine in [
        sudoku_engines::default_for(SHAPE),
        solver_simd::engines().remove(0),
    ] {
        assert_eq!(solve(&engine, &sets, &limits).verdict(), Verdict::None);
    }
}

/// Hill-climbing bred these against other ways of guessing, which took up to 2,000 guesses.
#[test]
fn pencil_marks_with_one_crowded_part_take_few_guesses() {
    let limits = Limits::default().with_guesses(50);
    for sets in read(include_str!("short.txt")) {
        let outcome = solve(&sudoku_engines::default_for(SHAPE), &sets, &limits);
        assert_eq!(outcome.verdict(), Verdict::Unique, "{outcome:?}");
    }
}

/// Hill-climbing bred these so that the first method's turn is not enough, and another must end the search.
#[test]
fn pencil_marks_that_trap_one_method_are_answered_alike_by_any_budget_and_visitor() {
    let engine = sudoku_engines::default_for(SHAPE);
    for sets in read(include_str!("turns.txt")) {
        let whole = solve(&engine, &sets, &Limits::default().with_guesses(300));
        assert_eq!(whole.verdict(), Verdict::Unique, "{whole:?}");
        let mut found = 0;
        for budget in 0..whole.guesses {
            let cut = solve(&engine, &sets, &Limits::default().with_guesses(budget));
            assert_eq!((cut.stop, cut.guesses), (Stop::GuessLimit, budget));
            assert!((found..=1).contains(&cut.solutions), "{cut:?}");
            found = cut.solutions;
        }
        let (marks, mut visits) = (Candidates::new(SHAPE, &sets).unwrap(), 0);
        let mut solver = engine.build(SHAPE).unwrap();
        let outcome = solver.visit_candidates(marks, &Limits::default(), &mut |_| {
            visits += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((outcome.unwrap().verdict(), visits), (Verdict::Unique, 1));
    }
}

#[test]
fn counts_are_exact_where_methods_take_turns() {
    let engines = ["simd", "simd/portable", "sat"].map(|it| sudoku_engines::find(it).unwrap());
    let (limits, mut several) = (Limits::new(12), 0);
    for bred in read(include_str!("turns.txt")) {
        for cell in (0..81).step_by(10) {
            let mut sets = bred.clone();
            sets[cell] = SHAPE.all_digits();
            let [best, portable, sat] = engines.each_ref().map(|it| solve(it, &sets, &limits));
            assert_eq!(best, portable);
            assert_eq!((best.solutions, best.stop), (sat.solutions, sat.stop));
            several += usize::from(best.solutions > 1 && best.guesses > 100);
        }
    }
    assert!(several >= 3, "{several}");
}

#[test]
fn what_hill_climbing_found_takes_few_guesses_and_the_same_on_every_backend() {
    let (limits, sat) = (
        Limits::default().with_guesses(GUESSES),
        sudoku_engines::find("sat").unwrap(),
    );
    let mut needed_the_fallback = 0;
    for sets in found() {
        let outcome = solve(&sudoku_engines::default_for(SHAPE), &sets, &limits);
        assert_eq!(
            outcome.verdict(),
            solve(&sat, &sets, &Limits::default()).verdict()
        );
        assert_eq!(
            outcome,
            solve(
                &sudoku_engines::find("simd/portable").unwrap(),
                &sets,
                &limits
            )
        );
        let alone = solve(&solver_simd::engines()[0], &sets, &limits);
        needed_the_fallback += usize::from(alone.stop == Stop::GuessLimit);
    }
    assert!(needed_the_fallback >= 3, "{needed_the_fallback}");
}

#[test]
fn a_visitor_gets_each_solution_once_whichever_search_finds_it() {
    let mut solver = sudoku_engines::default_for(SHAPE).build(SHAPE).unwrap();
    let limits = Limits::new(20).with_guesses(4 * GUESSES);
    for sets in found() {
        let (marks, mut seen) = (Candidates::new(SHAPE, &sets).unwrap(), HashSet::new());
        let outcome = solver.visit_candidates(marks, &limits, &mut |solution| {
            assert!(is_solution(&sets, solution) && seen.insert(solution.to_vec()));
            ControlFlow::Continue(())
        });
        let expected = solve(
            &sudoku_engines::find("sat").unwrap(),
            &sets,
            &Limits::new(20),
        );
        assert_eq!(
            outcome.map(|it| (it.solutions, it.stop)),
            Some((expected.solutions, expected.stop))
        );
        assert_eq!(seen.len() as u64, expected.solutions);
    }
}
