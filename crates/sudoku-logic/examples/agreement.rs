//! Compares our Sudoku Explainer ratings with published ones, and times them on one thread.
//!
//! Each line of standard input is a 9x9 puzzle, then its ER, and perhaps its EP and ED, with any
//! separators. The lines that differ are listed.

use std::error::Error;
use std::time::Instant;

use sudoku_core::{Grid, Limits};
use sudoku_logic::Board;
use sudoku_logic::se::{Ladder, Score};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut ladder, started) = (Ladder::default(), Instant::now());
    // For ER, EP and ED, by how many tenths each puzzle differs.
    let mut differences = [Vec::new(), Vec::new(), Vec::new()];
    for line in std::io::stdin().lines() {
        let line = line?;
        let (puzzle, rest) = line.split_at_checked(81).ok_or("expected a 9x9 puzzle")?;
        let numbers = rest.split(|it: char| it != '.' && !it.is_ascii_digit());
        let theirs: Vec<Score> = numbers.filter_map(|it| it.parse().ok()).collect();
        let board = Board::new(puzzle.parse::<Grid>()?.as_puzzle());
        let rating = ladder.rate(board, Score::MAX, &Limits::default())?;
        let ours = [rating.er, rating.ep, rating.ed];
        for ((list, ours), theirs) in differences.iter_mut().zip(ours).zip(&theirs) {
            list.push(ours.tenths().abs_diff(theirs.tenths()));
        }
        if !ours.starts_with(&theirs) {
            println!("{line}, but ours is {}/{}/{}", ours[0], ours[1], ours[2]);
        }
    }
    for (name, list) in ["ER", "EP", "ED"].iter().zip(&differences) {
        let [equal, near, nearish] =
            [0, 1, 2].map(|most| list.iter().filter(|&&it| it <= most).count());
        println!(
            "{name}: of {}, {equal} equal, {near} within 0.1, {nearish} within 0.2",
            list.len()
        );
    }
    println!(
        "{:.1?} a puzzle",
        started.elapsed() / differences[0].len().max(1) as u32
    );
    Ok(())
}
