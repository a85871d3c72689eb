//! The back end for AVX-512. Masks are widened to vectors, which the compiler undoes where a mask
//! register serves.
//!
//! Only tables need VBMI. The Xeons that lack it, which many clouds still run, use shuffles.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Kernel, Vector, shuffles};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("bmi1")
}

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    match is_x86_feature_detected!("avx512vbmi") {
        true => run_with::<true, K>(kernel),
        false => run_with::<false, K>(kernel),
    }
}

pub(super) fn run_with<const VBMI: bool, K: Kernel>(kernel: K) -> K::Output {
    assert!(is_supported() && (!VBMI || is_x86_feature_detected!("avx512vbmi")));
    kernel.run::<Avx512<VBMI>>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512<const VBMI: bool>(__m512i);

impl<const VBMI: bool> Vector for Avx512<VBMI> {
    const ROWS_AT_ONCE: usize = if VBMI { 8 } else { 1 };

    /// With VBMI, the entries as they are in the first four.
    type Table = [Self; 16];
    type Paired = Self;

    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512vbmi,bmi1")]
        fn with_vbmi<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx512bw,bmi1")]
        fn without<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `run_with` hands out this type, and it has checked for these features.
        unsafe { if VBMI { with_vbmi(work) } else { without(work) } }
    }

    fn table(entries: &[u8; 256]) -> Self::Table {
        if VBMI { cast([*entries; 4]) } else { shuffles::differences(entries) }
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &Self::Table) -> Self {
        if !VBMI {
            return shuffles::look_up(
                self,
                &table[..ROWS],
                #[inline(always)]
                |row, indices, less| {
                    // SAFETY: as in `enable`.
                    Self(unsafe { _mm512_shuffle_epi8(row.0, _mm512_subs_epi8(indices.0, less.0)) })
                },
            );
        }
        let [Self(a), Self(b), Self(c), Self(d), ..] = *table;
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
