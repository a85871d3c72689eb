//! How often a game between two known strategies comes to each pair of totals.
//!
//! Pairs are taken from the lowest up. With `a` the turns that arrive from elsewhere, and `s` the
//! chance that a turn leaves both totals as they were, the turns of the two players at one pair are
//!
//! ```text
//! v = a + s' v',   v' = a' + s v
//! ```

use super::decisions::Decisions;
use super::fixed_point;
use super::game::Game;
use super::limits::MAX_TURNS_WITH_WIPES;
use super::rules::Score;
use super::turn::Walk;
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;

/// For each seat, the mean number of turns that it begins at `own * goal + opponent`.
pub type Visits = [Vec<f64>; 2];

/// `starts` has the chance that each seat moves first.
pub fn visits(
    game: &Game,
    players: [&Decisions; 2],
    starts: [f64; 2],
    watch: &mut Watch,
) -> Result<Visits> {
    let goal = game.goal;
    let mut visits = [memory::filled(0.0, goal * goal)?, memory::filled(0.0, goal * goal)?];
    // A turn that follows a wipe-out is against a total of 0, so its seat and own total tell it.
    fixed_point::settle(vec![0.0; 2 * goal], |after_wipes| {
        for (seat, visits) in visits.iter_mut().enumerate() {
            visits.fill(0.0);
            (0..goal).for_each(|own| visits[own * goal] = after_wipes[seat * goal + own]);
            visits[0] += starts[seat];
        }
        pass(game, players, &mut visits, watch)
    })?;
    Ok(visits)
}

/// Turns arrivals into visits, and gives the turns that follow a wipe-out.
fn pass(
    game: &Game,
    players: [&Decisions; 2],
    visits: &mut Visits,
    watch: &mut Watch,
) -> Result<Vec<f64>> {
    let goal = game.goal;
    let (mut walk, mut after_wipes) = (Walk::new(&game.rules, goal)?, vec![0.0; 2 * goal]);
    let mut ends: [Vec<(Score, f64)>; 2] = Default::default();
    for (first, second) in (0..goal).flat_map(|first| (0..goal).map(move |second| (first, second)))
    {
        let seats = [(0, first, second), (1, second, first)];
        let arrive = seats.map(|(seat, own, opponent)| visits[seat][own * goal + opponent]);
        if arrive == [0.0; 2] {
            continue;
        }
        let (mut stays, mut leaves) = ([0.0; 2], [0.0; 2]);
        for (seat, own, opponent) in seats {
            let row = players[seat].row(own, opponent);
            ends[seat].clear();
            let end = |total, chance| match total == own {
                true => stays[seat] += chance,
                false => {
                    leaves[seat] += chance;
                    ends[seat].push((total, chance));
                }
            };
            walk.turn(own, goal - own, |turn, _| row.rolls(turn), end);
        }
        for (seat, own, opponent) in seats {
            let other = 1 - seat;
            let turns = (arrive[seat] + stays[other] * arrive[other])
                / (leaves[seat] + stays[seat] * leaves[other]);
            visits[seat][own * goal + opponent] = turns;
            for &(total, chance) in ends[seat].iter().filter(|&&(total, _)| total < goal) {
                match total {
                    0 => after_wipes[other * goal + opponent] += turns * chance,
                    _ => visits[other][opponent * goal + total] += turns * chance,
                }
            }
        }
        watch.spend(goal * game.rules.gains().len())?;
    }
    Ok(after_wipes)
}

/// The mean turns of a game, of both players together.
pub fn expected_turns(game: &Game, players: [&Decisions; 2], watch: &mut Watch) -> Result<f64> {
    let turns = match visits(game, players, [1.0, 0.0], watch) {
        // Far beyond the limit, rounding can give visits of either sign, or none that settle.
        Ok(visits) => visits.iter().flatten().map(|turns| turns.abs()).sum(),
        Err(Error::PigNotConverged { .. }) if game.may_wipe_too_often() => f64::INFINITY,
        Err(error) => return Err(error),
    };
    if game.rules.has_wipes() && turns > MAX_TURNS_WITH_WIPES {
        let (players, limit) = ("these strategies", MAX_TURNS_WITH_WIPES);
        return Err(Error::PigWipesTooOften { goal: game.goal, players, limit });
    }
    Ok(turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pig::{Rule, Rules, Strategy};

    fn mean_turns(rules: Rules, goal: Score) -> f64 {
        let watch = &mut Watch::nobody();
        let game = Game::new(rules, goal, watch).unwrap();
        let timid = Strategy::from(Rule::HoldAt(1)).decisions(goal, watch).unwrap().into_owned();
        expected_turns(&game, [&timid; 2], watch).unwrap()
    }

    /// At a goal of 2 any safe roll wins. At 3, holding on a 2 leaves that player one safe roll from
    /// winning: 6/5 turns for the first safe roll, and after a 2 the mean is 6/5 + (6/7)(1/5)(6/5).
    #[test]
    fn the_mean_turns_of_the_smallest_goals_by_hand() {
        for (goal, mean) in [(2, 1.2), (3, 1.2 + (1.2 + 6.0 / 7.0 * 0.2 * 1.2) / 5.0)] {
            assert!((mean_turns(Rules::classic(), goal) - mean).abs() < 1e-15);
        }
    }

    /// Two heads in a row win. With `m` the turns to come, by the mover's and the other's totals:
    /// m00 = 1 + (m01 + m00)/2, m01 = 1 + (m11 + m10)/2, m10 = 1 + m00/2 and m11 = 1 + m10/2.
    #[test]
    fn the_mean_turns_with_wipe_outs_by_hand() {
        let coin = Rules::new(vec![(1, 1.0)], 0.0, 1.0, 0);
        assert!((mean_turns(coin, 2) - 6.8).abs() < 1e-13);
    }
}
