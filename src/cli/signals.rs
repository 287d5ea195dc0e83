//! The two uses of `sigaction` that `signal-hook` has no call for.

#![allow(unsafe_code)]

use std::{mem, ptr};

/// Whether whoever started the program wants `signal` ignored. To be asked before it is caught.
pub(super) fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Stops the job as Ctrl-Z does, and returns when it is continued.
///
/// SIGSTOP would be simpler, but unlike SIGTSTP it also stops a program that has no shell to continue it.
pub(super) fn suspend() {
    // SAFETY: all zeros is the default action, and the one that is put back is the one that was there.
    unsafe {
        let (default, mut caught): (libc::sigaction, libc::sigaction) = mem::zeroed();
        if libc::sigaction(libc::SIGTSTP, &default, &mut caught) == 0 {
            libc::kill(0, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &caught, ptr::null_mut());
        }
    }
}
