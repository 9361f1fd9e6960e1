//! The one-line forms of 9x9 killers and jigsaws: JSudoku, SumoCue, pointers, and givens with a layout.

use sudoku_core::{Groups, Rule, Shape};

use super::draft::{Draft, numbered, record};
use crate::Record;
use crate::content::expect::Expect;
use crate::content::text::{is_digit_or_blank, is_number, is_one_of};
use crate::write::excerpt;

const SHAPE: Shape = Shape::CLASSIC;
const CELLS: usize = SHAPE.cells();

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    let draft = || Draft::new(9, expect);
    let words = || line.split(|c: char| c.is_whitespace() || is_one_of(c, ",;|\""));
    // These two are known by how they start, and may have been wrapped.
    let joined = |at: usize| {
        let parts = line[at..]
            .split([',', ';', '|', '"', '\t'])
            .next()
            .unwrap_or_default();
        let parts = parts.split_whitespace();
        String::from_iter(
            parts.filter(|it| it.contains([':', '=', '+']) || it.len() <= 5 && is_number(it)),
        )
    };
    if line.contains("k:")
        && let Some(at) = line.find("3x3:")
        && line[at..].split(':').nth(2) == Some("k")
    {
        return Some(record(draft().and_then(|it| read_jsudoku(&joined(at), it))));
    }
    if line.contains('V')
        && let Some(at) = line.find("SumoCueV")
    {
        return Some(record(draft().and_then(|it| read_sumocue(&joined(at), it))));
    }
    if line.len() < CELLS {
        return None;
    }
    if memchr::memchr3(b'<', b'>', b'^', line.as_bytes()).is_some() {
        let word = line
            .split_whitespace()
            .map(|it| it.trim_matches('"'))
            .find(|it| is_pointers(it))?;
        return Some(record(draft().and_then(|it| read_pointers(word, it))));
    }
    // One quick pass rules out a puzzle and its solution, in which no digit is beside itself.
    let pairs = line.as_bytes().iter().zip(&line.as_bytes()[1..]);
    let is_run = |(one, other): (&u8, &u8)| u32::from((one == other) & (*one > b'0'));
    if line.len() < 2 * CELLS || pairs.map(is_run).sum::<u32>() < 4 {
        return None;
    }
    let halves = words()
        .filter(|it| it.len() == 2 * CELLS)
        .find_map(|it| it.split_at_checked(CELLS));
    // A solution has nine of each symbol too, but never one twice in a row.
    let has_repeat = |layout: &str| {
        layout
            .as_bytes()
            .chunks(9)
            .any(|it| (1..9).any(|at| it[..at].contains(&it[at])))
    };
    let halves = halves.filter(|it| has_repeat(it.1));
    let apart = || {
        words()
            .zip(words().skip(1))
            .find(|it| it.0.len() == CELLS && is_layout(it.1))
    };
    let (givens, layout) = halves.filter(|it| is_region_like(it.1)).or_else(apart)?;
    let are_givens = givens.chars().all(is_digit_or_blank);
    are_givens.then(|| record(draft().and_then(|it| read_jigsaw(givens, layout, it))))
}

/// A quick test that every layout with joined regions passes, and no solution.
#[inline]
pub fn may_be_layout(cells: &[u8]) -> bool {
    cells[0] == cells[1] || cells[0] == cells[9]
}

/// Whether a word is nine regions and cannot be an attempt at a solution.
pub fn is_layout(word: &str) -> bool {
    let symbols = word.as_bytes();
    let is_inner = |&[one, other]: &[usize; 2]| symbols[one] == symbols[other];
    symbols.len() == CELLS
        && may_be_layout(symbols)
        && symbols
            .iter()
            .all(|it| memchr::memchr_iter(*it, symbols).count() == 9)
        && SHAPE.edges().into_iter().filter(is_inner).count() >= 8 * 9
}

/// Whether a text has about nine symbols, none of which fills much of it as blanks do.
fn is_region_like(text: &str) -> bool {
    let share = |symbol| memchr::memchr_iter(symbol, text.as_bytes()).count();
    text.bytes()
        .all(|it| it.is_ascii_alphanumeric() && share(it) <= 12)
}

fn read_jigsaw(givens: &str, layout: &str, mut draft: Draft) -> Result<Draft, String> {
    for (cell, given) in givens.chars().enumerate() {
        if let Some(digit @ 1..) = given.to_digit(10) {
            draft.allow(cell, &[digit])?;
        }
    }
    draft.set_regions(numbered(layout.bytes().map(Some)));
    Ok(draft)
}

fn add_diagonals(draft: &mut Draft) {
    draft
        .list
        .extend([Groups::RisingDiagonal, Groups::FallingDiagonal].map(Rule::Groups));
}

/// Adds a cage for each label. With a sum of 0 it has no total, and one cell is then no cage.
fn add_cages(labels: &[usize], sum_of: impl Fn(usize) -> Option<u32>, draft: &mut Draft) {
    for (first, &label) in labels.iter().enumerate() {
        let Some(sum) = sum_of(label).filter(|_| !labels[..first].contains(&label)) else {
            continue;
        };
        let cells = Vec::from_iter((first..CELLS).filter(|&cell| labels[cell] == label));
        if sum > 0 || cells.len() > 1 {
            let sum = (sum > 0).then_some(sum);
            draft.list.push(Rule::Cage { cells, sum });
        }
    }
}

