use std::collections::HashSet;
use std::time::Duration;

use solver_constraint::segment::{Pivot, Pivots};
use sudoku_core::{Grid, Limits, Shape, Step, Stop, find_clash};
use sudoku_testkit::{Kind, PuzzleMaker};

use crate::{EVEREST, grid, solver};

fn small_puzzles(kinds: &[Kind]) -> Vec<Grid> {
    let mut puzzles = Vec::new();
    for shape in Shape::all().filter(|shape| shape.side() <= 6) {
        let mut maker = PuzzleMaker::new(shape, 3);
        for &kind in kinds {
            puzzles.extend((0..6).map(|_| maker.make(kind)));
        }
    }
    puzzles
}

fn batches(pivot: Pivot<'_>) -> impl Iterator<Item = Vec<u8>> {
    pivot.candidates().flat_map(|candidate| candidate.batches())
}

/// Tries every digit in each of the cells, and keeps the fillings in which nothing clashes.
fn naive_fillings(grid: &mut Grid, cells: &[usize], done: usize, fillings: &mut Vec<Vec<u8>>) {
    if find_clash(grid.as_puzzle()).is_some() {
        return;
    }
    let Some(&cell) = cells.get(done) else {
        return fillings.push(cells.iter().map(|&cell| grid.cells()[cell]).collect());
    };
    for digit in 1..=grid.shape().side() as u8 {
        grid.set(cell, digit);
        naive_fillings(grid, cells, done + 1, fillings);
    }
    grid.set(cell, 0);
}

#[test]
fn batches_equal_those_of_a_naive_enumeration() {
    let mut puzzles = small_puzzles(&[
        Kind::Unique,
        Kind::Dense,
        Kind::ManySolutions,
        Kind::Unsolvable,
    ]);
    puzzles.push(grid(&".".repeat(16)));
    for mut puzzle in puzzles {
        for pivot in Pivots::new(puzzle.as_puzzle()).iter() {
            let mut expected = Vec::new();
            naive_fillings(&mut puzzle, &pivot.segment(), 0, &mut expected);
            let mut found: Vec<_> = batches(pivot).collect();
            found.sort();
            assert_eq!(found, expected, "{puzzle}, pivot {}", pivot.cell());
        }
    }
}

#[test]
fn exactly_one_batch_of_each_pivot_agrees_with_the_solution() {
    for puzzle in small_puzzles(&[Kind::Unique]) {
        let mut solution = vec![0; puzzle.shape().cells()];
        solver("constraint", puzzle.shape()).solve(
            puzzle.as_puzzle(),
            &Limits::new(1),
            &mut solution,
        );
        for pivot in Pivots::new(puzzle.as_puzzle()).iter() {
            let right: Vec<u8> = pivot.segment().iter().map(|&cell| solution[cell]).collect();
            assert_eq!(
                batches(pivot).filter(|batch| *batch == right).count(),
                1,
                "{puzzle}"
            );
        }
    }
}

#[test]
fn pivots_cover_every_house_once_and_segments_are_their_free_cells() {
    for shape in Shape::all() {
        let puzzle = PuzzleMaker::new(shape, 5).make(Kind::Dense);
        let mut covered = HashSet::new();
        for pivot in Pivots::new(puzzle.as_puzzle()).iter() {
            let houses = shape.houses_of(pivot.cell());
            assert!(
                houses.iter().all(|&house| covered.insert(house)),
                "{puzzle}"
            );
            let sees_pivot = |cell| {
                shape
                    .houses_of(cell)
                    .iter()
                    .any(|house| houses.contains(house))
            };
            let free =
                (0..shape.cells()).filter(|&cell| puzzle.cells()[cell] == 0 && sees_pivot(cell));
            assert_eq!(pivot.segment(), free.collect::<Vec<_>>());
        }
        assert_eq!(covered.len(), 3 * shape.side());
    }
}

#[test]
fn the_batches_of_the_empty_25x25_come_lazily() {
    let mut grid = grid(&".".repeat(625));
    let pivots = Pivots::new(grid.as_puzzle());
    let pivot = pivots.iter().last().unwrap();
    let batch = batches(pivot).nth(1_000).unwrap();
    pivot
        .segment()
        .into_iter()
        .zip(batch)
        .for_each(|(cell, digit)| grid.set(cell, digit));
    assert_eq!(
        (grid.as_puzzle().givens(), find_clash(grid.as_puzzle())),
        (65, None)
    );
}

#[test]
fn a_time_out_stops_the_listing_before_any_guess() {
    let limits = Limits::default().with_timeout(Duration::ZERO);
    let outcome =
        solver("segment", Shape::CLASSIC).solve(grid(EVEREST).as_puzzle(), &limits, &mut [0; 81]);
    assert_eq!((outcome.stop, outcome.guesses), (Stop::Timeout, 0));
}

/// The pivot and the batches of each `Segment` step, up to the first guess.
fn revisions(puzzle: &Grid) -> Vec<(usize, Option<u64>)> {
    let (mut steps, mut solution) = (Vec::new(), vec![0; puzzle.shape().cells()]);
    let limits = Limits::default().with_guesses(0);
    solver("segment", puzzle.shape()).trace(
        puzzle.as_puzzle(),
        &limits,
        &mut solution,
        &mut |step| {
            if let Step::Segment { pivot, batches } = step {
                steps.push((pivot, batches));
            }
        },
    );
    steps
}

#[test]
fn the_engine_starts_from_the_batches_that_the_api_lists() {
    for puzzle in small_puzzles(&[Kind::Unique]) {
        let pivots = Pivots::new(puzzle.as_puzzle());
        let first = pivots.iter().next().unwrap();
        assert_eq!(
            revisions(&puzzle)[0],
            (first.cell(), Some(batches(first).count() as u64))
        );
    }
}

#[test]
fn a_segment_with_too_many_batches_waits_unlisted() {
    let revisions = revisions(&Grid::empty(Shape::CLASSIC));
    assert!(revisions.len() >= 9 && revisions.iter().all(|(_, batches)| batches.is_none()));
}
