//! From lines to records: holds the first lines until their format is known, then reads in it.

use std::mem;

use crate::ReadOptions;
use crate::content::found::Output;
use crate::detect::Detector;
use crate::formats::{FastPath, FormatReader};
use crate::source::Piece;

pub struct Parser {
    pub output: Output,
    detector: Detector,
    /// Absent until the detector has chosen it.
    format: Option<Box<dyn FormatReader>>,
}

impl Parser {
    pub fn new(name: &str, options: &ReadOptions) -> Parser {
        Parser {
            output: Output::new(name, options),
            detector: Detector::default(),
            format: None,
        }
    }

    /// Reads a piece. An error is the cause for which the whole input cannot be read.
    pub fn read(&mut self, piece: Piece<'_>) -> Result<(), String> {
        match &mut self.format {
            Some(format) => format.read(piece, &mut self.output),
            None => {
                self.detector.hold(piece);
                self.detect(!piece.ends_line)?;
            }
        }
        Ok(())
    }

    fn detect(&mut self, is_last_chance: bool) -> Result<(), String> {
        self.format = self.detector.detect(is_last_chance, &mut self.output)?;
        if let Some(format) = &mut self.format {
            for piece in mem::take(&mut self.detector).lines_to_read() {
                format.read(piece, &mut self.output);
            }
        }
        Ok(())
    }

    /// How the next line can be read without the parser, if it is a plain 9x9.
    pub fn fast_path(&self) -> Option<FastPath> {
        // Kept fields get their names from the first record that the parser reads.
        let is_classic = self.output.expect.allows_classic() && self.output.count > 0;
        let fast_path = self.format.as_ref()?.fast_path();
        fast_path.filter(|_| is_classic && self.output.records.is_empty())
    }

    /// The source is silent for now: emits what looks finished.
    pub fn pause(&mut self) {
        if let Some(format) = &mut self.format {
            format.pause(&mut self.output);
        }
    }

    /// The source has ended: emits everything.
    pub fn finish(&mut self) -> Result<(), String> {
        if self.format.is_none() {
            self.detect(true)?;
        }
        let format = self.format.as_mut();
        format.map_or(Ok(()), |format| format.finish(&mut self.output))
    }
}
