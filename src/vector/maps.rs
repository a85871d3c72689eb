//! Functions from a byte to a byte. A table serves for any; the other forms cost less where a back
//! end looks up only a few rows at once.

use std::array::from_fn;

use super::{ROW, Vector};

pub trait Map<V: Vector> {
    fn apply(&self, bytes: V) -> V;
}

/// Work that can be done with any form of a function.
pub trait MapUser<V: Vector> {
    type Output;

    fn with(self, map: impl Map<V>) -> Self::Output;
}

/// Hands `user` the form of `entries` that is quickest on this back end. Each form is a copy of the
/// user's loop, so those are left out that the back end or `MOST_ROWS` rules out.
pub fn with_quickest<V: Vector, const MOST_ROWS: usize, U: MapUser<V>>(
    entries: &[u8],
    user: U,
) -> U::Output {
    let rows = entries.len().div_ceil(ROW);
    assert!(rows <= MOST_ROWS);
    if const { !V::HAS_QUICK_TABLES && MOST_ROWS > 8 } && rows > 2 * V::ROWS_AT_ONCE {
        if let Some(sieve) = Sieve::<V, 1>::new(entries) {
            return user.with(sieve);
        }
        if let Some(sieve) = Sieve::<V, 2>::new(entries) {
            return user.with(sieve);
        }
    }
    // A way takes five operations, and a row of a table three.
    if V::BY_SHUFFLES
        && rows > 4
        && let Some(exceptions) = Exceptions::new(entries)
    {
        return user.with(exceptions);
    }
    match rows {
        ..=2 if const { !V::HAS_QUICK_TABLES } => user.with(Table::<V, 2>::new(entries)),
        ..=4 => user.with(Table::<V, 4>::new(entries)),
        9.. if const { MOST_ROWS > 8 } => user.with(Table::<V, 16>::new(entries)),
        _ => user.with(Table::<V, 8>::new(entries)),
    }
}

/// Any function, on the bytes below `16 * ROWS`.
#[derive(Clone, Copy)]
pub struct Table<V: Vector, const ROWS: usize>(V::Table);

impl<V: Vector, const ROWS: usize> Table<V, ROWS> {
    pub fn new(entries: &[u8]) -> Self {
        let mut padded = [0; 256];
        padded[..entries.len()].copy_from_slice(entries);
        Self(V::table(&padded))
    }
}

impl<V: Vector, const ROWS: usize> Map<V> for Table<V, ROWS> {
    #[inline(always)]
    fn apply(&self, bytes: V) -> V {
        bytes.look_up::<ROWS>(&self.0)
    }
}

/// Keeps some of the bytes below `128 * ROWS`, and turns the others to 0. It is a bitmap in which a
/// byte's low bits pick the entry, and its high bits the bit.
pub struct Sieve<V: Vector, const ROWS: usize> {
    dropped: Table<V, ROWS>,
    bit_by_row: Table<V, 1>,
}

impl<V: Vector, const ROWS: usize> Sieve<V, ROWS> {
    /// `None` unless the entries fit, and each is 0 or its own index.
    pub fn new(entries: &[u8]) -> Option<Self> {
        if entries.len() > 128 * ROWS {
            return None;
        }
        let bit_by_row: [u8; ROW] = from_fn(|row| 1 << (row / ROWS % 8));
        let mut dropped = [[0; ROW]; ROWS];
        for (byte, &entry) in entries.iter().enumerate() {
            match entry {
                0 => dropped.as_flattened_mut()[byte % (ROW * ROWS)] |= bit_by_row[byte / ROW],
                _ if usize::from(entry) == byte => {}
                _ => return None,
            }
        }
        let dropped = Table::new(dropped.as_flattened());
        Some(Self { dropped, bit_by_row: Table::new(&bit_by_row) })
    }
}

impl<V: Vector, const ROWS: usize> Map<V> for Sieve<V, ROWS> {
    #[inline(always)]
    fn apply(&self, bytes: V) -> V {
        let dropped = match ROWS {
            1 => bytes.look_up_column(&self.dropped.0),
            _ => self.dropped.apply(bytes.and(V::splat((ROW * ROWS - 1) as u8))),
        };
        let bit = self.bit_by_row.apply(bytes.shift_right::<4>());
        bytes.and(dropped.and(bit).equals(V::zeroed()))
    }
}

