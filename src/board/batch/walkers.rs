//! The scheme for any board and any die: vectors throw the dice, and scalar code moves the pieces.
//!
//! Vectors add a round's steps up to throws, and count the turns. Then a few lanes at a time *walk*
//! through an [`Automaton`], with no branch on a die or a square. One game is a chain of dependent
//! loads, and several keep the CPU busy.

use std::cell::RefCell;

use bytemuck::{bytes_of, cast_slice_mut};

use super::automaton::{Automaton, SMALL, State};
use super::block::BoardScheme;
use crate::bits::set_bits;
use crate::board::{Board, Square};
use crate::lanes::{Round, Scheme};
use crate::random::lanes::STEPS_PER_DRAW;
use crate::random::steps::GOES_ON;
use crate::vector::Vector;

/// As many as x86 has registers for.
const WALKERS: usize = 8;
type Group = [State; WALKERS];

pub struct Walkers<'a, V, const EXPLODES: bool> {
    table: &'a Automaton,
    longest: V,
    /// The round in hand.
    log: RefCell<[Logged<V>; STEPS_PER_DRAW]>,
}

#[derive(Clone, Copy)]
struct Logged<V> {
    steps: V,
    symbols: V,
    turns_before: V,
}

/// The games of one vector. Four vectors hold 32 bits for each lane.
#[derive(Clone, Copy)]
pub struct Games<V> {
    states: [V; 4],
    /// The sum of a throw that is still exploding. If it has no symbol, `long_sums` has it in full.
    unfinished: V,
    long_sums: [V; 4],
    /// The total of the throw that the last step ended, or 0.
    thrown: V,
    /// Masks of the lanes whose sums all had symbols in this round, and of those that came home.
    had_symbols: V,
    is_home: V,
}

impl<'a, V: Vector, const EXPLODES: bool> Walkers<'a, V, EXPLODES> {
    pub fn new(table: &'a Automaton) -> Self {
        let zero = V::zeroed();
        let log = RefCell::new([Logged { steps: zero, symbols: zero, turns_before: zero }; _]);
        Self { table, longest: V::splat(table.longest), log }
    }

    /// Walks a lane's round again, from where it was `before`, because a sum had no symbol.
    #[cold]
    fn walk_alone(&self, games: &mut Games<V>, before: &Games<V>, lane: usize, log: &[Logged<V>]) {
        let sum: &mut u32 = &mut cast_slice_mut(&mut games.long_sums)[lane];
        let unfinished = bytes_of(&before.unfinished)[lane];
        if unfinished <= self.table.longest {
            *sum = unfinished.into();
        }
        let mut state: State = bytemuck::cast_slice(&before.states)[lane];
        for step in log.iter().map(|logged| bytes_of(&logged.steps)[lane]) {
            *sum += u32::from(step & !GOES_ON);
            let is_thrown = step & GOES_ON == 0;
            state = self.table.after(state, if is_thrown { std::mem::take(sum).into() } else { 0 });
        }
        cast_slice_mut(&mut games.states)[lane] = state;
    }
}

