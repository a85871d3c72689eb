//! The rules as a table, for loops that play millions of turns.

use std::hint::select_unpredictable;

use super::{Board, Square};
use crate::die::Total;

const STAYS: Square = Square::MAX;
/// Only a throw of more dice than this can run off the table.
const DICE_PAST_THE_END: Square = 8;

pub struct Course {
    pub board: Board,
    /// The destination for each sum of square and total.
    destinations: Vec<Square>,
}

impl Course {
    pub fn new(board: &Board) -> Self {
        let reaches = 0..board.length + DICE_PAST_THE_END * board.die.faces();
        let destination = |reach: Square| board.destination(0, reach.into()).unwrap_or(STAYS);
        Self { board: board.clone(), destinations: reaches.map(destination).collect() }
    }

    /// The same as [`Board::advance`].
    #[inline]
    pub fn advance(&self, square: Square, total: Total) -> Square {
        match self.destinations.get(square as usize + total as usize) {
            Some(&destination) => select_unpredictable(destination == STAYS, square, destination),
            None => self.advance_off_the_table(square, total),
        }
    }

    #[cold]
    #[inline(never)]
    fn advance_off_the_table(&self, square: Square, total: Total) -> Square {
        self.board.advance(square, total)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::any_board;

    proptest! {
        #[test]
        fn the_table_is_the_rule(board in any_board(30)) {
            let course = Course::new(&board);
            for square in board.start..=board.length {
                for total in 1..250 {
                    prop_assert_eq!(course.advance(square, total), board.advance(square, total));
                }
            }
        }
    }
}
