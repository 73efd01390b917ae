//! Tying an engine's life, and that of any process it starts, to ours.
#![allow(unsafe_code)]

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The ids of the engines that have not been reaped. Each also names the engine's process group.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the child a session of its own, so that it cannot touch our terminal and can be ended with all its
/// children. On Linux it is also killed when the thread that spawns it ends, however that happens.
#[cfg(unix)]
pub fn tie(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    #[cfg(target_os = "linux")]
    let parent = std::process::id();
    // SAFETY: between fork and exec the closure makes only system calls, and neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            libc::setsid();
            #[cfg(target_os = "linux")]
            if libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) == 0
                && libc::getppid() as u32 != parent
            {
                libc::_exit(1);
            }
            Ok(())
        });
    }
}

#[cfg(not(unix))]
pub fn tie(_: &mut Command) {}

/// Lets `pause_engines` reach a child that was tied. It must later be ended with `kill`.
pub fn register(child: &Child) {
    running().push(child.id());
}

/// The child must not have been waited for.
pub fn kill(child: &mut Child) {
    running().retain(|&id| id != child.id());
    #[cfg(unix)]
    signal_group(child.id(), libc::SIGKILL);
    let _ = child.kill();
}

/// Holds every outside engine still while `meanwhile` runs. Each has a session of its own, so the signal that
/// suspends this program does not reach it.
pub(crate) fn pause_engines<T>(meanwhile: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let engines = running();
    #[cfg(unix)]
    engines.iter().for_each(|&id| signal_group(id, libc::SIGSTOP));
    let outcome = meanwhile();
    #[cfg(unix)]
    engines.iter().for_each(|&id| signal_group(id, libc::SIGCONT));
    outcome
}

#[cfg(unix)]
fn signal_group(child: u32, signal: libc::c_int) {
    // SAFETY: the call touches no memory. Until the child is reaped, its id names its own group and no other.
    unsafe {
        libc::killpg(child as libc::pid_t, signal);
    }
}
