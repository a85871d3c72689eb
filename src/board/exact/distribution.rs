//! The distribution of a game's length, with scipy's conventions at the edges.

use super::lundberg::Lundberg;
use super::passage::Passage;
use super::sample::Sampler;
use super::solver::Solver;
use super::table::{Chances, Table};
use super::{moments, renewal};
use crate::board::{Board, Square};
use crate::error::{Error, Result};
use crate::random::Key;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// Chances this close to the greatest count as equal to it.
const TIE: f64 = 1e-12;

/// A turn with a greater chance than this moves `cdf` by far more than its rounding.
const SHOWS_IN_CDF: f64 = 1e-12;

/// A shorter board is listed as far as its tail in a moment, which gives closer quantiles.
const FEWEST_NODES_FOR_BOUNDS: usize = 3000;

/// Works out each part when it is first asked for. A game that never ends has an infinite length.
pub struct Distribution {
    solver: Solver,
    game: Passage,
    variance: Option<WideFloat>,
    bounds: Option<Option<Lundberg>>,
    sampler: Option<Sampler>,
}

impl Distribution {
    pub fn new(board: &Board, watch: &mut Watch) -> Result<Self> {
        Self::from_square(board, board.start, watch)
    }

    /// Of the turns left to a piece that stands on `square`.
    pub fn from_square(board: &Board, square: Square, watch: &mut Watch) -> Result<Self> {
        let solver = Solver::new(board)?;
        let game = Passage::new(&solver, solver.chain.node_of(square), watch)?;
        Ok(Self { solver, game, variance: None, bounds: None, sampler: None })
    }

    pub fn mean(&mut self, watch: &mut Watch) -> Result<WideFloat> {
        self.game.mean(&self.solver, watch)
    }

    pub fn variance(&mut self, watch: &mut Watch) -> Result<WideFloat> {
        let reachability = &self.game.reachability;
        let variance = match self.variance {
            Some(variance) => variance,
            None if !reachability.always_finishes() => WideFloat::INFINITY,
            None => moments::variance(&self.solver, reachability.origin, watch)?,
        };
        Ok(*self.variance.insert(variance))
    }

    pub fn finish_probability(&mut self, watch: &mut Watch) -> Result<f64> {
        self.game.finish_probability(&self.solver, watch)
    }

    /// The turns of the shortest game, or infinity.
    pub fn shortest(&self) -> f64 {
        self.game.reachability.shortest_game().map_or(f64::INFINITY, f64::from)
    }

    /// The turns of the longest game, or infinity.
    pub fn longest(&mut self, watch: &mut Watch) -> Result<f64> {
        let longest = self.game.reachability.longest_game(&self.solver.chain, watch)?;
        Ok(longest.map_or(f64::INFINITY, f64::from))
    }

    pub fn chances(&mut self, turns: f64, watch: &mut Watch) -> Result<Chances> {
        if turns.is_nan() {
            return Ok(Chances { pmf: f64::NAN, cdf: f64::NAN, sf: f64::NAN });
        }
        if turns < self.shortest() {
            return Ok(Chances::BEFORE_THE_START);
        }
        if turns == f64::INFINITY {
            return self.game.in_the_end(&self.solver, watch);
        }
        let whole = turns.floor();
        let chances = self.game.until(&self.solver, whole, watch, |table| table.at(whole))?;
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
            return Ok(self.shortest() - 1.0);
        } else if beyond == 0.0 {
            return self.longest(watch);
        }
        let means = if within < beyond { -(-within).ln_1p() } else { -beyond.ln() };
        match self.bounds(watch)?.and_then(|bounds| bounds.quantile(means)) {
            Some(turns) => Ok(turns),
            None => self.game.until(&self.solver, f64::INFINITY, watch, find),
        }
    }

    fn bounds(&mut self, watch: &mut Watch) -> Result<Option<Lundberg>> {
        if self.bounds.is_none() && self.solver.chain.nodes() >= FEWEST_NODES_FOR_BOUNDS {
            let (chain, reachability) = (&self.solver.chain, &self.game.reachability);
            let bounds = match renewal::longest_attempt(chain, reachability, watch)? {
                Some(turns) => Lundberg::new(self.mean(watch)?, turns),
                None => None,
            };
            self.bounds = Some(match bounds {
                Some(it) if it.wants_variance() => Some(it.with_variance(self.variance(watch)?)),
                bounds => bounds,
            });
        }
        Ok(self.bounds.flatten())
    }

    /// The likeliest length of the games that end, if any do. A tie goes to the shortest.
    pub fn mode(&mut self, watch: &mut Watch) -> Result<Option<usize>> {
        if self.shortest().is_infinite() {
            return Ok(None);
        }
        let (mut seen, mut greatest) = (0, 0.0f64);
        self.game.until(&self.solver, f64::INFINITY, watch, |table| {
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
            return Err(Error::NoMode { board: self.solver.chain.board.name() });
        }
        let ties = |chances: Chances| chances.pmf >= greatest * (1.0 - TIE);
        Ok((0..seen).find(|&turns| self.game.table.at(turns as f64).is_some_and(ties)))
    }

    pub fn sample(&mut self, key: Key, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let sampler = match self.sampler.take() {
            Some(sampler) => sampler,
            None => {
                let mean = self.mean(watch)?;
                Sampler::new(&self.solver, &mut self.game, mean, watch)?
            }
        };
        self.sampler.insert(sampler).fill(key, lengths, watch)
    }
}
