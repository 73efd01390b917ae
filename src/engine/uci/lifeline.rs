//! Tying an engine's life, and that of any process it starts, to ours.
#![allow(unsafe_code)]

use std::process::{Child, Command};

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

/// The child must not have been waited for.
pub fn kill(child: &mut Child) {
    #[cfg(unix)]
    // SAFETY: the call touches no memory. Until the child is reaped, its id names its own group and no other.
    unsafe {
        libc::killpg(child.id() as libc::pid_t, libc::SIGKILL);
    }
    let _ = child.kill();
}
