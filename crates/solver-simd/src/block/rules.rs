//! The rules of [`crate::rules`] on planes. They reach the same fixed point.

use super::marks::MarkPlanes;
use super::memory::{CellPlanes, TriadPlanes, take};
use crate::node::triad_bit;
use crate::vector::Plane;

/// The boxes of a diagonal share no line. Each sees what the diagonals before it found.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// For each box, the other two of its band, and the other two of its stack.
const NEIGHBOURS: [[[usize; 2]; 2]; 9] = {
    let (mut table, mut index) = ([[[0; 2]; 2]; 9], 0);
    while index < 9 {
        let band = index / 3 * 3;
        let in_band = [band + (index + 1) % 3, band + (index + 2) % 3];
        table[index] = [in_band, [(index + 3) % 9, (index + 6) % 9]];
        index += 1;
    }
    table
};

/// What a round found in each lane.
#[derive(Clone, Copy)]
pub struct RoundFindings<V> {
    /// No contradiction.
    pub alive: V,
    /// Not known to be at the fixed point.
    pub changed: V,
}

/// A block's planes, and what the rules work out from them.
pub struct Propagator<'a, V> {
    planes: &'a mut TriadPlanes<V>,
    marks: Option<&'a MarkPlanes<V>>,
    /// No digit is placed in the cell.
    open: &'a mut CellPlanes<V>,
    /// By box and digit: the digit has one place left, or none.
    placed: &'a mut [[V; 9]; 9],
    /// After a round with a summary: the cell has three candidates or more.
    crowded: &'a mut CellPlanes<V>,
    /// By digit and place, for the box being updated.
    candidates: &'a mut [[V; 9]; 9],
    /// By place, for the box being updated: the cell has two candidates or more.
    several: &'a mut [V; 9],
}

impl<'a, V: Plane> Propagator<'a, V> {
    #[inline(always)]
    pub fn new(
        planes: &'a mut TriadPlanes<V>,
        marks: Option<&'a MarkPlanes<V>>,
        open: &'a mut CellPlanes<V>,
        crowded: &'a mut CellPlanes<V>,
        mut scratch: &'a mut [u64],
    ) -> Self {
        let rules = Propagator {
            planes,
            marks,
            open,
            placed: take(&mut scratch),
            crowded,
            candidates: take(&mut scratch),
            several: take(&mut scratch),
        };
        for (index, placed) in rules.placed.iter_mut().enumerate() {
            let word = &rules.planes[index];
            for (digit, placed) in placed.iter_mut().enumerate() {
                *placed = at_most_one(array!(6, |triad| word[triad_bit(triad, digit)]));
            }
        }
        rules
    }

    /// Closes the cell of each placed digit, and opens the others.
    #[inline(always)]
    pub fn find_open_cells(&mut self) {
        for (index, word) in self.planes.iter().enumerate() {
            let mut closed = [V::splat_word(0); 9];
            for (digit, &placed) in self.placed[index].iter().enumerate() {
                for (place, closed) in closed.iter_mut().enumerate() {
                    let (row, column) =
                        (triad_bit(place / 3, digit), triad_bit(3 + place % 3, digit));
                    *closed = closed.or(V::intersection([placed, word[row], word[column]]));
                }
            }
            self.open[index] = array!(9, |place| closed[place].not());
        }
    }

    /// Updates every box. Without `SUMMARISE` it is faster, and its summary means nothing.
    #[inline(always)]
    pub fn round<const SUMMARISE: bool>(&mut self) -> RoundFindings<V> {
        let mut summary = RoundFindings {
            alive: V::splat_word(u64::MAX),
            changed: V::splat_word(0),
        };
        for index in BOX_ORDER {
            self.narrow_to_triads::<SUMMARISE>(index, &mut summary);
            self.close_cells::<SUMMARISE>(index, &mut summary);
            self.place_naked_singles(index, &mut summary);
        }
        summary
    }

