//! A variant while it is being read.

use sudoku_core::{Candidates, Grid, Line, ProblemBuf, Rule, Rules, Shape};

use crate::content::expect::Expect;
use crate::write::excerpt;
use crate::{Record, Symbols};

/// Each cell's region, from 0, unless it is in none.
pub type Regions = Vec<Option<u8>>;

pub struct Draft {
    pub shape: Shape,
    pub regions: Option<Regions>,
    pub list: Vec<Rule>,
    /// What each cell may hold by its own given or marks.
    pub sets: Vec<u32>,
    pub solution: Option<Grid>,
    pub title: Option<String>,
    pub remarks: Vec<String>,
    /// What the file has that may hold further rules.
    pub unread: Vec<&'static str>,
}

impl Draft {
    /// An empty grid, whose boxes are the usual ones unless the options name others of its size.
    pub fn new(side: usize, expect: &Expect) -> Result<Draft, String> {
        let told = expect.shape.filter(|shape| shape.side() == side);
        let shape = told.or(Shape::for_variant(side));
        let shape =
            shape.ok_or_else(|| format!("its grid is {side}x{side}, expected 4x4 to 16x16"))?;
        Ok(Draft {
            shape,
            regions: None,
            list: Vec::new(),
            sets: vec![shape.all_digits(); shape.cells()],
            solution: None,
            title: None,
            remarks: Vec::new(),
            unread: Vec::new(),
        })
    }

    /// Puts regions in the place of the boxes. If they are boxes of some shape, that is the shape.
    pub fn set_regions(&mut self, regions: Regions) {
        let (side, in_order) = (self.shape.side(), numbered(regions.iter().copied()));
        match Shape::all().find(|&it| it.side() == side && boxes(it) == in_order) {
            Some(boxed) => self.shape = boxed,
            None => self.regions = Some(regions),
        }
    }

    /// Adds a rule. One short item can stand for many, so the limit is applied as they come.
    pub fn add(&mut self, rule: Rule) -> Result<(), String> {
        if self.list.len() == Rules::MAX_RULES {
            return Err(format!(
                "it has more rules than the limit of {}",
                Rules::MAX_RULES
            ));
        }
        self.list.push(rule);
        Ok(())
    }

    /// Adds a line as it was drawn, which may close on its first cell.
    pub fn add_line(&mut self, line: Line, mut cells: Vec<usize>) -> Result<(), String> {
        let is_loop = cells.len() > 2 && cells.first() == cells.last();
        if is_loop && matches!(line, Line::Renban | Line::Nabner | Line::SumLoop(_)) {
            cells.pop();
        } else if is_loop && line == Line::RegionSum {
            self.remark("a region sum line is a loop, whose end pieces were not joined");
        }
        self.add(Rule::Line(line, cells))
    }

    /// Narrows a cell to some digits.
    pub fn allow(&mut self, cell: usize, digits: &[u32]) -> Result<(), String> {
        let (shape, side) = (self.shape, self.shape.side() as u32);
        if let Some(digit) = digits.iter().find(|it| !(1..=side).contains(it)) {
            let cell = shape.cell_name(cell);
            return Err(format!(
                "{cell} holds {digit}, expected a digit from 1 to {side}"
            ));
        }
        self.sets[cell] &= digits.iter().fold(0, |set, digit| set | 1 << (digit - 1));
        Ok(())
    }

    pub fn remark(&mut self, remark: &str) {
        if !self.remarks.iter().any(|it| it == remark) {
            self.remarks.push(remark.to_owned());
        }
    }

    /// ISS text has odd and even cells only as candidates. With no clue or region beside them, they
    /// stay pencil marks.
    fn restore_parity(&mut self) {
        let all = self.shape.all_digits();
        if self.list.is_empty() && self.regions.iter().flatten().all(Option::is_none) {
            return;
        }
        for (cell, set) in self.sets.iter_mut().enumerate() {
            self.list.push(match *set {
                set if set == all & 0x5555_5555 => Rule::Odd(cell),
                set if set == all & 0xaaaa_aaaa => Rule::Even(cell),
                _ => continue,
            });
            *set = all;
        }
    }

    pub fn into_record(mut self) -> Result<Record, String> {
        self.restore_parity();
        let shape = self.shape;
        let rules = Rules::new(shape, self.regions, self.list).map_err(|it| it.to_string())?;
        let marks = Candidates::new(shape, &self.sets).map_err(|it| it.to_string())?;
        let cells = ProblemBuf::givens_or_marks(marks);
        let mut record = Record::new(Ok(cells.with_rules(rules)), Symbols::Standard);
        (record.solution, record.title) = (self.solution, self.title);
        self.remarks.iter().for_each(|it| record.add_remark(it));
        if !self.unread.is_empty() {
            record.note_unread(&self.unread.join(", "));
        }
        Ok(record)
    }
}

/// The record of a draft, or of why there is none. That has no text, since a part of a variant
/// could be read back as another puzzle.
pub fn record(draft: Result<Draft, String>) -> Record {
    let record = draft.and_then(Draft::into_record);
    Record {
        states_its_rules: true,
        ..record.unwrap_or_else(|cause| Record::unreadable("", cause))
    }
}

/// Refuses an input that has any of these things, which might be rules.
pub fn refuse_unknown(what: &str, mut names: Vec<&str>) -> Result<(), String> {
    names.sort_unstable();
    names.dedup();
    match excerpt(&names.join(", "), 200) {
        _ if names.is_empty() => Ok(()),
        names => Err(format!("{what} has rules that are not supported ({names})")),
    }
}

/// Numbers the regions that some labels stand for, in the order in which they first appear.
pub fn numbered<T: PartialEq>(labels: impl Iterator<Item = Option<T>>) -> Regions {
    let mut seen = Vec::new();
    let mut number = |label| {
        let known = seen.iter().position(|it| *it == label);
        let number = known.unwrap_or(seen.len());
        seen.extend(known.is_none().then_some(label));
        u8::try_from(number).unwrap_or(u8::MAX)
    };
    labels.map(|label| label.map(&mut number)).collect()
}

pub fn boxes(shape: Shape) -> Regions {
    Vec::from_iter((0..shape.cells()).map(|cell| Some(shape.box_of(cell) as u8)))
}

/// The cells of the 2x2 block that has this cell at its top left.
pub fn block(shape: Shape, corner: usize) -> Option<Vec<usize>> {
    let steps = [[0, 0], [0, 1], [1, 0], [1, 1]];
    steps.iter().map(|&step| shape.step(corner, step)).collect()
}

/// The top left cell of some cells, if they are a 2x2 block.
pub fn corner_of_block(shape: Shape, cells: &[usize]) -> Option<usize> {
    let corner = *cells.iter().min()?;
    let is_block = cells.len() == 4 && block(shape, corner)?.iter().all(|it| cells.contains(it));
    is_block.then_some(corner)
}
