use super::*;

#[test]
fn literals_of_several_languages_are_read() {
    let braces = nested(PUZZLE, ["{", "}"], "0", "\n");
    for text in [
        json(PUZZLE),
        nested(PUZZLE, ["[", "]"], "null", "\n"),
        nested(PUZZLE, ["[", "]"], "-1", "\n"),
        nested(PUZZLE, ["[", "]"], "\"\"", ""),
        nested(PUZZLE, ["[", "]"], "'.'", " # a row\n"),
        json(PUZZLE).replace(',', ",\n").replace('[', "[\n"),
        json(PUZZLE).replace("], [", "]\n [").replace(',', ""),
        json(PUZZLE).replace("],[", "],\n["),
        format!("board = {}", nested(PUZZLE, ["(", ")"], "None", "\n")),
        format!(
            "import numpy as np\ngrid = np.array({}, dtype=int)",
            json(PUZZLE)
        ),
        format!("#include <stdio.h>\nint grid[9][9] = {braces}; /* it's [1] */"),
        format!("int grid[N][N] =\n{braces};"),
        format!("int main(void) {{\n  int grid[9][9] = {braces};\n  return 0;\n}}"),
        format!("int[][] board = new int[][] {braces};"),
        format!("let grid: [[u8; 9]; 9] = {};", json(PUZZLE)),
        format!("[{}]", rows(PUZZLE, ",").join(",").replace('.', "0")),
        format!("[\"{}\"]", rows(PUZZLE, "").join("\", \"")),
        format!("```json\n{}\n```", json(PUZZLE)),
    ] {
        assert_reads(text, &[PUZZLE]);
    }
}

#[test]
fn collections_give_each_puzzle() {
    for template in [
        "[@P, @Q]",
        "@P\n@Q",
        "[\n  @P,\n  @Q\n]",
        "{\"id\": 1, \"puzzle\": @P}\n{\"id\": 2, \"puzzle\": @Q}",
        "[{\"board\": @P, \"tags\": [\"a\", \"b\"], \"times\": [1, 2, 3, 4]}, {\"board\": @Q}]",
        "{\"name\": \"x\", \"puzzles\": [\n{\"value\": @P},\n{\"value\": @Q}]}",
        "{\"puzzles\": [@P, @Q], \"solutions\": [@S, @S]}",
        "{\"easy\": @P, \"hard\": @Q}",
        "{\"puzzle\": {\"0\": @P, \"1\": @Q}, \"solution\": {\"0\": @S, \"1\": @S}}",
        "[{'puzzle': @P, 'history': [@S]}, {puzzle: @Q}]",
    ] {
        for write in [json, |puzzle: &str| format!("\"{puzzle}\"")] {
            let text = template
                .replace("@P", &write(PUZZLE))
                .replace("@Q", &write(SPARSE));
            assert_reads(text.replace("@S", &write(SOLUTION)), &[PUZZLE, SPARSE]);
        }
    }
    assert_reads(format!("[\"{SMALL}\", \"{SMALL}\"]"), &[SMALL, SMALL]);
    assert_reads(format!("[{0}, {0}]", json(SMALL)), &[SMALL, SMALL]);
    assert_reads(
        format!("{{\"puzzle\": \"{SMALL}\", \"id\": \"1234123412341234\"}}"),
        &[SMALL],
    );
    let sixteen = large(16);
    assert_reads(
        format!("{:?}", sixteen.cells().chunks(16).collect::<Vec<_>>()),
        &[&sixteen.to_string()],
    );
}

#[test]
fn keys_choose_the_puzzle_and_its_solution() {
    let text = format!(
        "{{\"solution\": {}, \"other\": \"{SPARSE}\", \"puzzle\": \"{PUZZLE}\"}}",
        json(SOLUTION)
    );
    assert_reads(&text, &[PUZZLE]);
    assert_eq!(records(&text)[0].solution, SOLUTION.parse().ok());
    let column = |name: &str| options(|options| options.column = Some(name.to_owned()));
    assert_reads_with(&text, &column("other"), &[SPARSE]);
    assert_reads_with(&text, &column("absent"), &["1: the object holds no puzzle"]);
}

