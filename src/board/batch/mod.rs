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

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rand::RngExt;

pub use self::level::Level;
use self::tables::Tables;
use self::tally::Tally;
pub use self::trace::trace;
use self::walkers::{WALKERS, Walkers};
use super::exact::WORK_PER_MEAN;
use super::limits::MAX_BATCH_THROWS;
use super::{Board, forecast};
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
        let work = self.expected_work(boards.clone(), watch)?;
        let workers = self
            .workers
            .for_job(boards.len() * self.games.div_ceil(16 * WALKERS), work.in_all as f64);
        // Among many boards of like length, none needs cutting up to keep all cores busy.
        let like_games = self.games * (work.in_all / work.heaviest) as usize;
        // The first block to need a board's tables builds them, and the last one frees them.
        let blocks = boards.zip(turns.chunks_mut(self.games)).flat_map(|(board, turns)| {
            let smallest =
                if board.span() < usize::from(u8::MAX) { 4 * LANES } else { 16 * WALKERS };
            let block_size = parallel::block_size(like_games, smallest);
            let shared = Arc::new((board, OnceLock::new()));
            turns.chunks_mut(block_size).map(move |turns| (Arc::clone(&shared), turns))
        });
        parallel::for_each(blocks.enumerate(), workers, watch, |(block, (shared, turns)), watch| {
            let (board, scheme) = &*shared;
            let scheme = scheme.get_or_init(|| Scheme::new(board, self.games));
            scheme.play(self.level, self.key.stream(block), turns, watch)
        })
    }

    /// Refuses a batch that is over the limit.
    fn expected_work(
        &self,
        boards: impl ExactSizeIterator<Item = Board> + Send,
        watch: &mut Watch,
    ) -> Result<Work> {
        let (count, in_all, heaviest) = (boards.len(), AtomicU64::new(0), AtomicU64::new(0));
        let workers = self.workers.for_job(count, count as f64 * WORK_PER_MEAN);
        parallel::for_each(boards, workers, watch, |board, watch| {
            let mean = forecast::mean_throws(&board, watch)?;
            let turns =
                forecast::total_throws(&board, mean, self.games as u64, MAX_BATCH_THROWS)? as u64;
            heaviest.fetch_max(turns.max(1), Relaxed);
            if (in_all.fetch_add(turns, Relaxed) + turns) as f64 <= MAX_BATCH_THROWS {
                return Ok(());
            }
            Err(Error::GridTooLongToPlay { boards: count, limit: MAX_BATCH_THROWS })
        })?;
        Ok(Work { in_all: in_all.into_inner(), heaviest: heaviest.into_inner() })
    }
}

/// Expected turns, on all boards and on the one with most. Whole numbers add up alike in any order.
struct Work {
    in_all: u64,
    heaviest: u64,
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
