//! A step on a clue in words: what the clue says, the facts that the step needs, and what follows.

use sudoku_core::{Meter, Rule, Stop};

use super::board::VariantBoard;
use super::clue::{Clue, Source};
use super::constraint::{Constraint, Sets};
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
        argument.focus();
        argument.forget(meter)?;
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
        if before != set && !self.follows_by(&self.clue.constraint) {
            self.known[at] = before;
        }
    }

    fn follows_by(&self, constraint: &Constraint) -> bool {
        if let Some(digit) = self.required {
            return needs(self.clue, &self.known, digit);
        }
        let mut sets = self.known.clone();
        constraint.narrow(&mut sets) && self.lost.iter().all(|it| self.lacks(&sets, it))
    }

    fn narrowed(&self, sets: &[u32]) -> Vec<u32> {
        let mut sets = sets.to_vec();
        self.clue.constraint.narrow(&mut sets);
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
        let placed_by = self.required.map_or(0, bits::only);
        self.clue
            .cells
            .iter()
            .zip(&self.known)
            .map(|(&cell, set)| (cell, !set | placed_by))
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
        let is_cage = is_cage(&self.board.layout, self.clue);
        let says = self.says(words);
        if self.placement().is_some()
            && self.clue.cells.len() == 1
            && matches!(self.clue.source, Source::Area(_))
        {
            return sentence(says);
        }
        let (mut facts, name) = (self.facts(words), self.location(words));
        let mut conclusion = self.conclusion(words);
        if let Some((sets, held)) = self.sets(words) {
            let is_whole = self.clue.cells.iter().all(|&it| self.board.blanks.has(it));
            let subject = match (is_cage, is_whole) {
                (true, true) => name.clone(),
                (true, false) => format!("the rest of {name}"),
                (false, true) => "they".to_owned(),
                (false, false) => "the rest".to_owned(),
            };
            let subject = match (is_whole, self.clue.constraint.sets()) {
                (true, Some(Sets::Run)) => "it".to_owned(),
                _ => subject,
            };
            let is_said = self.required.is_none()
                && self.lost.iter().all(|it| held & bits::only(it.digit) == 0);
            let must_be = format!("{subject} must be {sets}");
            conclusion = if is_said {
                must_be
            } else {
                format!("{must_be}. So {conclusion}")
            };
            if is_cage {
                return match facts.is_empty() {
                    true => sentence(conclusion),
                    false => sentence(format!("as {}, {conclusion}", clauses(facts))),
                };
            }
        }
        facts.extend(self.differing(words));
        match (
            facts.is_empty(),
            says.contains(", so ") || says.contains(", which "),
        ) {
            (true, false) => sentence(format!("{says}, so {conclusion}")),
            (true, true) => sentence(format!("{says}. So {conclusion}")),
            (false, _) => sentence(format!("{says}. As {}, {conclusion}", clauses(facts))),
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
        let facts = self
            .clue
            .cells
            .iter()
            .copied()
            .zip(self.known.iter().copied());
        let facts = facts
            .filter(|it| it.1 != self.all())
            .map(|(cell, set)| (cell, Phrase::new(set, self.all())));
        statements(facts, words)
    }

    /// The cells of a sum that differ, if that matters.
    fn differing(&self, words: &Words<'_>) -> Vec<String> {
        let Constraint::Sum(sum) = &self.clue.constraint else {
            return Vec::new();
        };
        let (mut rest, mut facts) = (&self.clue.cells[..], Vec::new());
        if !self.follows_by(&Constraint::Sum(sum.with_repeats())) {
            for part in &sum.parts {
                let cells;
                (cells, rest) = rest.split_at(part.cells);
                facts.extend((cells.len() > 1).then(|| format!("{} differ", words.cells(cells))));
            }
        }
        facts
    }

    /// The sets that the blank cells may hold if they are few, and all the digits of those.
    fn sets(&self, words: &Words<'_>) -> Option<(String, u32)> {
        let allowed = self.clue.constraint.sets().filter(|_| self.lists_sets())?;
        let placed = (self.clue.set - self.board.blanks)
            .cells()
            .fold(0, |set, it| set | self.board.possible(it));
        let mut sets = Vec::new();
        allowed.for_each(&self.known, |set, _| sets.push(set & !placed));
        let join = if allowed == Sets::Run { "-" } else { "+" };
        let written =
            |&set: &u32| Vec::from_iter(bits::digits(set).map(|it| words.digit(it))).join(join);
        let text = match sets[..] {
            [set] => words.digit_set(set),
            _ => list(sets.iter().map(written)).replace(" and ", " or "),
        };
        (sets.len() <= MAX_SETS).then(|| (text, sets.iter().fold(0, |held, it| held | it)))
    }

    fn conclusion(&self, words: &Words<'_>) -> String {
        if let Some(digit) = self.required {
            let places = Vec::from_iter((self.clue.set & self.board.with(digit)).cells());
            let (digit, places) = (
                words.digit(digit),
                words.cells(&places).replace(" and ", " or "),
            );
            return format!("{places} is {digit}, and no cell that sees each of them is");
        }
        let (left, all) = (self.narrowed(&self.known), self.all());
        let phrase = |lost: &[Candidate]| {
            let kept = lost.iter().fold(all, |set, it| set & !bits::only(it.digit));
            let phrases = [self.set_of(&left, lost[0].cell), kept].map(|it| Phrase::new(it, all));
            (
                lost[0].cell,
                phrases[usize::from(phrases[1].length() < phrases[0].length())],
            )
        };
        clauses(statements(
            self.lost.chunk_by(|a, b| a.cell == b.cell).map(phrase),
            words,
        ))
    }
}