#[test]
fn a_broken_line_of_json_lines_leaves_its_neighbours_alone() {
    for line in [
        json(PUZZLE),
        format!("{{\"id\": 1, \"puzzle\": {}}}", json(PUZZLE)),
        format!("{{\"puzzle\": \"{PUZZLE}\"}}"),
    ] {
        for length in 1..line.len() {
            assert_reads(
                format!("{line}\n{}\n{line}\n", &line[..length]),
                &[PUZZLE, "2: ", PUZZLE],
            );
        }
        for rubbish in [
            "{\"puzzle\": \"123\"}",
            "{\"puzzle\": null}",
            "{\"id\": 2}",
            "{}",
            "[]",
            "rubbish",
        ] {
            assert_reads(
                format!("{line}\n{rubbish}\n{line}\n"),
                &[PUZZLE, "2: ", PUZZLE],
            );
        }
    }
}

#[test]
fn a_bad_array_says_what_is_wrong() {
    let good = json(PUZZLE);
    assert_reads(
        good.replacen("5, ", "", 1),
        &["1: row 1 (line 1) has 8 cells, expected 9"],
    );
    assert_reads(good.replacen("5, ", "10, ", 1), &["1: r1c1 holds `10`"]);
    assert_reads(good.replacen("5, ", "5.5, ", 1), &["1: r1c1 holds `5.5`"]);
    assert_reads(
        good.replacen("5, ", "-1, ", 1),
        &["1: it holds both -1 and 0"],
    );
    assert_reads(
        format!("[{good}, [[1, 2], [3, 4]], {good}]"),
        &[PUZZLE, "1: 2 rows of 2 cells", PUZZLE],
    );
    assert_reads(
        format!("[\"{PUZZLE}\", \"oops\", null, \"{PUZZLE}\"]"),
        &[PUZZLE, "1: expected a puzzle", "1: ", PUZZLE],
    );
    assert_reads(
        format!("[\"oops\", \"123\", \"{PUZZLE}\"]"),
        &["1: expected a puzzle", "1: 3 cells", PUZZLE],
    );
    assert_reads(
        format!("[{{\"id\": 1}}, {{\"puzzle\": {good}}}]"),
        &["1: the object holds no puzzle", PUZZLE],
    );
    assert_reads(
        format!("[{good}, {good}"),
        &[PUZZLE, PUZZLE, "1: a bracket is opened"],
    );
}

#[test]
fn puzzles_are_sought_eight_deep() {
    let wrapped = |depth: usize| "[".repeat(depth - 2) + &json(PUZZLE) + &"]".repeat(depth - 2);
    assert_reads(wrapped(8), &[PUZZLE]);
    for depth in [9, 200_000] {
        assert_reads(
            format!("{}\n{SPARSE}\n", wrapped(depth)),
            &["1: arrays or objects are nested past", SPARSE],
        );
    }
}

#[test]
fn one_line_may_hold_more_than_a_record_may() {
    let text = format!(
        "[{}]",
        vec![format!("{{\"puzzle\":\"{PUZZLE}\"}}"); 11_000].join(",")
    );
    assert!(text.len() > 1_000_000);
    assert_reads(text, &[PUZZLE; 11_000]);
}

#[test]
fn comments_in_an_array_are_no_cells() {
    let cells = rows(PUZZLE, ", ").join(", % row 1, 2\n").replace('.', "_");
    assert_reads_quietly(
        &format!("x = array2d(1..9, 1..9, [\n% no. 7\n{cells}\n]);\n\nn = 9;\n"),
        &[PUZZLE],
    );
    let rows = rows(PUZZLE, ", ").join(" /* 1 */ |\n").replace('.', "0");
    assert_reads_quietly(&format!("x = [| {rows} |];"), &[PUZZLE]);
}

#[test]
fn holes_between_commas_are_blanks() {
    for puzzle in [PUZZLE, SPARSE, &SPARSE.chars().rev().collect::<String>()] {
        assert_reads(
            format!("var grid = {};", nested(puzzle, ["[", "]"], "", "\n")),
            &[puzzle],
        );
        assert_reads(
            format!(
                "var grid = [{},];",
                rows(puzzle, ",").join("\n,").replace('.', " ")
            ),
            &[puzzle],
        );
    }
}
