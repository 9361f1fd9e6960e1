//! The techniques. Each file finds the uses of one on a board, and puts a use into words.

mod chain;
mod fish;
pub(crate) mod hidden_single;
mod hidden_subset;
mod locked_candidates;
pub(crate) mod locked_set;
pub(crate) mod naked_single;
mod naked_subset;
mod simple_colouring;
#[cfg(test)]
mod tests;
mod wing;
mod x_chain;
mod xy_chain;
mod xy_wing;
mod xyz_wing;

use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;
use crate::{Board, Candidate, Deduction, Grade, bits};

crate::named_enum! {
    /// A way to make progress without guessing. Techniques are ordered from the easiest.
    #[non_exhaustive]
    pub enum Technique {
        /// A digit has one place left in a house.
        HiddenSingle = "hidden single",
        /// A cell has one candidate left.
        NakedSingle = "naked single",
        /// What one rule of a variant forbids, by the digits that are placed.
        Rule = "rule",
        /// The sets of digits that a cage may hold, by the digits that are placed.
        CageSets = "cage sets",
        /// A house less its cages leaves one cell, inside it or outside.
        InnieOrOutie = "innie or outie",
        /// What one rule of a variant forbids, by the candidates of its cells.
        RuleWithCandidates = "rule with candidates",
        /// The sets of digits that a cage may hold, by the candidates of its cells.
        CageWithCandidates = "cage with candidates",
        /// A digit's places in one house all lie in another: pointing and claiming.
        LockedCandidates = "locked candidates",
        /// Two cells of a house have two candidates between them.
        NakedPair = "naked pair",
        /// Two digits have two places in a house between them.
        HiddenPair = "hidden pair",
        /// A cage, line or other clue must hold a digit, so a cell that sees all its places does not.
        RequiredDigit = "required digit",
        /// A house less its cages leaves up to three cells, or several houses leave one.
        InniesAndOuties = "innies and outies",
        /// Three cells of a house have three candidates between them.
        NakedTriple = "naked triple",
        /// Three digits have three places in a house between them.
        HiddenTriple = "hidden triple",
        /// A digit's places in two rows lie in two columns, or the other way round.
        XWing = "X-wing",
        /// A cell XY sees the cells XZ and YZ.
        XyWing = "XY-wing",
        /// A cell XYZ sees the cells XZ and YZ.
        XyzWing = "XYZ-wing",
        /// An X-wing of three lines.
        Swordfish = "swordfish",
        /// Four cells of a house have four candidates between them.
        NakedQuad = "naked quad",
        /// Four digits have four places in a house between them.
        HiddenQuad = "hidden quad",
        /// An X-wing of four lines.
        Jellyfish = "jellyfish",
        /// A digit's places in a house all lie on one clue, which must then hold it there.
        ConfinedDigit = "confined digit",
        /// Houses less their cages leave more cells, or the difference of some inside and some outside.
        LargeInniesAndOuties = "large innies and outies",
        /// Where some lines and as many regions do not overlap, they hold the same digits.
        Leftovers = "law of leftovers",
        /// Two colours alternate over the houses where a digit has two places.
        SimpleColouring = "simple colouring",
        /// A chain of any length over the houses where a digit has two places.
        XChain = "X-chain",
        /// A chain of any length over cells with two candidates.
        XyChain = "XY-chain",
    }
}

use Technique::*;

impl Technique {
    /// Those that need no rule of a variant.
    pub(crate) const CLASSIC: [Technique; 17] = [
        HiddenSingle,
        NakedSingle,
        LockedCandidates,
        NakedPair,
        HiddenPair,
        NakedTriple,
        HiddenTriple,
        XWing,
        XyWing,
        XyzWing,
        Swordfish,
        NakedQuad,
        HiddenQuad,
        Jellyfish,
        SimpleColouring,
        XChain,
        XyChain,
    ];

    /// The number under which a classic board records what this has yet to search.
    #[inline]
    pub(crate) fn search_number(self) -> usize {
        const NUMBERS: [u8; Technique::ALL.len()] = {
            let (mut numbers, mut number) = ([0; Technique::ALL.len()], 0);
            while number < Technique::CLASSIC.len() {
                numbers[Technique::CLASSIC[number] as usize] = number as u8;
                number += 1;
            }
            numbers
        };
        NUMBERS[self as usize].into()
    }

    /// The tier that it belongs to.
    pub fn grade(self) -> Grade {
        match self {
            HiddenSingle | NakedSingle | Rule | CageSets | InnieOrOutie => Grade::Easy,
            RuleWithCandidates | CageWithCandidates | RequiredDigit | InniesAndOuties => {
                Grade::Medium
            }
            ConfinedDigit | LargeInniesAndOuties | Leftovers => Grade::Hard,
            LockedCandidates | NakedPair | HiddenPair => Grade::Medium,
            NakedTriple | HiddenTriple | NakedQuad | HiddenQuad => Grade::Hard,
            XWing | Swordfish | Jellyfish | XyWing | XyzWing => Grade::Hard,
            SimpleColouring | XChain | XyChain => Grade::Expert,
        }
    }

