//! Snakes and Ladders. Everything here derives from the one move in [`Board::advance`].

pub mod batch;
mod course;
pub mod exact;
pub mod forecast;
pub mod game;
pub mod limits;
mod rules;
mod setup;
pub mod text;

pub use course::Course;
pub use rules::{Board, Overshoot, Square};
pub use setup::Setup;

#[cfg(test)]
pub(crate) use rules::tests::any_board;
