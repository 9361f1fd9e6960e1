//! The searches over clues, and the rating that runs them.

use std::borrow::Cow;

use sudoku_core::{Limits, Meter, Rule, Stop};

use super::board::VariantBoard;
use super::cell_set::CellSet;
use super::clue::{Clue, Confined, Source};
use super::constraint::Sets;
use super::layout::Layout;
use crate::deduction::Findings;
use crate::techniques::{hidden_single, naked_single};
use crate::{Candidate, Grade, Rating, Technique, bits};

impl VariantBoard<'_> {
    /// Rates a position, and calls it extreme when the tiers up to `ceiling` do not solve it. Any
    /// lower grade also proves that it has exactly one solution.
    pub fn rate(mut self, ceiling: Grade, limits: &Limits) -> Result<Rating, Stop> {
        self.solve_up_to(ceiling, limits)
    }

    /// Like [`rate`](VariantBoard::rate), and leaves the board where the techniques stop.
    pub fn solve_up_to(&mut self, ceiling: Grade, limits: &Limits) -> Result<Rating, Stop> {
        let (mut meter, mut hardest) = (Meter::new(limits), None);
        'steps: while !self.is_solved() {
            for &technique in Technique::ALL.iter().take_while(|it| it.grade() <= ceiling) {
                if self.apply_all(technique, &mut meter)? {
                    hardest = hardest.max(Some(technique));
                    continue 'steps;
                }
            }
            break;
        }
        // Singles can fill a grid that breaks a rule, if the puzzle has no solution.
        let is_solved = self.is_solved() && self.problem.check(self.cells()).is_ok();
        Ok(Rating::new(is_solved, hardest))
    }

    /// Makes the move of every use that one pass finds, and says whether there was any.
    fn apply_all(&mut self, technique: Technique, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let mut removals = Vec::new();
        match technique {
            Technique::HiddenSingle => return Ok(hidden_single::apply_all(self)),
            Technique::NakedSingle => return Ok(naked_single::apply_all(self)),
            _ if Technique::CLASSIC.contains(&technique) => {
                meter.work(8)?;
                let mut found = Findings::new(self, technique);
                found.removals = Some(removals);
                technique.search(self, &mut found);
                removals = found.removals.unwrap_or_default();
            }
            _ => {
                let changed = std::mem::take(self.unsearched(technique));
                self.search(technique, changed, meter, |_, lost| removals.extend(lost))?;
            }
        }
        for &Candidate { cell, digit } in &removals {
            self.restrict(cell, !bits::only(digit));
        }
        Ok(!removals.is_empty())
    }

    /// Visits each use of a technique on the clues with a changed cell, with what it removes.
    pub(super) fn search(
        &self,
        technique: Technique,
        changed: CellSet,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&Clue, &[Candidate]),
    ) -> Result<(), Stop> {
        if changed.is_empty() {
            return Ok(());
        }
        let layout = &*self.layout;
        let (clues, of_cages): (Cow<'_, [Clue]>, _) = match technique {
            Technique::Rule | Technique::RuleWithCandidates => {
                (layout.clues[..].into(), Some(false))
            }
            Technique::CageSets | Technique::CageWithCandidates => {
                (layout.clues[..].into(), Some(true))
            }
            Technique::RequiredDigit => (layout.clues[..].into(), None),
            Technique::ConfinedDigit => (self.confined_clues(changed).into(), None),
            Technique::Leftovers => (layout.areas().leftovers[..].into(), None),
            _ => (layout.areas().sums(self, technique, changed).into(), None),
        };
        let is_fresh = matches!(clues, Cow::Owned(_));
        let (mut sets, mut lost) = (Vec::new(), Vec::new());
        for clue in clues.iter().filter(|it| is_fresh || it.set.meets(changed)) {
            if !clue.set.meets(self.blanks)
                || of_cages.is_some_and(|it| it != is_cage(layout, clue))
            {
                continue;
            }
            // A pair in a cage with no sum takes pencil marks to see.
            if technique == Technique::Rule && clue.constraint.sets() == Some(Sets::Any) {
                continue;
            }
            meter.work((clue.cells.len() as u64).pow(2) / 4)?;
            lost.clear();
            self.read(clue, technique, &mut sets);
            if technique == Technique::RequiredDigit {
                self.find_required(clue, &sets, &mut lost);
            } else if clue.narrow(&mut sets) {
                for (&cell, set) in clue.cells.iter().zip(&sets) {
                    let digits = bits::digits(self.candidates(cell) & !set);
                    lost.extend(digits.map(|digit| Candidate { cell, digit }));
                }
            }
            if !lost.is_empty() {
                visit(clue, &lost);
            }
        }
        Ok(())
    }

    /// Each clue once for every digit of a house that has no place off it.
    fn confined_clues(&self, changed: CellSet) -> Vec<Clue> {
        let (layout, mut clues) = (&self.layout, Vec::new());
        for (number, house) in layout.houses.iter().enumerate() {
            // A clue that covers a house knows that it holds every digit.
            let shares_part = |it: &&Clue| {
                let blanks = house.set & self.blanks;
                (it.set & blanks).len() > 1 && !(blanks - it.set).is_empty()
            };
            for clue in layout
                .clues
                .iter()
                .filter(|it| it.set.meets(house.set))
                .filter(shares_part)
            {
                for digit in bits::digits(layout.shape.all_digits())
                    .filter(|_| (clue.set | house.set).meets(changed))
                {
                    let (house, places) = (layout.house(number), house.set & self.with(digit));
                    if !places.is_empty() && (places - clue.set).is_empty() {
                        let confined = Some(Confined {
                            house,
                            digit,
                            places,
                        });
                        clues.push(Clue {
                            confined,
                            ..clue.clone()
                        });
                    }
                }
            }
        }
        clues
    }

    /// What a technique knows of each cell of a clue.
    pub(super) fn read(&self, clue: &Clue, technique: Technique, sets: &mut Vec<u32>) {
        sets.clear();
        match technique.grade() {
            Grade::Easy => sets.extend(clue.cells.iter().map(|&it| self.evident[it])),
            _ => sets.extend(clue.cells.iter().map(|&it| self.possible(it))),
        }
    }

    /// Finds the candidates that see every place of a digit that a clue cannot do without.
    fn find_required(&self, clue: &Clue, sets: &[u32], lost: &mut Vec<Candidate>) {
        let (mut open, mut placed) = (0, 0);
        for &cell in &clue.cells {
            open |= self.candidates(cell);
            placed |= self.possible(cell) & !self.candidates(cell);
        }
        let mut doubtful = open & !placed;
        // One pass over its sets settles all the digits of a cage.
        if let Some(allowed) = clue.constraint.sets().filter(|&it| it != Sets::Any) {
            allowed.for_each(sets, |set, _| doubtful &= set);
        }
        for digit in bits::digits(doubtful) {
            let places = (clue.set & self.with(digit)).cells();
            let losers = places.fold(self.with(digit), |set, it| set & self.layout.peers[it]);
            if !losers.is_empty() && needs(clue, sets, digit) {
                lost.extend(losers.cells().map(|cell| Candidate { cell, digit }));
            }
        }
    }
}

/// Whether a clue cannot be filled without a digit.
pub fn needs(clue: &Clue, sets: &[u32], digit: u8) -> bool {
    let mut without = Vec::from_iter(sets.iter().map(|it| it & !bits::only(digit)));
    !clue.constraint.narrow(&mut without)
}

pub fn is_cage(layout: &Layout<'_>, clue: &Clue) -> bool {
    let is_cage =
        |index: usize| matches!(layout.rules.list()[index], Rule::Cage { sum: Some(_), .. });
    matches!(clue.source, Source::Rule(index, _) if is_cage(index))
}
