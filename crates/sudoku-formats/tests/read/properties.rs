use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_core::{Candidates, Rule, Rules};

use super::*;

fn symbols() -> impl Strategy<Value = Symbols> {
    select(&[Symbols::Standard, Symbols::FromZero, Symbols::Letters][..])
}

/// Any cells of any shape, from empty to full, which may clash.
fn grids() -> impl Strategy<Value = Grid> {
    (select(Shape::all().collect::<Vec<_>>()), 0..=4u8).prop_flat_map(|(shape, density)| {
        let cell = (1..=shape.side() as u8, 0..4u8)
            .prop_map(move |(digit, roll)| digit * u8::from(roll < density));
        vec(cell, shape.cells()).prop_map(move |cells| Grid::new(shape, cells).unwrap())
    })
}

fn small_shapes() -> impl Strategy<Value = Shape> {
    select(Vec::from_iter(Shape::all().filter(|it| it.side() <= 12)))
}

fn told(shape: Shape, symbols: Symbols) -> ReadOptions {
    options(|options| (options.shape, options.symbols) = (Some(shape), Some(symbols)))
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    // Each case is read in three forms.
    #![proptest_config(config(70))]

    #[test]
    fn a_line_needs_no_flags(grid in grids(), symbols in symbols()) {
        assert_reads_back(&grid.into(), symbols);
    }

    #[test]
    fn pencil_marks_are_read_back(shape in small_shapes(), bits in vec(any::<u32>(), 144), symbols in symbols()) {
        let sets: Vec<u32> = bits[..shape.cells()].iter().map(|bits| bits & shape.all_digits()).collect();
        assert_reads_back(&Candidates::new(shape, &sets).unwrap().into(), symbols);
    }

    #[test]
    fn a_variant_is_read_back(shape in small_shapes(), nth in 1..9usize, sum in 0..40u32, is_jigsaw: bool) {
        let cage = Rule::Cage { cells: vec![shape.cells() - 1, nth], sum: Some(sum).filter(|&sum| sum > 0) };
        let rows = (0..shape.cells()).map(|cell| Some(shape.row_of(cell) as u8)).collect();
        // Regions hide the shape of the boxes.
        let shape = if is_jigsaw { Shape::with_side(shape.side()).unwrap() } else { shape };
        let rules = Rules::new(shape, is_jigsaw.then_some(rows), vec![cage]).unwrap();
        assert_reads_back(&ProblemBuf::from(pattern(shape, nth)).with_rules(rules), Symbols::Standard);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_grid_is_read_back_under_its_flags(grid in grids(), symbols in symbols()) {
        let puzzle = grid.as_puzzle();
        for text in [line(puzzle, symbols) + "\n", drawn_grid(puzzle, symbols)] {
            let records = records_with(text.repeat(2), &told(grid.shape(), symbols));
            let contents: Vec<_> = records.into_iter().map(|record| record.content).collect();
            prop_assert_eq!(contents, vec![Ok(grid.clone().into()); 2], "{}", text);
        }
    }

    #[test]
    fn a_drawn_puzzle_needs_no_flags(shape in select(Shape::all().collect::<Vec<_>>()), nth in 3..700usize, letters: bool) {
        let grid = pattern(shape, nth);
        let symbols = if letters { Symbols::Letters } else { Symbols::Standard };
        prop_assume!(grid.cells().contains(&(shape.side() as u8)));
        let text = drawn_grid(grid.as_puzzle(), symbols);
        let read: Vec<_> = records(&text).iter().map(|record| (record.givens(), record.symbols)).collect();
        prop_assert_eq!(read, [(Ok(grid), symbols)], "{}", text);
    }

    #[test]
    fn any_mixture_is_read_alike_by_blocks_and_records(
        parts in vec(select(&[
            PUZZLE, SOLUTION, SMALL, "53..7....\n", "\n", "\n", "\r\n", ",", ",", "\"", " ", "\t", "|", "[", "]", "{", "}",
            ":", "#", "puzzle", "solution", "1", "16", "-", "é", ",,,,,,,,\n", "<game data=\"", "5.3E+80",
            ".Cage~3", "~R1C1", ".Shape~4x4", "2x2:",
        ][..]), 0..40),
    ) {
        let lines: Vec<u64> = records(parts.concat()).iter().map(|record| record.place.line).collect();
        prop_assert!(lines.iter().all(|&line| (1..=parts.len() as u64 + 1).contains(&line)));
    }
}
