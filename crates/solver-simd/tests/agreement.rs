//! Every backend agrees with `dlx`, and with every other backend down to the counters.
//!
//! `scripts/check-agreement` runs this on a million puzzles.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use sudoku_core::{
    Answers, Batch, BatchBuf, Candidates, Engine, Grid, Isomorph, Limits, Outcome, Shape, Stop,
    Verdict, check_solution,
};
use sudoku_testkit::{Kind, PuzzleMaker};

const KINDS: [Kind; 5] = [
    Kind::Sparse,
    Kind::Dense,
    Kind::Unsolvable,
    Kind::Clashing,
    Kind::ManySolutions,
];
/// Arto Inkala's.
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// Peter Norvig's: three digits need the same two cells, and no given clashes.
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn backends() -> impl Iterator<Item = Engine> {
    let runs = |engine: &Engine| engine.name() != "simd" && engine.supports(Shape::CLASSIC);
    solver_simd::engines().into_iter().filter(runs)
}

fn solve_batch(engine: &Engine, puzzles: Batch<'_>, limits: &Limits) -> Answers {
    let mut answers = Answers::new();
    engine
        .build(Shape::CLASSIC)
        .unwrap()
        .solve_batch(puzzles, limits, &mut answers);
    answers
}

/// The outcomes that every backend gives, in a batch and one at a time, with the same valid solutions.
fn common_outcomes(puzzles: Batch<'_>, limits: &Limits) -> Vec<Outcome> {
    let expected = solve_batch(&solver_simd::engines()[0], puzzles, limits);
    for engine in backends() {
        let in_batch = solve_batch(&engine, puzzles, limits);
        let mut solver = engine.build(Shape::CLASSIC).unwrap();
        for (index, puzzle) in puzzles.iter().enumerate() {
            let (name, outcome, mut solution) =
                (engine.name(), expected.outcomes()[index], [0; 81]);
            assert_eq!(
                in_batch.outcomes()[index],
                outcome,
                "{name} in a batch: {puzzle}"
            );
            assert_eq!(
                solver.solve(puzzle, limits, &mut solution),
                outcome,
                "{name} alone: {puzzle}"
            );
            if outcome.solutions > 0 {
                assert_eq!(
                    check_solution(puzzle, &solution),
                    Ok(()),
                    "{name}: {puzzle}"
                );
                assert_eq!(
                    [in_batch.solution(index), expected.solution(index)],
                    [solution; 2],
                    "{name}: {puzzle}"
                );
            }
        }
    }
    expected.outcomes().to_vec()
}

fn isomorphs(line: &str, count: u64) -> BatchBuf {
    let grid: Grid = line.parse().unwrap();
    let mut puzzles = BatchBuf::new(Shape::CLASSIC);
    for stream in 0..count {
        puzzles.push(
            Isomorph::random(Shape::CLASSIC, 1, stream)
                .apply(grid.as_puzzle())
                .as_puzzle(),
        );
    }
    puzzles
}

#[test]
fn every_backend_agrees_with_dlx() {
    const BATCH: usize = 1000;
    let total =
        std::env::var("AGREEMENT_PUZZLES").map_or(4000, |count| count.parse::<usize>().unwrap());
    let mut maker = PuzzleMaker::new(Shape::CLASSIC, 1);
    for limit in [2, 1, 2, 20]
        .into_iter()
        .cycle()
        .take(total.div_ceil(BATCH))
    {
        let mut puzzles = BatchBuf::new(Shape::CLASSIC);
        for &kind in KINDS.iter().cycle().take(BATCH) {
            puzzles.push(maker.make(kind).as_puzzle());
        }
        let (puzzles, limits) = (puzzles.as_batch(), Limits::new(limit));
        let dlx = solve_batch(&solver_dlx::engines()[0], puzzles, &limits);
        for ((puzzle, ours), theirs) in puzzles
            .iter()
            .zip(common_outcomes(puzzles, &limits))
            .zip(dlx.outcomes())
        {
            assert_eq!(
                (ours.solutions, ours.stop),
                (theirs.solutions, theirs.stop),
                "limit {limit}: {puzzle}"
            );
        }
    }
    let names: Vec<String> = backends().map(|engine| engine.name().to_owned()).collect();
    println!("{} agree with dlx on {total} puzzles", names.join(", "));
}

