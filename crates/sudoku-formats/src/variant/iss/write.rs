//! Writing ISS text. A rule that has no item of its own is written as others with the same solutions.

use std::fmt::Display;

use sudoku_core::{
    Groups, Indexing, Line, Mark, Negative, Outside, Problem, Rule, Rules, Shape, set_bits,
};

use super::{KEY_DIGITS, diagonal_from, table_of};
use crate::variant::draft::{boxes, corner_of_block};

/// Any puzzle as the text of the Interactive Sudoku Solver.
///
/// A rule that has no item there is written as others with the same solutions, and tall boxes as regions.
pub fn write(problem: Problem<'_>) -> String {
    let (shape, side) = (problem.shape(), problem.shape().side());
    let mut writer = ItemWriter {
        shape,
        text: format!(".Shape~{side}x{side}"),
        sets: problem.ignoring_rules().sets(),
        placed: Vec::new(),
    };
    let tall_boxes = is_tall(shape).then(|| boxes(shape));
    if let Some(regions) = problem
        .rules()
        .and_then(Rules::regions)
        .or(tall_boxes.as_deref())
    {
        writer.text += ".NoBoxes";
        if regions.iter().any(Option::is_some) {
            let symbol = |region: &Option<u8>| region.map_or('z', |it| base_36(it.into()));
            writer.item(
                "Jigsaw",
                [String::from_iter(regions.iter().map(symbol))],
                &[],
            );
        }
    }
    if let Some(rules) = problem.rules() {
        rules
            .list()
            .iter()
            .for_each(|rule| writer.rule(rule, rules));
    }
    let narrowed = writer
        .sets
        .iter()
        .enumerate()
        .filter(|it| *it.1 != shape.all_digits());
    let givens = Vec::from_iter(narrowed.map(|(cell, &set)| {
        name(cell, shape) + &String::from_iter(set_bits(set).map(|bit| format!("_{}", bit + 1)))
    }));
    if !givens.is_empty() {
        writer.item("", givens, &[]);
    }
    writer.text
}

struct ItemWriter {
    shape: Shape,
    text: String,
    /// The candidates of each cell, which some rules are written as.
    sets: Vec<u32>,
    /// The quads and outside clues so far, with their numbers. A reader keeps one in each place.
    placed: Vec<(&'static str, Vec<usize>, u32)>,
}

impl ItemWriter {
    fn item(&mut self, item: &str, arguments: impl IntoIterator<Item: Display>, cells: &[usize]) {
        self.text.extend([".", item]);
        self.text
            .extend(arguments.into_iter().map(|it| format!("~{it}")));
        for &cell in cells {
            self.text.extend(["~", &name(cell, self.shape)]);
        }
    }

    fn plain(&mut self, item: &str, cells: &[usize]) {
        self.item(item, [""; 0], cells);
    }

    fn rule(&mut self, rule: &Rule, rules: &Rules) {
        let shape = self.shape;
        match rule {
            Rule::Cage {
                cells,
                sum: Some(0),
            } => self.item("Sum", [0], cells),
            Rule::Cage { cells, sum } => self.item("Cage", [sum.unwrap_or(0)], cells),
            Rule::Edge(Mark::Difference(1), pair) => self.plain("WhiteDot", pair),
            Rule::Edge(Mark::Ratio(2), pair) => self.plain("BlackDot", pair),
            Rule::Edge(Mark::X, pair) => self.plain("X", pair),
            Rule::Edge(Mark::V, pair) => self.plain("V", pair),
            Rule::Edge(mark, pair) => self.pairs([*pair], |a, b| mark.relates(a, b)),
            Rule::Negative(negative) => self.negative(*negative, rules),
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => self.plain("Arrow", &rule.cells()),
            Rule::Arrow { bulb, .. } if bulb.is_sorted() => {
                self.item("PillArrow", [bulb.len()], &rule.cells())
            }
            Rule::Arrow { bulb, shaft } => {
                let pill = bulb.iter().rev().copied().zip([-1, -10, -100]);
                self.sum(
                    &Vec::from_iter(shaft.iter().map(|&it| (it, 1)).chain(pill)),
                    0,
                );
            }
            Rule::Line(line, cells) => self.line(*line, cells),
            Rule::AllDifferent(cells) => self.plain("AllDifferent", cells),
            Rule::Groups(pattern) => self.pattern(*pattern, rules),
            Rule::NonConsecutive => self.plain("AntiConsecutive", &[]),
            Rule::Outside { kind, value, cells } => self.outside(rule.noun(), *kind, *value, cells),
            Rule::Contains { digits, .. } if digits.is_empty() => {}
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => self.contains(cells, digits, *is_exact),
            Rule::Odd(cell) => self.sets[*cell] &= 0x5555_5555,
            Rule::Even(cell) => self.sets[*cell] &= 0xaaaa_aaaa,
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => {
                self.item(
                    if *is_for_all { "PairX" } else { "Pair" },
                    [key(table), String::new()],
                    cells,
                );
            }
            Rule::Sum { terms, total } => self.sum(terms, *total),
            Rule::EqualSums(groups) => {
                let group =
                    |cells: &Vec<usize>| joined(cells.iter().map(|&it| name(it, shape)), "~");
                self.item("EqualSum", [joined(groups.iter().map(group), "~-~")], &[]);
            }
            Rule::Greater(pair) => self.plain("GreaterThan", pair),
            Rule::Maximum(cells) => shape
                .border(cells)
                .for_each(|it| self.plain("GreaterThan", &it)),
            Rule::Minimum(cells) => shape
                .border(cells)
                .for_each(|[a, b]| self.plain("GreaterThan", &[b, a])),
            Rule::Clone([cells, copies]) => {
                for (&one, &other) in cells.iter().zip(copies).filter(|it| it.0 != it.1) {
                    self.item("SameValues", [2], &[one, other]);
                }
            }
            Rule::SameDigits(groups) => self.item("SameValues", [groups.len()], &groups.concat()),
            Rule::Indexing(Indexing::Column, cells) => self.item("Indexing", ["C"], cells),
            Rule::Indexing(Indexing::Row, cells) => self.item("Indexing", ["R"], cells),
            Rule::Indexing(Indexing::Box, cells) => {
                rules
                    .region_cells()
                    .iter()
                    .for_each(|it| self.box_indexing(it, cells));
            }
            Rule::CountingCircles(cells) => self.plain("CountingCircles", cells),
        }
    }

