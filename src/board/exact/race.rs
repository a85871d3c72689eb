//! A race of several pieces that do not interact. They throw in the order of their *seats*.
//!
//! With `pmf` and `sf` those of each seat's own game, seat `i` wins in round `t` with the chance
//!
//! ```text
//! pmf_i(t) × Π sf_j(t) over the seats before it × Π sf_j(t - 1) over the seats after it
//! ```
//!
//! and the mean number of rounds is the sum over `t` of `Π sf_j(t)`. Rounds are added up one by one
//! until every piece is in its tail. From there the sums are geometric series.

use std::cmp::Ordering;

use super::passage::Passage;
use super::solver::Solver;
use crate::board::limits::MAX_RACE_TERMS;
use crate::board::{Board, Square};
use crate::error::{Error, Result};
use crate::lengths::table::{Chances, Tail, gcd, one_minus_exp};
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// So small a part of a sum changes nothing.
const ROUNDING: f64 = 1e-17;

pub struct Race {
    solver: Solver,
    /// One for each square that a piece stands on.
    passages: Vec<Passage>,
    /// For each seat, the index of its passage.
    seats: Vec<usize>,
}

impl Race {
    pub fn new(board: &Board, squares: &[Square], watch: &mut Watch) -> Result<Self> {
        let solver = Solver::new(board)?;
        let (mut passages, mut seats) = (Vec::<Passage>::new(), vec![]);
        for origin in squares.iter().map(|&square| solver.chain.node_of(square)) {
            let shared = passages.iter().position(|other| other.reachability.origin == origin);
            seats.push(shared.unwrap_or(passages.len()));
            if shared.is_none() {
                passages.push(Passage::new(&solver, origin, watch)?);
            }
        }
        Ok(Self { solver, passages, seats })
    }

    pub fn win_probabilities(mut self, watch: &mut Watch) -> Result<Vec<f64>> {
        let players = self.seats.len();
        if players == 1 {
            return Ok(vec![self.passages[0].finish_probability(&self.solver, watch)?]);
        }
        let (mut wins, mut later_seats) = (vec![0.0; players], vec![1.0; players]);
        let mut round = 0;
        while let Some(now) = self.listed_round(round, watch)? {
            let mut undecided = 1.0;
            for seat in 0..players {
                wins[seat] += undecided * now[seat].pmf * later_seats[seat];
                undecided *= now[seat].sf;
            }
            if wins.iter().all(|&win| undecided <= ROUNDING * win) {
                return Ok(wins);
            }
            for seat in (1..players).rev() {
                later_seats[seat - 1] = later_seats[seat] * now[seat].sf;
            }
            round += 1;
        }
        for (seat, win) in wins.iter_mut().enumerate() {
            let factor = |rival: usize, tail: &Tail, turn: usize| match rival.cmp(&seat) {
                Ordering::Less => (tail.never, tail.unfinished_after(turn).into()),
                Ordering::Equal => (0.0, tail.finishing_in(turn)),
                Ordering::Greater => {
                    (tail.never, tail.finishing_in(turn) + tail.unfinished_after(turn).into())
                }
            };
            *win += self.sum_over_the_tails(round, factor, watch)?.to_f64();
        }
        Ok(wins)
    }

    /// The mean number of rounds until the first piece is home.
    pub fn expected_rounds(mut self, watch: &mut Watch) -> Result<f64> {
        if self.passages.iter().all(|passage| !passage.reachability.always_finishes()) {
            return Ok(f64::INFINITY);
        }
        let (mut rounds, mut round) = (0.0, 0);
        while let Some(now) = self.listed_round(round, watch)? {
            let undecided: f64 = now.iter().map(|chances| chances.sf).product();
            if undecided == 0.0 {
                return Ok(rounds);
            }
            (rounds, round) = (rounds + undecided, round + 1);
        }
        let factor = |_, tail: &Tail, turn| (tail.never, tail.unfinished_after(turn).into());
        Ok(rounds + self.sum_over_the_tails(round, factor, watch)?.to_f64())
    }

