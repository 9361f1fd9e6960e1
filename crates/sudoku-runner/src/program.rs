//! An ordinary program, which reads a file of puzzles and writes their solutions, timed from outside.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use sudoku_core::{Answers, Limits, Outcome, Shape, Stop};
use tempfile::TempDir;
use wait4::Wait4;

use crate::child::{self, last_words};
use crate::protocol::quote;
use crate::puzzles::trivial_puzzle;
use crate::solutions::{full_grids, match_solutions};
use crate::{Failure, PuzzleKind, PuzzleList, Puzzles, usage};

/// How long a program may take to start and solve a trivial puzzle.
const PATIENCE: Duration = Duration::from_secs(10);
/// A run may take this many times as long as the earlier ones suggest, besides the time-out.
const SLACK: u32 = 20;
/// How often a wait looks at the cancel flag, the size of the output, and whether the child sleeps.
const POLL: Duration = Duration::from_millis(5);

/// A solver that is started anew for each file of puzzles.
///
/// The file has a puzzle a line. It is the command's standard input, or is named by `{input}`. The
/// solutions go to standard output or to `{output}`, in order, each as one word or as a grid.
/// Any other text is ignored, and a puzzle that gets no solution is taken to have none.
#[derive(Debug)]
pub struct Program {
    command: String,
    folder: TempDir,
    shape: Shape,
    kind: PuzzleKind,
    /// Its times on one trivial puzzle, ascending.
    start_ups: Vec<Duration>,
    /// Its last time a puzzle.
    pace: Duration,
    threads: usize,
}

/// A run that ended by itself.
struct Finished {
    /// Its CPU time and its sleep, or where sleep cannot be seen, at least its time by the wall.
    time: Duration,
    threads: usize,
    status: ExitStatus,
    output: String,
    /// The last line of its standard error, as the end of a sentence.
    last_words: String,
}

impl Program {
    /// Tries a command on a trivial puzzle of this shape and kind.
    ///
    /// It is `None` for a program that solves 9x9 grids, but not these.
    pub fn new(command: &str, shape: Shape, kind: PuzzleKind) -> Result<Option<Program>, Failure> {
        let classic = Program::start(command, Shape::CLASSIC, PuzzleKind::Grids, PATIENCE);
        match classic {
            _ if shape == Shape::CLASSIC && kind == PuzzleKind::Grids => classic.map(Some),
            Ok(classic) => {
                let patience = Duration::from_secs(1) + classic.start_up() * SLACK;
                Ok(Program::start(command, shape, kind, patience).ok())
            }
            Err(_) => Program::start(command, shape, kind, PATIENCE).map(Some),
        }
    }

    pub(crate) fn start(
        command: &str,
        shape: Shape,
        kind: PuzzleKind,
        patience: Duration,
    ) -> Result<Program, Failure> {
        let mut program = Program {
            command: command.to_owned(),
            folder: TempDir::new().map_err(cannot_run)?,
            shape,
            kind,
            start_ups: Vec::new(),
            pace: Duration::ZERO,
            threads: 1,
        };
        program.time_start_up(patience, &Limits::default())?;
        Ok(program)
    }

    /// The median of its times on one trivial puzzle.
    pub fn start_up(&self) -> Duration {
        self.start_ups[(self.start_ups.len() - 1) / 2]
    }

    /// The threads that it was seen to keep busy at once, in its last run.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Asks for one solution of each puzzle, and returns the time of the process less its start-up.
    ///
    /// That is the CPU time of all its threads and children, and any time for which they all slept.
    /// The start-up is measured again each time, so that it sees the same load. A program that
    /// takes far longer than the time-out and its earlier runs allow is killed.
    pub fn solve(
        &mut self,
        puzzles: Puzzles<'_>,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Result<Duration, Failure> {
        self.time_start_up(PATIENCE, limits)?;
        let count = u32::try_from(puzzles.len().max(1)).unwrap_or(u32::MAX);
        let usual = self.start_up() + self.pace.saturating_mul(count);
        let slack = usual.saturating_mul(SLACK) + Duration::from_secs(1);
        let allowed = (limits.timeout()).map_or(Duration::MAX, |it| it.saturating_add(slack));
        answers.reset(puzzles.givens());
        let Some(run) = self.run(puzzles, allowed, limits)? else {
            let [outcome] = answers.slots_for(puzzles.givens()).0 else {
                let cause = format!("{count} puzzles were not done in {allowed:.1?}");
                return Err(Failure::Slow(cause));
            };
            *outcome = Outcome::new(0, Stop::Timeout);
            return Ok(limits.timeout().unwrap_or_default());
        };
        // Many programs exit with a failure if a puzzle has no solution, but they answer the rest.
        if !run.status.success() && run.output.lines().count() < puzzles.len() {
            return Err(run.crash());
        }
        match_solutions(puzzles, &full_grids(&run.output, self.shape), answers);
        // Noise in the start-up must not make a short run look free.
        let time = run.time.saturating_sub(self.start_up()).max(run.time / 10);
        (self.pace, self.threads) = (time / count, run.threads);
        Ok(time)
    }

