//! How much of a change in a solver's time the machine explains.
//!
//! Every figure here is the logarithm of a ratio of times, so that causes add up.

use crate::analysis::{Estimate, Leg, ResultRow, RoundId};
use crate::saved::{Machine, Manifest, Sample};

/// When the reference work slows by 1%, the built-in solvers slow by 0.5% to 1.7%: the busier a
/// solver keeps the core, the more it loses to a neighbour. These are about the middle of that
/// range, and its standard deviation.
const USUAL_SENSITIVITY: (f64, f64) = (1.05, 0.3);
/// Noise in the reference work makes a fitted sensitivity too low, by up to about this.
const FIT_DOUBT: f64 = 0.25;
/// With fewer degrees of freedom, a fit can look exact by chance.
const LEAST_FREEDOM: f64 = 12.0;
/// A child's turn is longer than the reference work, and so is interrupted more: allow it this
/// many times the delay.
const DELAY_ALLOWED: f64 = 3.0;
/// A shared machine can change this much between two runs, a factor of 2.5.
const LARGEST_UNSEEN: f64 = 0.92;
/// With fewer, a solver that changed would move the median.
const FEWEST_FOR_A_MEDIAN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DriftSource {
    /// What the runs recorded of the machine during the solver's turns.
    Measured,
    /// The median change of all the solvers.
    Shared,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    pub source: DriftSource,
    /// The machine's part of the change.
    pub size: f64,
    /// How far off `size` may be. Its sign is that of the drift, so that opposite drifts on two
    /// corpora cancel.
    pub doubt: f64,
    /// How many percent the solver slows when the reference work slows by one.
    pub sensitivity: f64,
    /// The most that waits for a core, which were not measured, can have added to each run's time.
    pub delays: [f64; 2],
}

impl Drift {
    pub const UNKNOWN: Drift = Drift {
        source: DriftSource::Unknown,
        size: 0.0,
        doubt: 0.0,
        sensitivity: 0.0,
        delays: [LARGEST_UNSEEN; 2],
    };

