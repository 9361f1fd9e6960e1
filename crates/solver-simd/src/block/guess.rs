//! The guess that a node carries, on planes. One step writes it, and a later step makes it.

use super::marks::MarkPlanes;
use super::memory::{NodePlanes, TriadPlanes, triads};
use crate::node::{GUESS_BYTE, GUESS_DIGITS, GUESS_LINES, TAKES_FIRST, TAKES_LAST, triad_bit};
use crate::vector::Plane;

/// A cell in each lane. Each group of three planes has the lane in one of them.
#[derive(Clone, Copy)]
pub struct CellChoice<V> {
    /// The three bands, and then the three stacks.
    pub boxes: [V; 6],
    /// The triads of the box.
    pub triads: [V; 6],
}

impl<V: Plane> CellChoice<V> {
    #[inline(always)]
    fn in_box(&self, index: usize) -> V {
        self.boxes[index / 3].and(self.boxes[3 + index % 3])
    }
}

/// The planes of a node's guess.
#[inline(always)]
fn fields<V>(planes: &mut NodePlanes<V>) -> &mut [V] {
    &mut planes[8 * GUESS_BYTE..]
}

/// Leaves every node with no guess to make.
#[inline(always)]
pub fn clear<V: Plane>(planes: &mut NodePlanes<V>) {
    fields(planes)[TAKES_FIRST] = V::splat_word(0);
    fields(planes)[TAKES_LAST] = V::splat_word(0);
}

/// Gives each `stuck` node its guess in the chosen cell. `conjugates` is by box and digit.
/// Returns the lanes whose guess has over two ways.
#[inline(always)]
pub fn write<V: Plane>(
    planes: &mut NodePlanes<V>,
    marks: Option<&MarkPlanes<V>>,
    stuck: V,
    cell: CellChoice<V>,
    conjugates: &[[V; 9]; 9],
) -> V {
    let digits = candidates(triads(planes), marks, &cell);
    let mut movable = [V::splat_word(0); 9];
    for (index, conjugates) in conjugates.iter().enumerate() {
        let in_box = cell.in_box(index);
        movable = array!(9, |digit| movable[digit].or(conjugates[digit].and(in_box)));
    }
    let [mut one, mut two, mut three, mut has_conjugate] = [V::splat_word(0); 4];
    for (movable, &has) in movable.iter_mut().zip(&digits) {
        (one, two, three) = (one.or(has), two.or(one.and(has)), three.or(two.and(has)));
        *movable = movable.and(has).without(has_conjugate);
        has_conjugate = has_conjugate.or(*movable);
    }
    let moves = three.and(has_conjugate);
    let fields = fields(planes);
    for digit in 0..9 {
        fields[GUESS_DIGITS + digit] = digits[digit].without(moves.without(movable[digit]));
    }
    fields[TAKES_FIRST] = stuck;
    for (group, lines) in [cell.triads, cell.boxes]
        .as_flattened()
        .as_chunks::<3>()
        .0
        .iter()
        .enumerate()
    {
        fields[GUESS_LINES + 2 * group..][..2].copy_from_slice(&lines[1..]);
    }
    stuck.and(three).without(has_conjugate)
}

/// The candidates of the chosen cell.
#[inline(always)]
fn candidates<V: Plane>(
    planes: &TriadPlanes<V>,
    marks: Option<&MarkPlanes<V>>,
    cell: &CellChoice<V>,
) -> [V; 9] {
    let mut in_triad = [[V::splat_word(0); 9]; 2];
    for (direction, held) in in_triad.iter_mut().enumerate() {
        for (index, word) in planes.iter().enumerate() {
            for triad in 3 * direction..3 * direction + 3 {
                let is_chosen = cell.in_box(index).and(cell.triads[triad]);
                *held = array!(9, |digit| held[digit]
                    .or(word[triad_bit(triad, digit)].and(is_chosen)));
            }
        }
    }
    let mut digits = array!(9, |digit| in_triad[0][digit].and(in_triad[1][digit]));
    for (index, marks) in marks.into_iter().flatten().enumerate() {
        let in_box = cell.in_box(index);
        let is_chosen = array!(9, |place| {
            V::intersection([in_box, cell.triads[place / 3], cell.triads[3 + place % 3]])
        });
        for (digit, struck) in digits.iter_mut().zip(marks) {
            for (&struck, &is_chosen) in struck.iter().zip(&is_chosen) {
                *digit = digit.without(struck.and(is_chosen));
            }
        }
    }
    digits
}

/// Does what [`Node::make_guess`](crate::node::Node::make_guess) does, in every lane. The
/// `resumed` lanes take their last way, whatever their nodes say.
#[inline(always)]
pub fn make<V: Plane>(planes: &mut NodePlanes<V>, resumed: V) {
    let fields = fields(planes);
    let takes_first = fields[TAKES_FIRST].without(resumed);
    let takes_last = fields[TAKES_LAST].or(resumed);
    let mut digits = array!(9, |digit| fields[GUESS_DIGITS + digit]);
    let [mut one, mut two] = [V::splat_word(0); 2];
    let mut taken = digits;
    for (taken, &has) in taken.iter_mut().zip(&digits) {
        *taken = has.and(takes_first.without(one).or(takes_last.and(one)));
        (one, two) = (one.or(has), two.or(one.and(has)));
    }
    let moves = takes_last.without(two);
    digits = array!(9, |digit| taken[digit].or(digits[digit].and(moves)));
    let [own, boxes]: [[V; 6]; 2] = bytemuck::cast(array!(4, |group| {
        let [second, third] = array!(2, |line| fields[GUESS_LINES + 2 * group + line]);
        [second.or(third).not(), second, third]
    }));
    let cell = CellChoice { boxes, triads: own };
    for (index, word) in triads(planes).iter_mut().enumerate() {
        for (triad, held) in word.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let is_struck = cell.in_box(index).without(own[triad].xor(moves));
            *held = array!(9, |digit| held[digit].without(digits[digit].and(is_struck)));
        }
    }
}
