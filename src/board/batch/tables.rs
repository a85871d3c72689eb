//! A die and a board as byte tables, for the lane kernels.
//!
//! A lane holds two bytes: the square where its turn began, and its *reach*, that square plus the
//! faces thrown so far. Both count from [`START`]. In each *step* a lane reads one random byte.

use std::collections::BTreeMap;

use crate::board::{Board, Overshoot};
use crate::die::{Die, faces_of};

/// The destination that ends a game. It lies just below [`START`], so a maximum begins the next.
pub const FINISHED: u8 = 0;
pub const START: u8 = 1;
/// Set in a step that ends its throw. The other bits are the sum of the step's faces.
pub const STOPS: u8 = 0x80;

pub struct Tables {
    pub die: AliasTable,
    /// The step for each random byte: `die`, written out.
    pub steps: [u8; 256],
    /// The destination for each reach.
    pub destinations: [u8; 256],
    /// A greater reach leaves the piece where it was. Reaches saturate at 255.
    pub furthest: u8,
}

impl Tables {
    /// `None` if the board or the die does not fit in a byte.
    pub fn new(board: &Board) -> Option<Self> {
        let last = u8::try_from(board.span() + usize::from(START)).ok()?;
        let longest_plain_reach = (last - 1).checked_add(board.die.faces() as u8);
        let furthest = match (board.overshoot, board.die.explodes()) {
            (Overshoot::Stay, _) => (last < u8::MAX).then_some(last)?,
            (Overshoot::Win, true) => u8::MAX,
            (Overshoot::Win, false) => longest_plain_reach.unwrap_or(u8::MAX),
            // A saturated reach would lose the length of the bounce.
            (Overshoot::Bounce, true) => return None,
            (Overshoot::Bounce, false) => longest_plain_reach?,
        };
        let die = AliasTable::new(&board.die)?;
        let mut destinations = [START; 256];
        for reach in START..=furthest {
            destinations[usize::from(reach)] =
                match board.advance(board.start, (reach - START).into()) {
                    square if square == board.length => FINISHED,
                    square => (square - board.start) as u8 + START,
                };
        }
        let steps = std::array::from_fn(|byte| die.step(byte as u8));
        Some(Self { die, steps, destinations, furthest })
    }
}

/// Maps random bytes to steps by Walker's alias method, which needs only 16-byte shuffles: the low
/// half of a byte picks a column, and the high half one of the column's two steps.
#[derive(Default)]
pub struct AliasTable {
    /// Each is less than 16.
    pub thresholds: [u8; 16],
    pub below: [u8; 16],
    pub otherwise: [u8; 16],
}

impl AliasTable {
    fn new(die: &Die) -> Option<Self> {
        let mut left: Vec<(u8, u32)> = bytes_per_step(die)?.into_iter().collect();
        if left.len() > 16 {
            return None;
        }
        left.resize(16, (0, 0));
        let mut table = Self::default();
        // The counts left average 16, so the largest can always fill up the smallest's column.
        for column in 0..16 {
            left.sort_by_key(|&(step, bytes)| (std::cmp::Reverse(bytes), step));
            let (rarest, bytes) = left.pop()?;
            (table.below[column], table.thresholds[column]) = (rarest, bytes as u8 % 16);
            table.otherwise[column] = match left.first_mut() {
                Some((commonest, spare)) if bytes < 16 => {
                    *spare -= 16 - bytes;
                    *commonest
                }
                _ => rarest,
            };
        }
        Some(table)
    }

    fn step(&self, byte: u8) -> u8 {
        let column = usize::from(byte % 16);
        if byte / 16 < self.thresholds[column] {
            self.below[column]
        } else {
            self.otherwise[column]
        }
    }
}

/// How many of the 256 bytes stand for each step. A step is one plain die, or up to two exploding
/// ones. Bytes that cannot be shared out evenly become the step 0, which leaves the lane as it was.
fn bytes_per_step(die: &Die) -> Option<BTreeMap<u8, u32>> {
    let dice = 1 + u32::from(die.explodes());
    let codes = Some(die.faces().pow(dice)).filter(|&codes| codes <= 256)?;
    let mut bytes = BTreeMap::from([(0, 256 % codes)]);
    for code in 0..codes {
        let mut faces = faces_of(code, die.faces(), dice);
        let step = match die.throw(|| faces.next().ok_or(())) {
            Ok(total) => total as u8 | STOPS,
            Err(()) => (dice * die.faces()) as u8,
        };
        *bytes.entry(step).or_default() += 256 / codes;
    }
    bytes.retain(|_, bytes| *bytes > 0);
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::die::tests::fair_die;

    fn counts(die: &Die) -> Option<BTreeMap<u8, u32>> {
        let (table, mut counts) = (AliasTable::new(die)?, BTreeMap::new());
        for byte in 0..=255 {
            *counts.entry(table.step(byte)).or_default() += 1;
        }
        Some(counts)
    }

    #[test]
    fn the_homework_die_is_exactly_fair() {
        let one_die = (1..=5).map(|total| (total | STOPS, 42));
        let after_a_six = (7..=11).map(|total| (total | STOPS, 7));
        let expected = one_die.chain(after_a_six).chain([(12, 7), (0, 4)]).collect();
        assert_eq!(counts(&Die::HOMEWORK), Some(expected));
    }

    #[test]
    fn the_alias_table_keeps_the_counts_of_every_die_that_fits() {
        for (faces, explode) in (1..=100).flat_map(|faces| [(faces, false), (faces, faces > 1)]) {
            let die = &fair_die(faces, explode);
            let fits = faces <= if explode { 8 } else { 16 };
            assert_eq!(counts(die), bytes_per_step(die).filter(|_| fits), "{die:?}");
        }
    }
}
