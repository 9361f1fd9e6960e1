//! Dots, and the rules of missing dots, which ISS text can hold only as tables of pairs.
//!
//! They are read back as what they were, so that a puzzle is drawn and exported as its setter made it.

use sudoku_core::{Mark, Negative, Rule, Rules, Shape};

use super::table_of;

/// The same solutions, with such tables as the rules that they stand for.
pub fn restore(list: &mut Vec<Rule>, shape: Shape) {
    let has_pairs = list.iter().any(|it| matches!(it, Rule::Pairs { .. }));
    // A further dot would lift `StrictKropki` from its edge.
    if !has_pairs || list.contains(&Rule::Negative(Negative::Difference)) {
        return;
    }
    let side = shape.side() as u8;
    let marks = ((2..side).map(Mark::Difference)).chain((3..=side).map(Mark::Ratio));
    for mark in marks {
        let table = table_of(shape, |a, b| mark.relates(a, b));
        for rule in list.iter_mut() {
            if let Some(edge) = edge_with(&table, rule, shape) {
                *rule = Rule::Edge(mark, edge);
            }
        }
    }
    let dots = list.iter().filter(|it| matches!(it, Rule::Edge(..)));
    let Ok(dots) = Rules::new(shape, None, dots.cloned().collect()) else {
        return;
    };
    for negative in [Negative::Difference, Negative::Ratio] {
        let (edges, banned) = dots.unmarked(negative);
        let table = table_of(shape, |a, b| !banned.iter().any(|it| it.relates(a, b)));
        let edge = |rule: &Rule| edge_with(&table, rule, shape);
        let first = list.iter().position(|it| edge(it).is_some());
        if let Some(first) = first.filter(|_| list.iter().filter_map(edge).eq(edges)) {
            list[first] = Rule::Negative(negative);
            list.retain(|it| edge(it).is_none());
        }
    }
}

/// The two adjacent cells that a rule relates by this table, if that is all it does.
fn edge_with(wanted: &[u32], rule: &Rule, shape: Shape) -> Option<[usize; 2]> {
    let Rule::Pairs { cells, table, .. } = rule else {
        return None;
    };
    let edge = <[usize; 2]>::try_from(&cells[..]).ok()?;
    (table == wanted && shape.are_adjacent(edge[0], edge[1])).then_some(edge)
}
