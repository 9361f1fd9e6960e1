//! The clauses that rules are made of: for pairs of cells, and for anything that can be read one cell at a time.

use std::collections::BTreeMap;

use batsat::{Lit, SolverInterface};
use sudoku_core::Stop;

/// What an automaton remembers.
pub(crate) type State = [i64; 2];

pub(crate) struct Clauses<'a, S> {
    pub library: &'a mut S,
    /// For each cell, its candidates with their literals.
    pub candidates: Vec<Vec<(i64, Lit)>>,
    pub always: Lit,
    pub work: &'a mut dyn FnMut(u64) -> Result<(), Stop>,
}

impl<S: SolverInterface> Clauses<'_, S> {
    pub fn new_literal(&mut self) -> Lit {
        Lit::new(self.library.new_var_default(), true)
    }

    pub fn add(&mut self, mut clause: Vec<Lit>) {
        self.library.add_clause_reuse(&mut clause);
    }

    /// Each digit of either cell needs a digit of the other with which it passes a test.
    pub fn pair(
        &mut self,
        [first, second]: [usize; 2],
        test: impl Fn(i64, i64) -> bool,
    ) -> Result<(), Stop> {
        for (own, other, is_turned) in [(first, second, false), (second, first, true)] {
            for (digit, literal) in self.candidates[own].clone() {
                let passes = |it: i64| {
                    if is_turned {
                        test(it, digit)
                    } else {
                        test(digit, it)
                    }
                };
                let partners = self.candidates[other].iter().filter(|it| passes(it.0));
                self.add(partners.map(|it| it.1).chain([!literal]).collect());
            }
        }
        (self.work)(1)
    }

    /// Each cell with each of the next `reach` cells.
    pub fn along(
        &mut self,
        cells: &[usize],
        reach: usize,
        test: impl Fn(i64, i64) -> bool,
    ) -> Result<(), Stop> {
        for (at, &cell) in cells.iter().enumerate() {
            cells[at + 1..]
                .iter()
                .take(reach)
                .try_for_each(|&it| self.pair([cell, it], &test))?;
        }
        Ok(())
    }

    pub fn distinct(&mut self, cells: &[usize]) -> Result<(), Stop> {
        self.along(cells, cells.len(), |a, b| a != b)
    }

    /// If `guard` holds, then stepping from zeros through each cell's place and digit ends in a state
    /// that is accepted. There is a variable for each state at each place.
    pub fn automaton(
        &mut self,
        guard: Lit,
        cells: &[usize],
        step: impl Fn(State, usize, i64) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) -> Result<(), Stop> {
        let mut states = BTreeMap::from([([0; 2], guard)]);
        for (at, &cell) in cells.iter().enumerate() {
            let mut next_states = BTreeMap::new();
            for (state, is_in_state) in states {
                for (digit, literal) in self.candidates[cell].clone() {
                    let mut clause = vec![!is_in_state, !literal];
                    if let Some(next) = step(state, at, digit) {
                        clause.push(
                            *next_states
                                .entry(next)
                                .or_insert_with(|| self.new_literal()),
                        );
                    }
                    self.add(clause);
                }
                (self.work)(1)?;
            }
            states = next_states;
        }
        states
            .into_iter()
            .filter(|it| !accepts(it.0))
            .for_each(|it| self.add(vec![!it.1]));
        Ok(())
    }

    /// The values of each cell's place and digit add up to a total that is accepted.
    pub fn total(
        &mut self,
        cells: &[usize],
        value: impl Fn(usize, i64) -> i64,
        accepts: impl Fn(i64) -> bool,
    ) -> Result<(), Stop> {
        let step = |[sum, _]: State, at, digit| Some([sum + value(at, digit), 0]);
        self.automaton(self.always, cells, step, |[sum, _]| accepts(sum))
    }

    /// The values of the digits of some cells add up to those of some others.
    pub fn balance(
        &mut self,
        added: &[usize],
        taken: &[usize],
        value: impl Fn(i64) -> i64,
    ) -> Result<(), Stop> {
        let signed = |at, digit| {
            if at < added.len() {
                value(digit)
            } else {
                -value(digit)
            }
        };
        self.sum(&[added, taken].concat(), signed, 0)
    }
}
