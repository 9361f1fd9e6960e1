//! Unique rectangles and loops.
//!
//! Take a loop of cells that all have the candidates A and B, with two cells in each house that it
//! touches. If they all held A or B, the two digits could be swapped, and the puzzle would have two
//! solutions. So one of the cells holds one of its other candidates, which are called *extras*.

use super::found::Found;
use super::{Score, Technique};
use crate::bitboard::{self, Bitboard, Cells, HOUSES, HOUSES_OF, PEERS};
use crate::bitboard::{cells, common_houses, common_peers, only, subsets};
use crate::words::Words;
use crate::{Candidate, bits};

/// The use with the lowest score, then the lowest type.
pub fn find(grid: &Bitboard) -> Option<Found> {
    let mut finder = LoopFinder {
        grid,
        pair: 0,
        holders: 0,
        usable: 0,
        loops: Vec::new(),
    };
    for start in cells(grid.pairs()) {
        finder.pair = grid.at(start);
        finder.holders = bits::digits(finder.pair).fold(Cells::MAX, |set, it| set & grid.with(it));
        if has_partners(start, finder.holders) {
            finder.usable = with_partners(finder.holders);
            finder.extend(start, PartialLoop::default(), None);
        }
    }
    let mut uses = Vec::new();
    for found in finder.loops {
        found.add_uses(grid, &mut uses);
    }
    Some(uses.into_iter().min_by_key(LoopStep::rank)?.into_found())
}

/// A cell of a loop has another in each of its houses.
fn has_partners(cell: usize, set: Cells) -> bool {
    let others = set & PEERS[cell];
    (HOUSES_OF[cell].iter()).fold(true, |all, &house| {
        all & (others & HOUSES[usize::from(house)] != 0)
    })
}

fn with_partners(set: Cells) -> Cells {
    bitboard::set_of(cells(set).filter(|&cell| has_partners(cell, set)))
}

/// A depth-first search for the loops through a cell with two candidates.
struct LoopFinder<'a> {
    grid: &'a Bitboard,
    /// The candidate set of A and B.
    pair: u32,
    /// The cells that have both, and those of them that may be in a loop.
    holders: Cells,
    usable: Cells,
    loops: Vec<Loop>,
}

#[derive(Clone, Copy, Default)]
struct PartialLoop {
    cells: Cells,
    /// The houses of every second cell: of those in step with the next cell, and of the others.
    houses: [u32; 2],
    cells_with_extras: u32,
    extras: u32,
}

