//! The few vector operations that the kernels are written in.
//!
//! A kernel is generic over [`Vector`], and [`Level`] runs it with the back end for this CPU.
//! `portable.rs` says what each operation means, and every other back end must match it bit for bit.
//! To add an instruction set, write a file like `avx2.rs` and list it in `level.rs`.

/// Defines operations of [`Vector`] by intrinsics, casting to and from whatever types those take.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! by_intrinsics {
    ($($name:ident $(<$constant:ident>)? ($first:ident $(, $other:ident)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: i32>)? (self $(, $other: Self)*) -> Self {
            let $first = cast(self);
            $(let $other = cast($other);)*
            // SAFETY: `Self` is private to its file, whose `run` hands it to a kernel only on a CPU
            // that has these instructions.
            cast(unsafe { $body })
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod level;
pub mod maps;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "aarch64", test))]
mod pair;
mod portable;
#[cfg(target_arch = "x86_64")]
mod shuffles;

use bytemuck::Pod;

pub use self::level::Level;

/// The bytes in the widest vector, and in the narrowest.
pub const WIDEST: usize = 64;
pub const NARROWEST: usize = 16;
/// A table's size is counted in rows of this many bytes.
pub const ROW: usize = 16;

/// Work that can be done with any back end.
pub trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Lanes of one byte or, where an operation's name says so, of 16 or 64 bits.
///
/// A comparison gives a *mask*: all ones in the lanes where it holds, and zeros in the others.
pub trait Vector: Pod {
    const BYTES: usize = size_of::<Self>();
    /// How many rows of a table cost no more to look up in than one.
    const ROWS_AT_ONCE: usize;
    /// Whether a whole table is as quick as the other forms in [`maps`].
    const HAS_QUICK_TABLES: bool = Self::ROWS_AT_ONCE >= 8;
    /// Whether it looks up a row at a time, reading only the column and the sign of an index.
    const BY_SHUFFLES: bool = Self::ROWS_AT_ONCE == 1;

    /// Whether it looks up one lane at a time, which costs more than a dozen operations.
    const BY_LANES: bool = Self::ROWS_AT_ONCE == 16;

    /// 256 bytes, laid out for [`Self::look_up`].
    type Table: Copy;
    /// What a loop with little state runs on: two vectors at once, where that is quicker.
    type Paired: Vector;

    /// Compiles `work` with this back end's instructions, as far as it is inlined. So all that it
    /// calls on vectors is `#[inline(always)]`.
    fn enable<T>(work: impl FnOnce() -> T) -> T;

    fn table(entries: &[u8; 256]) -> Self::Table;
    /// The entry for each byte. Past the first `ROWS` rows, the result means nothing.
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self;
    /// A bit for each lane of a mask, the first lowest.
    fn bits(self) -> u64;

    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self` is a mask.
    fn select(self, chosen: Self, otherwise: Self) -> Self;

    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// Halves are rounded up.
    fn average(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
    fn exceeds_i8(self, other: Self) -> Self;

    fn saturating_add_i16(self, other: Self) -> Self;
    fn wrapping_mul_i16(self, other: Self) -> Self;
    /// The product over 2^15, with halves rounded up. Neither factor is negative.
    fn scaled_product_i16(self, other: Self) -> Self;
    fn equals_i16(self, other: Self) -> Self;
    fn exceeds_i16(self, other: Self) -> Self;

    fn wrapping_add_u64(self, other: Self) -> Self;
    fn shift_left_u64<const BITS: i32>(self) -> Self;
    fn shift_right_u64<const BITS: i32>(self) -> Self;

    #[inline(always)]
    fn select_i16(self, chosen: Self, otherwise: Self) -> Self {
        self.select(chosen, otherwise)
    }

    /// The entry in the first row for the column of each byte. From 128 on, it is 0 if
    /// [`Self::BY_SHUFFLES`], and otherwise means nothing.
    #[inline(always)]
    fn look_up_column(self, table: &Self::Table) -> Self {
        let columns = if Self::BY_SHUFFLES { self } else { self.and(Self::splat(ROW as u8 - 1)) };
        columns.look_up::<1>(table)
    }

    /// Shifts each byte.
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self.shift_right_u64::<BITS>().and(Self::splat(u8::MAX >> BITS))
    }

    /// `value` in every lane of its size.
    #[inline(always)]
    fn splat<T: Pod>(value: T) -> Self {
        let mut vector = Self::zeroed();
        vector.lanes_mut().fill(value);
        vector
    }

    #[inline(always)]
    fn lanes_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[cfg(test)]
mod tests;
