//! Generated puzzles, checked by plain solving with another engine than made them.

use std::collections::HashSet;

use sudoku_core::{
    Candidates, Engine, Feature, Grid, Isomorph, Limits, Outcome, Puzzle, Shape, Solver, Stop,
    Verdict, check_solution, find_clash,
};
use sudoku_generator::{
    Generated, Generator, Minimality, Miss, Options, Refusal, Solutions, Symmetry,
};
use sudoku_logic::{Grade, grade};

fn engine(name: &str) -> Engine {
    sudoku_engines::find(name).unwrap()
}

fn options(shape: &str, change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::new(shape.parse().unwrap(), 7);
    change(&mut options);
    options
}

fn generator(options: Options) -> Result<Generator, Refusal> {
    let checker = sudoku_engines::default_for(options.shape);
    Generator::new(options, checker, engine("constraint"))
}

fn collect(generator: &Generator, count: u64) -> Vec<Generated> {
    let stream = generator.stream(0..count, 2).unwrap();
    let puzzles: Vec<_> = stream.map(Result::unwrap).collect();
    assert!(puzzles.iter().map(|puzzle| puzzle.index).eq(0..count));
    puzzles
}

fn generate(options: Options, count: u64) -> Vec<Generated> {
    collect(&generator(options).unwrap(), count)
}

fn solve(name: &str, puzzle: &Grid) -> Outcome {
    let mut solution = puzzle.cells().to_vec();
    let mut solver = engine(name).build(puzzle.shape()).unwrap();
    solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution)
}

fn verdict(puzzle: &Grid) -> Verdict {
    let oracle = if puzzle.shape().side() <= 12 {
        "dlx"
    } else {
        "sat"
    };
    solve(oracle, puzzle).verdict()
}

fn assert_proper(generated: &Generated) {
    let (puzzle, solution) = (&generated.puzzle, generated.solution.as_ref().unwrap());
    assert_eq!(verdict(puzzle), Verdict::Unique, "{puzzle}");
    assert_eq!(check_solution(puzzle.as_puzzle(), solution.cells()), Ok(()));
    let mut holes = generated.holes.clone();
    holes.sort_unstable();
    let blanks = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0);
    assert!(blanks.eq(holes));
}

fn assert_needed(puzzle: &Grid, cells: &[usize]) {
    let mut without = puzzle.clone();
    cells.iter().for_each(|&cell| without.set(cell, 0));
    assert_eq!(verdict(&without), Verdict::Multiple, "{puzzle} {cells:?}");
}

fn clue_cells(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0)
}

#[test]
fn the_default_is_unique_and_minimal() {
    for shape in Shape::all().filter(|shape| shape.side() <= 12) {
        let count = if shape.side() <= 9 { 40 } else { 1 };
        for generated in generate(Options::new(shape, 1), count) {
            assert_proper(&generated);
            assert_eq!(generated.minimality, Minimality::Minimal);
            clue_cells(&generated.puzzle)
                .for_each(|cell| assert_needed(&generated.puzzle, &[cell]));
        }
    }
}

#[test]
fn every_shape_gives_the_exact_count_of_clues() {
    for shape in Shape::all() {
        let mut options = Options::new(shape, 2);
        let clues = shape.cells() * 3 / 5;
        options.clues = Some(clues);
        let generated = &generate(options, 1)[0];
        assert_proper(generated);
        assert_eq!(generated.puzzle.as_puzzle().givens(), clues);
        assert_eq!(generated.minimality, Minimality::Unproved);
    }
}

#[test]
fn a_16x16_is_minimal_and_a_larger_grid_says_that_it_may_not_be() {
    for (shape, minimality) in [("4x4", Minimality::Minimal), ("5x5", Minimality::Unproved)] {
        let generated = &generate(options(shape, |_| ()), 1)[0];
        assert_proper(generated);
        assert_eq!(generated.minimality, minimality);
    }
}

#[test]
fn a_search_reaches_counts_that_one_dig_hardly_ever_does() {
    for (shape, clues) in [("2x2", 4), ("3x2", 8), ("3x3", 21)] {
        for generated in generate(options(shape, |o| o.clues = Some(clues)), 5) {
            assert_proper(&generated);
            assert_eq!(generated.puzzle.as_puzzle().givens(), clues);
        }
    }
}

