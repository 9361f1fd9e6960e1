//! Drawing the lines, dots and outside clues that a full grid makes true.

use sudoku_core::{Mark, Outside, Rule, Shape};

use super::RuleKind;
use super::lines::{LineFinder, LineKind};
use crate::Options;
use crate::random::Random;

/// The clues of every kind but cages, each line together with its image. The more kinds there are, the fewer clues each has.
pub(super) fn draw(options: &Options, solution: &[u8], random: &mut Random) -> Vec<Vec<Rule>> {
    let (shape, kinds) = (options.shape, &options.rules);
    // Cages tell about as much as three other kinds.
    let crowd = kinds.iter().filter(|it| it.is_drawn()).count()
        + 2 * usize::from(kinds.contains(&RuleKind::Killer));
    let share = |alone: usize| (3 * alone).div_ceil(2 * crowd + 1);
    let mut finder = LineFinder::new(shape, solution, options.symmetry.has_half_turn());
    let mut clues = Vec::new();

    let lines = [
        (RuleKind::Arrow, LineKind::Arrow),
        (RuleKind::Thermo, LineKind::Thermo),
        (RuleKind::Renban, LineKind::Renban),
        (
            RuleKind::Whisper,
            LineKind::Whisper(shape.side().div_ceil(2) as u8),
        ),
    ];
    for (_, kind) in lines.into_iter().filter(|it| kinds.contains(&it.0)) {
        let mut covered = 0;
        while covered < share(shape.cells() / 2)
            && let Some(rules) = finder.lay(kind, random)
        {
            covered += rules.iter().map(|it| it.cells().len()).sum::<usize>();
            clues.push(rules);
        }
    }

    let mut taken = finder.segments;
    let marks = [
        (RuleKind::Xv, [Mark::X, Mark::V]),
        (RuleKind::Kropki, [Mark::Difference(1), Mark::Ratio(2)]),
    ];
    for (_, mut marks) in marks.into_iter().filter(|it| kinds.contains(&it.0)) {
        let mut edges = shape.edges();
        edges.retain(|edge| !taken.contains(edge));
        random.shuffle(&mut edges);
        let marked = edges.into_iter().filter_map(|edge| {
            // 1 and 2 take a dot of either colour.
            marks.reverse();
            let [one, other] = edge.map(|cell| solution[cell].into());
            Some((marks.into_iter().find(|it| it.relates(one, other))?, edge))
        });
        for (mark, edge) in marked.take(share(2 * shape.cells() / 5)) {
            taken.push(edge);
            clues.push(vec![Rule::Edge(mark, edge)]);
        }
    }

    if kinds.contains(&RuleKind::Sandwich) {
        let mut all = sandwiches(shape, solution);
        random.shuffle(&mut all);
        all.truncate(share(all.len()));
        clues.extend(all.into_iter().map(|rule| vec![rule]));
    }
    clues
}

/// The sum for each row and each column.
fn sandwiches(shape: Shape, solution: &[u8]) -> Vec<Rule> {
    let sandwich = |house| {
        let cells = Vec::from_iter(shape.cells_of(house));
        let digits = Vec::from_iter(cells.iter().map(|&it| u32::from(solution[it])));
        let mut pieces = digits.split(|&it| it == 1 || it == shape.side() as u32);
        Rule::Outside {
            kind: Outside::Sandwich,
            value: pieces.nth(1).unwrap_or_default().iter().sum(),
            cells,
        }
    };
    (shape.houses().take(2 * shape.side()).map(sandwich)).collect()
}
