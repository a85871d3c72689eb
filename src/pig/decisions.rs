//! A strategy written out for one goal, one bit for each position.

use super::rules::Score;
use crate::error::Error;
use crate::memory;

/// Each stored row has this many stops after its last turn score. It is part of the format.
const PADDING: usize = 6;
/// Bytes after the last row, so that any row can be read in words. They are not stored.
const SPARE: usize = size_of::<u128>();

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
    pub const STOPS_AT_ONCE: u32 = u128::BITS - 8;

    /// Asks `fill` about each pair of totals. It gets a slice indexed by every turn score that has
    /// not won, and marks where to roll. The marks of the same own total against one point less
    /// are still there. Whatever it says, a turn score of 0 rolls.
    pub fn tabulate<E: From<Error>>(
        goal: Score,
        mut fill: impl FnMut(Score, Score, &mut [bool]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let size = goal * (1..=goal).map(row_length).sum::<usize>() + SPARE;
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
        bytes.resize(size, u8::MAX);
        Ok(Self { rows, bytes })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - SPARE]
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

    #[inline]
    pub fn row(&self, own: Score, opponent: Score) -> Row<'_> {
        let (start, length) = self.rows[own];
        Row(&self.bytes[start + opponent * length..][..length])
    }

    /// A bit for each of [`Self::STOPS_AT_ONCE`] turn scores from `turn`, set where the turn stops.
    #[inline]
    pub fn stops_from(&self, own: Score, opponent: Score, turn: Score) -> u128 {
        let ((start, length), needed) = (self.rows[own], (self.goal() - own).saturating_sub(turn));
        let stored = &self.bytes[start + opponent * length + length.min(turn / 8)..];
        let stored = u128::from_le_bytes(*stored.first_chunk().expect("there are spare bytes"));
        stored >> (turn % 8) | u128::MAX << needed.min(127)
    }
}

/// The decisions at one pair of totals.
#[derive(Clone, Copy)]
pub struct Row<'a>(&'a [u8]);

impl Row<'_> {
    /// A turn score that has won does not roll.
    #[inline]
    pub fn rolls(self, turn: Score) -> bool {
        self.0.get(turn / 8).is_some_and(|stops| stops >> (turn % 8) & 1 == 0)
    }
}

/// The bytes in a row, for a player who is this far from the goal.
fn row_length(needed: Score) -> usize {
    (needed + PADDING).div_ceil(8)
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
                for turn in 0..goal + 100 {
                    let expected = turn == 0 || (own + turn < goal && rolls(own, opponent, turn));
                    prop_assert_eq!(decisions.row(own, opponent).rolls(turn), expected);
                }
            }
            prop_assert_eq!(Decisions::from_bytes(goal, decisions.as_bytes())?, decisions);
        }
    }
}
