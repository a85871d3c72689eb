//! How a long job tells of its progress, and learns that it should stop.

use crate::error::{Error, Result};

/// Steps of a nanosecond or a few between two reports.
const WORK_PER_REPORT: usize = 1 << 20;

/// A game takes `throws` on average, and its end is `worth` so much progress.
#[derive(Clone, Copy)]
pub struct Pace {
    pub throws: f64,
    pub worth: f64,
}

/// Passes what is newly done to `report` every millisecond or so: games, or else expected throws. An
/// error from `report` stops the job.
pub struct Watch<'a> {
    report: Box<dyn FnMut(u64) -> Result<()> + 'a>,
    work: usize,
    done: u64,
    /// That of the games in hand, where progress is not simply in games.
    pub pace: Option<Pace>,
    /// The work that is left before the job is given up.
    pub budget: u64,
}

impl<'a> Watch<'a> {
    pub fn new(report: impl FnMut(u64) -> Result<()> + 'a) -> Self {
        Self { report: Box::new(report), work: 0, done: 0, pace: None, budget: u64::MAX }
    }

    pub fn nobody() -> Self {
        Self::new(|_| Ok(()))
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < WORK_PER_REPORT { Ok(()) } else { self.report() }
    }

    pub fn count(&mut self, done: u64) {
        self.done += done;
    }

    #[cold]
    pub fn report(&mut self) -> Result<()> {
        self.budget = self.budget.saturating_sub(std::mem::take(&mut self.work) as u64);
        (self.report)(std::mem::take(&mut self.done))?;
        if self.budget == 0 { Err(Error::OverBudget) } else { Ok(()) }
    }
}
