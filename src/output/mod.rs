//! The one rule for the files that users name as outputs.
//!
//! A file is claimed before the work begins. One that is read-only, an input, or of another kind
//! is refused unless the user insists. A file that is continued is locked meanwhile.

mod claim;
mod kind;
mod lock;

pub(crate) use claim::{Claim, ClaimError, Output, Writer};
pub(crate) use kind::{Kind, REVIEW_MARK};
pub(crate) use lock::{LockedFile, open_locked};
