//! The lane kernel on AVX-512: all 64 lanes in one vector. Its twin is [`super::portable`].

use std::arch::x86_64::*;

use bytemuck::cast;

use super::tables::{AliasTable, START, STOPS};
use super::tally::{Log, STEPS_PER_ROUND};
use super::{LANES, Seeds, Tables, Tally};
use crate::error::Result;
use crate::watch::Watch;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("popcnt")
}

#[expect(unsafe_code)]
pub fn play(tables: &Tables, seeds: &Seeds, tally: &mut Tally, watch: &mut Watch) -> Result<()> {
    assert!(is_supported());
    // SAFETY: the CPU has the features that `play_rounds` is compiled for, as just checked.
    unsafe {
        match tables.furthest {
            ..128 => play_rounds::<false>(tables, seeds, tally, watch),
            128.. => play_rounds::<true>(tables, seeds, tally, watch),
        }
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,popcnt")]
fn play_rounds<const LONG_BOARD: bool>(
    tables: &Tables,
    seeds: &Seeds,
    tally: &mut Tally,
    watch: &mut Watch,
) -> Result<()> {
    let mut generators = std::array::from_fn(|word| cast(seeds.map(|seed| seed[word])));
    let (start, furthest) = (splat(START), splat(tables.furthest));
    let AliasTable { thresholds, below, otherwise } = tables.die;
    let die = [thresholds.map(|height| height * 16), below, otherwise].map(|row| cast([row; 4]));
    let (mut squares, mut reaches) = (start, start);
    let (mut log, mut endings) = (Log::new(), Endings::new());
    loop {
        let board = cast(tables.destinations);
        let (mut turns, mut logged) = (splat(0), 0);
        for _ in 0..STEPS_PER_ROUND {
            let steps = steps_of(&die, next_bytes(&mut generators));
            let stops = _mm512_movepi8_mask(steps);
            reaches = _mm512_adds_epu8(reaches, _mm512_and_si512(steps, splat(!STOPS)));
            let destinations = look_up::<LONG_BOARD>(&board, reaches);
            let moves = _mm512_mask_cmple_epu8_mask(stops, reaches, furthest);
            let finished = _mm512_mask_testn_epi8_mask(moves, destinations, destinations);
            squares = _mm512_mask_max_epu8(squares, moves, destinations, start);
            reaches = _mm512_mask_mov_epi8(reaches, stops, squares);
            turns = _mm512_mask_add_epi8(turns, stops, turns, splat(1));
            logged = log.note(logged, finished, cast(turns));
        }
        for (&lane, &turns) in endings.gather(&log, logged) {
            tally.finish(lane.into(), turns);
        }
        if tally.end_round(cast(turns), watch)? {
            return Ok(());
        }
    }
}

/// The lane and turn count of each game that ended in a round. Short games end in nearly every
/// step, and one flat list avoids a mispredicted loop over each step's bits.
struct Endings {
    lanes: [u8; LANES * STEPS_PER_ROUND],
    turns: [u8; LANES * STEPS_PER_ROUND],
}

impl Endings {
    fn new() -> Self {
        Self { lanes: [0; _], turns: [0; _] }
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi2,popcnt")]
    fn gather(&mut self, log: &Log, logged: usize) -> impl Iterator<Item = (&u8, &u8)> + use<'_> {
        let lanes: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let mut count = 0;
        for (finished, turns) in log.entries(logged) {
            for (list, bytes) in [(&mut self.lanes, lanes), (&mut self.turns, turns.0)] {
                let packed: [u8; LANES] = cast(_mm512_maskz_compress_epi8(finished, cast(bytes)));
                list[count..][..LANES].copy_from_slice(&packed);
            }
            count += finished.count_ones() as usize;
        }
        self.lanes[..count].iter().zip(&self.turns)
    }
}

/// One output of eight xoshiro256++ generators.
#[inline]
#[target_feature(enable = "avx512f")]
fn next_bytes(state: &mut [__m512i; 4]) -> __m512i {
    let [a, b, c, d] = *state;
    let (c_a, d_b) = (_mm512_xor_si512(c, a), _mm512_xor_si512(d, b));
    *state = [
        _mm512_xor_si512(a, d_b),
        _mm512_xor_si512(b, c_a),
        _mm512_xor_si512(c_a, _mm512_slli_epi64::<17>(b)),
        _mm512_rol_epi64::<45>(d_b),
    ];
    _mm512_add_epi64(_mm512_rol_epi64::<23>(_mm512_add_epi64(a, d)), a)
}

/// The alias table's rows are repeated and its thresholds scaled, so whole bytes serve for both halves.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn steps_of(&[thresholds, below, otherwise]: &[__m512i; 3], bytes: __m512i) -> __m512i {
    let is_below = _mm512_cmplt_epu8_mask(bytes, _mm512_permutexvar_epi8(bytes, thresholds));
    _mm512_mask_permutexvar_epi8(_mm512_permutexvar_epi8(bytes, otherwise), is_below, bytes, below)
}

/// Without `WHOLE`, only indices below 128 are right.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn look_up<const WHOLE: bool>(table: &[__m512i; 4], indices: __m512i) -> __m512i {
    let low = _mm512_permutex2var_epi8(table[0], indices, table[1]);
    if !WHOLE {
        return low;
    }
    let high = _mm512_permutex2var_epi8(table[2], indices, table[3]);
    _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high)
}

#[inline]
fn splat(byte: u8) -> __m512i {
    cast([byte; LANES])
}
