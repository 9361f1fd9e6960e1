//! `generate`.

use sudoku_core::CLASSIC_ONLY;
use sudoku_kit::{
    GenerateError, Generator, Grade, Pattern, Puzzle, RuleKind, Shape, SolutionCount, Symmetry,
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::options::{Options, parsed};
use crate::{Reply, object, reply};

#[wasm_bindgen]
pub fn generate(count: u32, seed: u64, options: &Options) -> Reply {
    let shape = parsed("box", options.shape())?;
    // These would bring the reader, and a parser of floats, into the small module.
    let pattern = (!CLASSIC_ONLY).then(|| options.pattern()).flatten();
    let se = match CLASSIC_ONLY {
        true => None,
        false => parsed("se", options.se_range())?,
    };
    let mut grades = Vec::new();
    for name in options.grades() {
        grades.extend(parsed::<Grade>("difficulty", Some(name))?);
    }
    let pattern = pattern.map(|text| Pattern::parse(&text, shape));
    let generator = Generator::new(seed).shape(shape.unwrap_or(Shape::CLASSIC));
    let generator = match CLASSIC_ONLY {
        true => generator,
        false => with_size_and_rules(generator, options)?,
    };
    let generator = generator
        .pattern(pattern.transpose()?)
        .clues(options.clues().map(|it| it as usize))
        .holes(options.holes().map(|it| it as usize))
        .symmetry(parsed("symmetry", options.symmetry())?.unwrap_or(Symmetry::None))
        .solutions(parsed("solutions", options.solutions())?.unwrap_or(SolutionCount::One))
        .difficulties(&grades)
        .se(se)
        .hardest(options.hardest())
        .distinct(options.distinct())
        .effort(options.effort().map(|it| it as u64));
    let start = options.start().map_or(0, |it| it as u64);
    let (mut puzzles, mut solutions, mut minimal) = (Vec::new(), Vec::new(), Vec::new());
    for generated in generator.stream(start..start + u64::from(count))? {
        let generated = generated.map_err(GenerateError::from)?;
        puzzles.push(generated.puzzle.to_string());
        solutions.push(generated.solution.as_ref().map(Puzzle::to_string));
        minimal.push(generated.minimality.name());
    }
    reply(&object! { puzzles: puzzles, solutions: solutions, minimal: minimal })
}

fn with_size_and_rules(mut generator: Generator, options: &Options) -> Result<Generator, Failure> {
    if let Some(side) = options.size() {
        let shape = Shape::for_variant(side as usize).filter(|_| options.shape().is_none());
        let both = || Failure("option", "size: give it or box, and not both".into());
        generator = generator.shape(shape.ok_or_else(both)?);
    }
    let names = options.rules().unwrap_or_default();
    let rules: Result<Vec<_>, _> = names.iter().map(|it| RuleKind::named(it)).collect();
    Ok(generator.rules(&rules.map_err(|error| Failure("option", format!("rules: {error}")))?))
}
