//! Where the games of a batch start.

use super::{Board, Square};
use crate::error::{BoardName, Origin};

/// A board, and the squares on which pieces stand before their first turn. Each square gets the
/// same number of games, one square after another.
#[derive(Clone, Debug)]
pub struct Setup<'a> {
    pub board: Board,
    /// All are on the board.
    pub starts: &'a [Square],
}

impl Setup<'_> {
    /// From the board's own start.
    pub fn usual(board: Board) -> Self {
        Self { starts: if board.start == 0 { &[0] } else { &[1] }, board }
    }

    pub fn is_usual(&self) -> bool {
        self.starts.iter().all(|&start| start == self.board.start)
    }

    pub fn name(&self) -> BoardName {
        let origin = match *self.starts {
            _ if self.is_usual() => Origin::Start,
            [square] => Origin::Square(square),
            _ => Origin::Squares,
        };
        BoardName { origin, ..self.board.name() }
    }

    /// The starts of a block that begins with the game `first`, where each square gets `games`.
    pub fn block(&self, games: usize, first: usize) -> Starts<'_> {
        Starts { squares: self.starts, games, first }
    }
}

/// The starts of one block's games.
#[derive(Clone, Copy)]
pub struct Starts<'a> {
    squares: &'a [Square],
    games: usize,
    first: usize,
}

impl Starts<'_> {
    #[inline]
    pub fn of(self, slot: usize) -> Square {
        self.squares[(self.first + slot) / self.games]
    }

    /// Those from this slot on, with no division for each.
    #[inline]
    pub fn from(self, slot: usize) -> impl Iterator<Item = Square> {
        let (mut at, mut left) =
            ((self.first + slot) / self.games, self.games - (self.first + slot) % self.games);
        std::iter::from_fn(move || {
            if left == 0 {
                (at, left) = (at + 1, self.games);
            }
            left -= 1;
            self.squares.get(at).copied()
        })
    }
}
