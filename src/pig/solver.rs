//! Exact chances and best play.
//!
//! Pairs of totals are solved from the highest down. The turns at (i, j) and (j, i) lead to each
//! other only by changing nothing, which makes two linear equations. For best play the choices and
//! the equations are worked out in turn until no choice can change.

use std::ops::{Add, Mul};

use super::decisions::Decisions;
use super::game::Game;
use super::limits::MAX_ROUNDS;
use super::rules::Score;
use super::turn::{Sweep, Walk};
use super::{fixed_point, visits};
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;

/// The chances to win and to lose. One minus the other would lose a small one's digits.
type Odds = [f64; 2];
const WON: Odds = [1.0, 0.0];
const EVEN: Odds = [0.5; 2];

/// A relative change that is only rounding.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

fn flipped([win, lose]: Odds) -> Odds {
    [lose, win]
}

/// How much likelier `odds` is to win than `other`, accurately even if both are close to 1.
#[inline]
fn lead(odds: Odds, other: Odds) -> f64 {
    odds[0] * other[1] - other[0] * odds[1]
}

fn normalised([win, lose]: Odds) -> Odds {
    [win / (win + lose), lose / (win + lose)]
}

/// The rest of a turn: the chance that it leaves the total as it was, and the odds by all other
/// ways. What staying is worth is left open, since that depends on this very turn.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Prospect {
    moves: Odds,
    stays: f64,
}

impl Prospect {
    #[inline]
    fn sure(moves: Odds) -> Self {
        Self { moves, stays: 0.0 }
    }

    #[inline]
    fn given(self, after_staying: Odds) -> Odds {
        [0, 1].map(|side| self.moves[side] + self.stays * after_staying[side])
    }
}

impl Add for Prospect {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let moves = [0, 1].map(|side| self.moves[side] + other.moves[side]);
        Self { moves, stays: self.stays + other.stays }
    }
}

impl Mul<f64> for Prospect {
    type Output = Self;

    #[inline]
    fn mul(self, chance: f64) -> Self {
        Self { moves: self.moves.map(|side| side * chance), stays: self.stays * chance }
    }
}

/// A player's odds when they have just passed the die, for each pair of totals.
#[derive(Debug)]
pub struct Passed {
    goal: Score,
    odds: Vec<Odds>,
}

impl Passed {
    fn new(goal: Score) -> Result<Self> {
        Ok(Self { goal, odds: memory::filled(EVEN, goal * goal)? })
    }

    /// Indexed by the player's own total.
    #[inline]
    fn against(&self, opponent: Score) -> &[Odds] {
        &self.odds[opponent * self.goal..][..self.goal]
    }

    /// The chance of winning after a turn that ends on `total`.
    pub fn chance(&self, total: Score, opponent: Score) -> f64 {
        self.against(opponent).get(total).unwrap_or(&WON)[0]
    }

    fn set(&mut self, own: Score, opponent: Score, odds: Odds) {
        self.odds[opponent * self.goal + own] = odds;
    }

    /// The odds at an own total of 0, where a wipe-out leads.
    fn after_wipes(&mut self) -> impl Iterator<Item = &mut Odds> {
        self.odds.iter_mut().step_by(self.goal)
    }

    /// Continues the trend of three solved neighbours, which mostly makes one round enough.
    fn guess(&self, own: Score, opponent: Score) -> Odds {
        if own + 1 == self.goal || opponent + 1 == self.goal {
            return EVEN;
        }
        let (here, next) = (self.against(opponent), self.against(opponent + 1));
        let trend = [0, 1].map(|side| here[own + 1][side] * next[own][side] / next[own + 1][side]);
        Some(normalised(trend)).filter(|odds| (odds[0] + odds[1]).is_finite()).unwrap_or(EVEN)
    }
}

/// Works out single turns from a player's [`Passed`].
struct Turns<'a> {
    game: &'a Game,
    sweep: Sweep<'a, Prospect>,
}

/// The prospect of ending a turn from `own` on `total`.
#[inline]
fn ending(passed: &[Odds], own: Score, total: Score) -> Prospect {
    match total == own {
        true => Prospect { moves: [0.0; 2], stays: 1.0 },
        false => Prospect::sure(*passed.get(total).unwrap_or(&WON)),
    }
}

