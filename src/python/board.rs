//! What `snakes.Board` delegates to.

use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::arguments::{self, Any, at_least, in_range, length_and_k, shown};
use super::die::NativeDie;
use super::distribution::NativeDistribution;
use super::job;
use crate::board::batch::{self, Batch};
use crate::board::limits::MAX_LENGTH;
use crate::board::{Board, Overshoot, Square, exact};
use crate::random::Key;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

fn overshoot_rule(name: &Any) -> PyResult<Overshoot> {
    let refusal = || format!("overshoot must be 'stay', 'win' or 'bounce', got {}", shown(name));
    let text = name.cast::<PyString>().map_err(|_| PyTypeError::new_err(refusal()))?;
    match &*text.to_string_lossy() {
        "stay" => Ok(Overshoot::Stay),
        "win" => Ok(Overshoot::Win),
        "bounce" => Ok(Overshoot::Bounce),
        _ => Err(PyValueError::new_err(refusal())),
    }
}

fn jump(pair: &Any, start: Square, length: Square) -> PyResult<(Square, Square)> {
    pair.py().check_signals()?;
    let (from, to): (Any, Any) = pair.extract()?;
    let from = in_range("each key of jumps", &from, start..=length)?;
    if from == length {
        return Err(PyValueError::new_err(format!(
            "jumps has one from {from}, but no jump may begin on the last square"
        )));
    }
    Ok((from, in_range(&format!("jumps[{from}]"), &to, start..=length)?))
}

#[pyclass(frozen, name = "Board", module = "snakes._native")]
pub struct NativeBoard(Board);

#[pymethods]
impl NativeBoard {
    #[new]
    fn new(
        length: &Any,
        jumps: &Any,
        start: &Any,
        die: &NativeDie,
        overshoot: &Any,
    ) -> PyResult<Self> {
        let length = in_range("length", length, 1..=MAX_LENGTH)?;
        let start = in_range("start", start, 0..=1)?;
        let mapping = jumps.cast::<PyMapping>().map_err(|_| {
            PyTypeError::new_err(format!(
                "jumps must be a mapping such as {{4: 14, 16: 6}}, got {}",
                shown(jumps)
            ))
        })?;
        let pairs = mapping.call_method0("items")?.try_iter()?;
        let jumps = pairs.map(|pair| jump(&pair?, start, length)).collect::<PyResult<_>>()?;
        Ok(Self(Board::new(length, jumps, start, die.0.clone(), overshoot_rule(overshoot)?)))
    }

    #[staticmethod]
    fn homework(length: &Any, k: &Any) -> PyResult<Self> {
        let (length, k) = length_and_k(length, k)?;
        Ok(Self(Board::homework(length, k)))
    }

    #[getter]
    fn length(&self) -> Square {
        self.0.length()
    }

    #[getter]
    fn start(&self) -> Square {
        self.0.start()
    }

    #[getter]
    fn k(&self) -> Option<u64> {
        self.0.snake_spacing()
    }

    fn jumps(&self) -> Vec<(Square, Square)> {
        let squares = self.0.start()..self.0.length();
        squares.filter_map(|from| Some((from, self.0.jump_from(from)?))).collect()
    }

    fn advance(&self, position: &Any, total: &Any) -> PyResult<Square> {
        let position = in_range("position", position, self.0.start()..=self.0.length())?;
        Ok(self.0.advance(position, at_least("total", total, 1)?))
    }

    fn simulate(
        &self,
        py: Python,
        mut turns: PyReadwriteArray1<i64>,
        key: [u64; 4],
        workers: &Any,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let turns = turns.as_slice_mut()?;
        let workers = arguments::workers(workers)?;
        let batch = Batch { games: turns.len(), key: Key(key), workers, level: job::level()? };
        job::run_with_progress(py, Some(&progress), |watch| {
            batch.simulate(std::iter::once(self.0.clone()), turns, watch)
        })
    }

    fn trace<'py>(&self, games: &Any<'py>, key: [u64; 4]) -> PyResult<[Array<'py, i64>; 4]> {
        let (py, games) = (games.py(), at_least("games", games, 0)?);
        let columns = job::run(py, |watch| batch::trace(&self.0, games, Key(key), watch))?;
        Ok(columns.map(|column| column.into_pyarray(py)))
    }

    fn expected_turns(&self, py: Python) -> PyResult<f64> {
        Ok(job::run(py, |watch| exact::mean(&self.0, watch))?.to_f64())
    }

    fn remaining_turns<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        Ok(job::run(py, |watch| exact::remaining_turns(&self.0, watch))?.into_pyarray(py))
    }

    fn expected_visits<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        Ok(job::run(py, |watch| exact::expected_visits(&self.0, watch))?.into_pyarray(py))
    }

    fn transition_matrix(&self, py: Python, mut matrix: PyReadwriteArray1<f64>) -> PyResult<()> {
        let matrix = matrix.as_slice_mut()?;
        job::run(py, |watch| exact::transition_matrix(&self.0, matrix, watch))
    }

    fn distribution(&self) -> NativeDistribution {
        NativeDistribution::new(self.0.clone())
    }
}
