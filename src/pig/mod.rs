//! Pig. A *position* is the mover's total `own`, the `opponent`'s total and the `turn` score.

pub mod batch;
mod decisions;
pub mod limits;
pub mod rules;
mod solver;
mod strategy;
mod turn;

pub use decisions::Decisions;
pub use solver::{Advice, Solution};
pub use strategy::{Rule, Strategy, win_probability};
pub use turn::turn_scores;