impl<'a> Turns<'a> {
    fn new(game: &'a Game) -> Self {
        Self { game, sweep: Sweep::new(game, Prospect::sure(WON)) }
    }

    /// The best turn if staying at `own` is worth `stayed`. `see` gets each turn score above 0 with
    /// the odds of rolling and of holding there.
    #[inline]
    fn best(
        &mut self,
        passed: &[Odds],
        own: Score,
        stayed: Odds,
        mut see: impl FnMut(Score, Odds, Odds),
    ) -> Prospect {
        let setbacks = self.game.rules.setbacks(own);
        let [bust, wipe] = setbacks.map(|(total, chance)| ending(passed, own, total) * chance);
        let holds = &passed[own..];
        self.sweep.turn(own, bust + wipe, |turn, roll| {
            let (rolled, held) = (roll.given(stayed), holds[turn]);
            see(turn, rolled, held);
            if prefers_to_roll(rolled, held) { roll } else { hold(held) }
        })
    }
}

#[inline]
fn prefers_to_roll(rolled: Odds, held: Odds) -> bool {
    lead(rolled, held) >= 0.0
}

/// Marked cold to keep the choice a branch. It flips about once a turn, so it is well predicted,
/// while a blend would make each turn score wait for the comparison before it.
#[cold]
fn hold(odds: Odds) -> Prospect {
    Prospect::sure(odds)
}

/// A known strategy, or `None` for the best one.
type Player<'a> = Option<&'a Decisions>;

/// One table for each player. A single player plays against itself.
fn solve(game: &Game, players: &[Player], watch: &mut Watch) -> Result<Vec<Passed>> {
    let mut tables = players.iter().map(|_| Passed::new(game.goal)).collect::<Result<Vec<_>>>()?;
    pass(game, players, &mut tables, Passed::guess, watch)?;
    if game.rules.has_wipes() {
        let after_wipes = |tables: &mut [Passed]| {
            Vec::from_iter(tables.iter_mut().flat_map(Passed::after_wipes).map(|odds| odds[0]))
        };
        fixed_point::settle(after_wipes(&mut tables), |wins| {
            for (odds, &win) in tables.iter_mut().flat_map(Passed::after_wipes).zip(wins) {
                *odds = [win, 1.0 - win].map(|chance| chance.clamp(0.0, 1.0));
            }
            let as_before = |table: &Passed, own, opponent| table.against(opponent)[own];
            pass(game, players, &mut tables, as_before, watch)?;
            Ok(after_wipes(&mut tables))
        })?;
    }
    Ok(tables)
}

/// Solves each pair of totals once. The odds after a wipe-out are rewritten after their last use.
fn pass(
    game: &Game,
    players: &[Player],
    tables: &mut [Passed],
    guess: fn(&Passed, Score, Score) -> Odds,
    watch: &mut Watch,
) -> Result<()> {
    let (goal, other) = (game.goal, players.len() - 1);
    let (mut turns, mut walk) = (Turns::new(game), Walk::new(&game.rules, goal)?);
    for first in (0..goal).rev() {
        for second in (if other == 0 { first } else { 0 }..goal).rev() {
            let seats = [(0, first, second), (other, second, first)];
            let guesses = seats.map(|(seat, own, opponent)| match players[seat] {
                Some(_) => EVEN,
                None => guess(&tables[seat], own, opponent),
            });
            let passed = solve_pair(guesses, |side, stayed| {
                let (seat, own, opponent) = seats[side];
                let passed = tables[seat].against(opponent);
                let (mut prospect, mut margin) = (Prospect::default(), f64::INFINITY);
                match players[seat].map(|decisions| decisions.row(own, opponent)) {
                    Some(row) => {
                        let end =
                            |to, chance| prospect = prospect + ending(passed, own, to) * chance;
                        walk.turn(own, goal - own, |turn, _| row.rolls(turn), end);
                    }
                    None => {
                        prospect = turns.best(passed, own, stayed, |_, rolled, held| {
                            let gap = lead(rolled, held).abs();
                            margin = if gap < margin { gap } else { margin };
                        });
                    }
                }
                (prospect, margin)
            })?;
            for ((seat, own, opponent), odds) in seats.into_iter().zip(passed) {
                tables[seat].set(own, opponent, odds);
            }
            watch.spend(goal * game.rules.gains().len())?;
        }
    }
    Ok(())
}

