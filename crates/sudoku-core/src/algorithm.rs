//! A search written once, from which every method of [`Solver`] follows.

use std::ops::ControlFlow;

use crate::{
    CLASSIC_ONLY, Candidates, Limits, Observer, Outcome, Problem, ProblemBuf, Puzzle, Search,
    Shape, Solver, Step, Stop, Visitor,
};

/// A search that is generic over its [`Observer`]. Every `Algorithm` is a [`Solver`] that can visit.
pub trait Algorithm: Send {
    /// Whether the search reports all the steps that a replay needs. See [`Step`].
    const TRACES: bool = false;

    /// Searches until nothing is left (`Ok`), or until `search` says to stop.
    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop>;

    /// The same for pencil marks. The default declines.
    fn search_candidates<O: Observer>(
        &mut self,
        _candidates: Candidates<'_>,
        _search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        None
    }

    /// The same for a problem with the rules of a variant. The default declines.
    fn search_rules<O: Observer>(
        &mut self,
        _problem: Problem<'_>,
        _search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        None
    }

    /// [`Solver::cut_rules`]. The default declines.
    fn cut(&mut self, _problem: Problem<'_>, _wanted: usize) -> Option<Vec<ProblemBuf>> {
        None
    }
}

struct Tracer<'a>(&'a mut dyn FnMut(Step));

impl Observer for Tracer<'_> {
    const TRACING: bool = true;

    fn step(&mut self, step: Step) {
        (self.0)(step);
    }
}

struct Lister<'a> {
    grid: Vec<u8>,
    visitor: Visitor<'a>,
}

impl<'a> Lister<'a> {
    fn new(shape: Shape, visitor: Visitor<'a>) -> Lister<'a> {
        Lister {
            grid: vec![0; shape.cells()],
            visitor,
        }
    }
}

impl Observer for Lister<'_> {
    fn solution(&mut self, write: impl Fn(&mut [u8])) -> ControlFlow<()> {
        write(&mut self.grid);
        (self.visitor)(&self.grid)
    }
}

/// Runs a search that may decline.
fn run_optional<O: Observer>(
    limits: &Limits,
    solution: &mut [u8],
    observer: O,
    run: impl FnOnce(&mut Search<'_, O>) -> Option<Result<(), Stop>>,
) -> Option<Outcome> {
    let mut accepted = false;
    let outcome = Search::run(limits, solution, observer, |search| {
        let result = run(search);
        accepted = result.is_some();
        result.unwrap_or(Ok(()))
    });
    accepted.then_some(outcome)
}

impl<A: Algorithm> Solver for A {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        Search::run(limits, solution, (), |search| self.search(puzzle, search))
    }

    fn solve_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        run_optional(limits, solution, (), |it| {
            self.search_candidates(candidates, it)
        })
    }

    fn solve_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        run_optional(limits, solution, (), |it| self.search_rules(problem, it))
    }

    fn visit(
        &mut self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        if CLASSIC_ONLY {
            return None;
        }
        let lister = Lister::new(puzzle.shape(), visitor);
        let mut first = lister.grid.clone();
        Some(Search::run(limits, &mut first, lister, |search| {
            self.search(puzzle, search)
        }))
    }

    fn visit_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        if CLASSIC_ONLY {
            return None;
        }
        let lister = Lister::new(candidates.shape(), visitor);
        let mut first = lister.grid.clone();
        run_optional(limits, &mut first, lister, |it| {
            self.search_candidates(candidates, it)
        })
    }

    fn visit_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        let lister = Lister::new(problem.shape(), visitor);
        let mut first = lister.grid.clone();
        run_optional(limits, &mut first, lister, |it| {
            self.search_rules(problem, it)
        })
    }

    fn cut_rules(&mut self, problem: Problem<'_>, wanted: usize) -> Option<Vec<ProblemBuf>> {
        self.cut(problem, wanted)
    }

    fn trace(
        &mut self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        solution: &mut [u8],
        on_step: &mut dyn FnMut(Step),
    ) -> Option<Outcome> {
        (A::TRACES && !CLASSIC_ONLY).then(|| {
            Search::run(limits, solution, Tracer(on_step), |search| {
                self.search(puzzle, search)
            })
        })
    }
}
