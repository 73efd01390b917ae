//! The network's two inner loops: portable, for AVX2 and for NEON. All three give the same numbers.
#![allow(unsafe_code)]

use super::network::{InputRow, SUM_UNIT, Sums, WIDTH};

/// Sets `to` to `from`, with some rows added and some taken away.
#[inline(always)]
pub fn update(from: &Sums, to: &mut Sums, added: &[&InputRow], removed: &[&InputRow]) {
    #[cfg(target_arch = "x86_64")]
    if crate::chess::cpu::has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::update(from, to, added, removed) };
    }
    #[cfg(target_arch = "aarch64")]
    if cfg!(target_feature = "neon") {
        // SAFETY: the program is built for processors that have NEON.
        return unsafe { neon::update(from, to, added, removed) };
    }
    portable::update(from, to, added, removed);
}

/// The total of each sum, clipped and squared, times its weight.
#[inline(always)]
pub fn weigh(sums: &Sums, weights: &Sums) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if crate::chess::cpu::has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::weigh(sums, weights) };
    }
    #[cfg(target_arch = "aarch64")]
    if cfg!(target_feature = "neon") {
        // SAFETY: the program is built for processors that have NEON.
        return unsafe { neon::weigh(sums, weights) };
    }
    portable::weigh(sums, weights)
}

mod portable {
    use super::{InputRow, SUM_UNIT, Sums};

    #[inline(never)]
    pub fn update(from: &Sums, to: &mut Sums, added: &[&InputRow], removed: &[&InputRow]) {
        *to = *from;
        for row in added {
            to.0.iter_mut().zip(*row).for_each(|(sum, &weight)| *sum = sum.wrapping_add((weight as i8).into()));
        }
        for row in removed {
            to.0.iter_mut().zip(*row).for_each(|(sum, &weight)| *sum = sum.wrapping_sub((weight as i8).into()));
        }
    }

    #[inline(never)]
    pub fn weigh(sums: &Sums, weights: &Sums) -> i32 {
        sums.0.iter().zip(&weights.0).fold(0, |total: i32, (&sum, &weight)| {
            let clipped = sum.clamp(0, SUM_UNIT);
            total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }
}

/// Sums are updated this many vectors at a time, which all stay in registers.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const REGISTERS: usize = 12;
const _: () = assert!(WIDTH.is_multiple_of(12 * 16));

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{InputRow, REGISTERS, SUM_UNIT, Sums, WIDTH};

    const LANES: usize = 16;

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(sums: &Sums, vector: usize) -> __m256i {
        // SAFETY: the chunk is 32 bytes long.
        unsafe { _mm256_loadu_si256(sums.0.as_chunks::<LANES>().0[vector].as_ptr().cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn widen(row: &InputRow, vector: usize) -> __m256i {
        // SAFETY: the chunk is 16 bytes long.
        _mm256_cvtepi8_epi16(unsafe { _mm_loadu_si128(row.as_chunks::<LANES>().0[vector].as_ptr().cast()) })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn update(from: &Sums, to: &mut Sums, added: &[&InputRow], removed: &[&InputRow]) {
        for first in (0..WIDTH / LANES).step_by(REGISTERS) {
            let mut sums = [_mm256_setzero_si256(); REGISTERS];
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = load(from, first + at);
            }
            for row in added {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = _mm256_add_epi16(*sum, widen(row, first + at));
                }
            }
            for row in removed {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = _mm256_sub_epi16(*sum, widen(row, first + at));
                }
            }
            for (chunk, sum) in to.0.as_chunks_mut::<LANES>().0[first..].iter_mut().zip(sums) {
                // SAFETY: the chunk is 32 bytes long.
                unsafe { _mm256_storeu_si256(chunk.as_mut_ptr().cast(), sum) };
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh(sums: &Sums, weights: &Sums) -> i32 {
        let (zero, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(SUM_UNIT));
        let mut totals = zero;
        for vector in 0..WIDTH / LANES {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(load(sums, vector), zero), ceiling);
            let weighed = _mm256_mullo_epi16(clipped, load(weights, vector));
            totals = _mm256_add_epi32(totals, _mm256_madd_epi16(weighed, clipped));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256::<1>(totals));
        let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;

    use super::{InputRow, REGISTERS, SUM_UNIT, Sums, WIDTH};

    const LANES: usize = 8;

    #[inline]
    #[target_feature(enable = "neon")]
    fn load(sums: &Sums, vector: usize) -> int16x8_t {
        // SAFETY: the chunk holds eight numbers.
        unsafe { vld1q_s16(sums.0.as_chunks::<LANES>().0[vector].as_ptr()) }
    }

    #[inline]
    #[target_feature(enable = "neon")]
    fn load_bytes(row: &InputRow, vector: usize) -> int8x8_t {
        // SAFETY: the chunk is eight bytes long.
        unsafe { vld1_s8(row.as_chunks::<LANES>().0[vector].as_ptr().cast()) }
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn update(from: &Sums, to: &mut Sums, added: &[&InputRow], removed: &[&InputRow]) {
        for first in (0..WIDTH / LANES).step_by(REGISTERS) {
            let mut sums = [vdupq_n_s16(0); REGISTERS];
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = load(from, first + at);
            }
            for row in added {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = vaddw_s8(*sum, load_bytes(row, first + at));
                }
            }
            for row in removed {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = vsubw_s8(*sum, load_bytes(row, first + at));
                }
            }
            for (chunk, sum) in to.0.as_chunks_mut::<LANES>().0[first..].iter_mut().zip(sums) {
                // SAFETY: the chunk holds eight numbers.
                unsafe { vst1q_s16(chunk.as_mut_ptr(), sum) };
            }
        }
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn weigh(sums: &Sums, weights: &Sums) -> i32 {
        let (zero, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(SUM_UNIT));
        let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
        for vector in 0..WIDTH / LANES {
            let clipped = vminq_s16(vmaxq_s16(load(sums, vector), zero), ceiling);
            let weighed = vmulq_s16(clipped, load(weights, vector));
            low = vmlal_s16(low, vget_low_s16(weighed), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighed, clipped);
        }
        vaddvq_s32(vaddq_s32(low, high))
    }
}

#[cfg(test)]
mod tests {
    use super::super::network::Aligned;
    use super::*;

    /// `update` and `weigh` take the fastest path that this processor has.
    #[test]
    fn the_fast_path_agrees_with_the_portable_one() {
        let mut dice = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let rows: Vec<InputRow> = (0..round % 34).map(|_| std::array::from_fn(|_| dice.u8(..))).collect();
            let rows: Vec<&InputRow> = rows.iter().collect();
            let (added, removed) = rows.split_at(dice.usize(..=rows.len()));
            let [from, weights] = [(); 2].map(|()| Aligned(std::array::from_fn(|_| dice.i16(-256..=256))));
            let [mut fast, mut plain] = [Aligned([0; WIDTH]); 2];
            update(&from, &mut fast, added, removed);
            portable::update(&from, &mut plain, added, removed);
            assert_eq!(fast.0, plain.0);
            assert_eq!(weigh(&fast, &weights), portable::weigh(&plain, &weights));
        }
    }
}
