//! Solving one puzzle, or many.

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::catch_unwind;

use kit::{Error, Shape, Solver, Unparsed, Verdict};

use crate::failure::{Failure, SudokuKitStatus, describe};
use crate::handle::{SudokuKit, call};
use crate::pointers::{fill, items, write_text};

/// What is known of a puzzle.
#[repr(C)]
pub enum SudokuKitVerdict {
    /// One solution, and the search is complete.
    Unique = 0,
    /// Two or more solutions.
    Multiple = 1,
    /// One solution found; uniqueness was not examined or not settled.
    Solved = 2,
    /// No solution, and the search is complete.
    None = 3,
    /// Clashing givens, or a cell that is out of range.
    Invalid = 4,
    /// The time ran out first.
    Unknown = 5,
}

// `complete` lies in what was padding, so that programs built before it have the same layout.
/// What a search found.
#[repr(C)]
pub struct SudokuKitSolved {
    pub verdict: SudokuKitVerdict,
    /// False if the time-out cut the search short, so that `count` is only a lower bound.
    pub complete: bool,
    /// The solutions found, up to the limit.
    pub count: u64,
}

impl SudokuKitSolved {
    fn new(verdict: Verdict, count: u64, complete: bool) -> SudokuKitSolved {
        let verdict = match verdict {
            Verdict::Unique => SudokuKitVerdict::Unique,
            Verdict::Multiple => SudokuKitVerdict::Multiple,
            Verdict::Solved => SudokuKitVerdict::Solved,
            Verdict::None => SudokuKitVerdict::None,
            Verdict::Invalid => SudokuKitVerdict::Invalid,
            _ => SudokuKitVerdict::Unknown,
        };
        SudokuKitSolved {
            verdict,
            complete,
            count,
        }
    }
}

/// Solves a puzzle, and writes its first solution as text, or an empty text if it has none.
///
/// Givens that clash are no failure: the verdict is invalid, and `sudoku_kit_error` names the
/// cells. It also tells of a variant's rules in prose, which no verdict covers. `solved` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_solve(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    solution: *mut c_char,
    capacity: usize,
    solved: *mut SudokuKitSolved,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let puzzle = kit.puzzle(puzzle, "puzzle")?;
            let found = kit.solver.solve(puzzle)?;
            let result = SudokuKitSolved::new(found.verdict, found.count, found.complete);
            fill(solved, [result]);
            if let Some(note) = found.cause.as_ref().map(describe).or(found.note) {
                kit.set_error(&note);
            }
            let text = found.solution.map(|grid| grid.to_string());
            write_text(solution, capacity, &text.unwrap_or_default())
        })
    }
}

/// Solves `count` puzzles of cells, packed back to back, on all cores.
///
/// `solutions` is packed alike, with zeros for a puzzle that has none, and may be `puzzles` itself.
/// `solved` has `count` items. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_solve_many(
    kit: *mut SudokuKit,
    puzzles: *const u8,
    count: usize,
    solutions: *mut u8,
    solved: *mut SudokuKitSolved,
) -> SudokuKitStatus {
    // SAFETY: the header's rules. The puzzles are not read once the results are being written.
    unsafe {
        call(kit, |kit| {
            let shape = kit.shape.unwrap_or(Shape::CLASSIC);
            let length = count
                .checked_mul(shape.cells())
                .filter(|&it| it <= isize::MAX as usize);
            let length = length.ok_or_else(|| Failure::bad_argument("`count` is too large"))?;
            let cells = items(puzzles, length, "puzzles")?;
            let found = if shape == Shape::CLASSIC {
                kit.solver.solve_many(cells.as_chunks::<81>().0)?
            } else {
                let grid = |cells| Unparsed::Cells(cells, Some(shape));
                let grids = Vec::from_iter(cells.chunks(shape.cells()).map(grid));
                kit.solver.solve_many(&grids)?
            };
            // If no puzzle is a grid, the library cannot know their size.
            let cells = found.cells().iter().copied().chain(std::iter::repeat(0));
            fill(solutions, cells.take(length));
            let (verdicts, counts, complete) = (found.verdicts(), found.counts(), found.complete());
            let result = |at| SudokuKitSolved::new(verdicts[at], counts[at], complete[at]);
            fill(solved, (0..count).map(result));
            Ok(())
        })
    }
}

/// Solves a 9x9 with no handle, in the form that benchmarks of C solvers call.
///
/// `puzzle` is 81 characters, in which all but `1` to `9` are blanks. It returns the solutions
/// found, up to `limit`, and writes the 81 digits of the first with no NUL. `flags` is ignored, and
/// `solution` and `guesses` may be NULL. It works on the caller's thread alone.
///
/// It also takes pencil marks as 729 characters, `123456789` for each cell with `.` or `0` for a digit
/// that is ruled out. So a grid that has clues, each of them the number of its column, must be followed
/// by a NUL or a newline. Nothing past the 81 characters of any other grid is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_solve9(
    puzzle: *const c_char,
    limit: usize,
    flags: u32,
    solution: *mut c_char,
    guesses: *mut usize,
) -> usize {
    thread_local! {
        // Building an engine takes longer than solving an easy puzzle.
        static SOLVER: RefCell<Solver> = RefCell::new(Solver::new().threads(1).stats(true));
    }
    let _ = flags;
    // SAFETY: it is NULL, or holds 81 characters.
    let Ok(text) = (unsafe { items(puzzle.cast::<u8>(), 81, "puzzle") }) else {
        return 0;
    };
    let digit = |byte: u8| u8::from(byte.is_ascii_digit()) * byte.wrapping_sub(b'0');
    let cells: [u8; 81] = std::array::from_fn(|cell| digit(text[cell]));
    // SAFETY: this stops at the first character that cannot be a mark, such as the NUL after a grid.
    let is_mark = |at: usize| unsafe {
        [b'.', b'0', b'1' + (at % 9) as u8].contains(&puzzle.cast::<u8>().add(at).read())
    };
    let has_marks = cells != [0; 81] && (0..729).all(is_mark);
    let search = || -> Result<_, Error> {
        let mut grid = [0; 81];
        if !has_marks {
            let found =
                SOLVER.with_borrow_mut(|it| it.solve_classic(&cells, limit as u64, &mut grid))?;
            return Ok((found.solutions, found.guesses, grid));
        }
        // SAFETY: all of them have just been read.
        let marks = unsafe { std::slice::from_raw_parts(puzzle.cast::<u8>(), 729) };
        let marks = String::from_utf8_lossy(marks).replace('0', ".");
        let found = SOLVER.with_borrow_mut(|it| {
            *it = std::mem::take(it).limit(limit as u64);
            it.solve(&marks)
        })?;
        if let Some(solution) = &found.solution {
            grid.copy_from_slice(solution.cells());
        }
        Ok((found.count, found.stats.unwrap_or_default().guesses, grid))
    };
    let Ok(Ok((count, guessed, grid))) = catch_unwind(search) else {
        return 0;
    };
    // SAFETY: each is NULL or has room.
    unsafe {
        fill(guesses, [guessed as usize]);
        if count > 0 {
            fill(solution.cast::<u8>(), grid.map(|digit| digit + b'0'));
        }
    }
    count as usize
}
