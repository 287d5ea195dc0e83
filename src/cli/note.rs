//! Remarks on stderr, which the work doesn't depend on.

use std::io::Write;

use crate::text::printable;

pub(super) fn note(remark: &str) {
    let _ = writeln!(std::io::stderr(), "note: {}", printable(remark));
}
