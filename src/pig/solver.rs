//! Exact chances and best play.
//!
//! Totals never fall, so pairs of them are solved from the highest down. The turns at (i, j) and
//! (j, i) lead to each other only by busting, which makes two linear equations. For best play the
//! choices and the equations are worked out in turn until no choice can change.

use super::decisions::Decisions;
use super::limits::MAX_ROUNDS;
use super::rules::Score;
use super::turn::{Prospect, follow, sweep};
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;

/// The chances to win and to lose. One minus the other would lose a small one's digits.
type Odds = [f64; 2];
const WON: Odds = [1.0, 0.0];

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

/// A player's odds when they have just passed the die, for each pair of totals.
#[derive(Debug)]
struct Passed {
    goal: Score,
    odds: Vec<Odds>,
}

impl Passed {
    fn new(goal: Score) -> Result<Self> {
        Ok(Self { goal, odds: memory::filled([0.5; 2], goal * goal)? })
    }

    /// Indexed by the player's own total.
    #[inline]
    fn against(&self, opponent: Score) -> &[Odds] {
        &self.odds[opponent * self.goal..][..self.goal]
    }

    fn set(&mut self, own: Score, opponent: Score, odds: Odds) {
        self.odds[opponent * self.goal + own] = odds;
    }

    /// Continues the trend of three solved neighbours, which mostly makes one round enough.
    fn guess(&self, own: Score, opponent: Score) -> Odds {
        if own + 1 == self.goal || opponent + 1 == self.goal {
            return [0.5; 2];
        }
        let (here, next) = (self.against(opponent), self.against(opponent + 1));
        normalised([0, 1].map(|side| here[own + 1][side] * next[own][side] / next[own + 1][side]))
    }

    /// The best turn if a bust is worth `bust`. `see` gets each turn score with the odds of rolling
    /// and of holding there.
    #[inline]
    fn best_turn(
        &self,
        own: Score,
        opponent: Score,
        bust: Odds,
        mut see: impl FnMut(Score, Odds, Odds),
    ) -> Prospect {
        let holds = &self.against(opponent)[own..];
        sweep(holds.len(), WON, |turn, roll| {
            let (rolled, held) = (roll.given(bust), holds[turn]);
            see(turn, rolled, held);
            if prefers_to_roll(rolled, held) { roll } else { hold(held) }
        })
    }

