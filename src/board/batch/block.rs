//! Games on one board, with a random stream of their own.

use super::automaton::Automaton;
use super::long::LongBoard;
use super::plain::PlainBoard;
use super::short::ShortBoard;
use super::walkers::Walkers;
use crate::bits::set_bits;
use crate::board::setup::Starts;
use crate::board::{Board, Square};
use crate::error::Result;
use crate::lanes::{self, Begun, Ended, Scheme};
use crate::random::Generator;
use crate::random::lanes::{LaneDice, STEPS_PER_DRAW, Seeds};
use crate::random::steps::Steps;
use crate::vector::{Kernel, Level, Vector};
use crate::watch::Watch;

/// A scheme whose games can start on any square.
pub trait BoardScheme<V: Vector>: Scheme<V> {
    /// Moves the piece of a game that has not taken a step yet.
    fn place(&self, state: &mut Self::State, lane: usize, square: Square);
}

/// How the games on one board are played. The choice depends on nothing but the board.
pub enum Method {
    StartsOnTheLastSquare,
    Plain(PlainBoard),
    Short(ShortBoard),
    Long(LongBoard),
    Walkers(Automaton),
}

impl Method {
    pub fn new(board: &Board) -> Result<Self> {
        Ok(if board.span() == 0 {
            Self::StartsOnTheLastSquare
        } else if let Some(plain) = PlainBoard::new(board) {
            Self::Plain(plain)
        } else if let Some(short) = ShortBoard::new(board) {
            Self::Short(short)
        } else if let Some(long) = LongBoard::new(board) {
            Self::Long(long)
        } else {
            Self::Walkers(Automaton::new(board, STEPS_PER_DRAW as Square)?)
        })
    }
}

pub struct Block<'a, 'w> {
    pub method: &'a Method,
    pub steps: &'a Steps,
    /// `None` if all games start where the board does.
    pub starts: Option<Starts<'a>>,
    pub last: Square,
    pub generator: Generator,
    pub turns: &'a mut [i64],
    pub watch: &'a mut Watch<'w>,
}

impl Kernel for Block<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        match self.method {
            Method::StartsOnTheLastSquare => {
                self.turns.fill(0);
                self.watch.spend(self.turns.len())
            }
            Method::Plain(board) => board.play::<V::Paired>(self),
            Method::Short(board) => board.play::<V::Paired>(self),
            Method::Long(board) => self.play::<V, _>(*board),
            Method::Walkers(table) => match table.board.die.explodes() {
                true => self.play(Walkers::<V, true>::new(table)),
                false => self.play(Walkers::<V, false>::new(table)),
            },
        }
    }
}

impl Block<'_, '_> {
    /// Walkers are mostly scalar code, and on some CPUs AVX-512 slows the clock for all code.
    pub fn run_at(self, widest: Level) -> Result<()> {
        match self.method {
            Method::Walkers(_) => widest.min(Level::Avx2).run(self),
            _ => widest.run(self),
        }
    }

    /// The scheme counts every turn but the last, which ends with the game whatever the die says.
    pub fn play<V: Vector, S: BoardScheme<V>>(self, scheme: S) -> Result<()> {
        let Self { steps, starts, last, generator, turns, watch, .. } = self;
        let (dice, games) = (LaneDice::new(steps, Seeds::new(generator)), turns.len());
        let begin = move |scheme: &S, begun: Begun<S::State>| {
            if let Some(starts) = starts {
                place(scheme, begun, starts, games);
            }
        };
        let lengths = &mut *turns;
        let record = move |game: Ended<_>| {
            if let Some(length) = lengths.get_mut(game.slot) {
                *length = game.turns + 1;
            }
        };
        lanes::play(scheme, dice, games, begin, record, watch)?;
        // A piece that starts on the last square has no last turn.
        if let Some(starts) = starts {
            let at_once = turns.iter_mut().zip(0..).filter(|(length, _)| **length == 1);
            at_once.for_each(|(length, slot)| *length = (starts.of(slot) != last).into());
        }
        Ok(())
    }
}

/// Kept apart, so that the usual loop carries none of it.
#[inline(never)]
fn place<V: Vector, S: BoardScheme<V>>(
    scheme: &S,
    Begun { lanes, slots, states }: Begun<S::State>,
    starts: Starts,
    games: usize,
) {
    for lane in set_bits(lanes).filter(|&lane| slots[lane] < games) {
        scheme.place(&mut states[lane / V::BYTES], lane % V::BYTES, starts.of(slots[lane]));
    }
}
