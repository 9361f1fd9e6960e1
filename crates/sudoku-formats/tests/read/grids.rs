use super::*;

fn with_bands_apart(puzzle: &str, between: &str) -> String {
    let bands: Vec<String> = rows(puzzle, " ")
        .chunks(3)
        .map(|band| band.join("\n"))
        .collect();
    bands.join(between) + "\n"
}

/// Ways to draw a 9x9.
fn drawings(puzzle: &str) -> Vec<String> {
    vec![
        grid(puzzle, ""),
        grid(puzzle, " ").replace('.', "0"),
        grid(puzzle, "").replace('.', "X"),
        grid(puzzle, "\t"),
        grid(puzzle, ", ").replace('.', "0"),
        drawn(puzzle),
        drawn(puzzle).replace(' ', ""),
        drawn(puzzle).replace('.', " "),
        drawn(puzzle)
            .replace('|', "│")
            .replace('-', "─")
            .replace('+', "┼"),
        with_bands_apart(puzzle, "\n\n"),
        with_bands_apart(puzzle, "\n- - - - - - - - - - -\n"),
        with_bands_apart(puzzle, "\n---------\n"),
        rows(puzzle, ", ")
            .iter()
            .map(|row| format!("[{}]\n", row.replace('.', "0")))
            .collect(),
    ]
}

#[test]
fn grids_are_read_with_anything_between_them() {
    for (first, second) in drawings(PUZZLE).iter().zip(drawings(SPARSE)) {
        for between in [
            "",
            "\n",
            "\n\n\n",
            "Grid 02\n",
            "\nTuesday\n\n",
            "2\n",
            "=========\n",
            "# next\n",
        ] {
            assert_reads(format!("{first}{between}{second}"), &[PUZZLE, SPARSE]);
        }
        assert_reads(
            format!("2\n{first}{first}").replace('\n', "\n\n"),
            &[PUZZLE, PUZZLE],
        );
    }
}

#[test]
fn a_row_of_dashes_is_blank_cells_only_where_dashes_are_blanks() {
    let dashes = |text: String| text.replace('.', "-");
    assert_reads(dashes(grid(SPARSE, "")), &[SPARSE]);
    assert_reads(dashes(drawn(SPARSE)), &[SPARSE]);
    assert_reads(dashes(with_bands_apart(SPARSE, "\n\n")), &[SPARSE]);
    assert_reads(
        dashes(with_bands_apart(PUZZLE, "\n- - - - - - - - -\n")),
        &[PUZZLE],
    );
}

#[test]
fn a_damaged_row_spoils_its_own_grid_only() {
    let next = grid(SPARSE, "");
    for row in 0..9 {
        for damaged in [
            "53..7...",
            "53..7.....",
            "53",
            "53..7..z.",
            "5 3 . . 77 . . . .",
        ] {
            let mut first = rows(PUZZLE, "");
            first[row] = damaged.to_owned();
            for between in ["\n", "\n\n", "\nGrid 02\n"] {
                let text = format!("{next}\n{}{between}{next}", first.join("\n"));
                let found: Vec<String> = records(&text).iter().map(summary).collect();
                assert!(
                    found.len() == 3 && found[1].contains(": ") && found[2] == SPARSE,
                    "{text}{found:?}"
                );
            }
        }
    }
    let short = grid(PUZZLE, "").replace("8...6...3", "8...6..3");
    assert_reads(short, &["1: row 4 (line 4) has 8 cells, expected 9"]);
    assert_reads(
        grid(PUZZLE, "").replace("8...6...3", "oops") + &next,
        &["1: row 4 (line 4)", SPARSE],
    );
}

