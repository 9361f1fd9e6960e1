//! Hill-climbs on 9x9 pencil marks, towards inputs on which the default engine is slow and another
//! engine is fast. `scripts/find-heavy-tails` runs it.
//!
//! The default should take at most 10 ms, or 10 times as long as the best engine. Each climb prints
//! how much of that allowance its worst input used, and the input. The exit status is 1 if any
//! input used more than all of it.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;
use sudoku_core::{Candidates, Feature, Limits, ProblemBuf, Shape, Solver};

const SHAPE: Shape = Shape::CLASSIC;
const FLOOR: Duration = Duration::from_millis(10);
const FACTOR: u32 = 10;
/// The default is stopped here, so that one input cannot use up a climb.
const TIMEOUT: Duration = Duration::from_millis(400);
/// About what a guess costs the default in a long search.
const GUESS: Duration = Duration::from_nanos(150);
/// A climb ends at this share of the allowance, or after this time.
const HIGH_ENOUGH: f64 = 5.0;
const CLIMB: Duration = Duration::from_secs(3);

type Marks = [u32; 81];

/// A set of between one and `most` of nine things.
fn random_set(most: usize, random: &mut Random) -> u32 {
    (0..random.random_range(1..=most)).fold(0, |set, _| set | 1 << random.random_range(0..9))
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
    ][random.random_range(0..6)];
    let [rows, columns, digits] = most.map(|most| random_set(most, random));
    let restores = random.random_ratio(1, 3);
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

/// The time that a solver takes, and its guesses.
fn run(solver: &mut dyn Solver, marks: &Marks, timeout: Duration) -> (Duration, u32) {
    let marks = Candidates::new(SHAPE, marks).expect("the sets have nine digits");
    let (limits, start) = (Limits::default().with_timeout(timeout), Instant::now());
    let outcome = solver.solve_candidates(marks, &limits, &mut [0; 81]);
    let outcome = outcome.expect("the engine takes pencil marks");
    let time = if outcome.is_final() {
        start.elapsed()
    } else {
        TIMEOUT
    };
    (time, outcome.guesses as u32)
}

struct Solvers {
    default: Box<dyn Solver>,
    others: Vec<Box<dyn Solver>>,
}

impl Solvers {
    /// How long the default may take. No other engine is given more than `timeout`.
    fn allowance(&mut self, marks: &Marks, timeout: Duration) -> Duration {
        let mut best = timeout;
        for other in &mut self.others {
            if best * FACTOR > FLOOR {
                best = best.min(run(&mut **other, marks, best).0);
            }
        }
        FLOOR.max(best * FACTOR)
    }

    /// Climbs on the default's guesses, since its time would also rise with any pause of the machine.
    fn climb(&mut self, random: &mut Random) -> Marks {
        let (mut share, mut marks, start) = (0.0, [SHAPE.all_digits(); 81], Instant::now());
        while start.elapsed() < CLIMB && share < HIGH_ENOUGH {
            let mut next = marks;
            (0..random.random_range(1..=3)).for_each(|_| mutate(&mut next, random));
            let estimate = GUESS * run(&mut *self.default, &next, TIMEOUT).1;
            if estimate.div_duration_f64(FLOOR) >= share {
                let next_share = estimate.div_duration_f64(self.allowance(&next, estimate / 2));
                if next_share >= share {
                    (share, marks) = (next_share, next);
                }
            }
        }
        marks
    }

    /// The share of its allowance that the default uses, from the best of a few runs.
    fn share(&mut self, marks: &Marks) -> f64 {
        let (mut time, mut allowance) = (TIMEOUT, Duration::MAX);
        for _ in 0..5 {
            time = time.min(run(&mut *self.default, marks, TIMEOUT).0);
            allowance = allowance.min(self.allowance(marks, time));
        }
        time.div_duration_f64(allowance)
    }
}

fn main() -> ExitCode {
    let mut numbers = (std::env::args().skip(1)).map(|it| it.parse().expect("a whole number"));
    let (climbs, first_seed): (u64, u64) =
        (numbers.next().unwrap_or(20), numbers.next().unwrap_or(1));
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
        let marks = solvers.climb(&mut Random::seed_from_u64(seed));
        let share = solvers.share(&marks);
        let found =
            ProblemBuf::from(Candidates::new(SHAPE, &marks).expect("they have nine digits"));
        println!("# seed {seed}: {:.0}% of the allowance", 100.0 * share);
        println!("{}", found.as_problem().ignoring_rules());
        if share > 1.0 {
            status = ExitCode::FAILURE;
        }
    }
    status
}
