//! Algorithm X. Nothing here knows of Sudoku.

use std::ops::ControlFlow;

use crate::links::{Choice, Links, MAX_NODES, UndoPoint};

/// Why some rows are not a matrix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatrixError {
    /// The row has no column, so it would double the number of covers without being part of any.
    #[error("row {0} is empty")]
    EmptyRow(usize),
    /// A row names a column that the matrix lacks.
    #[error("row {row} has column {column}, expected one below {columns}")]
    NoSuchColumn {
        /// The row at fault.
        row: usize,
        /// The column that it names.
        column: usize,
        /// The columns of the matrix.
        columns: usize,
    },
    /// A row names a column twice.
    #[error("row {row} has column {column} twice")]
    RepeatedColumn {
        /// The row at fault.
        row: usize,
        /// The column that it repeats.
        column: usize,
    },
    /// There are too many columns and entries to index.
    #[error("the matrix has more than {MAX_NODES} columns and entries")]
    TooLarge,
}

/// Receives each step of a search, and stops it by returning an error.
pub(crate) trait Listener {
    type Stop;

    /// A row is about to be chosen. It is `forced` if it is the last left in its column.
    fn choose(&mut self, _row: usize, _forced: bool) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn retreat(&mut self, _row: usize) {}

    fn dead_end(&mut self) {}

    /// The rows required and chosen are a cover.
    fn cover(&mut self, rows: &[usize]) -> Result<(), Self::Stop>;
}

/// A listener that passes each cover to a closure.
struct OnCover<F>(F);

impl<F: FnMut(&[usize]) -> ControlFlow<B>, B> Listener for OnCover<F> {
    type Stop = B;

    fn cover(&mut self, rows: &[usize]) -> Result<(), B> {
        (self.0)(rows).break_value().map_or(Ok(()), Err)
    }
}

/// A chosen row that has others below it in its column, and so a place to come back to.
#[derive(Clone, Copy, Debug)]
struct ColumnChoice {
    /// A node of the next row to try.
    alternative: u32,
    mark: UndoPoint,
    /// How many rows had been chosen.
    rows: usize,
}

/// Finds the sets of rows that hold each column exactly once. Rows and columns count from 0.
///
/// ```
/// use solver_dlx::ExactCover;
///
/// // Knuth's example: the rows A to F over seven columns.
/// let rows: [&[usize]; 6] = [&[0, 3, 6], &[0, 3], &[3, 4, 6], &[2, 4, 5], &[1, 2, 5, 6], &[1, 6]];
/// let mut problem = ExactCover::new(7, rows)?;
/// assert_eq!(problem.solve(), Some(vec![1, 3, 5]));
/// # Ok::<(), solver_dlx::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    links: Links,
    first_node_of_row: Vec<u32>,
    row_of_node: Vec<u32>,
    /// The rows required, then those chosen.
    rows: Vec<usize>,
    branches: Vec<ColumnChoice>,
}

impl ExactCover {
    /// Builds the matrix from the columns of each row.
    pub fn new(
        columns: usize,
        rows: impl IntoIterator<Item = impl AsRef<[usize]>>,
    ) -> Result<ExactCover, MatrixError> {
        let rows: Vec<Vec<usize>> = rows.into_iter().map(|row| row.as_ref().to_vec()).collect();
        check_matrix(columns, &rows)?;
        let mut first_node_of_row = Vec::with_capacity(rows.len());
        let mut row_of_node = vec![0; columns];
        for (index, row) in rows.iter().enumerate() {
            first_node_of_row.push(row_of_node.len() as u32);
            row_of_node.extend(row.iter().map(|_| index as u32));
        }
        Ok(ExactCover {
            links: Links::new(columns, &rows),
            first_node_of_row,
            row_of_node,
            rows: Vec::with_capacity(columns),
            branches: Vec::with_capacity(columns),
        })
    }

    /// The rows of the first cover found, ascending.
    pub fn solve(&mut self) -> Option<Vec<usize>> {
        let first = self.visit(|rows| ControlFlow::Break(rows.to_vec()));
        let mut rows = first.break_value()?;
        rows.sort_unstable();
        Some(rows)
    }

    /// Hands the visitor every cover once, as its rows in no particular order, until it breaks.
    pub fn visit<B>(&mut self, visitor: impl FnMut(&[usize]) -> ControlFlow<B>) -> ControlFlow<B> {
        self.reset();
        match self.search(&mut OnCover(visitor)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(value) => ControlFlow::Break(value),
        }
    }

    /// Restores the whole matrix, wherever the last search stopped.
    pub(crate) fn reset(&mut self) {
        self.links.undo(UndoPoint::default());
        self.rows.clear();
        self.branches.clear();
    }

    /// Keeps a row out of every cover. Call it at most once a row, and never with `require`.
    #[inline]
    pub(crate) fn exclude(&mut self, row: usize) {
        self.links.exclude(self.first_node_of_row[row]);
    }

    /// Puts a row in every cover, or returns false if it overlaps one required before.
    #[inline]
    pub(crate) fn require(&mut self, row: usize) -> bool {
        let node = self.first_node_of_row[row];
        let is_open = self.links.is_open(node);
        if is_open {
            self.links.select(node);
            self.rows.push(row);
        }
        is_open
    }

    /// Finds every cover. It keeps its own stack, since a cover may have more rows than a thread has room for calls.
    pub(crate) fn search<L: Listener>(&mut self, listener: &mut L) -> Result<(), L::Stop> {
        let required = self.rows.len();
        loop {
            match self.links.choose() {
                Choice::Node(node) => {
                    self.descend(node, listener)?;
                    continue;
                }
                Choice::Done => listener.cover(&self.rows)?,
                Choice::Stuck => listener.dead_end(),
            }
            let branch = self.branches.pop();
            let kept = branch.map_or(required, |branch| branch.rows);
            for row in self.rows.drain(kept..).rev() {
                listener.retreat(row);
            }
            let Some(branch) = branch else {
                return Ok(());
            };
            self.links.undo(branch.mark);
            self.descend(branch.alternative, listener)?;
        }
    }

    /// Chooses this node's row, and remembers the next row of its column for later.
    #[inline]
    fn descend<L: Listener>(&mut self, node: u32, listener: &mut L) -> Result<(), L::Stop> {
        let row = self.row_of_node[node as usize] as usize;
        let alternative = self.links.below(node);
        listener.choose(row, alternative.is_none())?;
        if let Some(alternative) = alternative {
            self.branches.push(ColumnChoice {
                alternative,
                mark: self.links.mark(),
                rows: self.rows.len(),
            });
        }
        self.rows.push(row);
        self.links.select(node);
        Ok(())
    }
}

fn check_matrix(columns: usize, rows: &[Vec<usize>]) -> Result<(), MatrixError> {
    if columns.saturating_add(rows.iter().map(Vec::len).sum()) > MAX_NODES {
        return Err(MatrixError::TooLarge);
    }
    let mut last_row_with = vec![None; columns];
    for (row, entries) in rows.iter().enumerate() {
        if entries.is_empty() {
            return Err(MatrixError::EmptyRow(row));
        }
        for &column in entries {
            if column >= columns {
                return Err(MatrixError::NoSuchColumn {
                    row,
                    column,
                    columns,
                });
            }
            if last_row_with[column].replace(row) == Some(row) {
                return Err(MatrixError::RepeatedColumn { row, column });
            }
        }
    }
    Ok(())
}
