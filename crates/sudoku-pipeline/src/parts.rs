//! Work over the parts of a slice, on rayon.

/// The result for each part, in order, from up to `threads` threads or else from all cores.
///
/// A thread calls `new_worker` before its first part, so a worker can own solvers and buffers. The
/// threads are this call's own and end with it, since those of a global pool do not survive a fork.
pub fn map_parts<P: Send, T: Send, W: FnMut(P) -> T>(
    threads: Option<usize>,
    parts: impl ExactSizeIterator<Item = P> + Send,
    new_worker: impl Fn() -> W + Sync,
) -> Vec<T> {
    // Counting the cores takes longer than most single parts do.
    let all = (parts.len() > 1).then(|| threads.unwrap_or_else(crate::all_cores));
    match all.unwrap_or(1).min(parts.len()) {
        #[cfg(feature = "threads")]
        threads @ 2.. => map_in_pool(threads, parts, new_worker),
        _ => parts.map(new_worker()).collect(),
    }
}

#[cfg(feature = "threads")]
fn map_in_pool<P: Send, T: Send, W: FnMut(P) -> T>(
    threads: usize,
    mut parts: impl Iterator<Item = P> + Send,
    new_worker: impl Fn() -> W + Sync,
) -> Vec<T> {
    use rayon::prelude::*;

    // Parts are handed out one at a time, since one can take a million times as long as the next.
    let work = || -> Vec<(usize, T)> {
        let numbered = parts.by_ref().enumerate().par_bridge();
        let results = numbered.map_init(
            || None,
            |worker, (index, part)| (index, worker.get_or_insert_with(&new_worker)(part)),
        );
        results.collect()
    };
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let builder = builder.stack_size(crate::STACK_BYTES);
    // If the system has no threads to give, the caller's will do.
    let Ok(mut results) = builder.build_scoped(|it| it.run(), |pool| pool.install(work)) else {
        return parts.map(new_worker()).collect();
    };
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
