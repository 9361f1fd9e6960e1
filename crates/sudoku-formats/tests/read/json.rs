use super::*;

/// A grid of objects, as f-puzzles writes it.
fn cell_objects(puzzle: &str) -> String {
    let cell = |cell| match cell {
        '.' => "{}".to_owned(),
        digit => format!(r#"{{"value":{digit},"given":true}}"#),
    };
    let row = |row: &String| row.chars().map(cell).collect::<Vec<_>>().join(",");
    format!(
        "[[{}]]",
        rows(puzzle, "")
            .iter()
            .map(row)
            .collect::<Vec<_>>()
            .join("],[")
    )
}

#[test]
fn strings_are_decoded_by_the_grammar() {
    for text in [
        r#"{"link": "https:\/\/example.org\/?bd\u003d@P"}"#,
        r#"{"\u0070uzzle": "@P", "other": "@Q"}"#,
        r#"{"note": "a “quote, a \" and a ] # %", "puzzle": "@P"}"#,
    ] {
        assert_reads_quietly(&fill_in(text), &[PUZZLE]);
    }
    assert_reads(
        format!(r#"{{"puzzle": {}}}"#, PUZZLE.replace('.', "0")),
        &[PUZZLE],
    );
}

#[test]
fn a_full_grid_is_not_taken_beside_one_with_blanks() {
    let prompts = [
        "Solve the 9x9 below, with digits 1-9 and 0 for a blank: @P.".to_owned(),
        "An example is @Q. Now do\n@P".to_owned(),
        format!(
            "A blank is 0\n{}Reply with 81 digits.",
            grid(PUZZLE, " ").replace('.', "0")
        ),
        format!("Solve:\n{}", drawn(PUZZLE)),
        format!("Solve {} now", json(PUZZLE)),
        rows(PUZZLE, " ")
            .iter()
            .zip(1..)
            .map(|(row, number)| format!("Row {number}: {row}\n"))
            .collect(),
        grid(PUZZLE, ""),
        drawn(PUZZLE),
        PUZZLE.to_owned(),
    ];
    for record in [
        r#"{"question": @T, "ground_truth": "@S"}"#,
        r#"{"key": "@S", "text": @T}"#,
        r#"{"board": "@S", "masked": @T}"#,
        r#"{"runs": [{"in": {"text": @T}, "answer": "It is @S."}], "model": "m"}"#,
        r#"{"messages": [{"role": "user", "content": @T}, {"role": "assistant", "content": "@S"}]}"#,
    ] {
        for prompt in &prompts {
            let text = fill_in(&record.replace("@T", &format!("{prompt:?}")));
            assert_reads_quietly(&text, &[PUZZLE]);
            assert_eq!(records(&text)[0].solution, SOLUTION.parse().ok(), "{text}");
        }
    }
    assert_reads(
        fill_in(r#"[[1, "@P", "@S"], [2, "@S", "@P"]]"#),
        &[PUZZLE, PUZZLE],
    );
    assert_reads(
        fill_in(r#"{"a": "@P", "b": "@S", "c": "@Q"}"#),
        &[PUZZLE, SPARSE],
    );
    assert_reads(fill_in(r#"{"id": 1, "solution": "@S"}"#), &[SOLUTION]);
    let chat = r#"[{"from": "human", "value": "Do @P now"}, {"from": "gpt", "value": "@S"}]"#;
    assert_reads(fill_in(chat), &[PUZZLE]);
}

#[test]
fn other_members_are_neither_puzzles_nor_rules() {
    for member in [
        r#""role": "test""#,
        r#""diagonal_symmetry": true"#,
        r#""moves": [[1,2,3],[4,5,6],[7,8,9],[1,1,1]]"#,
        r#""notes": [[{"a":1},{"a":2}],[{"a":3},{"a":4}]]"#,
    ] {
        assert_reads_quietly(&format!(r#"[{{"p": "{PUZZLE}", {member}}}]"#), &[PUZZLE]);
    }
}

#[test]
fn zero_is_a_digit_where_null_is_the_blank() {
    for puzzle in [PUZZLE, SMALL] {
        let grid: Grid = puzzle.parse().unwrap();
        let from_zero = line(grid.as_puzzle(), Symbols::FromZero);
        let flat = format!("[{}]", rows(&from_zero, ",").join(",").replace('.', "None"));
        for text in [
            nested(&from_zero, ["[", "]"], "null", ""),
            format!("{{\"puzzle\": {flat}}}"),
        ] {
            let tag = format!("{}/0-F:", grid.shape());
            assert_reads_quietly(&text, &[&(tag + &from_zero)]);
            assert_eq!(records(&text)[0].givens(), Ok(grid.clone()));
        }
    }
    assert_reads(json(PUZZLE).replacen('0', "null", 50), &[PUZZLE]);
    let no_nine = SPARSE.replace('9', ".");
    assert_reads(
        format!("0{}", grid(&no_nine, ",").replace('.', "")),
        &[&no_nine],
    );
}

#[test]
fn a_grid_may_have_an_object_for_each_cell_or_a_key_for_each_row() {
    let cells = cell_objects(PUZZLE).replacen("{}", r#"{"value":1,"centerPencilMarks":[1,2]}"#, 1);
    let classic = r#""title":"A","ruleset":"Normal rules.","antiknight":false,"killercage":[]"#;
    assert_reads(
        format!(r#"{{"size":9,"grid":{cells},{classic}}}"#),
        &[PUZZLE],
    );
    assert_reads(
        format!("game = {{'grid': {cells},}}\nempty = {{}};"),
        &[PUZZLE],
    );
    let keyed = |name: &str| {
        let rows = rows(&PUZZLE.replace('.', "0"), ",")
            .into_iter()
            .enumerate()
            .rev();
        let rows: Vec<String> = rows
            .map(|(index, row)| format!("\"{name}{index}\":[{row}]"))
            .collect();
        format!("{{{}}}", rows.join(","))
    };
    assert_reads(keyed("row_"), &[PUZZLE]);
    assert_reads(
        keyed("col_"),
        &["1: a JSON object keyed by row, column or cell"],
    );
    let cells: Vec<String> = (0..81)
        .map(|cell| format!("\"r{}c{}\":0", cell / 9, cell % 9))
        .collect();
    assert_reads(
        format!("{{{}}}", cells.join(",")),
        &["1: a JSON object keyed by"],
    );
    for triple in ["(1,2,3)", "[1,2,3]", r#"{"row":1,"col":2,"value":3}"#] {
        assert_reads(
            format!("[{}]", [triple; 27].join(",")),
            &["1: a list of (row, column, digit)"],
        );
    }
}

#[test]
fn variant_rules_are_refused_by_name() {
    let cells = cell_objects(PUZZLE);
    let jigsaw = cells.replacen("{}", r#"{"region":0}"#, 1);
    assert_reads(
        format!(r#"{{"grid":{jigsaw}}}"#),
        &["1: the puzzle has variant rules (jigsaw)"],
    );
    assert_reads(
        fill_in(r#"[{"puzzle":"@P","cages":[[1,2]]},{"puzzle":"@P","variant":"classic"}]"#),
        &["1: the puzzle has variant rules (killer)", PUZZLE],
    );
}

#[test]
fn a_huge_list_keeps_its_lines_wherever_it_is() {
    let element = format!(
        "{{\"note\": \"{}\", \"puzzle\": \"{PUZZLE}\"}}",
        "a".repeat(3000)
    );
    let [puzzles, solutions] = [(element, 800), (format!("\"{SOLUTION}\""), 13_000)]
        .map(|(element, count)| vec![element; count].join(",\n"));
    let text = format!(
        "{{\n\"name\": \"x\",\n\"puzzles\": [\n{puzzles}],\n\"solutions\": [{solutions}]}}\n"
    );
    let records = records(text);
    let found = records
        .iter()
        .map(|record| (record.place.line, summary(record)));
    assert!(found.eq((4..804).map(|line| (line, PUZZLE.to_owned()))));
}

#[test]
fn other_keys_are_kept() {
    let text = fill_in(
        "{\"id\":1,\"quiz\":\"@P\",\"answer\":\"@S\"}\n{\"pred\":[1, 2],\"quiz\":\"@P\",\"id\":null}\n",
    );
    let keep = ReadOptions::default();
    let records = records_with(&text, &keep);
    assert_eq!(records[0].fields, [b"1", SOLUTION.as_bytes()]);
    assert_eq!(records[1].fields, [&b""[..], b"", b"[1, 2]"]);
    let mut reader = BorrowedReader::new(text.as_bytes(), "in", &keep);
    assert_eq!(reader.by_ref().count(), 2);
    assert_eq!(reader.columns(), ["id", "answer", "pred"]);
    let block = first_block(&text, &keep);
    let names = (block.puzzle_column(), block.solution_column());
    assert_eq!(names, (Some("quiz"), Some("answer")));
}

#[test]
fn an_answer_is_not_taken_for_the_puzzle_of_its_prompt() {
    for prompt in ["Solve: r1c1=5, r1c2=3", &format!("Solve {}", &PUZZLE[2..])] {
        for key in ["prompt", "user_prompt", "question", "puzzle_text"] {
            let text = fill_in(&format!(r#"{{"{key}": "{prompt}", "answer": "@S"}}"#));
            assert_reads(text, &["1: "]);
        }
    }
    assert_reads(fill_in(r#"{"puzzle_id": 1, "answer": "@S"}"#), &[SOLUTION]);
}

#[test]
fn columns_are_read_as_rows_where_fields_are_kept() {
    let keep = options(|options| options.keep_fields = true);
    for (text, fields) in [
        (
            r#"{"puzzle": ["@P", "@Q"], "prediction": ["@S", "no"]}"#,
            [vec![SOLUTION], vec!["no"]],
        ),
        (
            r#"{"puzzle": {"0": "@P", "1": "@Q"}, "prediction": {"0": "@S", "1": "no"}}"#,
            [vec![SOLUTION, "0"], vec!["no", "1"]],
        ),
    ] {
        assert_reads_with(fill_in(text), &keep, &[PUZZLE, SPARSE]);
        let records = records_with(fill_in(text), &keep);
        for (record, fields) in records.iter().zip(fields) {
            assert_eq!(
                record.fields,
                Vec::from_iter(fields.into_iter().map(str::as_bytes))
            );
        }
    }
    let levels = fill_in(r#"{"easy": ["@P", "@P"], "hard": ["@Q", "@Q"]}"#);
    assert_reads_with(levels, &keep, &[PUZZLE, PUZZLE, SPARSE, SPARSE]);
}

#[test]
fn a_row_is_one_record_whatever_is_nested_in_it() {
    for row in [
        r#"{"doc": {"puzzle": "@P", "solution": "@S"}, "arguments": {"0": {"text": "Do @P now"}}}"#,
        r#"{"question": "Do @P now", "tries": [{"model_answer": null}, {"model_answer": "@Q"}]}"#,
        r#"{"first": "@P", "again": "@P"}"#,
        r#"{"prompt": [{"role": "user", "content": "As in @Q"}, {"role": "user", "content": "Do @P"}]}"#,
    ] {
        assert_reads(fill_in(&format!("{row}\n{row}\n")), &[PUZZLE, PUZZLE]);
        assert_reads(
            fill_in(&format!("{{\"results\": [{row}, {row}]}}")),
            &[PUZZLE, PUZZLE],
        );
    }
    let two = fill_in(r#"{"doc": {"puzzle": "@P"}, "shot": {"puzzle": "@Q", "id": 1}}"#);
    let path = options(|options| options.column = Some("shot.puzzle".into()));
    assert_reads_with(two, &path, &[SPARSE]);
    assert_reads(
        fill_in(r#"{"a": {"puzzle": "@P"}, "b": {"puzzle": "@Q"}}"#),
        &[PUZZLE, SPARSE],
    );
}

/// `records` compares the blocks, which take the fast path, with the parser's records.
#[test]
fn rows_that_are_written_alike_are_read_as_the_parser_reads_them() {
    let values = [
        "1",
        "-2.50",
        "01",
        "1e5",
        "null",
        "\"null\"",
        "\"@S\"",
        "\"@Q\"",
        "\"@P\"",
        "\"a\\nb\"",
        "\"killer\"",
        "[1]",
        "\"\"",
    ];
    for keys in [
        ["puzzle", "solution", "id"],
        ["text", "prediction", "puzzle"],
        ["quiz", "type", "answer"],
    ] {
        let row = |[a, b, c]: [&str; 3]| {
            format!(
                "{{\"{}\": {a}, \"{}\": {b}, \"{}\": {c}}}\n",
                keys[0], keys[1], keys[2]
            )
        };
        let mut text = String::new();
        for usual in [["\"@P\"", "\"@S\"", "7"], ["\"@P\"", "7", "\"@S\""]] {
            for (value, place) in values
                .iter()
                .flat_map(|it| [0, 1, 2].map(|place| (it, place)))
            {
                let mut odd = usual;
                odd[place] = value;
                text += &(row(usual) + &row(usual) + &row(odd));
            }
        }
        assert!(records(fill_in(&text)).len() >= text.lines().count());
    }
    let text = fill_in(&"{\"id\": 7, \"puzzle\": \"@P\", \"by\": \"7\"}\n".repeat(3));
    let (mut reader, mut block) = (
        BorrowedReader::new(text.as_bytes(), "in", &ReadOptions::default()),
        Block::default(),
    );
    reader.fill(&mut block, 3).unwrap();
    let last = block.entries().last().unwrap();
    assert!(last.record().is_none() && last.is_json(0) && !last.is_json(1));
}

#[test]
fn a_save_may_list_only_the_cells_in_use() {
    let forms = [
        r#""position": [R, C]"#,
        r#""position": {"row": R, "col": C}"#,
        r#""row": R, "col": C"#,
        r#""row_index": R, "col_index": C"#,
        r#""index": I"#,
        r#""position": I"#,
    ];
    // With no given in either corner, only the boxes show where an index starts.
    let inner = format!(".{}.", &PUZZLE[1..80]);
    for (form, first) in forms.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
        for puzzle in [PUZZLE, &inner] {
            assert_reads(save_of(puzzle, form, first), &[puzzle]);
        }
    }
}

#[test]
fn the_moves_of_a_save_are_no_second_puzzle() {
    let form = r#""row": R, "col": C"#;
    let inside = |line: &str| {
        save_of(line, form, 0)
            .replace(r#"{"cells": "#, "")
            .replace("]}", "]")
    };
    let (givens, moves) = (inside(PUZZLE), inside(&format!("1{}2", ".".repeat(79))));
    for (start, later) in [
        ("cells", "moves"),
        ("clues", "entries"),
        ("givens", "cells"),
        ("fixed", "undoStack"),
    ] {
        let [start, later] = [
            format!(r#""{start}": {givens}"#),
            format!(r#""{later}": {moves}"#),
        ];
        assert_reads(format!("{{{start}, {later}}}"), &[PUZZLE]);
        assert_reads(format!("{{{later}, {start}}}"), &[PUZZLE]);
    }
    assert_reads(
        format!(r#"{{"moves": {moves}}}"#),
        &["1: the object holds no puzzle"],
    );
}

#[test]
fn the_cells_in_use_are_not_counted_as_a_grid() {
    // As many as a 6x6 has, and their places fit no usual grid.
    let unknown = format!("{}{}", ".".repeat(100), "1.".repeat(36));
    let cause = "1: a list of cells leaves open where counting starts";
    assert_reads(save_of(&unknown, r#""index": I"#, 0), &[cause]);
    assert_reads(save_of(&unknown[..160], r#""pos": [R, C]"#, 0), &[cause]);
}

/// A save of the givens of a line, at their row R and column C, or their index I.
fn save_of(line: &str, form: &str, first: usize) -> String {
    let cell = |(cell, digit): (usize, &str)| {
        let numbers = [('R', cell / 9), ('C', cell % 9), ('I', cell)];
        let place = numbers
            .iter()
            .fold(form.to_owned(), |text, &(letter, number)| {
                text.replace(letter, &(number + first).to_string())
            });
        format!(r#"{{{place}, "value": {digit}}}"#)
    };
    let cells = Vec::from_iter(line.match_indices(char::is_numeric).map(cell));
    format!(r#"{{"cells": [{}]}}"#, cells.join(","))
}
