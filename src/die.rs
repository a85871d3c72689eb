//! Dice. [`Die::outcomes`] is the one place that says what a die can show, and how often.

use std::sync::Arc;

use crate::error::{Error, Result};

pub type Face = u32;
pub type Total = u64;

/// What follows when a die shows some face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// The piece moves, and the turn is over.
    EndTurn,
    /// Another die is thrown and added, before the piece moves.
    Explode,
    /// The piece moves and, unless that ends the game, throws again in the same turn.
    ThrowAgain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub face: Face,
    /// Above 0. The face's chance is this over [`Die::total_weight`].
    pub weight: f64,
    pub then: Then,
}

/// Only its top face, the highest that has a weight, can do anything but end the turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Die {
    faces: Face,
    /// Of the faces from 1, unless they all weigh 1.
    weights: Option<Arc<[f64]>>,
    after_top: Then,
}

impl Die {
    pub const HOMEWORK: Self = Self { faces: 6, weights: None, after_top: Then::Explode };

    pub fn fair(faces: Face, after_top: Then) -> Result<Self> {
        Self::weighted(&vec![1.0; faces as usize], after_top)
    }

    /// `weights` are those of the faces from 1, finite and not negative. Equal ones become 1.
    pub fn weighted(weights: &[f64], after_top: Then) -> Result<Self> {
        assert!(weights.iter().all(|weight| (0.0..f64::INFINITY).contains(weight)));
        let top = weights.iter().rposition(|&weight| weight > 0.0).ok_or(Error::NoFaces)?;
        let weights = &weights[..=top];
        let is_fair = weights.iter().all(|&weight| weight == weights[top]);
        let die = Self {
            faces: weights.len() as Face,
            weights: (!is_fair).then(|| weights.into()),
            after_top,
        };
        if die.outcomes().all(|outcome| outcome.then == Then::Explode) {
            return Err(Error::EndlessThrow);
        }
        Ok(die)
    }

    /// The faces that can come up, from the lowest.
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = Outcome> + Clone {
        let outcome = |face| Outcome { face, weight: self.weight(face), then: self.after(face) };
        (1..=self.faces).map(outcome).filter(|outcome| outcome.weight > 0.0)
    }

    fn weight(&self, face: Face) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[face as usize - 1])
    }

    pub fn total_weight(&self) -> f64 {
        self.outcomes().map(|outcome| outcome.weight).sum()
    }

    /// The top face.
    pub fn faces(&self) -> Face {
        self.faces
    }

    /// Whether every face from 1 to the top weighs 1.
    pub fn is_fair(&self) -> bool {
        self.weights.is_none()
    }

    #[inline]
    pub fn after(&self, face: Face) -> Then {
        if face == self.faces { self.after_top } else { Then::EndTurn }
    }

    pub fn explodes(&self) -> bool {
        self.after_top == Then::Explode
    }

    pub fn throws_again(&self) -> bool {
        self.after_top == Then::ThrowAgain
    }

    /// Whether this face ends a throw.
    #[inline]
    pub fn stops_on(&self, face: Face) -> bool {
        self.after(face) != Then::Explode
    }

    /// The same die, with a turn for each throw.
    pub fn without_again(&self) -> Self {
        let after_top = if self.throws_again() { Then::EndTurn } else { self.after_top };
        Self { after_top, ..self.clone() }
    }

    /// The mean number of dice in a throw.
    pub fn dice_per_throw(&self) -> f64 {
        self.dice_until_no(Then::Explode)
    }

    /// The mean number of throws in a turn that does not end the game.
    pub fn throws_per_turn(&self) -> f64 {
        self.dice_until_no(Then::ThrowAgain)
    }

    fn dice_until_no(&self, then: Then) -> f64 {
        let stopping = self.outcomes().filter(|outcome| outcome.then != then);
        self.total_weight() / stopping.fold(0.0, |sum, outcome| sum + outcome.weight)
    }

    /// The total of one throw, with each face supplied by `roll`.
    pub fn throw<E>(
        &self,
        mut roll: impl FnMut() -> std::result::Result<Face, E>,
    ) -> std::result::Result<Total, E> {
        let mut total = 0;
        loop {
            let face = roll()?;
            total += Total::from(face);
            if self.stops_on(face) {
                return Ok(total);
            }
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A fair die that ends the turn or explodes.
    pub fn fair_die(faces: Face, explode: bool) -> Die {
        Die::fair(faces, if explode { Then::Explode } else { Then::EndTurn }).unwrap()
    }

    /// Dice of up to `faces` faces: fair, with whole weights and gaps, or with any weights.
    pub fn any_die(faces: usize) -> impl Strategy<Value = Die> {
        let weights = prop_oneof![
            prop::collection::vec(Just(1.0), 1..=faces),
            prop::collection::vec((0..4u32).prop_map(f64::from), 1..=faces),
            prop::collection::vec(0.01..1.0, 1..=faces),
        ];
        let after_top = prop::sample::select(&[Then::EndTurn, Then::Explode, Then::ThrowAgain]);
        (weights, after_top)
            .prop_filter_map("not a die", |(weights, then)| Die::weighted(&weights, then).ok())
    }

    fn total(die: &Die, faces: &[Face]) -> Option<Total> {
        let mut faces = faces.iter().copied();
        die.throw(|| faces.next().ok_or(())).ok()
    }

    #[test]
    fn only_an_exploding_top_face_is_added_to() {
        assert_eq!(total(&Die::HOMEWORK, &[6, 6, 4, 1]), Some(16));
        assert_eq!(total(&Die::HOMEWORK, &[5, 1]), Some(5));
        assert_eq!(total(&fair_die(6, false), &[6, 4]), Some(6));
        assert_eq!(total(&Die::fair(6, Then::ThrowAgain).unwrap(), &[6, 4]), Some(6));
    }

    #[test]
    fn the_top_face_is_the_highest_with_a_weight() {
        let die = Die::weighted(&[0.0, 3.0, 0.0, 1.0, 0.0], Then::ThrowAgain).unwrap();
        let outcomes = Vec::from_iter(die.outcomes().map(|it| (it.face, it.weight, it.then)));
        assert_eq!(outcomes, [(2, 3.0, Then::EndTurn), (4, 1.0, Then::ThrowAgain)]);
        assert_eq!((die.faces(), die.total_weight()), (4, 4.0));
    }

    #[test]
    fn a_die_needs_a_face_that_ends_the_throw() {
        assert_eq!(Die::fair(1, Then::Explode), Err(Error::EndlessThrow));
        assert_eq!(Die::weighted(&[0.0, 2.0], Then::Explode), Err(Error::EndlessThrow));
        assert_eq!(Die::weighted(&[0.0], Then::EndTurn), Err(Error::NoFaces));
    }

    proptest! {
        #[test]
        fn only_the_last_outcome_can_prolong_a_turn(die in any_die(20)) {
            let outcomes = Vec::from_iter(die.outcomes());
            let (top, others) = outcomes.split_last().unwrap();
            prop_assert_eq!(top.face, die.faces());
            prop_assert!(others.iter().all(|outcome| outcome.then == Then::EndTurn));
        }
    }
}
