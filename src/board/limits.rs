//! Refuses, before the first throw, to play what would never end or take far too long.

use super::exact::{self, Wide};
use super::game::Series;
use super::{Board, text};
use crate::error::{Error, Result};
use crate::random::{Key, Throws};
use crate::watch::Watch;

/// The most expected turns in one call.
pub const HOMEWORK_TURNS: f64 = 1e12;
pub const TRACE_TURNS: f64 = 1e8;
/// The most expected text from one printed game.
const TEXT_BYTES: f64 = 1e8;
const TOTAL_LINE_BYTES: usize = "Throw total: 1\n".len();

/// How much solving is too little to notice before a simulation.
const QUICK_SOLVE: f64 = 3e8;
const TRIAL_GAMES: u64 = 8;
const TRIAL_TURNS: u64 = 1 << 27;

/// The mean length of a game, if every game ends.
///
/// A tangled board is often quicker to play than to solve, so a few trial games estimate it first.
pub fn mean_turns(board: &Board, watch: &mut Watch) -> Result<Wide> {
    let chain = exact::Chain::new(board);
    let plan = exact::Plan::new(&chain, watch)?;
    let quick = (plan.work() <= QUICK_SOLVE).then(|| plan.mean(watch)).transpose()?;
    if let Some(mean) = quick.filter(|mean| mean.is_finite()) {
        return Ok(mean);
    }
    let reach = exact::Reach::new(&chain, watch)?;
    if !reach.always_finishes() {
        return Err(Error::Endless(match reach.can_finish(chain.start()) {
            true => format!(
                "a game {board} may never end: a piece can get trapped. \
                 board.distribution().finish_probability() gives the chance that it does end."
            ),
            false => format!(
                "a game {board} can never end: no throw reaches the last square, so {} is inf.",
                exact_call(board)
            ),
        }));
    }
    trial_mean(board, watch)?.map_or_else(|| plan.mean(watch), Ok)
}

fn trial_mean(board: &Board, watch: &mut Watch) -> Result<Option<Wide>> {
    let throws = Throws::new(board.die);
    let mut stream = throws.stream(Key([0; 4]).stream(0));
    let mut series = Series::new(board, TRIAL_GAMES);
    while !series.is_over() && series.turns() < TRIAL_TURNS {
        watch.spend(8 * series.play_all(stream.draw()))?;
    }
    Ok(series.is_over().then(|| Wide::from(series.turns() as f64 / TRIAL_GAMES as f64)))
}

/// The expected turns of `games` games of this `mean`, if they are within `limit`.
pub fn total_turns(board: &Board, mean: Wide, games: u64, limit: f64) -> Result<f64> {
    let total = mean * Wide::from(games as f64);
    if total.to_f64() <= limit {
        return Ok(total.to_f64());
    }
    let in_all = match games {
        1 => String::new(),
        _ => format!(", and {games} games about {total}"),
    };
    Err(Error::Endless(format!(
        "a game {board} takes about {mean} turns{in_all}, too many to play (the limit is \
         {limit:e}). {} gives the exact average at once.",
        exact_call(board)
    )))
}

pub fn check_text(board: &Board, mean: Wide) -> Result<()> {
    let bytes = mean.to_f64() * (TOTAL_LINE_BYTES + text::picture_bytes(board.length)) as f64;
    if bytes <= TEXT_BYTES {
        return Ok(());
    }
    Err(Error::Endless(format!(
        "a game {board} takes about {mean} turns, too many to print: {} MB, and the limit is {} \
         MB. Play it without output, or let {} give the exact average.",
        Wide::from(bytes / 1e6),
        TEXT_BYTES / 1e6,
        exact_call(board)
    )))
}

fn exact_call(board: &Board) -> String {
    match board.snake_spacing() {
        Some(k) => format!("snakes.expected_turns({}, {k})", board.length),
        None => "board.expected_turns()".into(),
    }
}
