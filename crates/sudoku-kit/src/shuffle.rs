//! Random isomorphs: the same puzzle with its digits relabelled and its lines in another order.

mod transform;

use std::ops::Range;

use sudoku_core::{Candidates, Shape};
use sudoku_formats::{Block, Entry, Held};

use self::transform::Transform;
use crate::batch::map_parts;
use crate::solver_cache::shape_of;
use crate::{Error, Invalid, Puzzle, Records, ToPuzzle};

/// A thread makes about this many 9x9 isomorphs at a time.
const PART: u64 = 2048;

/// Random isomorphs of a puzzle. A seed always gives the same ones.
///
/// Each is uniform among the relabellings of the digits, the orders of the bands, the stacks and
/// the lines within them, and, if the boxes are square, transposing.
///
/// ```
/// let isomorphs = sudoku_kit::shuffle("1.....2..3.....4", 5, 42)?;
/// assert_eq!(sudoku_kit::canon(&isomorphs[4]), sudoku_kit::canon("1.....2..3.....4"));
/// # Ok::<(), sudoku_kit::Invalid>(())
/// ```
pub fn shuffle(puzzle: impl ToPuzzle, count: u64, seed: u64) -> Result<Vec<Puzzle>, Invalid> {
    let shuffled = Shuffler::new(seed).count(count).shuffle(puzzle, None)?;
    Ok(shuffled.into_iter().map(|it| it.puzzle).collect())
}

/// An isomorph of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shuffled {
    /// The givens or pencil marks.
    pub puzzle: Puzzle,
    /// The solution that came with the puzzle, transformed alike.
    pub solution: Option<Puzzle>,
}

/// The borrowed form of [`Shuffled`].
#[doc(hidden)]
pub type ShuffledCells<'a> = (Held<'a>, Option<&'a [u8]>);

/// Shuffling with options, and with solutions.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shuffler {
    seed: u64,
    count: u64,
    threads: Option<usize>,
}

impl Shuffler {
    /// One isomorph of each puzzle, on all cores.
    pub fn new(seed: u64) -> Shuffler {
        Shuffler {
            seed,
            count: 1,
            threads: None,
        }
    }

    /// How many isomorphs of each puzzle. A larger count only adds to each puzzle's.
    pub fn count(self, count: u64) -> Shuffler {
        Shuffler { count, ..self }
    }

    /// The most threads to use. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Shuffler {
        self.threads = threads.into();
        self
    }

    /// Like [`shuffle`], and transforms a solution alike. It is not checked against the puzzle.
    pub fn shuffle(
        &self,
        puzzle: impl ToPuzzle,
        solution: Option<&Puzzle>,
    ) -> Result<Vec<Shuffled>, Invalid> {
        self.shuffle_at(0, puzzle, solution)
    }

    /// The isomorphs of each puzzle. Each index has its own, so repeats of a puzzle get others.
    ///
    /// A puzzle past the end of `solutions` has none.
    pub fn shuffle_many<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
        solutions: Option<&[P]>,
    ) -> Vec<Result<Vec<Shuffled>, Invalid>> {
        let shuffle = |(index, puzzle): (usize, &P)| {
            let solution = solutions.and_then(|solutions| solutions.get(index));
            self.shuffle_at(index as u64, puzzle, solution)
        };
        let worker = |first, part: &[P]| (first..).zip(part).map(shuffle).collect();
        map_parts(puzzles, self.threads, || worker)
    }

    /// What [`shuffle_many`](Shuffler::shuffle_many) gives the puzzle at this index.
    #[doc(hidden)]
    pub fn shuffle_at(
        &self,
        index: u64,
        puzzle: impl ToPuzzle,
        solution: Option<impl ToPuzzle>,
    ) -> Result<Vec<Shuffled>, Invalid> {
        let puzzle = Puzzle::checked(puzzle)?;
        let (shape, symbols) = (puzzle.shape(), puzzle.symbols);
        let solution = solution.map(|it| Puzzle::from_cells(shape, it.to_puzzle()?.cells()));
        let solution = solution.transpose()?;
        let own = |content: Held<'_>| Puzzle::from_content(content, symbols).expect("it was one");
        let (original, mut all) = (
            (puzzle.content(), solution.as_ref().map(Puzzle::cells)),
            vec![],
        );
        Buffers::default().images(original, [self.seed, index], 0..self.count, |image| {
            let solution = image
                .1
                .and_then(|cells| sudoku_core::Puzzle::new(shape, cells).ok());
            all.push(Shuffled {
                puzzle: own(image.0),
                solution: solution.map(Held::Puzzle).map(own),
            });
        });
        Ok(all)
    }

    /// Shuffles records as they are read, in bounded memory. `add` puts each isomorph on a page, on
    /// the thread that made it, and is called once for a record that is invalid.
    #[doc(hidden)]
    pub fn shuffle_blocks<P: Send, E: From<Error> + Send>(
        &self,
        mut records: Records<'_>,
        new_page: impl Fn(&Block) -> P + Sync,
        add: impl Fn(&Entry<'_>, Result<ShuffledCells<'_>, Invalid>, &mut P) + Sync,
        mut deliver: impl FnMut(P) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let fill_page = |first: u64, block: &Block, copies: Range<u64>| {
            let (mut page, mut buffers) = (new_page(block), Buffers::default());
            for (index, entry) in (first..).zip(block.entries()) {
                let is_clean =
                    matches!(entry.content, Held::Puzzle(it) if is_clean_classic(it.cells()));
                if !is_clean && let Some(cause) = Invalid::find(entry.content, entry.symbols) {
                    add(&entry, Err(cause), &mut page);
                    continue;
                }
                let add = |image: ShuffledCells<'_>| add(&entry, Ok(image), &mut page);
                let original = (entry.content, entry.solution);
                buffers.images(original, [self.seed, index], copies.clone(), add);
            }
            page
        };
        let count = self.count;
        if count <= PART {
            let largest = |shape: Shape| PART as usize * 81 / shape.cells() / count.max(1) as usize;
            let worker = |first, block: &Block| fill_page(first, block, 0..count);
            let largest = |shape| largest(shape).max(1);
            return records.map_numbered_blocks(self.threads, largest, || worker, deliver);
        }
        // One record has too many isomorphs for a page, so the threads share each record.
        let mut block = Block::default();
        for index in 0.. {
            records.fill(&mut block, 1)?;
            let Some(entry) = block.entries().next() else {
                break;
            };
            let count = Invalid::find(entry.content, entry.symbols).map_or(count, |_| 1);
            let starts = (0..count).step_by(PART as usize).peekable();
            let worker =
                |start: u64| fill_page(index, &block, start..start + PART.min(count - start));
            sudoku_pipeline::run(self.threads, starts, || worker, &mut deliver)?;
        }
        Ok(())
    }
}