    fn line(&mut self, line: Line, cells: &[usize]) {
        let (shape, side) = (self.shape, self.shape.side() as u32);
        let keyed = |allows: fn(u32, u32) -> bool, label: &str| {
            [key(&table_of(shape, allows)), label.into()]
        };
        match line {
            Line::Thermo => self.plain("Thermo", cells),
            Line::SlowThermo => self.item("Pair", keyed(|a, b| a <= b, "_SlowThermo"), cells),
            Line::Whisper(least) => self.item("Whisper", [least], cells),
            Line::Renban => self.plain("Renban", cells),
            Line::Palindrome => self.plain("Palindrome", cells),
            Line::RegionSum => self.plain("RegionSumLine", cells),
            Line::Between => self.plain("Between", cells),
            Line::Modular(modulus) => self.item("Modular", [modulus], cells),
            Line::Entropic if side == 9 => self.plain("Entropic", cells),
            Line::Entropic => {
                let band = |digit| (digit > (side + 1) / 3, digit > side - (side + 1) / 3);
                let apart = |by: usize| cells.windows(by + 1).map(move |it| [it[0], it[by]]);
                self.pairs(apart(1).chain(apart(2)), |a, b| band(a) != band(b));
            }
            Line::Zipper => self.plain("Zipper", cells),
            Line::Lockout(least) => self.item("Lockout", [least], cells),
            Line::DoubleArrow => self.plain("DoubleArrow", cells),
            Line::Sum(total) => self.item("SumLine", [total], cells),
            Line::SumLoop(total) => {
                self.item("SumLine", [total], cells);
                self.text += "~LOOP";
            }
            Line::Nabner => self.item("PairX", keyed(|a, b| a.abs_diff(b) >= 2, "_Nabner"), cells),
        }
    }

    fn pattern(&mut self, pattern: Groups, rules: &Rules) {
        let is_tall = is_tall(self.shape);
        match pattern {
            Groups::RisingDiagonal => self.item("Diagonal", [1], &[]),
            Groups::FallingDiagonal => self.item("Diagonal", [-1], &[]),
            Groups::AntiKnight => self.plain("AntiKnight", &[]),
            Groups::AntiKing => self.plain("AntiKing", &[]),
            Groups::Windoku if !is_tall => self.plain("Windoku", &[]),
            Groups::Disjoint if !is_tall && rules.regions().is_none() => {
                self.plain("DisjointSets", &[])
            }
            Groups::Windoku | Groups::Disjoint => {
                for group in rules.groups(pattern).iter().filter(|it| !it.is_empty()) {
                    self.plain("AllDifferent", group);
                }
            }
        }
    }

    /// `StrictKropki` is both negatives of the dots, and knows only the usual dots.
    fn negative(&mut self, negative: Negative, rules: &Rules) {
        let has = |negative| rules.list().contains(&Rule::Negative(negative));
        let is_odd_dot = |rule: &Rule| {
            matches!(
                rule,
                Rule::Edge(Mark::Difference(0 | 2..) | Mark::Ratio(0 | 1 | 3..), _)
            )
        };
        let is_strict = has(Negative::Difference)
            && has(Negative::Ratio)
            && !rules.list().iter().any(is_odd_dot);
        match negative {
            Negative::Xv => self.plain("StrictXV", &[]),
            Negative::Difference if is_strict => self.plain("StrictKropki", &[]),
            Negative::Ratio if is_strict => {}
            Negative::Difference | Negative::Ratio => {
                let (edges, banned) = rules.unmarked(negative);
                self.pairs(edges, |a, b| !banned.iter().any(|mark| mark.relates(a, b)));
            }
        }
    }

