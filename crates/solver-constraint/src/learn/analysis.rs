//! From a conflict to the clause that rules out its cause: the first unique implication point.

use super::clauses::Clauses;
use super::formula::Lists;
use super::literal::{Literal, U16Table};
use super::trail::{Conflict, Reason, Trail};

/// What is known of a variable while one conflict is analysed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    Unseen,
    /// It is in the learned clause, or follows from those that are.
    Covered,
    /// It does not follow from the learned clause's literals.
    Needed,
}

/// The implication graph: what is assigned, and what forced it.
pub(super) struct Implications<'a> {
    pub trail: &'a Trail,
    pub groups: &'a Lists,
    pub clauses: &'a Clauses,
}

impl Implications<'_> {
    /// The false literals that force another, and perhaps that one too.
    #[inline(always)]
    fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Given => &[],
            Reason::Exclusion(other) => std::slice::from_ref(other),
            Reason::Group(group) => self.groups.get(usize::from(*group)),
            Reason::Clause(id) => self.clauses.get(*id),
        }
    }
}

#[derive(Default)]
pub(super) struct ConflictAnalysis {
    /// The clause learned: first the literal that it forces, then one of the next level down.
    pub learned: Vec<Literal>,
    /// Its first `met` entries are a literal of each variable met.
    involved: U16Table<Literal>,
    met: u16,
    /// The clauses that led to the conflict.
    pub antecedents: Vec<u16>,
    marks: U16Table<Visit>,
    /// For each level, whether the learned clause has a literal of it.
    has_level: Vec<bool>,
}

impl ConflictAnalysis {
    /// A literal of each variable that the last analysis met.
    pub fn involved(&self) -> &[Literal] {
        self.involved.first(self.met)
    }

    /// Works out the clause to learn from a conflict above level 0, and returns its glue: the
    /// number of levels among its literals.
    pub fn analyse(&mut self, conflict: Conflict, graph: &Implications<'_>) -> u16 {
        self.resolve(conflict, graph);
        self.shorten(graph);
        let level_of = |&index: &usize| graph.trail.level_of(self.learned[index]);
        if let Some(highest) = (1..self.learned.len()).max_by_key(level_of) {
            self.learned.swap(1, highest);
        }
        for literal in self.involved.first(self.met) {
            self.marks[literal.variable_key()] = Visit::Unseen;
        }
        self.has_level.iter().filter(|&&present| present).count() as u16
    }

    /// Replaces literals of the last level by their causes, until only one is left.
    fn resolve(&mut self, conflict: Conflict, graph: &Implications<'_>) {
        self.met = 0;
        self.antecedents.clear();
        let mut unresolved = match conflict {
            Conflict::Pair(pair) => self.mark(&pair, graph.trail),
            Conflict::Group(group) => self.mark_causes(Reason::Group(group), graph),
            Conflict::Clause(id) => self.mark_causes(Reason::Clause(id), graph),
        };
        for &literal in graph.trail.literals().iter().rev() {
            if self.marks[literal.variable_key()] == Visit::Unseen {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                let is_earlier = |met: &&Literal| graph.trail.level_of(**met) < graph.trail.level();
                self.learned.clear();
                self.learned.push(!literal);
                self.learned
                    .extend(self.involved.first(self.met).iter().filter(is_earlier));
                return;
            }
            unresolved += self.mark_causes(graph.trail.reason(literal), graph);
        }
    }

    #[inline]
    fn mark_causes(&mut self, reason: Reason, graph: &Implications<'_>) -> usize {
        if let Reason::Clause(id) = reason {
            self.antecedents.push(id);
        }
        self.mark(graph.causes(&reason), graph.trail)
    }

    /// Marks false literals, and returns how many new ones are of the last level.
    #[inline]
    fn mark(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        let (mut met, mut of_last_level) = (self.met, 0);
        for &literal in literals {
            // No branch, since none of this can be predicted.
            let level = trail.level_of(literal);
            let mark = &mut self.marks[literal.variable_key()];
            let new = (*mark == Visit::Unseen) & (level > 0);
            *mark = if level > 0 {
                Visit::Covered
            } else {
                Visit::Unseen
            };
            self.involved[met] = literal;
            met += u16::from(new);
            of_last_level += usize::from(new & (level == trail.level()));
        }
        self.met = met;
        of_last_level
    }

    /// Leaves out the literals that are false whenever the learned clause's others are.
    fn shorten(&mut self, graph: &Implications<'_>) {
        self.has_level.clear();
        self.has_level.resize(graph.trail.level() + 1, false);
        for &literal in &self.learned {
            self.has_level[graph.trail.level_of(literal)] = true;
        }
        let mut kept = 1;
        for index in 1..self.learned.len() {
            let literal = self.learned[index];
            if !self.causes_are_covered(literal, graph, 0) {
                self.learned[kept] = literal;
                kept += 1;
            }
        }
        self.learned.truncate(kept);
    }

    fn causes_are_covered(
        &mut self,
        literal: Literal,
        graph: &Implications<'_>,
        depth: usize,
    ) -> bool {
        const DEEPEST: usize = 64;
        let reason = graph.trail.reason(literal);
        if reason == Reason::Given || depth == DEEPEST {
            return false;
        }
        let mut causes = graph
            .causes(&reason)
            .iter()
            .filter(|&&cause| cause != !literal);
        causes.all(|&cause| match self.marks[cause.variable_key()] {
            Visit::Covered => true,
            Visit::Needed => false,
            Visit::Unseen => {
                let level = graph.trail.level_of(cause);
                let covered = level == 0
                    || self.has_level[level] && self.causes_are_covered(cause, graph, depth + 1);
                self.marks[cause.variable_key()] = if covered {
                    Visit::Covered
                } else {
                    Visit::Needed
                };
                self.involved[self.met] = cause;
                self.met += 1;
                covered
            }
        })
    }
}
