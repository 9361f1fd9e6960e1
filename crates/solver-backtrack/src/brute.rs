//! `brute`: the textbook recursion. It has no logic, so every digit that it places is a guess.

use sudoku_core::{Algorithm, Observer, Puzzle, Search, Shape, Stop, set_bits};

use crate::board::Board;

pub(crate) struct Brute {
    board: Board,
}

impl Brute {
    pub fn new(shape: Shape) -> Brute {
        Brute {
            board: Board::new(shape),
        }
    }

    fn fill<O: Observer>(&mut self, filled: usize, search: &mut Search<'_, O>) -> Result<(), Stop> {
        let Some(cell) = self.board.free_cell(filled) else {
            return search.solution(|grid| grid.copy_from_slice(self.board.digits()));
        };
        // Testing every digit before placing any spares the processor a branch on each.
        let mut fitting = 0u32;
        for bit in 0..self.board.highest_digit() {
            fitting |= u32::from(self.board.fits(cell, bit + 1)) << bit;
        }
        if fitting == 0 {
            search.dead_end();
            return Ok(());
        }
        for bit in set_bits(fitting) {
            let digit = bit as u8 + 1;
            search.guess(cell, digit)?;
            self.board.set(cell, digit);
            self.fill(filled + 1, search)?;
            search.retreat(cell);
        }
        self.board.set(cell, 0);
        Ok(())
    }
}

impl Algorithm for Brute {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        if self.board.load(puzzle) {
            return self.fill(0, search);
        }
        search.dead_end();
        Ok(())
    }
}
