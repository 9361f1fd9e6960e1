//! A finished run whose files were cut short, or saved again by a spreadsheet.

use std::fs;

use super::fakes::*;
use crate::Run;

fn finished(fakes: &Fakes) -> Run {
    fakes.run(&[fakes.steady("a;1", 2000), fakes.steady("TRUE", 3000)])
}

#[test]
fn a_finished_run_that_was_cut_short_says_so_whenever_it_is_opened() {
    let fakes = Fakes::new();
    for has_counts in [true, false] {
        let mut run = finished(&fakes);
        run.manifest.rows = run.manifest.rows.filter(|_| has_counts);
        let manifest = serde_json::to_string(&run.manifest).unwrap();
        fs::write(run.folder.join("manifest.json"), manifest).unwrap();
        assert!(Run::open(&run.folder).unwrap().is_complete());
        for name in ["samples.csv", "puzzles.csv"] {
            let whole = fs::read_to_string(run.folder.join(name)).unwrap();
            let middle = whole.len() / 2;
            let line_end = middle + whole[middle..].find('\n').unwrap() + 1;
            for length in [line_end, line_end + 9, 20, 0] {
                fs::write(run.folder.join(name), &whole[..length]).unwrap();
                let cut = Run::open(&run.folder).unwrap();
                assert_says(&cut, &format!("{name} was cut short"));
                cut.write_reports().unwrap();
                assert!(
                    !Run::merge(&[cut], fakes.new_folder())
                        .unwrap()
                        .is_complete()
                );
                assert!(!Run::open(&run.folder).unwrap().is_complete());
            }
            fs::write(run.folder.join(name), whole).unwrap();
        }
    }
}

#[test]
fn rows_that_were_pasted_twice_are_refused() {
    let fakes = Fakes::new();
    let folder = finished(&fakes).folder;
    let text = fs::read_to_string(folder.join("samples.csv")).unwrap();
    let last = text.lines().last().unwrap();
    fs::write(folder.join("samples.csv"), format!("{text}{last}\n")).unwrap();
    assert_says(&Run::open(folder).unwrap_err(), "and the run wrote");
}

/// With a byte-order mark, CRLF, capital truth values, decimal commas and an empty last row.
fn saved_again(text: &str, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for line in text.lines() {
        let line = line.replace("false", "FALSE").replace("true", "TRUE");
        let cells = line.split(',').map(|cell| cell.replace('.', ","));
        writer.write_record(cells).unwrap();
    }
    let blanks = text.lines().next().unwrap().split(',').map(|_| "");
    writer.write_record(blanks).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_run_that_a_spreadsheet_saved_again_is_the_same_run() {
    let fakes = Fakes::new();
    let run = finished(&fakes);
    for name in ["samples.csv", "puzzles.csv"] {
        let text = fs::read_to_string(run.folder.join(name)).unwrap();
        let copies = [b',', b';', b'\t'].map(|separator| saved_again(&text, separator));
        for copy in copies.into_iter().chain([text.trim_end().into()]) {
            fs::write(run.folder.join(name), copy).unwrap();
            assert_eq!(Run::open(&run.folder).unwrap().to_string(), run.to_string());
        }
    }
    fs::write(run.folder.join("samples.csv"), b"\xff\xfes\0\n\0").unwrap();
    assert_says(&Run::open(&run.folder).unwrap_err(), "not UTF-8");
}
