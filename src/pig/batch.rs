//! Many games of Pig at once, each played roll by roll.
//!
//! A step rolls five dice and reads the turn scores they would pass through as a set of bits. Its
//! first bit in common with the scores where the player stops is where the turn ends. Dice after
//! that go unused, which biases nothing. So no branch depends on a die or on a decision.

use std::hint::select_unpredictable as select;
use std::sync::LazyLock;

use rand::Rng;

use super::decisions::Decisions;
use super::rules::{FACES, Score, after_roll, has_won};
use super::{solver, turn_scores};
use crate::die::faces_of;
use crate::error::{Error, Result};
use crate::parallel::{self, Workers};
use crate::random::{Generator, Key};
use crate::slots::Slots;
use crate::watch::Watch;

/// Each takes 16 bits of a random word.
const LANES: usize = 4;
const STEPS_PER_ROUND: usize = 256;
const DICE_PER_STEP: u32 = 5;
const CODES: usize = 1 << 13;
/// No roll gains 0, so that bit is free to mark a bust after the other rolls.
const BUSTS: u32 = 1;

/// For each random code, a bit for each gain on the way. Codes left over to keep the dice fair
/// have none, and do nothing.
static GAINS: LazyLock<[u32; CODES]> = LazyLock::new(|| {
    let mut gains = [0; CODES];
    for (code, gains) in (0..FACES.pow(DICE_PER_STEP)).zip(&mut gains) {
        let survived = faces_of(code, FACES, DICE_PER_STEP)
            .try_fold(0, |gain, face| after_roll(gain, face).inspect(|gain| *gains |= 1 << gain));
        *gains |= if survived.is_some() { 0 } else { BUSTS };
    }
    gains
});

/// Winner, turns, first score and second score, with one row for each game.
pub type Columns<'a> = [&'a mut [i64]; 4];

pub fn simulate(
    players: [&Decisions; 2],
    columns: Columns,
    key: Key,
    workers: Workers,
    watch: &mut Watch,
) -> Result<()> {
    let games = columns[0].len();
    check_length(players, games, watch)?;
    let size = parallel::block_size(games);
    let workers = workers.for_job(games.div_ceil(size), (games * players[0].goal()) as f64);
    let mut chunks = columns.map(|column| column.chunks_mut(size));
    let blocks = std::iter::from_fn(move || {
        let [a, b, c, d] = chunks.each_mut().map(Iterator::next);
        Some([a?, b?, c?, d?])
    });
    parallel::for_each(blocks.enumerate(), workers, watch, |(block, columns), watch| {
        play(players, key.stream(block), columns, watch)
    })
}

/// Two players who never hold need some 1e20 turns to reach a goal of 1000.
fn check_length(players: [&Decisions; 2], games: usize, watch: &mut Watch) -> Result<()> {
    let goal = players[0].goal();
    // No turn is likelier to bust than one that never holds, and every other turn gains 2 or more.
    let least_chance_to_gain: f64 = turn_scores(goal)[1..].iter().sum();
    if games as f64 * (goal + 1) as f64 / least_chance_to_gain <= parallel::MAX_TURNS {
        return Ok(());
    }
    let mean = solver::expected_turns(players, watch)?;
    if games as f64 * mean <= parallel::MAX_TURNS {
        return Ok(());
    }
    Err(Error::Endless(format!(
        "a game to {goal} between these strategies takes about {mean:.1e} turns, too many to play \
         {games} of (the limit is {:e} in all). pig.win_probability gives the exact chances.",
        parallel::MAX_TURNS
    )))
}

/// Seen by the player whose turn it is.
#[derive(Clone, Copy, Default)]
struct Game {
    own: Score,
    opponent: Score,
    turn: Score,
    turns_over: usize,
}

fn play(
    players: [&Decisions; 2],
    mut generator: Generator,
    mut columns: Columns,
    watch: &mut Watch,
) -> Result<()> {
    let (goal, gains) = (players[0].goal(), &*GAINS);
    let mut slots = Slots::<LANES>::new(columns[0].len());
    let mut games = [Game::default(); LANES];
    loop {
        for _ in 0..STEPS_PER_ROUND {
            let word = generator.next_u64();
            for (lane, game) in games.iter_mut().enumerate() {
                let Game { own, opponent, turn, turns_over } = *game;
                let (mover, gains) =
                    (turns_over % 2, gains[(word >> (16 * lane)) as usize % CODES]);
                // The player is rolling, so the lowest bit of the stops, where BUSTS lies, is clear.
                let stops = players[mover].stops_from(own, opponent, turn) as u32 & gains;
                let banked = select(stops != 0, turn + stops.trailing_zeros() as usize, 0);
                if has_won(own, banked, goal) {
                    let mut scores = [opponent; 2];
                    scores[mover] = own + banked;
                    record(
                        &mut columns,
                        slots.finish(lane),
                        [mover, turns_over + 1, scores[0], scores[1]],
                    );
                    *game = Game::default();
                    continue;
                }
                let passes = (stops | (gains & BUSTS)) != 0;
                *game = Game {
                    own: select(passes, opponent, own),
                    opponent: select(passes, own + banked, opponent),
                    turn: select(passes, 0, turn + (gains | BUSTS).ilog2() as usize),
                    turns_over: turns_over + usize::from(passes),
                };
            }
        }
        if slots.all_filled(4 * LANES * STEPS_PER_ROUND, watch)? {
            return Ok(());
        }
    }
}

fn record(columns: &mut Columns, slot: usize, row: [usize; 4]) {
    for (column, value) in columns.iter_mut().zip(row) {
        if let Some(cell) = column.get_mut(slot) {
            *cell = value as i64;
        }
    }
}
