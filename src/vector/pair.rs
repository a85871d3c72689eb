//! Two vectors as one of twice the width.
//!
//! Each step of a game waits for the one before. A kernel that runs on a pair has two such chains in
//! its loop, and the CPU works on one while the other waits.

use bytemuck::{Pod, Zeroable};

use super::Vector;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pair<V>([V; 2]);

/// Defines operations of [`Vector`] by those of each half.
macro_rules! by_halves {
    ($($name:ident $(<$constant:ident>)? ($($other:ident),*);)*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: i32>)? (self $(, $other: Self)*) -> Self {
            Self([
                self.0[0].$name $(::<$constant>)? ($($other.0[0]),*),
                self.0[1].$name $(::<$constant>)? ($($other.0[1]),*),
            ])
        }
    )*};
}

impl<V: Vector> Vector for Pair<V> {
    const ROWS_AT_ONCE: usize = V::ROWS_AT_ONCE;

    type Table = V::Table;
    type Paired = Self;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        V::enable(work)
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        V::table(entries)
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self {
        Self([self.0[0].look_up::<ROWS>(table), self.0[1].look_up::<ROWS>(table)])
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0[0].bits() | self.0[1].bits() << V::BYTES
    }

    by_halves! {
        and(b);
        and_not(b);
        or(b);
        xor(b);
        select(a, b);

        wrapping_sub(b);
        saturating_add(b);
        saturating_sub(b);
        average(b);
        equals(b);
        at_most(b);
        exceeds_i8(b);
        shift_right<BITS>();

        saturating_add_i16(b);
        wrapping_mul_i16(b);
        scaled_product_i16(b);
        select_i16(a, b);
        equals_i16(b);
        exceeds_i16(b);

        wrapping_add_u64(b);
        shift_left_u64<BITS>();
        shift_right_u64<BITS>();
    }
}
