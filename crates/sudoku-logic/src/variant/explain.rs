//! A step on a clue in words: what the clue says, the facts that the step needs, and what follows.

use sudoku_core::Rule;

use super::argument::Argument;
use super::clue::{Clue, Confined, Source};
use super::constraint::{Constraint, Sets};
use super::phrase::{Phrase, clauses, sentence, statements};
use super::search::is_cage;
use crate::words::{Words, list};
use crate::{Candidate, bits};

impl Argument<'_> {
    pub fn location(&self, words: &Words<'_>) -> String {
        let layout = &self.board.layout;
        match self.clue.source {
            Source::Area(index) => layout.areas().list[index].name(layout),
            Source::Rule(index, near) => match layout.rules.list()[index] {
                Rule::Negative(_) | Rule::NonConsecutive => words.cells(&self.clue.cells),
                _ => layout.the_rule(index, near),
            },
        }
    }

    pub fn reason(&self, words: &Words<'_>) -> String {
        let says = self.says(words);
        if self.clue.cells.len() == 1 && matches!(self.clue.source, Source::Area(_)) {
            return sentence(says);
        }
        let (facts, conclusion) = (self.facts(words), self.conclusion(words));
        // A cage's name tells all that it says.
        let is_named = is_cage(&self.board.layout, self.clue);
        match (facts.is_empty(), is_named) {
            (true, true) => sentence(conclusion),
            (false, true) => sentence(format!("{}, so {conclusion}", clauses(facts))),
            (true, false) if says.contains(", so ") || says.contains(", which ") => {
                sentence(format!("{says}. So {conclusion}"))
            }
            (true, false) => sentence(format!("{says}, so {conclusion}")),
            (false, false) => format!(
                "{} {}",
                sentence(says),
                sentence(format!("{}, so {conclusion}", clauses(facts)))
            ),
        }
    }

    /// The clue's sentence, filled in.
    fn says(&self, words: &Words<'_>) -> String {
        let Clue {
            cells,
            numbers,
            says,
            ..
        } = self.clue;
        let value = |name: &str| match name {
            "clue" => self.location(words),
            "a" => words.cell(cells[0]),
            "b" => words.cell(cells[1]),
            "c" => words.cell(cells[2]),
            "cells" => words.cells(cells),
            "n" => numbers[0].to_string(),
            "m" => numbers[1].to_string(),
            "k" => numbers[2].to_string(),
            "digit" => words.digit(numbers[0] as u8),
            "top" => words.digit(self.board.layout.shape.side() as u8),
            "terms" => self.terms(words),
            _ => unreachable!("`{name}` in a clue's sentence stands for nothing"),
        };
        let pieces = says.split(['{', '}']).enumerate();
        pieces
            .map(|(index, it)| {
                if index % 2 == 1 {
                    value(it)
                } else {
                    it.to_owned()
                }
            })
            .collect()
    }

    fn terms(&self, words: &Words<'_>) -> String {
        let cells = &self.clue.cells;
        let (weights, total) = match &self.clue.constraint {
            Constraint::Sum(sum) => (sum.weights().collect(), sum.total),
            Constraint::Distinct(Sets::Total(total)) => (vec![1; cells.len()], *total),
            Constraint::Contains(digits, _) => return words.digits(digits),
            _ => {
                let (one, other) = cells.split_at(cells.len() / 2);
                let verb = if one.len() == 1 {
                    "equals"
                } else {
                    "hold the same digits as"
                };
                return format!("{} {verb} {}", words.cells(one), words.cells(other));
            }
        };
        let [left, right] = [1, -1].map(|sign: i64| {
            let terms = cells.iter().zip(&weights).filter(|it| it.1 * sign > 0);
            let mut terms = Vec::from_iter(terms.map(|(&cell, weight)| match weight.abs() {
                1 => words.cell(cell),
                weight => format!("{weight} * {}", words.cell(cell)),
            }));
            if total * sign < 0 || terms.is_empty() {
                terms.push((-total * sign).max(0).to_string());
            }
            terms.join(" + ")
        });
        format!("{left} = {right}")
    }

    fn facts(&self, words: &Words<'_>) -> Vec<String> {
        let confined = self.clue.confined.map(
            |Confined {
                 house,
                 digit,
                 places,
             }| {
                let places = words
                    .cells(&Vec::from_iter(places.cells()))
                    .replace(" and ", " or ");
                format!(
                    "the {} of {} is in {places}",
                    words.digit(digit),
                    words.house(house)
                )
            },
        );
        let known = self
            .clue
            .cells
            .iter()
            .copied()
            .zip(self.known.iter().copied());
        let known = known
            .filter(|it| it.1 != self.all())
            .map(|(cell, set)| (cell, Phrase::new(set, self.all())));
        (confined.into_iter().chain(statements(known, words)))
            .chain(self.differing(words))
            .collect()
    }

    /// The cells of a sum that differ, where that matters.
    fn differing(&self, words: &Words<'_>) -> Vec<String> {
        let Constraint::Sum(mut sum) = self.clue.constraint.clone() else {
            return Vec::new();
        };
        let (mut rest, mut facts) = (&self.clue.cells[..], Vec::new());
        for index in (0..sum.parts.len()).rev() {
            let cells;
            (rest, cells) = rest.split_at(rest.len() - sum.parts[index].cells);
            let constraint = Constraint::Sum(sum.with_repeats_in(index));
            match cells.len() == 1
                || self.follows_from(&Clue {
                    constraint,
                    ..self.clue.clone()
                }) {
                true => sum = sum.with_repeats_in(index),
                false => facts.insert(0, format!("{} differ", words.cells(cells))),
            }
        }
        facts
    }

    /// `the 17 cage at r1c1 must be 8 and 9`. A sum's placed digits are left out.
    fn must_be(&self, sets: &[u32], words: &Words<'_>) -> String {
        let is_run = self.clue.constraint.sets() == Some(Sets::Run);
        let filled = (self.clue.set - self.board.blanks)
            .cells()
            .filter(|_| !is_run);
        let placed = filled.fold(0, |set, it| set | self.board.possible(it));
        let subject = match (is_cage(&self.board.layout, self.clue), placed) {
            _ if is_run => "it".to_owned(),
            (true, 0) => self.location(words),
            (true, _) => format!("the rest of {}", self.location(words)),
            (false, 0) => "its digits".to_owned(),
            (false, _) => "the rest".to_owned(),
        };
        let written = |&set: &u32| {
            let digits = Vec::from_iter(bits::digits(set & !placed).map(|it| words.digit(it)));
            match is_run {
                true => format!("{} to {}", digits[0], digits[digits.len() - 1]),
                false => digits.join("+"),
            }
        };
        let subject = match (self.clue.source, &subject[..]) {
            (Source::Area(_), "its digits") => words.cells(&self.clue.cells),
            _ => subject,
        };
        match sets {
            [set] if !is_run => format!("{subject} must be {}", words.digit_set(set & !placed)),
            _ => format!(
                "{subject} must be {}",
                list(sets.iter().map(written)).replace(" and ", " or ")
            ),
        }
    }

    fn conclusion(&self, words: &Words<'_>) -> String {
        let cage = is_cage(&self.board.layout, self.clue).then(|| self.location(words));
        let sets = self.shown_sets().filter(|_| self.placement().is_none());
        let must_be = sets.map(|it| self.must_be(&it, words));
        if let Some(digit) = self.required {
            let places = Vec::from_iter((self.clue.set & self.board.with(digit)).cells());
            let (digit, places) = (
                words.digit(digit),
                words.cells(&places).replace(" and ", " or "),
            );
            let holds = must_be.or_else(|| Some(format!("{} must hold {digit}", cage?)));
            let there = match holds {
                Some(holds) => format!("{holds}. The {digit} is in {places}, so no cell"),
                None => format!("{places} is {digit}. No cell"),
            };
            return format!("{there} that sees each of them is {digit}");
        }
        let (left, all) = (self.narrowed(&self.known), self.all());
        let phrase = |lost: &[Candidate]| {
            let kept = lost.iter().fold(all, |set, it| set & !bits::only(it.digit));
            let [left, kept] =
                [self.set_of(&left, lost[0].cell), kept].map(|it| Phrase::new(it, all));
            (
                lost[0].cell,
                if left.length() <= kept.length() + 1 {
                    left
                } else {
                    kept
                },
            )
        };
        let by_cell = || {
            clauses(statements(
                self.lost.chunk_by(|a, b| a.cell == b.cell).map(phrase),
                words,
            ))
        };
        match (must_be, cage, self.placement()) {
            (Some(must_be), ..) => must_be,
            (None, Some(cage), Some(it)) => format!(
                "{cage} leaves {} for {}",
                words.digit(it.digit),
                words.cell(it.cell)
            ),
            (None, Some(cage), None) => format!("in {cage}, {}", by_cell()),
            (None, None, _) => by_cell(),
        }
    }
}