/// The images of r1c2 under each symmetry, at 9x9.
const IMAGES: [(Symmetry, &[usize]); 9] = [
    (Symmetry::Rotate180, &[79]),
    (Symmetry::Rotate90, &[17, 63, 79]),
    (Symmetry::Mirror, &[7]),
    (Symmetry::Flip, &[73]),
    (Symmetry::Mirrors, &[7, 73, 79]),
    (Symmetry::Diagonal, &[9]),
    (Symmetry::Antidiagonal, &[71]),
    (Symmetry::Diagonals, &[9, 71, 79]),
    (Symmetry::Full, &[7, 9, 17, 63, 71, 73, 79]),
];

/// The cell and its images under those turns and mirrors that take r1c2 to one of `images`.
fn orbit(shape: Shape, cell: usize, images: &[usize]) -> Vec<usize> {
    let moved = |side: usize, cell: usize, how: usize| {
        let mirrored = |line, bit| {
            if how & bit == 0 {
                line
            } else {
                side - 1 - line
            }
        };
        let (row, column) = (mirrored(cell / side, 1), mirrored(cell % side, 2));
        [row * side + column, column * side + row][how / 4]
    };
    (0..8)
        .filter(|&how| how == 0 || images.contains(&moved(9, 1, how)))
        .map(|how| moved(shape.side(), cell, how))
        .collect()
}

#[test]
fn a_symmetric_puzzle_has_its_pattern_and_needs_every_orbit() {
    assert_eq!(IMAGES.len() + 1, Symmetry::ALL.len());
    for (symmetry, images) in IMAGES {
        for shape in ["2x3", "3x3"] {
            for generated in generate(options(shape, |o| o.symmetry = symmetry), 4) {
                assert_proper(&generated);
                assert_eq!(generated.minimality, Minimality::Symmetric);
                let puzzle = &generated.puzzle;
                for cell in clue_cells(puzzle) {
                    let orbit = orbit(puzzle.shape(), cell, images);
                    assert!(orbit.iter().all(|&image| puzzle.cells()[image] != 0));
                    assert_needed(puzzle, &orbit);
                }
            }
        }
    }
}

#[test]
fn a_symmetry_gives_each_count_exactly_or_refuses_it() {
    for &symmetry in Symmetry::ALL {
        let in_fours = [Symmetry::Rotate90, Symmetry::Full].contains(&symmetry);
        for clues in 32..=81 {
            let made = generator(options("3x3", |o| {
                (o.symmetry, o.clues) = (symmetry, Some(clues));
            }));
            assert_eq!(made.is_err(), in_fours && clues % 4 > 1);
            if let Ok(generator) = made {
                assert_eq!(collect(&generator, 1)[0].puzzle.as_puzzle().givens(), clues);
            }
        }
    }
}

#[test]
fn each_difficulty_is_met_exactly() {
    for &wanted in Grade::ALL {
        for (shape, clues) in [("3x3", None), ("3x3", Some(30)), ("3x4", None)] {
            let options = options(shape, |o| (o.difficulty, o.clues) = (Some(wanted), clues));
            for generated in generate(options, 3) {
                assert_proper(&generated);
                assert_eq!(grade(generated.puzzle.as_puzzle()), wanted);
            }
        }
    }
}

fn guesses_on_fresh_isomorphs(puzzles: &[Generated]) -> u64 {
    let guesses = |generated: &Generated, stream| {
        let isomorph = Isomorph::random(Shape::CLASSIC, 99, stream);
        solve("constraint", &isomorph.apply(generated.puzzle.as_puzzle())).guesses
    };
    let each = |generated| (0..10).map(|i| guesses(generated, i)).sum::<u64>();
    puzzles.iter().map(each).sum()
}

#[test]
fn the_hardest_cost_many_times_the_guesses_of_plain_ones() {
    let plain = generate(options("3x3", |_| ()), 40);
    let hardest = generate(
        options("3x3", |o| (o.hardest, o.effort) = (true, Some(400))),
        4,
    );
    hardest.iter().for_each(assert_proper);
    assert!(guesses_on_fresh_isomorphs(&hardest) > guesses_on_fresh_isomorphs(&plain));
}

