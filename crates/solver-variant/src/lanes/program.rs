//! A model as lists of steps that are the same for every lane.

use crate::board::SearchNode;
use crate::cell_set::CellSet;
use crate::digits::{self, Digits};
use crate::model::{Constraint, Model, Row, Sum, Table};
use crate::ratings::options_of;

/// A group with more sets is not guessed, and is left out if the rules only imply it.
const MAX_SETS: usize = 16;
/// A greater weight would take too many copies of its term.
const MAX_WEIGHT: i64 = 4;
pub(super) const MAX_PIECES: usize = 32;

#[derive(Default)]
pub(super) struct SweepPlan {
    pub cells: usize,
    pub all_digits: Digits,
    pub houses: Vec<CellList>,
    /// Each cell that has peers outside its houses, and those.
    pub other_peers: Vec<(u8, Vec<u8>)>,
    pub links: Vec<LaneLink>,
    pub groups: Vec<LaneGroup>,
    pub guessable: Vec<usize>,
    pub tables: Vec<LaneTable>,
    /// The cells of each sum line, and its sum.
    pub sum_lines: Vec<(Vec<u8>, u32)>,
    /// For the houses.
    pub locks: Vec<Lock>,
    /// The rules' own come first.
    pub sums: Vec<LaneSum>,
    pub own_sums: usize,
    /// The cells that any of those has.
    pub summed: Vec<u8>,
}

/// Up to nine cells.
#[derive(Clone, Copy)]
pub(super) struct CellList {
    pub cells: [u8; 9],
    pub count: u8,
}

impl CellList {
    fn of<const W: usize>(set: CellSet<W>) -> CellList {
        let (mut cells, mut count) = ([0; 9], 0);
        for (slot, cell) in cells.iter_mut().zip(set.iter()) {
            (*slot, count) = (cell as u8, count + 1);
        }
        CellList { cells, count }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u8] {
        &self.cells[..usize::from(self.count).min(9)]
    }
}

pub(super) struct LaneLink {
    pub from: u8,
    pub to: u8,
    /// What each digit of `from` leaves `to`.
    pub relation: [Digits; 9],
}

pub(super) struct LaneGroup {
    pub cells: CellList,
    pub sets: Vec<Digits>,
    pub locks: Vec<Lock>,
    /// The other cells of each house that has several of its own.
    pub neighbours: Vec<CellList>,
}

/// A digit that a group must hold, and that is not in the `rest` of it, is struck from the `targets`.
pub(super) struct Lock {
    pub rest: CellList,
    pub targets: CellList,
}

pub(super) struct LaneTable {
    pub cells: CellList,
    /// Those that fit the root.
    pub rows: Vec<Row>,
    pub required: Digits,
}

pub(super) struct LaneSum {
    /// Distinct cells, and whether they are taken off.
    pub pieces: Vec<(CellList, bool)>,
    pub total: i16,
}

impl SweepPlan {
    /// `None` if the model has a propagator that lanes lack, or is larger than 9x9.
    pub fn new<const W: usize>(model: &Model<W>, root: &SearchNode<W>) -> Option<SweepPlan> {
        if model.side > 9 {
            return None;
        }
        let all_digits = digits::between(1, model.side as i64);
        let houses = model.houses.iter().map(|&it| CellList::of(it)).collect();
        let mut program = SweepPlan {
            cells: model.peers.len(),
            all_digits,
            houses,
            ..SweepPlan::default()
        };
        for (index, constraint) in model.constraints.iter().enumerate() {
            match constraint {
                Constraint::Sum(sum) => program.add_sum(model, sum)?,
                Constraint::Table(table) => program.add_table(table, root)?,
                // The sum of a run must be a bit of a lane.
                Constraint::SumLine {
                    cells,
                    sum: sum @ ..16,
                    is_loop: false,
                } if cells.len() <= 256 => program.sum_lines.push((cells.clone(), *sum)),
                Constraint::Counts(_) | Constraint::Skyscraper(..) | Constraint::SumLine { .. } => {
                    return None;
                }
            }
            if index < model.own_constraints {
                program.own_sums = program.sums.len();
            }
        }
        let pieces = program.sums.iter().flat_map(|it| &it.pieces);
        let summed = CellSet::<W>::of(pieces.flat_map(|it| it.0.as_slice()).map(|&it| it.into()));
        program.summed = summed.iter().map(|it| it as u8).collect();
        for cell in 0..program.cells {
            let own = model.houses.iter().filter(|house| house.has(cell));
            let others = own.fold(model.peers[cell], |peers, &house| peers - house);
            program.other_peers.extend(
                (!others.is_empty())
                    .then(|| (cell as u8, others.iter().map(|it| it as u8).collect())),
            );
            for link in &model.links[cell] {
                let relation = &model.relations[usize::from(link.relation)];
                program.add_link([cell as u8, link.other as u8], |digit| {
                    relation.of::<W>(1 << digit)
                });
            }
        }
        for (index, group) in model.groups.iter().enumerate() {
            let (sets, is_own) = (root.sets[index], index < model.own_groups);
            // The piece of a rule's sum is worth a guess too, once the sum has left it few sets.
            let tells = group.is_narrowed || is_own && sets != group.family.all();
            if tells && sets.count_ones() as usize <= MAX_SETS {
                program.guessable.push(program.groups.len());
            } else if !(is_own && group.is_narrowed) {
                continue;
            }
            program.add_group(
                model,
                group.set,
                options_of(sets).map(|it| group.family.sets[it]).collect(),
            );
        }
        program.locks = model
            .houses
            .iter()
            .flat_map(|&house| locks(model, house, 3))
            .collect();
        Some(program)
    }

