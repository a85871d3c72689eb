//! A chain with its factors, which are worked out when they are first needed.

use std::sync::OnceLock;

use super::chain::Chain;
use super::elimination::Plan;
use super::factors::Factors;
use crate::board::Board;
use crate::error::Result;
use crate::watch::Watch;

pub struct Solver {
    pub chain: Chain,
    factors: OnceLock<Factors>,
}

impl Solver {
    pub fn new(board: &Board) -> Result<Self> {
        Ok(Self { chain: Chain::new(board)?, factors: OnceLock::new() })
    }

    pub fn factors(&self, watch: &mut Watch) -> Result<&Factors> {
        if let Some(factors) = self.factors.get() {
            return Ok(factors);
        }
        let factors = Plan::new(&self.chain, watch)?.factors(watch)?;
        Ok(self.factors.get_or_init(|| factors))
    }
}
