//! Chains in words, link by link.

use sudoku_core::Stop;

use super::super::{Chain, Link, Rule};
use super::branch::Cause;
use super::cycle::Cycle;
use super::inference::Reason;
use super::{Chains, Claim, Context, Fact, Form, Level};
use crate::Candidate;
use crate::bitboard::{self, Bitboard, HOUSES, PEERS, common_houses, only};
use crate::words::Words;

impl Chains {
    /// Why a claim holds, and its chains.
    pub fn explain(
        &mut self,
        grid: &Bitboard,
        level: Level,
        claim: &Claim,
        words: &Words<'_>,
        context: &mut Context<'_, '_>,
    ) -> Result<(String, Vec<Chain>), Stop> {
        let mut chains = Vec::new();
        for assumption in claim.assumptions(grid) {
            let indices = self.prove(grid, level, claim, assumption, context)?;
            let (mut chain, mut shown) = (Vec::new(), Vec::new());
            for &index in &indices {
                let mut parents = Vec::new();
                self.for_each_parent(grid, 0, index, context, |it| {
                    parents.extend(indices.binary_search(&it))
                })?;
                parents.sort_unstable();
                let nodes = &self.branches[0].nodes;
                let node = nodes[index];
                let mut link = match node.cause {
                    Cause::Assumed => assumed(node.fact, words),
                    Cause::On(parent) => off(node.fact, nodes[usize::from(parent)].fact, words),
                    Cause::LastInCell => on(node.fact, None, words),
                    Cause::LastInHouse(house) => on(node.fact, Some(house.into()), words),
                    Cause::Inference(number) => {
                        self.inferred(node.fact, number, &mut shown, words, context)?
                    }
                };
                link.parents = parents;
                chain.push(link);
            }
            chains.push(chain);
        }
        Ok((reason(claim, &chains, words), chains))
    }

    /// `shown` lists the inferences whose chains an earlier link has.
    fn inferred(
        &mut self,
        fact: Fact,
        number: u32,
        shown: &mut Vec<u32>,
        words: &Words<'_>,
        context: &mut Context<'_, '_>,
    ) -> Result<Link, Stop> {
        let link = |rule, why| link(fact, rule, why, words);
        Ok(match self.inferences.open(number) {
            (Reason::Pattern(pattern), ..) => {
                let (technique, reason) = (pattern.technique(), pattern.reason_in(words));
                link(Rule::Pattern, format!(" ({technique}). {reason}"))
            }
            (Reason::Chains(_, claim), ..) if shown.contains(&number) => {
                let proved = state(claim.conclusion, words);
                link(Rule::Chains, format!(", as it was shown that {proved}."))
            }
            (Reason::Chains(level, claim), grid, inner) => {
                shown.push(number);
                let (reason, chains) = inner.explain(grid, *level, claim, words, context)?;
                let technique = claim.technique(*level);
                let link = link(Rule::Chains, format!(" ({technique}). {reason}"));
                Link { chains, ..link }
            }
        })
    }
}

fn reason(claim: &Claim, chains: &[Chain], words: &Words<'_>) -> String {
    let conclusion = state(claim.conclusion, words);
    let assumption = state(claim.conclusion.opposite(), words);
    let starts = || chains.iter().map(|chain| chain[0].candidate);
    match claim.form {
        Form::XChain | Form::Chain => {
            format!("If {assumption}, it follows that {conclusion}. So {conclusion}.")
        }
        Form::Contradiction => {
            let Candidate { cell, digit } = chains[0][chains[0].len() - 1].candidate;
            let (cell, digit) = (words.cell(cell), words.digit(digit));
            format!(
                "If {assumption}, it follows both that {cell} is {digit} and that it is not. So {conclusion}."
            )
        }
        Form::Double(on) => format!(
            "Whether or not {}, it follows that {conclusion}.",
            state(on, words)
        ),
        Form::Cell(cell) => format!(
            "{} is {}, and in each case it follows that {conclusion}.",
            words.cell(cell.into()),
            words.either(starts().map(|it| crate::bits::only(it.digit)).sum())
        ),
        Form::Region { house, digit } => format!(
            "In {}, {} fits only in {}, and in each case it follows that {conclusion}.",
            bitboard::house(house.into()),
            words.digit(digit),
            words.cell_set(bitboard::set_of(starts().map(|it| it.cell)))
        ),
    }
}

