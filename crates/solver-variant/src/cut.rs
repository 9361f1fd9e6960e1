//! Cutting a problem into smaller ones, by the guesses that the search would start with.

use std::collections::VecDeque;

use sudoku_core::{Candidates, Problem, ProblemBuf, Rule, Rules};

use crate::board::SearchNode;
use crate::digits;
use crate::ratings::{Guess, Variable};
use crate::search::Searcher;

impl<const W: usize> Searcher<W> {
    pub fn cut(&mut self, problem: Problem<'_>, wanted: usize) -> Option<Vec<ProblemBuf>> {
        let (rules, shape) = (problem.rules()?, problem.shape());
        let work = &mut |_| Ok(());
        let is_possible = self.lower(problem, work).is_ok()
            && self.add_implied(work).is_ok()
            && self.probe(work).is_ok();
        if !is_possible {
            return Some(Vec::new());
        }
        // Each piece is a node, and the rules that say which sets were guessed for it.
        let mut pieces: VecDeque<(SearchNode<W>, Vec<Rule>)> =
            [(self.nodes[0].clone(), rules.list().to_vec())].into();
        for _ in 0..4 * wanted {
            let Some((node, list)) = (pieces.len() < wanted)
                .then(|| pieces.pop_front())
                .flatten()
            else {
                break;
            };
            self.nodes[0].copy_from(&node);
            self.guesses.clear();
            self.choose(0);
            let guesses = self.guesses.clone();
            for &guess in &guesses {
                if self.try_guess(0, guess, work).ok()?.is_some() {
                    pieces.push_back((
                        self.nodes[1].clone(),
                        list.iter().cloned().chain(self.as_rule(guess)).collect(),
                    ));
                }
            }
            pieces.extend(guesses.is_empty().then_some((node, list)));
        }
        let to_problem = |(node, list): (SearchNode<W>, _)| {
            let sets = Vec::from_iter((0..shape.cells()).map(|cell| node.board.cell(cell).into()));
            let rules = Rules::new(shape, rules.regions().map(Vec::from), list).ok()?;
            Some(ProblemBuf::from(Candidates::new(shape, &sets).ok()?).with_rules(rules))
        };
        pieces.into_iter().map(to_problem).collect()
    }

    /// A guessed cell needs no rule, since the pencil marks show it.
    fn as_rule(&self, (variable, option): Guess) -> Option<Rule> {
        let Variable::Group(group) = variable else {
            return None;
        };
        let group = &self.lowering.model.groups[group];
        Some(Rule::Contains {
            cells: group.set.iter().collect(),
            digits: digits::each(group.family.sets[option])
                .map(|bit| bit as u8 + 1)
                .collect(),
            is_exact: false,
        })
    }
}
