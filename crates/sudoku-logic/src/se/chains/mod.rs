//! The chains, which are the ladder from 6.5 up.
//!
//! A chain assumes a [`Fact`], that a candidate is on or off, and draws consequences. Its score is
//! its [`Level`]'s base plus a tenth for each step up in its complexity, which counts its links.
//! Each level searches the whole grid for the least complex proof.
//!
//! The levels whose links leave the grid as it is work on every start at once, in [`reach`]. The
//! others grow a [`branch`] from each assumption.

mod branch;
mod claim;
mod cycle;
mod dynamic;
mod explain;
mod forcing_chain;
mod inference;
mod multiple;
mod proof;
mod reach;

use sudoku_core::{House, Meter, Stop};

use self::branch::{Branch, Linking};
pub use self::claim::Wanted;
use self::claim::{Claim, Fact, Form};
use self::cycle::Cycle;
pub use self::explain::explain_cycle;
use self::inference::Inferences;
use self::reach::Reach;
use super::Score;
use crate::Board;
use crate::bitboard::{Bitboard, box_of, cells};

/// A family of chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Forcing chains and cycles.
    Simple,
    Nishio,
    /// Cell and region forcing chains.
    Multiple,
    Dynamic,
    /// Dynamic chains that use patterns. Each level after it also uses its [inner](Level::inner) chains.
    Plus,
    NestedSimple,
    NestedMultiple,
    NestedDynamic,
    NestedPlus,
    NestedTwice,
}

impl Level {
    /// Its lowest score.
    pub const fn base(self) -> Score {
        Score(match self {
            Level::Simple => 65,
            Level::Nishio => 75,
            Level::Multiple => 80,
            Level::Dynamic => 85,
            Level::Plus => 90,
            Level::NestedSimple => 95,
            Level::NestedMultiple => 100,
            Level::NestedDynamic | Level::NestedPlus | Level::NestedTwice => 105,
        })
    }

    fn inner(self) -> &'static [Level] {
        match self {
            Level::NestedSimple => &[Level::Simple],
            Level::NestedMultiple => &[Level::Simple, Level::Multiple],
            Level::NestedDynamic => &[Level::Dynamic],
            Level::NestedPlus => &[Level::Plus],
            Level::NestedTwice => &[Level::NestedSimple],
            _ => &[],
        }
    }
}

/// What the search of a level found.
pub enum Proof {
    Cycle(Cycle),
    /// At least one claim. The first is the best, and gives the step its score and its words.
    Claims(Level, Vec<Claim>),
}

impl Proof {
    fn of_claims(level: Level, claims: Vec<Claim>) -> Option<Proof> {
        (!claims.is_empty()).then_some(Proof::Claims(level, claims))
    }

    /// The house in which its chains start.
    pub fn location(&self) -> House {
        match self {
            Proof::Cycle(cycle) => box_of(cycle.facts[0].cell()),
            Proof::Claims(_, claims) => claims[0].location(),
        }
    }
}

/// What a search shares with the searches nested in it.
pub struct Context<'a, 'limits> {
    position: &'a Board,
    /// A copy of the position for the patterns' finders, and the candidates that it has at present.
    copy: Option<(Board, Bitboard)>,
    meter: &'a mut Meter<'limits>,
}

impl<'a, 'limits> Context<'a, 'limits> {
    pub fn new(position: &'a Board, meter: &'a mut Meter<'limits>) -> Self {
        Context {
            position,
            copy: None,
            meter,
        }
    }

    /// The position with these candidates. Changing only what differs lets the finders skip the rest.
    fn board_with(&mut self, grid: &Bitboard) -> &mut Board {
        let position = self.position;
        let copy = || {
            (
                position.clone(),
                Bitboard::new(position).unwrap_or_default(),
            )
        };
        let (board, present) = self.copy.get_or_insert_with(copy);
        let digits = grid.by_digit().iter().zip(present.by_digit());
        for cell in cells(digits.fold(0, |changed, (new, old)| changed | new ^ old)) {
            board.toggle(cell, grid.at(cell) ^ present.at(cell));
        }
        present.clone_from(grid);
        board
    }
}

/// The working memory of the chains.
#[derive(Default)]
pub struct Chains {
    /// Nearly every grid's candidates fit in the small one, which is three times as fast.
    small: Reach<4>,
    large: Reach<12>,
    branches: Vec<Branch>,
    ancestors: Vec<usize>,
    inferences: Inferences,
}

/// Evaluates an expression with the smaller [`Reach`] that a grid fits in, loaded.
macro_rules! with_reach {
    ($chains:ident, $grid:ident, |$reach:ident| $body:expr) => {
        if $grid.count() <= 4 * 64 {
            let $reach = &mut $chains.small;
            $reach.load($grid);
            $body
        } else {
            let $reach = &mut $chains.large;
            $reach.load($grid);
            $body
        }
    };
}

impl Chains {
    /// Drops what was kept from earlier searches.
    pub fn forget(&mut self) {
        self.inferences.forget();
    }

    /// The best use of a level, in a grid to which nothing easier applies.
    pub fn find(
        &mut self,
        grid: &Bitboard,
        level: Level,
        wanted: Wanted,
        context: &mut Context<'_, '_>,
    ) -> Result<Option<Proof>, Stop> {
        if level == Level::Simple {
            context.meter.work(2)?;
            let best = with_reach!(self, grid, |reach| forcing_chain::best(reach, grid));
            return Ok(best);
        }
        let claims = self.claims(grid, level, wanted, context)?;
        Ok(Proof::of_claims(level, claims))
    }

    /// A level's claims, best first. Of the simple level, these are all its forcing chains.
    fn claims(
        &mut self,
        grid: &Bitboard,
        level: Level,
        wanted: Wanted,
        context: &mut Context<'_, '_>,
    ) -> Result<Vec<Claim>, Stop> {
        context.meter.work(2)?;
        self.inferences.forget_if_full();
        self.branch(0);
        Ok(match level {
            Level::Simple => with_reach!(self, grid, |reach| forcing_chain::all(reach)),
            Level::Multiple => {
                let branch = &mut self.branches[0];
                with_reach!(self, grid, |it| multiple::find(it, grid, wanted, branch))
            }
            _ => dynamic::find(self, grid, level, wanted, context)?,
        })
    }

    fn branch(&mut self, index: usize) -> &mut Branch {
        if self.branches.len() <= index {
            self.branches.resize_with(index + 1, Branch::default);
        }
        &mut self.branches[index]
    }

    /// Makes a branch hold what follows from an assumption, as far as a proof within `limit` can use it.
    fn grow(
        &mut self,
        index: usize,
        grid: &Bitboard,
        level: Level,
        assumption: Fact,
        limit: u32,
        context: &mut Context<'_, '_>,
    ) -> Result<(), Stop> {
        let linking = Linking {
            in_cells: level != Level::Nishio,
            is_dynamic: !matches!(level, Level::Simple | Level::Multiple),
        };
        // An inference can be shallow however late it comes, so with them no depth is too deep.
        let limit = if level < Level::Plus { limit } else { u32::MAX };
        self.branch(index).start(grid, assumption);
        let (branch, working) = (&mut self.branches[index], &mut grid.clone());
        while branch.spread(working, linking, limit)
            && level >= Level::Plus
            && self.inferences.extend(branch, working, level, context)?
        {}
        context.meter.work(1)
    }
}

/// Adds a word to a hash.
fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(29)
}
