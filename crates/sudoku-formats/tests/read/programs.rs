//! What other Sudoku programs write.

use super::*;

/// `PUZZLE` with a 4 entered in r1c3.
fn in_progress() -> String {
    format!("534{}", &PUZZLE[3..])
}

/// The cells of that game as `write` gives them. Each blank has its solution and a 1 as candidates.
fn cells(write: impl Fn(usize, u32, Option<u32>) -> String) -> Vec<String> {
    let digits = SOLUTION.chars().map(|digit| digit.to_digit(10).unwrap());
    let cells = in_progress()
        .into_bytes()
        .into_iter()
        .zip(digits)
        .enumerate();
    let cell = |(index, (shown, digit)): (usize, (u8, u32))| {
        write(
            index,
            digit,
            (shown == b'.').then_some(1 << (digit - 1) | 1 | u32::from(digit == 1) << 1),
        )
    };
    cells.map(cell).collect()
}

fn marks_grid(sign: impl Fn(usize, String) -> String) -> String {
    let cells = cells(|index, digit, set| {
        let set = set.unwrap_or(1 << (digit - 1));
        sign(
            index,
            (1..=9)
                .filter(|digit| set >> (digit - 1) & 1 == 1)
                .map(|digit| digit.to_string())
                .collect(),
        )
    });
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

#[track_caller]
fn assert_is_the_game(text: &str) {
    assert_reads_quietly(text, &[&in_progress()]);
    let record = &records(text)[0];
    assert_eq!(record.entered, [2]);
    let struck = record.struck.iter().filter(|(cell, _)| *cell == 3);
    assert_eq!(
        struck.map(|&(_, digit)| digit).collect::<Vec<_>>(),
        [2, 3, 4, 5, 7, 8, 9]
    );
}

fn in_base(base: u32, number: u32) -> String {
    [number / base, number % base]
        .map(|digit| char::from_digit(digit, base).unwrap())
        .iter()
        .collect()
}

#[test]
fn sudokuwiki_packs_a_game_in_two_ways() {
    let new = cells(|index, digit, set| {
        in_base(
            36,
            set.map_or(digit + 9 * u32::from(index == 2), |set| set + 18),
        )
    });
    let old = cells(|index, digit, set| {
        in_base(
            32,
            set.map_or(1 << digit | u32::from(index != 2), |set| set << 1),
        )
    });
    for board in [format!("S9B{}", new.concat()), old.concat()] {
        assert_is_the_game(&board);
        assert_is_the_game(&format!("https://www.sudokuwiki.org/sudoku.htm?bd={board}"));
        assert_is_the_game(&format!("id,link\n1,https://example.org/?bd={board}\n"));
    }
    assert_reads(
        format!("S9B{}", new[1..].concat()),
        &["1: the SudokuWiki board (S9B) is damaged"],
    );
    assert_reads(
        format!("X9B{}", new.concat()),
        &["1: the SudokuWiki board has variant rules (diagonal)"],
    );
    assert_reads(
        fill_in("https://example.org/SudokuX.aspx?bd=@P"),
        &["1: the link has variant rules (diagonal)"],
    );
    assert_reads(
        "https://f-puzzles.com/?load=N4IgzglgXgpiBcB",
        &["1: the link is damaged"],
    );
}

fn solo_id(grid: &Grid) -> String {
    let cell = |digit: &u8| {
        if *digit == 0 {
            "a".to_owned()
        } else {
            format!("{digit}_")
        }
    };
    let cells: String = grid.cells().iter().map(cell).collect();
    cells
        .trim_end_matches('_')
        .replace("_a", "a")
        .replace("aaa", "c")
}

#[test]
fn a_solo_id_has_its_shape_and_its_rules() {
    for name in ["2x2", "2x3", "3x2", "3x3", "4x4"] {
        let grid = pattern(name.parse().unwrap(), 3);
        let id = format!("{name}:{}", solo_id(&grid));
        for text in [
            id.clone(),
            format!("https://example.org/solo.html#{}", id.replace(':', "%3A")),
            format!("[\"{id}\"]"),
        ] {
            assert_eq!(records(&text)[0].givens(), Ok(grid.clone()), "{text}");
        }
    }
    assert_reads(
        "3x3::k:3840:3840:2050",
        &["1: the JSudoku puzzle has 3 numbers, expected 81"],
    );
    let cells = solo_id(&PUZZLE.parse().unwrap());
    for (id, cause) in [
        (format!("3x3db:{cells}"), PUZZLE),
        (format!("3x3:{PUZZLE}"), PUZZLE),
        (format!("3x3:{cells}b"), "1: 83 cells, expected 81"),
        ("3x3db#123456789012345".to_owned(), "1: a Solo random seed"),
    ] {
        assert_reads(id, &[cause]);
    }
}

#[test]
fn sudocue_marks_an_entered_digit() {
    assert_is_the_game(&marks_grid(|index, cell| {
        if index == 2 { format!("u{cell}") } else { cell }
    }));
}

#[test]
fn signs_on_pencil_marks_change_nothing() {
    let plain = summary(&records(marks_grid(|_, cell| cell))[0]);
    for form in [
        "*@", "#@", "@#", "@*", "a@", "@B", "^@", "(@)", "[@]", "{@}", "@ *",
    ] {
        let signed = |index, cell: String| {
            if [3, 18, 53].contains(&index) {
                form.replace('@', &cell)
            } else {
                cell
            }
        };
        assert_reads_quietly(&marks_grid(signed), &[&plain]);
    }
    assert_reads(marks_grid(|_, cell| cell.replace("16", "6-1")), &[&plain]);
}

#[test]
fn simple_sudoku_copies_givens_and_candidates_as_one_game() {
    let framed = |rows: String| format!(" *-----------*\n{rows} *-----------*\n\n");
    let (givens, marks) = (framed(grid(PUZZLE, "")), framed(marks_grid(|_, cell| cell)));
    assert_is_the_game(&format!("{givens}{marks}"));
    assert_is_the_game(&format!(
        "{givens}{}{marks} Simple Sudoku\n Version 4.2n\n",
        framed(grid(&in_progress(), ""))
    ));
    assert_reads(
        format!("{givens}{marks}").repeat(150),
        &[in_progress().as_str(); 150],
    );
    assert_eq!(records(framed(grid(SPARSE, "")) + &marks).len(), 2);
    assert_reads(givens.repeat(3), &[PUZZLE; 3]);
}

#[test]
fn every_version_of_opensudoku_gives_the_givens() {
    for (version, notes) in [
        (1, "1,2,|"),
        (2, "3||"),
        (3, "3|"),
        (4, "3|0|"),
        (5, "3|0|2|"),
    ] {
        let saved = cells(|index, digit, set| {
            format!("{digit}|{notes}{}|", u8::from(set.is_some() || index == 2))
        });
        for (attribute, newline) in [("data", "&#10;"), ("cells_data", "\n")] {
            let game = format!(
                "<game {attribute}=\"version: {version}{newline}{}\"/>",
                saved.concat()
            );
            let example =
                format!("<description><![CDATA[<game data=\"{SPARSE}\"/>\n]]></description>");
            assert_reads_quietly(
                &format!("<opensudoku>{example}{game}</opensudoku>"),
                &[PUZZLE],
            );
        }
    }
    assert_reads(
        "<game data='version: 9 1|0|'/>",
        &["1: the OpenSudoku game is damaged"],
    );
}

#[test]
fn ksudoku_saves_by_columns() {
    let letter = |cell: usize| match PUZZLE.as_bytes()[cell % 9 * 9 + cell / 9] {
        b'.' => '_',
        digit => char::from(digit - b'0' + b'a'),
    };
    let text = format!(
        "<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle><graph order=\"9\" specific-type=\"Plain\"/>\n\
         <values>{}</values></puzzle></game></ksudoku>",
        (0..81).map(letter).collect::<String>()
    );
    assert_reads(&text, &[PUZZLE]);
    assert_reads(
        text.replace("Plain", "Jigsaw"),
        &["3: the KSudoku game has variant rules (Jigsaw)"],
    );
    assert_reads(
        text.replace("order=", "type=\"custom\" name=\"Nonomino\" order="),
        &["3: the KSudoku game has variant rules (Nonomino)"],
    );
    assert!(error("<?xml version=\"1.0\"?>\n<save><game/></save>").contains("XML (<save>)"));
}
