//! The rules, as data. They never roll and never print.

use std::ops::{Add, Mul};

use super::limits::MAX_GAIN;

pub type Score = usize;

const ONE_DIE: [Score; 5] = [6, 5, 4, 3, 2];

/// What one roll does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// Adds to the turn score.
    Gain(Score),
    /// Loses the turn score, banks the consolation and ends the turn.
    Bust,
    /// Loses the turn score and the total, and ends the turn.
    Wipe,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// Points and their chances, from the most points.
    gains: Vec<(Score, f64)>,
    bust: f64,
    wipe: f64,
    consolation: Score,
    /// Whether the gains are 2 to 6, and equally likely.
    is_one_die: bool,
}

impl Rules {
    /// From finite weights. There is a gain, and each has points of its own and a weight above 0.
    pub fn new(mut gains: Vec<(Score, f64)>, bust: f64, wipe: f64, consolation: Score) -> Self {
        assert!(gains.iter().all(|&(gain, weight)| (1..=MAX_GAIN).contains(&gain) && weight > 0.0));
        assert!(!gains.is_empty() && bust >= 0.0 && wipe >= 0.0 && consolation <= MAX_GAIN);
        gains.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));
        let total = bust + wipe + gains.iter().map(|&(_, weight)| weight).sum::<f64>();
        gains.iter_mut().for_each(|(_, weight)| *weight /= total);
        let is_one_die = gains == ONE_DIE.map(|gain| (gain, gains[0].1));
        Self { gains, bust: bust / total, wipe: wipe / total, consolation, is_one_die }
    }

    pub fn classic() -> Self {
        Self::new((2..=6).map(|face| (face, 1.0)).collect(), 1.0, 0.0, 0)
    }

    /// Each roll that can come up, with its chance: a wipe-out, a bust, then gains from the least.
    pub fn rolls(&self) -> impl Iterator<Item = (Roll, f64)> {
        let gains = self.gains.iter().rev().map(|&(gain, chance)| (Roll::Gain(gain), chance));
        let setbacks = [(Roll::Wipe, self.wipe), (Roll::Bust, self.bust)];
        setbacks.into_iter().filter(|&(_, chance)| chance > 0.0).chain(gains)
    }

    /// Points and their chances, from the most points.
    #[inline]
    pub fn gains(&self) -> &[(Score, f64)] {
        &self.gains
    }

    /// `start` plus each gain's chance times the entry that far from the end of `worths`.
    ///
    /// This is the inner loop of every solver. The newest entry is added last, so that the sum need
    /// not wait for it, and the usual die takes no loop and one multiplication.
    #[inline(always)]
    pub fn over_gains<Worth>(&self, start: Worth, worths: &[Worth]) -> Worth
    where
        Worth: Copy + Add<Output = Worth> + Mul<f64, Output = Worth>,
    {
        match (worths, &self.gains[..]) {
            (&[.., six, five, four, three, two, _], &[(_, chance), ..]) if self.is_one_die => {
                start + (six + five + four + three + two) * chance
            }
            (_, gains) => gains
                .iter()
                .fold(start, |sum, &(gain, chance)| sum + worths[worths.len() - gain] * chance),
        }
    }

    #[inline]
    pub fn greatest_gain(&self) -> Score {
        self.gains[0].0
    }

    pub fn consolation(&self) -> Score {
        self.consolation
    }

    pub fn has_wipes(&self) -> bool {
        self.wipe > 0.0
    }

    /// The totals that a bust and a wipe-out leave of `own`, each with its chance in one roll.
    #[inline]
    pub fn setbacks(&self, own: Score) -> [(Score, f64); 2] {
        [(own + self.consolation, self.bust), (0, self.wipe)]
    }
}

/// A player need not hold to win.
#[inline]
pub fn has_won(own: Score, turn: Score, goal: Score) -> bool {
    own + turn >= goal
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    pub fn two_dice() -> Rules {
        let gains = (4..=12).map(|sum: Score| (sum, 5.0 - sum.abs_diff(8) as f64));
        Rules::new(gains.collect(), 10.0, 1.0, 0)
    }

    /// With whole weights or any, with or without wipe-outs and a consolation.
    pub fn any_rules() -> impl Strategy<Value = Rules> {
        let weight = || prop_oneof![(1..6).prop_map(f64::from), 1.0..6.0];
        let gain = prop_oneof![4 => 1..13usize, 1 => 1..=MAX_GAIN];
        let gains = prop::collection::btree_map(gain, weight(), 1..8);
        let (wipe, consolation) = (prop::option::of(0.01..0.1), prop::option::of(1..9usize));
        (gains, prop::sample::select(&[0.0, 1.0, 2.0]), wipe, consolation).prop_map(
            |(gains, bust, wipe, consolation)| {
                let gains = gains.into_iter().collect();
                Rules::new(gains, bust, wipe.unwrap_or(0.0), consolation.unwrap_or(0))
            },
        )
    }
}