#[test]
fn a_missing_or_extra_row_spoils_its_own_grid_only() {
    for (first, second) in drawings(PUZZLE).iter().zip(drawings(SPARSE)) {
        let lines: Vec<&str> = first.lines().collect();
        let missing = [&lines[..2], &lines[3..]].concat().join("\n");
        for between in ["\n\n", "\nGrid 02\n"] {
            let found: Vec<String> = records(format!("{missing}{between}{second}"))
                .iter()
                .map(summary)
                .collect();
            assert!(
                found[0].ends_with("8 rows of 9 cells, expected 9 rows"),
                "{missing}{found:?}"
            );
            assert_eq!(found[1..], [SPARSE]);
        }
    }
    let extra = format!("{}.........\n\n{}", grid(PUZZLE, ""), grid(SPARSE, ""));
    assert_reads(extra, &["1: 10 rows of 9 cells", SPARSE]);
    assert_reads(
        format!("{}53..7....\n6..195...\n", grid(PUZZLE, "")),
        &[PUZZLE, "10: 2 rows"],
    );
    let narrow: String = rows(PUZZLE, "")
        .iter()
        .map(|row| format!("{}\n", &row[1..]))
        .collect();
    assert_reads(narrow, &["1: 9 rows of 8 cells"]);
}

#[test]
fn shapes_and_formats_may_be_mixed() {
    let [six, twelve, sixteen] = [6, 12, 16].map(|side| large(side).to_string());
    let parts = [
        grid(&six, ""),
        grid(PUZZLE, ""),
        format!("{SMALL}\n"),
        grid(&sixteen, ""),
        format!("{SPARSE}\n"),
        grid(SMALL, " "),
        grid(&twelve, " "),
    ];
    for between in ["", "\n"] {
        assert_reads(
            parts.join(between),
            &[&six, PUZZLE, SMALL, &sixteen, SPARSE, SMALL, &twelve],
        );
    }
}

#[test]
fn lines_of_sixteen_are_small_puzzles_or_the_rows_of_a_large_one() {
    let no_repeats = "1.....2..3.....4";
    for count in [1, 2, 15, 16, 17, 32] {
        assert_reads(format!("{SMALL}\n").repeat(count), &vec![SMALL; count]);
        assert_reads(
            format!("{count}\n") + &format!("{SMALL}\n\n").repeat(count),
            &vec![SMALL; count],
        );
    }
    assert_reads(format!("{no_repeats}\n").repeat(17), &[no_repeats; 17]);
    assert_reads(
        format!("{SMALL}\n{}\n5{}\n{SMALL}\n", &SMALL[1..], &SMALL[1..]),
        &[
            SMALL,
            "2: 15 cells, expected 16",
            "3: r1c1 holds `5`",
            SMALL,
        ],
    );

    let doubtful = format!("{no_repeats}\n").repeat(16);
    assert_reads(
        &doubtful,
        &["1: 16 lines of 16 cells with no digit past 4: pass --box"],
    );
    assert_reads_with(
        &doubtful,
        &options(|options| options.shape = "2x2".parse().ok()),
        &[no_repeats; 16],
    );
    assert_reads_with(
        &doubtful,
        &options(|options| options.shape = "4x4".parse().ok()),
        &[&no_repeats.repeat(16)],
    );

    let empty = ".".repeat(256);
    assert_reads(grid(&empty, ""), &[&empty]);
    let sparse = format!("11{}G", &empty[3..]);
    assert_reads(grid(&sparse, ""), &[&sparse]);
}

#[test]
fn numbers_are_cells_of_large_grids() {
    for side in [12, 16, 25] {
        let numbers = |between: &str, blank: &str| -> String {
            let cell = |&digit: &u8| {
                if digit == 0 {
                    blank.to_owned()
                } else {
                    format!("{digit:2}")
                }
            };
            let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
            large(side).cells().chunks(side).map(row).collect()
        };
        let expected = large(side).to_string();
        for text in [
            numbers(" ", " 0"),
            numbers(" ", ".."),
            numbers(",", ""),
            numbers("|", "  "),
            numbers(" ", "-1").replace('\n', " "),
        ] {
            assert_reads(text, &[&expected]);
        }
        assert_reads(
            numbers(" ", "0").replacen(" 3", "37", 1),
            &["1: r1c3 holds `37`"],
        );
        assert_reads(
            numbers(" ", "0").replacen(" 3", "", 1),
            &["1: row 1 (line 1)"],
        );
    }
}

