//! Property tests on seeded random puzzles.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Grid, Isomorph, Limits, Shape, Solver, Verdict, symbol};

use crate::any_board::AnyBoard;
use crate::{Board, Candidate, Deduction, Grade, Technique, grade, grade_up_to, have_grades};

#[derive(Clone)]
pub struct Sample {
    pub puzzle: Grid,
    pub solution: Grid,
}

/// Mostly minimal 9x9 puzzles, and some of other shapes in both box orientations.
pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let counts = [
        ("2x2", 10),
        ("2x3", 60),
        ("3x2", 60),
        ("4x2", 60),
        ("3x3", 400),
        ("2x5", 20),
        ("4x3", 8),
        ("4x4", 2),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut samples = Vec::new();
    for (boxes, count) in counts {
        let shape: Shape = boxes.parse().unwrap();
        let mut solver = solver_constraint::engines()[0].build(shape).unwrap();
        samples.extend((0..count).map(|_| sample(solver.as_mut(), shape, &mut rng)));
    }
    samples
});

fn sample(solver: &mut dyn Solver, shape: Shape, rng: &mut impl Rng) -> Sample {
    let mut found = vec![0; shape.cells()];
    let solution = loop {
        let mut start = Grid::empty(shape);
        for digit in 1..=shape.side() as u8 {
            start.set(rng.random_range(0..shape.cells()), digit);
        }
        let outcome = solver.solve(start.as_puzzle(), &Limits::new(1), &mut found);
        if outcome.solutions > 0 {
            break Grid::new(shape, found.clone()).unwrap();
        }
    };
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    cells.shuffle(rng);
    let (mut puzzle, limits) = (solution.clone(), Limits::default().with_guesses(30));
    for cell in cells {
        puzzle.set(cell, 0);
        let outcome = solver.solve(puzzle.as_puzzle(), &limits, &mut found);
        if outcome.verdict() != Verdict::Unique {
            puzzle.set(cell, solution.cells()[cell]);
        }
    }
    Sample { puzzle, solution }
}

fn assert_sound(deduction: &Deduction, sample: &Sample) {
    let is_true =
        |candidate: &Candidate| sample.solution.cells()[candidate.cell] == candidate.digit;
    assert!(
        deduction.placement().iter().all(is_true) && !deduction.eliminations().iter().any(is_true),
        "{}: {deduction:?}",
        sample.puzzle
    );
}

/// Makes random moves with the techniques up to `last` until there is none, and gives the position.
fn random_fixed_point(sample: &Sample, last: Technique, rng: &mut impl Rng) -> Vec<(u8, u32)> {
    let mut techniques = Technique::CLASSIC.to_vec();
    techniques.retain(|&technique| technique <= last);
    let mut board = Board::new(sample.puzzle.as_puzzle());
    loop {
        techniques.shuffle(rng);
        let mut finds = techniques.iter().map(|technique| technique.find(&board));
        let Some(deductions) = finds.find(|deductions| !deductions.is_empty()) else {
            let state = |cell| (board.cells()[cell], board.candidates(cell));
            return (0..board.shape().cells()).map(state).collect();
        };
        board.apply(deductions.choose(rng).unwrap());
    }
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let mut used = BTreeSet::new();
    for sample in SAMPLES.iter() {
        let mut board = Board::new(sample.puzzle.as_puzzle());
        while let Some(next) = board.next_deduction() {
            assert_sound(&next, sample);
            board.apply(&next);
            if next.placement().is_some() {
                continue;
            }
            // The rare techniques are seldom the easiest, so check every use of each.
            for deduction in Technique::CLASSIC.iter().flat_map(|each| each.find(&board)) {
                assert_sound(&deduction, sample);
                used.insert(deduction.technique());
            }
        }
    }
    assert_eq!(Vec::from_iter(used), Technique::CLASSIC);
}

#[test]
fn the_fixed_point_does_not_depend_on_the_order_of_steps() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let unsolved_by_pairs = SAMPLES.iter().filter(|sample| {
        sample.puzzle.shape().side() <= 10 && grade(sample.puzzle.as_puzzle()) > Grade::Medium
    });
    for (sample, &last) in unsolved_by_pairs.zip(Technique::CLASSIC.iter().rev().cycle()) {
        assert_eq!(
            random_fixed_point(sample, last, &mut rng),
            random_fixed_point(sample, last, &mut rng),
            "{} up to {last}",
            sample.puzzle
        );
    }
}

#[test]
fn every_isomorph_gets_the_same_rating() {
    let mut grades = BTreeSet::new();
    for (seed, Sample { puzzle, .. }) in (0..).zip(SAMPLES.iter()) {
        let rating = Board::new(puzzle.as_puzzle()).rate();
        grades.insert(rating.grade);
        for stream in 0..3 {
            let image = Isomorph::random(puzzle.shape(), seed, stream).apply(puzzle.as_puzzle());
            assert_eq!(Board::new(image.as_puzzle()).rate(), rating, "{puzzle}");
        }
    }
    assert_eq!(Vec::from_iter(grades), Grade::ALL);
}

#[test]
fn the_path_of_hints_agrees_with_the_rating() {
    for Sample { puzzle, solution } in SAMPLES.iter() {
        let mut board = Board::new(puzzle.as_puzzle());
        let (rating, mut hardest) = (board.clone().rate(), None);
        while let Some(next) = board.next_deduction() {
            assert!(next.reason(symbol).ends_with('.'));
            hardest = hardest.max(Some(next.technique()));
            board.apply(&next);
        }
        let solved = board.cells() == solution.cells();
        assert_eq!(rating.hardest, hardest.filter(|_| solved), "{puzzle}");
        assert_eq!(rating.grade == Grade::Extreme, !solved, "{puzzle}");
    }
}

#[test]
fn a_ceiling_hides_only_the_grades_above_it() {
    for Sample { puzzle, .. } in SAMPLES.iter().step_by(5) {
        let full = grade(puzzle.as_puzzle());
        for &ceiling in Grade::ALL {
            let expected = (full <= ceiling).then_some(full);
            assert_eq!(grade_up_to(puzzle.as_puzzle(), ceiling), expected);
        }
    }
}

#[test]
fn puzzles_side_by_side_have_the_grades_that_they_have_alone() {
    let puzzles = || SAMPLES.iter().map(|it| it.puzzle.as_puzzle());
    let grades = Vec::from_iter(puzzles().map(grade));
    // Each grade by itself, then all in turn.
    for wanted in Grade::ALL.chunks(1).chain([Grade::ALL]) {
        let asked = Vec::from_iter(puzzles().zip(wanted.iter().copied().cycle()));
        let expected = Vec::from_iter(asked.iter().zip(&grades).map(|(it, &grade)| it.1 == grade));
        assert_eq!(have_grades(&asked), expected, "{wanted:?}");
    }
}

#[test]
fn logic_never_fills_a_grid_that_has_no_solution_or_several() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for Sample { puzzle, solution } in SAMPLES.iter().step_by(5) {
        let board = Board::new(puzzle.as_puzzle());
        let wrong: Vec<Candidate> = (0..puzzle.shape().cells())
            .flat_map(|cell| board.candidates_among(cell, u32::MAX))
            .filter(|candidate| solution.cells()[candidate.cell] != candidate.digit)
            .collect();
        let mut spoilt = board;
        spoilt.place(*wrong.choose(&mut rng).unwrap());
        assert_eq!(spoilt.rate().grade, Grade::Extreme, "{puzzle}");
    }
    for shape in Shape::all() {
        assert_eq!(grade(Grid::empty(shape).as_puzzle()), Grade::Extreme);
    }
}
