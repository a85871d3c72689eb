//! The first passage from one node to the goal: a [`Table`] that grows as far as it is asked to.

use super::chain::Node;
use super::moments::Future;
use super::quasi_stationary::QuasiStationary;
use super::reachability::Reachability;
use super::renewal::Renewal;
use super::search::{Search, Turn};
use super::solver::Solver;
use super::state_vector::CERTAIN;
use super::table::{Chances, Table};
use crate::board::limits::{MAX_LISTED_TURNS, MAX_LISTING_WORK};
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

pub struct Passage {
    pub reachability: Reachability,
    pub table: Table,
    /// Only while the table has some turns and no tail.
    search: Option<Box<dyn Search>>,
    work: u64,
    in_the_end: Option<Chances>,
}

impl Passage {
    pub fn new(solver: &Solver, origin: Node, watch: &mut Watch) -> Result<Self> {
        let reachability = Reachability::new(&solver.chain, origin, watch)?;
        Ok(Self { reachability, table: Table::default(), search: None, work: 0, in_the_end: None })
    }

    #[cfg(test)]
    pub fn searched_by(self, search: impl Search + 'static) -> Self {
        Self { search: Some(Box::new(search)), ..self }
    }

    /// Lists more turns until `answer` has one. It must have one when the table has its tail.
    pub fn until<T>(
        &mut self,
        solver: &Solver,
        watch: &mut Watch,
        mut answer: impl FnMut(&Table) -> Option<T>,
    ) -> Result<T> {
        loop {
            if let Some(answer) = answer(&self.table) {
                return Ok(answer);
            }
            self.extend(solver, watch)?;
        }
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
