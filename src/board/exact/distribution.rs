//! The length of a game on a board.

use super::lundberg::Lundberg;
use super::passage::Passage;
use super::solver::Solver;
use super::{moments, renewal};
use crate::board::{Board, Square};
use crate::error::{GameName, Result};
use crate::lengths::table::{Chances, Table};
use crate::lengths::{Distribution, IsEnough, Lengths};
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// A shorter board is listed as far as its tail in a moment, which gives closer quantiles.
const FEWEST_NODES_FOR_BOUNDS: usize = 3000;

/// Of the turns left to a piece that stands on `square`.
pub fn distribution(board: &Board, square: Square, watch: &mut Watch) -> Result<Distribution> {
    let solver = Solver::new(board)?;
    let game = Passage::new(&solver, solver.chain.node_of(square), watch)?;
    Ok(Distribution::new(OnePiece { solver, game, variance: None, bounds: None }))
}

struct OnePiece {
    solver: Solver,
    game: Passage,
    variance: Option<WideFloat>,
    bounds: Option<Option<Lundberg>>,
}

impl Lengths for OnePiece {
    fn name(&self) -> GameName {
        GameName::Board(self.solver.chain.board.name())
    }

    fn mean(&mut self, watch: &mut Watch) -> Result<WideFloat> {
        self.game.mean(&self.solver, watch)
    }

    fn variance(&mut self, watch: &mut Watch) -> Result<WideFloat> {
        let reachability = &self.game.reachability;
        let variance = match self.variance {
            Some(variance) => variance,
            None if !reachability.always_finishes() => WideFloat::INFINITY,
            None => moments::variance(&self.solver, reachability.origin, watch)?,
        };
        Ok(*self.variance.insert(variance))
    }

    fn finish_probability(&mut self, watch: &mut Watch) -> Result<f64> {
        self.game.finish_probability(&self.solver, watch)
    }

    fn shortest(&self) -> f64 {
        self.game.reachability.shortest_game().map_or(f64::INFINITY, f64::from)
    }

    fn longest(&mut self, watch: &mut Watch) -> Result<f64> {
        let longest = self.game.reachability.longest_game(&self.solver.chain, watch)?;
        Ok(longest.map_or(f64::INFINITY, f64::from))
    }

    fn table(&self) -> &Table {
        &self.game.table
    }

    fn list(&mut self, asked: f64, is_enough: IsEnough, watch: &mut Watch) -> Result<()> {
        self.game.until(&self.solver, asked, watch, |table| is_enough(table).then_some(()))
    }

    fn in_the_end(&mut self, watch: &mut Watch) -> Result<Chances> {
        self.game.in_the_end(&self.solver, watch)
    }

    fn far_quantile(&mut self, means: f64, watch: &mut Watch) -> Result<Option<f64>> {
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
        Ok(self.bounds.flatten().and_then(|bounds| bounds.quantile(means)))
    }
}
