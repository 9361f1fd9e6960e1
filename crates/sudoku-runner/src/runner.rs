//! Requests and replies, and what to do when a reply does not come.

mod trials;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use sudoku_core::{Answers, Limits, Outcome, Shape, Stop};

use crate::child::Child;
use crate::core_clock::GRAIN;
use crate::protocol::{self, Greeting};
use crate::puzzles::filled_in;
use crate::stopwatch::Readings;
use crate::usage::Usage;
use crate::{Failure, Program, PuzzleKind, Puzzles};

/// Each costs a wait and a restart, so a call gives up on its remaining puzzles after this many.
const KILLS_PER_CALL: usize = 2;

/// Puzzles to send, in requests of `group` each.
#[derive(Clone, Copy)]
struct Requests<'a> {
    puzzles: Puzzles<'a>,
    group: usize,
    limits: &'a Limits,
    /// How long after the time-out each reply may come.
    grace: Duration,
}

impl Requests<'_> {
    /// How long to wait for each reply, if not for ever.
    fn wait(&self) -> Option<Duration> {
        // A slow language takes about this long to read and print a symbol.
        let transfer = Duration::from_micros((self.group * self.puzzles.bytes_each()) as u64);
        self.limits.timeout()?.checked_add(self.grace + transfer)
    }
}

struct Replies {
    /// One for each request answered.
    times: Vec<Duration>,
    readings: Readings,
    usage: Usage,
    /// Whether the child fell silent, and was killed.
    overdue: bool,
}

/// A solver in a child process.
///
/// After a [`Failure`], the next call starts a fresh child. The child and its own children are
/// killed when the runner is dropped, and when this process ends in any way.
///
/// Only a time-out in the limits bounds the wait for a reply. A child that cannot stop itself is
/// killed and restarted soon after it, and the puzzle gets [`Stop::Timeout`]. After two such kills
/// in one call, the puzzles not yet started are left as [`Stop::Cancelled`]. The protocol has no
/// guess limit.
#[derive(Debug)]
pub struct Runner {
    command: String,
    patience: Duration,
    greeting: Greeting,
    child: Option<Child>,
    /// Over every request whose time was returned.
    totals: Readings,
    unclaimed_when_checked: Duration,
    threads: usize,
    wall_clock: bool,
}

impl Runner {
    /// Runs a command with `sh -c`, and reads its greeting. Five seconds of silence are a hang.
    pub fn spawn(command: &str) -> Result<Runner, Failure> {
        Runner::spawn_with_patience(command, Duration::from_secs(5))
    }

    /// Like [`spawn`](Runner::spawn), for a child that may be silent this long without cause.
    pub fn spawn_with_patience(command: &str, patience: Duration) -> Result<Runner, Failure> {
        let greeted = greet(command, patience, &Limits::default());
        let (child, greeting) = greeted.map_err(|failure| {
            // Only a program that wants a file has a reason to end at once.
            let may_be_one = !matches!(failure, Failure::Crash(_)) || command.contains("{input}");
            match may_be_one
                && Program::start(command, Shape::CLASSIC, PuzzleKind::Grids, patience).is_ok()
            {
                true => Failure::NotARunner,
                false => failure,
            }
        })?;
        Ok(Runner {
            command: command.to_owned(),
            patience,
            greeting,
            child: Some(child),
            totals: Readings::default(),
            unclaimed_when_checked: Duration::ZERO,
            threads: 1,
            wall_clock: false,
        })
    }

    /// Runs a command whose times are to be taken by the wall clock, with its waits for a core.
    pub fn spawn_on_wall_clock(command: &str) -> Result<Runner, Failure> {
        let variable = protocol::CLOCK_VARIABLE;
        let mut runner = Runner::spawn(&format!("export {variable}=wall; {command}"))?;
        runner.wall_clock = true;
        Ok(runner)
    }