    /// Applies [`three_each`](crate::rules::three_each) to every box.
    #[inline(always)]
    pub fn three_each(&mut self) -> RoundFindings<V> {
        let (mut dead, mut changed) = (V::splat_word(0), V::splat_word(0));
        let triads = self.planes.as_flattened_mut().as_chunks_mut::<9>().0;
        for parallel in triads.as_chunks_mut::<3>().0 {
            let movable = array!(9, |digit| V::majority(
                array!(3, |line| parallel[line][digit])
            ));
            // A full triad has no room for a movable digit. One that needs all its digits takes them.
            let [mut is_full, mut needs_all] = [[V::splat_word(0); 3]; 2];
            unrolled!(3, |line| {
                let held = parallel[line];
                let [may_three, may_four] = three_and_four(held);
                let [must_three, must_four] =
                    three_and_four(array!(9, |digit| held[digit].without(movable[digit])));
                dead = V::union([dead, may_three.not(), must_four]);
                is_full[line] = must_three.and(may_four);
                needs_all[line] = must_three.or(may_four).not();
                changed = V::union([changed, is_full[line], needs_all[line]]);
            });
            for digit in 0..9 {
                let needed = array!(3, |line| parallel[line][digit].and(needs_all[line]));
                for (line, held) in parallel.iter_mut().enumerate() {
                    let no_room = movable[digit].and(is_full[line]);
                    held[digit] = held[digit].without(V::union([
                        no_room,
                        needed[(line + 1) % 3],
                        needed[(line + 2) % 3],
                    ]));
                }
            }
        }
        RoundFindings {
            alive: dead.not(),
            changed,
        }
    }

    /// The lanes that have an open cell.
    #[inline(always)]
    pub fn unsolved(&self) -> V {
        let mut any = V::splat_word(0);
        for &open in self.open.as_flattened() {
            any = any.or(open);
        }
        any
    }

    /// Finds the box's candidates from the triads that the other boxes support.
    #[inline(always)]
    fn narrow_to_triads<const SUMMARISE: bool>(
        &mut self,
        index: usize,
        summary: &mut RoundFindings<V>,
    ) {
        let [in_band, in_stack] = NEIGHBOURS[index];
        let boxes =
            self.planes
                .get_disjoint_mut([index, in_band[0], in_band[1], in_stack[0], in_stack[1]]);
        let [own, a, b, c, d] = boxes.expect("a box has four neighbours");
        let (in_band, in_stack) = ([&*a, b], [&*c, d]);
        for digit in 0..9 {
            let allowed = array!(6, |triad| {
                let ([a, b], first) = if triad < 3 {
                    (in_band, 0)
                } else {
                    (in_stack, 3)
                };
                let next = triad_bit(first + (triad + 1) % 3, digit);
                let last = triad_bit(first + (triad + 2) % 3, digit);
                let shared_out = a[next].and(b[last]).or(a[last].and(b[next]));
                own[triad_bit(triad, digit)].and(shared_out)
            });
            if SUMMARISE {
                // No other box relied on a triad that had no support, so losing it is no change.
                for triad in 0..6 {
                    own[triad_bit(triad, digit)] = allowed[triad];
                }
            }
            // A closed cell keeps only the digit that is placed in it.
            let placed = self.placed[index][digit];
            let mut places = array!(9, |place| {
                let usable = self.open[index][place].or(placed);
                V::intersection([allowed[place / 3], allowed[3 + place % 3], usable])
            });
            if let Some(marks) = self.marks {
                places = array!(9, |place| places[place].without(marks[index][digit][place]));
            }
            let triads = triads_of(places);
            self.candidates[digit] = places;
            self.placed[index][digit] = at_most_one(triads);
            let has_place = V::union([triads[0], triads[1], triads[2]]);
            summary.alive = summary.alive.and(has_place);
        }
    }

