//! One long search on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use sudoku_kit::{Solver, Verdict};

/// By Arto Inkala.
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The puzzle less its last givens.
fn loosened(puzzle: &str, blanks: usize) -> String {
    let mut cells: Vec<char> = puzzle.chars().collect();
    let givens = cells.iter_mut().rev().filter(|cell| **cell != '.');
    givens.take(blanks).for_each(|cell| *cell = '.');
    cells.into_iter().collect()
}

/// Returns the count. With stats, a search is not split, and tells whether it is long.
fn assert_same_on_any_threads(puzzle: &str, limit: u64) -> u64 {
    let solver = |threads: usize| Solver::new().limit(limit).threads(threads);
    let mut expected = solver(1).stats(true).solve(puzzle).unwrap();
    let guesses = expected.stats.take().unwrap().guesses;
    assert!(guesses > 50_000, "{guesses} guesses are too few to split");
    for threads in [2, 5] {
        assert_eq!(solver(threads).solve(puzzle).unwrap(), expected);
    }
    assert_eq!(solver(3).solve_many(&[puzzle]).unwrap().get(0), expected);
    expected.count
}

#[test]
fn a_long_count_gives_the_answer_of_one_thread() {
    let puzzle = loosened(EVEREST, 6);
    assert!(assert_same_on_any_threads(&puzzle, u64::MAX) > 200_000);
    assert_eq!(assert_same_on_any_threads(&puzzle, 200_000), 200_000);
}

#[test]
fn a_count_on_another_shape_gives_the_answer_of_one_thread() {
    // There are 28,200,960 grids of 6x6, and a first row leaves one in 720 of them.
    let puzzle = format!("{:.<36}", "12345");
    let count = |threads| {
        Solver::new()
            .limit(u64::MAX)
            .threads(threads)
            .solve(puzzle.as_str())
    };
    assert_eq!(count(4).unwrap().count, 39_168);
    let puzzle = format!("{:.<36}", "123");
    assert_eq!(assert_same_on_any_threads(&puzzle, u64::MAX), 6 * 39_168);
}

#[test]
fn a_split_count_stops_at_its_time_out_and_when_cancelled() {
    for cells in [81, 256] {
        let (empty, solver) = (".".repeat(cells), || {
            Solver::new().limit(u64::MAX).threads(3)
        });
        let timed = solver()
            .timeout(Duration::from_millis(100))
            .solve(empty.as_str());
        assert_ne!(timed.unwrap().verdict, Verdict::None);

        let flag = Arc::new(AtomicBool::new(false));
        let mut cancellable = solver().cancel(flag.clone());
        let search = thread::spawn(move || cancellable.solve(empty.as_str()).unwrap());
        thread::sleep(Duration::from_millis(100));
        flag.store(true, Ordering::Relaxed);
        assert_ne!(search.join().unwrap().verdict, Verdict::None);
    }
}
