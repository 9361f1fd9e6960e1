//! Rating, hinting, checking, reading and tracing.

use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;

use kit::{Hinter, Invalid, Rater, Records, ToPuzzle, Tracer, Wrong};

use crate::failure::SudokuKitStatus;
use crate::handle::{SudokuKit, call};
use crate::pointers::{SudokuKitVisitor, fill, items, text, visitor};

/// Room for the name of any grade or technique, with its NUL.
pub const SUDOKU_KIT_NAME_CAPACITY: usize = 48;

/// A flag: the Sudoku Explainer's scale and techniques, for 9x9.
pub const SUDOKU_KIT_SE: u32 = 1;
/// A flag: every step to the solution.
pub const SUDOKU_KIT_ALL: u32 = 2;
/// A flag: JSON instead of words.
pub const SUDOKU_KIT_JSON: u32 = 4;

/// How hard a puzzle is.
#[repr(C)]
pub struct SudokuKitRating {
    /// From `easy` to `extreme`. It is empty with `SUDOKU_KIT_SE`.
    pub grade: [c_char; SUDOKU_KIT_NAME_CAPACITY],
    /// The hardest technique that it needs, if there is one.
    pub technique: [c_char; SUDOKU_KIT_NAME_CAPACITY],
    /// With `SUDOKU_KIT_SE`, the hardest step.
    pub er: f64,
    /// With `SUDOKU_KIT_SE`, the hardest step up to the first placement.
    pub ep: f64,
    /// With `SUDOKU_KIT_SE`, the first step.
    pub ed: f64,
}

/// A name with its NUL, in a field of a rating.
fn name_field(name: Option<&str>) -> [c_char; SUDOKU_KIT_NAME_CAPACITY] {
    let mut bytes = name.unwrap_or_default().bytes();
    std::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char)
}

/// Rates a puzzle with one solution. `flags` is 0 or `SUDOKU_KIT_SE`, and `rating` may be NULL.
///
/// It gives up on a puzzle that the techniques of that scale do not finish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_rate(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    flags: u32,
    rating: *mut SudokuKitRating,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let puzzle = kit.puzzle(puzzle, "puzzle")?;
            let mut rater = Rater::new().timeout(kit.timeout);
            let (grade, technique, [er, ep, ed]) = if flags & SUDOKU_KIT_SE == 0 {
                let found = rater.rate(puzzle)?;
                let technique = found.hardest.map(|it| it.name());
                (Some(found.grade.name()), technique, [0.0; 3])
            } else {
                let found = rater.rate_se(puzzle)?;
                let scores = [found.er, found.ep, found.ed].map(f64::from);
                (None, found.hardest.map(|it| it.name()), scores)
            };
            let [grade, technique] = [grade, technique].map(name_field);
            let found = SudokuKitRating {
                grade,
                technique,
                er,
                ep,
                ed,
            };
            fill(rating, [found]);
            Ok(())
        })
    }
}

/// Hands `visit` a player's mistakes, or else the next move and why it is right.
///
/// `position` is how far the player has come, or NULL for the start. `flags` is any of
/// `SUDOKU_KIT_SE`, `SUDOKU_KIT_ALL` and `SUDOKU_KIT_JSON`. `context` goes to `visit`, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_hint(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    position: *const c_char,
    flags: u32,
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> SudokuKitStatus {
    let has = |flag: u32| flags & flag != 0;
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let (puzzle, visit) = (kit.puzzle(puzzle, "puzzle")?, visitor(visit, context)?);
            let hinter = Hinter::new()
                .se(has(SUDOKU_KIT_SE))
                .all(has(SUDOKU_KIT_ALL));
            let mut hinter = hinter.timeout(kit.timeout);
            let hint = match position.is_null() {
                true => hinter.hint(puzzle)?,
                false => hinter.hint_at(puzzle, kit.puzzle(position, "position")?)?,
            };
            visit(match has(SUDOKU_KIT_JSON) {
                true => serde_json::to_string(&hint).unwrap_or_default(),
                false => hint.to_string(),
            });
            Ok(())
        })
    }
}

/// Checks that a grid solves a puzzle. If not, the status is wrong and the error names the flaw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_check(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    grid: *const c_char,
) -> SudokuKitStatus {
    let wrong = |cause: String| SudokuKitStatus::Wrong.because(cause);
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let puzzle = kit.puzzle(puzzle, "puzzle")?;
            kit::check(puzzle, text(grid, "grid")?).map_err(|flaw| match flaw {
                Wrong::Puzzle(cause) => cause.into(),
                flaw => wrong(flaw.to_string()),
            })
        })
    }
}

/// Hands `visit` each puzzle in the bytes of a file, as one line.
///
/// A record that cannot be read is an empty line, and the first such makes the status invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_read(
    kit: *mut SudokuKit,
    bytes: *const c_void,
    length: usize,
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let bytes = items(bytes.cast::<u8>(), length, "bytes")?;
            let visit = visitor(visit, context)?;
            let mut result = Ok(());
            for record in Records::new(&kit.read_options()).with_bytes(bytes, "the input") {
                let record = record?;
                let line = record.to_puzzle().map(|puzzle| puzzle.to_string());
                let line = line.unwrap_or_else(|error| {
                    let cause = format!("line {}: {}", record.place.line, Invalid::from(error));
                    if result.is_ok() {
                        result = Err(SudokuKitStatus::Invalid.because(cause));
                    }
                    String::new()
                });
                if !visit(line) {
                    break;
                }
            }
            result
        })
    }
}

/// Hands `visit` each event of a solver's search, as JSON. `solver` is a name such as `dlx`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_trace(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    solver: *const c_char,
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let (puzzle, visit) = (kit.puzzle(puzzle, "puzzle")?, visitor(visit, context)?);
            let tracer = Tracer::new(text(solver, "solver")?)?.timeout(kit.timeout);
            tracer.stream(puzzle, |event| {
                match visit(serde_json::to_string(event).unwrap_or_default()) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            })?;
            Ok(())
        })
    }
}