    /// `None` unless every round of both rows has the times of the reference work.
    pub fn measured(rows: [&ResultRow<'_>; 2]) -> Option<Drift> {
        let (sensitivity, error) = fit_sensitivity(rows)?;
        let [old, new] = rows.map(|row| MachineState::during(row, sensitivity));
        let (old, new) = old.zip(new)?;
        Some(Drift {
            source: DriftSource::Measured,
            size: new.slowdown - old.slowdown,
            doubt: (FIT_DOUBT + 1.5 * error) * (new.reference - old.reference),
            sensitivity,
            delays: [old.delay, new.delay],
        })
    }

    /// For runs that did not measure it: what most solvers' times did.
    pub fn shared_by(pairs: &[[&ResultRow<'_>; 2]]) -> Drift {
        let exact = pairs
            .iter()
            .filter(|rows| !rows.iter().any(|row| row.is_lower_bound()));
        let change = |[old, new]: &[&ResultRow; 2]| Some((new.time?.value / old.time?.value).ln());
        let mut changes: Vec<f64> = exact.filter_map(change).collect();
        if changes.len() < FEWEST_FOR_A_MEDIAN {
            return Drift::UNKNOWN;
        }
        changes.sort_by(f64::total_cmp);
        let median = changes[(changes.len() - 1) / 2].midpoint(changes[changes.len() / 2]);
        let size = median.clamp(-LARGEST_UNSEEN, LARGEST_UNSEEN);
        Drift {
            source: DriftSource::Shared,
            size,
            doubt: size / 2.0,
            sensitivity: 0.0,
            delays: [0.0; 2],
        }
    }
}

/// Whether the reference work is the same instructions on the same kind of CPU in both runs.
pub(super) fn have_same_reference(old: &Manifest, new: &Manifest) -> bool {
    let (a, b) = (&old.build, &new.build);
    let mut shards = old.shards.iter().chain(&new.shards);
    // Virtual machines give several generations of CPU one name.
    let is_alike = |a: &Machine, b: &Machine| (&a.cpu, &a.features) == (&b.cpu, &b.features);
    // Before schema 3 it was compiled at `opt-level = 1`, and took about twice as long.
    (old.schema_version < 3) == (new.schema_version < 3)
        && (&a.rustc, &a.rustflags, &a.profile, &a.target)
            == (&b.rustc, &b.rustflags, &b.profile, &b.target)
        && shards.all(|shard| is_alike(&shard.machine, &old.shards[0].machine))
}

/// A row's mean time with the machine's part taken out of each round, which narrows its interval.
/// Its unit is arbitrary. `None` if a round has no time for the reference work.
pub(super) fn steadied_time(row: &ResultRow<'_>, sensitivity: f64) -> Option<Estimate> {
    let term = |sample: &&Sample| {
        let (running, reference) = running_and_reference(sample)?;
        let time = running / reference.powf(sensitivity);
        Some((RoundId::of(sample), (time, sample.puzzles as f64)))
    };
    let leg: Option<Leg> = row.samples.iter().map(term).collect();
    Some(Estimate::of(&[leg?]))
}

/// A round's time on the core, and the time of the reference work around it.
fn running_and_reference(sample: &Sample) -> Option<(f64, f64)> {
    let running = sample.ns.saturating_sub(sample.waited_ns.unwrap_or(0));
    Some((running.max(1) as f64, sample.reference_ns?.max(1) as f64))
}

/// The slope of a solver's time against the reference work's, from round to round within each run,
/// and its standard error. Where the machine was steady the rounds say little, and it is the usual one.
fn fit_sensitivity(rows: [&ResultRow<'_>; 2]) -> Option<(f64, f64)> {
    let (mut xx, mut xy, mut yy, mut freedom) = (0.0, 0.0, 0.0, -1.0);
    for row in rows {
        let point = |sample: &&Sample| {
            let (running, reference) = running_and_reference(sample)?;
            Some((reference.ln(), (running / sample.puzzles as f64).ln()))
        };
        let points: Vec<(f64, f64)> = row.samples.iter().map(point).collect::<Option<_>>()?;
        let count = points.len() as f64;
        let mean_x = points.iter().map(|point| point.0).sum::<f64>() / count;
        let mean_y = points.iter().map(|point| point.1).sum::<f64>() / count;
        for (x, y) in points.iter().map(|(x, y)| (x - mean_x, y - mean_y)) {
            (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
        }
        freedom += count - 1.0;
    }
    let (usual, spread) = USUAL_SENSITIVITY;
    if freedom < LEAST_FREEDOM || xx < 1e-6 {
        return Some(USUAL_SENSITIVITY);
    }
    // The fit and the usual value are averaged, each weighted by its precision.
    let scatter = ((yy - xy * xy / xx) / freedom).max(1e-4);
    let precision = xx / scatter + spread.powi(-2);
    let slope = (xy / scatter + usual * spread.powi(-2)) / precision;
    Some((
        slope.clamp(usual - 2.0 * spread, usual + 2.0 * spread),
        precision.powf(-0.5),
    ))
}

/// The machine during one row's turns.
struct MachineState {
    /// The row's time over its steadied time.
    slowdown: f64,
    /// The mean time of the reference work.
    reference: f64,
    delay: f64,
}

impl MachineState {
    fn during(row: &ResultRow<'_>, sensitivity: f64) -> Option<MachineState> {
        let slowdown = (row.time?.value / steadied_time(row, sensitivity)?.value).ln();
        let total = |column: fn(&Sample) -> Option<u64>| {
            let values = row.samples.iter().map(|sample| column(sample).unwrap_or(0));
            values.map(|ns| ns.max(1) as f64).sum::<f64>()
        };
        let (usual, mean) = (
            total(|it| it.reference_ns),
            total(|it| it.reference_mean_ns),
        );
        let knows_waits = row.samples.iter().all(|sample| sample.waited_ns.is_some());
        Some(MachineState {
            slowdown,
            reference: (usual / row.samples.len() as f64).ln(),
            delay: match knows_waits {
                true => 0.0,
                false => (DELAY_ALLOWED * (mean / usual - 1.0).max(0.0)).ln_1p(),
            },
        })
    }
}
