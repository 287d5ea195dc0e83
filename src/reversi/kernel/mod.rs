//! The innermost loops, once for each instruction set, and the choice among them.
//!
//! A kernel is a zero-sized token whose existence proves that the CPU has its
//! instructions. The search is generic over it, so the choice is made once.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod children;
mod choice;
mod interface;
mod lanes;
mod last_move;
mod last_three;
pub(crate) mod layers;
pub(super) mod lines;
mod portable;
mod rays;
#[cfg(test)]
mod tests;

pub(crate) use choice::{KernelChoice, with_kernel};
pub(crate) use interface::{Ending, Kernel, NO_MOVE};
pub(crate) use portable::Portable;
