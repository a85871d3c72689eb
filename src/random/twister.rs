//! The generator of Python's `random` module, MT19937, for throwing the homework's die.
//!
//! It is written here because its state must go back to Python, and `rand_mt` cannot export it.

use std::hint::select_unpredictable;

use crate::die::{Die, Face};

const WORDS: usize = 624;
const SHIFT: usize = 397;

pub struct Twister {
    words: [u32; WORDS],
    /// The first of `words` that was still unused when its throws were read.
    first_word: usize,
    /// The totals of the throws that end in `words`.
    totals: [u32; WORDS],
    /// Those of `totals` that have not been used.
    waiting: std::ops::Range<usize>,
    unfinished: u32,
}

impl Twister {
    /// How many of a word's top bits `random.randint(1, 6)` takes.
    pub const BITS_PER_DIE: u32 = 3;

    /// The face that `random.randint(1, 6)` makes of those bits, or `None` if it draws again.
    pub fn face(bits: u32) -> Option<Face> {
        (bits < Die::HOMEWORK.faces()).then_some(bits + 1)
    }

    /// From the words and the index of `random.getstate()`.
    pub fn from_state(state: &[u32; WORDS + 1]) -> Self {
        let (words, first_word) = (std::array::from_fn(|i| state[i]), state[WORDS] as usize);
        let mut twister = Self { words, first_word, totals: [0; _], waiting: 0..0, unfinished: 0 };
        twister.read_throws();
        twister
    }

    /// The state just after the last throw that was used.
    pub fn state(&self) -> [u32; WORDS + 1] {
        let faces = self.faces();
        let ends = (self.first_word..WORDS).filter(|&word| Self::ends_a_throw(faces[word]));
        let used = ends.take(self.waiting.start).last().map_or(self.first_word, |word| word + 1);
        std::array::from_fn(|i| self.words.get(i).copied().unwrap_or(used as u32))
    }

    /// Offers the next totals to `play`, which tells how many it has used: at least one.
    pub fn throw(&mut self, play: impl FnOnce(&[u32]) -> usize) {
        while self.waiting.is_empty() {
            self.twist();
            self.first_word = 0;
            self.read_throws();
        }
        self.waiting.start += play(&self.totals[self.waiting.clone()]);
    }

    /// The face that each word gives, or 0.
    fn faces(&self) -> [Face; WORDS] {
        let face = |word| Self::face(temper(word) >> (u32::BITS - Self::BITS_PER_DIE));
        self.words.map(|word| face(word).unwrap_or(0))
    }

    fn ends_a_throw(face: Face) -> bool {
        face != 0 && Die::HOMEWORK.stops_on(face)
    }

    /// Reading ahead needs no branch on a face.
    fn read_throws(&mut self) {
        let (mut count, mut total) = (0, self.unfinished);
        for &face in &self.faces()[self.first_word..] {
            total += face;
            self.totals[count] = total;
            count += usize::from(Self::ends_a_throw(face));
            total = select_unpredictable(Self::ends_a_throw(face), 0, total);
        }
        (self.waiting, self.unfinished) = (0..count, total);
    }

    #[inline(never)]
    fn twist(&mut self) {
        let words = &mut self.words;
        // Three loops in place of indices that wrap, so that the compiler can vectorise them.
        for i in 0..WORDS - SHIFT {
            words[i] = words[i + SHIFT] ^ mix(words[i], words[i + 1]);
        }
        for i in WORDS - SHIFT..WORDS - 1 {
            words[i] = words[i + SHIFT - WORDS] ^ mix(words[i], words[i + 1]);
        }
        words[WORDS - 1] = words[SHIFT - 1] ^ mix(words[WORDS - 1], words[0]);
    }
}

fn mix(word: u32, next: u32) -> u32 {
    let joined = (word & 0x8000_0000) | (next & 0x7fff_ffff);
    (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df)
}

fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The C++ standard fixes this value for `std::mt19937`.
    #[test]
    fn the_ten_thousandth_word_of_the_default_seed() {
        let mut state = [5489u32; WORDS + 1];
        for i in 1..WORDS {
            let spread = state[i - 1] ^ (state[i - 1] >> 30);
            state[i] = spread.wrapping_mul(1_812_433_253).wrapping_add(i as u32);
        }
        state[WORDS] = WORDS as u32;
        let mut twister = Twister::from_state(&state);
        for _ in 0..=9999 / WORDS {
            twister.twist();
        }
        assert_eq!(temper(twister.words[9999 % WORDS]), 4_123_659_995);
    }
}
