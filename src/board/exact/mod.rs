//! Exact answers about a board, by methods that lose no digits to subtraction.
//!
//! A game is an absorbing Markov chain. With `Q` the chances of going from square to square in a
//! turn, `r` the chances of finishing in it, and `e` a piece on the start, there are two kinds of
//! question:
//!
//! ```text
//! sums over a whole game                     one turn at a time
//!   (I - Q) m = 1    turns remaining           x(0) = e,  x(t + 1) = x(t) Q
//!   v (I - Q) = e    visits                    pmf(t + 1) = x(t) r,  sf(t) = sum of x(t)
//! ```
//!
//! `Q` is dense if a turn can take any number of dice, so it is never formed. [`chain`] has a step
//! for each die instead, which keeps it sparse and cuts off no run of sixes.
//!
//! ```text
//!                    chain: the board as a graph
//!                   /          |                 \
//!        elimination     reachability             state_vector, runs: x(t) Q
//!     factors I - Q      what can happen at all    |
//!             |                                   quasi_stationary: follows x(t) to its tail, or
//!          factors: solves with them   ------->   renewal: follows one attempt, and repeats it
//!             |                                    |
//!          moments: means, variance, visits       passage: lists chances in a table, on demand
//!             |                                    |
//!          lundberg: far quantiles                race
//!                   \                             /
//!                    distribution: for `crate::lengths`
//! ```
//!
//! [`solver`] keeps a chain together with its factors, and [`search`] is what the two ways of
//! following games have in common. [`trap`] says why a game may never end, and [`homework`] is a
//! short cut for the forecast of a batch. `tests.rs` checks all of this against dense matrices, and
//! docs/exact.md explains it to users.

mod chain;
mod distribution;
mod elimination;
mod factors;
mod homework;
mod lundberg;
mod moments;
mod passage;
mod quasi_stationary;
mod race;
mod reachability;
mod renewal;
mod runs;
mod search;
mod solver;
mod state_vector;
#[cfg(test)]
mod tests;
mod trap;

pub use chain::Chain;
pub use distribution::distribution;
pub use elimination::Plan;
pub use homework::homework_mean;
pub use moments::{expected_jumps, expected_visits, mean, mean_over, remaining_turns};
pub use race::Race;
pub use state_vector::transition_matrix;
pub use trap::check_ends;

/// Roughly what the mean of a homework board costs, for deciding on threads.
pub const WORK_PER_MEAN: f64 = 1e4;
