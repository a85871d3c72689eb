//! Pig alone, where all that counts is the number of turns. The opponent's total is 0.

mod chain;
mod turns;

use self::chain::Chain;
pub use self::turns::Solitaire;
use super::game::Game;
use super::limits::MAX_ROUNDS;
use super::rules::Score;
use super::turn::Sweep;
use crate::error::{Error, Result};
use crate::watch::Watch;

/// Means that are this close count as equal. A tie rolls.
const TIE: f64 = 1e-13;

/// The play that reaches the goal in the fewest turns on average.
#[derive(Debug)]
pub struct Fastest {
    pub game: Game,
    /// By own total and turn score.
    rolls: Vec<Vec<bool>>,
    pub mean: f64,
}

impl Fastest {
    /// Howard's policy iteration: the means of some choices, then the best choices for those means.
    pub fn new(game: &Game, watch: &mut Watch) -> Result<Self> {
        let (goal, mut sweep) = (game.goal, Sweep::new(game, 0.0));
        let mut rolls = Vec::from_iter((0..goal).map(|own| vec![false; goal - own]));
        for _ in 0..MAX_ROUNDS {
            let fill = |own: Score, row: &mut [bool]| row.copy_from_slice(&rolls[own]);
            let means = Chain::new(game, fill, watch)?.means();
            let mut is_settled = true;
            for (own, rolls) in rolls.iter_mut().enumerate() {
                sweep.turn(own, after_setbacks(game, own, &means), |turn, rolled| {
                    let held = means[own + turn];
                    let is_tie = (rolled - held).abs() <= TIE * held;
                    let roll = is_tie || rolled < held;
                    is_settled &= is_tie || roll == rolls[turn];
                    rolls[turn] = roll;
                    rolled.min(held)
                });
                rolls[0] = true;
                watch.spend(goal * game.rules.gains().len())?;
            }
            if is_settled {
                return Ok(Self { game: game.clone(), rolls, mean: means[0] });
            }
        }
        Err(Error::PigNotConverged { rounds: MAX_ROUNDS })
    }

    /// Whether to roll at each turn score that has not won.
    pub fn rolls(&self, own: Score) -> &[bool] {
        &self.rolls[own]
    }
}

/// The share of busts and wipe-outs in a roll's worth. `worths` goes by total, up to the goal.
fn after_setbacks(game: &Game, own: Score, worths: &[f64]) -> f64 {
    let setbacks = game.rules.setbacks(own);
    setbacks.iter().map(|&(total, chance)| chance * worths[total.min(game.goal)]).sum()
}

/// The best chance of reaching the goal within `turns`. The best choices depend on the turns left.
pub fn best_chance(game: &Game, turns: u64, watch: &mut Watch) -> Result<f64> {
    let (goal, mut sweep) = (game.goal, Sweep::new(game, 1.0));
    let mut chances = Vec::from_iter((0..=goal).map(|total| f64::from(total == goal)));
    for _ in 0..turns {
        let later = chances.clone();
        for own in 0..goal {
            let best = |turn: Score, rolled: f64| rolled.max(later[own + turn]);
            let chance = sweep.turn(own, after_setbacks(game, own, &later), best);
            // Rounding must not keep the chances from coming to rest.
            chances[own] = chance.clamp(later[own], 1.0);
            watch.spend(goal * game.rules.gains().len())?;
        }
        if chances == later {
            break;
        }
    }
    Ok(chances[0])
}
