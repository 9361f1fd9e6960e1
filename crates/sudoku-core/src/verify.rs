//! Checking givens and solutions.

use std::fmt::{self, Write};

use crate::{BrokenRule, House, Problem, Puzzle, Shape, symbol};

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The shape of the grid.
    pub shape: Shape,
    /// The house that repeats the digit.
    pub house: House,
    /// The digit repeated.
    pub digit: u8,
    /// The two cells, ascending.
    pub cells: [usize; 2],
}

impl Clash {
    /// The message, with the digit written as the caller's input had it.
    pub fn describe(&self, digit: impl fmt::Display) -> String {
        // A model's wrong grids are described by the million, and a formatter takes longer over
        // four numbers than the check does.
        let mut text = String::with_capacity(48);
        let _ = write!(text, "duplicate {digit} in {}", self.house);
        for (start, cell) in [" (r", ", r"].into_iter().zip(self.cells) {
            for (name, index) in [
                (start, self.shape.row_of(cell)),
                ("c", self.shape.column_of(cell)),
            ] {
                let number = index as u8 + 1;
                text += name;
                text.extend((number > 9).then_some(char::from(b'0' + number / 10)));
                text.push(char::from(b'0' + number % 10));
            }
        }
        text + ")"
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(symbol(self.digit)))
    }
}

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// It is not one byte a cell.
    #[error("{found} cells, expected {expected}")]
    Length {
        /// The cells of the grid.
        found: usize,
        /// The cells of the puzzle.
        expected: usize,
    },
    /// A cell is blank, or holds no digit of the shape.
    #[error("{} is not filled with a digit", .shape.cell_name(*.cell))]
    Unfilled {
        /// The shape of the grid.
        shape: Shape,
        /// The cell at fault.
        cell: usize,
    },
    /// A given was not kept.
    #[error("{} holds {}, but the puzzle gives {}", .shape.cell_name(*.cell), symbol(*.found), symbol(*.given))]
    ChangedGiven {
        /// The shape of the grid.
        shape: Shape,
        /// The cell at fault.
        cell: usize,
        /// The puzzle's digit.
        given: u8,
        /// The grid's digit.
        found: u8,
    },
    /// A house repeats a digit.
    #[error("{0}")]
    Clash(Clash),
    /// A cell holds a digit that its pencil marks rule out.
    #[error("{} holds {}, which is not among its pencil marks", .shape.cell_name(*.cell), symbol(*.found))]
    NotCandidate {
        /// The shape of the grid.
        shape: Shape,
        /// The cell at fault.
        cell: usize,
        /// The grid's digit.
        found: u8,
    },
    /// A rule of a variant is broken.
    #[error(transparent)]
    Rule(Box<BrokenRule>),
}

/// The first clash among the givens: in the rows, then the columns, then the boxes.
pub fn find_clash(puzzle: Puzzle<'_>) -> Option<Clash> {
    let (shape, digits) = (puzzle.shape(), puzzle.cells());
    let house = match (shape, digits.try_into()) {
        (Shape::CLASSIC, Ok(digits)) => clashing_classic_house(digits),
        _ => clashing_house(shape, digits),
    }?;
    let mut cell_of_digit = [None; Shape::MAX_SIDE + 1];
    let mut filled = shape.cells_of(house).filter(|&cell| digits[cell] != 0);
    filled.find_map(|cell| {
        let digit = digits[cell];
        let earlier = cell_of_digit[usize::from(digit)].replace(cell as u16)?;
        Some(Clash {
            shape,
            house,
            digit,
            cells: [earlier.into(), cell],
        })
    })
}

/// `clashing_house` for a 9x9. Nine digits leave room for a count of each in one word, which takes
/// a third of the instructions.
#[inline]
fn clashing_classic_house(cells: &[u8; 81]) -> Option<House> {
    /// A count of one in the digit's own four bits.
    static ONE_OF: [u64; 256] = {
        let (mut table, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            table[digit] = 1 << (4 * digit);
            digit += 1;
        }
        table
    };
    let repeats = |counts: u64| u32::from(counts & !0x11_1111_1110 != 0);
    // A bit for each row, then each column, then each box.
    let (mut columns, mut clashing) = ([0; 9], 0);
    for (band, cells) in cells.as_chunks::<27>().0.iter().enumerate() {
        let mut rows = [0; 3];
        for stack in 0..3 {
            let mut in_box = 0;
            for column in 3 * stack..3 * stack + 3 {
                let ones = [0, 9, 18].map(|row| ONE_OF[usize::from(cells[row + column])]);
                let three = ones[0] + ones[1] + ones[2];
                (columns[column], in_box) = (columns[column] + three, in_box + three);
                rows = [rows[0] + ones[0], rows[1] + ones[1], rows[2] + ones[2]];
            }
            clashing |= repeats(in_box) << (18 + 3 * band + stack);
        }
        for (row, counts) in rows.into_iter().enumerate() {
            clashing |= repeats(counts) << (3 * band + row);
        }
    }
    if clashing | repeats(columns.iter().fold(0, |all, counts| all | counts)) == 0 {
        return None;
    }
    for (column, counts) in columns.into_iter().enumerate() {
        clashing |= repeats(counts) << (9 + column);
    }
    let first = clashing.trailing_zeros() as usize;
    Some([House::Row, House::Column, House::Box][first / 9](
        first % 9,
    ))
}

