//! Which game of a block each lane is playing.

use crate::bits::set_bits;
use crate::error::Result;
use crate::watch::{Pace, Watch};

/// A game gets its slot when it starts. Filling slots as games *finish* would put short games
/// first and drop long ones at the end. Lanes that find no slot left play on unrecorded.
pub struct Slots<const LANES: usize> {
    held: [usize; LANES],
    next: usize,
    games: usize,
    throws: usize,
    reported: u64,
}

impl<const LANES: usize> Slots<LANES> {
    pub fn new(games: usize) -> Self {
        Self { held: std::array::from_fn(|lane| lane), next: LANES, games, throws: 0, reported: 0 }
    }

    /// Starts the next game in each lane whose bit is set, and hands `ended` the lane and the slot of
    /// the game that has just ended. That slot may lie beyond the block.
    #[inline(always)]
    pub fn finish_all(&mut self, lanes: u64, mut ended: impl FnMut(usize, usize)) {
        // A copy stays in a register.
        let mut next = self.next;
        for lane in set_bits(lanes) {
            ended(lane, std::mem::replace(&mut self.held[lane], next));
            next += 1;
        }
        self.next = next;
    }

    /// The slot of each lane's game.
    #[inline]
    pub fn held(&self) -> &[usize; LANES] {
        &self.held
    }

    /// The games that have started, whether or not they have a slot.
    #[inline]
    pub fn started(&self) -> usize {
        self.next
    }

    /// A bit for each lane whose game has a slot.
    #[inline]
    pub fn playing(&self) -> u64 {
        if self.next <= self.games {
            return u64::MAX >> (64 - LANES);
        }
        self.held.iter().zip(0..).map(|(&slot, lane)| u64::from(slot < self.games) << lane).sum()
    }

    /// Reports progress after some `work`, and tells whether every slot is filled.
    ///
    /// Where the watch has a pace, `work` is about the throws of all lanes. A game counts in full
    /// once it is over, and until then by the throws that it has had, so that long ones show too.
    #[inline]
    pub fn all_filled(&mut self, work: usize, watch: &mut Watch) -> Result<bool> {
        let (begun, playing) = (self.next.min(self.games), self.playing().count_ones() as usize);
        let filled = begun - playing;
        self.throws += work * playing / LANES;
        let done = watch.pace.map_or(filled as u64, |Pace { throws, worth }| {
            let games = (self.throws as f64 / throws).max(filled as f64).min(begun as f64);
            (games * worth + 0.5) as u64
        });
        watch.count(done - std::mem::replace(&mut self.reported, done));
        watch.spend(work)?;
        Ok(filled == self.games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_keeps_its_early_slot() {
        let mut slots = Slots::<2>::new(3);
        for slot in 1..=3 {
            slots.finish_all(0b10, |lane, held| assert_eq!((lane, held), (1, slot)));
        }
        assert_eq!(slots.all_filled(0, &mut Watch::nobody()), Ok(false));
        slots.finish_all(0b01, |lane, held| assert_eq!((lane, held), (0, 0)));
        assert_eq!(slots.all_filled(0, &mut Watch::nobody()), Ok(true));
    }

    #[test]
    fn a_game_counts_its_throws_up_to_the_mean() {
        let (mut slots, mut counts) = (Slots::<2>::new(1), vec![]);
        let mut watch = Watch::new(|done| {
            counts.push(done);
            Ok(())
        });
        watch.pace = Some(Pace { throws: 25.0, worth: 50.0 });
        for _ in 0..4 {
            slots.all_filled(20, &mut watch).and_then(|_| watch.report()).unwrap();
        }
        drop(watch);
        assert_eq!(counts, [20, 20, 10, 0]);
    }
}
