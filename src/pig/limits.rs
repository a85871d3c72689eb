//! Every limit of Pig. docs/limits.md states them for users.

use super::rules::Score;

pub const MAX_GOAL: Score = 1000;
/// Wipe-outs make the solver go over all positions dozens of times.
pub const MAX_GOAL_WITH_WIPES: Score = 300;
/// The least chance of reaching the goal in one turn. Every sum then stays within a float's range.
pub const MIN_CHANCE_OF_THE_GOAL: f64 = 1e-303;
/// The highest goal for a table with a float for each position, which then takes 1 GB.
pub const MAX_GOAL_FOR_TABLES: Score = 500;
/// The most points for one roll, and for a consolation.
pub const MAX_GAIN: Score = 100;
/// The most for a rule's thresholds and for the scores that it is asked about.
pub const MAX_POINTS: Score = 1_000_000_000;
/// The most points for [`super::turn_scores`].
pub const MAX_TURN_SCORES: Score = 1_000_000;
/// The most expected turns in one batch.
pub const MAX_BATCH_TURNS: f64 = 1e14;
/// The most expected turns in a game with wipe-outs. Each wipe-out adds a rounding error.
pub const MAX_TURNS_WITH_WIPES: f64 = 1e5;
/// How often choices, or the values after a wipe-out, may be improved.
pub const MAX_ROUNDS: usize = 300;
