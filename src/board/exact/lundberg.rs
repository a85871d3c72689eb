//! Quantiles from the moments alone, for games of very many attempts (see [`super::renewal`]).
//!
//! Let an attempt take at most `K` turns on average, whichever way it goes and from wherever it is
//! watched. Then `exp(γ s)`, for its remaining turns `s`, has a mean from 1 to `1 / (1 - γ K)`, and
//! Lundberg's inequality for a geometric sum holds from both sides:
//!
//! ```text
//! (1 - γ K) exp(-γ t)  ≤  sf(t)  ≤  exp(-γ t) / (1 - γ K)
//! ```
//!
//! Summed over `t`, this puts the mean `M` within `K` of `1 / γ`. So with `L = -ln(1 - q)`, the
//! quantile `q` lies within `(1 + L) K` of `L M`, up to terms in `K² / M`.

use crate::wide_float::WideFloat;

/// The relative error that docs/exact.md allows, less room for those terms and for rounding in `M`.
const ACCURACY: f64 = 0.95e-9;

#[derive(Clone, Copy)]
pub struct Lundberg {
    mean: WideFloat,
    /// `K / M`
    attempt: f64,
    /// The wait before an exponential time that has the game's mean and variance, over `M`.
    delay: f64,
}

impl Lundberg {
    /// `None` if the bounds are too far apart for any quantile.
    pub fn new(mean: WideFloat, longest_attempt: f64) -> Option<Self> {
        // Two more, since turns are whole and a game can restart in the middle of one.
        let attempt = (WideFloat::from(longest_attempt + 2.0) / mean).to_f64();
        (attempt < ACCURACY).then_some(Self { mean, attempt, delay: 0.0 })
    }

    /// Whether the variance can improve an estimate by more than rounding.
    pub fn wants_variance(&self) -> bool {
        self.attempt > f64::EPSILON
    }

    pub fn with_variance(self, variance: WideFloat) -> Self {
        let delay = 1.0 - (variance.sqrt() / self.mean).to_f64();
        Self { delay: delay.clamp(-self.attempt, self.attempt), ..self }
    }

    /// The quantile whose `L` is `means`, if the bounds prove it.
    pub fn quantile(&self, means: f64) -> Option<f64> {
        let correction = self.delay * (1.0 - means);
        let error = (1.0 + means) * self.attempt + correction.abs();
        let turns = self.mean * WideFloat::from(means + correction);
        (error <= ACCURACY * means).then(|| turns.to_f64().ceil())
    }
}
