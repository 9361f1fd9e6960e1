//! The search one node at a time, and its stages.

use sudoku_core::{Observer, Problem, Search, Shape, Stop};

use crate::attempt::{
    Attempted, Attempts, Interruption, PLAIN_GUESSES, UNRATED_GUESSES, Work, has_finished,
};
use crate::board::{Propagated, SearchNode};
use crate::cell_set::CellSet;
use crate::choice::{Choice, OpenRatings};
use crate::lanes::LaneSearch;
use crate::lower::Lowering;
use crate::propagate::{Agenda, Propagation};
use crate::ratings::{Assignment, Guess, Ratings, Variable};
use crate::vector::{Instructions, Lanes};

pub(crate) struct Searcher<const W: usize> {
    pub lowering: Lowering<W>,
    /// The root, and then a node for each guess that is open.
    pub nodes: Vec<SearchNode<W>>,
    ratings: Ratings,
    open: OpenRatings,
    instructions: Instructions,
    agenda: Agenda,
    /// The options of each guess that is open, back to back.
    pub guesses: Vec<Guess>,
}

impl<const W: usize> Searcher<W> {
    pub fn new(shape: Shape) -> Searcher<W> {
        Searcher {
            lowering: Lowering::new(shape),
            nodes: vec![SearchNode::new(shape.side())],
            ratings: Ratings::default(),
            open: [Lanes::default(); _],
            instructions: Instructions::detect(),
            agenda: Agenda::default(),
            guesses: Vec::new(),
        }
    }

    pub fn solve<O: Observer>(
        &mut self,
        problem: Problem<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        match self.solve_in_stages(problem, &mut Attempts::new(search)) {
            Err(Interruption::Stop(stop)) => return Err(stop),
            Err(Interruption::Conflict) => search.dead_end(),
            Err(Interruption::OutOfGuesses) => unreachable!("the last attempt has no limit"),
            Ok(()) => {}
        }
        Ok(())
    }

    fn solve_in_stages<O: Observer>(
        &mut self,
        problem: Problem<'_>,
        attempts: &mut Attempts<'_, '_, O>,
    ) -> Attempted {
        self.lower(problem, &mut |units| attempts.search.work(units))?;
        if has_finished(self.attempt(PLAIN_GUESSES, attempts))? {
            return Ok(());
        }
        self.add_implied(&mut |units| attempts.search.work(units))?;
        if let Some(mut lanes) = LaneSearch::new(&self.lowering.model, &self.nodes[0]) {
            return lanes.solve(attempts);
        }
        if has_finished(self.attempt(UNRATED_GUESSES, attempts))? {
            return Ok(());
        }
        self.probe(&mut |units| attempts.search.work(units))?;
        self.attempt(u64::MAX, attempts)
    }

    pub fn lower(&mut self, problem: Problem<'_>, work: Work<'_>) -> Attempted {
        self.ratings.clear();
        self.lowering.lower(problem, &mut self.nodes[0], work)?;
        self.take_in_model(work)
    }

    pub fn add_implied(&mut self, work: Work<'_>) -> Attempted {
        self.lowering.add_implied(&mut self.nodes[0])?;
        self.take_in_model(work)
    }

    fn take_in_model(&mut self, work: Work<'_>) -> Attempted {
        let model = &mut self.lowering.model;
        model.connect();
        self.ratings
            .make_room(model.peers.len(), model.groups.len());
        self.nodes[0].board.changed = CellSet::of(0..model.peers.len());
        self.propagate(0, work, |_| Ok(()))
    }

    /// Rates every option at the root, and takes out those that fail at once.
    pub fn probe(&mut self, work: Work<'_>) -> Attempted {
        let mut outcomes = Vec::new();
        for guess @ (variable, option) in self.position(0).guesses() {
            work(1)?;
            match self.try_guess(0, guess, work)? {
                Some(size) => outcomes.push((guess, self.size(0) - size)),
                None => self.assume(0, variable, !(1 << option), work)?,
            }
        }
        self.ratings.seed(&outcomes);
        Ok(())
    }

    fn attempt<O: Observer>(
        &mut self,
        guesses: u64,
        attempts: &mut Attempts<'_, '_, O>,
    ) -> Attempted {
        attempts.guesses_left = guesses;
        self.guesses.clear();
        self.explore(0, self.size(0), attempts)
    }

    /// Searches below a node that has been propagated.
    fn explore<O: Observer>(
        &mut self,
        depth: usize,
        size: i32,
        attempts: &mut Attempts<'_, '_, O>,
    ) -> Attempted {
        let start = self.guesses.len();
        self.choose(depth);
        let end = self.guesses.len();
        if start == end {
            return attempts.report(self.position(depth).cells);
        }
        for at in start..end {
            // The last option is forced.
            if at + 1 < end {
                attempts.guess()?;
            }
            let after = self.try_guess(depth, self.guesses[at], &mut |units| {
                attempts.search.work(units)
            })?;
            self.ratings.record(self.guesses[at], size, after);
            match after {
                Some(after) => self.explore(depth + 1, after, attempts)?,
                None => attempts.search.dead_end(),
            }
        }
        self.guesses.truncate(start);
        Ok(())
    }

    /// Adds the options of the next guess to `guesses`.
    pub fn choose(&mut self, depth: usize) {
        let model = &self.lowering.model;
        self.instructions.run(Choice {
            model,
            ratings: &self.ratings,
            position: self.nodes[depth].position(model),
            open: &mut self.open,
            guesses: &mut self.guesses,
        });
    }

    fn size(&self, depth: usize) -> i32 {
        self.instructions.run(self.position(depth))
    }

    fn position(&self, depth: usize) -> Assignment<'_> {
        self.nodes[depth].position(&self.lowering.model)
    }

    /// Makes the node that a guess leads to at the next depth, and returns its size unless it fails.
    pub fn try_guess(
        &mut self,
        depth: usize,
        (variable, option): Guess,
        work: Work<'_>,
    ) -> Result<Option<i32>, Stop> {
        self.descend(depth);
        match self.assume(depth + 1, variable, 1 << option, work) {
            Ok(()) => Ok(Some(self.size(depth + 1))),
            Err(Interruption::Stop(stop)) => Err(stop),
            Err(_) => Ok(None),
        }
    }

    /// Copies a node to the next depth.
    fn descend(&mut self, depth: usize) {
        match &mut self.nodes[depth..] {
            [node, next, ..] => next.copy_from(node),
            _ => self.nodes.push(self.nodes[depth].clone()),
        }
    }

    /// Leaves a variable only these options, and follows that through.
    fn assume(
        &mut self,
        depth: usize,
        variable: Variable,
        options: u128,
        work: Work<'_>,
    ) -> Attempted {
        self.propagate(depth, work, |propagation| match variable {
            Variable::Cell(cell) => propagation.node.board.keep(cell, options as u16),
            Variable::Group(group) => propagation.keep_sets(group, options),
        })
    }

    fn propagate(
        &mut self,
        depth: usize,
        work: Work<'_>,
        change: impl FnOnce(&mut Propagation<'_, W>) -> Propagated,
    ) -> Attempted {
        let mut propagation = Propagation::new(
            &self.lowering.model,
            &mut self.nodes[depth],
            &mut self.agenda,
            work,
        );
        change(&mut propagation)?;
        self.instructions.run(propagation)
    }
}
