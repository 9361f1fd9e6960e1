//! One puzzle, a batch and a stream give the same typed results.

use sudoku_kit::{
    Answer, AnswerSink, Error, Invalid, Solved, Solver, Unsupported, Verdict, read, solve,
    solve_many,
};

const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

/// Unique, clashing, impossible, of another size, unreadable and with several solutions.
fn mixed() -> [String; 6] {
    [
        PUZZLE.replace('.', "0"),
        format!("88{}", &PUZZLE[2..]),
        format!("82{}", &PUZZLE[2..]),
        "1.3..4.22.4..3.1".to_owned(),
        PUZZLE[1..].to_owned(),
        format!(".{}", &PUZZLE[1..]),
    ]
}

#[test]
fn text_and_cells_give_the_same_solution() {
    let cells: Vec<u8> = PUZZLE.bytes().map(|it| it.saturating_sub(b'0')).collect();
    let rows: Vec<&[u8]> = cells.chunks(9).collect();
    for solved in [solve(PUZZLE), solve(&cells), solve(format!("{rows:?}"))] {
        assert_eq!(solved.unwrap().solution.unwrap().to_string(), SOLUTION);
    }
}

#[test]
fn what_is_no_puzzle_is_a_typed_error() {
    let error = |text: &str| solve(text).unwrap_err();
    assert!(matches!(
        error("1.3"),
        Error::Invalid(Invalid::Unreadable(_))
    ));
    assert!(matches!(error(""), Error::NoPuzzle(_)));
    assert!(matches!(
        error(&[PUZZLE, PUZZLE].join("\n")),
        Error::SeveralPuzzles(_)
    ));
    assert!(matches!(
        solve([10; 81]),
        Err(Error::Invalid(Invalid::Cells(_)))
    ));
}

#[test]
fn advice_is_kept_apart_from_the_cause() {
    let cause = solve(format!("1.......1{}", ".".repeat(27)))
        .unwrap()
        .cause
        .unwrap();
    assert_eq!(cause.to_string(), "duplicate 1 in box 1 (r1c1, r2c3)");
    assert!(cause.with_advice().ends_with("pass --box 3x2"));
}

#[test]
fn a_batch_and_a_stream_agree_with_single_calls_on_any_number_of_threads() {
    let puzzles: Vec<String> = mixed().into_iter().cycle().take(300).collect();
    let alone = |text| solve(text).unwrap_or_else(|error| Solved::from(Invalid::from(error)));
    let expected: Vec<Solved> = puzzles.iter().map(alone).collect();
    let verdicts: Vec<Verdict> = expected.iter().map(|it| it.verdict).collect();
    let names: Vec<&str> = verdicts[..6].iter().map(|it| it.name()).collect();
    assert_eq!(
        names,
        ["unique", "invalid", "none", "unique", "invalid", "multiple"]
    );
    for threads in [1, 3] {
        let solver = Solver::new().threads(threads);
        let batch = solver.solve_many(&puzzles).unwrap();
        assert_eq!(batch.iter().collect::<Vec<_>>(), expected);
        assert_eq!(batch.verdicts(), verdicts);
        assert_eq!(batch.cells()[81..4 * 81], [0; 3 * 81]);

        let (text, mut streamed) = (puzzles.join("\n"), Vec::new());
        let keep = |_, solved: Solved| {
            streamed.push((solved.verdict, solved.solution));
            Ok::<(), Error>(())
        };
        solver.solve_stream(read(text.as_bytes()), keep).unwrap();
        let expected = expected.iter().map(|it| (it.verdict, it.solution.clone()));
        assert!(streamed.into_iter().eq(expected));
    }
    assert!(solve_many(&[""; 0]).unwrap().verdicts().is_empty());
}

fn ending(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Solved => " solved\n",
        _ => "\n",
    }
}

#[derive(Default)]
struct LineSink(Vec<u8>);

impl AnswerSink for LineSink {
    fn add(&mut self, answer: Answer<'_>) {
        let digits = answer.solution.unwrap().iter().map(|digit| b'0' + digit);
        self.0.extend(digits.chain(ending(answer.verdict).bytes()));
    }

