//! Fields that state rules, which must be understood, and labels, which need not be.

use super::*;

/// Asserts what a field makes of its record, after one without it, in JSON and in tables.
#[track_caller]
fn assert_field_gives(name: &str, value: &str, expected: &str) {
    let text = value.trim_matches('"');
    let quoted = text.replace('"', "\"\"");
    for input in [
        format!("\n{{\"puzzle\":\"@Q\"}}\n{{\"puzzle\":\"@P\",\"{name}\":{value}}}\n"),
        format!("\n{{\"puzzle\":\"@Q\"}}\n{{\"puzzle\":\"@P\",\"meta\":{{\"{name}\":{value}}}}}\n"),
        format!("puzzle,{name}\n@Q,\n@P,\"{quoted}\"\n"),
        format!("puzzle\t{name}\n@Q\t\n@P\t{text}\n"),
    ] {
        assert_reads(fill_in(&input), &[SPARSE, expected]);
    }
}

#[test]
fn a_field_that_states_a_rule_refuses_its_record() {
    for (name, value, rule) in [
        ("variant", r#""arrow""#, "arrow"),
        ("variant", r#""X""#, "variant: X"),
        ("puzzle_variant", "2", "puzzle_variant: 2"),
        ("constraints", r#"["row","zipper"]"#, "constraints: ["),
        ("constraints", r#""r1c1+r1c2=3""#, "constraints: r1c1"),
        (
            "rules",
            r#""Killer cages apply. The givens are symmetric.""#,
            "rules: Killer",
        ),
        (
            "rules",
            r#""Normal rules apply. Grey cells are odd.""#,
            "rules: Normal",
        ),
        (
            "rules",
            r#""Normal sudoku rules apply. Marked cells contain the same digit.""#,
            "rules: ",
        ),
        ("rules", r#""Digits may repeat in a box.""#, "rules: "),
        (
            "rules",
            r#""Digits may repeat in a row, column or box.""#,
            "rules: ",
        ),
        ("rules", r#""Normal rules do not apply.""#, "rules: "),
        (
            "rules",
            r#""Normal rules apply. Outlined cells are different.""#,
            "rules: ",
        ),
        ("constraints", r#"["row","column"]"#, "constraints: ["),
        ("zones", r#"{"a":[0,1,2]}"#, "zones"),
        (
            "zones",
            r#"{"a": ["r1c1", "r1c2"], "b": ["r2c1", "r2c2"]}"#,
            "zones",
        ),
        ("tags", r#"["killer"]"#, "killer"),
        ("category", r#""Thermo""#, "thermometer"),
        ("puzzle_type", r#""jigsaw""#, "jigsaw"),
        ("cages", r#""r1c1+r1c2=3""#, "killer"),
        ("is_killer", "1", "killer"),
        ("anti_king", "1", "anti-king"),
        ("zippers", "[[0,1,2],[9,10]]", "zippers"),
        ("dots", r#"[["R1C1","R1C2"]]"#, "dots"),
        ("dots", r#"[["A1","A2"]]"#, "dots"),
        ("dots", r#"[[{"row":0,"col":1},{"row":0,"col":2}]]"#, "dots"),
        ("quads", r#"[{"cells":[0,1,9,10]}]"#, "quads"),
    ] {
        assert_field_gives(
            name,
            value,
            &format!("3: the puzzle has variant rules ({rule}"),
        );
    }
}

#[test]
fn labels_and_the_normal_rules_are_no_variant() {
    let rules = "\"Fill the 9x9 grid so that each row, column and 3x3 box contains the digits 1-9 \
                 exactly once. Digits must not repeat.\"";
    for (name, value) in [
        ("type", r#""easy""#),
        ("prompt_variant", r#""few-shot""#),
        ("variant", r#""Classic""#),
        ("variant", "null"),
        ("ruleset", r#""Normal sudoku rules apply.""#),
        ("rules", rules),
        ("constraints", r#"["row","column","box"]"#),
        ("cages", "[]"),
        ("tags", r#"["daily","easy"]"#),
        ("info", r#"{"shape":[9,9]}"#),
        (
            "rules",
            r#""No row, column or box may have the same digit twice.""#,
        ),
        ("diagonal", "false"),
        ("knight_rating", "3"),
        ("empty_cells", "[[0,2],[0,3]]"),
        ("model_a", &json(SOLUTION)),
    ] {
        assert_field_gives(name, value, PUZZLE);
    }
}