/// Whether these are the givens of a 9x9 with no clash. Nine digits leave room for a count of each
/// in one word, which takes a third of the instructions of [`sudoku_core::find_clash`].
#[inline]
fn is_clean_classic(cells: &[u8]) -> bool {
    /// A count of one in the digit's own four bits.
    static ONE_OF: [u64; 256] = {
        let (mut table, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            table[digit] = 1 << (4 * digit);
            digit += 1;
        }
        table
    };
    let Ok(cells) = <&[u8; 81]>::try_from(cells) else {
        return false;
    };
    let (mut columns, mut all_counts) = ([0; 9], 0);
    for band in cells.as_chunks::<27>().0 {
        let mut rows = [0; 3];
        for stack in 0..3 {
            let mut in_box = 0;
            for column in 3 * stack..3 * stack + 3 {
                let ones = [0, 9, 18].map(|row| ONE_OF[usize::from(band[row + column])]);
                let three = ones[0] + ones[1] + ones[2];
                (columns[column], in_box) = (columns[column] + three, in_box + three);
                rows = [rows[0] + ones[0], rows[1] + ones[1], rows[2] + ones[2]];
            }
            all_counts |= in_box;
        }
        all_counts |= rows[0] | rows[1] | rows[2];
    }
    columns.iter().fold(all_counts, |all, counts| all | counts) & !0x11_1111_1110 == 0
}

/// Room for one isomorph.
#[derive(Default)]
struct Buffers {
    givens: Vec<u8>,
    marks: Vec<u32>,
    solution: Vec<u8>,
}

impl Buffers {
    /// Hands `take` some of the isomorphs of the puzzle at an index of a seed.
    #[inline]
    fn images(
        &mut self,
        (content, solution): ShuffledCells<'_>,
        [seed, index]: [u64; 2],
        copies: Range<u64>,
        mut take: impl FnMut(ShuffledCells<'_>),
    ) {
        const FITS: &str = "an image fits the shape of its original";
        let Some(shape) = shape_of(content) else {
            return;
        };
        for copy in copies {
            let transform = Transform::random(shape, [seed, index, copy]);
            let image = match content {
                Held::Puzzle(givens) => {
                    let cells = transform.apply(givens.cells(), &mut self.givens);
                    Held::Puzzle(sudoku_core::Puzzle::new(shape, cells).expect(FITS))
                }
                Held::Marks(marks) => {
                    let sets = transform.apply_to_marks(marks.sets(), &mut self.marks);
                    Held::Marks(Candidates::new(shape, sets).expect(FITS))
                }
                _ => return,
            };
            take((
                image,
                solution.map(|it| transform.apply(it, &mut self.solution)),
            ));
        }
    }
}
