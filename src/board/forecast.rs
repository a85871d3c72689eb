//! Refuses, before the first throw, to play what would never end or take far too long.

use super::game::Series;
use super::limits::{MAX_DICE_PER_THROW, MAX_TEXT_BYTES};
use super::{Board, exact, text};
use crate::error::{Error, Result, Unit};
use crate::random::{Key, Throws};
use crate::watch::Watch;
use crate::wide_float::WideFloat;

const TOTAL_LINE_BYTES: usize = "Throw total: 1\n".len();

/// How much solving is too little to notice before a simulation.
const QUICK_SOLVE: f64 = 3e8;
const TRIAL_GAMES: u64 = 8;
const TRIAL_THROWS: u64 = 1 << 27;
/// No fair die needs more dice for a throw. One loaded to explode can need any number.
const USUAL_DICE_PER_THROW: f64 = 2.0;

/// The mean number of throws in a game, if every game ends. Unless the die throws again, these are
/// its turns.
///
/// A tangled board is often quicker to play than to solve, so a few trial games estimate it first.
pub fn mean_throws(board: &Board, watch: &mut Watch) -> Result<WideFloat> {
    if board.die.dice_per_throw() > MAX_DICE_PER_THROW {
        let (dice, limit) = (board.die.dice_per_throw(), MAX_DICE_PER_THROW);
        return Err(Error::ThrowTooLong { dice, limit });
    }
    let board = &board.with_die(board.die.without_again());
    let chain = exact::Chain::new(board)?;
    let plan = exact::Plan::new(&chain, watch)?;
    let quick = (plan.work() <= QUICK_SOLVE).then(|| plan.mean(watch)).transpose()?;
    if let Some(mean) = quick.filter(|mean| mean.is_finite()) {
        return Ok(mean);
    }
    exact::check_ends(board, watch)?;
    trial_mean(board, watch)?.map_or_else(|| plan.mean(watch), Ok)
}

fn trial_mean(board: &Board, watch: &mut Watch) -> Result<Option<WideFloat>> {
    let most_throws = (TRIAL_THROWS as f64 / board.die.dice_per_throw()) as u64;
    let throws = Throws::new(&board.die);
    let mut stream = throws.stream(Key([0; 4]).stream(0));
    let mut series = Series::new(board, TRIAL_GAMES)?;
    while !series.is_over() && series.throws() < most_throws {
        series.play_all(stream.draw());
        watch.spend(1 << 13)?;
    }
    Ok(series.is_over().then(|| WideFloat::from(series.throws() as f64 / TRIAL_GAMES as f64)))
}

/// The expected throws of `games` games of `mean` throws each, if they are within `limit`. Where
/// throws take unusually many dice, the dice are counted instead.
pub fn total_throws(board: &Board, mean: WideFloat, games: u64, limit: f64) -> Result<f64> {
    let die = &board.die;
    let (mean, unit) = match die.dice_per_throw() <= USUAL_DICE_PER_THROW {
        true if die.throws_again() => (mean, Unit::Throws),
        true => (mean, Unit::Turns),
        false => (mean * WideFloat::from(die.dice_per_throw()), Unit::Dice),
    };
    let total = (mean * WideFloat::from(games as f64)).to_f64();
    if total > limit {
        return Err(Error::TooLongToPlay { board: board.name(), mean, unit, games, limit });
    }
    Ok(total)
}

pub fn check_text(board: &Board, mean: WideFloat) -> Result<()> {
    let bytes = mean.to_f64() * (TOTAL_LINE_BYTES + text::picture_bytes(board.length)) as f64;
    if bytes > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES;
        return Err(Error::TooLongToPrint { board: board.name(), mean, bytes, limit });
    }
    Ok(())
}
