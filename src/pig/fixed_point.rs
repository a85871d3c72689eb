//! Solves `x = f(x)` by Anderson's acceleration.
//!
//! Plain repetition gains a digit for every few wipe-outs that a game can have, which may take
//! thousands of passes. Instead, the next `x` is the mix of recent results whose residuals
//! `f(x) - x` come closest to cancelling.

use super::limits::MAX_ROUNDS;
use crate::error::{Error, Result};

/// A residual this small beside the greatest value is only rounding.
const SETTLED: f64 = 1e-14;
/// How many rounds are mixed.
const MEMORY: usize = 20;
/// A round of which no more than this share is new would only add noise.
const NEW: f64 = 1e-6;

#[derive(Clone)]
struct Round {
    result: Vec<f64>,
    residual: Vec<f64>,
}

impl Round {
    fn subtract(&mut self, other: &Self, times: f64) {
        for (mine, others) in
            [(&mut self.result, &other.result), (&mut self.residual, &other.residual)]
        {
            mine.iter_mut().zip(others).for_each(|(mine, other)| *mine -= times * other);
        }
    }

    fn dot(&self, other: &Self) -> f64 {
        self.residual.iter().zip(&other.residual).map(|(mine, other)| mine * other).sum()
    }

    /// Takes away all of its residual that these orthogonal ones can.
    fn reduced(mut self, basis: &[Self]) -> Self {
        for other in basis {
            self.subtract(other, self.dot(other) / other.dot(other));
        }
        self
    }
}

/// Calls `f` until its last call has given back what it got.
pub fn settle(mut x: Vec<f64>, mut f: impl FnMut(&[f64]) -> Result<Vec<f64>>) -> Result<()> {
    let greatest = |values: &[f64]| values.iter().fold(0.0, |most, value| value.abs().max(most));
    let mut rounds: Vec<Round> = vec![];
    for _ in 0..MAX_ROUNDS {
        let result = f(&x)?;
        let residual = Vec::from_iter(result.iter().zip(&x).map(|(new, old)| new - old));
        if greatest(&residual) <= SETTLED * greatest(&result) {
            return Ok(());
        }
        let (latest, mut basis) = (Round { result, residual }, vec![]);
        for earlier in rounds.iter().rev().take(MEMORY) {
            let mut change = earlier.clone();
            change.subtract(&latest, 1.0);
            let (size, change) = (change.dot(&change), change.reduced(&basis));
            if change.dot(&change) > NEW * NEW * size {
                basis.push(change);
            }
        }
        x = latest.clone().reduced(&basis).result;
        rounds.push(latest);
    }
    Err(Error::PigNotConverged { rounds: MAX_ROUNDS })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_cycle_takes_few_rounds() {
        let (mut last, mut rounds) = (vec![], 0);
        let f = |x: &[f64]| {
            (last, rounds) = (vec![1.0 + 0.999 * x[1], x[0]], rounds + 1);
            Ok(last.clone())
        };
        settle(vec![0.0; 2], f).unwrap();
        assert!(rounds < 8 && (last[0] - 1000.0).abs() < 1e-8, "{rounds}, {last:?}");
    }

    #[test]
    fn no_fixed_point_is_an_error() {
        let outcome = settle(vec![0.0], |x| Ok(vec![if x[0] < 0.5 { 1.0 } else { 0.0 }]));
        assert_eq!(outcome, Err(Error::PigNotConverged { rounds: MAX_ROUNDS }));
    }
}
