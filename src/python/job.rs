//! Runs long work without the GIL, looking in on Python for Ctrl-C and the progress bar.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::board::batch::Level;
use crate::error::{Error, Result};
use crate::watch::Watch;

/// Taking the GIL can cost 5 ms when another thread is busy, so it is not done more often.
const BETWEEN_CHECKS: Duration = Duration::from_millis(40);

pub fn run<T: Send>(py: Python, work: impl FnOnce(&mut Watch) -> Result<T> + Send) -> PyResult<T> {
    run_with_progress(py, None, work)
}

/// `progress` is called with the number of newly finished games.
pub fn run_with_progress<T: Send>(
    py: Python,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut Watch) -> Result<T> + Send,
) -> PyResult<T> {
    let look_in = |py: Python, games: u64| {
        py.check_signals()?;
        progress.map_or(Ok(()), |progress| progress.call1(py, (games,)).map(drop))
    };
    let (mut raised, mut unreported) = (None, 0);
    let outcome = py.detach(|| {
        let mut checked = Instant::now();
        work(&mut Watch::new(|games| {
            unreported += games;
            if checked.elapsed() < BETWEEN_CHECKS {
                return Ok(());
            }
            let seen = Python::try_attach(|py| look_in(py, std::mem::take(&mut unreported)));
            checked = Instant::now();
            seen.ok_or(Error::Interrupted)?.map_err(|error| {
                raised = Some(error);
                Error::Interrupted
            })
        }))
    });
    let result = raised.map_or_else(|| outcome.map_err(PyErr::from), Err)?;
    look_in(py, unreported)?;
    Ok(result)
}

pub fn level() -> Result<Level> {
    static LEVEL: LazyLock<Result<Level>> = LazyLock::new(|| {
        Level::capped_at(&std::env::var_os("SNAKES_SIMD").unwrap_or_default().to_string_lossy())
    });
    LEVEL.clone()
}

/// The vector instructions that batches use: "avx512", "avx2" or "portable".
///
/// It is the best that the CPU has, or at most the one that the environment variable SNAKES_SIMD
/// names at import. All three give the same games from the same seed.
///
/// >>> snakes.simd_level() in ("avx512", "avx2", "portable")
/// True
#[pyfunction]
pub fn simd_level() -> PyResult<&'static str> {
    Ok(level()?.name())
}
