//! Plays a block of games in 64 lanes, for any scheme and any back end.
//!
//! The lanes take a *round* of steps with no branch in it. A game that ends waits for the end of
//! the round, when it is written out and its lane starts the next. The steps that it lets pass have
//! no bearing on any game, so they bias nothing.

use std::ops::Range;

use crate::error::Result;
use crate::random::lanes::{LANES, LaneDice, STEPS_PER_DRAW, VECTORS};
use crate::slots::Slots;
use crate::vector::Vector;
use crate::watch::Watch;

/// The rules of a game, for the lanes of one vector.
pub trait Scheme<V: Vector> {
    type State: Copy;

    fn start(&self) -> Self::State;

    /// Takes a step, unless the game is over. Gives a mask of the lanes that count a turn.
    fn advance(&self, state: &mut Self::State, steps: V) -> V;

    /// Starts a new game in each lane whose game is over, and gives a mask of those.
    fn restart(&self, state: &mut Self::State) -> V;

    /// The steps in a round, given how many games `ended` in the last draw. The last round of a
    /// draw takes those that are left.
    #[inline(always)]
    fn round_length(&self, ended: usize) -> usize {
        round_length(ended)
    }

    /// Takes the steps of a round, and adds to each lane's `turns`.
    #[inline(always)]
    fn play_round(&self, state: &mut Self::State, turns: &mut V, round: Round<V>) {
        round.for_each(
            #[inline(always)]
            |steps| *turns = turns.wrapping_sub(self.advance(state, steps)),
        );
    }
}

/// The steps that the lanes of one vector take in a round.
pub struct Round<'a, 's, V: Vector> {
    dice: &'a mut LaneDice<'s, V>,
    vector: usize,
    steps: Range<usize>,
    /// A bit for each of its lanes whose game has a slot. The others need not be played.
    pub playing: u64,
}

impl<V: Vector> Round<'_, '_, V> {
    #[inline(always)]
    pub fn for_each(self, take: impl FnMut(V)) {
        self.dice.throw(self.vector, self.steps, take);
    }
}

/// Games that have not taken a step yet.
pub struct Begun<'a, State> {
    /// A bit for each of their lanes.
    pub lanes: u64,
    /// By lane. They may lie beyond the block.
    pub slots: &'a [usize; LANES],
    /// By vector.
    pub states: &'a mut [State; VECTORS],
}

/// A game that is over.
pub struct Ended<'a, State> {
    /// It may lie beyond the block.
    pub slot: usize,
    pub turns: i64,
    /// The state of its vector, and its lane in that.
    pub state: &'a State,
    pub lane: usize,
}

/// Plays until `record` has had a game for each slot below `games`. `begin` may change where
/// games start.
///
/// A scheme of its own lets the loop keep the scheme's tables in registers.
pub fn play<V: Vector, S: Scheme<V>>(
    scheme: S,
    dice: LaneDice<V>,
    games: usize,
    begin: impl Fn(&S, Begun<S::State>),
    record: impl FnMut(Ended<S::State>),
    watch: &mut Watch,
) -> Result<()> {
    V::enable(
        #[inline(always)]
        || play_draws(scheme, dice, games, begin, record, watch),
    )
}

