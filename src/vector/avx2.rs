//! The back end for AVX2.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Kernel, Vector, shuffles};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_supported());
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const ROWS_AT_ONCE: usize = 1;

    type Table = [Self; 16];
    type Paired = Self;

    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `run` hands out this type, and it has checked for these features.
        unsafe { enabled(work) }
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        shuffles::differences(entries)
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self {
        shuffles::look_up(
            self,
            &table[..ROWS],
            #[inline(always)]
            |row, indices, less| {
                // SAFETY: as in `enable`.
                Self(unsafe { _mm256_shuffle_epi8(row.0, _mm256_subs_epi8(indices.0, less.0)) })
            },
        )
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: as in `enable`.
        unsafe { _mm256_movemask_epi8(self.0) }.cast_unsigned().into()
    }

    by_intrinsics! {
        and(a, b) = _mm256_and_si256(a, b);
        and_not(a, b) = _mm256_andnot_si256(b, a);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        select(mask, a, b) = _mm256_blendv_epi8(b, a, mask);

        wrapping_sub(a, b) = _mm256_sub_epi8(a, b);
        saturating_add(a, b) = _mm256_adds_epu8(a, b);
        saturating_sub(a, b) = _mm256_subs_epu8(a, b);
        average(a, b) = _mm256_avg_epu8(a, b);
        equals(a, b) = _mm256_cmpeq_epi8(a, b);
        at_most(a, b) = _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
        exceeds_i8(a, b) = _mm256_cmpgt_epi8(a, b);

        saturating_add_i16(a, b) = _mm256_adds_epi16(a, b);
        wrapping_mul_i16(a, b) = _mm256_mullo_epi16(a, b);
        scaled_product_i16(a, b) = _mm256_mulhrs_epi16(a, b);
        equals_i16(a, b) = _mm256_cmpeq_epi16(a, b);
        exceeds_i16(a, b) = _mm256_cmpgt_epi16(a, b);

        wrapping_add_u64(a, b) = _mm256_add_epi64(a, b);
        shift_left_u64<BITS>(a) = _mm256_slli_epi64::<BITS>(a);
        shift_right_u64<BITS>(a) = _mm256_srli_epi64::<BITS>(a);
    }
}
