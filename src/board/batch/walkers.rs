//! The scheme for any board and any die: a few games side by side in scalar code.
//!
//! One game's turns form a chain of dependent loads. Several chains keep the CPU busy meanwhile.

use crate::board::Board;
use crate::board::course::Course;
use crate::error::Result;
use crate::random::{Generator, Throws};
use crate::slots::Slots;
use crate::watch::Watch;

const WALKERS: usize = 6;

pub struct Walkers {
    course: Course,
    throws: Throws,
}

impl Walkers {
    pub fn new(board: &Board) -> Self {
        Self { course: Course::new(board), throws: Throws::new(board.die) }
    }

    pub fn play(&self, generator: Generator, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let Board { start, length: last, .. } = self.course.board;
        let mut stream = self.throws.stream(generator);
        let mut slots = Slots::<WALKERS>::new(lengths.len());
        let (mut squares, mut began, mut clock) = ([start; WALKERS], [0; WALKERS], 0);
        loop {
            let totals = stream.draw();
            for totals in totals.as_chunks::<WALKERS>().0 {
                clock += 1;
                for walker in 0..WALKERS {
                    squares[walker] = self.course.advance(squares[walker], totals[walker].into());
                    if squares[walker] == last {
                        if let Some(length) = lengths.get_mut(slots.finish(walker)) {
                            *length = clock - began[walker];
                        }
                        (squares[walker], began[walker]) = (start, clock);
                    }
                }
            }
            if slots.all_filled(totals.len(), watch)? {
                return Ok(());
            }
        }
    }
}
