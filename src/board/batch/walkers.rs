//! The scheme for any board and any die: a few games side by side in scalar code.
//!
//! One game's turns form a chain of dependent loads. Several chains keep the CPU busy meanwhile.

use crate::board::course::Course;
use crate::board::{Board, Square};
use crate::error::Result;
use crate::random::{Generator, Throws};
use crate::slots::Slots;
use crate::watch::Watch;

pub const WALKERS: usize = 6;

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
            let mut steps = stream.draw().as_chunks().0;
            let work = steps.len() * WALKERS;
            loop {
                let uneventful = self.walk(&mut squares, steps);
                clock += uneventful as i64;
                let Some((totals, rest)) = steps[uneventful..].split_first() else { break };
                (steps, clock) = (rest, clock + 1);
                for (walker, square) in squares.iter_mut().enumerate() {
                    *square = self.course.advance(*square, totals[walker].into());
                    if *square == last {
                        if let Some(length) = lengths.get_mut(slots.finish(walker)) {
                            *length = clock - began[walker];
                        }
                        (*square, began[walker]) = (start, clock);
                    }
                }
            }
            if slots.all_filled(work, watch)? {
                return Ok(());
            }
        }
    }

    /// Plays up to the first step in which a game ends or a throw runs off the table, and counts the
    /// steps played. With nothing else to do, the loop keeps every square in a register.
    #[inline(never)]
    fn walk(&self, squares: &mut [Square; WALKERS], steps: &[[u32; WALKERS]]) -> usize {
        let mut now = *squares;
        let is_eventful = |totals: &[u32; WALKERS]| {
            let mut next = now;
            for (square, &total) in next.iter_mut().zip(totals) {
                match self.course.look_up(*square, total.into()) {
                    Some(ended) if ended != self.course.board.length => *square = ended,
                    _ => return true,
                }
            }
            now = next;
            false
        };
        let played = steps.iter().position(is_eventful).unwrap_or(steps.len());
        *squares = now;
        played
    }
}
