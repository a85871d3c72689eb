//! Many games at once, each played throw by throw.
//!
//! All are played in 64 [`lanes`](crate::lanes), by the first scheme that fits: [`plain`] for a
//! small board with a simple die, [`short`] if the squares fit in a byte, [`long`] for a homework
//! board whose squares fit in two, and [`walkers`] for any other. Each would play the same games
//! from the same dice.

mod automaton;
mod block;
mod long;
mod plain;
mod positions;
mod short;
mod trace;
mod walkers;
mod work;

use std::sync::{Arc, OnceLock};

use self::block::{Block, Method};
pub use self::trace::trace;
pub use self::work::Work;
use super::{Setup, forecast};
use crate::error::{Error, Result};
use crate::memory;
use crate::parallel::{self, Workers};
use crate::random::Key;
use crate::random::lanes::LANES;
use crate::random::steps::Steps;
use crate::vector::Level;
use crate::watch::Watch;

/// A block ends with its slowest lane, so each lane should get several games.
const SMALLEST_BLOCK: usize = 4 * LANES;
/// About what it costs to solve a board, in steps played for each square.
const STEPS_WORTH_SOLVING: u64 = 256;
/// Games of so many throws are over before anyone would want a progress bar.
const FEW_THROWS: f64 = 3e7;

/// The boards of a batch. They have the same die, and the same number of starts.
pub trait Setups<'a>: ExactSizeIterator<Item = Setup<'a>> + Clone + Send {}

impl<'a, T: ExactSizeIterator<Item = Setup<'a>> + Clone + Send> Setups<'a> for T {}

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// From each start of each board.
    pub games: usize,
    pub key: Key,
    pub workers: Workers,
    pub level: Level,
}

impl Batch {
    /// Fills `turns` with the lengths of the games, board after board.
    pub fn simulate<'a>(
        &self,
        setups: impl Setups<'a>,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<()> {
        let left = self.play_if_quick(setups.clone(), turns, watch)?;
        left.map_or(Ok(()), |work| self.play(setups, &work, turns, watch))
    }

    /// Plays a batch that is too short to pay for a solve. Of any other it gives the work, for
    /// [`Self::play`]. The games are the same either way.
    ///
    /// A few games on a board where all must end are begun at once, and the board is solved only if
    /// they last. A homework board is always solved first, since that costs next to nothing.
    pub fn play_if_quick<'a>(
        &self,
        setups: impl Setups<'a>,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<Option<Work>> {
        let is_one_block = setups.len() == 1 && (1..=SMALLEST_BLOCK).contains(&turns.len());
        let setup = setups.clone().next().filter(|Setup { board, .. }| {
            is_one_block && !board.is_homework() && forecast::always_leads_on(board)
        });
        let Some(setup) = setup else {
            return self.expected_work(setups, watch).map(Some);
        };
        forecast::check_die(&setup.board.die)?;

        let mut reports_left = (STEPS_WORTH_SOLVING * setup.board.span() as u64) >> 20;
        let mut work = None;
        let mut solving_in_time = Watch::new(|_| {
            if reports_left > 0 {
                reports_left -= 1;
            } else if work.is_none()
                && work.insert(self.expected_work(setups.clone(), watch)?).throws() > FEW_THROWS
            {
                return Err(Error::OverBudget);
            }
            watch.report()
        });
        let (method, steps) = (&Method::new(&setup.board)?, &Steps::new(&setup.board.die));
        let starts = (!setup.is_usual()).then(|| setup.block(self.games, 0));
        let generator = self.key.stream(0);
        let (last, watch) = (setup.board.length, &mut solving_in_time);
        let played =
            Block { method, steps, starts, last, generator, turns, watch }.run_at(self.level);
        drop(solving_in_time);
        match played {
            Err(Error::OverBudget) if work.is_some() => Ok(work),
            played => played.map(|()| None),
        }
    }

    /// Refuses a batch that may never end or is over the limit.
    pub fn expected_work<'a>(&self, setups: impl Setups<'a>, watch: &mut Watch) -> Result<Work> {
        Work::new(setups, self, watch)
    }

    /// Progress adds up to about [`Work::throws`].
    pub fn play<'a>(
        &self,
        setups: impl Setups<'a>,
        work: &Work,
        turns: &mut [i64],
        watch: &mut Watch,
    ) -> Result<()> {
        let Some(first) = setups.clone().next().filter(|_| !turns.is_empty()) else {
            return Ok(());
        };
        let (steps, games) = (&Steps::new(&first.board.die), turns.len() / setups.len());
        let blocks = setups.len() * games.div_ceil(SMALLEST_BLOCK);
        let workers = self.workers.for_job(blocks, work.steps());
        // Among many boards of like length, none needs cutting up to keep all cores busy.
        let block_size = parallel::block_size(games * work.like_boards(), SMALLEST_BLOCK);

        // The first block to need a board's tables builds them, and the last one frees them.
        let method = OnceLock::from(Method::new(&first.board));
        // The result is not in memory until it is written, and the tables may have its room.
        memory::check(size_of_val(turns) as f64)?;
        let methods = std::iter::once(method).chain(std::iter::repeat_with(OnceLock::new));
        let boards = setups.zip(work.paces()).zip(methods).zip(turns.chunks_mut(games));
        let blocks = boards.flat_map(|(((setup, pace), method), turns)| {
            let shared = Arc::new((setup.is_usual(), setup, pace, method));
            let blocks = (0..).step_by(block_size).zip(turns.chunks_mut(block_size));
            blocks.map(move |(first, turns)| (Arc::clone(&shared), first, turns))
        });
        let blocks = blocks.enumerate().map(|(block, (shared, first, turns))| {
            (shared.2.worth * turns.len() as f64, (block, shared, first, turns))
        });
        parallel::in_runs(blocks, work.throws(), workers, watch, |task, watch| {
            let (block, shared, first, turns) = task;
            let (is_usual, setup, pace, method) = &*shared;
            let method = method.get_or_init(|| Method::new(&setup.board));
            let method = method.as_ref().map_err(Error::clone)?;
            let starts = (!is_usual).then(|| setup.block(self.games, first));
            let (last, generator) = (setup.board.length, self.key.stream(block));
            watch.pace = Some(*pace);
            Block { method, steps, starts, last, generator, turns, watch }.run_at(self.level)
        })
    }
}

#[cfg(test)]
mod tests;
