//! The techniques in their order, and the loop that rates a puzzle with them.

use sudoku_core::{Limits, Meter, Shape, Stop};

use super::chains::{Chains, Context, Level, Wanted};
use super::found::{Evidence, Found};
use super::{Score, Step, Technique};
use super::{
    aligned_pair, aligned_triple, bug, direct_hidden_set, direct_locking, shared, single,
    unique_loop,
};
use crate::bitboard::{self, Bitboard};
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
}

/// How a rung of the ladder is searched.
enum Search {
    Board(fn(&mut Board) -> Option<Found>),
    Shared(Graded, Technique),
    Candidates(fn(&Bitboard) -> Option<Found>),
    Chains(Level),
}

/// The rungs in the order in which they are tried, each with the lowest score that it can give.
const RUNGS: [(Score, Search); 31] = [
    (Score(10), Search::Board(|board| single::find(board))),
    (Score(17), Search::Board(direct_locking::find)),
    (Score(20), Search::Board(direct_hidden_set::find::<2>)),
    (
        Score(23),
        Search::Shared(Graded::NakedSingle, Technique::NakedSingle),
    ),
    (Score(25), Search::Board(direct_hidden_set::find::<3>)),
    (
        Score(26),
        Search::Shared(Graded::LockedCandidates, Technique::Pointing),
    ),
    (
        Score(30),
        Search::Shared(Graded::NakedPair, Technique::NakedPair),
    ),
    (Score(32), Search::Shared(Graded::XWing, Technique::XWing)),
    (
        Score(34),
        Search::Shared(Graded::HiddenPair, Technique::HiddenPair),
    ),
    (
        Score(36),
        Search::Shared(Graded::NakedTriple, Technique::NakedTriple),
    ),
    (
        Score(38),
        Search::Shared(Graded::Swordfish, Technique::Swordfish),
    ),
    (
        Score(40),
        Search::Shared(Graded::HiddenTriple, Technique::HiddenTriple),
    ),
    (Score(42), Search::Shared(Graded::XyWing, Technique::XyWing)),
    (
        Score(44),
        Search::Shared(Graded::XyzWing, Technique::XyzWing),
    ),
    (Score(45), Search::Candidates(unique_loop::find)),
    (
        Score(50),
        Search::Shared(Graded::NakedQuad, Technique::NakedQuad),
    ),
    (
        Score(52),
        Search::Shared(Graded::Jellyfish, Technique::Jellyfish),
    ),
    (
        Score(54),
        Search::Shared(Graded::HiddenQuad, Technique::HiddenQuad),
    ),
    (Score(56), Search::Candidates(bug::find)),
    (Score(62), Search::Candidates(aligned_pair::find)),
    chains(Level::Simple),
    (Score(75), Search::Candidates(aligned_triple::find)),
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

const fn chains(level: Level) -> (Score, Search) {
    (level.base(), Search::Chains(level))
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
                (Some(single.technique), single.score, true)
            } else {
                let mut reached = rating.er;
                let found = self.find(&mut board, ceiling, &mut reached, true, meter);
                match found.map_err(|_| Unrated::Stopped(reached))? {
                    Some(found) => {
                        apply(&mut board, &found.placements, &found.eliminations);
                        (
                            Some(found.technique),
                            found.score,
                            !found.placements.is_empty(),
                        )
                    }
                    None => (None, Score::MAX, true),
                }
            };
            if score > ceiling {
                return Err(Unrated::AboveCeiling(ceiling));
            }
            if rating.ed == Score(0) {
                rating.ed = score;
            }
            if score > rating.er {
                (rating.er, rating.hardest) = (score, technique);
            }
            if !has_placed {
                (rating.ep, has_placed) = (rating.er, places);
            }
            if technique.is_none() {
                break;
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
            (self.explain(&mut step, found.evidence, board, &words, meter)).map_err(stopped)?;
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
        for (lowest, search) in RUNGS.iter().take_while(|rung| rung.0 <= ceiling) {
            *reached = (*reached).max(*lowest);
            let found = match *search {
                Search::Board(find) => find(board),
                Search::Shared(graded, technique) => {
                    shared::find(board, graded, technique, *lowest)
                }
                Search::Candidates(find) => find(grid.get_or_insert_with(|| candidates(board))),
                Search::Chains(level) => {
                    let grid = grid.get_or_insert_with(|| candidates(board));
                    self.chains
                        .find(grid, level, wanted, &mut Context::new(board, meter))?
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
        let grid = &candidates(board);
        (step.houses, step.cells, step.reason, step.chains) = match evidence {
            Evidence::Deduction(it) => (
                it.houses().to_vec(),
                it.cells().to_vec(),
                it.reason_in(words),
                Vec::new(),
            ),
            Evidence::Pattern {
                house,
                cells,
                reason,
            } => (vec![house], cells, reason(words), Vec::new()),
            Evidence::Cycle(facts) => {
                let (reason, chain) =
                    super::chains::explain_cycle(grid, &facts, &step.eliminations, words);
                let start = chain[0].candidate.cell;
                (
                    vec![bitboard::box_of(start)],
                    vec![start],
                    reason,
                    vec![chain],
                )
            }
            Evidence::Chains(level, claim) => {
                let context = &mut Context::new(board, meter);
                let (reason, chains) = self.chains.explain(grid, level, &claim, words, context)?;
                let mut cells: Vec<usize> = chains.iter().map(|it| it[0].candidate.cell).collect();
                cells.dedup();
                (vec![claim.location()], cells, reason, chains)
            }
        };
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
