//! `sudoku compare`.

use std::path::PathBuf;

use sudoku_bench::Run;

use crate::exit::{Status, tell};
use crate::{gate, runs};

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

    /// Exit with status 1 unless every solver is shown to have slowed by no more than this, such as 5%
    #[arg(long, value_name = "PERCENT", value_parser = gate::parse_percent)]
    threshold: Option<f64>,
}

const EXAMPLES: &str = "\
Examples:
  sudoku compare before after
  sudoku compare before after --threshold 5%

The machine's drift between the runs is taken out. With --threshold, a result fails if its interval
reaches past the threshold, if it has lost its time, or if either run's files have lost rows.
To gate on a small change, time both builds in one run: see `sudoku bench --baseline`.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let comparison = Run::open(args.old)?.compare(&Run::open(args.new)?)?;
    runs::print(&comparison, Status::Success)?;
    let Some(percent) = args.threshold else {
        return Ok(Status::Success);
    };
    let doubts = comparison.doubts(percent / 100.0);
    for doubt in &doubts {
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
        doubts.is_empty() && regressions.is_empty() && losses.is_empty(),
    ))
}
