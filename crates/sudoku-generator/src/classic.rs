//! The fast path for plain minimal 9x9 puzzles. It gives the same ones as the general search.
//!
//! Every grid of a chunk tries its first clue, then every grid its second, and so on. Each step
//! sorts the clues into lists without a branch, where one grid after another would mispredict:
//!
//! ```text
//! blank the clue; it stays blank if it is a naked or hidden single
//! of the rest, put back each without which two digits could trade places
//! of the rest, put back each for which the solver finds a solution with another digit
//! ```

use std::array::from_fn;

use sudoku_core::{Answers, Batch, Grid, HouseTable, Limits, Shape, Solver, Verdict, set_bits};

use crate::fill::{Draw, full_grid};
use crate::geometry::Geometry;
use crate::{Generated, Minimality};

const CELLS: usize = 81;

/// A set of cells, in 81 bits.
type Cells = u128;

/// A cell and its houses, as bit sets.
#[derive(Clone, Copy, Default)]
struct CellMasks {
    /// Just the cell. Shifting 128 bits is slower than reading them.
    own: Cells,
    /// The cells of its row, of its column and of its box.
    house_cells: [Cells; 3],
    /// Those houses by their numbers in the house table, and as a set.
    houses: [u8; 3],
    house_set: u32,
}

impl CellMasks {
    #[inline(always)]
    fn seen(&self) -> Cells {
        self.house_cells[0] | self.house_cells[1] | self.house_cells[2]
    }
}

struct CellTables {
    /// Padded to a power of two, so that a mask is the bounds check.
    places: [CellMasks; 128],
    /// For each of the 512 sets of rows, then of columns, then of boxes: the cells in them.
    cells_in: [[Cells; 512]; 3],
}

impl CellTables {
    fn new(table: &HouseTable) -> CellTables {
        let cells_of: [Cells; 27] =
            from_fn(|house| table.cells(house).iter().map(|cell| 1 << cell).sum());
        let mut cells_in = [[0; 512]; 3];
        for (unions, cells_of) in cells_in.iter_mut().zip(cells_of.chunks(9)) {
            for set in 1..512usize {
                unions[set] = unions[set & (set - 1)] | cells_of[set.trailing_zeros() as usize];
            }
        }
        let places = from_fn(|cell| {
            let houses = table.houses(cell % CELLS);
            CellMasks {
                own: 1 << cell,
                house_cells: houses.map(|house| cells_of[house]),
                houses: houses.map(|house| house as u8),
                house_set: houses.iter().map(|house| 1 << house).sum(),
            }
        });
        CellTables { places, cells_in }
    }

    #[inline(always)]
    fn place(&self, cell: u8) -> &CellMasks {
        &self.places[usize::from(cell % 128)]
    }
}

/// A cell with its digit in the solution.
#[derive(Clone, Copy, Default)]
struct Clue {
    cell: u8,
    digit: u8,
}

/// The blanks of one grid. Every step reads these for every grid, so they are kept small.
#[derive(Clone)]
struct Blanks {
    cells: Cells,
    /// For each digit, the houses in which it is given.
    houses_with: [u32; 10],
    /// For each house, the digits that are not given in it.
    missing: [u16; 32],
}

impl Blanks {
    /// Blanks a clue, or puts it back.
    #[inline(always)]
    fn toggle(&mut self, tables: &CellTables, Clue { cell, digit }: Clue) {
        let place = tables.place(cell);
        self.cells ^= place.own;
        self.houses_with[usize::from(digit)] ^= place.house_set;
        for house in place.houses {
            self.missing[usize::from(house % 32)] ^= 1 << digit;
        }
    }

    /// Blanks a clue. Says whether it is no single, and gives the other cells open to its digit.
    #[inline(always)]
    fn take_out(&mut self, tables: &CellTables, clue: Clue) -> (bool, Cells) {
        let place = tables.place(clue.cell);
        let missing = |kind: usize| self.missing[usize::from(place.houses[kind] % 32)];
        let (other_digits, mut open) = (missing(0) & missing(1) & missing(2), self.cells);
        let given = (self.houses_with[usize::from(clue.digit)] ^ place.house_set) as usize;
        self.toggle(tables, clue);
        for (kind, cells_in) in tables.cells_in.iter().enumerate() {
            open &= !cells_in[(given >> (9 * kind)) % 512];
        }
        let has_place = |kind: usize| open & place.house_cells[kind] != 0;
        let is_unforced = (other_digits != 0) & has_place(0) & has_place(1) & has_place(2);
        (is_unforced, open)
    }
}

/// For each digit from 1, the cells in which the solution has it.
type DigitCells = [Cells; 9];

