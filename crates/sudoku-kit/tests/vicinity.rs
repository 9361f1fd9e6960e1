//! The {-M+N} search, against plain enumeration.

use std::collections::BTreeSet;

use sudoku_kit::{
    BadVicinity, Generator, Neighbour, Puzzle, Shape, Verdict, Vicinity, canon, canon_many,
    rate_se, rate_te, solve_many, spare_clues,
};

fn generated(side: usize, seed: u64) -> Puzzle {
    let generator = Generator::new(seed).shape(Shape::with_side(side).unwrap());
    generator
        .stream(0..1)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .puzzle
}

fn search(vicinity: Vicinity, seeds: &[&Puzzle]) -> Vec<Neighbour> {
    let seeds = Vec::from_iter(seeds.iter().map(|it| vicinity.seed(it).unwrap()));
    vicinity
        .search(seeds.into_iter().peekable())
        .unwrap()
        .collect()
}

fn forms(vicinity: Vicinity, seeds: &[&Puzzle]) -> BTreeSet<Puzzle> {
    let found = search(vicinity, seeds);
    let forms = BTreeSet::from_iter(found.iter().map(|it| it.puzzle.clone()));
    assert_eq!(forms.len(), found.len(), "a form came twice");
    forms
}

/// Every grid that changing one cell at a time leads to, and a search of each.
fn enumerated(seed: &Puzzle, remove: usize, add: usize, pattern: bool) -> BTreeSet<Puzzle> {
    let mut grids = BTreeSet::from([seed.cells().to_vec()]);
    for step in 0..remove + add {
        let mut next = BTreeSet::new();
        for grid in grids {
            let candidates = Puzzle::from_cells(seed.shape(), &grid)
                .unwrap()
                .candidates();
            for (cell, digits) in candidates.iter().enumerate() {
                let digits = match (step < remove, grid[cell]) {
                    (true, 1..) => &[0][..],
                    (false, 0) if !pattern || seed.cells()[cell] != 0 => digits,
                    _ => &[],
                };
                next.extend(
                    digits
                        .iter()
                        .map(|&it| [&grid[..cell], &[it], &grid[cell + 1..]].concat()),
                );
            }
        }
        grids = next;
    }
    let grids = Vec::from_iter(grids);
    let solved = solve_many(&grids).unwrap();
    let unique = grids
        .iter()
        .zip(solved.verdicts())
        .filter(|it| *it.1 == Verdict::Unique);
    let unique = Vec::from_iter(unique.map(|it| it.0));
    canon_many(&unique, None)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn it_finds_what_plain_enumeration_finds() {
    let mut in_all = [0; 2];
    for (side, remove, add, pattern) in [
        (9, 1, 1, false),
        (9, 2, 1, false),
        (9, 2, 2, true),
        (6, 1, 1, false),
        (6, 2, 1, false),
        (6, 1, 2, false),
        (6, 3, 3, true),
        (6, 3, 2, true),
        (4, 0, 0, false),
        (4, 0, 1, false),
        (4, 2, 2, false),
        (4, 1, 3, false),
        (4, 4, 4, true),
    ] {
        let seed = generated(side, 2);
        let case = format!("{seed} -{remove}+{add}");
        let vicinity = Vicinity::new(remove, add).pattern(pattern);
        let mut expected = enumerated(&seed, remove, add, pattern);
        assert!(forms(vicinity.clone(), &[&seed]) == expected, "{case}");
        in_all[0] += expected.len();
        expected.retain(|it| spare_clues(it).unwrap().is_minimal().unwrap());
        assert!(
            forms(vicinity.minimal(true), &[&seed]) == expected,
            "{case}"
        );
        in_all[1] += expected.len();
    }
    assert!(in_all[0] > in_all[1] && in_all[1] > 100, "{in_all:?}");
}

#[test]
fn threads_change_nothing_and_shards_add_up() {
    let seeds = [(9, 1), (6, 1), (9, 2), (4, 1), (9, 1)].map(|(side, seed)| generated(side, seed));
    let (seeds, vicinity) = (seeds.each_ref(), Vicinity::new(2, 2).pattern(true));
    let whole = search(vicinity.clone().threads(1), &seeds);
    assert!(whole == search(vicinity.clone().threads(5), &seeds));
    assert!(
        whole
            .iter()
            .all(|it| canon(&it.as_found).unwrap() == it.puzzle)
    );

    let shards = [1, 2, 3].map(|number| forms(vicinity.clone().shard(number, 3), &seeds));
    assert!(shards.iter().all(|it| it.len() < whole.len()));
    let joined = BTreeSet::from_iter(shards.into_iter().flatten());
    assert!(joined == whole.into_iter().map(|it| it.puzzle).collect());
}

#[test]
fn each_filter_keeps_just_what_it_names() {
    let (seed, vicinity) = (generated(9, 3), Vicinity::new(1, 1));
    let all = forms(vicinity.clone(), &[&seed]);
    let assert_keeps = |vicinity, is_kept: &dyn Fn(&Puzzle) -> bool| {
        let expected = BTreeSet::from_iter(all.iter().filter(|it| is_kept(it)).cloned());
        assert!(!expected.is_empty() && expected.len() < all.len());
        assert!(forms(vicinity, &[&seed]) == expected);
    };
    assert_keeps(vicinity.clone().te(0..=0), &|it| rate_te(it) == Ok(0));
    assert_keeps(vicinity.clone().te(1..=9), &|it| rate_te(it) != Ok(0));
    let is_middling = |it: &Puzzle| (2.0..=4.5).contains(&f64::from(rate_se(it).unwrap().er));
    assert_keeps(vicinity.clone().se("2.0-4.5".parse().ok()), &is_middling);
    let mut knowing = vicinity;
    assert_eq!(knowing.add_known(&[&seed]), []);
    assert_keeps(knowing, &|it| *it != canon(&seed).unwrap());
}

#[test]
fn what_cannot_be_searched_is_refused() {
    assert_eq!(Vicinity::new(1, 5).check(), Err(BadVicinity::TooWide(1, 5)));
    assert_eq!(
        Vicinity::new(1, 2).pattern(true).check(),
        Err(BadVicinity::NoRoom(1, 2))
    );
    assert_eq!(
        Vicinity::new(1, 1).shard(0, 2).check(),
        Err(BadVicinity::Shard(0, 2))
    );
    let vicinity = Vicinity::new(2, 2);
    assert_eq!(
        vicinity.seed("1..............."),
        Err(BadVicinity::FewClues(1, 2))
    );
    for seed in [
        "11..............",
        ".Shape~4x4.Cage~3~R1C1~R1C2.~R3C3_1~R4C4_2",
    ] {
        assert!(
            matches!(vicinity.seed(seed), Err(BadVicinity::NoForm(_))),
            "{seed}"
        );
    }
}
