//! Tables that depend on no puzzle, each made when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use sudoku_core::Outside;

use super::rows;
use crate::digits::{self, Digits, Unions};
use crate::family::Family;
use crate::model::Row;

/// For each digit, those that may go with it.
pub(super) type Relation = [Digits; 16];

/// Custom relations could otherwise pile up over a long file.
const MAX_KEPT_RELATIONS: usize = 64;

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
            Filter::Sum(sum) => digits::sum(set) == sum.into(),
            Filter::Run => (u32::from(set >> set.trailing_zeros()) + 1).is_power_of_two(),
        }
    }
}

pub(super) struct Tables {
    side: usize,
    families: BTreeMap<(usize, Filter), Option<Arc<Family>>>,
    rows: BTreeMap<(Outside, u8), Arc<[Row]>>,
    /// The place of each in the model's list.
    relations: BTreeMap<Relation, u16>,
}

impl Tables {
    pub fn new(side: usize) -> Tables {
        Tables {
            side,
            families: BTreeMap::new(),
            rows: BTreeMap::new(),
            relations: BTreeMap::new(),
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
        self.rows.entry((kind, value)).or_insert_with(new).clone()
    }

    pub fn relation(&mut self, relation: Relation, list: &mut Vec<Unions<Digits>>) -> u16 {
        *self.relations.entry(relation).or_insert_with(|| {
            list.push(Unions::new(&relation));
            list.len() as u16 - 1
        })
    }

    pub fn limit_relations(&mut self, list: &mut Vec<Unions<Digits>>) {
        if list.len() > MAX_KEPT_RELATIONS {
            list.clear();
            self.relations.clear();
        }
    }
}
