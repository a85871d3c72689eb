//! The scheme for a board of up to 127 squares whose die always ends the turn, as the classic one.
//!
//! It plays the same games as [`super::short`], in half the operations. A throw is one step, so a
//! lane needs no reach. And it holds the squares that are *left*, so the sign after a step tells
//! all that leaves the piece where it is: a throw too long, a game that is over and an idle step.

use super::{Block, ShortBoard};
use crate::board::Board;
use crate::error::Result;
use crate::lanes::Scheme;
use crate::random::steps::Steps;
use crate::vector::Vector;
use crate::vector::maps::{self, Map, MapUser};

pub struct PlainBoard {
    /// Those of a [`ShortBoard`], counted back from its furthest reach.
    destinations: Vec<u8>,
    start: u8,
}

impl PlainBoard {
    pub fn new(board: &Board) -> Option<Self> {
        if board.die.explodes() || board.die.throws_again() {
            return None;
        }
        let forward = ShortBoard::new(board)?.destinations;
        let start = i8::try_from(forward.len() - 1).ok()?.cast_unsigned();
        Some(Self { destinations: forward.iter().rev().map(|to| start - to).collect(), start })
    }

    pub(super) fn play<V: Vector>(&self, steps: &Steps, block: Block) -> Result<()> {
        maps::with_quickest::<V, 8, _>(&self.destinations, (self, steps, block))
    }
}

impl<V: Vector> MapUser<V> for (&PlainBoard, &Steps, Block<'_, '_>) {
    type Output = Result<()>;

    fn with(self, destinations: impl Map<V>) -> Result<()> {
        let (board, steps, block) = self;
        block.play(Plain { destinations, start: V::splat(board.start) }, steps)
    }
}

/// A [`PlainBoard`] in vectors.
struct Plain<V, M> {
    destinations: M,
    start: V,
}

impl<V: Vector, M: Map<V>> Scheme<V> for Plain<V, M> {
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
