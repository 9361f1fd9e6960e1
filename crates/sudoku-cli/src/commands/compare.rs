//! `sudoku compare`.

use std::path::PathBuf;

use sudoku_bench::Run;

use crate::exit::{Status, tell};
use crate::runs;

/// Show how each solver's time on each corpus changed from one run to another
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The earlier run's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    old: PathBuf,

    /// The later run's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    new: PathBuf,

    /// Exit with status 1 if a solver is slower by more than this, such as 5%, or loses its time
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    threshold: Option<f64>,
}

const EXAMPLES: &str = "\
Examples:
  sudoku compare before after
  sudoku compare before after --threshold 5%

The machine's drift between the runs is taken out. Where it could explain a change, the table says
so, and the change fails nothing. To time two builds by turns instead, see scripts/compare-builds.
With --threshold, a run whose files have lost rows fails too.";

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    percent
        .filter(|percent| percent.is_finite() && *percent >= 0.0)
        .ok_or_else(|| "expected a percentage from 0 up, such as 5%".to_owned())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let comparison = Run::open(args.old)?.compare(&Run::open(args.new)?)?;
    runs::print(&comparison, Status::Success)?;
    let Some(percent) = args.threshold else {
        return Ok(Status::Success);
    };
    for doubt in comparison.doubts(percent / 100.0) {
        tell(format_args!("cannot tell if past {percent}%: {doubt}"));
    }
    let regressions = comparison.regressions(percent / 100.0);
    for regression in &regressions {
        tell(format_args!("regression past {percent}%: {regression}"));
    }
    let losses = comparison.losses();
    for loss in losses {
        tell(format_args!("cannot pass, since {loss}"));
    }
    Ok(Status::success_if(
        regressions.is_empty() && losses.is_empty(),
    ))
}
