//! The harness as a whole, on a fake clock that only fake solvers move.

mod audits;
mod compare;
mod copies;
mod fakes;
mod publishing;
mod runs;
mod saved;
mod schedule;
mod variants;
mod verification;
