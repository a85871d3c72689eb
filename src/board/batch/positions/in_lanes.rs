//! Positions on a [`ShortBoard`]: 64 games take each turn together.
//!
//! The squares of a *tile* of eight turns are transposed, so that each game's eight lie together. A
//! *strip* of tiles is then written out row by row, which is how memory is quickest to fill.

use std::ops::Range;

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};

use super::{Block, rest};
use crate::board::batch::short::ShortBoard;
use crate::die::Die;
use crate::error::Result;
use crate::random::lanes::{LANES, VECTORS};
use crate::random::lockstep::{Lanes, Lockstep, any};
use crate::random::steps::Steps;
use crate::vector::maps::{self, Map, MapUser};
use crate::vector::{Kernel, Vector};
use crate::watch::Watch;

/// The bytes in a lane of 64 bits.
const TILE: usize = 8;
const STRIP: usize = 16 * TILE;

pub struct Rows<'a, 'w> {
    pub board: &'a ShortBoard,
    pub die: &'a Die,
    pub steps: &'a Steps,
    pub block: Block<'a, 'w>,
}

impl Kernel for Rows<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        maps::with_quickest::<V, 16, _>(&self.board.destinations, self)
    }
}

impl<V: Vector> MapUser<V> for Rows<'_, '_> {
    type Output = Result<()>;

    fn with(self, destinations: impl Map<V>) -> Result<()> {
        V::enable(
            #[inline(always)]
            || self.play(destinations),
        )
    }
}