    /// Closes the cell of each hidden single. Also counts each cell's candidates.
    #[inline(always)]
    fn close_cells<const SUMMARISE: bool>(&mut self, index: usize, summary: &mut RoundFindings<V>) {
        let mut taken = [V::splat_word(0); 9];
        for (places, &placed) in self.candidates.iter().zip(&self.placed[index]) {
            for place in 0..9 {
                taken[place] = taken[place].or(places[place].and(placed));
            }
        }
        for (place, &taken) in taken.iter().enumerate() {
            let digits = array!(9, |digit| self.candidates[digit][place]);
            let threes = digits.as_chunks::<3>().0;
            let one = array!(3, |group| V::union(threes[group]));
            let two = array!(3, |group| V::majority(threes[group]));
            let (two_in_group, in_two_groups) = (V::union(two), V::majority(one));
            let several = two_in_group.or(in_two_groups);
            let open = &mut self.open[index][place];
            if SUMMARISE {
                let taken_twice = several.without(*open);
                summary.alive = summary.alive.and(V::union(one)).without(taken_twice);
                summary.changed = summary.changed.or(taken.and(several));
                let three = array!(3, |group| V::intersection(threes[group]));
                let two_and_one = two_in_group.and(in_two_groups);
                self.crowded[index][place] =
                    V::union([V::union(three), V::intersection(one), two_and_one]);
            }
            *open = open.without(taken);
            self.several[place] = several;
        }
    }

    /// Stores the box's new triads, less each digit that is alone in a cell of a parallel triad.
    #[inline(always)]
    fn place_naked_singles(&mut self, index: usize, summary: &mut RoundFindings<V>) {
        for digit in 0..9 {
            let (places, placed) = (self.candidates[digit], self.placed[index][digit]);
            let open = &self.open[index];
            // Striking the cells just closed is not needed yet, but saves a seventh of the steps.
            let narrowed = triads_of(array!(9, |place| places[place].and(open[place].or(placed))));
            let alone = triads_of(array!(9, |place| places[place].without(self.several[place])));
            for triad in 0..6 {
                let first = triad / 3 * 3;
                let elsewhere = alone[first + (triad + 1) % 3].or(alone[first + (triad + 2) % 3]);
                let kept = narrowed[triad].without(elsewhere);
                let stored = &mut self.planes[index][triad_bit(triad, digit)];
                summary.changed = summary.changed.or(stored.xor(kept));
                *stored = kept;
            }
        }
    }
}

/// How many of three planes have each lane, lowest bit first.
#[inline(always)]
pub fn count<V: Plane>([a, b, c]: [V; 3]) -> [V; 2] {
    [a.xor(b).xor(c), V::majority([a, b, c])]
}

/// The lanes that three or more of nine planes have, and those that four or more have.
#[inline(always)]
pub fn three_and_four<V: Plane>(planes: [V; 9]) -> [V; 2] {
    let [a, b, c] = array!(3, |group| count(planes.as_chunks().0[group]));
    let ([one, two], carries) = (count([a[0], b[0], c[0]]), [a[1], b[1], c[1]]);
    let (any, several) = (V::union(carries), V::majority(carries));
    let four = several.or(any.and(two));
    [four.or(one.and(any.or(two))), four]
}

/// Which mini-rows, and then which mini-columns, have one of these places.
#[inline(always)]
pub fn triads_of<V: Plane>(places: [V; 9]) -> [V; 6] {
    array!(6, |triad| V::union(in_triad(&places, triad)))
}

/// The three places of a triad.
#[inline(always)]
pub fn in_triad<V: Plane>(places: &[V; 9], triad: usize) -> [V; 3] {
    array!(3, |k| places[if triad < 3 {
        3 * triad + k
    } else {
        triad - 3 + 3 * k
    }])
}

/// Whether these triads leave a digit at most one place: one mini-row and one mini-column.
#[inline(always)]
fn at_most_one<V: Plane>([a, b, c, d, e, f]: [V; 6]) -> V {
    V::majority([a, b, c]).or(V::majority([d, e, f])).not()
}
