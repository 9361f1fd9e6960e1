//! From a puzzle's rules to a [`Model`]. Each rule is one arm in `rules.rs`.

mod builder;
mod combined;
mod implied;
mod pairing;
mod rows;
mod rules;
mod tables;

use sudoku_core::{Problem, Rules, Shape};

use self::builder::{Builder, Equation};
use self::tables::Tables;
use crate::attempt::{Attempted, Work};
use crate::board::{Board, Propagated, SearchNode};
use crate::model::Model;

/// The model of the current puzzle, and what is kept from one puzzle to the next.
pub(crate) struct Lowering<const W: usize> {
    pub model: Model<W>,
    shape: Shape,
    tables: Tables,
    /// The rows and the columns, with the boxes and without.
    blanks: [Model<W>; 2],
    empty: Board<W>,
    /// The sums that the rules give, from which others follow.
    equations: Vec<Equation<W>>,
}

impl<const W: usize> Lowering<W> {
    pub fn new(shape: Shape) -> Lowering<W> {
        let blank = |kinds: usize| {
            let mut model = Model::new(shape.side());
            for house in shape.houses().take(kinds * shape.side()) {
                model.all_differ(&Vec::from_iter(shape.cells_of(house)));
            }
            model
        };
        Lowering {
            model: Model::new(shape.side()),
            shape,
            tables: Tables::new(shape.side()),
            blanks: [blank(3), blank(2)],
            empty: Board::new(shape.side()),
            equations: Vec::new(),
        }
    }

    /// Makes the model of a problem, and its root.
    pub fn lower(
        &mut self,
        problem: Problem<'_>,
        root: &mut SearchNode<W>,
        work: Work<'_>,
    ) -> Attempted {
        assert_eq!(problem.shape(), self.shape, "a solver is for one shape");
        // Regions take the place of the boxes, and come with the rules.
        let has_regions = problem.rules().and_then(Rules::regions).is_some();
        let model = &mut self.model;
        model.reset_to(&self.blanks[usize::from(has_regions)]);
        self.tables.limit_relations(&mut model.relations);
        self.equations.clear();
        root.board = self.empty;
        root.sets.clear();

        let mut builder = Builder {
            model,
            root,
            tables: &mut self.tables,
            equations: &mut self.equations,
        };
        for (cell, digits) in problem.ignoring_rules().sets().into_iter().enumerate() {
            builder.root.board.keep(cell, digits as u16)?;
        }
        problem
            .rules()
            .map_or(Ok(()), |rules| builder.add_rules(rules, work))?;
        model.own_groups = model.groups.len();
        model.own_constraints = model.constraints.len();
        Ok(())
    }

    /// Adds what follows from the rules and the houses together. It is put off, since most puzzles
    /// are solved in less time than it takes.
    pub fn add_implied(&mut self, root: &mut SearchNode<W>) -> Propagated {
        let equations = &mut self.equations;
        let mut builder = Builder {
            model: &mut self.model,
            root,
            tables: &mut self.tables,
            equations,
        };
        builder.add_innies_and_outies()?;
        builder.add_combined()
    }
}
