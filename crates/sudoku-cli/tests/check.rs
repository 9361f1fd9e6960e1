//! `check` as the scorer of a model's predictions.

mod common;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use common::{Output, sudoku_reading};

/// It has 60 blank cells.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const KEY: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// Two of the blank cells are swapped.
const WRONG: &str =
    "821753649943682175675491283154237896369845721287169534521974368438526917796318452";
const REFUSAL: &str = "I cannot solve this";

/// Runs `check` on files with these contents, in which P, K, W and R stand for the above.
fn check(files: &[&str], flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = vec!["check".to_owned()];
    for (text, name) in files.iter().zip(["first", "second", "third"]) {
        let expand = |letter| match letter {
            'P' => PUZZLE.to_owned(),
            'K' => KEY.to_owned(),
            'W' => WRONG.to_owned(),
            'R' => REFUSAL.to_owned(),
            other => other.to_string(),
        };
        let path = folder.path().join(name);
        fs::write(&path, String::from_iter(text.chars().map(expand))).unwrap();
        arguments.push(path.display().to_string());
    }
    let arguments = arguments
        .iter()
        .map(String::as_str)
        .chain(flags.iter().copied());
    let mut output = sudoku_reading("", &Vec::from_iter(arguments));
    let prefix = folder.path().join("").display().to_string();
    output.stderr = output.stderr.replace(&prefix, "");
    output
}

/// `+` for each right grid, and `-` for each wrong one.
fn marks(run: &Output) -> String {
    let mark = |line| if line == "ok" { '+' } else { '-' };
    run.stdout.lines().map(mark).collect()
}

