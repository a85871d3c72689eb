//! The scheme for any board whose squares fit in a byte, with any die.
//!
//! A lane holds its square, counted from the start as 0, and the faces of a throw that is still
//! exploding. Their sum is its *reach*. A reach saturates at 255, which loses nothing, since all
//! throws that go so far end alike.

use super::Block;
use crate::board::{Board, Overshoot};
use crate::error::Result;
use crate::lanes::Scheme;
use crate::random::steps::{GOES_ON, IDLE, Steps};
use crate::vector::Vector;
use crate::vector::maps::{self, Map, MapUser};

pub struct ShortBoard {
    /// The destination for each reach up to `furthest`.
    pub destinations: Vec<u8>,
    /// A greater reach leaves the piece where it was. As a destination it stands for the last
    /// square, so that no throw can take a piece from there.
    furthest: u8,
    explodes: bool,
}

impl ShortBoard {
    pub fn new(board: &Board) -> Option<Self> {
        let furthest = Self::furthest(board)?;
        let destination = |reach: u8| match board.advance(board.start, reach.into()) {
            square if square == board.length => furthest,
            square => (square - board.start) as u8,
        };
        let destinations = (0..=furthest).map(destination).collect();
        Some(Self { destinations, furthest, explodes: board.die.explodes() })
    }

    /// `None` if the board does not fit in a byte.
    fn furthest(board: &Board) -> Option<u8> {
        let last = u8::try_from(board.span()).ok()?;
        let longest = match board.die.explodes() {
            true => u8::MAX,
            false => last.saturating_add(board.die.faces() as u8 - 1),
        };
        match board.overshoot {
            Overshoot::Stay => (last < u8::MAX).then_some(last),
            Overshoot::Win => Some(longest),
            // A saturated reach would lose the length of the bounce.
            Overshoot::Bounce => (longest < u8::MAX).then_some(longest),
        }
    }

    pub(super) fn play<V: Vector>(&self, steps: &Steps, block: Block) -> Result<()> {
        maps::with_quickest::<V, 16, _>(&self.destinations, (self, steps, block))
    }
}

impl<V: Vector> MapUser<V> for (&ShortBoard, &Steps, Block<'_, '_>) {
    type Output = Result<()>;

    fn with(self, destinations: impl Map<V>) -> Result<()> {
        let (board, steps, block) = self;
        let furthest = V::splat(board.furthest);
        match board.explodes {
            true => block.play(Short::<_, _, true> { destinations, furthest }, steps),
            false => block.play(Short::<_, _, false> { destinations, furthest }, steps),
        }
    }
}

/// A [`ShortBoard`] in vectors.
struct Short<V, M, const EXPLODES: bool> {
    destinations: M,
    furthest: V,
}

impl<V: Vector, M: Map<V>, const EXPLODES: bool> Scheme<V> for Short<V, M, EXPLODES> {
    /// The squares and the unfinished throws.
    type State = (V, V);

    #[inline(always)]
    fn start(&self) -> (V, V) {
        (V::zeroed(), V::zeroed())
    }

    /// Each step waits for the last one's square, so the throw is summed apart from that.
    #[inline(always)]
    fn advance(&self, (square, unfinished): &mut (V, V), steps: V) -> V {
        let ends_turn = steps.exceeds_i8(V::zeroed());
        let is_thrown = if EXPLODES { ends_turn } else { steps.exceeds_i8(V::splat(IDLE)) };
        let mut total = steps.and(V::splat(!GOES_ON));
        if EXPLODES {
            total = total.saturating_add(*unfinished);
            *unfinished = total.and_not(is_thrown);
        }
        let reach = square.saturating_add(total);
        let moves = is_thrown.and(reach.at_most(self.furthest));
        *square = moves.select(self.destinations.apply(reach), *square);
        ends_turn.and_not(square.equals(self.furthest))
    }

    #[inline(always)]
    fn restart(&self, (square, unfinished): &mut (V, V)) -> V {
        let is_home = square.equals(self.furthest);
        (*square, *unfinished) = (square.and_not(is_home), unfinished.and_not(is_home));
        is_home
    }
}
