//! Any bytes, under any flags, must be read without a panic, and alike by records and by blocks.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use sudoku_formats::{Block, ReadOptions, Reader, Record, fpuzzles_link};

fuzz_target!(|bytes: &[u8]| {
    let options = options(bytes.last().copied().unwrap_or_default());
    let reader = || Reader::new(Cursor::new(bytes.to_vec()), "fuzz", &options);
    let records: Vec<Record> = reader().map_while(Result::ok).collect();

    let (mut reader, mut block, mut records) = (reader(), Block::default(), records.iter());
    while reader.fill(&mut block, 3).is_ok() && !block.is_empty() {
        for entry in block.entries() {
            let record = records.next().expect("no more entries than records");
            assert_eq!(entry.place(), record.place);
            assert_eq!(entry.content, record.problem());
            assert_eq!(
                entry.solution,
                record.solution.as_ref().map(|grid| grid.cells())
            );
            for (column, field) in record.fields.iter().enumerate() {
                assert_eq!(entry.field(column), field);
            }
            if record.problem().is_ok_and(|it| it.rules().is_some()) {
                let text = Cursor::new(record.text());
                let mut again = Reader::new(text, "again", &ReadOptions::default());
                // A rule with no item of its own is written as several.
                if let Err(bad) = again.next().unwrap().unwrap().content {
                    assert!(bad.cause.contains("limit"), "{}", bad.cause);
                }
                let _ = fpuzzles_link(record.problem().unwrap(), None);
            }
            if let Err(fault) = record.givens() {
                assert!(!fault.to_string().contains('\n'), "a note is one line");
            }
        }
    }
    assert_eq!(records.next(), None);
});

/// The last byte chooses the flags. A newline chooses none.
fn options(choice: u8) -> ReadOptions {
    let mut options = ReadOptions::default();
    match choice {
        b'2'..=b'5' => options.shape = format!("{0}x{0}", choice - b'0').parse().ok(),
        b'6' => options.shape = "3x2".parse().ok(),
        b'0' => options.symbols = "0-F".parse().ok(),
        b'A' => options.symbols = "A-Y".parse().ok(),
        b'c' => options.column = Some("2".to_owned()),
        b'n' => options.column = Some("puzzle".to_owned()),
        b's' => options.strict = true,
        b'd' => options.ignore_drawings = true,
        b'k' => options.keep_fields = true,
        b'p' => (options.strict, options.keep_fields) = (true, true),
        b'R'..=b'W' => {
            let names = ["lines", "grid", "csv", "json", "array", "xml"];
            options.format = names[usize::from(choice - b'R')].parse().ok();
        }
        _ => {}
    }
    options
}
