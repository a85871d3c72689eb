//! Picks a kernel for this CPU at run time.

use super::{Seeds, Tables, Tally, portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::error::{Error, Result};
use crate::watch::Watch;

type Kernel = fn(&Tables, &Seeds, &mut Tally, &mut Watch) -> Result<()>;

const NAMES: [&str; 3] = ["portable", "avx2", "avx512"];

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    rank: usize,
    kernel: Kernel,
}

impl Level {
    const PORTABLE: Self = Self { rank: 0, kernel: portable::play };

    /// From the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let levels = [
            Some(Self::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            avx2::is_supported().then_some(Self { rank: 1, kernel: avx2::play }),
            #[cfg(target_arch = "x86_64")]
            avx512::is_supported().then_some(Self { rank: 2, kernel: avx512::play }),
        ];
        levels.into_iter().flatten().collect()
    }

    /// The fastest level that is not above the one named. An empty name sets no cap.
    pub fn capped_at(name: &str) -> Result<Self> {
        let cap = match NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(rank) => rank,
            None if name.is_empty() => NAMES.len(),
            None => {
                return Err(Error::UnknownSimdLevel { name: name.into(), known: &NAMES });
            }
        };
        Ok(Self::available().into_iter().rfind(|level| level.rank <= cap).unwrap_or(Self::PORTABLE))
    }

    pub fn name(self) -> &'static str {
        NAMES[self.rank]
    }

    pub(super) fn play(
        self,
        tables: &Tables,
        seeds: &Seeds,
        tally: &mut Tally,
        watch: &mut Watch,
    ) -> Result<()> {
        (self.kernel)(tables, seeds, tally, watch)
    }
}