/// Why a cycle removes its eliminations, and its chain.
pub fn explain_cycle(grid: &Bitboard, cycle: &Cycle, words: &Words<'_>) -> (String, Vec<Chain>) {
    let mut chain = vec![assumed(cycle.facts[0], words)];
    for (index, pair) in cycle.facts.windows(2).enumerate() {
        let (before, fact) = (pair[0], pair[1]);
        let both = only(before.cell()) | only(fact.cell());
        let is_strong = |&house: &usize| grid.with(fact.digit) & HOUSES[house] == both;
        let mut link = match fact.is_on {
            true if before.digit != fact.digit => on(fact, None, words),
            true => on(fact, common_houses(both).find(is_strong), words),
            false => off(fact, before, words),
        };
        link.parents.push(index);
        chain.push(link);
    }
    let mut pairs: Vec<String> = Vec::new();
    for &Candidate { cell, digit } in &cycle.eliminations {
        let is_seen = |it: &&Fact| it.digit == digit && PEERS[cell] & only(it.cell()) != 0;
        let seen = |is_on| (cycle.facts.iter().filter(is_seen)).find(|it| it.is_on == is_on);
        let facts = [true, false].into_iter().filter_map(seen);
        let cells = Vec::from_iter(facts.map(|it| words.cell(it.cell())));
        let pair = format!("{} is {}", cells.join(" or "), words.digit(digit));
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let reason = format!(
        "The chain returns to its start, so either every link holds or the opposite of every link does. \
         Either way, {}, and no cell that sees both holds that digit.",
        pairs.join("; ")
    );
    (reason, vec![chain])
}

/// `r1c2 is 5`, or `r1c2 is not 5`.
fn state(fact: Fact, words: &Words<'_>) -> String {
    let not = if fact.is_on { "" } else { "not " };
    let (cell, digit) = (words.cell(fact.cell()), words.digit(fact.digit));
    format!("{cell} is {not}{digit}")
}

fn assumed(fact: Fact, words: &Words<'_>) -> Link {
    let mut link = link(fact, Rule::Assumption, ".".into(), words);
    link.text.insert_str(0, "Suppose that ");
    link
}

/// A fact that is off because `cause` is on.
fn off(fact: Fact, cause: Fact, words: &Words<'_>) -> Link {
    let shared = common_houses(only(fact.cell()) | only(cause.cell())).last();
    let (rule, why) = match shared.map(bitboard::house) {
        Some(house) if fact.digit == cause.digit => {
            let cell = words.cell(cause.cell());
            (Rule::House(house), format!("{house} has it in {cell}"))
        }
        _ => (Rule::Cell, format!("it is {}", words.digit(cause.digit))),
    };
    link(fact, rule, format!(", as {why}."), words)
}

/// A fact that is on as the last place in a house, or else as the last candidate of its cell.
fn on(fact: Fact, house: Option<usize>, words: &Words<'_>) -> Link {
    let Some(house) = house.map(bitboard::house) else {
        return link(fact, Rule::Cell, ", its only candidate left.".into(), words);
    };
    let why = format!(", the only place left for it in {house}.");
    link(fact, Rule::House(house), why, words)
}

/// A link whose text states the fact, and goes on with `why`.
fn link(fact: Fact, rule: Rule, why: String, words: &Words<'_>) -> Link {
    Link {
        candidate: fact.candidate(),
        is_on: fact.is_on,
        rule,
        parents: Vec::new(),
        text: state(fact, words) + &why,
        chains: Vec::new(),
    }
}
