//! What a player has made of a puzzle so far, and what is wrong with it.

use sudoku_core::{CLASSIC_ONLY, Clues, Puzzle, Rule};
use sudoku_logic::{Board, Candidate};

use super::{Mistake, MistakeKind};
use crate::{Cell, Error, Invalid, Refusal, Symbols, ToPuzzle};

/// The filled cells, right or wrong, and the candidates that the player has kept in the others.
pub struct Position {
    cells: Vec<u8>,
    /// `None` for a cell in which the player has written nothing.
    marks: Vec<Option<u32>>,
}

impl Position {
    /// A position in a puzzle. Its digits may clash. Of the candidates that are
    /// `struck` out or in the `notes`, those outside the grid are ignored.
    pub fn new(
        position: impl ToPuzzle,
        struck: &[Candidate],
        notes: &[Candidate],
        of: &crate::Puzzle,
    ) -> Result<Position, Refusal> {
        let puzzle = of.problem();
        let (shape, is_variant) = (puzzle.shape(), !CLASSIC_ONLY && puzzle.rules().is_some());
        // The bare cells of a prime side are no puzzle by themselves.
        let position = match position.to_puzzle() {
            Err(Error::Invalid(Invalid::Unreadable(found))) if is_variant && !shape.has_boxes() => {
                (position.to_answer(of)).or_else(|_| found.text.to_answer(of))
            }
            read => read,
        };
        let position = position.map_err(|it| Refusal::InvalidPosition(it.into()))?;
        // A variant states its own boxes.
        if position.shape() != shape && !(is_variant && position.shape().side() == shape.side()) {
            return Err(Refusal::PositionShape(position.shape(), shape));
        }
        let clues = match is_variant {
            true => position.problem().ignoring_rules(),
            false => {
                (position.problem().classic()).map_err(|it| Refusal::InvalidPosition(it.into()))?
            }
        };
        // The marks that a variant comes with are not the player's.
        let setters = puzzle.ignoring_rules().marks.filter(|_| is_variant);
        let written = |cell: usize| {
            let is_own = |&set: &u32| set != 0 && setters.is_none_or(|it| it.sets()[cell] != set);
            Some(clues.marks?.sets()[cell]).filter(is_own)
        };
        let mut marks = Vec::from_iter((0..shape.cells()).map(written));
        // Beside a variant's clues, all the odd or all the even marks of a cell are read as a rule.
        let rules = position.problem().rules().zip(puzzle.rules());
        for rule in (rules.iter())
            .flat_map(|(own, setters)| own.list().iter().filter(|it| !setters.list().contains(it)))
        {
            if let Rule::Odd(cell) | Rule::Even(cell) = *rule {
                let digits = 0x5555_5555 << u32::from(*rule == Rule::Even(cell));
                marks[cell] = Some(shape.all_digits() & digits);
            }
        }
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

    /// The givens, with the player's digits in the other cells.
    pub fn over(&self, puzzle: Puzzle<'_>) -> Vec<u8> {
        let both = puzzle.cells().iter().zip(&self.cells);
        both.map(|(&given, &digit)| if given == 0 { digit } else { given })
            .collect()
    }

    /// `broken` tells how a wrong digit breaks a rule, if it does, and the cells to show for it.
    pub fn mistakes(
        &self,
        puzzle: Puzzle<'_>,
        symbols: Symbols,
        solution: &[u8],
        broken: &dyn Fn(Candidate) -> Option<(String, Vec<usize>)>,
    ) -> Vec<Mistake> {
        let (shape, symbol) = (puzzle.shape(), |digit| symbols.symbol(digit));
        let mistake_in = |cell: usize| {
            let (given, digit) = (puzzle.cells()[cell], self.cells[cell]);
            let is_lost = given == 0 && self.kept(cell) & 1 << (solution[cell] - 1) == 0;
            let mut clue = Vec::new();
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
                if let Some((how, cells)) = broken(Candidate { cell, digit }) {
                    fault += &format!(", {how}");
                    clue.extend(cells.into_iter().map(|it| Cell::new(shape, it)));
                }
                (MistakeKind::WrongDigit, fault)
            };
            let cell = Cell::new(shape, cell);
            let text = format!("{cell} {fault}.");
            Some(Mistake {
                kind,
                cell,
                text,
                clue,
            })
        };
        (0..solution.len()).filter_map(mistake_in).collect()
    }

    /// The puzzle with all of the player's work that is right.
    pub fn board(&self, clues: Clues<'_>, solution: &[u8]) -> Board {
        let mut board = Board::from(clues);
        for (cell, &digit) in solution.iter().enumerate() {
            board.restrict(cell, self.right_marks(cell, digit));
            if self.cells[cell] == digit {
                board.place(Candidate { cell, digit });
            }
        }
        board
    }

    /// The candidates that the player has kept in a blank cell, and its true digit.
    pub fn right_marks(&self, cell: usize, digit: u8) -> u32 {
        match self.cells[cell] {
            0 => self.kept(cell) | 1 << (digit - 1),
            _ => u32::MAX,
        }
    }

    fn kept(&self, cell: usize) -> u32 {
        self.marks[cell].unwrap_or(u32::MAX)
    }

    /// Another cell with the same digit, and the house that they share, as a clause.
    pub fn clash_with(&self, entry: Candidate, puzzle: Puzzle<'_>) -> Option<String> {
        let shape = puzzle.shape();
        let repeats = |&cell: &usize| {
            cell != entry.cell && [puzzle.cells()[cell], self.cells[cell]].contains(&entry.digit)
        };
        let mut houses = shape.houses_of(entry.cell).into_iter();
        let (other, house) = houses.find_map(|it| Some((shape.cells_of(it).find(repeats)?, it)))?;
        Some(format!("which {house} has in {}", shape.cell_name(other)))
    }
}
