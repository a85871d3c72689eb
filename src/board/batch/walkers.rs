//! The scheme for any board and any die: a few games side by side in scalar code.
//!
//! One game's turns form a chain of dependent loads. Several chains keep the CPU busy meanwhile.

use crate::board::course::{Course, HOME};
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
        Self { course: Course::new(board), throws: Throws::new(&board.die) }
    }

    pub fn play(&self, generator: Generator, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let start = self.course.board.start;
        let mut stream = self.throws.stream(generator);
        let mut slots = Slots::<WALKERS>::new(lengths.len());
        let (mut squares, mut began, mut clock) = ([start; WALKERS], [0; WALKERS], 0);
        loop {
            let mut steps = stream.draw().as_chunks().0;
            let work = steps.len() * WALKERS;
            loop {
                let (whole_steps, moved) = self.walk(&mut squares, steps);
                clock += whole_steps as i64;
                let Some((totals, rest)) = steps[whole_steps..].split_first() else { break };
                for (walker, square) in squares.iter_mut().enumerate().skip(moved) {
                    if *square == HOME {
                        if let Some(length) = lengths.get_mut(slots.finish(walker)) {
                            *length = clock - began[walker];
                        }
                        (*square, began[walker]) = (start, clock);
                    }
                    *square = self.course.advance(*square, totals[walker].into());
                }
                (steps, clock) = (rest, clock + 1);
            }
            if slots.all_filled(work, watch)? {
                return Ok(());
            }
        }
    }

    /// Plays up to the first walker that is home or whose throw runs off the table. Counts the whole
    /// steps played, and the walkers that have moved in the next. With nothing else to do, the loop
    /// keeps every square in a register.
    #[inline(never)]
    fn walk(&self, squares: &mut [Square; WALKERS], steps: &[[u32; WALKERS]]) -> (usize, usize) {
        let mut now = squares.map(|square| square as usize);
        let mut played = (steps.len(), 0);
        'steps: for (step, totals) in steps.iter().enumerate() {
            for walker in 0..WALKERS {
                let Some(ended) = self.course.look_up(now[walker], totals[walker].into()) else {
                    played = (step, walker);
                    break 'steps;
                };
                now[walker] = ended;
            }
        }
        *squares = now.map(|square| square as Square);
        played
    }
}
