//! The chances of each game length: listed for the first turns, and geometric from there on.

use crate::wide::Wide;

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
#[derive(Clone, Debug)]
pub struct Tail {
    /// The chance of ending in the tail.
    pub later: f64,
    /// The chance of never ending.
    pub never: f64,
    /// Minus the logarithm of the fraction that outlasts a period.
    pub rate: Wide,
    /// How the games that end in a period are shared among its turns, as a distribution.
    pub phases: Vec<Chances>,
}

impl Tail {
    /// For when no game that will end is left.
    pub fn empty(never: f64) -> Self {
        let phases = vec![Chances { pmf: 1.0, cdf: 1.0, sf: 0.0 }];
        Self { later: 0.0, never, rate: Wide::ONE, phases }
    }

    /// The fractions that outlast this many periods, and that end within them.
    pub fn split(&self, periods: f64) -> (f64, f64) {
        let exponent = -(self.rate * Wide::from(periods)).to_f64();
        (exponent.exp(), -exponent.exp_m1())
    }
}

#[derive(Default)]
pub struct Law {
    /// Indexed by turns.
    pub listed: Vec<Chances>,
    /// `None` until the list has grown long enough.
    pub tail: Option<Tail>,
}

impl Law {
    pub fn last(&self) -> Chances {
        self.listed.last().copied().unwrap_or(Chances::BEFORE_THE_START)
    }

    /// For a whole number of turns from 0, if the law is known that far.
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

    /// The fewest turns whose `cdf` reaches `chance`, if the law is known that far.
    pub fn quantile(&self, chance: f64) -> Option<f64> {
        if self.last().cdf >= chance {
            return Some(self.listed.partition_point(|listed| listed.cdf < chance) as f64);
        }
        self.tail.as_ref()?;
        // Positive floats are ordered like their bits, so 64 halvings search them all.
        let turns = |bits| f64::from_bits(bits).floor();
        let (mut low, mut high) = ((self.listed.len() as f64).to_bits(), f64::INFINITY.to_bits());
        while turns(low) < turns(high) {
            let middle = low.midpoint(high);
            if self.at(turns(middle))?.cdf >= chance { high = middle } else { low = middle + 1 }
        }
        Some(turns(high))
    }
}
