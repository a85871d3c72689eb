//! A board, and where one throw takes a piece. The rules never roll and never print.

use std::sync::Arc;

use super::limits::MAX_LENGTH;
use crate::die::{Die, Total};
use crate::error::{BoardName, Origin};

pub type Square = u32;

/// What a throw does that would take the piece past the last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overshoot {
    Stay,
    Win,
    Bounce,
}

#[derive(Clone, Debug)]
enum Jumps {
    /// The homework's snakes, which need no table.
    ToStartEvery(u64),
    /// In order of their first squares.
    Listed(Arc<Vec<(Square, Square)>>),
}

#[derive(Clone, Debug)]
pub struct Board {
    pub(super) length: Square,
    pub(super) start: Square,
    pub(super) die: Die,
    pub(super) overshoot: Overshoot,
    jumps: Jumps,
}

impl Board {
    /// `start` is 0 or 1. Jumps stay on the board, and none begins on the last square. Of two
    /// from one square, the lower counts.
    pub fn new(
        length: Square,
        mut jumps: Vec<(Square, Square)>,
        start: Square,
        die: Die,
        overshoot: Overshoot,
    ) -> Self {
        assert!(start <= 1 && (1..=MAX_LENGTH).contains(&length));
        for (from, to) in &jumps {
            assert!((start..length).contains(from) && (start..=length).contains(to));
        }
        jumps.sort_unstable();
        jumps.dedup_by_key(|&mut (from, _)| from);
        Self { length, start, die, overshoot, jumps: Jumps::Listed(Arc::new(jumps)) }
    }

    pub fn homework(length: Square, k: u64) -> Self {
        assert!(k >= 1 && (1..=MAX_LENGTH).contains(&length));
        let jumps = Jumps::ToStartEvery(k);
        Self { length, start: 1, die: Die::HOMEWORK, overshoot: Overshoot::Stay, jumps }
    }

    pub fn with_die(&self, die: Die) -> Self {
        Self { die, ..self.clone() }
    }

    pub fn name(&self) -> BoardName {
        let k = match self.jumps {
            Jumps::ToStartEvery(k) => Some(k),
            Jumps::Listed(_) => None,
        };
        BoardName { length: self.length, k, origin: Origin::Start }
    }

    pub fn length(&self) -> Square {
        self.length
    }

    pub fn start(&self) -> Square {
        self.start
    }

    pub fn die(&self) -> &Die {
        &self.die
    }

    /// The number of steps from the start to the last square.
    pub fn span(&self) -> usize {
        (self.length - self.start) as usize
    }

    /// Where a throw from `square` leaves the piece.
    pub fn advance(&self, square: Square, total: Total) -> Square {
        self.destination(square, total).unwrap_or(square)
    }

    /// Where the piece comes to rest, or `None` if it does not move. This depends only on
    /// `square + total`, which lets one table serve every square.
    pub fn destination(&self, square: Square, total: Total) -> Option<Square> {
        let landed = self.landing(Total::from(square) + total)?;
        Some(self.jump_from(landed).unwrap_or(landed))
    }

    /// Where a piece lands that would reach this square on a longer board, unless it stays.
    pub fn landing(&self, reach: Total) -> Option<Square> {
        if reach <= self.length.into() {
            return Some(reach as Square);
        }
        match self.overshoot {
            Overshoot::Stay => None,
            Overshoot::Win => Some(self.length),
            Overshoot::Bounce => {
                let there_and_back = 2 * self.span() as Total;
                let walked = (reach - Total::from(self.start)).checked_rem(there_and_back);
                let steps = walked.map_or(0, |walked| walked.min(there_and_back - walked));
                Some(self.start + steps as Square)
            }
        }
    }

    pub fn jump_from(&self, square: Square) -> Option<Square> {
        match &self.jumps {
            Jumps::ToStartEvery(k) => {
                (is_snake(square, *k) && square != self.length).then_some(self.start)
            }
            Jumps::Listed(jumps) => {
                jumps.binary_search_by_key(&square, |&(from, _)| from).ok().map(|at| jumps[at].1)
            }
        }
    }

