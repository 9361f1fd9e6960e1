//! One round: make a list, let the solvers take turns on it, then verify and record their answers.

use std::ops::Range;

use sudoku_runner::Puzzles;

use super::drift::DriftMeter;
use super::plan::LONGEST_SLICE_NS;
use super::timed_solver::{CallAnswers, TimedSolver, Timing};
use super::{Halt, RunStage, ranges, tally};
use crate::Model;
use crate::saved::{Sample, digest};

pub(super) struct Round<'a, 'b> {
    pub number: u32,
    /// The position of its first puzzle in the stage's list.
    pub first: u64,
    pub assignments: Vec<Assignment<'a, 'b>>,
}

/// The puzzles that one solver gets in a round: a prefix of the round's list.
pub(super) struct Assignment<'a, 'b> {
    pub solver: &'a mut TimedSolver<'b>,
    /// The lengths of the pieces that it gets its prefix in.
    pub slices: Vec<usize>,
    pub expected_ns: f64,
}

impl Assignment<'_, '_> {
    pub fn prefix(&self) -> usize {
        self.slices.iter().sum()
    }

    /// The slices that begin in the `turn`th of `turns` equal parts of its prefix.
    fn slices_of_turn(&self, turn: usize, turns: usize) -> Vec<Range<usize>> {
        let prefix = self.prefix();
        let ranges = self.slices.iter().scan(0, |start, length| {
            *start += length;
            Some(*start - length..*start)
        });
        ranges
            .filter(|range| range.start * turns / prefix == turn)
            .collect()
    }
}

impl Round<'_, '_> {
    fn length(&self) -> usize {
        self.assignments
            .iter()
            .map(Assignment::prefix)
            .max()
            .unwrap_or(0)
    }

    pub fn run(mut self, stage: &RunStage<'_>) -> Result<(), Halt> {
        let inputs = stage.inputs(self.first, self.length());
        let list = inputs.as_puzzles();
        // In `latency`, the first call on a new solver would stand out as the slowest.
        if stage.model == Model::Throughput {
            for assignment in &mut self.assignments {
                assignment.solver.rebuild();
            }
        }
        let mut meters = vec![DriftMeter::default(); self.assignments.len()];
        let timings = self.take_turns(stage, list, &mut meters)?;
        let mut samples = Vec::new();
        for ((assignment, timings), meter) in self.assignments.iter_mut().zip(timings).zip(meters) {
            let mut sample = assignment.solver.blank_sample();
            (sample.round, sample.first) = (self.number, self.first);
            verify(stage, assignment.solver, list, &timings, &mut sample);
            sample.input = digest(list.slice(0..sample.puzzles));
            meter.add_to(&mut sample);
            assignment.solver.failure = sample.failure();
            samples.push(sample);
        }
        stage.session.record(samples, &[])?;
        let solvers = self.assignments.into_iter().map(|it| it.solver);
        stage.audit(solvers, Some(self.number))
    }

    /// Each solver's timings, in the order of the list.
    fn take_turns(
        &mut self,
        stage: &RunStage<'_>,
        list: Puzzles<'_>,
        meters: &mut [DriftMeter],
    ) -> Result<Vec<Vec<Timing>>, Halt> {
        let turns = |assignment: &Assignment| {
            let turns = (assignment.expected_ns / LONGEST_SLICE_NS).ceil() as usize;
            turns.min(assignment.slices.len())
        };
        let turns = self.assignments.iter().map(turns).max().unwrap_or(0).max(1);
        let mut timings: Vec<Vec<Timing>> = self.assignments.iter().map(|_| Vec::new()).collect();
        for turn in 0..turns {
            stage.announce();
            for index in rotation(self.assignments.len(), self.number as usize + turn) {
                let assignment = &mut self.assignments[index];
                if !assignment.solver.is_active() {
                    continue;
                }
                assignment.solver.longest_slice = *assignment.slices.iter().max().unwrap_or(&1);
                let slices = assignment.slices_of_turn(turn, turns).into_iter();
                let timed =
                    slices.map(|slice| (assignment.solver).time(list, slice, &stage.limits));
                let timed: Option<Vec<Timing>> = meters[index].observe(stage, || timed.collect());
                stage.session.check_interrupt()?;
                timings[index].extend(timed.into_iter().flatten());
            }
        }
        Ok(timings)
    }
}

/// Everybody goes first in turn. Every other cycle runs backwards, so that nobody always follows
/// the same solver.
fn rotation(solvers: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..solvers).map(move |place| match step / solvers % 2 {
        0 => (step + place) % solvers,
        _ => (step + solvers - place) % solvers,
    })
}

/// Adds the timings to the sample, as far as the first puzzle that was never started.
fn verify(
    stage: &RunStage<'_>,
    solver: &TimedSolver<'_>,
    list: Puzzles<'_>,
    timings: &[Timing],
    sample: &mut Sample,
) {
    let (entrant, first, counts_only) = (solver.entrant, sample.first, sample.counts_only);
    for timing in timings {
        if (timing.replies.first()).is_none_or(|reply| reply.puzzles.start != sample.puzzles) {
            return;
        }
        for CallAnswers { puzzles, answers } in &timing.replies {
            let (position, puzzles) = (first + puzzles.start as u64, list.slice(puzzles.clone()));
            let claim = |offset| stage.claim(position, puzzles, answers, offset, counts_only);
            let check = |offset| stage.corpus.verifier.check(entrant, claim(offset));
            let check_all = |offsets: Range<usize>| Vec::from_iter(offsets.map(check));
            let checks = (stage.session).in_parallel(ranges(puzzles.len(), 256), check_all);
            for (offset, checked) in checks.flatten().enumerate() {
                tally(sample, claim(offset), checked);
            }
        }
        for &slice in &timing.slices {
            sample.slices.push(slice);
            sample.ns = sample.ns.saturating_add(slice.ns);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everybody_goes_first_and_follows_each_neighbour() {
        let orders: Vec<Vec<usize>> = (0..6).map(|step| rotation(3, step).collect()).collect();
        let expected = [
            [0, 1, 2],
            [1, 2, 0],
            [2, 0, 1],
            [0, 2, 1],
            [1, 0, 2],
            [2, 1, 0],
        ];
        assert_eq!(orders, expected);
    }
}