#[test]
fn improper_puzzles_have_their_verdict_and_no_clash() {
    for (solutions, expected) in [
        (Solutions::Several, Verdict::Multiple),
        (Solutions::None, Verdict::None),
    ] {
        for shape in ["2x2", "3x2", "3x3"] {
            for generated in generate(options(shape, |o| o.solutions = solutions), 30) {
                let puzzle = generated.puzzle.as_puzzle();
                assert_eq!(verdict(&generated.puzzle), expected);
                assert_eq!(find_clash(puzzle), None);
                assert_eq!(generated.solution.is_some(), expected == Verdict::Multiple);
                assert_eq!(
                    generated.holes.len() + puzzle.givens(),
                    puzzle.cells().len()
                );
            }
        }
    }
}

#[test]
fn a_miss_says_how_near_it_came() {
    let miss = |options| {
        let mut stream = generator(options).unwrap().stream(0..1, 1).unwrap();
        stream.next().unwrap().unwrap_err()
    };
    let too_few = miss(options("3x3", |o| {
        (o.clues, o.effort) = (Some(17), Some(50))
    }));
    assert!(
        matches!(
            too_few,
            Miss::Clues {
                wanted: 17,
                nearest: 19..=23,
                attempts: 50
            }
        ),
        "{too_few}"
    );
    let too_hard = options("3x3", |o| {
        (o.clues, o.difficulty, o.effort) = (Some(76), Some(Grade::Hard), Some(1))
    });
    assert_eq!(
        miss(too_hard).to_string(),
        "no hard puzzle in 1 attempt: the nearest was easy"
    );
}

/// Every 4x4 solution is an isomorph of one of these two, and isomorphs share their grade.
#[test]
fn every_4x4_puzzle_is_easy_so_other_grades_are_refused() {
    let shape = "2x2".parse().unwrap();
    let mut solver = engine("dlx").build(shape).unwrap();
    for solution in ["1234341221434321", "1234341223414123"] {
        let solution: Grid = solution.parse().unwrap();
        for blanks in 0..=u16::MAX {
            let mut puzzle = solution.clone();
            for cell in (0..16).filter(|cell| blanks >> cell & 1 == 1) {
                puzzle.set(cell, 0);
            }
            let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut [0; 16]);
            if outcome.verdict() == Verdict::Unique {
                assert_eq!(grade(puzzle.as_puzzle()), Grade::Easy, "{puzzle}");
            }
        }
    }
    let medium = options("2x2", |o| o.difficulty = Some(Grade::Medium));
    assert_eq!(
        generator(medium).err(),
        Some(Refusal::TooSmall(Grade::Medium))
    );
}

#[test]
fn the_engine_the_threads_and_the_range_change_nothing() {
    let changes: [fn(&mut Options); 3] = [
        |_| (),
        |o| (o.symmetry, o.difficulty) = (Symmetry::Rotate180, Some(Grade::Medium)),
        |o| (o.hardest, o.effort) = (true, Some(3)),
    ];
    for change in changes {
        let options = options("3x3", change);
        let expected = generate(options.clone(), 60);
        let checkers = sudoku_engines::all().into_iter().filter(|checker| {
            checker.supports(options.shape)
                && (checker.has(Feature::Batch) || checker.name() == "dlx")
        });
        for (checker, threads) in checkers.zip(1..) {
            let generator = Generator::new(options.clone(), checker, engine("constraint")).unwrap();
            let part = generator.stream(13..60, threads).unwrap();
            assert!(part.map(Result::unwrap).eq(expected[13..].iter().cloned()));
        }
    }
}

/// A long run of plain 9x9 puzzles takes a fast path, and a run of one does not.
#[test]
fn a_long_run_has_the_puzzles_that_are_made_one_by_one() {
    let generator = generator(options("3x3", |_| ())).unwrap();
    for generated in collect(&generator, 600).into_iter().skip(100) {
        let mut alone = generator
            .stream(generated.index..generated.index + 1, 1)
            .unwrap();
        assert_eq!(alone.next(), Some(Ok(generated)));
    }
}

