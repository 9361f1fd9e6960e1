//! `sudoku generate`.

mod output;
mod pattern;

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use sudoku_kit::{
    Booklet, Generated, GeneratedStream, Generator, Grade, Miss, RuleKind, SeRange, Shape,
    SolutionCount, Symmetry, UnknownName,
};

use self::output::{Extras, PuzzleWriter};
use self::pattern::read_pattern;
use crate::booklet::{self, FormatOrHtml};
use crate::exit::{Status, tell};
use crate::options::{Format, Shard, fresh_seed, parse_shard, parse_threads};
use crate::progress::{ProgressReport, TICK};

const EXAMPLES: &str = "\
Examples:
  sudoku generate --difficulty hard --symmetry rotate180
  sudoku generate --count 1000 --holes 50 --seed 7 --format csv
  sudoku generate --rules killer --difficulty medium
  sudoku generate --rules jigsaw,diagonal --size 6 --count 100
  sudoku generate --box 4x4 --with-solution
  sudoku generate --difficulty easy,medium,hard --count 40 --format html > booklet.html
  sudoku generate --se 7.0-7.5 --count 10 --format csv --no-hints
  sudoku generate --pattern heart.txt --difficulty hard
  sudoku generate --count 20 --hardest
  sudoku generate --count 1000000 --distinct --seed 7 --shard 2/4

Exit status: 0 on success, 1 if a target was missed, 2 if it is known to be impossible.";

/// Make puzzles with one solution, of any shape, classic or variant
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles, in all shards together
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// Rows and columns of a box: 2x3 makes a 6x6 grid, and 4x4 a 16x16 [default: 3x3]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,

    /// The side of the grid, with square or wide boxes, in place of --box; a jigsaw's may be a prime
    #[arg(long, value_name = "N", value_parser = parse_size, conflicts_with = "shape")]
    size: Option<Shape>,

    /// Make variants that need all these rules, as in killer,diagonal: killer, jigsaw, diagonal, windoku, antiknight, antiking, nonconsecutive, thermo, arrow, kropki, xv, whisper, renban, sandwich
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = RuleKind::named,
          conflicts_with_all = ["pattern", "se", "hardest", "distinct"])]
    rules: Vec<RuleKind>,

    /// Exactly this many clues, which in a variant are its givens [default: minimal, so that no clue can go]
    #[arg(long, value_name = "N")]
    clues: Option<usize>,

    /// Exactly this many blank cells
    #[arg(long, value_name = "N", conflicts_with = "clues")]
    holes: Option<usize>,

    /// The symmetry of the pattern of clues and of a killer's cages; lines and regions take its half turn
    #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true,
          value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Put the clues in exactly the cells that this puzzle, or this drawing of x and dots, has filled
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "holes", "symmetry"])]
    pattern: Option<PathBuf>,

    /// Exactly this grade of `sudoku rate`; with several, as easy,hard, a mixed set takes them in turn
    #[arg(long, value_name = "GRADE", ignore_case = true, value_delimiter = ',',
          value_parser = one_of(Grade::ALL, Grade::name))]
    difficulty: Vec<Grade>,

    /// A Sudoku Explainer rating in this range, such as 7.0-7.5, 7.2 or 9.0+ (9x9 only)
    #[arg(long, value_name = "RANGE")]
    se: Option<SeRange>,

    /// Search for the puzzles that cost the `constraint` solver the most guesses
    #[arg(long)]
    hardest: bool,

    /// How many solutions each puzzle has; `several` and `none` are for testing solvers
    #[arg(long, value_name = "HOW MANY", default_value = "one",
          value_parser = one_of(SolutionCount::ALL, SolutionCount::name))]
    solutions: SolutionCount,

    /// Let no two puzzles of this shard be isomorphs (4x4, 6x6 and 9x9)
    #[arg(long)]
    distinct: bool,

    /// The most attempts at each puzzle; --hardest uses them all [default: by the size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    effort: Option<u64>,

    /// The same seed and options give the same puzzles, and other targets unrelated ones [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make only the Ith of N parts; joined in order, the parts are the whole run
    #[arg(long, value_name = "I/N", value_parser = parse_shard, requires = "seed")]
    shard: Option<Shard>,

    /// Threads to work on; the output does not depend on them [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    /// The output format [default: grid on a terminal, line in a pipe and for a variant]
    #[arg(long)]
    format: Option<FormatOrHtml>,

    /// Write the solution after each line or grid (csv and jsonl always have it)
    #[arg(long)]
    with_solution: bool,

    /// Add each puzzle's grade (the tables of a mixed set always have it)
    #[arg(long)]
    with_grade: bool,

    /// Leave the `hints` column out of csv and jsonl
    #[arg(long)]
    no_hints: bool,
}

fn parse_size(text: &str) -> Result<Shape, String> {
    text.parse()
        .ok()
        .and_then(Shape::for_variant)
        .ok_or_else(|| "expected a side from 4 to 25, such as 6, 9 or 16".to_owned())
}

/// Parses the name of one of these values, and lists them in the help.
fn one_of<T: FromStr<Err = UnknownName> + Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|text| text.parse())
}