/// For each digit, its own bit in the low half and a count of one in the high half.
const TERMS: [u64; 256] = {
    let (mut terms, mut digit) = ([0; 256], 1);
    while digit <= Shape::MAX_SIDE {
        terms[digit] = 1 << 32 | 1 << (digit - 1);
        digit += 1;
    }
    terms
};

/// Adds up each house's terms, with no division and no branch on the digits. A repeated digit
/// makes a carry, which leaves the sum fewer bits than it has terms.
fn clashing_house(shape: Shape, digits: &[u8]) -> Option<House> {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let digits = &digits[..side * side];
    let [mut rows, mut columns, mut boxes] = [[0; Shape::MAX_SIDE]; 3];
    for top in (0..side).step_by(height) {
        for row in top..top + height {
            for stack in 0..height {
                let mut sum = 0;
                for column in stack * width..(stack + 1) * width {
                    let term = TERMS[usize::from(digits[row * side + column])];
                    columns[column] += term;
                    sum += term;
                }
                rows[row] += sum;
                boxes[top + stack] += sum;
            }
        }
    }
    let full = (side as u64) << 32 | u64::from(shape.all_digits());
    let repeats = |&sum: &u64| sum != full && u64::from((sum as u32).count_ones()) != sum >> 32;
    let first = |sums: &[u64]| sums[..side].iter().position(repeats);
    (first(&rows).map(House::Row))
        .or_else(|| first(&columns).map(House::Column))
        .or_else(|| first(&boxes).map(House::Box))
}

/// [`Problem::check`] for plain givens, which is all that most solvers see.
pub fn check_solution(puzzle: Puzzle<'_>, solution: &[u8]) -> Result<(), Flaw> {
    Problem::from(puzzle).check(solution)
}

/// Whether a 9x9 grid keeps the givens and has every digit in every house. It names no flaw, and so
/// takes under half the time.
///
/// The digits 1 to 8 are the bits of a byte, so that eight columns fit in a word. If every house has
/// those eight, and the grid has nine 9s, then the 9s are the cell that is left in each house.
pub(crate) fn is_classic_solution(givens: &[u8; 81], grid: &[u8; 81]) -> bool {
    // This is `1 << (digit - 1)` for 1 to 8, and else 0, in operations that vectors of bytes have.
    let bit = |digit: u8| {
        let index = digit.wrapping_sub(1);
        let choose = |bit: u8, set: u8| if index & bit == 0 { set } else { !set };
        choose(1, 0x55) & choose(2, 0x33) & choose(4, 0x0f) & if index < 8 { 0xff } else { 0 }
    };
    let (mut bits, mut nines, mut changed) = ([0; 81], 0_u8, 0_u8);
    let mut read = |cell: usize| {
        bits[cell] = bit(grid[cell]);
        nines += u8::from(grid[cell] == 9);
        changed |= u8::from((givens[cell] != 0) & (givens[cell] != grid[cell]));
    };
    // Eighty cells fill five vectors.
    (0..80).for_each(&mut read);
    read(80);
    let (mut columns, mut last_column, mut in_rows_and_boxes) = (0, 0, 0xff);
    for band in bits.as_chunks::<27>().0 {
        let (mut first_eight, mut last) = (0, 0);
        for &[ref cells @ .., ninth] in band.as_chunks::<9>().0 {
            let (word, ninth) = (u64::from_le_bytes(*cells), u64::from(ninth));
            let row = [32, 16, 8]
                .iter()
                .fold(word, |set, shift| set | set >> shift);
            in_rows_and_boxes &= row | ninth;
            (first_eight, last) = (first_eight | word, last | ninth);
        }
        let threes = first_eight | first_eight >> 8 | first_eight >> 16;
        in_rows_and_boxes &= threes & threes >> 24 & (threes >> 48 | last);
        (columns, last_column) = (columns | first_eight, last_column | last);
    }
    (in_rows_and_boxes & last_column == 0xff)
        & (columns == u64::MAX)
        & (nines == 9)
        & (changed == 0)
}

