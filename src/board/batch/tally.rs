//! Turns what the lanes did into the lengths of games.
//!
//! Kernels play *rounds* of steps, short enough to count turns in a byte, and note which lanes
//! finished without branching on it. The games are written out between rounds.

use super::LANES;
use crate::error::Result;
use crate::slots::Slots;
use crate::watch::Watch;

pub const STEPS_PER_ROUND: usize = 128;

/// The turns that each lane has played in this round.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Turns(pub [u8; LANES]);

/// The steps of a round in which some game ended.
pub struct Log {
    finished: [u64; STEPS_PER_ROUND],
    turns: [Turns; STEPS_PER_ROUND],
}

impl Log {
    pub fn new() -> Self {
        Self { finished: [0; _], turns: [Turns([0; LANES]); _] }
    }

    /// Writes the entry after the first `length`, and gives the new length. `finished` has a bit
    /// for each lane, and an entry with none is not kept.
    #[inline]
    pub fn note(&mut self, length: usize, finished: u64, turns: [u8; LANES]) -> usize {
        self.finished[length % STEPS_PER_ROUND] = finished;
        self.turns[length % STEPS_PER_ROUND] = Turns(turns);
        length + usize::from(finished != 0)
    }

    #[inline]
    pub fn entries(&self, length: usize) -> impl Iterator<Item = (u64, &Turns)> {
        self.finished[..length].iter().copied().zip(&self.turns)
    }
}

pub struct Tally<'a> {
    lengths: &'a mut [i64],
    slots: Slots<LANES>,
    /// For each lane, the turns of its game less its turns in this round.
    offsets: [i64; LANES],
}

impl<'a> Tally<'a> {
    pub fn new(lengths: &'a mut [i64]) -> Self {
        Self { slots: Slots::new(lengths.len()), lengths, offsets: [0; LANES] }
    }

    /// Records a game that ended when its lane had played `turns` turns of this round.
    #[inline]
    pub fn finish(&mut self, lane: usize, turns: u8) {
        let (lane, turns) = (lane % LANES, i64::from(turns));
        let length = std::mem::replace(&mut self.offsets[lane], -turns) + turns;
        if let Some(slot) = self.lengths.get_mut(self.slots.finish(lane)) {
            *slot = length;
        }
    }

    #[inline]
    pub fn finish_logged(&mut self, log: &Log, length: usize) {
        for (mut finished, turns) in log.entries(length) {
            while finished != 0 {
                let lane = finished.trailing_zeros() as usize;
                self.finish(lane, turns.0[lane]);
                finished &= finished - 1;
            }
        }
    }

    /// Tells whether the block is complete.
    #[inline]
    pub fn end_round(&mut self, turns: [u8; LANES], watch: &mut Watch) -> Result<bool> {
        for (offset, turns) in self.offsets.iter_mut().zip(turns) {
            *offset += i64::from(turns);
        }
        self.slots.all_filled(STEPS_PER_ROUND * LANES, watch)
    }
}
