//! Functions over arrays of homework boards. Python has checked and broadcast the arrays.

use numpy::ndarray::ArrayViewD;
use numpy::{PyReadonlyArray1, PyReadonlyArrayDyn, PyReadwriteArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use super::batch::{self, Options};
use super::job;
use crate::board::{Board, Setup, Square, exact};
use crate::parallel::{self, Workers};

type Grid<'py> = (PyReadonlyArrayDyn<'py, i64>, PyReadonlyArrayDyn<'py, i64>);

fn boards<'a>(
    lengths: &'a ArrayViewD<i64>,
    ks: &'a ArrayViewD<i64>,
) -> impl ExactSizeIterator<Item = Board> + Clone + Send + 'a {
    lengths.iter().zip(ks).map(|(&length, &k)| Board::homework(length as Square, k as u64))
}

/// Each board has an equal share of `starts`.
#[pyfunction]
pub fn simulate_batch(
    py: Python,
    grid: Grid,
    starts: Option<PyReadonlyArray1<Square>>,
    mut turns: PyReadwriteArrayDyn<i64>,
    options: Options,
) -> PyResult<()> {
    let (lengths, ks) = (grid.0.as_array(), grid.1.as_array());
    let starts = starts.as_ref().map(PyReadonlyArray1::as_slice).transpose()?;
    let setups = boards(&lengths, &ks).enumerate().map(|(index, board)| match starts {
        Some(starts) => {
            let share = starts.len() / lengths.len();
            Setup { board, starts: &starts[index * share..][..share] }
        }
        None => Setup::usual(board),
    });
    batch::simulate(py, setups, turns.as_slice_mut()?, options.read("turn")?)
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
