//! What the classic techniques ask of a board, so that they serve variants too.

use sudoku_core::{House, Shape, set_bits};

use crate::scope::Scope;
use crate::{Board, Candidate, bits};

/// Candidates in houses, and cells that see each other.
///
/// A house holds every digit once. Each that is neither a row nor a column is a `House::Box` here,
/// be it a jigsaw's region, a diagonal or a window.
pub trait AnyBoard {
    /// The board, if it has the classic houses, for which some searches have a faster way.
    fn classic(&self) -> Option<&Board>;

    fn shape(&self) -> Shape;

    /// The candidate set of each cell in turn. A filled cell has none.
    fn candidates_by_cell(&self) -> &[u32];

    fn place(&mut self, candidate: Candidate);

    /// How many houses are neither rows nor columns.
    fn boxes(&self) -> usize;

    /// Visits at least the houses of a scope.
    fn for_each_house(&self, scope: Scope, visit: impl FnMut(House));

    /// The cells of a house, ascending.
    fn cells_of(&self, house: House) -> &[u16];

    fn blanks_in(&self, house: House) -> usize;

    /// The digits that have exactly one place in a house.
    fn lone_digits(&self, house: House) -> u32;

    fn houses_with(&self, cell: usize) -> impl Iterator<Item = House>;

    /// The house to look in for a cell.
    fn box_of(&self, cell: usize) -> House;

    /// Whether these are two cells that must differ.
    fn sees(&self, cell: usize, other: usize) -> bool;

    /// The places in a house that have a candidate.
    fn places(&self, house: House, digit: u8) -> u32;

    /// The [`places`](AnyBoard::places) of each digit in turn.
    fn places_by_digit(&self, house: House) -> &[u32];

    /// The same digit in the cells that see this one: each is false if this is true. Some may come twice.
    fn peers(&self, of: Candidate) -> impl Iterator<Item = Candidate>;

    #[inline]
    fn candidates(&self, cell: usize) -> u32 {
        self.candidates_by_cell()[cell]
    }

    #[inline]
    fn is_in(&self, cell: usize, house: House) -> bool {
        self.houses_with(cell).any(|it| it == house)
    }

    #[inline]
    fn cell_at(&self, house: House, place: usize) -> usize {
        self.cells_of(house)[place].into()
    }

    fn cells_at(&self, house: House, places: u32) -> impl Iterator<Item = usize> + Clone {
        set_bits(places).map(move |place| self.cell_at(house, place))
    }

    /// The cells of a house that have a candidate.
    fn cells_with(&self, house: House, digit: u8) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(house, self.places(house, digit))
    }

    /// The candidates of a cell that are in a set.
    fn candidates_among(&self, cell: usize, set: u32) -> impl Iterator<Item = Candidate> {
        bits::digits(self.candidates(cell) & set).map(move |digit| Candidate { cell, digit })
    }

    /// The [`peers`](AnyBoard::peers) that are the digit's only other place in a house: each is true if this is false.
    fn conjugates(&self, of: Candidate) -> impl Iterator<Item = Candidate> {
        self.houses_with(of.cell)
            .filter(move |&house| bits::is_pair(self.places(house, of.digit)))
            .flat_map(move |house| self.peers_in(house, of))
    }

    /// The candidates that are false when at least one of two cells holds the digit.
    fn common_peers(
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
