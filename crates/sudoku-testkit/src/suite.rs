//! Runs the checks, each on a thread of its own so that a panic or a hang is only a failure.

use std::any::Any;
use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use sudoku_core::Engine;

use crate::checks::{CHECKS, CheckFn};
use crate::report::{FailedCheck, Report};
use crate::tester::Tester;

/// The default stack of a worker thread, which a solver must fit on every shape.
const STACK_BYTES: usize = 2 << 20;

/// The conformance suite for one engine, on the shapes and features that it declares.
#[derive(Clone, Debug)]
pub struct Suite {
    engine: Engine,
    patience: Duration,
    external: bool,
}

impl Suite {
    /// The whole suite.
    pub fn new(engine: Engine) -> Suite {
        Suite {
            engine,
            patience: Duration::from_secs(30),
            external: false,
        }
    }

    /// How long one call may take before it fails as a hang: 30 s unless set.
    ///
    /// The thread of such a call cannot be stopped, and is left running.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Suite {
        Suite { patience, ..self }
    }

    /// For a solver in another process, which knows no guess limit or cancel flag, and may choose
    /// among several solutions at random.
    #[must_use]
    pub fn external(self) -> Suite {
        Suite {
            external: true,
            ..self
        }
    }

    /// Runs the checks in order, up to the first that fails.
    pub fn run(&self) -> Report {
        let mut report = Report {
            engine: self.engine.clone(),
            checks: Vec::new(),
            failure: None,
        };
        let is_available = self.engine.unavailable_reason().is_none();
        for &(name, needs, check) in CHECKS {
            let applies = is_available && needs.iter().all(|&it| self.engine.has(it));
            match applies.then(|| self.run_check(name, check)).transpose() {
                Ok(asked) => report.checks.push((name, asked == Some(true))),
                Err(failure) => {
                    report.failure = Some(failure);
                    break;
                }
            }
        }
        report
    }

    /// Says whether the check asked the solver anything.
    fn run_check(&self, name: &'static str, check: CheckFn) -> Result<bool, FailedCheck> {
        let (sender, questions) = mpsc::channel();
        let mut tester = Tester {
            engine: self.engine.clone(),
            external: self.external,
            solvers: HashMap::new(),
            questions: sender,
        };
        let worker = thread::Builder::new()
            .name(format!("{}: {name}", self.engine.name()))
            .stack_size(STACK_BYTES)
            .spawn(move || check(&mut tester))
            .expect("a thread can be started");
        let mut last_question = None;
        let finding = loop {
            match questions.recv_timeout(self.patience) {
                Ok(question) => last_question = Some(question),
                Err(RecvTimeoutError::Timeout) if last_question.is_none() => {}
                Err(RecvTimeoutError::Timeout) => {
                    break Err(format!("did not return within {:?}", self.patience));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break worker.join().unwrap_or_else(|panic| Err(describe(&*panic)));
                }
            }
        };
        match (finding, last_question) {
            (Ok(()), question) => Ok(question.is_some()),
            (Err(finding), Some(question)) => Err(FailedCheck {
                check: name,
                finding,
                question,
            }),
            (Err(finding), None) => panic!("the check `{name}` is itself broken: {finding}"),
        }
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
    format!("gave no answer: {}", message.unwrap_or("it panicked"))
}

/// What [`conformance!`](crate::conformance) calls.
///
/// # Panics
/// With the report of the first engine that fails, or if there is no engine.
#[doc(hidden)]
#[track_caller]
pub fn assert_conformance(engines: impl IntoIterator<Item = Engine>) {
    let mut engines = engines.into_iter().peekable();
    assert!(engines.peek().is_some(), "there is no engine to test");
    for engine in engines {
        let report = Suite::new(engine).run();
        assert!(report.failure().is_none(), "\n{report}\n");
        // The test harness shows this on request: it is where a skipped backend is reported.
        println!("{report}");
    }
}