#[test]
fn a_deep_search_is_the_same_in_any_lane() {
    let outcomes = common_outcomes(isomorphs(EVEREST, 100).as_batch(), &Limits::default());
    assert!(
        outcomes
            .iter()
            .all(|outcome| outcome.verdict() == Verdict::Unique)
    );
    assert_eq!(
        outcomes.iter().map(|outcome| outcome.guesses).sum::<u64>(),
        4081
    );
}

/// Idle lanes take parts of these searches, which end at a solution or at the budget of guesses.
#[test]
fn a_search_that_lanes_share_stops_where_one_lane_would() {
    let several = isomorphs(&EVEREST.replacen('8', ".", 1), 300);
    let unique = isomorphs(EVEREST, 300);
    for puzzles in [several.as_batch(), unique.as_batch()] {
        for limit in [1, 2, 7] {
            common_outcomes(puzzles, &Limits::new(limit));
            common_outcomes(puzzles, &Limits::new(limit).with_guesses(30));
        }
    }
}

/// After many unique puzzles, lanes share a search from its first guess.
#[test]
fn a_batch_that_ends_unlike_it_began_is_answered_as_one_at_a_time() {
    for last in [EVEREST.replacen('8', ".", 1), ".".repeat(80) + "1"] {
        let mut puzzles = isomorphs(EVEREST, 520);
        (isomorphs(&last, 150).as_batch().iter()).for_each(|puzzle| puzzles.push(puzzle));
        for limits in [Limits::new(2), Limits::new(50).with_guesses(60)] {
            common_outcomes(puzzles.as_batch(), &limits);
        }
    }
}

#[test]
fn avoiding_a_candidate_is_the_same_search_in_any_batch_and_solves_those_pencil_marks() {
    let (mut maker, mut puzzles) = (PuzzleMaker::new(Shape::CLASSIC, 2), isomorphs(EVEREST, 100));
    for &kind in KINDS.iter().cycle().take(900) {
        puzzles.push(maker.make(kind).as_puzzle());
    }
    for line in WITH_HIDDEN_SUBSETS {
        (isomorphs(line, 20).as_batch().iter()).for_each(|puzzle| puzzles.push(puzzle));
    }
    let (puzzles, limits, mut answers) = (puzzles.as_batch(), Limits::default(), Answers::new());
    let avoided: Vec<_> = (0..puzzles.len())
        .map(|at| (at * 7 % 81, (at % 8) as u8 + 1))
        .collect();
    for engine in backends() {
        let mut solver = engine.build(Shape::CLASSIC).unwrap();
        solver
            .solve_batch_avoiding(puzzles, &avoided, &limits, &mut answers)
            .unwrap();
        for (index, (puzzle, &(cell, digit))) in puzzles.iter().zip(&avoided).enumerate() {
            let (mut sets, mut solution) = (Vec::from_iter(puzzle.candidate_sets()), [0; 81]);
            sets[cell] &= !(1 << (digit - 1));
            let marks = Candidates::new(Shape::CLASSIC, &sets).unwrap();
            let marked = solver.solve_candidates(marks, &limits, &mut solution);
            assert_eq!(
                answers.outcomes()[index].verdict(),
                marked.unwrap().verdict()
            );
            let (one, mut alone) = (puzzles.slice(index..index + 1), Answers::new());
            solver.solve_batch_avoiding(one, &[(cell, digit)], &limits, &mut alone);
            assert_eq!(answers.outcomes()[index], alone.outcomes()[0], "{puzzle}");
            assert!(
                alone.outcomes()[0].solutions == 0 || answers.solution(index) == alone.solution(0),
                "{puzzle}"
            );
        }
    }
}

