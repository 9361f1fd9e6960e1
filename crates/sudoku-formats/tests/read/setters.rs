//! The formats that variants are set in, each shown as the ISS text that it reads as.

use super::*;

const EMPTY: &str = r#""size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]"#;
const BOXES: &str = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";

fn fpuzzles(keys: &str) -> String {
    format!("{{{EMPTY},{keys}}}")
}

fn pad(keys: &str) -> String {
    let short = format!("{{ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],re:{BOXES},{keys}}}");
    format!(
        "https://sudokupad.app/scl{}",
        lz_str::compress_to_base64(&short)
    )
}

/// Asserts what a text gives alone, twice over, in a table and in JSON.
#[track_caller]
fn assert_reads_anywhere(text: &str, expected: &str) {
    assert_reads(text, &[expected]);
    let (field, string) = (text.replace('"', "\"\""), text.replace('"', "\\\""));
    for input in [
        format!("{text}\r\n{text}\r\n"),
        format!("puzzle\n{text}\n{text}\n"),
        format!("name\tpuzzle\trules\na\t{text}\tkiller\nb\t{text}\tthermo\n"),
        format!("id,puzzle\n1,\"{field}\"\n2,\"{field}\"\n"),
        format!("{{\"puzzle\":\"{string}\"}}\n[\"{string}\"]\n"),
    ] {
        assert_reads(input, &[expected, expected]);
    }
}

#[test]
fn fpuzzles_keys_have_their_defaults() {
    for (keys, items) in [
        (
            r#""whispers":[{"lines":[["R1C1","R1C2"]]}]"#,
            ".Whisper~2~R1C1~R1C2",
        ),
        (
            r#""killercage":[{"cells":["R1C1","R2C3"],"value":""}]"#,
            ".Cage~0~R1C1~R2C3",
        ),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2"],["R1C1","R1C2"]]},{"cells":["R4C4"],"lines":[]}]"#,
            ".Arrow~R1C1~R2C2.Arrow~R1C1~R1C2",
        ),
        (
            r#""sandwichsum":[{"cell":"R2C0","value":"0"},{"cell":"R3C0","value":""}]"#,
            ".Sandwich~0~R2",
        ),
        (r#""xsum":[{"cell":"R5C2","value":7}]"#, ".XSum~C2~~7"),
        (
            r#""littlekillersum":[{"cell":"R0C3","direction":"DL","value":"5"}]"#,
            ".LittleKiller~5~R1C2",
        ),
        (
            r#""renban":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]]}],"line":[{"fromConstraint":"Renban"}]"#,
            ".Renban~R1C1~R1C2~R2C2",
        ),
        (
            r#""nonconsecutive":true,"negative":["ratio"],"antiking":false"#,
            ".StrictKropki",
        ),
    ] {
        let (file, expected) = (fpuzzles(keys), format!(".Shape~4x4{items}"));
        assert_reads(
            file.replace(",\"", ",\n  \"").replace("[{", "[\n  {"),
            &[&expected],
        );
        let data = lz_str::compress_to_base64(&file);
        assert_reads_anywhere(&format!("https://f-puzzles.com/?load={data}"), &expected);
        assert_reads(
            format!(
                "f-puzzles.com/?load={}",
                data.replace('+', " ").trim_end_matches('=')
            ),
            &[&expected],
        );
    }
}

#[test]
fn sudokupad_has_cages_and_global_rules() {
    let link = pad(
        "global:['antiking'],ca:[{v:'title: It\\'s \"it\"'},{unique:t,ce:[[0,0],[1,2]],v:5,fontC:#0}]",
    );
    assert_reads_anywhere(&link, ".Shape~4x4.Cage~5~R1C1~R2C3.AntiKing.~R1C1_1");
}

