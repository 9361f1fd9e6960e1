//! An analysis as people and scripts read it: text, `summary.csv`, and the words that they share.

pub(crate) mod conclusion;
pub(crate) mod figures;
mod publish;
mod ranking;
mod summary;
pub(crate) mod text_table;

pub use publish::TableFormat;
pub(crate) use summary::summary_csv;
