//! Cell and region forcing chains: each candidate of a cell, or each place of a digit in a house,
//! leads by a single chain to the same conclusion.
//!
//! They are sought only in a grid with no forcing chain, so two cases alone prove nothing.

use super::branch::{Branch, Linking};
use super::claim::Claims;
use super::reach::{Links, Reach, Set};
use super::{Claim, Fact, Form, Level, Wanted};
use crate::bitboard::{Bitboard, HOUSES, HOUSES_OF, cells, has_several, only};
use crate::bits;

/// Visits the regions in which this is the digit's first place, and which have at least one more.
#[inline]
pub fn for_each_region<E>(
    grid: &Bitboard,
    cell: usize,
    digit: u8,
    mut visit: impl FnMut(Form) -> Result<(), E>,
) -> Result<(), E> {
    HOUSES_OF[cell].into_iter().try_for_each(|house| {
        let places = grid.with(digit) & HOUSES[usize::from(house)];
        match (places & (only(cell) - 1) == 0) & has_several(places) {
            true => visit(Form::Region { house, digit }),
            false => Ok(()),
        }
    })
}

/// The claims, best first. `branch` is working memory.
pub fn find<const WORDS: usize>(
    reach: &mut Reach<WORDS>,
    grid: &Bitboard,
    wanted: Wanted,
    branch: &mut Branch,
) -> Vec<Claim> {
    reach.start(Links::Any, true);
    while reach.deepen() {}
    let mut claims = Claims::new(Level::Multiple, wanted);
    // The reference starts only from these cells, and so misses a region whose first place has two.
    for cell in cells(grid.cells_with_at_least()[2]) {
        for digit in bits::digits(grid.at(cell)) {
            let Ok(()) = for_each_region(grid, cell, digit, |region| {
                conclude(reach, grid, region, &mut claims);
                Ok::<(), std::convert::Infallible>(())
            });
        }
        conclude(reach, grid, Form::Cell(cell as u8), &mut claims);
    }
    let mut claims = claims.into_sorted();
    if let (Wanted::Best, [best]) = (wanted, &mut claims[..]) {
        // Among equals, the reference takes the one that its first chain comes to first.
        let cases = cases(reach, grid, best.form);
        branch.start(grid, reach.fact(cases[0]));
        branch.spread(&mut grid.clone(), Linking::STATIC, u32::MAX);
        let equals =
            (branch.facts()).filter(|&it| complexity(reach, &cases, it) == Some(best.complexity));
        best.conclusion = equals.min_by_key(|it| !it.is_on).unwrap_or(best.conclusion);
    }
    claims
}

fn cases<const WORDS: usize>(reach: &Reach<WORDS>, grid: &Bitboard, form: Form) -> Vec<usize> {
    form.cases(grid)
        .map(|it| reach.number(it.cell(), it.digit))
        .collect()
}

#[inline]
fn conclude<const WORDS: usize>(
    reach: &Reach<WORDS>,
    grid: &Bitboard,
    form: Form,
    claims: &mut Claims,
) {
    let rows = form
        .cases(grid)
        .map(|it| reach.row(reach.number(it.cell(), it.digit)));
    let Some(off) = rows
        .reduce(|common, row| common & row)
        .filter(|it| !it.is_empty())
    else {
        return;
    };
    let cases = cases(reach, grid, form);
    // A candidate that is on in every case makes all its weak links off in every case.
    let on = (off & reach.linked())
        .iter()
        .fold(Set::EMPTY, |on, it| on | reach.strong_of(it));
    let on = on
        .iter()
        .filter(|&it| reach.weak_of(it).without(off).is_empty());
    let on = on.map(|it| reach.fact(it));
    on.chain(off.iter().map(|it| reach.fact(it).opposite()))
        .for_each(|fact| {
            if let Some(complexity) = complexity(reach, &cases, fact) {
                claims.offer(fact, form, complexity);
            }
        });
}

/// The facts in the shortest chains from each case to a conclusion, if every case has one.
#[inline]
fn complexity<const WORDS: usize>(
    reach: &Reach<WORDS>,
    cases: &[usize],
    conclusion: Fact,
) -> Option<u32> {
    let end = reach.number(conclusion.cell(), conclusion.digit);
    let size = |&case: &usize| match conclusion.is_on {
        true if case == end => Some(1),
        true => Some(reach.distance(case, reach.strong_of(end))? + 2),
        false => Some(2 * reach.levels(case).position(|row| row.contains(end))? as u32 + 2),
    };
    cases.iter().map(size).sum()
}
