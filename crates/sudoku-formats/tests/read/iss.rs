//! The one-line text of the Interactive Sudoku Solver.

use sudoku_core::{Rule, Rules};

use super::*;

const JIGSAW: &str = ".NoBoxes.Jigsaw~aaabcabbccdbcddd";

#[test]
fn givens_cages_and_regions_make_one_problem() {
    let shape = "2x2".parse().unwrap();
    let regions = [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]
        .map(Some)
        .to_vec();
    let cage = |cells: &[usize], sum| Rule::Cage {
        cells: cells.into(),
        sum,
    };
    let cages = vec![cage(&[0, 1], Some(3)), cage(&[15, 6], None)];
    let rules = Rules::new(shape, Some(regions), cages).unwrap();
    let givens: Grid = ".......4........".parse().unwrap();
    let expected = ProblemBuf::from(givens).with_rules(rules);
    let text = format!(".Cage~3~R1C1~r1c2.~R2C4_3_4{JIGSAW}.Shape~4x4.Cage~0~R4C4~R2C3.~R2C4_1_4");
    for text in [
        text.replace('.', " ."),
        format!("no. 7 {text} # from a friend"),
        format!("https://example.org/?q={}&x=1", text.replace('~', "%7E")),
        format!("name\tpuzzle\nfirst\t{text}\n"),
        text,
    ] {
        let read: Vec<_> = records(&text).into_iter().map(|it| it.content).collect();
        assert_eq!(read, [Ok(expected.clone())], "{text}");
    }
    assert_eq!(
        problem_line(expected.as_problem(), Symbols::Standard),
        ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.Cage~3~R1C1~R1C2.Cage~0~R4C4~R2C3.~R2C4_4"
    );
}

#[test]
fn givens_alone_are_classic() {
    assert_reads(".Shape~4x4.~R1C1_1~R4C4_2", &["1..............2"]);
    let marks = format!("1.3.{}", "1234".repeat(15));
    assert_reads(".Shape~4x4.~R1C1_1_3", &[&marks]);
}

#[test]
fn a_solution_on_the_line_may_have_a_tag_and_is_no_label() {
    let cells = "653421342156125643261534514362436215";
    let tall = ".Shape~6x6.NoBoxes.Jigsaw~001122001122001122334455334455334455.AntiKing";
    for puzzle in [tall, ".Shape~6x6.AntiKing", ".Shape~6x6 .V~R1C1~R1C2"] {
        for tag in ["", "3x2:"] {
            let line = format!("Monday {puzzle} {tag}{cells} by Ann");
            let read = records_with(&line, &options(|it| it.keep_fields = true)).remove(0);
            assert_eq!(read.solution.unwrap().to_string(), cells, "{line}");
            assert_eq!(read.fields, ["Monday", "by Ann"].map(Vec::from), "{line}");
        }
    }
}

#[test]
fn an_outside_clue_names_its_row_in_decimal() {
    let text = ".Shape~12x12.Sandwich~5~R10.XSum~C12~7~";
    let problem = records(text).remove(0).content.unwrap();
    let list = problem.as_problem().rules().unwrap().list();
    assert_eq!(
        Vec::from_iter(list.iter().map(|it| it.cells()[0])),
        [108, 11]
    );
    assert_eq!(sudoku_formats::iss_text(problem.as_problem()), text);
}

#[test]
fn any_other_item_is_refused_by_name() {
    for (text, names) in [
        (".Cage~3~R1C1~VA.Var~A.Or.~R1C1_1.End", "End, Or, Var"),
        (".Shape~9x9~0-8.~R1C1_0", "Shape~9x9~0-8"),
        (".Shape~4x6", "Shape~4x6"),
        (".GlobalEntropy.~R1C1_1", "GlobalEntropy"),
    ] {
        let cause = format!("1: the ISS text has rules that are not supported ({names})");
        assert_reads(text, &[&cause]);
    }
}

#[test]
fn a_bad_item_is_named() {
    for (text, cause) in [
        (
            ".Cage~3~R1C1~RaC1",
            "found `RaC1`, expected a cell of the 9x9",
        ),
        (".Cage~?~R1C1", "found `?`, expected a number"),
        (".~R1C1_10", "r1c1 holds 10, expected a digit from 1 to 9"),
        (
            ".LittleKiller~5~R9C1",
            "found `R9C1`, expected the first cell of a diagonal",
        ),
        (".Sandwich~5~R10", "found `R10`, expected a row or a column"),
        (".Sandwich~5~C0", "found `C0`, expected a row or a column"),
        (".Quad~R9C1~1", "its block is off the grid"),
        (".X~R1C1~R2C2", "no two of its cells are adjacent"),
        (".Sum~3_=_1~R1C1~R1C2", "it has 1 weights for 2 cells"),
        (
            ".SameValues~0~R1C1",
            "its 1 cells do not make 0 equal parts",
        ),
        (".Diagonal~2", "its arguments do not fit"),
        (".Jigsaw~aaab", "its layout has 4 cells, expected 81"),
    ] {
        assert_reads(text, &[&format!("1: the ISS item `{text}`: {cause}")]);
    }
    assert_reads(".Cage~3~R1C1~R1C1", &["1: cage 1 has r1c1 twice"]);
}
