//! A position: the digits placed, and the candidates left.

use sudoku_core::{House, HouseTable, Puzzle, Shape, set_bits};

use crate::{Deduction, Technique, bits};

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
    table: HouseTable,
    digits: Vec<u8>,
    blanks: usize,
    /// For each cell, its candidate set. A filled cell has none.
    candidates: Vec<u32>,
    /// The same facts by house and digit: the places in the house that have the candidate. A cell's
    /// place in a house is its position among the house's cells, from 0.
    places: Vec<u32>,
}

impl Board {
    /// The givens, with every candidate that no given rules out.
    pub fn new(puzzle: Puzzle<'_>) -> Board {
        let shape = puzzle.shape();
        let mut board = Board {
            shape,
            table: HouseTable::new(shape),
            digits: puzzle.cells().to_vec(),
            blanks: shape.cells() - puzzle.givens(),
            candidates: vec![0; shape.cells()],
            places: vec![0; 3 * shape.cells()],
        };
        let cells = || puzzle.cells().iter().copied().enumerate();
        let mut given_in = [0; 3 * Shape::MAX_SIDE];
        for (cell, digit) in cells().filter(|&(_, digit)| digit != 0) {
            for house in board.table.houses(cell) {
                given_in[house] |= bits::only(digit);
            }
        }
        for (cell, _) in cells().filter(|&(_, digit)| digit == 0) {
            let [row, column, block] = board.table.houses(cell).map(|house| given_in[house]);
            for digit in bits::digits(shape.all_digits() & !(row | column | block)) {
                board.toggle(Candidate { cell, digit });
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
        for digit in bits::digits(self.candidates[cell] & !set) {
            self.toggle(Candidate { cell, digit });
        }
    }

    /// Fills a cell, and strikes the digit from its houses. A digit that is not a candidate is ignored.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        if self.candidates[cell] & bits::only(digit) == 0 {
            return;
        }
        self.restrict(cell, 0);
        self.digits[cell] = digit;
        self.blanks -= 1;
        for house in self.houses_of(cell) {
            for place in set_bits(self.places(house, digit)) {
                let cell = self.cell_at(house, place);
                self.toggle(Candidate { cell, digit });
            }
        }
    }

    /// The simplest use of the easiest technique that makes progress, if any does.
    pub fn next_deduction(&self) -> Option<Deduction> {
        Technique::ALL.iter().find_map(|technique| {
            let found = technique.find(self).into_iter();
            found.min_by_key(|deduction| deduction.cells().len())
        })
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

    /// Adds a candidate that is absent, or removes one that is present.
    #[inline]
    fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell] ^= bits::only(digit);
        let (houses, places) = (self.table.houses(cell), self.table.places(cell));
        for kind in 0..3 {
            let index = self.places_index(houses[kind], digit);
            self.places[index] ^= 1 << places[kind];
        }
    }

    fn places_index(&self, house: usize, digit: u8) -> usize {
        house * self.shape.side() + usize::from(digit - 1)
    }
}

/// What the techniques ask of a board.
impl Board {
    pub(crate) fn all_digits(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        bits::digits(self.shape.all_digits())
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

    pub(crate) fn box_of(&self, cell: usize) -> House {
        self.houses_of(cell)[2]
    }

    #[inline]
    pub(crate) fn cell_at(&self, house: House, place: usize) -> usize {
        self.table.cells(self.table.number(house))[place].into()
    }

    pub(crate) fn cells_at(
        &self,
        house: House,
        places: u32,
    ) -> impl Iterator<Item = usize> + Clone {
        set_bits(places).map(move |place| self.cell_at(house, place))
    }

    /// Whether these are two different cells with a house in common.
    #[inline]
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        self.table.sees(cell, other)
    }

    /// The places in a house that have a candidate.
    #[inline]
    pub(crate) fn places(&self, house: House, digit: u8) -> u32 {
        self.places[self.places_index(self.table.number(house), digit)]
    }

    /// The [`places`](Board::places) of each digit in turn.
    #[inline]
    pub(crate) fn places_by_digit(&self, house: House) -> &[u32] {
        &self.places[self.places_index(self.table.number(house), 1)..][..self.shape.side()]
    }

    /// The cells of a house that have a candidate.
    pub(crate) fn cells_with(
        &self,
        house: House,
        digit: u8,
    ) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(house, self.places(house, digit))
    }

    /// The candidates of a cell that are in a set.
    pub(crate) fn candidates_among(
        &self,
        cell: usize,
        set: u32,
    ) -> impl Iterator<Item = Candidate> + use<> {
        bits::digits(self.candidates[cell] & set).map(move |digit| Candidate { cell, digit })
    }

    /// The same digit in the cells that share a house with this one: each is false if this is true.
    /// A cell that shares two houses comes twice.
    pub(crate) fn peers(&self, of: Candidate) -> impl Iterator<Item = Candidate> {
        self.houses_of(of.cell)
            .into_iter()
            .flat_map(move |house| self.peers_in(house, of))
    }

    /// The [`peers`](Board::peers) that are the digit's only other place in a house: each is true if this is false.
    pub(crate) fn conjugates(&self, of: Candidate) -> impl Iterator<Item = Candidate> {
        self.houses_of(of.cell)
            .into_iter()
            .filter(move |&house| bits::is_pair(self.places(house, of.digit)))
            .flat_map(move |house| self.peers_in(house, of))
    }

    /// The candidates that are false when at least one of two cells holds the digit.
    pub(crate) fn common_peers(
        &self,
        [cell, other]: [usize; 2],
        digit: u8,
    ) -> impl Iterator<Item = Candidate> {
        self.peers(Candidate { cell, digit })
            .filter(move |peer| self.sees(peer.cell, other))
    }

    fn peers_in(&self, house: House, of: Candidate) -> impl Iterator<Item = Candidate> {
        self.cells_with(house, of.digit)
            .filter(move |&cell| cell != of.cell)
            .map(move |cell| Candidate { cell, ..of })
    }
}
