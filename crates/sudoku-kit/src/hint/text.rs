//! A hint as text.

use std::collections::BTreeMap;
use std::fmt;

use super::{Hint, HintLink, HintStatus, HintStep, Move};

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole_path = self.solution.is_some();
        if let Some(note) = &self.note {
            writeln!(out, "No hint ({}): {note}.", self.verdict)?;
        }
        if self.status == HintStatus::Solved {
            writeln!(out, "Solved: every cell is right.")?;
        }
        for mistake in &self.mistakes {
            writeln!(out, "Mistake: {}", mistake.text)?;
        }
        if self.status == HintStatus::Mistakes && is_whole_path {
            writeln!(out, "With that put right:")?;
        }
        for (number, step) in (1..).zip(&self.steps) {
            if is_whole_path {
                writeln!(out, "{number:>3}. {}", in_one_line(step))?;
                write_chains(out, chains_of(step), 5)?;
            } else if number == 1 {
                write_stages(out, step)?;
            } else {
                writeln!(out, "Then:      {}", in_one_line(step))?;
                write_chains(out, chains_of(step), 11)?;
            }
        }
        (self.solution.iter()).try_for_each(|solution| writeln!(out, "Solution: {solution}"))
    }
}

fn write_stages(out: &mut fmt::Formatter<'_>, step: &HintStep) -> fmt::Result {
    let location = &step.location;
    if step.from_solution && step.action.is_none() {
        return writeln!(
            out,
            "Logic has run out here. The solution can give you {location}."
        );
    }
    writeln!(out, "Where:     {location}")?;
    if let (Some(technique), Some(grade)) = (step.technique, step.grade) {
        writeln!(out, "Technique: {technique} ({grade})")?;
    }
    if let (Some(technique), Some(rating)) = (step.technique, step.rating) {
        let caveat = (step.assumes_unique == Some(true)).then_some(", assumes one solution");
        let caveat = caveat.unwrap_or_default();
        writeln!(out, "Technique: {technique} ({rating}{caveat})")?;
    }
    if let Some(action) = &step.action {
        writeln!(out, "Why:       {}", action.reason)?;
        write_chains(out, &action.chains, 11)?;
        let source = step.from_solution.then_some(", from the solution");
        writeln!(out, "Move:      {action}{}", source.unwrap_or_default())?;
    }
    Ok(())
}

fn chains_of(step: &HintStep) -> &[Vec<HintLink>] {
    step.action.as_ref().map_or(&[], |action| &action.chains)
}

/// One link a line, numbered in each chain. A link names those that it follows from, unless that is
/// just the one above it.
fn write_chains(
    out: &mut fmt::Formatter<'_>,
    chains: &[Vec<HintLink>],
    indent: usize,
) -> fmt::Result {
    for (index, link) in chains.iter().flat_map(|chain| chain.iter().enumerate()) {
        let number = format!("({})", index + 1);
        write!(out, "{:indent$}{number:<4} ", "")?;
        if link.from.iter().any(|&parent| parent + 1 != index) {
            let from: Vec<String> = link.from.iter().map(|it| format!("({})", it + 1)).collect();
            write!(out, "From {}: ", from.join(", "))?;
        }
        writeln!(out, "{}", link.text)?;
        write_chains(out, &link.chains, indent + 5)?;
    }
    Ok(())
}

fn in_one_line(step: &HintStep) -> String {
    let mut technique = step.technique.unwrap_or("from the solution").to_owned();
    technique.extend(step.rating.map(|rating| format!(" ({rating})")));
    match &step.action {
        Some(action) => format!("{technique}: {action}. {}", action.reason),
        None => technique,
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(placed) = &self.place {
            return write!(out, "{} = {}", placed.cell, placed.symbol);
        }
        let mut cells_by_symbol: BTreeMap<char, Vec<String>> = BTreeMap::new();
        for removed in &self.remove {
            let cells = cells_by_symbol.entry(removed.symbol).or_default();
            cells.push(removed.cell.to_string());
        }
        let removals: Vec<String> = cells_by_symbol
            .iter()
            .map(|(symbol, cells)| format!("{symbol} from {}", cells.join(", ")))
            .collect();
        write!(out, "remove {}", removals.join("; "))
    }
}