#[test]
fn what_might_be_a_rule_is_refused_by_name() {
    let unknown = "the puzzle has rules that are not supported";
    let drawn = "the puzzle has drawings that may be clues";
    for (text, cause) in [
        (
            fpuzzles(r#""doublers":[{"cell":"R1C1"}]"#),
            format!("{unknown} (doublers)"),
        ),
        (
            fpuzzles(r#""negative":["odd"]"#),
            format!("{unknown} (negative odd)"),
        ),
        (
            fpuzzles(r#""killercage":[{"cells":["R1C1"],"repeats":true}]"#),
            format!("{unknown} (killercage.repeats)"),
        ),
        (
            fpuzzles(r#""line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]"#),
            format!("{drawn} (line)"),
        ),
        (
            fpuzzles(r#""killercage":[{"cells":["R1C1"],"value":"<9"}]"#),
            "`killercage` 1: found `<9`".into(),
        ),
        (
            fpuzzles(r#""odd":[{"cell":"R5C1"}]"#),
            "`odd` 1: found `R5C1`, expected a cell of the 4x4".into(),
        ),
        (
            fpuzzles(r#""title":"a""#).replacen("{}", r#"{"region":1}"#, 1),
            "the region at r1c1 has 5 cells".into(),
        ),
        (pad("global:['taxicab']"), format!("{unknown} (taxicab)")),
        (
            pad("l:[{wp:[[0,0],[1,1]]}],ca:[{ce:[[0,0]]}]"),
            format!("{drawn} (cages, lines)"),
        ),
        (
            pad("a:[]").split_at(120).0.into(),
            "the link is damaged".into(),
        ),
        (
            pad(&format!("id:'{}'", "a".repeat(1 << 20))),
            "the link unpacks to more than the limit".into(),
        ),
        (
            "https://sudokupad.app/4vq8x1".into(),
            "a short SudokuPad link".into(),
        ),
        (
            "https://f-puzzles.com/?id=yabc12".into(),
            "a short f-puzzles link".into(),
        ),
        (
            "https://tinyurl.com/yabc12".into(),
            "a shortened link".into(),
        ),
        (
            "https://sudokumaker.app/?puzzle=N4IgZg9g".into(),
            "a SudokuMaker link".into(),
        ),
        (
            ".X~R1C1~R1C2".repeat(2001),
            "the ISS item `.X~R1C1~R1C2`: it has more rules than".into(),
        ),
    ] {
        assert_reads(text, &[&format!("1: {cause}")]);
    }
}

#[test]
fn prose_colours_and_fog_get_a_remark_and_a_stored_solution_is_kept() {
    let solution = "1234341221434321";
    for (text, remark) in [
        (
            fpuzzles(&format!(
                r#""ruleset":"Doublers.","solution":{:?}"#,
                solution.parse::<Grid>().unwrap().cells()
            )),
            "without its rules in prose",
        ),
        (
            fpuzzles(&format!(r#""solution":"{solution}""#)).replacen("{}", r##"{"c":"#F00"}"##, 1),
            "without its cell colours",
        ),
        (
            pad(&format!(
                "ca:[{{v:'solution: {solution}'}},{{v:'FOW',ce:[[0,0]]}}]"
            )),
            "it has fog",
        ),
        (
            format!(".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R1C2 {solution}"),
            "is a loop",
        ),
    ] {
        let found = records(&text).remove(0);
        assert!(found.remark.unwrap().contains(remark), "{text}");
        assert_eq!(found.solution.unwrap().to_string(), solution);
    }
}

#[test]
fn solo_has_walls_and_sums() {
    // The cages are the rows: twelve open edges, and then only walls.
    let cages =
        String::from_iter((1..=4).map(|it| format!(".Cage~10~R{it}C1~R{it}C2~R{it}C3~R{it}C4")));
    let id = "2x2xk:2o,l____________,10c10c10c10c";
    assert_reads_anywhere(
        id,
        &format!(".Shape~4x4.Diagonal~1.Diagonal~-1{cages}.~R1C1_2"),
    );
    assert_reads_anywhere(
        "5j:y,t____________________",
        ".Shape~5x5.NoBoxes.Jigsaw~0000011111222223333344444",
    );
    assert_reads(
        id.replace("10c10c10c10c", "10c10c10g"),
        &["1: the cage at r4c1 has 0 sums"],
    );
    assert_reads(
        id.replace("l_", "l"),
        &["1: the Solo game's cage walls do not fit"],
    );
}

#[test]
fn the_one_line_forms_agree() {
    let killer = ".Shape~9x9.Cage~36~R1C1~R1C2~R1C3~R1C4~R1C5~R2C1.Cage~3~R1C7~R1C9~R2C8";
    let number = |cell| match cell {
        0..=4 | 9 => "9216:",
        6 | 8 | 16 => "769:",
        _ => "0:",
    };
    assert_reads_anywhere(
        &format!("3x3::k:{}", String::from_iter((0..81).map(number))),
        killer,
    );
    let pointers = format!("a<<<<030,^000000`0{}", "0".repeat(63));
    assert_reads_anywhere(&pointers, killer);
    assert_reads(
        pointers.replacen('a', ">", 1),
        &["1: the pointers from r1c1 go round in a cycle"],
    );
    assert_reads(
        pointers.replacen('a', "^", 1),
        &["1: the pointer in r1c1 leads off the grid"],
    );
    let sumocue = format!("=4+0=7{}", "=0".repeat(78));
    assert_reads_anywhere(
        &format!("SumoCueV1D{sumocue}"),
        ".Shape~9x9.Diagonal~1.Diagonal~-1.Cage~4~R1C1~R1C2.~R1C3_7",
    );
    let layout = String::from_iter((1..=9).map(|it| it.to_string().repeat(9)));
    let jigsaw = format!(
        ".Shape~9x9.NoBoxes.Jigsaw~{}.~R1C1_5",
        String::from_iter((0..9).map(|it| it.to_string().repeat(9)))
    );
    let givens = format!("5{}", ".".repeat(80));
    assert_reads_anywhere(&format!("{givens}{layout}"), &jigsaw);
    assert_reads(format!("{PUZZLE}\n{givens} {layout}\n"), &[PUZZLE, &jigsaw]);
}

#[test]
fn iss_lines_are_one_puzzle_or_a_puzzle_each_or_refused() {
    let whole = ".Shape~4x4.AntiKing.Cage~3~R1C1~R1C2.~R4C4_1";
    let parts = "# A title\n.Shape~4x4\n.AntiKing\n\n# Cages\n.Cage~3\n  ~R1C1~R1C2 # the only one\n.~R4C4_1\n";
    assert_reads(parts, &[whole]);
    assert_reads(format!("{{\"puzzle\":{parts:?}}}"), &[whole]);
    assert_reads(format!("id,puzzle\n1,\"{parts}\"\n"), &[whole]);
    assert_reads(
        ".~R4C4_1\n.AntiKing\n.Cage~3~R1C1~R1\nC2\n.Shape~4x4\n",
        &[whole],
    );
    assert_reads(
        format!("{parts}\n{parts}{PUZZLE}\n"),
        &[whole, whole, PUZZLE],
    );
    assert_reads(format!("{whole}\n{whole}\n{whole}"), &[whole; 3]);
    assert_reads(
        format!("{parts}.Or\n"),
        &["2: the ISS text has rules that are not supported (Or)"],
    );
    assert_reads(format!("Killer #1 {whole} # hard"), &[whole]);

    let on_two_rows = |item: &str| {
        let cells = |row| String::from_iter((1..=9).map(|column| format!("~R{row}C{column}")));
        format!("{item}{}{item}{}", cells(1), cells(2))
    };
    let [cages, renbans] = [".Cage~45", ".Renban"].map(on_two_rows);
    let given = ".~R4C4_1";
    let puzzle = |items: &[&str]| format!(".Shape~9x9{}", items.concat());
    let read = |lines: &[&str], expected: &[&str]| assert_reads(lines.join("\n"), expected);
    let [killer, other] = [&cages, &renbans].map(|it| puzzle(&[it]));
    let both = puzzle(&[&cages, &renbans]);
    read(&[&cages, &renbans, &cages], &[&killer, &other, &killer]);
    read(&[&killer, &other], &[&killer, &other]);
    read(&[".Shape~9x9", &cages, &renbans], &[&both]);
    read(&[&cages, given], &[&puzzle(&[&cages, given])]);
    let with_given = format!("{renbans}{given}");
    read(&[&cages, &with_given], &[&killer, &puzzle(&[&with_given])]);

    let quads = String::from_iter((1..=5).map(|row| format!(".Quad~R{row}C1~{row}")));
    assert_eq!(records([&*quads; 3].join("\n")).len(), 3);

    let open = "1: these 2 lines of ISS text may be one puzzle or several";
    read(&[&cages, &renbans], &[open]);
    read(&[&killer, &renbans], &[open]);
    read(&[&with_given, ".AntiKing"], &[open]);
    read(&[given, ".~R4C4_2"], &[open]);
    let part = "3: this line of ISS text may be a puzzle or a part of one";
    read(&[&cages, &cages, given], &[&killer, &killer, part]);
    let lines = options(|it| it.format = Some(sudoku_formats::Format::Lines));
    assert_reads_with(format!("{cages}\n{renbans}"), &lines, &[&killer, &other]);
}

#[test]
fn two_exports_with_an_item_on_each_line_are_not_one_puzzle() {
    let export = |item: &str| {
        let line = |row| format!("{item}~R{row}C1~R{row}C2~R{row}C3\n");
        String::from_iter((1..=6).map(line))
    };
    let [cages, others, thermos] = [".Cage~10", ".Cage~12", ".Thermo"].map(export);
    let open = |lines| format!("1: these {lines} lines of ISS text may be one puzzle or several");
    assert_reads(format!("{cages}{others}"), &[&open(12)]);
    assert_reads(format!("{thermos}\n{thermos}"), &[&open(12)]);
    assert_reads(
        format!(".AntiKing\n{cages}.AntiKing\n{thermos}"),
        &[&open(14)],
    );
    for one in [
        format!("{cages}\n{thermos}"),
        format!(".Shape~9x9\n{cages}\n{others}"),
    ] {
        let [found] = &records(&one)[..] else {
            panic!("{one}")
        };
        assert_eq!(found.problem().unwrap().rules().unwrap().list().len(), 12);
    }
}

#[test]
fn iss_items_follow_their_quirks() {
    for (text, items) in [
        (".Whisper~R1C1~R1C2", ".Whisper~5~R1C1~R1C2"),
        (".PillArrow~2~R1C2~R1C1~R2C1", ".PillArrow~2~R1C1~R1C2~R2C1"),
        (".X~R1C1~R1C2~R2C1", ".X~R1C1~R1C2.X~R1C1~R2C1"),
        (
            ".Quad~R1C1~1.Quad~R1C1~2.XSum~R1~5~6.XSum~R1~7",
            ".Quad~R1C1~2.XSum~R1~7~.XSum~R1~~6",
        ),
        (
            ".Binary~-~_it's~R1C1~R1C2.AntiKing",
            ".Pair~_AAAAAAAAAAAAA~~R1C1~R1C2.AntiKing",
        ),
        (".AntiKnight", ".AntiKnight"),
    ] {
        assert_reads(text, &[&format!(".Shape~9x9{items}")]);
    }
    let extra = ".AllDifferent~R1C2~R1C3~R2C1~R2C4";
    assert_reads(
        ".Shape~4x4.Jigsaw~zaazazzazzzzzzzz",
        &[&format!(".Shape~4x4{extra}")],
    );
}

#[test]
fn a_solution_shows_only_the_boxes_that_its_puzzle_has() {
    let written = |puzzle: &str, solution: &str| {
        let (puzzle, solution) = (records(puzzle).remove(0), records(solution).remove(0));
        let (rules, grid) = (
            puzzle.problem().unwrap().rules(),
            solution.problem().unwrap(),
        );
        let grid = grid.ignoring_rules().givens;
        let drawing = sudoku_formats::drawn_solution(grid, rules, Symbols::Standard);
        let line = sudoku_formats::solution_line(grid, Symbols::Standard);
        assert_eq!(records(&drawing)[0].content, solution.content);
        (drawing.matches('+').count(), line)
    };
    let (small, prime) = ("1234341221434321", "1234525134314524352154213");
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333";
    assert_eq!(written(".Shape~4x4.AntiKing", small), (9, small.into()));
    assert_eq!(written(jigsaw, small), (4, small.into()));
    assert_eq!(written(".Shape~5x5.AntiKing", prime), (4, prime.into()));
}

#[test]
fn joined_cells_with_a_sum_of_0_are_a_cage_with_no_total() {
    let cage = ".Shape~9x9.Cage~0~R1C1~R1C2~R1C3~R1C4~R1C5";
    assert_reads(format!("0<<<<{}", "0".repeat(76)), &[cage]);
    assert_reads(format!("SumoCueV1=0+0+0+0+0{}", "=0".repeat(76)), &[cage]);
}
