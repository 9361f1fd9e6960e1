//! `sudoku solvers`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use sudoku_core::{Engine, Shape};

use crate::exit::Status;

/// List the solvers, with their shapes, features and backends on this CPU
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// List only the solvers of grids with these boxes, such as 4x4
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku solvers
  sudoku solvers --box 4x4

Features:
  batch       works on several puzzles at once
  candidates  solves pencil marks
  visit       lists every solution, for `solve --all`
  rules       solves variants
  trace       reports its steps, for `watch`";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let shapes: Vec<Shape> = match args.shape {
        Some(shape) => vec![shape],
        None => (0..=Shape::MAX_SIDE).filter_map(Shape::with_side).collect(),
    };
    let is_listed = |engine: &&Engine| shapes.iter().any(|it| engine.sides().contains(&it.side()));
    let mut rows = vec![["solver", "grids", "backend", "features", "method"].map(str::to_owned)];
    rows.extend(sudoku_engines::all().iter().filter(is_listed).map(describe));
    let mut stdout = io::stdout().lock();
    write_table(&rows, &mut stdout)?;

    let default = |shape: &Shape| sudoku_engines::default_for(*shape).name().to_owned();
    let defaults = shapes
        .chunk_by(|a, b| default(a) == default(b))
        .map(|alike| {
            let sides = alike[0].side()..=alike[alike.len() - 1].side();
            [format!("  {}", grids(sides)), default(&alike[0])]
        });
    writeln!(stdout, "\nThe default solver:")?;
    write_table(&Vec::from_iter(defaults), &mut stdout)?;
    Ok(Status::Success)
}

fn describe(engine: &Engine) -> [String; 5] {
    let features = engine.features().iter().map(ToString::to_string);
    let features = features.reduce(|all, next| format!("{all},{next}"));
    let (backend, method) = match engine.unavailable_reason() {
        Some(reason) => ("-", format!("skipped: {reason}")),
        None => (engine.backend(), engine.summary().to_owned()),
    };
    let (name, features) = (engine.name().to_owned(), features.unwrap_or("-".to_owned()));
    [
        name,
        grids(engine.sides()),
        backend.to_owned(),
        features,
        method,
    ]
}

fn grids(sides: RangeInclusive<usize>) -> String {
    let (smallest, largest) = sides.into_inner();
    if smallest == largest {
        format!("{smallest}x{smallest}")
    } else {
        format!("{smallest}x{smallest} to {largest}x{largest}")
    }
}

fn write_table<const N: usize>(rows: &[[String; N]], out: &mut impl Write) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in rows {
        let cells = (0..N).map(|column| format!("{:1$}", row[column], width(column)));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
