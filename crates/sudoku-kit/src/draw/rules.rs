//! The look and the sentence of each rule. A new rule is drawn here.

use sudoku_core::{Groups, Indexing, Mark, Negative, Outside, Rule, Rules};

use super::canvas::{CELL, Layer, PAPER, Point, chevron, circle, ink_pen, pen};
use super::sheet::Sheet;

impl Sheet {
    pub fn rules(&mut self, rules: &Rules) {
        let mut list = Vec::from_iter(rules.list());
        // A little killer stays by its arrow, and other numbers move out of its way.
        list.sort_by_key(
            |it| matches!(it, Rule::Outside { kind, .. } if *kind != Outside::LittleKiller),
        );
        list.into_iter().for_each(|it| self.rule(it, rules));
    }

    fn rule(&mut self, rule: &Rule, rules: &Rules) {
        let shape = self.shape;
        match rule {
            Rule::Cage { cells, sum } => self.cage(cells, *sum),
            Rule::AllDifferent(cells) if cells.len() == shape.side() => self.extra_region(cells),
            Rule::AllDifferent(cells) => self.cage(cells, None),
            Rule::Sum { terms, total } => self.sum(terms, *total),
            Rule::Line(line, cells) => self.line(*line, cells, rules),
            Rule::Arrow { bulb, shaft } => self.arrow(bulb, shaft),
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => self.pair_line(cells, table, *is_for_all),
            Rule::Outside { kind, value, cells } => self.outside(*kind, *value, cells, rules),
            Rule::Edge(mark, pair) => self.edge(*mark, *pair),
            Rule::Negative(negative) => self.negative(*negative, rules),
            Rule::NonConsecutive => {
                self.say("Cells that share a side never hold consecutive digits.")
            }
            Rule::Groups(pattern) => self.pattern(*pattern, rules),
            Rule::Odd(cell) => self.parity(*cell, true),
            Rule::Even(cell) => self.parity(*cell, false),
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => self.contains(cells, digits, *is_exact),
            Rule::Greater(pair) => self.sign(*pair, 0.0),
            Rule::Maximum(cells) => {
                self.shade(cells, "#e0a030");
                shape.border(cells).for_each(|it| self.sign(it, -12.0));
            }
            Rule::Minimum(cells) => {
                self.shade(cells, "#3d9be9");
                shape
                    .border(cells)
                    .for_each(|[a, b]| self.sign([b, a], 12.0));
            }
            Rule::EqualSums(groups) => {
                let names = self.groups(groups);
                self.say(format!("The groups {names} have the same sum."));
            }
            Rule::Clone(groups) => self.clone_of(groups),
            Rule::SameDigits(groups) if groups[0].len() == 1 => self.equal_cells(&groups.concat()),
            Rule::SameDigits(groups) => {
                let names = self.groups(groups);
                self.say(format!(
                    "The groups {names} hold the same digits, in any order."
                ));
            }
            Rule::Indexing(kind, cells) => self.indexing(*kind, cells),
            Rule::CountingCircles(cells) => self.counting_circles(cells, rules),
        }
    }

