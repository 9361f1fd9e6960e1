//! A child process that can neither block us, nor fill our memory, nor outlive us.
//!
//! A thread serves each of its pipes, so that every wait here has a deadline.

use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use sudoku_core::Limits;

use crate::Failure;
use crate::protocol::{CLOCK_VARIABLE, quote};
use crate::usage::{self, ProcessTimes};

/// The longest line of the protocol is a 25x25 answer, of under 700 bytes.
const MAX_LINE: usize = 4096;
const CHUNK: usize = 1 << 16;
const KEPT_OF_STDERR: usize = 4096;
/// How often a wait looks at the cancel flag, and at whether the child lives.
const POLL: Duration = Duration::from_millis(50);

/// Kills a process group when its input closes, which it does however we end, even by `kill -9`.
const GUARD: &str = r#"read -r line; kill -s KILL -- "-$1""#;

/// Kills the group of a process when it is dropped.
#[derive(Debug)]
pub(crate) struct Guard(process::Child);

impl Guard {
    pub fn new(process: &mut process::Child) -> io::Result<Guard> {
        let mut guard = shell(GUARD);
        guard.args(["guard", &process.id().to_string()]);
        let guard = guard.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        guard.map(Guard).inspect_err(|_| kill_and_reap(process))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the guard's input.
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub(crate) struct Child {
    process: process::Child,
    /// Taken to kill the group.
    guard: Option<Guard>,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    /// Output received, of which the bytes before `consumed` are read.
    received: Vec<u8>,
    consumed: usize,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
}

/// A shell in a process group of its own, which Ctrl-C at the terminal does not reach.
pub(crate) fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]).stdin(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

fn for_each_chunk(mut pipe: impl Read, mut wants_more: impl FnMut(&[u8]) -> bool) {
    let mut chunk = vec![0; CHUNK];
    loop {
        match pipe.read(&mut chunk) {
            Ok(length) if length > 0 && wants_more(&chunk[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

fn feed(mut stdin: process::ChildStdin) -> Sender<String> {
    let (sender, texts) = mpsc::channel::<String>();
    // A child that has closed its input is found out by what it fails to answer.
    thread::spawn(move || {
        texts
            .iter()
            .try_for_each(|it| stdin.write_all(it.as_bytes()))
    });
    sender
}

fn listen(stdout: process::ChildStdout) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::sync_channel(16);
    thread::spawn(move || for_each_chunk(stdout, |chunk| sender.send(chunk.to_vec()).is_ok()));
    chunks
}

pub(crate) fn keep_tail(stderr: process::ChildStderr) -> Arc<Mutex<Vec<u8>>> {
    let tail = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&tail);
    thread::spawn(move || {
        for_each_chunk(stderr, |chunk| {
            let mut tail = shared.lock().expect("no holder of the tail panics");
            tail.extend_from_slice(chunk);
            let excess = tail.len().saturating_sub(KEPT_OF_STDERR);
            tail.drain(..excess);
            true
        });
    });
    tail
}

impl Child {
    pub fn spawn(command: &str) -> Result<Child, Failure> {
        let cannot_start = |error| Failure::Crash(format!("`sh` could not be started: {error}"));
        // A child that leaves its waits out would look like a liar where we cannot see them.
        let clock = if usage::is_visible() { "cpu" } else { "wall" };
        let mut process = shell(command)
            .env(CLOCK_VARIABLE, clock)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(cannot_start)?;
        let guard = Guard::new(&mut process).map_err(cannot_start)?;
        Ok(Child {
            input: feed(process.stdin.take().expect("stdin is piped")),
            output: listen(process.stdout.take().expect("stdout is piped")),
            stderr_tail: keep_tail(process.stderr.take().expect("stderr is piped")),
            received: Vec::new(),
            consumed: 0,
            process,
            guard: Some(guard),
        })
    }

    pub fn counts(&self) -> ProcessTimes {
        ProcessTimes::of(self.process.id())
    }

    /// Queues text for the child, and never waits.
    pub fn send(&self, text: String) {
        let _ = self.input.send(text);
    }

    /// The next line, or `None` if the deadline passes first.
    pub fn line(
        &mut self,
        deadline: Option<Instant>,
        limits: &Limits,
    ) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(Some(line));
            }
            if limits.is_cancelled() {
                return Err(Failure::Cancelled);
            }
            let left = deadline.map_or(POLL, |at| at.saturating_duration_since(Instant::now()));
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(chunk) => {
                    self.received.drain(..std::mem::take(&mut self.consumed));
                    self.received.extend(chunk);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // Its children may hold the pipe open after it has ended. Once they are gone,
                // what it wrote is read to the end.
                Err(RecvTimeoutError::Timeout) if self.has_ended() && !left.is_zero() => {
                    self.guard = None;
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn take_line(&mut self) -> Result<Option<String>, Failure> {
        let unread = &self.received[self.consumed..];
        match unread.iter().take(MAX_LINE).position(|&byte| byte == b'\n') {
            Some(length) => {
                self.consumed += length + 1;
                let line = unread[..length].trim_ascii();
                // The strict reading is several times as fast.
                let text =
                    str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into);
                Ok(Some(text.into_owned()))
            }
            None if unread.len() < MAX_LINE => Ok(None),
            None => Err(Failure::Rubbish(format!(
                "{}: a line of over {MAX_LINE} bytes",
                quote(&String::from_utf8_lossy(unread))
            ))),
        }
    }

    fn has_ended(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(Some(_)))
    }

    /// Says how the child ended, now that its output has.
    fn crash(&mut self) -> Failure {
        wait_briefly(|| self.has_ended());
        let ending = match self.process.try_wait() {
            Ok(Some(status)) => format!("it ended with {status}"),
            _ => "it closed its output".to_owned(),
        };
        Failure::Crash(ending + &last_words(&self.stderr_tail))
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(1);
    while !is_done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

/// The last line of a standard error that is ending, as the end of a sentence.
pub(crate) fn last_words(tail: &Arc<Mutex<Vec<u8>>>) -> String {
    // The thread that reads the pipe holds the other reference.
    wait_briefly(|| Arc::strong_count(tail) == 1);
    let stderr = (tail.lock()).map(|tail| String::from_utf8_lossy(&tail).into_owned());
    match stderr.unwrap_or_default().trim().lines().last() {
        Some(last) => format!(", after saying {}", quote(last.trim())),
        None => String::new(),
    }
}

fn kill_and_reap(process: &mut process::Child) {
    let _ = process.kill();
    let _ = process.wait();
}

impl Drop for Child {
    fn drop(&mut self) {
        self.guard = None;
        kill_and_reap(&mut self.process);
    }
}
