//! The proof of AVX-512.

use crate::reversi::kernel::avx2::Avx2;

/// Evidence that this CPU has AVX-512 as Ice Lake and Zen 4 know it; only `detect` can make one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| found).map(Self)
    }
}