/// Whether a clue's digit and another could trade places in cells that are all blank.
///
/// A swap in one cell forces one in each cell that it sees and that holds either digit.
#[inline(always)]
fn can_swap(
    tables: &CellTables,
    solution: &DigitCells,
    blanks: Cells,
    clue: Clue,
    open: Cells,
) -> bool {
    let start = tables.place(clue.cell);
    let own = solution[usize::from(clue.digit - 1)];
    // The first cells to swap must be open to the clue's digit, which rules out most digits.
    let closed = start.seen() & !open;
    let fits = |digit: usize| u32::from(solution[digit] & closed == 0) << digit;
    set_bits((0..9).map(fits).sum::<u32>()).any(|other| {
        let pair = own | solution[other];
        let stoppers = own & !blanks | solution[other] & !open;
        let (mut reached, mut followed) = (start.seen() & pair, start.own);
        while reached != followed && reached & stoppers == 0 {
            let next = tables.place((reached & !followed).trailing_zeros() as u8);
            (reached, followed) = (reached | next.seen() & pair, followed | next.own);
        }
        reached == followed
    })
}

/// A puzzle for each draw.
pub(crate) fn minimal_puzzles(
    geometry: &Geometry,
    draws: Vec<Draw>,
    solver: &mut dyn Solver,
    limits: &Limits,
) -> Vec<Generated> {
    let tables = &CellTables::new(&geometry.table);
    let count = draws.len();
    let limits = &limits.clone().with_solutions(1);
    // The clue of each grid at the first step, then at the second, and so on.
    // A stride that is a power of two would put all the clues of a grid in one set of the cache.
    let stride = count | 63;
    let mut steps = vec![Clue::default(); CELLS * stride];
    let mut solutions = vec![DigitCells::default(); count];
    let mut puzzles = vec![[0; CELLS]; count];
    let mut starts = Vec::with_capacity(count);
    let mut minimality = vec![Minimality::Minimal; count];
    for (grid, mut draw) in draws.into_iter().enumerate() {
        let solution = (draw.solution).unwrap_or_else(|| full_grid(geometry, &mut draw.random));
        let mut order: [u8; CELLS] = from_fn(|cell| cell as u8);
        draw.random.shuffle(&mut order);
        puzzles[grid].copy_from_slice(solution.cells());
        for (step, &cell) in order.iter().rev().enumerate() {
            let digit = puzzles[grid][usize::from(cell)];
            steps[step * stride + grid] = Clue { cell, digit };
            solutions[grid][usize::from(digit - 1)] |= tables.place(cell).own;
        }
        starts.push((draw.index, solution, order));
    }

    let full = Blanks {
        cells: 0,
        houses_with: [(1 << 27) - 1; 10],
        missing: [0; 32],
    };
    let mut blanks = vec![full; count];
    let (mut unforced, mut asked) = (vec![(0, 0); count], Vec::new());
    let (mut questions, mut avoided, mut answers) = (Vec::new(), Vec::new(), Answers::new());
    for clues in steps
        .chunks_exact(stride)
        .take_while(|_| !limits.is_cancelled())
    {
        let mut listed = 0;
        for (grid, ((blanks, puzzle), &clue)) in
            blanks.iter_mut().zip(&mut puzzles).zip(clues).enumerate()
        {
            puzzle[usize::from(clue.cell)] = 0;
            let (is_unforced, open) = blanks.take_out(tables, clue);
            unforced[listed] = (grid, open);
            listed += usize::from(is_unforced);
        }
        let put_back = |blanks: &mut [Blanks], puzzles: &mut [[u8; CELLS]], grid: usize| {
            blanks[grid].toggle(tables, clues[grid]);
            puzzles[grid][usize::from(clues[grid].cell)] = clues[grid].digit;
        };
        for &(grid, open) in &unforced[..listed] {
            let clue = clues[grid];
            if can_swap(tables, &solutions[grid], blanks[grid].cells, clue, open) {
                put_back(&mut blanks, &mut puzzles, grid);
            } else {
                asked.push(grid);
                questions.push(puzzles[grid]);
                avoided.push((usize::from(clue.cell), clue.digit));
            }
        }
        let batch = Batch::new(Shape::CLASSIC, questions.as_flattened()).expect("they are digits");
        (solver.solve_batch_avoiding(batch, &avoided, limits, &mut answers))
            .expect("the engine declares that it takes pencil marks");
        for (grid, outcome) in asked.drain(..).zip(answers.outcomes()) {
            if outcome.verdict() != Verdict::None {
                put_back(&mut blanks, &mut puzzles, grid);
            }
            if outcome.verdict() == Verdict::Unknown {
                minimality[grid] = Minimality::Unproved;
            }
        }
        questions.clear();
        avoided.clear();
    }
    let finish = |(grid, (index, solution, order)): (usize, (u64, Grid, [u8; CELLS]))| {
        // Writing each cell and counting only the blanks spares a branch that cannot be predicted.
        let (puzzle, mut holes, mut blank) = (&puzzles[grid], [0; 128], 0);
        for cell in order.into_iter().rev().map(usize::from) {
            holes[blank % 128] = cell;
            blank += usize::from(puzzle[cell] == 0);
        }
        Generated {
            index,
            puzzle: Grid::new(Shape::CLASSIC, puzzle.to_vec()).expect("they are digits"),
            solution: Some(solution),
            holes: holes[..blank].to_vec(),
            minimality: minimality[grid],
            grade: None,
            se: None,
            rules: None,
        }
    };
    starts.into_iter().enumerate().map(finish).collect()
}
