//! The lane kernel for any CPU, and the definition that the others must match.

use std::hint::select_unpredictable as select;

use rand::Rng;

use super::tables::{FINISHED, START, STOPS};
use super::tally::{Log, STEPS_PER_ROUND};
use super::{LANES, Seeds, Tables, Tally};
use crate::error::Result;
use crate::random::generator;
use crate::watch::Watch;

type Bytes = [u8; LANES];

pub fn play(tables: &Tables, seeds: &Seeds, tally: &mut Tally, watch: &mut Watch) -> Result<()> {
    let mut generators = seeds.map(generator);
    let (mut squares, mut reaches) = ([START; LANES], [START; LANES]);
    let mut steps = [[0; LANES]; STEPS_PER_ROUND];
    let mut log = Log::new();
    loop {
        // One generator at a time, so that its state stays in registers.
        for (group, generator) in generators.iter_mut().enumerate() {
            for steps in &mut steps {
                let bytes = generator.next_u64().to_le_bytes();
                for (step, byte) in steps[8 * group..][..8].iter_mut().zip(bytes) {
                    *step = tables.steps[usize::from(byte)];
                }
            }
        }
        let (mut turns, mut logged) = ([0; LANES], 0);
        for steps in &steps {
            let finished = step(tables, steps, &mut squares, &mut reaches, &mut turns);
            logged = log.note(logged, bits(finished), turns);
        }
        tally.finish_logged(&log, logged);
        if tally.end_round(turns, watch)? {
            return Ok(());
        }
    }
}

/// Advances every lane, and gives 1 for those that finished a game.
///
/// The table lookup has a loop to itself, so that the compiler turns the other two into the SSE2
/// or NEON instructions that every 64-bit CPU has.
#[inline]
fn step(
    tables: &Tables,
    steps: &Bytes,
    squares: &mut Bytes,
    reaches: &mut Bytes,
    turns: &mut Bytes,
) -> Bytes {
    for (reach, step) in reaches.iter_mut().zip(steps) {
        *reach = reach.saturating_add(step & !STOPS);
    }
    let mut destinations = [0; LANES];
    for (destination, &reach) in destinations.iter_mut().zip(&*reaches) {
        *destination = tables.destinations[usize::from(reach)];
    }
    let mut finished = [0; LANES];
    for lane in 0..LANES {
        let stops = steps[lane] & STOPS != 0;
        let moves = stops & (reaches[lane] <= tables.furthest);
        finished[lane] = u8::from(moves & (destinations[lane] == FINISHED));
        squares[lane] = select(moves, destinations[lane].max(START), squares[lane]);
        reaches[lane] = select(stops, squares[lane], reaches[lane]);
        turns[lane] += u8::from(stops);
    }
    finished
}

#[inline]
fn bits(flags: Bytes) -> u64 {
    u64::from_le_bytes(bytemuck::cast::<_, [[u8; 8]; 8]>(flags).map(crate::bits::pack))
}
