//! Sums. A short one is an automaton, which propagates well. One with too many partial sums for
//! that is added up in binary, in clauses that grow only with its cells and the bits of its weights.

use std::collections::VecDeque;

use batsat::{Lit, SolverInterface};
use sudoku_core::Stop;

use crate::clauses::Clauses;

/// The most states that an automaton may need. A cage of 16 cells is within it.
const MAX_STATES: i64 = 4096;

impl<S: SolverInterface> Clauses<'_, S> {
    /// The values of each cell's place and digit add up to the total.
    pub fn sum(
        &mut self,
        cells: &[usize],
        value: impl Fn(usize, i64) -> i64,
        total: i64,
    ) -> Result<(), Stop> {
        // Each cell's candidates, by how far their values are above the least.
        let (mut terms, mut rest, mut span) = (Vec::new(), total, 0);
        for (at, &cell) in cells.iter().enumerate() {
            let values = self.candidates[cell]
                .iter()
                .map(|it| (value(at, it.0), it.1));
            let least = values.clone().map(|it| it.0).min().unwrap_or(0);
            span += values.clone().map(|it| it.0 - least).max().unwrap_or(0);
            rest -= least;
            terms.push(Vec::from_iter(values.map(|it| (it.0 - least, it.1))));
        }
        if !(0..=span).contains(&rest) {
            self.add(Vec::new());
            Ok(())
        } else if span * cells.len() as i64 <= MAX_STATES {
            self.total(cells, value, |sum| sum == total)
        } else {
            self.add_in_binary(&terms, rest)
        }
    }

    fn add_in_binary(&mut self, terms: &[Vec<(i64, Lit)>], total: i64) -> Result<(), Stop> {
        // The bits that are still to be added at the current place, starting with the carries.
        let mut column = VecDeque::new();
        for place in 0..63 {
            let is_set = |number: i64| number >> place & 1 == 1;
            for term in terms
                .iter()
                .filter(|term| term.iter().any(|it| is_set(it.0)))
            {
                let bit = self.new_literal();
                for &(value, literal) in term {
                    self.add(vec![!literal, bit ^ !is_set(value)]);
                }
                column.push_back(bit);
            }
            let mut carries = VecDeque::new();
            while column.len() > 1 {
                let inputs = Vec::from_iter(column.drain(..column.len().min(3)));
                column.push_back(self.gate(&inputs, |ones| ones % 2 == 1));
                carries.push_back(self.gate(&inputs, |ones| ones > 1));
                (self.work)(1)?;
            }
            let bit = column.pop_front().unwrap_or(!self.always);
            self.add(vec![bit ^ !is_set(total)]);
            column = carries;
        }
        Ok(())
    }

    /// A literal that holds if the number of true inputs passes a test.
    fn gate(&mut self, inputs: &[Lit], test: impl Fn(u32) -> bool) -> Lit {
        let output = self.new_literal();
        for ones in 0..1u32 << inputs.len() {
            let differs = (0..)
                .zip(inputs)
                .map(|(at, &it)| it ^ (ones >> at & 1 == 1));
            self.add(differs.chain([output ^ !test(ones.count_ones())]).collect());
        }
        output
    }
}
