//! Generated and minimized variants, against `sat` and against a plain reading of their drawings.
#![cfg(feature = "sat")]

use std::collections::BTreeSet;

use sudoku_kit::RuleKind::{
    AntiKing, AntiKnight, Arrow, Diagonal, Jigsaw, Killer, Kropki, NonConsecutive, Renban, Thermo,
    Whisper, Xv,
};
use sudoku_kit::{
    Generated, Generator, Grade, Minimality, ProblemBuf, Puzzle, Rule, RuleKind, Rules, Shape,
    SolutionCount, Solver, Symbols, Symmetry, Verdict, minimize, rate, spare_clues,
};

fn generator(side: usize, kinds: &[RuleKind]) -> Generator {
    let shape = Shape::for_variant(side).unwrap();
    Generator::new(3).shape(shape).rules(kinds)
}

fn rules(puzzle: &Puzzle) -> &Rules {
    puzzle.problem().rules().unwrap()
}

/// `sat` shares nothing with the generator, but is slow on the sums and the sparsest grids of a 9x9.
fn verdict(puzzle: &Puzzle) -> Verdict {
    let has_sums = |name: &&str| ["killer", "arrow", "sandwich"].contains(name);
    let names = puzzle
        .problem()
        .rules()
        .map(Rules::names)
        .unwrap_or_default();
    let is_slow = puzzle.shape().side() > 6 && (names.len() > 1 || names.iter().any(has_sums));
    let solver = Solver::new().engine(if is_slow { "variant" } else { "sat" });
    solver.unwrap().solve(puzzle).unwrap().verdict
}

fn without(puzzle: &Puzzle, kind: RuleKind) -> Puzzle {
    let (shape, mut list) = (puzzle.shape(), rules(puzzle).list().to_vec());
    list.retain(|rule| rule.name() != kind.name());
    let regions = match kind == Jigsaw {
        true => Some(vec![None; shape.cells()]),
        false => rules(puzzle).regions().map(<[_]>::to_vec),
    };
    let givens = ProblemBuf::from(puzzle.problem().ignoring_rules().givens.to_grid());
    let rules = Rules::new(shape, regions, list).unwrap();
    Puzzle::new(givens.with_rules(rules), Symbols::Standard)
}

