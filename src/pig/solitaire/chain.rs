//! One player's totals as a Markov chain, with a step for each turn.

use crate::error::Result;
use crate::memory;
use crate::pig::game::Game;
use crate::pig::rules::Score;
use crate::pig::turn::Walk;
use crate::watch::Watch;

pub struct Chain {
    /// For each total below the goal, where a turn can end and how likely that is. Every total that
    /// has won counts as the goal.
    pub(super) turns: Vec<Vec<(Score, f64)>>,
}

impl Chain {
    /// `fill` marks where to roll from an own total, by turn score.
    pub fn new(
        game: &Game,
        mut fill: impl FnMut(Score, &mut [bool]),
        watch: &mut Watch,
    ) -> Result<Self> {
        let (goal, mut turns) = (game.goal, vec![]);
        let (mut walk, mut rolls) = (Walk::new(&game.rules, goal)?, vec![false; goal]);
        for own in 0..goal {
            fill(own, &mut rolls[..goal - own]);
            let mut ends = vec![];
            let end = |total: Score, chance| ends.push((total.min(goal), chance));
            walk.turn(own, goal - own, |turn, _| rolls[turn], end);
            memory::push(&mut turns, ends)?;
            watch.spend(goal * game.rules.gains().len())?;
        }
        Ok(Self { turns })
    }

    pub(super) fn goal(&self) -> Score {
        self.turns.len()
    }

    /// The turns of the shortest or the longest game, whichever `pick` prefers. It is infinite
    /// after a turn that gains nothing.
    pub(super) fn extreme(&self, pick: fn(f64, f64) -> f64) -> f64 {
        let mut turns = vec![f64::INFINITY; self.goal()];
        turns.push(0.0);
        for (own, ends) in self.turns.iter().enumerate().rev() {
            let later = ends.iter().map(|&(to, _)| turns[to]).reduce(pick);
            turns[own] = 1.0 + later.expect("a turn ends somewhere");
        }
        turns[0]
    }

    /// The mean turns still to play from each total, and from the goal.
    pub(super) fn means(&self) -> Vec<f64> {
        self.sums(|_, _| 1.0)
    }

    /// From each total, the mean sum of `cost` over the turns still to play. It gets the totals
    /// before and after a turn.
    ///
    /// A *run* lasts until it wins or is wiped out. Each total's run follows from those above it.
    /// A game from 0 repeats its run until one wins. Nothing is subtracted, so no digits are lost.
    pub(super) fn sums(&self, cost: impl Fn(Score, Score) -> f64) -> Vec<f64> {
        // A run's cost, and its chances to win and to be wiped out.
        let mut runs = vec![[0.0, 1.0, 0.0]; self.goal() + 1];
        for (own, ends) in self.turns.iter().enumerate().rev() {
            let (mut run, mut leaves) = ([0.0; 3], 0.0);
            for &(total, chance) in ends {
                run[0] += chance * cost(own, total);
                if total != own {
                    let onward = if total < own { [0.0, 0.0, 1.0] } else { runs[total] };
                    run.iter_mut().zip(onward).for_each(|(sum, onward)| *sum += chance * onward);
                    leaves += chance;
                }
            }
            runs[own] = run.map(|sum| sum / leaves);
        }
        let afresh = runs[0][0] / runs[0][1];
        runs.iter().map(|[cost, _, wiped]| cost + wiped * afresh).collect()
    }
}
