//! Flags as bits.

/// Packs eight bytes of 0 or 1, the first lowest. The product gathers them in its top byte.
#[inline]
pub fn pack(flags: [u8; 8]) -> u8 {
    (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_byte_is_packed_from_its_bits() {
        for byte in 0..=u8::MAX {
            assert_eq!(super::pack(std::array::from_fn(|bit| byte >> bit & 1)), byte);
        }
    }
}
