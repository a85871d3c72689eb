//! Pig. A *position* is the mover's total `own`, the `opponent`'s total and the `turn` score.
//!
//! ```text
//! rules, game    what a roll can do, and the goal
//! turn           one turn: backwards to choose in it, or forwards to follow a strategy
//! solitaire      a player alone
//! visits         how often a game reaches each pair of totals
//! solver         the chance of winning from each pair of totals, and best play
//! tables         a chance or a loss for each position
//! round_robin    every pair of many strategies
//! batch          many games, roll by roll
//! ```
//!
//! Only a wipe-out lowers a total. So each question is answered in one pass over the totals, given
//! what follows a wipe-out, and [`fixed_point`] repeats the pass until that agrees with itself.

pub mod batch;
mod decisions;
mod fixed_point;
mod game;
pub mod limits;
mod round_robin;
pub mod rules;
pub mod solitaire;
mod solver;
mod strategy;
pub mod tables;
mod turn;
mod visits;

pub use decisions::Decisions;
pub use game::Game;
pub use round_robin::round_robin;
pub use rules::Rules;
pub use solver::{Advice, Solution};
pub use strategy::{Method, Rule, Strategy, both_decisions, win_probabilities};
pub use turn::turn_scores;
