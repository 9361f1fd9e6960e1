//! The clues that whole houses imply: innies and outies, and a jigsaw's leftovers.

use std::cmp::Reverse;

use sudoku_core::{House, Mark, Rule};

use super::board::VariantBoard;
use super::cell_set::CellSet;
use super::clue::{Clue, Source};
use super::constraint::{Constraint, Sets, Sum};
use super::layout::Layout;
use crate::{Technique, words};

/// Past this many cells on each side, leftovers tell little.
const MAX_LEFTOVERS: usize = 5;

/// One house, some lines side by side, or two boxes or regions that touch.
#[derive(Debug)]
pub struct Area {
    /// The numbers of its houses.
    pub houses: Vec<usize>,
    pub set: CellSet,
}

#[derive(Debug, Default)]
pub struct Areas {
    /// Single houses come first.
    pub list: Vec<Area>,
    /// Cages and other cells with a known total, no two of which overlap.
    totals: Vec<(CellSet, i64)>,
    /// Whether some of those are not cages.
    has_other_sums: bool,
    pub leftovers: Vec<Clue>,
}

impl Areas {
    pub fn new(layout: &Layout<'_>) -> Areas {
        let (mut areas, side) = (Areas::default(), layout.shape.side());
        areas.find_totals(layout);
        let is_jigsaw = layout.rules.regions().is_some();
        if areas.totals.is_empty() && !is_jigsaw {
            return areas;
        }
        let mut add = |houses: Vec<usize>| {
            let set =
                (houses.iter()).fold(CellSet::default(), |set, &it| set | layout.houses[it].set);
            areas.list.push(Area { houses, set });
        };
        (0..layout.houses.len()).for_each(|house| add(vec![house]));
        let regions = Vec::from_iter(
            (2 * side..layout.houses.len()).filter(|&it| layout.houses[it].rule.is_none()),
        );
        for (index, &region) in regions.iter().enumerate() {
            let cells = layout.houses[region].set.cells();
            let border: CellSet = cells.flat_map(|it| layout.shape.adjacent(it)).collect();
            let touches = |other: &&usize| layout.houses[**other].set.meets(border);
            (regions[index + 1..].iter().filter(touches))
                .for_each(|&other| add(vec![region, other]));
        }
        for count in 2..side {
            for first in (0..=side - count).flat_map(|it| [it, side + it]) {
                add((first..first + count).collect());
            }
        }
        if is_jigsaw {
            areas.find_leftovers(layout, regions);
        }
        areas
    }

    fn find_totals(&mut self, layout: &Layout<'_>) {
        let mut totals = Vec::new();
        for clue in &layout.clues {
            let Source::Rule(index, _) = clue.source else {
                continue;
            };
            let rule = &layout.rules.list()[index];
            let total = match (&clue.constraint, rule) {
                (Constraint::Distinct(Sets::Total(total)), _) => *total,
                (Constraint::Sum(sum), _) if sum.weights().all(|it| it == 1) => sum.total,
                (_, Rule::Edge(Mark::X | Mark::V, _)) => clue.numbers[0],
                _ => continue,
            };
            totals.push((!matches!(rule, Rule::Cage { .. }), clue.set, total));
        }
        totals.sort_by_key(|it| it.0);
        let mut covered = CellSet::default();
        for (is_other, set, total) in totals {
            if !set.meets(covered) {
                covered |= set;
                self.totals.push((set, total));
                self.has_other_sums |= is_other;
            }
        }
    }

    fn find_leftovers(&mut self, layout: &Layout<'_>, mut regions: Vec<usize>) {
        for (index, area) in self.list.iter().enumerate() {
            let count = area.houses.len();
            if area.houses[0] >= 2 * layout.shape.side() || count > regions.len() {
                continue;
            }
            regions.sort_by_cached_key(|&it| Reverse((layout.houses[it].set & area.set).len()));
            let cover = (regions[..count].iter())
                .fold(CellSet::default(), |set, &it| set | layout.houses[it].set);
            let (inside, outside) = (area.set - cover, cover - area.set);
            let is_new = self.leftovers.iter().all(|it| it.set != inside | outside);
            if (1..=MAX_LEFTOVERS).contains(&inside.len()) && is_new {
                let cells = inside.cells().chain(outside.cells()).collect();
                let says = match count {
                    1 => {
                        "{clue} and the region that covers most of it have the same digits, so where they do not overlap, {terms}"
                    }
                    _ => {
                        "{clue} and the {n} regions that cover most of them have the same digits, so where they do not overlap, {terms}"
                    }
                };
                let mut clue =
                    Clue::new(Source::Area(index), (cells, Constraint::SameDigits), says);
                clue.numbers[0] = count as i64;
                self.leftovers.push(clue);
            }
        }
    }

