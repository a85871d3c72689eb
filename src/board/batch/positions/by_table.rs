//! Positions on any board: a look-up for each throw.
//!
//! One game is a chain of dependent loads, so a few rows are walked together while all have room.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::{Block, rest};
use crate::board::{Course, Square};
use crate::error::Result;
use crate::random::{Stream, Throws};
use crate::watch::Watch;

const WALKERS: usize = 8;
/// So many throws in a row are played with no look at whether the pieces are home.
const STRIDE: usize = 128;

struct Walker<'a> {
    square: Square,
    /// What is left of its row.
    cells: &'a mut [i32],
}

pub fn play(course: &Course, throws: &Throws, block: Block) -> Result<()> {
    let Block { starts, generator, cells, columns, watch } = block;
    let (mut stream, mut walkers) = (throws.stream(generator), Vec::with_capacity(WALKERS));
    let rows = cells.len() / columns;
    for (row, (cells, square)) in cells.chunks_mut(columns).zip(starts.from(0)).enumerate() {
        cells[0] = square.cast_signed();
        watch.count(1);
        walkers.push(Walker { square, cells: &mut cells[1..] });
        if let Some(together) = walkers.first_chunk_mut::<WALKERS>() {
            walk(together, course, &mut stream, watch)?;
        } else if row + 1 < rows {
            continue;
        }
        for mut walker in walkers.drain(..) {
            walk(std::array::from_mut(&mut walker), course, &mut stream, watch)?;
            rest(walker.cells, course.board.length.cast_signed(), watch)?;
        }
    }
    Ok(())
}

/// Until one's row is full, or all are home.
fn walk<const N: usize>(
    walkers: &mut [Walker; N],
    course: &Course,
    stream: &mut Stream,
    watch: &mut Watch,
) -> Result<()> {
    let (last, die) = (course.board.length, &course.board.die);
    let again = if die.throws_again() { die.faces() } else { 0 };
    loop {
        let stride = walkers.iter().map(|it| it.cells.len()).fold(STRIDE, usize::min);
        if stride == 0 || walkers.iter().all(|it| it.square == last) {
            return Ok(());
        }
        let totals = &mut [[0u32; N]; STRIDE][..stride];
        stream.fill(totals.as_flattened_mut(), watch)?;
        let mut squares: [Square; N] = from_fn(|at| walkers[at].square);
        // The square after each throw, in a buffer that needs no cursor for each walker.
        let mut after = [[0; STRIDE]; N];
        for (throw, totals) in totals.iter().enumerate().take(STRIDE) {
            for (at, square) in squares.iter_mut().enumerate() {
                let moved = course.square_after(*square, totals[at].into());
                *square = select_unpredictable(*square == last, last, moved);
                after[at][throw] = square.cast_signed();
            }
        }
        for (at, walker) in walkers.iter_mut().enumerate() {
            let mut turns = stride;
            if again != 0 {
                turns = 0;
                for (throw, totals) in totals.iter().enumerate() {
                    after[at][turns] = after[at][throw];
                    turns += usize::from(totals[at] != again);
                }
            }
            let filled = walker.cells.split_off_mut(..turns).expect("a throw is at most a turn");
            filled.copy_from_slice(&after[at][..turns]);
            walker.square = squares[at];
            watch.count(turns as u64);
        }
    }
}
