//! Rules with a goal that is within the limits.

use super::limits::{MAX_GOAL, MAX_GOAL_WITH_WIPES, MAX_TURNS_WITH_WIPES, MIN_CHANCE_OF_THE_GOAL};
use super::rules::{Rules, Score};
use super::solitaire::Fastest;
use crate::error::{Error, Result};
use crate::watch::Watch;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(super) rules: Rules,
    pub(super) goal: Score,
    /// The chance that a turn which never holds goes from 0 to the goal.
    chance_of_the_goal: f64,
}

impl Game {
    pub fn new(rules: Rules, goal: Score, watch: &mut Watch) -> Result<Self> {
        assert!((1..=MAX_GOAL).contains(&goal));
        if rules.has_wipes() && goal > MAX_GOAL_WITH_WIPES {
            let (most, cause) = (MAX_GOAL_WITH_WIPES, "have wipe-outs");
            return Err(Error::PigGoalTooHigh { goal, most, cause });
        }
        let mut chances = vec![1.0];
        for needed in 1..=goal {
            let after = |&(gain, chance): &(_, f64)| chance * chances[needed.saturating_sub(gain)];
            chances.push(rules.gains().iter().map(after).sum());
            if chances[needed] < MIN_CHANCE_OF_THE_GOAL {
                let cause = "make the chance of a longer turn too small for a float";
                return Err(Error::PigGoalTooHigh { goal, most: needed - 1, cause });
            }
        }
        let game = Self { rules, goal, chance_of_the_goal: chances[goal] };
        if game.may_wipe_too_often() && Fastest::new(&game, watch)?.mean > MAX_TURNS_WITH_WIPES {
            let (players, limit) = ("even the fastest player", MAX_TURNS_WITH_WIPES);
            return Err(Error::PigWipesTooOften { goal, players, limit });
        }
        Ok(game)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn goal(&self) -> Score {
        self.goal
    }

    /// No two strategies take more turns on average. Whatever a player decides, a run of gains that
    /// adds up to the goal wins, and no run takes more turns than the goal has points.
    pub(super) fn most_turns(&self) -> f64 {
        2.0 * self.goal as f64 / self.chance_of_the_goal
    }

    pub(super) fn may_wipe_too_often(&self) -> bool {
        self.rules.has_wipes() && self.most_turns() > MAX_TURNS_WITH_WIPES
    }
}
