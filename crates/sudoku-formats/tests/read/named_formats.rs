use super::*;

fn named(name: &str) -> ReadOptions {
    options(|options| options.format = Some(name.parse().unwrap()))
}

#[test]
fn each_format_reads_its_own_files() {
    for (name, text) in [
        ("lines", "# two\n1,@P\n\n@P 2.5\n".to_owned()),
        (
            "grid",
            format!("Monday\n{}{}", drawn(PUZZLE), grid(PUZZLE, "")),
        ),
        ("csv", "id,puzzle\n1,@P\n2,@P\n".to_owned()),
        ("csv", "puzzle\n@P\n@P\n".to_owned()),
        ("csv", "@P\n@P\n".to_owned()),
        ("json", format!("\"@P\"\n{}\n", json(PUZZLE))),
        ("array", format!("grids({0}, {0})", json(PUZZLE))),
        (
            "xml",
            "<folder><game data='@P'/><game data='@P'/></folder>".to_owned(),
        ),
    ] {
        assert_reads_with(fill_in(&text), &named(name), &[PUZZLE, PUZZLE]);
    }
}

#[test]
fn a_named_format_is_not_detected() {
    let sixteen = "1.....2..3.....4\n".repeat(16);
    assert_reads_with(&sixteen, &named("lines"), &["1.....2..3.....4"; 16]);
    assert_reads_with(&sixteen, &named("grid"), &[&sixteen.replace('\n', "")]);
    assert_reads_with(
        fill_in("Title\n@P"),
        &named("lines"),
        &["1: expected a puzzle", PUZZLE],
    );
    assert_reads_with(
        PUZZLE,
        &named("grid"),
        &["1: the line is too long for a row"],
    );
    assert_reads_with(fill_in("['@P']"), &named("json"), &["1: it is not JSON"]);
    assert!(error_with(PUZZLE, &named("xml")).contains("not XML"));
    assert!("parquet".parse::<sudoku_formats::Format>().is_err());
}
