//! The rules that a partly filled grid already breaks.

use sudoku_core::{Flaw, Groups, Problem, Rule};

use super::clue::Source;
use super::layout::Layout;
use super::phrase::sentence;
use crate::bits;

/// A rule that is broken, however the blank cells are filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The filled cells that break it, or all its cells if no digits at all can keep it.
    pub cells: Vec<usize>,
    /// A sentence that names the rule.
    pub text: String,
}

/// Each house and clue that the givens of a problem break. `symbol` spells a digit.
pub fn breaches(problem: Problem<'_>, symbol: &dyn Fn(u8) -> char) -> Vec<Breach> {
    let (shape, clues) = (problem.shape(), problem.ignoring_rules());
    let digits = clues.givens.cells();
    let mut found: Vec<Breach> = Vec::new();
    let mut add = |text: String, cells: &[usize]| {
        let text = sentence(text);
        match found.iter_mut().find(|it| it.text == text) {
            Some(same) => same.cells.extend(cells),
            None => found.push(Breach {
                cells: cells.to_vec(),
                text,
            }),
        }
    };
    for clash in problem.clashes() {
        add(
            format!("{} repeats {}", clash.house, symbol(clash.digit)),
            &clash.cells,
        );
    }
    for (cell, &set) in clues.marks.iter().flat_map(|it| it.sets()).enumerate() {
        if digits[cell] != 0 && set & bits::only(digits[cell]) == 0 {
            add(
                format!(
                    "{} may not be {}",
                    shape.cell_name(cell),
                    symbol(digits[cell])
                ),
                &[cell],
            );
        }
    }
    if let Some(rules) = problem.rules() {
        let layout = Layout::new(rules);
        find_repeats(&layout, digits, symbol, &mut add);
        find_broken_clues(&layout, digits, &mut add);
    }
    // The clues are a part of what the rules say, and the verifier has the last word.
    if let (true, Err(Flaw::Rule(broken))) = (found.is_empty(), problem.check(digits)) {
        found.push(Breach {
            cells: broken.cells,
            text: sentence(broken.cause),
        });
    }
    for breach in &mut found {
        breach.cells.sort_unstable();
        breach.cells.dedup();
    }
    found
}

type Add<'a> = &'a mut dyn FnMut(String, &[usize]);

fn find_repeats(layout: &Layout<'_>, digits: &[u8], symbol: &dyn Fn(u8) -> char, add: Add<'_>) {
    let (rules, shape) = (layout.rules, layout.shape);
    let mut search = |cells: &[usize], name: &dyn Fn() -> String| {
        for (at, &cell) in cells.iter().enumerate().filter(|it| digits[*it.1] != 0) {
            if let Some(&other) = cells[..at].iter().find(|&&it| digits[it] == digits[cell]) {
                add(
                    format!("{} repeats {}", name(), symbol(digits[cell])),
                    &[other, cell],
                );
            }
        }
    };
    for cells in rules.regions().iter().flat_map(|_| rules.region_cells()) {
        search(&cells, &|| {
            format!("the region at {}", shape.cell_name(cells[0]))
        });
    }
    for (index, rule) in rules.list().iter().enumerate() {
        let is_move = matches!(rule, Rule::Groups(Groups::AntiKnight | Groups::AntiKing));
        rules.each_distinct_group_of(rule, &mut |cells| {
            search(cells, &|| match is_move {
                true => format!("a {} from {}", rule.noun(), shape.cell_name(cells[0])),
                false => layout.the_rule(index, cells[0]),
            });
        });
    }
}

fn find_broken_clues(layout: &Layout<'_>, digits: &[u8], add: Add<'_>) {
    let set = |&cell: &usize| match digits[cell] {
        0 => layout.shape.all_digits(),
        digit => bits::only(digit),
    };
    for clue in &layout.clues {
        let Source::Rule(index, near) = clue.source else {
            continue;
        };
        if !clue
            .constraint
            .narrow(&mut Vec::from_iter(clue.cells.iter().map(set)))
        {
            let name = layout.the_rule(index, near);
            match Vec::from_iter(clue.cells.iter().copied().filter(|&it| digits[it] != 0)) {
                filled if filled.is_empty() => add(format!("no digits fit {name}"), &clue.cells),
                filled => add(format!("{name} is broken"), &filled),
            }
        }
    }
}
