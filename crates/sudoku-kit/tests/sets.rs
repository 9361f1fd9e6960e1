//! The jobs of those who build puzzle sets: shuffling, minimizing, patterns and booklets.

use std::collections::HashSet;

use sudoku_kit::{
    Booklet, GenerateError, Generated, Generator, Grade, Impossible, Minimality, Minimizer, Miss,
    Pattern, Puzzle, Refusal, SeRange, Shape, Shuffler, Solver, Symmetry, Verdict, canon, minimize,
    rate, rate_se, shuffle, solve, spare_clues,
};

fn with_clues(shape: Shape, clues: usize) -> Generated {
    let generator = Generator::new(1).shape(shape).clues(clues);
    generator.generate(1).unwrap().remove(0)
}

fn clue_cells(puzzle: &Puzzle) -> Vec<usize> {
    Vec::from_iter((0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0))
}

/// By another engine than the one that made it.
fn is_unique(shape: Shape, cells: &[u8]) -> bool {
    let puzzle = Puzzle::from_cells(shape, cells).unwrap();
    let solved = Solver::new().engine("dlx").unwrap().solve(puzzle).unwrap();
    solved.verdict == Verdict::Unique
}

fn spare_by_solving(puzzle: &Puzzle) -> Vec<usize> {
    let is_spare = |&cell: &usize| {
        let mut cells = puzzle.cells().to_vec();
        cells[cell] = 0;
        is_unique(puzzle.shape(), &cells)
    };
    clue_cells(puzzle).into_iter().filter(is_spare).collect()
}

#[test]
fn an_isomorph_has_the_transformed_solution_in_every_shape() {
    for shape in Shape::all() {
        let original = with_clues(shape, shape.cells() * 3 / 4);
        let shuffled = Shuffler::new(2)
            .count(6)
            .shuffle(&original.puzzle, original.solution.as_ref());
        for image in shuffled.unwrap() {
            assert_eq!(image.puzzle.shape(), shape);
            assert_eq!(solve(&image.puzzle).unwrap().solution, image.solution);
            assert_eq!(canon(&image.puzzle), canon(&original.puzzle));
        }
    }
}

/// A lone clue goes to each cell with each digit equally often, and two in a row show a transposition.
#[test]
fn isomorphs_are_uniform_and_only_square_boxes_are_transposed() {
    for (shape, transposed) in [("3x3", 0.5), ("2x2", 0.5), ("2x3", 0.0), ("3x2", 0.0)] {
        let shape: Shape = shape.parse().unwrap();
        let (side, mut cells) = (shape.side(), vec![0; shape.cells()]);
        let count = 100 * shape.cells() * side;
        let images =
            |cells: &[u8]| shuffle(Puzzle::from_cells(shape, cells).unwrap(), count as u64, 3);
        cells[0] = 1;
        let mut times = vec![0; shape.cells() * side];
        for image in images(&cells).unwrap() {
            let cell = clue_cells(&image)[0];
            times[cell * side + usize::from(image.cells()[cell] - 1)] += 1;
        }
        assert!(
            times.iter().all(|times| (55..150).contains(times)),
            "{shape} {times:?}"
        );
        cells[1] = 2;
        let pairs = images(&cells)
            .unwrap()
            .into_iter()
            .map(|image| clue_cells(&image));
        let in_columns = pairs
            .filter(|pair| pair[0] % side == pair[1] % side)
            .count();
        assert!((in_columns as f64 / count as f64 - transposed).abs() <= transposed / 20.0);
    }
}

#[test]
fn a_stream_refuses_exactly_the_pairs_of_givens_that_clash() {
    let pairs = || (0..81).flat_map(|first| (first + 1..81).map(move |second| [first, second]));
    let line = |pair: [usize; 2]| {
        let digit = char::from(b'1' + (pair[0] % 9) as u8);
        String::from_iter((0..81).map(|cell| if pair.contains(&cell) { digit } else { '.' })) + "\n"
    };
    let (text, mut refused) = (String::from_iter(pairs().map(line)), Vec::new());
    for block in sudoku_kit::read(text.as_bytes()).blocks(|_| 64) {
        let shuffle = |entry| {
            Shuffler::new(1)
                .shuffle_entry(0, &entry, 0..1, |_| {})
                .is_err()
        };
        refused.extend(block.unwrap().entries().map(shuffle));
    }
    assert!(pairs().map(|pair| canon(line(pair)).is_err()).eq(refused));
}