/// Both players' odds after passing, from guesses of them. `turn` gives a side's turn for one such
/// guess, and how far the guess may be off before a choice in that turn would change.
fn solve_pair(
    mut passed: [Odds; 2],
    mut turn: impl FnMut(usize, Odds) -> (Prospect, f64),
) -> Result<[Odds; 2]> {
    let mut turns = [0, 1].map(|side| turn(side, passed[side]));
    for _ in 0..MAX_ROUNDS {
        let solved = [0, 1].map(|side| {
            let (mine, theirs) = (turns[side].0, turns[1 - side].0);
            flipped(normalised(theirs.given(flipped(mine.moves))))
        });
        let mut is_settled = true;
        for side in [0, 1] {
            let [win, lose] = solved[side];
            if lead(solved[side], passed[side]).abs() > turns[side].1.max(ROUNDING * win * lose) {
                (passed[side], turns[side]) = (solved[side], turn(side, solved[side]));
                is_settled = false;
            }
        }
        if is_settled {
            return Ok(solved);
        }
    }
    Err(Error::PigNotConverged { rounds: MAX_ROUNDS })
}

/// The table of each of two known players.
pub fn duel(game: &Game, players: [&Decisions; 2], watch: &mut Watch) -> Result<Vec<Passed>> {
    if game.may_wipe_too_often() {
        visits::expected_turns(game, players, watch)?;
    }
    solve(game, &players.map(Some), watch)
}

/// Each player's chance of winning from these totals, if it is the one to move.
pub fn win_probabilities(
    game: &Game,
    players: [&Decisions; 2],
    [first, second]: [Score; 2],
    watch: &mut Watch,
) -> Result<[f64; 2]> {
    let passed = duel(game, players, watch)?;
    Ok([passed[1].against(first)[second], passed[0].against(second)[first]].map(|[_, loses]| loses))
}

#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub roll: bool,
    pub win_if_roll: f64,
    pub win_if_hold: f64,
}

/// The best play against some opponent. It stores no decisions: one sweep gives those of a turn.
#[derive(Debug)]
pub struct Solution {
    pub game: Game,
    passed: Passed,
    pub is_optimal: bool,
}

impl Solution {
    /// The best play against itself.
    pub fn optimal(game: &Game, watch: &mut Watch) -> Result<Self> {
        let passed = solve(game, &[None], watch)?.swap_remove(0);
        Ok(Self { game: game.clone(), passed, is_optimal: true })
    }

    pub fn best_response(game: &Game, opponent: &Decisions, watch: &mut Watch) -> Result<Self> {
        let passed = solve(game, &[None, Some(opponent)], watch)?.swap_remove(0);
        Ok(Self { game: game.clone(), passed, is_optimal: false })
    }

    /// The position must not have won.
    pub fn advise(&self, own: Score, opponent: Score, turn: Score) -> Advice {
        let (passed, mut choice) = (self.passed.against(opponent), None);
        let start = Turns::new(&self.game).best(passed, own, passed[own], |at, rolled, held| {
            if at == turn {
                choice = Some((rolled, held));
            }
        });
        let (rolled, held) = choice.unwrap_or((start.given(passed[own]), passed[own]));
        Advice {
            roll: turn == 0 || prefers_to_roll(rolled, held),
            win_if_roll: normalised(rolled)[0],
            win_if_hold: held[0],
        }
    }

    /// Tells `see` of each turn score above 0, with how much likelier rolling wins than holding.
    #[inline]
    pub fn weigh(&self, own: Score, opponent: Score, mut see: impl FnMut(Score, f64)) {
        let passed = self.passed.against(opponent);
        Turns::new(&self.game).best(passed, own, passed[own], |turn, rolled, held| {
            see(turn, lead(rolled, held));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pig::Rules;

    #[test]
    fn the_smallest_goals_by_hand() {
        for (goal, chance) in [(1, 6.0 / 7.0), (2, 6.0 / 7.0), (3, 36.0 / 43.0)] {
            let watch = &mut Watch::nobody();
            let game = Game::new(Rules::classic(), goal, watch).unwrap();
            let solution = Solution::optimal(&game, watch).unwrap();
            assert!((solution.advise(0, 0, 0).win_if_roll - chance).abs() < 1e-15);
        }
    }
}
