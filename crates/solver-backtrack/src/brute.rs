//! `brute`: the textbook recursion. It has no logic, so every digit that it places is a guess.

use sudoku_core::{Algorithm, Observer, Puzzle, Search, Stop, set_bits};

use crate::board::Board;

pub(crate) struct Brute(pub Board);

impl Brute {
    fn fill<O: Observer>(&mut self, filled: usize, search: &mut Search<'_, O>) -> Result<(), Stop> {
        let Some(cell) = self.0.free_cell(filled) else {
            return search.solution(|grid| grid.copy_from_slice(self.0.digits()));
        };
        // Testing every digit before placing any spares the processor a branch on each.
        let mut fitting = 0u32;
        for bit in 0..self.0.highest_digit() {
            fitting |= u32::from(self.0.fits(cell, bit + 1)) << bit;
        }
        if fitting == 0 {
            search.dead_end();
            return Ok(());
        }
        for bit in set_bits(fitting) {
            let digit = bit as u8 + 1;
            search.guess(cell, digit)?;
            self.0.set(cell, digit);
            self.fill(filled + 1, search)?;
            search.retreat(cell);
        }
        self.0.set(cell, 0);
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
        if self.0.load(puzzle) {
            return self.fill(0, search);
        }
        search.dead_end();
        Ok(())
    }
}
