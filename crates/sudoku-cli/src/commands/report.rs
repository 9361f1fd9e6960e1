//! `sudoku report`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use sudoku_bench::{CorpusRecord, Run, TableFormat};

use crate::exit::{Status, tell};
use crate::gate::GateFlags;
use crate::input::ReadFlags;
use crate::{recorded, runs};

/// Print a saved run's ranking, and rebuild its summary.csv and report.html from the samples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run's folder; it may be incomplete
    #[arg(value_hint = clap::ValueHint::DirPath)]
    run: PathBuf,

    /// Print tables to publish, with the machine and the command that repeats the run
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,

    #[command(flatten)]
    gate: GateFlags,

    /// Print instead this solver's slowest puzzles in the survey, one a line, as they were timed
    #[arg(long, value_name = "SOLVER", conflicts_with_all = ["format", "baseline"])]
    slowest: Option<String>,

    /// With --slowest: only these corpora, by their names in the run, their files or their folder
    #[arg(value_name = "CORPUS", requires = "slowest", value_hint = clap::ValueHint::AnyPath)]
    corpora: Vec<PathBuf>,

    /// With --slowest: how many puzzles, shared among the corpora, which get at least one each
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        default_value = "10",
        requires = "slowest"
    )]
    count: NonZeroUsize,

    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    Markdown,
    Latex,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --quick --out my-run
  sudoku report my-run
  sudoku report my-run --format markdown --baseline dlx
  sudoku report my-run --baseline dlx --threshold 5%
  sudoku report my-run --slowest dlx hard > slow.txt";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let run = Run::open(&args.run)?;
    if let Some(solver) = &args.slowest {
        return args.print_slowest(&run, solver);
    }
    // The tables come first, so that a run on a full disk can still be read.
    let format = args.format.map(|format| match format {
        ReportFormat::Markdown => TableFormat::Markdown,
        ReportFormat::Latex => TableFormat::Latex,
    });
    let text = runs::tables(&run, format, args.gate.baseline.as_deref())?;
    let status = runs::print(&text, Status::Success)?;
    run.write_reports()?;
    args.gate.judge(&run, status)
}

impl Args {
    /// The puzzles go to stdout, and what each cost to stderr.
    fn print_slowest(&self, run: &Run, solver: &str) -> anyhow::Result<Status> {
        let is_named = |record: &CorpusRecord, name: &PathBuf| name.as_os_str() == &*record.name;
        let is_folder =
            |path: &PathBuf| path.is_dir() && !run.corpora().iter().any(|it| is_named(it, path));
        let wants_all = self.corpora.is_empty() || self.corpora.iter().any(is_folder);
        let is_wanted = |record: &&CorpusRecord| {
            wants_all || self.corpora.iter().any(|name| is_named(record, name))
        };
        let wanted: Vec<&CorpusRecord> = run.corpora().iter().filter(is_wanted).collect();
        let mut files = self.corpora.clone();
        files.retain(|name| name.is_file() || !wanted.iter().any(|it| is_named(it, name)));
        let options = recorded::read_options(run, &self.read)?;
        let corpora = recorded::candidates(&wanted, &files, &options)?;

        let slowest = run.slowest(solver, &corpora, self.count.get())?;
        let lines: String = slowest.iter().flat_map(|it| [&it.line, "\n"]).collect();
        runs::print(&lines, Status::Success)?;
        slowest.iter().for_each(tell);
        for record in wanted {
            if !corpora.iter().any(|corpus| record.describes(corpus)) {
                let name = &record.name;
                tell(format_args!(
                    "warning: the corpus {name} is missing or has changed, and is left out"
                ));
            }
        }
        Ok(Status::Success)
    }
}