impl Rows<'_, '_> {
    #[inline(always)]
    fn play<V: Vector>(self, destinations: impl Map<V>) -> Result<()> {
        let Self { board, die, steps, block } = self;
        let Block { starts, generator, cells, columns, watch } = block;
        let dice = &mut Lockstep::<V>::new(steps, die.explodes(), generator);
        let (home, again) = (V::splat(board.furthest), die.throws_again());
        let mut strip = [[0; LANES]; STRIP];
        for (rows, first) in cells.chunks_mut(LANES * columns).zip((0..).step_by(LANES)) {
            // A lane with no row is home, so that nothing waits for it.
            let (games, mut bytes) = (rows.len() / columns, [board.furthest; LANES]);
            for (byte, start) in bytes.iter_mut().zip(starts.from(first)).take(games) {
                *byte = board.byte(start);
            }
            let (mut squares, mut from) = (loaded::<V>(&bytes), 0);
            while from == 0 || (from < columns && any(&not_home(&squares, home))) {
                let width = STRIP.min(columns - from);
                for (column, after) in (from..).zip(&mut strip[..width]) {
                    if column > 0 {
                        take_turn(&mut squares, home, again, &destinations, dice, watch)?;
                    }
                    store(&squares, after);
                }
                write::<V>(&mut strip, board, rows, columns, from..from + width);
                watch.count((games * width) as u64);
                from += width;
            }
            for row in rows.chunks_mut(columns).filter(|_| from < columns) {
                rest(&mut row[from..], board.last.cast_signed(), watch)?;
            }
            watch.spend(LANES)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn take_turn<V: Vector>(
    squares: &mut Lanes<V>,
    home: V,
    throws_again: bool,
    destinations: &impl Map<V>,
    dice: &mut Lockstep<V>,
    watch: &mut Watch,
) -> Result<()> {
    let mut moving = not_home(squares, home);
    loop {
        let mut throwing = moving;
        let [mut totals, mut ends_turn] = dice.two_steps(&mut throwing);
        while any(&throwing) {
            let [sums, ends] = dice.two_steps(&mut throwing);
            for at in 0..LANES / V::BYTES {
                totals[at] = totals[at].saturating_add(sums[at]);
                ends_turn[at] = ends_turn[at].or(ends[at]);
            }
        }
        for at in 0..LANES / V::BYTES {
            let reach = squares[at].saturating_add(totals[at]);
            let moves = moving[at].and(reach.at_most(home));
            squares[at] = moves.select(destinations.apply(reach), squares[at]);
            moving[at] = moving[at].and_not(ends_turn[at]).and_not(squares[at].equals(home));
        }
        watch.spend(dice.work())?;
        if !throws_again || !any(&moving) {
            return Ok(());
        }
    }
}

#[inline(always)]
fn not_home<V: Vector>(squares: &Lanes<V>, home: V) -> Lanes<V> {
    let mut masks = [V::zeroed(); VECTORS];
    for at in 0..LANES / V::BYTES {
        masks[at] = squares[at].equals(home).equals(V::zeroed());
    }
    masks
}

#[inline(always)]
fn loaded<V: Vector>(bytes: &[u8; LANES]) -> Lanes<V> {
    let mut lanes = [V::zeroed(); VECTORS];
    cast_slice_mut(&mut lanes)[..LANES].copy_from_slice(bytes);
    lanes
}

#[inline(always)]
fn store<V: Vector>(lanes: &Lanes<V>, bytes: &mut [u8; LANES]) {
    bytes.copy_from_slice(&bytes_of(lanes)[..LANES]);
}

/// Writes the squares after some turns to the columns `to` of each row.
#[inline(always)]
fn write<V: Vector>(
    strip: &mut [[u8; LANES]; STRIP],
    board: &ShortBoard,
    rows: &mut [i32],
    columns: usize,
    to: Range<usize>,
) {
    let (span, start) = (V::splat((board.last - board.start) as u8), board.start.cast_signed());
    let tiles = &mut strip.as_chunks_mut::<TILE>().0[..to.len().div_ceil(TILE)];
    for tile in &mut *tiles {
        for at in (0..LANES).step_by(V::BYTES) {
            let mut turns = [V::zeroed(); TILE];
            for (turn, bytes) in turns.iter_mut().zip(&*tile) {
                let squares: V = pod_read_unaligned(&bytes[at..][..V::BYTES]);
                // Home may be a byte beyond the last square's.
                *turn = squares.wrapping_sub(squares.saturating_sub(span));
            }
            transpose(&mut turns);
            for (turn, bytes) in turns.iter().zip(&mut *tile) {
                bytes[at..][..V::BYTES].copy_from_slice(bytes_of(turn));
            }
        }
    }
    for (lane, row) in rows.chunks_exact_mut(columns).enumerate().take(LANES) {
        let squares = |tile: usize| &tiles[tile][lane % TILE].as_chunks::<TILE>().0[lane / TILE];
        let (whole, last) = row[to.clone()].as_chunks_mut::<TILE>();
        for (cells, tile) in whole.iter_mut().zip(0..tiles.len()) {
            widen(squares(tile), start, cells);
        }
        widen(squares(tiles.len() - 1), start, last);
    }
}

#[inline(always)]
fn widen(bytes: &[u8; TILE], start: i32, cells: &mut [i32]) {
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = start + i32::from(byte);
    }
}

/// Within each lane of 64 bits, byte `i` of vector `j` becomes byte `j` of vector `i`.
#[inline(always)]
fn transpose<V: Vector>(vectors: &mut [V; TILE]) {
    swap_corners::<V, 8>(vectors, 0x00ff_00ff_00ff_00ff);
    swap_corners::<V, 16>(vectors, 0x0000_ffff_0000_ffff);
    swap_corners::<V, 32>(vectors, 0x0000_0000_ffff_ffff);
}

/// Exchanges the high part of each vector with the `low` part of the one that is `BITS` further on.
#[inline(always)]
fn swap_corners<V: Vector, const BITS: i32>(vectors: &mut [V; TILE], low: u64) {
    let apart = BITS as usize / 8;
    for pair in 0..TILE / 2 {
        let first = pair / apart * 2 * apart + pair % apart;
        let (a, b) = (vectors[first], vectors[first + apart]);
        let change = a.shift_right_u64::<BITS>().xor(b).and(V::splat(low));
        (vectors[first], vectors[first + apart]) =
            (a.xor(change.shift_left_u64::<BITS>()), b.xor(change));
    }
}
