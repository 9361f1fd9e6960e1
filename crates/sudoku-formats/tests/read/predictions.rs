use super::*;

fn strict() -> ReadOptions {
    options(|options| (options.strict, options.keep_fields) = (true, true))
}

/// Asserts which records are the solution, as `S`, and which are unreadable, as `-`.
#[track_caller]
fn assert_pairs(text: &str, expected: &str) {
    let letter = |record: &Record| match &record.content {
        Content::Unreadable(_) => '-',
        _ if record.text() == SOLUTION => 'S',
        _ => '?',
    };
    let found: String = records_with(fill_in(text), &strict())
        .iter()
        .map(letter)
        .collect();
    assert_eq!(found, expected, "{text}");
}

#[test]
fn every_line_is_one_record() {
    for bad in [
        "I cannot solve this",
        "Sorry, no solution.",
        "No solution",
        "Puzzle: too hard",
        "",
        "\"\"",
        "3",
        "534678912",
        "-----",
        "[]",
        "{oops",
        "null",
        "\"It is",
        "a,b",
        &SOLUTION[1..],
    ] {
        assert_pairs(&format!("{bad}\n@S\n{bad}\n{bad}\n@S\n{bad}\n"), "-S--S-");
    }
    assert_pairs("# model 1\nThe answer is, I think, @S.\n1,@S\n@S\n", "SSS");
    assert_pairs("no\n\nnever\n", "---");
}

#[test]
fn a_header_is_no_record_and_an_empty_field_is_one() {
    assert_pairs("prediction\nNo, sorry\n\n@S\n\"a\nb\"\n\"\"\n", "--S--");
    assert_pairs(
        "id,prediction\n1,I give up\n2,\n3,@S\n,\n5,\"From @P I get @S\"\n",
        "--S-S",
    );
    assert_pairs("id,solution,predicted_grid\n1,@S,no\n2,@S,@S\n", "-S");
    assert_pairs("id,out\n1,@S\n2,no\n", "S-");
    assert_pairs("id,prediction\n1,no\n", "-");
}

#[test]
fn every_element_of_json_is_one_record() {
    assert_pairs(r#"["no", "@S", null, "", [], "It is @S"]"#, "-S---S");
    assert_pairs(r#"["no", "never"]"#, "--");
    assert_pairs("[\n\"no\",\n\"@S\"\n]\n", "-S");
    assert_pairs(
        "{\"prediction\":\"no\"}\n{\"prediction\":\"@S\"}\n{\"id\":3}\n{\"predic\n",
        "-S--",
    );
    assert_pairs(
        &format!("I give up\n{0}\n\n[1, 2]\n{0}\n", json(SOLUTION)),
        "-S--S",
    );
}

#[test]
fn drawn_grids_keep_their_blank_lines_and_labels() {
    for grid in [grid(SOLUTION, ""), drawn(SOLUTION)] {
        assert_pairs(
            &format!("I cannot\n\nGrid 02\n{grid}\n{grid}\nNo luck\n\n{grid}"),
            "-SS-S",
        );
    }
}

#[test]
fn a_prediction_is_never_the_key_beside_another_full_grid() {
    let text = fill_in("prediction,truth,puzzle\n@S,@S,@P\n");
    let mut reader = BorrowedReader::new(text.as_bytes(), "in", &strict());
    assert_eq!(reader.by_ref().count(), 1);
    assert_eq!(
        (reader.puzzle_column(), reader.solution_column()),
        (Some("puzzle"), Some("truth"))
    );
}

#[test]
fn a_field_is_read_in_a_known_shape() {
    let read = |text: &str| {
        let mut cells = Vec::new();
        let result = sudoku_formats::read_cells(
            text.as_bytes(),
            Shape::CLASSIC,
            Symbols::Standard,
            &mut cells,
        );
        result
            .map(|()| Grid::new(Shape::CLASSIC, cells).unwrap().to_string())
            .map_err(|bad| bad.cause)
    };
    for text in [
        SOLUTION,
        &json(SOLUTION),
        &drawn(SOLUTION),
        &fill_in("Given @P, it is @S."),
    ] {
        assert_eq!(read(text).as_deref(), Ok(SOLUTION), "{text}");
    }
    assert_eq!(read(SMALL).unwrap_err(), "16 cells, expected 81");
}
