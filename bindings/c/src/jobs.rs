//! Rating, hinting, checking, reading and tracing.

use std::ffi::{CString, c_char, c_void};
use std::ops::ControlFlow;

use kit::{Hinter, Invalid, Rater, Records, ToPuzzle, Tracer, Wrong};

use crate::handle::{Failure, SudokuKit, SudokuKitStatus, call};
use crate::pointers::{fill, items, text, write_text};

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

/// Receives some text, which lasts until it returns, and says whether to go on.
pub type SudokuKitVisitor =
    Option<unsafe extern "C" fn(text: *const c_char, context: *mut c_void) -> bool>;

/// Rates a puzzle with one solution. `flags` is 0 or `SUDOKU_KIT_SE`, and `rating` may be NULL.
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
            let (puzzle, mut rater) = (
                kit.puzzle(puzzle, "puzzle")?,
                Rater::new().timeout(kit.timeout),
            );
            let (grade, technique, [er, ep, ed]) = if flags & SUDOKU_KIT_SE == 0 {
                let found = rater.rate(puzzle)?;
                (
                    found.grade.name(),
                    found.hardest.map(|it| it.name()),
                    [0.0; 3],
                )
            } else {
                let found = rater.rate_se(puzzle)?;
                (
                    "",
                    found.hardest.map(|it| it.name()),
                    [found.er, found.ep, found.ed].map(f64::from),
                )
            };
            let [mut grade_text, mut technique_text] = [[0; SUDOKU_KIT_NAME_CAPACITY]; 2];
            write_text(grade_text.as_mut_ptr(), grade_text.len(), grade)?;
            write_text(
                technique_text.as_mut_ptr(),
                technique_text.len(),
                technique.unwrap_or(""),
            )?;
            let (grade, technique) = (grade_text, technique_text);
            fill(
                rating,
                [SudokuKitRating {
                    grade,
                    technique,
                    er,
                    ep,
                    ed,
                }],
            );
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
    let wrong = |cause| Failure(SudokuKitStatus::Wrong, cause);
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let puzzle = kit.puzzle(puzzle, "puzzle")?;
            text(grid, "grid")?;
            let grid = kit
                .puzzle(grid, "grid")
                .map_err(|failure| wrong(failure.1))?;
            kit::check(puzzle, grid).map_err(|flaw| match flaw {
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
            let (bytes, visit) = (
                items(bytes.cast::<u8>(), length, "bytes")?,
                visitor(visit, context)?,
            );
            let mut result = Ok(());
            for record in Records::new(&kit.read_options()).with_bytes(bytes, "the input") {
                let record = record?;
                let line = record.to_puzzle().map(|puzzle| puzzle.to_string());
                let line = line.unwrap_or_else(|error| {
                    let cause = format!("line {}: {}", record.place.line, Invalid::from(error));
                    if result.is_ok() {
                        result = Err(Failure(SudokuKitStatus::Invalid, cause));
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

/// The caller's function as a closure.
pub(crate) unsafe fn visitor(
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> Result<impl Fn(String) -> bool, Failure> {
    let visit = visit.ok_or_else(|| Failure::bad_argument("`visit` is NULL"))?;
    // SAFETY: the caller gave this function for this context.
    Ok(move |text| unsafe { visit(CString::new(text).unwrap_or_default().as_ptr(), context) })
}
