//! The rules of variants as clauses. They share nothing with `variant`, which they are there to check.

use batsat::SolverInterface;
use sudoku_core::{Line, Mark, Negative, Outside, Rule, Rules, Stop};

use crate::clauses::{Clauses, State};

impl<S: SolverInterface> Clauses<'_, S> {
    pub fn rule(&mut self, rule: &Rule, rules: &Rules) -> Result<(), Stop> {
        let (shape, side) = (rules.shape(), rules.shape().side() as i64);
        let count = |wanted: i64| move |_, digit: i64| i64::from(digit == wanted);
        match rule {
            Rule::Cage { cells, sum } => {
                self.distinct(cells)?;
                sum.map_or(Ok(()), |sum| self.sum(cells, |_, digit| digit, sum.into()))
            }
            Rule::Edge(mark, pair) => self.pair(*pair, |a, b| is_marked(*mark, a, b)),
            Rule::Negative(negative) => self.negative(*negative, rules),
            Rule::Arrow { bulb, .. } => {
                let weight = |at: usize| {
                    bulb.len()
                        .checked_sub(at + 1)
                        .map_or(1, |power| -(10i64.pow(power as u32)))
                };
                self.sum(&rule.cells(), |at, digit| weight(at) * digit, 0)
            }
            Rule::Line(line, cells) => self.line(*line, cells, rules),
            Rule::AllDifferent(cells) => self.distinct(cells),
            Rule::Groups(groups) => rules
                .groups(*groups)
                .iter()
                .try_for_each(|it| self.distinct(it)),
            Rule::NonConsecutive => shape
                .edges()
                .into_iter()
                .try_for_each(|it| self.pair(it, |a, b| (a - b).abs() != 1)),
            Rule::Outside { kind, value, cells } => self.outside(*kind, (*value).into(), cells),
            Rule::Contains {
                cells,
                digits,
                is_exact,
            } => digits.iter().try_for_each(|&digit| {
                let listed = digits.iter().filter(|&&it| it == digit).count() as i64;
                self.total(cells, count(digit.into()), |it| {
                    it == listed || it > listed && !is_exact
                })
            }),
            Rule::Odd(cell) => self.total(&[*cell], |_, digit| digit % 2, |it| it == 1),
            Rule::Even(cell) => self.total(&[*cell], |_, digit| digit % 2, |it| it == 0),
            Rule::Pairs {
                cells,
                table,
                is_for_all,
            } => self.along(cells, if *is_for_all { cells.len() } else { 1 }, |a, b| {
                table[a as usize - 1] & 1 << (b - 1) != 0
            }),
            Rule::Sum { terms, total } => self.sum(
                &rule.cells(),
                |at, digit| i64::from(terms[at].1) * digit,
                (*total).into(),
            ),
            Rule::EqualSums(groups) => groups
                .windows(2)
                .try_for_each(|it| self.balance(&it[0], &it[1], |digit| digit)),
            Rule::Greater(pair) => self.pair(*pair, |a, b| a > b),
            Rule::Maximum(cells) | Rule::Minimum(cells) => {
                let sign = if matches!(rule, Rule::Maximum(_)) {
                    1
                } else {
                    -1
                };
                shape.edges().into_iter().try_for_each(|edge| {
                    match edge.map(|it| cells.contains(&it)) {
                        [true, false] => self.pair(edge, |a, b| sign * (a - b) > 0),
                        [false, true] => self.pair(edge, |a, b| sign * (b - a) > 0),
                        _ => Ok(()),
                    }
                })
            }
            Rule::Clone([cells, copies]) => cells
                .iter()
                .zip(copies)
                .try_for_each(|(&a, &b)| self.pair([a, b], |a, b| a == b)),
            Rule::SameDigits(groups) => groups.windows(2).try_for_each(|two| {
                (1..=side).try_for_each(|digit| {
                    self.balance(&two[0], &two[1], |it| i64::from(it == digit))
                })
            }),
            Rule::Indexing(kind, cells) => cells.iter().try_for_each(|&cell| {
                let mut house = (1..).zip(rules.indexed(*kind, cell));
                let own = house.clone().find(|it| it.1 == cell).map_or(0, |it| it.0);
                house.try_for_each(|(place, target)| {
                    self.pair([cell, target], |a, b| a != place || b == own)
                })
            }),
            Rule::CountingCircles(cells) => (1..=side)
                .try_for_each(|digit| self.total(cells, count(digit), |it| it == 0 || it == digit)),
        }
    }

    fn line(&mut self, line: Line, cells: &[usize], rules: &Rules) -> Result<(), Stop> {
        let (side, length) = (rules.shape().side() as i64, cells.len());
        let mirrored =
            Vec::from_iter((0..length / 2).map(|at| vec![cells[at], cells[length - 1 - at]]));
        let (ends, inner) = (
            [cells[0], cells[length - 1]],
            cells.get(1..length - 1).unwrap_or_default(),
        );
        let mut with_ends = |fits: &dyn Fn(i64, i64, i64) -> bool| {
            let step = |[first, second]: State, at, digit| match at {
                0 => Some([digit, 0]),
                1 => Some([first.min(digit), first.max(digit)]),
                _ => fits(first, digit, second).then_some([first, second]),
            };
            self.automaton(self.always, &[&ends[..], inner].concat(), step, |_| true)
        };
        match line {
            Line::Thermo => self.along(cells, 1, |a, b| a < b),
            Line::SlowThermo => self.along(cells, 1, |a, b| a <= b),
            Line::Whisper(least) => self.along(cells, 1, |a, b| (a - b).abs() >= least.into()),
            Line::Renban => self.along(cells, length, |a, b| {
                (1..length as i64).contains(&(a - b).abs())
            }),
            Line::Palindrome => mirrored
                .iter()
                .try_for_each(|it| self.along(it, 1, |a, b| a == b)),
            Line::RegionSum => {
                let pieces = cells.chunk_by(|&a, &b| rules.region_of(a) == rules.region_of(b));
                self.rule(&Rule::EqualSums(pieces.map(Vec::from).collect()), rules)
            }
            Line::Between => with_ends(&|low, digit, high| low < digit && digit < high),
            Line::Modular(modulus) => self.along(cells, usize::from(modulus) - 1, |a, b| {
                a % i64::from(modulus) != b % i64::from(modulus)
            }),
            Line::Entropic => {
                let band =
                    |digit: i64| (digit <= (side + 1) / 3, side + 1 - digit <= (side + 1) / 3);
                self.along(cells, 2, |a, b| band(a) != band(b))
            }
            Line::Zipper => {
                let middle = (length % 2 == 1).then(|| vec![cells[length / 2]]);
                self.rule(
                    &Rule::EqualSums(mirrored.into_iter().chain(middle).collect()),
                    rules,
                )
            }
            Line::Lockout(least) => {
                with_ends(&|low, digit, high| !(low..=high).contains(&digit))?;
                self.pair(ends, |a, b| (a - b).abs() >= least.into())
            }
            Line::DoubleArrow => self.balance(inner, &ends, |digit| digit),
            Line::Sum(sum) | Line::SumLoop(sum) => {
                let (sum, mut starts) = (i64::from(sum), Vec::new());
                let step = |[run, _]: State, _, digit| {
                    (run + digit <= sum).then_some([(run + digit) % sum, 0])
                };
                // A run has at most `sum` cells, so one of a loop's starts within so many.
                for start in 0..if matches!(line, Line::Sum(_)) {
                    1
                } else {
                    length.min(sum as usize)
                } {
                    starts.push(self.new_literal());
                    self.automaton(
                        starts[start],
                        &[&cells[start..], &cells[..start]].concat(),
                        step,
                        |[run, _]| run == 0,
                    )?;
                }
                self.add(starts);
                Ok(())
            }
            Line::Nabner => self.along(cells, length, |a, b| (a - b).abs() > 1),
        }
    }

    fn outside(&mut self, kind: Outside, value: i64, cells: &[usize]) -> Result<(), Stop> {
        let side = cells.len() as i64;
        // The first number is what the clue counts so far.
        let step = |[found, memory]: State, at: usize, digit: i64| {
            let (place, first) = (at as i64 + 1, if at == 0 { digit } else { memory });
            let next = match kind {
                Outside::LittleKiller => [found + digit, 0],
                Outside::Sandwich if digit == 1 || digit == side => [found, (memory + 1).min(2)],
                Outside::Sandwich => [found + digit * i64::from(memory == 1), memory],
                Outside::Skyscraper => [found + i64::from(digit > memory), memory.max(digit)],
                Outside::XSum => [found + digit * i64::from(place <= first), first],
                Outside::NumberedRoom => [found + digit * i64::from(place == first), first],
            };
            (next[0] <= value).then_some(next)
        };
        self.automaton(self.always, cells, step, |[found, _]| found == value)
    }

    fn negative(&mut self, negative: Negative, rules: &Rules) -> Result<(), Stop> {
        let marks = rules.list().iter().filter_map(|rule| {
            if let Rule::Edge(mark, pair) = rule {
                Some((*mark, *pair))
            } else {
                None
            }
        });
        let (letters, dots): (Vec<_>, Vec<_>) =
            marks.partition(|it| [Mark::X, Mark::V].contains(&it.0));
        let ratios = Vec::from_iter(
            dots.iter()
                .map(|it| it.0)
                .filter(|it| matches!(it, Mark::Ratio(_))),
        );
        let (banned, exempt) = match negative {
            Negative::Difference => (vec![Mark::Difference(1)], dots),
            Negative::Ratio => (
                if ratios.is_empty() {
                    vec![Mark::Ratio(2)]
                } else {
                    ratios
                },
                dots,
            ),
            Negative::Xv => (vec![Mark::X, Mark::V], letters),
        };
        let is_bare =
            |&[a, b]: &[usize; 2]| !exempt.iter().any(|it| it.1 == [a, b] || it.1 == [b, a]);
        let mut bare = rules.shape().edges().into_iter().filter(is_bare);
        bare.try_for_each(|edge| {
            self.pair(edge, |a, b| {
                banned.iter().all(|&mark| !is_marked(mark, a, b))
            })
        })
    }
}

fn is_marked(mark: Mark, a: i64, b: i64) -> bool {
    let (low, high) = (a.min(b), a.max(b));
    match mark {
        Mark::Difference(difference) => high - low == difference.into(),
        Mark::Ratio(ratio) => high % low == 0 && high / low == ratio.into(),
        Mark::X => low + high == 10,
        Mark::V => low + high == 5,
    }
}
