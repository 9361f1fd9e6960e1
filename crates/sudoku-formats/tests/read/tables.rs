use super::*;

fn columns(text: &str) -> Vec<String> {
    let block = first_block(&fill_in(text), &ReadOptions::default());
    block.columns().to_vec()
}

#[test]
fn the_columns_are_found_however_the_table_is_saved() {
    let clean = fill_in("id,answer,question,rating\n1,@S,@P,2.5\n2,@S,@P,3\n");
    let quoted = clean
        .lines()
        .map(|row| format!("\"{}\"\n", row.replace(',', "\",\"")));
    for text in [
        clean.clone(),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', "|"),
        clean.replace('\n', ",\r\n"),
        clean.replace('\n', "\n,,,\n\n"),
        quoted.collect(),
        format!("\u{feff}sep=,\n{clean}"),
        format!("Puzzles, easy,,,,,,,,,\n,,,,,,,,,,\n2024\nv1.2\n# exported\n{clean}"),
    ] {
        let records = records(&text);
        assert_eq!(
            records.iter().map(summary).collect::<Vec<_>>(),
            [PUZZLE, PUZZLE],
            "{text}"
        );
        assert_eq!(records[1].solution, SOLUTION.parse().ok(), "{text}");
        assert_eq!(
            records[1].fields,
            [b"2", SOLUTION.as_bytes(), b"3"],
            "{text}"
        );
        assert_eq!(columns(&text), ["id", "answer", "rating"], "{text}");
    }
}

#[test]
fn content_decides_where_names_do_not() {
    for text in [
        "puzzle,grid\n1,@P",
        "a,b,c\n@S,x,@P",
        "# puzzle,solution\n@P,@S",
        "1,@P,@S",
        "@S,@P",
        "puzzle\n@P",
        "Rätsel;Lösung\n@P;@S",
    ] {
        assert_reads(fill_in(text), &[PUZZLE]);
    }
    assert_eq!(columns("1,@P,easy"), ["column1", "column3"]);
    assert_eq!(columns(",puzzle\n0,@P"), ["column1"]);
    assert_reads(fill_in("id,solution\n1,@S"), &[SOLUTION]);
}

#[test]
fn a_column_can_be_named_or_numbered() {
    let table = fill_in("puzzle,other\n@P,@Q\n");
    let column = |name: &str| options(|options| options.column = Some(name.to_owned()));
    assert_reads_with(&table, &column("Other"), &[SPARSE]);
    assert_reads_with(&table, &column("2"), &[SPARSE]);
    assert_reads_with(fill_in("@P @Q\n"), &column("2"), &[SPARSE]);
    let error = Reader::new(Cursor::new(table), "in", &column("grid"))
        .next()
        .unwrap()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot read in: it has no column `grid`; its columns are puzzle, other"
    );
}

#[test]
fn a_bad_row_is_one_bad_record_wherever_it_is() {
    for (bad, cause) in [
        (
            "5.3007E+80,5.34679E+80",
            "5.3007E+80 is a number in scientific notation",
        ),
        (
            "5.3007E+80,@S",
            "5.3007E+80 is a number in scientific notation",
        ),
        (",@S", "the puzzle is missing"),
        ("#DIV/0!,@S", "expected a puzzle, found `#DIV/0!`"),
        ("123,456", "3 cells"),
        ("rubbish", "expected a puzzle, found `rubbish`"),
        ("\"@P,@S", "a quote is opened and never closed"),
    ] {
        let text = fill_in(&format!("quizzes,solutions\n{bad}\n@P,@S\n{bad}\n@P,@S\n"));
        assert_reads(
            text,
            &[
                &format!("2: {cause}"),
                PUZZLE,
                &format!("4: {cause}"),
                PUZZLE,
            ],
        );
    }
    assert_reads(
        fill_in("id,puzzle\n1,@P\n2\n"),
        &[PUZZLE, "3: the row ends before column 2"],
    );
    assert_reads("puzzle,solution\n", &[]);
    assert_reads(
        fill_in("Puzzle,Givens\n@P,30\n1 puzzle generated in 0.1 seconds.\n"),
        &[PUZZLE],
    );
}

#[test]
fn fields_keep_their_quotes_newlines_and_bytes() {
    let text =
        fill_in("name,puzzle\n\"a, \"\"b\"\"\nc\",@P\n#2,@P\n# a comment\nname,puzzle\nx,@P,y\n");
    let records = records([text.as_bytes(), b"caf\xe9,", PUZZLE.as_bytes()].concat());
    let names: Vec<&[u8]> = records.iter().map(|record| &record.fields[0][..]).collect();
    assert_eq!(names, [&b"a, \"b\"\nc"[..], b"#2", b"x", b"caf\xe9"]);
    assert!(
        records[2]
            .remark
            .as_ref()
            .unwrap()
            .ends_with("the rest is `y`")
    );
}

#[test]
fn a_field_may_hold_a_grid_or_an_array() {
    let array = format!("[[{}]]", rows(PUZZLE, ", ").join("], [").replace('.', "0"));
    for field in [grid(PUZZLE, ""), grid(PUZZLE, " "), array] {
        assert_reads(
            format!("id,puzzle\n1,\"{field}\"\n2,\"{field}\"\n"),
            &[PUZZLE, PUZZLE],
        );
    }
}

#[test]
fn tables_hold_every_shape() {
    let [six, sixteen] = [6, 16].map(|side| large(side).to_string());
    assert_reads(
        format!("id,puzzle\n1,{SMALL}\n2,{six}\n3,{PUZZLE}\n4,{sixteen}\n"),
        &[SMALL, &six, PUZZLE, &sixteen],
    );
}

#[test]
fn lines_that_only_start_like_a_table_are_all_read() {
    assert_reads(
        fill_in("@P, from a book\n@Q\n@P 1.2\nno. 4 @Q\n"),
        &[PUZZLE, SPARSE, PUZZLE, SPARSE],
    );
    assert_reads(
        fill_in("@P,1\nrubbish\nLevel: 2\n@Q,2\n"),
        &[PUZZLE, "2: expected a puzzle", SPARSE],
    );
    assert_reads(fill_in("puzzles = [\"@P\", \"@Q\"]"), &[PUZZLE, SPARSE]);
    assert_reads(
        fill_in("  {\"id\":1,\"puzzle\":\"@P\",\"solution\":\"@S\"}"),
        &[PUZZLE],
    );
}

#[test]
fn a_header_may_have_a_quoted_line_break() {
    for text in ["puzzle,\"my\nnote\"\n@P,a\n", "\"my\nnote\",x\na,@P\n"] {
        assert_reads_quietly(&fill_in(text), &[PUZZLE]);
        assert_eq!(columns(text), ["my\nnote"]);
    }
}

#[test]
fn a_prompt_is_the_puzzle_and_its_key_the_solution() {
    for prompt in [
        "Solve this: @P".to_owned(),
        format!("Solve, please:\n{}Thanks", drawn(PUZZLE)),
    ] {
        for header in ["prompt,key", "question,answer"] {
            let records = records(fill_in(&format!("{header}\n\"{prompt}\",@S\n")));
            assert_eq!(
                records.iter().map(summary).collect::<Vec<_>>(),
                [PUZZLE],
                "{prompt}"
            );
            assert_eq!(records[0].solution, SOLUTION.parse().ok());
        }
    }
}
