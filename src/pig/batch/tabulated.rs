//! The scheme for any two strategies and any goal: a turn at a time, in scalar code.
//!
//! A turn rolls ten dice and reads the turn scores they would pass through as a set of bits. Its
//! first bit in common with the scores where the player stops is where the turn ends. Dice after
//! that go unused, which biases nothing. So hardly a branch depends on a die or on a decision.

use std::sync::LazyLock;

use rand::Rng;

use super::{Columns, record};
use crate::die::faces_of;
use crate::error::Result;
use crate::memory;
use crate::pig::Decisions;
use crate::pig::rules::{FACES, Score, after_roll, has_won};
use crate::random::Generator;
use crate::slots::Slots;
use crate::watch::Watch;

const LANES: usize = 8;
const STEPS_PER_ROUND: usize = 32;
const DICE_PER_CODE: u32 = 5;
const CODES: usize = 1 << 13;

/// Up to five rolls, or none for a random code that is left over to keep the dice fair.
#[derive(Clone, Copy)]
struct Rolls {
    /// A bit for each gain on the way. No roll gains 0, so that bit marks a bust at the end.
    gains: u32,
    /// The bit of the last gain, or 0 after a bust. Multiplying by it appends further rolls.
    onward: u32,
}

const BUSTS: u32 = 1;

static ROLLS: LazyLock<[Rolls; CODES]> = LazyLock::new(|| {
    let mut table = [Rolls { gains: 0, onward: 1 }; CODES];
    for (code, rolls) in (0..FACES.pow(DICE_PER_CODE)).zip(&mut table) {
        let survived = faces_of(code, FACES, DICE_PER_CODE).try_fold(0, |gain, face| {
            after_roll(gain, face).inspect(|gain| rolls.gains |= 1 << gain)
        });
        match survived {
            Some(gain) => rolls.onward <<= gain,
            None => *rolls = Rolls { gains: rolls.gains | BUSTS, onward: 0 },
        }
    }
    table
});

/// A strategy with the start of each row copied out, so that a turn takes one plain lookup.
pub struct Player<'a> {
    decisions: &'a Decisions,
    first_stops: Vec<u64>,
}

impl<'a> Player<'a> {
    pub fn new(decisions: &'a Decisions) -> Result<Self> {
        let goal = decisions.goal();
        let stops = |row| decisions.stops_from(row / goal, row % goal, 0) | u64::from(BUSTS);
        Ok(Self { decisions, first_stops: memory::collect((0..goal * goal).map(stops))? })
    }
}

struct Roller {
    goal: Score,
    table: &'static [Rolls; CODES],
    generator: Generator,
}

impl Roller {
    #[inline]
    fn read(&self, bits: u32) -> Rolls {
        self.table[bits as usize % CODES]
    }

    /// The gains of ten dice in each place. Reading them ahead, with no branch in between, hides
    /// the wait for the table.
    fn roll(&mut self, gains: &mut [u64]) {
        let mut generator = self.generator.clone();
        for pair in gains.as_chunks_mut().0 {
            let word = generator.next_u64();
            *pair = [word as u32, (word >> 32) as u32].map(|bits| {
                let (first, second) = (self.read(bits), self.read(bits >> 16));
                // Moved along, the second's mark of a bust lies on a gain that is there anyway.
                let later = u64::from(second.gains) * u64::from(first.onward);
                u64::from(first.gains | (second.gains & BUSTS)) | later
            });
        }
        self.generator = generator;
    }

    /// What a turn banks that begins with these `gains`.
    #[inline]
    fn turn(&mut self, player: &Player, own: Score, opponent: Score, gains: u64) -> Score {
        match player.first_stops[own * self.goal + opponent] & gains {
            0 => self.long_turn(player.decisions, own, opponent, (gains | 1).ilog2() as Score),
            // Rotated, a bust comes after every other stop, and counts round to 0.
            stops => (stops.rotate_right(1).trailing_zeros() as Score + 1) % 64,
        }
    }

    #[cold]
    fn long_turn(
        &mut self,
        player: &Decisions,
        own: Score,
        opponent: Score,
        mut turn: Score,
    ) -> Score {
        loop {
            let bits = self.generator.next_u32();
            let rolls = self.read(bits);
            match player.stops_from(own, opponent, turn) & u64::from(rolls.gains) {
                0 if rolls.onward == 0 => return 0,
                0 => turn += rolls.onward.ilog2() as Score,
                stops => return turn + stops.trailing_zeros() as Score,
            }
        }
    }
}

pub fn play(
    [first, second]: &[Player; 2],
    generator: Generator,
    mut columns: Columns,
    watch: &mut Watch,
) -> Result<()> {
    let goal = first.decisions.goal();
    let mut roller = Roller { goal, table: &ROLLS, generator };
    let mut slots = Slots::<LANES>::new(columns[0].len());
    let (mut totals, mut began, mut clock) = ([[0; 2]; LANES], [0; LANES], 0);
    let mut round = [[[0; LANES]; 2]; STEPS_PER_ROUND];
    loop {
        roller.roll(round.as_flattened_mut().as_flattened_mut());
        for [first_gains, second_gains] in &round {
            clock += 2;
            // One player moves in all lanes before the other does, so that their lookups overlap.
            for ([own, opponent], &gains) in totals.iter_mut().zip(first_gains) {
                *own += roller.turn(first, *own, *opponent, gains);
            }
            for (lane, &gains) in second_gains.iter().enumerate() {
                let [opponent, own] = &mut totals[lane];
                let winner = if has_won(*opponent, 0, goal) {
                    0
                } else {
                    *own += roller.turn(second, *own, *opponent, gains);
                    if !has_won(*own, 0, goal) {
                        continue;
                    }
                    1
                };
                let row = [winner, clock - began[lane] - 1 + winner, *opponent as i64, *own as i64];
                record(&mut columns, slots.finish(lane), row);
                (totals[lane], began[lane]) = ([0; 2], clock);
            }
        }
        if slots.all_filled(8 * LANES * STEPS_PER_ROUND, watch)? {
            return Ok(());
        }
    }
}
