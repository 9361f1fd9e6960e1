//! The rule that a wrong digit breaks.

use sudoku_core::{Groups, Rule};

use super::board::VariantBoard;
use super::clue::{Clue, Source};

use crate::{Candidate, bits};

impl VariantBoard<'_> {
    /// How a digit breaks a rule, given the other `digits` of the grid, as a clause such as `which
    /// breaks the 17 cage at r1c1`. With it come the cells of that rule.
    pub fn broken_by(&self, entry: Candidate, digits: &[u8]) -> Option<(String, Vec<usize>)> {
        self.repeat_of(entry, digits)
            .or_else(|| self.clue_broken_by(entry, digits))
    }

    fn repeat_of(
        &self,
        Candidate { cell, digit }: Candidate,
        digits: &[u8],
    ) -> Option<(String, Vec<usize>)> {
        let layout = &self.layout;
        let repeat = |cells: &[usize]| {
            let other = cells
                .iter()
                .find(|&&it| it != cell && digits[it] == digit)?;
            Some(layout.shape.cell_name(*other))
        };
        let in_house = layout.places[cell].iter().find_map(|&(number, _)| {
            let cells = Vec::from_iter(layout.houses[number].set.cells());
            let (other, house) = (repeat(&cells)?, layout.house_name(layout.house(number)));
            Some((format!("which {house} has in {other}"), cells))
        });
        let in_rule = |(index, rule): (usize, &Rule)| {
            let mut found = None;
            layout.rules.each_distinct_group_of(rule, &mut |cells| {
                if found.is_none() && cells.contains(&cell) {
                    found = repeat(cells).map(|other| (other, cells.to_vec()));
                }
            });
            let (other, cells) = found?;
            let text = match rule {
                Rule::Groups(Groups::AntiKnight | Groups::AntiKing) => {
                    format!("which is a {} away in {other}", rule.noun())
                }
                _ => format!("which {} has in {other}", layout.the_rule(index, cells[0])),
            };
            Some((text, cells))
        };
        in_house.or_else(|| layout.rules.list().iter().enumerate().find_map(in_rule))
    }

    fn clue_broken_by(&self, entry: Candidate, digits: &[u8]) -> Option<(String, Vec<usize>)> {
        let (layout, all) = (&self.layout, self.layout.shape.all_digits());
        let can_be_filled = |clue: &Clue, its_set: u32| {
            let set = |&cell: &usize| match digits[cell] {
                _ if cell == entry.cell => its_set,
                0 => all,
                digit => bits::only(digit),
            };
            clue.constraint
                .narrow(&mut Vec::from_iter(clue.cells.iter().map(set)))
        };
        // A clue that is broken whatever this cell holds is another cell's fault.
        let is_broken = |it: &&Clue| {
            it.set.has(entry.cell)
                && !can_be_filled(it, bits::only(entry.digit))
                && can_be_filled(it, all)
        };
        if let Some(Clue {
            source: Source::Rule(index, near),
            set,
            ..
        }) = layout.clues.iter().find(is_broken)
        {
            let mut text = format!("which breaks {}", layout.the_rule(*index, *near));
            let drawn = layout.rules.list()[*index].cells();
            if let Some(other) = set.cells().find(|&it| it != entry.cell && drawn.is_empty()) {
                text += &format!(" next to {}", layout.shape.cell_name(other));
            }
            return Some((text, (*set | drawn[..].into()).cells().collect()));
        }
        let marks = self.problem.ignoring_rules().marks?;
        let is_ruled_out = marks.sets()[entry.cell] & bits::only(entry.digit) == 0;
        is_ruled_out.then(|| {
            (
                "which the puzzle's candidates for it leave out".to_owned(),
                vec![entry.cell],
            )
        })
    }
}
