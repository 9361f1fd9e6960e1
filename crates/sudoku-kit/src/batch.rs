//! The batch form of a job that takes one puzzle at a time.

/// Enough for a thread to take at once, even of the quickest jobs.
const LARGEST_PART: usize = 256;

/// The result for each item, in order. Each thread has a worker of its own.
pub(crate) fn map_many<P: Sync, T: Send, W: FnMut(&P) -> T>(
    items: &[P],
    threads: Option<usize>,
    new_worker: impl Fn() -> W + Sync,
) -> Vec<T> {
    let new_worker = || {
        let mut worker = new_worker();
        move |_, part: &[P]| part.iter().map(&mut worker).collect()
    };
    map_parts(items, threads, new_worker)
}

/// The same for a worker that takes consecutive items together, with the index of the first.
pub(crate) fn map_parts<P: Sync, T: Send, W: FnMut(usize, &[P]) -> Vec<T>>(
    items: &[P],
    threads: Option<usize>,
    new_worker: impl Fn() -> W + Sync,
) -> Vec<T> {
    // Even a small batch is cut into enough parts to share out.
    let size = (items.len() / 32).clamp(1, LARGEST_PART);
    let parts = (0..).step_by(size).zip(items.chunks(size)).peekable();
    let new_worker = || {
        let mut worker = new_worker();
        move |(start, part)| worker(start, part)
    };
    let mut results = Vec::with_capacity(items.len());
    let Ok(()) = sudoku_pipeline::run(threads, parts, new_worker, |part| {
        results.extend(part);
        Ok::<(), std::convert::Infallible>(())
    });
    results
}
