//! The rules that can be generated.

use sudoku_core::{Groups, Rule};
use sudoku_logic::UnknownName;

sudoku_logic::named_enum! {
    /// A kind of variant that can be generated. Its name is that of [`Rules::names`](sudoku_core::Rules::names).
    #[non_exhaustive]
    pub enum RuleKind {
        /// Cages with sums cover the grid.
        Killer = "killer",
        /// Irregular regions take the place of the boxes.
        Jigsaw = "jigsaw",
        /// No digit repeats on either diagonal.
        Diagonal = "diagonal",
        /// No digit repeats in the windows between the boxes.
        Windoku = "windoku",
        /// Cells a knight's move apart differ.
        AntiKnight = "antiknight",
        /// Cells that touch at a corner differ.
        AntiKing = "antiking",
        /// Adjacent digits never differ by 1.
        NonConsecutive = "nonconsecutive",
        /// Digits rise along thermometers.
        Thermo = "thermo",
        /// The shaft of an arrow adds up to its circle.
        Arrow = "arrow",
        /// White and black dots, of which not all are given.
        Kropki = "kropki",
        /// Xs and Vs, of which not all are given.
        Xv = "xv",
        /// Neighbours on a line differ by at least half the side.
        Whisper = "whisper",
        /// A line holds an unbroken run of digits.
        Renban = "renban",
        /// The sums between the lowest and the highest digit of rows and columns.
        Sandwich = "sandwich",
    }
}

impl RuleKind {
    /// Parses a name, which may also have a hyphen, as in `anti-knight`.
    pub fn named(text: &str) -> Result<RuleKind, UnknownName> {
        let parsed = text.trim().replace('-', "").parse();
        parsed.or_else(|_| text.parse())
    }

    /// Its rules that hold all over the grid.
    pub(super) fn global_rules(self) -> &'static [Rule] {
        match self {
            RuleKind::Diagonal => &[
                Rule::Groups(Groups::RisingDiagonal),
                Rule::Groups(Groups::FallingDiagonal),
            ],
            RuleKind::Windoku => &[Rule::Groups(Groups::Windoku)],
            RuleKind::AntiKnight => &[Rule::Groups(Groups::AntiKnight)],
            RuleKind::AntiKing => &[Rule::Groups(Groups::AntiKing)],
            RuleKind::NonConsecutive => &[Rule::NonConsecutive],
            RuleKind::Killer
            | RuleKind::Jigsaw
            | RuleKind::Thermo
            | RuleKind::Arrow
            | RuleKind::Kropki
            | RuleKind::Xv
            | RuleKind::Whisper
            | RuleKind::Renban
            | RuleKind::Sandwich => &[],
        }
    }

    /// Whether it is a set of clues, which are drawn to fit the solution.
    pub(super) fn is_drawn(self) -> bool {
        self != RuleKind::Jigsaw && self.global_rules().is_empty()
    }
}
