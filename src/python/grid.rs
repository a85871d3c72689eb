//! Functions over arrays of homework boards. Python has checked and broadcast the arrays.

use numpy::ndarray::ArrayViewD;
use numpy::{PyReadonlyArrayDyn, PyReadwriteArray1};
use pyo3::prelude::*;

use super::arguments::{self, Any};
use super::board::play_batch;
use super::job;
use crate::board::batch::Batch;
use crate::board::{Board, Square, exact};
use crate::parallel::{self, Workers};
use crate::random::Key;

type Grid<'py> = (PyReadonlyArrayDyn<'py, i64>, PyReadonlyArrayDyn<'py, i64>);

fn boards<'a>(
    lengths: &'a ArrayViewD<i64>,
    ks: &'a ArrayViewD<i64>,
) -> impl ExactSizeIterator<Item = Board> + Clone + Send + 'a {
    lengths.iter().zip(ks).map(|(&length, &k)| Board::homework(length as Square, k as u64))
}

#[pyfunction]
pub fn simulate_batch(
    py: Python,
    grid: Grid,
    games: usize,
    mut turns: PyReadwriteArray1<i64>,
    key: [u64; 4],
    workers: &Any,
    progress: Py<PyAny>,
) -> PyResult<()> {
    let (lengths, ks, turns) = (grid.0.as_array(), grid.1.as_array(), turns.as_slice_mut()?);
    let workers = arguments::workers(workers)?;
    let batch = Batch { games, key: Key(key), workers, level: job::level()? };
    play_batch(py, batch, boards(&lengths, &ks), turns, &progress)
}

#[pyfunction]
pub fn expected_turns(py: Python, grid: Grid, mut means: PyReadwriteArray1<f64>) -> PyResult<()> {
    let (lengths, ks, means) = (grid.0.as_array(), grid.1.as_array(), means.as_slice_mut()?);
    let workers =
        Workers::EVERY_CORE.for_job(means.len(), means.len() as f64 * exact::WORK_PER_MEAN);
    job::run(py, |watch| {
        parallel::for_each(
            boards(&lengths, &ks).zip(means),
            workers,
            watch,
            |(board, mean), watch| {
                *mean = exact::mean(&board, watch)?.to_f64();
                Ok(())
            },
        )
    })
}
