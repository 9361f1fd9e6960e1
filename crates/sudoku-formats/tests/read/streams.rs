use std::io::{self, BufRead, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Gives one byte for each read.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut space[..1])
    }
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let table = format!("name,puzzle\n🙂,{PUZZLE}\nb,{SPARSE}\nc,1\n");
    for text in [
        format!("{PUZZLE}\n{SPARSE}\n12\n{}", grid(PUZZLE, " ")),
        table,
    ] {
        let marked = format!("\u{feff}{text}");
        let (first, second) = text.as_bytes().split_at(100);
        for bytes in [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            gzip(&utf16(&marked, u16::to_le_bytes)),
            [gzip(first), gzip(second)].concat(),
        ] {
            assert_eq!(records(&bytes), records(&text));
            let trickled = Reader::new(Trickle(Cursor::new(bytes)), "in", &ReadOptions::default());
            assert_blocks_hold(trickled, &records(&text));
        }
    }
}

#[test]
fn a_record_past_the_limit_is_refused_before_it_ends() {
    for (start, filler) in [
        ("", b'1'),
        ("[[", b' '),
        ("{\"puzzle\": \"", b'1'),
        ("<game data=\"", b'0'),
        ("id,puzzle\n1,\"", b'\n'),
    ] {
        let endless = Cursor::new(start).chain(io::repeat(filler));
        let mut block = Block::default();
        Reader::new(endless, "in", &ReadOptions::default())
            .fill(&mut block, 100)
            .unwrap();
        let entries: Vec<_> = block.entries().map(|entry| entry.content).collect();
        assert!(
            matches!(entries[..], [Err(bad)] if bad.cause.contains("1 MB")),
            "{start}"
        );
    }
}

#[test]
fn the_record_after_a_long_one_is_read_also_inside_gzip() {
    let text = format!(
        "{PUZZLE}\n{}\n{PUZZLE}{}\n",
        "1".repeat(3_000_000),
        " ".repeat(100_000)
    );
    assert_reads(
        gzip(text.as_bytes()),
        &[PUZZLE, "2: the record is longer than the limit", PUZZLE],
    );
}

#[test]
fn damaged_gzip_is_an_error_after_the_records_before_it() {
    let whole = gzip(format!("{PUZZLE}\n").repeat(3).as_bytes());
    let cut = Cursor::new(whole[..whole.len() - 4].to_vec());
    let results: Vec<_> = Reader::new(cut, "in.gz", &ReadOptions::default()).collect();
    assert_eq!(
        results.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, true, true, false]
    );
    let message = results[3].as_ref().unwrap_err().to_string();
    assert!(
        message.starts_with("cannot read in.gz: its gzip data is damaged"),
        "{message}"
    );
}