    fn time_start_up(&mut self, patience: Duration, limits: &Limits) -> Result<(), Failure> {
        let mut trivial = PuzzleList::new(self.shape);
        trivial.push(trivial_puzzle(self.shape, self.kind, self.shape.side()).as_problem());
        let run = self.run(trivial.as_puzzles(), patience, limits)?;
        let run = run.ok_or_else(|| {
            Failure::Hang(format!(
                "it did not end in {patience:.1?} on one trivial puzzle"
            ))
        })?;
        let puzzle = trivial.as_puzzles().get(0);
        let grids = full_grids(&run.output, self.shape);
        // A wrong 9x9 solution is left for verification. On other puzzles it is a misreading.
        let is_classic = self.shape == Shape::CLASSIC && self.kind == PuzzleKind::Grids;
        if (grids.iter()).any(|grid| is_classic || puzzle.check(grid.cells()).is_ok()) {
            self.start_ups.push(run.time);
            self.start_ups.sort_unstable();
            Ok(())
        } else if run.status.success() {
            let (output, cells) = (quote(&run.output), self.shape.cells());
            let cause = format!(
                "{output}: expected a solution of {cells} digits on one line, or as a grid"
            );
            Err(Failure::Rubbish(cause))
        } else {
            Err(run.crash())
        }
    }

    /// Runs the command on the puzzles. `None` if it had to be killed.
    fn run(
        &self,
        puzzles: Puzzles<'_>,
        allowed: Duration,
        limits: &Limits,
    ) -> Result<Option<Finished>, Failure> {
        let text = puzzles.to_string();
        let (mut command, output) = self.prepare(&text).map_err(cannot_run)?;
        let started = Instant::now();
        let mut process = command.spawn().map_err(cannot_run)?;
        let guard = child::Guard::new(&mut process).map_err(cannot_run)?;
        let stderr = child::keep_tail(process.stderr.take().expect("stderr is piped"));
        let (sender, ended) = mpsc::channel();
        let id = process.id();
        thread::spawn(move || sender.send((process.wait4(), started.elapsed())));
        // There is room for a program that prints every solution.
        let most_bytes = 10 * text.len() as u64 + (1 << 28);
        let (mut slept, mut asleep_at) = (Duration::ZERO, None::<Instant>);
        loop {
            let end = ended.recv_timeout(POLL);
            if fs::metadata(&output).is_ok_and(|file| file.len() > most_bytes) {
                return Err(Failure::Rubbish(format!(
                    "over {most_bytes} bytes of output"
                )));
            } else if let Ok((ending, wall)) = end {
                let ending = ending.map_err(cannot_run)?;
                let cpu = ending.rusage.utime + ending.rusage.stime;
                // Whatever it left running must not go on writing.
                drop(guard);
                let output = fs::read(&output).unwrap_or_default();
                return Ok(Some(Finished {
                    time: if usage::is_visible() {
                        cpu + slept
                    } else {
                        cpu.max(wall)
                    },
                    threads: usage::threads_at_once(cpu, wall),
                    status: ending.status,
                    output: String::from_utf8_lossy(&output).into_owned(),
                    last_words: last_words(&stderr),
                }));
            } else if limits.is_cancelled() {
                return Err(Failure::Cancelled);
            } else if started.elapsed() > allowed {
                return Ok(None);
            }
            // One look could fall between a child's end and the waking of its shell.
            let now = usage::is_asleep(id).then(Instant::now);
            slept += asleep_at
                .zip(now)
                .map_or(Duration::ZERO, |(then, now)| now - then);
            asleep_at = now;
        }
    }

    /// Writes the input, and returns the command and the path of its output.
    fn prepare(&self, text: &str) -> io::Result<(std::process::Command, PathBuf)> {
        let [input, output] =
            ["puzzles.txt", "solutions.txt"].map(|it| self.folder.path().join(it));
        fs::write(&input, text)?;
        // The last run's solutions must not pass for this one's.
        let _ = fs::remove_file(&output);
        let script = self.command.replace("{input}", &shell_word(&input));
        let mut command = child::shell(&script.replace("{output}", &shell_word(&output)));
        command.stdin(Stdio::null()).stdout(Stdio::null());
        if !self.command.contains("{input}") {
            command.stdin(File::open(&input)?);
        }
        if !self.command.contains("{output}") {
            command.stdout(File::create(&output)?);
        }
        command.stderr(Stdio::piped());
        Ok((command, output))
    }
}

impl Finished {
    fn crash(&self) -> Failure {
        Failure::Crash(format!("it ended with {}{}", self.status, self.last_words))
    }
}

fn cannot_run(error: io::Error) -> Failure {
    Failure::Crash(format!("it could not be run: {error}"))
}

/// A path for a shell command. It is quoted only if it must be, so that `'{input}'` works too.
fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-".contains(c);
    match text.chars().all(is_plain) {
        true => text.into_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
