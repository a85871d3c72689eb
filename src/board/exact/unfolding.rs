//! Works out the law of a game's length turn by turn, until its tail is shown to be geometric.
//!
//! The tail is geometric once the spread of unfinished games keeps its shape, and only shrinks, over
//! some period. A spread can also *seem* to keep its shape while it changes too slowly for a float,
//! so the shape is then compared with all its future turns together, which the factors give.

use super::chain::Chain;
use super::elimination::Plan;
use super::factors::Factors;
use super::law::{Chances, Law, Tail};
use super::moments::{fates, turns_begun};
use super::reach::Reach;
use super::spread::{CERTAIN, Spread};
use crate::board::limits::{MAX_LISTED_TURNS, MAX_LISTING_WORK};
use crate::error::{Error, Result};
use crate::watch::Watch;
use crate::wide::Wide;

/// How closely two shapes must agree on every square. They must do so twice, the second time half
/// as many turns later again, by when what was left of the difference is below rounding.
const TOLERANCE: f64 = 1e-11;
/// Amounts that differ by less, a probability of 1e-328, can change no float in the result.
const NEGLIGIBLE: f64 = 1e-268;
const FIRST_ANCHOR: usize = 16;

/// A chain with what is known about it so far.
pub struct Unfolding {
    pub chain: Chain,
    pub reach: Reach,
    pub law: Law,
    factors: Option<Factors>,
    games: Games,
    /// The games at an earlier turn, until they have been matched.
    anchor: Option<(usize, Games)>,
    next_anchor: usize,
    matched_before: bool,
    work: u64,
}

impl Unfolding {
    pub fn new(chain: Chain, watch: &mut Watch) -> Result<Self> {
        let reach = Reach::new(&chain, watch)?;
        let spread = Spread::new(&chain, chain.start());
        let games = Games { spread, playing: CERTAIN, finished: 0.0, trapped: 0.0 };
        Ok(Self {
            chain,
            reach,
            law: Law::default(),
            factors: None,
            games,
            anchor: None,
            next_anchor: FIRST_ANCHOR,
            matched_before: false,
            work: 0,
        })
    }

    pub fn factored(&mut self, watch: &mut Watch) -> Result<(&Chain, &Reach, &Factors)> {
        let factors = match self.factors.take() {
            Some(factors) => factors,
            None => Plan::new(&self.chain, watch)?.factors(watch)?,
        };
        Ok((&self.chain, &self.reach, self.factors.insert(factors)))
    }

    /// Lists more turns until `answer` has one. It must have one when the law has its tail.
    pub fn until<T>(
        &mut self,
        watch: &mut Watch,
        mut answer: impl FnMut(&Law) -> Option<T>,
    ) -> Result<T> {
        loop {
            if let Some(answer) = answer(&self.law) {
                return Ok(answer);
            }
            // The search can be interrupted, so it comes before anything changes.
            self.law.tail = self.find_tail(watch)?;
            if self.law.tail.is_none() {
                self.list_a_turn(watch)?;
            }
        }
    }

    fn list_a_turn(&mut self, watch: &mut Watch) -> Result<()> {
        let turn = self.law.listed.len();
        if turn > MAX_LISTED_TURNS || self.work > MAX_LISTING_WORK {
            return Err(Error::NoTail { board: self.chain.board.name(), known_turns: turn - 1 });
        }
        let work = if turn == 0 { 0 } else { self.games.spread.advance(&self.chain) };
        let finishing = self.games.settle(&self.chain, &self.reach);
        let Games { playing, finished, trapped, .. } = self.games;
        let chances =
            Chances::new(finishing / CERTAIN, finished / CERTAIN, (playing + trapped) / CERTAIN);
        self.law.listed.push(chances.after(self.law.last()));
        if turn == self.next_anchor {
            self.matched_before &= self.anchor.is_none();
            self.anchor = Some((turn, self.games.clone()));
            self.next_anchor += turn / 2;
        }
        self.work += work as u64;
        watch.spend(work)
    }

