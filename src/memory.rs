//! Vectors that grow with the input. Where `vec!` and `collect` abort, these give an error.
//!
//! The allocator cannot be left to refuse: Linux and macOS grant more than they have, and kill the
//! process when the pages are used. So each request is first held against the memory that is left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Result};

/// The share of what is left that one request may take. The rest is for small things, and for
/// Python.
const MOST_OF_THE_ROOM: f64 = 0.9;
/// Threads should not contend for a count of requests as small as this.
const NEGLIGIBLE: f64 = 65_536.0;
/// Looking costs as much as writing a megabyte or two, so it waits until this much has been asked
/// for.
const BETWEEN_LOOKS: f64 = 64e6;

/// The bytes that may still be granted without another look.
static ALLOWANCE: AtomicU64 = AtomicU64::new(0);

/// Refuses what this process has no room for. Work that knows its whole need asks before it starts.
pub fn check(bytes: f64) -> Result<()> {
    let spend = |allowance: u64| allowance.checked_sub(bytes as u64);
    if bytes <= NEGLIGIBLE || ALLOWANCE.fetch_update(Relaxed, Relaxed, spend).is_ok() {
        return Ok(());
    }
    let spare = room().map_or(f64::INFINITY, |room| MOST_OF_THE_ROOM * room as f64) - bytes;
    ALLOWANCE.store(spare.min(BETWEEN_LOOKS) as u64, Relaxed);
    if spare < 0.0 { Err(Error::OutOfMemory { bytes }) } else { Ok(()) }
}

/// The bytes that are available on the machine and within this process's control groups. Cached
/// files count as room, since the system drops them when it must. Swap does not.
#[cfg(all(unix, feature = "python"))]
fn room() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, this) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[this]), false, nothing);
    let container = system.process(this).and_then(|process| process.cgroup_limits());
    let in_container = container.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let on_machine = (system.total_memory() > 0).then(|| system.available_memory());
    on_machine.into_iter().chain(in_container).min()
}

/// Windows grants only memory that it can back, and the core alone has no notebook to lose.
#[cfg(not(all(unix, feature = "python")))]
fn room() -> Option<u64> {
    None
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
