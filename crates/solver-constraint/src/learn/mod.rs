//! The search that `constraint` turns to when it runs long: conflict-driven clause learning.
//!
//! ```text
//! loop:
//!     assign what the groups and the clauses force
//!     on a conflict: learn a clause that rules out its cause, and jump back to where that applies
//!     on a solution, or a conflict at the floor: reverse the last guess, and make it the floor
//!     otherwise: guess the placement most involved in recent conflicts
//! ```
//!
//! Each guess opens a *level*, and the *floor* is the level of the last guess that was reversed. No
//! jump or restart goes below the floor, so no solution is found twice.
//! Counting therefore needs
//! no clause for each solution, and memory stays bounded.
//!
//! A long search takes turns with a [`Guide`], which guesses the placements that are likely.

mod activity;
mod analysis;
mod beliefs;
mod clauses;
mod formula;
mod groups;
mod guide;
mod literal;
mod schedule;
mod trail;

use sudoku_core::{Observer, Search, Stop};

use activity::Activity;
use analysis::{ConflictAnalysis, Implications};
use clauses::Clauses;
pub(crate) use formula::Formula;
use groups::GroupTallies;
pub(crate) use guide::Guide;
pub(crate) use literal::Literal;
use schedule::Schedule;
use trail::{Conflict, Reason, Trail};

/// Literals assigned in about the time of a unit of [`Search::work`].
const LITERALS_PER_WORK: usize = 128;
/// What a conflict is worth beside the next: at first, and once the guide has started.
const DECAY: f32 = 0.98;
const LONG_DECAY: f32 = 0.99;
/// The most solutions that get a clause of their own.
const MOST_BLOCKED: u64 = 8;

#[derive(Default)]
pub(crate) struct Learner {
    /// What the next [`run`](Learner::run) solves.
    pub formula: Formula,
    trail: Trail,
    groups: GroupTallies,
    clauses: Clauses,
    analysis: ConflictAnalysis,
    activity: Activity,
    guide: Option<Guide>,
    /// The level of the last reversed guess.
    floor: usize,
}

impl Learner {
    /// Searches the formula, in turns with the guide if there is one.
    pub fn run<O: Observer>(
        &mut self,
        guide: Option<Guide>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.load();
        self.guide = guide;
        search.work((self.formula.variables / 8) as u64)?;
        let mut schedule = Schedule::new();
        loop {
            let assigned = self.trail.literals().len();
            let result = self.propagate();
            self.report_deductions(search);
            search.work(((self.trail.literals().len() - assigned) / LITERALS_PER_WORK) as u64)?;
            if let Err(conflict) = result {
                search.dead_end();
                if self.trail.level() > self.floor {
                    self.learn(conflict, search);
                    schedule.conflicts += 1;
                    continue;
                }
            } else if self.restart_is_due(&mut schedule, search.so_far().solutions > 0) {
                self.backjump(self.floor, search);
                continue;
            } else if let Some(literal) = self.choose() {
                if schedule.forgetting_is_due(self.clauses.len()) {
                    self.clauses.forget(&mut self.trail);
                }
                self.guess(literal, search)?;
                continue;
            } else {
                search.solution(|grid| self.write_solution(grid))?;
                if self.block_solution(search) {
                    continue;
                }
            }
            if !self.reverse_last_guess(search) {
                return Ok(());
            }
        }
    }

    /// Once the guide has started, the changes of turn are the only restarts.
    fn restart_is_due(&mut self, schedule: &mut Schedule, is_solved: bool) -> bool {
        let Some(guide) = &mut self.guide else {
            return schedule.restart_is_due();
        };
        let turn_is_over = guide.change_turns(&self.formula, is_solved);
        if turn_is_over {
            self.activity.decay = LONG_DECAY;
        }
        turn_is_over || !guide.has_started() && schedule.restart_is_due()
    }

    /// The placement to guess, or `None` at a solution.
    fn choose(&mut self) -> Option<Literal> {
        let (trail, placements) = (&self.trail, self.formula.placements.len());
        let guided = self.guide.as_mut().and_then(|guide| guide.best(trail));
        guided.or_else(|| self.activity.best(placements, trail))
    }