/// `3x3::k:`, then 256 times its cage's sum plus that cage's id for each cell.
fn read_jsudoku(text: &str, mut draft: Draft) -> Result<Draft, String> {
    let fields = Vec::from_iter(text.trim_end_matches(':').split(':'));
    let (options, numbers) = (fields.get(1).copied(), fields.get(3..).unwrap_or_default());
    match options.unwrap_or_default() {
        "" => {}
        "d" => add_diagonals(&mut draft),
        other => super::draft::refuse_unknown("the JSudoku puzzle", vec![other])?,
    }
    if numbers.len() != CELLS {
        return Err(format!(
            "the JSudoku puzzle has {} numbers, expected {CELLS}",
            numbers.len()
        ));
    }
    let number = |(cell, text): (usize, &&str)| {
        text.parse::<u16>()
            .map(usize::from)
            .map_err(|_| misfit("JSudoku puzzle", text, cell))
    };
    let labels: Vec<usize> = numbers
        .iter()
        .enumerate()
        .map(number)
        .collect::<Result<_, _>>()?;
    // The cells of no cage share a label with a sum of 0.
    let sum = |label: usize| Some(label as u32 / 256).filter(|&it| it > 0);
    add_cages(&labels, sum, &mut draft);
    Ok(draft)
}

/// `SumoCueV1`, then for each cell `=` and a new cage's sum, or `+` and the first cell of its cage.
fn read_sumocue(text: &str, mut draft: Draft) -> Result<Draft, String> {
    let starts = Vec::from_iter(
        text.match_indices(['=', '+'])
            .map(|it| it.0)
            .chain([text.len()]),
    );
    match &text[..starts[0]] {
        "SumoCueV1" => {}
        "SumoCueV1D" => add_diagonals(&mut draft),
        other => super::draft::refuse_unknown("the SumoCue puzzle", vec![other])?,
    }
    if starts.len() != CELLS + 1 {
        return Err(format!(
            "the SumoCue puzzle has {} entries, expected {CELLS}",
            starts.len() - 1
        ));
    }
    let (mut sums, mut targets, mut regions) = ([0; CELLS], Vec::from_iter(0..CELLS), Vec::new());
    for (cell, entry) in starts.windows(2).map(|it| &text[it[0]..it[1]]).enumerate() {
        let misfit = || misfit("SumoCue puzzle", entry, cell);
        let (number, region) = entry[1..]
            .split_once('J')
            .map_or((&entry[1..], None), |it| (it.0, Some(it.1)));
        match number.parse().map_err(|_| misfit())? {
            sum if entry.starts_with('=') => sums[cell] = sum,
            first if (first as usize) < CELLS && first as usize != cell => {
                targets[cell] = first as usize
            }
            _ => return Err(misfit()),
        }
        regions.push(
            region
                .map(str::parse::<u8>)
                .transpose()
                .map_err(|_| misfit())?,
        );
    }
    let heads = heads(&targets)?;
    for (cell, sum) in sums.iter_mut().enumerate() {
        if (1..=9).contains(sum) && heads.iter().filter(|&&head| head == cell).count() == 1 {
            draft.allow(cell, &[std::mem::take(sum)])?;
        }
    }
    add_cages(&heads, |head| Some(sums[head]), &mut draft);
    if regions.iter().any(Option::is_some) {
        draft.set_regions(regions);
    }
    Ok(draft)
}

/// Whether a word is a killer of sums and pointers. A few stray arrows do not make one of a grid.
pub fn is_pointers(word: &str) -> bool {
    let is_entry = |c| step_of(c).is_some() || sum_of(c).is_some();
    word.len() == CELLS
        && memchr::memchr3_iter(b'<', b'>', b'^', word.as_bytes())
            .nth(3)
            .is_some()
        && word.chars().all(is_entry)
}

fn step_of(pointer: char) -> Option<[isize; 2]> {
    let place = "`^'< >,v.".find(pointer).filter(|_| pointer != ' ')? as isize;
    Some([place / 3 - 1, place % 3 - 1])
}

fn sum_of(head: char) -> Option<u32> {
    match head {
        '0'..='9' | 'A'..='Z' => head.to_digit(36),
        'a'..='j' => Some(head.to_digit(36)? + 26),
        _ => None,
    }
}

fn read_pointers(word: &str, mut draft: Draft) -> Result<Draft, String> {
    let target = |(cell, entry)| {
        let target = step_of(entry).map_or(Some(cell), |step| SHAPE.step(cell, step));
        target.ok_or_else(|| {
            format!(
                "the pointer in {} leads off the grid",
                SHAPE.cell_name(cell)
            )
        })
    };
    let targets: Vec<usize> = word
        .chars()
        .enumerate()
        .map(target)
        .collect::<Result<_, _>>()?;
    let sum = |head: usize| sum_of(word.as_bytes()[head].into());
    add_cages(&heads(&targets)?, sum, &mut draft);
    Ok(draft)
}

/// For each cell, the cell that its chain of targets ends in.
fn heads(targets: &[usize]) -> Result<Vec<usize>, String> {
    let head = |cell| {
        let chain = std::iter::successors(Some(cell), |&it| Some(targets[it]));
        let head = chain.take(CELLS).find(|&it| targets[it] == it);
        head.ok_or_else(|| {
            format!(
                "the pointers from {} go round in a cycle",
                SHAPE.cell_name(cell)
            )
        })
    };
    (0..CELLS).map(head).collect()
}

fn misfit(what: &str, entry: &str, cell: usize) -> String {
    format!(
        "the {what} has `{}` for {}, which is no cage",
        excerpt(entry, 20),
        SHAPE.cell_name(cell)
    )
}
