//! The models that run in rounds: all but `survey`.

use std::iter::successors;
use std::time::Duration;

use super::plan::{Pace, RoundPlan};
use super::round::{Assignment, Round};
use super::timed_solver::TimedSolver;
use super::{Halt, RunStage, Session, share};
use crate::Model;
use crate::clock::MOST_STRETCH;
use crate::saved::{FailureKind, SolverFailure};

/// A solver that needs longer than this many turns for one puzzle is left out of some rounds.
const TURNS_ALLOWED: f64 = 1.5;
/// A program that starts within this time is never left out for its start-up.
const QUICK_START_UP_NS: f64 = 50e6;

/// Takes the corpora in turn. Time that one leaves unused goes to the rest.
pub(super) fn run(
    session: &Session<'_>,
    stages: &[RunStage<'_>],
    deadline: Duration,
) -> Result<(), Halt> {
    let planned = session.clock.until(deadline) / stages.len().max(1) as u32;
    for (done, stage) in stages.iter().enumerate() {
        stage.announce();
        let left = session.clock.until(deadline) / (stages.len() - done) as u32;
        let time = share(left, planned);
        let end = session.clock.now() + time;
        session
            .charge(|| Scheduler::warm_up(stage, time))?
            .run(end)?;
    }
    Ok(())
}

/// The rounds of one stage.
struct Scheduler<'a> {
    stage: &'a RunStage<'a>,
    plan: RoundPlan,
    solvers: Vec<TimedSolver<'a>>,
}

impl<'a> Scheduler<'a> {
    fn warm_up(stage: &'a RunStage<'a>, time: Duration) -> Result<Scheduler<'a>, Halt> {
        let mut solvers = start_all(stage);
        let has_twin = stage.model != Model::Scaling;
        let active = solvers.iter().filter(|solver| solver.is_active()).count();
        let each = time / (active + usize::from(has_twin)).max(1) as u32;
        let size = (stage.order.len, stage.corpus.puzzles.bytes_each());
        let plan = RoundPlan::new(stage.model, size, &stage.session.settings, each);

