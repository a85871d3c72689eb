//! The totals of throws, one after another, for code that is not written in vectors.

use super::Generator;
use super::lanes::{LANES, VECTORS};
use super::lockstep::{Lockstep, any};
use super::steps::Steps;
use crate::die::Die;
use crate::error::Result;
use crate::vector::{Kernel, Level, Vector};
use crate::watch::Watch;

const TOTALS_PER_DRAW: usize = 8 * LANES;
type Totals = [u32; TOTALS_PER_DRAW];

pub struct Throws {
    steps: Steps,
    explodes: bool,
    level: Level,
}

impl Throws {
    /// The totals are the same at every level.
    pub fn new(die: &Die, level: Level) -> Self {
        Self { steps: Steps::new(die), explodes: die.explodes(), level }
    }

    pub fn stream(&self, generator: Generator) -> Stream<'_> {
        let source = self.level.run((self, generator));
        Stream { source, totals: [0; _], taken: TOTALS_PER_DRAW }
    }
}

/// A [`Lockstep`] of any back end.
pub trait Source {
    /// Gives the work that it took.
    fn fill(&mut self, totals: &mut Totals) -> usize;
}

impl<'a> Kernel for (&'a Throws, Generator) {
    type Output = Box<dyn Source + 'a>;

    fn run<V: Vector>(self) -> Self::Output {
        Box::new(Lockstep::<V>::new(&self.0.steps, self.0.explodes, self.1))
    }
}

impl<V: Vector> Source for Lockstep<'_, V> {
    fn fill(&mut self, totals: &mut Totals) -> usize {
        V::enable(
            #[inline(always)]
            || {
                for totals in totals.as_chunks_mut::<LANES>().0 {
                    let mut throwing = [V::splat(u8::MAX); VECTORS];
                    totals.fill(0);
                    while any(&throwing) {
                        let [sums, _] = self.two_steps(&mut throwing);
                        for (total, &sum) in totals.iter_mut().zip(bytemuck::bytes_of(&sums)) {
                            *total += u32::from(sum);
                        }
                    }
                }
            },
        );
        self.work()
    }
}

pub struct Stream<'a> {
    source: Box<dyn Source + 'a>,
    totals: Totals,
    taken: usize,
}

impl Stream<'_> {
    /// The next totals: at least one, and at `most` so many.
    pub fn take(&mut self, most: usize, watch: &mut Watch) -> Result<&[u32]> {
        if self.taken == TOTALS_PER_DRAW {
            watch.spend(TOTALS_PER_DRAW + self.source.fill(&mut self.totals))?;
            self.taken = 0;
        }
        let totals = &self.totals[self.taken..][..most.min(TOTALS_PER_DRAW - self.taken)];
        self.taken += totals.len();
        Ok(totals)
    }

    pub fn fill<T: From<u32>>(&mut self, mut totals: &mut [T], watch: &mut Watch) -> Result<()> {
        while !totals.is_empty() {
            let drawn = self.take(totals.len(), watch)?;
            let (filled, rest) = totals.split_at_mut(drawn.len());
            filled.iter_mut().zip(drawn).for_each(|(total, &drawn)| *total = drawn.into());
            totals = rest;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::Rng;

    use super::*;
    use crate::die::tests::any_die;
    use crate::random::lanes::Seeds;
    use crate::random::steps::{GOES_ON, IDLE};
    use crate::random::{Key, generator};
    use crate::vector::NARROWEST;

    /// One lane and one byte at a time, with rand's own generator.
    fn one_by_one(die: &Die, source: Generator, count: usize) -> Vec<u32> {
        let (steps, Seeds { bytes, mut deciders }) = (Steps::new(die), Seeds::new(source));
        let (mut generators, mut totals) = (bytes.map(generator), vec![]);
        while totals.len() < count {
            let mut lanes = [(0, true); LANES];
            while lanes.iter().any(|&(_, goes_on)| goes_on) {
                for _ in 0..2 {
                    let bytes = generators.iter_mut().flat_map(|it| it.next_u64().to_le_bytes());
                    for (lane, ((total, goes_on), byte)) in lanes.iter_mut().zip(bytes).enumerate()
                    {
                        let step = steps.step(byte, &mut deciders[lane / NARROWEST]);
                        if *goes_on && step != IDLE {
                            *total += u32::from(step & !GOES_ON);
                            *goes_on = die.explodes() && step & GOES_ON != 0;
                        }
                    }
                }
            }
            totals.extend(lanes.map(|(total, _)| total));
        }
        totals[..count].into()
    }

    proptest! {
        #[test]
        fn every_level_gives_the_totals_of_the_steps_in_pieces_of_any_size(
            die in prop_oneof![any_die(9), any_die(100)],
            piece in 1..700usize,
        ) {
            let source = Key([1; 4]).stream(piece);
            let expected = one_by_one(&die, source.clone(), 3000);
            for level in Level::available() {
                let (throws, mut totals) = (Throws::new(&die, level), vec![0u32; 3000]);
                let mut stream = throws.stream(source.clone());
                for piece in totals.chunks_mut(piece) {
                    stream.fill(piece, &mut Watch::nobody())?;
                }
                prop_assert_eq!(&totals, &expected);
            }
        }
    }
}
