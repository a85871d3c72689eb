//! How much a batch is expected to play, and how long each board takes beside the others.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::long::LongBoard;
use super::short::ShortBoard;
use super::{Batch, Setups};
use crate::board::limits::MAX_BATCH_THROWS;
use crate::board::{Board, forecast};
use crate::error::{Error, Result};
use crate::random::lanes::LANES;
use crate::vector::Level;
use crate::watch::{Pace, Watch};
use crate::{memory, parallel};

/// Roughly what the forecast for a homework board costs, for deciding on threads.
const WORK_PER_FORECAST: f64 = 1e3;

pub struct Work {
    /// Expected throws, on all boards and on the one with most. Whole numbers add up alike in any
    /// order. Where a throw takes unusually many dice, these two count the dice.
    in_all: u64,
    heaviest: u64,
    /// On each board.
    games: usize,
    /// For each board, the mean throws of a game and the [`nanoseconds`] of all its games.
    boards: Vec<[f64; 2]>,
}

impl Work {
    pub(super) fn new<'a>(
        setups: impl Setups<'a>,
        batch: &Batch,
        watch: &mut Watch,
    ) -> Result<Self> {
        let games = batch.games * setups.clone().next().map_or(0, |setup| setup.starts.len());
        let (count, in_all, heaviest) = (setups.len(), AtomicU64::new(0), AtomicU64::new(0));
        let workers = batch.workers.for_job(count, count as f64 * WORK_PER_FORECAST);
        // A board on which no game is played need not be one that can be finished.
        let mut boards = memory::filled([0.0; 2], if games == 0 { 0 } else { count })?;
        let tasks = setups.zip(&mut boards).map(|task| (1.0, task));
        parallel::in_runs(tasks, count as f64, workers, watch, |(setup, expected), watch| {
            let mean = forecast::mean_throws(&setup, watch)?;
            let throws = forecast::total_throws(&setup, mean, games as u64, MAX_BATCH_THROWS)?;
            let (mean, throws) = (mean.to_f64(), throws as u64);
            *expected = [mean, nanoseconds(&setup.board, mean, games, batch.level)];
            heaviest.fetch_max(throws.max(1), Relaxed);
            if (in_all.fetch_add(throws, Relaxed) + throws) as f64 <= MAX_BATCH_THROWS {
                return Ok(());
            }
            Err(Error::GridTooLongToPlay { boards: count, limit: MAX_BATCH_THROWS })
        })?;
        Ok(Self { in_all: in_all.into_inner(), heaviest: heaviest.into_inner(), games, boards })
    }

    /// The expected throws of all games.
    pub fn throws(&self) -> f64 {
        self.games as f64 * self.boards.iter().map(|[mean, _]| mean).sum::<f64>()
    }

    /// The work of all games, in steps of a nanosecond or so.
    pub(super) fn steps(&self) -> f64 {
        self.boards.iter().map(|[_, time]| time).sum::<f64>().max(self.in_all as f64)
    }

    /// How many boards like the heaviest would make up the batch.
    pub(super) fn like_boards(&self) -> usize {
        (self.in_all / self.heaviest) as usize
    }

    /// For each board. The expected throws are shared out by time, so that progress is steady.
    pub(super) fn paces(&self) -> impl Iterator<Item = Pace> + Send {
        let time: f64 = self.boards.iter().map(|[_, time]| time).sum();
        let worth = self.throws() / time / self.games as f64;
        self.boards.iter().map(move |&[throws, time]| Pace { throws, worth: time * worth })
    }
}

/// Roughly how long some games of `mean` throws take. Only the ratios between boards matter.
fn nanoseconds(board: &Board, mean: f64, games: usize, level: Level) -> f64 {
    // Measured with AVX2, and with the portable kernels on the same CPU.
    const BOARD: f64 = 3000.0;
    const GAME: f64 = 5.0;
    let [short, long, walkers] = match level {
        Level::Portable => [1.35, 1.05, 1.5],
        _ => [0.23, 0.33, 1.1],
    };
    let (throw, square) = match ShortBoard::furthest(board) {
        Some(_) => (short, 1.0),
        None if LongBoard::new(board).is_some() => (long, 0.0),
        None => (walkers, 2.0),
    };
    // The lanes run on until the longest of the last games is over.
    let busy_lanes = (games + 2 * LANES) as f64;
    BOARD + square * board.span() as f64 + games as f64 * GAME + busy_lanes * mean * throw
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Setup;
    use crate::parallel::Workers;
    use crate::random::Key;

    #[test]
    fn progress_adds_up_to_the_throws_and_a_slower_turn_is_worth_more() {
        let boards = [(100, 5), (1000, 100), (40_000, 8000), (2, 5)];
        let setups = boards.into_iter().map(|(length, k)| Setup::usual(Board::homework(length, k)));
        let batch =
            Batch { games: 9999, key: Key([0; 4]), workers: Workers::ONE, level: Level::Avx2 };
        let work = Work::new(setups, &batch, &mut Watch::nobody()).unwrap();
        let in_all: f64 = work.paces().map(|pace| 9999.0 * pace.worth).sum();
        assert!((in_all / work.throws() - 1.0).abs() < 1e-12);
        assert!(work.paces().map(|pace| pace.worth / pace.throws).is_sorted_by(|a, b| a < b));
    }
}
