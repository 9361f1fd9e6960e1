//! The vector half of a block: one step of all its lanes.

use super::memory::{Planes, take};
use super::rules::{MarkPlanes, Propagator};
use super::transpose::{planes_to_words, words_to_planes};
use super::{Block, LaneSet, choice, digits};
use crate::frame::CELLS;
use crate::vector::Plane;

/// With fewer solved lanes than this in every 64, writing them one by one is faster than packing all.
const SOLVED_TO_PACK: usize = 5;

/// How a step is to run.
#[derive(Clone, Copy)]
pub struct StepPlan {
    /// The fewest rounds to run.
    pub rounds: usize,
    /// It goes on while more than this percentage of the busy lanes are unsettled.
    pub unsettled_percent: usize,
    /// Whether most solutions will be written, so that it pays to prepare for that.
    pub wants_digits: bool,
    /// Whether to guess by [`choice::prefer_triples`], which the single kernel does not.
    pub prefers_triples: bool,
}

/// Puzzles that replace the nodes of a block, if a step has any.
pub type NewPuzzles<'a> = Option<&'a [[u8; CELLS]]>;

/// What a step made of its busy lanes. Those in none of the sets need more rounds.
#[derive(Clone, Copy, Default)]
pub struct Settled {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// At the fixed point and unsolved, so they need a guess in their [`Block::chosen_cell`].
    pub stuck: LaneSet,
}

/// Advances every lane of a block.
#[inline(always)]
pub fn step<V: Plane>(
    block: &mut Block,
    busy: LaneSet,
    plan: StepPlan,
    puzzles: NewPuzzles<'_>,
) -> Settled {
    let planes = &mut Planes::<V>::new(&mut block.nodes);
    match puzzles {
        Some(puzzles) => digits::read_puzzles(puzzles, planes, &mut block.scratch.0),
        None => {
            for index in 0..9 {
                words_to_planes(&mut planes[index]);
            }
        }
    }

    let marks: Option<&MarkPlanes<V>> = block
        .struck
        .as_mut()
        .map(|struck| &*take(&mut &mut struck.0[..]));
    let mut scratch = &mut block.scratch.0[..];
    let crowded = take(&mut scratch);
    let settled = propagate(
        Propagator::new(planes.reborrow(), marks, crowded, scratch),
        busy,
        plan,
    );
    if !settled.stuck.is_empty() {
        if plan.prefers_triples {
            choice::prefer_triples(planes, marks, crowded);
        }
        *take(&mut &mut block.chosen.0[..]) = choice::choose(planes, crowded, scratch);
    }

    block.has_packed_solutions =
        plan.wants_digits && settled.solved.len() >= SOLVED_TO_PACK * V::WORDS;
    if block.has_packed_solutions {
        digits::pack_solutions(planes, take(&mut &mut block.scratch.0[..]));
        if busy.without(settled.solved).is_empty() {
            return settled;
        }
    }
    for index in 0..9 {
        planes_to_words(&mut planes[index]);
    }
    settled
}

#[inline(always)]
fn propagate<V: Plane>(mut rules: Propagator<'_, V>, busy: LaneSet, plan: StepPlan) -> Settled {
    for _ in 1..plan.rounds {
        rules.round::<false>();
    }
    let most_unsettled = busy.len() * plan.unsettled_percent / 100;
    let busy = busy.to_plane::<V>();
    let mut alive = busy;
    loop {
        let summary = rules.round::<true>();
        alive = alive.and(summary.alive);
        if LaneSet::of(alive.and(summary.changed)).len() <= most_unsettled {
            let (fixed, unsolved) = (alive.without(summary.changed), rules.unsolved());
            return Settled {
                dead: LaneSet::of(busy.without(alive)),
                solved: LaneSet::of(fixed.without(unsolved)),
                stuck: LaneSet::of(fixed.and(unsolved)),
            };
        }
    }
}
