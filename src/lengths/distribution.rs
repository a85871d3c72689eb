//! What users ask about a game's length, with scipy's conventions at the edges.

use super::Lengths;
use super::sample::Sampler;
use super::table::{Chances, Table};
use crate::error::{Error, Result};
use crate::random::Key;
use crate::watch::Watch;

/// Chances this close to the greatest count as equal to it.
const TIE: f64 = 1e-12;

/// A turn with a greater chance than this moves `cdf` by far more than its rounding.
const SHOWS_IN_CDF: f64 = 1e-12;

/// Works out each part when it is first asked for.
pub struct Distribution {
    pub game: Box<dyn Lengths>,
    sampler: Option<Sampler>,
}

impl Distribution {
    pub fn new(game: impl Lengths + 'static) -> Self {
        Self { game: Box::new(game), sampler: None }
    }

    pub fn chances(&mut self, turns: f64, watch: &mut Watch) -> Result<Chances> {
        if turns.is_nan() {
            return Ok(Chances { pmf: f64::NAN, cdf: f64::NAN, sf: f64::NAN });
        }
        if turns < self.game.shortest() {
            return Ok(Chances::BEFORE_THE_START);
        }
        if turns == f64::INFINITY {
            return self.game.in_the_end(watch);
        }
        let whole = turns.floor();
        let chances = self.game.until(whole, watch, |table| table.at(whole))?;
        Ok(Chances { pmf: if turns == whole { chances.pmf } else { 0.0 }, ..chances })
    }

    /// The fewest turns whose `cdf` is at least `chance`.
    pub fn ppf(&mut self, chance: f64, watch: &mut Watch) -> Result<f64> {
        // Near 1, many turns share one rounded `cdf`, and only `sf` tells them apart. Elsewhere
        // `cdf` decides, so that `ppf(cdf(k))` is `k`.
        let find = |table: &Table| {
            let turns = table.first_with(|chances| chances.cdf >= chance)?;
            match chance <= 0.5 || table.at(turns)?.pmf > SHOWS_IN_CDF {
                true => Some(turns),
                false => table.first_with(|chances| chances.sf <= 1.0 - chance),
            }
        };
        self.quantile(chance, 1.0 - chance, find, watch)
    }

    /// The fewest turns whose `sf` is at most `chance`.
    pub fn isf(&mut self, chance: f64, watch: &mut Watch) -> Result<f64> {
        let find = |table: &Table| table.first_with(|chances| chances.sf <= chance);
        self.quantile(1.0 - chance, chance, find, watch)
    }

    /// Of the chances of ending `within` the answer and `beyond` it, the smaller is exact.
    fn quantile(
        &mut self,
        within: f64,
        beyond: f64,
        find: impl Fn(&Table) -> Option<f64>,
        watch: &mut Watch,
    ) -> Result<f64> {
        if within.is_nan() || within < 0.0 || beyond < 0.0 {
            return Ok(f64::NAN);
        } else if within == 0.0 {
            return Ok(self.game.shortest() - 1.0);
        } else if beyond == 0.0 {
            return self.game.longest(watch);
        }
        let means = if within < beyond { -(-within).ln_1p() } else { -beyond.ln() };
        match self.game.far_quantile(means, watch)? {
            Some(turns) => Ok(turns),
            None => self.game.until(f64::INFINITY, watch, find),
        }
    }

    /// The likeliest length of the games that end, if any do. A tie goes to the shortest.
    pub fn mode(&mut self, watch: &mut Watch) -> Result<Option<usize>> {
        if self.game.shortest().is_infinite() {
            return Ok(None);
        }
        let (mut seen, mut greatest) = (0, 0.0f64);
        self.game.until(f64::INFINITY, watch, |table| {
            // A tail only falls after its first period.
            while seen < table.listed.len() + table.tail.as_ref().map_or(0, |it| it.phases.len()) {
                let chances = table.at(seen as f64)?;
                (seen, greatest) = (seen + 1, greatest.max(chances.pmf));
                if chances.sf < greatest {
                    return Some(());
                }
            }
            table.tail.as_ref().map(drop)
        })?;
        if greatest < f64::MIN_POSITIVE {
            return Err(Error::NoMode { game: self.game.name() });
        }
        let ties = |chances: Chances| chances.pmf >= greatest * (1.0 - TIE);
        Ok((0..seen).find(|&turns| self.game.table().at(turns as f64).is_some_and(ties)))
    }

    pub fn sample(&mut self, key: Key, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let sampler = match self.sampler.take() {
            Some(sampler) => sampler,
            None => Sampler::new(&mut *self.game, watch)?,
        };
        self.sampler.insert(sampler).fill(key, lengths, watch)
    }
}
