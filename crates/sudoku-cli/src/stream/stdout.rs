//! Writing pages to standard output.

use std::io::{self, Write};

use anyhow::Context;

pub fn write_out(text: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    #[cfg(target_os = "linux")]
    widen_pipe(&stdout, text.len());
    let written = stdout.write_all(text).and_then(|()| stdout.flush());
    written.context("cannot write the output")
}

/// Lets a pipe hold a whole page of solution lines, so that the next block is solved while its
/// reader takes this one. Easy puzzles would otherwise spend about a quarter of their time waiting.
#[cfg(target_os = "linux")]
fn widen_pipe(stdout: &io::StdoutLock<'_>, page_bytes: usize) {
    use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};

    const USUAL_BYTES: usize = 64 << 10;
    const WIDE_BYTES: usize = 512 << 10;
    // All of a user's pipes share one quota, so only large pages draw on it. A refusal costs only time.
    if page_bytes > USUAL_BYTES && fcntl_getpipe_size(stdout).is_ok_and(|size| size < WIDE_BYTES) {
        let _ = fcntl_setpipe_size(stdout, WIDE_BYTES);
    }
}