    /// Each seat's chances for this round, unless it lies in the tails of all.
    fn listed_round(&mut self, round: usize, watch: &mut Watch) -> Result<Option<Vec<Chances>>> {
        let (each, turn) = (self.passages.iter_mut(), round as f64);
        let chances = each.map(|it| it.until(&self.solver, turn, watch, |table| table.at(turn)));
        let chances = chances.collect::<Result<Vec<_>>>()?;
        watch.spend(64 * self.seats.len())?;
        let is_listed = self.passages.iter().any(|passage| round < passage.table.listed.len());
        Ok(is_listed.then(|| self.seats.iter().map(|&passage| chances[passage]).collect()))
    }

    /// The sum, over all rounds from `first`, of a product with a factor for each seat. For a turn
    /// of a seat's tail, `factor` gives a part that stays and a part that shrinks with the tail.
    fn sum_over_the_tails(
        &self,
        first: usize,
        factor: impl Fn(usize, &Tail, usize) -> (f64, WideFloat),
        watch: &mut Watch,
    ) -> Result<WideFloat> {
        let too_hard = Error::RaceTooHard { limit: MAX_RACE_TERMS };
        let tails = Vec::from_iter(self.seats.iter().map(|&passage| {
            let table = &self.passages[passage].table;
            (table.tail.as_ref().expect("a list ends only at its tail"), table.listed.len())
        }));
        let common_period = tails.iter().try_fold(1, |common, (tail, _)| {
            let period = tail.phases.len();
            (common / gcd(common, period)).checked_mul(period).filter(|&it| it <= MAX_RACE_TERMS)
        });
        let common_period = common_period.ok_or(too_hard.clone())?;
        let mut sum = WideFloat::ZERO;
        for round in first..first + common_period {
            let mut product = Exponentials::one();
            for (seat, &(tail, listed)) in tails.iter().enumerate() {
                let (stays, shrinks) = factor(seat, tail, round - listed);
                let rate = tail.rate * WideFloat::from((common_period / tail.phases.len()) as f64);
                product.multiply(stays.into(), Term { size: shrinks, rate });
                if product.0.len() > MAX_RACE_TERMS {
                    return Err(too_hard);
                }
                watch.spend(64 * product.0.len())?;
            }
            sum += product.0.into_iter().map(Term::sum).sum();
        }
        Ok(sum)
    }
}

/// The sequence `size × exp(-rate × n)`.
#[derive(Clone, Copy)]
struct Term {
    size: WideFloat,
    rate: WideFloat,
}

impl Term {
    /// Over all `n` from 0.
    fn sum(self) -> WideFloat {
        self.size / one_minus_exp(self.rate)
    }
}

/// A sum of terms, in order of their rates.
struct Exponentials(Vec<Term>);

impl Exponentials {
    /// Two terms whose rates are this close count as one with their mean rate. The relative error of
    /// that is the square of the difference.
    const SAME_RATE: f64 = 1.0 + 1e-8;

    fn one() -> Self {
        Self(vec![Term { size: WideFloat::ONE, rate: WideFloat::ZERO }])
    }

    /// By `constant + term`.
    fn multiply(&mut self, constant: WideFloat, term: Term) {
        let products = |it: &Term| {
            let shrinking = Term { size: it.size * term.size, rate: it.rate + term.rate };
            [Term { size: it.size * constant, ..*it }, shrinking]
        };
        self.0 = self.0.iter().flat_map(products).filter(|it| it.size != WideFloat::ZERO).collect();
        self.0.sort_unstable_by(|a, b| a.rate.partial_cmp(&b.rate).expect("rates are numbers"));
        self.0.dedup_by(|next, kept| {
            let is_same = next.rate <= kept.rate * Self::SAME_RATE.into();
            if is_same {
                let size = kept.size + next.size;
                *kept = Term { size, rate: (kept.size * kept.rate + next.size * next.rate) / size };
            }
            is_same
        });
    }
}
