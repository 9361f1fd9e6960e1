//! The names of the techniques.

crate::named_enum! {
    /// A technique of the Sudoku Explainer ladder, ordered as they are tried.
    #[non_exhaustive]
    pub enum Technique {
        /// 1.0: a house has one blank cell.
        LastCell = "last cell",
        /// 1.2 in a box, 1.5 in a line: a digit has one place in a house.
        HiddenSingle = "hidden single",
        /// 1.7: pointing that leaves a hidden single.
        DirectPointing = "direct pointing",
        /// 1.9: claiming that leaves a hidden single.
        DirectClaiming = "direct claiming",
        /// 2.0: a hidden pair that leaves a hidden single.
        DirectHiddenPair = "direct hidden pair",
        /// 2.3: a cell has one candidate.
        NakedSingle = "naked single",
        /// 2.5: a hidden triple that leaves a hidden single.
        DirectHiddenTriple = "direct hidden triple",
        /// 2.6: a digit's places in a box lie in one line.
        Pointing = "pointing",
        /// 2.8: a digit's places in a line lie in one box.
        Claiming = "claiming",
        /// 3.0: two cells of a house have two candidates between them.
        NakedPair = "naked pair",
        /// 3.2: a digit's places in two lines lie in two crossing lines.
        XWing = "X-wing",
        /// 3.4: two digits have two places in a house between them.
        HiddenPair = "hidden pair",
        /// 3.6: three cells of a house have three candidates between them.
        NakedTriple = "naked triple",
        /// 3.8: an X-wing of three lines.
        Swordfish = "swordfish",
        /// 4.0: three digits have three places in a house between them.
        HiddenTriple = "hidden triple",
        /// 4.2: a cell XY sees the cells XZ and YZ.
        XyWing = "XY-wing",
        /// 4.4: a cell XYZ sees the cells XZ and YZ.
        XyzWing = "XYZ-wing",
        /// 4.5 to 4.8: four cells must not be left with the same two digits.
        UniqueRectangle = "unique rectangle",
        /// 4.6 to 5.3: a unique rectangle of six cells or more.
        UniqueLoop = "unique loop",
        /// 5.0: four cells of a house have four candidates between them.
        NakedQuad = "naked quad",
        /// 5.2: an X-wing of four lines.
        Jellyfish = "jellyfish",
        /// 5.4: four digits have four places in a house between them.
        HiddenQuad = "hidden quad",
        /// 5.6 to 6.2: the grid must not be left with everything in twos.
        Bug = "bivalue universal grave",
        /// 6.2: a candidate fits no choice of digits for two cells.
        AlignedPair = "aligned pair exclusion",
        /// From 6.5: a closed chain on one digit.
        XCycle = "X-cycle",
        /// From 6.5: a closed chain over cells with two candidates.
        YCycle = "Y-cycle",
        /// From 6.6: a chain on one digit that refutes its own start.
        XChain = "forcing X-chain",
        /// From 7.0: a closed chain with links of any kind.
        Cycle = "bidirectional cycle",
        /// From 7.0: a chain with links of any kind that refutes its own start.
        ForcingChain = "forcing chain",
        /// 7.5: a candidate fits no choice of digits for three cells.
        AlignedTriple = "aligned triple exclusion",
        /// From 7.5: an assumption that leaves one digit no way to fill the grid.
        Nishio = "Nishio",
        /// From 8.0: each candidate of a cell leads to the same conclusion.
        CellForcing = "cell forcing chains",
        /// From 8.0: each place of a digit in a house leads to the same conclusion.
        RegionForcing = "region forcing chains",
        /// From 8.5: chains whose links may rest on what earlier links removed.
        Dynamic = "dynamic forcing chains",
        /// From 9.0: dynamic chains that also use locked candidates, pairs and X-wings.
        DynamicPlus = "dynamic forcing chains plus",
        /// From 9.5: dynamic chains that also use other chains.
        Nested = "nested forcing chains",
    }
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
