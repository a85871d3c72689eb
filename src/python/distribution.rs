//! What `snakes.TurnDistribution` delegates to.

use std::sync::Mutex;

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::arguments::{Any, in_range};
use super::job;
use crate::board::Board;
use crate::board::exact::Distribution;
use crate::board::limits::MAX_PLAYERS;
use crate::error::Result;
use crate::random::Key;
use crate::watch::Watch;

#[pyclass(frozen, name = "Distribution", module = "snakes._native")]
pub struct NativeDistribution {
    board: Board,
    known: Mutex<Option<Distribution>>,
}

impl NativeDistribution {
    pub fn new(board: Board) -> Self {
        Self { board, known: Mutex::new(None) }
    }

    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce(&mut Distribution, &mut Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        job::run(py, |watch| {
            // Waiting for another thread could not be interrupted, and might outlast a fork.
            let (mut shared, mut own) = (self.known.try_lock(), None);
            let known = shared.as_deref_mut().unwrap_or(&mut own);
            let distribution = match known.take() {
                Some(distribution) => distribution,
                None => Distribution::new(&self.board, watch)?,
            };
            question(known.insert(distribution), watch)
        })
    }

    /// Replaces each value with the answer for it.
    fn ask_each(
        &self,
        mut values: PyReadwriteArray1<f64>,
        question: impl Fn(&mut Distribution, f64, &mut Watch) -> Result<f64> + Send,
    ) -> PyResult<()> {
        let py = values.py();
        let values = values.as_slice_mut()?;
        self.ask(py, move |distribution, watch| {
            values.iter_mut().try_for_each(|value| {
                *value = question(distribution, *value, watch)?;
                watch.spend(256)
            })
        })
    }
}

#[pymethods]
impl NativeDistribution {
    fn var(&self, py: Python) -> PyResult<f64> {
        Ok(self.ask(py, Distribution::variance)?.to_f64())
    }

    fn std(&self, py: Python) -> PyResult<f64> {
        Ok(self.ask(py, Distribution::variance)?.sqrt().to_f64())
    }

    fn finish_probability(&self, py: Python) -> PyResult<f64> {
        self.ask(py, Distribution::finish_probability)
    }

    fn support(&self, py: Python) -> PyResult<(Option<u32>, Option<u32>)> {
        self.ask(py, |distribution, watch| distribution.support(watch))
    }

    fn mode(&self, py: Python) -> PyResult<Option<usize>> {
        self.ask(py, Distribution::mode)
    }

    fn pmf(&self, values: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.ask_each(values, |known, turns, watch| Ok(known.chances(turns, watch)?.pmf))
    }

    fn cdf(&self, values: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.ask_each(values, |known, turns, watch| Ok(known.chances(turns, watch)?.cdf))
    }

    fn sf(&self, values: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.ask_each(values, |known, turns, watch| Ok(known.chances(turns, watch)?.sf))
    }

    fn ppf(&self, values: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.ask_each(values, Distribution::quantile)
    }

    fn rvs(&self, py: Python, mut lengths: PyReadwriteArray1<i64>, key: [u64; 4]) -> PyResult<()> {
        let lengths = lengths.as_slice_mut()?;
        self.ask(py, |known, watch| known.sample(Key(key), lengths, watch))
    }

    fn win_probabilities(&self, py: Python, players: &Any) -> PyResult<Vec<f64>> {
        let players = in_range("players", players, 1..=MAX_PLAYERS as u32)?;
        self.ask(py, |known, watch| known.win_probabilities(players as usize, watch))
    }
}
