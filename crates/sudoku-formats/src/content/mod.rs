//! What all formats share: the meaning of cells and names, and the records that they yield.

pub mod cells;
pub mod columns;
pub mod doubt;
pub mod expect;
pub mod normal_rules;
pub mod output;
pub mod progress;
pub mod prose;
mod record_parts;
pub mod reply;
pub mod text;
pub mod variants;
