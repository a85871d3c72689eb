//! Computer players.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::decisions::Decisions;
use super::rules::Score;
use super::solver::{self, Solution};
use crate::error::{Error, Result};
use crate::watch::Watch;

/// A rule of thumb, which serves at any goal.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    HoldAt(Score),
    Chase { points: Score, threshold: Score },
    KeepPace,
}

impl Rule {
    /// Keep pace stops holding when either total is this near the goal.
    pub const RACE: Score = 29;

    /// The turn score from which to hold. A turn score of 0 always rolls.
    pub fn holds_from(self, own: Score, opponent: Score, goal: Score) -> Score {
        let points = match self {
            Self::Chase { threshold, .. } if opponent > threshold => Score::MAX,
            Self::HoldAt(points) | Self::Chase { points, .. } => points,
            Self::KeepPace if own.max(opponent) + Self::RACE >= goal => Score::MAX,
            // 21 + (opponent - own) / 8, with halves rounded up.
            Self::KeepPace => (21 * 8 + 4 + opponent).saturating_sub(own) / 8,
        };
        points.max(1)
    }
}

#[derive(Debug)]
pub enum Strategy {
    Rule(Rule),
    /// Its decisions are written out when they are first needed.
    Solved(Solution, OnceLock<Decisions>),
    Tabulated(Decisions),
}

impl Strategy {
    pub fn solved(solution: Solution) -> Self {
        Self::Solved(solution, OnceLock::new())
    }

    /// The one goal that it knows, unless it is a rule.
    pub fn goal(&self) -> Option<Score> {
        match self {
            Self::Rule(_) => None,
            Self::Solved(solution, _) => Some(solution.goal()),
            Self::Tabulated(decisions) => Some(decisions.goal()),
        }
    }

    /// Unless this is a rule, `goal` is its own and the position has not won.
    pub fn rolls(&self, own: Score, opponent: Score, turn: Score, goal: Score) -> bool {
        match self {
            Self::Rule(rule) => turn < rule.holds_from(own, opponent, goal),
            Self::Solved(solution, _) => solution.advise(own, opponent, turn).roll,
            Self::Tabulated(decisions) => decisions.rolls(own, opponent, turn),
        }
    }

    /// Unless this is a rule, `goal` is its own.
    pub fn decisions(&self, goal: Score, watch: &mut Watch) -> Result<Cow<'_, Decisions>> {
        assert!(self.goal().is_none_or(|own| own == goal));
        let mut tabulate = |fill: &dyn Fn(Score, Score, &mut [bool])| {
            Decisions::tabulate::<Error>(goal, |own, opponent, rolls| {
                fill(own, opponent, rolls);
                watch.spend(rolls.len())
            })
        };
        Ok(match self {
            Self::Rule(rule) => Cow::Owned(tabulate(&|own, opponent, rolls| {
                let holds_from = rule.holds_from(own, opponent, goal).min(rolls.len());
                rolls[..holds_from].fill(true);
                rolls[holds_from..].fill(false);
            })?),
            Self::Solved(solution, decisions) => Cow::Borrowed(match decisions.get() {
                Some(decisions) => decisions,
                None => {
                    let table =
                        tabulate(&|own, opponent, rolls| solution.fill(own, opponent, rolls))?;
                    decisions.get_or_init(|| table)
                }
            }),
            Self::Tabulated(decisions) => Cow::Borrowed(decisions),
        })
    }
}

/// The chance that the first player, who is to move, wins from these totals.
pub fn win_probability(
    players: [&Strategy; 2],
    goal: Score,
    scores: [Score; 2],
    watch: &mut Watch,
) -> Result<f64> {
    match players {
        [Strategy::Solved(first, _), Strategy::Solved(second, _)]
            if first.is_optimal && second.is_optimal =>
        {
            Ok(first.advise(scores[0], scores[1], 0).win_if_roll)
        }
        [first, second] => {
            let (first, second) = (first.decisions(goal, watch)?, second.decisions(goal, watch)?);
            solver::win_probability([&first, &second], scores, watch)
        }
    }
}
