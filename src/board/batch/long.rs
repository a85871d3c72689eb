//! The scheme for homework boards of up to 32,766 squares. It is that of [`super::short`] in 16-bit
//! lanes, with arithmetic in place of the table.
//!
//! With `m = round(2^15 / k)`, a multiple `x = q k` has `x m / 2^15 = q + q (k m - 2^15) / 2^15`,
//! whose last term is at most `x / 2^16 < 1/2` in size. So that product rounds to `q`, and `x` holds
//! a snake exactly when the rounded product times `k` gives `x` back.

use super::block::BoardScheme;
use crate::board::{Board, Square};
use crate::lanes::Scheme;
use crate::random::steps::GOES_ON;
use crate::vector::Vector;

const START: i16 = 1;
/// The bytes of the even lanes.
const EVEN: u16 = 0x00ff;

#[derive(Clone, Copy)]
pub struct LongBoard {
    /// It lies below the reach that saturates.
    last: i16,
    k: i16,
    reciprocal: i16,
}

impl LongBoard {
    pub fn new(board: &Board) -> Option<Self> {
        let k = board.homework_spacing().filter(|_| board.die.explodes())?;
        let last = i16::try_from(board.length).ok().filter(|&last| last < i16::MAX)?;
        // Any k past the last square is as good as another.
        let k = k.try_into().unwrap_or(i16::MAX);
        let reciprocal = ((1 << 15) + i32::from(k) / 2) / i32::from(k);
        Some(Self { last, k, reciprocal: reciprocal.try_into().ok()? })
    }

    /// Takes the step in the low byte of each 16-bit lane.
    #[inline(always)]
    fn advance_half<V: Vector>(&self, (square, reach): &mut (V, V), steps: V) {
        let is_thrown = steps.and(V::splat(u16::from(GOES_ON))).equals_i16(V::zeroed());
        *reach = reach.saturating_add_i16(steps.and(V::splat(u16::from(!GOES_ON))));
        let quotient = reach.scaled_product_i16(V::splat(self.reciprocal));
        let is_snake = quotient.wrapping_mul_i16(V::splat(self.k)).equals_i16(*reach);
        let last = V::splat(self.last);
        let is_bitten = is_thrown.and(last.exceeds_i16(*reach)).and(is_snake);
        let landed = is_thrown.and_not(reach.exceeds_i16(last)).select_i16(*reach, *square);
        *square = is_bitten.select_i16(V::splat(START), landed);
        *reach = is_thrown.select_i16(*square, *reach);
    }

    /// A mask of the byte lanes that are on the last square.
    #[inline(always)]
    fn is_home<V: Vector>(&self, [(even, _), (odd, _)]: &[(V, V); 2]) -> V {
        let last = V::splat(self.last);
        V::splat(EVEN).select(even.equals_i16(last), odd.equals_i16(last))
    }
}

impl<V: Vector> Scheme<V> for LongBoard {
    /// The squares and the reaches of the even lanes, and of the odd ones.
    type State = [(V, V); 2];

    #[inline(always)]
    fn start(&self) -> Self::State {
        [(V::splat(START), V::splat(START)); 2]
    }

    #[inline(always)]
    fn advance(&self, state: &mut Self::State, steps: V) -> V {
        self.advance_half(&mut state[0], steps);
        self.advance_half(&mut state[1], steps.shift_right_u64::<8>());
        steps.exceeds_i8(V::splat(-1i8)).and_not(self.is_home(state))
    }

    #[inline(always)]
    fn restart(&self, state: &mut Self::State) -> V {
        let is_home = self.is_home(state);
        for (square, reach) in state {
            let is_home = square.equals_i16(V::splat(self.last));
            *square = is_home.select_i16(V::splat(START), *square);
            *reach = is_home.select_i16(V::splat(START), *reach);
        }
        is_home
    }
}

impl<V: Vector> BoardScheme<V> for LongBoard {
    fn place(&self, state: &mut Self::State, lane: usize, square: Square) {
        let (squares, reaches) = &mut state[lane % 2];
        for vector in [squares, reaches] {
            vector.lanes_mut()[lane / 2] = square as i16;
        }
    }
}
