//! A board as a table in which every move is `state = next[state + symbol]`, with no case to tell
//! apart.
//!
//! The *symbol* of a total `t` is `2 t - 1`, and that of no throw is 0. Most squares `s` have the
//! state `2 s`, so their rows overlap: an even entry keeps the piece where it is, and an odd one holds
//! the destination for all throws that reach that far. A square from which a throw can overshoot has
//! a row of its own, since the piece may have to stay. So do some squares past the last. A piece
//! that is home moves on by one of those with every symbol, which tells how long it has waited.

use crate::board::{Board, Square};
use crate::die::Total;
use crate::error::Result;
use crate::memory;
use crate::vector::Vector;

pub type State = u32;

/// A table of this size has every sum of a 16-bit state and a symbol.
pub const SMALL: usize = (1 << 16) + (1 << 8);

pub struct Automaton {
    pub board: Board,
    /// Padded to [`SMALL`] or else a power of two, which spares a walk the check of its bounds.
    pub next: Vec<State>,
    /// The longest total that has a symbol.
    pub longest: u8,
    /// The first square with a row of its own, and the entries in such a row.
    first_apart: Square,
    row: State,
}

impl Automaton {
    /// A piece that is home can wait for up to `longest_wait` symbols.
    pub fn new(board: &Board, longest_wait: Square) -> Result<Self> {
        let faces = board.die.faces();
        // An exploding die seldom goes further, and a symbol must fit in a byte.
        let longest = if board.die.explodes() { (32 + 2 * faces).min(127) } else { faces };
        let (first_apart, row) = (board.length.saturating_sub(longest), 2 * longest + 1);
        let mut table =
            Self { board: board.clone(), next: vec![], longest: longest as u8, first_apart, row };
        let needed = table.state(board.length + longest_wait) as usize;
        let entries = if needed <= 1 << 16 { SMALL } else { needed.next_power_of_two() };
        let mut next = memory::with_capacity(entries)?;
        next.resize(2 * board.length as usize, 0);
        for (entries, square) in next.as_chunks_mut().0.iter_mut().zip(0..) {
            *entries = [2 * square, table.state(square + 1)];
        }
        for (from, to) in board.jumps().filter(|&(from, _)| from > 0) {
            next[2 * from as usize - 1] = table.state(to);
        }
        for square in first_apart..board.length + longest_wait {
            let after = |total| table.state(table.advance(square, total));
            next.push(after(0));
            (1..=longest).for_each(|total| next.extend([after(total.into()); 2]));
        }
        next.resize(entries, 0);
        table.next = next;
        Ok(table)
    }

    /// The symbols of totals up to the longest.
    #[inline(always)]
    pub fn symbols<V: Vector>(totals: V) -> V {
        totals.saturating_add(totals).saturating_sub(V::splat(1u8))
    }

    /// The state after any total, where 0 is no throw.
    pub fn after(&self, state: State, total: Total) -> State {
        match total <= self.longest.into() {
            true => self.next[state as usize + (2 * total as usize).saturating_sub(1)],
            false => self.state(self.advance(self.square(state), total)),
        }
    }

    #[inline]
    pub fn state(&self, square: Square) -> State {
        match square.checked_sub(self.first_apart) {
            Some(rows) => 2 * self.board.length + rows * self.row,
            None => 2 * square,
        }
    }

    #[inline]
    pub fn square(&self, state: State) -> Square {
        match state.checked_sub(2 * self.board.length) {
            Some(entries) => self.first_apart + entries / self.row,
            None => state / 2,
        }
    }

    fn advance(&self, square: Square, total: Total) -> Square {
        match total {
            _ if square >= self.board.length => square + 1,
            0 => square,
            _ => self.board.advance(square, total),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::any_board;

    proptest! {
        #[test]
        fn the_table_is_the_rule(board in any_board(200)) {
            let table = Automaton::new(&board, 2)?;
            let after = |square, total| table.square(table.after(table.state(square), total));
            let longest = if board.die.explodes() { 140 } else { board.die.faces().into() };
            for total in 0..=longest {
                for square in board.start..board.length {
                    let expected = if total == 0 { square } else { board.advance(square, total) };
                    prop_assert_eq!(after(square, total), expected);
                }
                prop_assert_eq!(after(board.length + 1, total), board.length + 2);
            }
        }
    }
}