impl Args {
    fn generator(&self, seed: u64) -> anyhow::Result<Generator> {
        let shape = self.shape.or(self.size);
        let pattern = self
            .pattern
            .as_deref()
            .map(|path| read_pattern(path, shape));
        let is_booklet = self.format == Some(FormatOrHtml::Html);
        Ok(Generator::new(seed)
            .shape(shape.unwrap_or(Shape::CLASSIC))
            .rules(&self.rules)
            .pattern(pattern.transpose()?)
            .with_grade(self.with_grade || is_booklet && self.solutions == SolutionCount::One)
            .clues(self.clues)
            .holes(self.holes)
            .symmetry(self.symmetry)
            .difficulties(&self.difficulty)
            .se(self.se)
            .hardest(self.hardest)
            .solutions(self.solutions)
            .distinct(self.distinct)
            .effort(self.effort)
            .threads(self.threads))
    }

    fn indices(&self) -> Range<u64> {
        let Some(shard) = self.shard else {
            return 0..self.count;
        };
        let end_of = |number: u32| {
            (u128::from(self.count) * u128::from(number) / u128::from(shard.count)) as u64
        };
        end_of(shard.number - 1)..end_of(shard.number)
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let format = match (args.format, args.rules.is_empty()) {
        (format, true) => format.unwrap_or_default(),
        (Some(FormatOrHtml::Format(Format::Grid)), false) => {
            bail!("--format grid cannot hold the rules of a variant: use line, csv, jsonl or html")
        }
        (format, false) => format.unwrap_or(FormatOrHtml::Format(Format::Line)),
    };
    let indices = args.indices();
    if format == FormatOrHtml::Html {
        booklet::check_count(indices.end - indices.start)?;
    }
    let stream = args.generator(seed)?.stream(indices.clone())?;
    tell(format_args!("seed {seed}"));
    let total = indices.end - indices.start;
    let miss = match format {
        FormatOrHtml::Html => write_booklet(stream, total)?,
        FormatOrHtml::Format(format) => {
            let is_table = matches!(format, Format::Csv | Format::Jsonl);
            let extras = Extras {
                solution: args.with_solution,
                se: args.se.is_some(),
                hints: !args.no_hints,
                grade: args.with_grade || is_table && args.difficulty.len() > 1,
            };
            let written = write_text(stream, total, &PuzzleWriter::new(format, extras, seed));
            written.context("cannot write the puzzles")?
        }
    };
    if let Some(miss) = &miss {
        let advice = match miss {
            Miss::Distinct { .. } => "Ask for fewer puzzles.",
            Miss::Variant { .. } => {
                "Drop a rule or a target, or allow more attempts with --effort."
            }
            _ => "Ease the target, or allow more attempts with --effort.",
        };
        tell(format_args!("error: {miss}. {advice}"));
    }
    Ok(Status::success_if(miss.is_none()))
}

/// Writes the puzzles as they come.
fn write_text(
    stream: GeneratedStream,
    total: u64,
    writer: &PuzzleWriter,
) -> io::Result<Option<Miss>> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut text = writer.table.header();
    out.write_all(&text)?;
    receive(stream, total, &mut out, |generated, out| {
        text.clear();
        writer.write(&generated, &mut text);
        out.write_all(&text)
    })
}

/// Writes the puzzles once all have come, from the easiest grade up.
fn write_booklet(stream: GeneratedStream, total: u64) -> anyhow::Result<Option<Miss>> {
    let (mut all, mut pages) = (Vec::new(), Booklet::new());
    let miss = receive(stream, total, &mut io::sink(), |generated, _| {
        all.push(generated);
        Ok(())
    })?;
    all.sort_by_key(|generated| generated.grade);
    (all.iter()).for_each(|it| pages.add(&it.puzzle, it.solution.as_ref(), it.grade));
    if !all.is_empty() {
        booklet::print(&pages)?;
    }
    Ok(miss)
}

fn progress_line(counts: [u64; 2], effort_spent: Option<f64>) -> String {
    let [done, total] = counts.map(indicatif::HumanCount);
    let percent = effort_spent.map(|share| (100.0 * share) as u32);
    let effort = percent.map(|percent| format!("; the next has had {percent}% of its effort"));
    format!("made {done} of {total}{}", effort.unwrap_or_default())
}

/// Hands `take` the puzzles up to the first miss. In each pause it flushes and shows the progress.
fn receive<W: Write>(
    mut stream: GeneratedStream,
    total: u64,
    out: &mut W,
    mut take: impl FnMut(Generated, &mut W) -> io::Result<()>,
) -> io::Result<Option<Miss>> {
    let (mut progress, mut noted) = (ProgressReport::new(), false);
    let miss = loop {
        let mut patience = Duration::ZERO;
        while !stream.wait(patience) {
            out.flush()?;
            progress.show(|done| progress_line([done, total], stream.effort_spent()));
            patience = TICK;
        }
        let generated = match stream.next().transpose() {
            Ok(Some(generated)) => generated,
            end => break end.err(),
        };
        progress.count_puzzle();
        if !noted && stream.stopped_short(&generated) {
            progress.tell(format!(
                "note: stopping short of minimal at {}: each puzzle is proved to have one \
                 solution, but may have clues to spare; --clues asks for fewer",
                generated.puzzle.shape().grid_name()
            ));
            noted = true;
        }
        take(generated, out)?;
    };
    out.flush()?;
    Ok(miss)
}
