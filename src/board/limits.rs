//! Every limit of Snakes and Ladders. docs/limits.md states them for users.

use super::Square;
use crate::die::Face;

pub const MAX_LENGTH: Square = 1_000_000;
pub const MAX_FACES: Face = 100;
/// How much likelier one possible face may be than another. The square of the wait for the rarest
/// face then still fits in a float.
pub const MAX_WEIGHT_RATIO: f64 = 1e100;
pub const MAX_PLAYERS: u32 = 100;

/// The most expected throws in one call of a homework function, in a batch and in a trace.
pub const MAX_HOMEWORK_THROWS: f64 = 1e12;
pub const MAX_BATCH_THROWS: f64 = 1e14;
pub const MAX_TRACE_THROWS: f64 = 1e8;
/// The most expected dice in one exploding throw that is really played.
pub const MAX_DICE_PER_THROW: f64 = 1e4;
/// The most expected text from one printed game.
pub const MAX_TEXT_BYTES: f64 = 1e8;

/// The most multiplications and memory for solving a board.
pub const MAX_SOLVE_WORK: f64 = 2e10;
pub const MAX_SOLVE_BYTES: f64 = 1.5e9;
/// The most turns in the common period of a race's tails, and the most rates in their product.
pub const MAX_RACE_TERMS: usize = 100_000;