impl LoopFinder<'_> {
    /// Adds a cell, which was reached through the house `from`, and tries each way on.
    fn extend(&mut self, cell: usize, mut path: PartialLoop, from: Option<u8>) {
        let houses: u32 = HOUSES_OF[cell].iter().map(|house| 1 << house).sum();
        if path.houses[0] & houses != 0 || self.usable & only(cell) == 0 {
            return;
        }
        path.houses = [path.houses[1], path.houses[0] | houses];
        path.cells |= only(cell);
        path.cells_with_extras += u32::from(self.grid.at(cell) != self.pair);
        if path.houses[0] == path.houses[1] {
            let found = Loop {
                cells: path.cells,
                pair: self.pair,
            };
            if !self.loops.contains(&found) {
                self.loops.push(found);
            }
            return;
        }
        for house in HOUSES_OF[cell]
            .into_iter()
            .filter(|&house| Some(house) != from)
        {
            for next in cells(self.holders & HOUSES[usize::from(house)] & !path.cells) {
                // The reference counts the extras of cells that it only looked at, and so misses
                // some loops. Its ratings depend on that.
                path.extras |= self.grid.at(next) & !self.pair;
                let is_plain = self.grid.at(next) == self.pair;
                if is_plain || path.cells_with_extras < 2 || path.extras.is_power_of_two() {
                    self.extend(next, path, Some(house));
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Loop {
    cells: Cells,
    pair: u32,
}

/// What follows from one of the cells holding an extra. These are the types 1 to 4 of the literature.
#[derive(Clone, Copy)]
enum Conclusion {
    /// Only one cell has extras, so it loses A and B.
    One,
    /// All the extras are one digit, which the cells that see them all lose.
    Two,
    /// Two cells of a house have extras, and count as one cell of a naked subset.
    Naked(Subset),
    /// The same two cells count as one place of a hidden subset that includes A and B.
    Hidden(Subset),
    /// Two cells with extras are the only places in a house for A, so they lose B.
    Four { house: usize, digit: u8 },
}

#[derive(Clone, Copy)]
struct Subset {
    house: usize,
    /// Its cells outside the loop.
    others: Cells,
    digits: u32,
}

struct LoopStep {
    of: Loop,
    kind: Conclusion,
    with_extras: Cells,
    extras: u32,
    eliminations: Vec<Candidate>,
}

impl Loop {
    fn add_uses(self, grid: &Bitboard, uses: &mut Vec<LoopStep>) {
        let with_extras = self.cells & !grid.pairs();
        let extras = grid.union(with_extras) & !self.pair;
        let mut add = |kind, within: Cells, digits: u32| {
            let eliminations: Vec<Candidate> = grid.candidates(within, digits).collect();
            if !eliminations.is_empty() {
                uses.push(LoopStep {
                    of: self,
                    kind,
                    with_extras,
                    extras,
                    eliminations,
                });
            }
        };
        if with_extras.count_ones() == 1 {
            return add(Conclusion::One, with_extras, self.pair);
        }
        if extras.is_power_of_two() {
            add(Conclusion::Two, common_peers(with_extras), extras);
        }
        if with_extras.count_ones() != 2 {
            return;
        }
        let (blanks, least) = (grid.cells_with_at_least()[0], extras.count_ones());
        let in_both = cells(with_extras).fold(extras, |set, cell| set & grid.at(cell));
        for size in (least..=4).filter(|_| least > 1) {
            for house in common_houses(with_extras) {
                let rest = HOUSES[house] & blanks & !with_extras;
                let open = rest.count_ones() + 2;
                let subset = |others, digits| Subset {
                    house,
                    others,
                    digits,
                };
                for others in subsets(rest, size - 1).filter(|_| open >= 2 * size) {
                    let digits = grid.union(others) | in_both;
                    if digits.count_ones() == size && extras & !digits == 0 {
                        add(
                            Conclusion::Naked(subset(others, digits)),
                            rest & !others,
                            digits,
                        );
                    }
                }
                let spare = grid.union(rest) & !extras & !self.pair;
                for chosen in subsets(spare.into(), size - 2).filter(|_| open > 2 * size) {
                    let digits = chosen as u32 | self.pair;
                    let others = bits::digits(digits).fold(0, |set, it| set | grid.with(it)) & rest;
                    if others.count_ones() == size - 1 {
                        add(Conclusion::Hidden(subset(others, digits)), others, !digits);
                    }
                }
            }
        }
        let confined = bits::digits(self.pair).find_map(|digit| {
            let is_confined = |&house: &usize| grid.with(digit) & HOUSES[house] == with_extras;
            Some((common_houses(with_extras).find(is_confined)?, digit))
        });
        if let Some((house, digit)) = confined {
            add(
                Conclusion::Four { house, digit },
                with_extras,
                self.pair ^ bits::only(digit),
            );
        }
    }
}

impl LoopStep {
    /// The tenths that a subset adds.
    fn supplement(&self) -> u8 {
        match self.kind {
            Conclusion::Naked(subset) => subset.others.count_ones() as u8,
            Conclusion::Hidden(subset) => subset.others.count_ones() as u8 - 1,
            _ => 0,
        }
    }

    fn score(&self) -> Score {
        let base = match self.of.cells.count_ones() {
            4 => 45,
            6 => 46,
            8 => 47,
            _ => 50,
        };
        Score(base + self.supplement())
    }

    fn rank(&self) -> (Score, bool, u8) {
        // The reference compares floating-point numbers, in which 4.6 + 0.1 is less than 4.7.
        let is_rounded_down = self.of.cells.count_ones() == 6 && self.supplement() % 2 == 1;
        let kind = match self.kind {
            Conclusion::One => 1,
            Conclusion::Two => 2,
            Conclusion::Naked(_) | Conclusion::Hidden(_) => 3,
            Conclusion::Four { .. } => 4,
        };
        (self.score(), !is_rounded_down, kind)
    }

    fn into_found(mut self) -> Found {
        let technique = match self.of.cells.count_ones() {
            4 => Technique::UniqueRectangle,
            _ => Technique::UniqueLoop,
        };
        let eliminations = std::mem::take(&mut self.eliminations);
        let house = bitboard::box_of(bitboard::lowest(self.of.cells));
        let (rated, cells) = ((technique, self.score()), cells(self.of.cells));
        Found::pattern(rated, house, cells, move |words| self.explain(words)).removing(eliminations)
    }

    fn explain(&self, words: &Words<'_>) -> String {
        let (pair, extras) = (words.digit_set(self.of.pair), words.either(self.extras));
        let these = words.cell_set(self.with_extras);
        let conclusion = match self.kind {
            Conclusion::One => format!("So {these} is {extras}."),
            Conclusion::Two => {
                format!("So one of {these} is {extras}, and no cell that sees them all is.")
            }
            Conclusion::Naked(subset) => format!(
                "So one of {these} is {extras}. With {} that uses up {}, which go nowhere else in {}.",
                words.cell_set(subset.others),
                words.digit_set(subset.digits),
                bitboard::house(subset.house)
            ),
            Conclusion::Hidden(subset) => format!(
                "So one of {these} is {extras}. In {}, {} then need the other one and {}, which hold nothing else.",
                bitboard::house(subset.house),
                words.digit_set(subset.digits),
                words.cell_set(subset.others)
            ),
            Conclusion::Four { house, digit } => format!(
                "One of {these} is {}, which has no other place in {}, so neither is {}.",
                words.digit(digit),
                bitboard::house(house),
                words.digit_set(self.of.pair ^ bits::only(digit))
            ),
        };
        format!(
            "This assumes that the puzzle has one solution. If {} held only {pair}, the two digits \
             could be swapped there, to give a second. {conclusion}",
            words.cell_set(self.of.cells)
        )
    }
}