        let warm_up = Duration::from_nanos(plan.warm_up_ns() as u64);
        for solver in &mut solvers {
            solver.warm_up(warm_up);
        }
        let active = solvers.iter().filter(|solver| solver.is_active());
        let fastest = active.min_by(|a, b| a.ns_per_puzzle().total_cmp(&b.ns_per_puzzle()));
        if let Some(entrant) = fastest.map(|solver| solver.entrant).filter(|_| has_twin) {
            let mut twin = TimedSolver::new(stage, entrant, 1);
            twin.twin = true;
            twin.warm_up(warm_up);
            solvers.push(twin);
        }
        let mut scheduler = Scheduler {
            stage,
            plan,
            solvers,
        };
        scheduler.record_exclusions(time)?;
        Ok(scheduler)
    }

    /// Records why some solvers will run no round.
    fn record_exclusions(&mut self, time: Duration) -> Result<(), Halt> {
        let paces = self.paces();
        let overdue =
            self.stage.session.is_overdue() && self.stage.session.settings.timeout() > time;
        let active = self.solvers.iter_mut().filter(|solver| solver.is_active());
        for ((solver, pace), prefix) in active.zip(&paces).zip(self.plan.prefixes(&paces)) {
            if prefix.is_none() || overdue && pace.ns_per_puzzle >= self.plan.warm_up_ns() {
                let reason = match (prefix, pace.start_up_ns) {
                    (None, Some(_)) => {
                        "it starts more slowly than it solves the longest file; use a larger corpus, or drop --as-given"
                    }
                    _ => "too slow for its share of the budget; raise --budget",
                };
                solver.failure = Some(SolverFailure::new(FailureKind::Skipped, reason));
            }
        }
        let failed = self.solvers.iter().filter(|solver| !solver.is_active());
        let samples = failed.map(|solver| solver.blank_sample());
        self.stage.session.record(samples.collect(), &[])
    }

    /// Runs at least one round, and enough for an interval if the plan has room for them.
    fn run(mut self, end: Duration) -> Result<(), Halt> {
        let (stage, session) = (self.stage, self.stage.session);
        let (mut first, mut quickest) = (0, Duration::MAX);
        // A busy machine shortens a runner's calls, which are sized by the wait for its replies.
        let is_extended = session.bench.options.makes_up_for_waits && stage.model != Model::Latency;
        for number in 0..self.plan.most_rounds() * if is_extended { MOST_STRETCH } else { 1 } {
            let is_required = number < self.plan.fewest_rounds(&self.paces());
            // The last audit takes about as long as a round.
            if !is_required && session.clock.until(end) < quickest.saturating_mul(2) {
                break;
            }
            let round = self.plan_round(number, first);
            if round.assignments.is_empty() {
                break;
            }
            let prefixes = Vec::from_iter(round.assignments.iter().map(Assignment::prefix));
            let start = session.clock.now();
            session.charge(|| round.run(stage))?;
            quickest = quickest.min(session.clock.now() - start);
            first = self.plan.next_position(first, &prefixes);
        }
        session.charge(|| stage.audit(&mut self.solvers, None))
    }

    fn plan_round(&mut self, number: u32, first: u64) -> Round<'_, 'a> {
        let paces = self.paces();
        let allowance = self.plan.turn_ns(&paces) * TURNS_ALLOWED * f64::from(number);
        let active = self.solvers.iter_mut().filter(|solver| solver.is_active());
        let active: Vec<&mut TimedSolver> = active.collect();
        let planned = self.plan.prefixes(&paces).into_iter().zip(&active);
        let prefixes =
            Vec::from_iter(planned.map(|(it, solver)| it.unwrap_or(solver.longest_slice)));
        let mut assignments = Vec::new();
        for ((solver, pace), &prefix) in active.into_iter().zip(paces).zip(&prefixes) {
            let start_up = pace.start_up_ns.filter(|&ns| ns > QUICK_START_UP_NS);
            let least_ns = pace.ns_per_puzzle + 2.0 * start_up.unwrap_or(0.0);
            if least_ns * f64::from(solver.rounds) <= allowance {
                solver.rounds += 1;
                assignments.push(Assignment {
                    solver,
                    slices: self.plan.slices(pace, prefix),
                    expected_ns: pace.ns_per_puzzle * prefix as f64,
                });
            }
        }
        Round {
            number,
            first,
            assignments,
        }
    }

    /// The pace of each solver that is still active. Those that are close share theirs, so that they
    /// get the same calls.
    fn paces(&self) -> Vec<Pace> {
        let active = self.solvers.iter().filter(|solver| solver.is_active());
        let shared = |solver: &TimedSolver| {
            let close = active.clone().filter(|other| solver.is_close_to(other));
            let paces = close.map(TimedSolver::pace);
            Pace {
                ns_per_puzzle: paces.clone().map(|it| it.ns_per_puzzle).fold(0.0, f64::max),
                needs_batches: paces.clone().any(|it| it.needs_batches),
                ..solver.pace()
            }
        };
        active.clone().map(shared).collect()
    }
}

/// Each solver on each number of threads. One that fails to start is not tried on more.
fn start_all<'a>(stage: &'a RunStage<'a>) -> Vec<TimedSolver<'a>> {
    let mut solvers = Vec::new();
    for entrant in stage.entrants() {
        for threads in thread_counts(stage.model, stage.session.settings.threads) {
            let solver = TimedSolver::new(stage, entrant, threads);
            let failed = !solver.is_active();
            solvers.push(solver);
            if failed {
                break;
            }
        }
    }
    solvers
}

/// The powers of two up to `most`, and `most`.
fn thread_counts(model: Model, most: usize) -> impl Iterator<Item = usize> {
    let most = if model == Model::Scaling { most } else { 1 };
    successors(Some(1), move |&threads| {
        (threads < most).then(|| most.min(2 * threads))
    })
}
