//! One turn, backwards and forwards.

use std::ops::{Add, Mul};

use super::game::Game;
use super::rules::{Rules, Score};
use crate::error::Result;
use crate::memory;

/// Works out what each turn score is worth, from the goal backwards.
pub struct Sweep<'a, Worth> {
    game: &'a Game,
    /// By falling turn score. The first, as many as the greatest gain, have won and never change.
    worths: Vec<Worth>,
}

impl<'a, Worth: Copy + Add<Output = Worth> + Mul<f64, Output = Worth>> Sweep<'a, Worth> {
    pub fn new(game: &'a Game, won: Worth) -> Self {
        let mut worths = Vec::with_capacity(game.rules.greatest_gain() + game.goal);
        worths.resize(game.rules.greatest_gain(), won);
        Self { game, worths }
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
        let (rules, turns) = (&self.game.rules, self.game.goal - own);
        let won = rules.greatest_gain();
        self.worths.resize(won + turns - 1, setbacks);
        let worths = &mut self.worths[..];
        for (at, turn) in (won..worths.len()).zip((1..turns).rev()) {
            worths[at] = choose(turn, rules.over_gains(setbacks, &worths[..at]));
        }
        rules.over_gains(setbacks, worths)
    }
}

/// Follows a known strategy through a turn, as far as it can get.
pub struct Walk<'a> {
    rules: &'a Rules,
    /// The chance of rolling at each turn score, after as many zeros as the greatest gain.
    rolled: Vec<f64>,
}

impl<'a> Walk<'a> {
    /// For turns that never roll at `points` or more.
    pub fn new(rules: &'a Rules, points: Score) -> Result<Self> {
        let mut rolled = memory::filled(0.0, points + 2 * rules.greatest_gain())?;
        rolled[rules.greatest_gain()] = 1.0;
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
        let (rules, rolled, greatest) =
            (self.rules, &mut self.rolled[..], self.rules.greatest_gain());
        let (mut turn, mut furthest, mut all_rolls) = (1, greatest, 1.0);
        while turn <= furthest {
            let reached = rules.over_gains(-0.0, &rolled[..greatest + turn]);
            rolled[greatest + turn] = 0.0;
            if reached > 0.0 {
                if turn < needed && rolls(turn, reached) {
                    rolled[greatest + turn] = reached;
                    (furthest, all_rolls) = (turn + greatest, all_rolls + reached);
                } else {
                    end(own + turn, reached);
                }
            }
            turn += 1;
        }
        for (total, chance) in rules.setbacks(own) {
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