    /// In order of their first squares.
    pub fn jumps(&self) -> impl Iterator<Item = (Square, Square)> {
        let (listed, k) = match &self.jumps {
            Jumps::ToStartEvery(k) => (&[][..], (*k).min(self.length.into()) as Square),
            Jumps::Listed(jumps) => (&jumps[..], self.length),
        };
        let snakes = (k..self.length).step_by(k as usize).map(|from| (from, self.start));
        listed.iter().copied().chain(snakes)
    }

    pub fn is_homework(&self) -> bool {
        self.die == Die::HOMEWORK && self.homework_spacing().is_some()
    }

    /// The `k` of the homework board that this is, but for its die.
    pub fn homework_spacing(&self) -> Option<u64> {
        (self.start == 1 && self.overshoot == Overshoot::Stay).then(|| self.snake_spacing())?
    }

    /// A `k` whose homework snakes are this board's jumps, in whichever form those were given.
    fn snake_spacing(&self) -> Option<u64> {
        match &self.jumps {
            Jumps::ToStartEvery(k) => Some(*k),
            Jumps::Listed(jumps) => {
                let k = jumps.first().map_or(self.length, |&(from, _)| from).max(1);
                let snakes = (k..self.length).step_by(k as usize).map(|from| (from, self.start));
                snakes.eq(jumps.iter().copied()).then_some(k.into())
            }
        }
    }
}

/// Whether a homework board has a snake on this square. One on the last square never bites.
pub fn is_snake(square: Square, k: u64) -> bool {
    u64::from(square).is_multiple_of(k)
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::die::tests::any_die;

    /// Boards of up to `longest` squares with every kind of die and rule. Some cannot be finished.
    pub fn any_board(longest: Square) -> impl Strategy<Value = Board> {
        let overshoot = prop::sample::select(&[Overshoot::Stay, Overshoot::Win, Overshoot::Bounce]);
        let rules = (2..=longest, 0..=1u32, any_die(20), overshoot);
        rules.prop_flat_map(|(length, start, die, overshoot)| {
            prop::collection::vec((start..length, start..=length), 0..10)
                .prop_map(move |jumps| Board::new(length, jumps, start, die.clone(), overshoot))
        })
    }

    #[test]
    fn the_assignments_game() {
        let board = Board::homework(20, 5);
        let mut square = board.start;
        let visited = [3, 4, 2, 3, 8, 5, 4, 2, 4, 1].map(|total| {
            square = board.advance(square, total);
            square
        });
        assert_eq!(visited, [4, 8, 1, 4, 12, 17, 17, 19, 19, 20]);
    }

    #[test]
    fn a_spacing_is_found_only_in_a_full_list_of_snakes_to_the_start() {
        let spacing = |jumps: &[(Square, Square)]| {
            Board::new(15, jumps.into(), 1, Die::HOMEWORK, Overshoot::Stay).snake_spacing()
        };
        assert_eq!(spacing(&[(5, 1), (10, 1)]), Some(5));
        assert_eq!(spacing(&[]), Some(15));
        for jumps in [&[(5, 1)][..], &[(5, 1), (10, 2)], &[(5, 1), (10, 1), (11, 1)]] {
            assert_eq!(spacing(jumps), None);
        }
    }

    #[test]
    fn jumps_do_not_chain_and_staying_fires_none() {
        let board = Board::new(10, [(3, 8), (8, 2)].into(), 0, Die::HOMEWORK, Overshoot::Stay);
        assert_eq!([board.advance(0, 3), board.advance(8, 5), board.advance(7, 1)], [8, 8, 2]);
    }

    #[test]
    fn a_bounce_is_a_walk_that_turns_at_both_ends() {
        for (start, length) in [(0, 1), (1, 2), (0, 5), (1, 7)] {
            let board = Board::new(length, [].into(), start, Die::HOMEWORK, Overshoot::Bounce);
            for from in start..=length {
                let (mut square, mut forward) = (from, true);
                for total in 1..40 {
                    forward = square == start || (forward && square != length);
                    square = if forward { square + 1 } else { square - 1 };
                    assert_eq!(board.advance(from, total), square);
                }
            }
        }
    }
}
