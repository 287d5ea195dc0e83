//! The `#[target_feature]` entry points: one for each stage of the search, so that a profile tells them apart.

/// Each method calls `body`, compiled for one set of instructions.
pub(crate) trait Stage {
    fn portable<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R;

    /// # Safety
    /// The CPU must have what `Avx2::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R;

    /// # Safety
    /// The CPU must have what `Avx512::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R;
}

/// Symbol names omit type parameters, so each stage needs its own methods. None is inlined: copying a stage into each
/// of its callers overflows the instruction cache.
macro_rules! stages {
    ($($name:ident),*) => {$(
        pub(crate) struct $name;

        impl Stage for $name {
            #[inline(never)]
            fn portable<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
                body(a, b, c, d, e)
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn avx2<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
                body(a, b, c, d, e)
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
            #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
            unsafe fn avx512<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
                body(a, b, c, d, e)
            }
        }
    )*};
}

stages!(Search, Forecast, Estimate, Network, SolverEntry, DeepOrdered, ShallowOrdered, LastFive, LastFour, Pass, Other);
