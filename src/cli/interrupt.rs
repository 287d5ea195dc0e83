//! Ctrl-C and the signals that ask the program to end.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// The status of a program that an interrupt ended.
pub(super) const INTERRUPTED: u8 = 130;

static FLAG: AtomicBool = AtomicBool::new(false);

/// From now on an interrupt sets the returned flag, so that the command can
/// finish tidily. One that comes while the flag is set ends the program.
pub(super) fn flag() -> &'static AtomicBool {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // If no handler can be set, an interrupt ends the program as it usually does.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
        });
    });
    &FLAG
}

/// Whether an interrupt has set the flag.
pub(super) fn has_come() -> bool {
    FLAG.load(Ordering::Relaxed)
}
