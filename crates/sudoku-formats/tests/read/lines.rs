use super::*;

#[test]
fn every_usual_blank_is_read() {
    for blank in ["0", "_", "-", "*", "x", "X", "?", " ", "·"] {
        for puzzle in [PUZZLE, SPARSE] {
            assert_reads(puzzle.replace('.', blank), &[puzzle]);
        }
    }
}

#[test]
fn what_stands_beside_a_puzzle_is_no_part_of_it() {
    let hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    for form in [
        "@ 1.2",
        "17 @",
        "17. @",
        "@ # from 2024",
        "@#easy",
        "@ ED=1.2/1.2/1.2",
        "\"@\",",
        "'@",
        "=\"@\"",
        "0000183b305c @  1.2",
        "1234567890e12 @",
        "123412341234123412341234123412 @",
        "[7] @",
        "@ [easy]",
        "12345678-1234-1234-1234-123456789012 @",
        "@;17;1,5",
        "Puzzle 3: @",
        "puzzle = \"@\"",
        "@ (hard, x=[1])",
        "https://example.org/play/?s=@&d=2",
        "https://example.org/en/@.html",
        "www.example.org#@",
        &format!("{hash} @"),
    ] {
        let line = form.replace('@', PUZZLE);
        assert_reads(format!("{line}\n{line}\n"), &[PUZZLE, PUZZLE]);
    }
}

#[test]
fn cells_and_rows_may_be_set_apart_on_one_line() {
    for between in [" ", ",", ", ", ";", "\t", "|"] {
        assert_reads(rows(PUZZLE, between).join(between), &[PUZZLE]);
        assert_reads(rows(PUZZLE, "").join(between), &[PUZZLE]);
    }
    assert_reads(rows(SOLUTION, "").join(" "), &[SOLUTION]);
    assert_reads(rows(PUZZLE, "").join("/"), &[PUZZLE]);
    assert_reads(rows(SPARSE, ",").join(",").replace('.', ""), &[SPARSE]);
    let header: Vec<String> = (0..81).map(|cell| cell.to_string()).collect();
    assert_reads(
        format!("{}\n{}", header.join(","), rows(PUZZLE, ",").join(",")),
        &[PUZZLE],
    );
}

#[test]
fn a_line_of_the_wrong_length_leaves_its_neighbours_alone() {
    for length in (1..=170).filter(|&length| ![81, 100, 144].contains(&length)) {
        let damaged = &PUZZLE.repeat(3)[..length];
        assert_reads(
            format!("{SPARSE}\n{damaged}\n{PUZZLE}\n"),
            &[SPARSE, "2: ", PUZZLE],
        );
    }
    assert_reads(&PUZZLE[1..], &["1: 80 cells, expected 81"]);
    assert_reads(format!("{} 1", &PUZZLE[1..]), &["1: 80 cells, expected 81"]);
    assert_reads(
        format!("{} {SOLUTION}", &PUZZLE[1..]),
        &["1: 80 cells, expected 81"],
    );
    assert_reads(
        format!("{} {SOLUTION}", &PUZZLE[..40]),
        &["1: 40 cells, expected"],
    );
}

#[test]
fn a_stray_character_makes_one_bad_record() {
    for stray in [" ", ",", "z", "é", "#", "\0", "[", "\""] {
        for at in 1..81 {
            let (before, after) = PUZZLE.split_at(at);
            let text = format!("{SPARSE}\n{before}{stray}{after}\n{SPARSE}\n");
            let found: Vec<String> = records(&text).iter().map(summary).collect();
            assert!(
                found.len() == 3 && (found[1].starts_with("2: ") || found[1] == PUZZLE),
                "{text}{found:?}"
            );
        }
    }
    assert_reads(PUZZLE.replacen('7', "z", 1), &["1: r1c5 holds `z`"]);
}

#[test]
fn spreadsheet_damage_is_named() {
    let cause = |text: &str| summary(records(text).last().unwrap());
    let zeros = PUZZLE.replace('.', "0");
    for number in [
        "5.3007E+80",
        "5.3007e+80",
        "5,3007E+80",
        &format!("5.{}E+80", &zeros[1..]),
    ] {
        assert!(
            cause(number).contains("scientific notation"),
            "{}",
            cause(number)
        );
    }
    assert!(cause(&format!("5.3007E+80 {SOLUTION}")).contains("scientific notation"));
    assert!(cause(&format!("{zeros}.0")).contains("as a number"));
    assert!(cause(&SPARSE.replace('.', "0")[14..]).contains("leading zeros"));
    // Seventeen zeros fewer leave the length of an 8x8.
    assert!(cause(&zeros[17..].replacen('0', "1", 2)).contains("leading zeros"));
    assert!(cause(&format!("{PUZZLE}\n1{}", "0".repeat(63))).contains("leading zeros"));
}

