//! Many games at once, each played throw by throw.
//!
//! All are played in 64 [`lanes`], by the first scheme that fits: [`plain`] for a small board with a
//! simple die, [`short`] if the squares fit in a byte, [`long`] for a homework board whose squares
//! fit in two, and [`walkers`] for any other. Each would play the same games from the same dice.

mod automaton;
mod long;
mod plain;
mod short;
mod trace;
mod walkers;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use self::automaton::Automaton;
use self::long::LongBoard;
use self::plain::PlainBoard;
use self::short::ShortBoard;
pub use self::trace::trace;
use self::walkers::Walkers;
use super::exact::WORK_PER_MEAN;
use super::limits::MAX_BATCH_THROWS;
use super::{Board, Square, forecast};
use crate::error::{Error, Result};
use crate::lanes::{self, Ended, Scheme};
use crate::memory;
use crate::parallel::{self, Workers};
use crate::random::lanes::{LANES, LaneDice, STEPS_PER_DRAW, Seeds};
use crate::random::steps::Steps;
use crate::random::{Generator, Key};
use crate::vector::{Kernel, Level, Vector};
use crate::watch::Watch;

/// A block ends with its slowest lane, so each lane should get several games.
const SMALLEST_BLOCK: usize = 4 * LANES;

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
        self.play(boards.clone(), &self.expected_work(boards, watch)?, turns, watch)
    }

    /// The same, for a caller who wants to know the work first. Progress is in expected throws.
    pub fn play(
        &self,
        boards: impl ExactSizeIterator<Item = Board> + Send,
        work: &Work,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<()> {
        if turns.is_empty() {
            return Ok(());
        }
        let workers = self
            .workers
            .for_job(boards.len() * self.games.div_ceil(SMALLEST_BLOCK), work.in_all as f64);
        // Among many boards of like length, none needs cutting up to keep all cores busy.
        let like_games = self.games * (work.in_all / work.heaviest) as usize;
        let block_size = parallel::block_size(like_games, SMALLEST_BLOCK);
        // The first block to need a board's tables builds them, and the last one frees them.
        let boards = boards.zip(&work.per_game).zip(turns.chunks_mut(self.games));
        let blocks = boards.flat_map(|((board, &throws), turns)| {
            let shared = Arc::new((board, throws, OnceLock::new()));
            turns.chunks_mut(block_size).map(move |turns| (Arc::clone(&shared), turns))
        });
        let in_all = self.games as f64 * work.per_game.iter().sum::<f64>();
        let blocks = blocks.enumerate().map(|(block, (shared, turns))| {
            (shared.1 * turns.len() as f64, (block, shared, turns))
        });
        parallel::in_runs(blocks, in_all, workers, watch, |(block, shared, turns), watch| {
            let (board, throws, method) = &*shared;
            let method =
                method.get_or_init(|| Method::new(board)).as_ref().map_err(Error::clone)?;
            watch.throws_per_game = Some(*throws);
            let block = Block { method, generator: self.key.stream(block), turns, watch };
            method.quickest_level(self.level).run(block)
        })
    }

    /// Refuses a batch that is over the limit.
    pub fn expected_work(
        &self,
        boards: impl ExactSizeIterator<Item = Board> + Send,
        watch: &mut Watch,
    ) -> Result<Work> {
        let (count, in_all, heaviest) = (boards.len(), AtomicU64::new(0), AtomicU64::new(0));
        let workers = self.workers.for_job(count, count as f64 * WORK_PER_MEAN);
        // A board on which no game is played need not be one that can be finished.
        let mut per_game = memory::filled(0.0, if self.games == 0 { 0 } else { count })?;
        let boards = boards.zip(&mut per_game).map(|task| (1.0, task));
        parallel::in_runs(boards, count as f64, workers, watch, |(board, each), watch| {
            let mean = forecast::mean_throws(&board, watch)?;
            let throws =
                forecast::total_throws(&board, mean, self.games as u64, MAX_BATCH_THROWS)? as u64;
            *each = mean.to_f64();
            heaviest.fetch_max(throws.max(1), Relaxed);
            if (in_all.fetch_add(throws, Relaxed) + throws) as f64 <= MAX_BATCH_THROWS {
                return Ok(());
            }
            Err(Error::GridTooLongToPlay { boards: count, limit: MAX_BATCH_THROWS })
        })?;
        Ok(Work { in_all: in_all.into_inner(), heaviest: heaviest.into_inner(), per_game })
    }
}

/// Expected throws, on all boards and on the one with most. Whole numbers add up alike in any order.
/// Where a throw takes unusually many dice, these two count the dice.
pub struct Work {
    in_all: u64,
    heaviest: u64,
    /// For each board.
    pub per_game: Vec<f64>,
}

/// How the games on one board are played. The choice depends on nothing but the board.
enum Method {
    StartsOnTheLastSquare,
    Plain(PlainBoard, Steps),
    Short(ShortBoard, Steps),
    Long(LongBoard, Steps),
    Walkers(Automaton, Steps),
}

impl Method {
    fn new(board: &Board) -> Result<Self> {
        Ok(if board.span() == 0 {
            Self::StartsOnTheLastSquare
        } else if let Some(plain) = PlainBoard::new(board) {
            Self::Plain(plain, Steps::new(&board.die))
        } else if let Some(short) = ShortBoard::new(board) {
            Self::Short(short, Steps::new(&board.die))
        } else if let Some(long) = LongBoard::new(board) {
            Self::Long(long, Steps::new(&board.die))
        } else {
            Self::Walkers(Automaton::new(board, STEPS_PER_DRAW as Square)?, Steps::new(&board.die))
        })
    }

    /// Walkers are mostly scalar code, and on some CPUs AVX-512 slows the clock for all code.
    fn quickest_level(&self, widest: Level) -> Level {
        if let Self::Walkers(..) = self { widest.min(Level::Avx2) } else { widest }
    }
}

/// Games on one board, with a random stream of their own.
struct Block<'a, 'w> {
    method: &'a Method,
    generator: Generator,
    turns: &'a mut [i64],
    watch: &'a mut Watch<'w>,
}

impl Kernel for Block<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        match self.method {
            Method::StartsOnTheLastSquare => {
                self.turns.fill(0);
                self.watch.spend(self.turns.len())
            }
            Method::Plain(board, steps) => board.play::<V::Paired>(steps, self),
            Method::Short(board, steps) => board.play::<V::Paired>(steps, self),
            Method::Long(board, steps) => self.play::<V>(*board, steps),
            Method::Walkers(table, steps) => match table.board.die.explodes() {
                true => self.play(Walkers::<V, true>::new(table), steps),
                false => self.play(Walkers::<V, false>::new(table), steps),
            },
        }
    }
}

impl Block<'_, '_> {
    /// The scheme counts every turn but the last, which ends with the game whatever the die says.
    fn play<V: Vector>(self, scheme: impl Scheme<V>, steps: &Steps) -> Result<()> {
        let Self { generator, turns, watch, .. } = self;
        let (dice, games) = (LaneDice::new(steps, Seeds::new(generator)), turns.len());
        let record = move |game: Ended<_>| {
            if let Some(length) = turns.get_mut(game.slot) {
                *length = game.turns + 1;
            }
        };
        lanes::play(scheme, dice, games, record, watch)
    }
}

#[cfg(test)]
mod tests;
