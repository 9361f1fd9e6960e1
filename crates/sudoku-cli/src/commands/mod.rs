//! One module for each subcommand.

mod bench;
mod candidates;
mod canon;
mod check;
mod compare;
mod completions;
mod conform;
mod convert;
mod generate;
mod hint;
mod merge;
mod minimize;
mod rate;
mod report;
mod reproduce;
mod runner;
mod shuffle;
mod solve;
mod solvers;
mod vicinity;
mod watch;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Bench(bench::Args),
    Report(report::Args),
    Compare(compare::Args),
    Reproduce(reproduce::Args),
    Merge(merge::Args),
    Solvers(solvers::Args),
    Conform(conform::Args),
    Runner(runner::Args),
    Solve(solve::Args),
    Check(check::Args),
    Candidates(candidates::Args),
    Generate(generate::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Convert(convert::Args),
    Canon(canon::Args),
    Shuffle(shuffle::Args),
    Minimize(minimize::Args),
    Vicinity(vicinity::Args),
    Watch(watch::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Bench(args) => bench::run(args),
            Command::Report(args) => report::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Reproduce(args) => reproduce::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Solvers(args) => solvers::run(args),
            Command::Conform(args) => conform::run(args),
            Command::Runner(args) => runner::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Check(args) => check::run(args),
            Command::Candidates(args) => candidates::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Hint(args) => hint::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Canon(args) => canon::run(args),
            Command::Shuffle(args) => shuffle::run(args),
            Command::Minimize(args) => minimize::run(args),
            Command::Vicinity(args) => vicinity::run(args),
            Command::Watch(args) => watch::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
