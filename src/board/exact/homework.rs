//! The mean of a homework board in one pass, for a batch that has less to play than a solve costs.
//!
//! An *attempt* lasts until the piece finishes or a snake sends it back to the start. From square
//! `s` it takes `a(s)` turns and finishes with the chance `f(s)`, so the mean is
//!
//! ```text
//! m(1) = a(1) / f(1),   m(s) = a(s) + (1 - f(s)) m(1)
//! ```
//!
//! A throw from `s` lands on one of the next five squares, or is a throw from `s + 6`. Summed over
//! the throws that fit, with `a = 0` and `f = 0` where one lands on a snake,
//!
//! ```text
//! a(s) = (1 + Σ p a(landed)) / Σ p,   f(s) = Σ p f(landed) / Σ p
//! ```

use std::array::from_fn;

use crate::board::{Board, Square};

/// Beyond this, rounding in `1 - f(s)` could be worth more than a turn.
const LONGEST: f64 = 1e12;

/// `None` for any other board, and where games from the start are endless or very long.
pub fn homework_mean(board: &Board, origin: Square) -> Option<f64> {
    let k = board.homework_spacing().filter(|_| board.is_homework())?;
    // The next squares' `p`, `p a` and `p f`, the nearest first: for a landing, and for a throw.
    let (mut landings, mut throws) = ([[0.0; 5]; 3], [[0.0; 6]; 3]);
    (landings[0][0], landings[2][0]) = (1.0, 1.0);
    let (mut attempt, mut from_origin) = ([0.0, 1.0], [0.0, 1.0]);
    let mut past_a_snake = u64::from(board.length - 1) % k;
    for square in (1..board.length).rev() {
        // The nearest square is added last, since it has only just been worked out.
        let throw @ [fits, turns, finishes]: [f64; 3] = from_fn(|part| {
            landings[part].iter().rfold(throws[part][5], |sum, it| sum + it) * (1.0 / 6.0)
        });
        attempt = [(1.0 + turns) * fits.recip(), finishes * fits.recip()];
        let landing =
            if past_a_snake == 0 { [1.0, 0.0, 0.0] } else { [1.0, attempt[0], attempt[1]] };
        landings = from_fn(|part| pushed(landing[part], landings[part]));
        throws = from_fn(|part| pushed(throw[part], throws[part]));
        past_a_snake = past_a_snake.checked_sub(1).unwrap_or(k - 1);
        if square == origin {
            from_origin = attempt;
        }
    }
    let (from_start, [turns, finishes]) = (attempt[0] / attempt[1], from_origin);
    (from_start < LONGEST).then(|| turns + (1.0 - finishes).max(0.0) * from_start)
}

#[inline]
fn pushed<const N: usize>(first: f64, others: [f64; N]) -> [f64; N] {
    from_fn(|at| if at == 0 { first } else { others[at - 1] })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::exact::remaining_turns;
    use crate::watch::Watch;

    proptest! {
        #[test]
        fn it_agrees_with_the_general_solver(length in 1..300u32, k in 1..40u64) {
            let board = Board::homework(length, k);
            let means = remaining_turns(&board, &mut Watch::nobody())?;
            for origin in 1..=length {
                let mean = homework_mean(&board, origin);
                prop_assert_eq!(mean.is_some(), means[1] < LONGEST);
                let error = mean.map_or(0.0, |mean| (mean - means[origin as usize]).abs());
                prop_assert!(error <= 1e-12 * means[1], "{error} from {origin}");
            }
        }
    }
}