    /// Rules out one of the first solutions of a guided search by a clause, and says whether it did.
    /// Raising the floor would tie the rest of the search to guesses that are poor for a proof.
    fn block_solution<O: Observer>(&mut self, search: &mut Search<'_, O>) -> bool {
        let is_guided = self.guide.as_ref().is_some_and(Guide::has_started);
        let is_early = self.floor == 0 && search.so_far().solutions <= MOST_BLOCKED;
        if !is_guided || !is_early || self.trail.level() == 0 {
            return false;
        }
        let clause: Vec<Literal> = self.trail.choices().rev().map(|guess| !guess).collect();
        self.backjump(clause.len() - 1, search);
        let id = self.clauses.add(&clause, 0);
        self.trail.assign(clause[0], Reason::Clause(id));
        true
    }

    fn load(&mut self) {
        self.trail.truncate(0);
        self.groups.load(&self.formula);
        self.clauses.load(&self.formula);
        self.activity.load(&self.formula, DECAY);
        self.floor = 0;
        for &fact in &self.formula.facts {
            if self.trail.is_open(fact) {
                self.trail.assign(fact, Reason::Given);
            }
        }
    }

    /// The groups go first, since they are cheaper and find most conflicts alone.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.groups.propagate(&mut self.trail)?;
            if !self.clauses.propagate(&mut self.trail)? {
                return Ok(());
            }
        }
    }

    fn guess<O: Observer>(
        &mut self,
        literal: Literal,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        let (cell, digit) = self.formula.placements[literal.variable()];
        search.guess(usize::from(cell), digit)?;
        if O::TRACING {
            self.formula.grid[usize::from(cell)] = digit;
        }
        self.trail.choose(literal);
        Ok(())
    }

    fn learn<O: Observer>(&mut self, conflict: Conflict, search: &mut Search<'_, O>) {
        let graph = Implications {
            trail: &self.trail,
            groups: &self.formula.groups,
            clauses: &self.clauses,
        };
        let glue = self.analysis.analyse(conflict, &graph);
        let depth = self.trail.level() - self.floor;
        let guided = self.guide.as_mut().and_then(|it| it.note_conflict(depth));
        let activity = guided.unwrap_or(&mut self.activity);
        activity.note_conflict(self.analysis.involved(), &self.trail);
        self.clauses.touch(&self.analysis.antecedents);
        let second = self.analysis.learned.get(1);
        let applies_at = second.map_or(0, |&literal| self.trail.level_of(literal));
        self.backjump(applies_at.max(self.floor), search);
        let id = self.clauses.add(&self.analysis.learned, glue);
        self.trail
            .assign(self.analysis.learned[0], Reason::Clause(id));
    }

    /// Turns to the other side of the last guess that has one. Returns false if there is none.
    fn reverse_last_guess<O: Observer>(&mut self, search: &mut Search<'_, O>) -> bool {
        // A guess is a placement, so a negative choice is one that was reversed before.
        let Some(guess) = self.trail.choices().rfind(|choice| choice.is_positive()) else {
            return false;
        };
        self.floor = self.trail.level_of(guess);
        self.backjump(self.floor - 1, search);
        self.trail.choose(!guess);
        true
    }

    fn backjump<O: Observer>(&mut self, level: usize, search: &mut Search<'_, O>) {
        let kept = self.trail.end_of(level);
        self.report_retreats(kept, search);
        self.groups.rewind(&self.trail, kept);
        self.clauses.rewind(kept);
        self.trail.truncate(kept);
    }

    fn write_solution(&self, grid: &mut [u8]) {
        grid.copy_from_slice(&self.formula.grid);
        for &literal in self.trail.literals() {
            if let Some((cell, digit)) = self.formula.placement(literal) {
                grid[cell] = digit;
            }
        }
    }

    /// Tells a trace of the new placements. The formula's grid holds what the trace has seen, so
    /// that it is never told of a second digit in a cell, which a conflict can place.
    fn report_deductions<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        if !O::TRACING {
            return;
        }
        for &literal in self.trail.last_level() {
            if let Some((cell, digit)) = self.formula.placement(literal)
                && self.formula.grid[cell] == 0
            {
                self.formula.grid[cell] = digit;
                search.deduce(cell, digit);
            }
        }
    }

    fn report_retreats<O: Observer>(&mut self, kept: usize, search: &mut Search<'_, O>) {
        if !O::TRACING {
            return;
        }
        for &literal in self.trail.literals()[kept..].iter().rev() {
            if let Some((cell, digit)) = self.formula.placement(literal)
                && self.formula.grid[cell] == digit
            {
                self.formula.grid[cell] = 0;
                search.retreat(cell);
            }
        }
    }
}
