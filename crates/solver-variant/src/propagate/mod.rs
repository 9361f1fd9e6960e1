//! Narrowing a node until no propagator has more to say.
//!
//! Every propagator fails on a full grid that breaks its rule. Short of that, each may miss things.

mod counts;
mod group;
mod lines;
mod sum;
mod table;

use sudoku_core::set_bits;

use crate::attempt::{Attempted, Work};
use crate::board::{Conflict, Propagated, SearchNode};
use crate::cell_set::CellSet;
use crate::digits::is_single;
use crate::family::Sets;
use crate::model::{Constraint, Model};
use crate::vector::{Vector, VectorWork};
pub(crate) use table::SPARE_LANE;

/// What is reused from one propagation to the next.
#[derive(Default)]
pub(crate) struct Agenda {
    /// A bit for each propagator that is awake.
    awake: Vec<u64>,
    terms: Vec<sum::Term>,
    states: Vec<u128>,
    /// The work since it was last reported, in runs of a simple propagator.
    runs: u64,
}

/// More places of a digit in a house are seldom all seen by one cell.
const FEW_PLACES: usize = 3;
/// So many runs are a unit of a meter's work.
const RUNS_PER_UNIT: u64 = 64;

pub(crate) struct Propagation<'a, const W: usize> {
    model: &'a Model<W>,
    pub node: &'a mut SearchNode<W>,
    agenda: &'a mut Agenda,
    work: Work<'a>,
}

impl<const W: usize> VectorWork for Propagation<'_, W> {
    type Output = Attempted;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Attempted {
        self.take_turns::<V>()
    }
}

impl<'a, const W: usize> Propagation<'a, W> {
    pub fn new(
        model: &'a Model<W>,
        node: &'a mut SearchNode<W>,
        agenda: &'a mut Agenda,
        work: Work<'a>,
    ) -> Self {
        agenda.awake.clear();
        agenda.awake.resize(model.words, 0);
        Propagation {
            model,
            node,
            agenda,
            work,
        }
    }

    /// The propagators take turns, and the cheap ones catch up after each.
    #[inline(always)]
    fn take_turns<V: Vector>(&mut self) -> Attempted {
        loop {
            self.spread_changes()?;
            let mut has_run = false;
            for word in 0..self.agenda.awake.len() {
                let mut later = u64::MAX;
                while let awake @ 1.. = self.agenda.awake[word] & later {
                    let bit = awake.trailing_zeros() as usize;
                    (later, has_run) = (!1 << bit, true);
                    self.run_one::<V>(64 * word + bit)?;
                    self.spread_changes()?;
                }
            }
            self.search_houses()?;
            if !has_run && self.node.board.changed.is_empty() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn run_one<V: Vector>(&mut self, propagator: usize) -> Propagated {
        let model = self.model;
        let result = match propagator
            .checked_sub(model.groups.len())
            .map(|it| &model.constraints[it])
        {
            None => self.group(propagator),
            Some(Constraint::Sum(sum)) => self.sum(sum),
            Some(Constraint::Table(table)) => self.table::<V>(table),
            Some(Constraint::Counts(counts)) => self.counts(counts),
            Some(Constraint::Skyscraper(cells, seen)) => self.skyscraper(cells, *seen),
            Some(Constraint::SumLine {
                cells,
                sum,
                is_loop,
            }) => self.sum_line(cells, *sum, *is_loop),
        };
        self.agenda.runs += 1;
        self.agenda.awake[propagator / 64] &= !(1 << (propagator % 64));
        result
    }

    /// Strikes each new digit from its peers, follows the links of each changed cell, and wakes its watchers.
    #[inline(always)]
    fn spread_changes(&mut self) -> Attempted {
        let model = self.model;
        loop {
            // With huge rules, one propagation can outlast a time-out.
            if self.agenda.runs >= 16 * RUNS_PER_UNIT {
                (self.work)(std::mem::take(&mut self.agenda.runs) / RUNS_PER_UNIT)?;
            }
            let Some(cell) = self.node.board.changed.pop() else {
                return Ok(());
            };
            self.agenda.runs += (model.links[cell].len() + model.words) as u64 / 16;
            let board = &mut self.node.board;
            let digits = board.cell(cell);
            if is_single(digits) {
                let digit = digits.trailing_zeros() as usize;
                board.open = board.open - CellSet::only(cell);
                board.lacking[digit % 16] &= !model.houses_of[cell];
                board.strike(digit, model.peers[cell])?;
            }
            for link in &model.links[cell] {
                board.keep(
                    link.other.into(),
                    model.relations[usize::from(link.relation)].of::<W>(digits),
                )?;
            }
            self.wake(cell);
        }
    }

    /// Hidden singles and locked candidates, in the houses where a digit has lost a place.
    #[inline(always)]
    fn search_houses(&mut self) -> Propagated {
        let (model, board) = (self.model, &mut self.node.board);
        for digit in 0..model.side.min(16) {
            let lost = board.seen_places[digit] - board.places(digit);
            board.seen_places[digit] = board.places(digit);
            let houses = lost
                .iter()
                .fold(0, |houses, cell| houses | model.houses_of[cell]);
            let mut narrow = 0u64;
            for house in set_bits(houses & board.lacking[digit]) {
                let count = (board.places(digit) & model.houses[house]).len();
                narrow |= u64::from(count <= FEW_PLACES) << house;
            }
            for house in set_bits(narrow) {
                board.require(digit, model.houses[house], &model.peers)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn wake(&mut self, watched: usize) {
        let watchers = &self.model.watchers[watched * self.model.words..];
        self.agenda
            .awake
            .iter_mut()
            .zip(watchers)
            .for_each(|(awake, watchers)| *awake |= watchers);
    }

    /// Leaves a group only these sets.
    #[inline(always)]
    pub fn keep_sets(&mut self, group: usize, sets: Sets) -> Propagated {
        let before = self.node.sets[group];
        if before & !sets != 0 {
            self.node.sets[group] = before & sets;
            self.wake(self.model.peers.len() + group);
        }
        if before & sets == 0 {
            Err(Conflict)
        } else {
            Ok(())
        }
    }
}