/// The shortest way to say which digits a cell may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phrase {
    Either(u32),
    Not(u32),
    AtLeast(u8),
    AtMost(u8),
    Range(u8, u8),
}

impl Phrase {
    fn new(set: u32, all: u32) -> Phrase {
        let (count, missing) = (set.count_ones(), (all & !set).count_ones());
        let (low, high) = (
            bits::lowest_digit(set),
            (u32::BITS - set.leading_zeros()) as u8,
        );
        let is_run = count > 2 && missing > 1 && u32::from(high - low) + 1 == count;
        match is_run {
            true if low == 1 => Phrase::AtMost(high),
            true if all >> high == 0 => Phrase::AtLeast(low),
            true if missing > 2 => Phrase::Range(low, high),
            _ if missing < count => Phrase::Not(all & !set),
            _ => Phrase::Either(set),
        }
    }

    fn length(self) -> u32 {
        match self {
            Phrase::Either(set) => 2 * set.count_ones(),
            Phrase::Not(set) => 2 * set.count_ones() + 1,
            Phrase::AtLeast(_) | Phrase::AtMost(_) => 3,
            Phrase::Range(..) => 4,
        }
    }

    fn text(self, words: &Words<'_>) -> String {
        match self {
            Phrase::Either(set) => words.either(set),
            Phrase::Not(set) => format!("not {}", words.either(set)),
            Phrase::AtLeast(low) => format!("at least {}", words.digit(low)),
            Phrase::AtMost(high) => format!("at most {}", words.digit(high)),
            Phrase::Range(low, high) => format!("{} to {}", words.digit(low), words.digit(high)),
        }
    }
}

/// `r1c1 is 5`, with the cells of one phrase together.
fn statements(phrases: impl Iterator<Item = (usize, Phrase)>, words: &Words<'_>) -> Vec<String> {
    let mut groups: Vec<(Phrase, Vec<usize>)> = Vec::new();
    for (cell, phrase) in phrases {
        match groups.iter_mut().find(|it| it.0 == phrase) {
            Some((_, cells)) if cells.contains(&cell) => {}
            Some((_, cells)) => cells.push(cell),
            None => groups.push((phrase, vec![cell])),
        }
    }
    let statement = |(phrase, cells): &(Phrase, Vec<usize>)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", words.cells(cells), phrase.text(words))
    };
    groups.iter().map(statement).collect()
}

/// Statements in a list. Where they hold lists themselves, a comma comes before the last.
fn clauses(statements: Vec<String>) -> String {
    match &statements[..] {
        [others @ .., last]
            if others
                .iter()
                .any(|it| it.contains(" and ") || it.contains(" or ")) =>
        {
            format!("{}, and {last}", others.join(", "))
        }
        _ => list(statements.into_iter()),
    }
}

/// With a full stop, and a capital unless it starts with the name of a cell.
fn sentence(mut text: String) -> String {
    if !text.as_bytes()[1].is_ascii_digit() {
        text[..1].make_ascii_uppercase();
    }
    text + "."
}
