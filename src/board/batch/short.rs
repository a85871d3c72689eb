//! The scheme for any board whose squares fit in a byte, with any die.
//!
//! A lane holds the square where its throw began, and its *reach*: that square plus the faces
//! thrown so far. Both count from the start, as 0. A reach saturates at 255, which loses nothing,
//! since all throws that go so far end alike.

use super::Block;
use crate::board::{Board, Overshoot};
use crate::error::Result;
use crate::lanes::Scheme;
use crate::random::steps::{self, GOES_ON, Steps};
use crate::vector::maps::{Map, Sieve, Table};
use crate::vector::{ROW, Vector};

pub struct ShortBoard {
    /// The destination for each reach up to `furthest`.
    destinations: Vec<u8>,
    /// A greater reach leaves the piece where it was. As a destination it stands for the last
    /// square, so that no throw can take a piece from there.
    furthest: u8,
    moves_above: i8,
}

impl ShortBoard {
    pub fn new(board: &Board) -> Option<Self> {
        let furthest = Self::furthest(board)?;
        let destination = |reach: u8| match board.advance(board.start, reach.into()) {
            square if square == board.length => furthest,
            square => (square - board.start) as u8,
        };
        let destinations = (0..=furthest).map(destination).collect();
        Some(Self { destinations, furthest, moves_above: steps::moves_above(&board.die) })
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

    /// Picks the form of `destinations` that is quickest on this back end.
    pub fn play<V: Vector>(&self, steps: &Steps, block: Block) -> Result<()> {
        let entries = &self.destinations;
        let rows = entries.len().div_ceil(ROW);
        if !V::HAS_QUICK_TABLES && rows > 2 * V::ROWS_AT_ONCE {
            // Where every jump leads to the start, a bit for each square is enough.
            if let Some(sieve) = (rows <= 8).then(|| Sieve::<V, 1>::new(entries)).flatten() {
                return block.play(&self.scheme(sieve), steps);
            }
            if let Some(sieve) = Sieve::<V, 2>::new(entries) {
                return block.play(&self.scheme(sieve), steps);
            }
        }
        match rows {
            ..=2 if !V::HAS_QUICK_TABLES => {
                block.play(&self.scheme(Table::<V, 2>::new(entries)), steps)
            }
            ..=4 => block.play(&self.scheme(Table::<V, 4>::new(entries)), steps),
            5..=8 => block.play(&self.scheme(Table::<V, 8>::new(entries)), steps),
            9.. => block.play(&self.scheme(Table::<V, 16>::new(entries)), steps),
        }
    }

    fn scheme<V: Vector, M>(&self, destinations: M) -> Short<V, M> {
        Short {
            destinations,
            furthest: V::splat(self.furthest),
            moves_above: V::splat(self.moves_above),
        }
    }
}

/// A [`ShortBoard`] in vectors.
struct Short<V, M> {
    destinations: M,
    furthest: V,
    moves_above: V,
}

impl<V: Vector, M: Map<V>> Scheme<V> for Short<V, M> {
    /// The squares and the reaches.
    type State = (V, V);

    #[inline(always)]
    fn start(&self) -> (V, V) {
        (V::zeroed(), V::zeroed())
    }

    #[inline(always)]
    fn advance(&self, (square, reach): &mut (V, V), steps: V) -> V {
        let is_thrown = steps.exceeds_i8(self.moves_above);
        *reach = reach.saturating_add(steps.and(V::splat(!GOES_ON)));
        let moves = is_thrown.and(reach.at_most(self.furthest));
        *square = moves.select(self.destinations.apply(*reach), *square);
        *reach = is_thrown.select(*square, *reach);
        steps.exceeds_i8(V::splat(-1i8)).and_not(square.equals(self.furthest))
    }

    #[inline(always)]
    fn restart(&self, (square, reach): &mut (V, V)) -> V {
        let is_home = square.equals(self.furthest);
        (*square, *reach) = (square.and_not(is_home), reach.and_not(is_home));
        is_home
    }
}
