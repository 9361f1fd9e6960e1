//! What Linux has counted for a child and its descendants. Other systems say nothing.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::core_clock::GRAIN;

/// Below this, the system's counts are too stale to show that threads shared some work.
const LEAST_SHARED_WORK: Duration = Duration::from_micros(200);

/// Whether this system shows the descendants of a child, and their waits for a core.
pub(crate) fn is_visible() -> bool {
    let counts = numbers("/proc/thread-self/schedstat".into());
    // A kernel that does not keep count gives zeros, even for the times that the thread has run.
    matches!(counts[..], [_, _, runs] if runs > 0) && fs::read("/proc/thread-self/children").is_ok()
}

fn numbers(file: PathBuf) -> Vec<u64> {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.split_whitespace().flat_map(str::parse).collect()
}

/// Each thread of a process and of its descendants: the process, and the thread's folder.
fn threads(root: u32) -> Vec<(u64, PathBuf)> {
    let (mut found, mut processes) = (Vec::new(), vec![u64::from(root)]);
    while let Some(process) = processes.pop() {
        let folders = fs::read_dir(format!("/proc/{process}/task")).into_iter();
        for folder in folders.flatten().flatten().map(|entry| entry.path()) {
            processes.extend(numbers(folder.join("children")));
            found.push((process, folder));
        }
    }
    found
}

/// Whether no thread of a process or of its descendants wants a core.
pub(crate) fn is_asleep(root: u32) -> bool {
    let sleeps = |(_, folder): &(u64, PathBuf)| {
        let stat = fs::read_to_string(folder.join("stat")).unwrap_or_default();
        let state = stat.rsplit_once(") ").map(|(_, fields)| fields);
        state.is_some_and(|state| state.starts_with(['S', 'D']))
    };
    let threads = threads(root);
    !threads.is_empty() && threads.iter().all(sleeps)
}

/// The time that a virtual machine's host has taken from its average core, since it started.
pub(crate) fn stolen() -> Duration {
    const COLUMN: usize = 8;
    const TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string("/proc/stat").unwrap_or_default();
    let cores = stat.lines().filter(|it| it.starts_with("cpu")).skip(1);
    let ticks = cores.filter_map(|it| it.split_whitespace().nth(COLUMN)?.parse::<f64>().ok());
    let ticks: Vec<f64> = ticks.collect();
    TICK.mul_f64(ticks.iter().sum::<f64>() / ticks.len().max(1) as f64)
}

#[cfg(target_os = "linux")]
fn process_cpu(process: u64) -> Option<u64> {
    let process = nix::unistd::Pid::from_raw(process.try_into().ok()?);
    let time = nix::time::clock_getcpuclockid(process).ok()?.now().ok()?;
    Duration::from(time).as_nanos().try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn process_cpu(_: u64) -> Option<u64> {
    None
}

/// The nanoseconds that a child and its descendants have had so far.
#[derive(Default)]
pub(crate) struct ProcessTimes {
    /// The CPU time of each process, with that of its threads that have ended.
    processes: HashMap<u64, u64>,
    /// Each thread's time on a core, and waiting for one.
    threads: HashMap<(u64, PathBuf), [u64; 2]>,
}

impl ProcessTimes {
    pub fn of(root: u32) -> ProcessTimes {
        let mut counts = ProcessTimes::default();
        for (process, folder) in threads(root) {
            // Read first, so that a thread which runs on does not look like the work of others.
            let whole = counts.processes.entry(process);
            whole.or_insert_with(|| process_cpu(process).unwrap_or(0));
            if let [cpu, waited, _] = numbers(folder.join("schedstat"))[..] {
                counts.threads.insert((process, folder), [cpu, waited]);
            }
        }
        counts
    }

    pub fn since(&self, before: &ProcessTimes) -> Usage {
        let (mut usage, mut busiest, mut times) = (Usage::default(), HashMap::new(), Vec::new());
        for (thread, now) in &self.threads {
            let then = before.threads.get(thread).copied().unwrap_or_default();
            let [cpu, waited] =
                [0, 1].map(|at| Duration::from_nanos(now[at].saturating_sub(then[at])));
            usage.waited += waited;
            let most = busiest.entry(thread.0).or_insert(cpu);
            *most = cpu.max(*most);
            times.push(cpu);
        }
        for (process, now) in &self.processes {
            let then = before.processes.get(process).copied().unwrap_or(0);
            let cpu = Duration::from_nanos(now.saturating_sub(then));
            usage.cpu += cpu;
            usage.helpers += cpu.saturating_sub(busiest.get(process).copied().unwrap_or(cpu));
        }
        usage.busy_threads = times.iter().filter(|&&it| it > usage.cpu / 32).count();
        usage
    }
}

/// Does some work, and returns for how long this process and its children had no core for it.
pub fn with_waits<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let (before, start) = (ProcessTimes::of(std::process::id()), Instant::now());
    let result = work();
    let usage = ProcessTimes::of(std::process::id()).since(&before);
    (result, usage.stalled(start.elapsed()))
}

