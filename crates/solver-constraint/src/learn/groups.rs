//! Groups of which exactly one literal is true, and the literals that they force.
//!
//! The work goes in waves: all the new literals of the trail, then all that they force.
//! Each loop of a wave picks the next loop's work without a branch, by
//! writing always and counting sometimes: a branch on each literal would often be mispredicted.

use super::formula::{Formula, Lists};
use super::literal::{Literal, U16Table};
use super::trail::{Conflict, Reason, Trail};

/// The most groups that one literal is in.
const MOST_GROUPS: usize = 5;
/// A literal in fewer groups is padded with dummy groups from here up, so that all literals are
/// treated alike. With only one dummy, its updates would wait for each other.
const FIRST_DUMMY: u16 = u16::MAX - DUMMIES;
const DUMMIES: u16 = 32;

/// A group's tally is the sum of the weights of its literals that are not false. The top byte
/// counts them, and when that is 1 the rest is the literal itself.
#[inline]
fn weight(literal: Literal) -> u32 {
    1 << 24 | u32::from(literal.0)
}

#[derive(Default)]
pub(super) struct GroupTallies {
    /// For each literal, the groups that it is in.
    groups_of: U16Table<[u16; MOST_GROUPS]>,
    /// For each group, the sum of [`weight`] over its literals that are not false.
    tallies: U16Table<u32>,
    /// For each literal, the negations of the others in its groups.
    implied: Lists,
    /// How much of the trail the tallies take account of.
    head: usize,
    /// The literals of this wave that imply others.
    causes: U16Table<Literal>,
    /// The groups that this wave left with one literal.
    units: U16Table<u16>,
}

impl GroupTallies {
    pub fn load(&mut self, formula: &Formula) {
        for literal in 0..2 * formula.variables as u16 {
            for (group, slot) in self.groups_of[literal].iter_mut().zip(0..) {
                *group = FIRST_DUMMY + (literal + slot) % DUMMIES;
            }
        }
        for (group, members) in (0..).zip(formula.groups.iter()) {
            self.tallies[group] = members.iter().copied().map(weight).sum();
            for member in members {
                let [a, b, c, d, _] = self.groups_of[member.0];
                self.groups_of[member.0] = [group, a, b, c, d];
            }
        }
        self.list_implications(formula);
        self.head = 0;
    }

    fn list_implications(&mut self, formula: &Formula) {
        self.implied.clear();
        let mut listed_by = vec![u16::MAX; 2 * formula.variables];
        for literal in 0..2 * formula.variables as u16 {
            listed_by[usize::from(literal)] = literal;
            let mut count = 0;
            for &group in self.groups_of[literal]
                .iter()
                .take_while(|&&group| group < FIRST_DUMMY)
            {
                for &other in formula.groups.get(usize::from(group)) {
                    self.causes[count] = !other;
                    count += u16::from(listed_by[other.index()] != literal);
                    listed_by[other.index()] = literal;
                }
            }
            self.implied.push(self.causes.first(count).iter().copied());
        }
    }

    /// Assigns every literal that the groups force.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        while self.head < trail.literals().len() {
            let (causes, units) = self.update_tallies(trail);
            self.assign_units(units, trail)?;
            for &cause in self.causes.first(causes) {
                trail.assign_implied(cause, self.implied.get(cause.index()))?;
            }
        }
        Ok(())
    }

    /// Brings the tallies up to date, and returns how many causes and units that listed.
    #[inline]
    fn update_tallies(&mut self, trail: &Trail) -> (u16, u16) {
        let (mut causes, mut units) = (0, 0);
        for &literal in &trail.literals()[self.head..] {
            self.causes[causes] = literal;
            causes += u16::from(self.groups_of[literal.0][0] < FIRST_DUMMY);
            for group in self.groups_of[(!literal).0] {
                let tally = self.tallies[group].wrapping_sub(weight(!literal));
                self.tallies[group] = tally;
                self.units[units] = group;
                units += u16::from(tally >> 24 == 1);
            }
        }
        self.head = trail.literals().len();
        (causes, units)
    }

    #[inline]
    fn assign_units(&mut self, listed: u16, trail: &mut Trail) -> Result<(), Conflict> {
        let mut unsatisfied = 0;
        for index in 0..listed {
            let group = self.units[index];
            let tally = self.tallies[group];
            self.units[unsatisfied] = group;
            let satisfied = (tally != 0) & trail.is_true(Literal(tally as u16));
            unsatisfied += u16::from(!satisfied & (group < FIRST_DUMMY));
        }
        for &group in self.units.first(unsatisfied) {
            let last = Literal(self.tallies[group] as u16);
            if self.tallies[group] == 0 || trail.is_false(last) {
                return Err(Conflict::Group(group));
            } else if trail.is_open(last) {
                trail.assign(last, Reason::Group(group));
            }
        }
        Ok(())
    }

    /// Undoes the trail past its first `kept` literals.
    pub fn rewind(&mut self, trail: &Trail, kept: usize) {
        for &literal in trail.literals()[..self.head].iter().skip(kept) {
            for group in self.groups_of[(!literal).0] {
                self.tallies[group] = self.tallies[group].wrapping_add(weight(!literal));
            }
        }
        self.head = self.head.min(kept);
    }
}
