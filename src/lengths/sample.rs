//! Draws game lengths from their table, in constant time each and without playing.

use rand::RngExt;
use rand_distr::Exp1;
use rand_distr::weighted::WeightedAliasIndex;

use super::Lengths;
use super::table::{Table, Tail};
use crate::error::{Error, Result};
use crate::memory;
use crate::random::Key;
use crate::watch::Watch;

/// Less than 64 random bits can show.
const UNSEEN: f64 = 1e-20;
const LONGEST: f64 = i64::MAX as f64;
/// Over so small a part of its mean, a geometric distribution is flat to twelve digits.
const FLAT: f64 = 1e-12;

pub struct Sampler {
    /// Over the listed lengths, and then the turns of the tail's first period.
    lengths: WeightedAliasIndex<f64>,
    listed: usize,
    period: i64,
    periods_per_unit: f64,
    /// The bits of a huge number of periods that a float cannot supply.
    low_bits: i64,
}

impl Sampler {
    pub fn new(game: &mut (dyn Lengths + 'static), watch: &mut Watch) -> Result<Self> {
        let (name, mean) = (game.name(), game.mean(watch)?);
        let too_long = || Error::TooLongToDraw { game: name, mean };
        if mean.to_f64() > LONGEST {
            return Err(too_long());
        }
        let is_enough = |table: &Table| table.tail.is_some() || table.last().sf < UNSEEN;
        game.until(f64::INFINITY, watch, |table| is_enough(table).then_some(()))?;
        // The cut does not depend on how far earlier questions have taken the list.
        let (Table { listed, tail }, no_tail) = (game.table(), Tail::empty(0.0));
        let (listed, tail) = match listed.iter().position(|listed| listed.sf < UNSEEN) {
            Some(last) => (&listed[..=last], &no_tail),
            None => (&listed[..], tail.as_ref().expect("just waited for")),
        };
        let period = tail.phases.len();
        if tail.later * tail.split(LONGEST / period as f64).0 > UNSEEN {
            return Err(too_long());
        }
        let in_tail = tail.phases.iter().map(|phase| tail.later * phase.pmf);
        let weights = memory::collect(listed.iter().map(|listed| listed.pmf).chain(in_tail))?;
        // The alias table aborts if it finds no room for its own arrays, so look for room first.
        memory::with_capacity::<(f64, u32)>(weights.len())?;
        let periods_per_unit = tail.rate.to_f64().recip();
        Ok(Self {
            lengths: WeightedAliasIndex::new(weights).expect("the chances add up to 1"),
            listed: listed.len(),
            period: period as i64,
            periods_per_unit,
            low_bits: (1 << ((periods_per_unit * FLAT) as i64).max(1).ilog2()) - 1,
        })
    }

    pub fn fill(&self, key: Key, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let mut generator = key.stream(0);
        for lengths in lengths.chunks_mut(1 << 14) {
            for length in lengths.iter_mut() {
                let first = generator.sample(&self.lengths);
                *length = first as i64;
                if first >= self.listed {
                    let units: f64 = generator.sample(Exp1);
                    let mut periods = (units * self.periods_per_unit) as i64;
                    if self.low_bits > 0 {
                        periods ^= generator.random::<i64>() & self.low_bits;
                    }
                    *length = length.saturating_add(periods.saturating_mul(self.period));
                }
            }
            watch.spend(8 * lengths.len())?;
        }
        Ok(())
    }
}
