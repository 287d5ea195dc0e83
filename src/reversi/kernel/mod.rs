//! The innermost loops, once for each instruction set.
//!
//! A kernel is implemented on a token from `cpu`. The search is generic over it, so the choice is made once.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod children;
mod interface;
mod lanes;
pub(crate) mod layers;
mod portable;
mod rays;
pub(crate) mod remnant;
pub(crate) mod stage;
#[cfg(test)]
mod tests;
pub(crate) mod view;

pub(crate) use interface::Kernel;