#[inline(always)]
fn play_draws<V: Vector, S: Scheme<V>>(
    scheme: S,
    mut dice: LaneDice<V>,
    games: usize,
    begin: impl Fn(&S, Begun<S::State>),
    mut record: impl FnMut(Ended<S::State>),
    watch: &mut Watch,
) -> Result<()> {
    let mut states = [scheme.start(); VECTORS];
    let mut ended = states;
    // A lane counts the turns of this draw in a byte.
    let (mut turns, mut earlier_turns) = ([V::zeroed(); VECTORS], [0; LANES]);
    let mut ended_turns = turns;
    let mut slots = Slots::<LANES>::new(games);
    begin(&scheme, Begun { lanes: u64::MAX, slots: slots.held(), states: &mut states });
    let mut round = scheme.round_length(LANES);
    for vector in vectors_with::<V>(slots.playing()) {
        dice.throw(vector, 0..STEPS_PER_DRAW, drop);
    }
    loop {
        let (playing, started) = (slots.playing(), slots.started());
        for vector in vectors_with::<V>(playing) {
            dice.settle(vector);
        }
        let mut from = 0;
        while from < STEPS_PER_DRAW {
            let mut over = 0;
            for vector in vectors_with::<V>(playing) {
                let (mut state, mut counted) = (states[vector], turns[vector]);
                let (dice, playing) = (&mut dice, playing >> (vector * V::BYTES));
                let steps =
                    Round { dice, vector, steps: from..STEPS_PER_DRAW.min(from + round), playing };
                scheme.play_round(&mut state, &mut counted, steps);
                (ended[vector], ended_turns[vector]) = (state, counted);
                let is_over = scheme.restart(&mut state);
                (states[vector], turns[vector]) = (state, counted.and_not(is_over));
                over |= is_over.bits() << (vector * V::BYTES);
            }
            slots.finish_all(
                over & playing,
                #[inline(always)]
                |lane, slot| {
                    let last_turns = bytemuck::cast_slice::<V, u8>(&ended_turns)[lane];
                    record(Ended {
                        slot,
                        turns: std::mem::take(&mut earlier_turns[lane]) + i64::from(last_turns),
                        state: &ended[lane / V::BYTES],
                        lane: lane % V::BYTES,
                    });
                },
            );
            begin(
                &scheme,
                Begun { lanes: over & playing, slots: slots.held(), states: &mut states },
            );
            from += round;
        }
        for (earlier, &turns) in earlier_turns.iter_mut().zip(bytemuck::cast_slice::<V, u8>(&turns))
        {
            *earlier += i64::from(turns);
        }
        turns = [V::zeroed(); VECTORS];
        round = scheme.round_length(slots.started() - started);
        if slots.all_filled(STEPS_PER_DRAW * LANES, watch)? {
            return Ok(());
        }
    }
}

/// The vectors that hold any of these lanes.
#[inline(always)]
fn vectors_with<V: Vector>(lanes: u64) -> impl Iterator<Item = usize> {
    (0..LANES / V::BYTES)
        .filter(move |vector| lanes >> (vector * V::BYTES) << (LANES - V::BYTES) != 0)
}

/// The steps in a round, given how many games `ended` in the last draw. Each game waits half a
/// round, and each round costs as much as a few steps. Their sum is least near this square root.
#[inline(always)]
fn round_length(ended: usize) -> usize {
    match ended {
        0..=8 => 64,
        9..=32 => 32,
        33..=128 => 16,
        129.. => 8,
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::Rng;

    use super::*;
    use crate::random::lanes::Seeds;
    use crate::random::steps::Steps;
    use crate::random::{Generator, generator};
    use crate::vector::NARROWEST;

    /// What the lanes should give, played one lane and one byte at a time with rand's own generator.
    /// `start` gives a slot's game. `advance` takes a step of it, and tells whether it is over.
    pub fn one_by_one<Game>(
        start: impl Fn(usize) -> Game,
        advance: impl Fn(&mut Game, u8) -> bool,
        steps: &Steps,
        source: Generator,
        games: usize,
    ) -> Vec<Game> {
        let Seeds { bytes, mut deciders } = Seeds::new(source);
        let mut generators = bytes.map(generator);
        let mut lanes = Vec::from_iter((0..LANES).map(|slot| (slot, start(slot), false)));
        let mut played = Vec::from_iter((0..games).map(&start));
        let (mut next_slot, mut ended) = (LANES, LANES);
        while lanes.iter().any(|&(slot, ..)| slot < games) {
            let round = round_length(std::mem::take(&mut ended));
            for taken in 1..=STEPS_PER_DRAW {
                let bytes = generators.iter_mut().flat_map(|it| it.next_u64().to_le_bytes());
                for (lane, ((slot, game, is_over), byte)) in lanes.iter_mut().zip(bytes).enumerate()
                {
                    let step = steps.step(byte, &mut deciders[lane / NARROWEST]);
                    *is_over = *is_over || advance(game, step);
                    if *is_over && taken % round == 0 {
                        let game = std::mem::replace(game, start(next_slot));
                        if *slot < games {
                            played[*slot] = game;
                        }
                        (*slot, *is_over) = (next_slot, false);
                        (next_slot, ended) = (next_slot + 1, ended + 1);
                    }
                }
            }
        }
        played
    }
}
