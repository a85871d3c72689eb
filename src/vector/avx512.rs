//! The back end for AVX-512. Masks are widened to vectors, which the compiler undoes where a mask
//! register serves.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Kernel, Vector};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("bmi1")
}

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_supported());
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const ROWS_AT_ONCE: usize = 8;

    type Table = [__m512i; 4];

    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512vbmi,bmi1")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `run` hands out this type, and it has checked for these features.
        unsafe { enabled(work) }
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        cast(*entries)
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, &[a, b, c, d]: &Self::Table) -> Self {
        // SAFETY: as in `enable`.
        Self(unsafe {
            match ROWS {
                ..=4 => _mm512_permutexvar_epi8(self.0, a),
                5..=8 => _mm512_permutex2var_epi8(a, self.0, b),
                _ => _mm512_mask_blend_epi8(
                    _mm512_movepi8_mask(self.0),
                    _mm512_permutex2var_epi8(a, self.0, b),
                    _mm512_permutex2var_epi8(c, self.0, d),
                ),
            }
        })
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: as in `enable`.
        unsafe { _mm512_movepi8_mask(self.0) }
    }

    by_intrinsics! {
        and(a, b) = _mm512_and_si512(a, b);
        and_not(a, b) = _mm512_andnot_si512(b, a);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        select(mask, a, b) = _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), b, a);

        wrapping_sub(a, b) = _mm512_sub_epi8(a, b);
        saturating_add(a, b) = _mm512_adds_epu8(a, b);
        saturating_sub(a, b) = _mm512_subs_epu8(a, b);
        average(a, b) = _mm512_avg_epu8(a, b);
        equals(a, b) = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        at_most(a, b) = _mm512_movm_epi8(_mm512_cmple_epu8_mask(a, b));
        exceeds_i8(a, b) = _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b));

        saturating_add_i16(a, b) = _mm512_adds_epi16(a, b);
        wrapping_mul_i16(a, b) = _mm512_mullo_epi16(a, b);
        scaled_product_i16(a, b) = _mm512_mulhrs_epi16(a, b);
        select_i16(mask, a, b) = _mm512_mask_blend_epi16(_mm512_movepi16_mask(mask), b, a);
        equals_i16(a, b) = _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b));
        exceeds_i16(a, b) = _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b));

        wrapping_add_u64(a, b) = _mm512_add_epi64(a, b);
        shift_left_u64<BITS>(a) = _mm512_sllv_epi64(a, _mm512_set1_epi64(BITS.into()));
        shift_right_u64<BITS>(a) = _mm512_srlv_epi64(a, _mm512_set1_epi64(BITS.into()));
    }
}
