//! Where pieces stand after each turn. A game has a *row*, which begins with its start.
//!
//! A board whose squares fit in a byte is played [`in_lanes`], and any other [`by_table`].

mod by_table;
mod in_lanes;

use super::Batch;
use super::short::ShortBoard;
use crate::board::course::Course;
use crate::board::limits::{MAX_BATCH_THROWS, MAX_DICE_PER_THROW};
use crate::board::setup::Starts;
use crate::board::{Setup, forecast};
use crate::error::Result;
use crate::random::lanes::LANES;
use crate::random::steps::Steps;
use crate::random::{Generator, Throws};
use crate::watch::Watch;
use crate::{memory, parallel};

/// The least that makes the seeding of a block's generators negligible.
const CELLS_IN_A_BLOCK: usize = 1 << 17;

/// Rows of games, with a random stream of their own.
struct Block<'a, 'w> {
    starts: Starts<'a>,
    generator: Generator,
    cells: &'a mut [i32],
    columns: usize,
    watch: &'a mut Watch<'w>,
}

impl Batch {
    /// Fills `cells` with a row of `turns + 1` squares for each game. Progress is in cells.
    pub fn positions(
        &self,
        setup: &Setup,
        turns: usize,
        cells: &mut [i32],
        watch: &mut Watch,
    ) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let (board, columns) = (&setup.board, turns + 1);
        forecast::check_die(&board.die)?;
        if turns > 0 && board.die.throws_per_turn() > MAX_DICE_PER_THROW {
            // Such a turn is as long as the game, which must then end.
            let (mean, games) = (forecast::mean_throws(setup, watch)?, cells.len() / columns);
            forecast::total_throws(setup, mean, games as u64, MAX_BATCH_THROWS)?;
        }
        if let Some(short) = ShortBoard::new(board) {
            let (board, steps) = (&short, &Steps::new(&board.die));
            return self.in_blocks(setup, columns, cells, watch, |block| {
                self.level.run(in_lanes::Rows { board, die: &setup.board.die, steps, block })
            });
        }
        let (course, throws) = (Course::new(board)?, Throws::new(&board.die, self.level));
        // The result is not in memory until it is written, and the table may have taken its room.
        memory::check(size_of_val(cells) as f64)?;
        self.in_blocks(setup, columns, cells, watch, |block| {
            by_table::play(&course, &throws, block)
        })
    }

    fn in_blocks(
        &self,
        setup: &Setup,
        columns: usize,
        cells: &mut [i32],
        watch: &mut Watch,
        play: impl Fn(Block) -> Result<()> + Sync,
    ) -> Result<()> {
        let (games, in_all) =
            (LANES * CELLS_IN_A_BLOCK.div_ceil(LANES * columns), cells.len() as f64);
        let blocks = cells.chunks_mut(games * columns).enumerate();
        let workers = self.workers.for_job(blocks.len(), in_all);
        let blocks = blocks.map(|(block, cells)| (cells.len() as f64, (block, cells)));
        parallel::in_runs(blocks, in_all, workers, watch, |(block, cells), watch| {
            let (starts, generator) =
                (setup.block(self.games, block * games), self.key.stream(block));
            play(Block { starts, generator, cells, columns, watch })
        })
    }
}

/// Leaves a piece that is home on the last square for the rest of its row.
fn rest(cells: &mut [i32], last: i32, watch: &mut Watch) -> Result<()> {
    cells.chunks_mut(CELLS_IN_A_BLOCK).try_for_each(|cells| {
        cells.fill(last);
        watch.count(cells.len() as u64);
        watch.spend(cells.len())
    })
}

#[cfg(test)]
mod tests;
