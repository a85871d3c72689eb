//! Vectors that grow with the input. Where `vec!` and `collect` abort, these give an error.

use crate::error::{Error, Result};

/// Makes room for `more` items, with spare room for later ones as `Vec::reserve` leaves.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| out_of_memory::<T>(more.max(items.len())))
}

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| out_of_memory::<T>(capacity))?;
    Ok(items)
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

fn out_of_memory<T>(items: usize) -> Error {
    Error::OutOfMemory { bytes: items as f64 * size_of::<T>() as f64 }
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
