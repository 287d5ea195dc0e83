//! How a cut-off reaches the threads that work below it.

use std::sync::atomic::AtomicBool;

/// Tells the threads below a split that its result is settled. Each links to the split above.
#[repr(align(64))]
pub(super) struct CutFlag<'a> {
    pub(super) raised: AtomicBool,
    pub(super) above: Option<&'a CutFlag<'a>>,
}

impl CutFlag<'_> {
    pub(super) fn is_below(&self, other: &CutFlag) -> bool {
        std::iter::successors(self.above, |flag| flag.above).any(|flag| std::ptr::addr_eq(flag, other))
    }
}
