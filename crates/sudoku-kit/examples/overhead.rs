//! What `solve_many` adds to the engine's own time, on one thread.
//!
//! `cargo run --release -p sudoku-kit --example overhead FILE` repeats the file's 9x9 puzzles up to
//! a million, and times each way in turn. The engine writes into memory that it has used before.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::time::Instant;

use sudoku_core::{Answers, Batch, Limits};
use sudoku_kit::{Shape, Solver, ToPuzzle};

const PUZZLES: usize = 1_000_000;
const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of puzzles")?;
    let mut lines = Vec::new();
    let mut grids = Vec::<[u8; 81]>::new();
    for record in sudoku_kit::read(File::open(path)?).take(PUZZLES) {
        let puzzle = record?.to_puzzle()?;
        grids.push(puzzle.cells().try_into()?);
        lines.push(puzzle.to_string());
    }
    let lines: Vec<String> = lines.into_iter().cycle().take(PUZZLES).collect();
    let grids: Vec<[u8; 81]> = grids.into_iter().cycle().take(PUZZLES).collect();

    let batch = Batch::new(Shape::CLASSIC, grids.as_flattened())?;
    let mut engine = sudoku_engines::default_for(Shape::CLASSIC).build(Shape::CLASSIC)?;
    let mut solver = Solver::new().threads(1);
    let mut answers = Answers::new();
    answers.reset(batch);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let own = seconds(|| engine.solve_batch(batch, &Limits::default(), &mut answers));
        let cells = seconds(|| solver.solve_many(&grids));
        let text = seconds(|| solver.solve_many(&lines));
        let alone = seconds(|| lines.iter().step_by(20).all(|it| solver.solve(it).is_ok()));
        rounds.push([own, cells / own, text / own, 20.0 * alone]);
    }
    let [own, cells, text, alone] = [0, 1, 2, 3].map(|column| {
        rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
        rounds[ROUNDS / 2][column]
    });
    // Seconds for a million are microseconds for one.
    println!(
        r#"{{"engine_us":{own:.3},"cells_ratio":{cells:.2},"text_ratio":{text:.2},"one_text_us":{alone:.2}}}"#
    );
    Ok(())
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}
