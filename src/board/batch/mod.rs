//! Many games at once, each played turn by turn.
//!
//! A board whose squares fit in a byte is played in 64 lanes, by one of three kernels that give the
//! same results. Any other board goes to [`walkers`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod level;
mod portable;
mod tables;
mod tally;
mod trace;
mod walkers;

use std::sync::{Arc, Mutex, OnceLock};

use rand::RngExt;

pub use self::level::Level;
use self::tables::Tables;
use self::tally::Tally;
pub use self::trace::trace;
use self::walkers::Walkers;
use super::exact::{WORK_PER_MEAN, Wide};
use super::{Board, limits};
use crate::error::{Error, Result};
use crate::parallel::{self, Workers};
use crate::random::{Generator, Key};
use crate::watch::Watch;

const LANES: usize = 64;
/// The states of the generators that each feed eight lanes.
type Seeds = [[u64; 4]; LANES / 8];

/// With fewer games than this, most lanes would play for nothing.
const FEWEST_GAMES_FOR_LANES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// On each board.
    pub games: usize,
    pub key: Key,
    pub workers: Workers,
    pub level: Level,
}

impl Batch {
    /// Fills `turns` with the lengths of the games, board after board.
    pub fn simulate(
        &self,
        boards: impl ExactSizeIterator<Item = Board> + Clone + Send,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<()> {
        if turns.is_empty() {
            return Ok(());
        }
        let work = self.expected_turns(boards.clone(), watch)?;
        let block_size = parallel::block_size(self.games);
        let workers = self.workers.for_job(boards.len() * self.games.div_ceil(block_size), work);
        // The first block to need a board's tables builds them, and the last one frees them.
        let blocks = boards.zip(turns.chunks_mut(self.games)).flat_map(|(board, turns)| {
            let shared = Arc::new((board, OnceLock::new()));
            turns.chunks_mut(block_size).map(move |turns| (Arc::clone(&shared), turns))
        });
        parallel::for_each(blocks.enumerate(), workers, watch, |(block, (shared, turns)), watch| {
            let (board, scheme) = &*shared;
            let scheme = scheme.get_or_init(|| Scheme::new(board, self.games));
            scheme.play(self.level, self.key.stream(block), turns, watch)
        })
    }

    /// The turns that the whole batch will take, if that is within the limit.
    fn expected_turns(
        &self,
        boards: impl ExactSizeIterator<Item = Board> + Send,
        watch: &mut Watch,
    ) -> Result<f64> {
        let (count, sum) = (boards.len(), Mutex::new(0.0));
        let workers = self.workers.for_job(count, count as f64 * WORK_PER_MEAN);
        parallel::for_each(boards, workers, watch, |board, watch| {
            let mean = limits::mean_turns(&board, watch)?;
            let turns = limits::total_turns(&board, mean, self.games as u64, parallel::MAX_TURNS)?;
            *sum.lock().expect("adding cannot panic") += turns;
            Ok(())
        })?;
        match sum.into_inner().expect("adding cannot panic") {
            sum if sum <= parallel::MAX_TURNS => Ok(sum),
            sum => Err(Error::Endless(format!(
                "the games on these {count} boards take about {} turns in all, too many to play \
                 (the limit is {:e}). snakes.expected_turns gives the exact averages at once.",
                Wide::from(sum),
                parallel::MAX_TURNS
            ))),
        }
    }
}

/// How the games on one board are played. The choice never depends on the machine.
enum Scheme {
    StartsOnTheLastSquare,
    Lanes(Box<Tables>),
    Walkers(Box<Walkers>),
}

impl Scheme {
    fn new(board: &Board, games: usize) -> Self {
        if board.span() == 0 {
            return Self::StartsOnTheLastSquare;
        }
        match Tables::new(board).filter(|_| games >= FEWEST_GAMES_FOR_LANES) {
            Some(tables) => Self::Lanes(Box::new(tables)),
            None => Self::Walkers(Box::new(Walkers::new(board))),
        }
    }

    fn play(
        &self,
        level: Level,
        mut generator: Generator,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<()> {
        match self {
            Self::StartsOnTheLastSquare => {
                turns.fill(0);
                watch.count_games(turns.len() as u64);
                watch.spend(turns.len())
            }
            Self::Lanes(tables) => {
                let seeds = std::array::from_fn(|_| generator.random());
                level.play(tables, &seeds, &mut Tally::new(turns), watch)
            }
            Self::Walkers(walkers) => walkers.play(generator, turns, watch),
        }
    }
}

#[cfg(test)]
mod tests;
