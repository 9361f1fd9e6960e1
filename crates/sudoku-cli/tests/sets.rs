//! `sudoku shuffle`, `sudoku minimize`, and what `generate` and `solve` offer builders of sets.

mod common;

use common::{Output, sudoku_reading};

/// It is minimal.
const PUZZLE: &str = "1.....2..3.....4";

fn run(arguments: &str, input: &str) -> Output {
    sudoku_reading(input, &arguments.split(' ').collect::<Vec<_>>())
}

fn stdout(arguments: &str, input: &str) -> String {
    let run = run(arguments, input);
    assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
    run.stdout
}

fn solution_of(puzzle: &str) -> String {
    sudoku_kit::solve(puzzle)
        .unwrap()
        .solution
        .unwrap()
        .to_string()
}

#[test]
fn shuffle_transforms_each_column_that_holds_the_solution_and_keeps_the_others() {
    let line = stdout("generate --seed 1", "");
    let (puzzle, solution) = (line.trim(), solution_of(&line));
    let input = format!("id,answer,quiz,copy\n\"a,b\",{solution},{puzzle},{solution}\n");
    let table = stdout("shuffle --count 3 --seed 1 --format csv", &input);
    let isomorphs = sudoku_kit::shuffle(puzzle, 3, 1).unwrap();
    let row =
        |it: &sudoku_kit::Puzzle| format!("{it},\"a,b\",{0},{0}\n", solution_of(&it.to_string()));
    assert_eq!(
        table,
        format!(
            "puzzle,id,answer,copy\n{}",
            String::from_iter(isomorphs.iter().map(row))
        )
    );
    let first = isomorphs[0].to_string();
    let line = stdout("shuffle --seed 1", &format!("{puzzle} {solution}\n"));
    assert_eq!(line, format!("{first} {}\n", solution_of(&first)));
}

#[test]
fn shuffle_gives_the_same_isomorphs_at_any_count_and_thread_count() {
    let input = format!("{PUZZLE}\n11..............\n{PUZZLE}\n");
    let lines = |arguments: &str| {
        let run = run(&format!("shuffle --seed 2 {arguments}"), &input);
        assert!(run.stderr.contains(":2: duplicate 1 in row 1") && run.status == 1);
        Vec::from_iter(run.stdout.lines().map(str::to_owned))
    };
    let (few, many) = (lines("-n 5 --threads 1"), lines("-n 5000 --threads 3"));
    assert_eq!(many, lines("-n 5000 --threads 1"));
    assert_eq!(few, [&many[..5], &many[5000..5006]].concat());
    assert_eq!((few[5].as_str(), many.len()), ("invalid", 10_001));
    assert_ne!(few[..5], few[6..]);
}

#[test]
fn minimize_gives_minimal_puzzles_at_any_thread_count_and_names_what_it_refuses() {
    let input = stdout("generate --clues 40 --count 200 --seed 3", "");
    let minimal = stdout("minimize --seed 1 --threads 1", &input);
    assert_eq!(minimal, stdout("minimize --seed 1 --threads 3", &input));
    assert_ne!(minimal, stdout("minimize --seed 2", &input));
    assert_eq!(
        stdout("minimize --check", &minimal),
        "minimal\n".repeat(200)
    );

    let input = format!("puzzle,id\n{PUZZLE},a\n1.....2..3....34,b\n1...............,c\n");
    let check = run("minimize --check", &input);
    assert_eq!(
        (check.status, check.stdout.as_str()),
        (1, "minimal\nspare r4c3\nmultiple\n")
    );
    assert!(
        check
            .stderr
            .contains(":4: the puzzle has more than one solution")
    );
    let table = run("minimize --check --format csv", &input).stdout;
    let start =
        format!("puzzle,minimal,spare,note,id\n{PUZZLE},yes,,,a\n1.....2..3....34,no,r4c3,,b\n");
    assert!(table.starts_with(&start), "{table}");
    let table = run("minimize --format csv", &input).stdout;
    assert!(
        table.contains(&format!("\n{PUZZLE},4,yes,1.....2..3....34,,b\n")),
        "{table}"
    );
}

#[test]
fn generate_leaves_out_hints_and_adds_grades_and_ratings() {
    let header = |flags: &str| {
        let table = stdout(
            &format!("generate --seed 1 --format csv --no-hints {flags}"),
            "",
        );
        table.lines().next().unwrap().to_owned()
    };
    let plain = "puzzle,solution,clues,minimal,seed,index";
    assert_eq!(header("--difficulty hard"), plain);
    assert_eq!(header("--difficulty easy,hard"), format!("{plain},grade"));
    assert_eq!(
        header("--with-grade --se 1-3"),
        format!("{plain},grade,er,ep,ed")
    );
    for format in ["line", "grid"] {
        let flags = format!("generate --seed 1 -n 2 --difficulty easy,hard --format {format}");
        let graded = stdout(&format!("{flags} --with-grade"), "");
        assert!(graded.contains("easy\n") && graded.contains("hard\n"));
        assert_eq!(
            stdout("solve", &graded),
            stdout("solve", &stdout(&flags, ""))
        );
    }
}

#[test]
fn a_hopeless_request_is_refused_with_its_reason() {
    for (arguments, input, reason) in [
        (
            "generate --pattern -",
            "x..x ..x. .... ....\n",
            "at least 4 clues",
        ),
        (
            "generate --pattern -",
            "xxxx\nxxxx\n....\n....\n",
            "row 3 and row 4 are empty",
        ),
        ("generate --pattern -", "", "holds no pattern"),
        (
            "generate --pattern - --size 9",
            "x.....x..x.....x",
            "not a pattern",
        ),
        (
            "generate --pattern absent.txt",
            "",
            "cannot read absent.txt",
        ),
        ("generate --se 7-8 --size 6", "", "for 9x9 grids"),
        ("generate --se 8-7", "", "the lower first"),
        ("generate --size 4 --difficulty easy,hard", "", "never hard"),
        (
            "generate --count 10001 --format html",
            "",
            "at most 10000 puzzles",
        ),
        ("solve --all --format html", PUZZLE, "--all"),
    ] {
        let run = run(arguments, input);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments}");
        assert!(run.stderr.contains(reason), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_booklet_leaves_out_what_has_not_one_solution_and_says_so() {
    let run = run(
        "solve --format html",
        &format!("1...............\n{PUZZLE}\n"),
    );
    assert_eq!((run.status, run.stdout.matches("<svg").count()), (1, 2));
    assert!(
        run.stderr
            .contains(":1: left out: the puzzle has more than one solution")
    );
}

#[test]
fn a_booklet_has_the_ids_and_titles_as_text_and_the_rules_of_a_variant() {
    let caged = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1";
    let table = format!("id,puzzle,Title\n7,{caged},<b>Q&A</b>\n8,{PUZZLE},\n");
    let titled = r#"{"size":4,"title":"Own","grid":[[{"value":1,"given":true},{},{},{}],
        [{},{},{"value":2,"given":true},{}],[{},{"value":3,"given":true},{},{}],
        [{},{},{},{"value":4,"given":true}]]}"#;
    for (input, expected) in [
        (&*table, "<bdi>7</bdi> · <bdi>&lt;b>Q&amp;A&lt;/b></bdi>"),
        (&table, "<bdi>8</bdi>"),
        (&table, "<p>The digits on a grey thermometer rise"),
        (&format!("{PUZZLE} Monday\n"), "<bdi>Monday</bdi>"),
        (titled, "<bdi>Own</bdi>"),
    ] {
        let run = run("solve --format html", input);
        assert!(run.stdout.contains(expected), "{expected} {}", run.stderr);
    }
}
