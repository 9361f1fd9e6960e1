//! The kinds of rule, as setters draw them.

use crate::{Problem, Rules, Shape};

/// One clue or global rule of a variant. Cells are numbered from 0 in reading order.
///
/// Digits may repeat on a clue unless its rule, or a house that its cells share, forbids it.
/// Cells are adjacent if they share a side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    /// A killer cage: no digit repeats in it, and its digits add up to its sum if it has one.
    Cage {
        /// Its cells.
        cells: Vec<usize>,
        /// The total of its digits.
        sum: Option<u32>,
    },
    /// A dot or a letter between two adjacent cells.
    Edge(Mark, [usize; 2]),
    /// Adjacent cells that bear no such mark do not have its relation.
    Negative(Negative),
    /// The shaft adds up to the bulb.
    Arrow {
        /// A circle, or a pill of two or three cells that is a decimal number, highest place first.
        bulb: Vec<usize>,
        /// The cells that are added, from the bulb on.
        shaft: Vec<usize>,
    },
    /// A line through these cells, in order. A loop repeats its first cell at the end, unless its
    /// rule counts each cell once.
    Line(Line, Vec<usize>),
    /// No digit repeats in these cells.
    AllDifferent(Vec<usize>),
    /// No digit repeats in any of the groups of a pattern.
    Groups(Groups),
    /// Adjacent digits never differ by 1, whatever marks they bear.
    NonConsecutive,
    /// A number outside the grid, about the cells that it looks along.
    Outside {
        /// What it tells.
        kind: Outside,
        /// The number.
        value: u32,
        /// A whole row, column or diagonal, from the clue on: see [`Shape::ray`](crate::Shape::ray).
        cells: Vec<usize>,
    },
    /// Each digit occurs among the cells at least as often as it is listed. In a 2x2 block it is a quadruple.
    Contains {
        /// The cells.
        cells: Vec<usize>,
        /// The digits.
        digits: Vec<u8>,
        /// Whether a listed digit occurs no more often than that.
        is_exact: bool,
    },
    /// The cell is odd.
    Odd(usize),
    /// The cell is even.
    Even(usize),
    /// Each cell and the next are a pair that a table allows.
    Pairs {
        /// The cells.
        cells: Vec<usize>,
        /// For each digit from 1, the candidate set of those that may follow it.
        table: Vec<u32>,
        /// Whether it holds for each cell and every later one.
        is_for_all: bool,
    },
    /// The digits, each times its weight, add up to the total.
    Sum {
        /// Each cell with its weight. A cell may come more than once.
        terms: Vec<(usize, i32)>,
        /// The total.
        total: i32,
    },
    /// These groups of cells have one sum.
    EqualSums(Vec<Vec<usize>>),
    /// The first of two adjacent cells is the greater.
    Greater([usize; 2]),
    /// Each of these cells is above every adjacent cell that is not among them.
    Maximum(Vec<usize>),
    /// Each of these cells is below every adjacent cell that is not among them.
    Minimum(Vec<usize>),
    /// Two groups of cells are equal, place by place.
    Clone([Vec<usize>; 2]),
    /// These groups of cells hold the same digits equally often, in any order.
    SameDigits(Vec<Vec<usize>>),
    /// Each of these cells tells where its own place is written: see [`Rules::indexed`](crate::Rules::indexed).
    Indexing(Indexing, Vec<usize>),
    /// A digit that occurs in these cells occurs that many times.
    CountingCircles(Vec<usize>),
}

/// What stands between two adjacent cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// A white dot: they differ by this much, usually 1.
    Difference(u8),
    /// A black dot: one is this many times the other, usually 2.
    Ratio(u8),
    /// They add up to 10.
    X,
    /// They add up to 5.
    V,
}

/// What adjacent cells without a mark may not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Negative {
    /// With no dot of either colour, they do not differ by 1.
    Difference,
    /// With no dot of either colour, they are in no ratio that a black dot has, or 2 if there is none.
    Ratio,
    /// With no X or V, they add up to neither 5 nor 10.
    Xv,
}

/// What a line says of its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Line {
    /// They rise.
    Thermo,
    /// They never fall.
    SlowThermo,
    /// Neighbours differ by at least this much.
    Whisper(u8),
    /// They are an unbroken run with no repeat, in any order.
    Renban,
    /// They read the same from either end.
    Palindrome,
    /// Cut at each border of a box or region, all the pieces have one sum.
    RegionSum,
    /// The inner ones lie strictly between the two ends.
    Between,
    /// Any so many in a row, or all on a shorter line, differ modulo this number.
    Modular(u8),
    /// Any three in a row are a low, a middle and a high one. Low and high have `(side + 1) / 3` digits each.
    Entropic,
    /// Mirrored pairs have one sum, which is the middle digit if there is one.
    Zipper,
    /// The ends differ by at least this much, and the inner ones are outside their range.
    Lockout(u8),
    /// The inner ones add up to the two ends together.
    DoubleArrow,
    /// It can be cut into runs that each add up to this.
    Sum(u8),
    /// The same for a line whose last cell leads back to its first.
    SumLoop(u8),
    /// Any two differ by at least 2.
    Nabner,
}

