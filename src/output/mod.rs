//! The one rule for the files that users name as outputs, and the one way to keep a file up to date.
//!
//! A file is claimed before the work begins. One that is not empty is replaced only if the user
//! insists, unless the command continues it. Work in progress is kept by an [`Autosave`].

mod autosave;
mod claim;
mod lock;

pub(crate) use autosave::{Autosave, read_file};
pub(crate) use claim::{Claim, ClaimError, Mode, Output, Writer, is_read_only};
pub(crate) use lock::{Lock, open_locked};
