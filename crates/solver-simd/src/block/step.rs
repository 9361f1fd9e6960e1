//! One step of all the lanes of a block.

use super::memory::{NodePlanes, take, triads};
use super::rules::Propagator;
use super::transpose::{read_nodes, write_nodes};
use super::{LaneSet, Marks, Scratch, Slots, choice, digits, guess};
use crate::frame::CELLS;
use crate::node::Node;
use crate::vector::{Plane, align_stack};

/// How a step is to run.
#[derive(Clone, Copy)]
pub struct StepPlan {
    /// The fewest rounds to run. With none, it only writes the solutions of solved nodes.
    pub rounds: usize,
    /// It goes on while more than this percentage of the busy lanes are unsettled.
    pub unsettled_percent: usize,
    /// Whether to guess by [`choice::prefer_triples`], which the single kernel does not.
    pub prefers_triples: bool,
    /// It chooses guesses only if the rounds leave this many lanes in 64 with nothing more to strike.
    pub fewest_stuck: usize,
    /// If it writes solutions and leaves no more lanes than this unanswered, it writes no nodes.
    pub most_to_leave: usize,
}

impl StepPlan {
    /// A plain step of this many rounds.
    pub const fn exactly(rounds: usize) -> StepPlan {
        StepPlan {
            rounds,
            unsettled_percent: 100,
            prefers_triples: false,
            fewest_stuck: 0,
            most_to_leave: 0,
        }
    }
}

/// What a step works on.
pub struct Step<'a> {
    /// A puzzle for each lane to start from, in place of nodes.
    pub puzzles: Option<&'a [[u8; CELLS]]>,
    pub nodes: &'a mut [Node],
    /// Where each lane's node is read from.
    pub sources: &'a Slots,
    /// Where it is written. Idle lanes need slots of their own too.
    pub targets: &'a Slots,
    pub busy: LaneSet,
    /// The lanes that take the second of the two ways of their node's guess.
    pub resumed: LaneSet,
    pub marks: &'a Marks,
    pub plan: StepPlan,
    /// Room for the digits of each lane. They mean something where the step solves the lane.
    pub solutions: Option<&'a mut [[u8; CELLS]]>,
}

/// What a step made of its busy lanes. Those in none of the sets need more rounds.
#[derive(Clone, Copy, Default)]
pub struct Settled {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// At the fixed point and unsolved, so their nodes carry a guess.
    pub stuck: LaneSet,
    /// The stuck lanes whose guess has over two ways.
    pub many_ways: LaneSet,
    /// The fewest rounds with which the next step is likely to meet the plan.
    pub rounds_needed: usize,
}

/// Advances every lane of a block.
#[inline(always)]
pub fn step<V: Plane>(step: Step<'_>, scratch: &mut Scratch) -> Settled {
    align_stack::<V>();
    let mut scratch = &mut scratch.0[..];
    let planes: &mut NodePlanes<V> = take(&mut scratch);
    let [open, crowded] = take(&mut scratch);
    match step.puzzles {
        Some(puzzles) => digits::read_puzzles(puzzles, triads(planes), open, scratch),
        None => {
            read_nodes(step.nodes, step.sources, planes);
            if step.plan.rounds == 0
                && let Some(solutions) = step.solutions
            {
                digits::write_solutions(triads(planes), solutions, scratch);
                return Settled::default();
            }
            guess::make(planes, step.resumed.to_plane());
        }
    }
    let marks = step.marks.planes();
    let mut rules = Propagator::new(triads(planes), marks, open, crowded, scratch);
    if step.puzzles.is_none() {
        rules.find_open_cells();
    }
    let mut settled = propagate(rules, step.busy, step.plan);
    if let Some(solutions) = step.solutions {
        if !settled.solved.is_empty() {
            digits::write_solutions(triads(planes), solutions, scratch);
        }
        let unanswered = step.busy.without(settled.solved).without(settled.dead);
        if unanswered.len() <= step.plan.most_to_leave {
            return settled;
        }
    }
    guess::clear(planes);
    if !settled.stuck.is_empty() {
        if step.plan.prefers_triples {
            choice::prefer_triples(triads(planes), marks, open, crowded);
        }
        let conjugates = take(&mut scratch);
        let cell = choice::choose(triads(planes), marks, open, crowded, conjugates, scratch);
        let many_ways = guess::write(planes, marks, settled.stuck.to_plane(), cell, conjugates);
        settled.many_ways = LaneSet::of(many_ways);
    }
    write_nodes(planes, step.targets, step.nodes);
    settled
}

#[inline(always)]
fn propagate<V: Plane>(mut rules: Propagator<'_, V>, busy: LaneSet, plan: StepPlan) -> Settled {
    for _ in 1..plan.rounds {
        rules.round::<false>();
    }
    let most_unsettled = busy.len() * plan.unsettled_percent / 100;
    let busy = busy.to_plane::<V>();
    let (mut alive, mut rounds) = (busy, plan.rounds);
    loop {
        let summary = rules.round::<true>();
        alive = alive.and(summary.alive);
        let unsettled = LaneSet::of(alive.and(summary.changed)).len();
        if unsettled <= most_unsettled {
            let (fixed, unsolved) = (alive.without(summary.changed), rules.unsolved());
            let mut stuck = V::splat_word(0);
            if LaneSet::of(fixed.and(unsolved)).len() >= plan.fewest_stuck * V::WORDS {
                let counted = rules.three_each();
                alive = alive.and(counted.alive);
                stuck = V::intersection([fixed, unsolved, alive]).without(counted.changed);
            }
            return Settled {
                dead: LaneSet::of(busy.without(alive)),
                solved: LaneSet::of(fixed.without(unsolved)),
                stuck: LaneSet::of(stuck),
                many_ways: LaneSet::default(),
                rounds_needed: (rounds - usize::from(3 * unsettled <= most_unsettled)).max(2),
            };
        }
        rounds += 1;
    }
}
