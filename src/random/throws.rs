//! Turns random bytes into the totals of throws, with no branch on a face: mispredicted sixes are
//! most of what a plain loop costs. A byte gives several fair dice, or one step of a loaded one.

use std::array::from_fn;
use std::hint::select_unpredictable;

use rand::Rng;

use super::Generator;
use super::steps::{GOES_ON, Steps, moves_above};
use crate::die::{Die, faces_of};

const MOST_DICE_IN_A_BYTE: usize = 4;
const WORDS_PER_DRAW: usize = 64;
const MOST_TOTALS: usize = WORDS_PER_DRAW * 8 * MOST_DICE_IN_A_BYTE;
/// Holds a row at any offset that fits in a byte, which spares the bounds checks.
const WINDOW: usize = 256 + MOST_DICE_IN_A_BYTE;

/// A number for each die in a byte, which the compiler treats as one vector.
type Row = [u32; MOST_DICE_IN_A_BYTE];

/// What the dice in one byte do. A byte with no dice, left over to keep them fair, does nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ByteOfDice {
    /// The totals of the throws that end here. The first still lacks what came before.
    totals: Row,
    /// First, the sum of the exploded faces after the last of those.
    unfinished: Row,
    /// All ones if no throw ends here, so that what came before is still unfinished.
    keep: Row,
    ended: u8,
}

pub struct Throws(Reader);

enum Reader {
    Fair(Box<[ByteOfDice; 256]>),
    Loaded { steps: Box<Steps>, moves_above: i8 },
}

impl Throws {
    pub fn new(die: &Die) -> Self {
        Self(match die.is_fair() {
            true => Reader::Fair(Box::new(fair_dice(die))),
            false => {
                Reader::Loaded { steps: Box::new(Steps::new(die)), moves_above: moves_above(die) }
            }
        })
    }

    pub fn stream(&self, generator: Generator) -> Stream<'_> {
        Stream { throws: self, generator, unfinished: [0; _], totals: [0; _] }
    }
}

fn fair_dice(die: &Die) -> [ByteOfDice; 256] {
    let dice = 256u32.ilog(die.faces().max(2)).min(MOST_DICE_IN_A_BYTE as u32);
    let fair_bytes = 256 - 256 % die.faces().pow(dice);
    from_fn(|byte| {
        let mut read = ByteOfDice { keep: [u32::MAX; _], ..ByteOfDice::default() };
        let dice = if (byte as u32) < fair_bytes { dice } else { 0 };
        for face in faces_of(byte as u32, die.faces(), dice) {
            read.unfinished[0] += face;
            if die.stops_on(face) {
                read.totals[usize::from(read.ended)] = std::mem::take(&mut read.unfinished[0]);
                read.ended += 1;
                read.keep = [0; _];
            }
        }
        read
    })
}

pub struct Stream<'a> {
    throws: &'a Throws,
    generator: Generator,
    unfinished: Row,
    totals: [u32; MOST_TOTALS + WINDOW],
}

impl Stream<'_> {
    /// The totals of the next thousand throws or so. A die that nearly always explodes may give none.
    pub fn draw(&mut self) -> &[u32] {
        let drawn = match &self.throws.0 {
            Reader::Fair(by_byte) => self.draw_fair(by_byte),
            Reader::Loaded { steps, moves_above } => self.draw_loaded(steps, *moves_above),
        };
        &self.totals[..drawn]
    }

    fn draw_fair(&mut self, by_byte: &[ByteOfDice; 256]) -> usize {
        let (mut unfinished, mut count) = (self.unfinished, 0);
        let mut generator = self.generator.clone();
        for _ in 0..WORDS_PER_DRAW {
            let (window, mut ended) = (&mut self.totals[count..][..WINDOW], 0u8);
            for byte in generator.next_u64().to_le_bytes() {
                let dice = &by_byte[usize::from(byte)];
                let totals: Row = from_fn(|at| dice.totals[at] + unfinished[at]);
                window[usize::from(ended)..][..totals.len()].copy_from_slice(&totals);
                ended += dice.ended;
                unfinished = from_fn(|at| (unfinished[at] & dice.keep[at]) + dice.unfinished[at]);
            }
            count += usize::from(ended);
        }
        (self.generator, self.unfinished) = (generator, unfinished);
        count
    }

    fn draw_loaded(&mut self, steps: &Steps, moves_above: i8) -> usize {
        let (mut total, mut count) = (self.unfinished[0], 0);
        let mut generator = self.generator.clone();
        for _ in 0..MOST_TOTALS / 8 {
            for byte in generator.next_u64().to_le_bytes() {
                let step = steps.step(byte, &mut generator);
                let is_thrown = step.cast_signed() > moves_above;
                total += u32::from(step & !GOES_ON);
                self.totals[count] = total;
                count += usize::from(is_thrown);
                total = select_unpredictable(is_thrown, 0, total);
            }
        }
        (self.generator, self.unfinished[0]) = (generator, total);
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::die::tests::fair_die;
    use crate::random::Key;

    #[test]
    fn totals_are_those_of_reading_the_dice_one_by_one() {
        for (faces, dice, fair_bytes) in [(2, 4, 256), (6, 3, 216), (7, 2, 245), (100, 1, 200)] {
            let die = fair_die(faces, true);
            let mut generator = Key([1; 4]).stream(0);
            let throws = Throws::new(&die);
            let mut stream = throws.stream(generator.clone());
            let mut rolls = std::iter::repeat_with(|| generator.next_u64().to_le_bytes())
                .flatten()
                .filter(|&byte| u32::from(byte) < fair_bytes)
                .flat_map(|byte| faces_of(byte.into(), faces, dice));
            for _ in 0..200 {
                for &total in stream.draw() {
                    assert_eq!(die.throw(|| rolls.next().ok_or(())), Ok(total.into()));
                }
            }
        }
    }
}
