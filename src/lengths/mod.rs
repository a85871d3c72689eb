//! The number of turns in a game, for any game that can list their chances.
//!
//! A game implements [`Lengths`], and fills a [`table`] as far as it is asked to. [`Distribution`]
//! reads chances, quantiles, the mode and samples from that.

mod distribution;
mod sample;
pub mod table;

pub use self::distribution::Distribution;
use self::table::{Chances, Table};
use crate::error::{GameName, Result};
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// How far a table is listed in search of its tail. The work is up to about a minute.
pub const MAX_LISTED_TURNS: usize = 10_000_000;
pub const MAX_LISTING_WORK: u64 = 100_000_000_000;

pub type IsEnough<'a> = &'a mut dyn FnMut(&Table) -> bool;

/// A game that never ends has an infinite length.
pub trait Lengths: Send {
    fn name(&self) -> GameName;

    fn mean(&mut self, watch: &mut Watch) -> Result<WideFloat>;
    fn variance(&mut self, watch: &mut Watch) -> Result<WideFloat>;
    /// The turns of the shortest game, or infinity.
    fn shortest(&self) -> f64;
    /// The turns of the longest game, or infinity.
    fn longest(&mut self, watch: &mut Watch) -> Result<f64>;

    fn table(&self) -> &Table;
    /// Lists more turns until the table is enough, as it must be when it has its tail. `asked` is
    /// the turn that the question is about, or infinity if it is about when games end.
    fn list(&mut self, asked: f64, is_enough: IsEnough, watch: &mut Watch) -> Result<()>;

    /// The chances after infinitely many turns.
    fn in_the_end(&mut self, _: &mut Watch) -> Result<Chances> {
        Ok(Chances::new(0.0, 1.0, 0.0))
    }

    /// It is 1 only if every game ends.
    fn finish_probability(&mut self, _: &mut Watch) -> Result<f64> {
        Ok(1.0)
    }

    /// The turns that a share `exp(-means)` of games outlast, if that is known without the table.
    fn far_quantile(&mut self, _means: f64, _: &mut Watch) -> Result<Option<f64>> {
        Ok(None)
    }
}

impl dyn Lengths {
    /// Lists more turns until `answer` has one.
    fn until<T>(
        &mut self,
        asked: f64,
        watch: &mut Watch,
        mut answer: impl FnMut(&Table) -> Option<T>,
    ) -> Result<T> {
        let mut found = None;
        let is_enough = &mut |table: &Table| {
            found = answer(table);
            found.is_some()
        };
        self.list(asked, is_enough, watch)?;
        Ok(found.expect("the list is long enough"))
    }
}
