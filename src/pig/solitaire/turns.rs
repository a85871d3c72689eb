//! The distribution of the turns that one player needs.
//!
//! With `x` the chances of the totals of unfinished games, the tail is geometric once a turn only
//! shrinks `x`, by the share `ends` that finish in it. For each total that is
//!
//! ```text
//! arriving + ends × x = leaves × x
//! ```
//!
//! which subtracts nothing, and so tells apart rates that are too slow to change `x` in a float.

use super::Chain;
use crate::error::{Error, GameName, Result};
use crate::lengths::table::{Chances, Table, Tail};
use crate::lengths::{IsEnough, Lengths, MAX_LISTED_TURNS, MAX_LISTING_WORK};
use crate::memory;
use crate::pig::limits::MAX_TURNS_WITH_WIPES;
use crate::pig::rules::Score;
use crate::pig::{Game, Strategy};
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// The amount that stands for a chance of 1, so that the least chances keep their digits.
const CERTAIN: f64 = 1e100;
/// Two sides that are this close differ only by rounding.
const AGREE: f64 = 1e-12;

pub struct Solitaire {
    chain: Chain,
    /// By total.
    means: Vec<f64>,
    shortest: f64,
    /// The totals below the goal that a game can reach, from the lowest.
    reachable: Vec<Total>,
    /// By total, the amounts that arrive from other totals in the next turn.
    arriving: Vec<f64>,
    finished: f64,
    table: Table,
    work: u64,
}

struct Total {
    own: Score,
    /// The chances that a turn keeps it, and that it does not.
    stays: f64,
    leaves: f64,
    /// The games that are at it after the listed turns.
    amount: f64,
}

impl Solitaire {
    pub fn new(game: &Game, strategy: &Strategy, watch: &mut Watch) -> Result<Self> {
        let goal = game.goal;
        let chain = Chain::new(game, |own, rolls| strategy.fill(own, 0, rolls), watch)?;
        let means = chain.means();
        if game.rules.has_wipes() && means[0] > MAX_TURNS_WITH_WIPES {
            let (players, limit) = ("this strategy", MAX_TURNS_WITH_WIPES);
            return Err(Error::PigWipesTooOften { goal, players, limit });
        }
        let (mut is_reached, mut reachable) = (vec![false; goal + 1], vec![]);
        for (own, ends) in chain.turns.iter().enumerate() {
            if own == 0 || is_reached[own] {
                let amount = if own == 0 { CERTAIN } else { 0.0 };
                let mut total = Total { own, stays: 0.0, leaves: 0.0, amount };
                for &(to, chance) in ends {
                    *if to == own { &mut total.stays } else { &mut total.leaves } += chance;
                    is_reached[to] = true;
                }
                reachable.push(total);
            }
        }
        let table = Table { listed: vec![Chances::BEFORE_THE_START], tail: None };
        let arriving = vec![0.0; goal + 1];
        let shortest = chain.extreme(f64::min);
        Ok(Self { chain, means, shortest, reachable, arriving, finished: 0.0, table, work: 0 })
    }

    /// Adds the tail, or else one turn.
    fn extend(&mut self, watch: &mut Watch) -> Result<()> {
        let work = self.look_ahead();
        self.table.tail = self.tail();
        if self.table.tail.is_some() {
            return Ok(());
        }
        if self.table.listed.len() > MAX_LISTED_TURNS || self.work > MAX_LISTING_WORK {
            let known_turns = self.table.listed.len() - 1;
            return Err(Error::NoTail { game: self.name(), known_turns });
        }
        memory::reserve(&mut self.table.listed, 1)?;
        for total in &mut self.reachable {
            let amount = total.amount * total.stays + self.arriving[total.own];
            total.amount = if amount < f64::MIN_POSITIVE { 0.0 } else { amount };
        }
        let finishing = self.arriving[self.chain.goal()];
        self.finished += finishing;
        let [pmf, cdf, sf] = [finishing, self.finished, self.playing()].map(|it| it / CERTAIN);
        self.table.listed.push(Chances::new(pmf, cdf, sf).after(self.table.last()));
        self.work += work as u64;
        watch.spend(work)
    }

    /// Works out `arriving`, and gives the work that it took.
    fn look_ahead(&mut self) -> usize {
        let mut work = 8 * self.reachable.len();
        self.reachable.iter().for_each(|total| self.arriving[total.own] = 0.0);
        self.arriving[self.chain.goal()] = 0.0;
        for &Total { own, amount, .. } in self.reachable.iter().filter(|it| it.amount > 0.0) {
            let ends = &self.chain.turns[own];
            for &(to, chance) in ends.iter().filter(|&&(to, _)| to != own) {
                self.arriving[to] += amount * chance;
            }
            work += 2 * ends.len();
        }
        work
    }

    fn playing(&self) -> f64 {
        self.reachable.iter().map(|total| total.amount).sum()
    }

    fn tail(&self) -> Option<Tail> {
        let later = self.table.last().sf;
        if later == 0.0 {
            return Some(Tail::empty(0.0));
        }
        let ends = self.arriving[self.chain.goal()] / self.playing();
        let keeps_its_share = |&Total { own, leaves, amount, .. }: &Total| {
            let (gained, lost) = (self.arriving[own] + ends * amount, leaves * amount);
            (gained - lost).abs() <= AGREE * lost + f64::MIN_POSITIVE
        };
        // A steeper tail would lose digits in the logarithm, and is soon listed to its end.
        (ends < 0.5 && self.reachable.iter().all(keeps_its_share)).then(|| Tail {
            later,
            rate: (-(-ends).ln_1p()).into(),
            ..Tail::empty(0.0)
        })
    }
}

impl Lengths for Solitaire {
    fn name(&self) -> GameName {
        GameName::PigAlone { goal: self.chain.goal() }
    }

    fn mean(&mut self, _: &mut Watch) -> Result<WideFloat> {
        Ok(self.means[0].into())
    }

    /// Adds up the squares of how far each turn changes the mean, in units of the whole mean.
    fn variance(&mut self, _: &mut Watch) -> Result<WideFloat> {
        let (means, mean) = (&self.means, WideFloat::from(self.means[0]));
        let change = |own: Score, to: Score| (means[to] - means[own] + 1.0) / means[0];
        Ok(WideFloat::from(self.chain.sums(|own, to| change(own, to).powi(2))[0]) * mean * mean)
    }

    fn shortest(&self) -> f64 {
        self.shortest
    }

    fn longest(&mut self, _: &mut Watch) -> Result<f64> {
        Ok(self.chain.extreme(f64::max))
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn list(&mut self, _: f64, is_enough: IsEnough, watch: &mut Watch) -> Result<()> {
        while !is_enough(&self.table) {
            self.extend(watch)?;
        }
        Ok(())
    }
}
