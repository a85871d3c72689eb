//! Follows the games on a long board whose snakes all lead to the start.
//!
//! Such a game is a run of independent *attempts*, each of which ends with a restart or a win. One
//! attempt is cheap to follow, since it covers only a stretch of the board at a time. With `b(s)`,
//! `w(s)` and `a(s)` its chances to restart in its turn `s`, to win in it and to outlast it, and
//! `u(t)` the chance that an attempt begins after turn `t`, the renewal equations give the rest:
//!
//! ```text
//! u(t) = Σ b(s) u(t - s)      pmf(t) = Σ w(s) u(t - s)      sf(t) = Σ a(s) u(t - s)
//! ```
//!
//! Let `γ` solve `Σ b(s) exp(γ s) = 1`. Then `u(t) exp(γ t)` is a weighted average of its own values
//! over one attempt's span. Once those agree it can never change, and the tail is geometric.

use super::chain::Chain;
use super::moments::Future;
use super::reachability::Reachability;
use super::search::{Search, Turn};
use super::solver::Solver;
use super::state_vector::{CERTAIN, StateVector, Stepper, agree, flushed};
use crate::error::Result;
use crate::lengths::table::{Tail, gcd, phases};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// An attempt dies out only after hundreds of its longest waits. On a board with fewer squares than
/// this for each turn of that wait, it is quicker to follow all games at once.
const NODES_PER_TURN_OF_WAITING: f64 = 500.0;
/// How many turns pass between two looks for the tail.
const LOOK_EVERY: usize = 64;

pub struct Renewal {
    stepper: Stepper,
    attempt: StateVector,
    /// `b`, `w` and `a`, as amounts.
    restarts: ByTurn,
    wins: ByTurn,
    lasts: ByTurn,
    /// `u`, as amounts.
    beginnings: Vec<f64>,
    finished: f64,
    /// The turns of which every restart is a multiple.
    period: usize,
    /// `γ`, once the attempt has died out.
    rate: Option<WideFloat>,
}

/// If a piece always finishes, and only ever goes forward or back to the start: how many turns an
/// attempt takes on average at most, whichever way it goes.
pub fn longest_attempt(
    chain: &Chain,
    reachability: &Reachability,
    watch: &mut Watch,
) -> Result<Option<f64>> {
    if !reachability.always_finishes() || reachability.origin != chain.start() {
        return Ok(None);
    }
    let mut turns = 0.0;
    for node in reachability.reached() {
        if chain.edges(node).any(|edge| edge.to <= node && edge.to != chain.start()) {
            return Ok(None);
        }
        turns += chain.wait(node);
        watch.spend(2 * chain.faces())?;
    }
    Ok(Some(turns))
}

impl Renewal {
    /// A die that throws again can restart in the middle of a turn, which `u` cannot express.
    pub fn pays(chain: &Chain, reachability: &Reachability, watch: &mut Watch) -> Result<bool> {
        let wait = reachability.reached().map(|node| chain.wait(node)).fold(1.0, f64::max);
        Ok(chain.nodes() as f64 >= NODES_PER_TURN_OF_WAITING * wait
            && !chain.board.die.throws_again()
            && chain.landings()[1..].contains(&(chain.start() as u32))
            && longest_attempt(chain, reachability, watch)?.is_some())
    }

    pub fn new(chain: &Chain) -> Result<Self> {
        Ok(Self {
            stepper: Stepper::new(chain)?.with_sink(chain.start()),
            attempt: StateVector::certainly_on(chain.start(), chain)?,
            restarts: ByTurn::default(),
            wins: ByTurn::default(),
            lasts: ByTurn::default(),
            beginnings: vec![],
            finished: 0.0,
            period: 0,
            rate: None,
        })
    }

    fn attempt_has_died_out(&self) -> bool {
        self.lasts.end() < self.beginnings.len()
    }

    /// Solves `Σ b(s) (exp(γ s) - 1) = p`, the chance that an attempt wins, by Newton's method. That
    /// chance may be too small for an amount, so it comes from the factors.
    fn find_rate(&self, solver: &Solver, watch: &mut Watch) -> Result<WideFloat> {
        let start = solver.chain.start();
        let wins =
            WideFloat::ONE / Future::of_one_piece(solver, start, watch)?.visits(watch)?[start];
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            self.restarts.terms().map(|(turn, amount)| amount * term(turn as f64)).sum()
        };
        let first_guess = wins * CERTAIN.into() / sum(&|turn| turn).into();
        // The sum is convex, so from any rate that is too high the steps fall to the root.
        let alone = |(turn, amount): (usize, f64)| (CERTAIN.ln() - amount.ln()) / turn as f64;
        let too_high = self.restarts.terms().map(|term| alone(term) + 1e-12);
        let mut rate = too_high.fold(first_guess.to_f64(), f64::min);
        while rate > 1e-30 {
            let excess = sum(&|turn| (rate * turn).exp_m1()) - wins.to_f64() * CERTAIN;
            let next = rate - excess / sum(&|turn| turn * (rate * turn).exp());
            if next.is_nan() || next >= rate {
                return Ok(rate.into());
            }
            rate = next;
            watch.spend(32 * self.restarts.end())?;
        }
        Ok(first_guess)
    }
}

