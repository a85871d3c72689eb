//! How a long job tells of its progress, and learns that it should stop.

use crate::error::{Error, Result};

/// Steps of a nanosecond or a few between two reports.
const WORK_PER_REPORT: usize = 1 << 20;

/// Passes the number of newly finished games to `report` every millisecond or so. An error from
/// `report` stops the job.
pub struct Watch<'a> {
    report: Box<dyn FnMut(u64) -> Result<()> + 'a>,
    work: usize,
    games: u64,
    /// The work that is left before the job is given up.
    pub budget: u64,
}

impl<'a> Watch<'a> {
    pub fn new(report: impl FnMut(u64) -> Result<()> + 'a) -> Self {
        Self { report: Box::new(report), work: 0, games: 0, budget: u64::MAX }
    }

    pub fn nobody() -> Self {
        Self::new(|_| Ok(()))
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < WORK_PER_REPORT { Ok(()) } else { self.report() }
    }

    pub fn count_games(&mut self, games: u64) {
        self.games += games;
    }

    #[cold]
    pub fn report(&mut self) -> Result<()> {
        self.budget = self.budget.saturating_sub(std::mem::take(&mut self.work) as u64);
        (self.report)(std::mem::take(&mut self.games))?;
        if self.budget == 0 { Err(Error::OverBudget) } else { Ok(()) }
    }
}