#[test]
fn pencil_marks_are_shuffled_with_their_solution() {
    let original = with_clues(Shape::CLASSIC, 30);
    let solution = original.solution.unwrap();
    // Each blank cell has its own digit and one other.
    let marks = (0..729).map(|place| {
        let (cell, digit) = (place / 9, (place % 9) as u8 + 1);
        let is_extra = original.puzzle.cells()[cell] == 0 && digit == cell as u8 % 7 + 1;
        if digit == solution.cells()[cell] || is_extra {
            char::from(b'0' + digit)
        } else {
            '.'
        }
    });
    let marks: Puzzle = String::from_iter(marks).parse().unwrap();
    let candidates = |it: &Puzzle| {
        it.pencil_marks()
            .unwrap()
            .iter()
            .map(|set| set.count_ones())
            .sum::<u32>()
    };
    for image in Shuffler::new(4)
        .count(5)
        .shuffle(&marks, Some(&solution))
        .unwrap()
    {
        assert_eq!(candidates(&image.puzzle), candidates(&marks));
        assert_eq!(solve(&image.puzzle).unwrap().solution, image.solution);
    }
    assert_eq!(minimize(&marks, 1), Err(Refusal::PencilMarks));
}

#[test]
fn the_spare_clues_are_those_that_solving_finds_and_minimizing_leaves_none() {
    for shape in Shape::all().filter(|shape| shape.side() <= 10) {
        let original = with_clues(shape, shape.cells() * 2 / 5);
        let spare = spare_clues(&original.puzzle).unwrap().spare;
        assert_eq!(spare, spare_by_solving(&original.puzzle));
        let minimized = minimize(&original.puzzle, 5).unwrap();
        assert_eq!(minimized.minimality, Minimality::Minimal);
        assert_eq!(solve(&minimized.puzzle).unwrap().verdict, Verdict::Unique);
        assert!(spare_by_solving(&minimized.puzzle).is_empty());
        let mut restored = minimized.puzzle.cells().to_vec();
        (minimized.removed.iter())
            .for_each(|&cell| restored[cell] = minimized.solution.cells()[cell]);
        assert_eq!(restored, original.puzzle.cells());
    }
}

#[test]
fn a_batch_gives_each_index_its_own_order_at_any_thread_count() {
    let mut puzzles = vec![with_clues(Shape::CLASSIC, 81).puzzle.to_string(); 100];
    puzzles[40] = ".".repeat(16);
    puzzles[41] = "1234341221434321".into();
    let [one, three] =
        [1, 3].map(|threads| Minimizer::new(6).threads(threads).minimize_many(&puzzles));
    assert_eq!(one, three);
    assert_eq!(one[0], minimize(&puzzles[0], 6));
    assert_eq!(one[40], Err(Refusal::SeveralSolutions));
    let different: HashSet<_> = one
        .iter()
        .flatten()
        .map(|it| it.puzzle.to_string())
        .collect();
    assert_eq!(different.len(), 99);
}

#[test]
fn a_search_that_is_cut_short_proves_nothing() {
    let generator = Generator::new(1).shape("4x5".parse().unwrap());
    let puzzle = generator.generate(1).unwrap().remove(0).puzzle;
    assert!(!spare_clues(&puzzle).unwrap().unproved.is_empty());
    assert_eq!(
        minimize(&puzzle, 1).unwrap().minimality,
        Minimality::Unproved
    );
}

#[test]
fn a_mixed_set_takes_its_grades_in_turn_and_has_no_near_twins() {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard];
    let set = Generator::new(7)
        .difficulties(&grades)
        .generate(30)
        .unwrap();
    for (index, generated) in set.iter().enumerate() {
        assert_eq!(generated.grade, Some(grades[index % 3]));
        assert_eq!(rate(&generated.puzzle).unwrap().grade, grades[index % 3]);
        for earlier in &set[..index] {
            let pairs = earlier.puzzle.cells().iter().zip(generated.puzzle.cells());
            assert!(pairs.filter(|(a, b)| a == b && **a != 0).count() < 8);
        }
    }
}

/// The 4x4 grid has 36 minimal puzzles, up to isomorphism.
#[test]
fn distinct_puzzles_run_out_only_when_there_are_no_more() {
    let generator = Generator::new(8)
        .shape("2x2".parse().unwrap())
        .distinct(true);
    let mut results: Vec<_> = generator.stream(0..37).unwrap().collect();
    assert!(matches!(
        results.pop(),
        Some(Err(Miss::Distinct { found: 36, .. }))
    ));
    let forms = results
        .into_iter()
        .map(|it| canon(it.unwrap().puzzle).unwrap().to_string());
    assert_eq!(forms.collect::<HashSet<_>>().len(), 36);
}

