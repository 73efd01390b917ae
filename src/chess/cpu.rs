//! Runs hot code with the instructions that this processor has, chosen at run time.
#![allow(unsafe_code)]

/// Calls `work`, compiled a second time for POPCNT, BMI and AVX2 where the processor has them.
///
/// Only code that is inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
/// A recursive function calls this at each level. Setting `TABIYA_PORTABLE` keeps to the portable copy.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_MODERN {
        // SAFETY: `IS_MODERN` is true only if the processor reported every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    portable(work)
}

/// Whether code written for AVX2 may run.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn has_avx2() -> bool {
    *x86::IS_MODERN
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    pub static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("TABIYA_PORTABLE").is_none()
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
    });

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
