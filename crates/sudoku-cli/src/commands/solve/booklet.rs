//! `solve --format html`: a booklet of the user's own puzzles.

use sudoku_kit::{Booklet, Rater, Refusal, Solver, ToPuzzle};

use crate::booklet::{MAX_PUZZLES, check_count, print};
use crate::exit::{Status, tell};
use crate::input::Records;
use crate::page::refusal_note;

/// A record that would be unfair to a player is left out, with a message and exit status 1.
pub fn write(records: Records, solver: &Solver, rater: &Rater) -> anyhow::Result<Status> {
    let records: Vec<_> = records
        .take(MAX_PUZZLES as usize + 1)
        .collect::<Result<_, _>>()?;
    check_count(records.len() as u64)?;
    let (solutions, ratings) = (solver.solve_many(&records)?, rater.rate_many(&records));
    let (mut booklet, mut added) = (Booklet::new(), 0);
    for ((record, solved), rating) in records.iter().zip(solutions.iter()).zip(ratings) {
        let place = &record.place;
        let cause = match (record.to_puzzle(), rating) {
            (_, Err(Refusal::Invalid(cause))) => cause.with_advice(),
            (_, Err(refusal)) => refusal_note(&refusal, place),
            (Ok(puzzle), Ok(_)) if puzzle.pencil_marks().is_some() => {
                "a booklet has no pencil marks".into()
            }
            (Ok(puzzle), Ok(rating)) if solved.solution.is_some() => {
                booklet.add(&puzzle, solved.solution.as_ref(), Some(rating.grade));
                added += 1;
                continue;
            }
            _ => refusal_note(&Refusal::Unproven, place),
        };
        tell(format_args!("{place}: left out: {cause}"));
    }
    if added > 0 {
        print(&booklet)?;
    }
    Ok(Status::success_if(added == records.len()))
}
