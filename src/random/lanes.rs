//! The steps of 64 lanes at once.

use std::array::from_fn;
use std::ops::Range;

use rand::RngExt;

use super::steps::{Remainder, Steps, UNDECIDED};
use super::{Generator, generator};
use crate::bits::set_bits;
use crate::vector::maps::{Alias, Map, Table};
use crate::vector::{NARROWEST, Vector, WIDEST};

pub const LANES: usize = WIDEST;
/// The most vectors that the lanes can fill.
pub const VECTORS: usize = LANES / NARROWEST;
pub const STEPS_PER_DRAW: usize = 64;

/// No generator serves lanes in two vectors. So a vector whose games are over can be left out, and
/// the others get the same steps.
pub struct Seeds {
    /// Each gives eight lanes a byte.
    pub bytes: [[u64; 4]; LANES / 8],
    /// Each decides the undecided steps of [`NARROWEST`] lanes.
    pub deciders: [Generator; VECTORS],
}

impl Seeds {
    pub fn new(mut source: Generator) -> Self {
        let bytes = from_fn(|_| source.random());
        Self { bytes, deciders: from_fn(|_| generator(source.random())) }
    }
}

pub struct LaneDice<'a, V: Vector> {
    streams: [Stream<V>; VECTORS],
    reader: Reader<V>,
    deciders: [Generator; VECTORS],
    remainder: Option<&'a Remainder>,
}

/// The quickest form of [`Steps::by_byte`].
enum Reader<V: Vector> {
    OneRow(Alias<V, 1>),
    TwoRows(Alias<V, 2>),
    Whole(Table<V, 16>),
}

/// The steps for one vector. They are read a draw ahead, so that the undecided ones can be settled
/// between draws, and so that reading fills the time in which a move waits for the one before.
#[derive(Clone, Copy)]
struct Stream<V> {
    generators: [V; 4],
    ahead: [V; STEPS_PER_DRAW],
}

impl<'a, V: Vector> LaneDice<'a, V> {
    pub fn new(steps: &'a Steps, seeds: Seeds) -> Self {
        let stream = Stream { generators: [V::zeroed(); _], ahead: [V::zeroed(); _] };
        let mut streams = [stream; VECTORS];
        for (stream, seeds) in streams.iter_mut().zip(seeds.bytes.chunks(V::BYTES / 8)) {
            for (word, vector) in stream.generators.iter_mut().enumerate() {
                vector.lanes_mut().iter_mut().zip(seeds).for_each(|(to, seed)| *to = seed[word]);
            }
        }
        let reader = match steps.columns.rows() {
            1 if !V::HAS_QUICK_TABLES => Reader::OneRow(Alias::new(&steps.columns)),
            2 if !V::HAS_QUICK_TABLES => Reader::TwoRows(Alias::new(&steps.columns)),
            _ => Reader::Whole(Table::new(&steps.by_byte)),
        };
        Self { streams, reader, deciders: seeds.deciders, remainder: steps.remainder.as_ref() }
    }

    /// Hands some steps of a vector's draw to `take`, and reads those of its next draw.
    #[inline(always)]
    pub fn throw(&mut self, vector: usize, steps: Range<usize>, take: impl FnMut(V)) {
        let stream = &mut self.streams[vector];
        match &self.reader {
            // A copy stays in registers, where the original is loaded again after each store.
            &Reader::OneRow(map) if !V::HAS_QUICK_TABLES => stream.throw(&map, steps, take),
            &Reader::TwoRows(map) if !V::HAS_QUICK_TABLES => stream.throw(&map, steps, take),
            Reader::Whole(map) => stream.throw(map, steps, take),
            _ => unreachable!("`new` takes a whole table where that is quick"),
        }
    }

    /// Makes a vector's next draw ready.
    #[inline(always)]
    pub fn settle(&mut self, vector: usize) {
        if let Some(remainder) = self.remainder {
            let deciders = &mut self.deciders[vector * V::BYTES / NARROWEST..];
            let steps = &mut self.streams[vector].ahead;
            V::enable(
                #[inline(always)]
                || decide(remainder, deciders, steps),
            );
        }
    }
}

impl<V: Vector> Stream<V> {
    #[inline(always)]
    fn throw(&mut self, map: &impl Map<V>, steps: Range<usize>, mut take: impl FnMut(V)) {
        let mut generators = self.generators;
        for steps in &mut self.ahead[steps] {
            take(*steps);
            *steps = map.apply(next_bytes(&mut generators));
        }
        self.generators = generators;
    }
}

/// Lists the steps first, so that no branch depends on whether one is undecided.
#[inline(always)]
fn decide<V: Vector>(
    remainder: &Remainder,
    deciders: &mut [Generator],
    steps: &mut [V; STEPS_PER_DRAW],
) {
    let (mut list, mut listed) = ([(0, 0); STEPS_PER_DRAW], 0);
    for (at, steps) in steps.iter().enumerate() {
        let lanes = steps.equals(V::splat(UNDECIDED)).bits();
        list[listed % STEPS_PER_DRAW] = (at, lanes);
        listed += usize::from(lanes != 0);
    }
    for &(at, lanes) in &list[..listed] {
        for lane in set_bits(lanes) {
            steps[at].lanes_mut()[lane] = remainder.decide(&mut deciders[lane / NARROWEST]);
        }
    }
}

/// One output of xoshiro256++ in each 64-bit lane.
#[inline(always)]
fn next_bytes<V: Vector>(state: &mut [V; 4]) -> V {
    let [a, b, c, d] = *state;
    let (c_a, d_b) = (c.xor(a), d.xor(b));
    let rotated = d_b.shift_left_u64::<45>().or(d_b.shift_right_u64::<19>());
    *state = [a.xor(d_b), b.xor(c_a), c_a.xor(b.shift_left_u64::<17>()), rotated];
    let sum = a.wrapping_add_u64(d);
    sum.shift_left_u64::<23>().or(sum.shift_right_u64::<41>()).wrapping_add_u64(a)
}
