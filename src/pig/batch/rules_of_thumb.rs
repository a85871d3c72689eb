//! The scheme for two rules of thumb: a roll in each byte lane.
//!
//! A lane holds the mover's total, the opponent's and the turn score, and swaps the totals when a
//! turn ends. So a game is over when the *opponent* has reached the goal.

use std::sync::LazyLock;

use super::{Columns, record};
use crate::die::{Die, Then};
use crate::error::Result;
use crate::lanes::{self, Ended, Scheme};
use crate::pig::Rule;
use crate::pig::rules::Score;
use crate::random::Generator;
use crate::random::lanes::{LaneDice, Seeds};
use crate::random::steps::{GOES_ON, Steps};
use crate::vector::{Kernel, Vector};
use crate::watch::Watch;

const FACES: u32 = 6;
const BUST: u32 = 1;

pub static STEPS: LazyLock<Steps> =
    LazyLock::new(|| Steps::new(&Die::fair(FACES, Then::EndTurn).expect("a die may be plain")));

#[derive(Clone, Copy)]
pub struct Match {
    players: [Player; 2],
    goal: u8,
}

impl Match {
    /// `None` if a winning score may not fit in a byte.
    pub fn new(rules: [Rule; 2], goal: Score) -> Option<Self> {
        u8::try_from(goal - 1 + FACES as Score).ok()?;
        Some(Self { players: rules.map(|rule| Player::new(rule, goal)), goal: goal as u8 })
    }
}

/// A [`Rule`] in bytes. From a total of `race` on, it never holds.
#[derive(Clone, Copy)]
enum Player {
    Chase { rolls_up_to: u8, race: u8 },
    KeepPace { race: u8 },
}

impl Player {
    fn new(rule: Rule, goal: Score) -> Self {
        let byte = |score: Score| score.try_into().unwrap_or(u8::MAX);
        let chase = |points: Score, race| Self::Chase {
            rolls_up_to: byte(points.saturating_sub(1)),
            race: byte(race),
        };
        match rule {
            Rule::HoldAt(points) => chase(points, goal),
            Rule::Chase { points, threshold } => chase(points, threshold + 1),
            Rule::KeepPace => Self::KeepPace { race: byte(goal.saturating_sub(Rule::RACE)) },
        }
    }

    /// One less than [`Rule::holds_from`].
    #[inline(always)]
    fn rolls_up_to<V: Vector>(self, own: V, opponent: V) -> V {
        match self {
            Self::Chase { rolls_up_to, race } => {
                V::splat(rolls_up_to).or(V::splat(race).at_most(opponent))
            }
            Self::KeepPace { race } => {
                // This is 128 + (opponent - own) / 2, and the rule 20 + (opponent - own + 4) / 8.
                let half_lag = opponent.average(own.xor(V::splat(u8::MAX)));
                let pace = half_lag.saturating_sub(V::splat(128u8 - 20 * 4 - 2)).shift_right::<2>();
                pace.or(V::splat(race).at_most(own)).or(V::splat(race).at_most(opponent))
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

impl<V: Vector> Scheme<V> for Match {
    type State = Position<V>;

    #[inline(always)]
    fn start(&self) -> Position<V> {
        let zero = V::zeroed();
        Position { own: zero, opponent: zero, turn: zero, is_second: zero }
    }

    #[inline(always)]
    fn advance(&self, position: &mut Position<V>, steps: V) -> V {
        let Position { own, opponent, turn, is_second } = *position;
        let [first, second] = self.players;
        let (goal, busts) = (V::splat(self.goal), steps.equals(V::splat(BUST as u8)));
        let turn = turn.saturating_add(steps.and(V::splat(!GOES_ON))).and_not(busts);
        let total = own.saturating_add(turn);
        let most =
            is_second.select(second.rolls_up_to(own, opponent), first.rolls_up_to(own, opponent));
        let rolls_on = turn.at_most(most).and_not(busts.or(goal.at_most(total)));
        let stays = rolls_on.or(goal.at_most(opponent));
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
        let is_over = V::splat(self.goal).at_most(*opponent);
        for part in [own, opponent, turn, is_second] {
            *part = part.and_not(is_over);
        }
        is_over
    }
}

pub struct Block<'a, 'w> {
    pub game: Match,
    pub generator: Generator,
    pub columns: Columns<'a>,
    pub watch: &'a mut Watch<'w>,
}

impl Kernel for Block<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        let Self { game, generator, mut columns, watch } = self;
        let (dice, games) = (LaneDice::<V>::new(&STEPS, Seeds::new(generator)), columns[0].len());
        let write = move |Ended { slot, turns, state, lane }: Ended<Position<V>>| {
            let scores =
                [&state.opponent, &state.own].map(|it| bytemuck::bytes_of(it)[lane].into());
            // The winner played the last turn.
            let winner = 1 - (turns & 1);
            let [first, second] = [winner, 1 - winner].map(|seat| scores[seat as usize]);
            record(&mut columns, slot, [winner, turns, first, second]);
        };
        lanes::play(&game, dice, games, write, watch)
    }
}