#[test]
fn titles_and_counts_are_skipped_but_rubbish_among_puzzles_is_not() {
    for above in [
        "2",
        "100000",
        "My puzzles, 2024",
        "2024-01-15",
        "# note",
        "ID 12345678",
        "Easy\n====",
        "9x9",
    ] {
        assert_reads(format!("{above}\n{PUZZLE}\n{SPARSE}\n"), &[PUZZLE, SPARSE]);
    }
    for between in [
        "",
        "\nWeekend",
        "Difficulty: Simple",
        "The solution to the puzzle is unique.",
        "2.",
        &"-".repeat(80),
    ] {
        assert_reads(
            format!("{PUZZLE}\n{between}\n{SPARSE}\n"),
            &[PUZZLE, SPARSE],
        );
    }
    for rubbish in [
        "not a puzzle",
        "hello",
        "12345",
        "abc",
        "N/A",
        "{oops",
        "[1,2",
        "none",
        "invalid: in:3: 80 cells",
    ] {
        assert_reads(
            format!("{PUZZLE}\n{rubbish}\n{SPARSE}\n"),
            &[PUZZLE, "2: ", SPARSE],
        );
        assert_reads(
            format!("{PUZZLE}\n{rubbish}\n{rubbish}\n"),
            &[PUZZLE, "2: ", "3: "],
        );
    }
    assert_reads("hello\nworld\n", &["1: expected a puzzle, found `hello`"]);
    assert_reads("# only a comment\n\n", &[]);
}

#[test]
fn a_solution_on_the_line_comes_with_its_puzzle() {
    for line in [
        format!("{PUZZLE} {SOLUTION}"),
        format!("{SOLUTION} {PUZZLE}"),
        format!("7:{PUZZLE}:{SOLUTION}"),
    ] {
        let [record] = &records(line)[..] else {
            panic!()
        };
        assert_eq!(summary(record), PUZZLE);
        assert_eq!(record.solution, SOLUTION.parse().ok());
    }
    assert_eq!(
        records(format!("{SMALL} 1234341221434321"))[0].solution,
        "1234341221434321".parse().ok()
    );
    let short = &records(format!("{PUZZLE} {}", &SOLUTION[1..]))[0];
    assert!(short.remark.as_ref().unwrap().contains("80 cells"));
    assert_reads(format!("{PUZZLE} {SPARSE}"), &[PUZZLE, SPARSE]);
}

#[test]
fn lines_with_and_without_a_solution_keep_their_own_and_their_places() {
    let (pair, alone) = (format!("{PUZZLE} {SOLUTION}\n"), format!("{SPARSE}\n"));
    let lines = [&alone, &alone, &pair, &alone, "# note\n", &pair, &pair];
    let found = records(lines.concat().repeat(3));
    let solved = found.iter().filter(|it| it.solution.is_some());
    let places = Vec::from_iter(solved.map(|it| it.place.line));
    assert_eq!(places, [3, 6, 7, 10, 13, 14, 17, 20, 21]);
}

#[test]
fn hodoku_marks_what_the_player_did() {
    let line = format!(":0000:x:53+4{}:214 919::", &PUZZLE[3..]);
    let [record] = &records(&line)[..] else {
        panic!()
    };
    assert_eq!(summary(record), format!("534{}", &PUZZLE[3..]));
    assert_eq!(
        (&record.entered[..], &record.struck[..]),
        (&[2][..], &[(3, 2), (8, 9)][..])
    );
    assert_reads(line.replace("919", "91"), &["1: the struck candidate `91`"]);
}

#[test]
fn large_symbols_are_detected_in_either_case() {
    for side in [12, 16, 25] {
        for symbols in [Symbols::Standard, Symbols::FromZero, Symbols::Letters] {
            let text = line(large(side).as_puzzle(), symbols);
            let zeros = text.replace(
                '.',
                if symbols == Symbols::FromZero {
                    "-"
                } else {
                    "0"
                },
            );
            for written in [
                &text,
                &text.to_lowercase(),
                &zeros,
                &grid(&zeros, ""),
                &grid(&text.to_lowercase(), " "),
            ] {
                assert_reads(written, &[&text]);
                assert_eq!(records(written)[0].givens(), Ok(large(side)));
            }
        }
    }
}

#[test]
fn doubtful_symbols_name_the_flag_that_settles_them() {
    let text = large(16).to_string().replace('G', ".");
    assert!(
        records(&text)[0]
            .remark
            .as_ref()
            .unwrap()
            .contains("--symbols 0-F")
    );
    let hex = options(|options| options.symbols = "0-F".parse().ok());
    let record = &records_with(&text, &hex)[0];
    assert_eq!(
        (record.givens().unwrap().cells()[0], &record.remark),
        (2, &None)
    );
    for name in ["1-G", "1-9a-p", "1-9"] {
        assert_eq!(name.parse(), Ok(Symbols::Standard));
    }
    assert!("B-Z".parse::<Symbols>().is_err());
}

