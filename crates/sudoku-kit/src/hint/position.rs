//! What a player has made of a puzzle so far, and what is wrong with it.

use sudoku_core::{Clues, House, Puzzle, Shape};
use sudoku_logic::{Board, Candidate};

use super::{Mistake, MistakeKind};
use crate::{Cell, Refusal, Symbols, ToPuzzle};

/// The filled cells, right or wrong, and the candidates that the player has kept in the others.
pub struct Position {
    cells: Vec<u8>,
    /// `None` for a cell in which the player has written nothing.
    marks: Vec<Option<u32>>,
}

impl Position {
    /// A position in a puzzle of this shape. Its digits may clash. Of the candidates that are
    /// `struck` out or in the `notes`, those outside the grid are ignored.
    pub fn new(
        position: impl ToPuzzle,
        struck: &[Candidate],
        notes: &[Candidate],
        shape: Shape,
    ) -> Result<Position, Refusal> {
        let position = (position.to_puzzle()).map_err(|it| Refusal::InvalidPosition(it.into()))?;
        if position.shape() != shape {
            return Err(Refusal::PositionShape(position.shape(), shape));
        }
        let clues =
            (position.problem().classic()).map_err(|it| Refusal::InvalidPosition(it.into()))?;
        let written = |cell: usize| Some(clues.marks?.sets()[cell]).filter(|&set| set != 0);
        let mut marks = Vec::from_iter((0..shape.cells()).map(written));
        let is_inside = |it: &&Candidate| {
            it.cell < shape.cells() && (1..=shape.side()).contains(&it.digit.into())
        };
        for note in notes.iter().filter(is_inside) {
            *marks[note.cell].get_or_insert(0) |= 1 << (note.digit - 1);
        }
        let struck = (struck.iter().filter(is_inside)).map(|it| (it.cell, it.digit));
        let struck = Vec::from_iter(struck.chain(position.struck.iter().copied()));
        if !struck.is_empty() {
            // A player who strikes candidates out is shown them in every cell.
            marks = Vec::from_iter(marks.iter().map(|it| it.or(Some(shape.all_digits()))));
        }
        for (cell, digit) in struck {
            marks[cell] = marks[cell].map(|set| set & !(1 << (digit - 1)));
        }
        let cells = position.cells().to_vec();
        Ok(Position { cells, marks })
    }

    pub fn has_marks(&self, cell: usize) -> bool {
        self.marks[cell].is_some()
    }

    pub fn mistakes(&self, puzzle: Puzzle<'_>, symbols: Symbols, solution: &[u8]) -> Vec<Mistake> {
        let (shape, symbol) = (puzzle.shape(), |digit| symbols.symbol(digit));
        let mistake_in = |cell: usize| {
            let (given, digit) = (puzzle.cells()[cell], self.cells[cell]);
            let is_lost = given == 0 && self.kept(cell) & 1 << (solution[cell] - 1) == 0;
            let (kind, fault) = if digit == 0 && is_lost {
                let fault = "has lost its true digit from its pencil marks".to_owned();
                (MistakeKind::LostCandidate, fault)
            } else if digit == 0 || digit == solution[cell] {
                return None;
            } else if given != 0 {
                let (digit, given) = (symbol(digit), symbol(given));
                let fault = format!("holds {digit}, but the puzzle gives {given}");
                (MistakeKind::ChangedGiven, fault)
            } else {
                let mut fault = format!("should not be {}", symbol(digit));
                if let Some((other, house)) = self.clash_with(Candidate { cell, digit }, puzzle) {
                    fault += &format!(", which {house} has in {}", shape.cell_name(other));
                }
                (MistakeKind::WrongDigit, fault)
            };
            let cell = Cell::new(shape, cell);
            let text = format!("{cell} {fault}.");
            Some(Mistake { kind, cell, text })
        };
        (0..solution.len()).filter_map(mistake_in).collect()
    }

    /// The puzzle with all of the player's work that is right.
    pub fn board(&self, clues: Clues<'_>, solution: &[u8]) -> Board {
        let mut board = crate::rate::board(clues);
        for (cell, &digit) in solution.iter().enumerate() {
            match self.cells[cell] {
                0 => board.restrict(cell, self.kept(cell) | 1 << (digit - 1)),
                entered if entered == digit => board.place(Candidate { cell, digit }),
                _ => {}
            }
        }
        board
    }

    fn kept(&self, cell: usize) -> u32 {
        self.marks[cell].unwrap_or(u32::MAX)
    }

    /// Another cell with the same digit, and the house that they share.
    fn clash_with(&self, entry: Candidate, puzzle: Puzzle<'_>) -> Option<(usize, House)> {
        let shape = puzzle.shape();
        let repeats = |&cell: &usize| {
            cell != entry.cell && [puzzle.cells()[cell], self.cells[cell]].contains(&entry.digit)
        };
        let mut houses = shape.houses_of(entry.cell).into_iter();
        houses.find_map(|house| Some((shape.cells_of(house).find(repeats)?, house)))
    }
}