/// The single kernel takes many of these over, before or just as their hidden subsets are struck.
#[test]
fn a_puzzle_that_avoids_a_digit_of_its_only_solution_has_none() {
    const BATCH: usize = 200;
    let total =
        std::env::var("AGREEMENT_PUZZLES").map_or(20_000, |count| count.parse::<usize>().unwrap());
    let (limits, mut answers, mut alone) = (Limits::default(), Answers::new(), Answers::new());
    for line in WITH_HIDDEN_SUBSETS.into_iter().chain([EVEREST]) {
        let all = isomorphs(line, (total / 7).next_multiple_of(BATCH) as u64);
        for first in (0..all.as_batch().len()).step_by(BATCH) {
            let puzzles = all.as_batch().slice(first..first + BATCH);
            let solved = solve_batch(&solver_simd::engines()[0], puzzles, &limits);
            let avoided =
                Vec::from_iter((0..BATCH).map(|at| (at % 81, solved.solution(at)[at % 81])));
            for engine in backends() {
                let mut solver = engine.build(Shape::CLASSIC).unwrap();
                solver.solve_batch_avoiding(puzzles, &avoided, &limits, &mut answers);
                for (at, outcome) in answers.outcomes().iter().enumerate() {
                    let (one, candidate) = (puzzles.slice(at..at + 1), avoided[at]);
                    solver.solve_batch_avoiding(one, &[candidate], &limits, &mut alone);
                    assert_eq!(
                        (outcome.solutions, outcome),
                        (0, &alone.outcomes()[0]),
                        "{}: {} without {candidate:?}",
                        engine.name(),
                        one.get(0)
                    );
                }
            }
        }
    }
}

/// Puzzles with thousands of solutions and more, which the pool finds or the band tables count.
#[test]
fn every_backend_counts_as_dlx_does() {
    let total = std::env::var("AGREEMENT_PUZZLES")
        .map_or(3, |count| 3 + count.parse::<usize>().unwrap() / 20_000);
    let (mut maker, mut puzzles) = (
        PuzzleMaker::new(Shape::CLASSIC, 3),
        BatchBuf::new(Shape::CLASSIC),
    );
    let mut solver = solver_simd::engines()[0].build(Shape::CLASSIC).unwrap();
    for _ in 0..total {
        let mut grid = maker.make(Kind::Unique);
        for cell in (0..81).map(|step| step * 31 % 81) {
            if solver
                .solve(grid.as_puzzle(), &Limits::new(5000), &mut [0; 81])
                .solutions
                < 5000
            {
                grid.set(cell, 0);
            }
        }
        puzzles.push(grid.as_puzzle());
    }
    let puzzles = puzzles.as_batch();
    let dlx = solve_batch(
        &solver_dlx::engines()[0],
        puzzles,
        &Limits::new(Limits::ALL),
    );
    for limit in [Limits::ALL, 10_000] {
        for (ours, theirs) in common_outcomes(puzzles, &Limits::new(limit))
            .iter()
            .zip(dlx.outcomes())
        {
            assert_eq!(ours.solutions, theirs.solutions.min(limit));
            assert_eq!(ours.stop == Stop::Exhausted, theirs.solutions < limit);
        }
    }
    for (puzzle, theirs) in puzzles.iter().zip(dlx.outcomes()).take(2) {
        let mut seen = HashSet::new();
        solver.visit(puzzle, &Limits::new(Limits::ALL), &mut |solution| {
            assert!(check_solution(puzzle, solution).is_ok() && seen.insert(solution.to_vec()));
            ControlFlow::Continue(())
        });
        assert_eq!(seen.len() as u64, theirs.solutions);
    }
}

/// Pencil marks that are loosened a candidate at a time, until they have thousands of solutions.
#[test]
fn every_backend_counts_pencil_marks_as_dlx_does() {
    let count = |engine: &Engine, sets: &[u32], limit| {
        let (marks, limits) = (
            Candidates::new(Shape::CLASSIC, sets).unwrap(),
            Limits::new(limit),
        );
        let mut solver = engine.build(Shape::CLASSIC).unwrap();
        solver
            .solve_candidates(marks, &limits, &mut [0; 81])
            .unwrap()
    };
    let mut maker = PuzzleMaker::new(Shape::CLASSIC, 4);
    for cells in [81, 54, 45] {
        let mut sets = Vec::from_iter(maker.solution().as_puzzle().candidate_sets());
        while count(&solver_simd::engines()[0], &sets, 3000).solutions < 3000 {
            let other = maker.solution();
            for cell in other.cells()[72..]
                .iter()
                .zip(other.cells())
                .map(|(a, b)| 9 * (a - 1) + b - 1)
            {
                let cell = usize::from(cell) % cells;
                sets[cell] |= 1 << (other.cells()[cell] - 1);
            }
        }
        let expected = count(&solver_dlx::engines()[0], &sets, Limits::ALL).solutions;
        let outcomes = Vec::from_iter(backends().map(|engine| count(&engine, &sets, Limits::ALL)));
        assert_eq!(outcomes[0].solutions, expected);
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    }
}

