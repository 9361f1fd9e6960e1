use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_core::Candidates;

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

fn told(shape: Shape, symbols: Symbols) -> ReadOptions {
    options(|options| (options.shape, options.symbols) = (Some(shape), Some(symbols)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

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
    fn pencil_marks_are_read_back(side in select(&[4, 6, 9, 16][..]), bits in vec(any::<u32>(), 256), symbols in symbols()) {
        let shape = Shape::with_side(side).unwrap();
        let sets: Vec<u32> = bits[..shape.cells()].iter().map(|bits| bits & shape.all_digits()).collect();
        let text = marks_line(Candidates::new(shape, &sets).unwrap(), symbols);
        assert_reads_with(&text, &told(shape, symbols), &[&text]);
    }

    #[test]
    fn any_mixture_is_read_alike_by_blocks_and_records(
        parts in vec(select(&[
            PUZZLE, SOLUTION, SMALL, "53..7....\n", "\n", "\n", "\r\n", ",", ",", "\"", " ", "\t", "|", "[", "]", "{", "}",
            ":", "#", "puzzle", "solution", "1", "16", "-", "é", ",,,,,,,,\n", "<game data=\"", "5.3E+80",
        ][..]), 0..40),
    ) {
        let lines: Vec<u64> = records(parts.concat()).iter().map(|record| record.place.line).collect();
        prop_assert!(lines.iter().all(|&line| (1..=parts.len() as u64 + 1).contains(&line)));
    }
}
