//! The batch form of a job that takes one puzzle at a time.

/// Enough for a thread to take at once, even of the quickest jobs.
const LARGEST_PART: usize = 256;

/// A batch engine is at nearly full speed with this many puzzles, and solves even hard ones in 20 ms.
pub(crate) const FULL_LANES: usize = 2048;

/// The result for each item, in order. Each thread has a clone of the worker.
pub(crate) fn map_many<P: Sync, T: Send>(
    items: &[P],
    threads: Option<usize>,
    mut worker: impl FnMut(&P) -> T + Clone + Sync,
) -> Vec<T> {
    map_parts(items, threads, move |_, part| {
        part.iter().map(&mut worker).collect()
    })
}

/// The same for a worker that takes consecutive items together, with the index of the first.
pub(crate) fn map_parts<P: Sync, T: Send>(
    items: &[P],
    threads: Option<usize>,
    worker: impl FnMut(usize, &[P]) -> Vec<T> + Clone + Sync,
) -> Vec<T> {
    let size = part_size(items.len(), LARGEST_PART);
    let parts = sudoku_pipeline::map_parts(threads, items.chunks(size).enumerate(), || {
        let mut worker = worker.clone();
        move |(number, part)| worker(number * size, part)
    });
    let mut results = Vec::with_capacity(items.len());
    parts.into_iter().for_each(|part| results.extend(part));
    results
}

/// Even a small batch is cut into enough parts to share out.
pub(crate) fn part_size(items: usize, largest: usize) -> usize {
    (items / 32).clamp(1, largest)
}

/// The same, but at least `wanted` if `largest` shows that a batch engine will take the parts. It
/// is several times as fast in large parts as in small ones.
pub(crate) fn batch_size(items: usize, largest: usize, wanted: impl FnOnce() -> usize) -> usize {
    let least = (largest > FULL_LANES).then(|| wanted().min(largest));
    part_size(items, largest).max(least.unwrap_or(1))
}
