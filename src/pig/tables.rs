//! Something for each position, in tables of zeros indexed by own total, opponent's and turn score.

use super::decisions::Decisions;
use super::game::Game;
use super::rules::Score;
use super::solver::{self, Solution};
use super::turn::{Sweep, Walk};
use super::visits::visits;
use crate::error::Result;
use crate::watch::Watch;

fn for_each_row<T>(
    table: &mut [T],
    goal: Score,
    watch: &mut Watch,
    mut fill: impl FnMut(Score, Score, &mut [T]),
) -> Result<()> {
    table.chunks_mut(goal).enumerate().try_for_each(|(at, row)| {
        fill(at / goal, at % goal, row);
        watch.spend(8 * goal)
    })
}

/// Where a strategy rolls.
pub fn rolls(decisions: &Decisions, table: &mut [bool], watch: &mut Watch) -> Result<()> {
    let goal = decisions.goal();
    for_each_row(table, goal, watch, |own, opponent, rolls| {
        let row = decisions.row(own, opponent);
        rolls[..goal - own].iter_mut().zip(0..).for_each(|(roll, turn)| *roll = row.rolls(turn));
    })
}

/// The chance that the first player, who is to move, wins.
pub fn wins(
    game: &Game,
    players: [&Decisions; 2],
    table: &mut [f64],
    watch: &mut Watch,
) -> Result<()> {
    let (passed, mut sweep) = (&solver::duel(game, players, watch)?[0], Sweep::new(game, 1.0));
    for_each_row(table, game.goal, watch, |own, opponent, wins| {
        let (row, setbacks) = (players[0].row(own, opponent), game.rules.setbacks(own));
        let [bust, wipe] = setbacks.map(|(total, chance)| chance * passed.chance(total, opponent));
        let start = sweep.turn(own, bust + wipe, |turn, rolled| {
            let held = passed.chance(own + turn, opponent);
            wins[turn] = if row.rolls(turn) { rolled.min(1.0) } else { held };
            wins[turn]
        });
        wins[0] = start.min(1.0);
        wins[game.goal - own..].fill(1.0);
    })
}

/// How often a game against optimal play reaches the position, times the chance of winning that the
/// strategy's choice there gives away. Each seat counts half.
///
/// Under optimal play the chance of winning stays the same on average, so along a game it falls
/// only by these choices. Their sum is therefore the strategy's shortfall from one half.
pub fn losses(
    optimal: &Solution,
    players @ [strategy, _]: [&Decisions; 2],
    table: &mut [f64],
    watch: &mut Watch,
) -> Result<()> {
    let (game, goal) = (&optimal.game, optimal.game.goal);
    let [turns, _] = visits(game, players, [0.5; 2], watch)?;
    let (mut walk, mut leads) = (Walk::new(&game.rules, goal)?, vec![0.0; goal]);
    for_each_row(table, goal, watch, |own, opponent, losses| {
        let (turns, row) = (turns[own * goal + opponent].max(0.0), strategy.row(own, opponent));
        optimal.weigh(own, opponent, |turn, lead| leads[turn] = lead);
        let rolls = |turn: Score, reached: f64| {
            if row.rolls(turn) != (leads[turn] >= 0.0) {
                losses[turn] = turns * reached * leads[turn].abs();
            }
            row.rolls(turn)
        };
        walk.turn(own, goal - own, rolls, |_, _| {});
    })
}
