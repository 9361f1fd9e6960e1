//! The {-M+N} search: the puzzles that are a few clues away from others.

mod additions;
mod parts;
mod search;
mod worker;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sudoku_core::{Puzzle as Givens, Shape};

pub use self::search::Neighbours;
use crate::{Error, NoForm, Puzzle, SeRange, SeRating, ToPuzzle, Unrated, canon, canon_many};

/// A grid of up to 9x9, with blanks after its last cell.
type Cells = [u8; 81];

/// A canonical form, two cells to a byte. The last half tells the shapes apart.
type Key = [u8; 41];

fn padded(grid: Givens<'_>) -> Cells {
    let mut cells = [0; 81];
    cells[..grid.cells().len()].copy_from_slice(grid.cells());
    cells
}

/// A bit for each cell that has a clue.
fn clue_cells(cells: &Cells) -> u128 {
    (cells.iter().rev()).fold(0, |set, &digit| set << 1 | u128::from(digit != 0))
}

fn givens(shape: Shape, cells: &Cells) -> Givens<'_> {
    Givens::new(shape, &cells[..shape.cells()]).expect("they are digits")
}

fn key(form: Givens<'_>) -> Key {
    let (cells, shape) = (padded(form), form.shape());
    let boxes = (3 * shape.box_rows() + shape.box_columns()) as u8;
    std::array::from_fn(|at| cells[2 * at] << 4 | cells.get(2 * at + 1).unwrap_or(&boxes))
}

/// The puzzles with one solution that come of taking `remove` clues out of a seed and putting `add`
/// in, each once, in [canonical form](canon). A clue may go back where it was.
///
/// ```
/// let seed = "1.....2..3.....4";
/// let neighbours = sudoku_kit::vicinity(&[seed], 1, 1)?;
/// assert!(neighbours.contains(&sudoku_kit::canon(seed)?));
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn vicinity(seeds: &[impl ToPuzzle], remove: usize, add: usize) -> Result<Vec<Puzzle>, Error> {
    let vicinity = Vicinity::new(remove, add);
    let seeds: Result<Vec<_>, _> = seeds.iter().map(|it| vicinity.seed(it)).collect();
    let neighbours = vicinity.search(seeds?.into_iter().peekable())?;
    Ok(neighbours.map(|it| it.puzzle).collect())
}

/// A [`vicinity`] search with options.
///
/// ```
/// let search = sudoku_kit::Vicinity::new(1, 1).minimal(true);
/// let seed = search.seed("1.....2..3.....4")?;
/// for neighbour in search.search([seed].into_iter().peekable())? {
///     assert_eq!(neighbour.puzzle.clue_count(), 4);
/// }
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Vicinity {
    options: Options,
    known: HashSet<Key>,
}

#[derive(Clone, Debug)]
struct Options {
    remove: usize,
    add: usize,
    minimal: bool,
    pattern: bool,
    se: Option<SeRange>,
    te: Option<RangeInclusive<u32>>,
    /// Its number from 1, and how many there are.
    shard: (u32, u32),
    threads: Option<usize>,
    cancel: Arc<AtomicBool>,
}

/// A puzzle that a [`Vicinity`] can start from. It may have any number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    shape: Shape,
    cells: Cells,
}

/// A puzzle that a [`Vicinity`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its canonical form.
    pub puzzle: Puzzle,
    /// The same puzzle, with the seed's other clues where the seed has them.
    pub as_found: Puzzle,
    /// The first seed that led to it.
    pub seed: Puzzle,
    /// Its trial-and-error depth, if that was a filter.
    pub te_depth: Option<u32>,
    /// Its Sudoku Explainer rating, if that was a filter and it is not beyond the scale.
    pub se: Option<SeRating>,
}

