//! The conformance suite, for `variant`.

sudoku_testkit::conformance!(solver_variant::engines());
