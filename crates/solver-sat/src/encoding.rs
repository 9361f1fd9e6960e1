//! Between candidates and the library's variables.

use batsat::{Lit, SolverInterface, lbool};
use sudoku_core::{Problem, Rules, Stop, set_bits};

use crate::clauses::Clauses;

/// A larger group is split into parts of this size, since its pairs would be too many.
const LARGEST_GROUP: usize = 8;
const PART: usize = 5;

/// A free cell, one of its candidates, and the literal that says that the cell holds it.
#[derive(Clone, Copy)]
struct Placement {
    cell: usize,
    digit: u8,
    literal: Lit,
}

pub(crate) struct Encoding {
    givens: Vec<u8>,
    placements: Vec<Placement>,
}

impl Encoding {
    /// Gives the library the clauses of a problem, reporting the work as it goes.
    pub fn new(
        problem: Problem<'_>,
        library: &mut impl SolverInterface,
        mut work: impl FnMut(u64) -> Result<(), Stop>,
    ) -> Result<Encoding, Stop> {
        let (shape, mut sets) = (problem.shape(), problem.ignoring_rules().sets());
        let mut houses =
            Vec::from_iter(shape.houses().map(|it| Vec::from_iter(shape.cells_of(it))));
        if let Some(rules) = problem.rules() {
            houses.truncate(2 * shape.side());
            houses.extend(rules.region_cells().into_iter().filter(|it| !it.is_empty()));
        }
        let givens = take_givens(&houses, &mut sets);
        let mut literals = vec![None; shape.cells() * shape.side()];
        let mut placements = Vec::new();
        let mut group = Vec::new();
        for cell in (0..shape.cells()).filter(|&cell| givens[cell] == 0) {
            group.clear();
            for digit in set_bits(sets[cell]) {
                // To try a placement teaches far more than to deny one.
                let literal = Lit::new(library.new_var(lbool::TRUE, true), true);
                literals[cell * shape.side() + digit] = Some(literal);
                let digit = digit as u8 + 1;
                placements.push(Placement {
                    cell,
                    digit,
                    literal,
                });
                group.push(literal);
            }
            add_exactly_one(library, &group);
            work(group.len() as u64 / 4)?;
        }
        for cells in &houses {
            for digit in 1..=shape.side() {
                if cells.iter().any(|&cell| usize::from(givens[cell]) == digit) {
                    continue;
                }
                group.clear();
                let literal = |cell: &usize| literals[cell * shape.side() + digit - 1];
                group.extend(cells.iter().filter_map(literal));
                add_exactly_one(library, &group);
                work(group.len() as u64 / 4)?;
            }
        }
        let encoding = Encoding { givens, placements };
        problem.rules().map_or(Ok(()), |rules| {
            encoding.add_rules(rules, library, &mut work)
        })?;
        Ok(encoding)
    }

    fn add_rules(
        &self,
        rules: &Rules,
        library: &mut impl SolverInterface,
        work: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let always = Lit::new(library.new_var_default(), true);
        let given = |&digit: &u8| Vec::from_iter((digit != 0).then_some((digit.into(), always)));
        let mut candidates = Vec::from_iter(self.givens.iter().map(given));
        for it in &self.placements {
            candidates[it.cell].push((it.digit.into(), it.literal));
        }
        let mut clauses = Clauses {
            library,
            candidates,
            always,
            work,
        };
        clauses.add(vec![always]);
        rules
            .list()
            .iter()
            .try_for_each(|rule| clauses.rule(rule, rules))
    }

    /// What finding a model costs beside its decisions, in units of `Search::work`.
    pub fn work_per_model(&self) -> u64 {
        1 + self.placements.len() as u64 / 64
    }

    fn model(&self, library: &impl SolverInterface) -> impl Iterator<Item = &Placement> {
        let is_true = |it: &&Placement| library.value_lit(it.literal) == lbool::TRUE;
        self.placements.iter().filter(is_true)
    }

    pub fn write_model(&self, library: &impl SolverInterface, grid: &mut [u8]) {
        grid.copy_from_slice(&self.givens);
        for &Placement { cell, digit, .. } in self.model(library) {
            grid[cell] = digit;
        }
    }

    pub fn block_model(&self, library: &mut impl SolverInterface) {
        let mut clause = self.model(library).map(|it| !it.literal).collect();
        library.add_clause_reuse(&mut clause);
    }
}

/// Returns the givens, and strikes each from its houses. Of two that clash, the second becomes a
/// free cell with no candidate.
fn take_givens(houses: &[Vec<usize>], sets: &mut [u32]) -> Vec<u8> {
    let is_given: Vec<bool> = sets.iter().map(|set| set.is_power_of_two()).collect();
    for house in houses {
        let mut given = 0;
        for &cell in house.iter().filter(|&&cell| is_given[cell]) {
            sets[cell] &= !given;
            given |= sets[cell];
        }
        for &cell in house.iter().filter(|&&cell| !is_given[cell]) {
            sets[cell] &= !given;
        }
    }
    let digit = |(&set, is_given): (&u32, bool)| match set.checked_ilog2() {
        Some(bit) if is_given => bit as u8 + 1,
        _ => 0,
    };
    sets.iter().zip(is_given).map(digit).collect()
}

fn add_exactly_one(library: &mut impl SolverInterface, group: &[Lit]) {
    if group.len() > LARGEST_GROUP {
        // A new variable for each part says that the true literal is in that part.
        let add_part = |part: &[Lit]| {
            let in_part = Lit::new(library.new_var_default(), true);
            add_exactly_one(library, &[part, &[!in_part]].concat());
            in_part
        };
        let parts: Vec<Lit> = group.chunks(PART).map(add_part).collect();
        return add_exactly_one(library, &parts);
    }
    let mut clause = group.to_vec();
    library.add_clause_reuse(&mut clause);
    for (index, &first) in group.iter().enumerate() {
        for &second in &group[..index] {
            clause.clear();
            clause.extend([!first, !second]);
            library.add_clause_reuse(&mut clause);
        }
    }
}
