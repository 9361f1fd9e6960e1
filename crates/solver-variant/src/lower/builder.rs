//! The few things that rules are lowered to.

use std::sync::Arc;

use super::pairing::DigitPairs;
use super::tables::{Filter, Linked, Tables};
use crate::board::{Conflict, Propagated, SearchNode};
use crate::cell_set::CellSet;
use crate::digits::Digits;
use crate::family::Sets;
use crate::model::{Constraint, Counts, Group, Model, Row, Sum, Table, Tie};

/// Past so many groups, a sum makes no more: each is looked for among the others, and has watchers.
const MAX_GROUPS: usize = 2048;

pub(super) struct Builder<'a, const W: usize> {
    pub model: &'a mut Model<W>,
    pub root: &'a mut SearchNode<W>,
    pub tables: &'a mut Tables,
    pub equations: &'a mut Vec<Equation<W>>,
}

/// A sum that a rule gives: the cells of each weight, and the total.
pub(super) struct Equation<const W: usize> {
    pub terms: Vec<(CellSet<W>, i64)>,
    pub total: i64,
}

pub(super) fn bytes(cells: impl IntoIterator<Item = usize>) -> Vec<u8> {
    cells.into_iter().map(|cell| cell as u8).collect()
}

impl<const W: usize> Builder<'_, W> {
    /// What differs from one of two equal cells differs from the other.
    pub fn share_peers(&mut self, [one, other]: [usize; 2]) -> Propagated {
        let peers = &mut self.model.peers;
        let (both, pair) = (peers[one] | peers[other], CellSet::of([one, other]));
        if both.meets(pair) {
            return Err(Conflict);
        }
        (peers[one], peers[other]) = (both, both);
        both.iter().for_each(|peer| peers[peer] |= pair);
        Ok(())
    }

    pub fn are_distinct(&self, cells: CellSet<W>) -> bool {
        cells
            .iter()
            .all(|cell| cells - self.model.peers[cell] == CellSet::only(cell))
    }

    pub fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        pairing: DigitPairs,
    ) -> Propagated {
        let Linked { equal, relations } = self.tables.linked(pairing, &mut self.model.relations);
        for [first, second] in pairs {
            if first == second {
                self.root.board.keep(first, equal)?;
                continue;
            }
            if equal == 0 {
                self.model.peers[first] |= CellSet::only(second);
                self.model.peers[second] |= CellSet::only(first);
            }
            // Peers get a relation without the equal digits, which tells more.
            let [forward, backward] = relations[usize::from(self.model.peers[first].has(second))];
            self.model.links[first].push(Tie {
                other: second as u16,
                relation: forward,
            });
            self.model.links[second].push(Tie {
                other: first as u16,
                relation: backward,
            });
        }
        Ok(())
    }

    /// The group of some distinct cells, unless it has too many sets. It is not yet narrowed by the filter.
    pub fn group(&mut self, cells: CellSet<W>, filter: Filter) -> Option<usize> {
        self.model
            .groups
            .iter()
            .position(|group| group.set == cells)
            .or_else(|| {
                let family = self.tables.family(cells.len(), filter)?;
                self.root.sets.push(family.all());
                self.model.groups.push(Group {
                    set: cells,
                    family,
                    is_clue: false,
                    is_narrowed: false,
                });
                Some(self.model.groups.len() - 1)
            })
    }

    pub fn keep_sets(&mut self, group: usize, sets: Sets) -> Propagated {
        self.model.groups[group].is_narrowed = true;
        self.root.sets[group] &= sets;
        if self.root.sets[group] == 0 {
            Err(Conflict)
        } else {
            Ok(())
        }
    }

    /// Distinct cells hold a set that passes a test.
    pub fn keep_sets_that(&mut self, group: usize, test: impl Fn(Digits) -> bool) -> Propagated {
        self.model.groups[group].is_clue = true;
        self.keep_sets(group, self.model.groups[group].family.such_that(test))
    }

    /// Cuts some cells into few pieces within which no digit repeats.
    pub fn distinct_pieces(&self, mut cells: CellSet<W>) -> Vec<CellSet<W>> {
        let (model, mut pieces) = (&*self.model, Vec::new());
        while let Some(first) = cells.iter().next() {
            let grown = |mut piece: CellSet<W>| {
                let mut seeing_all = piece
                    .iter()
                    .fold(cells, |seeing, cell| seeing & model.peers[cell]);
                while let Some(cell) = seeing_all.pop() {
                    (piece, seeing_all) =
                        (piece | CellSet::only(cell), seeing_all & model.peers[cell]);
                }
                piece
            };
            let mut piece = grown(CellSet::only(first));
            if piece != cells {
                let in_houses = model
                    .houses
                    .iter()
                    .map(|&house| house & cells)
                    .filter(|it| !it.is_empty());
                let in_house = grown(in_houses.max_by_key(|it| it.len()).unwrap_or(piece));
                piece = if in_house.len() > piece.len() {
                    in_house
                } else {
                    piece
                };
            }
            cells = cells - piece;
            pieces.push(piece);
        }
        pieces
    }

    /// Cells with weights add up to a total. Those of one weight that are distinct become a group.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Propagated {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let mut by_weight: Vec<(CellSet<W>, i64)> = Vec::new();
        for same in terms.chunk_by(|a, b| a.0 == b.0) {
            let (cell, weight) = (CellSet::only(same[0].0), same.iter().map(|it| it.1).sum());
            match by_weight.iter_mut().find(|it| it.1 == weight) {
                Some((cells, _)) => *cells |= cell,
                None => by_weight.extend((weight != 0).then_some((cell, weight))),
            }
        }
        self.equation(by_weight, total)
    }

    /// The same for cells that are already sorted by their weights.
    pub fn equation(&mut self, by_weight: Vec<(CellSet<W>, i64)>, total: i64) -> Propagated {
        self.sum_of_sets(&by_weight, total)?;
        self.equations
            .extend((!by_weight.is_empty()).then_some(Equation {
                terms: by_weight,
                total,
            }));
        Ok(())
    }

    pub fn sum_of_sets(&mut self, by_weight: &[(CellSet<W>, i64)], total: i64) -> Propagated {
        let mut sum = Sum {
            cells: Vec::new(),
            groups: Vec::new(),
            total,
        };
        for &(cells, weight) in by_weight {
            for piece in self.distinct_pieces(cells) {
                let is_whole = by_weight.len() == 1 && weight == 1 && piece == cells;
                let filter = if is_whole {
                    Filter::Sum(total.clamp(0, 255) as u8)
                } else {
                    Filter::Any
                };
                match (piece.len() > 1 && self.model.groups.len() < MAX_GROUPS)
                    .then(|| self.group(piece, filter))
                    .flatten()
                {
                    Some(group) if is_whole => {
                        return self.keep_sets(
                            group,
                            self.model.groups[group].family.with_sums(total, total),
                        );
                    }
                    Some(group) => sum.groups.push((group, weight)),
                    None => sum
                        .cells
                        .extend(piece.iter().map(|cell| (cell as u8, weight))),
                }
            }
        }
        if sum.cells.is_empty() && sum.groups.is_empty() {
            return if total == 0 { Ok(()) } else { Err(Conflict) };
        }
        self.model.constraints.push(Constraint::Sum(sum));
        Ok(())
    }

    /// Each list has the sum of the shortest.
    pub fn equal_sums(&mut self, lists: &[&[usize]]) -> Propagated {
        let shortest = lists.iter().min_by_key(|list| list.len());
        let mut pairs = lists
            .iter()
            .flat_map(|list| shortest.map(|shortest| (list, shortest)));
        pairs.try_for_each(|(list, shortest)| {
            self.sum(
                list.iter()
                    .map(|&it| (it, 1))
                    .chain(shortest.iter().map(|&it| (it, -1))),
                0,
            )
        })
    }

    pub fn table(&mut self, cells: &[usize], rows: Arc<[Row]>, required: Digits) {
        let cells = bytes(cells.iter().copied());
        self.model.constraints.push(Constraint::Table(Table {
            cells,
            rows,
            required,
        }));
    }

    /// The lists hold each digit equally often, as often as one of the bits that its value is allowed.
    pub fn counts(&mut self, lists: &[&[usize]], allowed: impl Fn(u8) -> u32) {
        let counts = Counts {
            lists: lists
                .iter()
                .map(|list| self.distinct_pieces(CellSet::of(list.iter().copied())))
                .collect(),
            length: lists[0].len(),
            allowed: std::array::from_fn(|digit| allowed(digit as u8 + 1)),
        };
        self.model.constraints.push(Constraint::Counts(counts));
    }
}
