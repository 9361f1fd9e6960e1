//! What `solve_many` adds to the engine's own time, on one thread.
//!
//! `cargo run --release -p sudoku-kit --example overhead FILE` repeats the file's 9x9 puzzles up to
//! a million, and times each way in turn. Every way writes its solutions to fresh memory.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::time::Instant;

use sudoku_core::{Answers, Batch, Limits};
use sudoku_kit::{Shape, Solver, ToPuzzle};

const PUZZLES: usize = 1_000_000;
const ROUNDS: usize = 7;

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
    let solver = Solver::new().threads(1);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let own = seconds(|| engine.solve_batch(batch, &Limits::default(), &mut Answers::new()));
        let cells = seconds(|| solver.solve_many(&grids));
        let text = seconds(|| solver.solve_many(&lines));
        rounds.push([own, cells / own, text / own]);
    }
    let [own, cells, text] = [0, 1, 2].map(|column| {
        rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
        rounds[ROUNDS / 2][column]
    });
    println!("engine {own:.3} µs a puzzle; solve_many {cells:.2}x on cells, {text:.2}x on text");
    Ok(())
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}
