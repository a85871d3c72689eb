//! Every strategy against every other, on all cores.

use std::sync::Mutex;

use super::game::Game;
use super::limits::MAX_GOAL;
use super::strategy::{Strategy, win_probabilities};
use crate::error::{Error, Result};
use crate::parallel::{self, Workers};
use crate::watch::Watch;

/// Fills a square table with the chance that the row, going first, beats the column. A pair whose
/// game is too long to solve gets NaN. Each pair counts as one for `watch`, a player with itself too.
pub fn round_robin(
    game: &Game,
    players: &[&Strategy],
    chances: &mut [f64],
    watch: &mut Watch,
) -> Result<()> {
    let (size, goal) = (players.len(), game.goal());
    let (count, chances) = (size * (size + 1) / 2, Mutex::new(chances));
    let pairs = (0..size).flat_map(|row| (row..size).map(move |column| (row, column)));
    // Together, the threads take no more memory than one pair does at the highest goal.
    let workers = Workers(MAX_GOAL.pow(3) / goal.pow(3));
    let workers = workers.for_job(count, count as f64 * goal.pow(3) as f64);
    parallel::for_each(pairs, workers, watch, |(row, column), watch| {
        let both = match win_probabilities(game, [players[row], players[column]], [0, 0], watch) {
            Err(Error::PigWipesTooOften { .. }) => [f64::NAN; 2],
            solved => solved?,
        };
        let mut chances = chances.lock().expect("no thread panics while it writes");
        [chances[row * size + column], chances[column * size + row]] = both;
        watch.count(1);
        Ok(())
    })
}
