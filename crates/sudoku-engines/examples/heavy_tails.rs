//! Hill-climbs on 9x9 pencil marks, towards inputs on which the default engine is slow and another
//! engine is fast. `scripts/find-heavy-tails` runs it.
//!
//! The default should take at most 10 ms, or 10 times as long as the best engine. Each climb prints
//! how much of that allowance its worst input used, and the input. The exit status is 1 if any
//! input used more than all of it.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use sudoku_core::{Candidates, Feature, Limits, Shape, Solver};

const SHAPE: Shape = Shape::CLASSIC;
const FLOOR: Duration = Duration::from_millis(10);
const FACTOR: u32 = 10;
/// The default is stopped here, so that one input cannot use up a climb.
const TIMEOUT: Duration = Duration::from_millis(400);
const CLIMB: Duration = Duration::from_secs(3);

type Marks = [u32; 81];

/// A linear congruential generator, with Knuth's constants.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6364136223846793005)).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// A set of between one and `most` of nine things.
    fn set(&mut self, most: usize) -> u32 {
        (0..=self.below(most)).fold(0, |set, _| set | 1 << self.below(9))
    }
}

/// Strikes or restores some digits where some rows cross some columns. Such patterns make the
/// counting arguments that a depth-first search does not see.
fn mutate(marks: &mut Marks, random: &mut Random) {
    let most = [
        [1, 1, 1],
        [1, 1, 9],
        [1, 9, 4],
        [9, 1, 4],
        [9, 9, 1],
        [3, 3, 5],
    ][random.below(6)];
    let [rows, columns, digits] = most.map(|most| random.set(most));
    let restores = random.below(3) == 0;
    for (cell, set) in marks.iter_mut().enumerate() {
        if rows >> (cell / 9) & columns >> (cell % 9) & 1 == 1 {
            *set = if restores {
                *set | digits
            } else {
                *set & !digits
            };
        }
    }
}

fn time(solver: &mut dyn Solver, marks: &Marks, timeout: Duration) -> Duration {
    let marks = Candidates::new(SHAPE, marks).expect("the sets have nine digits");
    let start = Instant::now();
    let outcome = solver.solve_candidates(
        marks,
        &Limits::default().with_timeout(timeout),
        &mut [0; 81],
    );
    if outcome.is_some_and(|outcome| outcome.is_final()) {
        start.elapsed()
    } else {
        TIMEOUT
    }
}

struct Solvers {
    default: Box<dyn Solver>,
    others: Vec<Box<dyn Solver>>,
}

impl Solvers {
    /// The share of its allowance that the default uses, if that is at least `least`.
    fn share(&mut self, marks: &Marks, least: f64) -> Option<f64> {
        let taken = time(&mut *self.default, marks, TIMEOUT);
        let mut best = taken;
        if taken > FLOOR / FACTOR && taken > FLOOR.mul_f64(least) {
            let timeout = taken.div_f64(f64::from(FACTOR) * least.max(0.1));
            for other in &mut self.others {
                best = best.min(time(&mut **other, marks, timeout.min(best)));
            }
        }
        Some(taken.div_duration_f64(FLOOR.max(best * FACTOR))).filter(|&share| share >= least)
    }

    /// The lowest of three measurements, so that a pause of the machine does not pass for a find.
    fn confirmed_share(&mut self, marks: &Marks, least: f64) -> Option<f64> {
        (0..3).try_fold(f64::MAX, |lowest, _| {
            Some(lowest.min(self.share(marks, least)?))
        })
    }

    fn climb(&mut self, random: &mut Random) -> (f64, Marks) {
        let (mut share, mut marks, start) = (0.0, [SHAPE.all_digits(); 81], Instant::now());
        let mut worst = (share, marks);
        while start.elapsed() < CLIMB {
            let mut next = marks;
            (0..=random.below(3)).for_each(|_| mutate(&mut next, random));
            // Accepting a slightly easier input lets the climb cross a plateau.
            if let Some(next_share) = self.confirmed_share(&next, 0.9 * share) {
                (share, marks) = (next_share, next);
            }
            if share > worst.0 {
                worst = (share, marks);
            }
        }
        worst
    }
}

fn main() -> ExitCode {
    let argument = |at: usize| {
        std::env::args()
            .nth(at)
            .map(|it| it.parse().expect("a whole number"))
    };
    let (climbs, first_seed): (u64, u64) = (argument(1).unwrap_or(20), argument(2).unwrap_or(1));
    let default = sudoku_engines::default_for(SHAPE);
    let others = sudoku_engines::all().into_iter();
    let others =
        others.filter(|it| it.has(Feature::Candidates) && !it.name().starts_with(default.name()));
    let mut solvers = Solvers {
        default: default.build(SHAPE).expect("the default runs here"),
        others: others.filter_map(|it| it.build(SHAPE).ok()).collect(),
    };
    let mut status = ExitCode::SUCCESS;
    for seed in first_seed..first_seed + climbs {
        let (share, marks) = solvers.climb(&mut Random(seed));
        let mark = |at: usize| match marks[at / 9] >> (at % 9) & 1 {
            1 => sudoku_core::symbol((at % 9) as u8 + 1),
            _ => '.',
        };
        println!("# seed {seed}: {:.0}% of the allowance", 100.0 * share);
        println!("{}", (0..729).map(mark).collect::<String>());
        if share > 1.0 {
            status = ExitCode::FAILURE;
        }
    }
    status
}
