//! The one model of a puzzle: givens, perhaps pencil marks, and perhaps the rules of a variant.

use std::fmt;
use std::sync::Arc;

use crate::grid::highest;
use crate::verify::{check_cells, is_classic_solution};
use crate::{
    CLASSIC_ONLY, Candidates, Clash, Feature, Flaw, Grid, House, Limits, Outcome, Puzzle, Rules,
    Shape, Solver, Visitor, find_clash, symbol,
};

/// Everything that a solution must satisfy. A [`Puzzle`] or [`Candidates`] is what an engine takes.
///
/// Its cells are reached through [`classic`](Problem::classic), which fails if there are rules. So
/// code that forgets them does not compile:
///
/// ```compile_fail
/// fn clues(problem: sudoku_core::Problem<'_>) -> usize {
///     problem.givens.givens()
/// }
/// ```
///
/// ```
/// use sudoku_core::{HasRules, Problem};
///
/// fn clues(problem: Problem<'_>) -> Result<usize, HasRules> {
///     Ok(problem.classic()?.givens.givens())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem<'a> {
    givens: Puzzle<'a>,
    marks: Option<&'a [u32]>,
    rules: Option<&'a Rules>,
}

/// The cells of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clues<'a> {
    /// Its givens. Of pencil marks, these are the cells with one candidate.
    pub givens: Puzzle<'a>,
    /// Its pencil marks, if it has them.
    pub marks: Option<Candidates<'a>>,
}

impl Clues<'_> {
    /// What each cell may hold by its own given or marks.
    pub fn sets(self) -> Vec<u32> {
        match self.marks {
            Some(marks) => marks.sets().to_vec(),
            None => self.givens.candidate_sets().collect(),
        }
    }
}

/// One line: a symbol for each cell, or of pencil marks for each digit of each cell.
impl fmt::Display for Clues<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.givens.shape().side() as u8;
        let places = |&set: &u32| (1..=side).map(move |it| it * (set >> (it - 1) & 1) as u8);
        f.write_str(&match self.marks {
            Some(marks) => String::from_iter(marks.sets().iter().flat_map(places).map(symbol)),
            None => String::from_iter(self.givens.cells().iter().copied().map(symbol)),
        })
    }
}

