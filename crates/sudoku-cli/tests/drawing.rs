//! The drawing of every kind of rule, and the rules that a grid breaks.

use std::collections::HashSet;

use sudoku_core::{Grid, ProblemBuf, Rule, Rules, Shape};
use sudoku_kit::{Puzzle, Symbols, Target, convert, draw};
use sudoku_testkit::{PuzzleMaker, RuleMaker};

fn with_rule(grid: Grid, rule: &Rule) -> Puzzle {
    let rules = Rules::new(grid.shape(), None, vec![rule.clone()]).unwrap();
    Puzzle::new(ProblemBuf::from(grid).with_rules(rules), Symbols::Standard)
}

#[test]
fn every_rule_has_a_sentence_and_a_picture_unless_it_is_global() {
    for shape in ["2x2", "2x3", "3x3", "4x4"].map(|it| it.parse::<Shape>().unwrap()) {
        let plain = draw(Puzzle::new(Grid::empty(shape), Symbols::Standard)).unwrap();
        let mut maker = RuleMaker::new(shape, 1);
        for kind in (0..RuleMaker::KINDS).flat_map(|it| [it; 5]) {
            let rule = maker.any(kind);
            let drawing = draw(with_rule(Grid::empty(shape), &rule)).unwrap();
            let said = drawing.sentences().iter().skip(1);
            assert!(
                said.filter(|it| !it.contains("counts as")).count() > 0,
                "{rule:?}"
            );
            assert!(rule.cells().is_empty() || drawing.picture() != plain.picture());
            let file = drawing.to_string();
            assert!(!file.contains(['\n', '&']), "{rule:?}");
            assert_eq!(file.matches('<').count(), file.matches('>').count());
        }
    }
}

#[test]
fn kinds_of_line_differ_without_their_colours() {
    let lines = "Thermo Whisper~5 Renban Palindrome RegionSumLine Between Modular~3 Entropic Zipper \
                 Lockout~4 DoubleArrow SumLine~10 Arrow";
    let mut seen = HashSet::new();
    for line in lines.split(' ') {
        let svg = draw(format!(".{line}~R1C1~R1C2~R1C3")).unwrap().picture();
        let uncoloured = svg.split('#').filter_map(|it| Some(it.split_once('"')?.1));
        assert!(seen.insert(String::from_iter(uncoloured)), "{line}");
    }
}

#[test]
fn dots_and_missing_dots_keep_their_look_through_iss_text() {
    let file = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],
        "negative":["ratio"],"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]}"#;
    let text = convert(file, Target::Iss).unwrap();
    assert!(text.contains(".Pair~"));
    let said = draw(&text).unwrap().sentences().join(" ");
    assert!(
        said.contains("have no dot never hold digits in the ratio 1 to 3."),
        "{said}"
    );
    assert_eq!(draw(&text).unwrap(), draw(file).unwrap());
}

#[test]
fn a_grid_has_breaches_just_if_it_is_no_solution_and_a_part_of_a_solution_has_none() {
    let shape = Shape::CLASSIC;
    let (solution, mut maker) = (
        PuzzleMaker::new(shape, 2).solution(),
        RuleMaker::new(shape, 2),
    );
    for kind in 0..RuleMaker::KINDS {
        for rule in [Some(maker.any(kind)), maker.kept_by(kind, &solution)]
            .iter()
            .flatten()
        {
            let full = with_rule(solution.clone(), rule);
            let is_kept = full.problem().check(solution.cells()).is_ok();
            assert_eq!(full.breaches().is_empty(), is_kept, "{rule:?}");
            let mut part = solution.clone();
            (0..81).step_by(2).for_each(|cell| part.set(cell, 0));
            assert!(
                !is_kept || with_rule(part, rule).breaches().is_empty(),
                "{rule:?}"
            );
        }
    }
    let puzzle: Puzzle = ".AntiKing.Cage~6~R5C1~R5C2~R5C3.~R5C1_4~R3C3_7~R4C4_7"
        .parse()
        .unwrap();
    let found = Vec::from_iter(puzzle.breaches().into_iter().map(|it| (it.text, it.cells)));
    let expected = [
        (
            "A king's move from r3c3 repeats 7.".to_owned(),
            vec![20, 30],
        ),
        ("The 6 cage at r5c1 is broken.".to_owned(), vec![36]),
    ];
    assert_eq!(found, expected);
}
