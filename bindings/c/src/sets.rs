//! Making puzzles, and making more from one at hand.

use std::ffi::{c_char, c_void};

use kit::{Generator, Minimality, Minimizer, Pattern, RuleKind, Shape, Symmetry};

use crate::failure::{Failure, SudokuKitStatus};
use crate::handle::{SudokuKit, call};
use crate::pointers::{SudokuKitVisitor, fill, null, parsed, visitor, write_text};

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
        unsafe {
            let pattern = parsed::<String>(self.pattern, "pattern")?;
            let pattern = pattern.map(|text| Pattern::parse(&text, Some(shape)));
            Ok(Generator::new(self.seed)
                .shape(shape)
                .clues((self.clues > 0).then_some(self.clues as usize))
                .symmetry(parsed(self.symmetry, "symmetry")?.unwrap_or(Symmetry::None))
                .difficulty(parsed(self.difficulty, "difficulty")?)
                .se(parsed(self.se, "se")?)
                .pattern(pattern.transpose().map_err(Failure::bad_argument)?))
        }
    }
}

/// Makes `count` puzzles with one solution on all cores, as cells packed back to back.
///
/// A seed gives the puzzles that it gives the command. Past 16x16, or past 9x9 with a grade, they
/// may have clues to spare. `puzzles` and `solutions` may be NULL.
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
            let options = options.as_ref().ok_or_else(|| null("options"))?;
            let shape = kit.shape.unwrap_or(Shape::CLASSIC);
            let generator = options.generator(shape)?.threads(kit.threads);
            let indices = options.first..options.first.saturating_add(count as u64);
            for (index, made) in generator.stream(indices)?.enumerate() {
                let made = made.map_err(|miss| SudokuKitStatus::GaveUp.because(miss))?;
                for (buffer, grid) in [(puzzles, Some(made.puzzle)), (solutions, made.solution)] {
                    if let (false, Some(grid)) = (buffer.is_null(), grid) {
                        let cells = grid.cells().iter().copied();
                        fill(buffer.add(index * shape.cells()), cells);
                    }
                }
            }
            Ok(())
        })
    }
}

/// Hands `visit` each of `count` variants, as one line of ISS text.
///
/// `rules` has the names of `sudoku generate --rules`, such as `killer,diagonal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_kit_generate_variants(
    kit: *mut SudokuKit,
    options: *const SudokuKitGenerate,
    rules: *const c_char,
    count: usize,
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> SudokuKitStatus {
    // SAFETY: the header's rules.
    unsafe {
        call(kit, |kit| {
            let options = options.as_ref().ok_or_else(|| null("options"))?;
            let names = parsed::<String>(rules, "rules")?.ok_or_else(|| null("rules"))?;
            let rules: Result<Vec<_>, _> = names.split(',').map(RuleKind::named).collect();
            let (rules, visit) = (
                rules.map_err(Failure::bad_argument)?,
                visitor(visit, context)?,
            );
            let generator = options.generator(kit.shape.unwrap_or(Shape::CLASSIC))?;
            let indices = options.first..options.first.saturating_add(count as u64);
            for made in generator
                .rules(&rules)
                .threads(kit.threads)
                .stream(indices)?
            {
                let made = made.map_err(|miss| SudokuKitStatus::GaveUp.because(miss))?;
                if !visit(made.puzzle.to_string()) {
                    break;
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
///
/// It gives up if the time-out, or the budget for a variant or past 16x16, leaves open whether a
/// clue could go. `minimal` then holds the puzzle as far as it got, which still has one solution.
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
            write_text(minimal, capacity, &found.puzzle.to_string())?;
            let unproved = "the puzzle has one solution, but was not proved to be minimal";
            match found.minimality {
                Minimality::Minimal => Ok(()),
                _ => Err(SudokuKitStatus::GaveUp.because(unproved)),
            }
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
            let found = kit::canon(kit.puzzle(puzzle, "puzzle")?)?;
            write_text(form, capacity, &found.to_string())
        })
    }
}
