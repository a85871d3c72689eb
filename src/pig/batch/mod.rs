//! Many games of Pig at once, each played roll by roll.
//!
//! Two [`rules_of_thumb`] play in the lanes of vectors, if the scores fit in a byte. Any other
//! strategies are [`tabulated`].

mod rules_of_thumb;
mod tabulated;

use self::rules_of_thumb::{Block, Match};
use super::limits::MAX_BATCH_TURNS;
use super::{Game, Method, Rules, Strategy, both_decisions, visits};
use crate::error::{Error, Result};
use crate::parallel::{self, Workers};
use crate::random::lanes::LANES;
use crate::random::{Generator, Key};
use crate::vector::Level;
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
            && self.game.rules == Rules::classic()
            && let Some(game) = Match::new([*first, *second], self.game.goal)
        {
            return self.for_each_block(columns, watch, |generator, columns, watch| {
                self.level.run(Block { game, generator, columns, watch })
            });
        }
        let [first, second] = both_decisions(players, self.game, watch)?;
        self.for_each_block(columns, watch, |generator, columns, watch| {
            tabulated::play(self.game, [&first, &second], generator, columns, watch)
        })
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

    fn for_each_block(
        &self,
        columns: Columns,
        watch: &mut Watch,
        play: impl Fn(Generator, Columns, &mut Watch) -> Result<()> + Sync,
    ) -> Result<()> {
        let games = columns[0].len();
        let size = parallel::block_size(games, 4 * LANES);
        let workers = self.workers.for_job(games.div_ceil(size), (games * self.game.goal) as f64);
        let mut chunks = columns.map(|column| column.chunks_mut(size));
        let blocks = std::iter::from_fn(move || {
            let [a, b, c, d] = chunks.each_mut().map(Iterator::next);
            Some([a?, b?, c?, d?])
        });
        parallel::for_each(blocks.enumerate(), workers, watch, |(block, columns), watch| {
            play(self.key.stream(block), columns, watch)
        })
    }
}

/// A game whose slot lies beyond the block is dropped.
#[inline]
fn record(columns: &mut Columns, slot: usize, row: [i64; 4]) {
    for (column, value) in columns.iter_mut().zip(row) {
        if let Some(cell) = column.get_mut(slot) {
            *cell = value;
        }
    }
}

#[cfg(test)]
mod tests;
