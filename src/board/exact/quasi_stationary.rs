//! Follows the games on any board until their tail is shown to be geometric.
//!
//! The tail is geometric once the state vector of unfinished games keeps its shape, and only
//! shrinks, over some period: `x(t + period) = c x(t)`. That shape is the chain's quasi-stationary
//! distribution. As in Brent's search for a cycle, each turn is compared with a *checkpoint*, and
//! checkpoints lie ever further apart, so any period is found.
//!
//! A vector can also *seem* to keep its shape while it changes too slowly for a float. So the shape
//! is then compared with all its future turns together, `x (I - Q)⁻¹`, which the factors give.

use super::chain::{Chain, Node};
use super::moments::Future;
use super::reachability::Reachability;
use super::search::{Search, Turn};
use super::solver::Solver;
use super::state_vector::{CERTAIN, StateVector, Stepper, agree};
use crate::error::{Error, Result};
use crate::lengths::table::{Tail, phases};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

const FIRST_CHECKPOINT: usize = 16;

pub struct QuasiStationary {
    stepper: Stepper,
    /// Only the games that can still finish.
    state: StateVector,
    playing: f64,
    finished: f64,
    trapped: f64,
    /// How many have been listed, turn 0 included.
    turns: usize,
    /// Kept until the shape comes back.
    checkpoint: Option<Checkpoint>,
    next_checkpoint: usize,
    /// Shapes must agree twice, the second time half as many turns later again. By then what was
    /// left of their difference is below rounding.
    agreed_before: bool,
}

struct Checkpoint {
    turns: usize,
    state: StateVector,
    playing: f64,
}

impl QuasiStationary {
    pub fn new(chain: &Chain, origin: Node) -> Result<Self> {
        Ok(Self {
            stepper: Stepper::new(chain)?,
            state: StateVector::certainly_on(origin, chain)?,
            playing: CERTAIN,
            finished: 0.0,
            trapped: 0.0,
            turns: 0,
            checkpoint: None,
            next_checkpoint: FIRST_CHECKPOINT,
            agreed_before: false,
        })
    }

    /// The tail, if the future is the next `period` turns over and over, shrunk by `shrinkage`.
    fn confirm(
        &mut self,
        solver: &Solver,
        reachability: &Reachability,
        (period, shrinkage): (usize, f64),
        lasts: f64,
        watch: &mut Watch,
    ) -> Result<Option<Tail>> {
        let chain = &solver.chain;
        let future = Future::new(solver, self.state.amounts.iter().copied(), watch)?;
        let [finished, trapped] = future.fates(reachability, watch)?;
        let trapped = trapped + self.trapped.into();
        // As shares of the listed chance of lasting this long, so that the tail joins on exactly.
        let [later, never] =
            [finished, trapped].map(|fate| (fate / (finished + trapped)).to_f64() * lasts);
        let mut visits = future.visits(watch)?;
        for node in (0..chain.nodes()).filter(|&node| !reachability.can_finish(node)) {
            visits[node] = WideFloat::ZERO;
        }

        let (mut state, mut finishing) = (self.state.try_clone()?, memory::with_capacity(period)?);
        let mut one_period = memory::filled(0.0, visits.len())?;
        for _ in 0..period {
            one_period.iter_mut().zip(&state.amounts).for_each(|(sum, now)| *sum += now);
            watch.spend(self.stepper.advance(chain, &mut state) + visits.len())?;
            state.take_trapped(reachability);
            finishing.push(state.take(chain.goal()));
        }
        // If every period is the last one shrunk, the future is one period over what it loses.
        let ends = WideFloat::from(one_period.iter().sum::<f64>()) / visits.iter().copied().sum();
        if !one_period.iter().zip(visits).all(|(&one, all)| agree(one, (all * ends).to_f64())) {
            return Ok(None);
        }
        let rate = match ends.to_f64() {
            ..1e-20 => ends,
            fraction @ ..0.5 => WideFloat::from(-(-fraction).ln_1p()),
            _ => WideFloat::from(-shrinkage.ln()),
        };
        Ok(Some(Tail { later, never, rate, phases: phases(finishing)? }))
    }
}

impl Search for QuasiStationary {
    fn next_turn(&mut self, solver: &Solver, reachability: &Reachability) -> Result<Turn> {
        let (chain, turns) = (&solver.chain, self.turns);
        if turns == self.next_checkpoint {
            let state = self.state.try_clone()?;
            self.agreed_before &= self.checkpoint.is_none();
            self.checkpoint = Some(Checkpoint { turns, state, playing: self.playing });
            self.next_checkpoint += turns / 2;
        }
        let work = if turns == 0 { 0 } else { self.stepper.advance(chain, &mut self.state) };
        let finishing = self.state.take(chain.goal());
        self.trapped += self.state.take_trapped(reachability);
        self.finished += finishing;
        (self.playing, self.turns) = (self.state.total(), turns + 1);
        let unfinished = self.playing + self.trapped;
        Ok(Turn { finishing, finished: self.finished, unfinished, work })
    }

    fn tail(
        &mut self,
        solver: &Solver,
        reachability: &Reachability,
        lasts: f64,
        watch: &mut Watch,
    ) -> Result<Option<Tail>> {
        if self.playing == 0.0 {
            return Ok(Some(Tail::empty(lasts)));
        }
        let Some(checkpoint) = &self.checkpoint else { return Ok(None) };
        let (period, shrinkage) =
            (self.turns - checkpoint.turns, self.playing / checkpoint.playing);
        if !self.state.is_multiple_of(&checkpoint.state, shrinkage) {
            return Ok(None);
        }
        let tail = match self.agreed_before {
            false => None,
            true => match self.confirm(solver, reachability, (period, shrinkage), lasts, watch) {
                // Without factors the list can still grow until nothing is left.
                Err(Error::TooTangled { .. }) => None,
                confirmed => confirmed?,
            },
        };
        (self.checkpoint, self.agreed_before) = (None, true);
        Ok(tail)
    }
}
