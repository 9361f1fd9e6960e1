use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Candidates, Grid, Isomorph, Limits, Search, Shape, Solver};

use super::LaneBoard;
use crate::constraint::Constraint;
use crate::constraint::depth_first::{Board, Clues};
use crate::constraint::masks::MaskBoard;

fn shapes() -> impl Iterator<Item = Shape> {
    Shape::all().filter(|shape| shape.side() <= 16 && *shape != Shape::CLASSIC)
}

/// The instruction sets that this CPU has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(best),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(fearless_simd::Simd::level),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(fearless_simd::Simd::level),
        Some(Level::baseline()),
    ];
    levels.into_iter().flatten().collect()
}

/// Givens and pencil marks around a full grid. One in four has a wrong given.
fn random_marks(shape: Shape, count: u64) -> impl Iterator<Item = Vec<u32>> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    (0..)
        .zip(planted(shape, count))
        .map(move |(index, (_, mut sets))| {
            if index % 4 == 0 {
                sets[rng.random_range(0..shape.cells())] = 1 << rng.random_range(0..shape.side());
            }
            sets
        })
}

/// A full grid, and givens and pencil marks that allow it, from loose to tight.
fn planted(shape: Shape, count: u64) -> impl Iterator<Item = (Grid, Vec<u32>)> {
    let (empty, mut full) = (Grid::empty(shape), vec![0; shape.cells()]);
    Constraint::new(shape).solve(empty.as_puzzle(), &Limits::new(1), &mut full);
    let full = Grid::new(shape, full).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(move |index| {
        let full = Isomorph::random(shape, 1, index).apply(full.as_puzzle());
        let (givens, marked) = (rng.random_range(0.2..0.8), rng.random_range(0.0..0.5));
        let mut sets: Vec<u32> = full.as_puzzle().candidate_sets().collect();
        for set in &mut sets {
            if !rng.random_bool(givens) {
                let others = if rng.random_bool(marked) {
                    rng.random()
                } else {
                    u32::MAX
                };
                *set |= others & shape.all_digits();
            }
        }
        (full, sets)
    })
}

fn survives(board: &mut impl Board, sets: &[u32]) -> bool {
    let mut alive = false;
    Search::run(&Limits::default(), &mut [], (), |search| {
        alive = board.load(Clues::Marks(sets), search).is_ok() && board.propagate(search).is_ok();
        Ok(())
    });
    alive
}

/// The learner takes over on the scalar board, from a fixed point of the lanes.
#[test]
fn a_fixed_point_is_one_of_the_scalar_board_too() {
    for shape in shapes() {
        let mut lanes = LaneBoard::new(shape, Level::new()).unwrap();
        let mut board = MaskBoard::new(shape);
        let (mut dead, mut solved, mut stuck) = (0, 0, 0);
        for sets in random_marks(shape, 400) {
            if !survives(&mut lanes, &sets) {
                dead += 1;
                continue;
            }
            let narrowed = Vec::from_iter(lanes.candidates());
            assert!(survives(&mut board, &narrowed), "{shape} {sets:?}");
            assert_eq!(lanes.is_full(), board.is_full(), "{shape} {sets:?}");
            *(if board.is_full() {
                &mut solved
            } else {
                &mut stuck
            }) += 1;
            for (cell, set) in lanes.candidates().enumerate() {
                let open = if board.is_full() { 0 } else { board.open(cell) };
                let expected = if open == 0 {
                    1 << (board.digits[cell] - 1)
                } else {
                    open
                };
                assert_eq!(set, expected, "cell {cell} of {shape} {sets:?}");
            }
        }
        assert!(
            dead.min(solved).min(stuck) >= 10,
            "{shape}: {dead} {solved} {stuck}"
        );
    }
}

#[test]
fn no_rule_strikes_a_digit_of_a_solution() {
    for shape in shapes() {
        let mut lanes = LaneBoard::new(shape, Level::new()).unwrap();
        for (full, sets) in planted(shape, 400) {
            assert!(survives(&mut lanes, &sets), "{shape} {sets:?}");
            let mut cells = lanes.candidates().zip(full.as_puzzle().candidate_sets());
            assert!(
                cells.all(|(set, digit)| set & digit != 0),
                "{shape} {sets:?}"
            );
        }
    }
}

/// No single and no locked candidate follows from these marks.
#[test]
fn a_line_of_a_box_holds_as_many_digits_as_it_has_cells() {
    let shape = Shape::with_cells(256).unwrap();
    let mut lanes = LaneBoard::new(shape, Level::new()).unwrap();
    let mut sets = vec![shape.all_digits(); shape.cells()];
    sets[..4].fill(0b1111);
    assert!(survives(&mut lanes, &sets));
    let narrowed = Vec::from_iter(lanes.candidates());
    assert_eq!(
        [narrowed[4], narrowed[16], narrowed[20]],
        [0xfff0, 0xfff0, 0xffff]
    );
    sets[..4].fill(0b111);
    assert!(!survives(&mut lanes, &sets));
}

/// The generator's output for a seed rests on this.
#[test]
fn every_instruction_set_makes_the_same_search() {
    for shape in shapes() {
        let answers = |level| {
            let mut solver = Constraint::new(shape);
            solver.lanes = LaneBoard::new(shape, level);
            let answer = |sets: Vec<u32>| {
                let mut solution = vec![0; shape.cells()];
                let marks = Candidates::new(shape, &sets).unwrap();
                let outcome = solver.solve_candidates(marks, &Limits::new(20), &mut solution);
                (outcome, solution)
            };
            random_marks(shape, 40).map(answer).collect::<Vec<_>>()
        };
        let expected = answers(Level::new());
        for level in levels() {
            assert!(answers(level) == expected, "{shape} {level:?}");
        }
    }
    println!("the same search on {:?}", levels());
}