/// Why a [`Vicinity`] cannot be searched, or cannot start from a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadVicinity {
    /// It would take out or put in more than [`Vicinity::MAX_CLUES`].
    #[error("at most {most} clues can be removed and as many added, and this is {{-{m}+{n}}}", most = Vicinity::MAX_CLUES, m = .0, n = .1)]
    TooWide(usize, usize),
    /// The seed's cells have no room for the clues.
    #[error("a pattern has room for only the {0} removed, and {1} would be added")]
    NoRoom(usize, usize),
    /// There is no such shard.
    #[error("there is no shard {0} of {1}: they count from 1")]
    Shard(u32, u32),
    /// No thread could be started.
    #[error("cannot start a thread: {0}")]
    NoThread(std::io::ErrorKind),
    /// The puzzle has no canonical form.
    #[error(transparent)]
    NoForm(#[from] NoForm),
    /// The seed has the first number of clues, and the second would be removed.
    #[error("the puzzle has {0} clues, and {1} would be removed")]
    FewClues(usize, usize),
    /// The seed's neighbours can have no Sudoku Explainer rating.
    #[error(transparent)]
    Unrated(#[from] Unrated),
}

impl Vicinity {
    /// The most clues to remove, and the most to add.
    pub const MAX_CLUES: usize = 4;

    /// No filter, and all cores.
    pub fn new(remove: usize, add: usize) -> Vicinity {
        let options = Options {
            remove,
            add,
            minimal: false,
            pattern: false,
            se: None,
            te: None,
            shard: (1, 1),
            threads: None,
            cancel: Arc::default(),
        };
        let known = HashSet::new();
        Vicinity { options, known }
    }

    /// Keeps only puzzles with no clue to spare.
    pub fn minimal(mut self, minimal: bool) -> Vicinity {
        self.options.minimal = minimal;
        self
    }

    /// Puts clues only in the seed's cells.
    pub fn pattern(mut self, pattern: bool) -> Vicinity {
        self.options.pattern = pattern;
        self
    }

    /// Keeps only these Sudoku Explainer ratings.
    pub fn se(mut self, range: impl Into<Option<SeRange>>) -> Vicinity {
        self.options.se = range.into();
        self
    }

    /// Keeps only these [trial-and-error depths](crate::rate_te).
    pub fn te(mut self, depths: impl Into<Option<RangeInclusive<u32>>>) -> Vicinity {
        self.options.te = depths.into();
        self
    }

    /// Leaves out these puzzles and their isomorphs too. It gives the index of each that has no
    /// canonical form, and the cause.
    pub fn add_known(&mut self, puzzles: &[impl ToPuzzle + Sync]) -> Vec<(usize, NoForm)> {
        let mut refused = Vec::new();
        for (index, form) in canon_many(puzzles, self.options.threads)
            .into_iter()
            .enumerate()
        {
            match form {
                Ok(form) => self.known.extend(form.problem().plain().map(key)),
                Err(cause) => refused.push((index, cause)),
            }
        }
        refused
    }

    /// Searches only the `number`th of `count` parts, from 1. Together they find every puzzle, and
    /// some more than once.
    pub fn shard(mut self, number: u32, count: u32) -> Vicinity {
        self.options.shard = (number, count);
        self
    }

    /// The most threads to use. The results and their order are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Vicinity {
        self.options.threads = threads.into();
        self
    }

    /// Ends the search soon after the flag is set, with the puzzles that it has found.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Vicinity {
        self.options.cancel = flag;
        self
    }

    /// Checks that the search can start from a puzzle: 4x4, 6x6 or 9x9 givens that do not clash.
    pub fn seed(&self, puzzle: impl ToPuzzle) -> Result<Seed, BadVicinity> {
        let puzzle = puzzle
            .to_puzzle()
            .map_err(|it| NoForm::Invalid(it.into()))?;
        let (clues, remove) = (canon(&puzzle)?.clue_count(), self.options.remove);
        if clues < remove {
            return Err(BadVicinity::FewClues(clues, remove));
        }
        self.options.se.map_or(Ok(()), |_| puzzle.check_9x9())?;
        let (shape, cells) = (
            puzzle.shape(),
            padded(puzzle.problem().ignoring_rules().givens),
        );
        Ok(Seed { shape, cells })
    }

    /// Says why the options allow no search, if they do not.
    pub fn check(&self) -> Result<(), BadVicinity> {
        let Options {
            remove,
            add,
            shard: (number, count),
            ..
        } = self.options;
        if remove.max(add) > Vicinity::MAX_CLUES {
            Err(BadVicinity::TooWide(remove, add))
        } else if self.options.pattern && add > remove {
            Err(BadVicinity::NoRoom(remove, add))
        } else if !(1..=count).contains(&number) {
            Err(BadVicinity::Shard(number, count))
        } else {
            Ok(())
        }
    }
}
