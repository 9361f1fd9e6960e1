//! The candidates of a 9x9 grid as sets of cells, so that a chain finds all that a cell sees at once.

use sudoku_core::{House, Shape};

use crate::any_board::AnyBoard;
use crate::{Board, Candidate, bits};

/// A bit for each cell of a 9x9 grid.
pub type Cells = u128;

/// Every cell.
pub const ALL: Cells = (1 << 81) - 1;

const SHAPE: Shape = Shape::CLASSIC;

/// Each cell's box, row and column, in that order, numbered as in `HouseTable`. Unlike that table,
/// these have a fixed size, which saves the chains a bounds check at every link.
pub static HOUSES_OF: [[u8; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        let (row, column) = (SHAPE.row_of(cell), SHAPE.column_of(cell));
        houses[cell] = [18 + SHAPE.box_of(cell) as u8, row as u8, 9 + column as u8];
        cell += 1;
    }
    houses
};

/// The cells of each house.
pub static HOUSES: [Cells; 27] = {
    let (mut houses, mut index) = ([0; 27], 0);
    while index < 81 * 3 {
        houses[HOUSES_OF[index / 3][index % 3] as usize] |= 1 << (index / 3);
        index += 1;
    }
    houses
};

/// The other cells of each cell's houses.
pub static PEERS: [Cells; 81] = {
    let (mut peers, mut index) = ([0; 81], 0);
    while index < 81 * 3 {
        peers[index / 3] |= HOUSES[HOUSES_OF[index / 3][index % 3] as usize] ^ (1 << (index / 3));
        index += 1;
    }
    peers
};

/// The set of one cell. Loading it is faster than shifting 128 bits.
#[inline]
pub fn only(cell: usize) -> Cells {
    static ONLY: [Cells; 128] = {
        let (mut sets, mut cell) = ([0; 128], 0);
        while cell < 128 {
            sets[cell] = 1 << cell;
            cell += 1;
        }
        sets
    };
    ONLY[cell % 128]
}

/// The cells of a set, ascending.
#[inline]
pub fn cells(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The first cell of a set that is not empty.
#[inline]
pub fn lowest(set: Cells) -> usize {
    set.trailing_zeros() as usize
}

/// Whether the set has two cells or more.
#[inline]
pub fn has_several(set: Cells) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The set of some cells.
pub fn set_of(cells: impl IntoIterator<Item = usize>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | only(cell))
}

/// The cells that see every one of these.
pub fn common_peers(set: Cells) -> Cells {
    cells(set).fold(ALL, |common, cell| common & PEERS[cell])
}

/// The numbers of the houses that hold every one of these cells: box, row, column.
pub fn common_houses(set: Cells) -> impl Iterator<Item = usize> {
    let houses = HOUSES_OF[lowest(set)].into_iter().map(usize::from);
    houses.filter(move |&house| set & !HOUSES[house] == 0)
}

/// The house with this number.
pub fn house(number: usize) -> House {
    [House::Row, House::Column, House::Box][number / 9](number % 9)
}

/// The number of a house.
pub fn number_of(house: House) -> usize {
    match house {
        House::Row(row) => row,
        House::Column(column) => 9 + column,
        House::Box(index) => 18 + index,
    }
}

pub fn box_of(cell: usize) -> House {
    House::Box(SHAPE.box_of(cell))
}

/// Sorts the peers of a cell: those in its box, then those in its row, then those in its column.
pub fn peer_order(cell: usize, peer: usize) -> usize {
    let kind = (0..3).position(|kind| HOUSES_OF[cell][kind] == HOUSES_OF[peer][kind]);
    kind.unwrap_or(3) * 81 + peer
}

/// The subsets of a set that have `size` members, ascending.
pub fn subsets(set: Cells, size: u32) -> impl Iterator<Item = Cells> {
    let next = move |&subset: &Cells| (subset != set).then(|| subset.wrapping_sub(set) & set);
    std::iter::successors(Some(0), next).filter(move |subset| subset.count_ones() == size)
}

