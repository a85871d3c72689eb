//! Spreads tasks over threads that live only as long as the call, so that a fork finds no pool.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::watch::Watch;

/// Below this many steps of a nanosecond or so, starting a thread costs more than it saves.
const WORK_WORTH_A_THREAD: f64 = 5e5;
/// Bounds the memory of a run, and the harm that its tasks do by taking longer than they weigh.
const LONGEST_RUN: usize = 512;
const WAIT_BETWEEN_REPORTS: Duration = Duration::from_millis(10);

/// The most threads that a job may use.
#[derive(Clone, Copy, Debug)]
pub struct Workers(pub usize);

impl Workers {
    pub const ONE: Self = Self(1);
    pub const EVERY_CORE: Self = Self(usize::MAX);

    /// No more threads than cores, or than a job of this size can keep busy.
    pub fn for_job(self, tasks: usize, work: f64) -> Self {
        match self.0.min(tasks).min((work / WORK_WORTH_A_THREAD) as usize) {
            0 | 1 => Self::ONE,
            wanted => Self(wanted.min(thread::available_parallelism().map_or(1, usize::from))),
        }
    }
}

/// The number of games in each block of a batch. It decides the random streams, so it must not depend
/// on the machine. A block ends with its slowest lane, so large blocks waste least, while many blocks
/// keep most cores busy. Their size and their number grow alike.
pub fn block_size(games: usize, smallest: usize) -> usize {
    games.saturating_mul(smallest).isqrt().clamp(smallest, 1 << 15)
}

/// Runs every task, on the calling thread and others, until the first error. Only the calling
/// thread touches `watch`.
pub fn for_each<T>(
    tasks: impl Iterator<Item = T> + Send,
    workers: Workers,
    watch: &mut Watch,
    run: impl Fn(T, &mut Watch) -> Result<()> + Sync,
) -> Result<()> {
    if workers.0 <= 1 {
        return { tasks }.try_for_each(|task| run(task, watch)).and_then(|()| watch.report());
    }
    let tasks = Mutex::new(tasks);
    let failure = OnceLock::new();
    let done_elsewhere = AtomicU64::new(0);

    let fail = |error| _ = failure.set(error);
    let go_on = || failure.get().map_or(Ok(()), |_| Err(Error::Interrupted));
    let next_task = || tasks.lock().ok()?.next();
    let work = |watch: &mut Watch| {
        let done = std::iter::from_fn(next_task).try_for_each(|task| run(task, watch));
        done.and_then(|()| watch.report()).unwrap_or_else(fail);
    };
    let help = || {
        work(&mut Watch::new(|done| {
            done_elsewhere.fetch_add(done, Relaxed);
            go_on()
        }));
    };

    thread::scope(|scope| {
        let (helping, helpers) = mpsc::channel::<()>();
        for _ in 1..workers.0 {
            let helping = helping.clone();
            // If the system has no thread to give, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                help();
                drop(helping);
            });
        }
        drop(helping);

        let mut relay = Watch::new(|done| {
            go_on()?;
            watch.count(done + done_elsewhere.swap(0, Relaxed));
            watch.report()
        });
        work(&mut relay);
        let mut waiting = true;
        while waiting {
            waiting =
                helpers.recv_timeout(WAIT_BETWEEN_REPORTS) == Err(mpsc::RecvTimeoutError::Timeout);
            relay.report().unwrap_or_else(fail);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// The same for tasks with weights, whose sum is `in_all`. A thread takes a run of them at a time.
///
/// Threads that take small tasks in turn fight for the queue, and each waits while the system clears
/// the same huge page of the result. Runs get lighter as work runs out, so the threads still end
/// together. This is known as guided self-scheduling.
pub fn in_runs<T: Send>(
    tasks: impl Iterator<Item = (f64, T)> + Send,
    in_all: f64,
    workers: Workers,
    watch: &mut Watch,
    run: impl Fn(T, &mut Watch) -> Result<()> + Sync,
) -> Result<()> {
    for_each(runs(tasks, in_all, workers), workers, watch, |tasks, watch| {
        tasks.into_iter().try_for_each(|task| run(task, watch))
    })
}

fn runs<T>(
    mut tasks: impl Iterator<Item = (f64, T)>,
    mut left: f64,
    workers: Workers,
) -> impl Iterator<Item = Vec<T>> {
    std::iter::from_fn(move || {
        let (mut run, to_leave) = (vec![], left - left / (4.0 * workers.0 as f64));
        for (weight, task) in tasks.by_ref().take(LONGEST_RUN) {
            run.push(task);
            left -= weight;
            if left <= to_leave {
                break;
            }
        }
        (!run.is_empty()).then_some(run)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_hold_every_task_in_order_and_dwindle() {
        let split = |weights: &[f64]| {
            let tasks = weights.iter().copied().zip(0..);
            let runs = Vec::from_iter(runs(tasks, weights.iter().sum(), Workers(2)));
            assert_eq!(runs.concat(), Vec::from_iter(0..weights.len()));
            Vec::from_iter(runs.iter().map(Vec::len))
        };
        assert_eq!(split(&[1.0; 17]), [3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(split(&[[0.0; 600].as_slice(), &[9.0; 3]].concat()), [512, 89, 1, 1]);
    }

    #[test]
    fn every_task_runs_once_and_is_reported() {
        let (mut runs, mut reported) = (vec![0; 1000], 0);
        let mut watch = Watch::new(|games| {
            reported += games;
            Ok(())
        });
        for_each(runs.iter_mut(), Workers(3), &mut watch, |runs, watch| {
            *runs += 1;
            watch.count(2);
            Ok(())
        })
        .unwrap();
        drop(watch);
        assert_eq!((runs, reported), (vec![1; 1000], 2000));
    }

    #[test]
    fn the_first_error_stops_endless_tasks_and_is_returned() {
        let error = Error::NoFaces;
        let outcome = for_each(0..3, Workers(3), &mut Watch::nobody(), |task, watch| {
            if task == 2 {
                return Err(error.clone());
            }
            loop {
                watch.report()?;
            }
        });
        assert_eq!(outcome, Err(error));
    }
}
