//! The literals that are true, in order, and why.

use super::literal::{Literal, U16Table};

/// Why a literal is true.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a fact of the formula, or the choice that opens its level.
    #[default]
    Given,
    /// It and this false literal are the negations of two members of one group.
    Exclusion(Literal),
    /// The other literals of this group are false.
    Group(u16),
    /// The other literals of this clause are false.
    Clause(u16),
}

/// Literals that are all false, of which one must be true.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Pair([Literal; 2]),
    Group(u16),
    Clause(u16),
}

#[derive(Clone, Copy, Default)]
struct Derivation {
    reason: Reason,
    level: u16,
}

#[derive(Default)]
pub(super) struct Trail {
    /// For each literal: 1 if it is true, -1 if it is false, or 0.
    values: U16Table<i8>,
    /// For each variable that has a value.
    origins: U16Table<Derivation>,
    literals: U16Table<Literal>,
    length: u16,
    /// Where in `literals` each level after level 0 starts.
    starts: Vec<u16>,
}

impl Trail {
    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.0] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.0] < 0
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.0] == 0
    }

    #[inline]
    pub fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable_key()].reason
    }

    pub fn set_reason(&mut self, literal: Literal, reason: Reason) {
        self.origins[literal.variable_key()].reason = reason;
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        usize::from(self.origins[literal.variable_key()].level)
    }

    /// The number of choices that are not taken back.
    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub fn literals(&self) -> &[Literal] {
        self.literals.first(self.length)
    }

    /// How many literals are of this level or a lower one.
    pub fn end_of(&self, level: usize) -> usize {
        usize::from(*self.starts.get(level).unwrap_or(&self.length))
    }

    pub fn last_level(&self) -> &[Literal] {
        &self.literals()[self.starts.last().map_or(0, |&start| usize::from(start))..]
    }

    /// The choice of each level, in order.
    pub fn choices(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.starts.iter().map(|&start| self.literals[start])
    }

    /// Opens a level.
    pub fn choose(&mut self, literal: Literal) {
        self.starts.push(self.length);
        self.assign(literal, Reason::Given);
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.literals[self.length] = literal;
        self.length += 1;
        self.record(literal, reason);
    }

    #[inline]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.0] = 1;
        self.values[(!literal).0] = -1;
        let level = self.starts.len() as u16;
        self.origins[literal.variable_key()] = Derivation { reason, level };
    }

    /// Assigns the distinct literals that `cause` implies.
    #[inline]
    pub fn assign_implied(&mut self, cause: Literal, effects: &[Literal]) -> Result<(), Conflict> {
        let mut end = self.length;
        for &effect in effects {
            if self.is_false(effect) {
                return Err(Conflict::Pair([!cause, effect]));
            }
            // To write always and count sometimes spares a branch that cannot be predicted.
            self.literals[end] = effect;
            end += u16::from(self.is_open(effect));
        }
        for index in self.length..end {
            self.record(self.literals[index], Reason::Exclusion(!cause));
        }
        self.length = end;
        Ok(())
    }

    /// Forgets all but the first `kept` literals.
    pub fn truncate(&mut self, kept: usize) {
        for index in kept as u16..self.length {
            let literal = self.literals[index];
            self.values[literal.0] = 0;
            self.values[(!literal).0] = 0;
        }
        self.length = kept as u16;
        self.starts
            .truncate(self.starts.partition_point(|&start| start < self.length));
    }
}
