//! Tables that depend on no puzzle, each made when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use sudoku_core::{Line, Outside};

use super::pairing::{DigitPairs, Relation, relation};
use super::rows;
use crate::digits::{self, Digits, Unions};
use crate::family::{Family, Sets};
use crate::model::Row;

/// Custom relations could otherwise pile up over a long file.
const MAX_KEPT_RELATIONS: usize = 512;

/// A pairing as links take it.
#[derive(Clone, Copy)]
pub(super) struct Linked {
    /// The digits that go with themselves.
    pub equal: Digits,
    /// The relations forwards and backwards, and the same without the equal digits, for peers.
    pub relations: [[u16; 2]; 2],
}

/// Which sets of its size a group may hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Filter {
    Any,
    Sum(u8),
    Run,
}

impl Filter {
    pub fn allows(self, set: Digits) -> bool {
        match self {
            Filter::Any => true,
            Filter::Sum(sum) => digits::sum(set) == usize::from(sum),
            Filter::Run => (u32::from(set >> set.trailing_zeros()) + 1).is_power_of_two(),
        }
    }
}

#[derive(Default)]
pub(super) struct Tables {
    side: usize,
    families: BTreeMap<(usize, Filter), Option<Arc<Family>>>,
    outside_rows: BTreeMap<(Outside, u8), Arc<[Row]>>,
    line_rows: BTreeMap<(Line, usize), Arc<[Row]>>,
    /// The place of each in the model's list.
    relations: BTreeMap<Relation, u16>,
    linked: BTreeMap<DigitPairs, Linked>,
    /// A family is known by its address, since each is kept for good.
    paired_sets: BTreeMap<(DigitPairs, usize), Sets>,
}

impl Tables {
    pub fn new(side: usize) -> Tables {
        Tables {
            side,
            ..Tables::default()
        }
    }

    /// All the sets of a size if they are few enough, and else those of the filter if they are.
    pub fn family(&mut self, size: usize, filter: Filter) -> Option<Arc<Family>> {
        [Filter::Any, filter].into_iter().find_map(|filter| {
            let new = || Family::new(self.side, size, |set| filter.allows(set)).map(Arc::new);
            self.families
                .entry((size, filter))
                .or_insert_with(new)
                .clone()
        })
    }

    pub fn outside_rows(&mut self, kind: Outside, value: u32) -> Arc<[Row]> {
        let (side, value) = (self.side, value.min(255) as u8);
        let new = || rows::outside(side, kind, value.into()).into();
        self.outside_rows
            .entry((kind, value))
            .or_insert_with(new)
            .clone()
    }

    /// The rows of a line of some length, which `new` makes the first time.
    pub fn line_rows(
        &mut self,
        line: Line,
        length: usize,
        new: impl FnOnce() -> Vec<Row>,
    ) -> Arc<[Row]> {
        self.line_rows
            .entry((line, length))
            .or_insert_with(|| new().into())
            .clone()
    }

    pub fn linked(&mut self, pairing: DigitPairs, list: &mut Vec<Unions<Digits>>) -> Linked {
        let side = self.side;
        let mut place_of = |relation: Relation| {
            *self.relations.entry(relation).or_insert_with(|| {
                list.push(Unions::new(&relation));
                list.len() as u16 - 1
            })
        };
        *self.linked.entry(pairing).or_insert_with(|| Linked {
            equal: digits::such_that(side, |value| pairing.holds(side, value, value)),
            relations: [false, true].map(|are_peers| {
                let test = |a, b| pairing.holds(side, a, b) && !(are_peers && a == b);
                [relation(side, test), relation(side, |a, b| test(b, a))].map(&mut place_of)
            }),
        })
    }

    /// The sets in which any two digits pair one way or the other.
    pub fn paired_sets(&mut self, pairing: DigitPairs, family: &Arc<Family>) -> Sets {
        let (side, address) = (self.side, Arc::as_ptr(family).addr());
        *self
            .paired_sets
            .entry((pairing, address))
            .or_insert_with(|| {
                let partners = relation(side, |a, b| {
                    a == b || pairing.holds(side, a, b) || pairing.holds(side, b, a)
                });
                family.such_that(|set| digits::each(set).all(|digit| set & !partners[digit] == 0))
            })
    }

    pub fn limit_relations(&mut self, list: &mut Vec<Unions<Digits>>) {
        if list.len().max(self.linked.len()) > MAX_KEPT_RELATIONS {
            list.clear();
            self.relations.clear();
            self.linked.clear();
            self.paired_sets.clear();
        }
    }
}
