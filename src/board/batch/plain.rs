//! The scheme for a board of up to 127 squares whose die always ends the turn, as the classic one.
//!
//! It plays the same games as [`super::short`], in half the operations. A throw is one step, so a
//! lane needs no reach. And it holds the squares that are *left*, so the sign after a step tells
//! all that leaves the piece where it is: a throw too long, a game that is over and an idle step.

use super::block::{Block, BoardScheme};
use super::short::ShortBoard;
use crate::board::{Board, Square};
use crate::error::Result;
use crate::lanes::Scheme;
use crate::vector::Vector;
use crate::vector::maps::{self, Map, MapUser};

pub struct PlainBoard {
    forward: ShortBoard,
    /// Those of `forward`, counted back from its furthest reach.
    destinations: Vec<u8>,
}

impl PlainBoard {
    pub fn new(board: &Board) -> Option<Self> {
        if board.die.explodes() || board.die.throws_again() {
            return None;
        }
        let start = ShortBoard::furthest(board).filter(|&start| i8::try_from(start).is_ok())?;
        let forward = ShortBoard::new(board)?;
        let destinations = forward.destinations.iter().rev().map(|to| start - to).collect();
        Some(Self { forward, destinations })
    }

    pub(super) fn play<V: Vector>(&self, block: Block) -> Result<()> {
        maps::with_quickest::<V, 8, _>(&self.destinations, (self, block))
    }
}

impl<V: Vector> MapUser<V> for (&PlainBoard, Block<'_, '_>) {
    type Output = Result<()>;

    fn with(self, destinations: impl Map<V>) -> Result<()> {
        let (board, block) = self;
        let board = &board.forward;
        block.play(Plain { board, destinations, start: V::splat(board.furthest) })
    }
}

/// A [`PlainBoard`] in vectors.
struct Plain<'a, V, M> {
    board: &'a ShortBoard,
    destinations: M,
    start: V,
}

impl<V: Vector, M: Map<V>> Scheme<V> for Plain<'_, V, M> {
    /// The squares that are left.
    type State = V;

    #[inline(always)]
    fn start(&self) -> V {
        self.start
    }

    #[inline(always)]
    fn advance(&self, left: &mut V, steps: V) -> V {
        let (landed, zero) = (left.wrapping_sub(steps), V::zeroed());
        *left = zero.exceeds_i8(landed).select(*left, self.destinations.apply(landed));
        steps.exceeds_i8(zero).and_not(left.equals(zero))
    }

    #[inline(always)]
    fn restart(&self, left: &mut V) -> V {
        let is_home = left.equals(V::zeroed());
        *left = is_home.select(self.start, *left);
        is_home
    }
}

impl<V: Vector, M: Map<V>> BoardScheme<V> for Plain<'_, V, M> {
    fn place(&self, left: &mut V, lane: usize, square: Square) {
        left.lanes_mut()[lane] = self.board.furthest - self.board.byte(square);
    }
}
