//! CPU feature detection and the choice of a kernel. A token is a zero-sized value that can only be made on a CPU with
//! its instruction set, so holding one proves that the instructions are safe to use.

mod tokens;

use std::fmt::{self, Display};
use std::sync::OnceLock;

#[cfg(target_arch = "aarch64")]
pub(crate) use tokens::Neon;
pub(crate) use tokens::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use tokens::{Avx2, Avx512};

use crate::text::{joined, quoted};

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KernelChoice {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Evaluates an expression that is generic over the kernel.
macro_rules! with_kernel {
    ($choice:expr, |$kernel:ident| $body:expr) => {
        match $choice {
            $crate::cpu::KernelChoice::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::KernelChoice::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::KernelChoice::Avx512($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::KernelChoice::Neon($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

impl KernelChoice {
    /// The kernels that this CPU can run, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let found = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
        ];
        found.into_iter().flatten().collect()
    }

    /// The kernel that `REVERSES_CPU` names, or else the fastest.
    pub(crate) fn from_environment() -> Result<Self, String> {
        let available = Self::available();
        let name = std::env::var_os("REVERSES_CPU").unwrap_or_default();
        let name = name.to_string_lossy();
        let named = |choice: &&Self| name.is_empty() || name.eq_ignore_ascii_case(&choice.to_string());
        available.iter().rfind(named).copied().ok_or_else(|| {
            format!(
                "REVERSES_CPU is {}, which this CPU can't run; unset it or choose from: {}",
                quoted(&name),
                joined(&available, ", ")
            )
        })
    }

    /// `from_environment`, cached. The command line reports a bad name before this is called.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: OnceLock<KernelChoice> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::from_environment().unwrap_or(Self::Portable(Portable)))
    }

    /// Runs `body` compiled for AVX2 if the kernel has it, or else the baseline. Mark `body` `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn enable<R>(self, body: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable(portable) => portable.enable(body),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.enable(body),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.avx2().enable(body),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Portable.enable(body),
        }
    }
}

impl Display for KernelChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        })
    }
}
