//! `solve --format html`: a booklet of the user's own puzzles.

use sudoku_kit::{Booklet, Entry, Rater, Refusal, Solver, ToPuzzle};

use crate::booklet::{check_count, print};
use crate::exit::{Status, tell};
use crate::input::Records;
use crate::page::refusal_note;

/// The columns that are printed with a puzzle. The last two hold the text beside one on its line.
const TITLES: [&str; 6] = ["id", "puzzle_id", "title", "name", "before", "after"];

/// A record that would be unfair to a player is left out, with a message and exit status 1.
pub fn write(records: Records, solver: &Solver, rater: &Rater) -> anyhow::Result<Status> {
    let (mut blocks, mut count) = (Vec::new(), 0);
    for block in records.blocks(|_| 1024) {
        let block = block?;
        count += block.len();
        check_count(count as u64)?;
        blocks.push(block);
    }
    let entries = Vec::from_iter(blocks.iter().flat_map(|it| it.entries()));
    let (solutions, ratings) = (solver.solve_many(&entries)?, rater.rate_many(&entries));
    let (mut booklet, mut added) = (Booklet::new(), 0);
    for ((entry, solved), rating) in entries.iter().zip(solutions.iter()).zip(ratings) {
        let place = &entry.place();
        let cause = match (entry.to_puzzle(), rating) {
            (_, Err(Refusal::Invalid(cause))) => cause.with_advice(),
            (_, Err(refusal)) => refusal_note(&refusal, place),
            (Ok(puzzle), Ok(rating)) if solved.solution.is_some() => {
                let solution = solved.solution.as_ref();
                booklet.add_titled(&titles(entry), &puzzle, solution, Some(rating.grade));
                added += 1;
                if let Some(note) = solved.note {
                    tell(format_args!("{place}: {note}"));
                }
                continue;
            }
            _ => refusal_note(&Refusal::Unproven, place),
        };
        tell(format_args!("{place}: left out: {cause}"));
    }
    if added > 0 {
        print(&booklet)?;
    }
    Ok(Status::success_if(added == count))
}

fn titles(entry: &Entry<'_>) -> Vec<String> {
    let field = |name: &&str| {
        let mut columns = entry.columns().iter();
        let column = columns.position(|it| it.eq_ignore_ascii_case(name))?;
        Some(
            String::from_utf8_lossy(entry.field(column))
                .trim()
                .to_owned(),
        )
    };
    let mut parts = Vec::from_iter(TITLES.iter().filter_map(field));
    let own = entry.record().and_then(|it| it.title.clone());
    parts.extend(own.filter(|it| !parts.contains(it)));
    parts.retain(|it| !it.is_empty());
    parts
}
