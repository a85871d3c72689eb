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
        self.look_up(square, total).unwrap_or_else(|| self.board.advance(square, total))
    }

    /// The same, unless the throw runs off the table.
    #[inline]
    pub fn look_up(&self, square: Square, total: Total) -> Option<Square> {
        let destination = *self.destinations.get(square as usize + total as usize)?;
        Some(select_unpredictable(destination == STAYS, square, destination))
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
