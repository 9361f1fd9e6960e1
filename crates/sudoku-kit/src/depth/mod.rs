//! Denis Berthier's trial-and-error depth.
//!
//! ```text
//! depth 0   place naked and hidden singles
//! depth n   strike each candidate whose assumption ends in a contradiction at depth n - 1,
//!           until nothing changes
//! ```
//!
//! Striking a candidate never saves another, so the order of the trials changes only the time.

mod groups;
mod trials;

use sudoku_core::{Clues, Limits, Meter, Stop};

use self::groups::Groups;
use self::trials::{CandidateSet, End, Trials};

/// The least depth that solves a puzzle with this solution and no other, or `None` if it is above
/// the ceiling. A search that was stopped fails with the depth that it was trying.
pub(crate) fn depth(
    clues: Clues<'_>,
    solution: &[u8],
    ceiling: u32,
    limits: &Limits,
) -> Result<Option<u32>, u32> {
    let mut board = sudoku_logic::Board::from(clues);
    while board.place_single().is_some() {}
    if board.is_solved() {
        return Ok(Some(0));
    }
    let groups = Groups::new(&board);
    let solution = CandidateSet::of(&groups, |it| it.digit == solution[it.cell]);
    let (mut position, mut meter) = (Trials::new(&groups), Meter::new(limits));
    for depth in 1..=ceiling {
        match strike(&mut position, depth, vec![solution.clone()], &mut meter) {
            Ok(()) if position.is_solved() => return Ok(Some(depth)),
            Ok(()) => {}
            Err(End::Stopped) => return Err(depth),
            Err(End::Contradiction) => unreachable!("no trial strikes a digit of the solution"),
        }
    }
    Ok(None)
}

/// Strikes all that a depth strikes.
///
/// A *survivor* is where a trial ended without a contradiction. While the position still has all
/// its candidates, a trial of any candidate that it has placed would survive too, and is skipped.
fn strike(
    position: &mut Trials<'_>,
    depth: u32,
    mut survivors: Vec<CandidateSet>,
    meter: &mut Meter<'_>,
) -> Result<(), End> {
    position.settle(meter)?;
    if depth == 1 {
        return Ok(());
    }
    let mut trial = position.clone();
    loop {
        let mut has_struck = false;
        survivors.retain(|it| it.is_within(position.open()));
        let mut safe = position.placed_in(&survivors);
        for candidate in position.trial_order() {
            if safe.has(candidate) || !position.is_undecided(candidate) {
                continue;
            }
            trial.clone_from(position);
            let tried = trial.place(candidate);
            match tried.and_then(|()| strike(&mut trial, depth - 1, Vec::new(), meter)) {
                Ok(()) => {
                    survivors.push(trial.open().clone());
                    safe.add(&position.placed_in(&survivors[survivors.len() - 1..]));
                }
                Err(End::Contradiction) => {
                    position.remove(candidate)?;
                    position.settle(meter)?;
                    has_struck = true;
                }
                Err(End::Stopped) => return Err(End::Stopped),
            }
        }
        if !has_struck {
            return Ok(());
        }
    }
}

impl From<Stop> for End {
    fn from(_: Stop) -> End {
        End::Stopped
    }
}
