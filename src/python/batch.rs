//! What the batches of a board and of a grid share.

use pyo3::prelude::*;

use super::arguments::{self, Any};
use super::job::{self, ProgressBar};
use crate::board::batch::{Batch, Setups};
use crate::random::Key;

/// The arguments `games` (from each start), `rng` (as a key), `workers` and `progress`.
#[derive(FromPyObject)]
pub struct Options<'py>(usize, [u64; 4], Any<'py>, Any<'py>);

impl Options<'_> {
    /// The bar counts in `unit`.
    pub fn read(self, unit: &'static str) -> PyResult<(Batch, ProgressBar)> {
        let Self(games, key, workers, progress) = self;
        let (workers, level) = (arguments::workers(&workers)?, job::level()?);
        Ok((
            Batch { games, key: Key(key), workers, level },
            ProgressBar::as_asked(&progress, unit)?,
        ))
    }
}

pub fn simulate<'a>(
    py: Python,
    setups: impl Setups<'a>,
    turns: &mut [i64],
    (batch, mut bar): (Batch, ProgressBar),
) -> PyResult<()> {
    let (forecast, needs_total) = (setups.clone(), bar.show == Some(true));
    let left = bar.during(py, |watch| match needs_total {
        true => batch.expected_work(forecast, watch).map(Some),
        false => batch.play_if_quick(forecast, turns, watch),
    })?;
    if let Some(work) = left {
        bar.total = Some(work.throws().round() as u64);
        bar.during(py, |watch| batch.play(setups, &work, turns, watch))?;
    }
    bar.finish(py)
}
