//! Every engine on the built-in corpora, for tuning: `cargo bench -- 'hard/simd/avx2'`.
//!
//! These times check no answer and pair no solvers. To compare solvers, use `sudoku bench`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use sudoku_core::{Answers, BatchBuf, Feature, Grid, Isomorph, Limits};

/// Each corpus, and how many isomorphs to make of it: on 9x9, enough to keep `simd`'s lanes busy.
const CORPORA: [(&str, usize); 7] = [
    ("easy", 4000),
    ("minimal", 4000),
    ("hard", 4000),
    ("several-solutions", 4000),
    ("no-solution", 4000),
    ("16x16", 20),
    ("25x25", 2),
];
/// A solver that runs out of this on the first puzzles of a corpus is left out of it.
const TIMEOUT: Duration = Duration::from_secs(1);

fn load(corpus: &str, count: usize) -> BatchBuf {
    let grids = sudoku_datasets::puzzles(corpus).map(|line| line.parse().expect("it is a grid"));
    let grids: Vec<Grid> = grids.collect();
    let mut puzzles = BatchBuf::new(grids[0].shape());
    for (grid, stream) in grids.iter().cycle().zip(0..count as u64) {
        let image = Isomorph::random(grid.shape(), 1, stream).apply(grid.as_puzzle());
        puzzles.push(image.as_puzzle());
    }
    puzzles
}

fn engines(criterion: &mut Criterion) {
    let limits = Limits::default().with_timeout(TIMEOUT);
    for (corpus, count) in CORPORA {
        let puzzles = load(corpus, count);
        let puzzles = puzzles.as_batch();
        let mut group = criterion.benchmark_group(corpus);
        group
            .throughput(Throughput::Elements(puzzles.len() as u64))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        for engine in sudoku_engines::all() {
            let Ok(mut solver) = engine.build(puzzles.shape()) else {
                continue;
            };
            let mut solution = vec![0; puzzles.shape().cells()];
            let mut solve = |puzzle| black_box(solver.solve(puzzle, &limits, &mut solution));
            if !puzzles.iter().take(2).all(|it| solve(it).is_final()) {
                continue;
            }
            group.bench_function(format!("{}/one-at-a-time", engine.name()), |bencher| {
                bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = solve(puzzle)));
            });
            if engine.has(Feature::Batch) {
                let mut answers = Answers::new();
                group.bench_function(format!("{}/batch", engine.name()), |bencher| {
                    bencher.iter(|| solver.solve_batch(puzzles, &limits, black_box(&mut answers)));
                });
            }
        }
        group.finish();
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    engines(&mut criterion);
    criterion.final_summary();
}