/// The classic board needs three, and with more a table is as quick.
const WAYS: usize = 3;

/// Keeps most of the bytes below 128 as they are. The exceptions are held as in a set-associative
/// cache: a byte's low bits pick a column, and each of the *ways* has room for one there.
pub struct Exceptions<V: Vector> {
    /// The bytes, and each XOR its entry. So a place that is left empty changes nothing.
    ways: [[V::Table; 2]; WAYS],
}

impl<V: Vector> Exceptions<V> {
    /// `None` unless the entries fit, with no more exceptions in a column than there are ways.
    pub fn new(entries: &[u8]) -> Option<Self> {
        if entries.len() > 128 {
            return None;
        }
        let (mut ways, mut taken) = ([[[0; ROW]; 2]; WAYS], [0; ROW]);
        for (byte, &entry) in (0..=u8::MAX).zip(entries).filter(|&(byte, &entry)| byte != entry) {
            let column = usize::from(byte) % ROW;
            let [bytes, changes] = ways.get_mut(taken[column])?;
            (bytes[column], changes[column]) = (byte, byte ^ entry);
            taken[column] += 1;
        }
        Some(Self { ways: ways.map(|way| way.map(|row| Table::<V, 1>::new(&row).0)) })
    }
}

impl<V: Vector> Map<V> for Exceptions<V> {
    #[inline(always)]
    fn apply(&self, bytes: V) -> V {
        let mut mapped = bytes;
        for [held, changes] in &self.ways {
            let is_held = bytes.look_up_column(held).equals(bytes);
            mapped = mapped.xor(is_held.and(bytes.look_up_column(changes)));
        }
        mapped
    }
}

/// Walker's alias method: a byte's low bits pick a column, and its size one of the column's two
/// entries. So a function with few values, of which only the frequencies matter, takes few rows.
pub struct Columns {
    /// Bytes are compared as signed, which every back end does in one instruction.
    thresholds: Vec<i8>,
    below: Vec<u8>,
    otherwise: Vec<u8>,
}

impl Columns {
    /// `counts` has up to 128 values, each with the number of bytes that give it, 256 in all.
    pub fn new(mut counts: Vec<(u8, usize)>) -> Self {
        let width = counts.len().next_power_of_two().max(ROW);
        let height = 256 / width;
        counts.resize(width, (0, 0));
        let (mut short, mut tall): (Vec<_>, Vec<_>) =
            counts.into_iter().partition(|&(_, count)| count < height);
        let mut columns = Self { thresholds: vec![], below: vec![], otherwise: vec![] };
        // The counts left average `height`, so a tall one is there to fill up each short one.
        while let Some((filler, spare)) = tall.pop() {
            let (value, count) = short.pop().unwrap_or((filler, 0));
            columns.thresholds.push(i8::MIN.wrapping_add_unsigned((count * width) as u8));
            columns.below.push(value);
            columns.otherwise.push(filler);
            match spare - (height - count) {
                0 if columns.below.len() + short.len() + tall.len() == width => {}
                left if left < height => short.push((filler, left)),
                left => tall.push((filler, left)),
            }
        }
        columns
    }

    pub fn rows(&self) -> usize {
        self.below.len() / ROW
    }

    pub fn entry(&self, byte: u8) -> u8 {
        let column = usize::from(byte) & (self.below.len() - 1);
        let is_below = byte.cast_signed() < self.thresholds[column];
        (if is_below { &self.below } else { &self.otherwise })[column]
    }
}

/// [`Columns`] of `ROWS` rows, in vectors.
#[derive(Clone, Copy)]
pub struct Alias<V: Vector, const ROWS: usize>([Table<V, ROWS>; 3]);

impl<V: Vector, const ROWS: usize> Alias<V, ROWS> {
    pub fn new(Columns { thresholds, below, otherwise }: &Columns) -> Self {
        Self([bytemuck::cast_slice(thresholds), below, otherwise].map(Table::new))
    }
}

impl<V: Vector, const ROWS: usize> Map<V> for Alias<V, ROWS> {
    #[inline(always)]
    fn apply(&self, bytes: V) -> V {
        let [thresholds, below, otherwise] = &self.0;
        let columns = bytes.and(V::splat((ROW * ROWS - 1) as u8));
        let is_below = thresholds.apply(columns).exceeds_i8(bytes);
        is_below.select(below.apply(columns), otherwise.apply(columns))
    }
}
