//! Hooks into the SAT library, which count its work and stop it when a budget is spent.

use std::cell::{Cell, RefCell, RefMut};

use batsat::{Callbacks, ClauseKind, Lit, Theory, TheoryArg};
use sudoku_core::{Observer, Search, Stop};

/// A conflict on a large grid takes about as long as this many units of [`Search::work`].
const WORK_PER_CONFLICT: u64 = 8;

/// Shares one [`Search`] between the library's callbacks, its theory and its caller.
pub(crate) struct SharedSearch<'s, 'a, O> {
    search: RefCell<&'s mut Search<'a, O>>,
    stop: Cell<Option<Stop>>,
}

impl<'s, 'a, O: Observer> SharedSearch<'s, 'a, O> {
    pub fn new(search: &'s mut Search<'a, O>) -> Self {
        SharedSearch {
            search: RefCell::new(search),
            stop: Cell::new(None),
        }
    }

    pub fn search(&self) -> RefMut<'_, &'s mut Search<'a, O>> {
        self.search.borrow_mut()
    }

    /// Fails if a budget ran out while the library was at work.
    pub fn check_budget(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), Err)
    }

    fn note(&self, result: Result<(), Stop>) {
        self.stop.set(self.stop.get().or(result.err()));
    }
}

impl<O: Observer> Callbacks for &SharedSearch<'_, '_, O> {
    fn on_new_clause(&mut self, _clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.search().dead_end();
            self.note(self.search().work(WORK_PER_CONFLICT));
        }
    }

    fn stop(&self) -> bool {
        self.stop.get().is_some()
    }
}

/// Counts decisions as guesses. The library tells only a `Theory` (its hook for extra constraints)
/// of each decision, so this is a theory that constrains nothing.
pub(crate) struct DecisionCounter<'r, 's, 'a, O> {
    shared: &'r SharedSearch<'s, 'a, O>,
    levels: usize,
}

impl<'r, 's, 'a, O> DecisionCounter<'r, 's, 'a, O> {
    pub fn new(shared: &'r SharedSearch<'s, 'a, O>) -> Self {
        DecisionCounter { shared, levels: 0 }
    }
}

impl<O: Observer> Theory for DecisionCounter<'_, '_, '_, O> {
    fn create_level(&mut self) {
        self.levels += 1;
        // The library does not say what it decided, and `sat` has no trace that would ask.
        self.shared.note(self.shared.search().guess(0, 0));
    }

    fn pop_levels(&mut self, levels: usize) {
        self.levels -= levels;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn final_check(&mut self, _actions: &mut TheoryArg) {}

    fn explain_propagation(&mut self, _literal: Lit) -> &[Lit] {
        unreachable!("this theory propagates nothing")
    }
}
