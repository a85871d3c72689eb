//! The rules. They never roll and never print.

use crate::die::Face;

pub type Score = usize;

pub const FACES: Face = 6;
/// The face that ends a turn and loses its score. Every higher face counts.
pub const BUST: Face = 1;

/// The turn score after rolling `face`, or `None` if the roll loses it.
#[inline]
pub fn after_roll(turn: Score, face: Face) -> Option<Score> {
    (face != BUST).then_some(turn + face as Score)
}

/// The turn scores that one more roll can lead to, each with a chance of one in [`FACES`].
#[inline]
pub fn safe_rolls(turn: Score) -> impl DoubleEndedIterator<Item = Score> {
    (1..FACES + 1).filter_map(move |face| after_roll(turn, face))
}

/// A player need not hold to win.
#[inline]
pub fn has_won(own: Score, turn: Score, goal: Score) -> bool {
    own + turn >= goal
}
