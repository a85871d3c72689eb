//! The lane kernel on AVX2: the 64 lanes in two vectors. Its twin is [`super::portable`].

use std::arch::x86_64::*;

use bytemuck::cast;

use super::tables::{AliasTable, FINISHED, START, STOPS};
use super::tally::{Log, STEPS_PER_ROUND};
use super::{Seeds, Tables, Tally};
use crate::error::Result;
use crate::watch::Watch;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

#[expect(unsafe_code)]
pub fn play(tables: &Tables, seeds: &Seeds, tally: &mut Tally, watch: &mut Watch) -> Result<()> {
    assert!(is_supported());
    // SAFETY: the CPU has the features that `play_rounds` is compiled for, as just checked.
    unsafe {
        match tables.furthest {
            ..32 => play_rounds::<2>(tables, seeds, tally, watch),
            32..64 => play_rounds::<4>(tables, seeds, tally, watch),
            64..128 => play_rounds::<8>(tables, seeds, tally, watch),
            128.. => play_rounds::<16>(tables, seeds, tally, watch),
        }
    }
}

/// The board takes up to `ROWS` rows of 16 squares.
#[target_feature(enable = "avx2,bmi1")]
fn play_rounds<const ROWS: usize>(
    tables: &Tables,
    seeds: &Seeds,
    tally: &mut Tally,
    watch: &mut Watch,
) -> Result<()> {
    let mut generators = [0, 4].map(|first| {
        std::array::from_fn(|word| cast([0, 1, 2, 3].map(|next| seeds[first + next][word])))
    });
    let board = row_differences::<ROWS>(&tables.destinations);
    let (start, furthest) = (splat(START), splat(tables.furthest));
    let (mut squares, mut reaches) = ([start; 2], [start; 2]);
    let mut steps = [[splat(0); 2]; STEPS_PER_ROUND];
    let mut log = Log::new();
    loop {
        // Sixteen registers cannot hold the generators and the board, so they take turns.
        for (half, generators) in generators.iter_mut().enumerate() {
            for steps in &mut steps {
                steps[half] = steps_of(&tables.die, next_bytes(generators));
            }
        }
        let (mut turns, mut logged) = ([splat(0); 2], 0);
        for steps in &steps {
            let mut finished = 0;
            for half in 0..2 {
                let stops = _mm256_cmpgt_epi8(splat(0), steps[half]);
                let faces = _mm256_and_si256(steps[half], splat(!STOPS));
                let reach = _mm256_adds_epu8(reaches[half], faces);
                let destinations = look_up(&board, reach);
                let fits = _mm256_cmpeq_epi8(_mm256_min_epu8(reach, furthest), reach);
                let moves = _mm256_and_si256(stops, fits);
                let ends =
                    _mm256_and_si256(moves, _mm256_cmpeq_epi8(destinations, splat(FINISHED)));
                finished |= u64::from(_mm256_movemask_epi8(ends) as u32) << (32 * half);
                let moved = _mm256_max_epu8(destinations, start);
                squares[half] = _mm256_blendv_epi8(squares[half], moved, moves);
                reaches[half] = _mm256_blendv_epi8(reach, squares[half], stops);
                turns[half] = _mm256_sub_epi8(turns[half], stops);
            }
            logged = log.note(logged, finished, cast(turns));
        }
        tally.finish_logged(&log, logged);
        if tally.end_round(cast(turns), watch)? {
            return Ok(());
        }
    }
}

/// One output of four xoshiro256++ generators.
#[inline]
#[target_feature(enable = "avx2")]
fn next_bytes(state: &mut [__m256i; 4]) -> __m256i {
    let [a, b, c, d] = *state;
    let (c_a, d_b) = (_mm256_xor_si256(c, a), _mm256_xor_si256(d, b));
    *state = [
        _mm256_xor_si256(a, d_b),
        _mm256_xor_si256(b, c_a),
        _mm256_xor_si256(c_a, _mm256_slli_epi64::<17>(b)),
        _mm256_or_si256(_mm256_slli_epi64::<45>(d_b), _mm256_srli_epi64::<19>(d_b)),
    ];
    let sum = _mm256_add_epi64(a, d);
    _mm256_add_epi64(_mm256_or_si256(_mm256_slli_epi64::<23>(sum), _mm256_srli_epi64::<41>(sum)), a)
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps_of(die: &AliasTable, bytes: __m256i) -> __m256i {
    let columns = _mm256_and_si256(bytes, splat(15));
    let heights = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), splat(15));
    let pick = |row: [u8; 16]| _mm256_shuffle_epi8(cast([row; 2]), columns);
    let is_below = _mm256_cmpgt_epi8(pick(die.thresholds), heights);
    _mm256_blendv_epi8(pick(die.otherwise), pick(die.below), is_below)
}

/// Each row of 16 bytes XOR the row before it, starting afresh at index 128.
fn row_differences<const ROWS: usize>(table: &[u8; 256]) -> [__m256i; ROWS] {
    let rows: [u128; 16] = cast(*table);
    std::array::from_fn(|row| cast([rows[row] ^ if row % 8 == 0 { 0 } else { rows[row - 1] }; 2]))
}

/// A shuffle gives 0 for a negative index. So with 16 taken off for each row, the differences up to
/// an index's own row add up to its entry, and no blend is needed.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up<const ROWS: usize>(differences: &[__m256i; ROWS], indices: __m256i) -> __m256i {
    let mut entries = splat(0);
    for (row, &difference) in differences.iter().enumerate() {
        let in_half = _mm256_xor_si256(indices, splat(128 * (row / 8) as u8));
        let in_row = _mm256_subs_epi8(in_half, splat(16 * (row % 8) as u8));
        entries = _mm256_xor_si256(entries, _mm256_shuffle_epi8(difference, in_row));
    }
    entries
}

#[inline]
fn splat(byte: u8) -> __m256i {
    cast([byte; 32])
}
