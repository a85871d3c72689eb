//! The distribution of a game's length, with scipy's conventions at the edges.

use super::chain::Chain;
use super::law::Chances;
use super::sample::Sampler;
use super::unfolding::Unfolding;
use super::{moments, seats};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::random::Key;
use crate::watch::Watch;
use crate::wide::Wide;

/// Chances this close to the greatest count as equal to it.
const TIE: f64 = 1e-12;

/// Works out each part when it is first asked for. A game that never ends has an infinite length.
pub struct Distribution {
    known: Unfolding,
    variance: Option<Wide>,
    in_the_end: Option<Chances>,
    sampler: Option<Sampler>,
}

impl Distribution {
    pub fn new(board: &Board, watch: &mut Watch) -> Result<Self> {
        let known = Unfolding::new(Chain::new(board), watch)?;
        Ok(Self { known, variance: None, in_the_end: None, sampler: None })
    }

    pub fn variance(&mut self, watch: &mut Watch) -> Result<Wide> {
        let variance = match self.variance {
            Some(variance) => variance,
            None if !self.known.reach.always_finishes() => Wide::INFINITY,
            None => {
                let (chain, _, factors) = self.known.factored(watch)?;
                moments::variance(chain, factors, watch)?
            }
        };
        Ok(*self.variance.insert(variance))
    }

    /// It is 1 only if every game ends, however rare a trap may be.
    pub fn finish_probability(&mut self, watch: &mut Watch) -> Result<f64> {
        let most = if self.known.reach.always_finishes() { 1.0 } else { 1f64.next_down() };
        Ok(self.in_the_end(watch)?.cdf.min(most))
    }

    fn in_the_end(&mut self, watch: &mut Watch) -> Result<Chances> {
        let chances = match self.in_the_end {
            Some(chances) => chances,
            None if self.known.reach.always_finishes() => Chances::new(0.0, 1.0, 0.0),
            None if self.known.reach.shortest_game().is_none() => Chances::BEFORE_THE_START,
            None => {
                let (chain, reach, factors) = self.known.factored(watch)?;
                let flows = factors.flows(chain, &moments::one_piece(chain), watch)?;
                let [finished, trapped] = moments::fates(chain, reach, &flows, watch)?;
                let share = |fate: Wide| (fate / (finished + trapped)).to_f64();
                Chances::new(0.0, share(finished), share(trapped))
            }
        };
        Ok(*self.in_the_end.insert(chances))
    }

    /// The lengths of the shortest and the longest game. `None` is infinite.
    pub fn support(&self, watch: &mut Watch) -> Result<(Option<u32>, Option<u32>)> {
        let Unfolding { chain, reach, .. } = &self.known;
        Ok((reach.shortest_game(), reach.longest_game(chain, watch)?))
    }

    pub fn chances(&mut self, turns: f64, watch: &mut Watch) -> Result<Chances> {
        if turns.is_nan() {
            return Ok(Chances { pmf: f64::NAN, cdf: f64::NAN, sf: f64::NAN });
        }
        if turns < self.shortest() {
            return Ok(Chances::BEFORE_THE_START);
        }
        if turns == f64::INFINITY {
            return self.in_the_end(watch);
        }
        let whole = turns.floor();
        let chances = self.known.until(watch, |law| law.at(whole))?;
        Ok(Chances { pmf: if turns == whole { chances.pmf } else { 0.0 }, ..chances })
    }

    fn shortest(&self) -> f64 {
        self.known.reach.shortest_game().map_or(f64::INFINITY, f64::from)
    }

    pub fn quantile(&mut self, chance: f64, watch: &mut Watch) -> Result<f64> {
        match chance {
            0.0 => Ok(self.shortest() - 1.0),
            1.0 => Ok(self.support(watch)?.1.map_or(f64::INFINITY, f64::from)),
            0.0..1.0 => self.known.until(watch, |law| law.quantile(chance)),
            _ => Ok(f64::NAN),
        }
    }

    /// The likeliest length of the games that end, if any do. A tie goes to the shortest.
    pub fn mode(&mut self, watch: &mut Watch) -> Result<Option<usize>> {
        if self.known.reach.shortest_game().is_none() {
            return Ok(None);
        }
        let (mut pmf, mut greatest) = (vec![], 0.0f64);
        self.known.until(watch, |law| {
            // A tail only falls after its first period.
            let turns = law.listed.len() + law.tail.as_ref().map_or(0, |tail| tail.phases.len());
            while pmf.len() < turns {
                let chances = law.at(pmf.len() as f64)?;
                pmf.push(chances.pmf);
                greatest = greatest.max(chances.pmf);
                if chances.sf < greatest {
                    return Some(());
                }
            }
            law.tail.as_ref().map(drop)
        })?;
        if greatest < f64::MIN_POSITIVE {
            return Err(Error::NoMode { board: self.known.chain.board.name() });
        }
        Ok(pmf.iter().position(|&chance| chance >= greatest * (1.0 - TIE)))
    }

    pub fn win_probabilities(&mut self, players: usize, watch: &mut Watch) -> Result<Vec<f64>> {
        match players {
            1 => Ok(vec![self.finish_probability(watch)?]),
            _ => seats::win_probabilities(&mut self.known, players, watch),
        }
    }

    pub fn sample(&mut self, key: Key, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let sampler = match self.sampler.take() {
            Some(sampler) => sampler,
            None => Sampler::new(&mut self.known, watch)?,
        };
        self.sampler.insert(sampler).fill(key, lengths, watch)
    }
}
