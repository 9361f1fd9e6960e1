//! Every step of a puzzle without the words, for making data sets.

use sudoku_logic::se::Score;
use sudoku_logic::{Board, Candidate};

use super::{AnyTechnique, Hinter, offer};
use crate::{Cell, Invalid, Puzzle, Refusal, ToPuzzle};

/// The steps from a puzzle to its solution: those of [`Hinter::all`], in a fraction of the time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The steps, in order.
    pub steps: Vec<PathStep>,
    /// The solution.
    pub solution: Puzzle,
}

/// One step of a [`Path`]. It either fills a cell or removes candidates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathStep {
    /// The name of the technique, or none if logic has run out and the digit is from the solution.
    pub technique: Option<&'static str>,
    /// The technique as a value to match on.
    pub kind: Option<AnyTechnique>,
    /// Its number, on the Sudoku Explainer scale.
    pub rating: Option<Score>,
    /// The cell that it fills.
    pub place: Option<Candidate>,
    /// The candidates that it removes.
    pub remove: Vec<Candidate>,
}

impl Hinter {
    /// Every step of a puzzle. As in a rating, all its digits and pencil marks count as part of it.
    ///
    /// ```
    /// let path = sudoku_kit::Hinter::new().path("1.....2..3.....4")?;
    /// assert_eq!(path.steps.len(), 12);
    /// assert_eq!(path.steps[0].technique, Some("hidden single"));
    /// # Ok::<(), sudoku_kit::Refusal>(())
    /// ```
    pub fn path(&mut self, puzzle: impl ToPuzzle) -> Result<Path, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        if self.is_variant(&puzzle) {
            return self.variant_path(&puzzle);
        }
        let clues = puzzle.classic()?;
        self.check_shape(&puzzle)?;
        let solution = self.cache.only_solution(clues, &self.limits)?;
        let mut board = Board::from(clues);
        let mut steps = Vec::with_capacity(solution.len());
        while !board.is_solved() {
            let mut step = PathStep::default();
            if self.se {
                let ladder = self.ladder.get().get_or_insert_default();
                if let Some(found) = ladder.advance(&mut board, None, &self.limits)? {
                    step.kind = Some(AnyTechnique::Se(found.technique));
                    step.rating = Some(found.score);
                    (step.place, step.remove) = (found.placement, found.eliminations);
                }
            } else if let Some((technique, single)) = board.place_single() {
                (step.kind, step.place) = (Some(AnyTechnique::Graded(technique)), Some(single));
            } else if let Some(deduction) = board.advance() {
                step.kind = Some(AnyTechnique::Graded(deduction.technique()));
                step.remove = deduction.eliminations().to_vec();
            }
            step.technique = step.kind.map(AnyTechnique::name);
            if step.kind.is_none() {
                step.place = offer(&mut board, &solution);
            }
            steps.push(step);
        }
        let solution = Puzzle::solution(puzzle.shape(), solution, puzzle.symbols);
        Ok(Path { steps, solution })
    }
}

impl Path {
    /// Appends the steps as a JSON array, in the form that `sudoku hint --all --compact` has.
    ///
    /// Nothing in it needs escaping, and a serialiser would take longer than finding the steps does.
    pub fn append_json(&self, out: &mut Vec<u8>) {
        let (shape, symbols) = (self.solution.shape(), self.solution.symbols);
        let candidate = |out: &mut Vec<u8>, it: Candidate| {
            out.push(b'"');
            Cell::new(shape, it.cell).append_to(out);
            out.extend([b'=', symbols.symbol(it.digit) as u8, b'"']);
        };
        out.push(b'[');
        for (index, step) in self.steps.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            if let Some(technique) = step.technique {
                out.extend_from_slice(br#"{"technique":""#);
                out.extend_from_slice(technique.as_bytes());
                out.push(b'"');
            } else {
                out.extend_from_slice(br#"{"from_solution":true"#);
            }
            if let Some(rating) = step.rating {
                out.extend(format!(r#","rating":{rating}"#).bytes());
            }
            if let Some(placed) = step.place {
                out.extend_from_slice(br#","place":"#);
                candidate(out, placed);
            } else {
                out.extend_from_slice(br#","remove":["#);
                for (index, &removed) in step.remove.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    candidate(out, removed);
                }
                out.push(b']');
            }
            out.push(b'}');
        }
        out.push(b']');
    }
}