/// The refusal of a job that takes classic Sudoku only. It holds the names of the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the puzzle has variant rules ({}); this job is for classic Sudoku only", .0.join(", "))]
pub struct HasRules(pub Vec<&'static str>);

impl<'a> From<Puzzle<'a>> for Problem<'a> {
    #[inline]
    fn from(givens: Puzzle<'a>) -> Problem<'a> {
        Problem {
            givens,
            marks: None,
            rules: None,
        }
    }
}

impl<'a> From<Clues<'a>> for Problem<'a> {
    #[inline]
    fn from(clues: Clues<'a>) -> Problem<'a> {
        let marked = |marks| Problem::with_marks(clues.givens, marks);
        clues.marks.map_or(clues.givens.into(), marked)
    }
}

impl<'a> Problem<'a> {
    /// Pencil marks, with their [`givens`](Candidates::givens) if the caller has those packed.
    ///
    /// # Panics
    /// If the two differ in shape.
    pub fn with_marks(givens: Puzzle<'a>, marks: Candidates<'a>) -> Problem<'a> {
        assert_eq!(givens.shape(), marks.shape(), "a problem has one shape");
        Problem {
            marks: Some(marks.sets()),
            ..givens.into()
        }
    }

    /// The same marks and rules with other givens.
    ///
    /// # Panics
    /// If they have another shape.
    #[must_use]
    pub fn with_givens(self, givens: Puzzle<'a>) -> Problem<'a> {
        assert_eq!(givens.shape(), self.shape(), "a problem has one shape");
        Problem { givens, ..self }
    }

    /// The same rules on other cells.
    ///
    /// # Panics
    /// If they have another shape.
    #[must_use]
    pub fn with_clues(self, clues: Clues<'a>) -> Problem<'a> {
        let (cells, rules) = (Problem::from(clues), self.rules);
        assert_eq!(cells.shape(), self.shape(), "a problem has one shape");
        Problem { rules, ..cells }
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(self) -> Shape {
        self.givens.shape()
    }

    /// The rules of a variant.
    #[inline]
    pub fn rules(self) -> Option<&'a Rules> {
        self.rules.filter(|_| !CLASSIC_ONLY)
    }

    /// Whether it is givens and nothing else, which is what a [`Batch`](crate::Batch) holds.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.marks.is_none() && self.rules.is_none()
    }

    /// Its givens, if it [is plain](Problem::is_plain).
    #[inline]
    pub fn plain(self) -> Option<Puzzle<'a>> {
        self.is_plain().then_some(self.givens)
    }

    /// Its cells, unless it has rules that they do not show.
    #[inline]
    pub fn classic(self) -> Result<Clues<'a>, HasRules> {
        match self.rules() {
            Some(rules) => Err(HasRules(rules.names())),
            None => Ok(self.ignoring_rules()),
        }
    }

    /// Its cells, for a caller that deals with the [`rules`](Problem::rules) itself.
    #[inline]
    pub fn ignoring_rules(self) -> Clues<'a> {
        let shape = self.shape();
        Clues {
            givens: self.givens,
            marks: self.marks.map(|sets| Candidates { shape, sets }),
        }
    }

    /// The first two givens that clash in a row, a column or a box that is in force.
    #[inline]
    pub fn clash(self) -> Option<Clash> {
        // Boxes are searched last, so a clash in one hides no other.
        find_clash(self.givens).filter(|it| self.has_house(it.house))
    }

    /// Every two givens that clash in a row, a column or a box that is in force.
    pub fn clashes(self) -> Vec<Clash> {
        let (shape, digits) = (self.shape(), self.givens.cells());
        let mut clashes = Vec::new();
        for house in shape.houses().filter(|&house| self.has_house(house)) {
            for first in shape.cells_of(house).filter(|&cell| digits[cell] != 0) {
                let digit = digits[first];
                let repeats = |&cell: &usize| cell > first && digits[cell] == digit;
                clashes.extend(shape.cells_of(house).filter(repeats).map(|second| Clash {
                    shape,
                    house,
                    digit,
                    cells: [first, second],
                }));
            }
        }
        clashes
    }

    /// For each cell, the set that its own marks and the givens that it must differ from leave.
    pub fn candidate_sets(self) -> Vec<u32> {
        let (shape, digits) = (self.shape(), self.givens.cells());
        let mut sets = self.ignoring_rules().sets();
        let mut strike_givens = |cells: &[usize]| {
            let taken = cells
                .iter()
                .fold(0, |set, &cell| set | 1 << digits[cell] >> 1);
            for &blank in cells.iter().filter(|&&cell| digits[cell] == 0) {
                sets[blank] &= !taken;
            }
        };
        for house in shape.houses().filter(|&house| self.has_house(house)) {
            strike_givens(&Vec::from_iter(shape.cells_of(house)));
        }
        if let Some(rules) = self.rules() {
            rules.each_distinct_group(strike_givens);
        }
        sets
    }

    /// Regions take the place of the boxes.
    fn has_house(self, house: House) -> bool {
        !matches!(house, House::Box(_)) || self.rules.and_then(Rules::regions).is_none()
    }

    /// Says why a grid is not a solution, if it is not. It shares no code with any solver.
    #[inline]
    pub fn check(self, grid: &[u8]) -> Result<(), Flaw> {
        let classic = self
            .plain()
            .map(|it| (it.cells().try_into(), grid.try_into()));
        match classic {
            Some((Ok(givens), Ok(grid))) if is_classic_solution(givens, grid) => Ok(()),
            _ => self.find_flaw(grid),
        }
    }

    fn find_flaw(self, grid: &[u8]) -> Result<(), Flaw> {
        let (givens, shape) = (check_cells(self.givens, grid)?, self.shape());
        if let Some(clash) = (Problem { givens, ..self }).clash() {
            return Err(Flaw::Clash(clash));
        }
        if highest(grid, |digit| (digit == 0).into()) == 1 {
            let cell = grid.iter().take_while(|&&digit| digit != 0).count();
            return Err(Flaw::Unfilled { shape, cell });
        }
        let is_ruled_out = |(&set, &digit): (&u32, &u8)| set >> (digit - 1) & 1 == 0;
        let mut marked = self.marks.unwrap_or_default().iter().zip(grid);
        if let Some(cell) = marked.position(is_ruled_out) {
            let found = grid[cell];
            return Err(Flaw::NotCandidate { shape, cell, found });
        }
        let checked = self.rules.map_or(Ok(()), |rules| rules.check(grid));
        checked.map_err(|broken| Flaw::Rule(Box::new(broken)))
    }

    /// The feature that a solver must have to take it.
    pub fn needs(self) -> Option<Feature> {
        (self.rules.map(|_| Feature::Rules)).or(self.marks.map(|_| Feature::Candidates))
    }

    /// Calls the solver's method for this kind of problem, which may decline.
    #[inline]
    pub fn solve(
        self,
        solver: &mut dyn Solver,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        match (self.rules, self.ignoring_rules().marks) {
            (Some(_), _) => solver.solve_rules(self, limits, solution),
            (None, Some(marks)) => solver.solve_candidates(marks, limits, solution),
            (None, None) => Some(solver.solve(self.givens, limits, solution)),
        }
    }

    /// Like `solve`, and hands the visitor each solution.
    pub fn visit(
        self,
        solver: &mut dyn Solver,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        match (self.rules, self.ignoring_rules().marks) {
            (Some(_), _) => solver.visit_rules(self, limits, visitor),
            (None, Some(marks)) => solver.visit_candidates(marks, limits, visitor),
            (None, None) => solver.visit(self.givens, limits, visitor),
        }
    }

    /// An owned copy.
    pub fn to_buf(self) -> ProblemBuf {
        ProblemBuf {
            givens: self.givens.to_grid(),
            marks: self.marks.map(<[u32]>::to_vec),
            rules: self.rules.cloned().map(Arc::new),
        }
    }
}

