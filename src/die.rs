//! Dice.

use crate::error::{Error, Result};

pub type Face = u32;
pub type Total = u64;

pub const MAX_FACES: Face = 100;

/// A fair die. If it explodes, its top face is thrown again and added, without limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    faces: Face,
    explode: bool,
}

impl Die {
    pub const HOMEWORK: Self = Self { faces: 6, explode: true };

    /// `faces` is from 1 to [`MAX_FACES`].
    pub fn new(faces: Face, explode: bool) -> Result<Self> {
        assert!((1..=MAX_FACES).contains(&faces));
        if explode && faces == 1 {
            return Err(Error::Invalid(
                "faces must be at least 2 when explode is true, got 1: the throw would never end"
                    .into(),
            ));
        }
        Ok(Self { faces, explode })
    }

    pub fn faces(self) -> Face {
        self.faces
    }

    pub fn explodes(self) -> bool {
        self.explode
    }

    /// The faces from 1 to this one end a throw.
    pub fn last_stopping_face(self) -> Face {
        self.faces - Face::from(self.explode)
    }

    pub fn stops_on(self, face: Face) -> bool {
        face <= self.last_stopping_face()
    }

    /// The total of one throw, with each face supplied by `roll`.
    pub fn throw<E>(
        self,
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

/// Reads `code` as `dice` digits in base `faces`, so that uniform codes give fair dice.
pub fn faces_of(code: u32, faces: Face, dice: u32) -> impl Iterator<Item = Face> {
    (0..dice).map(move |place| code / faces.pow(place) % faces + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(die: Die, faces: &[Face]) -> Option<Total> {
        let mut faces = faces.iter().copied();
        die.throw(|| faces.next().ok_or(())).ok()
    }

    #[test]
    fn only_an_exploding_top_face_is_thrown_again() {
        assert_eq!(total(Die::HOMEWORK, &[6, 6, 4, 1]), Some(16));
        assert_eq!(total(Die::HOMEWORK, &[5, 1]), Some(5));
        assert_eq!(total(Die::new(6, false).unwrap(), &[6, 4]), Some(6));
    }

    #[test]
    fn a_one_faced_die_cannot_explode() {
        assert!(matches!(Die::new(1, true), Err(Error::Invalid(_))));
    }
}
