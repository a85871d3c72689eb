//! Picks a back end for this CPU at run time.

#[cfg(target_arch = "aarch64")]
use super::neon;
use super::{Kernel, portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::error::{Error, Result};

/// From the narrowest to the widest. Each is known on every CPU, so that any of them can be a cap.
const NAMES: [&str; 4] = ["portable", "neon", "avx2", "avx512"];

/// A back end that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub struct Level(&'static str);

impl Level {
    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(Self).filter(|level| level.is_supported())
    }

    /// The fastest level that is not above the one named. An empty name sets no cap.
    pub fn capped_at(name: &str) -> Result<Self> {
        let cap = NAMES.iter().rposition(|it| name.is_empty() || it.eq_ignore_ascii_case(name));
        let cap =
            cap.ok_or_else(|| Error::UnknownSimdLevel { name: name.into(), known: &NAMES })?;
        let allowed = Self::available().filter(|level| NAMES[..=cap].contains(&level.0));
        Ok(allowed.last().expect("every CPU runs the portable code"))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    fn is_supported(self) -> bool {
        match self.0 {
            #[cfg(target_arch = "aarch64")]
            "neon" => neon::is_supported(),
            #[cfg(target_arch = "x86_64")]
            "avx2" => avx2::is_supported(),
            #[cfg(target_arch = "x86_64")]
            "avx512" => avx512::is_supported(),
            name => name == "portable",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "aarch64")]
            "neon" => neon::run(kernel),
            #[cfg(target_arch = "x86_64")]
            "avx2" => avx2::run(kernel),
            #[cfg(target_arch = "x86_64")]
            "avx512" => avx512::run(kernel),
            _ => portable::run(kernel),
        }
    }
}
