//! The ladder against the reference's ratings, and properties of its steps on seeded puzzles.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use sudoku_core::{Grid, Isomorph, Limits, Meter, Shape, symbol};

use super::chains::{Chains, Context, Level, Wanted};
use super::found::Found;
use super::{Chain, Ladder, Link, Rule, Score, Step, Technique, Unrated};
use super::{aligned_pair, aligned_triple, bug, unique_loop};
use crate::bitboard::Bitboard;
use crate::properties::{SAMPLES, Sample};
use crate::{Board, Candidate, bits};

/// Arto Inkala's "Everest", which needs nested chains.
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Each puzzle of `ratings.txt`, and its ER/EP/ED.
fn rated() -> impl Iterator<Item = (Grid, &'static str)> {
    let lines = include_str!("ratings.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    lines.map(|line| (line[..81].parse().unwrap(), &line[82..]))
}

fn solved(puzzle: Grid) -> Sample {
    let mut solver = solver_constraint::engines()[0]
        .build(Shape::CLASSIC)
        .unwrap();
    let mut cells = vec![0; 81];
    assert_eq!(
        solver
            .solve(puzzle.as_puzzle(), &Limits::default(), &mut cells)
            .solutions,
        1
    );
    let solution = Grid::new(Shape::CLASSIC, cells).unwrap();
    Sample { puzzle, solution }
}

/// Random minimal puzzles, then puzzles for the rare techniques and a seeded isomorph of each.
fn samples() -> Vec<Sample> {
    let random = SAMPLES
        .iter()
        .filter(|it| it.puzzle.shape() == Shape::CLASSIC)
        .cloned();
    let rare = rated().zip(0..).flat_map(|((puzzle, _), seed)| {
        [
            Isomorph::random(Shape::CLASSIC, seed, 0).apply(puzzle.as_puzzle()),
            puzzle,
        ]
    });
    random
        .chain(rare.chain([EVEREST.parse().unwrap()]).map(solved))
        .collect()
}

/// Visits each step to the solution, with the position before it.
fn walk(puzzle: &Grid, mut visit: impl FnMut(&Board, Step)) {
    let (mut ladder, mut board) = (Ladder::default(), Board::new(puzzle.as_puzzle()));
    while !board.is_solved() {
        let before = board.clone();
        let step = ladder.advance(&mut board, Some(&symbol), &Limits::default());
        visit(&before, step.unwrap().expect("logic does not run out"));
    }
}

fn rate(puzzle: &Grid, ceiling: Score, limits: &Limits) -> Result<super::Rating, Unrated> {
    Ladder::default().rate(Board::new(puzzle.as_puzzle()), ceiling, limits)
}

#[track_caller]
fn assert_sound(sample: &Sample, placements: &[Candidate], eliminations: &[Candidate]) {
    let is_true = |it: &Candidate| sample.solution.cells()[it.cell] == it.digit;
    assert!(placements.len() + eliminations.len() > 0);
    assert!(
        placements.iter().all(is_true) && !eliminations.iter().any(is_true),
        "{}: {placements:?}, {eliminations:?}",
        sample.puzzle
    );
}

#[test]
fn ratings_are_the_references() {
    for (puzzle, expected) in rated() {
        let rating = rate(&puzzle, Score::MAX, &Limits::default()).unwrap();
        assert_eq!(
            format!("{}/{}/{}", rating.er, rating.ep, rating.ed),
            expected,
            "{puzzle}"
        );
    }
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let mut used = BTreeSet::new();
    for sample in samples() {
        walk(&sample.puzzle, |board, step| {
            assert_sound(&sample, step.placement.as_slice(), &step.eliminations);
            assert_eq!(
                step.reason.contains("one solution"),
                step.technique.assumes_unique()
            );
            step.chains
                .iter()
                .for_each(|chain| assert_follows(board, chain));
            used.insert(step.technique);
            if step.score >= Score(45) {
                // The rare patterns are seldom the easiest step, so try each in every hard position.
                let finders = [
                    unique_loop::find,
                    bug::find,
                    aligned_pair::find,
                    aligned_triple::find,
                ];
                let grid = Bitboard::new(board).unwrap();
                for found in finders.iter().filter_map(|find| find(&grid)) {
                    assert_sound(&sample, &found.placements, &found.eliminations);
                }
            }
        });
    }
    // A direct pointing always comes before a direct claiming. A hidden quad is too rare for any
    // sample, and its finder has a test of its own.
    used.extend([Technique::DirectClaiming, Technique::HiddenQuad]);
    assert_eq!(Vec::from_iter(used), Technique::ALL);
}

/// Checks each link as a player would, from the position and the links that it names.
fn assert_follows(board: &Board, chain: &Chain) {
    let has = |it: Candidate| board.candidates(it.cell) & bits::only(it.digit) != 0;
    for (index, link) in chain.iter().enumerate() {
        assert!(has(link.candidate) && link.parents.iter().all(|&parent| parent < index));
        assert_eq!(link.rule == Rule::Assumption, index == 0);
        let parents: Vec<&Link> = link.parents.iter().map(|&parent| &chain[parent]).collect();
        let Candidate { cell, digit } = link.candidate;
        let mut rivals: Vec<Candidate> = match link.rule {
            Rule::Cell => (1..=9).map(|digit| Candidate { cell, digit }).collect(),
            Rule::House(house) => (Shape::CLASSIC.cells_of(house))
                .map(|cell| Candidate { cell, digit })
                .collect(),
            _ => {
                // An inner chain may take for granted only what the link's parents removed.
                let mut reduced = board.clone();
                parents.iter().for_each(|it| {
                    reduced.restrict(it.candidate.cell, !bits::only(it.candidate.digit))
                });
                assert!(parents.iter().all(|parent| !parent.is_on));
                link.chains
                    .iter()
                    .for_each(|inner| assert_follows(&reduced, inner));
                continue;
            }
        };
        assert!(rivals.contains(&link.candidate), "{link:?}");
        rivals.retain(|&rival| rival != link.candidate && has(rival));
        let is_given = |rival: &Candidate| {
            parents
                .iter()
                .any(|it| it.candidate == *rival && it.is_on != link.is_on)
        };
        match link.is_on {
            true => assert!(rivals.iter().all(is_given), "{link:?}"),
            false => assert!(rivals.iter().any(is_given), "{link:?}"),
        }
    }
}

#[test]
fn the_deepest_levels_are_sound() {
    // Few puzzles need them, so they are tried on a small position that needs an easier chain.
    let mut positions = Vec::new();
    for (puzzle, _) in rated() {
        walk(&puzzle, |board, step| {
            if step.technique == Technique::ForcingChain {
                positions.push((board.clone(), puzzle.clone()));
            }
        });
    }
    let blanks = |board: &Board| board.cells().iter().filter(|&&digit| digit == 0).count();
    let (board, puzzle) = positions
        .into_iter()
        .min_by_key(|it| blanks(&it.0))
        .unwrap();
    let (sample, limits) = (solved(puzzle), Limits::default());
    let (grid, mut meter) = (Bitboard::new(&board).unwrap(), Meter::new(&limits));
    for level in [Level::NestedDynamic, Level::NestedPlus, Level::NestedTwice] {
        let context = &mut Context::new(&board, &mut meter);
        let found = Chains::default().find(&grid, level, Wanted::All, context);
        let Found {
            placements,
            eliminations,
            ..
        } = found.unwrap().unwrap().into();
        assert_sound(&sample, &placements, &eliminations);
    }
}

#[test]
fn the_path_of_hints_agrees_with_the_rating() {
    for (puzzle, _) in rated() {
        let mut scores = Vec::new();
        walk(&puzzle, |_, step| scores.push(step.score));
        let rating = rate(&puzzle, Score::MAX, &Limits::default()).unwrap();
        assert_eq!(
            (scores[0], scores.iter().max()),
            (rating.ed, Some(&rating.er))
        );
    }
}

#[test]
fn a_ceiling_hides_only_the_ratings_above_it() {
    for (puzzle, _) in rated() {
        let limits = &Limits::default();
        let rating = rate(&puzzle, Score::MAX, limits).unwrap();
        let below = Score(rating.er.0 - 1);
        assert_eq!(rate(&puzzle, rating.er, limits), Ok(rating));
        assert_eq!(
            rate(&puzzle, below, limits),
            Err(Unrated::AboveCeiling(below))
        );
    }
}

#[test]
fn a_time_out_or_a_cancel_flag_stops_it_with_a_lower_bound() {
    let puzzle = EVEREST.parse().unwrap();
    let er = rate(&puzzle, Score::MAX, &Limits::default()).unwrap().er;
    for limits in [
        Limits::default().with_timeout(Duration::ZERO),
        Limits::default().with_cancel(Arc::new(true.into())),
    ] {
        let stopped = rate(&puzzle, Score::MAX, &limits);
        assert!(matches!(stopped, Err(Unrated::Stopped(least)) if least > Score(70) && least < er));
    }
}

/// Four cells of this grid can trade two digits, so no technique can fill them.
#[test]
fn a_position_that_no_technique_finishes_gets_no_number() {
    let stuck = "81.75.64994.68.175675491283154237896369845721287169534521974368438526917796318452";
    let rate = |ceiling| rate(&stuck.parse().unwrap(), ceiling, &Limits::default());
    assert_eq!(rate(Score::MAX), Err(Unrated::BeyondLadder));
    assert_eq!(rate(Score(90)), Err(Unrated::AboveCeiling(Score(90))));
}

#[test]
fn other_shapes_get_no_number() {
    let small: Grid = "1.....2..3.....4".parse().unwrap();
    assert_eq!(
        rate(&small, Score::MAX, &Limits::default()),
        Err(Unrated::Shape(small.shape()))
    );
}
