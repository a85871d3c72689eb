//! The scheme for any board and any die: a few games side by side in scalar code.
//!
//! One game's throws form a chain of dependent loads. Several chains keep the CPU busy meanwhile.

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
    pub fn new(board: &Board) -> Result<Self> {
        Ok(Self { course: Course::new(board)?, throws: Throws::new(&board.die) })
    }

    pub fn play(&self, generator: Generator, lengths: &mut [i64], watch: &mut Watch) -> Result<()> {
        let board = &self.course.board;
        let mut stream = self.throws.stream(generator);
        let mut slots = Slots::<WALKERS>::new(lengths.len());
        let (mut squares, mut turns) = ([board.start; WALKERS], [0; WALKERS]);
        loop {
            let steps = stream.draw_in_rows();
            // For each walker, the steps of this draw that are counted in `turns`.
            let (mut played, mut counted) = (0, [0; WALKERS]);
            loop {
                let (whole_steps, moved) = self.walk(&mut squares, &steps[played..]);
                played += whole_steps;
                let is_drawn_out = played == steps.len();
                for (walker, square) in squares.iter_mut().enumerate().skip(moved) {
                    if *square == HOME {
                        // The last throw ends its turn, whatever it shows.
                        let before = self.turns_in(&steps[counted[walker]..played - 1], walker);
                        let length = std::mem::take(&mut turns[walker]) + before + 1;
                        if let Some(slot) = lengths.get_mut(slots.finish(walker)) {
                            *slot = length;
                        }
                        (*square, counted[walker]) = (board.start, played);
                    }
                    if !is_drawn_out {
                        *square = self.course.advance(*square, steps[played][walker].into());
                    }
                }
                if is_drawn_out {
                    break;
                }
                played += 1;
            }
            for (walker, turns) in turns.iter_mut().enumerate() {
                *turns += self.turns_in(&steps[counted[walker]..], walker);
            }
            if slots.all_filled(WALKERS * steps.len().max(1), watch)? {
                return Ok(());
            }
        }
    }

    /// How many of a walker's throws in `steps` end a turn.
    #[inline]
    fn turns_in(&self, steps: &[[u32; WALKERS]], walker: usize) -> i64 {
        let die = &self.course.board.die;
        match die.throws_again() {
            true => steps.iter().filter(|totals| totals[walker] != die.faces()).count() as i64,
            false => steps.len() as i64,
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
