//! The `sudoku` command.

fn main() -> std::process::ExitCode {
    sudoku_cli::run(std::env::args_os()).into()
}
