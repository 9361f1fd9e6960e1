//! A position of a variant.

use std::sync::Arc;

use sudoku_core::{House, Problem, Rules, Shape, set_bits};

use super::cell_set::CellSet;
use super::layout::Layout;
use crate::any_board::AnyBoard;
use crate::scope::Scope;
use crate::{Board, Candidate, Technique, bits};

/// What a [`Board`] is to classic Sudoku, under the rules of a variant.
///
/// Its methods panic when given a cell or a digit outside its shape.
#[derive(Clone, Debug)]
pub struct VariantBoard<'a> {
    pub(super) problem: Problem<'a>,
    pub(super) layout: Arc<Layout<'a>>,
    digits: Vec<u8>,
    pub(super) blanks: CellSet,
    /// For each cell, its candidate set. A filled cell has none.
    candidates: Vec<u32>,
    /// For each cell its digit, or else those that the puzzle's marks and the digits of its peers
    /// leave: what a player knows without pencil marks.
    pub(super) evident: Vec<u32>,
    /// For each digit, the cells that have the candidate.
    with: [CellSet; Rules::MAX_SIDE],
    /// By house and digit, the places that have the candidate.
    places: Vec<u32>,
    /// For each house, the digits that have exactly one place.
    lone_digits: Vec<u32>,
    /// For each technique, the cells that have changed since it last found nothing, apart from `recent`.
    unsearched: [CellSet; Technique::ALL.len()],
    /// The cells whose candidates have changed, and those whose evident digits have.
    recent: [CellSet; 2],
}

impl<'a> VariantBoard<'a> {
    /// The givens, with the candidates that their peers and the pencil marks leave. A puzzle with no
    /// rules has none: it takes a [`Board`].
    pub fn new(problem: Problem<'a>) -> Option<VariantBoard<'a>> {
        let (layout, shape) = (Layout::new(problem.rules()?), problem.shape());
        let (all, cells) = (shape.all_digits(), CellSet::from_iter(0..shape.cells()));
        let mut board = VariantBoard {
            problem,
            digits: vec![0; shape.cells()],
            blanks: cells,
            candidates: vec![all; shape.cells()],
            evident: vec![all; shape.cells()],
            with: [cells; _],
            places: vec![all; layout.houses.len() * shape.side()],
            lone_digits: vec![0; layout.houses.len()],
            unsearched: [cells; _],
            recent: Default::default(),
            layout: Arc::new(layout),
        };
        let clues = problem.ignoring_rules();
        for (cell, &set) in clues.marks.iter().flat_map(|it| it.sets()).enumerate() {
            board.evident[cell] &= set;
            board.restrict(cell, set);
        }
        for (cell, &digit) in clues
            .givens
            .cells()
            .iter()
            .enumerate()
            .filter(|it| *it.1 != 0)
        {
            board.restrict(cell, bits::only(digit));
            board.place(Candidate { cell, digit });
        }
        Some(board)
    }

    /// One byte a cell, 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        &self.digits
    }

    /// The candidate set of a cell, in which bit `d - 1` stands for digit `d`. A filled cell has none.
    pub fn candidates(&self, cell: usize) -> u32 {
        self.candidates[cell]
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        self.blanks.is_empty()
    }

    /// Keeps only those candidates of a cell that are in the set, and says whether any went.
    pub fn restrict(&mut self, cell: usize, set: u32) -> bool {
        let (lost, side) = (self.candidates[cell] & !set, self.layout.shape.side());
        if lost == 0 {
            return false;
        }
        self.candidates[cell] ^= lost;
        self.recent[0].insert(cell);
        for index in set_bits(lost) {
            self.with[index].remove(cell);
            for &(house, place) in &self.layout.places[cell] {
                let left = &mut self.places[house * side + index];
                *left ^= 1 << place;
                let lone = &mut self.lone_digits[house];
                *lone = *lone & !(1 << index) | u32::from(left.is_power_of_two()) << index;
            }
        }
        true
    }

    /// Fills a cell, and strikes the digit from its peers. A digit that is not a candidate is ignored.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let only = bits::only(digit);
        if self.candidates[cell] & only == 0 {
            return;
        }
        self.restrict(cell, 0);
        (self.digits[cell], self.evident[cell]) = (digit, only);
        self.blanks.remove(cell);
        self.recent[1].insert(cell);
        for peer in (self.layout.peers[cell] & self.blanks).cells() {
            if self.evident[peer] & only != 0 {
                self.evident[peer] ^= only;
                self.recent[1].insert(peer);
                self.restrict(peer, !only);
            }
        }
    }

    /// A cell's digit, or else its candidates.
    #[inline]
    pub(super) fn possible(&self, cell: usize) -> u32 {
        self.candidates[cell] | 1 << self.digits[cell] >> 1
    }

    pub(super) fn with(&self, digit: u8) -> CellSet {
        self.with[usize::from(digit - 1)]
    }

    /// The cells that a technique has yet to look at. The easy ones read only the evident digits.
    pub(super) fn unsearched(&mut self, technique: Technique) -> &mut CellSet {
        let [candidates, evident] = std::mem::take(&mut self.recent);
        if !(candidates | evident).is_empty() {
            let (easy, others) = self
                .unsearched
                .split_at_mut(Technique::RuleWithCandidates as usize);
            easy.iter_mut().for_each(|it| *it |= evident);
            others.iter_mut().for_each(|it| *it |= candidates);
        }
        &mut self.unsearched[technique as usize]
    }
}

impl AnyBoard for VariantBoard<'_> {
    fn classic(&self) -> Option<&Board> {
        None
    }

    fn shape(&self) -> Shape {
        self.layout.shape
    }

    fn candidates_by_cell(&self) -> &[u32] {
        &self.candidates
    }

    fn place(&mut self, candidate: Candidate) {
        VariantBoard::place(self, candidate);
    }

    fn boxes(&self) -> usize {
        self.layout.houses.len() - 2 * self.shape().side()
    }

    fn for_each_house(&self, _: Scope, visit: impl FnMut(House)) {
        (0..self.layout.houses.len())
            .map(|it| self.layout.house(it))
            .for_each(visit);
    }

    fn cells_of(&self, house: House) -> &[u16] {
        &self.layout.houses[self.layout.number(house)].cells
    }

    fn blanks_in(&self, house: House) -> usize {
        (self.layout.houses[self.layout.number(house)].set & self.blanks).len()
    }

    fn lone_digits(&self, house: House) -> u32 {
        self.lone_digits[self.layout.number(house)]
    }

    fn houses_with(&self, cell: usize) -> impl Iterator<Item = House> {
        self.layout.places[cell]
            .iter()
            .map(|it| self.layout.house(it.0))
    }

    fn box_of(&self, cell: usize) -> House {
        let places = &self.layout.places[cell];
        self.layout.house(places.get(2).unwrap_or(&places[0]).0)
    }

    fn sees(&self, cell: usize, other: usize) -> bool {
        self.layout.peers[cell].has(other)
    }

    fn places(&self, house: House, digit: u8) -> u32 {
        self.places_by_digit(house)[usize::from(digit - 1)]
    }

    fn places_by_digit(&self, house: House) -> &[u32] {
        let side = self.shape().side();
        &self.places[self.layout.number(house) * side..][..side]
    }

    fn peers(&self, of: Candidate) -> impl Iterator<Item = Candidate> {
        let cells = (self.layout.peers[of.cell] & self.with(of.digit)).cells();
        cells.map(move |cell| Candidate { cell, ..of })
    }
}
