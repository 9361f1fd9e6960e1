//! Making puzzles, and making more from one at hand.

use std::ffi::{c_char, c_void};

use kit::{GenerateError, Generator, Minimizer, NoForm, Pattern, Shape, Symmetry};

use crate::handle::{Failure, SudokuKit, SudokuKitStatus, call};
use crate::jobs::{SudokuKitVisitor, visitor};
use crate::pointers::{fill, optional_text, write_text};

/// What to generate, in the words of `sudoku generate`. Zero or NULL leaves an option out.
#[repr(C)]
pub struct SudokuKitGenerate {
    pub seed: u64,
    /// The index of the first puzzle, among those of the seed.
    pub first: u64,
    /// Exactly this many clues.
    pub clues: u32,
    /// Such as `rotate180`.
    pub symmetry: *const c_char,
    /// A grade, such as `hard`.
    pub difficulty: *const c_char,
    /// A range of Sudoku Explainer ratings, such as `7.0-7.5`.
    pub se: *const c_char,
    /// The cells of the clues, as a drawing of `x` and dots.
    pub pattern: *const c_char,
}

impl SudokuKitGenerate {
    unsafe fn generator(&self, shape: Shape) -> Result<Generator, Failure> {
        // SAFETY: the header's rules.
        let text = |pointer, name| unsafe { optional_text(pointer, name) };
        let name = text(self.symmetry, "symmetry")?.unwrap_or("none");
        let symmetry = Symmetry::ALL.iter().find(|it| it.name() == name);
        let unknown = || Failure::bad_argument(format!("there is no symmetry `{name}`"));
        let grade = text(self.difficulty, "difficulty")?
            .map(str::parse)
            .transpose();
        let range = text(self.se, "se")?.map(str::parse).transpose();
        let pattern = text(self.pattern, "pattern")?.map(|it| Pattern::parse(it, Some(shape)));
        Ok(Generator::new(self.seed)
            .shape(shape)
            .clues((self.clues > 0).then_some(self.clues as usize))
            .symmetry(*symmetry.ok_or_else(unknown)?)
            .difficulty(grade.map_err(Failure::bad_argument)?)
            .se(range.map_err(Failure::bad_argument)?)
            .pattern(pattern.transpose().map_err(Failure::bad_argument)?))
    }
}

/// Makes `count` puzzles with one solution on all cores, as cells packed back to back.
///
/// A seed gives the puzzles that it gives the command. `puzzles` and `solutions` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_generate(
    kit: *mut SudokuKit,
    options: *const SudokuKitGenerate,
    count: usize,
    puzzles: *mut u8,
    solutions: *mut u8,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let options = options
                .as_ref()
                .ok_or_else(|| Failure::bad_argument("`options` is NULL"))?;
            let shape = kit.shape.unwrap_or(Shape::CLASSIC);
            let generator = options.generator(shape)?.threads(kit.threads);
            let indices = options.first..options.first.saturating_add(count as u64);
            for (index, made) in generator.stream(indices)?.enumerate() {
                let made = made.map_err(GenerateError::from)?;
                for (buffer, grid) in [(puzzles, Some(made.puzzle)), (solutions, made.solution)] {
                    if let (false, Some(grid)) = (buffer.is_null(), grid) {
                        fill(
                            buffer.add(index * shape.cells()),
                            grid.cells().iter().copied(),
                        );
                    }
                }
            }
            Ok(())
        })
    }
}

/// Hands `visit` each of `count` random isomorphs of a puzzle, as one line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_shuffle(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    seed: u64,
    count: u16,
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let (puzzle, visit) = (kit.puzzle(puzzle, "puzzle")?, visitor(visit, context)?);
            let isomorphs = kit::shuffle(puzzle, count.into(), seed)?;
            let _ = isomorphs.iter().all(|it| visit(it.to_string()));
            Ok(())
        })
    }
}

/// Takes clues out of a puzzle with one solution, in seeded order, until none can go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_minimize(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    seed: u64,
    minimal: *mut c_char,
    capacity: usize,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let puzzle = kit.puzzle(puzzle, "puzzle")?;
            let found = Minimizer::new(seed).timeout(kit.timeout).minimize(puzzle)?;
            write_text(minimal, capacity, &found.puzzle.to_string())
        })
    }
}

/// Writes the form that a 4x4, 6x6 or 9x9 shares with its isomorphs, and with no other puzzle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_canon(
    kit: *mut SudokuKit,
    puzzle: *const c_char,
    form: *mut c_char,
    capacity: usize,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let found = kit::canon(kit.puzzle(puzzle, "puzzle")?).map_err(|cause| match cause {
                NoForm::Invalid(cause) => cause.into(),
                cause => Failure::bad_argument(cause),
            })?;
            write_text(form, capacity, &found.to_string())
        })
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Failure {
        match error {
            GenerateError::Missed(_) => Failure(SudokuKitStatus::GaveUp, error.to_string()),
            _ => Failure::bad_argument(error),
        }
    }
}