    /// What a sweep costs, in the units of a meter.
    pub fn work(&self) -> u64 {
        let rows: usize = self.tables.iter().map(|it| it.rows.len()).sum();
        let lined: usize = self.sum_lines.iter().map(|it| it.0.len()).sum();
        1 + (self.links.len() + rows + 2 * lined + 4 * self.sums.len()) as u64 / 2048
    }

    fn add_link(&mut self, [from, to]: [u8; 2], allowed: impl Fn(usize) -> Digits) {
        self.links.push(LaneLink {
            from,
            to,
            relation: std::array::from_fn(allowed),
        });
    }

    fn add_group<const W: usize>(
        &mut self,
        model: &Model<W>,
        cells: CellSet<W>,
        sets: Vec<Digits>,
    ) {
        if let &[one, other] = CellList::of(cells).as_slice() {
            let partners = |digit: usize| {
                sets.iter()
                    .filter(|&set| set >> digit & 1 == 1)
                    .fold(0, |all, set| all | set)
                    & !(1 << digit)
            };
            self.add_link([one, other], partners);
            self.add_link([other, one], partners);
        }
        let locks = locks(model, cells, 2);
        let houses = model
            .houses
            .iter()
            .filter(|&&house| (house & cells).len() > 1);
        let neighbours = houses.map(|&house| CellList::of(house - cells)).collect();
        self.groups.push(LaneGroup {
            cells: CellList::of(cells),
            sets,
            locks,
            neighbours,
        });
    }

    fn add_table<const W: usize>(&mut self, table: &Table, root: &SearchNode<W>) -> Option<()> {
        let (mut cells, count) = ([0; 9], table.cells.len());
        cells.get_mut(..count)?.copy_from_slice(&table.cells);
        let fits = |row: &Row| {
            (table.cells.iter().zip(row))
                .all(|(&cell, digits)| root.board.cell(cell.into()) & digits != 0)
        };
        self.tables.push(LaneTable {
            cells: CellList {
                cells,
                count: count as u8,
            },
            rows: table.rows.iter().copied().filter(fits).collect(),
            required: table.required,
        });
        Some(())
    }

    fn add_sum<const W: usize>(&mut self, model: &Model<W>, sum: &Sum) -> Option<()> {
        let cells = sum
            .cells
            .iter()
            .map(|&(cell, weight)| (CellSet::only(cell.into()), weight));
        let terms =
            Vec::from_iter(cells.chain(sum.groups.iter().map(|it| (model.groups[it.0].set, it.1))));
        if let (&[(one, a), (other, b)], []) = (&sum.cells[..], &sum.groups[..]) {
            let side = model.side;
            self.add_link([one, other], |digit| {
                digits::such_that(side, |it| a * (digit as i64 + 1) + b * it == sum.total)
            });
            self.add_link([other, one], |digit| {
                digits::such_that(side, |it| a * it + b * (digit as i64 + 1) == sum.total)
            });
            return Some(());
        }
        let mut pieces = Vec::new();
        for (cells, weight) in terms {
            let copies = Some(weight.abs()).filter(|&it| it <= MAX_WEIGHT)?;
            pieces.extend((0..copies).map(|_| (CellList::of(cells), weight < 0)));
        }
        let total = i16::try_from(sum.total)
            .ok()
            .filter(|it| it.unsigned_abs() < 10_000 && pieces.len() <= MAX_PIECES)?;
        self.sums.push(LaneSum { pieces, total });
        Some(())
    }
}

/// A lock for each way in which other cells see all of these, or at least two or three of them.
fn locks<const W: usize>(model: &Model<W>, cells: CellSet<W>, least: usize) -> Vec<Lock> {
    // The cells that see at least one, two and three.
    let mut seeing = [CellSet::EMPTY; 3];
    for peers in cells.iter().map(|it| model.peers[it]) {
        seeing = [
            seeing[0] | peers,
            seeing[1] | seeing[0] & peers,
            seeing[2] | seeing[1] & peers,
        ];
    }
    let (mut others, mut locks) = (seeing[least.min(cells.len()) - 1] - cells, Vec::new());
    while let Some(first) = others.iter().next() {
        let seen = cells & model.peers[first];
        let alike = seen.iter().fold(others, |all, it| all & model.peers[it]);
        let alike = (cells - seen)
            .iter()
            .fold(alike, |all, it| all - model.peers[it]);
        let targets = CellSet::<W>::of(alike.iter().take(9));
        others = others - targets;
        locks.push(Lock {
            rest: CellList::of(cells - seen),
            targets: CellList::of(targets),
        });
    }
    locks
}
