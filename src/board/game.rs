//! Games played one after another, from totals that the caller throws.

use super::course::Course;
use super::{Board, Square};
use crate::die::Total;

/// A series of games that can be paused after any turn.
pub struct Series {
    course: Course,
    square: Square,
    games_left: u64,
    turns: u64,
}

impl Series {
    pub fn new(board: &Board, games: u64) -> Self {
        let games_left = if board.span() == 0 { 0 } else { games };
        Self { course: Course::new(board), square: board.start, games_left, turns: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.games_left == 0
    }

    /// The turns of all games so far.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// Plays one turn and tells where it ended. The next game starts when this one ends.
    #[inline]
    pub fn play(&mut self, total: Total) -> Square {
        let ended = self.course.advance(self.square, total);
        self.turns += 1;
        self.square = ended;
        if ended == self.course.board.length {
            self.square = self.course.board.start;
            self.games_left -= 1;
        }
        ended
    }

    /// Plays until the series is over, but no more than `turns` turns.
    pub fn play_on(&mut self, turns: usize, mut throw: impl FnMut() -> Total) {
        for _ in 0..turns {
            if self.is_over() {
                return;
            }
            self.play(throw());
        }
    }
}
