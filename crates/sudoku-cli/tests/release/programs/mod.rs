//! One program for each use of the libraries that the docs show.

mod engines;
mod kit;
mod own_repository;
mod solver;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PUZZLE: &str = "1.3..4.22.4..3.1";
const SOLUTION: &str = "1234341221434321";