    fn buffer_for_lines(&mut self) -> Option<&mut Vec<u8>> {
        Some(&mut self.0)
    }
}

#[test]
fn a_buffer_for_lines_gets_only_whole_blocks_of_one_verdict() {
    // Each puzzle has other digits than its neighbours, and every 50th has several solutions.
    let puzzles = Vec::from_iter((0..400).map(|index| {
        let shift = |digit: u8| char::from(b'1' + ((usize::from(digit) + index) % 9) as u8);
        let cells = (PUZZLE.bytes()).map(|it| if it == b'.' { '.' } else { shift(it) });
        let mut puzzle = String::from_iter(cells);
        if index % 50 == 49 {
            puzzle.replace_range(..1, ".");
        }
        puzzle
    }));
    let (text, mut sink) = (puzzles.join("\n"), LineSink::default());
    for limit in [1, 2] {
        let mut solver = Solver::new().limit(limit);
        let solved = Vec::from_iter(puzzles.iter().map(|it| solver.solve(it).unwrap()));
        let line = |it: &sudoku_kit::Solved| {
            format!("{}{}", it.solution.as_ref().unwrap(), ending(it.verdict))
        };
        let mut in_buffer = 0;
        for (number, block) in read(text.as_bytes()).blocks(|_| 8).enumerate() {
            let (block, before) = (block.unwrap(), if number % 5 == 4 { "kept" } else { "" });
            sink.0.clear();
            sink.0.extend(before.bytes());
            let verdict = solver.solve_block(&block, &mut sink);
            let solved = &solved[block.first as usize..][..block.len()];
            let lines = String::from_iter(solved.iter().map(line));
            assert_eq!(sink.0, format!("{before}{lines}").into_bytes());
            assert!(verdict.is_none_or(|all| solved.iter().all(|it| it.verdict == all)));
            let mut range = block.first..block.first + block.len() as u64;
            assert!(limit == 1 || verdict.is_none() || range.all(|index| index % 50 != 49));
            in_buffer += verdict.map_or(0, |_| block.len());
        }
        assert!(in_buffer > 200, "{in_buffer}");
    }
}

/// The number of records in each block that `solve` would take.
fn block_lengths(text: &str, threads: Option<usize>) -> Vec<usize> {
    let blocks = Solver::new().threads(threads).blocks(read(text.as_bytes()));
    blocks.map(|block| block.unwrap().len()).collect()
}

#[test]
fn blocks_of_givens_soon_fill_a_batch() {
    let text = format!("{PUZZLE}\n").repeat(13_000);
    assert_eq!(
        block_lengths(&text, None),
        [1, 48, 1999, 2048, 4096, 4096, 712]
    );
    assert_eq!(block_lengths(&text, Some(1)), [1, 4095, 4096, 4096, 712]);
}

#[test]
fn slow_puzzles_are_shared_out_even_after_givens() {
    let (marks, large) = ("123456789".repeat(81), ".".repeat(256));
    for (slow, threads) in [(&marks, None), (&large, None), (&marks, Some(1))] {
        for givens in [0, 1, 20, 300, 2100, 5000] {
            let text = format!("{PUZZLE}\n").repeat(givens) + &format!("{slow}\n").repeat(100);
            let lengths = block_lengths(&text, threads);
            assert_eq!(lengths.iter().sum::<usize>(), givens + 100);
            let last = &lengths[lengths.len() - 12..];
            assert!(last.iter().all(|&it| it <= 8), "{lengths:?}");
        }
    }
}

#[test]
fn givens_among_pencil_marks_still_fill_a_batch() {
    let pair = format!("{PUZZLE}\n{}\n", "123456789".repeat(81));
    assert_eq!(block_lengths(&pair.repeat(500), None), [1, 1, 96, 902]);
}

#[test]
fn an_engine_that_cannot_take_a_puzzle_says_so() {
    let solver = Solver::new().engine("simd").unwrap();
    let error = solver.solve_many(&mixed()).unwrap_err();
    assert!(matches!(error, Error::Unsupported(Unsupported::Shape(..))));
    assert_eq!(error.to_string(), "simd does not support 4x4 grids");
}
