//! When to restart and when to forget, by counts of work alone.

/// The most clauses kept. With a reason for each variable on top, their numbers still fit a `u16`.
const MOST_CLAUSES: usize = 20_000;

pub(super) struct Schedule {
    pub conflicts: u64,
    next_restart: u64,
    clause_limit: usize,
}

impl Schedule {
    pub fn new() -> Schedule {
        Schedule {
            conflicts: 0,
            next_restart: 30,
            clause_limit: 1000,
        }
    }

    pub fn restart_is_due(&mut self) -> bool {
        let due = self.conflicts >= self.next_restart;
        if due {
            self.next_restart += self.next_restart / 2;
        }
        due
    }

    pub fn forgetting_is_due(&mut self, clauses: usize) -> bool {
        let due = clauses >= self.clause_limit;
        if due {
            self.clause_limit = MOST_CLAUSES.min(self.clause_limit + 300);
        }
        due
    }
}