/// What a child and its descendants used during one exchange.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    /// The time for which its threads were ready to run, but had no core.
    pub waited: Duration,
    /// The part of `cpu` that was not on the busiest thread of its process.
    helpers: Duration,
    /// The threads that took a real share of `cpu`, and have not ended.
    busy_threads: usize,
}

impl Usage {
    /// The part of `wall` that went in waits for a core. One thread may wait while another runs.
    pub fn stalled(self, wall: Duration) -> Duration {
        self.waited.min(wall.saturating_sub(self.cpu))
    }

    /// How many threads shared the work of an exchange that took `wall`.
    pub fn threads(self, wall: Duration) -> usize {
        let at_once = threads_at_once(self.cpu, wall);
        match self.cpu > LEAST_SHARED_WORK && (self.helpers > self.cpu / 4 || at_once > 1) {
            true => self.busy_threads.max(at_once).max(2),
            false => 1,
        }
    }

    /// Turns the times that a child reported into the times that count.
    ///
    /// Work on several threads counts as all its CPU time. Otherwise waits for a core are taken
    /// out, but never to below the CPU time, since some of them fell outside the child's stopwatch.
    pub fn correct(self, times: &mut [Duration], wall: Duration) {
        let claimed: Duration = times.iter().sum();
        if self.threads(wall) > 1 && !claimed.is_zero() {
            let factor = self.cpu.div_duration_f64(claimed);
            return times.iter_mut().for_each(|it| *it = it.mul_f64(factor));
        }
        let excess = claimed.saturating_sub(self.cpu).min(self.waited);
        // Only a long call can hold a wait.
        let room = |time: Duration| time.saturating_sub(GRAIN);
        let all_room: Duration = times.iter().copied().map(room).sum();
        if !all_room.is_zero() {
            let share = excess.min(all_room).div_duration_f64(all_room);
            times
                .iter_mut()
                .for_each(|it| *it -= room(*it).mul_f64(share));
        }
    }
}

/// How many threads must have run at once to use this much CPU time. Pipes overlap a little.
pub(crate) fn threads_at_once(cpu: Duration, wall: Duration) -> usize {
    ((cpu.div_duration_f64(wall.max(GRAIN)) - 0.2).ceil() as usize).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every figure is in microseconds.
    fn corrected<const N: usize>([cpu, waited, helpers]: [u64; 3], times: [u64; N]) -> [u64; N] {
        let [cpu, waited, helpers] = [cpu, waited, helpers].map(Duration::from_micros);
        let usage = Usage {
            cpu,
            waited,
            helpers,
            busy_threads: 1,
        };
        let mut times = times.map(Duration::from_micros);
        let wall = times.iter().sum::<Duration>() + Duration::from_millis(1);
        usage.correct(&mut times, wall);
        times.map(|time| (time.as_secs_f64() * 1e6).round() as u64)
    }

    #[test]
    fn waits_are_taken_out_and_sleep_is_not() {
        assert_eq!(corrected([10_500, 0, 0], [10_000]), [10_000]);
        assert_eq!(corrected([10_500, 25_000, 0], [30_000]), [10_500]);
        assert_eq!(corrected([500, 2_000, 0], [30_000]), [28_000]);
        assert_eq!(corrected([500, 4_000, 0], [5, 4_005, 5]), [5, 490, 5]);
    }

    #[test]
    fn several_threads_or_processes_count_as_their_cpu_time() {
        assert_eq!(corrected([20_000, 0, 10_000], [10_000]), [20_000]);
        assert_eq!(corrected([20_000, 9_000, 10_000], [50_000]), [20_000]);
        assert_eq!(corrected([20_000, 0, 0], [10_000]), [20_000]);
    }
}
