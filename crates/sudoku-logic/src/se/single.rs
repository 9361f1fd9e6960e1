//! The last cell of a house, and hidden singles.

use sudoku_core::House;

use super::found::Found;
use super::shared::KINDS;
use super::{Score, Technique};
use crate::any_board::AnyBoard;
use crate::techniques::hidden_single::{first_in, lowest_in};
use crate::words::Words;
use crate::{Board, Candidate};

/// Most steps are singles, so a rating takes this, which allocates nothing, in place of a [`Found`].
#[derive(Clone, Copy)]
pub struct Single {
    pub technique: Technique,
    pub score: Score,
    pub placement: Candidate,
    house: House,
}

pub fn first(board: &Board) -> Option<Single> {
    let single = |technique, tenths, (placement, house)| Single {
        technique,
        score: Score(tenths),
        placement,
        house,
    };
    let is_last = |&house: &House| board.blanks_in(house) == 1 && board.lone_digits(house) != 0;
    if let Some(house) = KINDS.iter().find_map(|kind| (0..9).map(kind).find(is_last)) {
        let placement = lowest_in(board, house);
        return Some(single(Technique::LastCell, 10, (placement, house)));
    }
    let hidden = |kind: fn(usize) -> House, tenths| {
        first_in(board, kind).map(|found| single(Technique::HiddenSingle, tenths, found))
    };
    (hidden(House::Box, 12))
        .or_else(|| hidden(House::Column, 15))
        .or_else(|| hidden(House::Row, 15))
}

pub fn find(board: &Board) -> Option<Found> {
    let single = first(board)?;
    let (Candidate { cell, digit }, house) = (single.placement, single.house);
    let reason = move |words: &Words<'_>| {
        let (cell, digit) = (words.cell(cell), words.digit(digit));
        match single.technique {
            Technique::LastCell => {
                format!("{cell} is the last blank cell of {house}, which lacks {digit}.")
            }
            _ => format!("{cell} is the only place left for {digit} in {house}."),
        }
    };
    let found = Found::pattern((single.technique, single.score), house, [cell], reason);
    Some(found.placing([single.placement]))
}
