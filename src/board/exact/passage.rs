//! The first passage from one node to the goal: a [`Table`] that grows as far as it is asked to.

use super::chain::{Chain, Node};
use super::moments::{self, Future};
use super::quasi_stationary::QuasiStationary;
use super::reachability::Reachability;
use super::renewal::Renewal;
use super::search::{Search, Turn};
use super::solver::Solver;
use super::state_vector::{CERTAIN, Stepper};
use crate::error::{Error, GameName, Result};
use crate::lengths::table::{Chances, Table};
use crate::lengths::{MAX_LISTED_TURNS, MAX_LISTING_WORK};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// After this much listing, its pace shows how far the limit on work will reach.
const TRIAL_WORK: u64 = MAX_LISTING_WORK / 300;

pub struct Passage {
    pub reachability: Reachability,
    pub table: Table,
    /// Only while the table has some turns and no tail.
    search: Option<Box<dyn Search>>,
    work: u64,
    mean: Option<WideFloat>,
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
            in_the_end: None,
        })
    }

    #[cfg(test)]
    pub fn searched_by(self, search: impl Search + 'static) -> Self {
        Self { search: Some(Box::new(search)), ..self }
    }

    /// Lists more turns until `answer` has one. It must have one when the table has its tail.
    /// `asked` is the turn that the question is about, or infinity if it is about when games end.
    pub fn until<T>(
        &mut self,
        solver: &Solver,
        asked: f64,
        watch: &mut Watch,
        mut answer: impl FnMut(&Table) -> Option<T>,
    ) -> Result<T> {
        let mut unchecked = Some(asked);
        loop {
            if let Some(answer) = answer(&self.table) {
                return Ok(answer);
            }
            if let Some(asked) = unchecked.take_if(|_| self.work > TRIAL_WORK) {
                self.check_reach(solver, asked, watch)?;
            }
            self.extend(solver, watch)?;
        }
    }

    /// Refuses now what the limit on work would refuse in a minute.
    ///
    /// Games neither end nor settle before the first of them have crossed the board. The exception
    /// is where so few get far that a float cannot show them, and then it cannot show the mean.
    fn check_reach(&mut self, solver: &Solver, asked: f64, watch: &mut Watch) -> Result<()> {
        let (chain, reach) = (&solver.chain, self.reach(solver));
        if asked <= reach {
            return Ok(());
        }
        let turns = crossing_turns(chain, self.reachability.origin).min(asked);
        match (turns > reach).then(|| self.mean(solver, watch)) {
            Some(Ok(mean)) if mean.to_f64().is_finite() => {
                Err(Error::TooFarToFollow { board: chain.board.name(), turns, reach })
            }
            None | Some(Ok(_) | Err(Error::TooTangled { .. })) => Ok(()),
            Some(Err(error)) => Err(error),
        }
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
            return Err(Error::NoTail { game: GameName::Board(chain.board.name()), known_turns });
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

/// The mean turns of a piece that meets no snake and climbs every ladder.
fn crossing_turns(chain: &Chain, origin: Node) -> f64 {
    let (board, die) = (&chain.board, &chain.board.die);
    let climbed: f64 = board.jumps().map(|(from, to)| f64::from(to.saturating_sub(from))).sum();
    let pips: f64 = die.outcomes().map(|outcome| f64::from(outcome.face) * outcome.weight).sum();
    let squares_per_turn = pips / die.total_weight() / chain.chance_of_a_last_face();
    ((chain.goal() - origin) as f64 - climbed) / squares_per_turn
}
