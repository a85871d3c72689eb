//! What `snakes.Die` delegates to.

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::job;
use crate::board::forecast;
use crate::die::{Die, Then};
use crate::random::{Key, Throws};

#[pyclass(frozen, name = "Die", module = "snakes._native")]
pub struct NativeDie(pub Die);

#[pymethods]
impl NativeDie {
    /// Python has checked the `weights`, which are those of the faces from 1.
    #[new]
    fn new(weights: Vec<f64>, explode: bool, again: bool) -> PyResult<Self> {
        let after_top = match (explode, again) {
            (false, false) => Then::EndTurn,
            (true, false) => Then::Explode,
            (false, true) => Then::ThrowAgain,
            (true, true) => {
                return Err(PyValueError::new_err(
                    "explode and again cannot both be true: with explode the top face is added to \
                     the next before the piece moves, and with again the piece moves first",
                ));
            }
        };
        Ok(Self(Die::weighted(&weights, after_top)?))
    }

    fn throw(&self, py: Python, mut totals: PyReadwriteArray1<i64>, key: [u64; 4]) -> PyResult<()> {
        forecast::check_die(&self.0)?;
        let (throws, totals) = (Throws::new(&self.0, job::level()?), totals.as_slice_mut()?);
        job::run(py, |watch| throws.stream(Key(key).stream(0)).fill(totals, watch))
    }
}