/// Only the single kernel and the pool watch the flag, so every search must leave the lanes.
#[test]
fn a_cancelled_batch_of_endless_counts_ends() {
    let limits = Limits::new(Limits::ALL).with_cancel(Arc::new(true.into()));
    for line in [".".repeat(81), EVEREST.replace(['1', '8'], ".")] {
        for engine in backends() {
            let answers = solve_batch(&engine, isomorphs(&line, 200).as_batch(), &limits);
            assert!(
                answers
                    .outcomes()
                    .iter()
                    .all(|it| it.stop == Stop::Cancelled)
            );
        }
    }
}

/// A full band leaves billions of solutions, so the count splits the grid to reach its limit.
#[test]
fn a_count_in_the_millions_takes_few_guesses_and_keeps_its_budget() {
    let puzzles = isomorphs(&format!("123456789456789123789123456{}", ".".repeat(54)), 1);
    let limits = Limits::new(3_000_000).with_guesses(1_000_000);
    assert_eq!(
        common_outcomes(puzzles.as_batch(), &limits)[0].solutions,
        3_000_000
    );
    let cut = common_outcomes(puzzles.as_batch(), &limits.with_guesses(3000))[0];
    assert_eq!((cut.stop, cut.guesses), (Stop::GuessLimit, 3000));
    assert!(cut.solutions > 1000);
}

#[test]
fn a_search_that_outgrows_its_lane_keeps_its_count() {
    let fewer_givens = EVEREST.replacen('1', ".", 1);
    let puzzles = isomorphs(&fewer_givens, 100);
    let limits = Limits::new(Limits::ALL);
    let expected = solve_batch(
        &solver_dlx::engines()[0],
        puzzles.as_batch().slice(0..1),
        &limits,
    )
    .outcomes()[0];
    for outcome in common_outcomes(puzzles.as_batch(), &limits) {
        assert!(outcome.guesses > 512, "{outcome:?} stayed in its lane");
        assert_eq!(outcome.solutions, expected.solutions);
    }
}

#[test]
fn a_hidden_contradiction_is_found_with_no_guess() {
    let outcomes = common_outcomes(
        isomorphs(IMPOSSIBLE, 100).as_batch(),
        &Limits::default().with_guesses(0),
    );
    assert!(
        outcomes
            .iter()
            .all(|outcome| outcome.verdict() == Verdict::None)
    );
}

/// The guesses of each of some isomorphs of a unique puzzle.
fn guesses_of_isomorphs(line: &str, count: u64) -> impl Iterator<Item = u64> {
    let outcomes = common_outcomes(isomorphs(line, count).as_batch(), &Limits::default());
    assert!(outcomes.iter().all(|it| it.verdict() == Verdict::Unique));
    outcomes.into_iter().map(|it| it.guesses)
}

/// Hill-climbing found these, on which a search that guesses only the digits of cells, or does not
/// count the digits of triads at every node, makes 20 to over 100 guesses.
#[test]
fn a_puzzle_that_was_bred_against_guessing_takes_few_guesses() {
    for line in [
        "472....5..18.....6..6.1.4.....87...3.2..3..1......67..1...........68...7.45......",
        "...7..6....48.....1.....2..62.5.....4......917............43.8.5.....1..8...59...",
        "8.....51....32.9...9.7..3...58..27..........6.1.....85...27..53..1...84.....4....",
        "2..7.96.8...826....6....29.62.9.....4......5.7.1....265...4318........3.....95...",
    ] {
        assert!(guesses_of_isomorphs(line, 100).all(|it| it < 10), "{line}");
    }
}

