//! The formats that can state the rules of a variant.
//!
//! Each reader fills a [`Draft`](draft::Draft), and refuses by name whatever it does not understand.

mod draft;
pub mod iss;
