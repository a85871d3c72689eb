//! Vectors that grow with the input. Where `vec!` and `collect` abort, these give an error.
//!
//! The allocator cannot be left to refuse: macOS grants any size, and kills the process when the
//! pages are used (NumPy's issue 15193). So each request is first held against the machine's memory.

use std::sync::OnceLock;

use crate::error::{Error, Result};

/// The bytes of physical memory. Until someone sets it, only the allocator refuses.
pub static MACHINE: OnceLock<f64> = OnceLock::new();

/// Refuses what the machine cannot hold. Work that knows its whole need asks before it starts.
pub fn check(bytes: f64) -> Result<()> {
    match MACHINE.get() {
        Some(&machine) if bytes > machine => Err(Error::OutOfMemory { bytes }),
        _ => Ok(()),
    }
}

/// Makes room for `more` items, with spare room for later ones as `Vec::reserve` leaves.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if more <= items.capacity() - items.len() {
        return Ok(());
    }
    grow(items, more.max(items.len()))
}

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    grow(&mut items, capacity)?;
    Ok(items)
}

fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let bytes = (items.len() as f64 + more as f64) * size_of::<T>() as f64;
    check(bytes)?;
    items.try_reserve_exact(more).map_err(|_| Error::OutOfMemory { bytes })
}

pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = with_capacity(length)?;
    items.resize(length, value);
    Ok(items)
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Takes room for as many items as there can be, so the iterator must know a bound.
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let items = items.into_iter();
    let mut collected = with_capacity(items.size_hint().1.expect("the items are bounded"))?;
    collected.extend(items);
    Ok(collected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_much_is_an_error() {
        let refusal = Err(Error::OutOfMemory { bytes: 2f64.powi(62) });
        assert_eq!(filled(0u64, 1 << 59), refusal);
        assert_eq!(collect(0..1u64 << 59), refusal);
    }
}