/// Hill-climbing found these, on which a plain search takes up to 530 guesses. The first four have a
/// hidden pair, and the others a hidden triple. In the last, each of its digits has two places.
const WITH_HIDDEN_SUBSETS: [&str; 6] = [
    "2......64....37.8.3....6......36......4....1.....2.....8..1.....59...2.....5..6.8",
    "29.....61...93..4.3....6......36......1....7.....2.....4..7.....59...2.7......6..",
    "....5.4.3.34..15.2..5...6..34.2.......84...6..6.........6.97...4.3.....6.9.....5.",
    ".69...4.3.........3.4.....2.4.2368..2..4...6.6...8......6.17...4.3.....61......9.",
    "2.....3......3....3..2.8..1...367..........9.....2.7....8....7..45...2..7...5.6..",
    "2.8...3.......82..3......9....357..........1.....2.7...8...2.7..96......72..6.5..",
];

#[test]
fn a_search_that_misses_a_hidden_subset_ends_soon_after_it_is_struck() {
    for line in WITH_HIDDEN_SUBSETS {
        assert!(guesses_of_isomorphs(line, 300).all(|it| it < 30), "{line}");
    }
}

/// The worst that hill-climbing finds, with the most guesses that they may take on average. tdoku
/// takes under ten on the first three, and one on the others.
#[test]
fn the_unluckiest_known_puzzles_take_fewer_guesses_than_a_hard_one() {
    for (line, most) in [
        (
            "8.....51....32...8.9.7....4.58..29..........6.1...7.85...27...3..1...84.....4....",
            10,
        ),
        (
            "7.8...3.....2.1..85...3.....9.....216...8.......1...4.24.9...8.....7.5...........",
            35,
        ),
        (
            "7.8...3.....4.1...5...3.....6....8293...8.......1...43.9.6....2....7.5...........",
            10,
        ),
        (
            "....527.6...9.7...7....6......3...15..16.5..993.8...........9.4.8..4...16.....258",
            10,
        ),
        (
            ".9....1..4....6.7...6.5.....24......9...27..8..7945.........6..26.57..9.1.986..5.",
            15,
        ),
    ] {
        let mean = guesses_of_isomorphs(line, 100).sum::<u64>() / 100;
        assert!(mean <= most, "{line}: {mean} guesses");
    }
}

/// With a clue less these have many solutions, of which some come before the subsets are struck.
#[test]
fn striking_hidden_subsets_keeps_counts_and_budgets() {
    let mut puzzles = BatchBuf::new(Shape::CLASSIC);
    for line in WITH_HIDDEN_SUBSETS {
        for (cell, _) in line.match_indices(char::is_numeric) {
            let fewer = format!("{}.{}", &line[..cell], &line[cell + 1..]);
            (isomorphs(&fewer, 1).as_batch().iter()).for_each(|puzzle| puzzles.push(puzzle));
        }
    }
    let puzzles = puzzles.as_batch();
    for (puzzles, sought) in [(puzzles, 2), (puzzles, 150), (puzzles.slice(0..4), 3000)] {
        let limits = Limits::new(sought);
        let dlx = solve_batch(&solver_dlx::engines()[0], puzzles, &limits);
        let counts = |all: &[Outcome]| Vec::from_iter(all.iter().map(|it| it.solutions));
        assert_eq!(
            counts(&common_outcomes(puzzles, &limits)),
            counts(dlx.outcomes())
        );
    }
    for budget in [12, 20] {
        common_outcomes(puzzles, &Limits::new(150).with_guesses(budget));
    }
}

#[test]
fn a_trap_that_no_matching_shows_is_left_behind() {
    // Without turning to the bottom frame, this grid takes 355,464 guesses.
    let grid: Grid =
        "...5.......7...6.........................9...2.6...7........................6...."
            .parse()
            .unwrap();
    let copies = grid.cells().repeat(300);
    let outcomes = common_outcomes(
        Batch::new(Shape::CLASSIC, &copies).unwrap(),
        &Limits::default().with_guesses(3000),
    );
    assert!(
        outcomes
            .iter()
            .all(|outcome| outcome.verdict() == Verdict::Multiple)
    );
}