/// A pattern of groups of cells: see [`Rules::groups`](crate::Rules::groups).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Groups {
    /// The diagonal from the bottom left.
    RisingDiagonal,
    /// The diagonal from the top left.
    FallingDiagonal,
    /// Blocks of a box's size, one cell apart, from r2c2. None touches the edge of the grid.
    Windoku,
    /// The cells at the same place in their boxes or regions.
    Disjoint,
    /// Any two cells a knight's move apart.
    AntiKnight,
    /// Any two cells that touch at a corner.
    AntiKing,
}

/// What a number outside the grid tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outside {
    /// The sum of a diagonal.
    LittleKiller,
    /// The sum of the digits between the lowest and the highest.
    Sandwich,
    /// How many digits are larger than all before them.
    Skyscraper,
    /// The sum of the first X digits, where X is the first.
    XSum,
    /// The Xth digit, where X is the first.
    NumberedRoom,
}

/// Which of its places an indexing cell writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Indexing {
    /// V in row R and column C puts C in row R and column V.
    Column,
    /// V in row R and column C puts R in row V and column C.
    Row,
    /// V at place P of its box or region puts P at place V there.
    Box,
}

impl Rule {
    /// What players call a puzzle that has it, in one lower-case word.
    pub fn name(&self) -> &'static str {
        self.words().0
    }

    /// What one clue of its kind is called.
    pub fn noun(&self) -> &'static str {
        self.words().1
    }

    /// One clue as a player finds it, such as `17 cage at r1c1` or `X between r1c1 and r1c2`.
    /// Hints, mistakes and lists of clues all call it this, and no other clue of the puzzle.
    pub fn describe(&self, puzzle: Problem<'_>) -> String {
        let list = puzzle.rules().map(Rules::list).unwrap_or_default();
        self.describe_among(list, puzzle.shape(), None)
    }

    /// The same where a rule stands for many clues, such as windows or maximums, and the one at
    /// this cell is meant.
    pub fn describe_near(&self, rules: &Rules, near: usize) -> String {
        self.describe_among(rules.list(), rules.shape(), Some(near))
    }

    /// Clues with one name are told apart by a cell that no other has, or else by their order.
    fn describe_among(&self, list: &[Rule], shape: Shape, near: Option<usize>) -> String {
        let (name, cells) = (self.kind_and_place(shape, near), self.cells());
        let has_name = |it: &&Rule| {
            it.noun() == self.noun()
                && it.cells().iter().any(|it| cells.contains(it))
                && it.kind_and_place(shape, near) == name
        };
        let named = Vec::from_iter(list.iter().filter(has_name));
        let others = named.iter().filter(|it| **it != self);
        let theirs = Vec::from_iter(others.flat_map(|it| it.cells()));
        let number = named.iter().take_while(|it| **it != self).count() + 1;
        match cells.iter().find(|it| !theirs.contains(it)) {
            _ if theirs.is_empty() => name,
            Some(&own) => format!("{name} (with {})", shape.cell_name(own)),
            None => format!("{name} (no. {number})"),
        }
    }

    fn kind_and_place(&self, shape: Shape, near: Option<usize>) -> String {
        let (noun, cells) = (self.noun(), self.cells());
        let near = near.filter(|it| cells.is_empty() || cells.contains(it));
        let at = |cell: Option<usize>| {
            cell.map_or(String::new(), |it| format!(" at {}", shape.cell_name(it)))
        };
        let first = cells.iter().copied().min();
        // Lines may start in one cell, so both ends are named.
        let ends = || match cells[..] {
            [start, .., end] if start != end => {
                format!(
                    " from {} to {}",
                    shape.cell_name(start),
                    shape.cell_name(end)
                )
            }
            _ => at(cells.first().copied()),
        };
        match self {
            Rule::Cage { sum: Some(sum), .. } => format!("{sum} {noun}{}", at(first)),
            Rule::Outside { value, .. } => format!("{noun} of {value}{}", ends()),
            Rule::Arrow { .. } | Rule::Line(..) | Rule::Pairs { .. } => format!("{noun}{}", ends()),
            Rule::Edge(_, pair) | Rule::Greater(pair) => {
                let [one, other] = pair.map(|it| shape.cell_name(it));
                format!("{noun} between {one} and {other}")
            }
            Rule::Groups(Groups::RisingDiagonal) => format!("rising {noun}"),
            Rule::Groups(Groups::FallingDiagonal) => format!("falling {noun}"),
            Rule::NonConsecutive => noun.to_owned(),
            Rule::Negative(_) => format!("rule of the {noun}"),
            Rule::Groups(_) | Rule::Indexing(..) | Rule::Maximum(_) | Rule::Minimum(_) => {
                format!("{noun}{}", at(near.or(first)))
            }
            Rule::Cage { sum: None, .. }
            | Rule::AllDifferent(_)
            | Rule::Contains { .. }
            | Rule::Odd(_)
            | Rule::Even(_)
            | Rule::Sum { .. }
            | Rule::EqualSums(_)
            | Rule::Clone(_)
            | Rule::SameDigits(_)
            | Rule::CountingCircles(_) => format!("{noun}{}", at(first)),
        }
    }

    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Rule::Cage { .. } => ("killer", "cage"),
            Rule::Edge(Mark::Difference(_), _) => ("kropki", "white dot"),
            Rule::Edge(Mark::Ratio(_), _) => ("kropki", "black dot"),
            Rule::Edge(Mark::X, _) => ("xv", "X"),
            Rule::Edge(Mark::V, _) => ("xv", "V"),
            Rule::Negative(Negative::Difference) => ("negative-difference", "missing white dot"),
            Rule::Negative(Negative::Ratio) => ("negative-ratio", "missing black dot"),
            Rule::Negative(Negative::Xv) => ("negative-xv", "missing X or V"),
            Rule::Arrow { .. } => ("arrow", "arrow"),
            Rule::Line(line, _) => match line {
                Line::Thermo => ("thermo", "thermometer"),
                Line::SlowThermo => ("slowthermo", "slow thermometer"),
                Line::Whisper(_) => ("whisper", "whisper line"),
                Line::Renban => ("renban", "renban line"),
                Line::Palindrome => ("palindrome", "palindrome"),
                Line::RegionSum => ("regionsum", "region sum line"),
                Line::Between => ("between", "between line"),
                Line::Modular(_) => ("modular", "modular line"),
                Line::Entropic => ("entropic", "entropic line"),
                Line::Zipper => ("zipper", "zipper line"),
                Line::Lockout(_) => ("lockout", "lockout line"),
                Line::DoubleArrow => ("doublearrow", "double arrow"),
                Line::Sum(_) | Line::SumLoop(_) => ("sumline", "sum line"),
                Line::Nabner => ("nabner", "nabner line"),
            },
            Rule::AllDifferent(_) => ("extraregion", "extra region"),
            Rule::Groups(groups) => match groups {
                Groups::RisingDiagonal | Groups::FallingDiagonal => ("diagonal", "diagonal"),
                Groups::Windoku => ("windoku", "window"),
                Groups::Disjoint => ("disjoint", "disjoint group"),
                Groups::AntiKnight => ("antiknight", "knight's move"),
                Groups::AntiKing => ("antiking", "king's move"),
            },
            Rule::NonConsecutive => ("nonconsecutive", "non-consecutive rule"),
            Rule::Outside { kind, .. } => match kind {
                Outside::LittleKiller => ("littlekiller", "little killer"),
                Outside::Sandwich => ("sandwich", "sandwich"),
                Outside::Skyscraper => ("skyscraper", "skyscraper clue"),
                Outside::XSum => ("xsum", "X-sum"),
                Outside::NumberedRoom => ("numberedroom", "numbered room"),
            },
            Rule::Contains {
                cells,
                is_exact: false,
                ..
            } if cells.len() == 4 => ("quad", "quadruple"),
            Rule::Contains { .. } => ("contain", "list of digits"),
            Rule::Odd(_) => ("parity", "odd cell"),
            Rule::Even(_) => ("parity", "even cell"),
            Rule::Pairs { .. } => ("pair", "pair line"),
            Rule::Sum { .. } => ("sum", "sum"),
            Rule::EqualSums(_) => ("sum", "equal sum"),
            Rule::Greater(_) => ("inequality", "inequality"),
            Rule::Maximum(_) => ("minmax", "maximum"),
            Rule::Minimum(_) => ("minmax", "minimum"),
            Rule::Clone(_) | Rule::SameDigits(_) => ("clone", "clone"),
            Rule::Indexing(..) => ("indexing", "indexing cell"),
            Rule::CountingCircles(_) => ("circles", "set of counting circles"),
        }
    }

    /// The cells that it is drawn on, in order and with any repeats. A global rule has none.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Rule::Cage { cells, .. }
            | Rule::Line(_, cells)
            | Rule::AllDifferent(cells)
            | Rule::Outside { cells, .. }
            | Rule::Contains { cells, .. }
            | Rule::Pairs { cells, .. }
            | Rule::Maximum(cells)
            | Rule::Minimum(cells)
            | Rule::Indexing(_, cells)
            | Rule::CountingCircles(cells) => cells.clone(),
            Rule::Edge(_, pair) | Rule::Greater(pair) => pair.to_vec(),
            Rule::Arrow { bulb, shaft } => [&bulb[..], shaft].concat(),
            Rule::Odd(cell) | Rule::Even(cell) => vec![*cell],
            Rule::Sum { terms, .. } => terms.iter().map(|term| term.0).collect(),
            Rule::EqualSums(groups) | Rule::SameDigits(groups) => groups.concat(),
            Rule::Clone(groups) => groups.concat(),
            Rule::Negative(_) | Rule::Groups(_) | Rule::NonConsecutive => Vec::new(),
        }
    }
}
