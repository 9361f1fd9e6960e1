//! The techniques in their order, and the loop that rates a puzzle with them.

use sudoku_core::{Limits, Meter, Shape, Stop};

use super::chains::{Chains, Context, Level, Proof, Wanted, explain_cycle};
use super::found::{Evidence, Found};
use super::{Score, Step, Technique};
use super::{
    aligned_pair, aligned_triple, bug, direct_hidden_set, direct_locking, shared, single,
    unique_loop,
};
use crate::bitboard::Bitboard;
use crate::techniques::{hidden_single, naked_single};
use crate::words::Words;
use crate::{Board, Candidate, Technique as Graded, bits};

/// A puzzle's three numbers. Those of a full grid are 0.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The highest score of any step. This is "the" rating.
    pub er: Score,
    /// The highest score up to the first digit placed.
    pub ep: Score,
    /// The score of the first step.
    pub ed: Score,
    /// The technique of the first step that scores `er`.
    pub hardest: Option<Technique>,
}

/// Why there is no rating, or no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// The scale is for 9x9 puzzles, and this is the puzzle's shape.
    #[error("the Sudoku Explainer scale is for 9x9 puzzles, and this is {}", .0.grid_name())]
    Shape(Shape),
    /// The rating is above this ceiling.
    #[error("the rating is above {0}")]
    AboveCeiling(Score),
    /// The time-out or the cancel flag stopped the search. The rating is at least this.
    #[error("the time ran out, at a rating of {0} or more")]
    Stopped(Score),
    /// No technique makes progress, as on the hardest pencil-mark puzzles.
    #[error("the techniques ran out before the puzzle was solved, so it is beyond the scale")]
    BeyondLadder,
}

/// What finds the uses of one rung of the ladder.
enum Finder {
    Board(fn(&mut Board) -> Option<Found>),
    Shared(Graded, Technique),
    Candidates(fn(&Bitboard) -> Option<Found>),
    Chains(Level),
}

/// The rungs in the order in which they are tried, each with the lowest score that it can give.
const RUNGS: [(Score, Finder); 31] = [
    (Score(10), Finder::Board(|board| single::find(board))),
    (Score(17), Finder::Board(direct_locking::find)),
    (Score(20), Finder::Board(direct_hidden_set::find::<2>)),
    graded(23, Graded::NakedSingle, Technique::NakedSingle),
    (Score(25), Finder::Board(direct_hidden_set::find::<3>)),
    graded(26, Graded::LockedCandidates, Technique::Pointing),
    graded(30, Graded::NakedPair, Technique::NakedPair),
    graded(32, Graded::XWing, Technique::XWing),
    graded(34, Graded::HiddenPair, Technique::HiddenPair),
    graded(36, Graded::NakedTriple, Technique::NakedTriple),
    graded(38, Graded::Swordfish, Technique::Swordfish),
    graded(40, Graded::HiddenTriple, Technique::HiddenTriple),
    graded(42, Graded::XyWing, Technique::XyWing),
    graded(44, Graded::XyzWing, Technique::XyzWing),
    (Score(45), Finder::Candidates(unique_loop::find)),
    graded(50, Graded::NakedQuad, Technique::NakedQuad),
    graded(52, Graded::Jellyfish, Technique::Jellyfish),
    graded(54, Graded::HiddenQuad, Technique::HiddenQuad),
    (Score(56), Finder::Candidates(bug::find)),
    (Score(62), Finder::Candidates(aligned_pair::find)),
    chains(Level::Simple),
    (Score(75), Finder::Candidates(aligned_triple::find)),
    chains(Level::Nishio),
    chains(Level::Multiple),
    chains(Level::Dynamic),
    chains(Level::Plus),
    chains(Level::NestedSimple),
    chains(Level::NestedMultiple),
    chains(Level::NestedDynamic),
    chains(Level::NestedPlus),
    chains(Level::NestedTwice),
];

/// A rung that the grades have too, under the name and number that it has on this scale.
const fn graded(tenths: u8, finder: Graded, technique: Technique) -> (Score, Finder) {
    (Score(tenths), Finder::Shared(finder, technique))
}

const fn chains(level: Level) -> (Score, Finder) {
    (level.base(), Finder::Chains(level))
}

/// From this rating up, a search takes so long that a rating applies all the chains that it finds
/// which do not raise the rating, where the reference applies the best and searches again.
const BATCH_FROM: Score = Score(95);

/// Rates and explains 9x9 puzzles that have exactly one solution, which it does not check.
///
/// It keeps its working memory between puzzles, so reuse one in a loop.
#[derive(Default)]
pub struct Ladder {
    chains: Chains,
}

