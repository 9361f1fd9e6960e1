//! The five grades.

crate::named_enum! {
    /// The lowest tier of techniques that solves a puzzle. Each tier includes those before it.
    #[non_exhaustive]
    pub enum Grade {
        /// Hidden and naked singles.
        Easy = "easy",
        /// Locked candidates, and naked and hidden pairs.
        Medium = "medium",
        /// Triples, quads, X-wing, swordfish, jellyfish, XY-wing and XYZ-wing.
        Hard = "hard",
        /// Simple colouring, X-chains and XY-chains.
        Expert = "expert",
        /// These techniques do not solve it.
        Extreme = "extreme",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip_and_the_error_lists_them() {
        let message = "tricky".parse::<Grade>().unwrap_err().to_string();
        for &grade in Grade::ALL {
            assert_eq!(grade.to_string().to_uppercase().parse(), Ok(grade));
            assert!(message.contains(grade.name()));
        }
    }
}