#[test]
fn a_file_that_is_no_text_is_named() {
    let mut tar = [b"a.txt", &[0; 507][..], PUZZLE.as_bytes()].concat();
    tar[257..265].copy_from_slice(b"ustar\x0000");
    for (bytes, name) in [
        (&b"PK\x03\x04..."[..], "save it as CSV"),
        (b"PAR1\x15\x04\x15\x80\x01", "Parquet"),
        (b"BZh11AY&SY\x91\x00\x00", "bzip2"),
        (b"SQLite format 3\0\x10\0", "SQLite"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (b"%PDF-1.4\n1 0 obj", ".pdf"),
        (b"{\\rtf1\\ansi 53..7....}", ".rtf"),
        (b"\xff\xfe\0\x005\0\0\0", "UTF-32"),
        (b"5\x003\x00.\x00.\x00", "UTF-16 with no byte-order mark"),
        (b"\x005\x003\x00.\x00.", "UTF-16 with no byte-order mark"),
        (b"\x01\x02\x03\x04\x05", "no text"),
        (&[0; 1000], "no text"),
        (&tar, ".tar"),
        (&gzip(&tar), ".tar"),
    ] {
        assert!(error(bytes).contains(name), "{}", error(bytes));
    }
    assert_reads(format!("BMW,MZ\n1,{PUZZLE}\n"), &[PUZZLE]);
}

#[test]
fn a_live_source_gives_each_record_once_it_is_whole() {
    let (source, mut typed) = io::pipe().unwrap();
    let mut reader = Reader::live(source, "in", &ReadOptions::default());
    let mut block = Block::default();
    for (text, expected) in [
        (format!("{PUZZLE}\n"), PUZZLE),
        (grid(SPARSE, " "), SPARSE),
        (grid(SPARSE, ",").replace('.', ""), SPARSE),
        (format!("{SMALL}\n"), SMALL),
        (format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"), PUZZLE),
    ] {
        for line in text.split_inclusive('\n') {
            assert!(!reader.has_more());
            typed.write_all(line.as_bytes()).unwrap();
        }
        reader.fill(&mut block, 100).unwrap();
        assert_eq!(
            block
                .puzzles()
                .iter()
                .map(|puzzle| puzzle.to_string())
                .collect::<Vec<_>>(),
            [expected]
        );
    }
    drop(typed);
    assert!(reader.next().is_none());
}

/// Gives a line for each read, and is silent for a moment before it.
struct Slow(Cursor<String>);

impl Read for Slow {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        std::thread::sleep(std::time::Duration::from_millis(2));
        let line = self
            .0
            .fill_buf()?
            .split_inclusive(|&byte| byte == b'\n')
            .next();
        let length = line.unwrap_or_default().read(space)?;
        self.0.consume(length);
        Ok(length)
    }
}

#[test]
fn pauses_between_lines_change_nothing() {
    let upside_down: String = SPARSE.chars().rev().collect();
    let parts = [
        grid(PUZZLE, ""),
        format!("1 2 3 4 5 6 7 8 9\n{}", grid(PUZZLE, " ")),
        grid(&upside_down, ",").replace('.', ""),
        grid(&upside_down, "").replace('.', "-"),
        grid(&large(16).to_string(), ""),
        grid(PUZZLE, "").replacen("53", "5", 1),
        grid(PUZZLE, "").replace('\n', "\n\n"),
        grid(PUZZLE, "")[10..].to_owned(),
        grid(SPARSE, ""),
        grid(&large(6).to_string(), ""),
        format!("{SMALL}\n{PUZZLE}\n"),
    ];
    let text = parts.join("\n");

    let slow = Reader::live(
        Slow(Cursor::new(text.clone())),
        "in",
        &ReadOptions::default(),
    );
    assert_eq!(records(&text).len(), 12);
    assert_blocks_hold(slow, &records(&text));
}

#[test]
fn a_count_that_is_not_reached_and_skipped_text_are_warnings() {
    let warning = |text: String| {
        let mut reader = Reader::new(Cursor::new(text), "in", &ReadOptions::default());
        assert_eq!(reader.by_ref().count(), 1);
        reader.warning()
    };
    assert_eq!(warning(format!("1\n{PUZZLE}\n\nLevel: 2\n")), None);
    assert_eq!(
        warning(format!("3\n{PUZZLE}\n")).unwrap(),
        "in starts with a count of 3 puzzles, but holds 1"
    );
    assert!(
        warning(format!("{PUZZLE}\n\noops\n"))
            .unwrap()
            .starts_with("in:3: text")
    );
}

#[test]
fn a_block_is_plain_by_what_it_holds_and_not_by_how_it_was_read() {
    let is_plain = |last: &str| {
        let text = format!("{PUZZLE}\n{PUZZLE}\n{last}\n");
        let mut reader = Reader::new(Cursor::new(text), "in", &ReadOptions::default());
        let mut block = Block::default();
        reader.fill(&mut block, 100).unwrap();
        assert_eq!(block.len(), 3);
        block.is_plain()
    };
    assert!(is_plain(PUZZLE) && is_plain(&grid(PUZZLE, " ")));
    let with_solution = format!("{PUZZLE},{}", "123456789".repeat(9));
    for other in [&with_solution, &"123456789".repeat(81), &PUZZLE[1..]] {
        assert!(!is_plain(other), "{other}");
    }
}
