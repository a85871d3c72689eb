//! Refuses to play what would never end or take far too long.

use super::game::Series;
use super::limits::{MAX_DICE_PER_THROW, MAX_TEXT_BYTES};
use super::{Board, Setup, Square, exact, text};
use crate::die::Die;
use crate::error::{Error, Result, Unit};
use crate::random::{Key, Throws};
use crate::vector::Level;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

const TOTAL_LINE_BYTES: usize = "Throw total: 1\n".len();

/// How much solving is too little to notice before a simulation.
const QUICK_SOLVE: f64 = 3e8;
const TRIAL_GAMES: usize = 8;
const TRIAL_THROWS: u64 = 1 << 27;
/// No fair die needs more dice for a throw. One loaded to explode can need any number.
const USUAL_DICE_PER_THROW: f64 = 2.0;

pub fn check_die(die: &Die) -> Result<()> {
    match die.dice_per_throw() {
        ..=MAX_DICE_PER_THROW => Ok(()),
        dice => Err(Error::ThrowTooLong { dice, limit: MAX_DICE_PER_THROW }),
    }
}

/// Whether some die leads further from every square, which proves that every game ends. It looks
/// only at the squares from which the lowest face does not. Games may end on other boards too.
pub fn always_leads_on(board: &Board) -> bool {
    let faces = board.die.outcomes().map(|it| it.face).filter(|&face| board.die.stops_on(face));
    let lowest = faces.clone().next().expect("some face ends a throw");
    let snakes = board.jumps().filter(|&(from, to)| to < from).map(|(from, _)| from);
    let bad_landings = snakes.chain(board.length + 1..board.length + lowest);
    bad_landings
        .filter_map(|landed| landed.checked_sub(lowest).filter(|&square| square >= board.start))
        .all(|square| faces.clone().rev().any(|face| board.advance(square, face.into()) > square))
}

/// The mean number of throws in a game, if every game ends. Unless the die throws again, these are
/// its turns.
///
/// A tangled board is often quicker to play than to solve, so a few trial games estimate it first.
pub fn mean_throws(setup: &Setup, watch: &mut Watch) -> Result<WideFloat> {
    let &Setup { ref board, starts } = setup;
    check_die(&board.die)?;
    if let [start] = *starts
        && let Some(mean) = exact::homework_mean(board, start)
    {
        watch.spend(4 * board.span())?;
        return Ok(mean.into());
    }
    let setup = &Setup { board: board.with_die(board.die.without_again()), starts };
    let chain = exact::Chain::new(&setup.board)?;
    let plan = exact::Plan::new(&chain, watch)?;
    let solve = |watch: &mut Watch| exact::mean_over(&plan, starts, watch);
    let quick = (plan.work() <= QUICK_SOLVE).then(|| solve(watch)).transpose()?;
    if let Some(mean) = quick.filter(|mean| mean.is_finite()) {
        return Ok(mean);
    }
    exact::check_ends(setup, watch)?;
    trial_mean(setup, watch)?.map_or_else(|| solve(watch), Ok)
}

fn trial_mean(Setup { board, starts }: &Setup, watch: &mut Watch) -> Result<Option<WideFloat>> {
    let most_throws = (TRIAL_THROWS as f64 / board.die.dice_per_throw()) as u64;
    let throws = Throws::new(&board.die, Level::Portable);
    let mut stream = throws.stream(Key([0; 4]).stream(0));
    let mut series = Series::new(board, 0)?;
    // The earliest start is the likeliest to have long games.
    let earliest: Square = starts.iter().copied().min().unwrap_or(board.start);
    let spread = (1..TRIAL_GAMES).map(|game| starts[game * starts.len() / TRIAL_GAMES]);
    for start in spread.chain([earliest]) {
        series.play_one_from(start);
        while !series.is_over() {
            if series.throws() >= most_throws {
                return Ok(None);
            }
            series.play_all(stream.take(usize::MAX, watch)?);
        }
    }
    Ok(Some(WideFloat::from(series.throws() as f64 / TRIAL_GAMES as f64)))
}

/// The expected throws of `games` games of `mean` throws each, if they are within `limit`. Where
/// throws take unusually many dice, the dice are counted instead.
pub fn total_throws(setup: &Setup, mean: WideFloat, games: u64, limit: f64) -> Result<f64> {
    let die = &setup.board.die;
    let (mean, unit) = match die.dice_per_throw() <= USUAL_DICE_PER_THROW {
        true if die.throws_again() => (mean, Unit::Throws),
        true => (mean, Unit::Turns),
        false => (mean * WideFloat::from(die.dice_per_throw()), Unit::Dice),
    };
    let total = (mean * WideFloat::from(games as f64)).to_f64();
    if total > limit {
        return Err(Error::TooLongToPlay { board: setup.name(), mean, unit, games, limit });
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::any_board;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn a_board_leads_on_if_each_square_does_and_then_every_game_ends(board in any_board(16)) {
            let faces = board.die.outcomes().map(|it| it.face).filter(|&it| board.die.stops_on(it));
            let leads_on = |from| faces.clone().any(|face| board.advance(from, face.into()) > from);
            let starts = &Vec::from_iter(board.start..board.length);
            prop_assert_eq!(always_leads_on(&board), starts.iter().copied().all(leads_on));
            if always_leads_on(&board) {
                exact::check_ends(&Setup { board: board.clone(), starts }, &mut Watch::nobody())?;
            }
        }
    }
}
