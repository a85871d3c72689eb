//! The generator of Python's `random` module, MT19937, for throwing the homework's die.
//!
//! It is written here because its state must go back to Python, and `rand_mt` cannot export it.

use std::hint::select_unpredictable;

use crate::die::{Die, Face, Total};

const WORDS: usize = 624;
const SHIFT: usize = 397;

pub struct Twister {
    words: [u32; WORDS],
    /// How many of `words` the throws given out so far have used.
    used: usize,
    /// Each throw that ends in `words`: its total, and the value of `used` after it.
    throws: [(Total, usize); WORDS],
    waiting: std::ops::Range<usize>,
    unfinished: Total,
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
        let mut twister = Self {
            words: std::array::from_fn(|index| state[index]),
            used: state[WORDS] as usize,
            throws: [(0, 0); WORDS],
            waiting: 0..0,
            unfinished: 0,
        };
        twister.read_throws(twister.used);
        twister
    }

    pub fn state(&self) -> [u32; WORDS + 1] {
        std::array::from_fn(|index| self.words.get(index).copied().unwrap_or(self.used as u32))
    }

    #[inline]
    pub fn throw(&mut self) -> Total {
        loop {
            if let Some(next) = self.waiting.next() {
                let total;
                (total, self.used) = self.throws[next];
                return total;
            }
            self.twist();
            self.read_throws(0);
        }
    }

    /// Reading ahead needs no branch on a face, and `used` keeps it from showing in the state.
    #[inline(never)]
    fn read_throws(&mut self, first_word: usize) {
        let bits = self.words.map(|word| temper(word) >> (u32::BITS - Self::BITS_PER_DIE));
        let (mut count, mut total) = (0, self.unfinished);
        for (index, &bits) in bits.iter().enumerate().skip(first_word) {
            let face = Self::face(bits);
            total += Total::from(face.unwrap_or(0));
            self.throws[count] = (total, index + 1);
            let ends = face.is_some_and(|face| Die::HOMEWORK.stops_on(face));
            count += usize::from(ends);
            total = select_unpredictable(ends, 0, total);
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
