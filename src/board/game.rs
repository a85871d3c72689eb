//! Games played one after another, from totals that the caller throws.

use super::course::{Course, HOME};
use super::{Board, Square};
use crate::die::Total;
use crate::error::Result;

/// A series of games that can be paused after any throw.
pub struct Series {
    course: Course,
    square: Square,
    games_left: u64,
    throws: u64,
}

impl Series {
    pub fn new(board: &Board, games: u64) -> Result<Self> {
        let games_left = if board.span() == 0 { 0 } else { games };
        Ok(Self { course: Course::new(board)?, square: board.start, games_left, throws: 0 })
    }

    /// Leaves one game to play, from this square.
    pub fn play_one_from(&mut self, square: Square) {
        (self.square, self.games_left) = (square, (square != self.course.board.length).into());
    }

    pub fn is_over(&self) -> bool {
        self.games_left == 0
    }

    pub fn games_left(&self) -> u64 {
        self.games_left
    }

    /// The throws of all games so far.
    pub fn throws(&self) -> u64 {
        self.throws
    }

    /// Plays one throw and tells where it ended. The next game starts when this one ends.
    #[inline]
    pub fn play(&mut self, total: Total) -> Square {
        let ended = self.course.advance(self.square, total);
        (self.square, self.throws) = (ended, self.throws + 1);
        if ended == HOME {
            self.start_the_next_game();
            return self.course.board.length;
        }
        ended
    }

    /// Marked cold to keep it a branch, out of the chain from one square to the next.
    #[cold]
    fn start_the_next_game(&mut self) {
        (self.square, self.games_left) = (self.course.board.start, self.games_left - 1);
    }

    /// Plays each total until the series is over, and tells how many that took.
    #[inline(never)]
    pub fn play_all(&mut self, totals: &[u32]) -> usize {
        for (played, &total) in totals.iter().enumerate() {
            if self.is_over() {
                return played;
            }
            self.play(total.into());
        }
        totals.len()
    }
}
