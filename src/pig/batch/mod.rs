//! Many games of Pig at once, each played roll by roll.
//!
//! Two [`rules_of_thumb`] are worked out in the lanes themselves, if the scores fit in a byte. Any
//! other strategies are [`tabulated`].

mod rules_of_thumb;
mod steps;
mod tabulated;

use self::rules_of_thumb::Match;
use self::tabulated::{Lanes, Tables};
use super::limits::MAX_BATCH_TURNS;
use super::rules::Score;
use super::{Game, Method, Rule, Strategy, both_decisions, visits};
use crate::error::{Error, Result};
use crate::lanes::{self, Ended, Scheme};
use crate::memory;
use crate::parallel::{self, Workers};
use crate::random::lanes::{LANES, LaneDice, Seeds};
use crate::random::steps::Steps;
use crate::random::{Generator, Key};
use crate::vector::{Kernel, Level, Vector};
use crate::watch::Watch;

/// Winner, turns, first score and second score, with one row for each game.
pub type Columns<'a> = [&'a mut [i64]; 4];

#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub game: &'a Game,
    pub key: Key,
    pub workers: Workers,
    pub level: Level,
}

impl Batch<'_> {
    pub fn simulate(
        &self,
        players: [&Strategy; 2],
        columns: Columns,
        watch: &mut Watch,
    ) -> Result<()> {
        self.check_length(players, columns[0].len(), watch)?;
        if let [Method::Rule(first), Method::Rule(second)] = players.map(|it| &it.method)
            && rules_of_thumb::fits(self.game)
        {
            return self.play(&Players::RulesOfThumb([*first, *second], self.game), columns, watch);
        }
        let [first, second] = both_decisions(players, self.game, watch)?;
        let tables = Tables::new(self.game, [&first, &second], watch)?;
        self.play(&Players::Tabulated(tables), columns, watch)
    }

    /// Two players who never hold need some 1e20 turns to reach a goal of 1000.
    fn check_length(&self, players: [&Strategy; 2], games: usize, watch: &mut Watch) -> Result<()> {
        let goal = self.game.goal;
        if games as f64 * self.game.most_turns() <= MAX_BATCH_TURNS
            && !self.game.may_wipe_too_often()
        {
            return Ok(());
        }
        let [first, second] = both_decisions(players, self.game, watch)?;
        let mean = visits::expected_turns(self.game, [&first, &second], watch)?;
        if games as f64 * mean <= MAX_BATCH_TURNS {
            return Ok(());
        }
        Err(Error::PigTooLongToPlay { goal, mean, games, limit: MAX_BATCH_TURNS })
    }

    fn play(&self, players: &Players, columns: Columns, watch: &mut Watch) -> Result<()> {
        let (games, steps) = (columns[0].len(), &steps::steps(&self.game.rules));
        // The result is not in memory until it is written, and the tables may have taken its room.
        memory::check((games * size_of::<[i64; 4]>()) as f64)?;
        let size = parallel::block_size(games, 4 * LANES);
        let workers = self.workers.for_job(games.div_ceil(size), (games * self.game.goal) as f64);
        let mut chunks = columns.map(|column| column.chunks_mut(size));
        let blocks = std::iter::from_fn(move || {
            let [a, b, c, d] = chunks.each_mut().map(Iterator::next);
            Some([a?, b?, c?, d?])
        });
        parallel::for_each(blocks.enumerate(), workers, watch, |(block, columns), watch| {
            self.level.run(Block {
                players,
                steps,
                generator: self.key.stream(block),
                columns,
                watch,
            })
        })
    }
}

enum Players<'a> {
    RulesOfThumb([Rule; 2], &'a Game),
    Tabulated(Tables<'a>),
}

/// The games of one vector.
trait Seats {
    /// The totals of the player who has just moved in this lane, and of the other.
    fn totals(&self, lane: usize) -> [Score; 2];
}

struct Block<'a, 'w> {
    players: &'a Players<'a>,
    steps: &'a Steps,
    generator: Generator,
    columns: Columns<'a>,
    watch: &'a mut Watch<'w>,
}

impl Kernel for Block<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        match self.players {
            Players::RulesOfThumb(rules, game) => self.play(Match::<V>::new(*rules, game)),
            Players::Tabulated(tables) => match tables.game.rules.has_wipes() {
                true => self.play(Lanes::<V, true>::new(tables)),
                false => self.play(Lanes::<V, false>::new(tables)),
            },
        }
    }
}

impl Block<'_, '_> {
    fn play<V: Vector, S: Scheme<V, State: Seats>>(self, scheme: S) -> Result<()> {
        let Self { steps, generator, mut columns, watch, .. } = self;
        let (dice, games) = (LaneDice::<V>::new(steps, Seeds::new(generator)), columns[0].len());
        let record = move |Ended { slot, turns, state, lane }: Ended<S::State>| {
            // The winner played the last turn.
            let (totals, winner) = (state.totals(lane), 1 - (turns & 1));
            let [first, second] = [winner, 1 - winner].map(|seat| totals[seat as usize] as i64);
            for (column, value) in columns.iter_mut().zip([winner, turns, first, second]) {
                // A game whose slot lies beyond the block is dropped.
                if let Some(cell) = column.get_mut(slot) {
                    *cell = value;
                }
            }
        };
        lanes::play(scheme, dice, games, |_, _| (), record, watch)
    }
}

#[cfg(test)]
mod tests;