    /// The threads that shared the work of the last call. If there were several, its time is the
    /// CPU time of them all. Only Linux shows them.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The sides of the grids that the child takes.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.greeting.sides.clone()
    }

    /// Whether the child takes this shape.
    pub fn supports(&self, shape: Shape) -> bool {
        self.sides().contains(&shape.side())
    }

    /// Whether the child takes this kind of puzzle.
    pub fn takes(&self, kind: PuzzleKind) -> bool {
        match kind {
            PuzzleKind::Grids => true,
            PuzzleKind::Marks => self.greeting.takes_marks,
            PuzzleKind::Variants => self.greeting.takes_rules,
        }
    }

    /// Whether the child writes a solution under these limits. Some do only at limit 1.
    pub fn writes_solutions(&self, limits: &Limits) -> bool {
        !self.greeting.solution_only_at_limit_1 || limits.solutions() == 1
    }

    /// Solves a batch, and returns the time that the child measured around all of it, less
    /// its waits for a core.
    ///
    /// A batch that outlasts one time-out by seconds is done again a puzzle at a time, to find the
    /// slow ones. Its time is then the sum of theirs.
    pub fn solve<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Result<Duration, Failure> {
        let puzzles = puzzles.into();
        if puzzles.len() <= 1 {
            return Ok(self.solve_each(puzzles, limits, answers)?.iter().sum());
        }
        let requests = Requests {
            puzzles,
            group: puzzles.len(),
            limits,
            grace: self.patience * 2 / 5,
        };
        answers.reset(puzzles.givens());
        let (outcomes, solutions) = answers.slots_for(puzzles.givens());
        let replies = self.timed_exchange(requests, outcomes, solutions)?;
        if !replies.overdue {
            return Ok(replies.times.iter().sum());
        }
        let started = Instant::now();
        let time = self.solve_each(puzzles, limits, answers)?.iter().sum();
        let (waited, needed) = (replies.readings.wall, started.elapsed());
        if answers.outcomes().iter().all(Outcome::is_final) && needed < waited / 4 {
            self.child = None;
            return Err(Failure::Hang(format!(
                "no reply in {waited:.1?} to a batch that took {needed:.1?} after a restart"
            )));
        }
        Ok(time)
    }

    /// Solves each puzzle in a request of its own, and returns the time that the child measured
    /// for each.
    pub fn solve_each<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Result<Vec<Duration>, Failure> {
        let puzzles = puzzles.into();
        answers.reset(puzzles.givens());
        let (outcomes, solutions) = answers.slots_for(puzzles.givens());
        let stops_itself = self.greeting.stops_itself;
        let (mut times, mut kills) = (Vec::with_capacity(puzzles.len()), 0);
        while times.len() < puzzles.len() && kills < KILLS_PER_CALL {
            let done = times.len();
            let requests = Requests {
                puzzles: puzzles.slice(done..puzzles.len()),
                group: 1,
                limits,
                grace: self.patience / if stops_itself { 1 } else { 20 },
            };
            let solutions = &mut solutions[done * puzzles.shape().cells()..];
            let replies = self.timed_exchange(requests, &mut outcomes[done..], solutions)?;
            times.extend(replies.times);
            if replies.overdue && stops_itself {
                return Err(Failure::Hang(format!(
                    "no reply {:.1?} after a time-out that it declared it would keep",
                    requests.grace
                )));
            } else if replies.overdue {
                // A child that cannot answer even a solved grid was not merely slow.
                self.transfer_time(requests, 1)?;
                outcomes[times.len()] = Outcome::new(0, Stop::Timeout);
                times.extend(limits.timeout());
                kills += 1;
            }
        }
        times.resize(puzzles.len(), Duration::ZERO);
        Ok(times)
    }

    /// Sends all the requests at once, so that the child never sleeps between them.
    fn exchange(
        &mut self,
        requests: Requests<'_>,
        outcomes: &mut [Outcome],
        solutions: &mut [u8],
    ) -> Result<Replies, Failure> {
        let (puzzles, group) = (requests.puzzles, requests.group);
        // A child that is not put back is dropped, which kills it.
        let restart =
            || greet(&self.command, self.patience, requests.limits).map(|(child, _)| child);
        let mut child = self.child.take().map_or_else(restart, Ok)?;
        let request =
            |first| protocol::request(puzzles.slice(first..first + group), requests.limits);
        let text = (0..puzzles.len()).step_by(group).map(request).collect();
        let before = child.counts();
        let started = Instant::now();
        child.send(text);
        let mut times = Vec::new();
        let grids = solutions.chunks_mut(group * puzzles.shape().cells());
        for (outcomes, solutions) in outcomes.chunks_mut(group).zip(grids) {
            match read_reply(&mut child, requests, outcomes, solutions) {
                Ok(Some(time)) => times.push(time),
                Ok(None) => break,
                Err(failure) => {
                    // Declining a lone puzzle leaves no reply unread.
                    let is_in_step = matches!(failure, Failure::Declined(_)) && puzzles.len() == 1;
                    self.child = is_in_step.then_some(child);
                    return Err(failure);
                }
            }
        }
        let wall = started.elapsed();
        let usage = (wall > GRAIN).then(|| child.counts().since(&before));
        let usage = usage.unwrap_or_default();
        let readings = Readings {
            claimed: times.iter().sum(),
            wall,
            waited: usage.stalled(wall),
        };
        let overdue = times.len() * group < puzzles.len();
        self.child = (!overdue).then_some(child);
        Ok(Replies {
            times,
            readings,
            usage,
            overdue,
        })
    }

    /// Times an exchange and discards its answers. `None` if the child was overdue.
    fn time_exchange(&mut self, requests: Requests<'_>) -> Result<Option<Readings>, Failure> {
        let mut unwanted = Answers::new();
        let (outcomes, solutions) = unwanted.slots_for(requests.puzzles.givens());
        let replies = self.exchange(requests, outcomes, solutions)?;
        Ok((!replies.overdue).then_some(replies.readings))
    }

    /// The time outside the stopwatch that such requests cost for `count` puzzles, when there is nothing to solve.
    fn transfer_time(&mut self, like: Requests<'_>, count: usize) -> Result<Duration, Failure> {
        let solved = filled_in(like.puzzles.slice(0..count));
        let readings = self.time_exchange(Requests {
            puzzles: solved.as_puzzles(),
            grace: self.patience,
            ..like
        })?;
        readings.map(Readings::unclaimed).ok_or_else(|| {
            let patience = self.patience;
            Failure::Hang(format!("no reply in {patience:.1?}, even to a solved grid"))
        })
    }

    /// An exchange whose time counts, and so is checked and added to the totals.
    fn timed_exchange(
        &mut self,
        requests: Requests<'_>,
        outcomes: &mut [Outcome],
        solutions: &mut [u8],
    ) -> Result<Replies, Failure> {
        let mut replies = self.exchange(requests, outcomes, solutions)?;
        let answered = &outcomes[..replies.times.len() * requests.group];
        let timeouts = timeouts(answered);
        let given_up =
            (requests.limits.timeout().unwrap_or_default()).saturating_mul(timeouts as u32);
        (replies.readings.check_possible(answered.len(), given_up))
            .inspect_err(|_| self.child = None)?;
        if !replies.overdue && !self.wall_clock {
            let (usage, wall) = (replies.usage, replies.readings.wall);
            usage.correct(&mut replies.times, wall);
            self.threads = usage.threads(wall);
        }
        if !replies.overdue {
            self.totals = self.totals + replies.readings;
            if self.is_check_due() {
                self.check_stopwatch(requests.puzzles, requests.limits)?;
            }
        }
        Ok(replies)
    }
}

