//! Rolls as the steps of lanes. A gain is its points.

use crate::pig::Rules;
use crate::pig::limits::MAX_GAIN;
use crate::pig::rules::Roll;
use crate::random::steps::{IDLE, Steps};
use crate::vector::Vector;

pub const BUST: u8 = MAX_GAIN as u8 + 1;
pub const WIPE: u8 = BUST + 1;

pub fn steps(rules: &Rules) -> Steps {
    Steps::with_chances(rules.rolls().map(|(roll, chance)| match roll {
        Roll::Gain(points) => (points as u8, chance),
        Roll::Bust => (BUST, chance),
        Roll::Wipe => (WIPE, chance),
    }))
}

/// A step in each lane.
pub struct Rolls<V> {
    /// It is 0 for an idle step, and means nothing after a setback.
    pub gain: V,
    /// Masks of the lanes with a bust or a wipe-out, and of those with a wipe-out.
    pub is_setback: V,
    pub is_wipe: V,
}

impl<V: Vector> Rolls<V> {
    #[inline(always)]
    pub fn new(steps: V) -> Self {
        Self {
            gain: steps.and(V::splat(!IDLE)),
            is_setback: steps.exceeds_i8(V::splat(BUST - 1)),
            is_wipe: steps.equals(V::splat(WIPE)),
        }
    }
}
