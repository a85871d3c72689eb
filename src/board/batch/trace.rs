//! Games recorded throw by throw.

use crate::board::game::Series;
use crate::board::{Board, Setup, forecast, limits};
use crate::error::Result;
use crate::memory;
use crate::random::{Key, Stream, Throws};
use crate::vector::Level;
use crate::watch::Watch;

/// The columns game (from 0), turn (from 1), total and position, with one row for each throw.
pub fn trace(
    board: &Board,
    games: u64,
    key: Key,
    level: Level,
    watch: &mut Watch,
) -> Result<[Vec<i64>; 4]> {
    if games > 0 {
        let setup = &Setup::usual(board.clone());
        let mean = forecast::mean_throws(setup, watch)?;
        forecast::total_throws(setup, mean, games, limits::MAX_TRACE_THROWS)?;
    }
    let throws = Throws::new(&board.die, level);
    // Playing twice costs less than growing the columns, and takes no spare memory.
    let mut rows = 0;
    play(board, games, throws.stream(key.stream(0)), watch, |_| rows += 1)?;
    memory::check((rows * size_of::<[i64; 4]>()) as f64)?;
    let mut columns = [const { Vec::new() }; 4];
    for column in &mut columns {
        *column = memory::with_capacity(rows)?;
    }
    play(board, games, throws.stream(key.stream(0)), watch, |row| {
        columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    })?;
    Ok(columns)
}

fn play(
    board: &Board,
    games: u64,
    mut stream: Stream,
    watch: &mut Watch,
    mut record: impl FnMut([i64; 4]),
) -> Result<()> {
    let again = board.die.throws_again().then_some(board.die.faces());
    let mut series = Series::new(board, games)?;
    let (mut game, mut turn) = (0, 1);
    loop {
        let totals = stream.take(usize::MAX, watch)?;
        for &total in totals {
            if series.is_over() {
                return Ok(());
            }
            let position = series.play(total.into());
            record([game, turn, total.into(), position.into()]);
            if position == board.length {
                (game, turn) = (game + 1, 1);
            } else {
                turn += i64::from(Some(total) != again);
            }
        }
        watch.spend(16 * totals.len())?;
    }
}
