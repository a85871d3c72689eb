//! The rules as a table, for loops that play millions of throws.

use std::hint::select_unpredictable;

use super::{Board, Square};
use crate::die::Total;
use crate::error::Result;
use crate::memory;

/// Stands for the last square. It lies off the table, so one check finds both a game that has ended
/// and a throw that is too long.
pub(super) const HOME: Square = Square::MAX / 2;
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
        let at_the_end = (0..DICE_PAST_THE_END * board.die.faces()).map(|past| {
            let destination = board.destination(board.length, past.into());
            destination.map_or(STAYS, |square| or_home(board, square))
        });
        let mut destinations = memory::collect((0..board.length).chain(at_the_end))?;
        board.jumps().for_each(|(from, to)| destinations[from as usize] = or_home(board, to));
        Ok(Self { board: board.clone(), destinations })
    }

    /// The same as [`Board::advance`].
    #[inline]
    pub fn square_after(&self, square: Square, total: Total) -> Square {
        self.advance(square, total).min(self.board.length)
    }

    /// The same as [`Board::advance`], with [`HOME`] for the last square.
    #[inline]
    pub(super) fn advance(&self, square: Square, total: Total) -> Square {
        self.look_up(square as usize, total).map_or_else(
            || or_home(&self.board, self.board.advance(square, total)),
            |ended| ended as Square,
        )
    }

    /// The same, unless the throw runs off the table. Squares as indices spare a conversion.
    #[inline]
    fn look_up(&self, square: usize, total: Total) -> Option<usize> {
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
            for square in board.start..=board.length {
                for total in 1..250 {
                    let ended = board.advance(square, total);
                    prop_assert_eq!(course.square_after(square, total), ended);
                    if square < board.length {
                        prop_assert_eq!(course.advance(square, total), or_home(&board, ended));
                    }
                }
            }
        }
    }
}
