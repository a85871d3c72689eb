//! What one turn is worth.

use super::decisions::Decisions;
use super::rules::{FACES, Score, safe_rolls};
use crate::error::Result;
use crate::memory;

const CHANCE_OF_A_FACE: f64 = 1.0 / FACES as f64;

/// The rest of a turn: the means of two quantities over the ways that do not bust, and the chance
/// that it does. What a bust is worth stays open, since that depends on this very turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub kept: [f64; 2],
    pub bust: f64,
}

impl Prospect {
    #[inline]
    pub fn sure(kept: [f64; 2]) -> Self {
        Self { kept, bust: 0.0 }
    }

    #[inline]
    pub fn given(self, after_a_bust: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|side| self.kept[side] + self.bust * after_a_bust[side])
    }
}

/// The prospect at the start of a turn, worked out backwards from the turn score `winning`, which
/// is worth `won`. `choose` gets each turn score above 0 with the prospect of rolling there, and
/// gives the prospect of what the player does.
#[inline]
pub fn sweep(
    winning: Score,
    won: [f64; 2],
    mut choose: impl FnMut(Score, Prospect) -> Prospect,
) -> Prospect {
    let mut ahead = [Prospect::sure(won); FACES as usize];
    for turn in (1..winning).rev() {
        let [a, b, c, d, e, _] = ahead;
        ahead = [choose(turn, roll(&ahead)), a, b, c, d, e];
    }
    roll(&ahead)
}

/// `ahead` begins at a turn score one higher. The newest entry is added last, so that the sum need
/// not wait for it.
#[inline]
fn roll(ahead: &[Prospect; FACES as usize]) -> Prospect {
    let busts = Prospect { kept: [-0.0; 2], bust: 1.0 };
    let sum = safe_rolls(0).rev().map(|gain| ahead[gain - 1]).fold(busts, |sum, next| Prospect {
        kept: [sum.kept[0] + next.kept[0], sum.kept[1] + next.kept[1]],
        bust: sum.bust + next.bust,
    });
    Prospect { kept: sum.kept.map(|sum| sum * CHANCE_OF_A_FACE), bust: sum.bust * CHANCE_OF_A_FACE }
}

/// The prospect of a turn by a known strategy. `held` gives the worth of holding at a new total.
pub fn follow(
    decisions: &Decisions,
    own: Score,
    opponent: Score,
    won: [f64; 2],
    held: impl Fn(Score) -> [f64; 2],
) -> Prospect {
    sweep(decisions.out_of_reach(own, opponent), won, |turn, roll| {
        if decisions.rolls(own, opponent, turn) { roll } else { Prospect::sure(held(own + turn)) }
    })
}

/// The chance of banking each score in one turn that holds at `points`.
pub fn turn_scores(points: Score) -> Result<Vec<f64>> {
    let points = points.max(1);
    let mut chances = memory::filled(0.0, points + FACES as usize)?;
    chances[0] = 1.0;
    let mut busts = 0.0;
    for turn in 0..points {
        let each = std::mem::take(&mut chances[turn]) / f64::from(FACES);
        busts += each;
        safe_rolls(turn).for_each(|next| chances[next] += each);
    }
    chances[0] = busts.min(1.0);
    Ok(chances)
}