    /// Its uses on a board. It may leave out those whose moves an easier technique makes.
    pub(crate) fn find(self, board: &Board) -> Vec<Deduction> {
        let mut found = Findings::new(board, self);
        self.search(board, &mut found);
        found.deductions
    }

    /// The first of its uses with the fewest cells.
    pub(crate) fn find_simplest(self, board: &impl AnyBoard) -> Option<Deduction> {
        let mut found = Findings::new(board, self);
        found.wants_simplest = true;
        self.search(board, &mut found);
        (found.deductions.into_iter()).min_by_key(|deduction| deduction.cells().len())
    }

    /// No use has fewer cells than this.
    pub(crate) fn fewest_cells(self) -> usize {
        match self {
            HiddenSingle | NakedSingle => 1,
            LockedCandidates | NakedPair | HiddenPair => 2,
            _ => 3,
        }
    }

    /// Like `find`. If there is no use, the next search skips what has not changed.
    pub(crate) fn find_anew(self, board: &mut Board) -> Vec<Deduction> {
        let deductions = self.find(board);
        if deductions.is_empty() {
            board.finish(self.search_number());
        }
        deductions
    }

    /// Makes the move of every use that one pass finds, and says whether there was any.
    pub(crate) fn apply_all(self, board: &mut Board) -> bool {
        match self {
            HiddenSingle => hidden_single::apply_all(board),
            NakedSingle => naked_single::apply_all(board),
            _ => {
                let mut found = Findings::new(board, self);
                found.removals = Some(Vec::new());
                self.narrow(board);
                self.search(board, &mut found);
                board.finish(self.search_number());
                let removals = found.removals.unwrap_or_default();
                for &Candidate { cell, digit } in &removals {
                    board.restrict(cell, !bits::only(digit));
                }
                !removals.is_empty()
            }
        }
    }

    /// Spares the next searches the digits that are quickly ruled out.
    #[inline]
    pub(crate) fn narrow(self, board: &mut Board) {
        // Whatever a colouring removes, so does an X-chain.
        if self == SimpleColouring {
            let digits = x_chain::promising_digits(board, board.unsearched(XChain.search_number()));
            board.finish_but(SimpleColouring.search_number(), digits);
            board.finish_but(XChain.search_number(), digits);
        }
    }

    pub(crate) fn search(self, board: &impl AnyBoard, found: &mut Findings) {
        let unsearched = |it: &Board| it.unsearched(self.search_number());
        let scope = (board.classic()).map_or(Scope::all(board.shape()), unsearched);
        match self {
            HiddenSingle => hidden_single::find(board, found),
            NakedSingle => naked_single::find(board, found),
            LockedCandidates => locked_candidates::find(board, scope, found),
            NakedPair => naked_subset::find::<2>(board, scope, found),
            NakedTriple => naked_subset::find::<3>(board, scope, found),
            NakedQuad => naked_subset::find::<4>(board, scope, found),
            HiddenPair => hidden_subset::find::<2>(board, scope, found),
            HiddenTriple => hidden_subset::find::<3>(board, scope, found),
            HiddenQuad => hidden_subset::find::<4>(board, scope, found),
            XWing => fish::find::<2>(board, scope, found),
            Swordfish => fish::find::<3>(board, scope, found),
            Jellyfish => fish::find::<4>(board, scope, found),
            XyWing => xy_wing::find(board, found),
            XyzWing => xyz_wing::find(board, found),
            SimpleColouring => simple_colouring::find(board, scope, found),
            XChain => x_chain::find(board, scope, found),
            XyChain => xy_chain::find(board, found),
            // These rest on clues, which a variant's board searches itself.
            Rule | CageSets | InnieOrOutie | RuleWithCandidates | CageWithCandidates
            | RequiredDigit | InniesAndOuties | ConfinedDigit | LargeInniesAndOuties
            | Leftovers => {}
        }
    }

    pub(crate) fn explain(self, pattern: &Pattern, words: &Words<'_>) -> String {
        let explain = match self {
            HiddenSingle => hidden_single::explain,
            NakedSingle => naked_single::explain,
            LockedCandidates => locked_candidates::explain,
            NakedPair | NakedTriple | NakedQuad => naked_subset::explain,
            HiddenPair | HiddenTriple | HiddenQuad => hidden_subset::explain,
            XWing | Swordfish | Jellyfish => fish::explain,
            XyWing => xy_wing::explain,
            XyzWing => xyz_wing::explain,
            SimpleColouring => simple_colouring::explain,
            XChain => x_chain::explain,
            XyChain => xy_chain::explain,
            Rule | CageSets | InnieOrOutie | RuleWithCandidates | CageWithCandidates
            | RequiredDigit | InniesAndOuties | ConfinedDigit | LargeInniesAndOuties
            | Leftovers => {
                unreachable!("a clue has no pattern")
            }
        };
        explain(pattern, words)
    }
}
