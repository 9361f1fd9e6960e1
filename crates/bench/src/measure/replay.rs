//! Running again exactly what a saved run's samples say was run.

use std::collections::BTreeMap;
use std::time::Duration;

use super::round::{Assignment, Round};
use super::survey::Pair;
use super::timed_solver::TimedSolver;
use super::{Halt, RunStage, Session, lock};
use crate::saved::Sample;
use crate::{Entrant, Model};

const WARM_UP: Duration = Duration::from_millis(10);

/// A saved sample, and the solver that is to run it again.
#[derive(Clone, Copy)]
struct Recorded<'a> {
    entrant: &'a Entrant,
    sample: &'a Sample,
}

/// The [`work`] of a replay, for its progress bar. Both are zero in a new run.
#[derive(Clone, Copy, Default)]
pub(super) struct ReplayWork {
    done: f64,
    whole: f64,
}

impl Session<'_> {
    /// Replays the samples whose solver and corpus this session has. The budget plays no part.
    pub fn replay(&self, samples: &[Sample]) -> Result<(), Halt> {
        let mut groups: BTreeMap<(Model, usize, u32), Vec<Recorded>> = BTreeMap::new();
        for sample in samples {
            let corpus =
                (self.corpora.iter()).position(|corpus| corpus.record.name == sample.corpus);
            let entrant =
                (self.bench.entrants.iter()).find(|entrant| entrant.name == sample.solver);
            if let (Some(corpus), Some(entrant)) = (corpus, entrant) {
                let group = groups.entry((sample.model, corpus, sample.shard));
                group.or_default().push(Recorded { entrant, sample });
                lock(&self.replay).whole += work(sample);
            }
        }
        for ((model, corpus, shard), group) in groups {
            let stage = self.stage(&self.corpora[corpus], model, shard);
            let (ran, idle): (Vec<Recorded>, Vec<Recorded>) =
                group.iter().partition(|it| it.sample.puzzles > 0);
            match model {
                Model::Survey => self.try_in_parallel(ran, |Recorded { entrant, sample }| {
                    let stretch = sample.first as usize..sample.first as usize + sample.puzzles;
                    Pair::new(entrant, &stage)
                        .run_stretch(&mut None, stretch, || true)
                        .map(|_| lock(&self.replay).done += work(sample))
                })?,
                _ => self.replay_rounds(&stage, &ran)?,
            }
            // Nothing ran, so there is nothing to replay, but the row keeps its reason.
            let failed = idle
                .iter()
                .map(|it| it.sample)
                .filter(|it| it.fault.is_some());
            self.record(failed.cloned().collect(), &[])?;
        }
        Ok(())
    }

    /// The time that the session should take in all. A replay goes on until its work is done, so
    /// its pace so far says more than the budget does.
    pub(super) fn expected_time(&self, elapsed: Duration) -> Duration {
        // The budget counts as much as a pace kept up over this share of the work.
        const TRUST: f64 = 0.05;
        let (budget, work) = (self.settings.budget(), *lock(&self.replay));
        if work.whole == 0.0 {
            return budget;
        }
        let done = work.done / work.whole;
        let whole = (elapsed + budget.mul_f64(TRUST)).div_f64(done + TRUST);
        elapsed + whole.mul_f64((1.0 - done).max(0.0))
    }

    fn replay_rounds(&self, stage: &RunStage<'_>, recorded: &[Recorded<'_>]) -> Result<(), Halt> {
        let key_of = |sample: &Sample| (sample.solver.clone(), sample.threads, sample.twin);
        let mut solvers = BTreeMap::new();
        let mut rounds: BTreeMap<(u32, u64), Vec<&Sample>> = BTreeMap::new();
        for &Recorded { entrant, sample } in recorded {
            solvers.entry(key_of(sample)).or_insert_with(|| {
                let mut solver = TimedSolver::new(stage, entrant, sample.threads);
                solver.twin = sample.twin;
                solver.warm_up(WARM_UP);
                solver
            });
            (rounds.entry((sample.round, sample.first)).or_default()).push(sample);
        }
        let failed = solvers.values().filter(|solver| !solver.is_active());
        let failed = failed.map(|solver| solver.blank_sample());
        self.record(failed.collect(), &[])?;
        for ((number, first), samples) in rounds {
            let assignments = solvers.iter_mut().filter_map(|(key, solver)| {
                let sample = samples.iter().find(|sample| key_of(sample) == *key)?;
                solver.is_active().then(|| Assignment {
                    solver,
                    slices: match stage.model {
                        Model::Throughput => sample.slices.iter().map(|it| it.puzzles).collect(),
                        _ => vec![sample.puzzles],
                    },
                    expected_ns: sample.ns as f64,
                })
            });
            let assignments = assignments.collect();
            Round {
                number,
                first,
                assignments,
            }
            .run(stage)?;
            lock(&self.replay).done += samples.into_iter().map(work).sum::<f64>();
        }
        stage.audit(solvers.values_mut(), None)
    }
}

/// About the nanoseconds that replaying a sample takes, with the making and checking of its puzzles.
fn work(sample: &Sample) -> f64 {
    const NS_A_PUZZLE: f64 = 1000.0;
    let threads = match sample.model {
        Model::Survey => sample.threads,
        _ => 1,
    };
    (sample.ns as f64 + NS_A_PUZZLE * sample.puzzles as f64).max(1.0) / threads as f64
}
