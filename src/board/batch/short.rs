//! The scheme for any board whose squares fit in a byte, with any die.
//!
//! A lane holds its square, counted from the start as 0, and the faces of a throw that is still
//! exploding. Their sum is its *reach*. A reach saturates at 255, which loses nothing, since all
//! throws that go so far end alike.

use super::block::{Block, BoardScheme};
use crate::board::{Board, Overshoot, Square};
use crate::error::Result;
use crate::lanes::Scheme;
use crate::random::steps::{GOES_ON, IDLE};
use crate::vector::Vector;
use crate::vector::maps::{self, Map, MapUser};

pub struct ShortBoard {
    /// The destination for each reach up to `furthest`.
    pub destinations: Vec<u8>,
    /// A greater reach leaves the piece where it was. As a destination it stands for the last
    /// square, so that no throw can take a piece from there.
    pub furthest: u8,
    pub start: Square,
    pub last: Square,
    explodes: bool,
}

impl ShortBoard {
    pub fn new(board: &Board) -> Option<Self> {
        let (furthest, start, last) = (Self::furthest(board)?, board.start, board.length);
        let (destinations, explodes) = ((0..=furthest).collect(), board.die.explodes());
        let mut short = Self { destinations, furthest, start, last, explodes };
        let at_the_end = (last..=start + Square::from(furthest))
            .map(|reach| (reach, board.advance(start, (reach - start).into())));
        for (reach, to) in board.jumps().chain(at_the_end) {
            short.destinations[(reach - start) as usize] = short.byte(to);
        }
        Some(short)
    }

    /// What a lane holds for a piece on this square.
    #[inline]
    pub fn byte(&self, square: Square) -> u8 {
        if square == self.last { self.furthest } else { (square - self.start) as u8 }
    }

    /// `None` if the board does not fit in a byte.
    pub fn furthest(board: &Board) -> Option<u8> {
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

    pub(super) fn play<V: Vector>(&self, block: Block) -> Result<()> {
        maps::with_quickest::<V, 16, _>(&self.destinations, (self, block))
    }
}

impl<V: Vector> MapUser<V> for (&ShortBoard, Block<'_, '_>) {
    type Output = Result<()>;

    fn with(self, destinations: impl Map<V>) -> Result<()> {
        let (board, block) = self;
        let furthest = V::splat(board.furthest);
        match board.explodes {
            true => block.play(Short::<_, _, true> { board, destinations, furthest }),
            false => block.play(Short::<_, _, false> { board, destinations, furthest }),
        }
    }
}

/// A [`ShortBoard`] in vectors.
struct Short<'a, V, M, const EXPLODES: bool> {
    board: &'a ShortBoard,
    destinations: M,
    furthest: V,
}

impl<V: Vector, M: Map<V>, const EXPLODES: bool> Scheme<V> for Short<'_, V, M, EXPLODES> {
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

impl<V: Vector, M: Map<V>, const EXPLODES: bool> BoardScheme<V> for Short<'_, V, M, EXPLODES> {
    fn place(&self, (squares, _): &mut (V, V), lane: usize, square: Square) {
        squares.lanes_mut()[lane] = self.board.byte(square);
    }
}