#[test]
fn a_spreadsheet_block_has_empty_cells_and_empty_rows() {
    let upside_down: String = SPARSE.chars().rev().collect();
    for delimiter in [",", ";", "\t"] {
        let block = |puzzle: &str| grid(puzzle, delimiter).replace('.', "");
        let empty = delimiter.repeat(8) + "\n";
        for puzzle in [PUZZLE, SPARSE, &upside_down] {
            assert_reads(block(puzzle), &[puzzle]);
            assert_reads(block(puzzle).repeat(2), &[puzzle, puzzle]);
            assert_reads(
                [block(puzzle), block(PUZZLE)].join(&empty),
                &[puzzle, PUZZLE],
            );
            assert_reads(format!("Sudoku{empty}{}", block(puzzle)), &[puzzle]);
            assert_reads(
                block(puzzle).replace('\n', &format!("{delimiter}\n")),
                &[puzzle],
            );
        }
        assert_reads(
            format!("Monday{empty}{empty}{}{empty}{empty}", block(PUZZLE)),
            &[PUZZLE],
        );
        assert_reads(format!("{empty}{}", block(SPARSE)), &[SPARSE]);
        let indented: String = (empty.clone() + &block(PUZZLE))
            .lines()
            .map(|row| format!("{delimiter}{row}\n"))
            .collect();
        assert_reads(indented, &[PUZZLE]);
        // The blank row could be the first or the last.
        assert_reads(
            format!("{}{empty}", block(SPARSE)),
            &["2: 8 rows of 9 cells"],
        );
    }
    assert_reads(grid(PUZZLE, ".0,").replace("..0", ""), &[PUZZLE]);
    let quoted: String = rows(PUZZLE, "\",\"")
        .iter()
        .map(|row| format!("\"{}\"\n", row.replace('.', "")))
        .collect();
    assert_reads(quoted, &[PUZZLE]);
}

#[test]
fn the_names_of_rows_and_columns_are_no_cells() {
    let labelled = |labels: &str, between: &str| -> String {
        let rows = labels.chars().zip(rows(PUZZLE, between));
        rows.map(|(label, row)| format!("{label}{between}{row}\n"))
            .collect()
    };
    assert_reads(
        format!("0,1,2,3,4,5,6,7,8\n{}", grid(PUZZLE, ",")),
        &[PUZZLE],
    );
    assert_reads(
        format!("A,B,C,D,E,F,G,H,I\n{}", grid(PUZZLE, ",")),
        &[PUZZLE],
    );
    assert_reads(
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", grid(PUZZLE, ",")),
        &[PUZZLE],
    );
    assert_reads(
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled("012345678", ",")),
        &[PUZZLE],
    );
    assert_reads(
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled("ABCDEFGHJ", " ")),
        &[PUZZLE],
    );
    assert_reads(
        format!("  1 2 3   4 5 6   7 8 9\n{}", drawn(PUZZLE)),
        &[PUZZLE],
    );
    let ordered = pattern(Shape::CLASSIC, 100).to_string();
    assert_reads(grid(&ordered, "").repeat(2), &[&ordered, &ordered]);
}

#[test]
fn a_markdown_table_is_a_grid() {
    let table: String = rows(SPARSE, " | ")
        .iter()
        .map(|row| format!("| {} |\n", row.replace('.', " ")))
        .collect();
    let head = format!("{}|\n{}|\n", "|   ".repeat(9), "|---".repeat(9));
    assert_reads(format!("{head}{table}"), &[SPARSE]);
}

