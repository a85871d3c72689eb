//! What a passage asks of each way to follow games from turn to turn.

use super::reachability::Reachability;
use super::solver::Solver;
use crate::error::Result;
use crate::lengths::table::Tail;
use crate::watch::Watch;

/// What has become of all games after some turn, in the amounts of a state vector.
pub struct Turn {
    pub finishing: f64,
    pub finished: f64,
    pub unfinished: f64,
    pub work: usize,
}

/// A way to follow games from turn to turn. An error leaves it as it was.
pub trait Search: Send {
    /// The turns come in order, from turn 0.
    fn next_turn(&mut self, solver: &Solver, reachability: &Reachability) -> Result<Turn>;

    /// What follows the turns so far, if that can be shown to be geometric. A game lasts beyond
    /// them with the chance `lasts`.
    fn tail(
        &mut self,
        solver: &Solver,
        reachability: &Reachability,
        lasts: f64,
        watch: &mut Watch,
    ) -> Result<Option<Tail>>;
}