#[test]
fn the_clues_fill_exactly_the_pattern() {
    let cases = [
        ("3x3", 24, None),
        ("3x3", 24, Some(Grade::Hard)),
        ("3x3", 42, Some(Grade::Medium)),
        ("3x2", 10, None),
        ("3x4", 60, None),
    ];
    for (shape, clues, grade) in cases {
        let model = Generator::new(9)
            .shape(shape.parse().unwrap())
            .symmetry(Symmetry::Rotate180);
        let model = model.clues(clues).generate(1).unwrap().remove(0).puzzle;
        let generator = Generator::new(10)
            .pattern(Pattern::from(model.clone()))
            .difficulty(grade);
        let set = generator.clone().threads(1).generate(3).unwrap();
        assert_eq!(set, generator.threads(3).generate(3).unwrap());
        for Generated {
            puzzle, solution, ..
        } in set
        {
            assert_eq!(clue_cells(&puzzle), clue_cells(&model));
            assert!(is_unique(puzzle.shape(), puzzle.cells()));
            assert_eq!(solve(&puzzle).unwrap().solution, solution);
            assert!(grade.is_none_or(|grade| grade == rate(&puzzle).unwrap().grade));
        }
    }
}

#[test]
fn each_range_of_ratings_is_met_with_or_without_a_pattern() {
    let pattern = Pattern::from(with_clues(Shape::CLASSIC, 25).puzzle);
    for (range, low, high) in [
        ("1.2", 12, 12),
        ("3.2-4.0", 32, 40),
        ("7.0-7.5", 70, 75),
        ("8.2+", 82, 200),
    ] {
        for pattern in [None, Some(pattern.clone())] {
            let generator = Generator::new(12)
                .se(range.parse::<SeRange>().unwrap())
                .pattern(pattern);
            let set = generator.clone().threads(1).generate(3).unwrap();
            assert_eq!(
                set[2],
                generator.stream(2..3).unwrap().next().unwrap().unwrap()
            );
            for generated in set {
                let rating = rate_se(&generated.puzzle).unwrap();
                assert!(
                    (low..=high).contains(&rating.er.tenths()),
                    "{range} {rating:?}"
                );
                assert_eq!(generated.se, Some(rating));
            }
        }
    }
}

#[test]
fn a_range_that_is_missed_gives_the_nearest_rating() {
    let wanted = SeRange::new(11.5, 11.9).unwrap();
    let miss = Generator::new(13)
        .se(wanted)
        .effort(20)
        .generate(1)
        .unwrap_err()
        .to_string();
    let nearest = miss.strip_prefix("no puzzle rated 11.5-11.9 in 20 attempts: the nearest was ");
    assert!(
        (4.0..9.5).contains(&nearest.unwrap().parse::<f64>().unwrap()),
        "{miss}"
    );
    for text in ["", "-", "7.5-7.0", "7.25", "0-3", "7-8-9", "hard"] {
        assert!(text.parse::<SeRange>().is_err(), "{text}");
    }
}

