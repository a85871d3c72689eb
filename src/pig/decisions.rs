//! A strategy written out for one goal, one bit for each position.

use super::rules::{FACES, Score};
use crate::error::Error;
use crate::memory;

/// No roll can jump over this many turn scores.
const BARRIER: usize = FACES as usize;
/// How many turn scores [`Decisions::stops_from`] covers.
const WINDOW: usize = 56;
/// Follows the last row, so that a whole word can be read from anywhere in it.
const PADDING: [u8; 8] = [u8::MAX; _];

/// There is a row of whole bytes for each own total and, within that, each opponent's total. Its
/// bits, lowest first, are the turn scores from 0 to at least six past the last that has not won.
/// A bit is set where the turn stops, by holding or by winning. Pickles store these bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decisions {
    /// For each own total, where its rows begin and the bytes in each.
    rows: Vec<(usize, usize)>,
    bytes: Vec<u8>,
}

impl Decisions {
    /// Asks `fill` about each pair of totals. It gets a slice indexed by every turn score that has
    /// not won, and marks where to roll. Whatever it says, a turn score of 0 rolls.
    pub fn tabulate<E: From<Error>>(
        goal: Score,
        mut fill: impl FnMut(Score, Score, &mut [bool]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let size = goal * (1..=goal).map(row_length).sum::<usize>() + PADDING.len();
        let (mut rows, mut bytes) = (memory::with_capacity(goal)?, memory::with_capacity(size)?);
        for own in 0..goal {
            let length = row_length(goal - own);
            let mut rolls = memory::filled([false; 8], length)?;
            rows.push((bytes.len(), length));
            for opponent in 0..goal {
                fill(own, opponent, &mut rolls.as_flattened_mut()[..goal - own])?;
                rolls[0][0] = true;
                bytes.extend(rolls.iter().map(|rolls| !crate::bits::pack(rolls.map(u8::from))));
            }
        }
        bytes.extend(PADDING);
        Ok(Self { rows, bytes })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - PADDING.len()]
    }

    pub fn from_bytes(goal: Score, mut bytes: &[u8]) -> Result<Self, Error> {
        Self::tabulate(goal, |_, _, rolls| {
            let row = bytes.split_off(..row_length(rolls.len()));
            let row = row.ok_or(Error::StrategyCutShort)?;
            for (turn, roll) in rolls.iter_mut().enumerate() {
                *roll = row[turn / 8] >> (turn % 8) & 1 == 0;
            }
            Ok(())
        })
    }

    pub fn goal(&self) -> Score {
        self.rows.len()
    }

    /// The bits from `turn` on: 64 from 0, and otherwise at least 56. Those past the row mean nothing.
    #[inline]
    pub fn stops_from(&self, own: Score, opponent: Score, turn: Score) -> u64 {
        let (start, length) = self.rows[own];
        let bytes = self.bytes[start + opponent * length + turn / 8..].first_chunk();
        u64::from_le_bytes(*bytes.expect("the last row is padded")) >> (turn % 8)
    }

    #[inline]
    pub fn rolls(&self, own: Score, opponent: Score, turn: Score) -> bool {
        self.stops_from(own, opponent, turn) & 1 == 0
    }

    /// The least turn score that the player never reaches, or that wins.
    pub fn out_of_reach(&self, own: Score, opponent: Score) -> Score {
        let mut turn = 0;
        loop {
            let stops = self.stops_from(own, opponent, turn);
            let barriers = (0..BARRIER).fold(u64::MAX, |all, next| all & stops >> next);
            if barriers != 0 {
                return (turn + barriers.trailing_zeros() as usize + BARRIER)
                    .min(self.goal() - own);
            }
            turn += WINDOW - BARRIER;
        }
    }
}

/// The bytes in a row, for a player who is this far from the goal.
fn row_length(needed: Score) -> usize {
    (needed + BARRIER).div_ceil(8)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_strategy_is_kept_and_survives_storing(goal in 1..70usize, modulus in 2..90usize) {
            let rolls = |own, opponent, turn| (3 * own + opponent + turn) % modulus > modulus / 3;
            let decisions = Decisions::tabulate(goal, |own, opponent, row| {
                row.iter_mut().zip(0..).for_each(|(roll, turn)| *roll = rolls(own, opponent, turn));
                Ok::<_, Error>(())
            })?;
            for (own, opponent) in (0..goal).map(|own| (own, own * 7 % goal)) {
                for turn in 0..goal - own + BARRIER {
                    let expected = turn == 0 || (own + turn < goal && rolls(own, opponent, turn));
                    prop_assert_eq!(decisions.rolls(own, opponent, turn), expected);
                }
            }
            prop_assert_eq!(Decisions::from_bytes(goal, decisions.as_bytes())?, decisions);
        }
    }
}
