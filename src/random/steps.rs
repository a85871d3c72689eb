//! Any die as a function of one random byte.
//!
//! A byte gives a *step*: the sum of the faces that it stands for, with [`GOES_ON`] set unless they
//! end the turn. That is one die, or two where the first explodes.
//!
//! An outcome with the chance `p` gets `floor(n p)` of `n` bytes, and the other `256 - n` bytes are
//! [`IDLE`]. A fair die or small whole weights come out even. Otherwise a few of the `n` bytes are
//! left [`UNDECIDED`], and pick an outcome in proportion to `fract(n p)`, which makes up each chance.

use std::array::from_fn;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::Generator;
use crate::die::{Die, Then};
use crate::vector::maps::Columns;

pub const GOES_ON: u8 = 0x80;
/// The step of no dice, which changes nothing.
pub const IDLE: u8 = GOES_ON;
/// Not a step, since no face is 0.
pub const UNDECIDED: u8 = 0;

/// Two dice of more faces would have too many outcomes for one row of columns.
const MOST_FACES_FOR_TWO_DICE: u32 = 8;
/// What it costs to decide one step, in steps played.
const COST_OF_DECIDING: usize = 64;

pub struct Steps {
    pub columns: Columns,
    /// `columns`, written out.
    pub by_byte: [u8; 256],
    pub remainder: Option<Remainder>,
}

impl Steps {
    pub fn new(die: &Die) -> Self {
        Self::with_chances(chances(die))
    }

    /// Any steps but [`IDLE`] and [`UNDECIDED`], with chances that add up to 1.
    pub fn with_chances(chances: impl IntoIterator<Item = (u8, f64)>) -> Self {
        let (steps, chances): (Vec<_>, Vec<_>) = chances.into_iter().unzip();
        let used = bytes_to_use(&chances);
        let shares = chances.iter().map(|&chance| share(chance, used));
        let undecided = undecided(&chances, used);
        let mut counts = Vec::from_iter(steps.iter().copied().zip(shares.clone().map(|it| it.0)));
        counts.extend([(IDLE, 256 - used), (UNDECIDED, undecided)]);
        counts.retain(|&(_, count)| count > 0);
        let columns = Columns::new(counts);
        let remainder = (undecided > 0).then(|| {
            let index = WeightedIndex::new(shares.map(|it| it.1));
            Remainder { steps, index: index.expect("the fractions add up to the undecided bytes") }
        });
        Self { by_byte: from_fn(|byte| columns.entry(byte as u8)), columns, remainder }
    }

    /// The step for `byte`. Only an undecided one draws on `generator`.
    #[cfg(test)]
    pub fn step(&self, byte: u8, generator: &mut Generator) -> u8 {
        match (self.by_byte[usize::from(byte)], &self.remainder) {
            (UNDECIDED, Some(remainder)) => remainder.decide(generator),
            (step, _) => step,
        }
    }
}

/// What the undecided bytes stand for.
pub struct Remainder {
    steps: Vec<u8>,
    index: WeightedIndex<f64>,
}

impl Remainder {
    #[inline]
    pub fn decide(&self, generator: &mut Generator) -> u8 {
        self.steps[generator.sample(&self.index)]
    }
}

fn chances(die: &Die) -> Vec<(u8, f64)> {
    let total = die.total_weight();
    let one_die = die.outcomes().map(|outcome| {
        let flag = if outcome.then == Then::EndTurn { 0 } else { GOES_ON };
        (outcome.face as u8 | flag, outcome.weight / total)
    });
    let mut chances = Vec::from_iter(one_die.clone());
    if die.explodes() && die.faces() <= MOST_FACES_FOR_TWO_DICE {
        let (_, explodes) = chances.pop().expect("a die has a top face");
        chances.extend(one_die.map(|(step, chance)| (step + die.faces() as u8, explodes * chance)));
    }
    chances
}

