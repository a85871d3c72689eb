//! Sources of chance.

pub mod lanes;
pub mod lockstep;
pub mod steps;
mod throws;
mod twister;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub use throws::{Stream, Throws};
pub use twister::Twister;

/// A named generator, whose output rand promises not to change.
pub type Generator = Xoshiro256PlusPlus;

/// All the chance in one call.
#[derive(Clone, Copy, Debug)]
pub struct Key(pub [u64; 4]);

impl Key {
    /// The generator of one block. It depends on no other block, so any thread may take it.
    pub fn stream(self, block: usize) -> Generator {
        let mut mixed = block as u64;
        generator(self.0.map(|word| {
            mixed = Generator::seed_from_u64(mixed ^ word).next_u64();
            mixed
        }))
    }
}

/// The generator with exactly this state.
pub fn generator(state: [u64; 4]) -> Generator {
    Generator::from_seed(bytemuck::cast(state.map(u64::to_le_bytes)))
}
