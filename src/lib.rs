//! Snakes and Ladders, and Pig: the rules, batch simulators and exact solvers behind the Python
//! package `snakes`. Only the `python` module, behind the feature of that name, knows of Python.
//!
//! # Glossary
//!
//! - **face**: what one die shows.
//! - **throw**, **total**: one die and, if it explodes, the dice that follow it; and their sum.
//! - **square**: a place on the board. A piece **lands** on one, and then takes its **jump**, a
//!   snake or a ladder, if it has one.
//! - **turn**: on a board, a throw and its move, and more of both while the die says **again**. In
//!   Pig, a player's **rolls** until they **hold**, **bust** and lose the turn score, or are
//!   **wiped** out and lose their total too.
//! - **batch**: many games, cut into **blocks** that each have a random stream of their own.
//! - **lane**: one of the games that a block plays side by side. A game's **slot** is its place in
//!   the result.

mod bits;
pub mod board;
pub mod die;
pub mod error;
mod lanes;
pub mod lengths;
pub mod memory;
pub mod parallel;
pub mod pig;
pub mod random;
pub mod slots;
pub mod vector;
pub mod watch;
pub mod wide_float;

#[cfg(feature = "python")]
mod python;