impl Ladder {
    /// Rates a position. It stops as soon as the rating is known to be above `ceiling`, which saves
    /// most of a hard puzzle's time. Of the `limits`, it heeds the time-out and the cancel flag.
    pub fn rate(
        &mut self,
        mut board: Board,
        ceiling: Score,
        limits: &Limits,
    ) -> Result<Rating, Unrated> {
        check_shape(&board)?;
        self.chains.forget();
        let (mut rating, mut has_placed) = (Rating::default(), false);
        let meter = &mut Meter::new(limits);
        while !board.is_solved() {
            // Singles reach the same position in any order, so those that cannot raise the rating
            // are placed as they come.
            if has_placed && rating.er >= Score(15) {
                let takes_naked = rating.er >= Score(23);
                hidden_single::apply_all(&mut board);
                if board.is_solved() || takes_naked && naked_single::apply_all(&mut board) {
                    continue;
                }
            }
            let (technique, score, places) = if let Some(single) = single::first(&board) {
                board.place(single.placement);
                (single.technique, single.score, true)
            } else {
                let mut reached = rating.er;
                let found = self.find(&mut board, ceiling, &mut reached, true, meter);
                let found = match found.map_err(|_| Unrated::Stopped(reached))? {
                    Some(found) => found,
                    None if ceiling < Score::MAX => return Err(Unrated::AboveCeiling(ceiling)),
                    None => return Err(Unrated::BeyondLadder),
                };
                apply(&mut board, &found.placements, &found.eliminations);
                (found.technique, found.score, !found.placements.is_empty())
            };
            if score > ceiling {
                return Err(Unrated::AboveCeiling(ceiling));
            }
            if rating.ed == Score(0) {
                rating.ed = score;
            }
            if score > rating.er {
                (rating.er, rating.hardest) = (score, Some(technique));
            }
            if !has_placed {
                (rating.ep, has_placed) = (rating.er, places);
            }
        }
        Ok(rating)
    }

    /// Finds the next step and makes its move. Its words write each digit as `symbol` gives it.
    /// Without that, it has only its technique, score and move, which is faster.
    pub fn advance(
        &mut self,
        board: &mut Board,
        symbol: Option<&dyn Fn(u8) -> char>,
        limits: &Limits,
    ) -> Result<Option<Step>, Unrated> {
        check_shape(board)?;
        let (meter, mut reached) = (&mut Meter::new(limits), Score(0));
        let found = self.find(board, Score::MAX, &mut reached, false, meter);
        let stopped = |_| Unrated::Stopped(reached);
        let Some(found) = found.map_err(stopped)? else {
            return Ok(None);
        };
        let mut step = Step {
            technique: found.technique,
            score: found.score,
            placement: found.placements.first().copied(),
            eliminations: found.eliminations.clone(),
            houses: Vec::new(),
            cells: Vec::new(),
            reason: String::new(),
            chains: Vec::new(),
        };
        if let Some(symbol) = symbol {
            let words = Words::new(board.shape(), symbol);
            let explained = self.explain(&mut step, found.evidence, board, &words, meter);
            explained.map_err(stopped)?;
        }
        apply(board, &found.placements, &found.eliminations);
        Ok(Some(step))
    }

    /// The first use of the first rung that has one, among those that can score at most `ceiling`.
    ///
    /// It raises `reached`, the rating so far, as rungs fail. With `may_batch` it may return several
    /// chains at once, none of which scores more than both `reached` and the best.
    fn find(
        &mut self,
        board: &mut Board,
        ceiling: Score,
        reached: &mut Score,
        may_batch: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Found>, Stop> {
        if board.is_solved() {
            return Ok(None);
        }
        let wanted = match may_batch && *reached >= BATCH_FROM {
            true => Wanted::UpTo(*reached),
            false => Wanted::Best,
        };
        let mut grid = None;
        for (lowest, finder) in RUNGS.iter().take_while(|rung| rung.0 <= ceiling) {
            *reached = (*reached).max(*lowest);
            let found = match *finder {
                Finder::Board(find) => find(board),
                Finder::Shared(graded, technique) => {
                    shared::find(board, graded, technique, *lowest)
                }
                Finder::Candidates(find) => find(grid.get_or_insert_with(|| candidates(board))),
                Finder::Chains(level) => {
                    let grid = grid.get_or_insert_with(|| candidates(board));
                    let context = &mut Context::new(board, meter);
                    let proof = self.chains.find(grid, level, wanted, context)?;
                    proof.map(Found::from)
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn explain(
        &mut self,
        step: &mut Step,
        evidence: Evidence,
        board: &Board,
        words: &Words<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        match evidence {
            Evidence::Deduction(it) => {
                step.reason = it.reason_in(words);
                (step.houses, step.cells) = (it.pattern.houses, it.pattern.cells);
            }
            Evidence::Pattern(house, cells, reason) => {
                (step.houses, step.cells, step.reason) = (vec![house], cells, reason(words));
            }
            Evidence::Chains(proof) => {
                let (grid, context) = (&candidates(board), &mut Context::new(board, meter));
                (step.reason, step.chains) = match &proof {
                    Proof::Cycle(cycle) => explain_cycle(grid, cycle, words),
                    Proof::Claims(level, claims) => {
                        (self.chains).explain(grid, *level, &claims[0], words, context)?
                    }
                };
                step.houses = vec![proof.location()];
                step.cells = step.chains.iter().map(|it| it[0].candidate.cell).collect();
                step.cells.dedup();
            }
        }
        Ok(())
    }
}

fn check_shape(board: &Board) -> Result<(), Unrated> {
    match board.shape() {
        Shape::CLASSIC => Ok(()),
        shape => Err(Unrated::Shape(shape)),
    }
}

fn candidates(board: &Board) -> Bitboard {
    Bitboard::new(board).expect("the shape was checked")
}

fn apply(board: &mut Board, placements: &[Candidate], eliminations: &[Candidate]) {
    placements.iter().for_each(|&it| board.place(it));
    (eliminations.iter()).for_each(|it| board.restrict(it.cell, !bits::only(it.digit)));
}
