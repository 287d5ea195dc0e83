//! Which instructions this CPU has. A token takes no room, and its existence is the proof.

mod choice;
mod tokens;

pub(crate) use choice::{KernelChoice, with_kernel};
pub(crate) use tokens::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use tokens::{Avx2, Avx512};
