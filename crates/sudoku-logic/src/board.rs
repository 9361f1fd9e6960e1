//! A position: the digits placed, and the candidates left.

use std::sync::OnceLock;

use sudoku_core::{Clues, House, HouseTable, Puzzle, Shape, set_bits};

use crate::any_board::AnyBoard;
use crate::scope::Scope;
use crate::{Deduction, bits};

/// How many searches keep track of what they have yet to look at.
pub(crate) const SEARCHES: usize = 19;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    /// The cell, from 0 in row-major order.
    pub cell: usize,
    /// The digit, from 1.
    pub digit: u8,
}

/// A position: the digits placed, and the candidates left in the blank cells.
///
/// Its methods panic when given a cell or a digit outside its shape.
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    table: &'static HouseTable,
    digits: Vec<u8>,
    blanks: usize,
    /// For each cell, its candidate set. A filled cell has none.
    candidates: Vec<u32>,
    /// The same facts by house and digit: the places in the house that have the candidate. A cell's
    /// place in a house is its position among the house's cells, from 0.
    places: Vec<u32>,
    /// For each house, the digits that have exactly one place.
    lone_digits: [u32; 3 * Shape::MAX_SIDE],
    blanks_in: [u8; 3 * Shape::MAX_SIDE],
    /// For each search, what has changed since it last found nothing, apart from `recent`.
    unsearched: [Scope; SEARCHES],
    recent: Scope,
}

/// A shape's table, which is built once: that takes as long as grading an easy puzzle.
pub(crate) fn house_table(shape: Shape) -> &'static HouseTable {
    const SIZES: usize = Shape::MAX_SIDE / 2 + 1;
    static TABLES: [[OnceLock<HouseTable>; SIZES]; SIZES] =
        [const { [const { OnceLock::new() }; SIZES] }; SIZES];
    TABLES[shape.box_rows()][shape.box_columns()].get_or_init(|| HouseTable::new(shape))
}

/// The givens, with the candidates that they and the pencil marks allow.
impl From<Clues<'_>> for Board {
    fn from(clues: Clues<'_>) -> Board {
        let mut board = Board::new(clues.givens);
        for (cell, &set) in clues.marks.iter().flat_map(|it| it.sets()).enumerate() {
            board.restrict(cell, set);
        }
        board
    }
}

impl Board {
    /// The givens, with every candidate that no given rules out.
    pub fn new(puzzle: Puzzle<'_>) -> Board {
        Board::within(puzzle, |_| puzzle.shape().all_digits())
    }

    /// Like `new`, with no candidate outside the set that `marks` gives for its cell.
    pub(crate) fn within(puzzle: Puzzle<'_>, marks: impl Fn(usize) -> u32) -> Board {
        let (shape, table) = (puzzle.shape(), house_table(puzzle.shape()));
        let mut board = Board {
            shape,
            table,
            digits: puzzle.cells().to_vec(),
            blanks: shape.cells() - puzzle.givens(),
            candidates: vec![0; shape.cells()],
            places: vec![0; 3 * shape.cells()],
            lone_digits: [0; _],
            blanks_in: [0; _],
            unsearched: [Scope::all(shape); _],
            recent: Scope::default(),
        };
        let mut given_in = [0; 3 * Shape::MAX_SIDE];
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            for house in table.houses(cell) {
                given_in[house] |= 1 << digit >> 1;
                board.blanks_in[house] += u8::from(digit == 0);
            }
        }
        let mut repeated = [0; 3 * Shape::MAX_SIDE];
        for cell in (0..shape.cells()).filter(|&cell| puzzle.cells()[cell] == 0) {
            let (houses, places) = (table.houses(cell), table.places(cell));
            let set = (houses.iter()).fold(marks(cell), |set, &house| set & !given_in[house]);
            board.candidates[cell] = set;
            for house in houses {
                repeated[house] |= board.lone_digits[house] & set;
                board.lone_digits[house] = (board.lone_digits[house] | set) & !repeated[house];
            }
            for index in set_bits(set) {
                for kind in 0..3 {
                    board.places[houses[kind] * shape.side() + index] |= 1 << places[kind];
                }
            }
        }
        board
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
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
        self.blanks == 0
    }

    /// Keeps only those candidates of a cell that are in the set, as pencil marks do.
    pub fn restrict(&mut self, cell: usize, set: u32) {
        self.toggle(cell, self.candidates[cell] & !set);
    }

    /// Fills a cell, and strikes the digit from its houses. A digit that is not a candidate is ignored.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        if self.candidates[cell] & bits::only(digit) == 0 {
            return;
        }
        self.restrict(cell, 0);
        self.digits[cell] = digit;
        self.blanks -= 1;
        for house in self.table.houses(cell) {
            self.blanks_in[house] -= 1;
            let cells = self.table.cells(house);
            for place in set_bits(self.places[self.places_index(house, digit)]) {
                self.toggle(cells[place].into(), bits::only(digit));
            }
        }
    }

    /// Makes the move of a deduction.
    pub fn apply(&mut self, deduction: &Deduction) {
        if let Some(placement) = deduction.placement() {
            self.place(placement);
        }
        for &Candidate { cell, digit } in deduction.eliminations() {
            self.restrict(cell, !bits::only(digit));
        }
    }

    /// Adds to a cell those candidates of a set that it lacks, and removes those that it has.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: usize, set: u32) {
        if set == 0 {
            return;
        }
        let side = self.shape.side();
        let (houses, places) = (self.table.houses(cell), self.table.places(cell));
        self.candidates[cell] ^= set;
        self.recent.digits |= set;
        for (kind, house) in houses.into_iter().enumerate() {
            self.recent.houses[kind] |= 1 << (house - kind * side);
        }
        for index in set_bits(set) {
            for kind in 0..3 {
                let left = &mut self.places[houses[kind] * side + index];
                *left ^= 1 << places[kind];
                let lone = &mut self.lone_digits[houses[kind]];
                *lone = *lone & !(1 << index) | u32::from(left.is_power_of_two()) << index;
            }
        }
    }

    /// What has changed since the search with this number was last [finished](Board::finish).
    #[inline]
    pub(crate) fn unsearched(&self, search: usize) -> Scope {
        let mut scope = self.unsearched[search];
        scope.add(self.recent);
        scope
    }

    /// Records that a search has nothing more to find on the board as it stands.
    #[inline]
    pub(crate) fn finish(&mut self, search: usize) {
        if self.recent.digits != 0 {
            let recent = std::mem::take(&mut self.recent);
            self.unsearched
                .iter_mut()
                .for_each(|scope| scope.add(recent));
        }
        self.unsearched[search] = Scope::default();
    }

    /// Like `finish`, for a search that goes digit by digit and must still look at these digits.
    pub(crate) fn finish_but(&mut self, search: usize, digits: u32) {
        let digits = digits & self.unsearched(search).digits;
        self.finish(search);
        self.unsearched[search].digits = digits;
    }

    fn places_index(&self, house: usize, digit: u8) -> usize {
        house * self.shape.side() + usize::from(digit - 1)
    }
}

