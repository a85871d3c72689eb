//! The first passage from one node to the goal: a [`Table`] that grows as far as it is asked to.

use super::chain::Node;
use super::moments::{self, Future};
use super::quasi_stationary::QuasiStationary;
use super::reachability::Reachability;
use super::renewal::Renewal;
use super::search::{Search, Turn};
use super::solver::Solver;
use super::state_vector::{CERTAIN, Stepper};
use super::table::{Chances, Table};
use crate::board::limits::{MAX_LISTED_TURNS, MAX_LISTING_WORK};
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// After this much listing, its pace shows how far the limit on work will reach.
const TRIAL_WORK: u64 = MAX_LISTING_WORK / 300;
/// Twice the relative error of a mean or a deviation on the longest board.
const ROUNDING: f64 = 2e-11;

/// How far a question needs the list to go, unless the tail comes first.
#[derive(Clone, Copy)]
pub enum Needs {
    Turn(f64),
    /// Until at least this share of games have ended.
    Share(f64),
}

pub struct Passage {
    pub reachability: Reachability,
    pub table: Table,
    /// Only while the table has some turns and no tail.
    search: Option<Box<dyn Search>>,
    work: u64,
    mean: Option<WideFloat>,
    variance: Option<WideFloat>,
    in_the_end: Option<Chances>,
}

impl Passage {
    pub fn new(solver: &Solver, origin: Node, watch: &mut Watch) -> Result<Self> {
        let reachability = Reachability::new(&solver.chain, origin, watch)?;
        Ok(Self {
            reachability,
            table: Table::default(),
            search: None,
            work: 0,
            mean: None,
            variance: None,
            in_the_end: None,
        })
    }

    #[cfg(test)]
    pub fn searched_by(self, search: impl Search + 'static) -> Self {
        Self { search: Some(Box::new(search)), ..self }
    }

    /// Lists more turns until `answer` has one. It must have one when the table has its tail.
    pub fn until<T>(
        &mut self,
        solver: &Solver,
        needs: Needs,
        watch: &mut Watch,
        mut answer: impl FnMut(&Table) -> Option<T>,
    ) -> Result<T> {
        let mut unchecked = Some(needs);
        loop {
            if let Some(answer) = answer(&self.table) {
                return Ok(answer);
            }
            if let Some(needs) = unchecked.take_if(|_| self.work > TRIAL_WORK) {
                self.check_reach(solver, needs, watch)?;
            }
            self.extend(solver, watch)?;
        }
    }

    /// Refuses now what the limit on work would refuse in a minute.
    ///
    /// By Cantelli's inequality, the quantile `q` is at least `mean - deviation × √((1 - q) / q)`.
    /// No tail begins before that bound for the median, since a geometric wait adds as much to the
    /// deviation as to the mean.
    fn check_reach(&mut self, solver: &Solver, needs: Needs, watch: &mut Watch) -> Result<()> {
        let (asked, share) = match needs {
            Needs::Turn(turn) => (turn, 0.5),
            Needs::Share(share) => (f64::INFINITY, share.min(0.5)),
        };
        let reach = self.reach(solver);
        if asked <= reach {
            return Ok(());
        }
        let moments = self.variance(solver, watch).and_then(|variance| {
            Ok((self.mean(solver, watch)?.to_f64(), variance.sqrt().to_f64()))
        });
        let (mean, deviation) = match moments {
            Err(Error::TooTangled { .. }) => return Ok(()),
            moments => moments?,
        };
        // It is NaN where a game may never end, and then refuses nothing.
        let turns = mean * (1.0 - ROUNDING) - deviation * ((1.0 - share) / share).sqrt();
        if turns > reach {
            let board = solver.chain.board.name();
            return Err(Error::TooFarToFollow { board, turns: turns.min(asked), reach });
        }
        Ok(())
    }

    /// About the most turns that the limit on work allows. Games spread at least as the square root
    /// of their turns, until they cover the board.
    fn reach(&self, solver: &Solver) -> f64 {
        let (limit, chain) = (MAX_LISTING_WORK as f64, &solver.chain);
        let spreading = self.table.listed.len() as f64 * (limit / self.work as f64).powf(2.0 / 3.0);
        spreading.max(limit / Stepper::work(chain, chain.nodes()) as f64)
    }

    pub fn mean(&mut self, solver: &Solver, watch: &mut Watch) -> Result<WideFloat> {
        let mean = match self.mean {
            Some(mean) => mean,
            None if !self.reachability.always_finishes() => WideFloat::INFINITY,
            None => moments::mean_from(solver, self.reachability.origin, watch)?,
        };
        Ok(*self.mean.insert(mean))
    }

    pub fn variance(&mut self, solver: &Solver, watch: &mut Watch) -> Result<WideFloat> {
        let variance = match self.variance {
            Some(variance) => variance,
            None if !self.reachability.always_finishes() => WideFloat::INFINITY,
            None => moments::variance(solver, self.reachability.origin, watch)?,
        };
        Ok(*self.variance.insert(variance))
    }

    /// The chances after infinitely many turns. They need no list.
    pub fn in_the_end(&mut self, solver: &Solver, watch: &mut Watch) -> Result<Chances> {
        let reachability = &self.reachability;
        let chances = match self.in_the_end {
            Some(chances) => chances,
            None if reachability.always_finishes() => Chances::new(0.0, 1.0, 0.0),
            None if reachability.shortest_game().is_none() => Chances::BEFORE_THE_START,
            None => {
                let future = Future::of_one_piece(solver, reachability.origin, watch)?;
                let [finished, trapped] = future.fates(reachability, watch)?;
                let share = |fate: WideFloat| (fate / (finished + trapped)).to_f64();
                Chances::new(0.0, share(finished), share(trapped))
            }
        };
        Ok(*self.in_the_end.insert(chances))
    }

    /// It is 1 only if every game ends, however rare a trap may be.
    pub fn finish_probability(&mut self, solver: &Solver, watch: &mut Watch) -> Result<f64> {
        let most = if self.reachability.always_finishes() { 1.0 } else { 1f64.next_down() };
        Ok(self.in_the_end(solver, watch)?.cdf.min(most))
    }

    /// Adds the tail, or else one turn.
    fn extend(&mut self, solver: &Solver, watch: &mut Watch) -> Result<()> {
        let Self { reachability, table, .. } = self;
        let chain = &solver.chain;
        let search = match &mut self.search {
            Some(search) => search,
            none if Renewal::pays(chain, reachability, watch)? => {
                none.insert(Box::new(Renewal::new(chain)?))
            }
            none => none.insert(Box::new(QuasiStationary::new(chain, reachability.origin)?)),
        };
        table.tail = search.tail(solver, reachability, table.last().sf, watch)?;
        if table.tail.is_some() {
            self.search = None;
            return Ok(());
        }
        if table.listed.len() > MAX_LISTED_TURNS || self.work > MAX_LISTING_WORK {
            let known_turns = table.listed.len() - 1;
            return Err(Error::NoTail { board: chain.board.name(), known_turns });
        }
        memory::reserve(&mut table.listed, 1)?;
        let Turn { finishing, finished, unfinished, work } =
            search.next_turn(solver, reachability)?;
        let chances = Chances::new(finishing / CERTAIN, finished / CERTAIN, unfinished / CERTAIN);
        table.listed.push(chances.after(table.last()));
        self.work += work as u64;
        watch.spend(work)
    }
}