    fn outside(&mut self, noun: &'static str, kind: Outside, value: u32, cells: &[usize]) {
        let shape = self.shape;
        let backwards = Vec::from_iter(cells.iter().rev().copied());
        let is_backwards = match kind {
            Outside::LittleKiller => diagonal_from(cells[0], shape).as_deref() != Some(cells),
            _ => cells[0] > cells[1],
        };
        let forwards = if is_backwards { &backwards } else { cells };
        let has_no_direction = matches!(kind, Outside::LittleKiller | Outside::Sandwich);
        let place = if has_no_direction { forwards } else { cells };
        if let Some(earlier) = self.placed.iter().find(|it| it.0 == noun && it.1 == place) {
            // Two different numbers for one thing leave no solution.
            if earlier.2 != value {
                self.item("Sum", [0], cells);
            }
            return;
        }
        self.placed.push((noun, place.to_vec(), value));
        let (first, value) = (forwards[0], value.to_string());
        let house = match forwards.get(1) == Some(&(first + 1)) {
            true => format!("R{}", shape.row_of(first) + 1),
            false => format!("C{}", shape.column_of(first) + 1),
        };
        let sides = if is_backwards {
            [&house, "", &value]
        } else {
            [&house, &value[..], ""]
        };
        match kind {
            Outside::LittleKiller if diagonal_from(first, shape).as_deref() == Some(forwards) => {
                self.item("LittleKiller", [&value], &[first]);
            }
            Outside::LittleKiller => self.item("Sum", [&value], cells),
            Outside::Sandwich => self.item("Sandwich", [&value, &house], &[]),
            Outside::Skyscraper => self.item("Skyscraper", sides, &[]),
            Outside::XSum => self.item("XSum", sides, &[]),
            Outside::NumberedRoom => self.item("NumberedRoom", sides, &[]),
        }
    }

    fn contains(&mut self, cells: &[usize], digits: &[u8], is_exact: bool) {
        let place = corner_of_block(self.shape, cells).map(|corner| ("quad", vec![corner], 0));
        match place.filter(|it| !is_exact && digits.len() <= 4 && !self.placed.contains(it)) {
            Some(place) => {
                self.item(
                    "Quad",
                    [name(place.1[0], self.shape), joined(digits, "~")],
                    &[],
                );
                self.placed.push(place);
            }
            None if is_exact => self.item("ContainExact", [joined(digits, "_")], cells),
            None => self.item("ContainAtLeast", [joined(digits, "_")], cells),
        }
    }

    fn sum(&mut self, terms: &[(usize, i32)], total: i32) {
        let (cells, weights): (Vec<usize>, Vec<i32>) = terms.iter().copied().unzip();
        match weights.iter().all(|&weight| weight == 1) {
            true => self.item("Sum", [total], &cells),
            false => self.item(
                "Sum",
                [format!("{total}_=_{}", joined(weights, "_"))],
                &cells,
            ),
        }
    }

    /// If a marked cell points at another place of its house, the cell there points back.
    fn box_indexing(&mut self, house: &[usize], marked: &[usize]) {
        for (&one, p) in house.iter().zip(1..) {
            for (&other, q) in house.iter().zip(1..).skip(p as usize) {
                let (first, second) = (marked.contains(&one), marked.contains(&other));
                let allows = |a, b| (a == q) == (b == p) || !(if a == q { first } else { second });
                self.pairs((first || second).then_some([one, other]), allows);
            }
        }
    }

    fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        allows: impl Fn(u32, u32) -> bool,
    ) {
        let table = table_of(self.shape, allows);
        let mut arguments = vec![key(&table)];
        for [one, other] in pairs {
            if one == other {
                self.sets[one] &= table
                    .iter()
                    .zip(0..)
                    .fold(0, |set, (after, bit)| set | after & 1 << bit);
            } else {
                arguments.extend([
                    String::new(),
                    name(one, self.shape),
                    name(other, self.shape),
                ]);
            }
        }
        if arguments.len() > 1 {
            self.item("Pair", arguments, &[]);
        }
    }
}

fn is_tall(shape: Shape) -> bool {
    Shape::for_variant(shape.side()) != Some(shape)
}

fn key(table: &[u32]) -> String {
    let bits = table
        .iter()
        .flat_map(|set| (0..table.len()).map(move |bit| set >> bit & 1));
    let digit = |six: &[u32]| six.iter().rfold(0, |value, &bit| 2 * value + bit as usize);
    Vec::from_iter(bits)
        .chunks(6)
        .map(|six| char::from(KEY_DIGITS[digit(six)]))
        .collect()
}

fn joined(parts: impl IntoIterator<Item: Display>, between: &str) -> String {
    Vec::from_iter(parts.into_iter().map(|it| it.to_string())).join(between)
}

fn name(cell: usize, shape: Shape) -> String {
    let [row, column] = [shape.row_of(cell), shape.column_of(cell)].map(|it| base_36(it + 1));
    String::from_iter(['R', row, 'C', column])
}

fn base_36(number: usize) -> char {
    char::from_digit(number as u32, 36).expect("a side is at most 25")
}