#[test]
fn a_saved_game_is_one_puzzle() {
    let text = format!(
        "#AAuthor\n[Puzzle]\n{}[State]\n{}",
        grid(PUZZLE, ""),
        grid(SOLUTION, "")
    );
    assert_reads(text.repeat(2), &[PUZZLE, PUZZLE]);
    assert_reads(
        format!("Beach\n{}\nI0204\nE03002\n", grid(PUZZLE, "")),
        &[PUZZLE],
    );
}

#[test]
fn a_grid_of_pencil_marks_keeps_its_candidates() {
    let row = "| 5  3  124 | 26 7  2468 | 1489  123456789  248 |\n";
    let marks = "....5......3......12.4......2...6.........7...2.4.6.8.1..4...89123456789.2.4...8.";
    assert_reads(
        format!(".-----.-----.\n{}'-----'-----'\n", row.repeat(9)),
        &[&marks.repeat(9)],
    );
    assert_reads(
        format!("{}\n", ["123456789"; 9].join(" ")).repeat(9),
        &[&"123456789".repeat(81)],
    );
    assert_reads(
        row.repeat(9).replacen("124", "1224", 1),
        &["1: r1c3 holds `1224`"],
    );
    assert_reads(
        row.repeat(9).replacen("124", "", 1),
        &["1: row 1 (line 1) has 8 cells"],
    );
}

#[test]
fn long_runs_of_grids_stay_in_step() {
    let block = grid(SPARSE, ",").replace('.', "");
    for unit in [
        grid(SPARSE, ""),
        drawn(SPARSE),
        format!("7\n{}", grid(SPARSE, "")),
        with_bands_apart(SPARSE, "\n\n"),
        block.clone(),
        block + ",,,,,,,,\n",
    ] {
        assert_reads(unit.repeat(500), &[SPARSE; 500]);
    }
}

#[test]
fn a_header_of_sizes_is_no_count() {
    for header in [
        "3", "3\n1", "3\n42", "9", "81", "9 9", "3 3", "9\n3\n3", "9 3 3", "3x3", "n = 9;",
    ] {
        let rows = grid(PUZZLE, "\t").replace('.', "-1");
        assert_reads_quietly(&format!("{header}\n{rows}"), &[PUZZLE]);
    }
}

#[test]
fn layouts_that_are_not_read_are_named() {
    assert_reads(
        "1 1 5\n1 2 3\n1 5 7\n2 1 6\n2 4 1\n",
        &["1: a list of (row, column, digit) triples"],
    );
    for cells in [["1 3", " 5 ", "78 "], ["1.3", ".5.", "78."]] {
        let row = cells
            .map(|cell| format!("| {} |\n", [cell; 9].join(" | ")))
            .concat();
        assert!(error(format!("{row}{}\n", "-".repeat(55)).repeat(9)).contains("3x3 block"));
    }
}

#[test]
fn a_paste_from_a_forum_is_read() {
    for grid in [drawn(PUZZLE), grid(PUZZLE, ""), format!("{PUZZLE}\n")] {
        let quoted: String = grid.lines().map(|line| format!("> > {line}\n")).collect();
        let tagged = format!("Try this:\n[CODE]{}[/CODE]\n", grid.trim_end());
        let named = format!("[quote=\"Ann\"][code]{grid}[/code][/quote]\n");
        let inline = format!(
            "Stuck on no. 7 [code]{}[/code] Any ideas?\n",
            grid.trim_end()
        );
        let opened = format!("Have a look [code]\n{grid}[/code]\n");
        for text in [
            quoted,
            tagged,
            named,
            inline,
            opened,
            format!("[code]\n{grid}[/code]\n"),
        ] {
            assert_reads_quietly(&text, &[PUZZLE]);
        }
    }
}

#[test]
fn packed_data_is_named_and_not_counted_as_cells() {
    assert!(error(b"\x93NUMPY\x01\0v\0{'descr': '|u1'}").contains("NumPy"));
    assert_reads(
        format!("SCv7_32_{}", "f2eam".repeat(30)),
        &["1: a packed share code"],
    );
}
