//! What a clue allows its cells. Each constraint may keep a digit that no filling has, but never
//! drops one that some filling has.

mod counts;
mod distinct;
mod lines;
mod sum;

pub use distinct::Sets;
pub use lines::Table;
pub use sum::Sum;

#[derive(Clone, Debug)]
pub enum Constraint {
    /// One cell holds a digit of this set.
    Among(u32),
    /// Each cell and the next are a pair of the table.
    Steps(Table),
    /// Of three cells, the middle one makes a pair of the table with each end, and the ends differ.
    Middle(Table),
    /// The cells differ, and hold one of some sets of digits.
    Distinct(Sets),
    Sum(Sum),
    /// The first two cells differ by at least `gap`. The others lie inside their range, or outside.
    Ends {
        gap: u8,
        is_inside: bool,
    },
    /// In a house, if the cell `at` this place holds V, the Vth cell holds the digit.
    Pointer {
        at: usize,
        digit: u32,
    },
    Sandwich(i64),
    XSum(i64),
    Skyscraper(usize),
    /// The line can be cut into runs with this total.
    Runs {
        total: usize,
        is_loop: bool,
    },
    /// Each digit occurs at least as often as it is listed, and if the flag is set, no more often.
    Contains(Vec<u8>, bool),
    /// A digit that occurs, occurs that many times.
    Counting,
    /// The first half of the cells hold the same digits as the second.
    SameDigits,
}

impl Constraint {
    /// Narrows the candidate sets of its cells, in which a filled cell has its digit. It returns
    /// false if the cells cannot be filled, and the sets then mean nothing.
    pub fn narrow(&self, sets: &mut [u32]) -> bool {
        match self {
            Constraint::Among(digits) => sets[0] &= digits,
            Constraint::Steps(table) => lines::steps(table, sets),
            Constraint::Middle(table) => lines::middle(table, sets),
            Constraint::Distinct(allowed) => allowed.narrow(sets),
            Constraint::Sum(sum) => sum.narrow(sets),
            &Constraint::Ends { gap, is_inside } => lines::ends(gap, is_inside, sets),
            &Constraint::Pointer { at, digit } => lines::pointer(at, digit, sets),
            &Constraint::Sandwich(total) => distinct::sandwich(total, sets),
            &Constraint::XSum(total) => distinct::x_sum(total, sets),
            &Constraint::Skyscraper(seen) => lines::skyscraper(seen, sets),
            &Constraint::Runs { total, is_loop } => lines::runs(total, is_loop, sets),
            Constraint::Contains(digits, is_exact) => counts::contains(digits, *is_exact, sets),
            Constraint::Counting => counts::counting(sets),
            Constraint::SameDigits => counts::same_digits(sets),
        }
        !sets.contains(&0)
    }

    /// The sets of digits that its cells may hold, if they all differ.
    pub fn sets(&self) -> Option<Sets> {
        match self {
            Constraint::Distinct(sets) => Some(*sets),
            _ => None,
        }
    }
}

fn union(sets: &[u32]) -> u32 {
    sets.iter().fold(0, |union, set| union | set)
}

/// The digits from `low` to `high`, as far as there are any.
fn digits_from(low: i64, high: i64) -> u32 {
    let up_to = |digit: i64| (1 << digit.clamp(0, 16)) - 1;
    up_to(high) & !up_to(low - 1)
}

/// Adds to each set the digits of another.
pub fn add_to(sets: &mut [u32], more: &[u32]) {
    sets.iter_mut()
        .zip(more)
        .for_each(|(set, more)| *set |= more);
}