impl Search for Renewal {
    fn next_turn(&mut self, solver: &Solver, _: &Reachability) -> Result<Turn> {
        let (chain, turn, mut work) = (&solver.chain, self.beginnings.len(), 0);
        memory::reserve(&mut self.beginnings, 1)?;
        if !self.attempt_has_died_out() {
            [&mut self.restarts, &mut self.wins, &mut self.lasts]
                .into_iter()
                .try_for_each(|series| series.reserve(turn))?;
            if turn > 0 {
                work += self.stepper.advance(chain, &mut self.attempt);
                let restarting = flushed(self.attempt.take(chain.start()));
                self.period = gcd(self.period, if restarting > 0.0 { turn } else { 0 });
                self.restarts.set(turn, restarting);
            }
            self.wins.set(turn, flushed(self.attempt.take(chain.goal())));
            self.lasts.set(turn, self.attempt.total());
        }
        let beginning = self.restarts.convolve(&self.beginnings, turn);
        self.beginnings.push(if turn == 0 { CERTAIN } else { flushed(beginning) });
        let finishing = self.wins.convolve(&self.beginnings, turn);
        self.finished += finishing;
        work += self.restarts.amounts.len() + self.wins.amounts.len();
        // Until half have finished, taking them away loses no digits.
        let mut unfinished = CERTAIN - self.finished;
        if unfinished <= self.finished {
            unfinished = self.lasts.convolve(&self.beginnings, turn);
            work += self.lasts.amounts.len();
        }
        Ok(Turn { finishing, finished: self.finished, unfinished, work })
    }

    fn tail(
        &mut self,
        solver: &Solver,
        _: &Reachability,
        lasts: f64,
        watch: &mut Watch,
    ) -> Result<Option<Tail>> {
        if lasts == 0.0 {
            return Ok(Some(Tail::empty(0.0)));
        }
        // The newest turn must be one after which attempts can begin.
        let (turns, period) = (self.beginnings.len(), self.period);
        let is_due = period > 0 && turns % (LOOK_EVERY * period) == 1;
        if !is_due || turns <= self.lasts.end() + 2 * period {
            return Ok(None);
        }
        let rate = match self.rate {
            Some(rate) => rate,
            None => self.find_rate(solver, watch)?,
        };
        self.rate = Some(rate);
        let span = self.beginnings.iter().rev().take(self.lasts.end() + 2 * period);
        let shrunk = |(age, then): (usize, &f64)| then * (-rate.to_f64() * age as f64).exp();
        let now = self.beginnings[turns - 1];
        let mut then_as_now = span.enumerate().step_by(period).map(shrunk);
        if !then_as_now.all(|then| agree(now, then)) {
            return Ok(None);
        }
        let last_period =
            (turns - period..turns).map(|turn| self.wins.convolve(&self.beginnings, turn));
        let phases = phases(memory::collect(last_period)?)?;
        Ok(Some(Tail { later: lasts, never: 0.0, rate: rate * (period as f64).into(), phases }))
    }
}

/// An amount for each turn of an attempt, without the zeros at both ends.
#[derive(Default)]
struct ByTurn {
    first_turn: usize,
    amounts: Vec<f64>,
}

impl ByTurn {
    fn end(&self) -> usize {
        self.first_turn + self.amounts.len()
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        (self.first_turn..).zip(self.amounts.iter().copied()).filter(|&(_, amount)| amount > 0.0)
    }

    fn reserve(&mut self, turn: usize) -> Result<()> {
        let more = turn + 1 - self.end();
        memory::reserve(&mut self.amounts, more)
    }

    /// Turns come in order.
    fn set(&mut self, turn: usize, amount: f64) {
        if amount > 0.0 {
            if self.amounts.is_empty() {
                self.first_turn = turn;
            }
            self.amounts.resize(turn - self.first_turn, 0.0);
            self.amounts.push(amount);
        }
    }

    /// `Σ self(s) beginnings(turn - s)`. No amount lies beyond `turn`.
    fn convolve(&self, beginnings: &[f64], turn: usize) -> f64 {
        // Sums that run side by side, which the compiler vectorises.
        const LANES: usize = 8;
        if self.amounts.is_empty() {
            return 0.0;
        }
        let (ours, our_rest) = self.amounts.as_chunks::<LANES>();
        let earlier = &beginnings[turn + 1 - self.end()..=turn - self.first_turn];
        let (their_rest, theirs) = earlier.as_rchunks::<LANES>();
        let mut sums = [0.0; LANES];
        for (ours, theirs) in ours.iter().zip(theirs.iter().rev()) {
            (0..LANES).for_each(|lane| sums[lane] += ours[lane] * theirs[LANES - 1 - lane]);
        }
        let rest = our_rest.iter().zip(their_rest.iter().rev()).map(|(ours, theirs)| ours * theirs);
        rest.chain(sums).sum::<f64>() / CERTAIN
    }
}
