//! Picks a back end for this CPU at run time.

#[cfg(target_arch = "aarch64")]
use super::neon;
use super::{Kernel, portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::error::{Error, Result};

/// A back end, from the narrowest to the widest. Each is known on every CPU, so that any of them can
/// be a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl Level {
    const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];
    const NAMES: [&str; 4] = ["portable", "neon", "avx2", "avx512"];

    /// Those that this CPU can run, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|level| level.is_supported())
    }

    /// The fastest level that is not above the one named. An empty name sets no cap.
    pub fn capped_at(name: &str) -> Result<Self> {
        let is_named = |level: &Self| name.is_empty() || level.name().eq_ignore_ascii_case(name);
        let unknown = || Error::UnknownSimdLevel { name: name.into(), known: &Self::NAMES };
        let cap = Self::ALL.into_iter().rfind(is_named).ok_or_else(unknown)?;
        Ok(Self::available().filter(|&level| level <= cap).fold(Self::Portable, Self::max))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::is_supported(),
            _ => false,
        }
    }

    /// Panics unless the level is [available](Self::available).
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => portable::run(kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::run(kernel),
            _ => panic!("this kind of CPU has no {}", self.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vector::Vector;

    struct TypeName;

    impl Kernel for TypeName {
        type Output = &'static str;

        fn run<V: Vector>(self) -> Self::Output {
            std::any::type_name::<V>()
        }
    }

    /// All back ends give the same results, so only a vector's type can tell which one ran.
    #[test]
    fn each_level_runs_its_own_back_end() {
        for level in Level::available() {
            let own = match level {
                Level::Portable => "::u8x16",
                Level::Neon => "::neon::Neon",
                Level::Avx2 => "::avx2::Avx2",
                #[cfg(target_arch = "x86_64")]
                Level::Avx512 if is_x86_feature_detected!("avx512vbmi") => "::Avx512<true>",
                Level::Avx512 => "::Avx512<false>",
            };
            let ran = Level::capped_at(level.name()).unwrap().run(TypeName);
            assert!(ran.contains(own), "{level:?} ran {ran}");
        }
    }

    #[test]
    fn a_level_that_the_cpu_lacks_never_runs() {
        for level in Level::ALL.into_iter().filter(|level| !level.is_supported()) {
            assert!(std::panic::catch_unwind(|| level.run(TypeName)).is_err(), "{level:?}");
        }
    }

    #[test]
    fn a_cap_gives_the_best_level_up_to_it() {
        let capped = |name| Level::capped_at(name).unwrap();
        assert_eq!(capped("PORTABLE"), Level::Portable);
        assert_eq!(Some(capped("")), Level::available().last());
        if cfg!(target_arch = "aarch64") {
            assert_eq!(["", "neon", "avx2", "avx512"].map(capped), [Level::Neon; 4]);
        } else {
            assert_eq!(capped("neon"), Level::Portable);
            assert!(capped("avx2") <= Level::Avx2);
        }
    }
}
