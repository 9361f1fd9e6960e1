//! Steps of logic as a hint's steps.

use sudoku_core::Shape;
use sudoku_formats::Symbols;
use sudoku_logic::{Candidate, Deduction, Technique, VariantStep, se};

use super::{AnyTechnique, HintLink, HintStep, Move, NamedCandidate, Stage};
use crate::Cell;

/// Words a puzzle's steps in its own symbols.
pub(super) struct Wording {
    pub shape: Shape,
    pub symbols: Symbols,
    pub stage: Stage,
}

impl Wording {
    pub fn deduction(&self, deduction: &Deduction) -> HintStep {
        HintStep {
            houses: deduction.houses().to_vec(),
            location: deduction.location(),
            action: (self.stage == Stage::Move).then(|| Move {
                cells: self.cells(deduction.cells()),
                reason: deduction.reason(|digit| self.symbols.symbol(digit)),
                place: deduction.placement().map(|placed| self.name(placed)),
                remove: self.names(deduction.eliminations()),
                chains: Vec::new(),
            }),
            ..self.graded(deduction.technique())
        }
    }

    pub fn variant_step(&self, step: VariantStep) -> HintStep {
        HintStep {
            houses: step.houses,
            clue: self.cells(&step.clue),
            location: step.location,
            action: (self.stage == Stage::Move).then(|| Move {
                cells: self.cells(&step.cells),
                reason: step.reason,
                place: step.placement.map(|placed| self.name(placed)),
                remove: self.names(&step.eliminations),
                chains: Vec::new(),
            }),
            ..self.graded(step.technique)
        }
    }

    fn graded(&self, technique: Technique) -> HintStep {
        let technique = Some(technique).filter(|_| self.stage >= Stage::Technique);
        HintStep {
            technique: technique.map(Technique::name),
            kind: technique.map(AnyTechnique::Graded),
            grade: technique.map(Technique::grade),
            ..HintStep::default()
        }
    }

    pub fn se_step(&self, step: se::Step) -> HintStep {
        let technique = Some(step.technique).filter(|_| self.stage >= Stage::Technique);
        HintStep {
            location: step.location(),
            houses: step.houses,
            technique: technique.map(se::Technique::name),
            kind: technique.map(AnyTechnique::Se),
            rating: technique.and(Some(step.score)),
            assumes_unique: technique.map(se::Technique::assumes_unique),
            action: (self.stage == Stage::Move).then(|| Move {
                cells: self.cells(&step.cells),
                reason: step.reason,
                place: step.placement.map(|placed| self.name(placed)),
                remove: self.names(&step.eliminations),
                chains: self.chains(step.chains),
            }),
            ..HintStep::default()
        }
    }

    fn chains(&self, chains: Vec<se::Chain>) -> Vec<Vec<HintLink>> {
        let link = |link: se::Link| HintLink {
            candidate: self.name(link.candidate),
            on: link.is_on,
            from: link.parents,
            rule: link.rule,
            house: match link.rule {
                se::Rule::House(house) => Some(house),
                _ => None,
            },
            text: link.text,
            chains: self.chains(link.chains),
        };
        chains
            .into_iter()
            .map(|it| it.into_iter().map(link).collect())
            .collect()
    }

    /// Offers a cell from the solution.
    pub fn offer(&self, offered: Candidate) -> HintStep {
        HintStep {
            from_solution: true,
            location: self.shape.cell_name(offered.cell),
            action: (self.stage == Stage::Move).then(|| Move {
                reason: "Logic has run out: none of the known techniques applies.".to_owned(),
                place: Some(self.name(offered)),
                ..Move::default()
            }),
            ..HintStep::default()
        }
    }

    fn cells(&self, cells: &[usize]) -> Vec<Cell> {
        cells.iter().map(|&it| Cell::new(self.shape, it)).collect()
    }

    fn names(&self, candidates: &[Candidate]) -> Vec<NamedCandidate> {
        candidates.iter().map(|&it| self.name(it)).collect()
    }

    fn name(&self, Candidate { cell, digit }: Candidate) -> NamedCandidate {
        NamedCandidate {
            cell: Cell::new(self.shape, cell),
            row: self.shape.row_of(cell) + 1,
            column: self.shape.column_of(cell) + 1,
            digit,
            symbol: self.symbols.symbol(digit),
        }
    }
}
