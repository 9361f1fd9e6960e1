//! Which placement to guess next: the one most involved in recent conflicts.

use super::formula::Formula;
use super::literal::Literal;
use super::trail::Trail;

/// The reward at which everything is scaled down.
const HUGE: f32 = 1e20;
/// Below every score.
const ASSIGNED: f32 = -1.0;

#[derive(Default)]
pub(super) struct Activity {
    scores: Vec<f32>,
    /// Scratch: the scores, with those of assigned variables masked.
    open: Vec<f32>,
    /// What a conflict is worth now. It grows, which fades the earlier ones.
    reward: f32,
    /// What a conflict is worth beside the next.
    pub decay: f32,
}

impl Activity {
    /// Before any conflict, the members of small groups lead.
    pub fn load(&mut self, formula: &Formula, decay: f32) {
        self.scores.clear();
        self.scores.resize(formula.variables, 0.0);
        (self.reward, self.decay) = (1.0, decay);
        for group in formula.groups.iter() {
            let share = 1.0 / (group.len() * group.len()) as f32;
            group
                .iter()
                .for_each(|member| self.scores[member.variable()] += share);
        }
    }

    /// Rewards the variables that explain a conflict, and less so all those of its level.
    pub fn note_conflict(&mut self, involved: &[Literal], trail: &Trail) {
        for (literals, weight) in [(involved, 1.0), (trail.last_level(), 0.3)] {
            let reward = weight * self.reward;
            literals
                .iter()
                .for_each(|literal| self.scores[literal.variable()] += reward);
        }
        self.reward /= self.decay;
        if self.reward > HUGE {
            // The floor keeps the scores clear of subnormal numbers, which are slow.
            self.scores
                .iter_mut()
                .for_each(|score| *score = score.max(1.0) / HUGE);
            self.reward /= HUGE;
        }
    }

    /// The best open one of the first `placements` variables. A scan costs less than a heap would,
    /// since a conflict rewards hundreds.
    pub fn best(&mut self, placements: usize, trail: &Trail) -> Option<Literal> {
        const LANES: usize = 16;
        if trail.literals().len() == self.scores.len() {
            return None;
        }
        let higher = |a: f32, b: f32| if a > b { a } else { b };
        self.open.clone_from(&self.scores);
        for literal in trail.literals() {
            self.open[literal.variable()] = ASSIGNED;
        }
        self.open.truncate(placements);
        self.open
            .resize(placements.next_multiple_of(LANES), ASSIGNED);
        // A maximum for each lane, so that the scan vectorises.
        let mut highest = [ASSIGNED; LANES];
        for chunk in self.open.as_chunks::<LANES>().0 {
            for (highest, &score) in highest.iter_mut().zip(chunk) {
                *highest = higher(*highest, score);
            }
        }
        let top = highest.into_iter().fold(0.0, higher);
        let lane = highest.iter().position(|&score| score == top)?;
        let mut in_lane = (lane..placements).step_by(LANES);
        in_lane
            .find(|&variable| self.open[variable] == top)
            .map(Literal::positive)
    }

    /// The best of these placements, with each score multiplied by a weight.
    pub fn best_weighted(&self, weights: impl Iterator<Item = (Literal, f32)>) -> Option<Literal> {
        // The bits of positive floats sort as the floats do, and integers need no branch.
        let rank = |(literal, weight): (Literal, f32)| {
            let score = weight * self.scores[literal.variable()];
            u64::from(score.to_bits()) << 16 | u64::from(literal.0)
        };
        weights.map(rank).max().map(|rank| Literal(rank as u16))
    }
}
