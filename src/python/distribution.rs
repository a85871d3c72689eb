//! What `snakes.TurnDistribution` delegates to.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::job;
use crate::error::Result;
use crate::lengths::Distribution;
use crate::random::Key;
use crate::watch::Watch;

type Make = dyn Fn(&mut Watch) -> Result<Distribution> + Send + Sync;

#[pyclass(frozen, name = "Distribution", module = "snakes._native")]
pub struct NativeDistribution {
    make: Box<Make>,
    known: Mutex<Option<Distribution>>,
    budget: AtomicU64,
}

impl NativeDistribution {
    pub fn new(
        budget: Option<u64>,
        make: impl Fn(&mut Watch) -> Result<Distribution> + Send + Sync + 'static,
    ) -> Self {
        Self {
            make: Box::new(make),
            known: Mutex::new(None),
            budget: budget.unwrap_or(u64::MAX).into(),
        }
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
            watch.budget = self.budget.load(Relaxed);
            let distribution = known.take().map_or_else(|| (self.make)(watch), Ok);
            let answer = distribution.and_then(|it| question(known.insert(it), watch));
            self.budget.store(watch.budget, Relaxed);
            answer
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
    fn mean(&self, py: Python) -> PyResult<f64> {
        Ok(self.ask(py, |known, watch| known.game.mean(watch))?.to_f64())
    }

    fn var(&self, py: Python) -> PyResult<f64> {
        Ok(self.ask(py, |known, watch| known.game.variance(watch))?.to_f64())
    }

    fn std(&self, py: Python) -> PyResult<f64> {
        Ok(self.ask(py, |known, watch| known.game.variance(watch))?.sqrt().to_f64())
    }

    fn finish_probability(&self, py: Python) -> PyResult<f64> {
        self.ask(py, |known, watch| known.game.finish_probability(watch))
    }

    fn shortest(&self, py: Python) -> PyResult<f64> {
        self.ask(py, |known, _| Ok(known.game.shortest()))
    }

    fn longest(&self, py: Python) -> PyResult<f64> {
        self.ask(py, |known, watch| known.game.longest(watch))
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
        self.ask_each(values, Distribution::ppf)
    }

    fn isf(&self, values: PyReadwriteArray1<f64>) -> PyResult<()> {
        self.ask_each(values, Distribution::isf)
    }

    fn rvs(&self, py: Python, mut lengths: PyReadwriteArray1<i64>, key: [u64; 4]) -> PyResult<()> {
        let lengths = lengths.as_slice_mut()?;
        self.ask(py, |known, watch| known.sample(Key(key), lengths, watch))
    }
}