/// What only the classic searches ask, as each cell has just three houses.
impl Board {
    /// A house's number: the rows come first, then the columns, then the boxes.
    #[inline]
    pub(crate) fn number_of(&self, house: House) -> usize {
        self.table.number(house)
    }

    /// Visits the number of each of a cell's houses, and the cell's place in it.
    #[inline]
    pub(crate) fn for_each_place(&self, cell: usize, mut visit: impl FnMut(usize, usize)) {
        let (houses, places) = (self.table.houses(cell), self.table.places(cell));
        (0..3).for_each(|kind| visit(houses[kind], places[kind]));
    }

    #[inline]
    pub(crate) fn houses_of(&self, cell: usize) -> [House; 3] {
        let ([row, column, block], side) = (self.table.houses(cell), self.shape.side());
        [
            House::Row(row),
            House::Column(column - side),
            House::Box(block - 2 * side),
        ]
    }
}

impl AnyBoard for Board {
    #[inline]
    fn classic(&self) -> Option<&Board> {
        Some(self)
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    fn candidates_by_cell(&self) -> &[u32] {
        &self.candidates
    }

    #[inline]
    fn place(&mut self, candidate: Candidate) {
        Board::place(self, candidate);
    }

    #[inline]
    fn boxes(&self) -> usize {
        self.shape.side()
    }

    #[inline]
    fn for_each_house(&self, scope: Scope, visit: impl FnMut(House)) {
        scope.for_each_house(visit);
    }

    #[inline]
    fn cells_of(&self, house: House) -> &[u16] {
        self.table.cells(self.table.number(house))
    }

    #[inline]
    fn blanks_in(&self, house: House) -> usize {
        self.blanks_in[self.table.number(house)].into()
    }

    #[inline]
    fn lone_digits(&self, house: House) -> u32 {
        self.lone_digits[self.table.number(house)]
    }

    #[inline]
    fn houses_with(&self, cell: usize) -> impl Iterator<Item = House> {
        self.houses_of(cell).into_iter()
    }

    fn box_of(&self, cell: usize) -> House {
        self.houses_of(cell)[2]
    }

    #[inline]
    fn sees(&self, cell: usize, other: usize) -> bool {
        self.table.sees(cell, other)
    }

    #[inline]
    fn places(&self, house: House, digit: u8) -> u32 {
        self.places[self.places_index(self.table.number(house), digit)]
    }

    #[inline]
    fn places_by_digit(&self, house: House) -> &[u32] {
        &self.places[self.places_index(self.table.number(house), 1)..][..self.shape.side()]
    }

    fn peers(&self, of: Candidate) -> impl Iterator<Item = Candidate> {
        (self.houses_with(of.cell)).flat_map(move |house| self.peers_in(house, of))
    }
}