/// The whole bytes and the fraction that a chance is worth. A chance such as 1/6 has been rounded,
/// so a product that is whole but for its last bits counts as whole.
fn share(chance: f64, bytes: usize) -> (usize, f64) {
    let share = chance * bytes as f64;
    let whole = (share * (1.0 + 8.0 * f64::EPSILON)) as usize;
    (whole, (share - whole as f64).max(0.0))
}

fn undecided(chances: &[f64], bytes: usize) -> usize {
    bytes - chances.iter().map(|&chance| share(chance, bytes).0).sum::<usize>()
}

/// The `n` that gives the most steps for the least work.
fn bytes_to_use(chances: &[f64]) -> usize {
    let (mut best, mut least_work) = (0, 1);
    for bytes in (1..=256).rev() {
        if 256 * best >= least_work * bytes {
            break;
        }
        let work = 256 + COST_OF_DECIDING * undecided(chances, bytes);
        if work * best < least_work * bytes {
            (best, least_work) = (bytes, work);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::die::tests::{any_die, fair_die};

    fn counts(steps: &Steps) -> BTreeMap<u8, u32> {
        let mut counts = BTreeMap::new();
        steps.by_byte.iter().for_each(|&step| *counts.entry(step).or_default() += 1);
        counts
    }

    #[test]
    fn the_homework_die_is_exactly_fair() {
        let one_die = (1..=5).map(|total| (total, 42));
        let after_a_six = (7..=11).map(|total| (total, 7));
        let expected = one_die.chain(after_a_six).chain([(12 | GOES_ON, 7), (IDLE, 4)]).collect();
        assert_eq!(counts(&Steps::new(&Die::HOMEWORK)), expected);
    }

    #[test]
    fn every_fair_die_is_shared_out_evenly() {
        for faces in 1..=100 {
            let mut counts = counts(&Steps::new(&fair_die(faces, false)));
            counts.remove(&IDLE);
            assert_eq!(counts, (1..=faces).map(|face| (face as u8, 256 / faces)).collect());
        }
    }

    #[test]
    fn a_face_too_rare_for_a_byte_keeps_its_chance() {
        let steps = Steps::new(&Die::weighted(&[1e12, 1.0], Then::EndTurn).unwrap());
        assert_eq!(counts(&steps), [(UNDECIDED, 1), (1, 255)].into());
        let index = steps.remainder.unwrap().index;
        let chance = index.weight(1).unwrap() / index.total_weight() / 256.0;
        assert!((chance / 1e-12 - 1.0).abs() < 1e-5, "{chance}");
    }

    proptest! {
        #[test]
        fn each_step_has_the_chance_of_its_faces(die in prop_oneof![any_die(9), any_die(100)]) {
            let steps = Steps::new(&die);
            let mut bytes = [0.0; 256];
            steps.by_byte.iter().for_each(|&step| bytes[usize::from(step)] += 1.0);
            let used = 256.0 - std::mem::take(&mut bytes[usize::from(IDLE)]);
            let undecided = std::mem::take(&mut bytes[usize::from(UNDECIDED)]);
            if let Some(Remainder { steps, index }) = steps.remainder {
                for (step, weight) in steps.into_iter().zip(index.weights()) {
                    bytes[usize::from(step)] += undecided * weight / index.total_weight();
                }
            }
            let chance = |face| {
                let outcome = die.outcomes().find(|outcome| outcome.face == face);
                outcome.map_or(0.0, |outcome| outcome.weight / die.total_weight())
            };
            let top = die.faces();
            let is_pair = die.explodes() && top <= MOST_FACES_FOR_TWO_DICE;
            for (step, bytes) in (0..=u8::MAX).zip(bytes) {
                let sum = u32::from(step & !GOES_ON);
                let (before, face) =
                    if is_pair && sum >= top { (chance(top), sum - top) } else { (1.0, sum) };
                let fits = (die.after(face) == Then::EndTurn) == (step & GOES_ON == 0);
                let expected = if fits { before * chance(face) } else { 0.0 };
                prop_assert!((bytes / used - expected).abs() < 1e-14, "step {step}");
            }
        }
    }
}