/// Candidates, both by digit and by cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitboard {
    by_digit: [Cells; 9],
    by_cell: [u16; 81],
}

impl Default for Bitboard {
    fn default() -> Bitboard {
        Bitboard {
            by_digit: [0; 9],
            by_cell: [0; 81],
        }
    }
}

impl Bitboard {
    /// The candidates of a board, if it is 9x9.
    pub fn new(board: &Board) -> Option<Bitboard> {
        let mut grid = (board.shape() == SHAPE).then(Bitboard::default)?;
        for row in 0..9 {
            for (set, &places) in
                (grid.by_digit.iter_mut()).zip(board.places_by_digit(House::Row(row)))
            {
                *set |= Cells::from(places) << (9 * row);
            }
        }
        for (set, &candidates) in grid.by_cell.iter_mut().zip(board.candidates_by_cell()) {
            *set = candidates as u16;
        }
        Some(grid)
    }

    /// The cells that have a candidate.
    #[inline]
    pub fn with(&self, digit: u8) -> Cells {
        self.by_digit[usize::from(digit - 1)]
    }

    /// The result of [`with`](Bitboard::with) for each digit in turn.
    #[inline]
    pub fn by_digit(&self) -> &[Cells; 9] {
        &self.by_digit
    }

    /// How many candidates there are.
    pub fn count(&self) -> u32 {
        self.by_digit.iter().map(|set| set.count_ones()).sum()
    }

    /// The candidate set of a cell.
    #[inline]
    pub fn at(&self, cell: usize) -> u32 {
        self.by_cell[cell].into()
    }

    /// The candidates that any of these cells has.
    pub fn union(&self, within: Cells) -> u32 {
        cells(within).fold(0, |set, cell| set | self.at(cell))
    }

    #[inline]
    pub fn has(&self, cell: usize, digit: u8) -> bool {
        self.at(cell) & bits::only(digit) != 0
    }

    /// Adds a candidate that is absent, or removes one that is present.
    #[inline]
    pub fn toggle(&mut self, cell: usize, digit: u8) {
        self.by_digit[usize::from(digit - 1)] ^= only(cell);
        self.by_cell[cell] ^= 1 << (digit - 1);
    }

    /// The cells with at least 1, 2, 3 and 4 candidates.
    pub fn cells_with_at_least(&self) -> [Cells; 4] {
        let add = |[one, two, three, four]: [Cells; 4], &set: &Cells| {
            [
                one | set,
                two | one & set,
                three | two & set,
                four | three & set,
            ]
        };
        self.by_digit.iter().fold([0; 4], add)
    }

    /// The cells with exactly two candidates.
    pub fn pairs(&self) -> Cells {
        let [_, two, three, _] = self.cells_with_at_least();
        two & !three
    }

    /// The candidates that are in these cells and in this candidate set, ascending.
    pub fn candidates(&self, within: Cells, set: u32) -> impl Iterator<Item = Candidate> {
        cells(within).flat_map(move |cell| {
            bits::digits(self.at(cell) & set).map(move |digit| Candidate { cell, digit })
        })
    }

    /// Visits each two cells that are a digit's only places in a house. Some come twice.
    #[inline]
    pub fn for_each_conjugate_pair(&self, digit: u8, mut visit: impl FnMut(usize, usize)) {
        let with = self.with(digit);
        // Gathering the houses first spares a branch that cannot be predicted.
        let houses = HOUSES.iter().rev().fold(0_u32, |houses, house| {
            let others = with & house & (with & house).wrapping_sub(1);
            houses << 1 | u32::from((others != 0) & !has_several(others))
        });
        for house in sudoku_core::set_bits(houses) {
            let pair = with & HOUSES[house];
            visit(lowest(pair), lowest(pair & (pair - 1)));
        }
    }
}
