//! The names of the techniques.

use std::fmt;

macro_rules! techniques {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// A technique of the Sudoku Explainer ladder.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $meaning] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

            /// The name used in output.
            pub fn name(self) -> &'static str {
                match self {
                    $(Technique::$variant => $name,)*
                }
            }
        }
    };
}

techniques! {
    LastCell "last cell" "1.0: a house has one blank cell.",
    HiddenSingle "hidden single" "1.2 in a box, 1.5 in a line: a digit has one place in a house.",
    DirectPointing "direct pointing" "1.7: pointing that leaves a hidden single.",
    DirectClaiming "direct claiming" "1.9: claiming that leaves a hidden single.",
    DirectHiddenPair "direct hidden pair" "2.0: a hidden pair that leaves a hidden single.",
    NakedSingle "naked single" "2.3: a cell has one candidate.",
    DirectHiddenTriple "direct hidden triple" "2.5: a hidden triple that leaves a hidden single.",
    Pointing "pointing" "2.6: a digit's places in a box lie in one line.",
    Claiming "claiming" "2.8: a digit's places in a line lie in one box.",
    NakedPair "naked pair" "3.0: two cells of a house have two candidates between them.",
    XWing "X-wing" "3.2: a digit's places in two lines lie in two crossing lines.",
    HiddenPair "hidden pair" "3.4: two digits have two places in a house between them.",
    NakedTriple "naked triple" "3.6: three cells of a house have three candidates between them.",
    Swordfish "swordfish" "3.8: an X-wing of three lines.",
    HiddenTriple "hidden triple" "4.0: three digits have three places in a house between them.",
    XyWing "XY-wing" "4.2: a cell XY sees the cells XZ and YZ.",
    XyzWing "XYZ-wing" "4.4: a cell XYZ sees the cells XZ and YZ.",
    UniqueRectangle "unique rectangle" "4.5 to 4.8: four cells must not be left with the same two digits.",
    UniqueLoop "unique loop" "4.6 to 5.3: a unique rectangle of six cells or more.",
    NakedQuad "naked quad" "5.0: four cells of a house have four candidates between them.",
    Jellyfish "jellyfish" "5.2: an X-wing of four lines.",
    HiddenQuad "hidden quad" "5.4: four digits have four places in a house between them.",
    Bug "bivalue universal grave" "5.6 to 6.2: the grid must not be left with everything in twos.",
    AlignedPair "aligned pair exclusion" "6.2: a candidate fits no choice of digits for two cells.",
    XCycle "X-cycle" "From 6.5: a closed chain on one digit.",
    YCycle "Y-cycle" "From 6.5: a closed chain over cells with two candidates.",
    XChain "forcing X-chain" "From 6.6: a chain on one digit that refutes its own start.",
    Cycle "bidirectional cycle" "From 7.0: a closed chain with links of any kind.",
    ForcingChain "forcing chain" "From 7.0: a chain with links of any kind that refutes its own start.",
    AlignedTriple "aligned triple exclusion" "7.5: a candidate fits no choice of digits for three cells.",
    Nishio "Nishio" "From 7.5: an assumption that leaves one digit no way to fill the grid.",
    CellForcing "cell forcing chains" "From 8.0: each candidate of a cell leads to the same conclusion.",
    RegionForcing "region forcing chains" "From 8.0: each place of a digit in a house leads to the same conclusion.",
    Dynamic "dynamic forcing chains" "From 8.5: chains whose links may rest on what earlier links removed.",
    DynamicPlus "dynamic forcing chains plus" "From 9.0: dynamic chains that also use locked candidates, pairs and X-wings.",
    Nested "nested forcing chains" "From 9.5: dynamic chains that also use other chains.",
}

impl Technique {
    /// Whether it is right only for a puzzle that has exactly one solution.
    pub fn assumes_unique(self) -> bool {
        matches!(
            self,
            Technique::UniqueRectangle | Technique::UniqueLoop | Technique::Bug
        )
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
