//! Lets a key, and the terminal that shows its answer, go ahead of work in the background.
#![allow(unsafe_code)]

/// Marks the calling thread, and whatever it starts, as bulk work. Its share of the processor stays the same.
///
/// Linux then never lets it interrupt another thread by waking and, from 6.12, lets any thread with a shorter time
/// slice interrupt it. Otherwise a key would wait for the next scheduler tick whenever every core is busy.
#[cfg(target_os = "linux")]
pub(super) fn give_way() {
    const SLICE_NANOSECONDS: u64 = 10_000_000;
    // SAFETY: both calls concern only the calling thread. The kernel reads `size` bytes of `attributes`, which
    // outlives the call, and a refusal changes nothing.
    unsafe {
        let attributes = libc::sched_attr {
            size: size_of::<libc::sched_attr>() as u32,
            sched_policy: libc::SCHED_BATCH as u32,
            sched_flags: 0,
            sched_nice: libc::getpriority(libc::PRIO_PROCESS, 0),
            sched_priority: 0,
            sched_runtime: SLICE_NANOSECONDS,
            sched_deadline: 0,
            sched_period: 0,
        };
        libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0);
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn give_way() {}
