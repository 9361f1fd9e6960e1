//! Clauses, and the literals that they force.

use super::formula::Formula;
use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u16,
    /// How many levels its literals had when it was learned, or 0 if it must never be forgotten.
    glue: u16,
    /// The value of `Clauses::added` when it last took part in a conflict.
    used: u64,
}

impl Clause {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// Has a clause looked at when one of its first two literals turns false.
#[derive(Clone, Copy)]
struct Watch {
    clause: u16,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail has been propagated.
    head: usize,
    /// How many clauses have been added: the clock by which they age.
    added: u64,
}

impl Clauses {
    pub fn load(&mut self, formula: &Formula) {
        self.literals.clear();
        self.clauses.clear();
        self.watches.resize_with(2 * formula.variables, Vec::new);
        self.watches.iter_mut().for_each(Vec::clear);
        self.head = 0;
        self.added = 0;
        for clause in formula.clauses.iter() {
            self.add(clause, 0);
        }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    /// Adds a clause, whose first two literals are the last to turn false.
    pub fn add(&mut self, literals: &[Literal], glue: u16) -> u16 {
        let id = self.clauses.len() as u16;
        self.added += 1;
        self.clauses.push(Clause {
            start: self.literals.len() as u32,
            length: literals.len() as u16,
            glue,
            used: self.added,
        });
        self.literals.extend_from_slice(literals);
        self.watch(id);
        id
    }

    fn watch(&mut self, clause: u16) {
        if let [first, second, ..] = *self.get(clause) {
            for (watched, blocker) in [(first, second), (second, first)] {
                self.watches[watched.index()].push(Watch { clause, blocker });
            }
        }
    }

    #[inline]
    pub fn get(&self, id: u16) -> &[Literal] {
        &self.literals[self.clauses[usize::from(id)].range()]
    }

    /// Notes that these clauses took part in a conflict.
    pub fn touch(&mut self, ids: &[u16]) {
        for &id in ids {
            self.clauses[usize::from(id)].used = self.added;
        }
    }

    /// Undoes the trail past its first `kept` literals.
    pub fn rewind(&mut self, kept: usize) {
        self.head = self.head.min(kept);
    }

    /// Visits the clauses that watch the trail's new literals. Returns whether they forced any.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        let length = trail.literals().len();
        while self.head < length {
            let falsified = !trail.literals()[self.head];
            self.head += 1;
            if !self.watches[falsified.index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
                let result = self.visit_watches(falsified, &mut watches, trail);
                self.watches[falsified.index()] = watches;
                result?;
            }
        }
        Ok(trail.literals().len() > length)
    }

    /// Moves the watches of a false literal to others, or assigns the literal that is left.
    #[inline]
    fn visit_watches(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut next = 0;
        while let Some(watch) = watches.get_mut(next) {
            next += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            let literals = &mut self.literals[self.clauses[usize::from(watch.clause)].range()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            if let Some(free) = literals[2..]
                .iter()
                .position(|&literal| !trail.is_false(literal))
            {
                if trail.is_true(literals[2 + free]) {
                    watch.blocker = literals[2 + free];
                    continue;
                }
                let replacement = std::mem::replace(&mut literals[2 + free], falsified);
                (literals[0], literals[1]) = (other, replacement);
                next -= 1;
                self.watches[replacement.index()].push(watches.swap_remove(next));
            } else if trail.is_false(other) {
                return Err(Conflict::Clause(watch.clause));
            } else {
                (literals[0], literals[1]) = (other, falsified);
                trail.assign(other, Reason::Clause(watch.clause));
            }
        }
        Ok(())
    }

    /// Forgets the worse half of the clauses, except those that are reasons.
    pub fn forget(&mut self, trail: &mut Trail) {
        let now = self.added;
        let cost = |clause: &Clause| (now - clause.used + 100) * u64::from(clause.glue).pow(2);
        let mut ranks: Vec<u64> = self.clauses.iter().map(cost).collect();
        let median = *ranks.select_nth_unstable(self.clauses.len() / 2).1;
        self.watches.iter_mut().for_each(Vec::clear);
        let (mut kept, mut end) = (0, 0);
        for id in 0..self.clauses.len() as u16 {
            let clause = self.clauses[usize::from(id)];
            let first = self.get(id)[0];
            if trail.is_true(first) && trail.reason(first) == Reason::Clause(id) {
                trail.set_reason(first, Reason::Clause(kept));
            } else if clause.glue > 0 && cost(&clause) >= median {
                continue;
            }
            self.literals.copy_within(clause.range(), end);
            let start = end as u32;
            self.clauses[usize::from(kept)] = Clause { start, ..clause };
            self.watch(kept);
            kept += 1;
            end += usize::from(clause.length);
        }
        self.clauses.truncate(usize::from(kept));
        self.literals.truncate(end);
    }
}
