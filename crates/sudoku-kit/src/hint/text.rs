//! A hint as text.

use std::collections::BTreeMap;
use std::fmt;

use super::{Hint, HintStatus, HintStep, Move};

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
            } else if number == 1 {
                write_stages(out, step)?;
            } else {
                writeln!(out, "Then:      {}", in_one_line(step))?;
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
    if let Some(action) = &step.action {
        writeln!(out, "Why:       {}", action.reason)?;
        let source = step.from_solution.then_some(", from the solution");
        writeln!(out, "Move:      {action}{}", source.unwrap_or_default())?;
    }
    Ok(())
}

fn in_one_line(step: &HintStep) -> String {
    let technique = step.technique.unwrap_or("from the solution");
    match &step.action {
        Some(action) => format!("{technique}: {action}. {}", action.reason),
        None => technique.to_owned(),
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(placed) = &self.place {
            return write!(out, "{} = {}", placed.cell, placed.symbol);
        }
        let mut cells_by_symbol: BTreeMap<char, Vec<&str>> = BTreeMap::new();
        for removed in &self.remove {
            let cells = cells_by_symbol.entry(removed.symbol).or_default();
            cells.push(&removed.cell);
        }
        let removals: Vec<String> = cells_by_symbol
            .iter()
            .map(|(symbol, cells)| format!("{symbol} from {}", cells.join(", ")))
            .collect();
        write!(out, "remove {}", removals.join("; "))
    }
}
