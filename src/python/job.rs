//! Runs long work without the GIL, looking in on Python for Ctrl-C and the progress bar.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::arguments::{Any, flag};
use crate::error::{Error, Result};
use crate::vector::Level;
use crate::watch::Watch;

/// Taking the GIL can cost 5 ms when another thread is busy, so it is not done more often.
const BETWEEN_CHECKS: Duration = Duration::from_millis(40);

/// A job that lasts gets a progress bar of its own.
pub fn run<T: Send>(py: Python, work: impl FnOnce(&mut Watch) -> Result<T> + Send) -> PyResult<T> {
    ProgressBar::new(None, "game", None).during(py, work)
}

/// `progress` is called with each count of what is newly done.
pub fn run_with_progress<T: Send>(
    py: Python,
    progress: &Py<PyAny>,
    work: impl FnOnce(&mut Watch) -> Result<T> + Send,
) -> PyResult<T> {
    let report = |py: Python, done: u64| progress.call1(py, (done,)).map(drop);
    let (result, unreported) = run_looking_in(py, report, work)?;
    report(py, unreported)?;
    Ok(result)
}

/// Also gives what was done after the last report.
fn run_looking_in<T: Send>(
    py: Python,
    mut report: impl FnMut(Python, u64) -> PyResult<()> + Send,
    work: impl FnOnce(&mut Watch) -> Result<T> + Send,
) -> PyResult<(T, u64)> {
    let (mut raised, mut unreported) = (None, 0);
    let outcome = py.detach(|| {
        let mut checked = Instant::now();
        work(&mut Watch::new(|done| {
            unreported += done;
            if checked.elapsed() < BETWEEN_CHECKS {
                return Ok(());
            }
            let seen = Python::try_attach(|py| {
                py.check_signals()?;
                report(py, std::mem::take(&mut unreported))
            });
            checked = Instant::now();
            seen.ok_or(Error::Interrupted)?.map_err(|error| {
                raised = Some(error);
                Error::Interrupted
            })
        }))
    });
    let result = raised.map_or_else(|| outcome.map_err(PyErr::from), Err)?;
    py.check_signals()?;
    Ok((result, unreported))
}

/// The bar of `snakes.common.progress`. The first advance opens it, so a quick call pays nothing.
pub struct ProgressBar {
    pub total: Option<u64>,
    unit: &'static str,
    /// Whether it is forced on or off.
    pub show: Option<bool>,
    done: u64,
    /// The context manager, and the function that it yielded.
    open: Option<(Py<PyAny>, Py<PyAny>)>,
}

impl ProgressBar {
    pub fn new(total: Option<u64>, unit: &'static str, show: Option<bool>) -> Self {
        Self { total, unit, show, done: 0, open: None }
    }

    /// For the argument `progress` of a batch.
    pub fn as_asked(progress: &Any, unit: &'static str) -> PyResult<Self> {
        let show = (!progress.is_none()).then(|| flag("progress", progress)).transpose()?;
        Ok(Self::new(None, unit, show))
    }

    pub fn during<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        Ok(run_looking_in(py, |py, done| self.advance(py, done), work)?.0)
    }

    /// Never passes the total, which may be an estimate.
    pub fn advance(&mut self, py: Python, count: u64) -> PyResult<()> {
        let (_, advance) = match &mut self.open {
            Some(open) => open,
            closed => {
                let module = py.import("snakes.common.progress")?;
                let bar =
                    module.call_method1("progress_bar", (self.total, self.unit, self.show))?;
                let advance = bar.call_method0("__enter__")?;
                closed.insert((bar.unbind(), advance.unbind()))
            }
        };
        let count = self.total.map_or(count, |total| count.min(total - self.done));
        self.done += count;
        advance.call1(py, (count, self.total)).map(drop)
    }

    /// Fills a bar that was asked for, since it stays on the screen.
    pub fn finish(mut self, py: Python) -> PyResult<()> {
        match (self.show, self.total) {
            (Some(true), Some(total)) => self.advance(py, total),
            _ => Ok(()),
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if let Some((bar, _)) = self.open.take() {
            // A bar that cannot be wiped is no reason to lose the answer.
            Python::try_attach(|py| {
                _ = bar.call_method1(py, "__exit__", (py.None(), py.None(), py.None()));
            });
        }
    }
}

pub fn level() -> Result<Level> {
    static LEVEL: LazyLock<Result<Level>> = LazyLock::new(|| {
        Level::capped_at(&std::env::var_os("SNAKES_SIMD").unwrap_or_default().to_string_lossy())
    });
    LEVEL.clone()
}

/// The vector instructions that batches use: "avx512", "avx2", "neon" or "portable".
///
/// It is the best that the CPU has, or at most the one that the environment variable SNAKES_SIMD
/// names at import. All give the same games from the same seed.
///
/// >>> snakes.simd_level() in ("avx512", "avx2", "neon", "portable")
/// True
#[pyfunction]
pub fn simd_level() -> PyResult<&'static str> {
    Ok(level()?.name())
}
