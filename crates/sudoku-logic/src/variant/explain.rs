//! A step on a clue in words: what the clue says, the facts that the step needs, and what follows.

use sudoku_core::{Meter, Rule, Stop};

use super::board::VariantBoard;
use super::clue::{Clue, Confined, Source};
use super::constraint::{Constraint, Sets};
use super::phrase::{Phrase, clauses, sentence, statements};
use super::search::{is_cage, needs};
use crate::words::{Words, list};
use crate::{Candidate, Technique, bits};

/// More sets of digits than this are not listed.
const MAX_SETS: usize = 4;

/// Why one clue removes some candidates.
pub struct Argument<'a> {
    board: &'a VariantBoard<'a>,
    clue: &'a Clue,
    /// The digit that the clue must hold, if that is the argument.
    required: Option<u8>,
    /// Ascending.
    pub lost: Vec<Candidate>,
    /// What is taken as known of each cell of the clue. It is every digit if the cell does not matter.
    known: Vec<u32>,
}

impl<'a> Argument<'a> {
    /// Takes as much of what a clue removes as has one short reason.
    pub fn new(
        board: &'a VariantBoard<'a>,
        clue: &'a Clue,
        technique: Technique,
        mut lost: Vec<Candidate>,
        meter: &mut Meter<'_>,
    ) -> Result<Argument<'a>, Stop> {
        let required = (technique == Technique::RequiredDigit).then(|| lost[0].digit);
        lost.sort_unstable();
        lost.dedup();
        let mut known = Vec::new();
        board.read(clue, technique, &mut known);
        let mut argument = Argument {
            board,
            clue,
            required,
            lost,
            known,
        };
        let all_lost = argument.lost.clone();
        argument.focus();
        argument.forget(meter)?;
        argument.widen(all_lost);
        Ok(argument)
    }

    /// Keeps what the clue's own digits remove, or else the digits that it cannot hold at all, or
    /// else the losses of one cell.
    fn focus(&mut self) {
        if let Some(digit) = self.required {
            return self.lost.retain(|it| it.digit == digit);
        }
        let bare = |&cell: &usize| {
            if self.board.blanks.has(cell) {
                self.all()
            } else {
                self.board.possible(cell)
            }
        };
        let bare = Vec::from_iter(self.clue.cells.iter().map(bare));
        let (by_bare, by_known) = (self.narrowed(&bare), self.narrowed(&self.known));
        let held = by_known.iter().fold(0, |set, it| set | it);
        let (_, tightest) = self.board.tightest(&self.lost);
        let is_set = self.clue.constraint.sets().is_some();
        let choices: [&dyn Fn(&Candidate) -> bool; 3] = [
            &|it| self.lacks(&by_bare, it),
            &|it| is_set && held & bits::only(it.digit) == 0,
            &|it| it.cell == tightest,
        ];
        let kept = choices.map(|keeps| Vec::from_iter(self.lost.iter().copied().filter(keeps)));
        if !kept[0].is_empty() {
            self.known = bare;
        }
        self.lost = kept
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default();
    }

    /// Takes too what the same facts remove from the cells that they do not speak of.
    fn widen(&mut self, mut lost: Vec<Candidate>) {
        if self.required.is_none() && self.placement().is_none() && self.shown_sets().is_none() {
            let left = self.narrowed(&self.known);
            let follows = |it: &Candidate| {
                self.set_of(&self.known, it.cell) == self.all() && self.lacks(&left, it)
            };
            lost.retain(|it| self.lost.contains(it) || follows(it));
            self.lost = lost;
        }
    }

    /// Drops each fact that the conclusion does not need, and weakens those that are then shorter.
    fn forget(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (all, cells) = (self.all(), &self.clue.cells);
        let mut order = Vec::from_iter(
            (0..cells.len()).filter(|&at| self.board.blanks.has(cells[at]) || !self.lists_sets()),
        );
        order.sort_by_key(|&at| std::cmp::Reverse(self.known[at].count_ones()));
        for &at in &order {
            meter.work(cells.len() as u64)?;
            self.try_knowing(at, all);
        }
        for at in order
            .into_iter()
            .filter(|&at| self.board.blanks.has(cells[at]))
        {
            let before = self.known[at];
            for digit in bits::digits(all & !before) {
                meter.work(cells.len() as u64)?;
                self.try_knowing(at, self.known[at] | bits::only(digit));
            }
            if Phrase::new(before, all).length() < Phrase::new(self.known[at], all).length() {
                self.known[at] = before;
            }
        }
        Ok(())
    }

    fn try_knowing(&mut self, at: usize, set: u32) {
        let before = std::mem::replace(&mut self.known[at], set);
        if before != set && !self.follows_from(self.clue) {
            self.known[at] = before;
        }
    }

    fn follows_from(&self, clue: &Clue) -> bool {
        if let Some(digit) = self.required {
            return needs(clue, &self.known, digit);
        }
        let mut sets = self.known.clone();
        clue.narrow(&mut sets) && self.lost.iter().all(|it| self.lacks(&sets, it))
    }

    fn narrowed(&self, sets: &[u32]) -> Vec<u32> {
        let mut sets = sets.to_vec();
        self.clue.narrow(&mut sets);
        sets
    }

    fn lacks(&self, sets: &[u32], candidate: &Candidate) -> bool {
        self.set_of(sets, candidate.cell) & bits::only(candidate.digit) == 0
    }

    fn set_of(&self, sets: &[u32], cell: usize) -> u32 {
        let its = self.clue.cells.iter().zip(sets).filter(|it| *it.0 == cell);
        its.fold(self.all(), |set, it| set & it.1)
    }

    fn all(&self) -> u32 {
        self.board.layout.shape.all_digits()
    }

    fn lists_sets(&self) -> bool {
        matches!(
            self.clue.constraint.sets(),
            Some(Sets::Total(_) | Sets::Run)
        )
    }

    /// The digit that it leaves its one cell, if so.
    pub fn placement(&self) -> Option<Candidate> {
        let cell = self.lost[0].cell;
        let left = self.set_of(&self.narrowed(&self.known), cell);
        let is_placed = self.required.is_none()
            && left.is_power_of_two()
            && left & self.board.candidates(cell) != 0;
        (is_placed && self.lost.iter().all(|it| it.cell == cell)).then(|| Candidate {
            cell,
            digit: bits::lowest_digit(left),
        })
    }

    /// For each cell, the digits that it must be known to lack.
    pub fn premises(&self) -> Vec<(usize, u32)> {
        let (layout, placed_by) = (&self.board.layout, self.required.map_or(0, bits::only));
        let own =
            (self.clue.cells.iter().zip(&self.known)).map(|(&cell, set)| (cell, !set | placed_by));
        let in_house = |it: Confined| {
            let cells = layout.houses[layout.number(it.house)].set.cells();
            cells.map(move |cell| (cell, bits::only(it.digit)))
        };
        own.chain(self.clue.confined.into_iter().flat_map(in_house))
            .collect()
    }

    pub fn location(&self, words: &Words<'_>) -> String {
        let layout = &self.board.layout;
        match self.clue.source {
            Source::Area(index) => layout.areas().list[index].name(layout),
            Source::Rule(index, near) => match layout.rules.list()[index] {
                Rule::Negative(_) | Rule::NonConsecutive => words.cells(&self.clue.cells),
                _ => layout.rule_name(index, near),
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

    /// The sets of digits that the cells may hold, if they are few and show the move by themselves.
    fn shown_sets(&self) -> Option<Vec<u32>> {
        let allowed = self.clue.constraint.sets().filter(|_| self.lists_sets())?;
        let (mut sets, confined) = (
            Vec::new(),
            self.clue.confined.map_or(0, |it| bits::only(it.digit)),
        );
        allowed.for_each(&self.known, |set, _| {
            sets.extend((set & confined == confined).then_some(set))
        });
        let is_absent = |it: &Candidate| sets.iter().all(|set| set & bits::only(it.digit) == 0);
        let show_it = self.required.is_some() || self.lost.iter().all(is_absent);
        (show_it && sets.len() <= MAX_SETS).then_some(sets)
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
