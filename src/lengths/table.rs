//! The chances of each game length: listed for the first turns, and geometric from there on.

use crate::error::Result;
use crate::memory;
use crate::wide_float::WideFloat;

/// The chances that a game takes exactly, at most, and more than some number of turns.
#[derive(Clone, Copy, Debug)]
pub struct Chances {
    pub pmf: f64,
    pub cdf: f64,
    pub sf: f64,
}

impl Chances {
    pub const BEFORE_THE_START: Self = Self { pmf: 0.0, cdf: 0.0, sf: 1.0 };

    /// Of `cdf` and `sf`, the smaller has the more correct digits, so it decides both.
    pub fn new(pmf: f64, cdf: f64, sf: f64) -> Self {
        if cdf < sf { Self { pmf, cdf, sf: 1.0 - cdf } } else { Self { pmf, cdf: 1.0 - sf, sf } }
    }

    /// Keeps rounding from making `cdf` fall or `sf` rise.
    pub fn after(self, earlier: Self) -> Self {
        Self { pmf: self.pmf, cdf: self.cdf.max(earlier.cdf), sf: self.sf.min(earlier.sf) }
    }
}

/// Games that outlast the list. In each period, the same fraction of those left ends.
#[derive(Debug)]
pub struct Tail {
    /// The chance of ending in the tail.
    pub later: f64,
    /// The chance of never ending.
    pub never: f64,
    /// Minus the logarithm of the fraction that outlasts a period.
    pub rate: WideFloat,
    /// How the games that end in a period are shared among its turns, as a distribution.
    pub phases: Vec<Chances>,
}

impl Tail {
    /// For when no game that will end is left.
    pub fn empty(never: f64) -> Self {
        let phases = vec![Chances { pmf: 1.0, cdf: 1.0, sf: 0.0 }];
        Self { later: 0.0, never, rate: WideFloat::ONE, phases }
    }

    /// The fractions that outlast this many periods, and that end within them.
    pub fn split(&self, periods: f64) -> (f64, f64) {
        let exponent = -(self.rate * WideFloat::from(periods)).to_f64();
        (exponent.exp(), -exponent.exp_m1())
    }

    /// The chance of ending in this turn of the tail, counted from 0.
    pub fn finishing_in(&self, turn: usize) -> WideFloat {
        let (left, phase) = self.period_of(turn);
        WideFloat::from(left * phase.pmf) * one_minus_exp(self.rate)
    }

    /// The chance of ending in a later turn than that.
    pub fn unfinished_after(&self, turn: usize) -> f64 {
        let ((left, phase), (outlasts, ends)) = (self.period_of(turn), self.split(1.0));
        left * (outlasts + ends * phase.sf)
    }

    /// The chance of ending in this turn's period or later, and the turn's phase.
    fn period_of(&self, turn: usize) -> (f64, Chances) {
        let period = self.phases.len();
        (self.later * self.split((turn / period) as f64).0, self.phases[turn % period])
    }
}

/// `1 - exp(-rate)`
pub fn one_minus_exp(rate: WideFloat) -> WideFloat {
    if rate.to_f64() < 1e-20 { rate } else { WideFloat::from(-(-rate.to_f64()).exp_m1()) }
}

/// The longest period that divides both.
pub fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The phases of a tail, from the amounts that finish in each turn of a period.
pub fn phases(mut finishing: Vec<f64>) -> Result<Vec<Chances>> {
    if finishing.iter().all(|&amount| amount == 0.0) {
        // So few games end that no float can show in which turn.
        finishing.fill(1.0);
    }
    let total: f64 = finishing.iter().sum();
    let (mut before, mut after) = (0.0, 0.0);
    let mut phases = memory::collect(finishing.iter().map(|amount| {
        before += amount;
        Chances { pmf: amount / total, cdf: before / total, sf: 0.0 }
    }))?;
    for phase in phases.iter_mut().rev() {
        phase.sf = after;
        after += phase.pmf;
    }
    Ok(phases)
}

#[derive(Default)]
pub struct Table {
    /// Indexed by turns.
    pub listed: Vec<Chances>,
    /// `None` until the list has grown long enough.
    pub tail: Option<Tail>,
}

impl Table {
    pub fn last(&self) -> Chances {
        self.listed.last().copied().unwrap_or(Chances::BEFORE_THE_START)
    }

    /// For a whole number of turns from 0, if the table is known that far.
    #[inline]
    pub fn at(&self, turns: f64) -> Option<Chances> {
        if let Some(&chances) = self.listed.get(turns as usize) {
            return Some(chances);
        }
        let tail = self.tail.as_ref()?;
        let (listed, period) = (self.listed.len() as f64, tail.phases.len() as f64);
        // Remainders of floats are exact, even where `turns - listed` is rounded.
        let phase = (turns % period - listed % period).rem_euclid(period);
        let (left, ended) = tail.split(((turns - listed - phase) / period).round());
        let (outlasts, ends) = tail.split(1.0);
        let (phase, left) = (tail.phases[phase as usize], tail.later * left);
        let chances = Chances::new(
            left * ends * phase.pmf,
            self.last().cdf + tail.later * ended + left * ends * phase.cdf,
            tail.never + left * (outlasts + ends * phase.sf),
        );
        Some(chances.after(self.last()))
    }

    /// The fewest turns that are enough, as all after them are, if the table is known that far.
    pub fn first_with(&self, is_enough: impl Fn(Chances) -> bool) -> Option<f64> {
        if is_enough(self.last()) {
            return Some(self.listed.partition_point(|&listed| !is_enough(listed)) as f64);
        }
        self.tail.as_ref()?;
        // Positive floats are ordered like their bits, so 64 halvings search them all.
        let turns = |bits| f64::from_bits(bits).floor();
        let (mut low, mut high) = ((self.listed.len() as f64).to_bits(), f64::INFINITY.to_bits());
        while turns(low) < turns(high) {
            let middle = low.midpoint(high);
            if is_enough(self.at(turns(middle))?) { high = middle } else { low = middle + 1 }
        }
        Some(turns(high))
    }
}
