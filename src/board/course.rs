//! The rules as a table, for loops that play millions of throws.

use std::hint::select_unpredictable;

use super::{Board, Square};
use crate::die::Total;
use crate::error::Result;
use crate::memory;

/// Stands for the last square. It lies off the table, so one check finds both a game that has ended
/// and a throw that is too long.
pub const HOME: Square = Square::MAX / 2;
const STAYS: Square = Square::MAX;
/// Only a throw of more dice than this can run off the table.
const DICE_PAST_THE_END: Square = 8;

pub struct Course {
    pub board: Board,
    /// The destination for each sum of square and total.
    destinations: Vec<Square>,
}

impl Course {
    pub fn new(board: &Board) -> Result<Self> {
        let reaches = 0..board.length + DICE_PAST_THE_END * board.die.faces();
        let destination = |reach: Square| {
            board.destination(0, reach.into()).map_or(STAYS, |square| or_home(board, square))
        };
        Ok(Self { board: board.clone(), destinations: memory::collect(reaches.map(destination))? })
    }

    /// The same as [`Board::advance`], with [`HOME`] for the last square.
    #[inline]
    pub fn advance(&self, square: Square, total: Total) -> Square {
        self.look_up(square as usize, total).map_or_else(
            || or_home(&self.board, self.board.advance(square, total)),
            |ended| ended as Square,
        )
    }

    /// The same, unless the throw runs off the table. Squares as indices spare a conversion.
    #[inline]
    pub fn look_up(&self, square: usize, total: Total) -> Option<usize> {
        let destination = *self.destinations.get(square + total as usize)?;
        Some(select_unpredictable(destination == STAYS, square, destination as usize))
    }
}

fn or_home(board: &Board, square: Square) -> Square {
    if square == board.length { HOME } else { square }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::any_board;

    proptest! {
        #[test]
        fn the_table_is_the_rule(board in any_board(30)) {
            let course = Course::new(&board)?;
            for square in board.start..board.length {
                for total in 1..250 {
                    let ended = board.advance(square, total);
                    let expected = if ended == board.length { HOME } else { ended };
                    prop_assert_eq!(course.advance(square, total), expected);
                }
            }
        }
    }
}
