//! What each rule says: its clues, each with its sentence. A new rule is explained here.

use sudoku_core::{Indexing, Line, Mark, Negative, Outside, Rule};

use super::clue::{Clue, Source};
use super::constraint::{Constraint, Sets, Sum, Table};
use super::layout::Layout;

/// Rules of hundreds of cells can relate millions of pairs. Logic is sound without the rest.
const MAX_CLUES: usize = 50_000;

/// The clues of all the rules, given the houses and the peers.
pub fn clues(layout: &Layout<'_>) -> Vec<Clue> {
    let mut clues = Vec::new();
    for (index, rule) in layout.rules.list().iter().enumerate() {
        let mut writer = ClueWriter {
            layout,
            clues: &mut clues,
            index,
            number: 0,
        };
        if writer.clues.len() < MAX_CLUES {
            writer.rule(rule);
        }
    }
    clues
}

struct ClueWriter<'a> {
    layout: &'a Layout<'a>,
    clues: &'a mut Vec<Clue>,
    /// The index of the rule.
    index: usize,
    /// The `{n}` of its sentences.
    number: i64,
}

impl ClueWriter<'_> {
    fn rule(&mut self, rule: &Rule) {
        let (rules, shape) = (self.layout.rules, self.layout.shape);
        match rule {
            Rule::Cage {
                cells,
                sum: Some(sum),
            } => {
                let sets = Constraint::Distinct(Sets::Total((*sum).into()));
                self.with(*sum).add(cells, sets, "{clue} adds up to {n}");
            }
            Rule::Cage { cells, sum: None } | Rule::AllDifferent(cells) => {
                if cells.len() != shape.side() {
                    self.add(
                        cells,
                        Constraint::Distinct(Sets::Any),
                        "no digit repeats in {clue}",
                    );
                }
            }
            &Rule::Edge(mark, pair) => {
                let (number, says) = match mark {
                    Mark::Difference(by) => {
                        (by, "{a} and {b} differ by {n} across their white dot")
                    }
                    Mark::Ratio(2) => (
                        2,
                        "one of {a} and {b} is twice the other, by their black dot",
                    ),
                    Mark::Ratio(by) => (
                        by,
                        "one of {a} and {b} is {n} times the other, by their black dot",
                    ),
                    Mark::X => (10, "{a} and {b} add up to {n} across their X"),
                    Mark::V => (5, "{a} and {b} add up to {n} across their V"),
                };
                self.with(number)
                    .pairs([pair], |a, b| mark.relates(a, b), says);
            }
            &Rule::Negative(negative) => {
                let (edges, banned) = rules.unmarked(negative);
                let says = match negative {
                    Negative::Difference => "{a} and {b} have no dot, so they are not consecutive",
                    Negative::Ratio => {
                        "{a} and {b} have no dot, so they are not in the ratio of a black one"
                    }
                    Negative::Xv => {
                        "{a} and {b} have no X or V, so they add up to neither 10 nor 5"
                    }
                };
                self.pairs(
                    edges,
                    |a, b| !banned.iter().any(|it| it.relates(a, b)),
                    says,
                );
            }
            Rule::Arrow { bulb, shaft } => {
                let number = bulb
                    .iter()
                    .copied()
                    .zip([-100, -10, -1].into_iter().skip(3 - bulb.len()));
                self.sum(weighted(shaft, 1).chain(number), 0, "on {clue}, {terms}");
            }
            Rule::Line(line, cells) => self.line(*line, cells),
            // Their houses and peers say it all.
            Rule::Groups(_) => {}
            Rule::NonConsecutive => {
                let says = "{a} and {b} are adjacent, so they are not consecutive";
                self.pairs(shape.edges(), |a, b| a.abs_diff(b) != 1, says);
            }
            &Rule::Outside {
                kind,
                value,
                ref cells,
            } => self.with(value).outside(kind, value, cells),
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => {
                let says = match is_exact {
                    true => "{clue} has {terms}, each just as often as listed",
                    false => "{clue} lists {terms}",
                };
                self.add(cells, Constraint::Contains(digits.clone(), *is_exact), says);
            }
            Rule::Odd(cell) => {
                self.add(&[*cell], Constraint::Among(0x5555), "{a} is marked as odd")
            }
            Rule::Even(cell) => {
                self.add(&[*cell], Constraint::Among(0xaaaa), "{a} is marked as even")
            }
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => {
                let pairs = within(cells, if *is_for_all { cells.len() } else { 1 });
                let allows = |a: u32, b: u32| table[a as usize - 1] >> (b - 1) & 1 == 1;
                self.pairs(pairs, allows, "{a} and {b} are a pair that {clue} allows");
            }
            Rule::Sum { terms, total } => {
                let terms = terms.iter().map(|&(cell, weight)| (cell, weight.into()));
                self.sum(terms, (*total).into(), "by {clue}, {terms}");
            }
            Rule::EqualSums(groups) => self.equal_sums(groups, "by {clue}, {terms}"),
            Rule::Greater(pair) => self.pairs(
                [*pair],
                |a, b| a > b,
                "{a} is greater than {b}, by the sign between them",
            ),
            Rule::Maximum(cells) => self.pairs(
                shape.border(cells),
                |a, b| a > b,
                "{clue} is greater than {b}",
            ),
            Rule::Minimum(cells) => {
                self.pairs(shape.border(cells), |a, b| a < b, "{clue} is less than {b}")
            }
            Rule::Clone([cells, copies]) => {
                let pairs = cells.iter().zip(copies).map(|(&a, &b)| [a, b]);
                self.pairs(pairs, |a, b| a == b, "{a} and {b} are equal, by {clue}");
            }
            Rule::SameDigits(groups) => {
                for [one, other] in some_pairs(groups) {
                    let cells = [&one[..], other].concat();
                    self.add(&cells, Constraint::SameDigits, "by {clue}, {terms}");
                }
            }
            Rule::Indexing(kind, cells) => {
                let says = match kind {
                    Indexing::Column => "{clue} tells which column has the {digit} of its row",
                    Indexing::Row => "{clue} tells which row has the {digit} of its column",
                    Indexing::Box => "{clue} tells which place has the {digit} of its box",
                };
                for &cell in cells {
                    let house = rules.indexed(*kind, cell);
                    let at = house.iter().take_while(|&&it| it != cell).count();
                    let digit = at as u32 + 1;
                    self.with(digit)
                        .push(cell, (house, Constraint::Pointer { at, digit }), says);
                }
            }
            Rule::CountingCircles(cells) => {
                let says = "a digit in {clue} occurs that many times among its {n} cells";
                self.with(cells.len() as u32)
                    .add(cells, Constraint::Counting, says);
            }
        }
    }

    fn line(&mut self, line: Line, cells: &[usize]) {
        let (side, last) = (self.layout.shape.side() as u32, cells.len() - 1);
        let mirrored = (0..cells.len() / 2).map(|at| [cells[at], cells[last - at]]);
        let (ends, inner) = (
            [cells[0], cells[last]],
            cells.get(1..last).unwrap_or_default(),
        );
        let ends_differ = self.layout.peers[ends[0]].has(ends[1]);
        match line {
            Line::Thermo => {
                let rises = Constraint::Steps(Table::new(side, |a, b| a < b));
                self.add(cells, rises, "the digits rise along {clue}");
            }
            Line::SlowThermo => self.pairs(
                within(cells, 1),
                |a, b| a <= b,
                "{clue} does not fall from {a} to {b}",
            ),
            Line::Whisper(least) => {
                let is_far = |a: u32, b: u32| a.abs_diff(b) >= least.into();
                self.with(least).pairs(
                    within(cells, 1),
                    is_far,
                    "{a} and {b} differ by at least {n} on {clue}",
                );
                let says =
                    "on {clue}, {b} is at least {n} from both {a} and {c}, which see each other";
                let peers = &self.layout.peers;
                for three in cells.windows(3).filter(|it| peers[it[0]].has(it[2])) {
                    self.add(three, Constraint::Middle(Table::new(side, is_far)), says);
                }
            }
            Line::Renban => {
                let says = "{clue} is a run of {n} consecutive digits";
                self.with(cells.len() as u32)
                    .add(cells, Constraint::Distinct(Sets::Run), says);
            }
            Line::Nabner => {
                let says = "no two digits on {clue} are equal or consecutive";
                self.add(cells, Constraint::Distinct(Sets::Apart), says);
            }
            Line::Palindrome => self.pairs(
                mirrored,
                |a, b| a == b,
                "{a} and {b} mirror each other on {clue}",
            ),
            Line::RegionSum => {
                let rules = self.layout.rules;
                let pieces = cells.chunk_by(|&a, &b| rules.region_of(a) == rules.region_of(b));
                let says = "the pieces of {clue} have one sum: {terms}";
                self.equal_sums(&Vec::from_iter(pieces.map(Vec::from)), says);
            }
            Line::Between => {
                let says = "the digits on {clue} lie strictly between its ends, {a} and {b}";
                let between = Constraint::Ends {
                    gap: ends_differ.into(),
                    is_inside: true,
                };
                self.add(&[&ends, inner].concat(), between, says);
            }
            Line::Lockout(least) => {
                let says = "{clue} ends in {a} and {b}, which differ by at least {n}, and its other digits lie outside their range";
                let lockout = Constraint::Ends {
                    gap: least.max(ends_differ.into()),
                    is_inside: false,
                };
                self.with(least)
                    .add(&[&ends, inner].concat(), lockout, says);
            }
            Line::Modular(modulus) => {
                let says = [
                    "{a} and {b} differ modulo {n} on {clue}",
                    "{clue} repeats its remainders every {n} cells, so {a} and {b} are equal modulo {n}",
                ];
                self.with(modulus)
                    .cycle(cells, modulus.into(), |it| it % u32::from(modulus), says);
            }
            Line::Entropic => {
                let outer = (side + 1) / 3;
                let says = [
                    "on {clue}, {a} and {b} are not both low, both middle or both high",
                    "{clue} repeats every three cells, so {a} and {b} are both low, both middle or both high",
                ];
                self.cycle(
                    cells,
                    3,
                    |it| u32::from(it > outer) + u32::from(it > side - outer),
                    says,
                );
            }
            Line::Zipper => {
                let middle = last.is_multiple_of(2).then(|| vec![cells[last / 2]]);
                let groups = Vec::from_iter(middle.into_iter().chain(mirrored.map(Vec::from)));
                self.equal_sums(&groups, "on {clue}, {terms}");
            }
            Line::DoubleArrow => self.sum(
                weighted(inner, 1).chain(weighted(&ends, -1)),
                0,
                "on {clue}, {terms}",
            ),
            Line::Sum(total) | Line::SumLoop(total) => {
                let runs = Constraint::Runs {
                    total: total.into(),
                    is_loop: line == Line::SumLoop(total),
                };
                self.with(total).add(
                    cells,
                    runs,
                    "{clue} is cut into runs that each add up to {n}",
                );
            }
        }
    }

    fn outside(&mut self, kind: Outside, value: u32, cells: &[usize]) {
        let (constraint, says) = match kind {
            Outside::LittleKiller => {
                return self.sum(weighted(cells, 1), value.into(), "by {clue}, {terms}");
            }
            Outside::Sandwich => (
                Constraint::Sandwich(value.into()),
                "by {clue}, the digits between 1 and {top} add up to {n}",
            ),
            Outside::Skyscraper => (
                Constraint::Skyscraper(value as usize),
                "{clue} counts the digits that are larger than all before them",
            ),
            Outside::XSum => (
                Constraint::XSum(value.into()),
                "by {clue}, the first X digits add up to {n}, where X is {a}",
            ),
            Outside::NumberedRoom => (
                Constraint::Pointer {
                    at: 0,
                    digit: value,
                },
                "by {clue}, {a} tells how far along the {digit} is",
            ),
        };
        self.add(cells, constraint, says);
    }

    fn with(&mut self, number: impl Into<i64>) -> &mut Self {
        self.number = number.into();
        self
    }

    fn push(&mut self, near: usize, parts: (Vec<usize>, Constraint), says: &'static str) {
        let mut clue = Clue::new(Source::Rule(self.index, near), parts, says);
        clue.numbers[0] = self.number;
        self.clues.push(clue);
    }

    fn add(&mut self, cells: &[usize], constraint: Constraint, says: &'static str) {
        self.push(cells[0], (cells.to_vec(), constraint), says);
    }

    fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        allows: impl Fn(u32, u32) -> bool,
        says: &'static str,
    ) {
        let side = self.layout.shape.side() as u32;
        let tables = [
            Table::new(side, &allows),
            Table::new(side, |a, b| a != b && allows(a, b)),
        ];
        for pair in pairs {
            let table = tables[usize::from(self.layout.peers[pair[0]].has(pair[1]))];
            self.add(&pair, Constraint::Steps(table), says);
        }
    }

    /// Any `period` cells in a row have each class once, so the classes repeat along the line.
    fn cycle(
        &mut self,
        cells: &[usize],
        period: usize,
        class: impl Fn(u32) -> u32,
        [differ, repeat]: [&'static str; 2],
    ) {
        let reach = (period - 1).min(self.layout.shape.side());
        self.pairs(within(cells, reach), |a, b| class(a) != class(b), differ);
        let a_period_apart = cells.windows(period + 1).map(|it| [it[0], it[period]]);
        self.pairs(a_period_apart, |a, b| class(a) == class(b), repeat);
    }

    fn sum(&mut self, terms: impl Iterator<Item = (usize, i64)>, total: i64, says: &'static str) {
        let parts = Sum::constraint(terms, total, &self.layout.peers);
        if let Some(&first) = parts.0.first() {
            self.push(first, parts, says);
        }
    }

    fn equal_sums(&mut self, groups: &[Vec<usize>], says: &'static str) {
        for [one, other] in some_pairs(groups) {
            self.sum(weighted(one, 1).chain(weighted(other, -1)), 0, says);
        }
    }
}

fn weighted(cells: &[usize], weight: i64) -> impl Iterator<Item = (usize, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

/// Each cell of a line with each of the next `reach` cells.
fn within(cells: &[usize], reach: usize) -> impl Iterator<Item = [usize; 2]> {
    pairs_within(cells, reach).map(|[&a, &b]| [a, b])
}

/// Every two of a few groups. Of many, each is compared with the next few.
fn some_pairs(groups: &[Vec<usize>]) -> impl Iterator<Item = [&Vec<usize>; 2]> {
    pairs_within(groups, 8)
}

fn pairs_within<T>(items: &[T], reach: usize) -> impl Iterator<Item = [&T; 2]> {
    let from =
        move |at: usize| (items[at + 1..].iter().take(reach)).map(move |it| [&items[at], it]);
    (0..items.len()).flat_map(from)
}
