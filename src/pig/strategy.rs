//! Computer players.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::decisions::Decisions;
use super::game::Game;
use super::rules::{Score, has_won};
use super::solitaire::Fastest;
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

/// How a strategy decides.
#[derive(Debug)]
pub enum Method {
    Rule(Rule),
    Solved(Solution),
    Fastest(Fastest),
    Tabulated(Decisions),
}

#[derive(Debug)]
pub struct Strategy {
    pub method: Method,
    /// Those for its one goal are written out when they are first needed.
    decisions: OnceLock<Decisions>,
}

impl From<Method> for Strategy {
    fn from(method: Method) -> Self {
        Self { method, decisions: OnceLock::new() }
    }
}

impl From<Rule> for Strategy {
    fn from(rule: Rule) -> Self {
        Method::Rule(rule).into()
    }
}

impl Strategy {
    /// The one goal that it knows, unless it is a rule.
    pub fn goal(&self) -> Option<Score> {
        match &self.method {
            Method::Rule(_) => None,
            Method::Solved(Solution { game, .. }) | Method::Fastest(Fastest { game, .. }) => {
                Some(game.goal)
            }
            Method::Tabulated(decisions) => Some(decisions.goal()),
        }
    }

    /// Unless this is a rule, `goal` is its own, both totals are below it, and a win holds.
    pub fn rolls(&self, own: Score, opponent: Score, turn: Score, goal: Score) -> bool {
        match &self.method {
            Method::Rule(rule) => turn < rule.holds_from(own, opponent, goal),
            _ if has_won(own, turn, goal) => false,
            Method::Solved(solution) => solution.advise(own, opponent, turn).roll,
            Method::Fastest(fastest) => fastest.rolls(own)[turn],
            Method::Tabulated(decisions) => decisions.row(own, opponent).rolls(turn),
        }
    }

    /// Marks where to roll. `rolls` goes by turn score, as far as the goal.
    pub fn fill(&self, own: Score, opponent: Score, rolls: &mut [bool]) {
        match &self.method {
            Method::Rule(rule) => {
                let holds_from = rule.holds_from(own, opponent, own + rolls.len()).min(rolls.len());
                rolls[..holds_from].fill(true);
                rolls[holds_from..].fill(false);
            }
            Method::Solved(solution) => {
                rolls[0] = true;
                solution.weigh(own, opponent, |turn, lead| rolls[turn] = lead >= 0.0);
            }
            Method::Fastest(fastest) => rolls.copy_from_slice(fastest.rolls(own)),
            Method::Tabulated(decisions) => {
                let row = decisions.row(own, opponent);
                rolls.iter_mut().zip(0..).for_each(|(roll, turn)| *roll = row.rolls(turn));
            }
        }
    }

    /// Unless this is a rule, `goal` is its own.
    pub fn decisions(&self, goal: Score, watch: &mut Watch) -> Result<Cow<'_, Decisions>> {
        assert!(self.goal().is_none_or(|own| own == goal));
        if let (Method::Tabulated(known), _) | (_, Some(known)) =
            (&self.method, self.decisions.get())
        {
            return Ok(Cow::Borrowed(known));
        }
        let decisions = Decisions::tabulate::<Error>(goal, |own, opponent, rolls| {
            self.fill(own, opponent, rolls);
            watch.spend(4 * rolls.len())
        })?;
        Ok(match self.method {
            Method::Rule(_) => Cow::Owned(decisions),
            _ => Cow::Borrowed(self.decisions.get_or_init(|| decisions)),
        })
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Method::Solved(solution) = &self.method { Some(solution) } else { None }
    }
}

pub fn both_decisions<'a>(
    [first, second]: [&'a Strategy; 2],
    game: &Game,
    watch: &mut Watch,
) -> Result<[Cow<'a, Decisions>; 2]> {
    Ok([first.decisions(game.goal, watch)?, second.decisions(game.goal, watch)?])
}

/// Each player's chance of winning from these totals, if it is the one to move.
pub fn win_probabilities(
    game: &Game,
    [first, second]: [&Strategy; 2],
    scores: [Score; 2],
    watch: &mut Watch,
) -> Result<[f64; 2]> {
    if let (Some(first), Some(second)) = (first.solution(), second.solution())
        && first.is_optimal
        && second.is_optimal
    {
        return Ok([0, 1].map(|seat| first.advise(scores[seat], scores[1 - seat], 0).win_if_roll));
    }
    let [first, second] = both_decisions([first, second], game, watch)?;
    solver::win_probabilities(game, [&first, &second], scores, watch)
}
