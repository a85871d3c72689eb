//! Every limit of Pig. docs/limits.md states them for users.

use super::rules::Score;

pub const MAX_GOAL: Score = 1000;
/// The most for a rule's thresholds and for the scores that it is asked about.
pub const MAX_POINTS: Score = 1_000_000_000;
/// The most points for [`super::turn_scores`].
pub const MAX_TURN_SCORES: Score = 1_000_000;
/// The most expected turns in one batch.
pub const MAX_BATCH_TURNS: f64 = 1e14;
/// How often the choices at one pair of totals may be improved.
pub const MAX_ROUNDS: usize = 100;
