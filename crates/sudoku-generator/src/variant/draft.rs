//! A variant whose clues are being changed.

use sudoku_core::{Candidates, ProblemBuf, Rule, Rules, Shape};

use super::RuleKind;

/// Each cell's region, if regions take the place of the boxes.
pub(super) type Regions = Option<Vec<Option<u8>>>;

#[derive(Clone)]
pub(super) struct Draft {
    /// The digits that each cell's own given or marks allow.
    pub sets: Vec<u32>,
    pub rules: Rules,
}

/// Clues that stay or go together.
#[derive(Clone)]
pub(super) enum Clue {
    Givens(Vec<usize>),
    Drawn(Vec<Rule>),
}

impl Draft {
    /// These rules with no givens.
    pub fn new(shape: Shape, regions: Regions, list: Vec<Rule>) -> Draft {
        Draft {
            sets: vec![shape.all_digits(); shape.cells()],
            rules: Rules::new(shape, regions, list).expect("the rules were made for this grid"),
        }
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub fn marks(&self) -> Candidates<'_> {
        Candidates::new(self.shape(), &self.sets).expect("they are digits of the grid")
    }

    pub fn problem(&self) -> ProblemBuf {
        ProblemBuf::givens_or_marks(self.marks()).with_rules(self.rules.clone())
    }

    /// The cells that have a given or marks.
    pub fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.sets.len()).filter(|&cell| self.sets[cell] != self.shape().all_digits())
    }

    pub fn without(&self, clues: &[Clue]) -> Draft {
        let mut draft = self.clone();
        for clue in clues {
            match clue {
                Clue::Givens(cells) => {
                    (cells.iter()).for_each(|&it| draft.sets[it] = self.shape().all_digits());
                }
                Clue::Drawn(rules) => {
                    let mut list = draft.rules.list().to_vec();
                    for rule in rules {
                        list.remove(list.iter().position(|it| it == rule).expect("it is there"));
                    }
                    draft = draft.with_list(list);
                }
            }
        }
        draft
    }

    /// Without its regions, a jigsaw is a Latin square.
    pub fn without_kind(&self, kind: RuleKind) -> Draft {
        let mut list = self.rules.list().to_vec();
        list.retain(|rule| rule.name() != kind.name());
        match kind == RuleKind::Jigsaw {
            true => self.with_rules(Some(vec![None; self.sets.len()]), list),
            false => self.with_list(list),
        }
    }

    /// The same with these cages in place of its own.
    pub fn with_cages(&self, mut cages: Vec<Rule>) -> Draft {
        let others = self.rules.list().iter();
        cages.extend((others.filter(|it| !matches!(it, Rule::Cage { .. }))).cloned());
        self.with_list(cages)
    }

    fn with_list(&self, list: Vec<Rule>) -> Draft {
        self.with_rules(self.rules.regions().map(<[_]>::to_vec), list)
    }

    fn with_rules(&self, regions: Regions, list: Vec<Rule>) -> Draft {
        Draft {
            sets: self.sets.clone(),
            ..Draft::new(self.shape(), regions, list)
        }
    }
}