impl<V: Vector, const EXPLODES: bool> Scheme<V> for Walkers<'_, V, EXPLODES> {
    type State = Games<V>;

    #[inline(always)]
    fn start(&self) -> Games<V> {
        let zero = V::zeroed();
        Games {
            states: [V::splat(self.table.state(self.table.board.start)); 4],
            unfinished: zero,
            long_sums: [zero; 4],
            thrown: zero,
            had_symbols: zero,
            is_home: zero,
        }
    }

    /// Only the dice: the pieces move when the round is over.
    #[inline(always)]
    fn advance(&self, games: &mut Games<V>, steps: V) -> V {
        let (faces, ends_turn) = (steps.and(V::splat(!GOES_ON)), steps.exceeds_i8(V::splat(-1i8)));
        games.thrown = faces;
        if EXPLODES {
            let sum = games.unfinished.saturating_add(faces);
            games.had_symbols = games.had_symbols.and(sum.at_most(self.longest));
            games.thrown = sum.and(ends_turn).and(games.had_symbols);
            games.unfinished = sum.and_not(ends_turn);
        }
        ends_turn
    }

    #[inline(always)]
    fn restart(&self, games: &mut Games<V>) -> V {
        games.unfinished = games.unfinished.and_not(games.is_home);
        std::mem::replace(&mut games.is_home, V::zeroed())
    }

    #[inline(always)]
    fn play_round(&self, games: &mut Games<V>, turns: &mut V, round: Round<V>) {
        let (table, playing, before) = (self.table, round.playing, *games);
        let (log, mut length) = (&mut *self.log.borrow_mut(), 0);
        // Copies stay in registers.
        let (mut dice, mut counted) = (Games { had_symbols: V::splat(u8::MAX), ..before }, *turns);
        round.for_each(
            #[inline(always)]
            |steps| {
                let turns_before = counted;
                counted = counted.wrapping_sub(self.advance(&mut dice, steps));
                let symbols = Automaton::symbols(dice.thrown);
                log[length] = Logged { steps, symbols, turns_before };
                length += 1;
            },
        );
        (games.unfinished, *turns) = (dice.unfinished, counted);
        let log = &log[..length];

        let groups = cast_slice_mut(&mut games.states).as_chunks_mut().0;
        for (group, states) in groups.iter_mut().enumerate() {
            match table.next.as_slice().try_into() {
                _ if playing.to_le_bytes()[group] == 0 => {}
                Ok(next) => walk_small(next, states, log, group),
                Err(_) => walk_large(&table.next, states, log, group),
            }
        }
        let too_long = dice.had_symbols.equals(V::zeroed()).bits();
        set_bits(too_long & playing).for_each(|lane| self.walk_alone(games, &before, lane, log));

        let Board { start, length: last, .. } = table.board;
        let (start, home) = (table.state(start), table.state(last));
        let states: &mut [State] = cast_slice_mut(&mut games.states);
        for (is_home, &state) in games.is_home.lanes_mut().iter_mut().zip(&*states) {
            *is_home = -i8::from(state >= home);
        }
        for lane in set_bits(games.is_home.bits()) {
            let waited = (table.square(states[lane]) - last) as usize;
            // A piece that started there has waited for the whole round.
            let last_step = (length - 1).saturating_sub(waited);
            turns.lanes_mut()[lane] = bytes_of(&log[last_step].turns_before)[lane];
            states[lane] = start;
        }
    }
}

impl<V: Vector, const EXPLODES: bool> BoardScheme<V> for Walkers<'_, V, EXPLODES> {
    fn place(&self, games: &mut Games<V>, lane: usize, square: Square) {
        cast_slice_mut(&mut games.states)[lane] = self.table.state(square);
    }
}

/// States of 16 bits save one operation in four.
#[inline(never)]
fn walk_small<V: Vector>(
    next: &[State; SMALL],
    states: &mut Group,
    log: &[Logged<V>],
    group: usize,
) {
    let narrow = |state| usize::from(state as u16);
    let ended = walk(states.map(narrow), log, group, |state, symbol| {
        narrow(next[state + usize::from(symbol)])
    });
    *states = ended.map(|state| state as State);
}

#[inline(never)]
fn walk_large<V: Vector>(next: &[State], states: &mut Group, log: &[Logged<V>], group: usize) {
    let mask = (next.len() - 1) as State;
    let next = &next[..mask as usize + 1];
    *states = walk(*states, log, group, |state, symbol| {
        next[((state + State::from(symbol)) & mask) as usize]
    });
}

/// Walks one `group` of a vector's lanes. With nothing else to do, the loop keeps every state in a
/// register.
#[inline(always)]
fn walk<V: Vector, S: Copy>(
    mut states: [S; WALKERS],
    log: &[Logged<V>],
    group: usize,
    after: impl Fn(S, u8) -> S,
) -> [S; WALKERS] {
    for logged in log {
        let symbols: &[u8; WALKERS] = &bytes_of(&logged.symbols).as_chunks().0[group];
        for (state, &symbol) in states.iter_mut().zip(symbols) {
            *state = after(*state, symbol);
        }
    }
    states
}