#[test]
fn the_prediction_is_checked_and_not_the_key() {
    let csv = "puzzle,solution,prediction\nP,K,R\nP,K,K\nP,K,W\nP,K,\n";
    let json = |prediction| format!(r#"{{"puzzle":"P","solution":"K","prediction":{prediction}}}"#);
    let jsonl = ["\"R\"", "\"K\"", "\"W\"", "null"].map(json).join("\n");
    for text in [csv, &jsonl] {
        let run = check(&[text], &[]);
        assert_eq!((marks(&run).as_str(), run.status), ("-+--", 1));
        assert_eq!(
            run.stderr,
            "checked column `prediction` of first against its column `puzzle`\n\
             1 of 4 grids right (25.00%), 2 unreadable; 118 of 240 blank cells right (49.16%)\n"
        );
    }
    assert_eq!(
        marks(&check(&["puzzle,solution,prediction\nP,K,R\n"], &[])),
        "-"
    );
    let timed = "pred_time,pred,puzzle,answer\n0.5,W,P,K\n";
    assert_eq!(marks(&check(&[timed], &[])), "-");
}

#[test]
fn a_model_that_fails_everywhere_is_not_scored_by_the_key() {
    let key = "puzzle,solution\nP,K\nP,K\n";
    assert_eq!(marks(&check(&[key, "P\nP\n"], &[])), "--");
    let labelled = "puzzle,verdict,solution\nP,unique,K\n";
    assert_eq!(marks(&check(&[labelled, "P\n"], &[])), "-");
    assert_eq!(
        marks(&check(&[key, "puzzle,solution\nP,W\nP,R\n"], &[])),
        "--"
    );
    assert_eq!(marks(&check(&["puzzle,canonical\nP,P\n", "W\n"], &[])), "-");
    let talk = "let me think. ".repeat(20);
    let short = format!("puzzle,solution,model\nP,K,{}\n", &KEY[1..]);
    for files in [
        &[&*short][..],
        &["puzzle,solution,gpt4\nP,K,R\n"],
        &["puzzle,solution,gpt4\nP,K,\n"],
        &["puzzle,solution,gpt4\nP,K,0\n"],
        &["puzzle,solution,notes\nP,K,R\n"],
        &["puzzle,solution,with_hints\nP,K,R\n"],
        &[&format!("puzzle,solution,long_prompt\nP,K,{talk}W\n")],
        &["P\nK\nmodel: R\n\nP\nK\nmodel: R\n\nP\nK\nmodel: W\n"],
        &["puzzle: P\nexpected: K\nmodel: R\n"],
        &["P\ngpt4: R\nsolution: K\n\nP\ngpt4: R\nsolution: K\n"],
        &["P\nexpected: K\ngot:\n"],
        &["P\nexpected: K\ngpt4: P\n"],
        &["puzzle=P expected=K got=none\n"],
        &["P K R\n"],
        &["P K error\n"],
        &["K\n", "gpt4\nP\n"],
        &["{\"key\":\"P\",\"value\":\"K\"}\n{\"key\":\"P\",\"value\":\"1.3..4.22.4..3.1\"}"],
        &["prompt,completion,output\ndo P,K,K\ndo P,K,W\n"],
        &["prompt,response,output\ndo P,K,R\n"],
        &["prompt,completion,generated_text\ndo P,K,R\n"],
        &["prompt,completion,gpt4\ndo P,K,W\n"],
        &["puzzle,solution,status\nP,K,timeout\n"],
        &["P K\nP P\n"],
        &["P\nP\nP\nK\n"],
        &["id,puzzle\n1,P\n2,P\n", "sample_id,prediction\n2,K\n1,K\n"],
        &["puzzle: P\nmodel: P\npuzzle: P\nmodel: K\n"],
        &["P\n", "expected K got none\n"],
        &["P\n", "0: gold answer=K pred=\n"],
        &["P\n", "K\tR\n"],
        &["P\n", "gold_answer\nK\n"],
        &["K\n", "id,output\n0,P\n"],
        &["K\n", "id,gpt4\n0,P\n"],
        &["solution,gpt4\nK,P\n"],
        &["gold,gpt4\nK,P\n"],
        &["puzzle,solution,after\nP,K,R\n"],
        &["puzzle,solution,long_prompt\nP,K,R\n"],
        &[key, "target\nK\nK\n"],
        &["P\nP\n", "id,expected\n1,K\n2,K\n"],
        &["id,puzzle\na,P\nb,P\n", "id,prediction\nb,K\na,K\n"],
        &[key, "solution,gpt4\nK,429\nK,429\n"],
        &["puzzle,gpt4\nP,0\nP,0\n", "K\nK\n"],
        &["P\nP\n", key],
        &["P\nP\n", "P K\nP K\n"],
        &["R\nR\nK\n"],
        &["429\nK\n"],
        &["0\nK\n"],
        &["K\nError: timed out\nK\n"],
        &["K\n\nR\n"],
        &[r#"{"puzzle":"P","meta":{"solution":"K"},"gpt4":"no"}"#],
        &["solution,prediction\nW,K\n"],
        &["K\nK\n", "K\nK\n"],
        &["K\nK\n", "puzzle,solution\nP,W\nP,W\n"],
        &["puzzle,solution\nP,W\nP,W\n", key],
        &[key, "solution,gpt4\nK,W\nK,W\n"],
        &[key, "solution,gpt4\nK,P\nK,P\n"],
        &[key, "solution,gpt4\nK,R\nK,R\n"],
        &[key, "W\nW\n", "W\nW\n"],
        &["puzzle,solution\nP,R\nP,R\n", key],
        &["puzzle,solution\nP,\nP,\n", key],
        &["puzzle,gpt4\nP,R\nP,R\n", "K\nK\n"],
        &[key, "W K\nW K\n"],
        &[key, "W,K\nW,K\n"],
        &["P\nK\nW\nP\nK\nW\nP\nK\nW\n"],
        &["P K\nW\nP K\nW\nP K\nW\n"],
        &["puzzle,response,prediction\nP,R,K\n"],
        &[r#"{"puzzle":"P","response":{"reasoning":"K","content":"R"}}"#],
        &[r#"{"puzzle":"P","solution":"K","gpt4":{"error":429}}"#],
        &[r#"[["P","K","R"],["P","K","R"]]"#],
        &[r#"[["K","R"],["K","R"]]"#],
        &["P\nP\nP\n", r#"[["K","R"],["K","R"],["K","W"]]"#],
        &[key, r#"[[1,"P","K","R"],[2,"P","K","R"]]"#],
        &[key, &format!("puzzle,solution\nP,K\n.{},K\n", &PUZZLE[1..])],
    ] {
        let run = check(files, &[]);
        assert!(
            run.status == 2 && !run.stderr.contains('%'),
            "{files:?} {}",
            run.stderr
        );
    }
    assert_eq!(
        marks(&check(
            &["id,puzzle,solution,source,score\na,P,K,web,1.5\n"],
            &[]
        )),
        "+"
    );

    let example = String::from_iter(KEY.chars().rev());
    let prompted = format!("puzzle,solution,prompt\nP,K,{talk}{example} and now P\n");
    assert_eq!(marks(&check(&[&prompted], &[])), "+");
    let in_order = ["id,puzzle\n1,P\n2,P\n", "id,prediction\n1.0,K\n,W\n"];
    assert_eq!(marks(&check(&in_order, &[])), "+-");
    let columns = [
        r#"{"ids":[0,10],"puzzles":["P","P"]}"#,
        "ids,prediction\n0,K\n10,W\n",
    ];
    assert_eq!(marks(&check(&columns, &[])), "+-");
    let padded = ["id,puzzle\n0,P\n10,P\n", "id,prediction\n000,K\n010,W\n"];
    assert_eq!(marks(&check(&padded, &[])), "+-");

    let late = r#"{"puzzle":"P","solution":"K"}
        {"puzzle":"P","solution":"K","prediction":"K"}"#;
    for flags in [&[][..], &["--prediction", "prediction"]] {
        assert_eq!(marks(&check(&[late], flags)), "-+");
    }
}

#[test]
fn the_key_beside_a_prediction_is_not_scored_in_its_place() {
    for log in [
        "solution,prediction\nK,W\nK,K\n",
        "{\"answer\":\"K\",\"predict\":\"W\"}\n{\"answer\":\"K\",\"predict\":\"K\"}\n",
    ] {
        assert_eq!(marks(&check(&["P\nP\n", log], &[])), "-+", "{log}");
    }
    let drafts = "not K nor K but W\nnot W nor W but K\n";
    assert_eq!(marks(&check(&["P\nP\n", drafts], &[])), "-+");
    let split = r#"{"columns":["puzzle","solution","prediction"],"index":[0,1],
        "data":[["P","K","R"],["P","K","K"]]}"#;
    assert_eq!(marks(&check(&[split], &[])), "-+");
    let values = r#"[["P","K","R"],["P","K","K"]]"#;
    assert_eq!(marks(&check(&[values], &["--prediction", "column3"])), "-+");
}

#[test]
fn a_reply_with_blanks_or_no_grid_splits_no_row() {
    let row = r#"{"input":"solve: P","output":{"choices":[{"message":{"content":"@"}}],"completion":"@"},"scores":{"match":{"answer":"@","explanation":"@"}}}"#;
    let log = ["P", "K", "R", "P"]
        .map(|it| row.replace('@', it))
        .join("\n");
    let chat = r#""messages":[{"role":"user","content":"solve: P"}],"output""#;
    for log in [&log, &log.replace("\"output\"", chat)] {
        let run = check(&[log], &["--prediction", "output.completion"]);
        assert_eq!(marks(&run), "-+--", "{}", run.stderr);
    }
    let whole = format!(
        r#"{{"samples":[{}],"reductions":[{{"samples":[{{"answer":"K","explanation":"P"}}]}}]}}"#,
        log.replace('\n', ",")
    );
    let flags = ["--prediction", "output.completion", "--column", "samples"];
    assert_eq!(check(&[&whole], &flags[..2]).status, 2);
    assert_eq!(marks(&check(&[&whole], &flags)), "-+--");
    // The limit of a record falls among the reductions.
    let reduction = format!(
        r#"{{"answer":"K","explanation":"P","pad":"{}"}}"#,
        " ".repeat(9000)
    );
    let long = whole.replace(
        r#"{"answer":"K","explanation":"P"}"#,
        &vec![reduction; 300].join(","),
    );
    assert_eq!(marks(&check(&[&long], &flags)), "-+--");
    let drawn = Vec::from_iter((0..9).map(|row| &PUZZLE[9 * row..][..9])).join("\n");
    let table = format!(
        "prompt,response\n{}",
        format!("\"solve:\n{drawn}\nanswer:\",sorry\n").repeat(2)
    );
    assert_eq!(marks(&check(&[&table], &[])), "--");
    assert_eq!(
        marks(&check(
            &["P\nP\n", "the correct solution: K\nas expected: K\n"],
            &[]
        )),
        "++"
    );
}

#[test]
fn a_batch_is_scored_only_in_the_order_of_its_puzzles() {
    let row = |id| format!(r#"{{"id":"batch_req_5{id}","custom_id":"task-{id}","response":"K"}}"#);
    let [in_order, reversed] = [[9, 10], [10, 9]].map(|ids| ids.map(row).join("\n"));
    for puzzles in [
        "P\nP\n",
        "id,puzzle\n9,P\n10,P\n",
        "id,custom_id,puzzle\n1,task-9,P\n2,task-10,P\n",
    ] {
        assert_eq!(marks(&check(&[puzzles, &in_order], &[])), "++", "{puzzles}");
        let run = check(&[puzzles, &reversed], &[]);
        assert!(
            run.status == 2 && run.stderr.contains(" order"),
            "{puzzles} {}",
            run.stderr
        );
    }
}

#[test]
fn requests_with_parts_keep_their_keys() {
    let request = |id| {
        format!(r#"{{"key":"r{id}","request":{{"contents":[{{"parts":[{{"text":"do P"}}]}}]}}}}"#)
    };
    let reply = |id| format!(r#"{{"key":"r{id}","response":"K"}}"#);
    let other = String::from_iter(PUZZLE.chars().rev());
    let answered = request(1).replace("}}", r#"},"response":"K"}"#) + "\n";
    let answered = answered.repeat(2);
    assert_eq!(marks(&check(&["P\nP\n", &answered], &[])), "++");
    assert_eq!(check(&[&format!("P\n{other}\n"), &answered], &[]).status, 2);
    let requests = [2, 1].map(request).join("\n");
    for (ids, expected) in [([2, 1], "++"), ([1, 2], "")] {
        let run = check(&[&requests, &ids.map(reply).join("\n")], &[]);
        assert_eq!(marks(&run), expected, "{}", run.stderr);
    }
}

#[test]
fn lists_are_pooled_only_if_they_are_parts_of_one_table() {
    let several = format!(".{}", &PUZZLE[1..]);
    let parts = format!(
        r#"{{"a":[{{"puzzle":"P","reply":"W"}}],"b":[{{"puzzle":"{several}","reply":"K"}}]}}"#
    );
    assert_eq!(marks(&check(&[&parts], &[])), "-+");
    for log in [
        r#"{"a":[{"puzzle":"P","reply":"K"}],"b":[{"puzzle":"P","reply":"W"}]}"#,
        r#"{"a":[{"puzzle":"P","reply":"K"}],"config":{"b":[{"puzzle":"P"}]}}"#,
    ] {
        let run = check(&[log], &[]);
        assert!(
            run.status == 2 && run.stderr.contains("those of `a` or of"),
            "{}",
            run.stderr
        );
        assert_eq!(marks(&check(&[log], &["--column", "a"])), "+");
    }
}

#[test]
fn a_whole_response_is_not_read_as_one_reply() {
    let tool = r#"{"content":[{"type":"text","text":"here"},{"input":{"grid":"K"}}]}"#;
    let log = format!(r#"{{"puzzle":"P","response":{tool}}}"#);
    assert_eq!(check(&[&log], &[]).status, 2);
    let row = r#"{"response":{"choices":[{"message":{"reasoning":"K","content":"@"}}]}}"#;
    for failed in [r#"{"response":{}}"#, r#"{"response":"error"}"#] {
        let log = [&row.replace('@', "K"), failed, &row.replace('@', "R")].join("\n");
        let run = |name| check(&["P\nP\nP\n", &log], &["--prediction", name]);
        for name in ["response", "response.choices.message.content"] {
            assert_eq!(marks(&run(name)), "+--");
        }
    }
}

#[test]
fn examples_and_settings_are_not_the_task() {
    let other = String::from_iter(PUZZLE.chars().rev());
    let turn = |role, text: &str| format!(r#"{{"role":"{role}","content":"see {text}"}}"#);
    let chat = [
        turn("user", &other),
        turn("assistant", "W"),
        turn("user", "P"),
    ]
    .join(",");
    for log in [
        format!(r#"{{"messages":[{chat}],"output":"K"}}"#),
        format!(r#"{{"system_prompt":"like {other}","user_prompt":"do P","response":"K"}}"#),
        "puzzle,solution,response\nP,W,K\n".to_owned(),
        "puzzle,solution,generated_at\nP,K,2024-01-02\n".to_owned(),
        r#"{"puzzle":"P","reply":"K","scores":[[1,2],[3,4]]}"#.to_owned(),
        r#"{"puzzle":"P","response":{"model":"m","choices":[{"message":{"content":"K"}}]}}"#
            .to_owned(),
        format!(r#"{{"doc":{{"puzzle":"P"}},"examples":["{other}"],"reply":"K"}}"#),
        "puzzle,output,response_format\nP,K,text\n".to_owned(),
        "puzzle,solution,response,model\nP,K,K,small\n".to_owned(),
    ] {
        let run = check(&[&log], &[]);
        assert_eq!(marks(&run), "+", "{log} {}", run.stderr);
    }
}

#[test]
fn ids_that_fall_stop_only_if_a_grid_answers_another_puzzle() {
    let [other, its_key] = [PUZZLE, KEY].map(|it| String::from_iter(it.chars().rev()));
    let puzzles = format!("P\n{other}\n");
    for index in ["id", ""] {
        let sampled = format!("{index},response\n7,K\n3,{its_key}\n");
        assert_eq!(marks(&check(&[&puzzles, &sampled], &[])), "++");
        let swapped = format!("{index},response\n1,{its_key}\n0,K\n");
        assert_eq!(check(&[&puzzles, &swapped], &[]).status, 2);
    }
}

#[test]
fn a_pipe_waits_for_the_column_that_a_failed_call_lacks() {
    let mut command = std::process::Command::new(common::SUDOKU);
    let command = command.args(["check", "--puzzle", PUZZLE, "-"]);
    let mut child = (command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn())
    .unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, r#"{{"id":0,"error":"timeout"}}"#).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    writeln!(input, r#"{{"id":1,"response":"{KEY}"}}"#).unwrap();
    drop(input);
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        output.starts_with("wrong") && output.ends_with("\nok\n"),
        "{output}"
    );
}

#[test]
fn reasoning_is_no_answer_and_box_characters_are_borders() {
    let row = |row: usize| {
        let cells = KEY[9 * row..][..9].chars().map(String::from);
        format!("│ {} │\\n", Vec::from_iter(cells).join(" │ "))
    };
    let drawn = format!(
        "┌───┬───┐\\n{}└───┴───┘",
        String::from_iter((0..9).map(row))
    );
    for (reply, expected) in [
        (&*drawn, "+"),
        ("<thinking>K</thinking>R", "-"),
        ("<thinking>try K", "-"),
        (
            "<|channel|>analysis<|message|>K<|end|><|channel|>final<|message|>R",
            "-",
        ),
        (
            "<|channel|>analysis<|message|>W<|end|><|channel|>final<|message|>K",
            "+",
        ),
        ("K final answer: the attempt above is wrong", "-"),
        ("K 最终答案：8127", "-"),
        ("K Endgültige Antwort: 8127", "-"),
        ("K final answer: it is solved as shown.", "+"),
    ] {
        let log = format!(r#"{{"puzzle":"P","reply":"{reply}"}}"#);
        assert_eq!(marks(&check(&[&log], &[])), expected, "{reply}");
    }
}

#[test]
fn a_puzzle_beside_a_list_of_others_hides_none() {
    let other = String::from_iter(PUZZLE.chars().rev());
    let rows = format!(r#"[{{"puzzle":"{PUZZLE}","reply":"{KEY}"}}]"#);
    for list in [&rows, &format!("[{PUZZLE:?}]")] {
        let text = format!(r#"{{"today":{{"puzzle":"{other}"}},"archive":{list}}}"#);
        assert_eq!(sudoku_reading(&text, &["solve"]).stdout.lines().count(), 2);
    }
    let log = format!(r#"{{"example":{{"puzzle":"{other}"}},"results":{rows}}}"#);
    assert_eq!(check(&[&log], &[]).status, 2);
    assert_eq!(marks(&check(&[&log], &["--column", "results"])), "+");
}

#[test]
fn a_chat_in_parts_is_one_row() {
    let typed = r#"{"messages":[{"role":"user","content":[{"type":"text","text":"do P"}]},{"role":"assistant","content":[{"type":"text","text":"so @"}]}]}"#;
    let plain = r#"{"contents":[{"role":"user","parts":[{"text":"do P"}]},{"role":"model","parts":[{"text":"so @"}]}]}"#;
    let unfinished = format!("{}.", &KEY[..80]);
    for row in [typed, plain] {
        let log = ["K", &unfinished, "R", "W"].map(|it| row.replace('@', it));
        let run = check(&[&log.join("\n")], &[]);
        assert_eq!(marks(&run), "+---", "{}", run.stderr);
    }
}

#[test]
fn tokens_are_no_grids() {
    let ids = Vec::from_iter(1000..1090);
    let output = |text| format!(r#"{{"text":"it is {text}","token_ids":{ids:?}}}"#);
    let log = format!(
        r#"{{"prompt":"do P","outputs":[{},{}]}}"#,
        output("W"),
        output("K")
    );
    assert_eq!(
        marks(&check(&[&log], &["--prediction", "outputs.text"])),
        "-+"
    );
}

#[test]
fn what_pandas_writes_has_a_row_for_each_reply() {
    let cells = |grid: &str| Vec::from_iter(grid.chars().map(String::from)).join(",");
    let names = |start| Vec::from_iter((0..81).map(|it| format!("{start}{it}"))).join(",");
    let (wrong, right) = (cells(WRONG), cells(KEY));
    let lettered = (0..81).map(|it| format!("{}{}", char::from(b'a' + it / 9), it % 9 + 1));
    let drawn = Vec::from_iter((0..9).map(|row| &KEY[9 * row..][..9])).join("\n");
    for table in [
        format!("{}\n{wrong}\n{right}\n", names("")),
        format!("{}\n{wrong}\n{right}\n", Vec::from_iter(lettered).join(",")),
        format!("{}]\n{wrong}\n{right}\n", names("c[").replace(',', "],")),
        format!(",{}\n0,{wrong}\n1,{right}\n", names("")),
        format!("id,{}\na,{wrong}\nb,{right}\n", names("cell_")),
        format!("response\n\"so:\n\nW\"\n\"so:\n\n{drawn}\"\n"),
        format!(",0\n0,R\n1,\"so:\n\n{drawn}\"\n"),
    ] {
        let run = check(&["P\nP\n", &table], &[]);
        assert_eq!(marks(&run), "-+", "{table} {}", run.stderr);
    }
    let unsorted = format!(
        "{}\n{right}\n{right}\n",
        names("c").replace("c1,c2,", "c2,c1,")
    );
    assert_eq!(check(&["P\nP\n", &unsorted], &[]).status, 2);
    let floats = right.replace(',', ".00E+00,");
    assert_eq!(marks(&check(&["P\n", &floats], &[])), "+");
    let shuffled = format!("id,{}\nb,{wrong}\na,{right}\n", names(""));
    assert_eq!(check(&["id,puzzle\na,P\nb,P\n", &shuffled], &[]).status, 2);
    let beside = format!("puzzle,{}\nP,{wrong}\n", names(""));
    let solved = sudoku_reading(&beside.replace('P', PUZZLE), &["solve"]);
    assert_eq!(solved.stdout, format!("{KEY}\n"));
    for name in ["gpt4", "0"] {
        let (series, flags) = (format!("{name}\nW\nK\n"), ["--input-format", "csv"]);
        assert!(
            check(&["P\nP\n", &series], &[])
                .stderr
                .contains(&flags.join(" "))
        );
        assert_eq!(marks(&check(&["P\nP\n", &series], &flags)), "-+");
    }
    let template = "[a] do {{puzzle}}";
    let table = format!("puzzle,solution,{template}\nP,K,W\n");
    assert_eq!(marks(&check(&[&table], &["--prediction", template])), "-");
}

#[test]
fn a_name_alone_does_not_make_the_key_or_a_label_the_prediction() {
    for (table, choices) in [
        (
            "puzzle,completion,gpt4\nP,K,R\nP,K,R\n",
            "`completion`, `gpt4`",
        ),
        (
            "puzzle,completion,prediction\nP,K,none\n",
            "`completion`, `prediction`",
        ),
        (
            "puzzle,response_model,text\nP,gpt-4o,K\n",
            "`response_model`, `text`",
        ),
    ] {
        let run = check(&[table], &[]);
        assert!(
            run.status == 2 && run.stderr.contains(choices),
            "{}",
            run.stderr
        );
    }
    assert_eq!(
        marks(&check(&["puzzle,response,model\nP,K,gpt-4o\n"], &[])),
        "+"
    );
}

#[test]
fn a_puzzle_in_a_list_of_one_keeps_the_reply_beside_it() {
    for posed in [
        r#""origin_prompt":[{"role":"HUMAN","prompt":"do P now"}]"#,
        r#""origin_prompt":[{"role":"user","prompt":"请解P。"}]"#,
        r#""docs":[{"id":7,"puzzle":"P"}]"#,
    ] {
        let row = |reply| format!(r#"{{{posed},"prediction":"{reply}","gold":"{KEY}"}}"#);
        let log = [KEY, WRONG, REFUSAL]
            .map(row)
            .join("\n")
            .replace('P', PUZZLE);
        assert_eq!(marks(&sudoku_reading(&log, &["check"])), "+--", "{posed}");
        let solved = sudoku_reading(&log, &["solve", "--format", "jsonl"]).stdout;
        assert!(solved.contains(&posed.replace('P', PUZZLE)), "{solved}");
    }
}

#[test]
fn a_deep_row_is_scored_and_one_that_is_too_long_stops() {
    let row = |reply: &str, extra: &str| format!(r#"{{"reply":"{reply}","logprobs":{extra}}}"#);
    let deep = r#"{"top":["#.repeat(20) + "49" + &"]}".repeat(20);
    let log = [row("K", &deep), row("W", &deep)].join("\n");
    assert_eq!(marks(&check(&["P\nP\n", &log], &[])), "+-");
    let long = format!("[{}0]", "0.125,".repeat(200_000));
    let run = check(
        &["P\nP\n", &[row("K", "[]"), row("K", &long)].join("\n")],
        &[],
    );
    assert!(
        run.status == 2 && run.stderr.contains("second:2: this row is over 1"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_index_of_a_table_in_json_is_kept() {
    for table in [
        r#"{"a":{"puzzle":"P","n":1},"b":{"puzzle":"Q","n":2}}"#,
        r#"{"puzzle":{"a":"P","b":"Q"},"n":{"a":1,"b":2}}"#,
        r#"{"columns":["puzzle","n"],"index":["a","b"],"data":[["P",1],["Q",2]]}"#,
    ] {
        let table = table.replace('Q', &String::from_iter(PUZZLE.chars().rev()));
        let rows =
            sudoku_reading(&table.replace('P', PUZZLE), &["solve", "--format", "csv"]).stdout;
        assert!(
            rows.contains(",n,index\n") && rows.ends_with(",2,b\n"),
            "{rows}"
        );
    }
}

#[test]
fn each_entry_of_a_dictionary_is_a_row() {
    let [other, its_key] = [PUZZLE, KEY].map(|it| String::from_iter(it.chars().rev()));
    for (log, due) in [
        (
            r#"{"a":{"puzzle":"P","reply":"K"},"b":{"puzzle":"Q","error":"timeout"}}"#,
            "+-",
        ),
        (
            r#"{"0":null,"1":{"puzzle":"P","reply":"K"},"2":{"error":"x"},"3":{"puzzle":"Q","reply":"S"}}"#,
            "-+-+",
        ),
        (
            r#"{"meta":{"seed":1},"q1":{"puzzle":"P","reply":"K"},"q2":{"puzzle":"Q","reply":"S"}}"#,
            "++",
        ),
        (
            r#"{"config":{"timeout":9},"a":{"puzzle":"P","reply":"K"},"b":{"status":429},"c":null,"d":{"puzzle":"Q","reply":"S"}}"#,
            "+--+",
        ),
        (
            r#"{"q1":{"error":"x"},"q2":{"puzzle":"P","reply":"K"},"q3":null}"#,
            "-+-",
        ),
        (r#"{"P":{"reply":"K"},"Q":{"reply":"K"}}"#, "+-"),
        (r#"{"P":"W","Q":"S"}"#, "-+"),
    ] {
        let log = log.replace('Q', &other).replace('S', &its_key);
        let run = check(&[&log], &[]);
        assert_eq!(marks(&run), due, "{log} {}", run.stderr);
    }
}

#[test]
fn groups_of_rows_that_share_a_puzzle_are_not_pooled() {
    let other = String::from_iter(PUZZLE.chars().rev());
    let log = |text: &str| {
        let text = text.replace('X', r#"{"puzzle":"P","reply":"K"}"#);
        text.replace('Y', &format!(r#"{{"puzzle":"{other}","reply":"R"}}"#))
    };
    for text in [
        r#"[{"model":"a","results":[X,Y]},{"model":"b","results":[Y,X]}]"#,
        "{\"model\":\"a\",\"results\":[X,Y]}\n{\"model\":\"b\",\"results\":[X,Y]}\n",
        r#"{"a":{"results":[X,Y]},"b":{"results":[X,Y]}}"#,
        r#"{"a":{"0":X,"1":Y},"b":{"0":X,"1":Y}}"#,
        r#"{"q0":{"a":X,"b":X},"q1":{"a":Y,"b":Y}}"#,
        r#"{"results":[X,Y],"failures":[Y]}"#,
    ] {
        let run = check(&[&log(text)], &[]);
        assert_eq!(run.status, 2, "{text} {}", run.stderr);
        assert!(run.stderr.contains("the rows to check"), "{}", run.stderr);
    }
    let models = log(r#"{"a":{"results":[X,Y]},"b":{"results":[Y,X]}}"#);
    assert_eq!(marks(&check(&[&models], &["--column", "b"])), "-+");
    let parts = log(r#"{"easy":{"results":[X,X]},"hard":{"results":[Y,Y]}}"#);
    assert_eq!(marks(&check(&[&parts], &[])), "++--");
    // A list of over 1 MB is read in parts, and is still one list.
    let long = log(&format!(r#"{{"results":[{}X]}}"#, "X,Y,".repeat(8000)));
    assert!(check(&[&long], &[]).stderr.contains("8001 of 16001"));
}

#[test]
fn what_lies_beside_the_rows_is_no_row_and_no_reply() {
    let other = String::from_iter(PUZZLE.chars().rev());
    for text in [
        r#"{"results":[X,Y],"latencies":[1.2,0.8]}"#,
        r#"{"results":[X,Y],"usage":[{"n":1},{"n":2}]}"#,
        r#"{"results":[X,Y],"times":[1.25,1204,8E-01],"run":"123456789012345678"}"#,
        r#"{"results":[X,Y],"flags":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}"#,
        r#"{"pass@1":0.5,"md5":"abc","seed":null,"q1":X,"q2":Y}"#,
        r#"{"easy":[X],"hard":[{"puzzle":"Q","error":"timeout"}]}"#,
    ] {
        let log = text.replace('X', r#"{"puzzle":"P","reply":"K"}"#);
        let log = log.replace('Y', r#"{"puzzle":"Q","reply":"R"}"#);
        let run = check(&[&log.replace('Q', &other)], &[]);
        assert_eq!(marks(&run), "+-", "{text} {}", run.stderr);
    }
}

#[test]
fn lines_that_are_lists_stop_where_their_parts_are_open() {
    let exchange = r#"[{"prompt":"do P now"},{"response":"K"},{"id":1}]"#.to_owned() + "\n";
    for files in [
        &["[0,\"K\"]\n[1,\"W\"]\n"][..],
        &["P\nP\nP\n", &"[\"my model\",\"K\"]\n".repeat(3)],
        &[&exchange.repeat(2)],
        &["[0,\"It is K\",2.07]\n[1,\"R\",1.5]\n"],
        &[r#"[["It is K",1.0],["It is W",0.0]]"#],
    ] {
        let run = check(files, &[]);
        assert_eq!(run.status, 2, "{files:?} {}", run.stderr);
    }
}

#[test]
fn refusals_count_where_no_row_has_a_puzzle() {
    for (log, due) in [
        (r#"{"easy":["K","W"],"hard":["R","R"]}"#, "+---"),
        (
            r#"{"hard":[{"reply":"R"}],"easy":[{"reply":"K"},{"reply":"W"}]}"#,
            "-+-",
        ),
        (r#"{"grids":["K","W"],"notes":["R"]}"#, "+-"),
        (
            r#"[[0,{"text":"R"}],[1,{"text":"K"}],[2,{"text":"R"}]]"#,
            "-+-",
        ),
        (r#"[["id","reply"],["a","K"],["b","R"]]"#, "+-"),
    ] {
        let run = check(&[log], &[]);
        assert_eq!(marks(&run), due, "{log} {}", run.stderr);
    }
}

#[test]
fn lists_that_start_with_ids_are_scored_only_in_order() {
    let [puzzle, key] = [PUZZLE, KEY].map(|it| String::from_iter(it.chars().rev()));
    let puzzles = format!("P\n{puzzle}\n");
    let run = check(&[&puzzles, &format!("[1,\"{key}\"]\n[0,\"K\"]\n")], &[]);
    assert!(
        run.status == 2 && run.stderr.contains("second:2"),
        "{}",
        run.stderr
    );
    let timed = format!("[900,\"K\"]\n[800,\"{key}\"]\n");
    assert_eq!(marks(&check(&[&puzzles, &timed], &[])), "++");
}

#[test]
fn a_damaged_puzzle_beside_a_table_is_reported() {
    let rows = r#"[{"id":1,"puzzle":"P"},{"id":2,"puzzle":"P"}]"#.replace('P', PUZZLE);
    let file = format!(r#"{{"rows":{rows},"extra":"{}"}}"#, &PUZZLE[1..]);
    assert!(
        sudoku_reading(&file, &["solve"])
            .stdout
            .contains("80 cells")
    );
}

#[test]
fn a_large_value_is_read_whole_or_refused() {
    let many = |element: &str| format!("[{}]", [element; 13_000].join(","));
    let rows = many(r#"{"puzzle":"P","reply":"K"}"#);
    let second = format!(r#"{{"a":{rows},"b":[{{"puzzle":"P","reply":"W"}}]}}"#);
    assert_eq!(marks(&check(&[&second], &["--column", "b"])), "-");
    for table in [
        format!(
            r#"{{"columns":["puzzle","reply"],"data":{}}}"#,
            many(r#"["P","K"]"#)
        ),
        format!(
            r#"{{"puzzle":{},"reply":{}}}"#,
            many(r#""P""#),
            many(r#""K""#)
        ),
    ] {
        assert_eq!(check(&[&table], &[]).status, 2);
        let table = table.replace('P', PUZZLE).replace('K', KEY);
        assert!(
            sudoku_reading(&table, &["solve"])
                .stdout
                .ends_with("orient=\"records\"\n")
        );
    }
    // Each row takes 100 bytes, so one of these lists is cut between a row and its comma.
    let row = format!("{{\"puzzle\":\"{PUZZLE}\"     }}");
    for indent in 0..3 {
        let list = format!("[{}{}]", " ".repeat(indent), [&*row; 10_010].join(","));
        let solved = sudoku_reading(&list, &["solve", "--limit", "1"]);
        assert_eq!((solved.status, solved.stdout.lines().count()), (0, 10_010));
    }
}

#[test]
fn a_column_with_no_puzzle_gives_no_score() {
    let run = check(&[r#"{"puzzle":"P","reply":"K"}"#], &["--column", "task"]);
    assert_eq!(run.status, 2, "{}", run.stderr);
}

#[test]
fn an_echoed_example_and_a_null_first_row_are_wrong() {
    let [other, its_key] = [PUZZLE, KEY].map(|it| String::from_iter(it.chars().rev()));
    let echo =
        |end| format!("{{\"generated_text\":\"so {other} gives {its_key} and P gives {end}\"}}\n");
    assert_eq!(marks(&check(&[&(echo("R") + &echo("K"))], &[])), "-+");
    let runs_on = format!(r#"{{"reply":"it is K and next is {other} then"}}"#);
    assert_eq!(marks(&check(&[&runs_on], &[])), "+");
    let log = "null\n{\"puzzle\":\"P\",\"reply\":\"K\"}\n";
    assert_eq!(marks(&check(&[log], &[])), "-+");
}

#[test]
fn a_list_of_prompts_poses_the_puzzles() {
    for (log, due) in [
        (
            r#"{"prompts":["do P now"],"predictions":["R"],"references":["K"]}"#,
            "-",
        ),
        (
            r#"{"prompt":["do P now"],"response":"W","references":["K"]}"#,
            "-",
        ),
        (r#"{"questions":["do P now"],"response":"K"}"#, "+"),
        (
            r#"{"prompts":{"0":["do P now"],"1":["and P"]},"generations":{"0":["R"],"1":["K"]}}"#,
            "-+",
        ),
        (
            r#"{"prompts":["do P now","and P"],"predictions":["R","K"],"references":["K","K"]}"#,
            "-+",
        ),
    ] {
        let run = check(&[log], &[]);
        assert_eq!(marks(&run), due, "{log} {}", run.stderr);
    }
}

#[test]
fn the_id_before_a_reply_is_no_sample() {
    for rows in [
        r#"[["q0","K"],["q1","R"],["q2","W"]]"#,
        r#"[[0,"K"],[1,"R"],[2,"W"]]"#,
        r#"[["123e4567-e89b-12d3-a456-426614174000","K"],["9f1c2b7e-0000-4a5b-8c9d-1234567890ab","R"],["ab","W"]]"#,
        r#"[[1000,"It is K",2.07],[1001,"R",1.0],[1002,"It is W",3560]]"#,
        r#"[["K",{"tokens": 5}],["R",{"tokens": 6}],["W",{"tokens": 7}]]"#,
        r#"[[0,{"text":"K"}],[1,{"text":"R"}],[2,{"text":"W"}]]"#,
        r#"[["one","small","K",0.9],["two","small","R",0.1],["three","small","W",0.5]]"#,
    ] {
        assert_eq!(marks(&check(&["P\nP\nP\n", rows], &[])), "+--", "{rows}");
    }
}

#[test]
fn a_likely_mistake_is_named() {
    let unfinished = format!("{}.\n", &KEY[..80]);
    let classes = String::from_iter(KEY.bytes().map(|it| char::from(it - 1)));
    assert_eq!(marks(&check(&["P\n", &unfinished], &[])), "-");
    for (files, cause) in [
        (&[&*unfinished, "P\n"][..], "which input holds the puzzles"),
        (
            &["P\nK\nP\nP\n", "K\nK\nK\nK\n"],
            "first:2: this grid is the solution",
        ),
        (&["P\n", &classes], "with 1 added to every cell"),
        (&["K\n"], "by the rules alone"),
    ] {
        let run = check(files, &[]);
        assert!((run.stdout + &run.stderr).contains(cause), "{cause}");
    }
    let above = "K\\nfinal answer: the grid above";
    let log = format!(r#"{{"puzzle":"P","reply":"{above}"}}"#);
    assert_eq!(marks(&check(&[&log], &[])), "+");
}

#[test]
fn the_parts_of_a_message_are_one_reply() {
    let row = |id, parts| format!(r#"{{"custom_id":"{id}","result":{{"content":[{parts}]}}}}"#);
    let first = row(1, r#"{"type":"text","text":"K"}"#);
    let second = row(
        2,
        r#"{"type":"thinking","thinking":"K"},{"type":"text","text":"R"}"#,
    );
    let third = row(
        3,
        r#"{"text":"W","type":"reasoning"},{"type":"text","text":"K"},{"type":"text","text":"done"}"#,
    );
    let flags = ["--prediction", "result.content.text"];
    let run = check(
        &["P\nP\nP\n", &[&*first, &second, &third].join("\n")],
        &flags,
    );
    assert_eq!(marks(&run), "+-+", "{}", run.stderr);
    let refused = [row(0, r#"{"type":"text","text":"R"}"#), first.clone()].join("\n");
    assert_eq!(marks(&check(&["P\nP\n", &refused], &flags)), "-+");
    let run = check(&["P\nP\n", &[third, first].join("\n")], &flags);
    assert!(
        run.status == 2 && run.stderr.contains(" order"),
        "{}",
        run.stderr
    );
}

#[test]
fn puzzles_are_not_passed_over_for_a_word_that_logs_use() {
    for text in [
        r#"[{"type":"logic","puzzle":"P"},{"type":"reasoning","puzzle":"P"}]"#,
        r#"{"originals":["P"],"reductions":["P"]}"#,
        r#"[{"id":1,"role":"user","prompt":"P"},{"id":2,"role":"user","prompt":"P"}]"#,
        r#"[{"puzzle":"P","parts":["a"]},{"puzzle":"P","parts":["b"]}]"#,
    ] {
        let run = sudoku_reading(&text.replace('P', PUZZLE), &["solve"]);
        assert_eq!(run.stdout, format!("{KEY}\n{KEY}\n"), "{text}");
    }
}

#[test]
fn replies_with_no_puzzles_are_each_a_row() {
    let (partial, other) = (KEY.replace('9', "."), String::from_iter(KEY.chars().rev()));
    assert_eq!(
        marks(&check(&[&format!("K\n{partial}\n{other}\nP\nK\n")], &[])),
        "+-++"
    );
    let parts = r#"{"content":[{"type":"thinking","thinking":"K"},{"type":"text","text":"@"}]}"#;
    let choices = r#"{"response":{"choices":[{"message":{"content":"@"}}]}}"#;
    for row in [parts, choices] {
        let log = ["K", "R", "K"].map(|it| row.replace('@', it)).join("\n");
        let run = check(&[&log], &[]);
        assert_eq!(marks(&run), "+-+", "{}", run.stderr);
    }
}

#[test]
fn several_columns_of_grids_are_refused_by_name() {
    let table = "puzzle,solution,small,large\nP,K,R,K\nP,K,W,K\n";
    let run = check(&[table], &[]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    let names = "`solution`, `small`, `large`: name one with --prediction";
    assert!(run.stderr.contains(names), "{}", run.stderr);
    assert_eq!(marks(&check(&[table], &["--prediction", "small"])), "--");
    assert_eq!(marks(&check(&[table], &["--prediction", "large"])), "++");
    assert_eq!(check(&[table], &["--prediction", "medium"]).status, 2);
    for unnamed in ["P,K,W\n", "P K W\n"] {
        assert_eq!(check(&[unnamed], &[]).status, 2, "{unnamed}");
    }
}

#[test]
fn a_blank_or_unreadable_prediction_is_wrong_and_shifts_nothing() {
    let keyed = format!("puzzle,solution\n{}", "P,K\n".repeat(5));
    let predictions = "R\nK\n\nW\nK\n\n";
    let table = "id,prediction\n1,R\n2,K\n3,\n4,W\n5,K\n";
    for puzzles in [&keyed, &"P\n".repeat(5), &"P K\n".repeat(5)] {
        for files in [
            [puzzles, predictions],
            [predictions, puzzles],
            [puzzles, table],
        ] {
            let run = check(&files, &[]);
            assert_eq!(marks(&run), "-+--+", "{files:?} {}", run.stderr);
            let summary = "2 of 5 grids right (40.00%), 2 unreadable; 178 of 300 blank cells right (59.33%)\n";
            assert!(run.stderr.ends_with(summary), "{}", run.stderr);
        }
    }
    let unfinished = format!("P\n{}\n", WRONG.replace('9', "."));
    assert_eq!(
        marks(&check(&["puzzle,solution\nP,K\nP,K\n", &unfinished], &[])),
        "--"
    );
    assert_eq!(marks(&check(&["P\nP\n", "R\nR\n"], &[])), "--");
}

#[test]
fn files_of_different_lengths_are_an_error_with_no_score() {
    for (grids, cause) in [
        ("K\n", "more puzzles than"),
        ("K\nK\nR\n", "more grids than"),
    ] {
        let run = check(&["puzzle,solution\nP,K\nP,K\n", grids], &[]);
        assert_eq!(run.status, 2);
        assert!(
            run.stderr.contains(cause) && !run.stderr.contains('%'),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn pairs_hold_across_blocks_on_any_number_of_threads() {
    let expected = "+--".repeat(1500);
    let (alternating, puzzles) = (
        format!("P\nK\nP\nW\n{}\n", String::from_iter(PUZZLE.chars().rev())).repeat(1500),
        "P\n".repeat(4500),
    );
    for threads in ["1", "3"] {
        let flags = ["--threads", threads];
        assert!(marks(&check(&[&alternating], &flags)) == expected);
        let keyed = puzzles.replace('P', "P K");
        assert!(marks(&check(&[&keyed, &"K\nW\n\n".repeat(1500)], &flags)) == expected);
    }
}

#[test]
fn pairs_hold_where_a_grid_of_another_size_ends_a_block() {
    let [other, its_key] = [PUZZLE, KEY].map(|it| String::from_iter(it.chars().rev()));
    let rows = format!("K\n{its_key}\n1234341221434321\n").repeat(200);
    let run = check(&[&format!("P\n{other}\nP\n").repeat(200), &rows], &[]);
    assert!(marks(&run) == "++-".repeat(200), "{}", run.stderr);
}

#[test]
fn cells_are_scored_only_against_a_solution_that_is_right_or_unique() {
    let several = format!(".{}", &PUZZLE[1..]);
    let table = format!("id,puzzle,solution,prediction\n=a,P,W,W\nb,{several},,W\nc,P,K,=1+1\n");
    let run = check(&[&table], &["--format", "csv"]);
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let header = "puzzle,grid,result,blanks,blanks_right,note,id,solution,prediction";
    assert_eq!(Vec::from_iter(reader.headers().unwrap()).join(","), header);
    let rows = reader
        .records()
        .map(|row| Vec::from_iter(row.unwrap().iter().skip(2).take(3)).join(" "));
    assert_eq!(
        Vec::from_iter(rows),
        ["wrong 60 58", "wrong  ", "wrong 60 0"]
    );
    assert!(
        run.stderr
            .contains("58 of 120 blank cells right (48.33%), counting the 2")
    );

    let run = check(&["P K\n"], &["--format", "jsonl"]);
    let row: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&row["result"], &row["blanks_right"]),
        (&"ok".into(), &60.into())
    );
}

#[test]
fn what_solve_writes_reads_back_as_the_same_grids() {
    let generate = ["generate", "--box", "3x2", "--count", "9", "--seed", "1"];
    let puzzles = sudoku_reading("", &generate).stdout;
    for format in ["line", "grid", "csv"] {
        let solved = sudoku_reading(&puzzles, &["solve", "--format", format]).stdout;
        for files in [&[&*solved][..], &[&puzzles, &solved]] {
            let named = ["--prediction", "solution"];
            let run = check(
                files,
                if format == "csv" && files.len() > 1 {
                    &named
                } else {
                    &[]
                },
            );
            assert_eq!(marks(&run), "+".repeat(9), "{format} {}", run.stderr);
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        }
    }
}

#[test]
fn a_title_with_an_x_is_no_row() {
    let drawn = |it: &str| Vec::from_iter((0..9).map(|row| &it[9 * row..][..9])).join("\n");
    for title in ["Expected:", "Example", "Exercise"] {
        let text = [&*drawn(PUZZLE), title, &drawn(KEY)].join("\n");
        let run = sudoku_reading(&text, &["solve"]);
        assert_eq!(run.stdout, format!("{KEY}\n{KEY}\n"), "{title}");
    }
}

#[test]
fn a_lone_test_set_is_checked_and_called_the_key() {
    let table = "id,puzzle,solution,rating,clue_count,source\n1,P,K,2.5,21,The Daily Times\n";
    let run = check(&[table], &[]);
    assert_eq!(marks(&run), "+");
    assert!(
        run.stderr.contains("which is named as the answer key"),
        "{}",
        run.stderr
    );
    for text in [
        "1,P,K,2.5\n",
        "P K hard # from a friend\n",
        "my own collection\nP\nsolution: K\ndifficulty: easy\n",
        "initial_board,solution,system_prompt\nP,K,You solve all puzzles\n",
    ] {
        assert_eq!(marks(&check(&[text], &[])), "+", "{text}");
    }
    let named = ["--prediction", "target"];
    assert_eq!(marks(&check(&["P\n", "target\nK\n"], &named)), "+");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("puzzle,solution\n{PUZZLE},{KEY}\n")).unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(sudoku_reading("", &["check", path, path]).status, 2);
    let generated = sudoku_reading("", &["generate", "--with-grade", "--format", "csv"]).stdout;
    assert_eq!(sudoku_reading(&generated, &["check"]).stdout, "ok\n");
    assert_eq!(
        marks(&check(&["P\nP\n", "puzzle,solution\nP,K\nP,W\n"], &[])),
        "+-"
    );
    assert_eq!(
        marks(&check(&["# mine\nGrid 1\nK\n\nGrid 2\nK\n"], &[])),
        "++"
    );
    assert_eq!(
        marks(&check(&["R\nK\n"], &["--input-format", "lines"])),
        "-+"
    );
}

#[test]
fn a_solution_in_the_symbols_0_to_8_reads_back() {
    let lower = |it: char| {
        if it == '.' {
            it
        } else {
            char::from(it as u8 - 1)
        }
    };
    let [puzzle, wrong] = [PUZZLE, WRONG].map(|it| String::from_iter(it.chars().map(lower)));
    let puzzles = format!("3x3/0-F:{puzzle}\n3x3/0-F:{puzzle}\n{PUZZLE}\n");
    for format in ["line", "grid"] {
        let solved = sudoku_reading(&puzzles, &["solve", "--format", format]).stdout;
        for files in [&[&*solved][..], &["Z", &solved], &[&solved, "Z"]] {
            let files = Vec::from_iter(files.iter().map(|it| it.replace('Z', &puzzles)));
            let run = check(&Vec::from_iter(files.iter().map(String::as_str)), &[]);
            assert_eq!(marks(&run), "+++", "{files:?} {}", run.stderr);
        }
    }
    // Nines that are left out are no digits 0 for a puzzle in 1 to 9, and dots never are.
    let [zeros, dots] = ["0", "."].map(|blank| KEY.replace('9', blank));
    let run = check(&[&puzzles, &format!("{wrong}\nK\n{zeros}\n")], &[]);
    assert_eq!(marks(&run), "---");
    assert!(run.stdout.contains("duplicate"), "{}", run.stdout);
    assert_eq!(marks(&check(&[&dots], &[])), "-");
}

#[test]
fn a_list_of_replies_is_several_samples() {
    let log = r#"{"doc":{"puzzle":"P","solution":"K"},"args":["do P"],"resps":[["W","K",null]]}
{"doc":{"puzzle":"P","solution":"K"},"args":["do P"],"resps":[["R","W","W"]]}"#;
    let nested = r#"{"question":"do P now","tries":[{"reply":"W"},{"reply":"K"},null]}
{"question":"do P now","tries":[{"reply":"R"},{"reply":"W"},{"reply":"W"}]}"#;
    let lists = "[\"W\",\"K\",null]\n[\"R\",\"W\",\"W\"]\n";
    let table = "puzzle,responses\nP,\"['W', 'K', None]\"\nP,\"['R', 'W', 'W']\"\n";
    for files in [
        &[log][..],
        &[nested],
        &["P\nP\n", lists],
        &[table],
        &["P\nP\n", log],
    ] {
        let run = check(files, &[]);
        assert_eq!(marks(&run), "-+----", "{files:?} {}", run.stderr);
        let passes = "over 2 puzzles: pass@1 16.66%, pass@2 33.33%, pass@3 50.00%\n";
        assert!(run.stderr.ends_with(passes), "{}", run.stderr);
    }
    assert_eq!(
        marks(&check(&[log], &["--prediction", "doc.solution"])),
        "++"
    );
    let rows = Vec::from_iter((0..9).map(|row| &KEY[9 * row..][..9]));
    let grid = format!(
        "{{\"puzzle\":\"P\",\"pred\":{rows:?}}}\n{{\"puzzle\":\"P\",\"pred\":{:?}}}",
        &rows[1..]
    );
    assert_eq!(marks(&check(&[&grid], &[])), "+-");
    let zeros = format!("{{\"puzzle\":\"P\",\"pred\":{:?}}}", [0; 81]);
    assert_eq!(marks(&check(&[&zeros], &[])), "-");
}

#[test]
fn several_predictions_and_groups_give_a_table() {
    let table = "puzzle,grade,a,b\nP,hard,K,W\nP,easy,K,K\nP,hard,R,W\n";
    let run = check(&[table], &["--prediction", "a,b", "--by", "grade"]);
    let expected = "\
checked columns `a`, `b` of first against its column `puzzle`
grade  prediction  grids  right  accuracy  blank cells
easy   a               1      1   100.00%      100.00%
easy   b               1      1   100.00%      100.00%
hard   a               2      1    50.00%       50.00%
hard   b               2      0     0.00%       96.66%
all    a               3      2    66.66%       66.66%
all    b               3      1    33.33%       97.77%
";
    assert_eq!((run.stderr.as_str(), run.status), (expected, 1));
    assert!(run.stdout.starts_with("a: ok\nb: wrong: "));
    let run = check(
        &["puzzle,grade\nP,hard\nP,easy\n", "W\nK\n"],
        &["--by", "grade"],
    );
    assert!(
        run.stderr.contains("hard       1      0     0.00%"),
        "{}",
        run.stderr
    );
    assert_eq!(check(&["P K\n"], &["--by", "grade"]).status, 2);
}

#[test]
fn kept_fields_keep_their_types_and_stay_text() {
    let rest =
        r#""id":7,"held":true,"by":null,"tags":["a"],"title":"=1+1","delta":-2.5,"word":"null""#;
    let rows = format!(
        "{{\"puzzle\":\"{PUZZLE}\",{rest}}}\n{{\"puzzle\":\"{PUZZLE}\",{rest},\"note\":1}}\n"
    );
    let json = sudoku_reading(&rows, &["solve", "--format", "jsonl"]).stdout;
    assert_eq!(json.matches(rest).count(), 2, "{json}");
    assert!(json.ends_with(",\"input_note\":1}\n"), "{json}");
    let csv = sudoku_reading(&rows, &["solve", "--format", "csv"]).stdout;
    assert!(
        csv.ends_with(",7,true,,\"[\"\"a\"\"]\",'=1+1,-2.5,null\n"),
        "{csv}"
    );
    for form in [
        "puzzle,by\n@,Ren#e\n",
        "{\"puzzle\":\"@\",\"by\":\"Ren#e\"}\n",
    ] {
        let latin1 = form.replace('@', PUZZLE).into_bytes().into_iter();
        let latin1 = Vec::from_iter(latin1.map(|it| if it == b'#' { 0xe9 } else { it }));
        let mut command = assert_cmd::Command::new(common::SUDOKU);
        let run = command
            .args(["solve", "--format", "jsonl"])
            .write_stdin(latin1)
            .output()
            .unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&run.stderr).contains("`by` is not UTF-8"));
        assert!(run.stdout.ends_with(b"\"by\":null}\n"));
    }
}

#[test]
fn a_number_that_json_lacks_changes_no_other_type() {
    let row = |loss| format!(r#"{{"puzzle":"{PUZZLE}","id":1,"tags":["NaN"],"loss":{loss}}}"#);
    let losses = ["NaN", "0.5", "-Infinity", "[NaN]", "0.5"];
    let rows = sudoku_reading(&losses.map(row).join("\n"), &["solve", "--format", "jsonl"]).stdout;
    let kept = rows
        .lines()
        .map(|it| it.split_once(r#""id":1,"tags":["NaN"],"loss":"#).unwrap().1);
    let due = [
        r#""NaN"}"#,
        "0.5}",
        r#""-Infinity"}"#,
        r#""[NaN]"}"#,
        "0.5}",
    ];
    assert_eq!(Vec::from_iter(kept), due);
}

#[test]
fn the_given_solution_is_the_key_and_not_a_reply() {
    for row in [
        r#"{"input":"P","target":"K","scores":{"match":{"answer":"W"}}}"#,
        r#"{"input":"P","output":"W","target":"K"}"#,
        r#"{"target":"K","messages":[{"role":"user","content":"do P now"},{"role":"assistant","content":"W"}]}"#,
    ] {
        let row = row
            .replace('P', PUZZLE)
            .replace('K', KEY)
            .replace('W', WRONG);
        assert_eq!(sudoku_reading(&row, &["solve"]).stdout, format!("{KEY}\n"));
    }
}

#[test]
fn a_trace_of_the_calls_splits_no_row() {
    let row = |reply: &str| {
        let chat = format!(
            r#"[{{"role":"user","content":"do P now"}},{{"role":"assistant","content":"{reply}"}}]"#
        );
        let calls = format!(
            r#"[{{"event":"start","sample":{{"input":"do P now"}}}},{{"event":"call","input":{chat},"reply":"{reply}"}},{{"event":"end"}}]"#
        );
        format!(
            r#"{{"input":"do P now","messages":{chat},"events":{calls},"data":{{"messages":{chat}}}}}"#
        )
    };
    let rows = ["K", "R", "W"].map(row);
    for log in [
        rows.join("\n"),
        format!(r#"{{"samples":[{}]}}"#, rows.join(",")),
    ] {
        for path in ["messages.assistant", "events.reply"] {
            let run = check(&[&log], &["--prediction", path]);
            assert_eq!(marks(&run), "+--", "{}", run.stderr);
        }
    }
}

#[test]
fn a_column_whose_name_is_not_utf8_is_an_error_in_json() {
    let table = [b"puzzle,ann\xe9e\n", PUZZLE.as_bytes(), b",1\n"].concat();
    let mut command = assert_cmd::Command::new(common::SUDOKU);
    let command = command.args(["solve", "--format", "jsonl"]);
    let run = command.write_stdin(table).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("e` is not UTF-8"));
}

#[test]
fn a_changed_puzzle_keeps_only_what_is_still_true() {
    let table = format!(
        "puzzle,solution,grade,hints,prompt,id\n{PUZZLE},{KEY},hard,r1c2=1,Do {PUZZLE},7\n"
    );
    let [shuffled, minimized] =
        ["shuffle", "minimize"].map(|it| sudoku_reading(&table, &[it, "--format", "csv"]).stdout);
    assert!(
        shuffled.starts_with("puzzle,solution,grade,prompt,id\n")
            && shuffled.ends_with(",hard,,7\n"),
        "{shuffled}"
    );
    assert!(
        minimized.contains(",note,solution,prompt,id\n")
            && minimized.ends_with(&format!(",{KEY},,7\n")),
        "{minimized}"
    );
}

#[test]
fn paths_come_in_words_on_request() {
    let puzzle = "1.3..4.22.4..3.1";
    let line = sudoku_reading(puzzle, &["hint", "--all", "--words"]).stdout;
    let line: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        line["text"],
        sudoku_reading(puzzle, &["hint", "--all"]).stdout
    );
}

#[test]
fn a_nested_prompt_does_not_outlive_its_puzzle() {
    let rows = Vec::from_iter((0..9).map(|row| &PUZZLE[9 * row..][..9])).join("\n");
    let row = serde_json::json!({"puzzle": PUZZLE, "args": {"text": format!("Do this:\n{rows}")}});
    for verb in ["shuffle", "minimize"] {
        let changed = sudoku_reading(&row.to_string(), &[verb, "--format", "jsonl"]).stdout;
        assert!(changed.ends_with("\"args\":null}\n"), "{changed}");
    }
}

#[test]
fn a_time_or_an_id_of_64_bits_is_no_prediction() {
    for number in ["1712345678901234", "9223372036854775807"] {
        let replies = format!("micros,gpt4\n{number},W\n{number},K\n");
        assert_eq!(marks(&check(&["P\nP\n", &replies], &[])), "-+");
        let table = format!("puzzle,created,solution\nP,{number},K\n");
        assert_eq!(marks(&check(&[&table], &[])), "+");
    }
}

#[test]
fn an_id_as_long_as_a_small_grid_is_no_puzzle() {
    for id in ["0000000000000001", "1712345678901234"] {
        let table = format!("id,text,pred\n{id},P,W\n{id},P,K\n");
        let row = |it| format!(r#"{{"id":"{id}","text":"P","pred":"{it}"}}"#);
        for log in [table, ["W", "K"].map(row).join("\n")] {
            assert_eq!(marks(&check(&[&log], &[])), "-+", "{log}");
        }
    }
}

#[test]
fn a_header_of_equally_long_names_is_no_row_of_a_grid() {
    for name in ["created_at", "request_id", "max_tokens"] {
        let table = format!("{name},prediction\n12,K\n");
        assert_eq!(marks(&check(&[&table], &[])), "+", "{name}");
    }
}

#[test]
fn of_many_choices_those_with_grids_are_listed_first_and_the_key_last() {
    let names = String::from_iter((0..12).map(|number| format!("a{number},")));
    let table = format!("puzzle,target,{names}gpt4\nP,K,{}W\n", "x,".repeat(12));
    let stderr = check(&[&table], &[]).stderr;
    assert!(stderr.contains("columns `gpt4`, `a0`, "), "{stderr}");
    assert!(stderr.contains("`a8` and 4 more: "), "{stderr}");
}