    fn find_tail(&mut self, watch: &mut Watch) -> Result<Option<Tail>> {
        if self.games.playing == 0.0 {
            return Ok(Some(Tail::empty(self.law.last().sf)));
        }
        let Some((anchored, anchor)) = &self.anchor else { return Ok(None) };
        let period = self.law.listed.len() - 1 - anchored;
        let shrinkage = self.games.playing / anchor.playing;
        let shrunk = anchor.spread.amounts.iter().map(|amount| amount * shrinkage);
        if period == 0 || !agree(&self.games.spread.amounts, shrunk) {
            return Ok(None);
        }
        let tail = match self.matched_before {
            false => None,
            true => match self.confirm_tail(period, shrinkage, watch) {
                // Without factors the list can still grow until nothing is left.
                Err(Error::TooTangled { .. }) => None,
                confirmed => confirmed?,
            },
        };
        (self.anchor, self.matched_before) = (None, true);
        Ok(tail)
    }

    fn confirm_tail(
        &mut self,
        period: usize,
        shrinkage: f64,
        watch: &mut Watch,
    ) -> Result<Option<Tail>> {
        let (mut games, lasts) = (self.games.clone(), self.law.last().sf);
        let (chain, reach, factors) = self.factored(watch)?;
        let flows = factors.flows(chain, &games.spread.amounts, watch)?;
        let [finished, trapped] = fates(chain, reach, &flows, watch)?;
        let trapped = trapped + games.trapped.into();
        // As shares of the listed chance of lasting this long, so that the tail joins on exactly.
        let [later, never] =
            [finished, trapped].map(|fate| (fate / (finished + trapped)).to_f64() * lasts);
        let mut future = turns_begun(chain, &games.spread.amounts, &flows, watch)?;
        for node in (0..chain.nodes()).filter(|&node| !reach.can_finish(node)) {
            future[node] = Wide::ZERO;
        }

        let (mut one_period, mut finishing) = (vec![0.0; future.len()], vec![]);
        for _ in 0..period {
            one_period.iter_mut().zip(&games.spread.amounts).for_each(|(sum, now)| *sum += now);
            watch.spend(games.spread.advance(chain) + future.len())?;
            finishing.push(games.settle(chain, reach));
        }
        // If every period is the last one shrunk, the future is one period over what it loses.
        let ends = Wide::from(one_period.iter().sum::<f64>()) / future.iter().copied().sum();
        if !agree(&one_period, future.iter().map(|&turns| (turns * ends).to_f64())) {
            return Ok(None);
        }
        let rate = match ends.to_f64() {
            ..1e-20 => ends,
            fraction @ ..0.5 => Wide::from(-(-fraction).ln_1p()),
            _ => Wide::from(-shrinkage.ln()),
        };
        Ok(Some(Tail { later, never, rate, phases: phases(finishing) }))
    }
}

fn agree(amounts: &[f64], others: impl Iterator<Item = f64>) -> bool {
    amounts.iter().zip(others).all(|(a, b)| (a - b).abs() <= TOLERANCE * a + NEGLIGIBLE)
}

fn phases(mut finishing: Vec<f64>) -> Vec<Chances> {
    if finishing.iter().all(|&amount| amount == 0.0) {
        // So few games end that no float can show in which turn.
        finishing.fill(1.0);
    }
    let total: f64 = finishing.iter().sum();
    let (mut before, mut after) = (0.0, 0.0);
    let mut phases = Vec::from_iter(finishing.iter().map(|amount| {
        before += amount;
        Chances { pmf: amount / total, cdf: before / total, sf: 0.0 }
    }));
    for phase in phases.iter_mut().rev() {
        phase.sf = after;
        after += phase.pmf;
    }
    phases
}

/// All possible games after some turns, in the amounts of [`Spread`].
#[derive(Clone)]
struct Games {
    /// Only those that can still finish.
    spread: Spread,
    playing: f64,
    finished: f64,
    trapped: f64,
}

impl Games {
    /// Takes the games that have just finished or been trapped off the board. Gives the former.
    fn settle(&mut self, chain: &Chain, reach: &Reach) -> f64 {
        if !reach.always_finishes() {
            for node in self.spread.occupied.clone().filter(|&node| !reach.can_finish(node)) {
                self.trapped += std::mem::take(&mut self.spread.amounts[node]);
            }
        }
        // Short sums can run side by side, and round less than one long one.
        let stretches = self.spread.amounts[self.spread.occupied.clone()].chunks(16);
        self.playing = stretches.map(|stretch| stretch.iter().sum::<f64>()).sum();
        let finishing = std::mem::take(&mut self.spread.amounts[chain.goal()]);
        self.finished += finishing;
        finishing
    }
}
