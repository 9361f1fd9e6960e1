//! `sudoku rate`.

use std::time::Duration;

use sudoku_core::Shape;
use sudoku_formats::append_line;
use sudoku_kit::{Entry, Rater, Refusal, SeScore, SeTechnique, Technique, Unrated, Verdict};

use crate::exit::Status;
use crate::options::{Format, parse_duration};
use crate::page::Page;
use crate::stream::StreamFlags;
use crate::table::OutputTable;

const COLUMNS: [&str; 5] = ["puzzle", "verdict", "grade", "technique", "note"];
const TE_COLUMNS: [&str; 4] = ["puzzle", "verdict", "te_depth", "note"];
const SE_COLUMNS: [&str; 7] = ["puzzle", "verdict", "er", "ep", "ed", "technique", "note"];

/// Grade puzzles by the techniques that they need: easy, medium, hard, expert or extreme
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("format", Format::flag_without_grid))]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,

    /// Rate 9x9 puzzles on the Sudoku Explainer scale, from 1.0 to about 11.9, in place of a grade
    #[arg(long)]
    se: bool,

    /// Give Denis Berthier's trial-and-error depth, from 0 for singles, in place of a grade
    #[arg(long, conflicts_with = "se")]
    te: bool,

    /// With --se, give up on a puzzle as soon as its rating is known to be above this
    #[arg(long, value_name = "RATING", requires = "se")]
    ceiling: Option<SeScore>,

    /// The time allowed for showing that a puzzle has one solution, where logic does not show it;
    /// with --se or --te, also the time allowed for rating it
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,
}

const EXAMPLES: &str = "\
Grades:
  easy     hidden and naked singles
  medium   locked candidates, naked and hidden pairs
  hard     triples, quads, X-wing, swordfish, jellyfish, XY-wing, XYZ-wing
  expert   simple colouring, X-chains, XY-chains
  extreme  these techniques do not solve it

A variant adds:
  easy     what a rule or a cage forbids by the digits placed, a single innie or outie
  medium   the same by candidates, a digit that a clue must hold, up to three innies or outies
  hard     a digit confined to a clue, larger innies and outies, the law of leftovers

Ratings, with --se:
  er       the hardest step, which is the puzzle's rating
  ep       the hardest step up to the first digit placed
  ed       the first step

A line has the puzzle, its grade or else its verdict, and the hardest technique or a note. A table
has the columns puzzle,verdict,grade,technique,note; with --se, er,ep,ed take the place of grade.
With --te they are puzzle,verdict,te_depth,note.

Examples:
  sudoku rate puzzles.txt
  sudoku rate --se puzzles.txt
  sudoku rate --se --ceiling 9.0 puzzles.txt --format csv
  sudoku rate --te hardest.txt
  sudoku rate puzzles.csv.gz --format csv > grades.csv
  sudoku generate --count 100 | sudoku rate

Exit status: 1 if a record got no grade, because it does not have exactly one solution.
With --se, also if it is not 9x9, or the time or the techniques ran out. One above the ceiling is
no failure. With --te, also if the time ran out.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Grade,
    Explainer,
    Depth,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or(Format::Line);
    let (scale, columns, block) = match (args.se, args.te) {
        (true, _) => (Scale::Explainer, &SE_COLUMNS[..], 4),
        (_, true) => (Scale::Depth, &TE_COLUMNS[..], 4),
        _ => (Scale::Grade, &COLUMNS[..], 64),
    };
    let largest = move |shape: Shape| if shape.side() > 9 { block / 4 } else { block };
    let table = |kept: &_| OutputTable::new(format, columns, kept);
    let (stream, blocks) = args.stream.open(largest, table)?;
    let mut rater = Rater::new()
        .timeout(args.timeout)
        .ceiling(args.ceiling)
        .cancel(stream.cancel_flag());
    stream.for_each_record(blocks, move |entry, page| {
        let answer = rate(&mut rater, entry, scale).unwrap_or_else(|refusal| {
            page.has_failure |= !matches!(refusal, Refusal::Unrated(Unrated::AboveCeiling(_)));
            Rated {
                verdict: Some(refusal.verdict()),
                note: Some(page.refusal_note(&refusal, entry)),
                ..Rated::default()
            }
        });
        match format.is_table() {
            true => write_row(entry, &answer, scale, page),
            false => write_line(entry, &answer, &mut page.text),
        }
    })
}

#[derive(Default)]
struct Rated {
    /// Set if the record was refused.
    verdict: Option<Verdict>,
    grade: Option<&'static str>,
    /// ER, EP and ED.
    scores: Option<[SeScore; 3]>,
    depth: Option<u32>,
    technique: Option<&'static str>,
    note: Option<String>,
}

fn rate(rater: &mut Rater, entry: &Entry<'_>, scale: Scale) -> Result<Rated, Refusal> {
    let mut answer = Rated::default();
    match scale {
        Scale::Grade => {
            let rating = rater.rate(entry)?;
            answer.grade = Some(rating.grade.name());
            answer.technique = rating.hardest.map(Technique::name);
        }
        Scale::Explainer => {
            let rating = rater.rate_se(entry)?;
            answer.scores = Some([rating.er, rating.ep, rating.ed]);
            answer.technique = rating.hardest.map(SeTechnique::name);
        }
        Scale::Depth => answer.depth = Some(rater.rate_te(entry)?),
    }
    answer.note = entry.remark.map(String::from);
    Ok(answer)
}

fn write_row(entry: &Entry<'_>, answer: &Rated, scale: Scale, page: &mut Page<'_>) {
    let verdict = answer.verdict.unwrap_or(Verdict::Unique);
    let row = page.row().puzzle(entry).text(verdict.name());
    let row = match (scale, answer.scores, answer.depth) {
        (Scale::Grade, ..) => row.text(answer.grade).text(answer.technique),
        (Scale::Explainer, Some(scores), _) => {
            (scores.iter().fold(row, |row, &it| row.json(&f64::from(it)))).text(answer.technique)
        }
        (Scale::Explainer, None, _) => row.text(None).text(None).text(None).text(None),
        (Scale::Depth, _, Some(depth)) => row.number(depth.into()),
        (Scale::Depth, _, None) => row.text(None),
    };
    let row = row.text(answer.note.as_deref());
    row.end_with_kept(entry);
}

fn write_line(entry: &Entry<'_>, answer: &Rated, text: &mut Vec<u8>) {
    append_puzzle(entry, text);
    text.push(b' ');
    let scores = answer.scores.map(|[er, ep, ed]| format!("{er}/{ep}/{ed}"));
    let depth = answer.depth.map(|it| it.to_string());
    let result = [
        answer.verdict.map(Verdict::name),
        answer.grade,
        scores.as_deref(),
        depth.as_deref(),
    ];
    text.extend(result.into_iter().flatten().flat_map(str::bytes));
    for remark in answer.technique.into_iter().chain(answer.note.as_deref()) {
        [" (", remark, ")"]
            .iter()
            .for_each(|it| text.extend_from_slice(it.as_bytes()));
    }
    text.push(b'\n');
}

fn append_puzzle(entry: &Entry<'_>, text: &mut Vec<u8>) {
    match entry.content {
        Ok(problem) => append_line(problem, entry.symbols, text),
        Err(unreadable) => text.extend(unreadable.text.bytes()),
    }
}
