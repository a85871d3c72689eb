//! Exact answers about a board, by methods that lose no digits to subtraction.
//! docs/exact.md explains them.

mod chain;
mod distribution;
mod elimination;
mod factors;
mod law;
mod moments;
mod reach;
mod sample;
mod seats;
mod spread;
mod unfolding;

pub use chain::Chain;
pub use distribution::Distribution;
pub use elimination::Plan;
pub use moments::{expected_visits, mean, remaining_turns};
pub use reach::Reach;
pub use spread::transition_matrix;

/// Roughly what the mean of a homework board costs, for deciding on threads.
pub const WORK_PER_MEAN: f64 = 1e4;
