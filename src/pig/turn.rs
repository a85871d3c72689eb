//! One turn, backwards and forwards.

use std::ops::{Add, Mul};

use super::game::Game;
use super::limits::MAX_GAIN;
use super::rules::{Rules, Score};
use crate::error::Result;
use crate::memory;

/// Holds every gain. A remainder by it costs less than a bounds check.
const WINDOW: usize = (MAX_GAIN + 1).next_power_of_two();

/// Works out what each turn score is worth, from the goal backwards.
pub struct Sweep<'a, Worth> {
    game: &'a Game,
    /// Indexed by total plus turn score. Those from the goal on never change.
    worths: Vec<Worth>,
}

impl<'a, Worth: Copy + Add<Output = Worth> + Mul<f64, Output = Worth>> Sweep<'a, Worth> {
    pub fn new(game: &'a Game, won: Worth) -> Self {
        Self { game, worths: vec![won; game.goal + WINDOW] }
    }

    /// The worth of a turn that begins at `own`. `setbacks` is the share of a roll's worth that
    /// comes from a bust or a wipe-out. `choose` gets each turn score above 0 with the worth of
    /// rolling there, and gives the worth of what the player does.
    #[inline]
    pub fn turn(
        &mut self,
        own: Score,
        setbacks: Worth,
        mut choose: impl FnMut(Score, Worth) -> Worth,
    ) -> Worth {
        let (gains, worths) = (self.game.rules.gains(), &mut self.worths[own..]);
        // The newest worth is added last, so that the sum need not wait for it.
        let roll = |ahead: &[Worth]| {
            let ahead = &ahead[..WINDOW];
            gains.iter().fold(setbacks, |sum, &(gain, chance)| sum + ahead[gain % WINDOW] * chance)
        };
        for turn in (1..self.game.goal - own).rev() {
            worths[turn] = choose(turn, roll(&worths[turn..]));
        }
        roll(worths)
    }
}

/// Follows a known strategy through a turn, as far as it can get.
pub struct Walk<'a> {
    rules: &'a Rules,
    /// The chance of rolling at each turn score, after [`WINDOW`] zeros.
    rolled: Vec<f64>,
}

impl<'a> Walk<'a> {
    /// For turns that never roll at `points` or more.
    pub fn new(rules: &'a Rules, points: Score) -> Result<Self> {
        let mut rolled = memory::filled(0.0, points + 2 * WINDOW)?;
        rolled[WINDOW] = 1.0;
        Ok(Self { rules, rolled })
    }

    /// Tells `end` of each total that a turn from `own` can end on, with its chance. `rolls` gets
    /// each turn score above 0 and below `needed` with the chance of reaching it.
    #[inline]
    pub fn turn(
        &mut self,
        own: Score,
        needed: Score,
        mut rolls: impl FnMut(Score, f64) -> bool,
        mut end: impl FnMut(Score, f64),
    ) {
        let (gains, greatest) = (self.rules.gains(), self.rules.greatest_gain());
        let (mut turn, mut furthest, mut all_rolls) = (1, greatest, 1.0);
        while turn <= furthest {
            let behind = &self.rolled[turn..][..WINDOW];
            let from = |&(gain, chance): &(Score, f64)| behind[(WINDOW - gain) % WINDOW] * chance;
            let reached: f64 = gains.iter().map(from).sum();
            self.rolled[WINDOW + turn] = 0.0;
            if reached > 0.0 {
                if turn < needed && rolls(turn, reached) {
                    self.rolled[WINDOW + turn] = reached;
                    (furthest, all_rolls) = (turn + greatest, all_rolls + reached);
                } else {
                    end(own + turn, reached);
                }
            }
            turn += 1;
        }
        for (total, chance) in self.rules.setbacks(own) {
            if chance > 0.0 {
                end(total, all_rolls * chance);
            }
        }
    }
}

/// The chance of banking each score in one turn that holds at `points`.
pub fn turn_scores(rules: &Rules, points: Score) -> Result<Vec<f64>> {
    let points = points.max(1);
    let scores = (points + rules.greatest_gain()).max(rules.consolation() + 1);
    let mut chances = memory::filled(0.0, scores)?;
    let bank = |score: Score, chance: f64| chances[score] = (chances[score] + chance).min(1.0);
    Walk::new(rules, points)?.turn(0, points, |_, _| true, bank);
    Ok(chances)
}