#[test]
fn a_graded_run_has_the_puzzles_that_are_made_one_by_one_and_repeats_no_grid() {
    let generator = generator(options("3x3", |o| o.difficulties = Grade::ALL.to_vec())).unwrap();
    let mut solutions = HashSet::new();
    for (generated, &wanted) in collect(&generator, 100)
        .into_iter()
        .zip(Grade::ALL.iter().cycle())
    {
        assert_proper(&generated);
        assert_eq!(grade(generated.puzzle.as_puzzle()), wanted);
        clue_cells(&generated.puzzle).for_each(|cell| assert_needed(&generated.puzzle, &[cell]));
        assert!(solutions.insert(generated.solution.clone()));
        let alone = generator.stream(generated.index..generated.index + 1, 1);
        assert_eq!(alone.unwrap().next(), Some(Ok(generated)));
    }
}

#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let third = |options| generate(options, 3)[2].puzzle.to_string();
    let puzzles = [
        third(options("2x2", |_| ())),
        third(options("3x3", |_| ())),
        third(options("3x3", |o| o.seed = 8)),
        third(options("3x3", |o| o.symmetry = Symmetry::Rotate90)),
        third(options("3x3", |o| o.clues = Some(21))),
        third(options("3x3", |o| o.difficulty = Some(Grade::Hard))),
        third(options("3x4", |_| ())),
    ];
    assert_eq!(puzzles.join("\n"), include_str!("golden.txt").trim_end());
}

#[test]
fn each_set_of_targets_starts_from_its_own_full_grids() {
    let changes: [fn(&mut Options); 12] = [
        |_| (),
        |o| o.clues = Some(28),
        |o| o.clues = Some(40),
        |o| o.symmetry = Symmetry::Rotate180,
        |o| o.difficulty = Some(Grade::Easy),
        |o| o.difficulty = Some(Grade::Medium),
        |o| o.difficulties = vec![Grade::Easy, Grade::Medium],
        |o| o.se = "1.0+".parse().ok(),
        |o| o.pattern = Grid::new(Shape::CLASSIC, vec![1; 81]).ok(),
        |o| (o.hardest, o.effort) = (true, Some(1)),
        |o| (o.hardest, o.effort) = (true, Some(2)),
        |o| o.solutions = Solutions::Several,
    ];
    let sets = changes.map(|change| generate(options("3x3", change), 4));
    let grids = sets.iter().flatten().flat_map(|it| &it.solution);
    let grids: Vec<&[u8]> = grids.map(Grid::cells).collect();
    for (index, grid) in grids.iter().enumerate() {
        for other in &grids[..index] {
            assert!(grid.iter().zip(*other).filter(|(a, b)| a == b).count() < 30);
        }
    }
}

#[test]
fn options_that_shape_no_puzzle_change_none() {
    let puzzles = |change: fn(&mut Options)| -> Vec<Grid> {
        let mut options = options("3x3", |o| o.difficulty = Some(Grade::Medium));
        change(&mut options);
        Vec::from_iter(generate(options, 4).into_iter().map(|it| it.puzzle))
    };
    let labelled = |o: &mut Options| (o.with_grade, o.distinct, o.effort) = (true, true, Some(999));
    let listed = |o: &mut Options| (o.difficulty, o.difficulties) = (None, vec![Grade::Medium]);
    assert_eq!(puzzles(labelled), puzzles(|_| ()));
    assert_eq!(puzzles(listed), puzzles(|_| ()));
}

/// Its budget is spent before it starts.
struct Quitter;

impl Solver for Quitter {
    fn solve(&mut self, _: Puzzle<'_>, _: &Limits, _: &mut [u8]) -> Outcome {
        Outcome::new(0, Stop::GuessLimit)
    }

    fn solve_candidates(&mut self, _: Candidates<'_>, _: &Limits, _: &mut [u8]) -> Option<Outcome> {
        Some(Outcome::new(0, Stop::GuessLimit))
    }
}

#[test]
fn a_spent_budget_proves_nothing() {
    let quitter = Engine::new("quitter", "", |_| Quitter);
    let made = |checker| Generator::new(options("3x3", |_| ()), checker, engine("constraint"));
    assert_eq!(
        made(quitter.clone()).err(),
        Some(Refusal::NoCandidates("quitter".into()))
    );
    let generator = made(quitter.with_features(&[Feature::Candidates])).unwrap();
    for generated in collect(&generator, 100) {
        assert_proper(&generated);
        assert_eq!(generated.minimality, Minimality::Unproved);
    }
}
