//! Who wins a race of several pieces that do not interact.
//!
//! A seat wins in turn t if its game takes t turns, the games of the seats before it take more, and
//! those of the seats after it take at least as many.

use super::law::{Chances, Tail};
use super::unfolding::Unfolding;
use crate::error::Result;
use crate::watch::Watch;

pub fn win_probabilities(
    known: &mut Unfolding,
    players: usize,
    watch: &mut Watch,
) -> Result<Vec<f64>> {
    let mut wins = vec![0.0; players];
    let mut before = Chances::BEFORE_THE_START;
    for turn in 0.. {
        let listed = known.until(watch, |law| match law.listed.get(turn) {
            None if law.tail.is_none() => None,
            listed => Some(listed.copied()),
        })?;
        let Some(now) = listed else { break };
        for (seat, win) in wins.iter_mut().enumerate() {
            *win +=
                now.pmf * now.sf.powi(seat as i32) * before.sf.powi((players - 1 - seat) as i32);
        }
        // The last seat has the least chance, and what is undecided can no longer change it.
        if now.sf.powi(players as i32) < 1e-17 * wins[players - 1] {
            return Ok(wins);
        }
        before = now;
        watch.spend(16 * players)?;
    }
    let tail = known.law.tail.as_ref().expect("the list ends only where the tail begins");
    for (seat, win) in wins.iter_mut().enumerate() {
        *win += wins_in_the_tail(tail, seat, players);
        watch.spend(tail.phases.len() * players * players)?;
    }
    Ok(wins)
}

/// With `x` the fraction left after some periods, the seat's chance in each turn of the next period
/// is a polynomial in `x`. Over all periods, each power of `x` adds up to a geometric series.
fn wins_in_the_tail(tail: &Tail, seat: usize, players: usize) -> f64 {
    let (outlasts, ends) = tail.split(1.0);
    let mut wins = 0.0;
    for phase in &tail.phases {
        let mut polynomial = vec![tail.later * phase.pmf];
        for rival in (0..players).filter(|&rival| rival != seat) {
            let ties = if rival > seat { phase.pmf } else { 0.0 };
            let beaten = tail.later * (outlasts + ends * (phase.sf + ties));
            polynomial.push(0.0);
            for power in (1..polynomial.len()).rev() {
                polynomial[power] = polynomial[power] * tail.never + polynomial[power - 1] * beaten;
            }
            polynomial[0] *= tail.never;
        }
        // ends / (1 - outlasts^n) is 1 / (1 + outlasts + ... + outlasts^(n - 1)).
        let mut series = 0.0;
        for coefficient in polynomial {
            series = 1.0 + outlasts * series;
            wins += coefficient / series;
        }
    }
    wins
}
