//! The overwrite rule for the files that users name as outputs, and autosaving.
//!
//! An output is checked with a [`Claim`] before the work begins. A file that is not empty is replaced only if the user
//! forces it, or if the command continues or refreshes its own file. An [`Autosave`] keeps work in progress on disk,
//! and a [`Lock`] keeps other runs from writing at the same time.

mod autosave;
mod claim;
mod lock;

pub(crate) use autosave::{Autosave, read_file};
pub(crate) use claim::{Claim, ClaimError, Mode, Output, Writer, is_read_only};
pub(crate) use lock::{Lock, open_locked};