    /// A turn, and how far `bust` may be off before a choice in it would change.
    fn turn(&self, player: Player, own: Score, opponent: Score, bust: Odds) -> (Prospect, f64) {
        let mut margin = f64::INFINITY;
        let prospect = match player {
            Some(decisions) => {
                let holds = self.against(opponent);
                follow(decisions, own, opponent, WON, |total| holds[total])
            }
            None => self.best_turn(own, opponent, bust, |_, rolled, held| {
                let gap = lead(rolled, held).abs();
                margin = if gap < margin { gap } else { margin };
            }),
        };
        (prospect, margin)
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
fn solve(goal: Score, players: &[Player], watch: &mut Watch) -> Result<Vec<Passed>> {
    let mut tables = players.iter().map(|_| Passed::new(goal)).collect::<Result<Vec<_>>>()?;
    let other = players.len() - 1;
    for first in (0..goal).rev() {
        for second in (if other == 0 { first } else { 0 }..goal).rev() {
            let seats = [(0, first, second), (other, second, first)];
            let guesses = seats.map(|(seat, own, opponent)| tables[seat].guess(own, opponent));
            let passed = solve_pair(guesses, |side, bust| {
                let (seat, own, opponent) = seats[side];
                tables[seat].turn(players[seat], own, opponent, bust)
            })?;
            for ((seat, own, opponent), odds) in seats.into_iter().zip(passed) {
                tables[seat].set(own, opponent, odds);
            }
            watch.spend(4 * goal)?;
        }
    }
    Ok(tables)
}

/// Both players' odds after passing, from guesses of them.
fn solve_pair(
    mut passed: [Odds; 2],
    turn: impl Fn(usize, Odds) -> (Prospect, f64),
) -> Result<[Odds; 2]> {
    let mut turns = [0, 1].map(|side| turn(side, passed[side]));
    for _ in 0..MAX_ROUNDS {
        let solved = [0, 1].map(|side| {
            let (mine, theirs) = (turns[side].0, turns[1 - side].0);
            flipped(normalised(theirs.given(flipped(mine.kept))))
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

/// The chance that `first`, who is to move, beats `second`.
pub fn win_probability(
    [first, second]: [&Decisions; 2],
    scores: [Score; 2],
    watch: &mut Watch,
) -> Result<f64> {
    let tables = solve(first.goal(), &[Some(first), Some(second)], watch)?;
    Ok(flipped(tables[1].against(scores[0])[scores[1]])[0])
}

/// The mean turns of a game, of both players together.
pub fn expected_turns(players: [&Decisions; 2], watch: &mut Watch) -> Result<f64> {
    let goal = players[0].goal();
    let mut to_come = [memory::filled(0.0, goal * goal)?, memory::filled(0.0, goal * goal)?];
    for first in (0..goal).rev() {
        for second in (0..goal).rev() {
            let seats = [(0, first, second), (1, second, first)];
            // The two quantities: the turns after this one, and the chance not to bust.
            let turns = seats.map(|(seat, own, opponent)| {
                let held = |total| [to_come[1 - seat][opponent * goal + total], 1.0];
                follow(players[seat], own, opponent, [0.0, 1.0], held)
            });
            for (seat, own, opponent) in seats {
                let [later, moves_on] = turns[1 - seat].kept;
                let [later, moves_on] = turns[seat].given([1.0 + later, moves_on]);
                to_come[seat][own * goal + opponent] = (1.0 + later) / moves_on;
            }
            watch.spend(4 * goal)?;
        }
    }
    Ok(to_come[0][0])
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
    passed: Passed,
    pub is_optimal: bool,
}

impl Solution {
    /// The best play against itself.
    pub fn optimal(goal: Score, watch: &mut Watch) -> Result<Self> {
        Ok(Self { passed: solve(goal, &[None], watch)?.swap_remove(0), is_optimal: true })
    }

    pub fn best_response(opponent: &Decisions, watch: &mut Watch) -> Result<Self> {
        let passed = solve(opponent.goal(), &[None, Some(opponent)], watch)?.swap_remove(0);
        Ok(Self { passed, is_optimal: false })
    }

    pub fn goal(&self) -> Score {
        self.passed.goal
    }

    /// The position must not have won.
    pub fn advise(&self, own: Score, opponent: Score, turn: Score) -> Advice {
        let (bust, mut choice) = (self.passed.against(opponent)[own], None);
        let start = self.passed.best_turn(own, opponent, bust, |at, rolled, held| {
            if at == turn {
                choice = Some((rolled, held));
            }
        });
        let (rolled, held) = choice.unwrap_or((start.given(bust), bust));
        Advice {
            roll: turn == 0 || prefers_to_roll(rolled, held),
            win_if_roll: normalised(rolled)[0],
            win_if_hold: held[0],
        }
    }

    /// Marks the turn scores above 0 at which to roll.
    pub fn fill(&self, own: Score, opponent: Score, rolls: &mut [bool]) {
        let bust = self.passed.against(opponent)[own];
        self.passed.best_turn(own, opponent, bust, |turn, rolled, held| {
            rolls[turn] = prefers_to_roll(rolled, held);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pig::{Rule, Strategy};

    #[test]
    fn the_smallest_goals_by_hand() {
        for (goal, chance) in [(1, 6.0 / 7.0), (2, 6.0 / 7.0), (3, 36.0 / 43.0)] {
            let solution = Solution::optimal(goal, &mut Watch::nobody()).unwrap();
            assert!((solution.advise(0, 0, 0).win_if_roll - chance).abs() < 1e-15);
        }
    }

    /// At a goal of 2 any safe roll wins. At 3, holding on a 2 leaves that player one safe roll from
    /// winning: 6/5 turns for the first safe roll, and after a 2 the mean is 6/5 + (6/7)(1/5)(6/5).
    #[test]
    fn the_mean_turns_of_the_smallest_goals_by_hand() {
        for (goal, mean) in [(2, 1.2), (3, 1.2 + (1.2 + 6.0 / 7.0 * 0.2 * 1.2) / 5.0)] {
            let watch = &mut Watch::nobody();
            let timid =
                Strategy::Rule(Rule::HoldAt(1)).decisions(goal, watch).unwrap().into_owned();
            assert!((expected_turns([&timid; 2], watch).unwrap() - mean).abs() < 1e-15);
        }
    }
}
