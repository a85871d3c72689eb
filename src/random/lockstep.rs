//! Whole throws in 64 lanes at once. A lane whose throw is over lets the steps pass until all are.
//!
//! Steps come in twos. With one at a time, whether any lane needs another would be a coin toss,
//! which the CPU mispredicts.

use super::Generator;
use super::lanes::{LANES, LaneDice, STEPS_PER_DRAW, Seeds, VECTORS};
use super::steps::{GOES_ON, IDLE, Steps};
use crate::vector::Vector;

/// A byte for each lane, in as many of these vectors as that takes.
pub type Lanes<V> = [V; VECTORS];

/// Whether a mask holds in any lane.
#[inline(always)]
pub fn any<V: Vector>(masks: &Lanes<V>) -> bool {
    let mut all = masks[0];
    for &mask in &masks[1..LANES / V::BYTES] {
        all = all.or(mask);
    }
    all.bits() != 0
}

pub struct Lockstep<'a, V: Vector> {
    dice: LaneDice<'a, V>,
    drawn: [[[V; 2]; STEPS_PER_DRAW / 2]; VECTORS],
    taken: usize,
    /// As signed bytes, the steps above this one end a throw.
    thrown_above: V,
    work: usize,
}

impl<'a, V: Vector> Lockstep<'a, V> {
    pub fn new(steps: &'a Steps, explodes: bool, generator: Generator) -> Self {
        let mut lockstep = Self {
            dice: LaneDice::new(steps, Seeds::new(generator)),
            drawn: [[[V::zeroed(); 2]; _]; _],
            taken: STEPS_PER_DRAW / 2,
            thrown_above: V::splat(if explodes { -1 } else { IDLE.cast_signed() }),
            work: 0,
        };
        // The lanes' dice give their steps a draw late.
        lockstep.draw();
        lockstep
    }

    /// Takes two steps in the lanes that are `throwing`, and leaves those whose throw goes on.
    /// Gives the sums of the faces, and masks of the lanes whose turn is over.
    #[inline(always)]
    pub fn two_steps(&mut self, throwing: &mut Lanes<V>) -> [Lanes<V>; 2] {
        if self.taken >= STEPS_PER_DRAW / 2 {
            self.draw();
            self.taken = 0;
        }
        let [mut sums, mut ends_turn] = [[V::zeroed(); VECTORS]; 2];
        for at in 0..LANES / V::BYTES {
            for steps in self.drawn[at][self.taken] {
                let steps = steps.and(throwing[at]);
                sums[at] = sums[at].saturating_add(steps.and(V::splat(!GOES_ON)));
                ends_turn[at] = ends_turn[at].or(steps.exceeds_i8(V::zeroed()));
                throwing[at] = throwing[at].and_not(steps.exceeds_i8(self.thrown_above));
            }
        }
        self.taken += 1;
        [sums, ends_turn]
    }

    /// The steps drawn since this was last asked.
    #[inline(always)]
    pub fn work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    #[inline(never)]
    fn draw(&mut self) {
        self.work += STEPS_PER_DRAW * LANES;
        V::enable(
            #[inline(always)]
            || {
                for (vector, drawn) in self.drawn.iter_mut().enumerate().take(LANES / V::BYTES) {
                    let (drawn, mut at) = (drawn.as_flattened_mut(), 0);
                    self.dice.throw(
                        vector,
                        0..STEPS_PER_DRAW,
                        #[inline(always)]
                        |steps| (drawn[at % STEPS_PER_DRAW], at) = (steps, at + 1),
                    );
                    self.dice.settle(vector);
                }
            },
        );
    }
}