fn is_connected(shape: Shape, cells: &[usize]) -> bool {
    let mut reached = vec![cells[0]];
    while let Some(&next) = (cells.iter())
        .find(|&it| !reached.contains(it) && reached.iter().any(|at| shape.are_adjacent(*at, *it)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

fn cells_of(puzzle: &Puzzle, is_wanted: fn(&Rule) -> bool) -> Vec<Vec<usize>> {
    let list = rules(puzzle).list().iter();
    list.filter(|it| is_wanted(it)).map(Rule::cells).collect()
}

fn cages(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    cells_of(puzzle, |it| matches!(it, Rule::Cage { .. }))
}

fn lines(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    cells_of(puzzle, |it| {
        matches!(it, Rule::Line(..) | Rule::Arrow { .. })
    })
}

fn assert_looks_published(puzzle: &Puzzle) {
    let (shape, cages) = (puzzle.shape(), cages(puzzle));
    if !cages.is_empty() {
        let mut covered = cages.concat();
        covered.sort_unstable();
        assert_eq!(covered, Vec::from_iter(0..shape.cells()), "{puzzle}");
        assert!(cages.iter().all(|it| is_connected(shape, it)), "{puzzle}");
        let usual = cages.iter().filter(|it| (2..=5).contains(&it.len()));
        assert!(4 * usual.count() >= 3 * cages.len(), "{puzzle}");
        assert_eq!(puzzle.clue_count(), 0, "{puzzle}");
    }
    for region in rules(puzzle)
        .regions()
        .iter()
        .flat_map(|_| rules(puzzle).region_cells())
    {
        let spread = |line: fn(Shape, usize) -> usize| {
            BTreeSet::from_iter(region.iter().map(|&it| line(shape, it))).len()
        };
        assert!(is_connected(shape, &region), "{puzzle}");
        assert!(
            spread(Shape::row_of) * spread(Shape::column_of) > region.len(),
            "{puzzle}"
        );
    }
    // Two strokes that cross, or a dot on a stroke, have the same middle.
    let (lines, mut middles) = (lines(puzzle), BTreeSet::new());
    let dots = cells_of(puzzle, |it| matches!(it, Rule::Edge(..)));
    for pair in lines.iter().chain(&dots).flat_map(|it| it.windows(2)) {
        let [rows, columns] =
            [Shape::row_of, Shape::column_of].map(|it| [it(shape, pair[0]), it(shape, pair[1])]);
        assert!(rows[0].abs_diff(rows[1]) <= 1 && columns[0].abs_diff(columns[1]) <= 1);
        assert!(
            middles.insert([rows[0] + rows[1], columns[0] + columns[1]]),
            "{puzzle}"
        );
    }
    assert_eq!(
        BTreeSet::from_iter(lines.concat()).len(),
        lines.concat().len(),
        "{puzzle}"
    );
    assert!(lines.iter().all(|it| it.len() >= 3), "{puzzle}");
}

/// Makes some puzzles, and checks all that each must be, as it reads back from its text.
fn checked(generator: &Generator, kinds: &[RuleKind], count: u64) -> Vec<Generated> {
    let mut all = generator.generate(count).unwrap();
    for made in &mut all {
        made.puzzle = made.puzzle.to_string().parse().unwrap();
        let puzzle = &made.puzzle;
        assert_eq!(
            puzzle
                .problem()
                .check(made.solution.as_ref().unwrap().cells()),
            Ok(())
        );
        assert_eq!(verdict(puzzle), Verdict::Unique, "{puzzle}");
        let names = BTreeSet::from_iter(kinds.iter().map(|it| it.name()));
        assert_eq!(rules(puzzle).names(), Vec::from_iter(names));
        for &kind in kinds {
            assert_eq!(
                verdict(&without(puzzle, kind)),
                Verdict::Multiple,
                "{kind} {puzzle}"
            );
        }
        assert_looks_published(puzzle);
        assert_eq!(
            made.holes.len() + puzzle.clue_count(),
            puzzle.shape().cells()
        );
        if made.minimality == Minimality::Minimal {
            assert_eq!(
                spare_clues(puzzle).unwrap().is_minimal(),
                Some(true),
                "{puzzle}"
            );
        }
    }
    all
}

#[test]
fn each_rule_alone_gives_proper_puzzles_that_need_it() {
    for &kind in RuleKind::ALL {
        checked(&generator(6, &[kind]), &[kind], 6);
        checked(&generator(9, &[kind]), &[kind], 2);
    }
}

#[test]
fn rules_combine_and_take_other_sides() {
    let cases: [(usize, &[RuleKind]); 10] = [
        (9, &[Killer, Diagonal]),
        (9, &[Killer, Jigsaw, Thermo]),
        (9, &[Thermo, Arrow, Whisper, Renban]),
        (9, &[AntiKnight, AntiKing, NonConsecutive]),
        (6, &[Kropki, Xv, Renban]),
        (4, &[Killer]),
        (5, &[Jigsaw]),
        (7, &[Jigsaw, Killer]),
        (8, &[Jigsaw, Diagonal]),
        (12, &[Killer]),
    ];
    for (side, kinds) in cases {
        checked(&generator(side, kinds), kinds, 2);
    }
}

#[test]
fn a_grade_or_a_count_of_givens_is_met() {
    for kind in [Killer, Jigsaw, Thermo] {
        let generator = generator(9, &[kind]).difficulties(Grade::ALL);
        for (made, &grade) in checked(&generator, &[kind], 5).iter().zip(Grade::ALL) {
            assert_eq!(rate(&made.puzzle).unwrap().grade, grade, "{}", made.puzzle);
        }
    }
    let made = checked(&generator(9, &[Jigsaw]).clues(27), &[Jigsaw], 3);
    assert!(made.iter().all(|it| it.puzzle.clue_count() == 27));
}

#[test]
fn a_half_turn_maps_givens_cages_regions_and_lines_on_themselves() {
    for kind in [Killer, Jigsaw, Thermo, Arrow] {
        let generator = generator(9, &[kind]).symmetry(Symmetry::Rotate180);
        for Generated { puzzle, .. } in checked(&generator, &[kind], 3) {
            let givens = vec![(0..81).filter(|&cell| puzzle[cell] != 0).collect()];
            for groups in [
                givens,
                cages(&puzzle),
                lines(&puzzle),
                rules(&puzzle).region_cells(),
            ] {
                let sets = |map: fn(&usize) -> usize| {
                    BTreeSet::from_iter(
                        groups
                            .iter()
                            .map(|it| BTreeSet::from_iter(it.iter().map(map))),
                    )
                };
                assert_eq!(sets(|it| *it), sets(|it| 80 - it), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_puzzle_depends_on_neither_the_threads_nor_its_neighbours_nor_the_order_of_the_rules() {
    let all = generator(9, &[Killer, Diagonal])
        .threads(1)
        .generate(12)
        .unwrap();
    let part = generator(9, &[Diagonal, Killer, Diagonal])
        .threads(3)
        .stream(5..12);
    assert_eq!(Vec::from_iter(part.unwrap().flatten()), all[5..]);
    assert_eq!(
        BTreeSet::from_iter(all.iter().map(|it| &it.solution)).len(),
        12
    );
}

#[test]
fn what_cannot_be_made_is_refused_or_missed_by_name() {
    let killer = || generator(9, &[Killer]);
    let cases = [
        (
            generator(4, &[AntiKing]),
            "no 4x4 grid keeps these rules: antiking",
        ),
        (generator(7, &[Killer]), "needs the rule jigsaw"),
        (generator(7, &[]), "needs the rule jigsaw"),
        (
            generator(7, &[Jigsaw, RuleKind::Windoku]),
            "windoku needs boxes",
        ),
        (generator(25, &[Killer]), "at most 16x16"),
        (killer().hardest(true), "`hardest`"),
        (killer().distinct(true), "`distinct`"),
        (killer().solutions(SolutionCount::None), "`solutions`"),
        (
            generator(4, &[Killer]).difficulty(Grade::Expert).effort(3),
            "in 3 attempts",
        ),
        (
            generator(9, &[Diagonal]).clues(80).effort(3),
            "needs every rule, diagonal too",
        ),
    ];
    for (generator, cause) in cases {
        let error = generator.generate(1).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_spare_clues_are_those_without_which_one_solution_is_left() {
    let made = generator(6, &[Killer, Thermo, Kropki]).generate(4).unwrap();
    for Generated {
        puzzle, solution, ..
    } in made
    {
        let list = rules(&puzzle).list();
        let is_spare = |rule: &&Rule| {
            let rest = Vec::from_iter(list.iter().filter(|it| it != rule).cloned());
            let givens = ProblemBuf::from(puzzle.problem().ignoring_rules().givens.to_grid());
            let rest = givens.with_rules(Rules::new(puzzle.shape(), None, rest).unwrap());
            verdict(&Puzzle::new(rest, Symbols::Standard)) == Verdict::Unique
        };
        let spare = spare_clues(&puzzle).unwrap().spare_rules;
        assert!(!spare.is_empty() && spare.iter().eq(list.iter().filter(is_spare)));

        let minimized = minimize(&puzzle, 1).unwrap();
        let left = rules(&minimized.puzzle).list().len();
        assert_eq!(left + minimized.removed_rules.len(), list.len());
        assert_eq!(verdict(&minimized.puzzle), Verdict::Unique);
        assert_eq!(
            sudoku_kit::solve(&minimized.puzzle).unwrap().solution,
            solution
        );
        assert_eq!(
            spare_clues(&minimized.puzzle).unwrap().is_minimal(),
            Some(true)
        );
    }
}

#[test]
fn global_rules_stay_and_so_does_a_dot_where_all_are_given() {
    // The solution is 1234 3412 2143 4321, and these are all its neighbours that add up to 5.
    let givens = ".Shape~4x4.~R1C1_1~R1C3_3~R2C2_4~R2C4_2~R3C1_2~R3C3_4~R4C2_3~R4C4_1";
    let letters = ".V~R1C2~R1C3.V~R2C2~R2C3.V~R3C2~R3C3.V~R4C2~R4C3\
                   .V~R2C1~R3C1.V~R2C2~R3C2.V~R2C3~R3C3.V~R2C4~R3C4";
    let names = |more: &str| {
        let puzzle: Puzzle = format!("{givens}{letters}{more}").parse().unwrap();
        let spare = spare_clues(&puzzle).unwrap().spare_rules;
        Vec::from_iter(spare.iter().map(|it| it.describe(puzzle.problem())))
    };
    assert_eq!(names("").len(), 8);
    assert_eq!(
        names(".StrictXV.Thermo~R1C1~R1C2~R1C3"),
        ["thermometer from r1c1 to r1c3"]
    );
}
