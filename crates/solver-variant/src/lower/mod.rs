//! From a puzzle's rules to a [`Model`]. Each rule is one arm in `rules.rs`.

mod builder;
mod combined;
mod implied;
mod rows;
mod rules;
mod tables;

use sudoku_core::{Problem, Rules, Shape};

use self::builder::{Builder, Equation};
use self::tables::Tables;
use crate::attempt::{Attempted, Work};
use crate::board::{Board, Propagated, SearchNode};
use crate::cell_set::CellSet;
use crate::model::Model;

/// The model of the current puzzle, and what is kept from one puzzle to the next.
pub(crate) struct Lowering<const W: usize> {
    pub model: Model<W>,
    shape: Shape,
    tables: Tables,
    /// The rows, the columns and the boxes.
    houses: Vec<CellSet<W>>,
    empty: Board<W>,
    /// The sums that the rules give, from which others follow.
    equations: Vec<Equation<W>>,
}

impl<const W: usize> Lowering<W> {
    pub fn new(shape: Shape) -> Lowering<W> {
        Lowering {
            model: Model {
                side: shape.side(),
                links: vec![Vec::new(); shape.cells()],
                ..Model::default()
            },
            shape,
            tables: Tables::new(shape.side()),
            houses: shape
                .houses()
                .map(|house| CellSet::of(shape.cells_of(house)))
                .collect(),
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
        let (model, cells) = (&mut self.model, self.shape.cells());
        model.peers = vec![CellSet::EMPTY; cells];
        model.houses_of = vec![0; cells];
        model.links.iter_mut().for_each(Vec::clear);
        model.houses.clear();
        model.groups.clear();
        model.constraints.clear();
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
        // Regions take the place of the boxes, and come with the rules.
        let kinds = if problem.rules().and_then(Rules::regions).is_some() {
            2
        } else {
            3
        };
        self.houses[..kinds * self.shape.side()]
            .iter()
            .for_each(|&house| builder.all_differ(house));
        for (cell, digits) in problem.ignoring_rules().sets().into_iter().enumerate() {
            builder.root.board.keep(cell, digits as u16)?;
        }
        problem
            .rules()
            .map_or(Ok(()), |rules| builder.add_rules(rules, work))?;
        model.own_groups = model.groups.len();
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
