//! `--baseline` and `--threshold`, which `bench` and `report` share.

use sudoku_bench::Run;

use crate::exit::{Status, tell};

#[derive(clap::Args)]
pub struct GateFlags {
    /// The solver whose time the others are divided by [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,

    /// Exit with status 1 if a solver is slower than the baseline by more than this, such as 5%, or if the run cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, requires = "baseline")]
    threshold: Option<f64>,
}

pub fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    percent
        .filter(|percent| percent.is_finite() && *percent >= 0.0)
        .ok_or_else(|| "expected a percentage from 0 up, such as 5%".to_owned())
}

impl GateFlags {
    /// Says whether the run passes, if there is a threshold. A `status` of failure stays one.
    pub fn judge(&self, run: &Run, status: Status) -> anyhow::Result<Status> {
        let Some((baseline, percent)) = self.baseline.as_ref().zip(self.threshold) else {
            return Ok(status);
        };
        let objections = run.gate(baseline, percent / 100.0)?;
        objections.iter().for_each(tell);
        if objections.is_empty() {
            tell(format_args!(
                "No solver is over {percent}% slower than {baseline}."
            ));
            return Ok(status);
        }
        tell(format_args!(
            "The threshold of {percent}% over {baseline} is not met."
        ));
        Ok(Status::success_if(false))
    }
}
