//! Logic under the rules of a variant.
//!
//! The classic techniques run unchanged over a variant's houses and peers (`layout`). All else that
//! a rule says becomes *clues*, each a few cells with a constraint and a sentence (`rules`). A step
//! reads one clue, and keeps the candidates that some way of filling that clue alone has
//! (`constraint`). Its words (`explain`) give the sentence, and just those facts of the board that it
//! needs (`argument`). Innies, outies and leftovers are clues that whole houses imply (`areas`).

mod areas;
mod argument;
mod board;
mod breach;
mod cell_set;
mod clue;
mod constraint;
mod explain;
mod layout;
mod mistake;
mod phrase;
mod rules;
mod search;
mod step;

pub use board::VariantBoard;
pub use breach::{Breach, breaches};
pub use step::VariantStep;
