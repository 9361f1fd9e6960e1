//! `sudoku conform`.

mod external;

use std::io::{self, Write};
use std::time::Duration;

use sudoku_core::Engine;
use sudoku_runner::External;
use sudoku_testkit::Suite;

use crate::exit::Status;
use crate::options::parse_duration;

/// Run the conformance suite on a solver, and print a puzzle that it gets wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solvers to check, as `sudoku solvers` names them
    #[arg(value_name = "SOLVER", required_unless_present = "external")]
    solvers: Vec<String>,

    /// Check a runner in any language, started by this shell command (repeatable)
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// How long one call may take before it counts as a hang
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,
}

const EXAMPLES: &str = "\
Examples:
  sudoku conform dlx
  sudoku conform simd/avx2 simd/portable
  sudoku conform --external 'mine=python3 scripts/runners/example.py'

Exit status: 0 if no check failed, 1 if one did, 2 for a usage error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let is_external = |name: &str| args.external.iter().any(|it| it.name() == name);
    let built_in = args.solvers.iter().filter(|name| !is_external(name));
    let engines: Vec<Engine> = built_in
        .map(|name| sudoku_engines::find(name))
        .collect::<Result<_, _>>()?;

    let mut all_conform = true;
    for engine in engines {
        all_conform &= conforms(Suite::new(engine), args.timeout)?;
    }
    for external in &args.external {
        let (name, declined) = (external.name(), external::Declined::default());
        match external::engine(external, declined.clone()) {
            Ok(engine) => all_conform &= conforms(Suite::new(engine).external(), args.timeout)?,
            Err(failure) => {
                writeln!(io::stdout(), "{name} does not conform: it {failure}")?;
                all_conform = false;
            }
        }
        if let Ok(declined) = declined.lock()
            && !declined.is_empty()
        {
            let declined = Vec::from_iter(declined.iter().cloned()).join(", ");
            writeln!(
                io::stdout(),
                "{name} declined, and so was not checked on: {declined}"
            )?;
        }
    }
    Ok(Status::success_if(all_conform))
}

fn conforms(suite: Suite, patience: Duration) -> io::Result<bool> {
    let report = suite.with_patience(patience).run();
    writeln!(io::stdout(), "{report}")?;
    Ok(report.failure().is_none())
}
