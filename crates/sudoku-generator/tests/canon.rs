//! The canonical form, against a search of the whole group.

use sudoku_core::{Grid, Isomorph, Shape};
use sudoku_generator::{CanonError, Generator, Options, canonical_form};

const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// It has 648 automorphisms, the most of any full grid.
const REGULAR: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn form(grid: &Grid) -> Grid {
    canonical_form(grid.as_puzzle()).unwrap()
}

fn part_of(full: &Grid, keep: impl Fn(usize) -> bool) -> Grid {
    let mut part = full.clone();
    (0..full.cells().len())
        .filter(|&cell| !keep(cell))
        .for_each(|cell| part.set(cell, 0));
    part
}

/// About this many cells of the solution, scattered in a way that depends on the salt.
fn scattered(clues: u64, salt: u64) -> Grid {
    part_of(&grid(SOLUTION), |cell| is_kept(cell, clues, salt))
}

fn is_kept(cell: usize, in_81: u64, salt: u64) -> bool {
    let mixed = (salt * 81 + cell as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) % 81 < in_81
}

/// Grids in which many lines or stacks are tied.
fn tied_grids() -> Vec<Grid> {
    let patterns: [fn(usize) -> bool; 8] = [
        |_| false,
        |_| true,
        |cell| cell == 40,
        |cell| cell < 9,
        |cell| cell < 27,
        |cell| cell % 10 == 0,
        |cell| cell / 27 == cell % 9 / 3,
        |cell| cell / 9 % 3 == 1 && cell % 3 == 2,
    ];
    let regular = grid(REGULAR);
    patterns.map(|keep| part_of(&regular, keep)).to_vec()
}

/// Every order of `side` lines that keeps each group of `size` together.
fn line_orders(side: usize, size: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![Vec::new()], |orders, place| {
        let extend = |order: &Vec<usize>| {
            let fits = |&line: &usize| {
                !order.contains(&line)
                    && (place % size == 0 || line / size == order[place - 1] / size)
            };
            Vec::from_iter(
                (0..side)
                    .filter(fits)
                    .map(|line| [&order[..], &[line]].concat()),
            )
        };
        orders.iter().flat_map(extend).collect()
    })
}

/// Lowers `least` to the relabelled image, if that is less.
fn lower_to(least: &mut [u8], side: usize, image: impl Fn(usize, usize) -> u8) {
    let (mut labels, mut last_label, mut is_less) = ([0; 10], 0, false);
    for (row, line) in least.chunks_mut(side).enumerate() {
        for (column, least) in line.iter_mut().enumerate() {
            let digit = usize::from(image(row, column));
            if digit != 0 && labels[digit] == 0 {
                last_label += 1;
                labels[digit] = last_label;
            }
            if !is_less && labels[digit] > *least {
                return;
            }
            is_less |= labels[digit] < *least;
            *least = labels[digit];
        }
    }
}

fn brute_force(grid: &Grid) -> Vec<u8> {
    let (shape, side, cells) = (grid.shape(), grid.shape().side(), grid.cells());
    let column_orders = line_orders(side, shape.box_columns());
    let mut least = vec![u8::MAX; cells.len()];
    for rows in &line_orders(side, shape.box_rows()) {
        for columns in &column_orders {
            lower_to(&mut least, side, |r, c| cells[rows[r] * side + columns[c]]);
            if shape.box_rows() == shape.box_columns() {
                lower_to(&mut least, side, |r, c| cells[rows[r] + side * columns[c]]);
            }
        }
    }
    least
}

fn full_grids(shape: Shape, count: u64) -> impl Iterator<Item = Grid> {
    let engine = sudoku_engines::default_for(shape);
    let generator = Generator::new(Options::new(shape, 1), engine.clone(), engine).unwrap();
    let stream = generator.stream(0..count, 1).unwrap();
    stream.map(|generated| generated.unwrap().solution.unwrap())
}

#[test]
fn small_grids_have_the_least_image_too() {
    for shape in ["2x2", "2x3", "3x2"] {
        for (full, salt) in full_grids(shape.parse().unwrap(), 90).zip(0..) {
            let grid = part_of(&full, |cell| is_kept(cell, salt, salt));
            assert_eq!(form(&grid).cells(), brute_force(&grid), "{shape} {grid}");
        }
    }
}

/// The form of a full grid starts from few arrangements, and any that is missed shows here.
#[test]
fn the_form_of_a_full_grid_is_that_of_its_isomorphs_and_is_least() {
    for (full, seed) in full_grids(Shape::CLASSIC, 300).zip(0..) {
        let image = Isomorph::random(Shape::CLASSIC, seed, 0).apply(full.as_puzzle());
        assert_eq!(form(&image), form(&full), "{full}");
        if seed < 4 {
            assert_eq!(form(&full).cells(), brute_force(&full), "{full}");
        }
    }
}

#[test]
fn the_form_is_the_least_image_under_the_whole_group() {
    let mut grids = tied_grids();
    grids.extend([EVEREST, SOLUTION].map(grid));
    grids.extend([5, 9, 17, 25, 40, 60, 76].map(|clues| scattered(clues, clues)));
    for grid in grids {
        assert_eq!(form(&grid).cells(), brute_force(&grid), "{grid}");
    }
}

#[test]
fn every_isomorph_has_the_form_of_its_original() {
    let scattered = (0..800).map(|salt| scattered(salt % 80, salt));
    for (original, seed) in scattered.chain(tied_grids()).zip(0..) {
        let expected = form(&original);
        assert_eq!(form(&expected), expected);
        for stream in 0..4 {
            let image = Isomorph::random(Shape::CLASSIC, seed, stream).apply(original.as_puzzle());
            assert_eq!(form(&image), expected, "{original}");
        }
    }
}

#[test]
fn other_shapes_and_clashes_have_no_form() {
    let other = Shape::new(2, 4).unwrap();
    assert_eq!(
        canonical_form(Grid::empty(other).as_puzzle()),
        Err(CanonError::Shape(other))
    );
    let mut clashing = grid(EVEREST);
    clashing.set(8, 8);
    let error = canonical_form(clashing.as_puzzle()).unwrap_err();
    assert_eq!(error.to_string(), "duplicate 8 in row 1 (r1c1, r1c9)");
}