/// The solution as a grid, if it holds digits and blanks and keeps the givens.
#[inline]
pub(crate) fn check_cells<'a>(puzzle: Puzzle<'_>, solution: &'a [u8]) -> Result<Puzzle<'a>, Flaw> {
    let shape = puzzle.shape();
    if solution.len() != shape.cells() {
        return Err(Flaw::Length {
            found: solution.len(),
            expected: shape.cells(),
        });
    }
    let unfilled = |found: u8| found.wrapping_sub(1) >= shape.side() as u8;
    let at_fault = |(&given, &found): (&u8, &u8)| {
        (found > shape.side() as u8) | ((given != 0) & (given != found))
    };
    let pairs = || puzzle.cells().iter().zip(solution);
    // A fold has no early exit, so it vectorises, and with a fixed length it has no loop.
    let any = |any, pair| any | u8::from(at_fault(pair));
    let faults = match (
        <&[u8; 81]>::try_from(puzzle.cells()),
        <&[u8; 81]>::try_from(solution),
    ) {
        (Ok(givens), Ok(grid)) => {
            (0..81).fold(0, |so_far, at| any(so_far, (&givens[at], &grid[at])))
        }
        _ => pairs().fold(0, any),
    };
    if faults != 0 {
        let cell = pairs().take_while(|&pair| !at_fault(pair)).count();
        let (given, found) = (puzzle.cells()[cell], solution[cell]);
        return Err(if unfilled(found) {
            Flaw::Unfilled { shape, cell }
        } else {
            Flaw::ChangedGiven {
                shape,
                cell,
                given,
                found,
            }
        });
    }
    Ok(Puzzle {
        shape,
        cells: solution,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    fn check(puzzle: &str, solution: &str) -> Result<(), String> {
        let (puzzle, solution): (Grid, Grid) = (puzzle.parse().unwrap(), solution.parse().unwrap());
        check_solution(puzzle.as_puzzle(), solution.cells()).map_err(|flaw| flaw.to_string())
    }

    #[test]
    fn each_flaw_is_named() {
        let empty = "................";
        assert_eq!(check("1..............1", "1234341221434321"), Ok(()));
        assert_eq!(
            check(empty, "1234214334124321").unwrap_err(),
            "duplicate 2 in box 1 (r1c2, r2c1)"
        );
        assert_eq!(
            check(empty, "12343412214343.1").unwrap_err(),
            "r4c3 is not filled with a digit"
        );
        assert_eq!(
            check(".3..............", "1234341221434321").unwrap_err(),
            "r1c2 holds 2, but the puzzle gives 3"
        );
        assert_eq!(
            check(empty, &".".repeat(81)).unwrap_err(),
            "81 cells, expected 16"
        );
    }

    #[test]
    fn the_quick_test_of_a_9x9_agrees_with_the_search_for_a_flaw() {
        let solved: [u8; 81] =
            std::array::from_fn(|at| ((at + at / 9 * 3 + at / 27) % 9 + 1) as u8);
        let agree = |grid: [u8; 81]| {
            let puzzle = Puzzle::new(Shape::CLASSIC, &grid);
            let is_right = !grid.contains(&0) && puzzle.is_ok_and(|it| find_clash(it).is_none());
            assert_eq!(is_classic_solution(&[0; 81], &grid), is_right, "{grid:?}");
            assert_eq!(is_classic_solution(&solved, &grid), grid == solved);
        };
        for (first, second) in (0..81).flat_map(|first| (0..81).map(move |second| (first, second)))
        {
            let [mut swapped, mut changed, mut rows] = [solved; 3];
            swapped.swap(first, second);
            changed[first] = second as u8;
            (0..9).for_each(|column| rows.swap(first % 9 * 9 + column, second % 9 * 9 + column));
            let columns = std::array::from_fn(|at| rows[at % 9 * 9 + at / 9]);
            [swapped, changed, rows, columns]
                .into_iter()
                .for_each(agree);
        }
    }

    #[test]
    fn a_digit_past_the_side_is_no_solution() {
        let empty = Grid::empty(Shape::CLASSIC);
        assert!(matches!(
            check_solution(empty.as_puzzle(), &[200; 81]),
            Err(Flaw::Unfilled { cell: 0, .. })
        ));
    }

    #[test]
    fn two_equal_givens_clash_exactly_when_they_share_a_house() {
        for shape in Shape::all() {
            let first = shape.side() + 1;
            for second in first + 1..shape.cells() {
                let mut grid = Grid::empty(shape);
                grid.set(first, shape.side() as u8);
                grid.set(second, shape.side() as u8);
                let shared = shape
                    .houses_of(first)
                    .into_iter()
                    .find(|house| shape.houses_of(second).contains(house));
                let found = find_clash(grid.as_puzzle()).map(|clash| (clash.house, clash.cells));
                assert_eq!(found, shared.map(|house| (house, [first, second])));
            }
        }
    }
}
