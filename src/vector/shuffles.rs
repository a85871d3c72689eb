//! Tables for back ends that look up one row at a time, by x86's byte shuffle.
//!
//! A shuffle gives 0 for a negative index. So with 16 taken off for each row, the differences up to
//! an index's own row add up to its entry, and no blend is needed.

use bytemuck::cast;

use super::Vector;

/// Each row XOR the row before it, starting afresh at index 128.
pub fn differences<V: Vector>(entries: &[u8; 256]) -> [V; 16] {
    let rows: [u128; 16] = cast(*entries);
    std::array::from_fn(|at| V::splat(rows[at] ^ if at % 8 == 0 { 0 } else { rows[at - 1] }))
}

/// `shuffle(row, indices, less)` takes `less` off the indices as signed bytes, without wrapping.
#[inline(always)]
pub fn look_up<V: Vector>(indices: V, differences: &[V], shuffle: impl Fn(V, V, V) -> V) -> V {
    let mut entries = V::zeroed();
    for (row, &difference) in (0..16u8).zip(differences) {
        let in_half = indices.xor(V::splat(128 * (row / 8)));
        entries = entries.xor(shuffle(difference, in_half, V::splat(16 * (row % 8))));
    }
    entries
}