#[test]
fn a_box_fixes_the_shape() {
    let tall = pattern("3x2".parse().unwrap(), 5);
    let fault = records(tall.to_string())[0]
        .givens()
        .unwrap_err()
        .to_string();
    assert!(
        fault.starts_with("in:1: duplicate") && fault.ends_with("--box 3x2"),
        "{fault}"
    );
    let told = options(|options| options.shape = Some(tall.shape()));
    assert_eq!(records_with(tall.to_string(), &told)[0].givens(), Ok(tall));
    assert_reads_with(PUZZLE, &told, &["1: 81 cells, expected 36"]);
}

#[test]
fn a_tag_gives_the_shape_of_a_line_and_of_its_solution() {
    let [puzzle, full] = [5, 99].map(|nth| pattern("3x2".parse().unwrap(), nth));
    let record = &records(format!("3x2:{puzzle} {full} easy\n"))[0];
    assert_eq!(record.text(), format!("3x2:{puzzle}"));
    assert_eq!(
        (record.givens(), &record.solution),
        (Ok(puzzle), &Some(full))
    );
    // This one names the size of the grid.
    assert_reads(format!("4x4:{SMALL}\n9x9:{PUZZLE}\n"), &[SMALL, PUZZLE]);
}

#[test]
fn pencil_marks_have_a_place_for_each_candidate() {
    let marks = format!("1.3.....9{}", "123456789".repeat(80));
    assert_reads(marks.replace('.', "0"), &[&marks]);
    assert_reads(
        marks.replacen("1.", ".1", 1),
        &["1: the pencil marks of r1c1 hold '1' in the place of 2"],
    );
    assert_reads(&marks[1..], &["1: 728 cells, expected 729"]);
}

#[test]
fn opensudoku_gives_each_game() {
    let zeros = PUZZLE.replace('.', "0");
    let saved: String = zeros
        .chars()
        .map(|c| {
            if c == '0' {
                "4|-|1|".into()
            } else {
                format!("{c}|-|0|")
            }
        })
        .collect();
    let xml = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku><name>A > B</name><!-- <game data=\"1\"/> -->\n\
         <game note='data=\"x\"'\n data='{zeros}'/><game data=\"12\"/>\n<game data=\"{zeros}\n\
         <game data=\"version: 1&#10;{saved}\"/></opensudoku>"
    );
    assert_reads(
        xml,
        &[
            PUZZLE,
            "4: 2 cells",
            "5: the <game> tag is never closed",
            PUZZLE,
        ],
    );
}

#[test]
fn a_banner_is_no_damaged_puzzle() {
    for banner in [
        format!("v1.18 2020-01-02 S t0 techs{}", "110".repeat(12)),
        format!("solver 2.1 options {}", "101".repeat(12)),
        format!("Made with seed {}", "1234567891".repeat(3)),
        format!(
            "From https://example.org/{}",
            "the-hardest-puzzles-".repeat(4)
        ),
        format!("sha512 {}", "0a1b2c3d4e5f6789".repeat(8)),
        "2021-03-09 10:15:22".to_owned(),
        "2021-03-09T10:15:22.123456Z".to_owned(),
        "v1.2.3".to_owned(),
        "/* 17 clues:\n1 2 3 4\n*/".to_owned(),
    ] {
        assert_reads_quietly(&format!("{banner}\n{PUZZLE} ED=1.2/1.2/1.2\n"), &[PUZZLE]);
    }
    assert_reads(
        format!("easy {}\n{SPARSE}", &PUZZLE[..40]),
        &["1: 40 cells", SPARSE],
    );
}

#[test]
fn the_text_beside_a_puzzle_is_kept_on_request() {
    let text = fill_in("@P\nno. 7 @Q  ED=1.2/1.2/1.2\n@P @S\n@P @S 3.4\n@Q 9.0\n@P\n");
    let kept = records_with(&text, &options(|options| options.keep_fields = true));
    let fields = kept
        .iter()
        .map(|record| String::from_utf8(record.fields.join(&b'|')).unwrap());
    assert_eq!(
        fields.collect::<Vec<_>>(),
        ["|", "no. 7|ED=1.2/1.2/1.2", "|", "|3.4", "|9.0", "|"]
    );
    let third = records_with(
        fill_in("@P @S @Q"),
        &options(|options| options.keep_fields = true),
    );
    assert_eq!(third[0].fields[1], SPARSE.as_bytes());
    assert!(records(&text).iter().all(|record| record.fields.is_empty()));
}

#[test]
fn advice_is_typed_beside_its_cause() {
    let tall = "3x2".parse().unwrap();
    let fault = records(pattern(tall, 5).to_string())[0]
        .givens()
        .unwrap_err();
    let advice = fault.advice.unwrap();
    assert_eq!(advice, sudoku_formats::Advice::Boxes(tall));
    assert!(advice.strip_from(&fault.cause).ends_with(')'));
}
