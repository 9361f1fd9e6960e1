//! Problems with pencil marks, regions and cages.

use sudoku_core::{Candidates, Feature, Grid, Groups, HasRules, ProblemBuf, Rule, Rules, Shape};

const CLASSIC: &str = "1234341221434321";
/// A Latin square whose boxes repeat digits.
const LATIN: &str = "1234234134124123";

fn variant(regions: Option<&str>, cages: &[(&[usize], Option<u32>)]) -> ProblemBuf {
    let shape = Shape::new(2, 2).unwrap();
    let regions = regions.map(|text| text.bytes().map(|it| Some(it - b'a')).collect());
    let cage = |&(cells, sum): &(&[usize], _)| {
        let cells = cells.to_vec();
        Rule::Cage { cells, sum }
    };
    let rules = Rules::new(shape, regions, cages.iter().map(cage).collect());
    ProblemBuf::from(Grid::empty(shape)).with_rules(rules.unwrap())
}

fn flaw(problem: &ProblemBuf, grid: &str) -> Option<String> {
    let grid: Grid = grid.parse().unwrap();
    Some(problem.as_problem().check(grid.cells()).err()?.to_string())
}

#[test]
fn a_solution_lies_within_the_marks() {
    let mut sets = [0b1111; 16];
    sets[5] = 0b0110;
    let marks = Candidates::new(Shape::new(2, 2).unwrap(), &sets).unwrap();
    assert_eq!(flaw(&marks.into(), "1234432121433412"), None);
    assert_eq!(
        flaw(&marks.into(), CLASSIC).unwrap(),
        "r2c2 holds 4, which is not among its pencil marks"
    );
}

#[test]
fn a_cage_has_its_sum_and_no_repeat() {
    let flaw = |cells, sum| flaw(&variant(None, &[(cells, sum)]), CLASSIC);
    assert_eq!(flaw(&[1, 2, 6], Some(6)), None);
    assert_eq!(
        flaw(&[1, 2, 6], Some(7)).unwrap(),
        "the 7 cage at r1c2 adds up to 6, expected 7"
    );
    assert_eq!(
        flaw(&[1, 2, 6, 7], None).unwrap(),
        "duplicate 2 in the cage at r1c2 (r1c2, r2c4)"
    );
}

#[test]
fn regions_replace_the_boxes() {
    let (rows, bent) = ("aaaabbbbccccdddd", "aaababbbccccdddd");
    assert_eq!(flaw(&variant(Some(rows), &[]), LATIN), None);
    assert_eq!(
        flaw(&variant(Some(bent), &[]), LATIN).unwrap(),
        "duplicate 2 in the region at r1c1 (r1c2, r2c1)"
    );
    assert_eq!(
        flaw(&variant(None, &[(&[0], None)]), LATIN).unwrap(),
        "duplicate 2 in box 1 (r1c2, r2c1)"
    );
}

#[test]
fn only_a_problem_without_rules_is_classic() {
    assert!(variant(None, &[]).as_problem().classic().is_ok());
    let both = variant(Some("aaaabbbbccccdddd"), &[(&[0], None), (&[1], None)]);
    let refusal = both.as_problem().classic().unwrap_err();
    assert_eq!(refusal, HasRules(vec!["jigsaw", "killer"]));
    assert_eq!(both.as_problem().needs(), Some(Feature::Rules));
}

#[test]
fn rules_that_do_not_fit_are_named() {
    let shape = Shape::new(2, 2).unwrap();
    let message = |regions, cells: &[usize]| {
        let (cells, sum) = (cells.to_vec(), None);
        let rules = Rules::new(shape, regions, vec![Rule::Cage { cells, sum }]);
        rules.unwrap_err().to_string()
    };
    assert_eq!(message(None, &[]), "cage 1 has no cell");
    assert_eq!(message(None, &[16]), "cage 1 has a cell off the 4x4 grid");
    assert!(message(None, &[5, 0, 5]).starts_with("cage 1 has r2c2 twice"));
    assert_eq!(
        message(Some(vec![Some(0); 15]), &[0]),
        "the regions cover 15 cells, expected 16"
    );
    let mut regions: Vec<_> = (0..16).map(|cell| Some(cell / 4)).collect();
    regions[15] = Some(9);
    assert_eq!(
        message(Some(regions), &[0]),
        "the region at r4c1 has 3 cells, expected 4"
    );
}

/// These are the windows of ISS, whose `Windoku` must mean the same here.
#[test]
fn no_window_touches_the_edge() {
    for (shape, corners) in [
        ("2x2", &[5][..]),
        ("2x3", &[7]),
        ("2x4", &[9, 33]),
        ("3x3", &[10, 14, 46, 50]),
        ("3x4", &[13, 18, 61, 66]),
    ] {
        let rules = Rules::new(shape.parse().unwrap(), None, Vec::new()).unwrap();
        let windows = rules.groups(Groups::Windoku);
        assert_eq!(Vec::from_iter(windows.iter().map(|it| it[0])), corners);
    }
}
