//! The scheme for two rules of thumb: a roll in each byte lane.
//!
//! A lane holds the mover's total, the opponent's and the turn score, and swaps the totals when a
//! turn ends. So a game is over when the *opponent* has reached the goal.

use super::Seats;
use super::steps::Rolls;
use crate::lanes::Scheme;
use crate::pig::rules::Score;
use crate::pig::{Game, Rule};
use crate::vector::Vector;

/// Whether every winning score fits in a byte.
pub fn fits(Game { rules, goal, .. }: &Game) -> bool {
    goal - 1 + rules.greatest_gain().max(rules.consolation()) <= u8::MAX.into()
}

/// Its numbers are in vectors already, or the loop would spread them again at every step.
pub struct Match<V> {
    players: [Player<V>; 2],
    /// The highest total that has not won.
    last: V,
    signed_last: V,
    consolation: V,
}

impl<V: Vector> Match<V> {
    /// For a game that [`fits`].
    pub fn new(players: [Rule; 2], Game { rules, goal, .. }: &Game) -> Self {
        let (players, last) = (players.map(|rule| Player::new(rule, *goal)), bytes(goal - 1));
        Self { players, last, signed_last: signed(last), consolation: bytes(rules.consolation()) }
    }
}

fn bytes<V: Vector>(score: Score) -> V {
    V::splat(score.try_into().unwrap_or(u8::MAX))
}

/// The same order in signed bytes, which every back end compares in one instruction.
#[inline(always)]
fn signed<V: Vector>(totals: V) -> V {
    totals.xor(V::splat(i8::MIN))
}

/// A [`Rule`] in bytes. Keep pace never holds from a total of `race` on.
enum Player<V> {
    Chase { rolls_up_to: V, signed_threshold: V },
    KeepPace { race: V },
}

impl<V: Vector> Player<V> {
    fn new(rule: Rule, goal: Score) -> Self {
        let chase = |points: Score, threshold| Self::Chase {
            rolls_up_to: bytes(points.saturating_sub(1)),
            signed_threshold: signed(bytes(threshold)),
        };
        match rule {
            Rule::HoldAt(points) => chase(points, goal),
            Rule::Chase { points, threshold } => chase(points, threshold),
            Rule::KeepPace => Self::KeepPace { race: bytes(goal.saturating_sub(Rule::RACE)) },
        }
    }

    /// One less than [`Rule::holds_from`].
    #[inline(always)]
    fn rolls_up_to(&self, own: V, opponent: V) -> V {
        match *self {
            Self::Chase { rolls_up_to, signed_threshold } => {
                rolls_up_to.or(signed(opponent).exceeds_i8(signed_threshold))
            }
            Self::KeepPace { race } => {
                // This is 128 + (opponent - own) / 2, and the rule 20 + (opponent - own + 4) / 8.
                let half_lag = opponent.average(own.xor(V::splat(u8::MAX)));
                let pace = half_lag.saturating_sub(V::splat(128u8 - 20 * 4 - 2)).shift_right::<2>();
                pace.or(race.at_most(own)).or(race.at_most(opponent))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Position<V> {
    own: V,
    opponent: V,
    turn: V,
    /// A mask of the lanes where the second player moves.
    is_second: V,
}

impl<V: Vector> Scheme<V> for Match<V> {
    type State = Position<V>;

    #[inline(always)]
    fn start(&self) -> Position<V> {
        let zero = V::zeroed();
        Position { own: zero, opponent: zero, turn: zero, is_second: zero }
    }

    #[inline(always)]
    fn advance(&self, position: &mut Position<V>, steps: V) -> V {
        let Position { own, opponent, turn, is_second } = *position;
        let [first, second] = &self.players;
        let rolls = Rolls::new(steps);
        let turn = rolls.is_setback.select(self.consolation, turn.saturating_add(rolls.gain));
        let total = own.saturating_add(turn).and_not(rolls.is_wipe);
        let most =
            is_second.select(second.rolls_up_to(own, opponent), first.rolls_up_to(own, opponent));
        let excess = turn.saturating_sub(most).or(total.saturating_sub(self.last));
        let rolls_on = excess.or(rolls.is_setback).equals(V::zeroed());
        let stays = rolls_on.or(signed(opponent).exceeds_i8(self.signed_last));
        let ends = stays.xor(V::splat(u8::MAX));
        *position = Position {
            own: stays.select(own, opponent),
            opponent: stays.select(opponent, total),
            turn: turn.and(stays),
            is_second: is_second.xor(ends),
        };
        ends
    }

    #[inline(always)]
    fn restart(&self, Position { own, opponent, turn, is_second }: &mut Position<V>) -> V {
        let is_over = signed(*opponent).exceeds_i8(self.signed_last);
        for part in [own, opponent, turn, is_second] {
            *part = part.and_not(is_over);
        }
        is_over
    }
}

impl<V: Vector> Seats for Position<V> {
    #[inline(always)]
    fn totals(&self, lane: usize) -> [Score; 2] {
        [&self.opponent, &self.own].map(|totals| bytemuck::bytes_of(totals)[lane].into())
    }
}