    fn edge(&mut self, mark: Mark, [one, other]: [usize; 2]) {
        let at = self.centre(one).halfway(self.centre(other));
        // Dots keep their colours on a dark page, since the colour is the rule.
        let [white, black] = ["#fff", "#000"].map(|it| format!(r#"fill="{it}" {}"#, ink_pen(3)));
        let (look, radius, text, sentence) = match mark {
            Mark::Difference(1) => (
                &*white,
                12.0,
                String::new(),
                "A white dot joins consecutive digits.",
            ),
            Mark::Ratio(2) => (
                &*black,
                12.0,
                String::new(),
                "A black dot joins a digit and its double.",
            ),
            Mark::Difference(by) => (
                &*white,
                16.0,
                by.to_string(),
                "Digits differ by the number in a white dot between them.",
            ),
            Mark::Ratio(by) => (
                &*black,
                16.0,
                by.to_string(),
                "Digits are in the ratio of 1 to the number in a black dot between them.",
            ),
            Mark::X => (
                PAPER,
                16.0,
                "X".into(),
                "An X joins digits that add up to 10.",
            ),
            Mark::V => (
                PAPER,
                16.0,
                "V".into(),
                "A V joins digits that add up to 5.",
            ),
        };
        let at = self.free_place_on_edge(at);
        self.canvas.path(Layer::Labels, &circle(at, radius), look);
        match mark {
            _ if text.is_empty() => {}
            Mark::Difference(_) => self.canvas.text(at, 23.0, &text, r##"color="#000""##),
            Mark::Ratio(_) => self.canvas.text(at, 23.0, &text, r##"color="#fff""##),
            Mark::X | Mark::V => self.canvas.text(at, 32.0, &text, r#"font-weight="bold""#),
        }
        self.say(sentence);
    }

    /// An inequality sign, moved so far from the edge towards the lesser cell.
    fn sign(&mut self, pair: [usize; 2], shift: f32) {
        let [greater, lesser] = pair.map(|it| self.centre(it));
        let direction = greater.direction(lesser);
        let at = self.free_place_on_edge(greater.halfway(lesser)) + direction * shift;
        if shift == 0.0 {
            self.canvas.path(Layer::Labels, &circle(at, 15.0), PAPER);
        }
        let path = chevron(at + direction * 7.0, direction, 13.0);
        self.canvas.path(Layer::Labels, &path, &ink_pen(4));
        self.say("An inequality sign points at the smaller of two digits.");
    }

    fn negative(&mut self, negative: Negative, rules: &Rules) {
        let (edges, mut banned) = rules.unmarked(negative);
        banned.sort_unstable();
        banned.dedup();
        let relation = |mark: &Mark| match mark {
            Mark::Difference(_) => "hold consecutive digits".into(),
            Mark::Ratio(2) => "hold a digit and its double".into(),
            Mark::Ratio(by) => format!("hold digits in the ratio 1 to {by}"),
            Mark::X => "add up to 10".into(),
            Mark::V => "add up to 5".into(),
        };
        let relations: Vec<String> = banned.iter().map(relation).collect();
        let unless = match negative {
            _ if edges.len() == self.shape.edges().len() => "",
            Negative::Difference | Negative::Ratio => " and have no dot",
            Negative::Xv => " and have no X or V",
        };
        self.say(format!(
            "Cells that share a side{unless} never {}.",
            relations.join(" or ")
        ));
    }

    fn pattern(&mut self, pattern: Groups, rules: &Rules) {
        let far = self.shape.side() as f32 * CELL;
        let [from, to] = match pattern {
            Groups::RisingDiagonal => [Point(0.0, far), Point(far, 0.0)],
            Groups::FallingDiagonal => [Point(0.0, 0.0), Point(far, far)],
            Groups::Windoku => {
                return rules
                    .groups(pattern)
                    .iter()
                    .for_each(|it| self.extra_region(it));
            }
            Groups::Disjoint if rules.regions().is_some() => {
                return self.say("Cells at the same place in their regions, counted in reading order, hold different digits.");
            }
            Groups::Disjoint => {
                return self.say("Cells at the same place in their boxes hold different digits.");
            }
            Groups::AntiKnight => {
                return self.say("Cells a knight's move apart hold different digits.");
            }
            Groups::AntiKing => {
                return self.say("Cells that touch at a corner hold different digits.");
            }
        };
        (self.canvas).path(
            Layer::WideLines,
            &format!("M{from}L{to}"),
            &pen("#3d9be9", 3),
        );
        self.say("No digit repeats on a diagonal that is drawn from corner to corner.");
    }

    fn contains(&mut self, cells: &[usize], digits: &[u8], is_exact: bool) {
        let at = cells
            .iter()
            .fold(Point(0.0, 0.0), |sum, &it| sum + self.centre(it))
            * 0.25;
        let is_block = cells.len() == 4
            && cells
                .iter()
                .all(|&it| at.distance(self.centre(it)) < 0.72 * CELL);
        let digits = self.spell(digits);
        match digits.len() {
            0 => {}
            1..=4 if is_block && !is_exact => {
                let look = format!("{PAPER} {}", ink_pen(2));
                self.canvas.path(Layer::Labels, &circle(at, 29.0), &look);
                let top = if digits.len() > 2 { -11.0 } else { 0.0 };
                for (row, down) in digits.chunks(2).zip([top, 11.0]) {
                    self.canvas
                        .text(at + Point(0.0, down), 23.0, &row.join(" "), "");
                }
                self.say(
                    "The digits in a circle on a corner all occur in the four cells round it.",
                );
            }
            _ => {
                let (letter, digits) = (self.new_letter(), digits.join(", "));
                let how = if is_exact { "exactly" } else { "at least" };
                self.group(cells, &letter);
                self.say(format!(
                    "The cells marked {letter} hold {digits}, each {how} as often as listed."
                ));
            }
        }
    }

    fn clone_of(&mut self, groups: &[Vec<usize>; 2]) {
        let pairs = Vec::from_iter(groups[0].iter().zip(&groups[1]).map(|(&a, &b)| [a, b]));
        let shift = |&[a, b]: &[usize; 2]| self.centre(b) - self.centre(a);
        if pairs.len() > 1 && pairs.iter().all(|it| shift(it) == shift(&pairs[0])) {
            let names = self.groups(groups);
            return self.say(format!(
                "The groups {names} hold the same digits in the same places."
            ));
        }
        pairs.iter().for_each(|it| self.equal_cells(it));
    }

    fn equal_cells(&mut self, cells: &[usize]) {
        let tag = format!("={}", self.new_letter());
        self.tag(cells, &tag);
        self.say("Cells with the same letter after an equals sign hold the same digit.");
    }

    fn indexing(&mut self, kind: Indexing, cells: &[usize]) {
        let (colour, tag, sentence) = match kind {
            Indexing::Column => (
                "#f05a5a",
                "↔",
                "A cell marked ↔ in column N tells which column holds the N of its row.",
            ),
            Indexing::Row => (
                "#3d9be9",
                "↕",
                "A cell marked ↕ in row N tells which row holds the N of its column.",
            ),
            Indexing::Box => (
                "#30b050",
                "#",
                "A cell marked # at the Nth place of its box tells which place there holds N.",
            ),
        };
        self.shade(cells, colour);
        self.tag(cells, tag);
        self.say(sentence);
    }

    fn counting_circles(&mut self, cells: &[usize], rules: &Rules) {
        let rings =
            |&cell: &usize| circle(self.centre(cell), 41.0) + &circle(self.centre(cell), 35.0);
        let path = String::from_iter(cells.iter().map(rings));
        self.canvas.path(Layer::Lines, &path, &ink_pen(2));
        let sets = rules
            .list()
            .iter()
            .filter(|it| matches!(it, Rule::CountingCircles(_)));
        let mut which = "";
        if sets.count() > 1 {
            self.tag_with_new_letter(cells);
            which = " with its letter";
        }
        self.say(format!(
            "A digit in a double ring tells how many double rings{which} hold that digit."
        ));
    }
}