#[test]
fn a_pattern_is_read_from_a_drawing_or_a_puzzle() {
    let cells = [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1];
    let expected = Pattern::from_cells("2x2".parse().unwrap(), &cells).unwrap();
    for text in [
        "x.....x.....xxxx",
        "1000001000001111",
        "3.....2.....4123",
        "3xxxxx2xxxxx4123",
        "# 6 cells\r\n#...\r\n..#.\r\n....\r\n####\r\n",
        "* . | . .\n. . | * .\n----+----\n. . | . .\n* * | * *\n",
        "[[1,0,0,0],[0,0,1,0],[0,0,0,0],[1,1,1,1]]",
    ] {
        assert_eq!(Pattern::parse(text, None).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_hopeless_pattern_is_refused_or_ends_with_how_near_it_came() {
    let failure = |is_clue: fn(usize) -> bool| {
        let cells = Vec::from_iter((0..81).map(|cell| u8::from(is_clue(cell))));
        let pattern = Pattern::from_cells(Shape::CLASSIC, &cells).unwrap();
        Generator::new(1)
            .pattern(pattern)
            .effort(3)
            .generate(1)
            .unwrap_err()
    };
    let too_few = failure(|cell| cell % 5 == 1);
    assert!(matches!(
        too_few,
        GenerateError::Refused(Impossible::TooFewClues { clues: 16, .. })
    ));
    let rows = failure(|cell| ![3, 5].contains(&(cell / 9))).to_string();
    assert!(rows.contains("row 4 and row 6 are empty"), "{rows}");
    let columns = failure(|cell| cell % 9 < 7).to_string();
    assert!(
        columns.contains("column 8 and column 9 are empty"),
        "{columns}"
    );
    let three_boxes = failure(|cell| cell / 27 == cell % 9 / 3);
    assert!(matches!(
        three_boxes,
        GenerateError::Missed(Miss::Pattern { attempts: 3, .. })
    ));
}

#[test]
fn a_booklet_has_each_puzzle_and_then_each_solution() {
    let mut set = Generator::new(11).with_grade(true).generate(7).unwrap();
    set.push(with_clues("4x4".parse().unwrap(), 200));
    let mut booklet = Booklet::new();
    set.iter()
        .for_each(|it| booklet.add(&it.puzzle, it.solution.as_ref(), it.grade));
    let html = booklet.to_string();
    let digits = |svg: &str| {
        let texts = svg.split("</text>").filter_map(|it| it.chars().last());
        let mut digits = Vec::from_iter(texts.filter(char::is_ascii_alphanumeric));
        digits.sort_unstable();
        digits
    };
    let solutions = set.iter().flat_map(|it| &it.solution);
    let expected = (set.iter().map(|it| &it.puzzle).chain(solutions)).map(|it| {
        let mut digits = Vec::from_iter(it.to_string().replace('.', "").chars());
        digits.sort_unstable();
        digits
    });
    assert!(html.split("<svg").skip(1).map(digits).eq(expected));
    // The seventh shares its page with the 16x16, and all the solutions fit on one.
    assert_eq!(html.matches("<section").count(), 3);
    assert!(
        html.to_lowercase()
            .contains(&format!(".</b> {}<", set[6].grade.unwrap()))
    );
    assert!(html.contains("holds 1 to 9 once") && html.contains(" 1 to 9 and A to G<"));
}

#[test]
fn sizes_that_alternate_share_a_booklets_pages() {
    let mut booklet = Booklet::new();
    for cells in [81, 36].repeat(6) {
        booklet.add(&".".repeat(cells).parse().unwrap(), None, None);
    }
    assert_eq!(booklet.to_string().matches("<section").count(), 2);
}

#[test]
fn the_top_of_a_booklets_page_states_no_rule_for_a_variant() {
    let mut booklet = Booklet::new();
    for puzzle in ["1.....2..3.....4", ".AntiKing"] {
        booklet.add(&puzzle.parse().unwrap(), None, None);
    }
    let html = booklet.to_string();
    assert!(html.contains("<span>Where no rules are printed, ") && html.contains(" 1 to 4<"));
}

#[test]
fn a_booklets_answer_has_the_regions_of_its_jigsaw() {
    let puzzle: Puzzle = ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333"
        .parse()
        .unwrap();
    let solution = sudoku_kit::solve(&puzzle).unwrap().solution;
    let mut booklet = Booklet::new();
    booklet.add(&puzzle, solution.as_ref(), None);
    booklet.add(&".".repeat(16).parse().unwrap(), None, None);
    let html = booklet.to_string();
    let walls = Vec::from_iter(html.split('<').filter(|it| it.contains(r#"class="walls""#)));
    assert!(walls[0] == walls[2] && walls[0] != walls[1], "{walls:?}");
}

#[test]
fn captions_of_two_lines_leave_as_many_grids_on_a_page() {
    let puzzle: Puzzle = ".".repeat(81).parse().unwrap();
    let solution = sudoku_kit::solve(&puzzle).unwrap().solution;
    for title in [
        "Sunday Challenge, week 4",
        "The Winter Championship, round 12",
    ] {
        let (mut booklet, titles) = (Booklet::new(), ["101", title].map(String::from));
        for _ in 0..12 {
            booklet.add_titled(&titles, &puzzle, solution.as_ref(), Some(Grade::Extreme));
        }
        let html = booklet.to_string();
        let pages = html.split("<section>").skip(1);
        let counts = Vec::from_iter(pages.map(|it| it.matches("<svg").count()));
        assert_eq!(counts, [6, 6, 12]);
        let caption = format!("<b>1.</b> Extreme · <bdi>101</bdi> · <bdi>{title}</bdi>");
        assert!(html.contains(&caption));
    }
}
