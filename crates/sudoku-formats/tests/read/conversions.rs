//! What is written in a variant's format reads back with the same solutions.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sudoku_core::{
    Candidates, Groups, Indexing, Line, Mark, Negative, Outside, Problem, Rule, Rules,
};
use sudoku_formats::{drawn_marks, fpuzzles_link, iss_text, sudokupad_link};

use super::*;

struct Dice(TestRng);

impl Dice {
    fn new() -> Dice {
        Dice(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn shuffled(&mut self, length: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..length);
        (1..length).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }

    /// Rows and columns with no repeat. Nor have the boxes, if there are any.
    fn grid(&mut self, shape: Shape, has_boxes: bool) -> Vec<u8> {
        let (base, side) = (pattern(shape, usize::MAX), shape.side());
        let mut lines = |size: usize| {
            let size = if has_boxes { size } else { side };
            let bands = self.shuffled(side / size).into_iter();
            Vec::from_iter(bands.flat_map(|band| {
                self.shuffled(size)
                    .into_iter()
                    .map(move |it| band * size + it)
            }))
        };
        let (rows, columns) = (lines(shape.box_rows()), lines(shape.box_columns()));
        let digits = self.shuffled(side);
        let digit = |cell: usize| base.cells()[rows[cell / side] * side + columns[cell % side]];
        (0..shape.cells())
            .map(|cell| digits[usize::from(digit(cell)) - 1] as u8 + 1)
            .collect()
    }

    /// One rule of every kind, small enough for some grids to keep it.
    fn every_rule(&mut self, shape: Shape) -> Vec<Rule> {
        let (side, order) = (shape.side(), self.shuffled(shape.cells()));
        let (two, three, four) = (
            order[..2].to_vec(),
            order[..3].to_vec(),
            order[..4].to_vec(),
        );
        let mut edge = shape.edges()[self.below(2 * side * (side - 1))];
        edge.rotate_left(self.below(2));
        let mut rules = vec![
            Rule::Cage {
                cells: two.clone(),
                sum: Some(side as u32 + 1),
            },
            Rule::Cage {
                cells: three.clone(),
                sum: None,
            },
            Rule::Arrow {
                bulb: vec![order[2]],
                shaft: two.clone(),
            },
            Rule::Arrow {
                bulb: two.clone(),
                shaft: order[2..7].to_vec(),
            },
            Rule::AllDifferent(three.clone()),
            Rule::NonConsecutive,
            Rule::Contains {
                cells: vec![1, 2, side + 2, side + 1],
                digits: vec![1, 2],
                is_exact: false,
            },
            Rule::Contains {
                cells: four.clone(),
                digits: vec![2],
                is_exact: self.below(2) == 0,
            },
            Rule::Odd(order[0]),
            Rule::Even(order[0]),
            Rule::Sum {
                terms: vec![(order[0], 2), (order[1], -1)],
                total: 1,
            },
            Rule::EqualSums(vec![two.clone(), order[2..4].to_vec()]),
            Rule::Greater(edge),
            Rule::Maximum(edge.into()),
            Rule::Minimum(two.clone()),
            Rule::Clone([vec![order[0]], vec![order[1]]]),
            Rule::SameDigits(vec![two.clone(), order[2..4].to_vec()]),
            Rule::SameDigits(vec![vec![order[0]], vec![order[1]]]),
            Rule::CountingCircles(three.clone()),
        ];
        for is_for_all in [false, true] {
            let table = Vec::from_iter(
                (0..side).map(|_| (self.0.next_u32() | self.0.next_u32()) & shape.all_digits()),
            );
            rules.push(Rule::Pairs {
                cells: three.clone(),
                table,
                is_for_all,
            });
        }
        let marks = [
            Mark::Difference(1),
            Mark::Difference(2),
            Mark::Ratio(2),
            Mark::Ratio(3),
            Mark::X,
            Mark::V,
        ];
        rules.extend(marks.map(|mark| Rule::Edge(mark, edge)));
        rules.extend([Negative::Difference, Negative::Ratio, Negative::Xv].map(Rule::Negative));
        let lines = [
            Line::Thermo,
            Line::SlowThermo,
            Line::Whisper(2),
            Line::Renban,
            Line::Palindrome,
            Line::RegionSum,
            Line::Between,
            Line::Modular(2),
            Line::Modular(3),
            Line::Entropic,
            Line::Zipper,
            Line::Lockout(1),
            Line::Lockout(side as u8 / 2),
            Line::DoubleArrow,
            Line::Sum(7),
            Line::SumLoop(4),
            Line::Nabner,
        ];
        rules.extend(lines.map(|line| Rule::Line(line, three.clone())));
        let groups = [
            Groups::RisingDiagonal,
            Groups::FallingDiagonal,
            Groups::Windoku,
            Groups::Disjoint,
            Groups::AntiKnight,
            Groups::AntiKing,
        ];
        rules.extend(groups.map(Rule::Groups));
        rules.extend(
            [Indexing::Column, Indexing::Row, Indexing::Box]
                .map(|it| Rule::Indexing(it, edge.into())),
        );
        for kind in [
            Outside::LittleKiller,
            Outside::Sandwich,
            Outside::Skyscraper,
            Outside::XSum,
            Outside::NumberedRoom,
        ] {
            let signs = [0, 0].map(|_| [-1, 1][self.below(2)]);
            let step = if kind == Outside::LittleKiller {
                signs
            } else {
                [[signs[0], 0], [0, signs[0]]][self.below(2)]
            };
            let start = shape.ray(order[0], step.map(|it| -it)).pop().unwrap();
            rules.push(Rule::Outside {
                kind,
                value: 3,
                cells: shape.ray(start, step),
            });
        }
        rules
    }
}

fn read_back(text: &str) -> ProblemBuf {
    let mut records = BorrowedReader::new(text.as_bytes(), "in", &ReadOptions::default());
    let found = records.next().unwrap().unwrap().content;
    assert!(records.next().is_none(), "{text}");
    found.unwrap_or_else(|bad| panic!("{text}: {}", bad.cause))
}

fn written(problem: Problem<'_>) -> Vec<String> {
    let links = [fpuzzles_link(problem, None), sudokupad_link(problem, None)];
    links
        .into_iter()
        .flatten()
        .chain([iss_text(problem)])
        .collect()
}

#[test]
fn every_rule_keeps_its_solutions() {
    let (mut dice, mut kept, mut links) = (Dice::new(), Vec::new(), 0);
    let shapes = [(2, 2), (2, 2), (2, 2), (2, 3), (3, 2), (3, 3), (2, 5)]
        .map(|it| Shape::new(it.0, it.1).unwrap());
    for (round, shape) in shapes.into_iter().chain(Shape::for_variant(5)).enumerate() {
        let regions = (round == 1).then(|| vec![None; shape.cells()]);
        let regions =
            regions.or((round == 2).then(|| b"0001201122312333".map(|it| Some(it - b'0')).into()));
        let grids = Vec::from_iter((0..60).map(|_| dice.grid(shape, regions.is_none())));
        for rule in dice.every_rule(shape) {
            let Ok(rules) = Rules::new(shape, regions.clone(), vec![rule.clone()]) else {
                continue;
            };
            let puzzle = ProblemBuf::from(Grid::empty(shape)).with_rules(rules);
            let verdicts = |it: &ProblemBuf| {
                Vec::from_iter(grids.iter().map(|grid| it.as_problem().check(grid).is_ok()))
            };
            let expected = verdicts(&puzzle);
            kept.extend(expected.contains(&true).then_some(rule.name()));
            for text in written(puzzle.as_problem()) {
                links += usize::from(text.starts_with("https"));
                assert_eq!(verdicts(&read_back(&text)), expected, "{rule:?} as {text}");
            }
        }
    }
    kept.sort_unstable();
    kept.dedup();
    assert!(kept.len() >= 34 && links > 600, "{kept:?} {links}");
}

#[test]
fn a_negative_spares_the_edges_that_bear_a_mark() {
    let (mut dice, shape) = (Dice::new(), Shape::new(2, 3).unwrap());
    let usual = [Mark::Difference(1), Mark::Ratio(2), Mark::X, Mark::V];
    for round in 0..12 {
        let grid = dice.grid(shape, true);
        let marks = usual
            .into_iter()
            .chain((round % 2 == 1).then_some(Mark::Ratio(3)));
        let holds =
            |mark: Mark, edge: [usize; 2]| mark.relates(grid[edge[0]].into(), grid[edge[1]].into());
        let edges = |mark| {
            shape
                .edges()
                .into_iter()
                .filter(move |&it| holds(mark, it))
                .map(move |it| Rule::Edge(mark, it))
        };
        let negatives = [Negative::Xv, Negative::Ratio, Negative::Difference].map(Rule::Negative);
        let all = Vec::from_iter(
            negatives
                .into_iter()
                .skip(round % 3)
                .chain(marks.flat_map(edges)),
        );
        for left_out in [all.len(), 3, all.len() / 2, all.len() - 1] {
            let list = all
                .iter()
                .enumerate()
                .filter(|it| it.0 != left_out)
                .map(|it| it.1.clone());
            let puzzle = ProblemBuf::from(Grid::empty(shape))
                .with_rules(Rules::new(shape, None, list.collect()).unwrap());
            let is_kept = puzzle.as_problem().check(&grid).is_ok();
            assert!(is_kept || left_out < all.len());
            for text in written(puzzle.as_problem()) {
                assert_eq!(
                    read_back(&text).as_problem().check(&grid).is_ok(),
                    is_kept,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn givens_and_marks_read_back_in_every_shape() {
    let mut dice = Dice::new();
    for shape in ["2x2", "3x2", "2x3", "3x3", "3x4", "4x4"].map(|it| it.parse::<Shape>().unwrap()) {
        let mut set = |digit| {
            1 << dice.below(shape.side()) | [digit, digit, shape.all_digits()][dice.below(3)]
        };
        let sets = Vec::from_iter(
            pattern(shape, usize::MAX)
                .as_puzzle()
                .candidate_sets()
                .map(&mut set),
        );
        let marks = Candidates::new(shape, &sets).unwrap();
        assert_eq!(
            read_back(&drawn_marks(marks, None, Symbols::Standard)),
            marks.into()
        );
        for puzzle in [ProblemBuf::from(pattern(shape, 3)), marks.into()] {
            for text in written(puzzle.as_problem()) {
                assert_eq!(read_back(&text), puzzle, "{text}");
            }
        }
    }
}