    /// The sums that the areas with a changed cell leave, as far as a technique takes them.
    pub fn sums(
        &self,
        board: &VariantBoard<'_>,
        technique: Technique,
        changed: CellSet,
    ) -> Vec<Clue> {
        let (layout, mut clues) = (&*board.layout, Vec::new());
        let placed = |set: CellSet| {
            (set - board.blanks)
                .cells()
                .map(|it| i64::from(board.cells()[it]))
                .sum::<i64>()
        };
        let open = self.totals.iter().filter(|it| it.0.meets(board.blanks));
        let open =
            Vec::from_iter(open.map(|&(set, total)| {
                (set & board.blanks, total - placed(set), set.meets(changed))
            }));
        if open.is_empty() {
            return clues;
        }
        let side = layout.shape.side() as i64;
        let left = Vec::from_iter(
            layout
                .houses
                .iter()
                .map(|it| side * (side + 1) / 2 - placed(it.set)),
        );
        for (index, area) in self.list.iter().enumerate() {
            // The most innies, outies, and cells of a difference.
            let most = match (technique, area.houses.len()) {
                (Technique::InnieOrOutie, 1) | (Technique::InniesAndOuties, 2..) => [1, 1, 0],
                (Technique::InnieOrOutie, _) => break,
                (Technique::InniesAndOuties, _) => [3, 3, 0],
                (_, 1) => [8, 5, 4],
                _ => [4, 4, 3],
            };
            // The cells and the total of the cages within it, of all that reach it, and of those mostly in it.
            let mut covers = [(CellSet::default(), 0); 3];
            let mut has_changed = area.set.meets(changed);
            for &(cage, total, is_changed) in open.iter().filter(|it| it.0.meets(area.set)) {
                let outside = cage - area.set;
                let is_mostly_in = most[2] > 0 && 2 * outside.len() < cage.len();
                for (cover, counts) in
                    covers
                        .iter_mut()
                        .zip([outside.is_empty(), true, is_mostly_in])
                {
                    if counts {
                        *cover = (cover.0 | cage, cover.1 + total);
                    }
                }
                has_changed |= is_changed;
            }
            let (blanks, total) = (
                area.set & board.blanks,
                area.houses.iter().map(|&it| left[it]).sum::<i64>(),
            );
            for (kind, (cover, covered)) in covers.into_iter().enumerate().filter(|_| has_changed) {
                let (innies, outies) = (blanks - cover, cover - blanks);
                let has = [!innies.is_empty(), !outies.is_empty()];
                if has != [kind != 1, kind != 0]
                    || cover.is_empty()
                    || (innies | outies).len() > most[kind]
                {
                    continue;
                }
                let sign = if kind == 1 { -1 } else { 1 };
                let terms = (innies.cells().map(|it| (it, sign)))
                    .chain(outies.cells().map(|it| (it, -sign)));
                let sum = Sum::constraint(terms, sign * (total - covered), &layout.peers);
                let mut clue = Clue::new(
                    Source::Area(index),
                    sum,
                    SAYS[usize::from(self.has_other_sums)][kind],
                );
                clue.numbers = [total, covered, sign * (total - covered)];
                clues.push(clue);
            }
        }
        clues
    }
}

/// Of innies, of outies and of their difference, with cages alone and with other sums.
const SAYS: [[&str; 3]; 2] = [
    [
        "the blank cells of {clue} add up to {n}, and those of the cages wholly inside to {m}, which leaves {k} for {cells}",
        "the blank cells of {clue} add up to {n}, and those of the cages that cover them to {m}, which leaves {k} for {cells} outside",
        "the blank cells of {clue} add up to {n}, and those of the cages mostly inside to {m}, which gives {terms}",
    ],
    [
        "the blank cells of {clue} add up to {n}, and those of the known sums wholly inside to {m}, which leaves {k} for {cells}",
        "the blank cells of {clue} add up to {n}, and those of the known sums that cover them to {m}, which leaves {k} for {cells} outside",
        "the blank cells of {clue} add up to {n}, and those of the known sums mostly inside to {m}, which gives {terms}",
    ],
];

impl Area {
    pub fn name(&self, layout: &Layout<'_>) -> String {
        let count = self.houses.len();
        let join = if count == 2 { "and" } else { "to" };
        match layout.house(self.houses[0]) {
            House::Row(first) if count > 1 => {
                format!("rows {} {join} {}", first + 1, first + count)
            }
            House::Column(first) if count > 1 => {
                format!("columns {} {join} {}", first + 1, first + count)
            }
            _ => words::list(
                self.houses
                    .iter()
                    .map(|&it| layout.house_name(layout.house(it))),
            ),
        }
    }
}