fn greet(command: &str, patience: Duration, limits: &Limits) -> Result<(Child, Greeting), Failure> {
    let mut child = Child::spawn(command)?;
    let Some(line) = child.line(Instant::now().checked_add(patience), limits)? else {
        return Err(Failure::Hang(format!(
            "no greeting in {patience:.1?} (does it flush its output?)"
        )));
    };
    Ok((child, protocol::parse_greeting(&line)?))
}

/// Reads the answers to one request, and returns their time unless they are overdue.
fn read_reply(
    child: &mut Child,
    requests: Requests<'_>,
    outcomes: &mut [Outcome],
    solutions: &mut [u8],
) -> Result<Option<Duration>, Failure> {
    let (shape, limits) = (requests.puzzles.shape(), requests.limits);
    let deadline = requests
        .wait()
        .and_then(|it| Instant::now().checked_add(it));
    for (outcome, solution) in outcomes.iter_mut().zip(solutions.chunks_mut(shape.cells())) {
        let Some(line) = child.line(deadline, limits)? else {
            return Ok(None);
        };
        protocol::check_accepted(&line, requests.puzzles.kind())?;
        *outcome = protocol::parse_answer(&line, shape, limits, solution)?;
    }
    let line = child.line(deadline, limits)?;
    line.as_deref().map(protocol::parse_time).transpose()
}

/// How many of these searches ran out of time.
pub fn timeouts(outcomes: &[Outcome]) -> usize {
    let timed_out = |outcome: &&Outcome| outcome.stop == Stop::Timeout;
    outcomes.iter().filter(timed_out).count()
}
