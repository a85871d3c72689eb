//! The back end for NEON, which every 64-bit Arm has.
#![expect(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::pair::Pair;
use super::{Kernel, Vector};

pub fn is_supported() -> bool {
    cfg!(target_feature = "neon")
}

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_supported());
    kernel.run::<Neon>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Neon(uint8x16_t);

impl Vector for Neon {
    const ROWS_AT_ONCE: usize = 4;

    type Table = [uint8x16x4_t; 4];
    /// An operation takes two or three cycles here, and there are 32 registers.
    type Paired = Pair<Self>;

    #[inline(never)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        cast(*entries)
    }

    /// An index past a part of the table gives 0, so the parts add up.
    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self {
        let mut entries = Self::zeroed();
        for (part, rows) in (0..ROWS.div_ceil(4) as u8).zip(table) {
            let in_part = self.wrapping_sub(Self::splat(64 * part)).0;
            // SAFETY: only `run` hands out this type, and it has checked for NEON.
            entries = entries.or(Self(unsafe {
                match ROWS {
                    1 => vqtbl1q_u8(rows.0, in_part),
                    2 => vqtbl2q_u8(uint8x16x2_t(rows.0, rows.1), in_part),
                    _ => vqtbl4q_u8(*rows, in_part),
                }
            }));
        }
        entries
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        let own_bits = self.and(Self::splat(0x8040_2010_0804_0201_u64)).0;
        // SAFETY: as in `look_up`.
        let halves = unsafe { [vaddv_u8(vget_low_u8(own_bits)), vaddv_u8(vget_high_u8(own_bits))] };
        u16::from_le_bytes(halves).into()
    }

    by_intrinsics! {
        and(a, b) = vandq_u8(a, b);
        and_not(a, b) = vbicq_u8(a, b);
        or(a, b) = vorrq_u8(a, b);
        xor(a, b) = veorq_u8(a, b);
        select(mask, a, b) = vbslq_u8(mask, a, b);

        wrapping_sub(a, b) = vsubq_u8(a, b);
        saturating_add(a, b) = vqaddq_u8(a, b);
        saturating_sub(a, b) = vqsubq_u8(a, b);
        average(a, b) = vrhaddq_u8(a, b);
        equals(a, b) = vceqq_u8(a, b);
        at_most(a, b) = vcleq_u8(a, b);
        exceeds_i8(a, b) = vcgtq_s8(a, b);
        shift_right<BITS>(a) = vshrq_n_u8::<BITS>(a);

        saturating_add_i16(a, b) = vqaddq_s16(a, b);
        wrapping_mul_i16(a, b) = vmulq_s16(a, b);
        scaled_product_i16(a, b) = vqrdmulhq_s16(a, b);
        equals_i16(a, b) = vceqq_s16(a, b);
        exceeds_i16(a, b) = vcgtq_s16(a, b);

        wrapping_add_u64(a, b) = vaddq_u64(a, b);
        shift_left_u64<BITS>(a) = vshlq_n_u64::<BITS>(a);
        shift_right_u64<BITS>(a) = vshrq_n_u64::<BITS>(a);
    }
}
