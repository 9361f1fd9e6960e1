//! Why some rules cannot be drawn on a grid. A rule that can be drawn but not met is no misfit.

use super::check::first_repeat;
use super::{Groups, Indexing, Line, Mark, Outside, Rule, Rules};
use crate::Shape;

impl Rules {
    pub(super) fn misfit(&self) -> Option<String> {
        let (count, grid) = (self.list.len(), self.shape.grid_name());
        if self.shape.side() > Rules::MAX_SIDE && !self.is_empty() {
            return Some(format!(
                "a variant is at most {0}x{0}, and this is {grid}",
                Rules::MAX_SIDE
            ));
        }
        if count > Rules::MAX_RULES {
            return Some(format!(
                "{count} rules, and the limit is {}",
                Rules::MAX_RULES
            ));
        }
        let of_rule = |(index, rule): (usize, &Rule)| {
            let cause = self
                .misfit_of_cells(rule)
                .or_else(|| self.misfit_of_rule(rule))?;
            let number = self.list[..=index]
                .iter()
                .filter(|it| it.noun() == rule.noun())
                .count();
            Some(format!("{} {number} {cause}", rule.noun()))
        };
        (self.misfit_of_regions()).or_else(|| self.list.iter().enumerate().find_map(of_rule))
    }

    fn misfit_of_regions(&self) -> Option<String> {
        let (regions, side, cells) = (
            self.regions.as_ref()?,
            self.shape.side(),
            self.shape.cells(),
        );
        if regions.len() != cells {
            return Some(format!(
                "the regions cover {} cells, expected {cells}",
                regions.len()
            ));
        }
        let mut sizes = [0; 256];
        regions
            .iter()
            .flatten()
            .for_each(|&region| sizes[usize::from(region)] += 1);
        regions.iter().enumerate().find_map(|(cell, &region)| {
            let cause = match (usize::from(region?), sizes[usize::from(region?)]) {
                (_, size) if size != side => format!("has {size} cells, expected {side}"),
                (number, _) if number >= side => format!("has a number past {side}"),
                _ => return None,
            };
            Some(format!(
                "the region at {} {cause}",
                self.shape.cell_name(cell)
            ))
        })
    }

    fn misfit_of_cells(&self, rule: &Rule) -> Option<String> {
        let (cells, shape) = (rule.cells(), self.shape);
        if cells.len() > Rules::MAX_CELLS {
            return Some(format!(
                "has {} cells, and the limit is {}",
                cells.len(),
                Rules::MAX_CELLS
            ));
        }
        if cells.iter().any(|&cell| cell >= shape.cells()) {
            return Some(format!("has a cell off the {} grid", shape.grid_name()));
        }
        let anywhere = |cells: &[usize]| Some(first_repeat(cells, |cell| cell)?[0]);
        let repeated = match rule {
            Rule::Negative(_) | Rule::Groups(_) | Rule::NonConsecutive => return None,
            _ if cells.is_empty() => return Some("has no cell".into()),
            Rule::Sum { .. } | Rule::EqualSums(_) | Rule::Clone(_) => None,
            Rule::SameDigits(groups) => groups.iter().find_map(|it| anywhere(it)),
            Rule::Line(Line::Thermo | Line::Renban | Line::Nabner, _)
            | Rule::Pairs {
                is_for_all: true, ..
            } => anywhere(&cells),
            Rule::Arrow { bulb, .. } if bulb.len() > 1 => anywhere(bulb),
            // A line may cross itself, or close.
            Rule::Line(..) | Rule::Pairs { .. } | Rule::Arrow { .. } => {
                cells.windows(2).find_map(anywhere)
            }
            _ => anywhere(&cells),
        };
        let way_round = match rule {
            Rule::Cage { .. } => {
                "; to count a cell twice, state the cage as a Sum and an AllDifferent"
            }
            _ => "",
        };
        Some(format!(
            "has {} twice{way_round}",
            shape.cell_name(repeated?)
        ))
    }

    fn misfit_of_rule(&self, rule: &Rule) -> Option<String> {
        let (shape, side) = (self.shape, self.shape.side());
        let unless = |fits: bool, cause: &str| (!fits).then(|| cause.to_owned());
        let are_alike = |groups: &[Vec<usize>]| groups.iter().all(|it| it.len() == groups[0].len());
        match rule {
            Rule::Edge(Mark::Ratio(0), _) => unless(false, "has a ratio of 0"),
            Rule::Edge(_, [one, other]) | Rule::Greater([one, other]) => unless(
                shape.are_adjacent(*one, *other),
                "is between cells that are not adjacent",
            ),
            Rule::Arrow { bulb, shaft } => unless(!shaft.is_empty(), "has no shaft")
                .or_else(|| {
                    unless(
                        (1..=3).contains(&bulb.len()),
                        "needs a bulb of one to three cells",
                    )
                })
                .or_else(|| {
                    unless(
                        bulb.len() == 1 || side <= 9,
                        "has a pill, which needs digits up to 9",
                    )
                }),
            Rule::Line(Line::Between | Line::Lockout(_) | Line::DoubleArrow, cells) => {
                unless(cells.len() > 1, "needs two ends")
            }
            Rule::Line(Line::Modular(0) | Line::Sum(0) | Line::SumLoop(0), _) => {
                unless(false, "needs a number above 0")
            }
            Rule::Line(Line::Sum(sum) | Line::SumLoop(sum), _) => {
                unless(*sum <= 100, "has a sum past the limit of 100")
            }
            Rule::Groups(Groups::Windoku) => unless(shape.has_boxes(), "needs a grid with boxes"),
            Rule::Outside { kind, cells, .. } => {
                let is_slanted = *kind == Outside::LittleKiller;
                let steps = match is_slanted {
                    true => [[1, 1], [1, -1], [-1, 1], [-1, -1]],
                    false => Shape::STRAIGHT_STEPS,
                };
                let is_whole = |&[down, right]: &[isize; 2]| {
                    shape.step(cells[0], [-down, -right]).is_none()
                        && shape.ray(cells[0], [down, right]) == *cells
                };
                let line = if is_slanted {
                    "diagonal"
                } else {
                    "row or column"
                };
                unless(
                    steps.iter().any(is_whole),
                    &format!("is not along a whole {line}"),
                )
            }
            Rule::Contains { digits, .. } => {
                let digit = digits
                    .iter()
                    .find(|&&it| it == 0 || usize::from(it) > side)?;
                Some(format!("has {digit}, expected digits from 1 to {side}"))
            }
            Rule::Pairs { table, .. } => {
                let fits =
                    table.len() == side && table.iter().all(|&set| set <= shape.all_digits());
                unless(fits, "has a table for another grid")
            }
            Rule::Sum { terms, .. } => {
                let weight = terms
                    .iter()
                    .find(|it| it.1.unsigned_abs() > Rules::MAX_WEIGHT as u32)?
                    .1;
                Some(format!(
                    "has a weight of {weight}, and the limit is {}",
                    Rules::MAX_WEIGHT
                ))
            }
            Rule::EqualSums(groups) => {
                unless(groups.iter().all(|it| !it.is_empty()), "has an empty group")
            }
            Rule::Clone(groups) => unless(are_alike(groups), "has groups of different sizes"),
            Rule::SameDigits(groups) => unless(are_alike(groups), "has groups of different sizes"),
            Rule::Indexing(Indexing::Box, cells) => unless(
                cells.iter().all(|&it| self.region_of(it).is_some()),
                "is in no box",
            ),
            _ => None,
        }
    }
}
