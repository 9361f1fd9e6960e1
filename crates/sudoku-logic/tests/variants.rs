//! Seeded variants of every rule: no step removes a digit of a solution.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Candidates, Grid, Limits, Meter, ProblemBuf, Rule, Rules, Shape, symbol};
use sudoku_logic::{Candidate, Grade, Technique, VariantBoard, grade_problem_up_to};
use sudoku_testkit::RuleMaker;

/// Some solution, if a short search finds one.
fn solve(problem: &ProblemBuf) -> Option<Grid> {
    let shape = problem.shape();
    let mut solver = solver_variant::engines()[0].build(shape).unwrap();
    let (mut found, limits) = (vec![0; shape.cells()], Limits::new(1).with_guesses(2000));
    let outcome = (problem.as_problem()).solve(solver.as_mut(), &limits, &mut found)?;
    (outcome.solutions > 0).then(|| Grid::new(shape, found).unwrap())
}

/// An empty grid with some rules of a kind, and one of its solutions.
fn sample(shape: Shape, kind: usize, maker: &mut RuleMaker) -> Option<(Vec<Rule>, Grid)> {
    (0..5).find_map(|_| {
        let mut list = vec![maker.any(kind)];
        let solution = solve(&variant(Grid::empty(shape).into(), None, &list))?;
        list.extend(
            [kind, kind, (7 * kind + 3) % RuleMaker::KINDS]
                .iter()
                .filter_map(|&it| maker.kept_by(it, &solution)),
        );
        // A dot or a letter changes what a negative rule means.
        let whole = variant(solution.clone().into(), None, &list);
        (whole.as_problem().check(solution.cells()).is_ok()).then_some((list, solution))
    })
}

fn variant(cells: ProblemBuf, regions: Option<Vec<Option<u8>>>, list: &[Rule]) -> ProblemBuf {
    let rules = Rules::new(cells.shape(), regions, list.to_vec()).unwrap();
    cells.with_rules(rules)
}

/// Follows the hints, and takes wrong candidates away at random wherever they run out. A step is
/// right in every solution, so the puzzle need not have just one.
fn follow(
    problem: &ProblemBuf,
    solution: &Grid,
    rng: &mut impl Rng,
    used: &mut BTreeSet<Technique>,
) {
    let (mut board, limits) = (
        VariantBoard::new(problem.as_problem()).unwrap(),
        Limits::default(),
    );
    let is_true = |it: &Candidate| solution.cells()[it.cell] == it.digit;
    while !board.is_solved() {
        let Some(step) = board.advance(&symbol, &mut Meter::new(&limits)).unwrap() else {
            for _ in 0..solution.cells().len() / 4 {
                let cell = rng.random_range(0..solution.cells().len());
                board.restrict(
                    cell,
                    rng.random::<u32>() | 1 << (solution.cells()[cell] - 1),
                );
            }
            continue;
        };
        let is_sound = step.placement.iter().all(is_true) && !step.eliminations.iter().any(is_true);
        assert!(is_sound, "{step:?} in {problem:?}");
        assert_ne!(step.placement.is_some(), !step.eliminations.is_empty());
        assert!(
            step.reason.ends_with('.') && !step.reason.contains("  "),
            "{step:?}"
        );
        used.insert(step.technique);
    }
    assert_eq!(board.cells(), solution.cells());
}

#[test]
fn no_step_removes_a_digit_of_a_solution_under_any_rule() {
    let (mut rng, mut kinds) = (ChaCha8Rng::seed_from_u64(1), BTreeSet::new());
    let mut used = BTreeSet::new();
    for (side, stride) in [(4, 1), (5, 1), (6, 1), (7, 2), (9, 1), (12, 9), (16, 17)] {
        let shape = Shape::for_variant(side).unwrap();
        let mut maker = RuleMaker::new(shape, 25);
        // Windoku needs boxes.
        let fits = |&kind: &usize| shape.has_boxes() || kind != 28;
        for kind in (0..RuleMaker::KINDS).step_by(stride).filter(fits) {
            if let Some((list, solution)) = sample(shape, kind, &mut maker) {
                let puzzle = variant(Grid::empty(shape).into(), None, &list);
                follow(&puzzle, &solution, &mut rng, &mut used);
                kinds.insert(kind);
            }
        }
    }
    assert_eq!(kinds.len(), RuleMaker::KINDS);
    assert!(used.contains(&Technique::RequiredDigit) && used.contains(&Technique::XyChain));
}

