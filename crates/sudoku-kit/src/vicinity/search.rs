//! A search under way: its jobs on all cores, and their results in order.

use std::collections::HashSet;
use std::iter::{Peekable, StepBy};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::vec;

use sudoku_pipeline::{Background, Source, lock};

use super::parts::{Part, Parts, parts};
use super::worker::{Judged, Worker};
use super::{BadVicinity, Key, Neighbour, Options, Seed, Vicinity};

impl Vicinity {
    /// Starts the search. Any [`Peekable`] iterator of [seeds](Vicinity::seed) will do, and is read
    /// as they are needed.
    pub fn search(
        self,
        seeds: impl Source<Item = Seed> + 'static,
    ) -> Result<Neighbours, BadVicinity> {
        self.check()?;
        let (options, seen) = (self.options, Arc::new(Mutex::new(self.known)));
        let (open_jobs, cancel) = (Arc::<AtomicUsize>::default(), options.cancel.clone());
        let jobs = Jobs {
            open_jobs: open_jobs.clone(),
            seeds,
            options: options.clone(),
            current: None,
            taken: 0,
        };
        let (threads, shared) = (options.threads, seen.clone());
        let new_worker = move || {
            let mut worker = Worker::new(options.clone(), shared.clone());
            move |(job, seeds_done): (Vec<Part>, u64)| (worker.run(&job), job.len(), seeds_done)
        };
        Ok(Neighbours {
            results: Background::start(threads, jobs, new_worker)
                .map_err(|error| BadVicinity::NoThread(error.kind()))?,
            ready: Vec::new().into_iter(),
            seen,
            open_jobs,
            cancel,
            parts_done: 0,
            seeds_done: 0,
        })
    }
}

struct Jobs<S> {
    seeds: S,
    options: Options,
    /// What is left of this shard's parts of the last seed.
    current: Option<Peekable<StepBy<Parts>>>,
    taken: u64,
    open_jobs: Arc<AtomicUsize>,
}

impl<S: Source<Item = Seed>> Jobs<S> {
    /// This shard's parts of the next seed.
    fn start_seed(&mut self) -> Option<Peekable<StepBy<Parts>>> {
        let Options {
            remove,
            add,
            pattern,
            shard: (number, count),
            ..
        } = self.options;
        let mut all = parts(self.seeds.next()?, remove, add, pattern);
        // Each seed starts with another shard, so that seeds of few parts are shared out too.
        let first = (u64::from(number) - 1 + self.taken) % u64::from(count);
        all.by_ref().take(first as usize).for_each(drop);
        self.taken += 1;
        Some(all.step_by(count as usize).peekable())
    }
}

impl<S: Source<Item = Seed>> Iterator for Jobs<S> {
    /// Parts of one shape, and how many seeds are done with them.
    type Item = (Vec<Part>, u64);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut job, size) = (Vec::<Part>::new(), self.options.parts_per_job());
        while job.len() < size && !self.options.cancel.load(Relaxed) {
            // A seed that is typed does not wait for the next.
            if self.current.is_none() && (job.is_empty() || self.seeds.has_more()) {
                self.current = self.start_seed();
            }
            let Some(own) = &mut self.current else { break };
            match own.next_if(|it| {
                job.first()
                    .is_none_or(|first| first.seed.shape == it.seed.shape)
            }) {
                Some(part) => job.push(part),
                None if own.peek().is_some() => break,
                None => self.current = None,
            }
        }
        self.current.take_if(|own| own.peek().is_none());
        let seeds_done = self.taken - u64::from(self.current.is_some());
        self.open_jobs
            .fetch_add(usize::from(!job.is_empty()), Relaxed);
        (!job.is_empty()).then_some((job, seeds_done))
    }
}

impl<S: Source<Item = Seed>> Source for Jobs<S> {
    fn has_more(&mut self) -> bool {
        self.current.is_some() || self.seeds.has_more()
    }
}

impl Options {
    /// Enough to fill a batch engine, unless ratings take most of the time and must be shared out.
    fn parts_per_job(&self) -> usize {
        match self.add {
            _ if self.se.is_some() || self.te.is_some() => 1,
            0 => 1024,
            _ if self.pattern || self.add == 1 => 256,
            _ => 4,
        }
    }
}

/// The puzzles of a [`Vicinity`], as they are found. Dropping it ends the search.
pub struct Neighbours {
    results: Background<(Vec<Judged>, usize, u64)>,
    ready: vec::IntoIter<Neighbour>,
    /// Only the reader adds to it, in order, so it does not matter when a worker looks.
    seen: Arc<Mutex<HashSet<Key>>>,
    /// The jobs that were handed out, and whose results have not been taken.
    open_jobs: Arc<AtomicUsize>,
    cancel: Arc<AtomicBool>,
    parts_done: u64,
    seeds_done: u64,
}

impl Neighbours {
    /// Waits for about this long at most, and tells whether the next puzzle, or the end, has come.
    /// It also returns when there is progress to show.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        // The wait for another seed may have no end.
        let is_over = self.cancel.load(Relaxed) && self.open_jobs.load(Relaxed) == 0;
        if self.ready.len() > 0 || is_over {
            return true;
        }
        self.results.wait(timeout) && (!self.take_job() || self.ready.len() > 0)
    }

    /// The seeds whose whole vicinity has been searched.
    pub fn seeds_done(&self) -> u64 {
        self.seeds_done
    }

    /// The grids that have had their last clues tried. A seed has one for each set of clues to
    /// remove, and more if over two are added.
    pub fn grids_done(&self) -> u64 {
        self.parts_done
    }

    /// False at the end.
    fn take_job(&mut self) -> bool {
        let Some((judged, parts, seeds_done)) = self.results.next() else {
            return false;
        };
        let mut seen = lock(&self.seen);
        let new = judged.into_iter().filter(|(key, _)| seen.insert(*key));
        self.ready = Vec::from_iter(new.filter_map(|(_, neighbour)| neighbour)).into_iter();
        self.open_jobs.fetch_sub(1, Relaxed);
        // A job that was cancelled may not be whole.
        if !self.cancel.load(Relaxed) {
            (self.parts_done, self.seeds_done) = (self.parts_done + parts as u64, seeds_done);
        }
        true
    }
}

impl Iterator for Neighbours {
    type Item = Neighbour;

    fn next(&mut self) -> Option<Neighbour> {
        while !self.wait(Duration::from_millis(100)) {}
        self.ready.next()
    }
}
