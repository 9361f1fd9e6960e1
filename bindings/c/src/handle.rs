//! The handle, its settings, and the frame of every call on it.

use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kit::{Puzzle, ReadOptions, Shape, Solver, ToPuzzle, Unparsed};

use crate::failure::{Failure, SudokuKitStatus};
use crate::pointers;

/// Room for a grid of any size as text, with its NUL. Pencil marks need more.
pub const SUDOKU_KIT_GRID_CAPACITY: usize = 626;

/// Settings, engines and the last error. It serves one thread at a time.
#[derive(Default)]
pub struct SudokuKit {
    pub(crate) solver: Solver,
    pub(crate) timeout: Option<Duration>,
    pub(crate) threads: Option<usize>,
    pub(crate) shape: Option<Shape>,
    error: CString,
}

/// A handle with a limit of 2 solutions, no time-out and all cores. Free it with `sudoku_kit_free`.
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_kit_new() -> *mut SudokuKit {
    Box::into_raw(Box::default())
}

/// Frees a handle, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_free(kit: *mut SudokuKit) {
    if !kit.is_null() {
        // SAFETY: it came from `sudoku_kit_new`.
        drop(unsafe { Box::from_raw(kit) });
    }
}

/// Why the last call failed, or else an empty text. It lasts until the next call on the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_error(kit: *const SudokuKit) -> *const c_char {
    // SAFETY: it is NULL or a handle.
    let error = unsafe { kit.as_ref() }.map(|kit| kit.error.as_c_str());
    error.unwrap_or(c"the handle is NULL").as_ptr()
}

/// The solutions sought: 1 skips the proof of uniqueness, and 0 counts them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_set_limit(
    kit: *mut SudokuKit,
    solutions: u64,
) -> SudokuKitStatus {
    let limit = if solutions == 0 { u64::MAX } else { solutions };
    // SAFETY: the header's rules.
    unsafe { call(kit, |kit| kit.configure(|solver| solver.limit(limit))) }
}

/// The time allowed for each puzzle, or 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_set_timeout(
    kit: *mut SudokuKit,
    milliseconds: u32,
) -> SudokuKitStatus {
    let timeout = (milliseconds > 0).then(|| Duration::from_millis(milliseconds.into()));
    let set = |kit: &mut SudokuKit| {
        kit.timeout = timeout;
        kit.configure(|solver| solver.timeout(timeout))
    };
    // SAFETY: the header's rules.
    unsafe { call(kit, set) }
}

/// The most threads that one call uses, or 0 for all cores. The results are the same for any number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_set_threads(
    kit: *mut SudokuKit,
    threads: u16,
) -> SudokuKitStatus {
    let threads = (threads > 0).then_some(usize::from(threads));
    let set = |kit: &mut SudokuKit| {
        kit.threads = threads;
        kit.configure(|solver| solver.threads(threads))
    };
    // SAFETY: the header's rules.
    unsafe { call(kit, set) }
}

/// The rows and columns of a box, for every later call. With 0 and 0, which is how a handle starts,
/// text has the usual boxes for its size, and cells and generated puzzles are 9x9.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_set_box(
    kit: *mut SudokuKit,
    rows: u32,
    columns: u32,
) -> SudokuKitStatus {
    let set = |kit: &mut SudokuKit| {
        let shape =
            ((rows, columns) != (0, 0)).then(|| Shape::new(rows as usize, columns as usize));
        kit.shape = shape.transpose()?;
        Ok(())
    };
    // SAFETY: the header's rules.
    unsafe { call(kit, set) }
}

/// Runs the body of a call, so that its failure or its panic becomes a status and an error.
pub(crate) unsafe fn call(
    kit: *mut SudokuKit,
    body: impl FnOnce(&mut SudokuKit) -> Result<(), Failure>,
) -> SudokuKitStatus {
    // SAFETY: it is NULL, or a handle that no other thread is using.
    let Some(kit) = (unsafe { kit.as_mut() }) else {
        return SudokuKitStatus::BadArgument;
    };
    if !kit.error.is_empty() {
        kit.error = CString::default();
    }
    let panicked = |_| Err(SudokuKitStatus::Internal.because("the library panicked"));
    match catch_unwind(AssertUnwindSafe(|| body(kit))).unwrap_or_else(panicked) {
        Ok(()) => SudokuKitStatus::Ok,
        Err(Failure { status, cause }) => {
            kit.set_error(&cause);
            status
        }
    }
}

impl SudokuKit {
    fn configure(&mut self, change: impl FnOnce(Solver) -> Solver) -> Result<(), Failure> {
        self.solver = change(std::mem::take(&mut self.solver));
        Ok(())
    }

    pub(crate) fn set_error(&mut self, cause: &str) {
        self.error = CString::new(cause.replace('\0', " ")).unwrap_or_default();
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.shape = self.shape;
        options
    }

    pub(crate) unsafe fn puzzle(&self, text: *const c_char, name: &str) -> Result<Puzzle, Failure> {
        // SAFETY: the caller's.
        let text = unsafe { pointers::text(text, name) }?;
        Ok(Unparsed::Text(text, &self.read_options()).to_puzzle()?)
    }
}
