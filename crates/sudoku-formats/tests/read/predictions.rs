use sudoku_formats::ColumnKind;

use super::*;

fn strict() -> ReadOptions {
    options(|options| (options.strict, options.keep_fields) = (true, true))
}

/// Asserts which records are the solution, as `S`, and which are unreadable, as `-`.
#[track_caller]
fn assert_pairs(text: &str, expected: &str) {
    let letter = |record: &Record| match &record.content {
        Err(_) => '-',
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
    let block = first_block(&text, &strict());
    assert_eq!(
        (block.puzzle_column(), block.solution_column()),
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
            .map(|_| Grid::new(Shape::CLASSIC, cells).unwrap().to_string())
            .map_err(|bad| bad.cause)
    };
    for text in [
        SOLUTION,
        &json(SOLUTION),
        &drawn(SOLUTION),
        &fill_in("Given @P, it is @S."),
        &fill_in("Answer: @S for the puzzle @P"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(SOLUTION), "{text}");
    }
    assert_eq!(read(SMALL).unwrap_err(), "16 cells, expected 81");
}

#[test]
fn the_name_of_an_answer_key_is_no_prediction() {
    for name in [
        "expected_response",
        "gold_response",
        "Reference Response",
        "target_response",
        "ground_truth_response",
        "true_completion",
        "correct_prediction",
    ] {
        assert_eq!(ColumnKind::of(name), ColumnKind::Key, "{name}");
        let text = fill_in(&format!("puzzle,output,{name}\n@P,@S,@S\n"));
        assert_eq!(first_block(&text, &strict()).solution_column(), Some(name));
    }
    assert_eq!(ColumnKind::of("model_response"), ColumnKind::Prediction);
}

#[test]
fn a_reply_may_be_written_as_in_a_chat() {
    let is_read = |text: &str| {
        let (shape, mut cells) = (Shape::CLASSIC, Vec::new());
        sudoku_formats::read_cells(text.as_bytes(), shape, Symbols::Standard, &mut cells).is_ok()
            && Grid::new(shape, cells).unwrap().to_string() == SOLUTION
    };
    let escaped = ["", " "].map(|between| rows(SOLUTION, between).join("\\n"));
    for reply in [
        "**@S**",
        "_@S_",
        "`@S`",
        "```@S```",
        "The answer is **@S**.",
        "@S.",
        "It is @S for the puzzle @P",
        &escaped[0],
        &escaped[1],
    ] {
        let reply = fill_in(reply);
        assert!(is_read(&reply), "{reply}");
        assert_pairs(&format!("{reply}\n").repeat(5), "SSSSS");
        assert_pairs(&format!("{{\"response\": {reply:?}}}"), "S");
    }
    for reply in [
        "**@S1**",
        "@S1.",
        "@S*",
        "@S0",
        &format!("**{}**.", &SOLUTION[1..]),
    ] {
        assert!(!is_read(&fill_in(reply)), "{reply}");
        assert_pairs(&format!("{reply}\n@S\n"), "-S");
    }
}

#[test]
fn only_comments_at_the_top_with_no_grid_are_skipped() {
    assert_pairs("# model 1\n# seed 2\n@S\n# no\n// no\n@S\n", "S--S");
    assert_pairs("# model 1\n## Answer: @S\n# @S1\n# @S\n", "S-S");
    assert_pairs("```\n@S\n```\n", "S");
    assert_pairs("# model 1\nprediction,id\n@S,1\n# no,2\n# @S,3\n", "S-S");
    assert_pairs(
        &format!("# model 1\n{0}# no\n{0}", grid(SOLUTION, " ")),
        "S-S",
    );
}

fn reply_is_solution(text: &str) -> bool {
    let (shape, mut cells) = (Shape::CLASSIC, Vec::new());
    sudoku_formats::read_cells(text.as_bytes(), shape, Symbols::Standard, &mut cells).is_ok()
        && Grid::new(shape, cells).unwrap().to_string() == SOLUTION
}

#[test]
fn the_marked_answer_counts_even_if_it_is_broken() {
    for form in [
        "Draft: % <answer>#</answer> and then %",
        "Maybe % so <answer> #",
        "It is $\\boxed{#}$, not %",
        "<think>%</think> #",
        "<reasoning>%</reasoning> #",
        "[THINK]%[/THINK]#",
        "analysisTry % assistantfinal#",
        "Maybe % <final_answer>#</final_answer>",
        "First try %. No wait, final answer: #",
    ] {
        let reply = |draft: &str, answer: &str| form.replace('%', draft).replace('#', answer);
        let other = SOLUTION.replace('1', "2");
        for (reply, is_right) in [
            (reply(&other, SOLUTION), true),
            (reply(SOLUTION, &SOLUTION[1..]), false),
            (reply(SOLUTION, PUZZLE), false),
        ] {
            assert_eq!(reply_is_solution(&reply), is_right, "{reply}");
            let record = &records_with(format!("{reply}\n"), &strict())[0];
            assert_eq!(record.text() == SOLUTION, is_right, "{reply}");
        }
    }
}

#[test]
fn a_draft_is_no_answer_where_the_reply_gives_up_or_is_cut_off() {
    for (reply, is_right) in [
        ("<think>Perhaps @S but let me", false),
        ("@S fails. **Final answer**: there is no solution", false),
        ("@S \\boxed {none}", false),
        ("<think>So <answer>@S</answer>", true),
        ("<answer>@S</answer> is in <answer> tags", true),
        ("@S is my final answer.", true),
        (
            "**Final answer:**\n@S\nEach row holds every digit once.",
            true,
        ),
        ("Final Answer: @S", true),
        ("@S\n**Final Answer**\nI give up", false),
        ("@S is my final answer\nThanks", true),
        (
            "@S\nFinal answer: the grid above is the only solution.",
            true,
        ),
        ("@S\nFinal answer: the grid above doesn't work.", false),
        ("答案是@S。", true),
        ("Ответ: «@S».", true),
        ("Die Lösung ist „@S“.", true),
        ("정답은 @S입니다.", true),
    ] {
        assert_eq!(reply_is_solution(&fill_in(reply)), is_right, "{reply}");
    }
}

#[test]
fn text_beside_a_puzzle_does_not_pass_for_utf8() {
    let line = [PUZZLE.as_bytes(), b" Zo\xe9\n"].concat();
    let after = &records_with(line, &options(|it| it.keep_fields = true))[0].fields[1];
    assert!(after.starts_with(b"Zo") && str::from_utf8(after).is_err());
}

#[test]
fn rows_may_have_labels_and_cells_may_be_floats() {
    let labelled = |form: &str, between| -> String {
        let row =
            |(row, number): (String, u8)| form.replace('#', &number.to_string()).replace('@', &row);
        rows(SOLUTION, between)
            .into_iter()
            .zip(1..)
            .map(row)
            .collect()
    };
    for label in [
        "Zeile #: ",
        "Ligne # : ",
        "Строка #: ",
        "第#行：",
        "#行目: ",
    ] {
        let reply = labelled(&format!("\n{label}@"), " ") + "。";
        assert!(reply_is_solution(&reply), "{reply}");
    }
    assert!(reply_is_solution(&labelled("第一行：@\n", " ")));
    assert!(!reply_is_solution(&labelled("Spalte #: @\n", " ")));
    let heading = "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n";
    for grid in [
        labelled("- Row #: @\n", " "),
        labelled("**Row #:** @\n", ", "),
        labelled("**Row #**: @\n\n", ""),
        labelled("#. @\n", " "),
        labelled("- @\n", " "),
        heading.to_owned() + &labelled("| R# | @ |\n", " | "),
        heading.to_owned() + &labelled("| **#** | @ |\n", " | "),
        grid(PUZZLE, " ") + "\n" + &grid(SOLUTION, " "),
        labelled("[@.0]\n", ".0, "),
        labelled("@.000e+00\n", ".000e+00,"),
    ] {
        assert!(
            reply_is_solution(&format!("Here it is:\n\n{grid}")),
            "{grid}"
        );
    }
}

#[test]
fn a_line_with_several_replies_is_one_row_unless_it_is_the_only_line() {
    let count = |text: &str| records_with(fill_in(text), &strict()).len();
    for line in [
        r#"["@S", null, "@S"]"#,
        r#"{"responses": ["@S", "no", "@S"]}"#,
    ] {
        assert_eq!(count(&format!("{line}\n")), 3, "{line}");
        assert_eq!(count(&format!("{line}\n{line}\n")), 2, "{line}");
        assert_eq!(count(&format!("[{line}, {line}]")), 2, "{line}");
    }
}
