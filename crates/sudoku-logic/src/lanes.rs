//! Grading many 9x9 puzzles side by side.
//!
//! Singles and locked candidates make nearly every move. Here they are plain logic between candidate
//! sets, with no branch, so the compiler runs a puzzle in each lane of a vector. Only a puzzle that
//! they leave unsolved gets a [`Board`].

use std::array::from_fn;

use sudoku_core::{CLASSIC_ONLY, Grid, Puzzle, Shape};

use crate::board::house_table;
use crate::{Board, Grade, grade_up_to};

const LANES: usize = 16;
const SHAPE: Shape = Shape::CLASSIC;

/// A cell's candidate set in each puzzle. A filled cell keeps its digit as its one candidate.
type Sets = [u16; LANES];

/// Whether each puzzle, which must have a solution, has exactly the grade beside it. At 9x9 this is
/// faster than [`grade_up_to`].
///
/// ```
/// use sudoku_core::Grid;
/// use sudoku_logic::{Grade, have_grades};
///
/// let grid: Grid = "1.....2..3.....4".parse()?;
/// let puzzles = [Grade::Easy, Grade::Hard].map(|grade| (grid.as_puzzle(), grade));
/// assert_eq!(have_grades(&puzzles), [true, false]);
/// # Ok::<(), sudoku_core::GridError>(())
/// ```
pub fn have_grades(puzzles: &[(Puzzle<'_>, Grade)]) -> Vec<bool> {
    let mut answers = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(LANES) {
        if CLASSIC_ONLY || puzzles.iter().any(|it| it.0.shape() != SHAPE) {
            let has_grade = |&(puzzle, grade)| grade_up_to(puzzle, grade) == Some(grade);
            answers.extend(puzzles.iter().map(has_grade));
            continue;
        }
        let mut boards = Boards::new(puzzles.iter().map(|it| it.0));
        let grades = || puzzles.iter().map(|it| it.1);
        let [mut is_easy, mut is_solved] = [[false; LANES]; 2];
        if grades().any(|grade| grade <= Grade::Medium) {
            is_easy = boards.settle(Grade::Easy);
        }
        if grades().any(|grade| grade >= Grade::Medium) {
            is_solved = boards.settle(Grade::Medium);
        }
        answers.extend(grades().enumerate().map(|(lane, grade)| match grade {
            Grade::Easy => is_easy[lane],
            _ if is_solved[lane] => grade == Grade::Medium && !is_easy[lane],
            _ => boards.board(lane).rate_with(grade).grade == grade,
        }));
    }
    answers
}

/// A position in each lane.
#[derive(Clone, PartialEq, Eq)]
struct Boards([Sets; 81]);

impl Boards {
    /// The lanes past the last puzzle have no candidates, so they never change.
    fn new<'a>(puzzles: impl Iterator<Item = Puzzle<'a>>) -> Boards {
        let set_of: [u16; 16] = from_fn(|digit| match digit {
            0 => SHAPE.all_digits() as u16,
            _ => 1 << (digit - 1),
        });
        let mut cells = [[0; LANES]; 81];
        for (lane, puzzle) in puzzles.enumerate() {
            for (sets, &digit) in cells.iter_mut().zip(puzzle.cells()) {
                sets[lane] = set_of[usize::from(digit % 16)];
            }
        }
        Boards(cells)
    }

    /// Applies singles, and above easy locked candidates, to a fixed point. Says which lanes are solved.
    fn settle(&mut self, tier: Grade) -> [bool; LANES] {
        let table = house_table(SHAPE);
        loop {
            let before = self.clone();
            if tier > Grade::Easy {
                for band in 0..3 {
                    self.strike_locked(|line, place| 27 * band + 9 * line + place);
                    self.strike_locked(|line, place| 3 * band + line + 9 * place);
                }
            }
            (0..27).for_each(|house| self.place_singles(table.cells(house)));
            if *self == before {
                let open = |lane| self.0.iter().fold(0, |any, it| any | but_lowest(it[lane]));
                return from_fn(|lane| open(lane) == 0);
            }
        }
    }

    /// Strikes the digits of a house's filled cells from its others, and fills its hidden singles.
    fn place_singles(&mut self, house: &[u16]) {
        let [mut once, mut twice, mut placed] = [[0; LANES]; 3];
        for &cell in house {
            for (lane, &set) in self.0[usize::from(cell)].iter().enumerate() {
                twice[lane] |= once[lane] & set;
                once[lane] |= set;
                placed[lane] |= if but_lowest(set) == 0 { set } else { 0 };
            }
        }
        for &cell in house {
            for (lane, set) in self.0[usize::from(cell)].iter_mut().enumerate() {
                let (lone, free) = (*set & !twice[lane], *set & !placed[lane]);
                let left = if lone == 0 { free } else { lone };
                *set = if but_lowest(*set) == 0 { *set } else { left };
            }
        }
    }

    /// Strikes the locked candidates of three lines that cross the same three boxes.
    ///
    /// A digit stays where a line crosses a box only if the other two lines can then give it to the
    /// other two boxes.
    #[inline(always)]
    fn strike_locked(&mut self, cell_at: impl Fn(usize, usize) -> usize) {
        let mut segments = [[[0; LANES]; 3]; 3];
        for (line, segments) in segments.iter_mut().enumerate() {
            for place in 0..9 {
                let sets = &self.0[cell_at(line, place)];
                (0..LANES).for_each(|lane| segments[place / 3][lane] |= sets[lane]);
            }
        }
        for line in 0..3 {
            for block in 0..3 {
                let [next, last] = [&segments[(line + 1) % 3], &segments[(line + 2) % 3]];
                let (left, right) = ((block + 1) % 3, (block + 2) % 3);
                let kept: Sets = from_fn(|lane| {
                    next[left][lane] & last[right][lane] | next[right][lane] & last[left][lane]
                });
                for place in 3 * block..3 * block + 3 {
                    let sets = &mut self.0[cell_at(line, place)];
                    (0..LANES).for_each(|lane| sets[lane] &= kept[lane]);
                }
            }
        }
    }

    fn board(&self, lane: usize) -> Board {
        let digit = |sets: &Sets| {
            u8::from(sets[lane].is_power_of_two()) * (sets[lane].trailing_zeros() as u8 + 1)
        };
        let grid =
            Grid::new(SHAPE, Vec::from_iter(self.0.iter().map(digit))).expect("they are digits");
        Board::within(grid.as_puzzle(), |cell| self.0[cell][lane].into())
    }
}

/// A set less its lowest member.
#[inline(always)]
fn but_lowest(set: u16) -> u16 {
    set & set.wrapping_sub(1)
}
