//! The back end for any CPU, and the definition that the others must match. `wide` gives it the
//! vector instructions that every CPU of the target has, or else plain loops.

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::cast;
use wide::{i8x16, i16x8, u8x16, u64x2};

use super::{Kernel, Vector};

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<u8x16>()
}

/// Defines operations of [`Vector`] on the lanes of another type.
macro_rules! in_lanes {
    ($($name:ident($a:ident, $b:ident: $lanes:ty) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b): ($lanes, $lanes) = (cast(self), cast(other));
            cast($body)
        }
    )*};
}

impl Vector for u8x16 {
    const ROWS_AT_ONCE: usize = 16;

    /// The entries at each place in a word. A vector is much quicker to put together from four
    /// words than from sixteen bytes.
    type Table = [[u32; 256]; 4];
    type Paired = Self;

    #[inline(never)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        from_fn(|place| entries.map(|entry| (u32::from(entry) << (8 * place)).to_le()))
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self {
        let mut words = [0; 4];
        for (word, indices) in words.iter_mut().zip(black_box(self.as_array()).chunks(4)) {
            for (entries, &index) in table.iter().zip(indices) {
                *word |= entries[usize::from(index)];
            }
        }
        cast(words)
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bitmask().into()
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        self.bitselect(chosen, otherwise)
    }

    in_lanes! {
        and(a, b: u8x16) = a & b;
        and_not(a, b: u8x16) = a & !b;
        or(a, b: u8x16) = a | b;
        xor(a, b: u8x16) = a ^ b;

        wrapping_sub(a, b: u8x16) = a - b;
        saturating_add(a, b: u8x16) = a.saturating_add(b);
        saturating_sub(a, b: u8x16) = a.saturating_sub(b);
        average(a, b: u8x16) = (a | b) - (a ^ b).shift_right::<1>();
        equals(a, b: u8x16) = a.simd_eq(b);
        at_most(a, b: u8x16) = a.min(b).simd_eq(a);
        exceeds_i8(a, b: i8x16) = a.simd_gt(b);

        saturating_add_i16(a, b: i16x8) = a.saturating_add(b);
        wrapping_mul_i16(a, b: i16x8) = a * b;
        scaled_product_i16(a, b: i16x8) = a.mul_scale_round(b);
        equals_i16(a, b: i16x8) = a.simd_eq(b);
        exceeds_i16(a, b: i16x8) = a.simd_gt(b);

        wrapping_add_u64(a, b: u64x2) = a + b;
    }

    #[inline(always)]
    fn shift_left_u64<const BITS: i32>(self) -> Self {
        cast(cast::<_, u64x2>(self) << BITS)
    }

    #[inline(always)]
    fn shift_right_u64<const BITS: i32>(self) -> Self {
        cast(cast::<_, u64x2>(self) >> BITS)
    }
}