/// A killer with cages of up to four cells. Every second one is a jigsaw.
fn killer(shape: Shape, seed: u64) -> (ProblemBuf, Grid) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let solution = sudoku_testkit::PuzzleMaker::new(shape, seed).solution();
    let (digits, mut edges) = (solution.cells(), shape.edges());
    edges.shuffle(&mut rng);
    let mut cages = Vec::from_iter((0..shape.cells()).map(|it| vec![it]));
    for edge in edges {
        let [a, b] = edge.map(|cell| cages.iter().position(|it| it.contains(&cell)).unwrap());
        let joined = [&cages[a][..], &cages[b]].concat();
        let distinct = BTreeSet::from_iter(joined.iter().map(|&it| digits[it]));
        if distinct.len() == joined.len() && joined.len() <= 2 + seed as usize % 3 {
            cages[a] = joined;
            cages.swap_remove(b);
        }
    }
    let cage = |cells: Vec<usize>| {
        let sum = Some(cells.iter().map(|&it| u32::from(digits[it])).sum());
        Rule::Cage { cells, sum }
    };
    // Two cells with one digit can trade regions.
    let mut regions = Vec::from_iter((0..shape.cells()).map(|it| Some(shape.box_of(it) as u8)));
    for _ in 0..3 * shape.side() {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..shape.cells()));
        if digits[a] == digits[b] {
            regions.swap(a, b);
        }
    }
    let list = Vec::from_iter(cages.into_iter().map(cage));
    let puzzle = variant(
        Grid::empty(shape).into(),
        (seed % 2 == 1).then_some(regions),
        &list,
    );
    (puzzle, solution)
}

#[test]
fn killers_and_jigsaws_use_every_technique_of_variants_soundly() {
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(2), BTreeSet::new());
    let mut grades = BTreeSet::new();
    for seed in 0..60 {
        let (puzzle, solution) = killer(Shape::CLASSIC, seed);
        follow(&puzzle, &solution, &mut rng, &mut used);
        let grade = grade_problem_up_to(puzzle.as_problem(), Grade::Extreme).unwrap();
        for &ceiling in Grade::ALL {
            let expected = (grade <= ceiling).then_some(grade);
            assert_eq!(grade_problem_up_to(puzzle.as_problem(), ceiling), expected);
        }
        grades.insert(grade);
    }
    use Technique::*;
    let of_variants = [
        CageSets,
        InnieOrOutie,
        CageWithCandidates,
        RequiredDigit,
        InniesAndOuties,
        LargeInniesAndOuties,
        Leftovers,
        ConfinedDigit,
    ];
    assert!(used.is_superset(&of_variants.into()), "{used:?}");
    assert!(grades.len() >= 3, "{grades:?}");
}

#[test]
fn a_grid_that_breaks_a_rule_gets_no_grade() {
    let (puzzle, solution) = killer(Shape::CLASSIC, 0);
    let sets = Vec::from_iter(solution.as_puzzle().candidate_sets());
    let marks = ProblemBuf::from(Candidates::new(solution.shape(), &sets).unwrap());
    let mut list = puzzle.as_problem().rules().unwrap().list().to_vec();
    let grade = |list: &[Rule]| {
        grade_problem_up_to(
            variant(marks.clone(), None, list).as_problem(),
            Grade::Expert,
        )
    };
    assert_eq!(grade(&list), Some(Grade::Easy));
    list.extend([Rule::Odd(0), Rule::Even(0)]);
    assert_eq!(grade(&list), None);
}