/// An owned [`Problem`], made from a [`Grid`] or from [`Candidates`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProblemBuf {
    givens: Grid,
    marks: Option<Vec<u32>>,
    rules: Option<Arc<Rules>>,
}

impl From<Grid> for ProblemBuf {
    #[inline]
    fn from(givens: Grid) -> ProblemBuf {
        ProblemBuf {
            givens,
            marks: None,
            rules: None,
        }
    }
}

impl From<Candidates<'_>> for ProblemBuf {
    fn from(marks: Candidates<'_>) -> ProblemBuf {
        ProblemBuf {
            marks: Some(marks.sets().to_vec()),
            ..marks.givens().into()
        }
    }
}

impl ProblemBuf {
    /// Plain givens if each cell has one candidate or all of them, and otherwise pencil marks.
    pub fn givens_or_marks(marks: Candidates<'_>) -> ProblemBuf {
        let is_plain = |&set: &u32| set.is_power_of_two() || set == marks.shape().all_digits();
        match marks.sets().iter().all(is_plain) {
            true => marks.givens().into(),
            false => marks.into(),
        }
    }

    /// The same cells under these rules. Rules that add nothing leave it classic.
    ///
    /// # Panics
    /// If the rules are for another shape.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> ProblemBuf {
        assert_eq!(rules.shape(), self.shape(), "a problem has one shape");
        let rules = (!rules.is_empty()).then(|| Arc::new(rules));
        ProblemBuf { rules, ..self }
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Its givens, if it has nothing else.
    pub fn grid(&self) -> Option<&Grid> {
        self.as_problem().is_plain().then_some(&self.givens)
    }

    /// The borrowed form.
    #[inline]
    pub fn as_problem(&self) -> Problem<'_> {
        Problem {
            givens: self.givens.as_puzzle(),
            marks: self.marks.as_deref(),
            rules: self.rules.as_deref(),
        }
    }
}
