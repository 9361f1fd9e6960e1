//! The trial-and-error depth and the singles, against a plain reading of their definitions.

use std::time::Duration;

use sudoku_core::{Candidates, ProblemBuf};
use sudoku_kit::{
    Generator, Puzzle, Rater, Refusal, Shape, Symbols, Verdict, expand, rate_te, shuffle, solve,
};

/// "Loki", by mith of the enjoysudoku forum: the first puzzle that was found to need depth 3.
const LOKI: &str =
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

/// Arto Inkala's "AI Escargot".
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// The candidates that a depth leaves, or `None` at a contradiction.
fn strike(houses: &[Vec<usize>], mut sets: Vec<u32>, depth: u32) -> Option<Vec<u32>> {
    loop {
        let before = sets.clone();
        for house in houses {
            for bit in (0..house.len()).map(|digit| 1 << digit) {
                if let Some(&filled) = house.iter().find(|&&cell| sets[cell] == bit) {
                    house
                        .iter()
                        .filter(|&&it| it != filled)
                        .for_each(|&it| sets[it] &= !bit);
                }
                let mut places = house.iter().filter(|&&cell| sets[cell] & bit != 0);
                if let (&only, None) = (places.next()?, places.next()) {
                    sets[only] = bit;
                }
            }
        }
        if sets.contains(&0) {
            return None;
        }
        if sets == before && depth > 0 {
            let trials = (0..sets.len()).flat_map(|cell| (0..25).map(move |it| (cell, 1 << it)));
            for (cell, bit) in trials {
                let assumed = || [&sets[..cell], &[bit], &sets[cell + 1..]].concat();
                if sets[cell] & bit != 0
                    && sets[cell] != bit
                    && strike(houses, assumed(), depth - 1).is_none()
                {
                    sets[cell] ^= bit;
                    sets = strike(houses, sets, 0)?;
                }
            }
        }
        if sets == before {
            return Some(sets);
        }
    }
}

fn plain(puzzle: &Puzzle, depth: u32) -> Vec<u32> {
    let shape = puzzle.shape();
    let houses = Vec::from_iter(shape.houses().map(|it| Vec::from_iter(shape.cells_of(it))));
    strike(&houses, puzzle.problem().candidate_sets(), depth).unwrap()
}

fn plain_depth(puzzle: &Puzzle) -> u32 {
    (0..)
        .find(|&depth| plain(puzzle, depth).iter().all(|it| it.is_power_of_two()))
        .unwrap()
}

fn generated(side: usize, count: u64) -> Vec<Puzzle> {
    let generator = Generator::new(5).shape(Shape::with_side(side).unwrap());
    generator
        .stream(0..count)
        .unwrap()
        .map(|it| it.unwrap().puzzle)
        .collect()
}

/// The puzzle's solution, with every candidate added that leaves it the only one.
fn loosest_marks(puzzle: &Puzzle) -> Puzzle {
    let (shape, solution) = (puzzle.shape(), solve(puzzle).unwrap().solution.unwrap());
    let as_puzzle = |sets: &[u32]| {
        Puzzle::new(
            ProblemBuf::from(Candidates::new(shape, sets).unwrap()),
            Symbols::Standard,
        )
    };
    let (mut sets, count) = (
        solution.problem().candidate_sets(),
        shape.cells() * shape.side(),
    );
    // A stride with no factor of the count meets every candidate, in a scattered order.
    for candidate in (0..count).map(|it| it * 77 % count) {
        let mut looser = sets.clone();
        looser[candidate / shape.side()] |= 1 << (candidate % shape.side());
        if solve(as_puzzle(&looser)).unwrap().verdict == Verdict::Unique {
            sets = looser;
        }
    }
    as_puzzle(&sets)
}

#[test]
fn depths_are_those_of_the_definition() {
    let marks = [generated(4, 20), generated(6, 3)].concat();
    let marks = Vec::from_iter(marks.iter().map(loosest_marks));
    let mut seen = [0; 3];
    // A 12x12 has more candidates than a vector has lanes.
    for puzzle in [
        generated(9, 12),
        generated(12, 2),
        marks,
        vec![ESCARGOT.parse().unwrap()],
    ]
    .concat()
    {
        let depth = rate_te(&puzzle).unwrap();
        assert_eq!(depth, plain_depth(&puzzle), "{puzzle}");
        seen[depth.min(2) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn isomorphs_share_a_published_depth() {
    assert_eq!(rate_te(LOKI), Ok(3));
    assert_eq!(rate_te(&shuffle(LOKI, 1, 7).unwrap()[0]), Ok(3));
}

#[test]
fn a_depth_that_was_cut_short_is_no_number() {
    let stopped = Rater::new().timeout(Duration::ZERO).rate_te(LOKI);
    assert!(
        matches!(stopped, Err(Refusal::DepthStopped(1..=3))),
        "{stopped:?}"
    );
    assert_eq!(rate_te([0; 16]), Err(Refusal::SeveralSolutions));
}

#[test]
fn expanding_fills_in_what_singles_do() {
    let givens = generated(9, 12);
    for puzzle in givens.iter().chain(&[loosest_marks(&generated(4, 1)[0])]) {
        let expanded = expand(puzzle).unwrap();
        assert_eq!(
            expanded.problem().candidate_sets(),
            plain(puzzle, 0),
            "{puzzle}"
        );
    }
    assert_eq!(expand("123....4........"), Err(Refusal::NoSolution));
}
