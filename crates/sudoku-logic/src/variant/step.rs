//! The path of hints in a variant: the simplest step at each turn.

use sudoku_core::{House, Meter, Stop};

use super::argument::Argument;
use super::board::VariantBoard;
use super::cell_set::CellSet;
use super::clue::{Clue, Source};
use crate::words::{self, Words};
use crate::{Candidate, Deduction, Technique, bits};

/// One step of logic in a variant. It either fills a cell or removes candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariantStep {
    /// The technique used.
    pub technique: Technique,
    /// Where to look, in words: `the 17 cage at r1c1`.
    pub location: String,
    /// The rows, columns and boxes that `location` names.
    pub houses: Vec<House>,
    /// The cells of the clue, region or other house that `location` names.
    pub clue: Vec<usize>,
    /// The cells of the pattern.
    pub cells: Vec<usize>,
    /// Why the move is right, in whole sentences.
    pub reason: String,
    /// The cell filled.
    pub placement: Option<Candidate>,
    /// The candidates removed, ascending. A placement lists none.
    pub eliminations: Vec<Candidate>,
    /// The step is right only because some candidates are gone. These sets, by cell, hold them all.
    premises: Vec<(usize, u32)>,
}

impl VariantStep {
    /// Whether it may rest on what an earlier step removed.
    pub fn rests_on(&self, earlier: &VariantStep) -> bool {
        let is_premise = |it: &Candidate| {
            (self.premises.iter())
                .any(|&(cell, set)| cell == it.cell && set & bits::only(it.digit) != 0)
        };
        earlier.eliminations.iter().any(is_premise)
    }
}

impl VariantBoard<'_> {
    /// Finds and makes the simplest use of the easiest technique that makes progress, if any does.
    /// Each digit is written as `symbol` gives it.
    pub fn advance(
        &mut self,
        symbol: &dyn Fn(u8) -> char,
        meter: &mut Meter<'_>,
    ) -> Result<Option<VariantStep>, Stop> {
        let layout = self.layout.clone();
        let house_name = |house| layout.house_name(house);
        let words = Words::new(layout.shape, symbol).with_houses(&house_name);
        for &technique in Technique::ALL {
            let step = if Technique::CLASSIC.contains(&technique) {
                meter.work(8)?;
                (technique.find_simplest(self)).map(|it| self.classic_step(&it, &words))
            } else {
                self.clue_step(technique, &words, meter)?
            };
            if let Some(step) = step {
                step.placement.into_iter().for_each(|it| self.place(it));
                for it in &step.eliminations {
                    self.restrict(it.cell, !bits::only(it.digit));
                }
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn classic_step(&self, deduction: &Deduction, words: &Words<'_>) -> VariantStep {
        let (layout, technique) = (&self.layout, deduction.technique());
        let cells_of = |&house: &House| layout.houses[layout.number(house)].set.cells();
        let (houses, others): (Vec<_>, Vec<_>) = deduction
            .houses()
            .iter()
            .partition(|&&it| layout.is_classic(it));
        let digits = (deduction.pattern.digits.iter()).fold(0, |set, &it| set | bits::only(it));
        let premises = match technique {
            Technique::NakedSingle
            | Technique::NakedPair
            | Technique::NakedTriple
            | Technique::NakedQuad
            | Technique::XyWing
            | Technique::XyzWing
            | Technique::XyChain => deduction.cells().iter().map(|&it| (it, u32::MAX)).collect(),
            Technique::SimpleColouring | Technique::XChain => {
                (0..layout.shape.cells()).map(|it| (it, digits)).collect()
            }
            _ => (deduction.houses().iter().flat_map(cells_of))
                .map(|it| (it, digits))
                .collect(),
        };
        VariantStep {
            technique,
            location: words::list(deduction.houses().iter().map(|&it| words.house(it))),
            houses,
            clue: others.iter().flat_map(cells_of).collect(),
            cells: deduction.cells().to_vec(),
            reason: deduction.reason_in(words),
            placement: deduction.placement(),
            eliminations: deduction.eliminations().to_vec(),
            premises,
        }
    }

    /// Of the clues that a technique can use, it takes the one that comes closest to filling a cell.
    fn clue_step(
        &mut self,
        technique: Technique,
        words: &Words<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<VariantStep>, Stop> {
        let (changed, mut useful) = (*self.unsearched(technique), CellSet::default());
        let mut best: Option<((usize, usize), Clue, Vec<Candidate>)> = None;
        self.search(technique, changed, meter, |clue, lost| {
            useful |= clue.set;
            let rank = (self.tightest(lost).0, (clue.set & self.blanks).len());
            if best.as_ref().is_none_or(|it| rank < it.0) {
                best = Some((rank, clue.clone(), lost.to_vec()));
            }
        })?;
        *self.unsearched(technique) = useful;
        let Some((_, clue, lost)) = best else {
            return Ok(None);
        };
        let argument = Argument::new(self, &clue, technique, lost, meter)?;
        let layout = &self.layout;
        let (houses, named): (Vec<_>, _) = match clue.source {
            Source::Area(index) => {
                let area = &layout.areas().list[index];
                (
                    area.houses.iter().map(|&it| layout.house(it)).collect(),
                    area.set,
                )
            }
            Source::Rule(index, _) => (
                Vec::new(),
                clue.set | layout.rules.list()[index].cells()[..].into(),
            ),
        };
        let is_classic = !houses.is_empty() && houses.iter().all(|&it| layout.is_classic(it));
        let placement = argument.placement();
        Ok(Some(VariantStep {
            technique,
            location: argument.location(words),
            houses: if is_classic { houses } else { Vec::new() },
            clue: named.cells().filter(|_| !is_classic).collect(),
            cells: clue.set.cells().collect(),
            reason: argument.reason(words),
            placement,
            premises: argument.premises(),
            eliminations: if placement.is_some() {
                Vec::new()
            } else {
                argument.lost
            },
        }))
    }

    /// The fewest candidates that a cell keeps when these are lost, and that cell.
    pub(super) fn tightest(&self, lost: &[Candidate]) -> (usize, usize) {
        let by_cell = lost.chunk_by(|a, b| a.cell == b.cell);
        let left = |lost: &[Candidate]| {
            (self.candidates(lost[0].cell).count_ones() as usize).saturating_sub(lost.len())
        };
        by_cell
            .map(|it| (left(it), it[0].cell))
            .min()
            .unwrap_or_default()
    }
}
